//! A step that has run, and the way of its messages through the configs that may accept them.

use std::ops::Range;

use super::accept::AcceptList;
use super::config::Config;
use crate::checks::placeholders::LeftPlaceholder;
use crate::diagnostics::{Diagnostics, Problem, Severity};

/// What is kept of a step until the whole run is judged.
pub(super) struct Finished {
    pub config: Config,
    pub strict: bool,
    pub acceptances: AcceptList,
    pub keeps_tools_results: bool,
    pub fills_in_values: bool,
    /// Its part of the run's edits.
    pub edits: Range<usize>,
    pub placeholders: Vec<LeftPlaceholder>,
    /// How many of the steps right before it ran inside it.
    pub inner_steps: usize,
}

impl Finished {
    /// The message as it leaves the step, unless the step accepts it.
    pub fn pass(&self, severity: Severity, mut problem: Problem) -> Option<Problem> {
        let is_accepted = severity == Severity::Warning && self.acceptances.accepts(&problem);
        problem.parts_mut().is_strict |= self.strict;
        (!is_accepted).then(|| self.config.sign(problem))
    }
}

/// Hands a late message of one step through that step and each pipeline around it.
pub(super) fn pass_out(
    mut problem: Problem,
    step: usize,
    finished: &[Finished],
    diagnostics: &Diagnostics,
) {
    for (distance, around) in finished[step..].iter().enumerate() {
        if distance <= around.inner_steps {
            let Some(passed) = around.pass(Severity::Warning, problem) else {
                return;
            };
            problem = passed;
        }
    }
    diagnostics.add(Severity::Warning, problem);
}
