//! The exact text that edits give.

use krmkit::path::{Access, Dialect, FieldPath};
use krmkit::yaml::{Tree, Value};

use crate::support::documents::documents;
use crate::support::{Sandbox, have};

/// Writes `value`, given as YAML, at `path`, making the field if need be.
fn set(text: &str, path: &str, value: &str) -> String {
    let value = Value::from(
        Tree::parse(value.to_owned())
            .unwrap()
            .documents()
            .next()
            .unwrap(),
    );
    let mut tree = Tree::parse(text.to_owned()).unwrap();
    let path = FieldPath::parse(path, Dialect::Dotted).unwrap();
    let access = Access {
        create: true,
        ..Access::default()
    };
    let plan = path
        .plan(tree.documents().next().unwrap(), access, &mut |_| {
            Ok(Some(value.clone()))
        })
        .unwrap();
    for edit in &plan.actions {
        edit.apply(&mut tree).unwrap();
    }
    tree.write().unwrap().to_string()
}

#[track_caller]
fn check(rows: &[[&str; 4]]) {
    for [text, path, value, want] in rows {
        assert_eq!(
            set(text, path, value),
            *want,
            "{path} = {value} in {text:?}"
        );
    }
}

#[test]
fn a_key_that_is_no_string_keeps_its_spelling_where_the_text_looks_like_json() {
    check(&[
        ["[y: 1]", "0.b", "x", r#"[{y: 1, "b": "x"}]"#],
        ["[0x1F: 1]", "0.b", "x", r#"[{0x1F: 1, "b": "x"}]"#],
    ]);
}

#[test]
fn a_scalar_keeps_its_quotes_and_its_comment() {
    check(&[
        ["a:   x   # c\n", "a", "z", "a:   z   # c\n"],
        ["a: 'x'\n", "a", "it's", "a: 'it''s'\n"],
        ["a: \"x\"\n", "a", "z", "a: \"z\"\n"],
        ["a: \"x\"\n", "a", "3", "a: 3\n"],
        ["a: x\n", "a", "'no'", "a: \"no\"\n"],
        ["a: !!str 12\n", "a", "13", "a: 13\n"],
        ["a: !secret x\n", "a", "z", "a: !secret z\n"],
        ["a: # c\nb: 1\n", "a", "z", "a: z # c\nb: 1\n"],
        ["a:\n- # c\n- b\n", "a.0", "z", "a:\n- z # c\n- b\n"],
        ["a: [x, b]\n", "a.0", "'p,q'", "a: [\"p,q\", b]\n"],
        [
            "a: x # c\nb: 1\n",
            "a",
            r#""p\nq\n""#,
            "a: | # c\n  p\n  q\nb: 1\n",
        ],
    ]);
}

#[test]
fn a_block_scalar_stays_one() {
    check(&[
        [
            "a: | # c\n    x\n    y\n\nb: 1\n",
            "a",
            r#""x\nz\n""#,
            "a: | # c\n    x\n    z\n\nb: 1\n",
        ],
        ["a: |-\n  x\nb: 1\n", "a", "z", "a: |-\n  z\nb: 1\n"],
        [
            "a: |+\n  x\n\nb: 1\n",
            "a",
            r#""z\n\n""#,
            "a: |+\n  z\n\nb: 1\n",
        ],
        [
            "a: >-\n  p q\n  r\nb: 1\n",
            "a",
            "p z r",
            "a: >-\n  p z\n  r\nb: 1\n",
        ],
        ["a: |\n  x\nb: 1\n", "a", r#"" z\n""#, "a: |2\n   z\nb: 1\n"],
        [
            "a: |\r\n  x\r\nb: 1\r\n",
            "a",
            r#""p\nq\n""#,
            "a: |\r\n  p\r\n  q\r\nb: 1\r\n",
        ],
        ["a: |\n  x", "b", "z", "a: |-\n  x\nb: z"],
    ]);
}

#[test]
fn new_text_looks_like_the_text_around_it() {
    check(&[
        [
            "a:\n    b: 1 # c\n# end\n",
            "a.c.d",
            "z",
            "a:\n    b: 1 # c\n    c:\n        d: z\n# end\n",
        ],
        [
            "a:\n  - x\nb: 1\n",
            "c",
            "[p, q]",
            "a:\n  - x\nb: 1\nc:\n  - p\n  - q\n",
        ],
        [
            "a:\n- k: x\n",
            "a.1",
            "{k: z, l: [1]}",
            "a:\n- k: x\n- k: z\n  l:\n  - 1\n",
        ],
        [
            "a:\n-   k: x\n",
            "a.1",
            "{k: z, l: 1}",
            "a:\n-   k: x\n-   k: z\n    l: 1\n",
        ],
        ["a: {} # c\n", "a.k", "z", "a: # c\n  k: z\n"],
        ["a: {b: 1}\n", "a.k", "[z]", "a: {b: 1, k: [z]}\n"],
        ["a: [k: 1] # c\n", "a.0.l", "2", "a: [{k: 1, l: 2}] # c\n"],
        ["a: # c\n- x\n- z\nb: 1\n", "a", "p", "a: p # c\nb: 1\n"],
        ["a:\n- x # c\n", "a", "[p, q]", "a:\n- p # c\n- q\n"],
        ["? a\n: x # c\n", "a", "{k: z}", "? a\n: # c\n  k: z\n"],
        [
            "{\n\t\"a\": 1\n}\n",
            "b",
            "{k: [z, 0644, ~]}",
            "{\n\t\"a\": 1,\n\t\"b\": {\"k\": [\"z\", 420, null]}\n}\n",
        ],
        ["{\"a\":1}", "a", "z", "{\"a\":\"z\"}"],
    ]);
}

#[test]
fn an_edit_at_an_alias_or_its_anchor_changes_that_place_only() {
    check(&[
        [
            "a: &x p\nb: *x\nc: *x\n",
            "b",
            "z",
            "a: &x p\nb: z\nc: *x\n",
        ],
        ["a: &x p\nb: *x\n", "a", "z", "a: &x z\nb: p\n"],
        [
            "a: &x\n  k: p\nb: *x # c\n",
            "b.k",
            "z",
            "a: &x\n  k: p\nb: # c\n  k: z\n",
        ],
        [
            "a: &x {k: p}\nb:\n  <<: *x\n",
            "b.k",
            "z",
            "a: &x {k: p}\nb:\n  <<: *x\n  k: z\n",
        ],
        [
            "a: &x {k: p}\nb:\n  !!merge <<: *x\n",
            "a.k",
            "z",
            "a: &x {k: z}\nb:\n  k: p\n",
        ],
        ["a: [&x p]\nb: *x\n", "a", "z", "a: z\nb: p\n"],
    ]);
}

#[test]
fn items_that_share_an_anchor_stay_right() {
    let input =
        "kind: List\nitems:\n- {kind: A, spec: &s {h: a}} # one\n- kind: B\n  spec: *s\n  h: b\n";
    let run = |kind: &str, path: &str| {
        let pairs = [
            "prefix=x-",
            &format!("fieldSpecs.kind={kind}"),
            &format!("fieldSpecs.path={path}"),
        ]
        .map(str::to_owned);
        Sandbox::new()
            .run(&["krm-prefix", &pairs[0], &pairs[1], &pairs[2]], input)
            .ok()
    };
    assert_eq!(
        run("A", "spec/h"),
        input.replace("{h: a}", "{h: x-a}").replace("*s", "{h: a}")
    );
    assert_eq!(run("B", "h"), input.replace("h: b", "h: x-b"));
}

#[test]
fn kubectl_and_kustomize_read_every_written_string_as_that_string() {
    let strings = "yes|No|ON|y|n|true|~|null||0644|0o644|089|0x1F|0b101|1_000|1__|+1|1e3|.5|1.|1.10|1234e56|123e456|2024-01-01|\
        2024-1-1|2024-01-01 10:00:00|2024-01-01T10:00:00Z|12:30|.inf|-.INF|.nan|1.2.3|=|<<|-|- a|--flag|a: b|a #b|a?b|*a| a|a |\
        a\tb|a\nb| a\nb\n\n|\u{85}|a\u{2028} b|\u{1}|\u{1f600}|'|\"|\\|%a|---|a,b";
    let strings: Vec<_> = strings.split('|').collect();
    for start in ["  z: z\n", "  {z: z}\n"]
        .into_iter()
        .filter(|_| have(&["kubectl", "kustomize"]))
    {
        let start =
            format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: c}}\ndata:\n{start}");
        let sandbox = Sandbox::new();
        sandbox
            .write(
                "r.yaml",
                strings
                    .iter()
                    .enumerate()
                    .fold(start, |text, (index, string)| {
                        set(
                            &text,
                            &format!("data.k{index}"),
                            &serde_json::to_string(string)
                                .unwrap()
                                .replace('\u{85}', "\\u0085"),
                        )
                    }),
            )
            .write("kustomization.yaml", "resources: [r.yaml]");
        let by_kubectl = sandbox
            .shell("kubectl label --local -f r.yaml a=b -o json")
            .ok();
        for read in [
            serde_json::from_str(&by_kubectl).unwrap(),
            documents(&sandbox.kustomize(".").ok()).remove(0),
        ] {
            let read: &serde_json::Value = &read["data"];
            // kustomize itself turns U+0085 into a line break.
            let kept = strings
                .iter()
                .enumerate()
                .filter(|(_, string)| **string != "\u{85}");
            kept.for_each(|(index, string)| assert_eq!(read[format!("k{index}")], *string));
        }
    }
}
