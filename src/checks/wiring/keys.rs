//! `missing-key`: a key that is required of a ConfigMap or a Secret.

use foldhash::{HashMap, HashSet};

use crate::checks::finding::{Finding, described, is_checked};
use crate::diagnostics::{Code, listed, nearest};
use crate::graph::{Graph, Link, Object, ObjectId, Reach};
use crate::yaml::Node;

/// Past this many keys, a message neither lists them nor looks for a near one.
const MAX_SHOWN: usize = 200;

/// Every key of each ConfigMap and Secret of the input whose keys are all there to see.
pub fn known_keys<'t>(graph: &Graph<'t>) -> HashMap<ObjectId, HashSet<&'t str>> {
    let filling = graph
        .edges
        .iter()
        .filter(|edge| edge.row.is_some_and(|row| row.fills));
    let filled: HashSet<_> = filling.flat_map(|edge| edge.reach.objects()).collect();
    let mut known = HashMap::default();
    for (id, item) in graph
        .objects
        .input()
        .filter(|(_, item)| item.is("", "ConfigMap") || item.is("", "Secret"))
    {
        if !filled.contains(&id) && !is_filled_later(item) {
            known.insert(id, keys(item).collect());
        }
    }
    known
}

fn keys<'t>(item: &Object<'t>) -> impl Iterator<Item = &'t str> {
    let maps = ["data", "stringData", "binaryData"].map(|key| item.resource.0.get(key));
    maps.into_iter()
        .flatten()
        .flat_map(Node::entries)
        .map(|(key, _)| key)
}

/// Many controllers copy or generate the data of an object that has none, where an annotation asks them to.
fn is_filled_later(item: &Object<'_>) -> bool {
    let root = item.resource.0;
    let mut annotations = item
        .resource
        .annotations()
        .into_iter()
        .flat_map(Node::entries);
    item.is_filled
        || item
            .facts
            .entries()
            .any(|entry| entry.filled_when.any(root, root))
        || keys(item).next().is_none()
            && annotations.any(|(key, _)| !crate::path::is_bookkeeping(key))
}

/// Whether the map around a name says that the object, or its key, may be absent.
pub fn is_optional(name: Node<'_>) -> bool {
    name.parent()
        .is_some_and(|map| map.text_at(&["optional"]) == "true")
}

pub fn find(graph: &Graph<'_>) -> Vec<Finding> {
    let known = known_keys(graph);
    let mut findings = Vec::new();
    for edge in graph
        .edges
        .iter()
        .filter(|edge| matches!(edge.link, Link::Name { .. }) && is_checked(graph, edge.from))
    {
        let name = graph.field(edge);
        let Reach::One(target) = &edge.reach else {
            continue;
        };
        let Some(present) = known.get(target) else {
            continue;
        };
        let Some(map) = name.parent() else { continue };
        if is_optional(name) || !matches!(name.key(), Some("name" | "secretName")) {
            continue;
        }
        let holders = map
            .get("items")
            .into_iter()
            .flat_map(Node::children)
            .chain([map]);
        for field in holders.filter_map(|holder| holder.get("key")) {
            let key = field.text();
            if !key.is_empty() && !present.contains(key) {
                let cause = format!("{} has no key {key}", described(&graph.objects, *target));
                let help = help(key, graph.objects.get(*target));
                findings.push(
                    Finding::error(Code::MissingKey, edge.from, field, cause, help).with(*target),
                );
            }
        }
    }
    findings
}

fn help(key: &str, target: &Object<'_>) -> String {
    let present = || keys(target).take(MAX_SHOWN);
    match nearest(key, present()) {
        Some(near) => format!("did you mean {near}?"),
        None if present().next().is_none() => {
            "add the key there, or mark the reference `optional`".to_owned()
        }
        None => format!(
            "add the key there, or use one of {}",
            listed(present().map(str::to_owned), 8)
        ),
    }
}
