//! `needs-setup`, and `missing-object` for a short host name: what the cluster must provide for a copy.

use foldhash::{HashMap, HashSet};

use super::comparison::Comparison;
use crate::checks::finding::Finding;
use crate::diagnostics::Code;
use crate::graph::{Edge, Graph, Link, ObjectId};
use crate::yaml::{Node, NodeId};

const OR_ACCEPT: &str = "see that the cluster provides for this, and then `accept` it";

pub(super) fn find(comparison: &Comparison<'_, '_>) -> Vec<Finding> {
    let mut search = Search {
        comparison,
        findings: Vec::new(),
    };
    for (old, copy) in comparison.pairs() {
        search.claims(old, copy);
        search.outside_accounts(old, copy);
        for edge in comparison
            .after
            .edges_from(copy)
            .iter()
            .filter(|_| comparison.is_moved(copy))
        {
            search.permission(old, edge);
        }
    }
    search.short_hosts();
    search.certificates();
    search.cluster_objects();
    search.findings
}

struct Search<'c, 'a, 't> {
    comparison: &'c Comparison<'a, 't>,
    findings: Vec<Finding>,
}

impl Search<'_, '_, '_> {
    fn warn(&mut self, copy: ObjectId, field: Node<'_>, cause: String) {
        self.findings.push(Finding::warning(
            Code::NeedsSetup,
            copy,
            field,
            cause,
            OR_ACCEPT,
        ));
    }

    fn claims(&mut self, old: ObjectId, copy: ObjectId) {
        let before = self.comparison.before;
        for claim in before
            .outline(old)
            .claims
            .iter()
            .filter(|claim| !claim.row.consequence.is_empty())
        {
            if self.comparison.field(claim.node.id()).is_none() {
                let cause = format!(
                    "the copy gives up the {} {}, so {}",
                    claim.row.what, claim.value, claim.row.consequence
                );
                self.warn(self.comparison.original(old), claim.node, cause);
            }
        }
        for edge in before
            .label_edges_from(old)
            .iter()
            .filter(|edge| edge.row.of.has("", "PersistentVolume") && !edge.row.peers)
        {
            self.warn(
                copy,
                edge.node,
                "the copy needs a volume of its own that this selector picks".to_owned(),
            );
        }
    }

    fn outside_accounts(&mut self, old: ObjectId, copy: ObjectId) {
        let item = self.comparison.before.objects.get(old);
        for field in item
            .facts
            .entries()
            .flat_map(|entry| entry.trusted_by.nodes(item.resource.0))
        {
            self.warn(
                copy,
                field,
                "this cloud account has to trust the copy, which has another name or namespace"
                    .to_owned(),
            );
        }
    }

    /// The cluster's objects that provide for the original by its namespace, or hold a volume for one of its claims.
    fn cluster_objects(&mut self) {
        let comparison = self.comparison;
        let before = self.comparison.before;
        let left = self.comparison.left_namespaces();
        for (old, _) in before
            .objects
            .items()
            .filter(|(old, item)| item.home.is_empty() && comparison.copy(*old).is_none())
        {
            for edge in before.edges_from(old) {
                let cause = match edge.link {
                    _ if edge.is_namespace() && left.contains(&*before.text(edge, &edge.name)) => {
                        "this names the original's namespace, and not the copy's"
                    }
                    Link::Name { .. }
                        if edge.reach.objects().iter().any(|id| {
                            before.objects.get(*id).kind == "PersistentVolumeClaim"
                                && comparison.copy(*id).is_some()
                        }) =>
                    {
                        "this is for the original's claim, and the copy's needs another volume"
                    }
                    _ => continue,
                };
                self.warn(
                    comparison.original(old),
                    before.field(edge),
                    cause.to_owned(),
                );
            }
        }
    }

    /// A reference that used to stay in its namespace, and now leaves it.
    fn permission(&mut self, old: ObjectId, edge: &Edge) {
        let before = self.comparison.before;
        let after = self.comparison.after;
        let field = after.field(edge);
        let old_home = before.objects.get(old).home;
        let target = edge
            .reach
            .objects()
            .first()
            .map(|target| after.objects.get(*target));
        if !matches!(edge.link, Link::Name { .. }) || edge.row.is_none_or(|row| row.optional) {
            return;
        }
        let name = after.text(edge, &edge.name);
        if target.is_some_and(|target| target.is_alias()) {
            self.warn(
                edge.from,
                field,
                format!("{name} is an ExternalName in the copy, which not every controller takes for a backend"),
            );
        } else if after
            .given_namespace(edge)
            .is_some_and(|given| given == old_home)
            && after.objects.get(edge.from).is_custom
        {
            self.warn(
                edge.from,
                field,
                format!(
                    "{name} stays in {old_home}, and has to allow the copy's namespace to use it"
                ),
            );
        } else if after
            .given_namespace(edge)
            .is_some_and(|given| given == old_home)
            && edge
                .row
                .is_some_and(|row| row.to.has("", "Secret") || row.to.has("", "ConfigMap"))
        {
            let cause = format!(
                "{name} stays in {old_home}, and by default a controller reads it only from the route's own namespace"
            );
            self.warn(edge.from, field, cause);
        } else if self.is_outside_gateway(edge, old_home) {
            self.warn(
                edge.from,
                field,
                format!("{name} has to allow routes from the copy's namespace"),
            );
        }
    }

    /// A gateway picks namespaces by their labels, and the copy's has the original's only if the input has that Namespace.
    fn is_outside_gateway(&self, edge: &Edge, old_home: &str) -> bool {
        let before = self.comparison.before;
        let after = self.comparison.after;
        let Some(wanted) = &edge.wanted_target else {
            return false;
        };
        let gateway = (&*wanted.namespace, after.field(edge).text());
        wanted.namespace != after.objects.get(edge.from).home
            && after
                .routes_of(edge.from)
                .first()
                .is_some_and(|route| route.gateways.contains(&gateway))
            && !before
                .objects
                .named(old_home)
                .any(|id| before.objects.get(id).is("", "Namespace"))
    }

    /// A host with no dot that is no Service of the input is one in the original's namespace.
    fn short_hosts(&mut self) {
        let comparison = self.comparison;
        let before = comparison.before;
        let mut seen = HashSet::default();
        for address in before
            .outside_addresses()
            .iter()
            .filter(|address| address.is_short())
        {
            let copy = comparison
                .copy(address.from)
                .filter(|copy| comparison.is_moved(*copy));
            let (Some(copy), Some(field)) = (copy, comparison.field(address.field)) else {
                continue;
            };
            if !seen.insert((copy, &address.name)) {
                continue;
            }
            let host = if comparison
                .after
                .objects
                .get(copy)
                .resource
                .is_secret_field(field)
            {
                "a host in this value".into()
            } else {
                format!("the host {}", address.name)
            };
            let cause = format!(
                "{host} is no Service of the input, so the copy's namespace will not have it"
            );
            let help = "write the address with its namespace, or add the Service to the input";
            self.findings.push(Finding::warning(
                Code::MissingObject,
                copy,
                field,
                cause,
                help,
            ));
        }
    }

    /// A route with a new host, whose certificate nothing in the copy will issue for that host.
    fn certificates(&mut self) {
        let before = self.comparison.before;
        let after = self.comparison.after;
        let old_hosts: HashSet<_> = before.routes().iter().map(|route| &*route.host).collect();
        let mut certified = None;
        for routes in after.routes().chunk_by(|a, b| a.item == b.item) {
            let item = routes[0].item;
            let new_hosts = || {
                routes
                    .iter()
                    .map(|route| &*route.host)
                    .filter(|host| !old_hosts.contains(host))
            };
            let Some(host) = new_hosts().next() else {
                continue;
            };
            for edge in after
                .edges_from(item)
                .iter()
                .filter(|edge| is_certificate(after, edge))
            {
                let secret = edge
                    .reach
                    .objects()
                    .first()
                    .map(|secret| after.objects.get(*secret));
                let maker = secret
                    .filter(|secret| secret.is_input() && !secret.is_item())
                    .map(|secret| secret.resource.id());
                let certified = certified.get_or_insert_with(|| certified_hosts(after));
                let names = maker.and_then(|maker| certified.get(&maker));
                let is_requested = maker == Some(after.objects.get(item).resource.id());
                if !is_requested
                    && !names
                        .into_iter()
                        .flatten()
                        .any(|name| new_hosts().any(|host| covers(name, host)))
                {
                    self.warn(
                        item,
                        after.field(edge),
                        format!("this certificate has to cover the copy's host {host}"),
                    );
                }
            }
        }
    }
}

fn is_certificate(graph: &Graph<'_>, edge: &Edge) -> bool {
    let names_secret = edge.is_reference() && edge.row.is_some_and(|row| row.to.has("", "Secret"));
    names_secret
        && graph
            .field(edge)
            .ancestors()
            .any(|above| above.key() == Some("tls"))
}

/// The hosts that each item of the copy asks a certificate for.
fn certified_hosts(graph: &Graph<'_>) -> HashMap<NodeId, Vec<String>> {
    let mut hosts: HashMap<_, Vec<_>> = HashMap::default();
    for served in graph.served_hosts().filter(|served| served.row.certifies) {
        hosts
            .entry(served.resource.id())
            .or_default()
            .push(served.host.clone());
    }
    hosts
}

/// A certificate's wildcard stands for one label.
fn covers(name: &str, host: &str) -> bool {
    name == host
        || name
            .strip_prefix("*.")
            .is_some_and(|parent| host.split_once('.').is_some_and(|(_, rest)| rest == parent))
}
