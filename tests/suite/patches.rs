//! krm-patch's merge beside kustomize's own, and on its own output.

use serde_json::{Value as Json, json};

use crate::support::choices::{Choices, check};
use crate::support::documents::{assert_same, documents};
use crate::support::{Sandbox, have};

/// An element for some of the `keys`, in any order.
fn some(
    choices: &mut Choices,
    keys: &[Json],
    element: fn(&mut Choices, &Json) -> Json,
) -> Vec<Json> {
    let mut keys = keys.to_vec();
    choices.shuffle(&mut keys);
    keys.truncate(choices.usize(1..=keys.len()));
    keys.iter().map(|key| element(choices, key)).collect()
}

fn word(choices: &mut Choices) -> &'static str {
    choices.pick(["a", "b", "c"])
}

fn container(choices: &mut Choices, name: &Json) -> Json {
    let mut container = json!({"name": name, "image": word(choices)});
    if choices.bool() {
        container["env"] = some(
            choices,
            &[json!("A"), json!("B"), json!("C")],
            |choices, name| json!({"name": name, "value": word(choices)}),
        )
        .into();
    }
    if choices.bool() {
        container["ports"] = some(choices, &[json!(80), json!(81), json!(82)], |choices, port| json!({"containerPort": port, "protocol": "TCP", "name": format!("{}{port}", word(choices))})).into();
    }
    if choices.bool() {
        container["volumeMounts"] = some(
            choices,
            &[json!("/a"), json!("/b")],
            |choices, path| json!({"mountPath": path, "name": "data", "subPath": word(choices)}),
        )
        .into();
    }
    if choices.bool() {
        container["resources"] =
            json!({"limits": {choices.pick(["cpu", "memory"]): choices.pick(["1", "2"])}});
    }
    container
}

fn pod_spec(choices: &mut Choices) -> Json {
    let mut spec = json!({
        "containers": some(choices, &[json!("app"), json!("proxy"), json!("agent")], container),
        "volumes": [{"name": "data", "configMap": {"name": word(choices)}}],
    });
    if choices.bool() {
        spec["imagePullSecrets"] = some(
            choices,
            &[json!("a"), json!("b")],
            |_, name| json!({"name": name}),
        )
        .into();
    }
    if choices.bool() {
        spec["nodeSelector"] = json!({word(choices): word(choices)});
    }
    spec
}

fn pod(spec: &Json) -> Json {
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"}, "spec": spec})
}

fn patched(entries: &[Json], input: &str) -> String {
    let config = json!({"kind": "Patcher", "patches": entries});
    let sandbox = Sandbox::new();
    sandbox.write("config.json", config.to_string());
    sandbox.run(&["krm-patch", "config.json"], input).ok()
}

/// kustomize puts a patch's elements first, and krm-patch moves none.
fn with_sorted_lists(value: &Json) -> Json {
    match value {
        Json::Array(list) => {
            let mut sorted: Vec<_> = list.iter().map(with_sorted_lists).collect();
            sorted.sort_by_key(Json::to_string);
            sorted.into()
        }
        Json::Object(map) => {
            let mut entries: Vec<_> = map
                .iter()
                .map(|(key, value)| (key.clone(), with_sorted_lists(value)))
                .collect();
            entries.sort_by(|a, b| a.0.cmp(&b.0));
            Json::Object(entries.into_iter().collect())
        }
        scalar => scalar.clone(),
    }
}

#[test]
fn a_merge_gives_what_kustomizes_strategic_merge_patch_gives() {
    if !have(&["kustomize"]) {
        return;
    }
    check(60, 300, |choices| {
        let original = pod(&pod_spec(choices));
        let mut change = pod_spec(choices);
        if choices.one_in(4) {
            change["nodeSelector"] = Json::Null;
        }
        let kustomization =
            json!({"resources": ["pod.json"], "patches": [{"patch": pod(&change).to_string()}]});
        let sandbox = Sandbox::new();
        sandbox.write("pod.json", original.to_string());
        sandbox.write("kustomization.yaml", kustomization.to_string());
        let want = documents(&sandbox.kustomize(".").ok());
        let got = documents(&patched(
            &[json!({"at": "spec", "merge": change})],
            &original.to_string(),
        ));
        assert_same(
            &[with_sorted_lists(&want[0])],
            &[with_sorted_lists(&got[0])],
            &format!("{original} with {change}"),
        );
    });
}

fn entry(choices: &mut Choices) -> Json {
    let operation = choices.pick(["merge", "default"]);
    match choices.usize(0..7) {
        0 => json!({"at": "$pod.spec", operation: pod_spec(choices), "first": choices.bool()}),
        1 => {
            json!({"at": "$container.args", operation: ["--log", word(choices)], "first": choices.bool()})
        }
        2 => {
            json!({"at": "$pod.spec.tolerations", operation: [{"key": word(choices), "operator": "Exists"}]})
        }
        3 => json!({"at": "$container.env.*", "where": {"value": word(choices)}, "remove": true}),
        4 => json!({"at": "$container.workingDir", "set": "/${resource.metadata.name}"}),
        5 => json!({"at": "$pod.spec.volumes.[name=data]", "remove": true}),
        _ => json!({"at": "$container", "add": {
            "apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "${current.name}"}, "data": {"a.json": {"b": word(choices)}},
        }}),
    }
}

#[test]
fn a_second_run_changes_nothing() {
    check(150, 300, |choices| {
        let entries = [entry(choices)];
        let input = serde_yaml::to_string(&pod(&pod_spec(choices))).unwrap();
        let once = patched(&entries, &input);
        assert_eq!(patched(&entries, &once), once, "{entries:?}");
    });
}

#[test]
fn it_patches_a_chart_as_helms_post_renderer() {
    if !have(&["helm"]) {
        return;
    }
    let sandbox = Sandbox::new();
    let home = sandbox.path("helm");
    let sandbox = sandbox.with_env("HELM_DATA_HOME", home.to_str().unwrap());
    sandbox.copy("docs/routes/helm", "plugin", |text| text);
    sandbox.write(
        "c.yaml",
        "{kind: Patcher, patches: [{at: $container.workingDir, set: /srv}]}",
    );
    sandbox
        .shell("helm plugin install plugin; helm create chart")
        .ok();
    let command =
        "helm template shop chart --post-renderer krm-pipeline --post-renderer-args c.yaml";
    let objects = documents(&sandbox.shell(command).ok());
    let deployment = objects
        .iter()
        .find(|object| object["kind"] == "Deployment")
        .unwrap();
    assert_eq!(
        deployment["spec"]["template"]["spec"]["containers"][0]["workingDir"],
        "/srv"
    );
}
