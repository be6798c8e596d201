//! Which workload calls which Service, as far as its own text and its ConfigMaps and Secrets say.

use foldhash::HashMap;

use super::wiring::ports::ports;
use crate::graph::{Edge, Graph, Link, ObjectId, Objects};

/// A pod's port, as a policy may name it. With neither a number nor a name it is any port.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct PodPort<'t> {
    pub number: &'t str,
    pub name: &'t str,
}

/// One port of one Service that an item has the address of.
pub struct Callee<'g> {
    pub service: ObjectId,
    /// `None` if the address has none.
    pub port: Option<u16>,
    /// The first edge that leads there.
    pub edge: &'g Edge,
}

/// The Services whose addresses one item has, with the workloads that read it.
pub struct Call<'g> {
    /// A workload, a ConfigMap or a Secret.
    pub holder: ObjectId,
    /// The holder itself, if it is a workload.
    pub callers: Vec<ObjectId>,
    pub callees: Vec<Callee<'g>>,
}

impl Callee<'_> {
    /// The ports of the workload's pods that the address may lead to.
    pub fn ports_on<'t>(&self, graph: &Graph<'t>, workload: ObjectId) -> Vec<PodPort<'t>> {
        let service = graph.objects.get(self.service);
        let mut targets = Vec::new();
        for entry in ports(service.resource.0.get("spec").filter(|_| service.is_item())) {
            if self.port.is_some() && entry.text_at(&["port"]).parse().ok() != self.port {
                continue;
            }
            let target = entry
                .get("targetPort")
                .or(entry.get("port"))
                .map_or("", |field| field.text());
            let declared = graph
                .outline(workload)
                .containers
                .iter()
                .flat_map(|container| ports(Some(*container)));
            let mut declared = declared.map(|port| PodPort {
                number: port.text_at(&["containerPort"]),
                name: port.text_at(&["name"]),
            });
            let found = declared.find(|port| port.number == target || port.name == target);
            targets.push(found.unwrap_or(PodPort {
                number: target,
                name: target,
            }));
        }
        if targets.is_empty() {
            targets.push(PodPort::default());
        }
        targets
    }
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
    for (holder, _) in objects.input() {
        let callers = match readers.remove(&holder) {
            _ if graph.outline(holder).is_workload => vec![holder],
            Some(readers) => readers,
            None if is_data(objects, holder) => Vec::new(),
            None => continue,
        };
        let callees = callees(graph, holder);
        if !callees.is_empty() {
            calls.push(Call {
                holder,
                callers,
                callees,
            });
        }
    }
    calls
}

fn callees<'g>(graph: &'g Graph<'_>, holder: ObjectId) -> Vec<Callee<'g>> {
    let metadata = graph
        .objects
        .get(holder)
        .resource
        .0
        .get("metadata")
        .map(|field| field.id());
    let mut callees = Vec::new();
    for edge in graph
        .edges_from(holder)
        .iter()
        .filter(|edge| matches!(edge.link, Link::Address | Link::Variable))
    {
        if graph
            .field(edge)
            .ancestors()
            .all(|above| Some(above.id()) != metadata)
        {
            let services = edge
                .reach
                .objects()
                .iter()
                .filter(|id| graph.objects.get(**id).is("", "Service"));
            callees.extend(services.map(|service| Callee {
                service: *service,
                port: edge.port,
                edge,
            }));
        }
    }
    callees.sort_by_key(|callee| (callee.service, callee.port));
    callees.dedup_by_key(|callee| (callee.service, callee.port));
    callees
}

fn is_data(objects: &Objects<'_>, id: ObjectId) -> bool {
    objects.get(id).is("", "ConfigMap") || objects.get(id).is("", "Secret")
}
