//! Judges what the steps have written, once the last of them has ended. A later step may complete an earlier one's work.

use std::cell::LazyCell;

use foldhash::{HashMap, HashSet};

use super::finished::Finished;
use crate::checks::placeholders;
use crate::checks::valid::{Fault, Reach, faults};
use crate::diagnostics::{Code, Problem, Result};
use crate::parallel::{in_halves, joined};
use crate::rename::{hash, may_end_in_hash};
use crate::resource::{Reason, Resource, Resources};
use crate::yaml::NodeId;

/// What is wrong with the output, and the step that has to answer for it.
pub(super) struct Charge {
    /// An index into the finished steps.
    pub step: usize,
    pub code: Code,
    pub problem: Problem,
}

/// `steps` has each step before the pipeline that it is in.
pub(super) fn charges(resources: &Resources, steps: &[Finished]) -> Result<Vec<Charge>> {
    let mut charges = left_placeholders(resources, steps);
    let changed: Vec<_> = resources
        .iter()
        .filter(|item| item.0.is_changed() || item.0.is_added())
        .collect();
    let found = joined(in_halves(&changed, |half| {
        let all = half
            .iter()
            .map(|item| (*item, faults(resources, *item, Reach::Changes)));
        all.filter(|(_, faults)| !faults.is_empty()).collect()
    }));
    let has_refill = steps.iter().any(|step| step.fills_in_values);
    let hashed: Vec<_> = changed
        .iter()
        .filter(|item| has_refill && has_new_data(**item))
        .collect();
    if found.is_empty() && hashed.is_empty() {
        return Ok(charges);
    }

    // Only now is the input read again, to tell new faults from those that it had.
    let judge = Judge {
        resources,
        original: resources.as_they_came()?,
        steps,
        last_edits: last_edits(resources),
    };
    let written_whole = LazyCell::new(|| written_whole(resources));
    for (item, new_faults) in found {
        let mut old_faults = HashSet::default();
        if !item.0.is_added() {
            old_faults.extend(faults(
                &judge.original,
                judge.original.get(item.id()),
                Reach::Whole,
            ));
        }
        for fault in new_faults {
            if !old_faults.contains(&fault)
                || written_whole.contains(&fault.field) && judge.is_new_value(&fault)
            {
                charges.push(judge.charge(
                    Code::InvalidObject,
                    item,
                    fault.field,
                    Problem::new(fault.cause).help(fault.help),
                ));
            }
        }
    }
    charges.extend(
        hashed
            .into_iter()
            .filter_map(|item| judge.stale_hash(*item)),
    );
    Ok(charges)
}

fn left_placeholders(resources: &Resources, steps: &[Finished]) -> Vec<Charge> {
    let mut charges = Vec::new();
    for (step, finished) in steps.iter().enumerate() {
        for left in placeholders::unusable(resources, &finished.placeholders) {
            let name = &left.name;
            let help = match left.opening.starts_with("${") {
                true => "declare the name; or list it under `ignore`, if a later tool fills it in"
                    .to_owned(),
                false => format!(
                    "write ${{{name}}}; or list the name under `ignore`, if a later tool fills it in"
                ),
            };
            let problem = Problem::new(format!(
                "the placeholder for {name} would be deployed as it is"
            ))
            .help(help);
            charges.push(Charge {
                step,
                code: Code::Placeholder,
                problem: resources.blame(left.field, problem),
            });
        }
    }
    charges
}

/// Whether it may be a generated ConfigMap or Secret whose data has changed, and whose name has not.
fn has_new_data(item: Resource<'_>) -> bool {
    let is_kept = item
        .0
        .dig(&["metadata", "name"])
        .is_some_and(|name| !name.is_changed() && !name.is_added());
    is_kept && matches!(item.kind(), "ConfigMap" | "Secret") && may_end_in_hash(item.name())
}

/// For each node with an edit at or below it, the number of the last such edit.
fn last_edits(resources: &Resources) -> HashMap<NodeId, usize> {
    let mut last = HashMap::default();
    for (number, edit) in resources.edits().iter().enumerate() {
        last.extend(
            resources
                .tree
                .node(edit.field)
                .ancestors()
                .map(|node| (node.id(), number)),
        );
    }
    last
}

/// The fields that a rule or a variable has given a whole value.
fn written_whole(resources: &Resources) -> HashSet<NodeId> {
    let edits = resources.edits().iter().filter(|edit| edit.is_whole);
    edits
        .filter(|edit| matches!(edit.reason, Reason::Rule(_) | Reason::Placeholder))
        .map(|edit| edit.field)
        .collect()
}

struct Judge<'a> {
    resources: &'a Resources,
    original: Resources,
    steps: &'a [Finished],
    last_edits: HashMap<NodeId, usize>,
}

impl Judge<'_> {
    /// Whether the field no longer has its old text, with or without a prefix or a suffix.
    fn is_new_value(&self, fault: &Fault) -> bool {
        let old = self.original.tree.node(fault.field).text();
        !self.resources.tree.node(fault.field).text().contains(old)
    }

    /// The step that made the nearest edit answers for a field.
    fn step_for(&self, field: NodeId) -> usize {
        let mut around = self.resources.tree.node(field).ancestors();
        let edit = around.find_map(|node| self.last_edits.get(&node.id()));
        let step = self
            .steps
            .iter()
            .position(|step| edit.is_some_and(|edit| step.edits.contains(edit)));
        step.unwrap_or(self.steps.len() - 1)
    }

    /// The reader, and `accept`, know an object by the name that it came in with.
    fn charge(&self, code: Code, item: Resource<'_>, field: NodeId, problem: Problem) -> Charge {
        let known_as = if item.0.is_added() {
            item
        } else {
            self.original.get(item.id())
        };
        let problem = item.blame_field(self.resources.tree.node(field), known_as.blame(problem));
        Charge {
            step: self.step_for(field),
            code,
            problem,
        }
    }

    fn stale_hash(&self, item: Resource<'_>) -> Option<Charge> {
        let old_hash = hash(self.original.get(item.id()).0);
        let data = ["data", "stringData", "binaryData"]
            .into_iter()
            .filter_map(|key| item.0.get(key))
            .find(|data| data.is_changed())?;
        let is_stale = item.name().ends_with(&old_hash) && hash(item.0) != old_hash;
        let problem = Problem::new("the name ends in the hash of the old data, so the pods that use it would not restart")
            .help("run this function inside kustomize, which hashes last; or `accept` this, and restart them yourself");
        let charge = self.charge(Code::PendingHash, item, data.id(), problem);
        (is_stale && self.steps[charge.step].fills_in_values).then_some(charge)
    }
}
