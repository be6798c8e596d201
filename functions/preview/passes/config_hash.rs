//! A pod template gets a hash of the settings that the copy has rewritten, so that its pods restart when those change.

use foldhash::HashMap;
use indexmap::IndexSet;
use sha2::{Digest, Sha256};

use super::super::plan::Plan;
use super::labels::set_at;
use crate::diagnostics::Result;
use crate::embedded::sha256_hex;
use crate::graph::{Link, ObjectId};
use crate::resource::Resources;
use crate::yaml::{Node, NodeId, Value};

const ANNOTATION: &str = "fn.krmkit.dev/config-hash";

fn data(item: Node<'_>) -> Vec<Option<Node<'_>>> {
    ["data", "stringData", "binaryData"]
        .map(|key| item.get(key))
        .into()
}

fn as_text(item: Node<'_>) -> String {
    data(item)
        .into_iter()
        .flatten()
        .map(|map| Value::from(map).to_json())
        .collect()
}

/// The digest of an item's data, if the copy has rewritten that.
fn digest(root: NodeId, original: &Resources, copy: &Resources) -> Option<Vec<u8>> {
    let item = copy.tree.node(root);
    if !data(item).into_iter().flatten().any(Node::is_changed) {
        return None;
    }
    let text = as_text(item);
    let is_new = original.item(root).is_none_or(|old| as_text(old.0) != text);
    is_new.then(|| Sha256::digest(text).to_vec())
}

pub(super) fn add(plan: &Plan<'_, '_>, original: &Resources, copy: &mut Resources) -> Result<()> {
    let graph = plan.graph;
    let mut digests: HashMap<ObjectId, Vec<u8>> = HashMap::default();
    for (id, item) in plan
        .copied()
        .filter(|(_, item)| item.is("", "ConfigMap") || item.is("", "Secret"))
    {
        digests.extend(digest(item.resource.id(), original, copy).map(|digest| (id, digest)));
    }
    for (id, item) in plan.copied().filter(|_| !digests.is_empty()) {
        let pods = graph
            .outline(id)
            .pods
            .iter()
            .filter(|pod| pod.key() == Some("spec"));
        for template in pods
            .filter_map(|pod| pod.parent())
            .filter(|map| map.id() != item.resource.id())
        {
            let mut used = IndexSet::new();
            for edge in graph
                .edges_from(id)
                .iter()
                .filter(|edge| matches!(edge.link, Link::Name { .. }))
            {
                if graph
                    .field(edge)
                    .ancestors()
                    .any(|above| above.id() == template.id())
                {
                    used.extend(
                        edge.reach
                            .objects()
                            .iter()
                            .filter_map(|target| digests.get(target)),
                    );
                }
            }
            if !used.is_empty() {
                let all: Vec<u8> = used.into_iter().flatten().copied().collect();
                let hash = sha256_hex(all)[..16].to_owned();
                set_at(
                    copy,
                    template.id(),
                    &["metadata", "annotations", ANNOTATION],
                    hash.into(),
                )?;
            }
        }
    }
    Ok(())
}
