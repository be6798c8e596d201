//! What goes with a field or an element that is removed.

use crate::path::{Action, is_bookkeeping};
use crate::resource::Resource;
use crate::yaml::Node;

/// The edits that remove a node, which is in the resource itself or in a file.
pub(super) fn actions(node: Node<'_>, resource: Resource<'_>, is_in_file: bool) -> Vec<Action> {
    let mut removed = vec![node];
    let is_annotations = !is_in_file
        && resource
            .annotations()
            .is_some_and(|map| map.id() == node.id());
    if is_annotations && node.entries().any(|(key, _)| is_bookkeeping(key)) {
        // kustomize and kpt need their own back.
        removed = node
            .children()
            .filter(|value| !value.key().is_some_and(is_bookkeeping))
            .collect();
    }
    removed.extend(mounts_of(node));
    removed
        .into_iter()
        .map(|node| Action::RemoveWithComment(node.id()))
        .collect()
}

/// If the node is a pod's volume, or its list of volumes, the mounts of those.
fn mounts_of(node: Node<'_>) -> Vec<Node<'_>> {
    let (volumes, list): (Vec<_>, _) = match node.parent() {
        _ if node.key() == Some("volumes") => (node.children().collect(), node),
        Some(list) if node.key().is_none() && list.key() == Some("volumes") => (vec![node], list),
        _ => return Vec::new(),
    };
    let Some(pod) = list.parent() else {
        return Vec::new();
    };
    let mut mounts = Vec::new();
    for container in elements(
        pod,
        &["containers", "initContainers", "ephemeralContainers"],
    ) {
        mounts.extend(elements(container, &["volumeMounts", "volumeDevices"]));
    }
    let names: Vec<_> = volumes
        .iter()
        .map(|volume| volume.text_at(&["name"]))
        .collect();
    mounts.retain(|mount| names.contains(&mount.text_at(&["name"])));
    mounts
}

/// The elements of the lists under these keys.
fn elements<'t>(map: Node<'t>, keys: &[&str]) -> Vec<Node<'t>> {
    keys.iter()
        .filter_map(|key| map.get(key))
        .flat_map(Node::children)
        .collect()
}
