//! Turns a clone of the original into a copy. All that it reads is in the original's graph.

use std::cell::LazyCell;

use super::super::plan::Plan;
use super::super::settings::Settings;
use super::super::treatments::{Treatment, Treatments};
use super::hosts::Hosts;
use super::labels;
use super::namespaces::Namespaces;
use crate::catalog::Identity;
use crate::diagnostics::{Diagnostics, Result};
use crate::graph::{Graph, UserRules};
use crate::parallel::both;
use crate::path::Writes;
use crate::rename::{Copying, Following, Record, Rename, WaysOut, room_for_name};
use crate::resource::{Edit, Reason, Resources};
use crate::yaml::{Kind, Node, NodeId};

const WAYS_OUT: WaysOut = WaysOut {
    too_long: "give the copy a shorter `name`: this one leaves no room even for a hash",
    collision: "give the copy another `name`",
};

/// How a copy's mentions follow.
pub fn following(edited: &Writes) -> Following<'_> {
    Following {
        ways_out: WAYS_OUT,
        follows_earlier_moves: true,
        hashes_later: false,
        adds_hashes: false,
        edited,
    }
}

/// What is known of the original before anything is written.
pub struct Copier<'g, 't> {
    plan: &'g Plan<'g, 't>,
    graph: &'g Graph<'t>,
    treatments: &'g Treatments,
    rules: &'g UserRules,
    pub hosts: Hosts<'g, 't>,
    selecting_values: Vec<Node<'t>>,
}

impl<'g, 't> Copier<'g, 't> {
    pub fn new(plan: &'g Plan<'g, 't>, rules: &'g UserRules) -> Self {
        let graph = plan.graph;
        let treatments = &plan.treatments;
        let (hosts, selecting_values) = both(
            || Hosts::new(plan),
            || labels::selecting_values(graph, treatments),
        );
        Self {
            plan,
            graph,
            treatments,
            rules,
            hosts,
            selecting_values,
        }
    }

    /// `copy` must be a clone of the original.
    pub fn make(
        &self,
        settings: &Settings,
        copy: &mut Resources,
        record: &mut Record,
        diagnostics: &Diagnostics,
    ) -> Result<()> {
        let graph = self.graph;
        let treatments = self.treatments;
        let namespaces = Namespaces::new(graph, treatments, settings)?;
        let aliased = namespaces.aliased(graph, treatments);
        let copying = Copying {
            left_out: graph
                .objects
                .items()
                .map(|(id, _)| !treatments.is_copied(id))
                .collect(),
            aliased: aliased.iter().copied().collect(),
            namespaces: namespaces.renames(graph),
        };
        let mut rename = Rename::for_copy(&graph.objects, &copying);
        self.request(&mut rename, &namespaces, settings);
        let nothing = Writes::default();
        rename
            .plan(graph, following(&nothing), diagnostics)
            .apply(copy, record)?;

        let mut gone = Vec::new();
        for (id, item) in graph.objects.items() {
            if matches!(
                treatments.of(id),
                Treatment::Shared | Treatment::LeftOut | Treatment::Dropped
            ) {
                gone.push(item.resource.id());
            }
        }
        copy.remove(&gone, &Reason::Copy);
        labels::prefix(&self.selecting_values, settings, copy)?;
        self.hosts
            .apply(settings, self.rules, copy, record, diagnostics)?;
        for field in self.claimed_fields() {
            copy.apply(Edit::remove(field, Reason::Copy))?;
        }
        self.plan.drops.apply(copy)?;
        labels::mark(graph, treatments, settings, copy)?;
        for service in aliased {
            copy.add(
                namespaces.alias(graph.objects.get(service), settings),
                Reason::Copy,
            )?;
        }
        namespaces.add_missing(graph, treatments, settings, copy)
    }

    fn request(
        &self,
        rename: &mut Rename<'_, '_>,
        namespaces: &Namespaces<'_>,
        settings: &Settings,
    ) {
        let objects = &self.graph.objects;
        let room = LazyCell::new(|| room_for_name(objects));
        for (id, object) in objects.iter() {
            // A derived name follows the one that it is derived from, and a name that a field gives is the maker's to choose.
            let has_own_name = match object.making {
                _ if object.derivation.is_some() || object.name.is_empty() => false,
                Some(making) => making.given_at.is_some(),
                None => !rename.is_fixed(id, Identity::Name),
            };
            match self.treatments.of(objects.item_of(id)) {
                Treatment::Moved if object.is_item() => {
                    rename.set_namespace(id, namespaces.of(object))
                }
                Treatment::Renamed => {
                    rename.set_name(id, namespaces.of(object), Default::default())
                }
                Treatment::Prefixed if has_own_name => {
                    rename.set_name(
                        id,
                        settings.prefixed(&object.name, room(id)),
                        [format!("{}-", settings.name), String::new()],
                    );
                }
                _ => {}
            }
        }
    }

    /// The fields that hold what only one object can have, and that the cluster fills in if they are left out.
    fn claimed_fields(&self) -> Vec<NodeId> {
        let mut fields = Vec::new();
        for (id, item) in self
            .graph
            .objects
            .items()
            .filter(|(id, _)| self.treatments.is_copied(*id))
        {
            for claim in self
                .graph
                .outline(id)
                .claims
                .iter()
                .filter(|claim| claim.row.picked_anew && !self.plan.written.cover(claim.node))
            {
                let around = claim
                    .row
                    .within
                    .as_ref()
                    .and_then(|within| within.get(claim.node, item.resource.0));
                let list = claim
                    .node
                    .parent()
                    .filter(|parent| parent.kind() == Kind::List);
                fields.push(around.or(list).unwrap_or(claim.node).id());
            }
        }
        fields
    }
}
