//! The hosts that a chart's values or a custom kind serve, where only the keys around them say so.

use std::sync::LazyLock;

use super::public_suffixes::has_public_suffix;
use crate::catalog::{Catalog, Facts, NameSyntax, Serves};
use crate::embedded::Format;
use crate::mentions::SplitKey;
use crate::resource::{Resource, types};
use crate::yaml::{Kind, Node};

static ROUTED: LazyLock<Serves> = LazyLock::new(|| Serves {
    routes: true,
    ..Serves::default()
});
static CERTIFIED: LazyLock<Serves> = LazyLock::new(|| Serves {
    certifies: true,
    ..Serves::default()
});

/// A host as it is written.
pub(super) struct Written<'t> {
    /// The field that has it, or that holds the file which has it.
    pub node: Node<'t>,
    pub text: String,
    pub row: &'static Serves,
}

/// What the keys on the way to a field say.
#[derive(Clone, Copy, Default)]
struct Way {
    /// What lies here takes requests from outside.
    is_inbound: bool,
    /// What lies here is only called.
    is_outbound: bool,
    is_tls: bool,
    /// Only annotations count here, since the catalog knows the kind's own hosts.
    is_known: bool,
}

impl Way {
    fn through(self, key: &str) -> Self {
        let split = SplitKey::new(key);
        let has = |wanted: &[&str]| split.words().any(|word| wanted.contains(&word));
        Self {
            is_inbound: self.is_inbound
                || key == "gateway"
                || has(&["ingress", "ingresses", "route", "routes", "httproute"]),
            is_outbound: self.is_outbound
                || has(&["outbound", "egress", "destination", "backend", "upstream"]),
            is_tls: self.is_tls || key == "tls",
            ..self
        }
    }
}

fn is_host_key(key: &str) -> bool {
    let key = key.strip_suffix('s').unwrap_or(key).to_ascii_lowercase();
    ["host", "hostname", "fqdn"]
        .iter()
        .any(|ending| key.ends_with(ending))
}

/// The search of one resource.
struct Search<'c, 't> {
    catalog: &'c Catalog,
    served: Vec<Written<'t>>,
}

/// The hosts that the resource serves by its keys.
pub(super) fn find<'t>(
    catalog: &Catalog,
    resource: Resource<'t>,
    facts: &Facts,
) -> Vec<Written<'t>> {
    let mut search = Search {
        catalog,
        served: Vec::new(),
    };
    if !types::is_builtin(resource) {
        // A policy only says which hosts it is about.
        let is_known = facts.entries().any(|entry| !entry.serves.is_empty())
            || SplitKey::new(resource.kind()).last() == "policy";
        let way = Way {
            is_known,
            ..Way::default()
        }
        .through(resource.kind());
        for (key, value) in resource.0.entries().filter(|(key, _)| *key != "status") {
            search.visit(
                value,
                Way {
                    is_known: is_known || key == "metadata",
                    ..way
                },
                &|node| node,
            );
        }
    }
    let values = facts
        .entries()
        .flat_map(|entry| &entry.helm_values)
        .flat_map(|row| row.path.nodes(resource.0));
    for string in values.filter(|node| node.kind() == Kind::String) {
        let holding =
            resource.holding_under(string.route(resource.id()).first().copied().flatten());
        if let Ok(document) = holding.open(string, Format::Yaml) {
            for root in document.tree.documents() {
                search.visit(root, Way::default(), &|_| string);
            }
        }
    }
    search.served
}

impl<'t> Search<'_, 't> {
    /// `field_of` gives the resource's own field for a node, which may be in a file.
    fn visit<'n>(&mut self, node: Node<'n>, mut way: Way, field_of: &dyn Fn(Node<'n>) -> Node<'t>) {
        let key = node.nearest_key().unwrap_or("");
        if let Some(text) = node.as_str() {
            let url = text
                .strip_prefix("https://")
                .or(text.strip_prefix("http://"))
                .filter(|_| key == "ingresses");
            let host = url
                .and_then(|url| url.split(['/', ':']).next())
                .or(is_host_key(key).then_some(text));
            if let Some(host) = host.filter(|host| host.contains('.') && !host.contains(['/', ':']))
                && !way.is_known
                && let way = way.through(key)
                && way.is_inbound
                && !way.is_outbound
            {
                let row = if way.is_tls { &CERTIFIED } else { &ROUTED };
                self.served.push(Written {
                    node: field_of(node),
                    text: host.to_owned(),
                    row,
                });
            }
            return;
        }
        if !node.kind().is_collection() || node.text_at(&["enabled"]) == "false" {
            return;
        }
        if key.ends_with("nnotations") {
            for row in self
                .catalog
                .part("annotations")
                .entries()
                .flat_map(|entry| &entry.serves)
            {
                for field in row.path.nodes(node) {
                    self.served.push(Written {
                        node: field_of(field),
                        text: field.text().to_owned(),
                        row,
                    });
                }
            }
            return;
        }
        if node.key().is_some() && !way.is_known {
            way = way.through(key);
        }
        for child in node.children() {
            self.visit(child, way, field_of);
        }
    }
}

/// The fields of an unknown kind that have a public host under a key for one, which it may serve or may call.
pub fn doubtful_hosts(resource: Resource<'_>) -> Vec<Node<'_>> {
    fn visit<'t>(node: Node<'t>, found: &mut Vec<Node<'t>>) {
        let key = node.nearest_key().unwrap_or("");
        if Way::default().through(key).is_outbound || matches!(key, "metadata" | "status") {
            return;
        }
        let is_plain_key = matches!(
            key.trim_end_matches('s'),
            "host" | "hostname" | "hostName" | "fqdn"
        );
        let is_name = node.text().contains('.') && NameSyntax::Subdomain.allows(node.text());
        if is_plain_key && is_name && has_public_suffix(node.text()) {
            found.push(node);
        }
        for child in node.children() {
            visit(child, found);
        }
    }
    let mut found = Vec::new();
    visit(resource.0, &mut found);
    found
}
