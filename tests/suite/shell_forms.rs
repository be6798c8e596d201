//! The shell forms, against real bash on generated cases.

use serde_json::json;

use crate::support::choices::{Choices, check};
use crate::support::documents::documents;
use crate::support::{Sandbox, have};

const NAMES: [&str; 5] = ["A", "B", "C", "EMPTY", "UNSET"];

fn pieces(choices: &mut Choices, from: &[&str], at_most: usize) -> String {
    (0..choices.usize(..=at_most))
        .map(|_| *choices.pick(from))
        .collect()
}

fn pattern(choices: &mut Choices) -> String {
    let parts = [
        "a",
        "b",
        "A",
        "-",
        ".",
        "*",
        "*",
        "?",
        "[ab]",
        "[!a]",
        "[^b]",
        "[a-c]",
        "[[:upper:]]",
        "\\*",
        "\\/",
        "\"*\"",
        "'?'",
        "é",
        " ",
    ];
    pieces(choices, &parts, 3)
}

fn word(choices: &mut Choices, depth: usize) -> String {
    match choices.usize(..4) {
        0 if depth < 2 => format!(
            "{}{}",
            placeholder(choices, depth + 1),
            pieces(choices, &["x"], 1)
        ),
        _ => pieces(
            choices,
            &[
                "x", "y", " ", "-", ":", "*", "\\}", "\"q r\"", "'s'", "\\\\", "\\$", "\\n", "é",
                "/",
            ],
            3,
        ),
    }
}

/// bash would give nothing for other forms of an unset name, where krmkit reports it.
fn placeholder(choices: &mut Choices, depth: usize) -> String {
    let set = choices.pick(&NAMES[..4]);
    let form = match choices.usize(..9) {
        0 | 1 => {
            let sign = choices.pick(["-", ":-", "=", ":=", "+", ":+"]);
            return format!("${{{}{sign}{}}}", choices.pick(NAMES), word(choices, depth));
        }
        2 | 3 => format!(
            "{}{}",
            choices.pick(["#", "##", "%", "%%"]),
            pattern(choices)
        ),
        4 | 5 => {
            let with = pieces(choices, &["x", "-", "\\/", "\"q r\"", "${B}", "/"], 2);
            // bash takes a quoted `*` at the end for a real one when it tests whether the pattern can match at all.
            let pattern = pattern(choices);
            let guard = if pattern.ends_with("\\*") || pattern.ends_with('"') {
                "?"
            } else {
                ""
            };
            let sign = choices.pick(["/", "//", "/#", "/%"]);
            // With no pattern, the replacement would be read as the pattern, where bash takes a value's `*` for a wildcard.
            let guard = if sign.ends_with('/') && pattern.is_empty() {
                "a"
            } else {
                guard
            };
            format!("{sign}{pattern}{guard}/{with}")
        }
        6 if choices.bool() => format!(": {}", choices.i32(-9..9)),
        6 => format!(":({}):{}", choices.i32(-9..9), choices.i32(0..9)),
        7 => format!(
            "{}{}",
            choices.pick(["^", "^^", ",", ",,"]),
            pieces(choices, &["[ab]", "A", "?"], 1)
        ),
        _ => return format!("${{{}{set}}}", choices.pick(["", "#"])),
    };
    format!("${{{set}{form}}}")
}

fn has_modern_bash() -> bool {
    have(&["bash"])
        && crate::support::require(
            Sandbox::new().shell("a=a; echo ${a^}").stdout == "A\n",
            "bash is older than 4",
        )
}

#[test]
fn generated_forms_give_what_bash_gives() {
    if !has_modern_bash() {
        return;
    }
    check(50, 1500, |choices| {
        let mut sandbox = Sandbox::new()
            .with_env("EMPTY", "")
            .with_env("LC_ALL", "C.UTF-8");
        for name in &NAMES[..3] {
            sandbox = sandbox.with_env(
                name,
                &format!(
                    "a{}",
                    pieces(
                        choices,
                        &["a", "b", "A", "B", "-", "/", ".", "*", " ", "é"],
                        8
                    )
                ),
            );
        }
        let cases: Vec<_> = (0..60)
            .map(|_| format!("<{}|{}>", placeholder(choices, 0), placeholder(choices, 0)))
            .collect();
        let script: String = cases
            .iter()
            .map(|case| format!("(printf '%s\\n' \"{case}\")\n"))
            .collect();
        let want = sandbox
            .run(&["bash"], format!("shopt -u patsub_replacement\n{script}"))
            .stdout;
        let input = json!({"kind": "Cases", "cases": cases}).to_string();
        let got = sandbox
            .run(
                &[
                    "krm-interpolate",
                    &format!("env={}", NAMES.join(",")),
                    "allowEmpty=true",
                ],
                input,
            )
            .ok();
        assert_eq!(want.lines().count(), cases.len());
        for ((case, want), got) in cases
            .iter()
            .zip(want.lines())
            .zip(documents(&got)[0]["cases"].as_array().unwrap())
        {
            assert_eq!(got, want, "{case} with {:?}", sandbox.env);
        }
    });
}

#[test]
fn forms_that_can_fail_do_so_where_bash_does() {
    let sandbox = Sandbox::new().with_env("A", "abcdef").with_env("EMPTY", "");
    let cases = [
        "${UNSET?}",
        "${UNSET:?why}",
        "${EMPTY:?}",
        "${EMPTY?}",
        "${A:?}",
        "${A:4:-3}",
        "${A:1:-2}",
        "${A:9:-2}",
        "${A:}",
        "${A::2}",
    ];
    for case in cases.into_iter().filter(|_| has_modern_bash()) {
        let want = sandbox.run(&["bash", "-c", &format!("printf %s \"<{case}>\"")], "");
        let got = sandbox.run(
            &["krm-interpolate", "env=A,EMPTY,UNSET", "onMissing=empty"],
            format!("kind: Case\nv: <{case}>"),
        );
        assert_eq!(got.code == Some(0), want.code == Some(0), "{case}: {got:?}");
        assert_eq!(
            got.stdout.strip_prefix("kind: Case\nv: ").unwrap_or(""),
            want.stdout,
            "{case}"
        );
    }
}
