//! The lists of checks that krm-check and krm-preview run.

use foldhash::HashSet;

use super::finding::Finding;
use super::wiring::{
    blocked_calls, dead_addresses, detached_routes, duplicates, invalid, keys, leftovers, missing,
    ports, rival_routes, rivals, selections, subsets, target_ports, variables,
};
use super::{access, crossings, overlaps};
use crate::diagnostics::Code;
use crate::graph::{Graph, ObjectId};

type Check = fn(&Graph<'_>) -> Vec<Finding>;

/// What a copy can come to have, though its original has not.
const OF_ANY_APP: [Check; 11] = [
    keys::find,
    ports::of_backends,
    ports::of_monitors,
    target_ports::find,
    leftovers::find,
    duplicates::find,
    missing::find,
    selections::find,
    subsets::find,
    detached_routes::find,
    variables::find,
];

/// For a copy these are left to the checks that hold it against its original, and to the verdict on what was written.
const OF_AN_ORIGINAL: [Check; 7] = [
    invalid::find,
    ports::of_addresses,
    rival_routes::find,
    rivals::autoscalers,
    rivals::selectors,
    dead_addresses::find,
    blocked_calls::find,
];

/// The faults that the input has by itself.
pub fn of_input(graph: &Graph<'_>) -> Vec<Finding> {
    let mut findings: Vec<_> = OF_ANY_APP
        .iter()
        .chain(&OF_AN_ORIGINAL)
        .flat_map(|check| check(graph))
        .collect();
    // A name with a placeholder is found twice, and nothing else can be said of it yet.
    let mut unfinished = HashSet::default();
    findings
        .retain(|finding| finding.code != Code::Placeholder || unfinished.insert(finding.field));
    findings.retain(|finding| {
        finding.code == Code::Placeholder || !unfinished.contains(&finding.field)
    });
    findings
}

/// The same for a copy.
pub(super) fn of_copy(graph: &Graph<'_>) -> Vec<Finding> {
    OF_ANY_APP.iter().flat_map(|check| check(graph)).collect()
}

/// What the input and the graph's other sides would do to each other in one cluster.
///
/// Reaching an item of theirs that `is_shared` is meant, and no finding.
pub fn between_sides(graph: &Graph<'_>, is_shared: &dyn Fn(ObjectId) -> bool) -> Vec<Finding> {
    let mut findings = overlaps::objects(graph);
    findings.extend(crossings::selectors(graph, is_shared));
    findings.extend(crossings::references(graph, is_shared));
    findings.extend(crossings::hosts(graph, is_shared));
    findings.extend(overlaps::routes(graph));
    findings.extend(overlaps::claims(graph));
    findings.extend(access::find(graph));
    findings
}
