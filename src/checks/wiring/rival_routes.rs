//! `conflict`: two routes that take the same requests, so that one of them gets none.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::mesh::{full_host, service_of};
use crate::catalog::{Takes, Words};
use crate::checks::finding::{Finding, checked_by_name, described};
use crate::diagnostics::Code;
use crate::graph::{ANY_HOST, Graph, Object, ObjectId};
use crate::yaml::Node;

/// Where requests come in: for which kind of route, by which class, listener or mesh, and for which host.
#[derive(PartialEq, Eq, Hash)]
struct Entrance<'t> {
    kind: &'t str,
    listener: String,
    host: String,
}

/// A part of a route that has some hosts, and takes the same paths for each.
struct Block<'t> {
    item: ObjectId,
    /// What a request must have, and the field that says so.
    conditions: Vec<(String, Node<'t>)>,
}

pub fn find(graph: &Graph<'_>) -> Vec<Finding> {
    let mut blocks = Vec::new();
    let mut entrances: IndexMap<Entrance<'_>, Vec<usize>> = IndexMap::new();
    for id in checked_by_name(graph, &|item| {
        item.facts.entries().any(|entry| entry.takes.is_some())
    }) {
        let item = graph.objects.get(id);
        let root = item.resource.0;
        let is_canary = item
            .facts
            .entries()
            .any(|entry| entry.shares_routes_when.any(root, root));
        let Some(row) = item
            .facts
            .entries()
            .find_map(|entry| entry.takes.as_ref())
            .filter(|_| !is_canary)
        else {
            continue;
        };
        for start in if row.each.is_empty() {
            vec![root]
        } else {
            row.each.nodes(root)
        } {
            for listener in listeners(item, row) {
                for host in hosts(item, row, start, &listener) {
                    // A mesh prefers the caller's own namespace's route. For another's Service, each may so have its own.
                    let is_foreign = service_of(&host, item.home)
                        .is_some_and(|[_, namespace]| !graph.objects.is_home(namespace));
                    let scope = if listener.is_mesh && is_foreign {
                        item.home
                    } else {
                        ""
                    };
                    entrances
                        .entry(Entrance {
                            kind: item.kind,
                            listener: format!("{}/{scope}", listener.name),
                            host,
                        })
                        .or_default()
                        .push(blocks.len());
                }
                // A mesh does not merge the routes of a host, so their paths do not keep them apart.
                let conditions = if listener.is_mesh {
                    vec![(String::new(), start)]
                } else {
                    conditions(item, row, start)
                };
                blocks.push(Block {
                    item: id,
                    conditions,
                });
            }
        }
    }

    let mut compared = HashSet::default();
    let mut blamed = HashSet::default();
    let mut findings = Vec::new();
    for (entrance, numbers) in entrances
        .iter()
        .filter(|(_, numbers)| numbers.len() > 1 && compared.insert(*numbers))
    {
        let mut takers = HashMap::default();
        for block in numbers.iter().map(|number| &blocks[*number]) {
            for (condition, field) in &block.conditions {
                let first = *takers.entry(condition).or_insert(block.item);
                if first != block.item && blamed.insert((block.item, first)) {
                    findings.push(conflict(graph, block.item, *field, first, entrance));
                }
            }
        }
    }
    findings
}

fn conflict(
    graph: &Graph<'_>,
    item: ObjectId,
    field: Node<'_>,
    other: ObjectId,
    entrance: &Entrance<'_>,
) -> Finding {
    let host = if entrance.host == ANY_HOST {
        String::new()
    } else {
        format!(" for {}", entrance.host)
    };
    let cause = format!(
        "{} takes the same requests{host}, so one of the two gets none",
        described(&graph.objects, other)
    );
    Finding::error(
        Code::Conflict,
        item,
        field,
        cause,
        "take one out, or give it another host or path",
    )
    .with(other)
}

struct Listener {
    name: String,
    is_mesh: bool,
}

fn listeners(item: &Object<'_>, row: &Takes) -> Vec<Listener> {
    let root = item.resource.0;
    let mut names: Vec<_> = row
        .classes
        .nodes(root)
        .into_iter()
        .map(|class| class.text().to_owned())
        .collect();
    for gateway in row.gateways.nodes(root) {
        names.push(match gateway.as_str() {
            Some(name) if name.contains('/') || row.mesh.has(name) => {
                name.replace("./", &format!("{}/", item.home))
            }
            Some(name) => format!("{}/{name}", item.home),
            None => {
                let [namespace, name, section, port] =
                    ["namespace", "name", "sectionName", "port"].map(|key| gateway.text_at(&[key]));
                format!(
                    "{}/{name}/{section}/{port}",
                    if namespace.is_empty() {
                        item.home
                    } else {
                        namespace
                    }
                )
            }
        });
    }
    if names.is_empty() {
        names.push(row.mesh.0.first().cloned().unwrap_or_default());
    }
    // A route that only some namespaces see has a mesh of its own.
    let audience: Vec<_> = row
        .audience
        .nodes(root)
        .into_iter()
        .map(Node::text)
        .filter(|text| *text != "*")
        .collect();
    let audience = audience.join(",").replace('.', item.home);
    names
        .into_iter()
        .map(|name| Listener {
            is_mesh: row.mesh.has(&name),
            name: name + &audience,
        })
        .collect()
}

fn hosts(item: &Object<'_>, row: &Takes, start: Node<'_>, listener: &Listener) -> Vec<String> {
    let written = row
        .hosts
        .nodes(start)
        .into_iter()
        .map(Node::text)
        .filter(|host| !host.is_empty());
    let mut hosts: Vec<_> = written.map(|host| full_host(host, item.home)).collect();
    let needs_host = row.needs_host_in.has(&listener.name)
        || listener.name.is_empty() && !row.needs_host_in.0.is_empty();
    if hosts.is_empty() && !needs_host {
        hosts.push(ANY_HOST.to_owned());
    }
    hosts
}

fn conditions<'t>(item: &Object<'t>, row: &Takes, start: Node<'t>) -> Vec<(String, Node<'t>)> {
    let mut marks = vec![row.apart_by.fields(item.resource.0).len().to_string()];
    for (key, value) in item
        .resource
        .annotations()
        .into_iter()
        .flat_map(Node::entries)
    {
        if row.marks.has(key) {
            marks.push(format!("{key}={}", value.text()));
        }
    }
    let mut conditions = Vec::new();
    for rule in if row.rules.is_empty() {
        vec![start]
    } else {
        row.rules.nodes(start)
    } {
        let mut matches = row.matches.nodes(rule);
        if matches.is_empty() {
            matches.push(rule);
        }
        for field in matches {
            let mut terms = marks.clone();
            if field.id() != rule.id() || !row.terms.0.is_empty() {
                add_terms(field, "", row, &mut terms);
            }
            terms.sort_unstable();
            conditions.push((terms.join("\n"), field));
        }
    }
    conditions
}

/// Spells out each scalar below the node as `path.type=Exact`.
fn add_terms(node: Node<'_>, path: &str, row: &Takes, terms: &mut Vec<String>) {
    if !node.kind().is_collection() {
        let term = format!("{path}={}", node.text());
        if !node.text().is_empty() && !row.defaults.has(&term) {
            terms.push(term);
        }
    }
    for child in node.children() {
        let key = child.key().unwrap_or(child.text_at(&["name"]));
        if !path.is_empty() {
            add_terms(child, &format!("{path}.{key}"), row, terms);
        } else if is_term(key, &row.terms) {
            add_terms(child, key, row, terms);
        }
    }
}

/// A match may have a name, which is no condition.
fn is_term(key: &str, listed: &Words) -> bool {
    if listed.0.is_empty() {
        key != "name"
    } else {
        listed.has(key)
    }
}
