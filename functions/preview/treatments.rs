//! What becomes of each item. That is the same for every copy of an app.

use foldhash::HashSet;

use super::config::Mode;
use crate::catalog::Identity;
use crate::graph::{Graph, Object, ObjectId};
use crate::resource::Role;

/// What becomes of one item.
#[derive(Clone, Copy, PartialEq)]
pub enum Treatment {
    /// It goes to the copy's namespace, and keeps its name.
    Moved,
    /// It stays where it is, and its name gets the prefix.
    Prefixed,
    /// A Namespace, whose copy is the copy's.
    Renamed,
    /// The copy uses the original's.
    Shared,
    /// It is the cluster's or its namespace's, and no part of any copy.
    LeftOut,
    /// A copy is better off without it, as without an alert or a backup.
    Dropped,
    /// It is never deployed, or says that it is to be skipped.
    Untouched,
}

/// The treatment of each item.
pub struct Treatments(Vec<Treatment>);

fn treatment(item: &Object<'_>, mode: Mode) -> Treatment {
    let root = item.resource.0;
    let stays = mode == Mode::Alongside || item.home.starts_with("kube-");
    match item.kind {
        "ClusterRole" | "ClusterRoleBinding" if !item.is_custom => Treatment::Prefixed,
        _ if item.home.is_empty() => Treatment::LeftOut,
        // With the original's inventory, applying the copy would prune the original.
        _ if item.facts.is_fixed(Identity::Namespace, root, &item.name) => Treatment::LeftOut,
        _ if stays && item.facts.governs(root) => Treatment::LeftOut,
        _ if stays => Treatment::Prefixed,
        _ => Treatment::Moved,
    }
}

impl Treatments {
    pub fn new(graph: &Graph<'_>, mode: Mode, shared: &[bool]) -> Self {
        let objects = &graph.objects;
        let mut treatments = Vec::new();
        for ((_, item), is_shared) in objects.items().zip(shared) {
            treatments.push(match item.role {
                _ if !item.is_deployed() => Treatment::Untouched,
                _ if *is_shared => Treatment::Shared,
                Role::Skipped => Treatment::Untouched,
                _ => treatment(item, mode),
            });
        }
        let mut treatments = Self(treatments);
        let homes = treatments.moved_homes(graph);
        let namespaces = || objects.items().filter(|(_, item)| item.is("", "Namespace"));
        // An app's only Namespace is its own, even if no object says that it is in there.
        let is_unstated = objects.usual_namespace.is_none()
            && homes.len() == 1
            && homes.contains("default")
            && namespaces().count() == 1;
        for (id, namespace) in namespaces().filter(|(id, _)| shared.get(id.index()) == Some(&false))
        {
            if namespace.is_deployed() && (homes.contains(&*namespace.name) || is_unstated) {
                treatments.0[id.index()] = Treatment::Renamed;
            }
        }
        treatments
    }

    pub fn of(&self, item: ObjectId) -> Treatment {
        self.0[item.index()]
    }

    pub fn set(&mut self, item: ObjectId, treatment: Treatment) {
        self.0[item.index()] = treatment;
    }

    /// Whether the item is part of a copy.
    pub fn is_copied(&self, item: ObjectId) -> bool {
        matches!(
            self.of(item),
            Treatment::Moved | Treatment::Prefixed | Treatment::Renamed
        )
    }

    /// The namespaces of the original from which something moves.
    pub fn moved_homes<'t>(&self, graph: &Graph<'t>) -> HashSet<&'t str> {
        graph
            .objects
            .items()
            .filter(|(id, _)| self.of(*id) == Treatment::Moved)
            .map(|(_, item)| item.home)
            .collect()
    }
}
