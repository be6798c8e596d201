//! `share` and `only`: the items that stay the original's, with those that serve only them.

use foldhash::{HashMap, HashSet};

use super::settings::{Picker, Settings, mistake};
use crate::catalog::ReferenceForm;
use crate::diagnostics::Diagnostics;
use crate::graph::{Edge, Graph, Link, ObjectId, Objects};
use crate::resource::Resource;
use crate::yaml::NodeId;

/// The roots of the items that the entry picks.
pub fn picked_by(picker: &Picker, graph: &Graph<'_>) -> Vec<NodeId> {
    let found = picker.selector.find(graph.objects.resources);
    found.map(Resource::id).collect()
}

/// For each item, whether it is shared. An entry that matches nothing is an error.
pub fn find(config: &Settings, graph: &Graph<'_>, diagnostics: &Diagnostics) -> Vec<bool> {
    if config.share.is_empty() && config.only.is_empty() {
        return vec![false; graph.objects.items().count()];
    }
    let deployed = graph.objects.items().filter(|(_, item)| item.is_deployed());
    let deployed: HashMap<_, _> = deployed
        .map(|(id, item)| (item.resource.id(), id))
        .collect();
    let mut workloads = deployed.clone();
    workloads.retain(|_, id| graph.outline(*id).is_workload);
    let mut asked_for = picked_among(&deployed, "share", &config.share, graph, diagnostics);
    let listed = picked_among(&workloads, "only", &config.only, graph, diagnostics);
    if !config.only.is_empty() {
        asked_for.extend(workloads.values().filter(|id| !listed.contains(id)));
    }
    let asked_for = Vec::from_iter(asked_for);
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

/// Those of the `candidates` that the list under `key` picks.
fn picked_among(
    candidates: &HashMap<NodeId, ObjectId>,
    key: &str,
    pickers: &[Picker],
    graph: &Graph<'_>,
    diagnostics: &Diagnostics,
) -> HashSet<ObjectId> {
    let mut picked = HashSet::default();
    for (index, picker) in pickers.iter().enumerate() {
        let roots = picked_by(picker, graph);
        let found: Vec<ObjectId> = roots
            .iter()
            .filter_map(|root| candidates.get(root).copied())
            .collect();
        if found.is_empty() {
            let noun = if key == "only" { "workload" } else { "object" };
            let cause = format!("{} matches no {noun}", picker.given.to_json());
            let help = "check its kind and name; each is a regex for the whole value";
            diagnostics.error(mistake(&format!("{key}.{index}"), cause).help(help));
        }
        picked.extend(found);
    }
    picked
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
