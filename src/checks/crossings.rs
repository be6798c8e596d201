//! `selects-original`, `selected-by-original` and `reaches-original`: edges between the input and another side.

use foldhash::{HashMap, HashSet};

use super::finding::{Finding, described, is_checked};
use crate::diagnostics::Code;
use crate::graph::{Graph, LabelEdge, Link, Object, ObjectId, Route, Sieve, visit_strings};
use crate::rename::rule_against_host;

const APART: &str =
    "give the two different values for a label that the selector requires, or different namespaces";

pub(super) fn selectors(graph: &Graph<'_>, is_shared: &dyn Fn(ObjectId) -> bool) -> Vec<Finding> {
    let objects = &graph.objects;
    let mut strangers = Sieve::default();
    let mut findings = Vec::new();
    for edge in graph
        .label_edges()
        .iter()
        .filter(|edge| edge.is_binding() && objects.get(edge.from).is_deployed())
    {
        if is_checked(graph, edge.from) {
            let is_stranger =
                |id| !objects.get(id).is_input() && objects.get(id).is_deployed() && !is_shared(id);
            if let Some(other) = strangers.first(&edge.picked, (), is_stranger) {
                let cause = format!("this selector picks {}", picked(graph, edge, other));
                findings.push(
                    Finding::error(Code::SelectsOriginal, edge.from, edge.node, cause, APART)
                        .with(other),
                );
            }
        } else if objects.get(edge.from).side == 1
            && let Some(item) = edge
                .picked
                .items()
                .next()
                .filter(|item| is_checked(graph, *item))
        {
            let labelled = graph
                .outline(item)
                .labelled
                .iter()
                .filter(|labelled| (labelled.kind == "Pod") == edge.row.of.0.is_empty());
            let field = labelled
                .filter_map(|labelled| labelled.written)
                .next()
                .unwrap_or(objects.get(item).resource.0);
            let what = if edge.row.of.0.is_empty() {
                "these pods"
            } else {
                "this Service"
            };
            let cause = format!(
                "the selector of {} picks {what}",
                described(objects, edge.from)
            );
            findings.push(
                Finding::error(Code::SelectedByOriginal, item, field, cause, APART).with(edge.from),
            );
        }
    }
    findings
}

fn picked(graph: &Graph<'_>, edge: &LabelEdge<'_>, item: ObjectId) -> String {
    let has_pods = edge.row.of.0.is_empty() && graph.objects.get(item).kind != "Pod";
    format!(
        "{}{}",
        if has_pods { "the pods of " } else { "" },
        described(&graph.objects, item)
    )
}

/// A class or an issuer that the other side happens to define is there for the whole cluster.
fn is_their_own(object: &Object<'_>) -> bool {
    !object.is_input()
        && object.is_deployed()
        && (!object.home.is_empty() || matches!(object.kind, "ClusterRole" | "PersistentVolume"))
}

pub(super) fn references(graph: &Graph<'_>, is_shared: &dyn Fn(ObjectId) -> bool) -> Vec<Finding> {
    let objects = &graph.objects;
    let mut seen = HashSet::default();
    let mut findings = Vec::new();
    for edge in graph
        .edges
        .iter()
        .filter(|edge| edge.is_reference() && is_checked(graph, edge.from))
    {
        let Some(other) = edge
            .reach
            .objects()
            .first()
            .copied()
            .filter(|id| is_their_own(objects.get(*id)))
        else {
            continue;
        };
        let field = graph.field(edge);
        let target = objects.get(other);
        let is_everywhere = target.facts.is_in_every_namespace(&target.name);
        if is_shared(objects.item_of(other)) && !edge.steers()
            || is_everywhere
            || !seen.insert(edge.field)
        {
            continue;
        }
        let cause = match edge.link {
            _ if objects.get(edge.from).resource.is_secret_field(field) => {
                format!(
                    "this value has an address that leads into {}",
                    objects.others[usize::from(target.side) - 1].name
                )
            }
            Link::Name { .. } => format!("this names {}", described(objects, other)),
            _ => format!("an address here leads to {}", described(objects, other)),
        };
        let help = "point it at the input's own or, if the two are to share that, `accept` this";
        findings
            .push(Finding::error(Code::ReachesOriginal, edge.from, field, cause, help).with(other));
    }
    findings
}

/// Mentions of a public host that only another side serves.
pub(super) fn hosts(graph: &Graph<'_>, is_shared: &dyn Fn(ObjectId) -> bool) -> Vec<Finding> {
    let objects = &graph.objects;
    let mut theirs = HashMap::default();
    let mut findings = Vec::new();
    theirs.extend(
        public_routes(graph)
            .filter(|route| objects.get(route.item).side == 1)
            .map(|route| (&*route.host, route.item)),
    );
    for route in public_routes(graph)
        .filter(|route| objects.get(route.item).is_input() || is_shared(route.item))
    {
        theirs.remove(&*route.host);
    }
    if theirs.is_empty() {
        return findings;
    }
    // A Secret is often named after its host, and a certificate may cover more hosts than its app serves.
    let naming = graph
        .edges
        .iter()
        .filter(|edge| matches!(edge.link, Link::Name { .. }))
        .map(|edge| edge.field);
    let spared: HashSet<_> = naming
        .chain(graph.served_hosts().map(|served| served.node.id()))
        .collect();
    let first_labels: HashSet<_> = theirs
        .keys()
        .filter_map(|host| host.split('.').next())
        .collect();
    for (id, item) in objects.input().filter(|(id, _)| is_checked(graph, *id)) {
        let resource = item.resource;
        visit_strings(resource, &item.facts, &[], |context| {
            let node = context.node;
            if !context.text.contains('.') || spared.contains(&node.id()) {
                return;
            }
            let mentions = context.mentions(&|label| first_labels.contains(label));
            let mut hosts = mentions
                .iter()
                .filter(|mention| rule_against_host(context, mention).is_none());
            if let Some((host, &route)) = hosts
                .find_map(|mention| theirs.get_key_value(&*mention.name().to_ascii_lowercase()))
            {
                let cause = match resource.is_secret_field(node) {
                    true => format!(
                        "this value has a host that {} serves",
                        objects.others[0].name
                    ),
                    false => format!("{host} is served by {}", described(objects, route)),
                };
                let help =
                    "write the input's own host or, if the two are to share that, `accept` this";
                findings
                    .push(Finding::error(Code::ReachesOriginal, id, node, cause, help).with(route));
            }
        });
    }
    findings
}

fn public_routes<'g, 't>(graph: &'g Graph<'t>) -> impl Iterator<Item = &'g Route<'t>> {
    graph
        .routes()
        .iter()
        .filter(|route| route.host.contains('.') && !route.listens)
}
