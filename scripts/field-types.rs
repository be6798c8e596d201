//! Turns Kubernetes' OpenAPI v2 document, on stdin, into the table in src/resource/types/kubernetes.txt.
//! `make field-types` runs it against a real API server.

use std::collections::BTreeSet;
use std::io::Write;

use serde_json::Value as Json;

fn short(definition: &str) -> String {
    let parts: Vec<_> = definition.rsplit(['.', '/']).take(3).collect();
    parts.into_iter().rev().collect::<Vec<_>>().join(".")
}

fn shape(schema: &Json, definitions: &Json) -> String {
    if let Some(name) = schema["$ref"]
        .as_str()
        .and_then(|reference| reference.strip_prefix("#/definitions/"))
    {
        return match &definitions[name] {
            // The schema says "string", and only its prose tells that a number will do too.
            _ if name.ends_with(".resource.Quantity") => "quantity".to_owned(),
            definition if definition["properties"].is_object() => short(name),
            definition => shape(definition, definitions),
        };
    }
    match (schema["type"].as_str(), schema["format"].as_str()) {
        (_, Some(format @ ("int32" | "int-or-string"))) => format.to_owned(),
        (Some("array"), _) => format!("[]{}", shape(&schema["items"], definitions)),
        (Some("object"), _) if schema["additionalProperties"].is_object() => {
            format!(
                "{{}}{}",
                shape(&schema["additionalProperties"], definitions)
            )
        }
        (Some("object") | None, _) => "any".to_owned(),
        (Some(scalar), _) => scalar.to_owned(),
    }
}

/// The fields that tell a list's elements apart, and the values that a field or a list's elements may have.
fn keys_and_values(schema: &Json) -> String {
    let mut keys = words(&schema["x-kubernetes-list-map-keys"]);
    if keys.is_empty() {
        keys.extend(schema["x-kubernetes-patch-merge-key"].as_str());
    }
    let values = [words(&schema["enum"]), words(&schema["items"]["enum"])].concat();
    let mut text = String::new();
    for (name, words) in [("keys", keys), ("enum", values)] {
        if !words.is_empty() {
            text += &format!(" {name}={}", words.join(","));
        }
    }
    text
}

fn words(list: &Json) -> Vec<&str> {
    list.as_array()
        .into_iter()
        .flatten()
        .filter_map(Json::as_str)
        .collect()
}

fn members(object: &Json) -> impl Iterator<Item = (&String, &Json)> {
    object.as_object().into_iter().flatten()
}

fn kind_key(kind: &Json) -> String {
    let [kind, group, version] =
        ["kind", "group", "version"].map(|key| kind[key].as_str().unwrap_or_default());
    format!("@{kind} {group}/{version}")
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    const KIND: &str = "x-kubernetes-group-version-kind";
    let api: Json = serde_json::from_reader(std::io::stdin().lock())?;
    let version = api["info"]["version"]
        .as_str()
        .ok_or("this is not an OpenAPI document")?;
    let paths = members(&api["paths"]).filter(|(path, _)| path.contains("{namespace}"));
    let namespaced: BTreeSet<_> = paths
        .flat_map(|(_, verbs)| members(verbs))
        .map(|(_, verb)| kind_key(&verb[KIND]))
        .collect();
    let mut lines = BTreeSet::from([format!(
        "# Kubernetes {version}. Made by `make field-types`; builtin.rs has the format."
    )]);
    for (name, definition) in members(&api["definitions"]) {
        let is_resource = definition["properties"]["metadata"]["$ref"]
            .as_str()
            .is_some_and(|meta| meta.ends_with(".ObjectMeta"));
        if !is_resource && definition[KIND].is_array() {
            continue;
        }
        for kind in definition[KIND]
            .as_array()
            .into_iter()
            .flatten()
            .map(kind_key)
        {
            let scope = if namespaced.contains(&kind) {
                "namespaced"
            } else {
                "cluster"
            };
            lines.insert(format!("{kind} {} {scope}", short(name)));
        }
        for (field, schema) in members(&definition["properties"]) {
            let is_required = definition["required"]
                .as_array()
                .is_some_and(|required| required.contains(&field.as_str().into()));
            let required = if is_required { " required" } else { "" };
            lines.insert(format!(
                "{} {field} {}{required}{}",
                short(name),
                shape(schema, &api["definitions"]),
                keys_and_values(schema)
            ));
        }
    }
    let mut stdout = std::io::stdout().lock();
    Ok(lines
        .iter()
        .try_for_each(|line| writeln!(stdout, "{line}"))?)
}
