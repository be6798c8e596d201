//! Says so if an entry reaches nothing by mistake. One that has had its effect already is silent.

use super::config::Operation;
use super::entry::{Entry, Outcome};
use crate::diagnostics::{Code, Diagnostics, Problem};
use crate::path::{FieldPath, Step};
use crate::resource::{Caller, Resources, Selector};

const HELP: &str = "correct the entry, or say `optional: true`";

impl Entry<'_> {
    /// `outcomes` has one for each selected resource. Call this before they are applied.
    pub(super) fn check_reach(
        &self,
        outcomes: &[Outcome],
        resources: &Resources,
        diagnostics: &Diagnostics,
    ) {
        let places: usize = outcomes.iter().map(|outcome| outcome.places).sum();
        if let Some(expected) = self
            .patch
            .expect
            .filter(|expected| *expected != places as i64)
        {
            let cause = format!(
                "{}: `expect` is {expected}, and the entry has {places} places",
                self.rule
            );
            let help = "see what has changed in the input, and then correct the entry or `expect`";
            return diagnostics.error(Problem::new(cause).help(help).config_key(&self.rule));
        }
        if self.patch.optional {
            return;
        }
        let is_found = outcomes.iter().any(|outcome| outcome.found > 0);
        let may_be_idle = self.operation == Operation::Remove || self.patch.expect.is_some();
        if outcomes.is_empty() {
            self.check_selectors(may_be_idle, resources, diagnostics);
        } else if let Some(lacking) = self.lacking_field(is_found, resources) {
            diagnostics.matches_nothing(
                self.problem("a path matches nothing"),
                Some(lacking),
                HELP,
            );
        } else if let Some(at) = self.patch.at.as_ref().filter(|_| !is_found && !may_be_idle) {
            // kpt renders in place, so an earlier render may have renamed the element.
            let mistake = element_name(at).filter(|_| resources.caller != Caller::Kpt);
            let mistake = mistake.map(|name| format!("no element is called {name}"));
            diagnostics.matches_nothing(
                self.problem(&format!("{} matches nothing", **at)),
                mistake,
                HELP,
            );
        }
    }

    fn problem(&self, cause: &str) -> Problem {
        Problem::new(format!("{}: {cause}", self.rule)).config_key(&self.rule)
    }

    fn check_selectors(&self, may_be_idle: bool, resources: &Resources, diagnostics: &Diagnostics) {
        let problem = self.problem("no resource is selected");
        let removes_resources = self.operation == Operation::Remove && self.patch.at.is_none();
        let mut selectors = self.patch.select.iter();
        let mistake = if removes_resources || self.patch.expect.is_some() {
            selectors.find_map(|selector| selector.slip(resources))
        } else {
            selectors.find_map(|selector| selector.mistake(resources))
        };
        let has_condition = self
            .patch
            .select
            .iter()
            .any(|selector| !selector.condition.is_empty());
        if mistake.is_some() {
            diagnostics.matches_nothing(problem, mistake, HELP);
        } else if !may_be_idle && !has_condition {
            diagnostics.warn(Code::MatchesNothing, problem.help(HELP));
        }
    }

    /// Why a path under `at` or `where` cannot match, if the schema lacks it.
    fn lacking_field(&self, is_found: bool, resources: &Resources) -> Option<String> {
        let at = self.patch.at.as_deref();
        let mut paths: Vec<_> = at.filter(|_| !is_found).into_iter().cloned().collect();
        for tested in self.patch.condition.paths() {
            paths.push(at.map_or_else(|| tested.clone(), |at| at.joined(tested)));
        }
        let everything = [Selector::default()];
        let selectors = if self.patch.select.is_empty() {
            &everything[..]
        } else {
            &self.patch.select
        };
        for path in &paths {
            let lacking: Option<Vec<_>> = selectors
                .iter()
                .map(|selector| selector.lacking_field(resources, path))
                .collect();
            if let Some(mut causes) = lacking {
                return causes.pop();
            }
        }
        selectors.iter().find_map(|selector| {
            selector
                .condition
                .paths()
                .find_map(|path| selector.lacking_field(resources, path))
        })
    }
}

/// The name in a step such as `[name=proxy]`.
fn element_name(path: &FieldPath) -> Option<&str> {
    path.steps().iter().rev().find_map(|step| match step {
        Step::Filter(Some(field), name) if field == "name" && name.is_plain() => Some(name.text()),
        _ => None,
    })
}
