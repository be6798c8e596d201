//! `broken-edge`, for a call that the original may make and that a policy keeps its copy from making.

use foldhash::{HashMap, HashSet};

use super::comparison::Comparison;
use super::edges::broken;
use crate::checks::calls::calls;
use crate::checks::finding::Finding;
use crate::checks::wiring::ports::ports;
use crate::graph::{Graph, Link, ObjectId};
use crate::resource::LabelSelector;
use crate::yaml::Node;

/// The policies of the copy and of the original, by the workloads that they apply to.
struct Policies<'a, 't> {
    graph: &'a Graph<'t>,
    /// Policies that pick the same pods are listed together.
    groups: Vec<Vec<ObjectId>>,
    groups_of: HashMap<ObjectId, Vec<usize>>,
}

/// One call to one port, which has a number and perhaps a name.
#[derive(Clone, Copy)]
struct Connection<'a> {
    caller: ObjectId,
    callee: ObjectId,
    port: [&'a str; 2],
    /// The copy's policies count, as well as the original's.
    has_copy: bool,
}

impl<'a, 't> Policies<'a, 't> {
    fn new(graph: &'a Graph<'t>) -> Self {
        let mut policies = Self {
            graph,
            groups: Vec::new(),
            groups_of: HashMap::default(),
        };
        let mut numbers = HashMap::default();
        for (id, item) in graph
            .objects
            .items()
            .filter(|(_, item)| item.side <= 1 && item.is_deployed())
        {
            if !item.is("networking.k8s.io", "NetworkPolicy") && !item.is_custom {
                continue;
            }
            for edge in graph
                .label_edges_from(id)
                .iter()
                .filter(|edge| !edge.row.peers && !edge.row.needs_terms && edge.row.of.0.is_empty())
            {
                let number = *numbers
                    .entry(edge.picked.key())
                    .or_insert(policies.groups.len());
                if number == policies.groups.len() {
                    policies.groups.push(Vec::new());
                    for item in edge.picked.items() {
                        policies.groups_of.entry(*item).or_default().push(number);
                    }
                }
                policies.groups[number].push(id);
            }
        }
        policies
    }

    fn of(&self, workload: ObjectId) -> impl Iterator<Item = ObjectId> {
        self.groups_of
            .get(&workload)
            .into_iter()
            .flatten()
            .flat_map(|number| &self.groups[*number])
            .copied()
    }

    /// A NetworkPolicy that keeps the connection from being made.
    fn blocking(&self, connection: Connection<'_>) -> Option<ObjectId> {
        let Connection { caller, callee, .. } = connection;
        for (way, peers, near, far) in [
            ("egress", "to", caller, callee),
            ("ingress", "from", callee, caller),
        ] {
            let applies = |id: &ObjectId| {
                let policy = self.graph.objects.get(*id);
                !policy.is_custom
                    && (connection.has_copy || !policy.is_input())
                    && isolates(policy.resource.0, way)
            };
            if !self.of(near).filter(applies).any(|policy| {
                let rules = self
                    .graph
                    .objects
                    .get(policy)
                    .resource
                    .0
                    .dig(&["spec", way])
                    .into_iter()
                    .flat_map(Node::children);
                let mut rules = rules.filter(|rule| has_port(*rule, connection.port));
                rules.any(|rule| self.has_peer(policy, rule.get(peers), far))
            }) && let Some(policy) = self.of(near).filter(applies).max()
            {
                return Some(policy);
            }
        }
        None
    }

    /// A rule with no peers is for all.
    fn has_peer(&self, policy: ObjectId, peers: Option<Node<'_>>, workload: ObjectId) -> bool {
        let mut peers = peers.into_iter().flat_map(Node::children).peekable();
        peers.peek().is_none()
            || peers.any(
                |peer| match (peer.get("podSelector"), peer.get("namespaceSelector")) {
                    (Some(pods), _) => self
                        .graph
                        .label_edges_from(policy)
                        .iter()
                        .any(|edge| edge.node.id() == pods.id() && edge.picked.has(workload)),
                    (None, Some(namespaces)) => {
                        let selector = LabelSelector::of_field(namespaces, &|_| true);
                        self.graph
                            .objects
                            .picks_namespace(&selector, self.graph.objects.get(workload).home)
                    }
                    (None, None) => false,
                },
            )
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

fn has_port(rule: Node<'_>, port: [&str; 2]) -> bool {
    ports(Some(rule)).next().is_none() || port == ["", ""] || ports(Some(rule)).any(|entry| {
        let first = entry.text_at(&["port"]);
        let last = entry.text_at(&["endPort"]);
        let in_range = matches!([first, port[0], last].map(str::parse::<u16>), [Ok(first), Ok(port), Ok(last)] if (first..=last).contains(&port));
        first.is_empty() || port.contains(&first) || in_range
    })
}

/// The ports of `callee` that a Service leads to. One with neither number nor name stands for any.
fn target_ports<'t>(graph: &Graph<'t>, service: ObjectId, callee: ObjectId) -> Vec<[&'t str; 2]> {
    let service = graph.objects.get(service);
    let mut targets = Vec::new();
    for entry in ports(service.resource.0.get("spec").filter(|_| service.is_item())) {
        let target = entry
            .get("targetPort")
            .or(entry.get("port"))
            .map_or("", Node::text);
        let declared = graph
            .outline(callee)
            .containers
            .iter()
            .flat_map(|container| ports(Some(*container)));
        let mut declared =
            declared.map(|port| [port.text_at(&["containerPort"]), port.text_at(&["name"])]);
        targets.push(
            declared
                .find(|port| port.contains(&target))
                .unwrap_or([target, target]),
        );
    }
    if targets.is_empty() {
        vec![["", ""]]
    } else {
        targets
    }
}

pub(super) fn find(comparison: &Comparison<'_, '_>) -> Vec<Finding> {
    let before = comparison.before;
    let policies = Policies::new(comparison.after);
    let mut findings = Vec::new();
    let governing: Vec<_> = before
        .objects
        .items()
        .map(|(id, _)| id)
        .filter(|id| {
            before.objects.get(*id).is_custom
                && before
                    .objects
                    .get(*id)
                    .facts
                    .governs(before.objects.get(*id).resource.0)
        })
        .collect();
    if policies.groups.is_empty() && governing.is_empty() {
        return findings;
    }
    let mut seen = HashSet::default();
    for call in calls(before) {
        for (caller, copy) in call
            .callers
            .iter()
            .filter_map(|caller| Some((*caller, comparison.copy(*caller)?)))
        {
            for (service, edge) in &call.services {
                for callee in before
                    .pods_of(*service)
                    .iter()
                    .filter(|callee| **callee != caller && seen.insert((caller, **callee)))
                {
                    let policy = network_policy(comparison, &policies, [caller, *service, *callee])
                        .or_else(|| {
                            other_policy(comparison, &policies, &governing, caller, *callee)
                        });
                    let Some(policy) = policy else { continue };
                    let cause = format!(
                        "{} would keep the copy from calling {}",
                        comparison.described(policy),
                        comparison.described(*callee)
                    );
                    let field = if call.holder == caller {
                        before.field(edge)
                    } else {
                        before.objects.get(caller).resource.0
                    };
                    let mut finding = broken(comparison, copy, field, cause, *callee);
                    finding.help =
                        "copy what it calls too, or let the original's policy admit previews by their label".to_owned();
                    findings.push(finding);
                }
            }
        }
    }
    findings
}

/// The original's NetworkPolicy that lets the original make a call, while it or its copy stops the copy.
fn network_policy(
    comparison: &Comparison<'_, '_>,
    policies: &Policies<'_, '_>,
    [caller, service, callee]: [ObjectId; 3],
) -> Option<ObjectId> {
    target_ports(comparison.before, service, callee)
        .into_iter()
        .find_map(|port| {
            let now = Connection {
                caller: comparison.counterpart(caller),
                callee: comparison.counterpart(callee),
                port,
                has_copy: true,
            };
            let was = Connection {
                caller: comparison.original(caller),
                callee: comparison.original(callee),
                port,
                has_copy: false,
            };
            let policy = policies
                .blocking(now)
                .filter(|_| policies.blocking(was).is_none())?;
            comparison.old(policy)
        })
}

/// Another project's policy that will apply to the callee, and that knows the caller by something which its copy lacks.
fn other_policy(
    comparison: &Comparison<'_, '_>,
    policies: &Policies<'_, '_>,
    governing: &[ObjectId],
    caller: ObjectId,
    callee: ObjectId,
) -> Option<ObjectId> {
    let before = comparison.before;
    let after = comparison.after;
    let copy = comparison.counterpart(caller);
    let target = comparison.counterpart(callee);
    let selecting = policies
        .of(target)
        .filter(|id| after.objects.get(*id).is_custom && !after.objects.get(*id).is_input());
    let governing = governing
        .iter()
        .copied()
        .filter(|id| before.objects.get(*id).home == after.objects.get(target).home);
    selecting
        .filter_map(|id| comparison.old(id))
        .chain(governing)
        .find(|policy| {
            let peers = || {
                after
                    .label_edges_from(comparison.original(*policy))
                    .iter()
                    .filter(|edge| edge.row.peers)
            };
            let by_labels = peers().any(|edge| edge.picked.has(comparison.original(caller)))
                && !peers().any(|edge| edge.picked.has(copy));
            let by_name = before
                .edges_from(*policy)
                .iter()
                .any(|edge| match edge.link {
                    Link::Namespace | Link::LikelyNamespace | Link::NamespaceLabel => {
                        comparison.is_moved(copy)
                            && before.text(edge, &edge.name) == before.objects.get(caller).home
                    }
                    _ => {
                        edge.is_reference()
                            && edge.reach.objects().iter().any(|id| {
                                before.objects.get(*id).is("", "ServiceAccount")
                                    && comparison.copy(*id).is_some()
                                    && before
                                        .edges_from(caller)
                                        .iter()
                                        .any(|edge| edge.reach.objects().contains(id))
                            })
                    }
                });
            by_labels || by_name
        })
}
