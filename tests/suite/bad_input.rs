//! Bad input gets a message that names the cause, within 1 GB of memory.

use std::process::Stdio;

use serde_json::json;

use crate::support::{Outcome, Sandbox};

/// macOS has no cap on address space, so there the command runs without one.
fn capped(config: &str, input: impl AsRef<[u8]>) -> Outcome {
    let binary = if config.contains("replacements") {
        "krm-replace"
    } else {
        "krm-interpolate"
    };
    let outcome = Sandbox::new().write("c.yaml", config).run(
        &[
            "sh",
            "-c",
            &format!("ulimit -v 1000000 2>/dev/null; exec {binary} c.yaml"),
        ],
        input,
    );
    assert!(outcome.code == Some(0) || outcome.stdout.is_empty());
    outcome
}

const INTERPOLATE: &str = "{kind: Interpolator, values: {A: aaaaaaaaaaaaaaaa}}";

fn replacer(replacements: serde_json::Value) -> String {
    json!({"kind": "Replacer", "replacements": replacements}).to_string()
}

fn at(path: &str) -> String {
    replacer(json!([{"sourceValue": "x", "targets": [{"select": {}, "fieldPaths": [path]}]}]))
}

fn bomb(seed: &str) -> String {
    format!(
        "kind: K\na0: &a0 {seed}\n{}",
        (1..12)
            .map(|n| format!(
                "a{n}: &a{n} [{}]\n",
                vec![format!("*a{}", n - 1); 9].join(",")
            ))
            .collect::<String>()
    )
}

#[test]
fn nesting_past_the_limit() {
    let flow = |depth: usize| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    capped(INTERPOLATE, format!("kind: K\na: {}", flow(199))).ok();
    for deep in [
        flow(200),
        flow(100_000),
        format!("\n{}x", "- ".repeat(100_000)),
        "{a: ".repeat(100_000),
    ] {
        capped(INTERPOLATE, format!("kind: K\na: {deep}")).fails_with(&["line", "200 levels"]);
        capped(&format!("kind: Interpolator\nenv: {deep}"), "")
            .fails_with(&["c.yaml", "200 levels"]);
    }
    capped(
        INTERPOLATE,
        format!(
            "kind: K\na: &a {0}\nb: {1}*a{2}",
            flow(150),
            "[".repeat(150),
            "]".repeat(150)
        ),
    )
    .fails_with(&["200 levels"]);
    for (key, file) in [
        ("f.json", flow(100_000)),
        ("f.yaml", flow(100_000)),
        ("f.toml", format!("a = {}", flow(100_000))),
        ("f.toml", format!("{}a = 1", "a.".repeat(100_000))),
    ] {
        let outcome = capped(
            &at(&format!("[{key}].a")),
            json!({"kind": "K", key: file}).to_string(),
        )
        .fails_with(&["embedded"]);
        assert!(
            outcome.stderr.contains("200 levels") || outcome.stderr.contains("recurs"),
            "{}",
            outcome.stderr
        );
    }
    let template = format!("{}{}", "${A:-".repeat(100_000), "}".repeat(100_000));
    capped(INTERPOLATE, json!({"kind": "K", "a": template}).to_string()).fails_with(&["32 levels"]);
    capped(&at(&"a.".repeat(100_000)), "").fails_with(&["200 steps"]);
}

#[test]
fn alias_bombs_and_cycles() {
    for seed in ["x", &"x".repeat(100_000)] {
        capped(INTERPOLATE, bomb(seed)).fails_with(&["aliases", "limit"]);
        capped(
            &at("[f.yaml].a"),
            json!({"kind": "K", "f.yaml": bomb(seed)}).to_string(),
        )
        .fails_with(&["aliases", "limit"]);
    }
    capped(INTERPOLATE, "kind: K\na: &a [*a]").fails_with(&["line 2", "cycle"]);
    capped(INTERPOLATE, "kind: K\na: &a\n  <<: *a").fails_with(&["line 3", "cycle"]);
}

#[test]
fn values_that_multiply() {
    let target =
        |path: &str, options| json!([{"select": {}, "fieldPaths": [path], "options": options}]);
    capped(&replacer((0..64).map(|n| json!({"source": {"self": true, "fieldPath": "a"}, "targets": target(&format!("a.k{n}"), json!({"create": true}))})).collect()), "{kind: K, a: {b: c}}")
        .fails_with(&["limit", "copied into itself"]);
    let deeper =
        json!({"source": {"self": true, "fieldPath": "a"}, "targets": target("a.b", json!({}))});
    capped(
        &replacer(vec![deeper; 300].into()),
        "{kind: K, a: {b: {c: d}}}",
    )
    .fails_with(&["200 levels"]);
    let doubled = json!({"template": "${current}${current}", "targets": target("a", json!({}))});
    let refused =
        capped(&replacer(vec![doubled; 64].into()), "{kind: K, a: x}").fails_with(&["limit"]);
    assert_eq!(
        refused.stderr.matches("error: ").count(),
        1,
        "the run went on past the limit"
    );
    let squared = json!({"source": {"self": true, "fieldPath": "a"}, "targets": target("a", json!({"pattern": "x"}))});
    capped(
        &replacer(vec![squared; 8].into()),
        "{kind: K, a: xxxxxxxxxxx}",
    )
    .fails_with(&["limit"]);
    capped(
        INTERPOLATE,
        json!({"kind": "K", "a": format!("{}{}", "${A//?/".repeat(20), "x}".repeat(20))})
            .to_string(),
    )
    .fails_with(&["16 MiB"]);
}

#[test]
fn many_small_edits_to_a_large_value_are_no_growth() {
    let input = format!("kind: K\na: first,{}\n", "x".repeat(2 << 20));
    assert!(capped(&replacer((0..80).map(|n| json!({"sourceValue": format!("<{n}>"), "targets": [{"select": {}, "fieldPaths": ["a"], "options": {"delimiter": ","}}]})).collect()), input).ok().starts_with("kind: K\na: <79>,xx"));
}

#[test]
fn one_object_a_thousand_times() {
    let service =
        "---\n{apiVersion: v1, kind: Service, metadata: {name: db}, spec: {ports: [{port: 80}]}}\n";
    for command in [
        &["krm-check"][..],
        &["krm-preview", "name=pr-7"],
        &["krm-prefix", "prefix=a-", "names=true"],
    ] {
        let outcome = Sandbox::new().run(command, service.repeat(1001));
        outcome.fails_with(&["Service/db", "limit of 1000"]);
    }
    Sandbox::new()
        .run(&["krm-check", "accept=duplicate"], service.repeat(1000))
        .ok();
}

#[test]
fn a_regex_that_is_too_large() {
    let huge = "((a{100}){100}){100}";
    capped(&at(&format!("a.[={huge}]")), "").fails_with(&["fieldPaths.0", "too large"]);
    capped(
        &json!({"kind": "Interpolator", "select": [{"name": huge}]}).to_string(),
        "",
    )
    .fails_with(&["select.0.name", "too large"]);
}

#[test]
fn text_that_is_not_a_stream_of_resources() {
    let rows: [(&[u8], &[&str]); 15] = [
        (b"kind: K\n: a\n", &["line 2", "key is missing"]),
        (b"kind: K\n? # c\n: a\n", &["key is missing"]),
        (b"kind: K\na: caf\xe9\n", &["line 2", "UTF-8"]),
        (b"\xff\xfek\0\n\0\0\xd8i\0", &["line 2", "UTF-16", "UTF-8"]),
        (b"kind: K\na: \"cut", &["line 2", "unclosed quote"]),
        (b"{\"kind\": \"K\", \"a\": [1, ", &["line 1"]),
        (b"kind: K\n---\napiVersion: v1\n", &["line 3", "no `kind`"]),
        (
            b"kind: K\nb:\n  a: 1\n  a: 2\nmetadata: {name: m}\n",
            &["line 4", "K/m: b.a: duplicate key", "line 3"],
        ),
        (
            b"kind: K\nname: {{ .Values.name }}\n",
            &["line 2", "{{ x }}"],
        ),
        (b"{kind: K}\n{kind: K}\n", &["line 2", "---"]),
        (
            b"{\"kind\": \"K\"}\n{\"kind\": \"K\"}\n{\"kind\": ",
            &["line 3"],
        ),
        (b"kind: K\n---\nkind: K\n---\na: [\n\nb: }\n", &["line 5"]),
        (b"Error: no such chart\n", &["line 1", "not a resource"]),
        (b"kind: K\n---\njust text\n", &["line 3", "must be a map"]),
        (
            b"kind: K\na: 1\0\nb: 2\n",
            &["line 2", "unexpected character"],
        ),
    ];
    rows.into_iter()
        .for_each(|(input, words)| _ = capped(INTERPOLATE, input).fails_with(words));
    let many_keys: String = (0..100).chain([7]).map(|n| format!("k{n}: 1\n")).collect();
    let many_keys = many_keys.replacen("k7: 1", "k7: 2", 1);
    capped(INTERPOLATE, many_keys).fails_with(&["line 101", "k7: duplicate key", "line 8"]);
}

#[test]
fn input_past_the_size_limit_is_not_parsed() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("huge"))
        .unwrap()
        .set_len((1 << 30) + 1)
        .unwrap();
    sandbox
        .shell("ulimit -v 1000000 2>/dev/null || true; krm-interpolate values.A=a < huge")
        .fails_with(&["1 GiB"]);
    sandbox
        .shell("krm-interpolate values.A=a < <(cat huge)")
        .fails_with(&["1 GiB"]);
}

#[test]
fn output_that_cannot_be_written() {
    let sandbox = Sandbox::new();
    sandbox.write("in.yaml", "kind: K\n");
    let (reader, closed_pipe) = std::io::pipe().unwrap();
    drop(reader);
    let full_disk = std::fs::File::options()
        .write(true)
        .open("/dev/full")
        .map(Stdio::from);
    for stdout in full_disk.into_iter().chain([closed_pipe.into()]) {
        let input = std::fs::File::open(sandbox.path("in.yaml")).unwrap();
        let output = sandbox
            .command(&["krm-interpolate", "values.A=a"])
            .stdin(input)
            .stdout(stdout)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(
            String::from_utf8_lossy(&output.stderr).starts_with("error: cannot write the output")
        );
    }
}
