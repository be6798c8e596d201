//! `missing-port`: a backend's port that its Service lacks, and a Service's port that its pods lack.

use foldhash::{HashMap, HashSet};

use crate::checks::finding::{Finding, described, is_checked, runs_pods_as_written};
use crate::diagnostics::{Code, listed};
use crate::graph::{Graph, Object, ObjectId, Reach};
use crate::yaml::{Kind, Node};

/// The entries of `ports` in a Service's spec or in a container.
pub fn ports(holder: Option<Node<'_>>) -> impl Iterator<Item = Node<'_>> {
    holder
        .and_then(|holder| holder.get("ports"))
        .into_iter()
        .flat_map(Node::children)
}

/// The numbers and names of a Service's ports. None if they cannot be known.
fn service_ports(service: &Object<'_>, wanted: &str) -> Vec<String> {
    let spec = service.resource.0.get("spec");
    match service.making {
        // The catalog has the numbers of such a Service's ports, and not their names.
        Some(making) if wanted.parse::<u16>().is_ok() => {
            making.row.ports.iter().map(u16::to_string).collect()
        }
        Some(_) => Vec::new(),
        None if service.resource.0.text_at(&["spec", "type"]) == "ExternalName" => Vec::new(),
        None => {
            let all =
                ports(spec).flat_map(|port| [port.text_at(&["port"]), port.text_at(&["name"])]);
            all.filter(|text| !text.is_empty())
                .map(str::to_owned)
                .collect()
        }
    }
}

pub fn of_backends(graph: &Graph<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for edge in graph
        .edges
        .iter()
        .filter(|edge| is_checked(graph, edge.from))
    {
        let Some(nearby) = edge.row.and_then(|row| row.port.as_ref()) else {
            continue;
        };
        let Reach::One(target) = &edge.reach else {
            continue;
        };
        let root = graph.objects.get(edge.from).resource.0;
        let service = graph.objects.get(*target);
        let Some(port) = nearby.get(graph.field(edge).map_around().unwrap_or(root), root) else {
            continue;
        };
        let port = port.get("number").or(port.get("name")).unwrap_or(port);
        let present = service_ports(service, port.text());
        let is_lacking =
            !present.is_empty() && !present.iter().any(|present| present == port.text());
        if service.is("", "Service") && !port.text().is_empty() && is_lacking {
            let cause = format!(
                "{} has no port {}",
                described(&graph.objects, *target),
                port.text()
            );
            let help = format!(
                "use the Service's own port, and not its targetPort: {}",
                listed(present.into_iter(), 8)
            );
            findings.push(
                Finding::error(Code::MissingPort, edge.from, port, cause, help).with(*target),
            );
        }
    }
    findings
}

/// The names of the ports of these items' pods. `None` if an operator may give them more.
fn port_names<'t>(graph: &Graph<'t>, items: &[ObjectId]) -> Option<HashSet<&'t str>> {
    let mut names = HashSet::default();
    for item in items {
        let outline = graph.outline(*item);
        if outline.pods.is_empty() || !runs_pods_as_written(graph, *item) {
            return None;
        }
        names.extend(
            outline
                .containers
                .iter()
                .flat_map(|container| ports(Some(*container)))
                .map(|port| port.text_at(&["name"])),
        );
    }
    Some(names)
}

pub fn of_pods(graph: &Graph<'_>) -> Vec<Finding> {
    let mut names_of = HashMap::default();
    let mut findings = Vec::new();
    let pod = graph.objects.resources.catalog().part("pod");
    for edge in graph
        .label_edges()
        .iter()
        .filter(|edge| is_checked(graph, edge.from))
    {
        let service = graph.objects.get(edge.from);
        let Some(first) = edge.picked.items().first() else {
            continue;
        };
        if !service.is("", "Service") {
            continue;
        }
        let targets =
            ports(service.resource.0.get("spec")).filter_map(|port| port.get("targetPort"));
        for target in
            targets.filter(|target| target.kind() == Kind::String && !target.text().is_empty())
        {
            let names = names_of
                .entry(edge.picked.key())
                .or_insert_with(|| port_names(graph, edge.picked.items()));
            let is_injected = pod
                .entries()
                .any(|entry| entry.injected_ports.has(target.text()));
            if names
                .as_ref()
                .is_some_and(|names| !names.contains(target.text()))
                && !is_injected
            {
                let pods = described(&graph.objects, *first);
                let cause = format!(
                    "the pods of {pods} have no port named {}, so this port leads nowhere",
                    target.text()
                );
                let help =
                    "give a container's port that name, or write the port's number with no quotes";
                findings.push(
                    Finding::error(Code::MissingPort, edge.from, target, cause, help).with(*first),
                );
            }
        }
    }
    findings
}
