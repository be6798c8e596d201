//! The public host names that the input serves.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::net::IpAddr;
use std::ops::Deref;

use foldhash::HashSet;

use super::served_by_key;
use crate::catalog::{HostForm, NameSyntax, Serves};
use crate::resource::{Resource, Resources};
use crate::yaml::Node;

/// One host in one field.
#[derive(Clone)]
pub struct Served<'t> {
    /// In lower case. It may be a wildcard, or with the form `Subdomain` only the start of a host.
    pub host: String,
    /// As the field has it, if that is with a placeholder or a template. Then no mention of it can be read.
    pub template: Option<String>,
    /// It has no dot, so it is no public name.
    pub(super) is_short: bool,
    pub resource: Resource<'t>,
    pub node: Node<'t>,
    pub row: &'static Serves,
}

/// Every public host that a resource serves.
pub fn served_hosts(resources: &Resources) -> Vec<Served<'_>> {
    let mut served = served_names(resources);
    served.retain(|served| !served.is_short);
    served
}

/// Those, and the names with no dot that a route answers to.
pub(super) fn served_names(resources: &Resources) -> Vec<Served<'_>> {
    let mut fields = Vec::new();
    let mut outside = HashSet::default();
    for resource in resources.iter() {
        let root = resource.0;
        let facts = resources.facts(resource);
        let first = fields.len();
        for entry in facts.entries() {
            entry
                .outside_hosts
                .visit(root, &mut |host| _ = outside.insert(host.text()));
            for row in &entry.serves {
                for node in entry
                    .starts(root)
                    .into_iter()
                    .flat_map(|start| row.path.nodes(start))
                {
                    if node.as_str().is_some()
                        && row
                            .when
                            .holds(&row.unless, node.map_around().unwrap_or(root), root)
                    {
                        fields.push((resource, node, Cow::from(node.text()), row));
                    }
                }
            }
        }
        let known: HashSet<_> = fields[first..]
            .iter()
            .map(|(_, node, ..)| node.id())
            .collect();
        for written in served_by_key::find(resources.catalog(), resource, &facts) {
            if !known.contains(&written.node.id()) {
                fields.push((resource, written.node, written.text.into(), written.row));
            }
        }
    }
    let cluster = LazyCell::new(|| ClusterNames::of(resources));
    let mut served = Vec::new();
    for (resource, node, text, row) in fields {
        for spelled in hosts_in(&text, row.form) {
            let host = with_release_name(spelled, resource)
                .trim_end_matches('.')
                .to_ascii_lowercase();
            let is_public =
                is_public(&host, &cluster) || row.form == HostForm::Subdomain && !host.is_empty();
            // In a mesh, such a name is a Service's.
            let is_short = !is_public
                && row.routes
                && NameSyntax::Label.allows(&host)
                && !(row.unless_outside && cluster.services.contains(host.as_str()));
            if (is_public || is_short) && !(row.unless_outside && outside.contains(spelled)) {
                served.push(Served {
                    host,
                    template: spelled.contains('{').then(|| spelled.to_owned()),
                    is_short,
                    resource,
                    node,
                    row,
                });
            }
        }
    }
    served
}

/// Many charts read a host as a template, in which this is the name of the release.
fn with_release_name(host: &str, release: Resource<'_>) -> String {
    let name = match release.0.text_at(&["spec", "releaseName"]) {
        "" => release.name(),
        given => given,
    };
    host.replace("{{ .Release.Name }}", name)
        .replace("{{.Release.Name}}", name)
}

fn hosts_in(text: &str, form: HostForm) -> Vec<&str> {
    match form {
        HostForm::Subject if !NameSyntax::Subdomain.allows(text) => Vec::new(),
        HostForm::Plain | HostForm::Subject | HostForm::Subdomain => vec![text],
        HostForm::Commas => text.split(',').map(str::trim).collect(),
        HostForm::Scoped => text.rsplit('/').take(1).collect(),
        HostForm::Rule => hosts_in_rule(text),
    }
}

fn hosts_in_rule(rule: &str) -> Vec<&str> {
    let calls = ["Host(", "HostSNI(", "HostHeader("]
        .into_iter()
        .flat_map(|call| rule.match_indices(call));
    let arguments = calls
        .filter(|(at, _)| !rule[..*at].ends_with('!'))
        .filter_map(|(at, call)| rule[at + call.len()..].split(')').next());
    arguments
        .flat_map(|list| list.split(','))
        .map(|host| host.trim().trim_matches(['`', '"']))
        .collect()
}

/// What tells `web.shop`, a Service in a namespace, from a public name.
struct ClusterNames<'t> {
    services: HashSet<&'t str>,
    namespaces: HashSet<&'t str>,
}

impl<'t> ClusterNames<'t> {
    fn of(resources: &'t Resources) -> Self {
        let services = resources
            .iter()
            .filter(|resource| resource.is("", "Service"))
            .flat_map(|service| resources.names(service));
        let (services, namespaces) = services.unzip();
        Self {
            services,
            namespaces,
        }
    }
}

/// Most hosts are plainly public, so `cluster` is seldom needed.
fn is_public<'t>(host: &str, cluster: &impl Deref<Target = ClusterNames<'t>>) -> bool {
    let labels: Vec<_> = host.split('.').collect();
    let has_public_suffix = super::public_suffixes::has_public_suffix(host);
    let is_service = match labels[..] {
        [name, namespace] => {
            cluster.namespaces.contains(namespace)
                && (cluster.services.contains(name) || !has_public_suffix)
        }
        [_, name, namespace] => {
            !has_public_suffix
                && cluster.services.contains(name)
                && cluster.namespaces.contains(namespace)
        }
        _ => false,
    };
    let is_in_cluster = !has_public_suffix
        && (labels.iter().skip(1).any(|label| *label == "svc") || host.ends_with(".cluster.local"));
    (labels.len() > 1 || host.contains(['$', '*']))
        && !is_service
        && !is_in_cluster
        && host.parse::<IpAddr>().is_err()
}
