//! The dialects and `.env` files, against the real Flux CLI, GNU envsubst and bash on generated cases.

use serde_json::{Value as Json, json};

use crate::support::choices::{Choices, check};
use crate::support::documents::{assert_same, documents};
use crate::support::{Outcome, Sandbox, have};

fn pieces(choices: &mut Choices, from: &[&str], count: std::ops::RangeInclusive<usize>) -> String {
    (0..choices.usize(count))
        .map(|_| *choices.pick(from))
        .collect()
}

fn flux_placeholder(choices: &mut Choices, depth: usize) -> String {
    let name = choices.pick(["A", "B", "EMPTY", "UNSET", "A", "B"]);
    let patterns = [
        "a", "b", ".", "/", "*", "*", "?", "[ab]", "[^a]", "[!a]", "[a-c]", "[", "\\*", "-",
    ];
    let argument = |choices: &mut Choices, from: &[&str]| match depth < 2 && choices.one_in(6) {
        true => flux_placeholder(choices, depth + 1),
        false => pieces(choices, from, 1..=3),
    };
    let form = match choices.usize(..7) {
        0 => String::new(),
        1 => {
            let words = ["x", " ", "\"q\"", "'", "\\", "$$.", "{", "|slug", ":", "é"];
            let word: String = (0..choices.usize(..3))
                .map(|_| argument(choices, &words))
                .collect();
            format!("{}{word}", choices.pick([":-", ":=", "=", ":+", ":?"]))
        }
        2 => {
            format!(
                "{}{}",
                choices.pick(["#", "##", "%", "%%"]),
                choices.pick(patterns)
            ) + &pieces(choices, &patterns, 0..=2)
        }
        3 => {
            let sign = choices.pick(["/", "//", "/#", "/%"]);
            let texts = ["a", "b", ".", "*", "\\/", "$$.", "\\\\"];
            let with = if choices.one_in(3) {
                String::new()
            } else {
                argument(choices, &texts)
            };
            format!("{sign}{}/{with}", argument(choices, &texts))
        }
        4 => format!(
            ":{}{}",
            choices.pick(["0", "2", "9", " -1", "x"]),
            choices.pick(["", ":0", ":2", ":40", ":y"])
        ),
        5 => choices.pick(["^", "^^", ",", ",,"]).to_owned(),
        _ => return format!("${{#{name}}}"),
    };
    format!("${{{name}{form}}}")
}

/// Builds `spec` in an object of a kind that no schema knows, with Flux and then with kustomize and krm-interpolate.
fn flux_and_ours(spec: &Json, values: &Json) -> [Outcome; 2] {
    let object = json!({"apiVersion": "example.test/v1", "kind": "Thing", "metadata": {"name": "a"}, "spec": spec});
    let flux = json!({
        "apiVersion": "kustomize.toolkit.fluxcd.io/v1",
        "kind": "Kustomization",
        "metadata": {"name": "app", "namespace": "flux-system"},
        "spec": {"path": "./app", "sourceRef": {"kind": "GitRepository", "name": "a"}, "postBuild": {"substitute": values}},
    });
    let config =
        json!({"kind": "Interpolator", "dialect": "flux", "onMissing": "empty", "values": values});
    let sandbox = Sandbox::new();
    sandbox
        .write("app/kustomization.yaml", "resources: [a.yaml]")
        .write("app/a.yaml", serde_yaml::to_string(&object).unwrap());
    sandbox
        .write("flux.yaml", flux.to_string())
        .write("config.yaml", config.to_string());
    [
        sandbox.shell(
            "flux build kustomization app --path app --kustomization-file flux.yaml --dry-run",
        ),
        sandbox.shell("kustomize build app | krm-interpolate config.yaml"),
    ]
}

fn assert_same_as_flux(fields: &[String], values: &Json) {
    let spec: Json = fields
        .iter()
        .enumerate()
        .map(|(index, text)| (format!("f{index}"), text.as_str()))
        .collect();
    let [theirs, ours] =
        flux_and_ours(&spec, values).map(|outcome| documents(&outcome.ok()).remove(0));
    for (key, text) in spec.as_object().unwrap() {
        assert_eq!(
            ours["spec"][key], theirs["spec"][key],
            "{text} with {values}"
        );
    }
}

#[test]
fn flux_gives_the_same_text() {
    if !have(&["flux", "kustomize"]) {
        return;
    }
    check(12, 4000, |choices| {
        let letters = ["a", "b", "B", ".", "/", "-", "*", "$", "\n", "${B}"];
        let values = json!({"A": pieces(choices, &letters, 1..=6), "B": pieces(choices, &letters, 1..=3), "EMPTY": ""});
        let around = ["", "$$", "$A ", "$(A)", "\\", "}", "$${A}", "$$$$"];
        // Two lines are printed as a block, in which any result is text.
        assert_same_as_flux(
            &(0..150)
                .map(|_| {
                    format!(
                        "<{}{}{}>\nend\n",
                        choices.pick(around),
                        flux_placeholder(choices, 0),
                        choices.pick(around)
                    )
                })
                .collect::<Vec<_>>(),
            &values,
        );
    });
}

#[test]
fn flux_gives_the_same_types() {
    let results = [
        "2",
        "1.10",
        "0644",
        "0x1F",
        "1e-3",
        "-1",
        "false",
        "yes",
        "Off",
        "~",
        "",
        " a ",
        "\"2\"",
        "\"\"",
        "'it''s'",
        "\"a\\tb\"",
        "[a, 1]",
        "[]",
        "a,b",
        "a#b",
        "a:b",
        "1.2.3",
        "10m",
    ];
    let mut values: Json = results
        .iter()
        .enumerate()
        .map(|(index, text)| (format!("V{index}"), *text))
        .collect();
    values["MAP"] = "{a: 1, b: [c]}".into();
    values["QUOTE"] = "\"".into();
    let mut fields = ["${MAP}", "${QUOTE}${V0}${QUOTE}", "${UNSET:={}}", "80${V0}"]
        .map(str::to_owned)
        .to_vec();
    for (index, text) in results.iter().enumerate() {
        fields.extend([format!("${{V{index}}}"), format!("${{UNSET:={text}}}")]);
    }
    if have(&["flux", "kustomize"]) {
        assert_same_as_flux(&fields, &values);
    }
}

#[test]
fn what_flux_cannot_parse_is_an_error() {
    if !have(&["flux", "kustomize"]) {
        return;
    }
    let forms = [
        "U-x",
        "A+x",
        "U?x",
        "A//.",
        "A//./x${A}",
        "A#",
        "A::2",
        "a.b",
        "A[0]",
        "!A",
        "@",
        "",
        "A|slug",
        "A:1:-1",
    ];
    for form in forms {
        let [theirs, ours] = flux_and_ours(
            &json!({"f": format!("${{{form}}}")}),
            &json!({"A": "a.b.c"}),
        );
        assert_ne!(theirs.code, Some(0), "{form}");
        ours.fails_with(&["Thing/a", "spec.f"]);
    }
}

#[test]
fn envsubst_gives_the_same_data() {
    if !have(&["envsubst"]) {
        return;
    }
    check(30, 600, |choices| {
        let parts = [
            "$A", "${A}", "$AB", "$A_", "$C", "${C}", "$", "$$", "\\", "${A:-x}", "${U:-$A}",
            "${A", "$1", "$(A)", "}", "é", " ", "B",
        ];
        let lines: String = (0..40)
            .map(|_| format!("    <{}>\n", pieces(choices, &parts, 1..=5)))
            .collect();
        let input = format!(
            "kind: Thing\nspec:\n  bare: $TYPED\n  quoted: '${{TYPED}}'\n  text: |\n{lines}"
        );
        let typed = choices.pick(["2", "1.10", "no", "[a, b]", "{a: 1}", "\"2\"", " a "]);
        let sandbox = Sandbox::new()
            .with_env("A", choices.pick(["a", "$AB", "x y"]))
            .with_env("AB", "b");
        let sandbox = sandbox.with_env("C", "c").with_env("TYPED", typed);
        let (theirs, ours): (&[&str], _) = match choices.bool() {
            false => (
                &["envsubst", "$A $AB $TYPED"],
                ["env=A,AB,TYPED", "onUndeclared=keep"],
            ),
            true => (&["envsubst"], ["env=*", "onMissing=empty"]),
        };
        let ours = sandbox.run(
            &["krm-interpolate", "dialect=envsubst", ours[0], ours[1]],
            &input,
        );
        assert_same(
            &documents(&sandbox.run(theirs, &input).ok()),
            &documents(&ours.ok()),
            &input,
        );
    });
}

#[test]
fn a_dotenv_file_gives_what_bash_reads() {
    if !have(&["bash"]) {
        return;
    }
    check(40, 200, |choices| {
        let parts = [
            "a",
            "é",
            "=",
            "x#",
            "\\ ",
            "\\$",
            "\\\n",
            "'a #b'",
            "'$V0\\'",
            "'\"\n'",
            "\"a 'b'\"",
            "\"\\n\\\"\\$\\\\\"",
            "\"\"",
            "${V0}",
            "$V0.",
            "\"$V0 ${V0%o}\"",
            "${UNSET:-d}",
        ];
        let mut file = "# it's a comment\n\nV0=zero\n".to_owned();
        for index in 1..8 {
            let before = choices.pick(["", "export ", "  "]);
            let after = choices.pick(["", " ", " # it's $(x)"]);
            file += &format!(
                "{before}V{index}={}{after}\n",
                pieces(choices, &parts, 0..=4)
            );
        }
        let all: String = (0..8).map(|index| format!("<${{V{index}}}>")).collect();
        let sandbox = Sandbox::new();
        sandbox.write("a.env", &file).write(
            "config.yaml",
            "kind: Interpolator\nvaluesFrom: [{path: b.env}]",
        );
        sandbox.write(
            "b.env",
            if choices.bool() {
                format!("\u{feff}{}", file.replace('\n', "\r\n"))
            } else {
                file.clone()
            },
        );
        let ours = sandbox.run(
            &["krm-interpolate", "config.yaml"],
            json!({"kind": "Thing", "all": all}).to_string(),
        );
        assert_eq!(
            documents(&ours.ok())[0]["all"],
            sandbox
                .shell(&format!(". ./a.env; printf %s \"{all}\""))
                .ok(),
            "{file}"
        );
    });
}
