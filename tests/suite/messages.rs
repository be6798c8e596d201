//! Codes, places, `strict` and `accept`, beyond what a case can show.

use serde_json::json;

use crate::support::documents::{documents, resource_list};
use crate::support::{Sandbox, have};

const APP: &str = "\
apiVersion: v1
kind: Service
metadata: {name: worker}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: app}
data:
  A: b
  MODE: worker
";
const CONFIG: &str =
    "apiVersion: fn.krmkit.dev/v1\nkind: Prefixer\nmetadata: {name: f}\nprefix: p-\nnames: true\n";

#[test]
fn a_message_has_its_code_its_line_and_its_config() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "c.yaml",
        format!("{CONFIG}fieldSpecs:\n- {{path: data/A}}\n- {{path: nowhere}}\n"),
    );
    let stderr = sandbox.run(&["krm-prefix", "c.yaml"], APP).stderr;
    let (error, warning) = stderr.split_once("warning: ").unwrap();
    let error: Vec<_> = error.lines().collect();
    let warning: Vec<_> = warning.lines().collect();
    assert!(error[0].ends_with(" [possible-reference]"), "{stderr}");
    assert_eq!(
        error[4..],
        [
            "  at: standard input, line 10",
            "  config: Prefixer/f, c.yaml:1"
        ]
    );
    assert!(warning[0].ends_with(" [matches-nothing]"), "{stderr}");
    assert_eq!(warning[2..], ["  config: Prefixer/f, c.yaml:8"]);
}

#[test]
fn one_question_stands_for_all_its_places_and_either_answer_can_be_pasted() {
    let input = format!("{APP}  app.yaml: 'peers: [worker]'\n");
    let sandbox = Sandbox::new();
    let stderr = sandbox
        .write("c.yaml", CONFIG)
        .run(&["krm-prefix", "c.yaml"], &input)
        .stderr;
    assert_eq!(stderr.matches("error: ").count(), 1, "{stderr}");
    for (key, count) in [("references:", 3), ("accept:", 1)] {
        let answer = stderr
            .lines()
            .map(str::trim)
            .find(|line| line.starts_with(key))
            .unwrap();
        let outcome = sandbox
            .write("c.yaml", format!("{CONFIG}{answer}\n"))
            .run(&["krm-prefix", "c.yaml"], &input);
        assert_eq!(outcome.stderr, "");
        assert_eq!(outcome.ok().matches("p-worker").count(), count);
    }
}

#[test]
fn a_mistake_in_a_config_has_its_line() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "c.yaml",
        format!("{CONFIG}select:\n- kind: Pod\n  nmae: x\n"),
    );
    sandbox
        .run(&["krm-prefix", "c.yaml"], APP)
        .fails_with(&["select.0.nmae", "c.yaml:8"]);
}

#[test]
fn a_result_has_the_code_as_a_tag_and_strict_gives_the_items_back_untouched() {
    let input = resource_list(
        APP,
        &format!(
            "{CONFIG}strict: true\naccept: [possible-reference]\nfieldSpecs: [{{path: nowhere}}]\n"
        ),
    );
    let outcome = Sandbox::new()
        .run(&["krm-prefix"], &input)
        .fails_with(&["error: ", "`strict`"]);
    assert!(outcome.stdout.starts_with(&input), "{}", outcome.stdout);
    let result = &documents(&outcome.stdout)[0]["results"][0];
    assert_eq!(
        (&result["severity"], &result["tags"]),
        (&json!("error"), &json!({"code": "matches-nothing"}))
    );
}

#[test]
fn under_kpt_a_message_has_the_file() {
    if have(&["kpt"]) {
        let sandbox = Sandbox::new();
        sandbox.write("app/all.yaml", APP);
        let outcome = sandbox.shell(
            "kpt fn eval app --truncate-output=false --exec krm-prefix -- prefix=p- names=true",
        );
        outcome.fails_with(&["[possible-reference]", "at: all.yaml, document 2"]);
    }
}

#[test]
fn accepted_warnings_do_not_use_up_the_limit() {
    let mut input = String::new();
    for (name, count) in [("app", 300), ("other", 205)] {
        input +=
            &format!("---\napiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {name}}}\ndata:\n");
        input.extend((0..count).map(|index| format!("  {name}{index}: $TAG\n")));
    }
    let words = [
        "krm-interpolate",
        "values.TAG=1",
        "accept.code=missing-braces",
        "accept.name=app",
    ];
    let stderr = Sandbox::new().run(&words, input).stderr;
    assert_eq!(
        (
            stderr.matches("data.app").count(),
            stderr.matches("data.other").count()
        ),
        (0, 200)
    );
    assert!(
        stderr.contains("warning: 5 more warnings are not shown [missing-braces]"),
        "{stderr}"
    );
}

#[test]
fn pairs_win_over_the_file_and_only_they_are_split_at_commas() {
    let sandbox = Sandbox::new().with_env("A", "a").with_env("B", "b");
    sandbox.write(
        "c.yaml",
        "kind: Interpolator\nenv: [C]\nvalues: {X: file, Y: file}\n",
    );
    let words = ["krm-interpolate", "c.yaml", "env=A,B", "values.X=pair"];
    assert_eq!(
        sandbox
            .run(&words, "kind: K\nv: ${A} ${B} ${X} ${Y}\n")
            .ok(),
        "kind: K\nv: a b pair file\n"
    );
    sandbox.write("c.yaml", "kind: Interpolator\nenv: A,B\n");
    sandbox
        .run(&["krm-interpolate", "c.yaml", "values.X=1"], "")
        .fails_with(&["env: must be a list"]);
}

#[test]
fn a_placeholder_that_is_not_yaml_yet_is_told_to_be_quoted() {
    let outcome = Sandbox::new().run(
        &["krm-interpolate", "values.IP=a"],
        "kind: Thing\naddresses: [${IP}]\n",
    );
    outcome.fails_with(&["line 2", "quote it"]);
}
