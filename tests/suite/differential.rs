//! Generated configs in kustomize's own style go to real kustomize and to krm-replace, which must agree on the data
//! and on whether the run fails. docs/migrating.md lists the deliberate differences; each has a row at the end.

use std::cell::Cell;

use serde_json::{Value as Json, json};

use crate::support::choices::{Choices, check};
use crate::support::documents::{assert_same, documents, sorted, stream};
use crate::support::{Outcome, Sandbox, have, read};

fn pick<T: Clone>(choices: &mut Choices, from: &[T]) -> T {
    choices.pick(from).clone()
}

fn resources(choices: &mut Choices) -> Vec<Json> {
    let identities = [
        ("a.test/v1", "Site", "web"),
        ("a.test/v2", "Site", "web2"),
        ("b.test/v1", "Pool", "web"),
        ("b.test/v1", "Pool", "db"),
    ];
    identities.map(|(api_version, kind, name)| {
        let mut elements =
            vec![json!({"name": "app", "v": "x:1"}), json!({"name": "app2", "v": name}), json!({"name": "z"})];
        choices.shuffle(&mut elements);
        let mut resource = json!({
            "apiVersion": api_version, "kind": kind,
            "metadata": {
                "name": name,
                "labels": {"tier": pick(choices, &["web", "db"]), "x.io/y": pick(choices, &["1", "5"])},
                "annotations": {"a.b/c": format!("{name}/b/c"), "plain": pick(choices, &["p", "q"])},
            },
            "spec": {
                "text": format!("{name}:{}/z", choices.usize(..)), "digits": pick(choices, &["5", "42", "true"]), "empty": "",
                "count": choices.usize(..), "flag": choices.bool(), "map": {"k": name, "deep": {"k": "v"}}, "none": [],
                "list": &["a", "ab", name][..choices.usize(1..4)], "items": elements[..choices.usize(1..4)],
                "json": format!(r#"{{"b": {{"c": "{name}"}}, "a": [1]}}"#), "yaml": "b:\n  c: old\nl:\n- name: app\n  v: x\n",
            },
        });
        if choices.bool() {
            resource["metadata"]["namespace"] = pick(choices, &["default", "shop"]).into();
        }
        resource
    }).to_vec()
}

fn selector(choices: &mut Choices, odds: usize) -> Json {
    let keys: [(&str, &[&str]); 7] = [
        ("group", &["a.test", "b.*", "test"]),
        ("version", &["v1", "v[12]", "v2"]),
        ("kind", &["Site", "Pool", "Site|Pool", "Sit"]),
        ("name", &["web", "web.*", "db", "we", "(web"]),
        ("namespace", &["default", "shop", "s.*"]),
        (
            "labelSelector",
            &[
                "tier=web",
                "tier!=web",
                "tier in (web, db),x.io/y>2",
                "tier notin (db)",
                "!canary",
                "tier",
                "tier in web",
            ],
        ),
        ("annotationSelector", &["plain=p", "plain==q", "a.b/c"]),
    ];
    let given: Vec<_> = keys.into_iter().filter(|_| choices.one_in(odds)).collect();
    given
        .into_iter()
        .map(|(key, values)| (key, pick(choices, values)))
        .collect()
}

fn options(choices: &mut Choices, indexes: &[i32]) -> Json {
    let mut options = json!({"create": choices.one_in(3)});
    if choices.one_in(4) {
        options["delimiter"] = pick(choices, &[":", "/", "::"]).into();
        options["index"] = pick(choices, indexes).into();
    }
    if choices.one_in(12) {
        options["encoding"] = "base64".into();
    }
    options
}

const SCALARS: [&str; 18] = [
    "",
    "metadata.name",
    ".spec.text",
    "spec.digits",
    "spec.count",
    "spec.flag",
    "spec.empty",
    "spec.map.deep.k",
    "spec.list.0",
    "spec.list.-",
    "spec.list.[=a]",
    "spec.items.[name=app].v",
    "spec.items.0.name",
    "metadata.labels.tier",
    "metadata.annotations.[a.b/c]",
    r"metadata.annotations.a\.b/c",
    "spec.text",
    "spec.digits",
];
const BAD_SOURCES: [&str; 9] = [
    "spec.absent",
    "spec.none",
    "spec.list.*",
    "spec.list.7",
    "spec.items.[name=ap].v",
    "spec.text.x",
    "spec.json.b.c",
    "spec.list[0]",
    "metadata.annotations.[plain]",
];
const STRUCTURES: [&str; 4] = ["spec.map", "spec.list", "spec.items.0", "spec.map.deep"];
const TEXT_TARGETS: [&str; 16] = [
    "spec.text",
    ".spec.digits",
    "spec.empty",
    "spec.map.k",
    "spec.list.*",
    "spec.list.0",
    "spec.list.[=a]",
    r"spec.list.[=\ba\b]",
    "spec.items.*.v",
    "spec.items.*.name",
    "spec.items.[name=app].v",
    "spec.items.[name=a.p|z].v",
    "metadata.labels.[x.io/y]",
    r"metadata.annotations.a\.b/c",
    "spec.count",
    "spec.flag",
];
const OTHER_TARGETS: [&str; 19] = [
    "spec.list.1",
    "spec.list.3",
    "spec.list.-",
    "spec.list.[=q]",
    "spec.items.[name=new].v",
    "spec.items.1.v",
    "spec.new",
    "spec.new.x",
    "spec.new.0",
    "spec.new.1",
    "spec.new.*.x",
    "spec.new.[name=a].v",
    "spec.none.*",
    "spec.none.0",
    "spec.map.*",
    "spec.map.0",
    "spec.items[0].v",
    "spec.count.x",
    "spec.items.v",
];
const EMBEDDED_TARGETS: [&str; 4] = [
    "spec.json.b.c",
    "spec.yaml.b.c",
    "spec.yaml.l.[name=app].v",
    "spec.yaml.b.absent",
];
const STRUCTURE_TARGETS: [&str; 5] = [
    "spec.map",
    "spec.map.deep",
    "spec.none",
    "spec.fresh",
    "spec.fresh2.x",
];

fn replacement(choices: &mut Choices, is_last: bool) -> Json {
    let is_structure = is_last && choices.one_in(6);
    let target = |choices: &mut Choices| {
        let (from, mut options) = match choices.usize(..12) {
            _ if is_structure => (
                &STRUCTURE_TARGETS[..],
                json!({"create": choices.usize(..4) > 0}),
            ),
            0 => (&EMBEDDED_TARGETS[..], json!({})),
            1 if is_last => (&STRUCTURE_TARGETS[1..], options(choices, &[0])),
            2..6 => (&OTHER_TARGETS[..], options(choices, &[-1, 0, 1])),
            _ => (&TEXT_TARGETS[..], options(choices, &[-1, 0, 1, 9])),
        };
        let paths: Vec<_> = (0..1 + usize::from(choices.one_in(4)))
            .map(|_| pick(choices, from))
            .collect();
        // kustomize never ends if it creates an element for a regex that does not match its own text.
        if paths.iter().any(|path| path.contains(r"\b")) {
            options["create"] = false.into();
        }
        let reject: Vec<_> = (0..choices.usize(..2))
            .map(|_| selector(choices, 6))
            .collect();
        json!({"select": selector(choices, 7), "reject": reject, "fieldPaths": paths, "options": options})
    };
    let mut entry = json!({"targets": (0..1 + usize::from(choices.one_in(4))).map(|_| target(choices)).collect::<Vec<_>>()});
    if !is_structure && choices.one_in(4) {
        entry["sourceValue"] = pick(choices, &["lit", "7", "true", "a: b", "yes", "1.5x"]).into();
        return entry;
    }
    // The source is an object that no target selects: see the row on a source that is its own target.
    entry["source"] = match choices.usize(..16) {
        0 => json!({"kind": "Site"}),
        1 => json!({"name": "sr."}),
        2 => json!({"name": "src", "namespace": pick(choices, &["default", "shop"])}),
        3 => json!({"group": "c.test", "version": "v1"}),
        _ => json!({"kind": "Source", "name": "src"}),
    };
    entry["source"]["options"] = options(choices, &[-1, 0, 0, 0, 1, 1, 5]);
    let path = if is_structure {
        pick(choices, &STRUCTURES)
    } else if choices.one_in(12) {
        pick(choices, &BAD_SOURCES)
    } else {
        pick(choices, &SCALARS)
    };
    if !path.is_empty() {
        entry["source"]["fieldPath"] = path.into();
    }
    entry
}

/// What kustomize and krm-replace make of the same input.
fn both(resources: &[Json], replacements: &Json) -> [Outcome; 2] {
    let sandbox = Sandbox::new();
    let config = json!({"apiVersion": "fn.krmkit.dev/v1", "kind": "ReplacementTransformer", "replacements": replacements});
    sandbox
        .write("r.yaml", stream(resources))
        .write("c.yaml", config.to_string());
    sandbox.write(
        "kustomization.yaml",
        json!({"resources": ["r.yaml"], "replacements": replacements}).to_string(),
    );
    [
        sandbox.kustomize("."),
        sandbox.run(&["krm-replace", "c.yaml"], stream(resources)),
    ]
}

/// kustomize writes an embedded document anew, so those are compared as data. It reads them as YAML 1.2, where
/// `yes` is a string with or without quotes.
fn data(outcome: &Outcome) -> Option<Vec<Json>> {
    let mut resources = sorted(documents(
        Some(&outcome.stdout).filter(|_| outcome.code == Some(0))?,
    ));
    for resource in &mut resources {
        for key in ["json", "yaml"] {
            if let Some(text) = resource["spec"][key].as_str() {
                resource["spec"][key] = serde_yaml::from_str(text).unwrap();
            }
        }
    }
    Some(resources)
}

#[test]
fn generated_replacements_give_what_kustomize_gives() {
    if !have(&["kustomize"]) {
        return;
    }
    let failures = Cell::new(0);
    let changes = Cell::new(0);
    check(700, 1000, |choices| {
        let mut resources = resources(choices);
        let mut source = resources[0].clone();
        source["apiVersion"] = "c.test/v1".into();
        source["kind"] = "Source".into();
        source["metadata"]["name"] = "src".into();
        resources.push(source);
        let count = 1 + usize::from(choices.one_in(4));
        let mut replacements: Json = (1..=count)
            .map(|number| replacement(choices, number == count))
            .collect();
        for entry in replacements.as_array_mut().unwrap() {
            for target in entry["targets"].as_array_mut().unwrap() {
                target["reject"]
                    .as_array_mut()
                    .unwrap()
                    .push(json!({"kind": "Source"}));
            }
        }
        let [theirs, ours] = both(&resources, &replacements);
        match (data(&theirs), data(&ours)) {
            (None, None) => failures.update(|count| count + 1),
            (Some(want), Some(got)) => {
                changes.update(|count| count + usize::from(ours.stdout != stream(&resources)));
                assert_same(&want, &got, &replacements.to_string());
            }
            _ => panic!(
                "{replacements}\nkustomize: {}krm-replace: {}",
                theirs.stderr, ours.stderr
            ),
        }
    });
    let failures = failures.get();
    let changes = changes.get();
    assert!(
        failures >= 100 && changes >= 150,
        "too few of one sort: {failures} failures, {changes} changes"
    );
}

/// Each row names a heading of the manual's table, and shows that kustomize does otherwise.
#[test]
fn the_deliberate_differences_are_real_and_in_the_manual() {
    let resources = [
        json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "d"}, "spec": {"strategy": {"rollingUpdate": {"maxSurge": 1}}}}),
        json!({"apiVersion": "a.test/v1", "kind": "Site", "metadata": {"name": "s"}, "spec": {
            "map": {"k": "v"}, "text": "x", "other": "o", "none": null, "list": ["a"], "file": r#"{"b": "p:q", "a": 1}"#,
        }}),
    ];
    let to = |kind: &str, paths: &[&str], options: Json| json!([{"select": {"kind": kind}, "fieldPaths": paths, "options": options}]);
    let create = json!({"create": true});
    let append = json!({"delimiter": ":", "index": 1});
    let from = |path: &str| json!({"kind": "Site", "fieldPath": path});
    let rows = [
        (
            "A created field that a schema knows",
            json!({"sourceValue": "5", "targets": to("Deployment", &["spec.template.spec.hostname"], create.clone())}),
            "/0/spec/template/spec/hostname",
            json!("5"),
        ),
        (
            "A value that breaks the schema",
            json!({"sourceValue": "many", "targets": to("Deployment", &["spec.replicas"], create.clone())}),
            "",
            Json::Null,
        ),
        (
            "A value of another type that fits",
            json!({"sourceValue": "25%", "targets": to("Deployment", &["spec.strategy.rollingUpdate.maxSurge"], json!({}))}),
            "/0/spec/strategy/rollingUpdate/maxSurge",
            json!("25%"),
        ),
        (
            "A map or list written to a string",
            json!({"source": from("spec.map"), "targets": to("Site", &["spec.text"], json!({}))}),
            "/1/spec/text",
            json!("k: v\n"),
        ),
        (
            "A null at or above the target",
            json!({"sourceValue": "z", "targets": to("Site", &["spec.none.k"], create.clone())}),
            "/1/spec/none/k",
            json!("z"),
        ),
        (
            "A created field whose text reads as null",
            json!({"sourceValue": "null", "targets": to("Site", &["spec.new"], create)}),
            "/1/spec/new",
            json!("null"),
        ),
        (
            "An embedded document",
            json!({"sourceValue": "z", "targets": to("Site", &["spec.file.b"], append.clone())}),
            "/1/spec/file",
            json!(r#"{"b": "p:z", "a": 1}"#),
        ),
        (
            "A source that is its own target",
            json!({"source": from("spec.text"), "targets": to("Site", &["spec.text", "spec.other"], append)}),
            "/1/spec/other",
            json!("o:x"),
        ),
        (
            "A regex on a quoted value",
            json!({"sourceValue": "z", "targets": to("Site", &["spec.list.[=^a$]"], json!({}))}),
            "/1/spec/list/0",
            json!("z"),
        ),
    ];
    for (heading, replacement, pointer, want) in rows.into_iter().filter(|_| have(&["kustomize"])) {
        let value = |outcome: &Outcome| {
            (outcome.code == Some(0)).then(|| {
                Json::from(sorted(documents(&outcome.stdout)))
                    .pointer(pointer)
                    .cloned()
            })
        };
        let [theirs, ours] = both(&resources, &json!([replacement]));
        assert_eq!(
            value(&ours),
            (!pointer.is_empty()).then_some(Some(want)),
            "{heading}: {ours:?}"
        );
        assert_ne!(value(&theirs), value(&ours), "{heading}");
        assert!(
            read("docs/migrating.md").contains(&format!("| {heading}")),
            "{heading}"
        );
    }
}
