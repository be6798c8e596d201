//! `missing-port`: a Service's named `targetPort` that its pods lack.

use std::cell::LazyCell;

use foldhash::{HashMap, HashSet};

use super::ports::{first_picked, is_injected, port_names, port_of_backend, ports};
use crate::checks::finding::{Finding, described, is_checked};
use crate::diagnostics::Code;
use crate::graph::{Graph, ObjectId};
use crate::yaml::{Kind, Node};

pub fn find(graph: &Graph<'_>) -> Vec<Finding> {
    let used = LazyCell::new(|| used_ports(graph));
    let mut names_of = HashMap::default();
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
            if target.kind() != Kind::String
                || target.text().is_empty()
                || target.text().contains('$')
            {
                continue;
            }
            let names = names_of
                .entry(edge.picked.key())
                .or_insert_with(|| port_names(graph, edge));
            if names
                .as_ref()
                .is_some_and(|names| !names.contains(target.text()))
                && !is_injected(graph, target.text())
            {
                dead.push(target);
            }
        }
        // Nothing shows who calls a Service from outside the cluster.
        let is_exposed = matches!(
            service.resource.0.text_at(&["spec", "type"]),
            "LoadBalancer" | "NodePort"
        );
        for target in &dead {
            let Some(pods) = first_picked(graph, edge) else {
                continue;
            };
            let cause = format!(
                "the pods of {} have no port named {}, so this port leads nowhere",
                described(&graph.objects, pods),
                target.text()
            );
            let help =
                "give a container's port that name, or write the port's number with no quotes";
            let mut finding =
                Finding::error(Code::MissingPort, edge.from, *target, cause, help).with(pods);
            finding.is_error =
                is_exposed || dead.len() == entries.len() || is_used(&used, edge.from, *target);
            findings.push(finding);
        }
    }
    findings
}

fn is_used(used: &HashSet<(ObjectId, String)>, service: ObjectId, target: Node<'_>) -> bool {
    let names = ["port", "name"]
        .into_iter()
        .filter_map(|key| target.parent()?.get(key));
    names
        .map(|name| (service, name.text().to_owned()))
        .any(|port| used.contains(&port))
}

/// Each Service with each number or name by which a backend, an address or a monitor asks for one of its ports.
fn used_ports(graph: &Graph<'_>) -> HashSet<(ObjectId, String)> {
    let mut used = HashSet::default();
    for edge in &graph.edges {
        let of_backend = port_of_backend(graph, edge).map(|port| port.text().to_owned());
        if let Some(port) = of_backend.or(edge.port.map(|port| port.to_string())) {
            used.extend(
                edge.reach
                    .objects()
                    .iter()
                    .map(|service| (*service, port.clone())),
            );
        }
    }
    for edge in graph.label_edges() {
        for port in edge
            .row
            .ports
            .nodes(graph.objects.get(edge.from).resource.0)
        {
            used.extend(
                edge.picked
                    .items()
                    .map(|service| (service, port.text().to_owned())),
            );
        }
    }
    used
}
