//! Questions about a copy. They judge a graph of the output, and know nothing of the edits that made it.

mod comparison;
mod edges;
mod identities;
mod policies;
mod selectors_in_text;
mod services;
mod setup;

pub use comparison::Comparison;

use foldhash::{HashMap, HashSet};

use super::finding::Finding;
use super::lists::{between_sides, of_copy};
use super::questions;
use crate::diagnostics::Code;
use crate::parallel::both;
use crate::rename::Record;
use crate::yaml::NodeId;

/// What is wrong with the copy and was not with the original, and what the cluster must provide for it.
pub fn find(comparison: &Comparison<'_, '_>, record: &Record) -> Vec<Finding> {
    // Nearly every check waits for one of these two, which the graph finds when it is first asked.
    both(
        || comparison.after.label_edges(),
        || comparison.after.routes(),
    );
    let (mut findings, of_its_own) = both(
        || harms(comparison, record),
        || [new_faults(comparison), setup::find(comparison)],
    );
    findings.extend(of_its_own.into_iter().flatten());
    let all: HashSet<_> = findings
        .iter()
        .map(|finding| (finding.field, finding.code))
        .collect();
    findings.retain(|finding| !is_echo(&all, finding));
    let mut seen = HashSet::default();
    findings.retain(|finding| seen.insert((finding.field, finding.code, finding.cause.clone())));
    findings
}

/// Whether another finding about the same field has the cause of this one.
fn is_echo(all: &HashSet<(NodeId, Code)>, finding: &Finding) -> bool {
    let causes: &[Code] = match finding.code {
        Code::BrokenEdge => &[Code::ReachesOriginal, Code::UnknownNamespace],
        Code::MissingObject => &[Code::BrokenEdge],
        _ => &[],
    };
    causes
        .iter()
        .any(|code| all.contains(&(finding.field, *code)))
}

/// What the copy would do to the other sides, and what it no longer reaches.
fn harms(comparison: &Comparison<'_, '_>, record: &Record) -> Vec<Finding> {
    let mut findings = identities::find(comparison);
    findings.extend(between_sides(comparison.after, &|item| {
        comparison.is_shared(item)
    }));
    for check in [
        edges::find,
        policies::find,
        selectors_in_text::find,
        services::find,
    ] {
        findings.extend(check(comparison));
    }
    findings.extend(possible_references(comparison, record));
    findings
}

/// Text in the copy that may still mean something of the original's.
fn possible_references(comparison: &Comparison<'_, '_>, record: &Record) -> Vec<Finding> {
    let objects = &comparison.after.objects;
    let deployed = objects.input().filter(|(_, item)| item.is_deployed());
    let items: HashMap<_, _> = deployed
        .map(|(id, item)| (item.resource.id(), id))
        .collect();
    let mut findings = Vec::new();
    for question in questions::find(objects.resources, record) {
        let Some(item) = items.get(&question.item) else {
            continue;
        };
        let field = objects.resources.tree.node(question.field);
        let cause = questions::cause(objects.resources, &question);
        let finding = Finding::error(Code::PossibleReference, *item, field, cause, question.help);
        findings.push(Finding {
            kind_meant: question.kind,
            ..finding
        });
    }
    findings
}

/// In a new namespace, what the input lacks is missing indeed, though the original may well have it.
fn new_faults(comparison: &Comparison<'_, '_>) -> Vec<Finding> {
    let mut findings = of_copy(comparison.after);
    let mut old = None;
    findings.retain_mut(|finding| {
        if finding.code == Code::MissingObject && comparison.is_moved(finding.item) {
            finding.help =
                "create it in the copy's namespace too, or add it to the input".to_owned();
            finding.is_error = false;
            return true;
        }
        !old.get_or_insert_with(|| {
            of_copy(comparison.before)
                .iter()
                .map(|finding| (finding.code, finding.field))
                .collect::<HashSet<_>>()
        })
        .contains(&(finding.code, finding.field))
    });
    findings
}
