//! `duplicate`: two items with one identity, or with one node port.

use foldhash::HashMap;

use crate::checks::finding::{Finding, described, is_checked, name_field};
use crate::diagnostics::Code;
use crate::graph::Graph;

pub fn find(graph: &Graph<'_>) -> Vec<Finding> {
    let mut identities = HashMap::default();
    let mut ports = HashMap::default();
    let mut findings = Vec::new();
    for (id, item) in graph
        .objects
        .input()
        .filter(|(id, item)| is_checked(graph, *id) && !item.resource.is_hook())
    {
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
            continue;
        }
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
