//! Comparing YAML as data.

use krmkit::yaml::{Tree, Value};
use serde::Deserialize;
use serde_json::Value as Json;

/// The documents as Kubernetes types them. An independent parser must accept the text too.
#[track_caller]
pub fn documents(text: &str) -> Vec<Json> {
    for document in serde_yaml::Deserializer::from_str(text) {
        serde::de::IgnoredAny::deserialize(document)
            .unwrap_or_else(|error| panic!("{error}:\n{text}"));
    }
    let tree = Tree::parse(text.to_owned()).unwrap_or_else(|error| panic!("{error:?}:\n{text}"));
    tree.documents()
        .map(|root| serde_json::from_str(&Value::from(root).to_json()).unwrap())
        .collect()
}

/// In an order that does not depend on the host.
pub fn sorted(mut documents: Vec<Json>) -> Vec<Json> {
    documents
        .sort_by_key(|document| format!("{} {}", document["kind"], document["metadata"]["name"]));
    documents
}

/// A diff, if the two differ.
pub fn difference(want: &[Json], got: &[Json]) -> Option<String> {
    let show = |documents: &[Json]| {
        let mut all = Json::from(documents);
        all.sort_all_objects();
        serde_json::to_string_pretty(&all).unwrap() + "\n"
    };
    let diff = |want: String, got: String| {
        similar::TextDiff::from_lines(&want, &got)
            .unified_diff()
            .header("want", "got")
            .to_string()
    };
    (want != got).then(|| diff(show(want), show(got)))
}

#[track_caller]
pub fn assert_same(want: &[Json], got: &[Json], context: &str) {
    if let Some(diff) = difference(want, got) {
        panic!("{context}\n{diff}");
    }
}

/// JSON is YAML, and cannot be misread.
pub fn stream(documents: &[Json]) -> String {
    documents
        .iter()
        .map(|document| format!("---\n{document}\n"))
        .collect()
}

/// Wraps a stream as the hosts do, keeping its text.
pub fn resource_list(stream: &str, config: &str) -> String {
    let indented = |text: &str| {
        text.lines()
            .map(|line| format!("  {line}\n"))
            .collect::<String>()
    };
    let items = stream
        .split("\n---\n")
        .filter(|item| !item.trim().is_empty());
    let items: String = items
        .map(|item| format!("-{}", &indented(item)[1..]))
        .collect();
    let items = if items.is_empty() {
        " []\n".to_owned()
    } else {
        format!("\n{items}")
    };
    format!(
        "apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:{items}functionConfig:\n{}",
        indented(config)
    )
}
