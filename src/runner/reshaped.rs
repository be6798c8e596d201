//! Lets a field change between scalar, list and map under kustomize and kpt.
//!
//! They pair each item with its input by an id, and walk both to restore comments and the order of keys. That walk fails
//! with "wrong node kind" where the shapes differ. An item with no id is not paired, and keeps its file and its place.

use std::collections::HashMap;

use super::input::Input;
use crate::diagnostics::Result;
use crate::resource::{Edit, Reason, Resources};
use crate::yaml::{Kind, Node};

/// Both must go: with either one the item is still paired.
const IDS: [&str; 2] = ["internal.config.kubernetes.io/id", "config.k8s.io/id"];

/// Takes the ids from each item in which a field has changed its shape.
pub fn unpair(resources: &mut Resources) -> Result<()> {
    if !resources.tree.may_have_reshaped() {
        return Ok(());
    }
    // Parsing the same text again gives each node the id that it has in the edited tree.
    let before = Input::parse(resources.tree.source())?.tree;
    let mut ids = Vec::new();
    for resource in resources.iter().filter(|resource| !resource.0.is_added()) {
        if is_reshaped(before.node(resource.id()), resource.0) {
            ids.extend(
                IDS.iter()
                    .filter_map(|key| resource.annotations()?.get(key))
                    .map(Node::id),
            );
        }
    }
    for id in ids {
        resources.apply(Edit::remove(id, Reason::Bookkeeping))?;
    }
    Ok(())
}

fn is_reshaped(old: Node<'_>, new: Node<'_>) -> bool {
    if old.id() == new.id() && !new.is_changed() {
        return false;
    }
    match (old.kind(), new.kind()) {
        (Kind::Null, _) | (_, Kind::Null) => false,
        (Kind::Map, Kind::Map) => {
            let old_values: HashMap<_, _> = old.entries().collect();
            new.entries().any(|(key, new)| {
                old_values
                    .get(key)
                    .is_some_and(|old| is_reshaped(*old, new))
            })
        }
        // Elements are paired by their place, and in some lists by their name.
        (Kind::List, Kind::List) => {
            let by_name: HashMap<_, _> = old
                .children()
                .filter_map(|old| Some((old.get("name")?.text(), old)))
                .collect();
            let named = new
                .children()
                .filter_map(|new| Some((*by_name.get(new.get("name")?.text())?, new)));
            let moved = named.filter(|(old, new)| old.id() != new.id());
            old.children()
                .zip(new.children())
                .chain(moved)
                .any(|(old, new)| is_reshaped(old, new))
        }
        (old, new) => old.is_collection() || new.is_collection(),
    }
}
