//! `job-on-shared-state`: a pull request's migration must not change production's schema.

use foldhash::{HashMap, HashSet};

use super::super::passes::schedules;
use super::super::plan::Plan;
use super::super::remedy::selector;
use super::super::settings::Settings;
use super::super::treatments::Treatment;
use super::credentials::Holder;
use super::ledger::Ledger;
use super::stores::Use;
use crate::catalog::Purpose;
use crate::config::flow;
use crate::diagnostics::{Code, Problem};
use crate::graph::{Destination, Edge, Link, ObjectId, Store};
use crate::yaml::{Node, Value};

/// One field that leads to a store which the copy shares with production.
struct SharedStore<'t> {
    field: Node<'t>,
    described: String,
    /// It is a proxy's argument, and serves every container of the pod.
    is_for_whole_pod: bool,
}

struct Search<'a, 'g, 't> {
    plan: &'a Plan<'g, 't>,
    /// By the item that has the field.
    stores: HashMap<ObjectId, Vec<SharedStore<'t>>>,
    credentials: &'a HashSet<Holder>,
}

pub(super) fn ask<'t>(
    plan: &Plan<'_, 't>,
    settings: &Settings,
    accepted: &[Use<'_, 't>],
    credentials: &HashSet<Holder>,
    ledger: &mut Ledger<'_>,
) {
    let search = Search {
        plan,
        stores: shared_stores(plan, accepted),
        credentials,
    };
    for (id, item) in plan
        .copied()
        .filter(|(_, item)| !schedules::is_suspended(plan, settings, item))
    {
        let mut runners: Vec<_> = plan
            .graph
            .outline(id)
            .containers
            .iter()
            .copied()
            .filter(|container| migrates(*container))
            .collect();
        if item.facts.purpose() == Some(Purpose::Job) {
            runners = vec![item.resource.0];
        }
        for runner in runners {
            if let Some(store) = search.given_to(id, runner) {
                ask_about(plan, id, runner, &store, ledger);
            }
        }
    }
}

/// Whether it is an init container with `migrat` in its name or its command.
fn migrates(container: Node<'_>) -> bool {
    let words = ["command", "args"]
        .iter()
        .filter_map(|key| container.get(key))
        .flat_map(Node::children);
    let mut texts = words.chain(container.get("name")).map(Node::text);
    container.nearest_key() == Some("initContainers")
        && texts.any(|text| text.to_ascii_lowercase().contains("migrat"))
}

fn shared_stores<'t>(
    plan: &Plan<'_, 't>,
    accepted: &[Use<'_, 't>],
) -> HashMap<ObjectId, Vec<SharedStore<'t>>> {
    let graph = plan.graph;
    let mut stores: HashMap<_, Vec<_>> = HashMap::default();
    for found in accepted.iter().filter(|found| !found.store.is_mail) {
        let store = SharedStore {
            field: plan.node(found.address.field),
            described: format!("the original's {}", found.described()),
            is_for_whole_pod: found.address.destination == Destination::Instance,
        };
        stores.entry(found.address.from).or_default().push(store);
    }
    let is_shared = |object| plan.treatments.of(graph.objects.item_of(object)) == Treatment::Shared;
    let mut calls = Vec::new();
    for address in graph
        .outside_addresses()
        .iter()
        .filter(|address| address.store.is_some_and(|store| !store.is_mail))
    {
        if let Destination::Service(service) = address.destination
            && is_shared(service)
        {
            calls.push((address.from, address.field, service));
        }
    }
    for edge in graph
        .edges
        .iter()
        .filter(|edge| matches!(edge.link, Link::Address | Link::Variable))
    {
        for service in edge
            .reach
            .objects()
            .iter()
            .copied()
            .filter(|service| is_shared(*service))
        {
            if graph
                .pods_of(service)
                .iter()
                .any(|pods| graph.objects.get(*pods).kind == "StatefulSet")
            {
                calls.push((edge.from, edge.field, service));
            }
        }
    }
    for (from, field, service) in calls {
        let field = plan.node(field);
        let described = match graph.objects.get(from).resource.is_secret_field(field) {
            true => "a shared store that a secret value names".to_owned(),
            false => format!("the shared store {}", graph.objects.get(service).name),
        };
        stores.entry(from).or_default().push(SharedStore {
            field,
            described,
            is_for_whole_pod: false,
        });
    }
    stores
}

fn is_within(node: Node<'_>, outer: Node<'_>) -> bool {
    node.ancestors().any(|above| above.id() == outer.id())
}

impl Search<'_, '_, '_> {
    fn stores_in(&self, item: ObjectId) -> &[SharedStore<'_>] {
        self.stores.get(&item).map_or(&[], Vec::as_slice)
    }

    /// The first shared store that a Job, or one container of an item, is given.
    fn given_to(&self, item: ObjectId, runner: Node<'_>) -> Option<String> {
        let mut own = self.stores_in(item).iter();
        if let Some(store) =
            own.find(|store| store.is_for_whole_pod || is_within(store.field, runner))
        {
            return Some(store.described.clone());
        }
        let graph = self.plan.graph;
        let mut edges = graph.edges_from(item).iter().filter(|edge| {
            is_within(graph.field(edge), runner) || is_mounted(graph.field(edge), runner)
        });
        edges.find_map(|edge| self.given_by(edge))
    }

    /// The shared store that a reference to a ConfigMap or a Secret gives.
    fn given_by(&self, edge: &Edge) -> Option<String> {
        let graph = self.plan.graph;
        let holder = Holder::named_by(graph, edge)?;
        let field = graph.field(edge);
        let key = field
            .parent()
            .and_then(|reference| reference.get("key"))
            .map(Node::text);
        let target = edge.reach.objects().first().copied();
        let mut inside = target.into_iter().flat_map(|target| self.stores_in(target));
        if let Some(store) = inside.find(|store| key.is_none() || store.field.key() == key) {
            return Some(store.described.clone());
        }

        let is_shared = holder.kind == "Secret"
            && target.is_some_and(|target| {
                self.plan.treatments.of(graph.objects.item_of(target)) == Treatment::Shared
            });
        let takes_all = field
            .ancestors()
            .any(|above| above.key() == Some("envFrom"));
        let variable = field
            .ancestors()
            .find(|above| above.key() == Some("valueFrom"))
            .and_then(Node::parent);
        let is_for_store = variable
            .and_then(|variable| Store::named_by(variable.text_at(&["name"])))
            .is_some_and(|store| !store.is_mail);
        let is_originals = is_shared || self.credentials.contains(&holder);
        (is_originals && (takes_all || is_for_store))
            .then(|| format!("whatever the original's {} opens", holder.described()))
    }
}

/// Whether the field is in a volume that the container mounts.
fn is_mounted(field: Node<'_>, container: Node<'_>) -> bool {
    let volume = field
        .ancestors()
        .find(|above| above.key().is_none() && above.nearest_key() == Some("volumes"));
    let mut mounts = container
        .get("volumeMounts")
        .into_iter()
        .flat_map(Node::children);
    volume.is_some_and(|volume| {
        mounts.any(|mount| mount.text_at(&["name"]) == volume.text_at(&["name"]))
    })
}

fn ask_about(
    plan: &Plan<'_, '_>,
    id: ObjectId,
    runner: Node<'_>,
    store: &str,
    ledger: &mut Ledger<'_>,
) {
    let resource = plan.graph.objects.get(id).resource;
    let cause = format!(
        "this would run a pull request's code on {store}, and a migration would change production's schema"
    );
    let help = "give the copy a store of its own with `set` or `addresses`, or remove this from the copy; or `accept` this, if it changes nothing there";
    let problem = resource.blame_field(runner, Problem::new(cause).help(help));
    if ledger.is_accepted(Code::JobOnSharedState, &problem) {
        return ledger.share("store, for", &resource.reference().to_string());
    }
    let mut entry = vec![("select", Value::map(selector(plan.graph, id)))];
    if runner.id() != resource.id() {
        entry.push((
            "at",
            format!(
                "$pod.spec.initContainers.[name={}]",
                runner.text_at(&["name"])
            )
            .into(),
        ));
    }
    entry.push(("remove", true.into()));
    ledger.ask(
        Code::JobOnSharedState,
        problem.offer("patches", flow(&Value::map(entry))),
        vec![selector(plan.graph, id)],
    );
}
