//! Buckets, and hosts that are no Service of any side, which a copy may lack or may share with its original.

use foldhash::HashSet;

use super::context::{Context, visit_strings};
use super::edge::Edge;
use super::object::ObjectId;
use super::objects::Objects;
use super::referrer::Referrer;
use crate::catalog::NameSyntax;
use crate::mentions::{Domain, Mention, Position, Wanted};
use crate::parallel::{in_halves, joined};
use crate::resource::Role;
use crate::yaml::NodeId;

/// How far after a word the end of a login is looked for.
const MAX_LOGIN: usize = 300;
/// These lead nowhere, or to the pod itself.
const LOCAL: [&str; 7] = [
    "localhost",
    "0.0.0.0",
    "127.0.0.1",
    "true",
    "false",
    "null",
    "none",
];

/// One mention of something that the manifests do not have.
pub struct OutsideAddress {
    pub from: ObjectId,
    pub field: NodeId,
    /// For a bucket, its scheme and its name.
    pub host: String,
    pub port: Option<String>,
}

impl OutsideAddress {
    /// Whether it is looked up in the pod's own namespace.
    pub fn is_short(&self) -> bool {
        !self.host.contains(['.', ':'])
    }
}

/// `edges` are those of the input, in the order of the items.
pub(super) fn find(objects: &Objects<'_>, edges: &[Edge]) -> Vec<OutsideAddress> {
    let items: Vec<_> = objects
        .input()
        .filter(|(_, item)| item.role != Role::ToolConfig)
        .map(|(id, _)| id)
        .collect();
    joined(in_halves(&items, |half| {
        half.iter()
            .flat_map(|item| in_item(objects, edges, *item))
            .collect()
    }))
}

fn in_item(objects: &Objects<'_>, edges: &[Edge], item: ObjectId) -> Vec<OutsideAddress> {
    let referrer = Referrer::new(objects, item);
    let mut name_fields = HashSet::default();
    let mut resolved = HashSet::default();
    let later_edges = &edges[edges.partition_point(|edge| edge.from < item)..];
    for edge in later_edges.iter().take_while(|edge| edge.from == item) {
        if edge.row.is_some()
            && !objects
                .resources
                .tree
                .node(edge.field)
                .text()
                .contains(['.', ':'])
        {
            name_fields.insert(edge.field);
        } else if !edge.reach.is_nothing() {
            resolved.insert((edge.field, edge.name.start));
        }
    }
    let mut addresses = Vec::new();
    visit_strings(
        referrer.object.resource,
        &referrer.object.facts,
        &referrer.sites,
        &mut |context| {
            let field = context.node.id();
            let may_have_host =
                context.setting.is_app_text() || context.setting.key == "externalName";
            if !may_have_host && !context.text.contains(".svc") || name_fields.contains(&field) {
                return;
            }
            for mention in context.read(Wanted::Hosts) {
                let is_resolved = mention
                    .labels
                    .iter()
                    .any(|label| resolved.contains(&(field, label.span.start)));
                if !is_resolved && let Some(host) = outside_host(context, &mention) {
                    let port = mention
                        .port
                        .filter(|port| port.starts_with(|c: char| c.is_ascii_digit()));
                    addresses.push(OutsideAddress {
                        from: item,
                        field,
                        host,
                        port,
                    });
                }
            }
        },
    );
    addresses
}

fn outside_host(context: Context<'_, '_>, mention: &Mention) -> Option<String> {
    // A password with a slash in it makes the user look like the host.
    let rest = &context.text[mention.span().end..];
    let mut same_url = rest
        .chars()
        .take(MAX_LOGIN)
        .take_while(|c| !c.is_whitespace() && !"\"'".contains(*c));
    if same_url.any(|c| c == '@') {
        return None;
    }
    if mention.position == Position::Bucket {
        let before = context.text[..mention.span().start].trim_end_matches([':', '/', '\\']);
        let scheme = before.rsplit(|c: char| !c.is_ascii_alphanumeric()).next()?;
        return Some(format!("{scheme}://{}", mention.name()));
    }
    let is_in_cluster = mention.labels.len() > 2
        && mention.general_rule().is_none()
        && mention
            .addresses()
            .iter()
            .any(|address| address.domain == Domain::Cluster);
    let is_host = mention.is_given_as_host() && !context.setting.has_no_bare_names;
    if !is_host && !is_in_cluster && mention.key.name != "externalName" || mention.is_defined_nearby
    {
        return None;
    }
    // `SERVER=nginx` may be a choice of program, so with no dot it takes more to be a host.
    let is_plain_host = mention.position == Position::Host
        || mention.key.name.to_ascii_lowercase().contains("host");
    let is_likely = mention.labels.len() > 1 || mention.port.is_some() || is_plain_host;
    let name = mention.name();
    let is_local = LOCAL.contains(&name.as_str()) || name.bytes().all(|byte| byte.is_ascii_digit());
    (is_likely && !is_local && NameSyntax::Subdomain.allows(&name)).then_some(name)
}
