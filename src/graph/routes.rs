//! The requests from outside the cluster that each item takes.

use std::sync::Arc;

use foldhash::HashMap;

use super::object::{Object, ObjectId};
use super::objects::Objects;
use super::served::{Served, served_names};
use crate::catalog::{CatchAll, HostForm, Paths};
use crate::yaml::Node;

/// The host of a route that names none.
pub const ANY_HOST: &str = "*";

/// One host of one item.
pub struct Route<'t> {
    pub item: ObjectId,
    /// The field with the host or, if there is none, the map that would have it.
    pub node: Node<'t>,
    /// In lower case. It may be a wildcard, or have no dot.
    pub host: String,
    /// Never empty: a route that gives no path has `/`. The hosts of one list share them.
    pub paths: Arc<[&'t str]>,
    /// Two routes of different classes do not meet. Empty if it states none.
    pub class: &'t str,
    /// The namespace and name of each gateway that it is attached to, where those have addresses of their own.
    pub gateways: Vec<(&'t str, &'t str)>,
    /// It is a gateway's, and hands the requests on to other routes.
    pub listens: bool,
    /// It shares its host and path with another on purpose.
    pub is_shared: bool,
    /// The catalog's row, if it names no host.
    pub catch_all: Option<&'static CatchAll>,
}

/// What the items of one side serve, in their order.
pub fn served_by<'t>(objects: &Objects<'t>, side: u8) -> Vec<Served<'t>> {
    let resources = side.checked_sub(1).map_or(objects.resources, |other| {
        objects.others[usize::from(other)].resources
    });
    served_names(resources)
}

/// `of_input` is what the input serves.
pub fn find<'t>(objects: &Objects<'t>, of_input: &[Served<'t>]) -> Vec<Route<'t>> {
    let of_others: Vec<_> = (1..=objects.others.len() as u8)
        .map(|side| served_by(objects, side))
        .collect();
    let mut waiting: Vec<_> = [of_input]
        .into_iter()
        .chain(of_others.iter().map(Vec::as_slice))
        .collect();
    let mut routes = Vec::new();
    for (id, item) in objects.items() {
        let rest = &mut waiting[usize::from(item.side)];
        let count = rest
            .iter()
            .take_while(|served| served.resource.id() == item.resource.id())
            .count();
        let hosts = rest.split_off(..count).unwrap_or_default();
        if item.is_deployed() {
            add_routes(id, item, hosts, &mut routes);
        }
    }
    routes
}

fn add_routes<'t>(
    id: ObjectId,
    item: &Object<'t>,
    hosts: &[Served<'t>],
    routes: &mut Vec<Route<'t>>,
) {
    let root = item.resource.0;
    if hosts.is_empty()
        && item
            .facts
            .entries()
            .all(|entry| entry.serves_all.is_empty())
    {
        return;
    }
    let parents: Vec<_> = item
        .facts
        .entries()
        .flat_map(|entry| entry.gateways.nodes(root))
        .collect();
    let gateways: Vec<_> = parents
        .iter()
        .filter(|parent| parent.text_at(&["kind"]) != "Service")
        .map(|parent| {
            let namespace = parent.text_at(&["namespace"]);
            (
                if namespace.is_empty() {
                    item.home
                } else {
                    namespace
                },
                parent.text_at(&["name"]),
            )
        })
        .collect();
    // A route whose parents are all Services only steers calls inside a mesh.
    if gateways.is_empty() && !parents.is_empty() {
        return;
    }
    let class = item
        .facts
        .entries()
        .flat_map(|entry| entry.class.nodes(root))
        .next()
        .map_or("", Node::text);
    let is_shared = item
        .facts
        .entries()
        .any(|entry| entry.shares_routes_when.any(root, root));
    let route = |node, host, paths| Route {
        item: id,
        node,
        host,
        paths,
        class,
        gateways: gateways.clone(),
        listens: false,
        is_shared,
        catch_all: None,
    };
    let mut shared_paths = HashMap::<_, Arc<[&str]>>::default();
    for Served {
        host, node, row, ..
    } in hosts.iter().filter(|served| served.row.routes)
    {
        let holder = node.map_around().unwrap_or(root);
        let paths = match row.form {
            HostForm::Rule => paths_in_rule(node.text()).into(),
            _ => Arc::clone(
                shared_paths
                    .entry(holder.id())
                    .or_insert_with(|| paths_at(&row.paths, holder).into()),
            ),
        };
        routes.push(Route {
            listens: row.listens,
            ..route(*node, host.clone(), paths)
        });
    }
    for row in item.facts.entries().flat_map(|entry| &entry.serves_all) {
        for map in row
            .path
            .nodes(root)
            .into_iter()
            .filter(|map| row.when.holds(&row.unless, *map, root))
        {
            routes.push(Route {
                catch_all: Some(row),
                ..route(map, ANY_HOST.to_owned(), paths_at(&row.paths, map).into())
            });
        }
    }
}

fn paths_at<'t>(paths: &Paths, map: Node<'t>) -> Vec<&'t str> {
    or_root(
        paths
            .nodes(map)
            .into_iter()
            .flat_map(|path| match path.text() {
                rule if rule.contains('(') && rule.contains('`') => paths_in_rule(rule),
                path => vec![path],
            }),
    )
}

fn paths_in_rule(rule: &str) -> Vec<&str> {
    let calls = ["PathPrefix(", "Path(", "PathRegexp("]
        .into_iter()
        .flat_map(|call| rule.split(call).skip(1));
    or_root(calls.filter_map(|arguments| arguments.split(['`', '"']).nth(1)))
}

/// A final slash makes no other path.
fn or_root<'t>(paths: impl Iterator<Item = &'t str>) -> Vec<&'t str> {
    let paths: Vec<_> = paths
        .map(|path| {
            Some(path.trim_end_matches(['/', '*']))
                .filter(|path| !path.is_empty())
                .unwrap_or("/")
        })
        .collect();
    if paths.is_empty() { vec!["/"] } else { paths }
}

#[cfg(test)]
mod tests {
    use super::paths_in_rule;

    #[test]
    fn a_rule_has_the_paths_that_it_tests_or_else_the_root() {
        assert_eq!(
            paths_in_rule("Host(`a`) && (PathPrefix(`/api/`) || Path(\"/x\"))"),
            ["/api", "/x"]
        );
        assert_eq!(paths_in_rule("Host(`a`)"), ["/"]);
    }
}
