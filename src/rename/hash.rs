//! Adds kustomize's own hash to the names that await it, as one more rename, so that every reference follows.

use foldhash::HashSet;
use sha2::{Digest, Sha256};

use super::follow::Following;
use super::record::Record;
use super::request::Rename;
use crate::diagnostics::{Diagnostics, Result};
use crate::graph::{Graph, Link, Object, Options};
use crate::resource::{Edit, History, Reason, Resource, Resources, Role};
use crate::yaml::{Kind, Node, Value};

/// The hex digits of a hash. With these letters swapped, it spells no word.
const DIGITS: &[u8; 16] = b"gh2k456789mbcdtf";

/// kustomize hashes any other kind with its own bookkeeping in it, so those are left to kustomize.
fn awaits_hash(resources: &Resources, resource: Resource<'_>) -> bool {
    resource.awaits_hash()
        && matches!(resource.kind(), "ConfigMap" | "Secret")
        && resources.role(resource) == Role::App
}

/// Renames each ConfigMap and Secret that awaits a hash, and tells kustomize to add none.
pub fn add_hashes(
    resources: &mut Resources,
    options: Options<'_>,
    following: Following<'_>,
    record: &mut Record,
    diagnostics: &Diagnostics,
) -> Result<()> {
    // An object whose data names another is hashed in a later round, once that name is final.
    while !diagnostics.failed()
        && resources
            .iter()
            .any(|resource| awaits_hash(resources, resource))
    {
        let graph = Graph::build(resources, options);
        let mut later = HashSet::default();
        for edge in graph
            .edges
            .iter()
            .filter(|edge| matches!(edge.link, Link::Name { .. }))
        {
            if edge
                .reach
                .objects()
                .iter()
                .any(|id| *id != edge.from && is_waiting(resources, graph.objects.get(*id)))
            {
                later.insert(edge.from);
            }
        }
        let mut ready: Vec<_> = graph
            .objects
            .items()
            .filter(|(_, item)| is_waiting(resources, item))
            .collect();
        if ready.iter().any(|(id, _)| !later.contains(id)) {
            ready.retain(|(id, _)| !later.contains(id));
        }
        let mut rename = Rename::new(&graph.objects);
        let mut marks = Vec::new();
        for (id, item) in ready {
            rename.set_name(
                id,
                format!("{}-{}", item.name, hash(item.resource.0)),
                Default::default(),
            );
            marks.extend(
                item.resource
                    .0
                    .dig(&["metadata", "annotations", History::NEEDS_HASH])
                    .map(Node::id),
            );
        }
        let plan = rename.plan(
            &graph,
            Following {
                adds_hashes: true,
                hashes_later: true,
                ..following
            },
            diagnostics,
        );
        plan.apply(resources, record)?;
        for mark in marks {
            resources.apply(Edit::remove(mark, Reason::Bookkeeping))?;
        }
    }
    Ok(())
}

fn is_waiting(resources: &Resources, object: &Object<'_>) -> bool {
    object.is_item() && awaits_hash(resources, object.resource)
}

/// Whether a name ends as one does to which kustomize has added a hash.
pub fn may_end_in_hash(name: &str) -> bool {
    name.rsplit_once('-').is_some_and(|(_, ending)| {
        ending.len() == 10 && ending.bytes().all(|byte| DIGITS.contains(&byte))
    })
}

/// What kustomize computes. The same data must give the same name with and without this function.
pub fn hash(object: Node<'_>) -> String {
    let kind = object.text_at(&["kind"]);
    let mut fields = vec![
        ("data", map_at(object, "data").unwrap_or("".into())),
        ("kind", kind.into()),
        ("name", "".into()),
    ];
    let extra = if kind == "Secret" {
        "stringData"
    } else {
        "binaryData"
    };
    fields.extend(map_at(object, extra).map(|data| (extra, data)));
    if kind == "Secret" {
        fields.push(("type", object.text_at(&["type"]).into()));
    }
    let mut json: serde_json::Value =
        serde_json::from_str(&Value::map(fields).to_json()).unwrap_or_default();
    json.sort_all_objects();
    let mut text = json.to_string();
    // Go's encoder escapes these for HTML's sake.
    for c in ['<', '>', '&', '\u{2028}', '\u{2029}'] {
        text = text.replace(c, &format!("\\u{:04x}", u32::from(c)));
    }
    let digits = Sha256::digest(text)[..5]
        .iter()
        .flat_map(|byte| [byte >> 4, byte & 15])
        .collect::<Vec<_>>();
    digits
        .into_iter()
        .map(|digit| char::from(DIGITS[usize::from(digit)]))
        .collect()
}

fn map_at(object: Node<'_>, key: &str) -> Option<Value> {
    object
        .get(key)
        .filter(|node| node.kind() == Kind::Map)
        .map(Value::from)
}

#[cfg(test)]
mod tests {
    use crate::yaml::Tree;

    #[test]
    fn the_hash_is_kustomizes() {
        let hash = |text: &str| {
            super::hash(
                Tree::parse(text.to_owned())
                    .unwrap()
                    .documents()
                    .next()
                    .unwrap(),
            )
        };
        assert_eq!(
            hash("{kind: Secret, type: Opaque, data: {a: Yg==}}"),
            "k695gkmbtk"
        );
        assert_eq!(hash("{kind: ConfigMap}"), "6ct58987ht");
    }
}
