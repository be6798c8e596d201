//! `selects-nothing`: a selector that picks nothing, where the input should have what it looks for.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use foldhash::HashMap;

use super::horizon::Horizon;
use crate::checks::finding::{Finding, is_checked, runs_pods_as_written};
use crate::diagnostics::Code;
use crate::graph::{Graph, LabelEdge, terms};

/// A label with more values than this gets no suggestion.
const MAX_VALUES: usize = 200;

/// The values of each label, by namespace, kind and label.
type Values<'g> = HashMap<[&'g str; 3], BTreeSet<&'g str>>;

pub fn find(graph: &Graph<'_>) -> Vec<Finding> {
    let horizon = Horizon::of(graph);
    let values = LazyCell::new(|| label_values(graph));
    let mut findings = Vec::new();
    for edge in graph
        .label_edges()
        .iter()
        .filter(|edge| edge.row.required && is_checked(graph, edge.from))
    {
        let item = graph.objects.get(edge.from);
        let is_optional = item.resource.0.text_at(&["spec", "type"]) == "ExternalName"
            || edge.row.optional_in.has(item.home);
        if !edge.picked.is_empty() || edge.is_empty || !horizon.covers(edge) || is_optional {
            continue;
        }
        let kind = edge.row.of.0.first().map_or("Pod", |kind| &kind.kind);
        let help = near_label(&values, edge, kind).unwrap_or_else(|| {
            "correct the labels or, if they are deployed another way, `accept` this".to_owned()
        });
        let cause = format!("this selector picks no {kind} of the input");
        let mut finding = Finding::warning(Code::SelectsNothing, edge.from, edge.node, cause, help);
        let may_be_operators = terms(edge.node).iter().any(|(_, value)| {
            horizon.may_be_made(value.text()) || horizon.pod_makers.contains(value.text())
        });
        // An operator gives its own pods the labels by which they spread.
        finding.is_uncertain =
            may_be_operators || edge.row.peers && !runs_pods_as_written(graph, edge.from);
        findings.push(finding);
    }
    findings
}

fn label_values<'g>(graph: &'g Graph<'_>) -> Values<'g> {
    let mut values = Values::default();
    for (id, item) in graph.objects.input() {
        for labelled in &graph.outline(id).labelled {
            for (label, value) in labelled.labels() {
                values
                    .entry([item.home, labelled.kind, label])
                    .or_default()
                    .insert(value);
            }
        }
    }
    values
}

/// The first term whose label nothing has, with a value that is near it.
fn near_label<'g>(values: &Values<'g>, edge: &LabelEdge<'g>, kind: &'g str) -> Option<String> {
    let namespace = edge.namespaces.first()?;
    for (label, field) in terms(edge.node) {
        let wanted = field.text();
        let present = values
            .get(&[*namespace, kind, label])
            .filter(|present| present.len() <= MAX_VALUES)?;
        if !present.contains(wanted) {
            let near = present
                .iter()
                .find(|other| strsim::damerau_levenshtein(wanted, other) <= 1 + other.len() / 8)?;
            return Some(format!(
                "no {kind} has {label}={wanted}; did you mean {near}?"
            ));
        }
    }
    None
}
