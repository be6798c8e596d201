//! `missing-object`: a name that reaches nothing, where the input should have what it looks for.

use foldhash::HashSet;
use indexmap::IndexMap;

use super::horizon::Horizon;
use super::keys::is_optional;
use super::near_misses::NearNames;
use crate::checks::finding::{Finding, described, is_checked, sort_key};
use crate::diagnostics::{Code, ResourceRef, listed};
use crate::graph::Graph;

const HELP: &str = "add it to the input or, if it is created another way, `accept` this";
/// One message names this many Secrets at most.
const MAX_NAMED: usize = 30;

/// One finding for each item and each object that it lacks.
pub fn find(graph: &Graph<'_>) -> Vec<Finding> {
    let horizon = Horizon::of(graph);
    let mut seen = HashSet::default();
    let mut lacking = Vec::new();
    for edge in graph
        .edges
        .iter()
        .filter(|edge| edge.is_reference() && is_checked(graph, edge.from))
    {
        let (Some(wanted), Some(row)) = (&edge.wanted_target, edge.row) else {
            continue;
        };
        let name = graph.text(edge, &edge.name);
        let is_required = !row.optional
            && !is_optional(graph.field(edge))
            && horizon.namespaces.contains(&*wanted.namespace);
        if is_required && seen.insert((edge.from, &wanted.kind, name.clone())) {
            lacking.push((edge, wanted, name));
        }
    }

    let near_names = NearNames::new(
        graph,
        &lacking
            .iter()
            .map(|(_, wanted, _)| wanted.kind.as_str())
            .collect(),
    );
    let mut findings = Vec::new();
    for (edge, wanted, name) in lacking {
        let cause = format!(
            "{}/{name} is not in the input, and nothing there makes it",
            wanted.kind
        );
        let mut finding = Finding::warning(
            Code::MissingObject,
            edge.from,
            graph.field(edge),
            cause,
            HELP,
        );
        finding.is_uncertain =
            edge.row.is_some_and(|row| row.may_make) || horizon.may_be_made(&name);
        if let Some(near) = near_names.find(
            graph.objects.get(edge.from),
            &wanted.kind,
            &wanted.namespace,
            &name,
        ) {
            finding.help = near.help;
            finding.is_error = near.is_certain;
            finding.other = Some(near.object);
        }
        let absent = ResourceRef {
            kind: wanted.kind.clone(),
            namespace: wanted.namespace.clone(),
            name: name.into_owned(),
            ..ResourceRef::default()
        };
        finding.absent = Some(Box::new(absent));
        findings.push(finding);
    }
    findings
}

/// Makes one finding of those about one absent object, and one of all about Secrets if the input has none.
pub fn merged(graph: &Graph<'_>, mut findings: Vec<Finding>) -> Vec<Finding> {
    let has_secrets = graph
        .objects
        .input()
        .any(|(_, item)| item.is("", "Secret") && item.is_deployed());
    findings.sort_by_key(|finding| sort_key(graph, finding.item));
    let mut groups: IndexMap<Option<ResourceRef>, Vec<Finding>> = IndexMap::new();
    for finding in findings {
        let is_apart = has_secrets || finding.other.is_some();
        let absent = finding
            .absent
            .as_deref()
            .filter(|absent| is_apart || absent.kind != "Secret");
        groups.entry(absent.cloned()).or_default().push(finding);
    }
    groups
        .into_values()
        .map(|group| one_for(graph, group))
        .collect()
}

fn one_for(graph: &Graph<'_>, mut group: Vec<Finding>) -> Finding {
    let mut users: Vec<_> = group.iter().map(|finding| finding.item).collect();
    users.dedup();
    let absent = group.iter().filter_map(|finding| finding.absent.as_deref());
    let mut names: Vec<_> = absent
        .map(|absent| format!("{}/{}", absent.kind, absent.name))
        .collect();
    names.sort_unstable();
    names.dedup();

    let mut first = group.swap_remove(0);
    if names.len() > 1 {
        first.cause = format!(
            "the input has no Secrets, so the cluster must provide {}",
            listed(names.into_iter(), MAX_NAMED)
        );
        first.help =
            "add them to the input or, if they are created another way, `accept` this".to_owned();
    }
    if users.len() > 1 {
        first.cause += &format!(
            "; used by {}",
            listed(users.iter().map(|user| described(&graph.objects, *user)), 8)
        );
    }
    first
}
