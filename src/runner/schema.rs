//! `--schema`: the JSON Schema of a config file, for editors.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::json;

use super::accept::WithPolicy;
use super::function::Function;

pub fn of<F: Function>() -> String {
    // Comments are wrapped for the source, and a tool-tip wraps for itself.
    let unwrap_lines = RecursiveTransform(|schema: &mut schemars::Schema| {
        if let Some(description) = schema
            .get("description")
            .and_then(|text| text.as_str())
            .map(|text| text.replace('\n', " "))
        {
            schema.insert("description".to_owned(), description.into());
        }
    });
    let generator = || {
        SchemaSettings::draft07()
            .with_transform(unwrap_lines.clone())
            .into_generator()
    };
    let mut schema = generator().into_root_schema_for::<F>().to_value();
    let mut policy = generator()
        .into_root_schema_for::<WithPolicy<()>>()
        .to_value();
    let kinds = F::kinds();
    let mut properties = json!({
        "apiVersion": {"description": format!("{} for {}.", crate::resource::API_VERSION, F::KIND), "type": "string"},
        "kind": {"description": "The config's kind.", "enum": kinds},
        "metadata": {"description": "The config's name, and the annotation by which kustomize finds the function.", "type": "object"},
    });
    append(&mut properties, &mut schema["properties"]);
    append(&mut properties, &mut policy["properties"]);
    append(&mut policy["definitions"], &mut schema["definitions"]);
    schema["definitions"] = policy["definitions"].take();
    schema["properties"] = properties;
    schema["required"] = json!(["kind"]);
    format!("{schema:#}\n")
}

/// The keys that a config has beside `apiVersion`, `kind` and `metadata`.
pub fn own_keys<F: Function>() -> Vec<String> {
    let schema: serde_json::Value = serde_json::from_str(&of::<F>()).unwrap_or_default();
    let properties = schema["properties"].as_object().into_iter().flatten();
    properties.skip(3).map(|(key, _)| key.clone()).collect()
}

fn append(all: &mut serde_json::Value, more: &mut serde_json::Value) {
    if let (Some(all), Some(more)) = (all.as_object_mut(), more.as_object_mut()) {
        all.append(more);
    }
}
