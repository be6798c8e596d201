//! Which workload calls which Service, as far as its own text and its ConfigMaps and Secrets say.

use std::hash::Hash;

use foldhash::HashMap;

use super::wiring::ports::ports;
use crate::graph::{Edge, Graph, Link, ObjectId, Objects};
use crate::yaml::Node;

/// A pod's port, as a policy may name it. With neither a number nor a name it is any port.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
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

/// A workload that an address leads to.
pub struct Target<'t> {
    pub workload: ObjectId,
    /// Those of its pods' ports that the address may lead to.
    pub ports: Vec<PodPort<'t>>,
}

impl Callee<'_> {
    /// The same for all the callees that lead to the same ports of the same pods.
    pub fn key(&self) -> (ObjectId, Option<u16>) {
        (self.service, self.port)
    }

    /// The workloads that the Service picks.
    pub fn targets<'t>(&self, graph: &Graph<'t>) -> Vec<Target<'t>> {
        let service = graph.objects.get(self.service);
        let entries = match self.port {
            Some(port) => service.ports_with("port", &port.to_string()),
            None => ports(service.resource.0.get("spec").filter(|_| service.is_item())).collect(),
        };
        let mut targets = Vec::new();
        for &workload in graph.pods_of(self.service) {
            let mut ports = Vec::new();
            for entry in &entries {
                let target = entry.get("targetPort").or(entry.get("port"));
                ports.push(pod_port(graph, workload, target.map_or("", Node::text)));
            }
            if ports.is_empty() {
                ports.push(PodPort::default());
            }
            targets.push(Target { workload, ports });
        }
        targets
    }
}

/// The port that a workload declares under this number or name.
fn pod_port<'t>(graph: &Graph<'t>, workload: ObjectId, target: &'t str) -> PodPort<'t> {
    let containers = &graph.outline(workload).containers;
    for list in containers
        .iter()
        .filter_map(|container| container.get("ports"))
    {
        for field in ["containerPort", "name"] {
            if let Some(port) = list.elements_with(field, target).first() {
                return PodPort {
                    number: port.text_at(&["containerPort"]),
                    name: port.text_at(&["name"]),
                };
            }
        }
    }
    PodPort {
        number: target,
        name: target,
    }
}

/// One workload would stand for all of its sort, but it may be the call's other end.
pub const STAND_INS: usize = 2;

/// Keeps the first `most` of each sort among callers or targets.
pub fn keep_of_each_sort<T, Sort: Eq + Hash>(
    all: &mut Vec<T>,
    most: usize,
    sort_of: impl Fn(&T) -> Sort,
) {
    if all.len() <= most {
        return;
    }
    let mut counts = HashMap::default();
    all.retain(|one| {
        let count = counts.entry(sort_of(one)).or_insert(0);
        *count += 1;
        *count <= most
    });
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
    callees.sort_by_key(Callee::key);
    callees.dedup_by_key(|callee| callee.key());
    callees
}

fn is_data(objects: &Objects<'_>, id: ObjectId) -> bool {
    objects.get(id).is("", "ConfigMap") || objects.get(id).is("", "Secret")
}
