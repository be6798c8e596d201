//! Whether a set of NetworkPolicies lets one workload call another.
//!
//! A namespace may have thousands of policies and of calls, so no call goes through each policy. Policies for the same
//! pods form one group, and a selector that picks few pods is looked up by those pods.

use std::cell::RefCell;
use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use super::calls::PodPort;
use super::finding::sort_key;
use super::wiring::ports::ports;
use crate::graph::{Graph, Object, ObjectId, Picked};
use crate::resource::LabelSelector;
use crate::yaml::Node;

/// A selector that picks more workloads than this is asked, and not looked up.
const FEW: usize = 16;

/// What a selector of namespaces does with one whose labels the input does not show.
#[derive(Clone, Copy, PartialEq)]
pub enum Unlabelled {
    MayBePicked,
    IsNotPicked,
}

/// Things that each go with a selector, by the workloads that it picks.
struct ByWorkload<'a, T> {
    narrow: HashMap<ObjectId, Vec<T>>,
    /// By the namespace that the selector picks in, which is empty if there may be several.
    broad: HashMap<&'a str, Vec<(&'a Picked, T)>>,
}

impl<T> Default for ByWorkload<'_, T> {
    fn default() -> Self {
        Self {
            narrow: HashMap::default(),
            broad: HashMap::default(),
        }
    }
}

impl<'a, T: Copy> ByWorkload<'a, T> {
    fn add(&mut self, picked: &'a Picked, namespaces: &[&'a str], thing: T) {
        if picked.items().nth(FEW).is_some() {
            let namespace = if let [only] = namespaces { only } else { "" };
            return self
                .broad
                .entry(namespace)
                .or_default()
                .push((picked, thing));
        }
        for workload in picked.items() {
            self.narrow.entry(workload).or_default().push(thing);
        }
    }

    fn of(&self, workload: ObjectId, home: &'a str) -> impl Iterator<Item = T> {
        let broad = [home, ""]
            .into_iter()
            .filter_map(|namespace| self.broad.get(namespace))
            .flatten();
        let broad = broad
            .filter(move |(picked, _)| picked.has(workload))
            .map(|(_, thing)| *thing);
        self.narrow
            .get(&workload)
            .into_iter()
            .flatten()
            .copied()
            .chain(broad)
    }
}

/// The rules of all the policies that pick the same pods, in one direction.
struct Group<'a, 't> {
    /// The policy that a message names.
    policy: ObjectId,
    for_pods: ByWorkload<'a, Node<'t>>,
    /// An empty selector is for every peer.
    for_namespaces: Vec<(LabelSelector, Node<'t>)>,
    /// Those that need a label on a namespace, and so may hold for any whose labels are unknown.
    for_unlabelled: Vec<Node<'t>>,
    /// Whether those two admit a namespace at a port, for each that has been asked about.
    admitted: RefCell<HashMap<(&'t str, PodPort<'t>), bool>>,
}

/// The policies for what comes in, or for what goes out.
#[derive(Default)]
struct Direction<'a, 't> {
    groups: Vec<Group<'a, 't>>,
    groups_of: ByWorkload<'a, usize>,
}

pub struct Policies<'a, 't> {
    graph: &'a Graph<'t>,
    egress: Direction<'a, 't>,
    ingress: Direction<'a, 't>,
    /// Each selector of pods in any of them, once.
    selectors: ByWorkload<'a, usize>,
    unlabelled: Unlabelled,
}

impl<'a, 't> Policies<'a, 't> {
    /// The policies of the graph that pass a test.
    pub fn new(
        graph: &'a Graph<'t>,
        counts: &dyn Fn(&Object<'_>) -> bool,
        unlabelled: Unlabelled,
    ) -> Self {
        let all = graph.objects.items().filter(|(_, item)| {
            item.is("networking.k8s.io", "NetworkPolicy") && item.is_deployed() && counts(item)
        });
        let mut items: Vec<_> = all.map(|(id, _)| id).collect();
        items.sort_by_key(|id| (graph.objects.get(*id).is_input(), sort_key(graph, *id)));

        let mut selectors = ByWorkload::default();
        let mut seen = HashSet::default();
        for edge in items.iter().flat_map(|id| graph.label_edges_from(*id)) {
            if seen.insert(edge.picked.key()) {
                selectors.add(&edge.picked, &edge.namespaces, seen.len());
            }
        }
        let egress = Direction::new(graph, &items, "egress", "to");
        let ingress = Direction::new(graph, &items, "ingress", "from");
        Self {
            graph,
            egress,
            ingress,
            selectors,
            unlabelled,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.egress.groups.is_empty() && self.ingress.groups.is_empty()
    }

    /// A policy that keeps the call from being made.
    pub fn blocking(
        &self,
        caller: ObjectId,
        callee: ObjectId,
        port: PodPort<'t>,
    ) -> Option<ObjectId> {
        self.blocking_in(&self.egress, caller, callee, port)
            .or_else(|| self.blocking_in(&self.ingress, callee, caller, port))
    }

    fn blocking_in(
        &self,
        direction: &Direction<'a, 't>,
        own: ObjectId,
        peer: ObjectId,
        port: PodPort<'t>,
    ) -> Option<ObjectId> {
        let mut first = None;
        for number in direction
            .groups_of
            .of(own, self.graph.objects.get(own).home)
        {
            if self.admits(&direction.groups[number], peer, port) {
                return None;
            }
            first = Some(first.map_or(number, |first: usize| first.min(number)));
        }
        first.map(|number| direction.groups[number].policy)
    }

    fn admits(&self, group: &Group<'a, 't>, peer: ObjectId, port: PodPort<'t>) -> bool {
        let home = self.graph.objects.get(peer).home;
        if group
            .for_pods
            .of(peer, home)
            .any(|rule| has_port(rule, port))
        {
            return true;
        }
        let mut admitted = group.admitted.borrow_mut();
        *admitted
            .entry((home, port))
            .or_insert_with(|| self.admits_namespace(group, home, port))
    }

    fn admits_namespace(&self, group: &Group<'a, 't>, home: &str, port: PodPort<'_>) -> bool {
        let objects = &self.graph.objects;
        let is_picked = group.for_namespaces.iter().any(|(selector, rule)| {
            has_port(*rule, port) && objects.picks_namespace(selector, home)
        });
        let may_be_picked = self.unlabelled == Unlabelled::MayBePicked
            && !group.for_unlabelled.is_empty()
            && !objects
                .named(home)
                .any(|id| objects.get(id).is("", "Namespace"));
        is_picked
            || may_be_picked
                && group
                    .for_unlabelled
                    .iter()
                    .any(|rule| has_port(*rule, port))
    }

    /// All by which these policies can tell one workload from another.
    pub fn sort_of(&self, workload: ObjectId) -> impl Eq + Hash + use<'t> {
        let home = self.graph.objects.get(workload).home;
        (home, self.selectors.of(workload, home).collect::<Vec<_>>())
    }
}

impl<'a, 't> Direction<'a, 't> {
    /// `way` is the key of a policy's rules, and `peers` that of a rule's peers.
    fn new(graph: &'a Graph<'t>, policies: &[ObjectId], way: &str, peers: &str) -> Self {
        let mut direction = Self::default();
        let mut numbers = HashMap::default();
        for policy in policies {
            let root = graph.objects.get(*policy).resource.0;
            let Some(own) = graph
                .label_edges_from(*policy)
                .iter()
                .find(|edge| !edge.row.peers)
                .filter(|_| isolates(root, way))
            else {
                continue;
            };
            let number = *numbers
                .entry(own.picked.key())
                .or_insert(direction.groups.len());
            if number == direction.groups.len() {
                direction
                    .groups_of
                    .add(&own.picked, &own.namespaces, number);
                direction.groups.push(Group {
                    policy: *policy,
                    for_pods: ByWorkload::default(),
                    for_namespaces: Vec::new(),
                    for_unlabelled: Vec::new(),
                    admitted: RefCell::default(),
                });
            }
            let rules = root
                .dig(&["spec", way])
                .into_iter()
                .flat_map(Node::children);
            direction.groups[number].add_rules(graph, *policy, rules, peers);
        }
        direction
    }
}

impl<'a, 't> Group<'a, 't> {
    fn add_rules(
        &mut self,
        graph: &'a Graph<'t>,
        policy: ObjectId,
        rules: impl Iterator<Item = Node<'t>>,
        peers: &str,
    ) {
        let edges: HashMap<_, _> = graph
            .label_edges_from(policy)
            .iter()
            .map(|edge| (edge.node.id(), edge))
            .collect();
        let catalog = graph.objects.resources.catalog();
        for rule in rules {
            let peers: Vec<_> = rule
                .get(peers)
                .into_iter()
                .flat_map(Node::children)
                .collect();
            // With some networks a block of addresses holds for pods too, unless it takes pains to leave some out.
            if peers.is_empty()
                || peers.iter().any(|peer| {
                    peer.get("ipBlock")
                        .is_some_and(|block| block.get("except").is_none())
                })
            {
                self.for_namespaces.push((LabelSelector::default(), rule));
            }
            for peer in peers {
                let namespaces = peer
                    .get("namespaceSelector")
                    .map(|field| LabelSelector::of_field(field, &|_| true));
                if namespaces
                    .iter()
                    .flat_map(LabelSelector::requirements)
                    .any(|(label, _)| catalog.name_label(label).is_none())
                {
                    self.for_unlabelled.push(rule);
                }
                match peer
                    .get("podSelector")
                    .and_then(|field| edges.get(&field.id()))
                {
                    Some(edge) => self.for_pods.add(&edge.picked, &edge.namespaces, rule),
                    None => self
                        .for_namespaces
                        .extend(namespaces.map(|selector| (selector, rule))),
                }
            }
        }
    }
}

/// Whether a NetworkPolicy limits traffic in this direction.
fn isolates(policy: Node<'_>, way: &str) -> bool {
    match policy
        .dig(&["spec", "policyTypes"])
        .filter(|types| types.children().next().is_some())
    {
        Some(types) => types
            .children()
            .any(|listed| listed.text().eq_ignore_ascii_case(way)),
        None => {
            way == "ingress"
                || policy
                    .dig(&["spec", way])
                    .is_some_and(|rules| rules.children().next().is_some())
        }
    }
}

fn has_port(rule: Node<'_>, port: PodPort<'_>) -> bool {
    if ports(Some(rule)).next().is_none() || port == PodPort::default() {
        return true;
    }
    ports(Some(rule)).any(|entry| {
        let first = entry.text_at(&["port"]);
        let numbers = [first, port.number, entry.text_at(&["endPort"])].map(str::parse::<u16>);
        let is_in_range =
            matches!(numbers, [Ok(first), Ok(port), Ok(last)] if (first..=last).contains(&port));
        first.is_empty() || first == port.number || first == port.name || is_in_range
    })
}
