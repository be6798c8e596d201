//! The messages of a whole run, as the user gets them.

use std::cell::LazyCell;
use std::collections::HashMap;

use indexmap::IndexMap;

use super::input::STANDARD_INPUT;
use super::masking::Secrets;
use crate::diagnostics::{Code, Diagnostics, Problem, Severity, listed};
use crate::resource::{Caller, Resource, Resources};
use crate::yaml::LineIndex;

/// Past this many, warnings are only counted. Errors are never cut.
const MAX_WARNINGS: usize = 200;
/// Past this many, the other fields of one message are only counted.
const MAX_FIELDS: usize = 10;

/// Errors come first, because kpt shows only the first lines of stderr. A remedy comes last, ready to be copied.
#[derive(Default)]
pub struct Report {
    entries: Vec<(Severity, Problem)>,
    keeps_every_warning: bool,
}

impl Report {
    /// A report for another program, to which a count of further warnings is of no use.
    pub fn with_every_warning() -> Self {
        Self {
            entries: Vec::new(),
            keeps_every_warning: true,
        }
    }
    /// Takes what the steps have said, and adds the place of each resource.
    pub fn take_from(
        &mut self,
        diagnostics: &Diagnostics,
        resources: &Resources,
        secrets: &Secrets,
    ) {
        let items: LazyCell<HashMap<_, _>, _> = LazyCell::new(|| {
            resources
                .iter()
                .map(|resource| (resource.id().number(), resource))
                .collect()
        });
        let lines = LazyCell::new(|| LineIndex::new(resources.tree.source()));
        let mut warnings = 0;
        let mut unshown = IndexMap::<Option<Code>, usize>::new();
        for (mut severity, mut problem) in with_places_merged(diagnostics.take()) {
            if problem.parts().is_refusal {
                severity = Severity::Error;
            } else if severity == Severity::Warning && problem.parts().is_strict {
                severity = Severity::Error;
                problem =
                    problem.or_else("`accept` this warning, which `strict` has made an error");
            }
            warnings += usize::from(severity == Severity::Warning && !self.keeps_every_warning);
            if severity == Severity::Warning && warnings > MAX_WARNINGS {
                *unshown.entry(problem.parts().code).or_default() += 1;
                continue;
            }
            let parts = problem.parts_mut();
            let item = parts
                .resource
                .as_ref()
                .and_then(|resource| items.get(&resource.item?))
                .copied();
            if let Some(resource) = item {
                parts.location = file_of(resource);
                if parts.location.is_none()
                    && resources.caller == Caller::Pipe
                    && !resource.0.is_added()
                {
                    let field = resource.0.nearest_to(parts.field.as_deref().unwrap_or(""));
                    parts.location = Some(format!(
                        "{STANDARD_INPUT}, line {}",
                        lines.line(field.offset())
                    ));
                }
            }
            secrets.mask_problem(&mut problem, item);
            show_offers(&mut problem);
            self.entries.push((severity, problem));
        }
        for (code, count) in unshown {
            let mut problem = Problem::new(format!("{count} more warnings are not shown"));
            problem.parts_mut().code = code;
            self.entries.push((Severity::Warning, problem));
        }
        self.entries.sort_by_key(|(severity, _)| *severity);
        if let Some(remedy) = self
            .entries
            .iter()
            .find_map(|(_, problem)| problem.parts().remedy.clone())
        {
            self.entries
                .push((Severity::Error, Problem::new(secrets.mask(&remedy))));
        }
    }

    /// Adds a message of the runner's own.
    pub fn add(&mut self, severity: Severity, mut problem: Problem) {
        problem.escape_controls();
        let place = self
            .entries
            .partition_point(|(other, _)| *other <= severity);
        self.entries.insert(place, (severity, problem));
    }

    pub fn failed(&self) -> bool {
        self.entries
            .first()
            .is_some_and(|(severity, _)| *severity == Severity::Error)
    }

    pub fn entries(&self) -> &[(Severity, Problem)] {
        &self.entries
    }
}

/// One message stands for all the places at which one name is in doubt in one object.
///
/// They are apart up to here, so that `accept` can take each by its field.
fn with_places_merged(
    messages: impl Iterator<Item = (Severity, Problem)>,
) -> Vec<(Severity, Problem)> {
    let mut merged: Vec<(Severity, Problem)> = Vec::new();
    let mut firsts = HashMap::new();
    let mut other_fields = HashMap::<usize, Vec<String>>::new();
    for (severity, problem) in messages {
        let parts = problem.parts();
        if parts.code == Some(Code::PossibleReference) {
            let subject = (
                parts.resource.clone(),
                parts.cause.clone(),
                parts.config.clone(),
            );
            let first = *firsts.entry(subject).or_insert(merged.len());
            if let Some((_, earlier)) = merged.get_mut(first) {
                earlier.parts_mut().offers.extend_from_slice(&parts.offers);
                other_fields
                    .entry(first)
                    .or_default()
                    .extend(parts.field.clone());
                continue;
            }
        }
        merged.push((severity, problem));
    }
    for (first, fields) in other_fields {
        merged[first].1.parts_mut().cause += &format!(
            "; the same goes for {}",
            listed(fields.into_iter(), MAX_FIELDS)
        );
    }
    merged
}

/// Ends the help with one line for each key of the config that could settle the problem.
fn show_offers(problem: &mut Problem) {
    let parts = problem.parts_mut();
    for (key, value) in parts.settings.drain(..) {
        *parts.help.get_or_insert_default() += &format!("\n    {key}: {value}");
    }
    let mut lists = IndexMap::<_, Vec<_>>::new();
    for (key, entry) in parts.offers.drain(..) {
        lists.entry(key).or_default().push(entry);
    }
    for (key, entries) in lists {
        *parts.help.get_or_insert_default() += &format!("\n    {key}: [{}]", entries.join(", "));
    }
}

/// kpt and Helm 4 say which file a resource is from, but not which line.
fn file_of(resource: Resource<'_>) -> Option<String> {
    match resource.reference().file {
        Some((path, 0)) => Some(path),
        Some((path, index)) => Some(format!("{path}, document {}", index + 1)),
        None => resource
            .annotation("postrenderer.helm.sh/postrender-filename")
            .map(str::to_owned),
    }
}
