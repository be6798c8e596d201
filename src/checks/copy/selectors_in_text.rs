//! `possible-reference`: a label selector in a text, which would still pick the original's pods.

use foldhash::HashSet;

use super::comparison::Comparison;
use crate::checks::finding::Finding;
use crate::diagnostics::Code;
use crate::graph::{Graph, ObjectId};
use crate::mentions::is_label_byte;
use crate::path::descend;
use crate::yaml::Node;

/// Each `label=value` in a text.
fn terms_in(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.match_indices('=').map(move |(at, _)| {
        let before = &text[..at];
        let after = &text[at + 1..];
        let label = &before[before.trim_end_matches(|c| is_in_name(c) || c == '/').len()..];
        (
            label,
            &after[..after.len() - after.trim_start_matches(is_in_name).len()],
        )
    })
}

fn is_in_name(c: char) -> bool {
    c == '.' || c.is_ascii() && is_label_byte(c as u8)
}

/// An app that finds its peers by `app=db` would find the original's, once the copy's pods have another value.
pub(super) fn find(comparison: &Comparison<'_, '_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let before = comparison.before;
    let after = comparison.after;
    let mut changed = HashSet::default();
    for (old, copy) in comparison
        .pairs()
        .filter(|(_, copy)| !comparison.is_moved(*copy))
    {
        let maps = before
            .outline(old)
            .labelled
            .iter()
            .filter(|labelled| labelled.takes_traffic())
            .filter_map(|labelled| labelled.written);
        let home = after.objects.get(copy).home;
        changed.extend(
            maps.flat_map(Node::entries)
                .filter(|(_, value)| {
                    comparison
                        .field(value.id())
                        .is_some_and(|now| now.text() != value.text())
                })
                .map(|(label, value)| (home, label, value.text())),
        );
    }
    for copy in comparison
        .pairs()
        .map(|(_, copy)| copy)
        .filter(|copy| !changed.is_empty() && reads_text(after, copy))
    {
        let item = after.objects.get(copy);
        let root = after.objects.get(copy).resource.id();
        descend(item.resource.0, root, &mut |node| {
            if let Some((label, value)) = terms_in(node.text())
                .find(|(label, value)| changed.contains(&(item.home, *label, *value)))
                && !node.route(root).contains(&Some("annotations"))
            {
                let cause = format!(
                    "{label}={value} may be a selector, and would pick the original's pods and not the copy's"
                );
                let help = "if it is one, say `mode: namespace`; if not, `accept` this";
                findings.push(Finding::error(
                    Code::PossibleReference,
                    copy,
                    node,
                    cause,
                    help,
                ));
            }
        });
    }
    findings
}

/// Whether a program reads the item's strings.
fn reads_text(after: &Graph<'_>, copy: &ObjectId) -> bool {
    after.outline(*copy).is_workload || after.objects.get(*copy).is("", "ConfigMap")
}

#[cfg(test)]
mod tests {
    use super::terms_in;

    #[test]
    fn a_term_has_its_whole_label_and_its_whole_value() {
        let terms: Vec<_> = terms_in("é --selector=a.io/name=db,x=db-2").collect();
        assert_eq!(
            terms,
            [("--selector", "a.io"), ("a.io/name", "db"), ("x", "db-2")]
        );
    }
}
