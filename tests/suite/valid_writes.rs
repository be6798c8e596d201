//! Whatever a random config writes with exit 0, a real API server takes.

use std::cell::RefCell;

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use crate::cluster::{have_cluster, with_api_server};
use crate::support::choices::{Choices, check};
use crate::support::documents::documents;
use crate::support::{Sandbox, read};

/// What people put into variables, fit for some fields and not for others.
const VALUES: [&str; 30] = [
    "web",
    "admin",
    "data",
    "feature/login",
    "Feature_X",
    "a b",
    "-a",
    "pr-7.",
    "1.10",
    "0",
    "1",
    "-1",
    "80",
    "9090",
    "70000",
    "007",
    "true",
    "no",
    "50%",
    "2Gi",
    "/data",
    "../up",
    "Never",
    "UDP",
    "NodePort",
    "Exists",
    "shop.example.com",
    "https://shop.example.com",
    "*.example.com",
    "@daily",
];

/// Steps that a path with `create` may end in.
const NEW_STEPS: [&str; 12] = [
    "value",
    "name",
    "image",
    "replicas",
    "port",
    "labels.team",
    "labels.[example.com/a b]",
    "valueFrom.secretKeyRef.name",
    "containers.[name=new].imagePullPolicy",
    "env.[name=NEW].value",
    "volumeMounts.[name=new].mountPath",
    "ports.[name=new].port",
];

/// The steps to each field below the node, with whether it is a scalar.
fn fields(node: &Json, steps: &[String], found: &mut Vec<(Vec<String>, bool)>) {
    let children: Vec<(String, &Json)> = match node {
        Json::Object(map) => map
            .iter()
            .map(|(key, value)| (key.clone(), value))
            .collect(),
        Json::Array(list) => list
            .iter()
            .enumerate()
            .map(|(index, value)| (index.to_string(), value))
            .collect(),
        _ => Vec::new(),
    };
    found.push((steps.to_vec(), children.is_empty()));
    for (step, child) in children {
        if !steps.is_empty() || !matches!(&*step, "apiVersion" | "kind") {
            fields(child, &[steps, &[step]].concat(), found);
        }
    }
}

/// A config, and the object that it is for.
fn random_edit(choices: &mut Choices, objects: &[Json]) -> (Json, Json) {
    let mut places = Vec::new();
    for object in objects {
        let mut found = Vec::new();
        fields(object, &[], &mut found);
        places.extend(found.into_iter().map(|field| (object, field)));
    }
    let (object, (mut steps, is_scalar)) = choices.pick(places);
    let mut object = object.clone();
    let value = choices.pick(VALUES);
    if is_scalar && choices.bool() {
        let field = object
            .pointer_mut(&format!("/{}", steps.join("/")))
            .unwrap();
        let old = field.as_str().filter(|_| choices.one_in(3)).unwrap_or("");
        *field = format!("{old}${{V}}").into();
        return (
            json!({"kind": "Interpolator", "values": {"V": value}}),
            object,
        );
    }
    if !is_scalar {
        steps.push(choices.pick(NEW_STEPS).to_owned());
    }
    let target =
        json!({"select": {}, "fieldPaths": [steps.join(".")], "options": {"create": true}});
    let entry = json!({"sourceValue": value, "targets": [target]});
    (json!({"kind": "Replacer", "replacements": [entry]}), object)
}

#[test]
#[ignore = "slow"]
fn the_api_server_takes_whatever_is_written_with_exit_0() {
    if !have_cluster() {
        return;
    }
    let objects = documents(&read("tests/suite/sound_objects.yaml"));
    let sandbox = Sandbox::new();
    let written = RefCell::new(IndexMap::new());
    check(3000, 16, |choices| {
        let (config, object) = random_edit(choices, &objects);
        sandbox.write("config.json", config.to_string());
        let outcome = sandbox.run(&["krm-pipeline", "config.json"], object.to_string());
        assert!(matches!(outcome.code, Some(0 | 1)), "{config}: {outcome:?}");
        if outcome.code == Some(0) {
            written.borrow_mut().insert(outcome.stdout, config);
        }
    });
    let written = written.into_inner();
    assert!(written.len() > 300, "only {} runs succeeded", written.len());
    for (index, output) in written.keys().enumerate() {
        sandbox.write(format!("written/{index}.yaml"), format!("---\n{output}"));
    }
    let script = "kubectl create --dry-run=server --validate=strict -f written";
    let created = with_api_server(&sandbox, script).ok();
    assert_eq!(created.matches("(server dry run)").count(), written.len());
}
