//! `--explain`.

use super::sound_app;
use crate::support::Sandbox;

fn explained(config: &str, input: &str) -> String {
    let sandbox = Sandbox::new().with_env("TOKEN", "from-the-environment");
    sandbox.write("c.yaml", config).write("app.yaml", input);
    let of_binary = sandbox
        .run(&["krm-pipeline", "c.yaml", "--explain"], input)
        .ok();
    assert_eq!(
        super::krmkit(&sandbox, "run c.yaml app.yaml --explain").ok(),
        of_binary
    );
    of_binary
}

#[test]
fn each_edit_has_its_object_field_values_and_rule() {
    let config = "\
kind: Patcher
metadata: {name: tune}
patches:
- {select: {kind: Deployment}, at: spec.replicas, set: 2}
- {select: {kind: Deployment}, at: $container.ports, remove: true}
- {select: {kind: Service}, remove: true}
- {select: {kind: Deployment}, at: metadata.name, set: web}
images: ['shop:1.4']
";
    let container = "Deployment/web: spec.template.spec.containers.0";
    assert_eq!(
        explained(config, &sound_app()).lines().collect::<Vec<_>>(),
        [
            "Deployment/web: spec.replicas: (absent) → 2 (Patcher/tune: patches.0)",
            &format!(
                r#"{container}.ports: [{{"name":"http","containerPort":8080}}] → (absent) (Patcher/tune: patches.1)"#
            ),
            &format!(r#"{container}.image: "shop:1.3" → "shop:1.4" (Patcher/tune: images)"#),
            "Service/web: removed (Patcher/tune: patches.2)",
        ]
    );
}

#[test]
fn of_a_file_only_the_changed_lines_are_shown() {
    let input = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a.env: \"A=1\\nB=${B}\\n\"}}";
    assert_eq!(
        explained("{kind: Interpolator, values: {B: two}}", input),
        "ConfigMap/a: data.[a.env]: these lines change (Interpolator: a variable)\n  - B=${B}\n  + B=two\n"
    );
}

#[test]
fn no_secret_is_shown() {
    let input = "\
{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {old: first-secret, other: second-secret}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {copy: none, token: '${TOKEN}', url: 'pg://u:third-secret@db'}}
";
    let config = "\
{kind: Interpolator, env: [TOKEN]}
---
kind: Replacer
replacements:
- source: {kind: Secret, fieldPath: stringData.other}
  targets: [{select: {kind: ConfigMap}, fieldPaths: [data.copy]}]
---
kind: Patcher
patches:
- {select: {kind: Secret}, at: stringData.old, set: fourth-secret}
- {select: {kind: Secret}, at: stringData.other, remove: true}
- {select: {kind: ConfigMap}, at: data.url, set: 'pg://u:fifth-secret@other'}
";
    let text = explained(config, input);
    assert_eq!(text.lines().count(), 5, "{text}");
    assert!(
        !text.contains("-secret") && !text.contains("from-the"),
        "{text}"
    );
}
