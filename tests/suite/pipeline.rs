//! A pipeline, held to the same functions run one after another.

use std::cell::Cell;

use serde_json::{Value as Json, json};

use crate::support::choices::{Choices, check};
use crate::support::documents::{assert_same, documents, stream};
use crate::support::{Sandbox, function_for};

const APP: &str = r#"
{apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {ports: [{port: 80}]}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: "app-${A}", namespace: shop}
data:
  url: &url http://web/${A} # an anchor
  again: *url
  escaped: $${A}
  app.json: '{"next": "https://shop.example.com/${B}"}'
---
{apiVersion: v1, kind: Secret, metadata: {name: web, namespace: shop, annotations: {fn.krmkit.dev/skip: replace}}, data: {url: aHR0cDovL3dlYi8ke0J9}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, namespace: shop}
spec:
  defaultBackend: {service: {name: web}}
  tls: [{hosts: [shop.example.com], secretName: web}]
"#;

fn step(choices: &mut Choices) -> Json {
    let affix = choices.pick(["a-", "b-", "${A}-"]);
    let target = |select: Json, path: &str| json!([{"select": select, "fieldPaths": [path], "options": {"create": true}}]);
    let replace = |template: &str, targets: Json| json!({"kind": "Replacer", "replacements": [{"template": template, "targets": targets}]});
    let repeat = choices.bool();
    choices.pick([
        json!({"kind": "Interpolator"}),
        json!({"kind": "Prefixer", "prefix": affix, "names": true, "repeat": repeat}),
        json!({"kind": "Prefixer", "prefix": affix, "names": true, "select": [{"name": "web"}]}),
        json!({"kind": "Prefixer", "prefix": affix, "hosts": true, "repeat": repeat}),
        json!({"kind": "Prefixer", "suffix": "-s", "repeat": repeat, "fieldSpecs": [{"path": "data/url"}]}),
        json!({"kind": "PrefixTransformer", "prefix": "k-", "fieldSpecs": [{"path": "metadata/name"}]}),
        replace("${current}-v2", target(json!({"name": "web"}), "metadata.name")),
        replace("${current:-new}/$${B}", target(json!({"kind": "ConfigMap"}), "data.again")),
        replace("${B}", target(json!({}), "metadata.labels.b")),
        json!({"kind": "AnsibleJob", "metadata": {"name": "run"}, "spec": {"playbook": "${A}.yaml", "envConfigMapName": "app-a"}}),
    ])
}

#[test]
fn generated_pipelines_give_what_their_steps_give_in_a_pipe() {
    let successes = Cell::new(0);
    check(150, 60, |choices| {
        let steps: Vec<_> = (0..choices.usize(2..6)).map(|_| step(choices)).collect();
        let values = json!({"A": "a", "B": "b"});
        let sandbox = Sandbox::new();
        let mut pipe = "cat app.yaml".to_owned();
        let mut configs = steps.clone();
        for (index, config) in configs.iter_mut().enumerate() {
            if config["kind"] != "AnsibleJob" {
                config["values"] = values.clone();
            }
            sandbox.write(format!("{index}.yaml"), config.to_string());
            pipe += &format!(
                " | krm-{} {index}.yaml",
                function_for(config["kind"].as_str().unwrap())
            );
        }
        let pipeline = json!({"kind": "Pipeline", "values": values, "steps": steps});
        sandbox
            .write("app.yaml", APP)
            .write("one.yaml", pipeline.to_string())
            .write("several.yaml", stream(&configs));
        let want = sandbox.shell(&pipe);
        for file in ["one.yaml", "several.yaml"] {
            let got = sandbox.run(&["krm-pipeline", file], APP);
            assert_eq!(
                got.code, want.code,
                "{pipeline}\n{}{}",
                want.stderr, got.stderr
            );
            if want.code == Some(0) {
                assert_same(
                    &documents(&want.stdout),
                    &documents(&got.stdout),
                    &pipeline.to_string(),
                );
                assert_eq!(
                    got.stderr.matches("warning: ").count(),
                    want.stderr.matches("warning: ").count()
                );
            }
        }
        successes.update(|count| count + usize::from(want.code == Some(0)));
    });
    assert!(successes.get() >= 100, "{}", successes.get());
}

#[test]
fn a_message_names_its_step_and_line() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "p.yaml",
        "kind: Pipeline\nmetadata: {name: p}\nsteps:\n- {kind: Prefixr}\n- kind: Prefixer\n  nams: true\n- text\n",
    );
    sandbox.run(&["krm-pipeline", "p.yaml"], "").fails_with(&[
        "did you mean Prefixer?",
        "config: Prefixr in steps.0 of Pipeline/p, p.yaml:4",
        "config: Prefixer in steps.1 of Pipeline/p, p.yaml:6",
        "a step must be a map",
    ]);
}

#[test]
fn pairs_can_make_the_steps_or_change_one() {
    let sandbox = Sandbox::new();
    let input = "{kind: Pod, metadata: {name: p}}";
    let words = [
        "krm-pipeline",
        "steps.0.kind=Prefixer",
        "steps.0.prefix=a-",
        "steps.0.names=true",
        "steps.0.env=A,B",
    ];
    assert_eq!(
        sandbox.run(&words, input).ok(),
        "{kind: Pod, metadata: {name: a-p}}"
    );
    sandbox.write(
        "p.yaml",
        "kind: Pipeline\nsteps: [{kind: Prefixer, prefix: a-, names: true}]",
    );
    let words = [
        "krm-pipeline",
        "p.yaml",
        "steps.0.prefix=b-",
        "steps.0.env=A,B",
    ];
    assert_eq!(
        sandbox.run(&words, input).ok(),
        "{kind: Pod, metadata: {name: b-p}}"
    );
}
