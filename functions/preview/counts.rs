//! Where an item counts its pods, and which disruption budgets a ceiling on those counts would make block a drain.

use foldhash::HashMap;

use super::settings::Settings;
use super::treatments::Treatments;
use crate::catalog::{Count, Replicas};
use crate::graph::{Graph, Object, ObjectId};
use crate::yaml::Node;

pub fn replicas_of(item: &Object<'_>) -> Option<&'static Replicas> {
    item.facts
        .entries()
        .find_map(|entry| entry.replicas.as_ref())
}

/// `None` if it is a placeholder.
pub fn number(count: &Count, root: Node<'_>) -> Option<i64> {
    count
        .path
        .get(root, root)
        .map_or(Some(count.default), |field| field.text().parse().ok())
}

/// The workload whose pods an item counts: itself or, for an autoscaler, its target. `None` if that is not capped.
pub fn workload_of(graph: &Graph<'_>, id: ObjectId) -> Option<ObjectId> {
    let item = graph.objects.get(id);
    let Some(target) = &replicas_of(item)?.target else {
        return Some(id);
    };
    let name = target.get(item.resource.0, item.resource.0)?.get("name")?;
    let edge = graph
        .edges_from(id)
        .iter()
        .find(|edge| edge.field == name.id())?;
    let workload = *edge.reach.objects().first()?;
    replicas_of(graph.objects.get(workload)).map(|_| workload)
}

/// The disruption budgets that lose pods to the ceiling, and would then let none go.
pub fn blocking_budgets(
    graph: &Graph<'_>,
    treatments: &Treatments,
    settings: &Settings,
) -> Vec<ObjectId> {
    let Some(most) = settings.replicas else {
        return Vec::new();
    };
    let copied = || {
        graph
            .objects
            .items()
            .filter(|(id, _)| treatments.is_copied(*id))
    };
    let mut pods: HashMap<ObjectId, i64> = HashMap::default();
    for (id, item) in copied() {
        if let (Some(workload), Some(replicas)) = (workload_of(graph, id), replicas_of(item)) {
            let least = replicas
                .counts
                .first()
                .and_then(|count| number(count, item.resource.0))
                .unwrap_or(1);
            pods.entry(workload)
                .and_modify(|known| *known = least.max(*known))
                .or_insert(least);
        }
    }
    let mut budgets = Vec::new();
    for (id, item) in copied().filter(|(_, item)| item.is("policy", "PodDisruptionBudget")) {
        let picked = graph
            .label_edges_from(id)
            .iter()
            .flat_map(|edge| edge.picked.items());
        let counts: Vec<_> = picked
            .filter_map(|workload| pods.get(&workload).copied())
            .collect();
        let wanted = item.resource.0.text_at(&["spec", "minAvailable"]);
        let capped = counts.iter().map(|count| most.min(*count)).sum();
        if capped < counts.iter().sum() && blocks(wanted, capped) {
            budgets.push(id);
        }
    }
    budgets
}

/// Whether a `minAvailable` needs every one of these pods. Kubernetes rounds a share up.
fn blocks(min_available: &str, pods: i64) -> bool {
    match min_available.strip_suffix('%') {
        Some(share) => share
            .parse()
            .is_ok_and(|share: i64| share.saturating_mul(pods) > (pods - 1).saturating_mul(100)),
        None => min_available.parse().is_ok_and(|least: i64| least >= pods),
    }
}
