//! `detached-route`: a route none of whose hosts its gateway serves.

use foldhash::HashSet;

use crate::checks::finding::{Finding, described, is_checked};
use crate::diagnostics::{Code, listed};
use crate::graph::{Graph, Object, Reach};
use crate::yaml::Node;

pub fn find(graph: &Graph<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (id, item) in graph
        .objects
        .input()
        .filter(|(id, item)| item.is_custom && is_checked(graph, *id))
    {
        let root = item.resource.0;
        let Some(row) = item.facts.entries().find_map(|entry| entry.takes.as_ref()) else {
            continue;
        };
        let parents: HashSet<_> = row.gateways.nodes(root).into_iter().map(Node::id).collect();
        let hosts: Vec<_> = row
            .hosts
            .nodes(root)
            .into_iter()
            .map(|host| host.text().to_ascii_lowercase())
            .collect();
        for edge in graph.edges_from(id) {
            let field = graph.field(edge);
            let parent = field
                .ancestors()
                .take(2)
                .find(|node| parents.contains(&node.id()));
            let (Some(parent), Reach::One(gateway)) = (parent, &edge.reach) else {
                continue;
            };
            let Some(served) = served_by(graph.objects.get(*gateway), parent) else {
                continue;
            };
            let name = described(&graph.objects, *gateway);
            let (cause, help) = if served.is_empty() {
                (
                    format!("{name} has no such listener, so this route gets no requests from it"),
                    "correct `sectionName` or `port`".to_owned(),
                )
            } else if !hosts.is_empty()
                && !hosts
                    .iter()
                    .any(|host| served.iter().any(|other| meet(host, other)))
            {
                let help = format!(
                    "give the two a host in common; it serves {}",
                    listed(served.into_iter(), 8)
                );
                (format!("{name} serves none of this route's hosts"), help)
            } else {
                continue;
            };
            findings
                .push(Finding::error(Code::DetachedRoute, id, field, cause, help).with(*gateway));
        }
    }
    findings
}

/// The hosts of the listeners that a route's `parent` asks for. `None` if it is no gateway of the input, or has no listeners.
fn served_by(gateway: &Object<'_>, parent: Node<'_>) -> Option<Vec<String>> {
    let row = gateway
        .facts
        .entries()
        .find_map(|entry| entry.listeners.as_ref())
        .filter(|_| gateway.is_input())?;
    let listeners = row.path.nodes(gateway.resource.0);
    let mut served = Vec::new();
    for listener in &listeners {
        let is_asked_for =
            [["sectionName", "name"], ["port", "port"]]
                .iter()
                .all(|[asked, own]| {
                    let wanted = parent.text_at(&[asked]);
                    let given = listener.text_at(&[own]);
                    wanted.is_empty()
                        || wanted == given
                        || wanted.contains('$')
                        || given.contains('$')
                });
        let hosts = row.hosts.nodes(*listener);
        if is_asked_for && hosts.is_empty() {
            served.push("*".to_owned());
        }
        for host in hosts.into_iter().filter(|_| is_asked_for) {
            // A namespace may stand before a slash.
            served.extend(host.text().rsplit('/').next().map(str::to_ascii_lowercase));
        }
    }
    (!listeners.is_empty()).then_some(served)
}

/// Whether some request fits both hosts. A placeholder may come to be anything.
fn meet(one: &str, other: &str) -> bool {
    let covers = |wildcard: &str, host: &str| {
        wildcard
            .strip_prefix('*')
            .is_some_and(|ending| host.ends_with(ending))
    };
    one == other
        || covers(one, other)
        || covers(other, one)
        || one.contains(['$', '{'])
        || other.contains(['$', '{'])
}
