//! The three calls, the flags, the exit codes, and what comes back after an error.

use serde_json::json;

use crate::support::documents::{documents, resource_list};
use crate::support::{FUNCTIONS, Sandbox, read};

const POD: &str = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: p\nspec:\n  hostname: h\n";
const CONFIG: &str = "apiVersion: fn.krmkit.dev/v1\nkind: Prefixer\nmetadata: {name: f}\nprefix: x-\nfieldSpecs: [{path: spec/hostname}]\n";

fn edited(text: &str) -> String {
    text.replace("hostname: h", "hostname: x-h")
}

#[test]
fn each_call_gives_back_the_form_that_came() {
    let sandbox = Sandbox::new();
    sandbox.write("c.yaml", CONFIG);
    let wrapped = resource_list(POD, CONFIG);
    let list =
        "kind: List\nitems:\n- kind: List\n  items:\n  - kind: Pod\n    spec: {hostname: h}\n";
    for input in [POD, &wrapped, list] {
        assert_eq!(
            sandbox.run(&["krm-prefix", "c.yaml"], input).ok(),
            edited(input)
        );
        assert_eq!(
            sandbox
                .run(
                    &["krm-prefix", "prefix=x-", "fieldSpecs.path=spec/hostname"],
                    input
                )
                .ok(),
            edited(input)
        );
    }
    assert_eq!(
        sandbox.run(&["krm-prefix"], &wrapped).ok(),
        edited(&wrapped)
    );
    let by_config_map = resource_list(
        POD,
        "apiVersion: v1\nkind: ConfigMap\ndata: {prefix: x-, fieldSpecs.0.path: spec/hostname}",
    );
    assert_eq!(
        sandbox.run(&["krm-prefix"], &by_config_map).ok(),
        edited(&by_config_map)
    );
}

#[test]
fn json_stays_json_and_results_follow_earlier_ones() {
    let config = json!({"kind": "Prefixer", "prefix": "x-", "fieldSpecs": [{"path": "spec/hostname"}, {"path": "nowhere"}]});
    let input = json!({"kind": "ResourceList", "items": documents(POD), "results": [{"message": "earlier"}], "functionConfig": config});
    let output = Sandbox::new()
        .run(
            &["krm-prefix"],
            serde_json::to_string_pretty(&input).unwrap(),
        )
        .ok();
    let output: serde_json::Value = serde_json::from_str(&output).unwrap();
    assert_eq!(output["items"][0]["spec"]["hostname"], "x-h");
    assert_eq!(output["results"][0]["message"], "earlier");
    assert_eq!(output["results"][1]["severity"], "warning");
}

#[test]
fn an_error_result_has_the_place_and_the_items_come_back_untouched() {
    let bad = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: q\n  annotations: {internal.config.kubernetes.io/path: q.yaml}\nspec: {hostname: {}}";
    let input = resource_list(&format!("{POD}---\n{bad}"), CONFIG);
    let outcome = Sandbox::new()
        .run(&["krm-prefix"], &input)
        .fails_with(&["Pod/q: spec.hostname: must be a string", "help: "]);
    assert!(outcome.stdout.starts_with(&input), "{}", outcome.stdout);
    let result = &documents(&outcome.stdout)[0]["results"][0];
    assert_eq!(
        result["resourceRef"],
        json!({"apiVersion": "v1", "kind": "Pod", "name": "q"})
    );
    assert_eq!(result["field"], json!({"path": "spec.hostname"}));
    assert_eq!(result["file"], json!({"path": "q.yaml", "index": 0}));
}

#[test]
fn a_missing_or_wrong_config_names_the_cause() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&["krm-prefix"], POD)
        .fails_with(&["no config", "not a ResourceList"]);
    sandbox
        .run(&["krm-prefix"], "kind: ResourceList\nitems: []\n")
        .fails_with(&["no functionConfig"]);
    sandbox
        .run(&["krm-prefix", "absent.yaml"], POD)
        .fails_with(&["absent.yaml", "cannot be read"]);
    sandbox
        .run(&["krm-prefix", "prefix=a", "prefix=b"], POD)
        .fails_with(&["prefix", "twice"]);
    for (old, new, words) in [
        (
            "kind: Prefixer",
            "kind: Replacer",
            &["kind: is Replacer", "Prefixer"][..],
        ),
        (
            "fn.krmkit.dev/v1",
            "builtin",
            &["apiVersion", "fn.krmkit.dev/v1"],
        ),
        ("fn.krmkit.dev/v1", "fn.krmkit.dev/v2", &["apiVersion"]),
        ("prefix: x-", "prefix: [x-", &["c.yaml: line 5"]),
        ("prefix: x-", "prefix: x-\n---", &["one document, not 2"]),
    ] {
        let outcome = sandbox
            .write("c.yaml", CONFIG.replace(old, new))
            .run(&["krm-prefix", "c.yaml"], POD);
        assert_eq!(outcome.fails_with(words).stdout, "");
    }
}

#[test]
fn wrong_arguments_exit_with_2() {
    for words in [
        &["krm-prefix", "--nope"][..],
        &["krm-prefix", "a.yaml", "b.yaml"],
        &["krm-prefix", "k=v", "a.yaml"],
    ] {
        let outcome = Sandbox::new().run(words, POD);
        assert_eq!((outcome.code, outcome.stdout.as_str()), (Some(2), ""));
        assert!(
            outcome.stderr.contains("Usage: krm-prefix"),
            "{}",
            outcome.stderr
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_the_usage_and_not_a_hang() {
    if crate::support::have(&["script"]) {
        let outcome = Sandbox::new().run(
            &["timeout", "20", "script", "-qec", "krm-prefix", "/dev/null"],
            "",
        );
        assert_eq!(outcome.code, Some(2));
        assert!(
            outcome.stdout.contains("Usage: krm-prefix"),
            "{}",
            outcome.stdout
        );
    }
}

#[test]
fn help_is_short_the_manual_is_the_page_and_the_version_is_the_package() {
    for (function, _) in FUNCTIONS {
        let binary = format!("krm-{function}");
        let sandbox = Sandbox::new();
        let help = sandbox.run(&[&binary, "--help"], "").ok();
        assert!(
            help.contains("--explain") && help.contains("strict"),
            "{help}"
        );
        assert!(
            help.lines().count() <= 24 && !help.contains("```"),
            "{help}"
        );
        assert_eq!(
            sandbox.run(&[&binary, "--manual"], "").ok(),
            read(format!("functions/{function}/README.md"))
        );
        assert_eq!(
            sandbox.run(&[&binary, "--version"], "").ok(),
            format!("{binary} {}\n", env!("CARGO_PKG_VERSION"))
        );
    }
}
