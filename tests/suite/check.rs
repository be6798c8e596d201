//! krm-check on generated apps, under kpt, with its `against` file, and its picture.

use std::cell::RefCell;
use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::support::apps::App;
use crate::support::choices::check;
use crate::support::documents::{documents, stream};
use crate::support::{Sandbox, have, read};

/// The end of a field's JSON pointer, and what is found when its value is wrong.
const BREAKS: [(&str, &str); 11] = [
    ("/configMapKeyRef/name", "missing-object"),
    ("/secretKeyRef/name", "missing-object"),
    ("/serviceAccountName", "missing-object"),
    ("/service/name", "missing-object"),
    ("/backendRefs/0/name", "missing-object"),
    ("/configMapKeyRef/key", "missing-key"),
    ("/service/port/number", "missing-port"),
    ("/backendRefs/0/port", "missing-port"),
    ("/targetPort", "missing-port"),
    ("/spec/selector/app", "selects-nothing"),
    ("/args/0", "unset-variable"),
];

fn pointers(value: &Json, pointer: String, all: &mut Vec<String>) {
    match value {
        Json::Object(map) => map
            .iter()
            .for_each(|(key, inner)| pointers(inner, format!("{pointer}/{key}"), all)),
        Json::Array(list) => list
            .iter()
            .enumerate()
            .for_each(|(at, inner)| pointers(inner, format!("{pointer}/{at}"), all)),
        _ => all.push(pointer),
    }
}

#[test]
fn a_sound_app_passes_and_each_broken_edge_is_found_where_it_is() {
    let counts = RefCell::new(BTreeMap::new());
    check(25, 60, |choices| {
        let sound = App::new(choices).objects(["", ""], "shop");
        let sandbox = Sandbox::new();
        assert_eq!(
            sandbox
                .run(&["krm-check", "strict=true"], stream(&sound))
                .ok(),
            stream(&sound)
        );
        for (index, object) in sound.iter().enumerate() {
            let mut all = Vec::new();
            pointers(object, String::new(), &mut all);
            for pointer in all {
                let Some((ending, code)) =
                    BREAKS.iter().find(|(ending, _)| pointer.ends_with(ending))
                else {
                    continue;
                };
                let mut broken = sound.clone();
                let value = broken[index].pointer_mut(&pointer).unwrap();
                *value = match value.as_str() {
                    Some("$(MODE)") => "$(MOOD)".into(),
                    Some(text) => format!("x{text}").into(),
                    None => 1.into(),
                };
                let stderr = sandbox
                    .run(&["krm-check", "strict=true"], stream(&broken))
                    .fails_with(&[])
                    .stderr;
                let errors: Vec<_> = stderr
                    .lines()
                    .filter(|line| line.starts_with("error"))
                    .collect();
                let name = format!(
                    "{}/{}",
                    object["kind"].as_str().unwrap(),
                    object["metadata"]["name"].as_str().unwrap()
                );
                let place = format!(
                    "error: {name}: {}:",
                    pointer[1..].trim_end_matches("/app").replace('/', ".")
                );
                assert!(
                    matches!(errors[..], [only] if only.starts_with(&place) && only.ends_with(&format!("[{code}]"))),
                    "{place}\n{stderr}"
                );
                *counts.borrow_mut().entry(ending).or_insert(0) += 1;
            }
        }
    });
    assert!(
        counts.borrow().len() == BREAKS.len() && counts.borrow().values().all(|count| *count >= 5),
        "{counts:?}"
    );
}

#[test]
fn an_app_is_apart_from_its_copy_in_another_namespace_and_not_from_one_with_a_prefix() {
    check(20, 60, |choices| {
        let app = App::new(choices);
        let sandbox = Sandbox::new();
        let objects = |affixes, namespace| {
            let mut objects = app.objects(affixes, namespace);
            // These have no hosts, so any two of them would take each other's requests.
            objects
                .retain(|object| !matches!(object["kind"].as_str(), Some("Ingress" | "HTTPRoute")));
            stream(&objects)
        };
        sandbox.write("original.yaml", objects(["", ""], "shop"));
        let run = |input: String| {
            sandbox.run(
                &["krm-check", "against=original.yaml", "strict=true"],
                input,
            )
        };
        run(objects(["", ""], "qa")).ok();
        let beside = objects(["qa-", ""], "shop");
        let codes = if beside.contains("\"Service\"") {
            &[
                "[same-object]",
                "[selects-original]",
                "[selected-by-original]",
            ][..]
        } else {
            &["[same-object]"]
        };
        run(beside).fails_with(codes);
    });
}

const POD: &str = "{apiVersion: v1, kind: Pod, metadata: {name: p}}\n";

#[test]
fn an_against_file_that_is_missing_empty_or_malformed_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox
        .write("empty.yaml", "# nothing\n")
        .write("broken.yaml", "a: [\n")
        .write("values.yaml", "replicas: 2\n");
    for (name, cause) in [
        ("absent.yaml", "cannot be read"),
        ("empty.yaml", "holds no resources"),
        ("broken.yaml", "line "),
        ("values.yaml", "line 1: this is not a resource"),
    ] {
        let outcome = sandbox
            .run(&["krm-check", &format!("against={name}")], POD)
            .fails_with(&[&format!("against: {name}: "), cause]);
        assert_eq!(outcome.stdout, "");
    }
}

#[test]
fn only_the_command_line_may_name_a_file_outside_the_working_directory() {
    let sandbox = Sandbox::new();
    let list = json!({"kind": "ResourceList", "items": documents(POD), "functionConfig": {"kind": "Check", "against": "../p.yaml"}});
    sandbox
        .write("p.yaml", POD)
        .write("below/list.json", list.to_string());
    sandbox
        .shell("krm-check against=<(cat p.yaml) < p.yaml")
        .fails_with(&["[same-object]"]);
    sandbox
        .shell("cd below; krm-check < list.json")
        .fails_with(&["not below the working directory"]);
}

#[test]
fn as_a_validator_of_kpt_its_results_point_at_the_files() {
    if !have(&["kpt"]) {
        return;
    }
    let sandbox = Sandbox::new();
    let app = read("examples/check/app.yaml").replace("number: 80", "number: 8080");
    let kptfile = "{apiVersion: kpt.dev/v1, kind: Kptfile, metadata: {name: p}, pipeline: {validators: [{exec: krm-check}]}}";
    sandbox
        .write("package/Kptfile", kptfile)
        .write("package/app.yaml", &app);
    sandbox
        .shell("kpt fn render package --allow-exec --results-dir results")
        .fails_with(&["[missing-port]"]);
    let result = &documents(&sandbox.read("results/results.yaml"))[0]["items"][0]["results"][0];
    assert_eq!(
        (&result["file"]["path"], &result["tags"]["code"]),
        (&json!("app.yaml"), &json!("missing-port"))
    );
    assert_eq!(
        result["field"]["path"],
        "spec.rules.0.http.paths.0.backend.service.port.number"
    );
    assert_eq!(sandbox.read("package/app.yaml"), app);
}

#[test]
fn the_manuals_picture_is_that_of_the_example_with_a_wrong_port() {
    let input = read("examples/check/expected.yaml").replace("number: 80", "number: 8080");
    let picture = Sandbox::new()
        .run(&["krm-check", "--graph", "accept=missing-object"], input)
        .fails_with(&["[missing-port]"])
        .stdout;
    assert!(
        read("functions/check/README.md").contains(&format!("```mermaid\n{picture}```")),
        "{picture}"
    );
}

#[test]
fn a_large_picture_is_folded_and_keeps_its_findings() {
    let picture = |parts: usize| {
        Sandbox::new().run(&["krm-check", "--graph"], stream(&(0..parts).flat_map(|number| {
        let name = format!("app{number}");
        let image = if number == 499 { "${TAG}" } else { "a" };
        let container = json!({"name": "a", "image": image, "args": ["http://app0"], "envFrom": [{"configMapRef": {"name": name}}]});
        [
            json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}}),
            json!({"apiVersion": "v1", "kind": "Service", "metadata": {"name": name}, "spec": {"selector": {"app": name}, "ports": [{"port": 80}]}}),
            json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "labels": {"app": name}}, "spec": {"containers": [container]}}),
        ]
    }).collect::<Vec<_>>())).stdout
    };
    let small = picture(3);
    let medium = picture(27);
    let large = picture(500);
    assert_eq!(
        [&small, &medium, &large].map(|text| text.matches("<b>").count()),
        [9, 27, 80]
    );
    assert!(
        medium.contains("<b>app0</b><br>Pod and Service<br>1 ConfigMap<br>called by 26 workloads"),
        "{medium}"
    );
    assert!(
        large.contains("<b>app499</b>") && large.contains("not drawn: 420 objects"),
        "{large}"
    );
}
