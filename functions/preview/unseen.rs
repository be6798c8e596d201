//! A Service that the input lacks, and whose name begins with that of a chart or of an unknown kind, is made for that.

use foldhash::{HashMap, HashSet};

use crate::graph::{Destination, Graph, Link, Object, Unseen};

pub fn find(graph: &Graph<'_>) -> Vec<Unseen> {
    let mut makers = HashMap::default();
    for (_, item) in graph
        .objects
        .input()
        .filter(|(_, item)| item.is_custom && item.is_deployed())
    {
        for start in starts_of_names(item) {
            makers.entry((item.home, start)).or_insert(item);
        }
    }
    if makers.is_empty() {
        return Vec::new();
    }
    let mut seen = HashSet::default();
    let mut unseen = Vec::new();
    for (namespace, name) in absent_services(graph) {
        let ends = name
            .match_indices('-')
            .map(|(at, _)| at)
            .chain([name.len()])
            .rev();
        let mut starts = ends.map(|end| &name[..end]);
        let Some((start, maker)) =
            starts.find_map(|start| Some((start, *makers.get(&(namespace.as_str(), start))?)))
        else {
            continue;
        };
        if seen.insert((maker.resource.id(), name.clone())) {
            let is_derived = start == maker.name;
            let name = if is_derived {
                &name[start.len()..]
            } else {
                &name
            };
            unseen.push(Unseen {
                maker: maker.resource.id(),
                name: name.to_owned(),
                is_derived,
            });
        }
    }
    unseen
}

fn starts_of_names<'t>(item: &Object<'t>) -> Vec<&'t str> {
    let root = item.resource.0;
    let has_other_job = item.facts.entries().any(|entry| {
        entry.fetches.is_some() || entry.owns_outside.is_some() || entry.purpose.is_some()
    });
    if !item.facts.is_known() && !has_other_job {
        return vec![item.resource.name()];
    }
    let fields = item
        .facts
        .entries()
        .flat_map(|entry| entry.makes_unseen.nodes(root));
    fields.map(|field| field.text()).collect()
}

/// The namespace and the name of each Service that is mentioned, and is not there.
fn absent_services(graph: &Graph<'_>) -> Vec<(String, String)> {
    let mut absent = Vec::new();
    for edge in graph.edges.iter().filter(|edge| edge.reach.is_nothing()) {
        let namespace = match &edge.wanted_target {
            Some(wanted) if wanted.kind == "Service" => Some(wanted.namespace.as_str().into()),
            None if edge.link == Link::Address => graph.given_namespace(edge),
            _ => None,
        };
        absent.extend(namespace.map(|namespace| {
            (
                namespace.into_owned(),
                graph.text(edge, &edge.name).into_owned(),
            )
        }));
    }
    for address in graph
        .outside_addresses()
        .iter()
        .filter(|address| address.destination == Destination::Host)
    {
        let home = graph.objects.get(address.from).home;
        let (name, namespace) = address
            .name
            .split_once('.')
            .unwrap_or((&address.name, home));
        absent.push((namespace.to_owned(), name.to_owned()));
    }
    absent
}
