//! Which workload calls which Service, as far as its own text and its ConfigMaps and Secrets say.

use foldhash::HashMap;

use crate::graph::{Edge, Graph, Link, ObjectId, Objects};

/// The Services whose addresses one item has, with the workloads that read it.
pub struct Call<'g> {
    /// A workload, a ConfigMap or a Secret.
    pub holder: ObjectId,
    /// The holder itself, if it is a workload.
    pub callers: Vec<ObjectId>,
    /// Each Service, with the first edge that leads to it.
    pub services: Vec<(ObjectId, &'g Edge)>,
}

/// The calls that the input's items make.
pub fn calls<'g>(graph: &'g Graph<'_>) -> Vec<Call<'g>> {
    let objects = &graph.objects;
    let mut readers = HashMap::<ObjectId, Vec<ObjectId>>::default();
    for edge in graph
        .edges
        .iter()
        .filter(|edge| edge.is_reference() && graph.outline(edge.from).is_workload)
    {
        for target in edge
            .reach
            .objects()
            .iter()
            .filter(|target| is_data(objects, **target))
        {
            let readers = readers.entry(objects.item_of(*target)).or_default();
            if readers.last() != Some(&edge.from) {
                readers.push(edge.from);
            }
        }
    }
    let mut calls = Vec::new();
    for (holder, item) in objects.input() {
        let callers = match readers.remove(&holder) {
            _ if graph.outline(holder).is_workload => vec![holder],
            Some(readers) => readers,
            None if is_data(objects, holder) => Vec::new(),
            None => continue,
        };
        let mut services = Vec::new();
        for edge in graph
            .edges_from(holder)
            .iter()
            .filter(|edge| matches!(edge.link, Link::Address | Link::Variable))
        {
            if graph.field(edge).route(item.resource.id()).first() != Some(&Some("metadata")) {
                let reached = edge
                    .reach
                    .objects()
                    .iter()
                    .filter(|id| objects.get(**id).is("", "Service"));
                services.extend(reached.map(|service| (*service, edge)));
            }
        }
        services.sort_by_key(|(service, _)| *service);
        services.dedup_by_key(|(service, _)| *service);
        if !services.is_empty() {
            calls.push(Call {
                holder,
                callers,
                services,
            });
        }
    }
    calls
}

fn is_data(objects: &Objects<'_>, id: ObjectId) -> bool {
    objects.get(id).is("", "ConfigMap") || objects.get(id).is("", "Secret")
}
