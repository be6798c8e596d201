//! `--diff`, and the summary under kpt.

use crate::support::{Sandbox, have};

const INPUT: &str = "\
kind: Untouched
---
apiVersion: v1
kind: Secret
metadata:
  name: s
  annotations: {kubectl.kubernetes.io/last-applied-configuration: hunter2}
stringData:
  pass: hunter2
  url: ${HOST}/hunter2
---
apiVersion: v1
kind: ConfigMap
metadata: {name: c}
data:
  a: ${HOST} ${PASS:0:6}
";
const PAIRS: &str = "values.HOST=h sources.PASS.kind=Secret sources.PASS.fieldPath=stringData.pass";

#[test]
fn a_diff_shows_each_change_and_no_secret_value() {
    let diff = Sandbox::new()
        .write("in.yaml", INPUT)
        .shell(&format!("krm-interpolate --diff {PAIRS} < in.yaml"))
        .ok();
    let want = r#"--- Secret/s
+++ Secret/s
@@ -5,4 +5,4 @@
   annotations: {kubectl.kubernetes.io/last-applied-configuration: "***"}
 stringData:
   pass: "***"
-  url: "*** (before)"
+  url: "*** (after)"
--- ConfigMap/c
+++ ConfigMap/c
@@ -2,4 +2,4 @@
 kind: ConfigMap
 metadata: {name: c}
 data:
-  a: ${HOST} ${PASS:0:6}
+  a: h ***
"#;
    assert_eq!(diff, want);
}

#[test]
fn no_view_shows_a_secret_wherever_it_stands() {
    let secret = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\n  namespace: shop\n";
    let map = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: till, namespace: shop}\n";
    let with_url = format!("{map}data: {{DSN: \"postgres://till:p@hunter2'9@${{HOST}}/till\"}}");
    let runs = [
        (
            "krm-interpolate valuesFrom.0.path=login.env --diff",
            format!("{map}data: {{pw: '${{PASSWORD}}'}}"),
        ),
        (
            "TOKEN=hunter2 krm-interpolate env=TOKEN --diff",
            format!("{map}data: {{pw: '${{TOKEN}}'}}"),
        ),
        ("krm-interpolate values.HOST=db --diff", with_url),
        (
            "krm-preview name=pr-7 --report",
            format!("{map}data: {{API: \"https://till:p@hunter2'9@example.org/\"}}"),
        ),
        (
            "krm-preview name=pr-7 --diff",
            format!("{secret}stringData:\n  # pw: hunter2\n  pw: new"),
        ),
        (
            "krm-preview name=pr-7 --diff",
            format!("{secret}  annotations: {{kapp.k14s.io/original: hunter2}}"),
        ),
        (
            "krm-pipeline steps.yaml --diff",
            format!(
                "{secret}stringData: {{A: hunter2}}\n---\napiVersion: v1\nkind: Namespace\n\
                 metadata: {{name: shop, annotations: {{a: '${{A}}'}}}}"
            ),
        ),
        (
            "krm-preview name=pr-7 'domain=${D}' valuesFrom.0.kind=Secret --report",
            format!(
                "{secret}stringData: {{D: hunter2.example}}\n---\napiVersion: networking.k8s.io/v1\nkind: Ingress\n\
                 metadata: {{name: till, namespace: shop}}\nspec: {{rules: [{{host: till.example.com}}]}}"
            ),
        ),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("login.env", "PASSWORD=hunter2").write(
        "steps.yaml",
        "{kind: Interpolator, valuesFrom: [{kind: Secret}]}\n---\n{kind: Preview, name: pr-7}",
    );
    for (command, input) in runs {
        let view = sandbox
            .write("in.yaml", input)
            .shell(&format!("{command} < in.yaml"))
            .ok();
        assert!(
            !view.is_empty() && !view.contains("hunter2"),
            "{command}: {view}"
        );
    }
}

#[test]
fn a_piece_that_a_replacement_cuts_from_a_secret_is_masked() {
    let config = "kind: Replacer\nreplacements:\n- source: {kind: Secret, fieldPath: stringData.pass, options: {pattern: nter}}\n  \
                  targets: [{select: {kind: ConfigMap}, fieldPaths: [data.a]}]";
    let diff = Sandbox::new()
        .write("c.yaml", config)
        .run(&["krm-replace", "--diff", "c.yaml"], INPUT)
        .ok();
    assert!(diff.ends_with("+  a: \"***\"\n"), "{diff}");
}

const LOGIN: &str = r#"apiVersion: v1
kind: Secret
metadata: {name: login}
stringData:
  QUOTE: 'hunter"2\ é'
  KEY: "hunter-begin\nhunter-body\n"
  MAP: "{hunter3: [hunter4, 31337]}"
  WORD: hunter5
  SHORT: "80"
---
"#;

/// The diff of a config on `LOGIN` and one more item. It must show no secret, in any form.
fn diff_with_login(config: &str, item: &str) -> String {
    let config = format!(
        "kind: Pipeline\nvaluesFrom: [{{kind: Secret, name: login}}]\nvalues: {{PORT: '80'}}\nsteps: {config}"
    );
    let outcome = Sandbox::new().write("c.yaml", config).run(
        &["krm-pipeline", "--diff", "c.yaml"],
        LOGIN.to_owned() + item,
    );
    let all = format!("{}{}", outcome.stdout, outcome.stderr);
    assert!(
        !["hunter", "HUNTER", "aHVudGVy", "31337"]
            .iter()
            .any(|secret| all.contains(secret)),
        "{all}"
    );
    all
}

#[test]
fn a_value_is_masked_in_whatever_form_a_placeholder_gives_it() {
    let item = r#"kind: Thing
a.json: '{"password": "${QUOTE}", "port": ${PORT}}'
a.properties: password=${KEY}
a.yaml: |
  key: |
    ${KEY}
  port: ${PORT}
encoded: ${WORD|base64} ${WORD^^}
parsed: ${MAP|yaml}
${WORD}: key
port: "${PORT|string}"
"#;
    let diff = diff_with_login("[{kind: Interpolator, escape: always}]", item);
    // What is only spelled like a secret is shown.
    for shown in [
        r#"+a.json: '{"password": "***", "port": 80}'"#,
        "+parsed: \"***\"",
        "+\"*** (1)\": key",
        "+port: \"80\"",
    ] {
        assert!(diff.contains(shown), "{diff}");
    }
}

#[test]
fn a_value_is_masked_in_whatever_form_a_replacement_gives_it_and_in_its_copies() {
    let steps = r#"
- kind: Replacer
  replacements:
  - {template: "${QUOTE}", targets: [{select: {kind: Thing}, fieldPaths: ["[a.json].password", "list.[name=a].v"], options: {create: true}}]}
  - {template: "${KEY}", targets: [{select: {kind: Thing}, fieldPaths: [encoded], options: {encoding: base64}}]}
  - {template: "${MAP|yaml}", targets: [{select: {kind: Thing}, fieldPaths: [inner.parsed]}]}
  - {template: "${WORD}", targets: [{select: {kind: Service}}]}
- kind: Replacer
  replacements: [{source: {kind: Thing, fieldPath: inner}, targets: [{select: {kind: Thing}, fieldPaths: [copy]}]}]
- {kind: Prefixer, prefix: "${WORD}-", fieldSpecs: [{kind: Thing, path: plain}]}
"#;
    let item = r#"{apiVersion: v1, kind: Service, metadata: {name: db}}
---
kind: Thing
a.json: '{"user": "shop", "password": ""}'
encoded: ""
inner: {parsed: ~}
copy: ~
plain: text
url: http://db/path
"#;
    let diff = diff_with_login(steps, item);
    for shown in [
        r#"+a.json: '{"user": "shop", "password": "***"}'"#,
        "+url: http://***/path",
        "+plain: \"***text\"",
    ] {
        assert!(diff.contains(shown), "{diff}");
    }
}

#[test]
fn a_message_shows_no_key_or_name_that_a_secret_has_given() {
    let target = |path: &str| {
        format!(
            "{{sourceValue: x, targets: [{{select: {{kind: Thing}}, fieldPaths: ['{path}']}}]}}"
        )
    };
    let by_name = "{source: {kind: Pod, name: '${WORD}'}, targets: [{select: {}}]}";
    let entries = [
        target("parsed.*.a"),
        target("keys.*.a"),
        target("keys.huntar5"),
        by_name.to_owned(),
    ]
    .join(", ");
    let steps = format!("[{{kind: Interpolator}}, {{kind: Replacer, replacements: [{entries}]}}]");
    let messages = diff_with_login(
        &steps,
        "kind: Thing\nparsed: ${MAP|yaml}\nkeys:\n  ${WORD}: 1\n",
    );
    for shown in [
        "parsed.***.a",
        "keys.***.a",
        "keys.huntar5",
        "name: ${WORD}",
    ] {
        assert!(messages.contains(shown), "{messages}");
    }
}

#[test]
fn the_values_in_a_secret_list_are_masked() {
    let item = "apiVersion: v1\nkind: SecretList\nitems:\n- metadata: {name: 'a-${PORT}'}\n  data: {a: aHVudGVy}\n";
    assert!(diff_with_login("[{kind: Interpolator}]", item).contains("   data: {a: \"***\"}"));
}

#[test]
fn no_change_is_no_diff_and_a_new_resource_is_all_added() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox
            .run(
                &["krm-interpolate", "--diff", "values.A=a"],
                "kind: Untouched\n"
            )
            .ok(),
        ""
    );
    let diff = sandbox
        .run(
            &[
                "krm-ansible-job",
                "--diff",
                "metadata.name=j",
                "spec.role=r",
            ],
            "kind: Untouched\n",
        )
        .ok();
    assert!(
        diff.starts_with("--- /dev/null\n+++ Job/j\n") && diff.contains("\n+kind: Job\n"),
        "{diff}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_colours() {
    if have(&["script"]) {
        let on_terminal = |sandbox: Sandbox| {
            sandbox
                .write("in.yaml", INPUT)
                .shell(&format!(
                    "script -qec 'krm-interpolate --diff {PAIRS} < in.yaml' /dev/null"
                ))
                .ok()
        };
        assert!(on_terminal(Sandbox::new()).contains("\x1b[32m+  a: h ***\x1b[0m"));
        assert!(!on_terminal(Sandbox::new().with_env("NO_COLOR", "1")).contains('\x1b'));
    }
}

#[test]
fn kpt_is_told_what_changed() {
    if have(&["kpt"]) {
        let sandbox = Sandbox::new();
        sandbox.write("r.yaml", "{apiVersion: v1, kind: Pod, metadata: {name: a}}\n---\n{apiVersion: v1, kind: Namespace, metadata: {name: b}}\n");
        let outcome = sandbox.shell("kpt fn eval --exec krm-prefix -- prefix=x- names=true");
        assert!(
            outcome
                .stderr
                .contains("[info]: changed 1 of 2 resources: Pod/x-a"),
            "{outcome:?}"
        );
    }
}

/// Later releases of kpt save these results in the Kptfile.
#[test]
fn a_second_kpt_render_has_the_same_results() {
    if have(&["kpt"]) {
        let pipeline = "{mutators: [{exec: krm-prefix, configMap: {prefix: x-, names: 'true'}}]}";
        let sandbox = Sandbox::new();
        sandbox.write(
            "app/Kptfile",
            format!("apiVersion: kpt.dev/v1\nkind: Kptfile\nmetadata: {{name: app}}\npipeline: {pipeline}\n"),
        );
        sandbox.write(
            "app/r.yaml",
            "{apiVersion: v1, kind: Pod, metadata: {name: a}}\n",
        );
        sandbox.shell("for run in first second; do kpt fn render app --allow-exec --results-dir $run; done").ok();
        assert!(sandbox.read("app/r.yaml").contains("x-a"));
        assert_eq!(
            sandbox.read("first/results.yaml"),
            sandbox.read("second/results.yaml")
        );
    }
}
