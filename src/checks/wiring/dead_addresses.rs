//! `dead-address`: an address in one of the input's namespaces that no Service has.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::horizon::Horizon;
use crate::checks::finding::{Finding, described, is_checked, sort_key};
use crate::diagnostics::{Code, listed};
use crate::graph::{Destination, Graph, OutsideAddress, has_public_suffix};

pub fn find(graph: &Graph<'_>) -> Vec<Finding> {
    let horizon = Horizon::of(graph);
    let placed = graph
        .objects
        .input()
        .filter(|(_, item)| !item.is_home_guessed);
    let stated: HashSet<_> = placed.map(|(_, item)| item.home).collect();
    let mut dead: BTreeMap<[&str; 2], Vec<&OutsideAddress>> = BTreeMap::new();
    for address in graph
        .outside_addresses()
        .iter()
        .filter(|address| address.destination == Destination::Host)
    {
        let Some([name, namespace]) =
            service_meant(&address.name, graph.objects.get(address.from).home)
        else {
            continue;
        };
        // With no namespace in the manifests, one in an address may be another than the app's.
        let is_in_input = horizon.namespaces.contains(namespace)
            && (address.is_short() || stated.contains(namespace));
        let is_known = name == "kubernetes"
            || horizon.may_be_made(name)
            || has_service(graph, name, namespace);
        if is_checked(graph, address.from) && is_in_input && !is_known {
            dead.entry([name, namespace]).or_default().push(address);
        }
    }
    dead.into_iter()
        .map(|([name, _], addresses)| finding(graph, name, addresses))
        .collect()
}

/// The name and the namespace of the Service, if the host is spelled like one's.
fn service_meant<'a>(host: &'a str, home: &'a str) -> Option<[&'a str; 2]> {
    match host.split('.').collect::<Vec<_>>()[..] {
        [name] => Some([name, home]),
        [name, namespace] if !has_public_suffix(host) => Some([name, namespace]),
        [name, namespace, "svc", ..] | [_, name, namespace, "svc", ..] => Some([name, namespace]),
        _ => None,
    }
}

fn has_service(graph: &Graph<'_>, name: &str, namespace: &str) -> bool {
    let mut namesakes = graph.objects.named(name).map(|id| graph.objects.get(id));
    namesakes.any(|object| object.is("", "Service") && object.home == namespace)
}

fn finding(graph: &Graph<'_>, name: &str, mut addresses: Vec<&OutsideAddress>) -> Finding {
    addresses.sort_by_key(|address| sort_key(graph, address.from));
    addresses.dedup_by_key(|address| address.from);
    let first = addresses[0];
    let field = graph.objects.resources.tree.node(first.field);
    let mut cause = match graph
        .objects
        .get(first.from)
        .resource
        .is_secret_field(field)
    {
        true => "this value has an address that no Service of the input has".to_owned(),
        false => format!("no Service of the input is called {name}, so this address leads nowhere"),
    };
    if addresses.len() > 1 {
        let others = addresses[1..]
            .iter()
            .map(|address| described(&graph.objects, address.from));
        cause += &format!("; it is also in {}", listed(others, 8));
    }
    let help = "correct the address or, if the Service is created another way, `accept` this";
    Finding::warning(Code::DeadAddress, first.from, field, cause, help)
}
