//! Tells whether a run of renames can be followed in one go.
//!
//! Following takes a look at every resource, so doing it after each of N entries would take N² steps. It is put off for
//! as long as no entry could tell the difference.

use foldhash::{HashMap, HashSet};

use crate::catalog::Identity;
use crate::graph::{Graph, ObjectId, Objects};
use crate::resource::{Resource, Resources};
use crate::variables::Seen;
use crate::yaml::NodeId;

/// The renamed items whose mentions have not followed yet, and what that leaves out of date.
#[derive(Default)]
pub struct Waiting {
    /// For each item, those that mention it, or something that is made for it.
    referrers: HashMap<NodeId, Vec<NodeId>>,
    /// The items whose rename changes the identity of some item, or is undone.
    leaders: HashSet<NodeId>,
    renamed: HashSet<NodeId>,
    renamed_kinds: HashSet<String>,
    has_leader: bool,
    outdated: HashSet<NodeId>,
}

/// The item that an object is or is made for, and those from whose names its own is derived.
fn origins(objects: &Objects<'_>, id: ObjectId) -> impl Iterator<Item = NodeId> {
    // As in a rename, a name is derived through at most two others.
    let sources =
        std::iter::successors(Some(id), |id| objects.get(*id).derivation.as_ref()?.source).take(3);
    sources.map(|id| objects.get(id).resource.id())
}

impl Waiting {
    pub fn new(graph: &Graph<'_>) -> Self {
        let objects = &graph.objects;
        let mut waiting = Self::default();
        for edge in &graph.edges {
            for item in edge
                .reach
                .objects()
                .iter()
                .flat_map(|reached| origins(objects, *reached))
            {
                waiting
                    .referrers
                    .entry(item)
                    .or_default()
                    .push(objects.get(edge.from).resource.id());
            }
        }
        for (id, item) in objects.items() {
            waiting.leaders.extend(origins(objects, id).skip(1));
            if item.resource.is_hook() {
                waiting.leaders.extend(
                    objects
                        .named(&item.name)
                        .map(|duplicate| objects.get(duplicate).resource.id()),
                );
            }
            if item.is("", "Namespace")
                || item
                    .facts
                    .is_fixed(Identity::Name, item.resource.0, &item.name)
            {
                waiting.leaders.insert(item.resource.id());
            }
        }
        waiting
    }

    /// How many renamed items it knows of.
    pub fn count(&self) -> usize {
        self.renamed.len()
    }

    pub fn add(&mut self, renamed: Resource<'_>) {
        self.renamed.insert(renamed.id());
        self.renamed_kinds.insert(renamed.kind().to_owned());
        self.has_leader |= self.leaders.contains(&renamed.id());
        self.outdated.insert(renamed.id());
        self.outdated
            .extend(self.referrers.get(&renamed.id()).into_iter().flatten());
    }

    /// Whether an entry that only renames, and has seen and selected these, could tell that the mentions are waiting.
    pub fn matters_to(&self, seen: &Seen, selected: &[Vec<NodeId>], resources: &Resources) -> bool {
        self.has_leader
            || seen.labels
            || seen.items.iter().any(|item| self.outdated.contains(item))
            || selected
                .iter()
                .flatten()
                .any(|id| self.renamed.contains(id) || self.may_lead(*id, resources))
    }

    /// A new name may be just the one that a controller derives from this item's.
    fn may_lead(&self, item: NodeId, resources: &Resources) -> bool {
        let facts = resources.facts(resources.get(item));
        let mut made = facts
            .entries()
            .flat_map(|entry| &entry.makes)
            .flat_map(|row| &row.kind.0);
        made.any(|made| self.renamed_kinds.contains(&made.kind))
    }
}
