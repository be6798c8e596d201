//! `missing-port`: a Service's named `targetPort` that its pods lack.

use std::cell::LazyCell;

use foldhash::{HashMap, HashSet};

use super::ports::{NamedPorts, port_of_backend, ports};
use crate::checks::finding::{Finding, described, is_checked};
use crate::diagnostics::Code;
use crate::graph::{Graph, ObjectId, Picked};
use crate::yaml::Node;

pub fn find(graph: &Graph<'_>) -> Vec<Finding> {
    let used = LazyCell::new(|| UsedPorts::of(graph));
    let mut named_ports = NamedPorts::default();
    let mut findings = Vec::new();
    for edge in graph
        .label_edges()
        .iter()
        .filter(|edge| is_checked(graph, edge.from) && !edge.picked.is_empty())
    {
        let service = graph.objects.get(edge.from);
        let entries: Vec<_> = ports(
            service
                .resource
                .0
                .get("spec")
                .filter(|_| service.is("", "Service")),
        )
        .collect();
        let mut dead = Vec::new();
        for target in entries.iter().filter_map(|entry| entry.get("targetPort")) {
            if let Some(name) = target.as_str()
                && let Some(pods) = named_ports.lacking(graph, edge, name)
            {
                dead.push((target, pods));
            }
        }
        // Nothing shows who calls a Service from outside the cluster.
        let is_exposed = matches!(
            service.resource.0.text_at(&["spec", "type"]),
            "LoadBalancer" | "NodePort"
        );
        for &(target, pods) in &dead {
            let cause = format!(
                "the pods of {} have no port named {}, so this port leads nowhere",
                described(&graph.objects, pods),
                target.text()
            );
            let help =
                "give a container's port that name, or write the port's number with no quotes";
            let mut finding =
                Finding::error(Code::MissingPort, edge.from, target, cause, help).with(pods);
            finding.is_error =
                is_exposed || dead.len() == entries.len() || used.has(edge.from, target);
            findings.push(finding);
        }
    }
    findings
}

/// The numbers and names by which something asks for a Service's port.
#[derive(Default)]
struct UsedPorts<'g> {
    /// By backends and addresses, each with its Service.
    of_services: HashSet<(ObjectId, String)>,
    /// By monitors, each with the Services that they pick.
    of_picked: HashMap<&'g str, Vec<&'g Picked>>,
}

impl<'g> UsedPorts<'g> {
    fn of(graph: &'g Graph<'_>) -> Self {
        let mut used = Self::default();
        for edge in &graph.edges {
            let of_backend = port_of_backend(graph, edge).map(|port| port.text().to_owned());
            if let Some(port) = of_backend.or(edge.port.map(|port| port.to_string())) {
                for service in edge.reach.objects() {
                    used.of_services.insert((*service, port.clone()));
                }
            }
        }
        for edge in graph.label_edges() {
            let root = graph.objects.get(edge.from).resource.0;
            for port in edge.row.ports.nodes(root) {
                used.of_picked
                    .entry(port.text())
                    .or_default()
                    .push(&edge.picked);
            }
        }
        used
    }

    /// Whether something asks for the port that has this `targetPort`.
    fn has(&self, service: ObjectId, target: Node<'_>) -> bool {
        let mut names = ["port", "name"]
            .into_iter()
            .filter_map(|key| Some(target.parent()?.get(key)?.text()));
        names.any(|name| {
            let mut picks = self.of_picked.get(name).into_iter().flatten();
            self.of_services.contains(&(service, name.to_owned()))
                || picks.any(|picked| picked.has(service))
        })
    }
}
