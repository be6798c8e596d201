//! `missing-subset`: a mesh route to a subset that its host's rule lacks, or that has no pods.

use foldhash::HashMap;

use super::mesh::{full_host, service_of};
use crate::catalog::{Subsets, Words};
use crate::checks::finding::{Finding, described, is_checked, runs_pods_as_written, sort_key};
use crate::diagnostics::{Code, listed};
use crate::graph::{Graph, ObjectId};
use crate::resource::LabelSelector;
use crate::yaml::Node;

/// What the rules of the input say of one host.
struct Rules<'t> {
    /// The first of them, by name.
    item: ObjectId,
    row: &'static Subsets,
    subsets: HashMap<&'t str, Node<'t>>,
}

pub fn find(graph: &Graph<'_>) -> Vec<Finding> {
    let rules = rules_by_host(graph);
    let has_wildcard = rules
        .iter()
        .any(|(host, rules)| host.contains(['*', '$']) && !rules.subsets.is_empty());
    let mut findings = Vec::new();
    for (id, item) in graph
        .objects
        .input()
        .filter(|(id, item)| item.is_custom && is_checked(graph, *id))
    {
        for destination in item
            .facts
            .entries()
            .flat_map(|entry| entry.destinations.nodes(item.resource.0))
        {
            let Some(field) = destination
                .get("subset")
                .filter(|field| !field.text().contains('$') && gets_requests(destination))
            else {
                continue;
            };
            let host = destination.text_at(&["host"]);
            let service = service_in_input(graph, host, item.home);
            match rules.get(&full_host(host, item.home)) {
                Some(rules) => findings.extend(judge(graph, id, field, rules, service)),
                None if service.is_some() && !has_wildcard => {
                    let cause = format!("the input has no rule with the subsets of {host}");
                    let help = "add that rule to the input or, if it is created another way, `accept` this";
                    findings.push(Finding::warning(
                        Code::MissingObject,
                        id,
                        field,
                        cause,
                        help,
                    ));
                }
                None => {}
            }
        }
    }
    findings
}

fn rules_by_host<'t>(graph: &Graph<'t>) -> HashMap<String, Rules<'t>> {
    let mut all: HashMap<String, Rules<'t>> = HashMap::default();
    let mut items: Vec<_> = graph
        .objects
        .input()
        .filter(|(_, item)| item.is_custom && item.is_deployed())
        .collect();
    items.sort_by_key(|(id, _)| sort_key(graph, *id));
    for (id, item) in items {
        let root = item.resource.0;
        for row in item
            .facts
            .entries()
            .filter_map(|entry| entry.subsets.as_ref())
        {
            let host = full_host(row.host.get(root, root).map_or("", Node::text), item.home);
            let rules = all.entry(host).or_insert(Rules {
                item: id,
                row,
                subsets: HashMap::default(),
            });
            for subset in row.path.nodes(root) {
                rules
                    .subsets
                    .entry(subset.text_at(&["name"]))
                    .or_insert(subset);
            }
        }
    }
    all
}

/// The only destination of a route gets all its requests, whatever its weight.
fn gets_requests(destination: Node<'_>) -> bool {
    let Some(weighted) = destination
        .parent()
        .filter(|map| map.key().is_none() && map.nearest_key() == Some("route"))
    else {
        return true;
    };
    let has_others = weighted
        .parent()
        .is_some_and(|list| list.children().nth(1).is_some());
    !has_others || !matches!(weighted.text_at(&["weight"]), "" | "0")
}

fn service_in_input(graph: &Graph<'_>, host: &str, home: &str) -> Option<ObjectId> {
    let [name, namespace] = service_of(host, home)?;
    graph.objects.named(name).find(|id| {
        let object = graph.objects.get(*id);
        object.is_input() && object.is("", "Service") && object.home == namespace
    })
}

fn judge(
    graph: &Graph<'_>,
    route: ObjectId,
    field: Node<'_>,
    rules: &Rules<'_>,
    service: Option<ObjectId>,
) -> Option<Finding> {
    let name = field.text();
    let rule = described(&graph.objects, rules.item);
    let Some(subset) = rules.subsets.get(name) else {
        let mut present: Vec<_> = rules
            .subsets
            .keys()
            .map(|name| (*name).to_owned())
            .collect();
        present.sort_unstable();
        let help = match present.is_empty() {
            true => "add the subset there".to_owned(),
            false => format!(
                "add the subset there, or use one of {}",
                listed(present.into_iter(), 8)
            ),
        };
        let cause = format!("{rule} has no subset {name}, so these requests fail");
        return Some(
            Finding::error(Code::MissingSubset, route, field, cause, help).with(rules.item),
        );
    };
    if may_have_pods(
        graph,
        service?,
        subset.get("labels")?,
        &rules.row.added_labels,
    ) {
        return None;
    }
    let cause = format!(
        "the subset {name} of {rule} picks none of the pods of {}, so these requests fail",
        described(&graph.objects, service?)
    );
    let help = "correct the subset's labels, or give this destination the weight 0";
    Some(Finding::error(Code::MissingSubset, route, field, cause, help).with(rules.item))
}

/// With no pods in the input, or with an operator's, nobody can tell.
fn may_have_pods(
    graph: &Graph<'_>,
    service: ObjectId,
    labels: Node<'_>,
    added_labels: &Words,
) -> bool {
    let selector = LabelSelector::of_field(labels, &|label| !added_labels.has(label));
    let mut workloads = graph.pods_of(service).iter().copied().peekable();
    workloads.peek().is_none()
        || workloads.any(|workload| {
            !runs_pods_as_written(graph, workload)
                || graph
                    .outline(workload)
                    .pods_picked_by(&selector)
                    .next()
                    .is_some()
        })
}
