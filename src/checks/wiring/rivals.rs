//! `conflict`: two objects that act on the same pods, where only one may.

use foldhash::HashMap;

use crate::checks::finding::{Finding, checked_by_name, described, name_field};
use crate::diagnostics::Code;
use crate::graph::{Graph, LabelEdge, ObjectId};
use crate::resource::LabelSelector;

/// Two autoscalers undo each other's work.
pub fn autoscalers(graph: &Graph<'_>) -> Vec<Finding> {
    let mut scalers = HashMap::default();
    let mut findings = Vec::new();
    for id in checked_by_name(graph, &|item| {
        item.facts.entries().any(|entry| {
            entry
                .replicas
                .as_ref()
                .is_some_and(|row| row.target.is_some())
        })
    }) {
        let item = graph.objects.get(id);
        let root = item.resource.0;
        let target = item
            .facts
            .entries()
            .find_map(|entry| entry.replicas.as_ref()?.target.as_ref()?.get(root, root));
        let Some(name) = target.and_then(|target| target.get("name")) else {
            continue;
        };
        let kind = target
            .and_then(|target| target.get("kind"))
            .map_or("Deployment", |kind| kind.text());
        let first = *scalers.entry([item.home, kind, name.text()]).or_insert(id);
        if first != id {
            let cause = format!(
                "{} scales {kind}/{} too, so the two undo each other's work",
                described(&graph.objects, first),
                name.text()
            );
            findings.push(
                Finding::error(
                    Code::Conflict,
                    id,
                    name,
                    cause,
                    "give one of them the metrics of both, and take the other out",
                )
                .with(first),
            );
        }
    }
    findings
}

/// The kinds of which a pod may have only one, such as a disruption budget.
pub fn selectors(graph: &Graph<'_>) -> Vec<Finding> {
    let mut of_namespaces = HashMap::default();
    let mut of_workloads: HashMap<(&str, ObjectId), &LabelEdge<'_>> = HashMap::default();
    let mut findings = Vec::new();
    for id in checked_by_name(graph, &|item| {
        item.facts.entries().any(|entry| entry.exclusive.is_some())
    }) {
        let item = graph.objects.get(id);
        let edge = graph
            .label_edges_from(id)
            .iter()
            .find(|edge| !edge.row.peers);
        let mut rival = None;
        match edge {
            Some(edge) => {
                for workload in edge.picked.items() {
                    let first = *of_workloads.entry((item.kind, workload)).or_insert(edge);
                    if first.from != id && share_a_pod(graph, workload, first, edge) {
                        rival = Some(first.from);
                        break;
                    }
                }
            }
            // With no selector it is the namespace's default, which any other one overrides.
            None if item.is_custom && item.facts.governs(item.resource.0) => {
                rival = Some(*of_namespaces.entry([item.kind, item.home]).or_insert(id))
                    .filter(|first| *first != id);
            }
            None => {}
        }
        if let Some(other) = rival {
            let consequence = item
                .facts
                .entries()
                .find_map(|entry| entry.exclusive.as_deref())
                .unwrap_or("");
            let cause = format!(
                "{} is for the same pods, so {consequence}",
                described(&graph.objects, other)
            );
            let field = edge.map_or(name_field(&graph.objects, id), |edge| edge.node);
            findings.push(
                Finding::error(
                    Code::Conflict,
                    id,
                    field,
                    cause,
                    "take one out, or narrow its selector",
                )
                .with(other),
            );
        }
    }
    findings
}

/// The pods of one workload may differ in their labels.
fn share_a_pod(
    graph: &Graph<'_>,
    workload: ObjectId,
    one: &LabelEdge<'_>,
    other: &LabelEdge<'_>,
) -> bool {
    let [one, other] = [one, other].map(|edge| LabelSelector::of_field(edge.node, &|_| true));
    graph
        .outline(workload)
        .pods_picked_by(&one)
        .any(|pod| pod.is_picked_by(&other))
}
