//! `share` and `only`: the items that stay the original's, with those that serve only them.

use foldhash::{HashMap, HashSet};

use super::settings::{Picker, Settings, mistake};
use crate::catalog::ReferenceForm;
use crate::diagnostics::Diagnostics;
use crate::graph::{Edge, Graph, Link, ObjectId, Objects};

/// Whether one of the selectors picks the item.
pub fn is_picked(selectors: &[Picker], graph: &Graph<'_>, id: ObjectId) -> bool {
    selectors.iter().any(|picker| {
        picker
            .selector
            .matches(graph.objects.resources, graph.objects.get(id).resource)
    })
}

/// For each item, whether it is shared. An entry that matches nothing is an error.
pub fn find(config: &Settings, graph: &Graph<'_>, diagnostics: &Diagnostics) -> Vec<bool> {
    let items = || {
        graph
            .objects
            .items()
            .filter(|(_, item)| item.is_deployed())
            .map(|(id, _)| id)
    };
    for (key, selectors, noun) in [
        ("share", &config.share, "object"),
        ("only", &config.only, "workload"),
    ] {
        for (index, selector) in selectors.iter().enumerate() {
            let mut candidates =
                items().filter(|id| key == "share" || graph.outline(*id).is_workload);
            if !candidates.any(|id| is_picked(std::slice::from_ref(selector), graph, id)) {
                let problem = mistake(
                    &format!("{key}.{index}"),
                    format!("{} matches no {noun}", selector.given.to_json()),
                );
                diagnostics.error(
                    problem.help("check its kind and name; each is a regex for the whole value"),
                );
            }
        }
    }
    let asked_for: Vec<_> = items()
        .filter(|id| is_picked(&config.share, graph, *id) || is_other_workload(config, graph, *id))
        .collect();
    if asked_for.is_empty() {
        return vec![false; graph.objects.items().count()];
    }
    let reasons = Reasons::of(graph);
    let shared = reasons.spread(&asked_for, &HashSet::default());
    // A copied host needs all of its paths, also those that lead to shared Services.
    let routes = || graph.routes().iter().filter(|route| !route.listens);
    let hosts: HashSet<_> = routes()
        .filter(|route| !shared[route.item.index()])
        .map(|route| &route.host)
        .collect();
    let kept = routes()
        .filter(|route| hosts.contains(&route.host))
        .map(|route| route.item.index())
        .collect();
    let mut shared = reasons.spread(&asked_for, &kept);
    shared.truncate(graph.objects.items().count());
    shared
}

/// Whether the item is a workload that `only` does not list.
fn is_other_workload(config: &Settings, graph: &Graph<'_>, id: ObjectId) -> bool {
    !config.only.is_empty() && graph.outline(id).is_workload && !is_picked(&config.only, graph, id)
}

/// Why each item is there: for the items that it serves, and for those that use it. One with no reason is always copied.
///
/// After the items come the lists that selectors pick, each of which is there for its members.
struct Reasons {
    counts: Vec<usize>,
    /// For each, those that it is a reason for.
    dependents: Vec<Vec<usize>>,
}

impl Reasons {
    fn of(graph: &Graph<'_>) -> Self {
        let objects = &graph.objects;
        let mut lists = HashMap::default();
        let mut reasons = Self {
            counts: vec![0; objects.items().count()],
            dependents: vec![Vec::new(); objects.items().count()],
        };
        for (id, item) in objects.items().filter(|(_, item)| item.is_deployed()) {
            let steers = graph
                .edges_from(id)
                .iter()
                .any(|edge| edge.steers() && !edge.reach.is_nothing());
            for edge in graph.edges_from(id).iter().filter(|edge| {
                edge.is_reference() && (edge.link != Link::Address || edge.row.is_some())
            }) {
                for target in edge
                    .reach
                    .objects()
                    .iter()
                    .filter(|target| objects.item_of(**target) != id)
                {
                    let holder = objects.item_of(*target);
                    if serves(graph, edge, *target) {
                        if may_be_left(graph, objects, id) && edge.steers() == steers {
                            reasons.add(id.index(), holder.index());
                        }
                    } else if may_be_left(graph, objects, holder)
                        && !objects.get(holder).is("", "Service")
                    {
                        reasons.add(holder.index(), id.index());
                    }
                }
            }
            if !may_be_left(graph, objects, id) {
                continue;
            }
            if let Some(source) = item
                .derivation
                .as_ref()
                .and_then(|derivation| derivation.source)
            {
                reasons.add(id.index(), objects.item_of(source).index());
            }
            for edge in graph
                .label_edges_from(id)
                .iter()
                .filter(|edge| edge.is_binding() && !edge.picked.is_empty())
            {
                let list = *lists
                    .entry(edge.picked.key())
                    .or_insert_with(|| reasons.add_list(edge.picked.items()));
                reasons.add(id.index(), list);
            }
        }
        reasons
    }

    fn add(&mut self, dependent: usize, reason: usize) {
        self.counts[dependent] += 1;
        self.dependents[reason].push(dependent);
    }

    fn add_list(&mut self, members: impl Iterator<Item = ObjectId>) -> usize {
        let list = self.counts.len();
        self.counts.push(0);
        self.dependents.push(Vec::new());
        for member in members {
            self.add(list, member.index());
        }
        list
    }

    /// Shares those that are asked for, and then each whose reasons are all shared, unless it is to be kept.
    fn spread(&self, asked_for: &[ObjectId], kept: &HashSet<usize>) -> Vec<bool> {
        let mut counts = self.counts.clone();
        let mut shared = vec![false; self.counts.len()];
        let mut waiting: Vec<_> = asked_for.iter().map(|id| id.index()).collect();
        while let Some(next) = waiting.pop() {
            if std::mem::replace(&mut shared[next], true) {
                continue;
            }
            for dependent in &self.dependents[next] {
                counts[*dependent] -= 1;
                if counts[*dependent] == 0 && !kept.contains(dependent) {
                    waiting.push(*dependent);
                }
            }
        }
        shared
    }
}

fn may_be_left(graph: &Graph<'_>, objects: &Objects<'_>, id: ObjectId) -> bool {
    !graph.outline(id).is_workload && !objects.get(id).facts.governs(objects.get(id).resource.0)
}

/// Whether the edge's item is there for its target, as a route is for a Service, and does not merely use it.
fn serves(graph: &Graph<'_>, edge: &Edge, target: ObjectId) -> bool {
    let referrer = graph.objects.get(edge.from);
    let object = graph.objects.get(target);
    if graph.outline(edge.from).is_workload
        || edge.row.is_some_and(|row| row.form == ReferenceForm::Rule)
    {
        return false;
    }
    if object.is("", "ServiceAccount") {
        // A binding for anyone else too may be what the copy's pods need.
        let subjects = referrer
            .resource
            .0
            .get("subjects")
            .map_or(0, |subjects| subjects.children().count());
        return !referrer.is_custom
            && graph
                .edges_from(edge.from)
                .iter()
                .filter(|edge| {
                    edge.reach
                        .objects()
                        .iter()
                        .any(|id| graph.objects.get(*id).is("", "ServiceAccount"))
                })
                .count()
                >= subjects;
    }
    object.is("", "Service") || object.is_item() && graph.outline(target).is_workload
}
