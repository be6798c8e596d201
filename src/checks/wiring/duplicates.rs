//! `duplicate`: two items with one identity or one node port, and two variables with one name.

use foldhash::{HashMap, HashMapExt, HashSet};

use crate::checks::finding::{Finding, described, is_checked, name_field, sort_key};
use crate::diagnostics::Code;
use crate::graph::{Graph, ObjectId};

pub fn find(graph: &Graph<'_>) -> Vec<Finding> {
    let items: Vec<_> = graph
        .objects
        .input()
        .filter(|(id, item)| is_checked(graph, *id) && !item.resource.is_hook())
        .collect();
    let mut identities = HashMap::with_capacity(items.len());
    let mut claiming = Vec::new();
    let mut findings = Vec::new();
    for (id, item) in items {
        findings.extend(variables(graph, id));
        let first = *identities
            .entry((item.group, item.kind, item.home, &*item.name))
            .or_insert(id);
        if first != id && !item.name.is_empty() {
            let cause = "an earlier object has this kind, namespace and name, so one takes the other's place";
            let field = name_field(&graph.objects, id);
            findings.push(
                Finding::error(
                    Code::Duplicate,
                    id,
                    field,
                    cause,
                    "take one out, or rename it",
                )
                .with(first),
            );
        } else if !graph.outline(id).claims.is_empty() {
            claiming.push(id);
        }
    }
    findings.extend(node_ports(graph, claiming));
    findings.sort_by_key(|finding| sort_key(graph, finding.item));
    findings
}

fn node_ports(graph: &Graph<'_>, mut items: Vec<ObjectId>) -> Vec<Finding> {
    items.sort_by_key(|id| sort_key(graph, *id));
    let mut ports = HashMap::new();
    let mut findings = Vec::new();
    for id in items {
        for claim in graph
            .outline(id)
            .claims
            .iter()
            .filter(|claim| claim.row.what == "node port")
        {
            let first = *ports.entry(&claim.value).or_insert(id);
            if first != id {
                let cause = format!(
                    "{} has the node port {} too",
                    described(&graph.objects, first),
                    claim.value
                );
                let help =
                    "give one of them another, or leave it out so that the cluster picks one";
                findings
                    .push(Finding::error(Code::Duplicate, id, claim.node, cause, help).with(first));
            }
        }
    }
    findings
}

fn variables(graph: &Graph<'_>, item: ObjectId) -> Vec<Finding> {
    let mut findings = Vec::new();
    for env in graph
        .outline(item)
        .containers
        .iter()
        .filter_map(|container| container.get("env"))
    {
        let mut names = HashSet::default();
        for field in env.children().filter_map(|variable| variable.get("name")) {
            let name = field.text();
            // `PATH: $(PATH):/more` builds on the earlier one.
            if !names.insert(name)
                && field.parent().is_some_and(|variable| {
                    !variable.text_at(&["value"]).contains(&format!("$({name})"))
                })
            {
                let cause = format!(
                    "the container has the variable {name} already, and only the last value counts"
                );
                findings.push(Finding::warning(
                    Code::Duplicate,
                    item,
                    field,
                    cause,
                    "take one out; an update that removes one removes both",
                ));
            }
        }
    }
    findings
}
