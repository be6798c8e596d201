//! `missing-port`: a port that a backend, an address or a monitor asks for, and that its target lacks.

use foldhash::{HashMap, HashSet};

use super::horizon::Horizon;
use crate::checks::finding::{Finding, described, is_checked, runs_pods_as_written, sort_key};
use crate::diagnostics::{Code, listed};
use crate::graph::{Edge, Graph, LabelEdge, Link, Object, ObjectId, Reach};
use crate::yaml::Node;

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
    let all: Vec<_> = match service.making {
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
    };
    if all.iter().any(|port| port.contains('$')) {
        Vec::new()
    } else {
        all
    }
}

/// The field in which a backend gives its Service's port.
pub(super) fn port_of_backend<'t>(graph: &Graph<'t>, edge: &Edge) -> Option<Node<'t>> {
    let root = graph.objects.get(edge.from).resource.0;
    let port = edge
        .row?
        .port
        .as_ref()?
        .get(graph.field(edge).map_around().unwrap_or(root), root)?;
    Some(port.get("number").or(port.get("name")).unwrap_or(port))
}

/// The Service's own ports, if it lacks this one.
fn ports_instead(service: &Object<'_>, port: &str) -> Option<String> {
    // Nearly every port is there, and is found with no list of them all.
    let is_listed = ["port", "name"]
        .iter()
        .any(|field| !service.ports_with(field, port).is_empty());
    if is_listed {
        return None;
    }
    let present = service_ports(service, port);
    let is_lacking = !present.is_empty() && !present.iter().any(|present| present == port);
    let is_judged = service.is("", "Service") && !port.is_empty() && !port.contains('$');
    (is_lacking && is_judged).then(|| {
        format!(
            "use the Service's own port, and not its targetPort: {}",
            listed(present.into_iter(), 8)
        )
    })
}

pub fn of_backends(graph: &Graph<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for edge in graph
        .edges
        .iter()
        .filter(|edge| is_checked(graph, edge.from))
    {
        if let Reach::One(target) = edge.reach
            && let Some(port) = port_of_backend(graph, edge)
            && let Some(help) = ports_instead(graph.objects.get(target), port.text())
        {
            let cause = format!(
                "{} has no port {}",
                described(&graph.objects, target),
                port.text()
            );
            findings
                .push(Finding::error(Code::MissingPort, edge.from, port, cause, help).with(target));
        }
    }
    findings
}

pub fn of_addresses(graph: &Graph<'_>) -> Vec<Finding> {
    let mut seen = HashSet::default();
    let mut findings = Vec::new();
    for edge in graph.edges.iter().filter(|edge| {
        edge.link == Link::Address && !edge.is_below_pod && is_checked(graph, edge.from)
    }) {
        let (Reach::One(target), Some(port)) = (&edge.reach, edge.port) else {
            continue;
        };
        let service = graph.objects.get(*target);
        // A headless Service's name leads straight to its pods, whatever the port.
        let is_headless = service.resource.0.text_at(&["spec", "clusterIP"]) == "None";
        if is_headless || !seen.insert((edge.field, *target, port)) {
            continue;
        }
        let Some(mut help) = ports_instead(service, &port.to_string()) else {
            continue;
        };
        let field = graph.field(edge);
        let mut cause = format!(
            "{} has no port {port}, which an address here calls",
            described(&graph.objects, *target)
        );
        if graph.objects.get(edge.from).resource.is_secret_field(field) {
            cause = "this value has an address with a port that its Service lacks".to_owned();
            help = "use the Service's own port, and not its targetPort".to_owned();
        }
        findings
            .push(Finding::error(Code::MissingPort, edge.from, field, cause, help).with(*target));
    }
    findings
}

/// The named ports of what selectors pick. Many selectors may pick the same.
#[derive(Default)]
pub(super) struct NamedPorts<'t> {
    names: HashMap<*const ObjectId, Option<HashSet<&'t str>>>,
    firsts: HashMap<*const ObjectId, Option<ObjectId>>,
}

impl<'t> NamedPorts<'t> {
    /// If nothing that the selector picks has a port of this name: the one among them that a message names.
    pub fn lacking(
        &mut self,
        graph: &Graph<'t>,
        edge: &LabelEdge<'_>,
        name: &str,
    ) -> Option<ObjectId> {
        if name.is_empty() || name.contains('$') {
            return None;
        }
        let key = edge.picked.key();
        let names = self
            .names
            .entry(key)
            .or_insert_with(|| port_names(graph, edge));
        if names.as_ref()?.contains(name) || is_injected(graph, name) {
            return None;
        }
        let first = self.firsts.entry(key);
        *first.or_insert_with(|| edge.picked.items().min_by_key(|id| sort_key(graph, *id)))
    }
}

/// The names of the ports of what a selector picks. `None` if an operator may give them more.
fn port_names<'t>(graph: &Graph<'t>, edge: &LabelEdge<'_>) -> Option<HashSet<&'t str>> {
    let mut names = HashSet::default();
    for id in edge.picked.items() {
        let item = graph.objects.get(id);
        let outline = graph.outline(id);
        if item.is("", "Service") {
            names.extend(ports(item.resource.0.get("spec")).map(|port| port.text_at(&["name"])));
        } else if edge.row.of.0.is_empty()
            && !outline.pods.is_empty()
            && runs_pods_as_written(graph, id)
        {
            names.extend(
                outline
                    .containers
                    .iter()
                    .flat_map(|container| ports(Some(*container)))
                    .map(|port| port.text_at(&["name"])),
            );
        } else {
            return None;
        }
    }
    names
        .iter()
        .all(|name| !name.contains('$'))
        .then_some(names)
}

/// Whether a mesh adds a port of this name when a pod starts.
fn is_injected(graph: &Graph<'_>, name: &str) -> bool {
    let pod = graph.objects.resources.catalog().part("pod");
    pod.entries().any(|entry| entry.injected_ports.has(name))
}

pub fn of_monitors(graph: &Graph<'_>) -> Vec<Finding> {
    let horizon = Horizon::of(graph);
    let mut named_ports = NamedPorts::default();
    let mut findings = Vec::new();
    for edge in graph.label_edges().iter().filter(|edge| {
        !edge.row.ports.is_empty() && is_checked(graph, edge.from) && horizon.covers(edge)
    }) {
        for port in edge
            .row
            .ports
            .nodes(graph.objects.get(edge.from).resource.0)
        {
            let name = port.text();
            if let Some(first) = named_ports.lacking(graph, edge, name) {
                let cause = format!(
                    "{} has no port named {name}, nor has anything else that this picks, so nothing is scraped there",
                    described(&graph.objects, first)
                );
                findings.push(
                    Finding::error(
                        Code::MissingPort,
                        edge.from,
                        port,
                        cause,
                        "give the name of one of its ports, and not a number",
                    )
                    .with(first),
                );
            }
        }
    }
    findings
}
