//! `same-object` and `shared-claim`: what the input and another side would both have.

use foldhash::{HashMap, HashSet};

use super::finding::{Finding, described, is_checked, name_field};
use crate::diagnostics::Code;
use crate::graph::{ANY_HOST, Graph, Object, ObjectId, Objects, Route};

pub(super) fn objects(graph: &Graph<'_>) -> Vec<Finding> {
    let objects = &graph.objects;
    let mut theirs = HashMap::default();
    for (id, object) in existing(objects).filter(|(_, object)| !object.is_input()) {
        theirs
            .entry((object.group, object.kind, object.home, &*object.name))
            .or_insert(id);
    }
    let mut blamed = HashSet::default();
    let mut findings = Vec::new();
    for (id, object) in existing(objects).filter(|(_, object)| object.is_input()) {
        let Some(other) = theirs.get(&(object.group, object.kind, object.home, &*object.name))
        else {
            continue;
        };
        let item = objects.item_of(id);
        // What an item makes is the same for the same reason.
        if !blamed.insert(item) {
            continue;
        }
        let subject = if id == item {
            "this object".to_owned()
        } else {
            format!("the {} that this makes", object.kind)
        };
        let cause = format!(
            "{subject} is also {}, so applying or deleting one changes the other",
            described(objects, *other)
        );
        let field = object
            .making
            .and_then(|making| making.given_at)
            .map(|field| objects.resources.tree.node(field));
        let help = "give it another name or namespace, or leave it out";
        findings.push(
            Finding::error(
                Code::SameObject,
                item,
                field.unwrap_or(name_field(objects, item)),
                cause,
                help,
            )
            .with(*other),
        );
    }
    findings
}

/// The objects that will certainly be in the cluster.
fn existing<'a, 't>(objects: &'a Objects<'t>) -> impl Iterator<Item = (ObjectId, &'a Object<'t>)> {
    let all = objects
        .iter()
        .filter(|(_, object)| object.is_deployed() && !object.name.is_empty());
    all.filter(|(_, object)| object.making.is_none_or(|making| !making.row.perhaps))
}

/// Where requests come in. Two routes with the same, and with a path in common, take them from each other.
#[derive(PartialEq, Eq, Hash)]
struct Entrance<'a> {
    host: &'a str,
    gateway: Option<(&'a str, &'a str)>,
    listens: bool,
    /// A canary shares its requests with the main route on purpose, but not with another canary.
    is_shared: bool,
}

fn entrances<'a>(route: &'a Route<'_>) -> impl Iterator<Item = Entrance<'a>> {
    // A host leads to one address, whatever the gateway. Without one, each gateway is on its own.
    let is_by_gateway = route.host == ANY_HOST && !route.gateways.is_empty();
    let gateways = if is_by_gateway {
        route.gateways.iter().copied().map(Some).collect()
    } else {
        vec![None]
    };
    gateways.into_iter().map(|gateway| Entrance {
        host: &route.host,
        gateway,
        listens: route.listens,
        is_shared: route.is_shared,
    })
}

/// The routes of one entrance, by path: one of each class.
type ByPath<'a, 't> = HashMap<&'t str, Vec<&'a Route<'t>>>;

fn by_path<'a, 't>(routes: &[&'a Route<'t>]) -> ByPath<'a, 't> {
    let mut table = ByPath::default();
    for route in routes {
        for path in route.paths.iter() {
            let holders = table.entry(path).or_default();
            if holders.iter().all(|holder| holder.class != route.class) {
                holders.push(route);
            }
        }
    }
    table
}

fn clash<'t>(route: &Route<'t>, theirs: &ByPath<'_, 't>) -> Option<(&'t str, ObjectId)> {
    route.paths.iter().find_map(|path| {
        let mut others = theirs.get(path)?.iter();
        let other = others.find(|other| {
            other.class == route.class || other.class.is_empty() || route.class.is_empty()
        })?;
        Some((*path, other.item))
    })
}

pub(super) fn routes(graph: &Graph<'_>) -> Vec<Finding> {
    let objects = &graph.objects;
    let mut theirs: HashMap<Entrance<'_>, Vec<&Route<'_>>> = HashMap::default();
    for route in graph
        .routes()
        .iter()
        .filter(|route| !objects.get(route.item).is_input())
    {
        for entrance in entrances(route) {
            theirs.entry(entrance).or_default().push(route);
        }
    }
    // A route may have many hosts and many paths, so hosts that have the same paths share a table.
    let mut tables: HashMap<Vec<_>, ByPath<'_, '_>> = HashMap::default();
    let mut findings = Vec::new();
    for route in graph
        .routes()
        .iter()
        .filter(|route| is_checked(graph, route.item))
    {
        let found = entrances(route).find_map(|entrance| {
            let others = theirs.get(&entrance)?;
            let key = others.iter().map(|other| other.paths.as_ptr()).collect();
            clash(route, tables.entry(key).or_insert_with(|| by_path(others)))
        });
        let Some((path, other)) = found else { continue };
        let host = if route.host == ANY_HOST {
            "every host".to_owned()
        } else {
            format!("the host {}", route.host)
        };
        let path = if path == "/" {
            String::new()
        } else {
            format!(" at {path}")
        };
        let cause = format!(
            "{} serves {host}{path} too, so its requests may come here",
            described(objects, other)
        );
        findings.push(
            Finding::error(
                Code::SharedClaim,
                route.item,
                route.node,
                cause,
                "give this a host of its own",
            )
            .with(other),
        );
    }
    findings
}

pub(super) fn claims(graph: &Graph<'_>) -> Vec<Finding> {
    let objects = &graph.objects;
    let mut theirs = HashMap::default();
    let mut findings = Vec::new();
    let keyed = |id: ObjectId| {
        let place = move |is_namespaced| {
            if is_namespaced {
                objects.get(id).home
            } else {
                ""
            }
        };
        graph.outline(id).claims.iter().map(move |claim| {
            (
                (&*claim.row.what, place(claim.row.namespaced), &*claim.value),
                claim,
            )
        })
    };
    for (id, _) in objects
        .items()
        .filter(|(_, item)| !item.is_input() && item.is_deployed())
    {
        for (key, _) in keyed(id) {
            theirs.entry(key).or_insert(id);
        }
    }
    for (id, _) in objects.input().filter(|(id, _)| is_checked(graph, *id)) {
        let mut seen = HashSet::default();
        for (key, claim) in keyed(id) {
            let Some(other) = theirs.get(&key) else {
                continue;
            };
            // If both name an object that is there, the checks of objects and references have more to say.
            let names_object = graph
                .edges_from(id)
                .iter()
                .any(|edge| edge.field == claim.node.id() && !edge.reach.is_nothing());
            if !(claim.row.namespaced && names_object) && seen.insert(key) {
                let verb = if claim.row.when_written {
                    "writes to"
                } else {
                    "has"
                };
                let cause = format!(
                    "{} {verb} the {} {} too",
                    described(objects, *other),
                    claim.row.what,
                    claim.value
                );
                findings.push(
                    Finding::error(
                        Code::SharedClaim,
                        id,
                        claim.node,
                        cause,
                        "give this one of its own",
                    )
                    .with(*other),
                );
            }
        }
    }
    findings
}
