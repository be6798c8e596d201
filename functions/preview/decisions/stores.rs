//! `outside-state`: a store outside the input, whose address the original has too.

use std::cell::LazyCell;

use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};

use super::super::plan::Plan;
use super::super::remedy::selector;
use super::super::treatments::Treatment;
use super::ledger::Ledger;
use crate::config::flow;
use crate::diagnostics::{Code, MASK, Problem, listed};
use crate::graph::{Destination, Graph, ObjectId, Options, OutsideAddress, Store};
use crate::resource::Resources;
use crate::yaml::Node;

/// One field that leads to an outside store.
#[derive(Clone)]
pub(super) struct Use<'g, 't> {
    pub address: &'g OutsideAddress,
    pub store: &'static Store,
    /// The store's own name. If the address is an ExternalName's, that is the host behind it.
    name: String,
    /// The field that has that name.
    named_at: Node<'t>,
    /// That field is a Secret's, so no message may show the name.
    is_secret: bool,
}

impl Use<'_, '_> {
    /// The store, for a message.
    pub fn described(&self) -> String {
        match self.is_secret {
            true => format!("{} that a secret value names", self.store.what),
            false => format!("{} {}", self.store.what, self.name),
        }
    }
}

/// Asks about each store once, and returns the uses that the config accepts.
pub(super) fn ask<'g, 't>(
    plan: &Plan<'g, 't>,
    original: &Resources,
    options: Options<'_>,
    ledger: &mut Ledger<'_>,
) -> Vec<Use<'g, 't>> {
    let of_original = LazyCell::new(|| names_in(&Graph::build(original, options)));
    let served: HashSet<_> = plan
        .graph
        .served_hosts()
        .filter(|served| served.row.routes)
        .map(|served| served.host.as_str())
        .collect();
    let mut open: IndexMap<String, Vec<Use<'_, '_>>> = IndexMap::new();
    let mut accepted = Vec::new();
    for address in plan
        .graph
        .outside_addresses()
        .iter()
        .filter(|address| is_in_copy(plan, address))
    {
        let Some(found) =
            outside_use(plan, address).filter(|found| !served.contains(found.name.as_str()))
        else {
            continue;
        };
        if plan.written.cover(found.named_at) && !of_original.contains(&found.name) {
            continue;
        }
        if ledger.is_accepted(Code::OutsideState, &placed(plan, &found, Problem::new(""))) {
            ledger.share(
                &found.store.what,
                if found.is_secret { MASK } else { &found.name },
            );
            accepted.push(found);
        } else {
            open.entry(found.name.clone()).or_default().push(found);
        }
    }
    // One ConfigMap may have a thousand stores, and as many readers.
    let mut users_of = HashMap::default();
    for uses in open.values() {
        let mut holders: Vec<_> = uses.iter().map(|found| found.address.from).collect();
        holders.dedup();
        let users = users_of
            .entry(holders)
            .or_insert_with_key(|holders| users(plan, holders));
        ask_about(plan, uses, users, ledger);
    }
    accepted
}

/// Each name that may be a store's.
fn names_in(graph: &Graph<'_>) -> HashSet<String> {
    let mut names: HashSet<_> = graph
        .outside_addresses()
        .iter()
        .map(|address| address.name.clone())
        .collect();
    for (id, _) in graph.objects.items() {
        names.extend(behind(graph, id).map(name_in));
    }
    names
}

fn name_in(field: Node<'_>) -> String {
    field.text().trim_end_matches('.').to_ascii_lowercase()
}

/// Whether the copy has the field, or reads the shared settings that have it.
fn is_in_copy(plan: &Plan<'_, '_>, address: &OutsideAddress) -> bool {
    let holder = plan.graph.objects.get(address.from);
    let is_settings = holder.is("", "ConfigMap") || holder.is("", "Secret");
    plan.keeps(address.from, address.field) || is_settings && !plan.readers(address.from).is_empty()
}

/// The field with the host or the IP address that a Service only stands for.
fn behind<'t>(graph: &Graph<'t>, service: ObjectId) -> Option<Node<'t>> {
    let object = graph.objects.get(service);
    let spec = object
        .resource
        .0
        .get("spec")
        .filter(|_| object.is_item() && object.is("", "Service"))?;
    if let Some(host) = spec.get("externalName") {
        return graph
            .edges_from(service)
            .iter()
            .all(|edge| edge.reach.is_nothing())
            .then_some(host);
    }
    let mut namesakes = graph
        .objects
        .named(&object.name)
        .map(|id| graph.objects.get(id));
    let endpoints = namesakes
        .find(|other| other.is_item() && other.is("", "Endpoints") && other.home == object.home)?;
    let subset = endpoints
        .resource
        .0
        .get("subsets")?
        .children()
        .next()
        .filter(|_| spec.get("selector").is_none())?;
    subset.get("addresses")?.children().next()?.get("ip")
}

/// The store that a Service's name or port speaks for.
fn store_of_service(service: Node<'_>) -> Option<&'static Store> {
    let mut ports = service
        .dig(&["spec", "ports"])
        .into_iter()
        .flat_map(Node::children);
    let by_port = ports.find_map(|port| Store::at_port(port.text_at(&["port"]).parse().ok()?));
    by_port.or_else(|| Store::named_by(service.text_at(&["metadata", "name"])))
}

fn outside_use<'g, 't>(plan: &Plan<'g, 't>, address: &'g OutsideAddress) -> Option<Use<'g, 't>> {
    let resource = plan.graph.objects.get(address.from).resource;
    let field = plan.node(address.field);
    if let Destination::Service(service) = address.destination {
        // To share a Service is a decision already.
        let named_at =
            behind(plan.graph, service).filter(|_| plan.treatments.is_copied(service))?;
        return Some(Use {
            address,
            store: address.store?,
            name: name_in(named_at),
            named_at,
            is_secret: named_at.is_concealed(),
        });
    }
    // In a new namespace a short name leads nowhere, which has a warning of its own.
    let mut users = plan.readers(address.from).iter().chain([&address.from]);
    if address.is_short() && users.all(|user| plan.treatments.of(*user) != Treatment::Prefixed) {
        return None;
    }
    let store = address
        .store
        .or_else(|| store_of_service(resource.0).filter(|_| field.key() == Some("externalName")))?;
    Some(Use {
        address,
        store,
        name: address.name.clone(),
        named_at: field,
        is_secret: resource.is_secret_field(field),
    })
}

fn placed(plan: &Plan<'_, '_>, found: &Use<'_, '_>, mut problem: Problem) -> Problem {
    problem.parts_mut().address = Some(found.name.clone());
    let resource = plan.graph.objects.get(found.address.from).resource;
    resource.blame_field(plan.node(found.address.field), problem)
}

/// The items that have an address and the workloads that read them, for a message.
fn users(plan: &Plan<'_, '_>, holders: &[ObjectId]) -> String {
    let mut users: IndexSet<_> = holders.iter().collect();
    users.extend(holders.iter().flat_map(|holder| plan.readers(*holder)));
    let resources = users.iter().map(|id| plan.graph.objects.get(**id).resource);
    listed(resources.map(|user| user.reference().to_string()), 6)
}

fn ask_about(plan: &Plan<'_, '_>, uses: &[Use<'_, '_>], users: &str, ledger: &mut Ledger<'_>) {
    let objects = &plan.graph.objects;
    let first = uses
        .iter()
        .find(|found| !found.is_secret)
        .unwrap_or(&uses[0]);

    let harm = if first.store.is_mail {
        "send real mail through"
    } else {
        "read and write"
    };
    let cause = format!(
        "the copy would {harm} the original's {}, which is used by {users}",
        first.described()
    );
    let help =
        "give the copy one of its own; or `accept` this, if every copy may use the original's";
    let mut problem = placed(plan, first, Problem::new(cause).help(help));

    let mut acceptances = vec![vec![("address", first.name.as_str().into())]];
    let mut own_store = ("addresses", first.name.as_str(), "YOUR-STORE-FOR-PREVIEWS");
    if first.is_secret {
        own_store = (
            "set",
            first.named_at.key().unwrap_or("NAME"),
            "VALUE-FOR-PREVIEWS",
        );
        acceptances.clear();
        for found in uses {
            let path = plan
                .node(found.address.field)
                .path(objects.get(found.address.from).resource.id());
            acceptances.push(
                [
                    selector(plan.graph, found.address.from),
                    vec![("field", path.into())],
                ]
                .concat(),
            );
        }
    }
    let (key, old, new) = own_store;
    problem
        .parts_mut()
        .settings
        .push((key, format!("{{{}: {new}}}", flow(&old.into()))));
    ledger.ask(Code::OutsideState, problem, acceptances);
}
