//! `broken-edge`: an edge that reaches neither the copy of what it reached nor something shared.

use foldhash::HashSet;

use super::comparison::Comparison;
use crate::catalog::ReferenceForm;
use crate::checks::finding::{Finding, name_field};
use crate::diagnostics::Code;
use crate::graph::{Edge, Graph, Link, ObjectId, Sieve};
use crate::yaml::Node;

pub(super) fn find(comparison: &Comparison<'_, '_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (old, copy) in comparison.pairs() {
        mentions(comparison, old, copy, &mut findings);
    }
    selectors(comparison, &mut findings);
    for (old, item) in comparison
        .before
        .objects
        .items()
        .filter(|(old, _)| comparison.copy(*old).is_none())
    {
        let source = item
            .derivation
            .as_ref()
            .and_then(|derivation| derivation.source);
        if let Some(copy) = source.and_then(|source| comparison.copy(source)) {
            let cause = format!(
                "the copy would not find the shared {}, which is named after it",
                comparison.described(old)
            );
            let field = name_field(
                &comparison.after.objects,
                comparison.after.objects.item_of(copy),
            );
            findings.push(broken(
                comparison,
                comparison.after.objects.item_of(copy),
                field,
                cause,
                old,
            ));
        }
    }
    findings
}

/// `target` is the object of the original that is no longer reached.
pub(super) fn broken(
    comparison: &Comparison<'_, '_>,
    copy: ObjectId,
    field: Node<'_>,
    cause: String,
    target: ObjectId,
) -> Finding {
    let help = match comparison.copy(target) {
        None => "copy that too, or share this as well",
        Some(_) => {
            "krmkit cannot make this field follow; `share` this object, or correct its copy afterwards and `accept` this"
        }
    };
    Finding::error(Code::BrokenEdge, copy, field, cause, help).with(comparison.counterpart(target))
}

/// Whether the referrer needs what the edge reaches.
fn is_needed(edge: &Edge) -> bool {
    let is_spare = edge.row.is_some_and(|row| {
        row.optional || matches!(row.form, ReferenceForm::Rule | ReferenceForm::Key)
    });
    edge.is_reference() && !is_spare
}

/// What an edge of the copy leads to, also by way of an ExternalName.
fn reached(graph: &Graph<'_>, edge: &Edge) -> Vec<ObjectId> {
    let mut reached = edge.reach.objects().to_vec();
    for service in edge
        .reach
        .objects()
        .iter()
        .filter(|id| graph.objects.get(**id).is_alias())
    {
        // Kubernetes gives pods no variables for an ExternalName.
        if edge.link != Link::Variable {
            reached.extend(
                graph
                    .edges_from(*service)
                    .iter()
                    .flat_map(|onward| onward.reach.objects()),
            );
        }
    }
    reached
}

fn mentions(
    comparison: &Comparison<'_, '_>,
    old: ObjectId,
    copy: ObjectId,
    findings: &mut Vec<Finding>,
) {
    let before = comparison.before;
    let after = comparison.after;
    let mut now = HashSet::default();
    for edge in after
        .edges_from(copy)
        .iter()
        .filter(|edge| edge.is_reference())
    {
        now.extend(
            reached(after, edge)
                .into_iter()
                .map(|target| (edge.field, target)),
        );
        let is_same_place = !comparison.is_moved(copy) || after.given_namespace(edge).is_some();
        if edge.steers()
            && edge.reach.is_nothing()
            && is_same_place
            && (edge.wanted_target.is_some() || edge.link == Link::Address)
        {
            let cause =
                "the original redirects the traffic of the same object, which the input lacks";
            let help = "add that object to the input, or `share` this one";
            findings.push(Finding::error(
                Code::SharedClaim,
                copy,
                after.field(edge),
                cause,
                help,
            ));
        }
    }
    for edge in before.edges_from(old).iter().filter(|edge| is_needed(edge)) {
        let Some(field) = comparison.field(edge.field) else {
            continue;
        };
        let Some(target) = edge.reach.objects().first() else {
            continue;
        };
        let object = before.objects.get(*target);
        if edge
            .reach
            .objects()
            .iter()
            .any(|target| now.contains(&(edge.field, comparison.counterpart(*target))))
            || object.facts.is_in_every_namespace(&object.name)
        {
            continue;
        }
        let name = if before.objects.get(old).resource.is_secret_field(field) {
            "what it names".to_owned()
        } else {
            comparison.described(*target)
        };
        let cause = match comparison.copy(*target) {
            None if comparison.is_moved(copy) => {
                format!("{name} is shared, and this cannot reach it from another namespace")
            }
            _ => format!("in the copy, this would no longer reach {name}"),
        };
        findings.push(broken(comparison, copy, field, cause, *target));
    }
}

/// A selector has to pick the copy of each item that it picked, and a Service also each shared one.
fn selectors(comparison: &Comparison<'_, '_>, findings: &mut Vec<Finding>) {
    let before = comparison.before;
    let after = comparison.after;
    let mut sieve = Sieve::default();
    for (old, copy) in comparison.pairs() {
        let is_service = before.objects.get(old).is("", "Service");
        for (was, now) in before
            .label_edges_from(old)
            .iter()
            .zip(after.label_edges_from(copy))
        {
            let is_needed = |item| {
                (is_service || comparison.copy(item).is_some())
                    && before.objects.get(item).is_deployed()
            };
            let shared = now.picked.shared();
            let is_lost = |item| {
                is_needed(item) && shared.binary_search(&comparison.counterpart(item)).is_err()
            };
            let lost = sieve
                .first(&was.picked, (shared.as_ptr(), is_service), is_lost)
                .or_else(|| {
                    let excluded = now
                        .picked
                        .excluded()
                        .iter()
                        .filter_map(|id| comparison.old(*id));
                    excluded
                        .filter(|item| was.picked.has(*item) && is_needed(*item))
                        .find(|item| !now.picked.has(comparison.counterpart(*item)))
                });
            let Some(first) = &lost else { continue };
            let cause = match comparison.copy(*first) {
                None => format!(
                    "this picks both copied and shared pods, and its copy cannot have those of {}",
                    comparison.described(*first)
                ),
                Some(_) => format!(
                    "in the copy, this selector would no longer pick {}",
                    comparison.described(*first)
                ),
            };
            findings.push(broken(comparison, copy, now.node, cause, *first));
        }
    }
}
