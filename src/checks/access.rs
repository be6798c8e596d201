//! `write-access`: a binding that lets the input's pods change objects where another side lives.

use foldhash::{HashMap, HashSet};

use super::finding::{Finding, described, is_checked, name_field};
use crate::diagnostics::Code;
use crate::graph::{Graph, Link, Lookup, Object, ObjectId, Place};
use crate::yaml::Node;

const RBAC: &str = "rbac.authorization.k8s.io";
/// The roles that every cluster has, and that can write.
const WRITING_ROLES: [&str; 3] = ["cluster-admin", "admin", "edit"];

/// The names by which a binding can mean the input's pods, each with one item that runs under it.
#[derive(Default)]
struct Identities(HashMap<String, ObjectId>);

impl Identities {
    fn of(graph: &Graph<'_>) -> Self {
        let mut identities = Self::default();
        for (id, item) in graph
            .objects
            .input()
            .filter(|(id, _)| is_checked(graph, *id) && graph.outline(*id).is_workload)
        {
            for pod in &graph.outline(id).pods {
                let names = [
                    pod.text_at(&["serviceAccountName"]),
                    pod.text_at(&["serviceAccount"]),
                    "default",
                ];
                identities.add(
                    id,
                    item.home,
                    names
                        .into_iter()
                        .find(|name| !name.is_empty())
                        .unwrap_or(""),
                );
            }
            // Under kustomize a pod may still have its account's earlier name.
            for target in graph
                .edges_from(id)
                .iter()
                .filter(|edge| edge.is_reference())
                .flat_map(|edge| edge.reach.objects())
            {
                let account = graph.objects.get(*target);
                if account.is("", "ServiceAccount") {
                    identities.add(id, account.home, &account.name);
                }
            }
        }
        identities
    }

    fn add(&mut self, item: ObjectId, namespace: &str, account: &str) {
        let own = [
            format!("system:serviceaccount:{namespace}:{account}"),
            format!("system:serviceaccounts:{namespace}"),
        ];
        for name in own
            .into_iter()
            .chain(["system:serviceaccounts", "system:authenticated"].map(str::to_owned))
        {
            self.0.entry(name).or_insert(item);
        }
    }

    /// An item whose pods are among the binding's subjects.
    fn bound_by(&self, graph: &Graph<'_>, id: ObjectId) -> Option<ObjectId> {
        let binding = graph.objects.get(id);
        let mut names = Vec::new();
        let edges = graph
            .edges_from(id)
            .iter()
            .filter(|edge| matches!(edge.link, Link::Name { .. }));
        let reached: HashMap<_, _> = edges
            .filter_map(|edge| Some((edge.field, *edge.reach.objects().first()?)))
            .collect();
        for subject in binding
            .resource
            .0
            .get("subjects")
            .into_iter()
            .flat_map(Node::children)
        {
            let Some(name) = subject.get("name") else {
                continue;
            };
            let (namespace, name) = match (reached.get(&name.id()), subject.text_at(&["namespace"]))
            {
                (Some(account), _) => (
                    graph.objects.get(*account).home,
                    &*graph.objects.get(*account).name,
                ),
                (None, _) if subject.text_at(&["kind"]) != "ServiceAccount" => {
                    names.push(name.text().to_owned());
                    continue;
                }
                (None, "") => (binding.home, name.text()),
                (None, namespace) => (namespace, name.text()),
            };
            names.push(format!("system:serviceaccount:{namespace}:{name}"));
        }
        names.iter().find_map(|name| self.0.get(name)).copied()
    }
}

/// One thing that a role can change, such as `patch deployments`.
fn write_in(role: &Object<'_>) -> Option<String> {
    for rule in role
        .resource
        .0
        .get("rules")
        .into_iter()
        .flat_map(Node::children)
    {
        let verb = listed_in(rule, "verbs").find(|verb| {
            matches!(
                *verb,
                "*" | "update" | "patch" | "delete" | "deletecollection"
            )
        });
        if let (Some(verb), Some(resource)) = (
            verb,
            listed_in(rule, "resources").find(|name| !matches!(*name, "events" | "leases")),
        ) {
            return Some(format!(
                "{} {}",
                if verb == "*" { "change" } else { verb },
                resource.replace('*', "anything")
            ));
        }
    }
    None
}

/// The words that a rule of a role lists under a key.
fn listed_in<'t>(rule: Node<'t>, key: &str) -> impl Iterator<Item = &'t str> {
    rule.get(key)
        .into_iter()
        .flat_map(Node::children)
        .map(Node::text)
}

/// What the binding's role can change.
fn granted_write(graph: &Graph<'_>, id: ObjectId) -> Option<String> {
    let root = graph.objects.get(id).resource.0;
    let kind = root.text_at(&["roleRef", "kind"]);
    let name = root.text_at(&["roleRef", "name"]);
    let lookup = Lookup {
        referrer: id,
        name,
        place: Place::Own,
        is_corrected: graph.objects.get(id).is_input(),
    };
    let roles = graph.objects.find(lookup, &|object| object.is(RBAC, kind));
    if roles.is_nothing() && kind == "ClusterRole" && WRITING_ROLES.contains(&name) {
        return Some("change nearly anything".to_owned());
    }
    let mut all = roles
        .objects()
        .iter()
        .copied()
        .chain(roles.objects().iter().flat_map(|role| {
            graph
                .label_edges_from(*role)
                .iter()
                .flat_map(|edge| edge.picked.items())
        }));
    all.find_map(|role| write_in(graph.objects.get(role)))
}

pub(super) fn find(graph: &Graph<'_>) -> Vec<Finding> {
    let objects = &graph.objects;
    let mut findings = Vec::new();
    let mut bindings = objects
        .items()
        .filter(|(_, item)| is_binding(item))
        .peekable();
    if bindings.peek().is_none() {
        return findings;
    }
    let theirs = objects
        .items()
        .filter(|(_, item)| item.side == 1 && item.is_deployed());
    let homes: HashSet<_> = theirs.flat_map(|(_, item)| [item.home, ""]).collect();
    let identities = Identities::of(graph);
    let mut blamed = HashSet::default();
    for (id, binding) in bindings.filter(|(_, binding)| homes.contains(binding.home)) {
        let Some(workload) = identities.bound_by(graph, id) else {
            continue;
        };
        let Some(write) = granted_write(graph, id) else {
            continue;
        };
        let place = if binding.home.is_empty() {
            "every namespace"
        } else {
            binding.home
        };
        let grant = format!(
            "{write} in {place}, and so where {} lives",
            objects.others[0].name
        );
        let help = "bind a role that only reads, or bind it only in a namespace that the input has to itself";
        if is_checked(graph, id) {
            let cause = format!(
                "this lets the pods of {} {grant}",
                described(objects, workload)
            );
            let field = binding
                .resource
                .0
                .get("roleRef")
                .unwrap_or(binding.resource.0);
            findings.push(Finding::error(Code::WriteAccess, id, field, cause, help).with(workload));
            blamed.insert(workload);
        } else if blamed.insert(workload) {
            let cause = format!("{} lets these pods {grant}", described(objects, id));
            let help = "give them a ServiceAccount of their own";
            findings.push(
                Finding::error(
                    Code::WriteAccess,
                    workload,
                    name_field(objects, workload),
                    cause,
                    help,
                )
                .with(id),
            );
        }
    }
    findings
}

fn is_binding(item: &Object<'_>) -> bool {
    item.group == RBAC && item.kind.ends_with("Binding") && item.is_deployed()
}
