//! Builds an object from each row of the catalog, and sees the row at work.

use std::sync::LazyLock;

use krmkit::catalog::{
    Condition, Entry, HostForm, KindName, Paths, Reference, ReferenceForm, Words, all_entries,
};
use serde_json::{Value as Json, json};

use crate::support::documents::{documents, stream};
use crate::support::graph::with_graph;
use crate::support::{Sandbox, listing, read};

/// A kind, and the keys that lead to where an entry's paths start in it.
#[derive(Clone)]
struct Place {
    kind: KindName,
    keys: Vec<String>,
    home: Option<String>,
    /// The maps on the way, which must exist for the entry to apply.
    maps: Vec<Vec<String>>,
}

/// `keys`, and then a path. A wildcard becomes some key.
fn extended(keys: &[String], path: &str) -> Vec<String> {
    let mut keys = if path.starts_with('/') {
        Vec::new()
    } else {
        keys.to_vec()
    };
    for step in path
        .replace("\\/", "\0")
        .split('/')
        .filter(|step| !step.is_empty())
    {
        match step {
            ".." => _ = keys.pop(),
            "*" | "**" => keys.push("any".to_owned()),
            key => keys.push(key.replace('\0', "/")),
        }
    }
    keys
}

fn along(places: Vec<Place>, paths: &Paths) -> Vec<Place> {
    if paths.is_empty() {
        return places;
    }
    let longer = |place: &Place, path: &String| {
        let maps = [
            &place.maps[..],
            &[extended(&place.keys, path.trim_end_matches("/.."))],
        ]
        .concat();
        Place {
            keys: extended(&place.keys, path),
            maps,
            ..place.clone()
        }
    };
    places
        .iter()
        .flat_map(|place| {
            paths
                .texts()
                .iter()
                .map(|path| longer(place, path))
                .collect::<Vec<_>>()
        })
        .collect()
}

/// Every place to which an entry applies, through whatever includes it.
fn places(entry: &Entry) -> Vec<Place> {
    let mut roots = Vec::new();
    for kind in &entry.kinds.0 {
        if kind.kind == "*" || kind.kind == "custom" {
            let kind = KindName {
                kind: "Anything".to_owned(),
                group: Some("example.test".to_owned()),
            };
            roots.push(Place {
                kind,
                keys: Vec::new(),
                home: None,
                maps: Vec::new(),
            });
        } else if kind.kind.starts_with(char::is_uppercase) {
            roots.push(Place {
                kind: kind.clone(),
                keys: Vec::new(),
                home: None,
                maps: Vec::new(),
            });
        }
        for outer in all_entries() {
            for include in outer
                .includes
                .iter()
                .filter(|include| include.part == kind.kind)
            {
                let inner = along(places(outer), &include.at).into_iter();
                roots.extend(inner.map(|place| Place {
                    home: include.home.clone().or(place.home),
                    ..place
                }));
            }
        }
    }
    along(roots, &entry.at)
}

fn object(kind: &KindName, name: &str) -> Json {
    let group = kind.group.as_deref().unwrap_or("any.test");
    static BUILTIN: LazyLock<String> = LazyLock::new(|| read("src/resource/types/kubernetes.txt"));
    let known = BUILTIN
        .split_once(&format!("@{} ", kind.kind))
        .and_then(|(_, rest)| rest.split(' ').next());
    let api_version = match known {
        Some(known) if kind.group.is_none() => known.to_owned(),
        _ => format!("{group}/v1"),
    };
    json!({"apiVersion": api_version.trim_start_matches('/'), "kind": kind.kind, "metadata": {"name": name}})
}

fn at<'j>(object: &'j Json, keys: &[String]) -> &'j Json {
    keys.iter().fold(object, |node, key| &node[key])
}

fn put(object: &mut Json, keys: &[String], value: Json) {
    *keys.iter().fold(object, |node, key| &mut node[key]) = value;
}

fn some_word(words: &Words) -> String {
    match words.0[0].as_str() {
        "*" => "ConfigMap".to_owned(),
        word => word.replace(['*', '!'], "x"),
    }
}

/// Makes a row's `when` hold for the map at `keys`.
fn satisfy(object: &mut Json, keys: &[String], when: &Condition) {
    for (field, words) in &when.0 {
        let mut keys = if field.from_root {
            Vec::new()
        } else {
            keys.to_vec()
        };
        for key in &field.keys {
            if key == ".." {
                _ = keys.pop()
            } else {
                keys.push(key.clone())
            }
        }
        if at(object, &keys).is_null() {
            put(object, &keys, some_word(words).into());
        }
    }
}

/// An object of the place's kind whose field at `path` names `name`. `None` where the row does not hold in this place.
fn referrer(
    place: &Place,
    row: &Reference,
    path: &str,
    spelling: usize,
    target: &KindName,
    name: &str,
) -> Option<Json> {
    let mut object = object(&place.kind, &format!("from-{name}"));
    let mut keys = extended(&place.keys, path);
    let length = keys.len();
    if !row.key.0.is_empty() {
        keys[length - 1] = some_word(&row.key);
    }
    if !row.under.0.is_empty() {
        keys[length - 2] = some_word(&row.under);
    }
    let holder = keys[..length - 1].to_vec();
    let mut text = row
        .spelled
        .get(spelling)
        .map_or(name.to_owned(), |spelling| {
            spelling.write(name, "default", "x")
        });
    text = text
        .replace("x/namespaces/default/x/", "/namespaces/default/ConfigMap/")
        .replace("x/x/", "/ConfigMap/");
    if let Some(inner) = row.json.texts().first() {
        let mut document = json!({});
        put(&mut document, &extended(&[], inner), text.into());
        text = document.to_string();
    }
    if keys == ["metadata", "namespace"] {
        return None;
    }
    if row.to.0.is_empty() && row.spelled.is_empty() {
        let key = row.kind_at.as_ref().map_or("kind", |field| &field.keys[0]);
        put(
            &mut object,
            &extended(&holder, key),
            target.kind.clone().into(),
        );
    }
    put(&mut object, &keys, text.into());
    satisfy(&mut object, &holder, &row.when);
    for map in &place.maps {
        if at(&object, map).is_null() {
            put(&mut object, map, json!({}));
        }
    }
    Some(object)
}

/// Runs a Replacer that gives each object whose name starts with `t` and a digit the prefix `qa-`.
fn renamed(objects: &[Json]) -> Vec<Json> {
    let targets = json!([{"select": {"name": "t[0-9]+"}}]);
    let config = json!({"kind": "Replacer", "replacements": [{"template": "qa-${current}", "targets": targets}]});
    documents(
        &Sandbox::new()
            .write("c.yaml", config.to_string())
            .run(&["krm-replace", "c.yaml"], stream(objects))
            .ok(),
    )
}

/// Each referrer in `objects` is followed by its target, and must have that target's new name afterwards.
fn assert_all_follow(objects: &[Json], at_least: usize) {
    assert!(objects.len() / 2 >= at_least, "{}", objects.len() / 2);
    let output = renamed(objects);
    let has_followed = |pair: &&[Json]| {
        pair[0]
            .to_string()
            .contains(pair[1]["metadata"]["name"].as_str().unwrap())
    };
    let missed: Vec<_> = output
        .chunks(2)
        .filter(|pair| !has_followed(pair))
        .map(|pair| pair[0].to_string())
        .collect();
    assert!(output.chunks(2).all(|pair| {
        pair[1]["metadata"]["name"]
            .as_str()
            .unwrap()
            .starts_with("qa-")
    }));
    assert!(
        missed.is_empty(),
        "{} rows were not followed:\n{}",
        missed.len(),
        missed.join("\n")
    );
}

#[test]
fn each_reference_follows_in_each_place_and_spelling() {
    let mut objects = Vec::new();
    let config_map = [KindName {
        kind: "ConfigMap".to_owned(),
        group: Some(String::new()),
    }];
    // These forms depend on other fields or objects, and each has a case.
    let needs_more = [
        ReferenceForm::Rule,
        ReferenceForm::Parameter,
        ReferenceForm::Own,
        ReferenceForm::Key,
    ];
    for entry in all_entries() {
        for place in places(entry) {
            for row in entry
                .references
                .iter()
                .filter(|row| !needs_more.contains(&row.form))
            {
                for target in if row.to.0.is_empty() {
                    &config_map[..]
                } else {
                    &row.to.0
                } {
                    for (path, spelling) in row.path.texts().iter().flat_map(|path| {
                        (0..row.spelled.len().max(1)).map(move |index| (path, index))
                    }) {
                        let name = format!("t{}", objects.len());
                        let mut target_object = object(target, &name);
                        if let Some(home) = &place.home {
                            target_object["metadata"]["namespace"] = home.as_str().into();
                        }
                        if let Some(referrer) = referrer(&place, row, path, spelling, target, &name)
                        {
                            objects.extend([referrer, target_object]);
                        }
                    }
                }
            }
        }
    }
    assert_all_follow(&objects, 1000);
}

#[test]
fn each_label_that_holds_a_name_follows_in_a_selector() {
    let mut objects = Vec::new();
    for row in all_entries()
        .filter(|entry| entry.kinds.has("", "labels") && entry.kinds.0[0].kind != "*")
        .flat_map(|entry| &entry.references)
    {
        for (label, kind) in row
            .key
            .0
            .iter()
            .flat_map(|label| row.to.0.iter().map(move |kind| (label, kind)))
        {
            let name = format!("t{}", objects.len());
            let value = row
                .spelled
                .first()
                .map_or(name.clone(), |spelling| spelling.write(&name, "", ""));
            let mut selector =
                json!({"matchExpressions": [{"key": label, "operator": "In", "values": [value]}]});
            if !row.when.0.is_empty() {
                selector = json!({"matchLabels": {label: value}});
                satisfy(&mut selector, &["matchLabels".to_owned()], &row.when);
            }
            let policy = json!({"apiVersion": "networking.k8s.io/v1", "kind": "NetworkPolicy", "spec": {"podSelector": selector}});
            objects.extend([policy, object(kind, &name)]);
        }
    }
    assert_all_follow(&objects, 15);
}

#[test]
fn each_derived_name_follows_its_maker() {
    let mut objects = Vec::new();
    for entry in all_entries() {
        for (place, row) in places(entry)
            .iter()
            .flat_map(|place| entry.makes.iter().map(move |row| (place, row)))
        {
            for pattern in row.names.0.iter().filter(|name| {
                name.contains("<name>") && !row.perhaps && row.named_after.is_empty()
            }) {
                let name = format!("t{}", objects.len());
                let mut maker = object(&place.kind, &name);
                satisfy(&mut maker, &[], &row.when);
                for refusal in &entry.refuses {
                    satisfy(&mut maker, &[], &refusal.unless);
                }
                let each = row
                    .each
                    .texts()
                    .first()
                    .map(|path| extended(&[], path))
                    .unwrap_or_default();
                if !each.is_empty() && at(&maker, &each).is_null() {
                    put(&mut maker, &each, "e".into());
                }
                let each = at(&maker, &each).as_str().unwrap_or("");
                let made = pattern
                    .replace("<name>", &name)
                    .replace("<each>", each)
                    .replace("<n>", "0");
                let kind = &row.kind.0[0];
                let mention = json!({"apiVersion": "example.test/v1", "kind": "User", "spec": {"kind": kind.kind, "name": made}});
                // What the user supplies takes the derived name itself. The annotation keeps the Replacer off it.
                let mut supplied = object(kind, &made);
                supplied["metadata"]["annotations"] = json!({"fn.krmkit.dev/skip": "true"});
                objects.extend([if row.pairs { supplied } else { mention }, maker]);
            }
        }
    }
    assert_all_follow(&objects, 40);
}

#[test]
fn each_given_name_and_each_served_host_gets_the_prefix() {
    let mut objects = Vec::new();
    for entry in all_entries() {
        for place in places(entry) {
            let given = entry
                .makes
                .iter()
                .map(|row| (&row.given, &row.when, "made".to_owned()));
            let served = entry.serves.iter().map(|row| match row.form {
                HostForm::Rule => (&row.path, &row.when, "Host(`made.example.com`)".to_owned()),
                _ => (&row.path, &row.when, "made.example.com".to_owned()),
            });
            for (paths, when, text) in given.chain(served) {
                for keys in paths.texts().iter().map(|path| extended(&place.keys, path)) {
                    let mut object = object(&place.kind, &format!("t{}", objects.len()));
                    put(
                        &mut object,
                        &keys,
                        text.replace("made", &format!("made{}", objects.len()))
                            .into(),
                    );
                    satisfy(&mut object, &keys[..keys.len() - 1], when);
                    objects.push(object);
                }
            }
        }
    }
    let output = documents(
        &Sandbox::new()
            .run(
                &["krm-prefix", "prefix=qa-", "names=true", "hosts=true"],
                stream(&objects),
            )
            .ok(),
    );
    let missed: Vec<_> = output
        .iter()
        .map(Json::to_string)
        .filter(|text| !text.contains("qa-made"))
        .collect();
    assert!(
        output.len() >= 60 && missed.is_empty(),
        "of {}:\n{}",
        output.len(),
        missed.join("\n")
    );
}

#[test]
fn each_selector_picks_what_has_its_labels() {
    let mut objects = Vec::new();
    for entry in all_entries().filter(|entry| entry.kinds.0[0].kind != "custom") {
        for (place, row) in places(entry)
            .iter()
            .flat_map(|place| entry.selects.iter().map(move |row| (place, row)))
        {
            for path in row.path.texts() {
                let labels = json!({"number": objects.len().to_string()});
                let pod = KindName {
                    kind: "Pod".to_owned(),
                    group: Some(String::new()),
                };
                let mut picked = object(
                    row.of
                        .0
                        .first()
                        .filter(|kind| kind.kind != "*")
                        .unwrap_or(&pod),
                    "picked",
                );
                picked["metadata"]["labels"] = labels.clone();
                picked["spec"] = json!({});
                let mut selecting = object(&place.kind, "selecting");
                put(&mut selecting, &extended(&place.keys, &path), labels);
                objects.extend([selecting, picked]);
            }
        }
    }
    // A pod spec in a kind that the catalog lacks is only a guess, and so are its selectors.
    let missed = with_graph(&stream(&objects), |graph| {
        let edges = graph.label_edges();
        let picks_next = |index: usize| {
            edges.iter().any(|edge| {
                edge.from.index() == index && edge.picked.items().any(|id| id.index() == index + 1)
            })
        };
        let missed = (0..objects.len())
            .step_by(2)
            .filter(|index| objects[*index]["kind"] != "Anything" && !picks_next(*index));
        missed
            .map(|index| objects[index].to_string())
            .collect::<Vec<_>>()
    });
    assert!(
        objects.len() >= 200 && missed.is_empty(),
        "of {}:\n{}",
        objects.len() / 2,
        missed.join("\n")
    );
}

#[test]
fn the_manual_lists_each_project() {
    let page = read("docs/references.md");
    for file in listing("src/catalog/data") {
        assert!(
            page.contains(&format!(
                "/src/catalog/data/{})",
                file.file_name().unwrap().display()
            )),
            "{file:?}"
        );
    }
}
