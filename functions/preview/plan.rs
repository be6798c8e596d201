//! What becomes of each item and each field of the original, decided before anything is written.

use foldhash::HashMap;

use super::drops::Drops;

use super::settings::Settings;
use super::treatments::{Treatment, Treatments};
use super::{counts, left_out, sharing};
use crate::catalog::Entry;
use crate::diagnostics::{Diagnostics, Problem, Result};
use crate::graph::{Graph, Object, ObjectId};
use crate::path::Writes;
use crate::yaml::{Node, NodeId};

pub struct Plan<'g, 't> {
    /// Of the original, with the config's own changes.
    pub graph: &'g Graph<'t>,
    pub treatments: Treatments,
    pub drops: Drops,
    /// The fields that the config's own changes have written. They stay as the user wrote them.
    pub written: Writes,
    /// For each item, the copied workloads that refer to it.
    readers: HashMap<ObjectId, Vec<ObjectId>>,
}

impl<'g, 't> Plan<'g, 't> {
    pub fn new(
        graph: &'g Graph<'t>,
        settings: &Settings,
        diagnostics: &Diagnostics,
    ) -> Result<Self> {
        let shared = sharing::find(settings, graph, diagnostics);
        let mut treatments = Treatments::new(graph, settings.mode, &shared);
        let drops = Drops::find(graph, &treatments);
        left_out::drop_alerts_and_backups(graph, &drops, &mut treatments);
        for budget in counts::blocking_budgets(graph, &treatments, settings) {
            treatments.set(budget, Treatment::Dropped);
        }
        let mut readers: HashMap<_, Vec<_>> = HashMap::default();
        for edge in graph
            .edges
            .iter()
            .filter(|edge| edge.is_reference() && treatments.is_copied(edge.from))
        {
            for target in edge
                .reach
                .objects()
                .iter()
                .filter(|_| graph.outline(edge.from).is_workload)
            {
                let of_target = readers.entry(*target).or_default();
                if of_target.last() != Some(&edge.from) {
                    of_target.push(edge.from);
                }
            }
        }
        let written = graph.objects.resources.written_by_rules();
        let plan = Self {
            graph,
            treatments,
            drops,
            written,
            readers,
        };
        if plan.copied().next().is_none() {
            return Err(Problem::new("nothing is left to copy")
                .help("share less; objects with no namespace, but for roles, are never copied"));
        }
        Ok(plan)
    }

    /// The items that are part of the copy.
    pub fn copied(&self) -> impl Iterator<Item = (ObjectId, &'g Object<'t>)> {
        self.graph
            .objects
            .items()
            .filter(|(id, _)| self.treatments.is_copied(*id))
    }

    /// The items that get this treatment.
    pub fn treated(&self, treatment: Treatment) -> impl Iterator<Item = &'g Object<'t>> {
        let items = self.graph.objects.items();
        items
            .filter(move |(id, _)| self.treatments.of(*id) == treatment)
            .map(|(_, item)| item)
    }

    pub fn node(&self, field: NodeId) -> Node<'t> {
        self.graph.objects.resources.tree.node(field)
    }

    /// Whether the copy has this field of an item.
    pub fn keeps(&self, item: ObjectId, field: NodeId) -> bool {
        self.treatments.is_copied(item) && !self.drops.cover(self.node(field))
    }

    /// Whether the config's own changes have written the node, or anything in it.
    pub fn is_written_in(&self, node: Node<'_>) -> bool {
        node.is_changed()
            && (self.written.cover(node) || node.children().any(|child| self.is_written_in(child)))
    }

    /// The copied workloads that refer to an item.
    pub fn readers(&self, item: ObjectId) -> &[ObjectId] {
        self.readers.get(&item).map_or(&[], Vec::as_slice)
    }

    /// The catalog's entries for an item, for any custom kind and for its pods, each with the node that its paths start at.
    pub fn entries(&self, id: ObjectId) -> Vec<(&'static Entry, Node<'t>)> {
        let item = self.graph.objects.get(id);
        let catalog = self.graph.objects.resources.catalog();
        let mut entries: Vec<_> = item
            .facts
            .entries()
            .map(|entry| (entry, item.resource.0))
            .collect();
        if item.is_custom {
            entries.extend(
                catalog
                    .part("custom")
                    .entries()
                    .map(|entry| (entry, item.resource.0)),
            );
        }
        for pod in &self.graph.outline(id).pods {
            entries.extend(catalog.part("pod").entries().map(|entry| (entry, *pod)));
        }
        entries
    }
}
