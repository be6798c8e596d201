//! krm-check on inputs in any order, on values of any type, and beside a real API server.

use std::cell::RefCell;
use std::collections::BTreeSet;

use indexmap::IndexSet;
use serde_json::{Value as Json, json};

use crate::cluster::{have_cluster, with_api_server};
use crate::support::choices::{Choices, check};
use crate::support::documents::{documents, stream};
use crate::support::{Sandbox, read};

/// The objects of each case that needs no config.
fn inputs_of_cases() -> Vec<Vec<Json>> {
    let cases = documents(&read("tests/cases/findings.yaml")).remove(0);
    let plain = cases
        .as_array()
        .unwrap()
        .iter()
        .filter(|case| case["config"] == "kind: Check\n");
    let inputs = plain.map(|case| documents(case["input"].as_str().unwrap()));
    inputs.filter(|objects| !objects.is_empty()).collect()
}

/// The first line and the help of each message. The others have line numbers.
fn findings(objects: &[Json]) -> BTreeSet<String> {
    let outcome = Sandbox::new().run(&["krm-check"], stream(objects));
    assert!(matches!(outcome.code, Some(0 | 1)), "{outcome:?}");
    let lines = outcome
        .stderr
        .lines()
        .filter(|line| !line.starts_with("  at:"));
    lines.map(str::to_owned).collect()
}

#[test]
fn no_finding_depends_on_the_order_of_the_objects() {
    let inputs = inputs_of_cases();
    check(200, 80, |choices| {
        // Two cases together have more that can clash. Of two objects with one identity, the order does say which counts.
        let mut identities = BTreeSet::new();
        let mut objects = [choices.pick(&inputs).clone(), choices.pick(&inputs).clone()].concat();
        objects.retain(|object| {
            identities.insert([&object["kind"], &object["metadata"]["name"]].map(Json::to_string))
        });
        let in_order = findings(&objects);
        choices.shuffle(&mut objects);
        assert_eq!(findings(&objects), in_order, "{}", stream(&objects));
    });
}

/// The JSON pointer of each field below the node.
fn pointers(node: &Json, pointer: &str, all: &mut Vec<String>) {
    let steps: Vec<_> = match node {
        Json::Object(map) => map.keys().map(|key| key.replace('/', "~1")).collect(),
        Json::Array(list) => (0..list.len()).map(|index| index.to_string()).collect(),
        _ => Vec::new(),
    };
    for step in steps {
        let inner = format!("{pointer}/{step}");
        pointers(node.pointer(&format!("/{step}")).unwrap(), &inner, all);
        all.push(inner);
    }
}

fn any_field(choices: &mut Choices, object: &Json) -> String {
    let mut all = Vec::new();
    pointers(object, "", &mut all);
    all.retain(|pointer| !matches!(pointer.as_str(), "/apiVersion" | "/kind" | "/metadata"));
    choices.pick(all)
}

fn of_another_type(value: &Json) -> Json {
    match value {
        Json::Object(_) | Json::Array(_) => "web".into(),
        _ => json!([{"name": "web"}]),
    }
}

#[test]
fn a_field_of_the_wrong_type_is_a_finding_and_no_panic() {
    let sound = documents(&read("tests/suite/sound_objects.yaml"));
    let inputs = inputs_of_cases();
    check(150, 20, |choices| {
        let mut object = choices.pick(&sound).clone();
        let pointer = any_field(choices, &object);
        let field = object.pointer_mut(&pointer).unwrap();
        *field = of_another_type(field);
        let found = findings(&[object]);
        assert!(
            found.iter().any(|line| line.ends_with("[invalid-object]")),
            "{pointer}: {found:?}"
        );

        // A custom kind has no schema here, so it only has to be survived.
        let mut objects = choices.pick(&inputs).clone();
        let index = choices.usize(..objects.len());
        let pointer = any_field(choices, &objects[index]);
        let field = objects[index].pointer_mut(&pointer).unwrap();
        *field = of_another_type(field);
        findings(&objects);
    });
}

/// One of the mistakes that people make in a manifest. Some of the results are valid.
fn with_mistake(choices: &mut Choices, mut object: Json) -> Json {
    let pointer = any_field(choices, &object);
    let (above, key) = pointer.rsplit_once('/').unwrap();
    let key = key.replace("~1", "/");
    let value = object.pointer(&pointer).unwrap().clone();
    let texts = [
        "My_App",
        "feature/login",
        "8080",
        "512MB",
        "always",
        "",
        "web",
        "a.b",
        "-1",
        "50%",
    ];
    let new_value = match choices.usize(..4) {
        0 => of_another_type(&value),
        1 => choices.pick([-1, 0, 1, 999, 70000]).into(),
        _ => choices.pick(texts).into(),
    };
    match (object.pointer_mut(above).unwrap(), choices.usize(..8)) {
        (Json::Array(list), 0..3) => list.push(value),
        (Json::Object(map), sort @ 0..4) => {
            map.remove(&key);
            if sort == 0 {
                map.insert(format!("{key}s"), value);
            } else if sort == 1
                && let Some(inner) = map.values_mut().find_map(Json::as_object_mut)
            {
                inner.insert(key, value);
            }
        }
        _ => *object.pointer_mut(&pointer).unwrap() = new_value,
    }
    object
}

/// The server takes a wrong image, reference or probe's port, with which no pod can run.
fn is_past_the_server(finding: &str) -> bool {
    let field = finding.split(": ").nth(2).unwrap_or("");
    let endings = [
        ".image",
        "Ref.name",
        "configMap.name",
        ".secretName",
        ".claimName",
    ];
    endings.iter().any(|ending| field.ends_with(ending))
        || finding.contains("the probe cannot work")
}

#[test]
#[ignore = "slow"]
fn the_validator_agrees_with_a_real_api_server() {
    if !have_cluster() {
        return;
    }
    let sound = documents(&read("tests/suite/sound_objects.yaml"));
    let trials = RefCell::new(IndexSet::new());
    check(1500, 16, |choices| {
        let object = choices.pick(&sound).clone();
        trials
            .borrow_mut()
            .insert(with_mistake(choices, object).to_string());
    });
    let trials = trials.into_inner();
    let sandbox = Sandbox::new();
    for (index, trial) in trials.iter().enumerate() {
        sandbox.write(format!("trials/{index}.json"), trial);
    }
    let script = r#"for file in trials/*; do
        if kubectl create --dry-run=server --validate=strict --filename "$file" >/dev/null 2>&1; then echo "$file"; fi
    done"#;
    let taken = with_api_server(&sandbox, script).ok();
    let taken: BTreeSet<_> = taken.lines().collect();

    let mut missed = Vec::new();
    for (index, trial) in trials.iter().enumerate() {
        let mut faults = findings(&documents(trial));
        faults.retain(|line| line.ends_with("[invalid-object]"));
        if taken.contains(&*format!("trials/{index}.json")) {
            assert!(
                faults.iter().all(|fault| is_past_the_server(fault)),
                "{trial}\n{faults:?}"
            );
        } else if faults.is_empty() {
            missed.push(trial);
        }
    }
    let refused = trials.len() - taken.len();
    assert!(
        refused > 300 && taken.len() > 100,
        "{refused} of {}",
        trials.len()
    );
    assert!(
        missed.len() * 50 <= refused,
        "of {refused}, it missed {missed:#?}"
    );
}
