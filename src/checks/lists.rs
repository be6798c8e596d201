//! The two lists of checks that krm-check runs.

use super::finding::Finding;
use super::wiring::{duplicates, keys, leftovers, missing, ports, variables};
use super::{access, crossings, overlaps};
use crate::graph::{Graph, ObjectId};

/// The faults that the input has by itself.
pub fn of_input(graph: &Graph<'_>) -> Vec<Finding> {
    let checks = [
        keys::find,
        ports::of_backends,
        ports::of_pods,
        leftovers::find,
        duplicates::find,
        missing::objects,
        missing::selections,
        variables::find,
    ];
    checks.iter().flat_map(|check| check(graph)).collect()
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
