//! `invalid-object`, `unknown-field` and `placeholder`: what the validator says of each item.

use crate::checks::finding::{Finding, is_checked};
use crate::checks::valid::{Reach, Sort, faults};
use crate::diagnostics::Code;
use crate::graph::{Graph, ObjectId};
use crate::parallel::{in_halves, joined};

pub fn find(graph: &Graph<'_>) -> Vec<Finding> {
    let items: Vec<_> = graph
        .objects
        .input()
        .map(|(id, _)| id)
        .filter(|id| is_checked(graph, *id))
        .collect();
    joined(in_halves(&items, |half| {
        half.iter().flat_map(|id| of_item(graph, *id)).collect()
    }))
}

fn of_item(graph: &Graph<'_>, id: ObjectId) -> Vec<Finding> {
    let resources = graph.objects.resources;
    let mut findings = Vec::new();
    for fault in faults(resources, graph.objects.get(id).resource, Reach::Finished) {
        let field = resources.tree.node(fault.field);
        findings.push(match fault.sort {
            Sort::Invalid => Finding::error(
                Code::InvalidObject,
                id,
                field,
                fault.cause,
                "correct it; Kubernetes would refuse the object, or could not run it",
            ),
            Sort::MayBeNewer => Finding::warning(
                Code::UnknownField,
                id,
                field,
                fault.cause,
                "correct it or, if your cluster has it, `accept` this",
            ),
            Sort::Placeholder => Finding::error(
                Code::Placeholder,
                id,
                field,
                fault.cause,
                super::leftovers::FILL_IN,
            ),
        });
    }
    findings
}
