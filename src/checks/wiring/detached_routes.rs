//! `detached-route`: a route none of whose hosts its gateway serves.

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;

use crate::checks::finding::{Finding, described, is_checked};
use crate::diagnostics::{Code, listed};
use crate::graph::{Graph, Object, Reach};
use crate::yaml::Node;

/// The hosts of some listeners. A gateway may have thousands, and a route for each.
#[derive(Default)]
struct Served {
    hosts: IndexSet<String>,
    has_placeholder: bool,
}

impl Served {
    fn add(&mut self, host: String) {
        self.has_placeholder |= host.contains(['$', '{']);
        self.hosts.insert(host);
    }

    /// Whether some request fits both this host and one of them. A placeholder may come to be anything.
    fn meets(&self, host: &str) -> bool {
        if self.has_placeholder || host.contains(['$', '{']) || self.hosts.contains(host) {
            return true;
        }
        let starts = host.char_indices().map(|(at, _)| at).chain([host.len()]);
        let mut wildcards = starts.map(|start| format!("*{}", &host[start..]));
        wildcards.any(|wildcard| self.hosts.contains(&wildcard))
            || host
                .strip_prefix('*')
                .is_some_and(|ending| self.hosts.iter().any(|own| own.ends_with(ending)))
    }
}

pub fn find(graph: &Graph<'_>) -> Vec<Finding> {
    let mut listeners = HashMap::default();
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
            let asked = (
                *gateway,
                parent.text_at(&["sectionName"]),
                parent.text_at(&["port"]),
            );
            let served = listeners
                .entry(asked)
                .or_insert_with(|| served_by(graph.objects.get(*gateway), parent));
            let Some(served) = served else {
                continue;
            };
            let name = described(&graph.objects, *gateway);
            let (cause, help) = if served.hosts.is_empty() {
                (
                    format!("{name} has no such listener, so this route gets no requests from it"),
                    "correct `sectionName` or `port`".to_owned(),
                )
            } else if !hosts.is_empty() && !hosts.iter().any(|host| served.meets(host)) {
                let help = format!(
                    "give the two a host in common; it serves {}",
                    listed(served.hosts.iter().cloned(), 8)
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
fn served_by(gateway: &Object<'_>, parent: Node<'_>) -> Option<Served> {
    let row = gateway
        .facts
        .entries()
        .find_map(|entry| entry.listeners.as_ref())
        .filter(|_| gateway.is_input())?;
    let listeners = row.path.nodes(gateway.resource.0);
    let mut served = Served::default();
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
            served.add("*".to_owned());
        }
        for host in hosts.into_iter().filter(|_| is_asked_for) {
            // A namespace may stand before a slash.
            let name = host.text().rsplit('/').next().unwrap_or_default();
            served.add(name.to_ascii_lowercase());
        }
    }
    (!listeners.is_empty()).then_some(served)
}
