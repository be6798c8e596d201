//! Gathers the findings of each run, and shows them.

use std::io;

use indexmap::IndexMap;

use super::super::sources::{Locator, Manifests};
use super::finding::Finding;
use super::formats::Format;
use super::terminal;
use crate::diagnostics::{Code, Problem, Result, Severity, escape_controls};
use crate::runner::{Report, print};

#[derive(Default)]
pub struct Findings {
    /// The form in which they also go to standard output.
    pub format: Option<Format>,
    waiting: Vec<Finding>,
    has_shown_error: bool,
}

impl Findings {
    /// Adds an error of the command's own.
    pub fn add_error(&mut self, mut problem: Problem) {
        problem.escape_controls();
        self.waiting.push(Finding {
            severity: Severity::Error,
            problem,
            place: None,
            tops: Vec::new(),
        });
    }

    /// Adds what a function has said of these manifests.
    pub fn add_report(&mut self, report: &Report, manifests: &Manifests) {
        let mut locator = None;
        let top = manifests.top();
        for (severity, problem) in report.entries() {
            if *severity == Severity::Info {
                continue;
            }
            let mut finding = Finding {
                severity: *severity,
                problem: problem.clone(),
                place: None,
                tops: Vec::new(),
            };
            if problem.parts().resource.is_some() {
                let locator = locator.get_or_insert_with(|| Locator::new(manifests));
                finding.place = locator.as_mut().and_then(|locator| locator.place(problem));
            }
            if let Some(place) = &finding.place {
                let location = format!("{}:{}", escape_controls(&place.file), place.line);
                finding.problem.parts_mut().location = Some(location);
                finding.tops.extend(top.clone());
            }
            self.waiting.push(finding);
        }
    }

    /// Makes one finding of those that several apps have from the base that they share.
    ///
    /// An `accept` entry is unused only if it is so in all of the `checked` apps.
    pub fn merge_repeats(&mut self, checked: usize) {
        let mut groups = IndexMap::<_, Vec<Finding>>::new();
        for finding in std::mem::take(&mut self.waiting) {
            let parts = finding.problem.parts();
            let subject = (
                finding.severity,
                parts.code,
                parts.cause.clone(),
                parts.field.clone(),
                finding.file().map(str::to_owned),
                finding.line(),
                // Where no line is known, or many objects share one, only the name tells them apart.
                parts
                    .resource
                    .as_ref()
                    .map(|resource| resource.name.clone()),
            );
            groups.entry(subject).or_default().push(finding);
        }
        for mut group in groups.into_values() {
            let is_unused = group[0].problem.parts().code == Some(Code::UnusedAccept);
            if is_unused && group.len() < checked {
                continue;
            }
            let mut first = group.remove(0);
            for other in group {
                if other.tops == first.tops && other.problem != first.problem {
                    self.waiting.push(other);
                } else {
                    first.tops.extend(other.tops);
                }
            }
            first.tops.dedup();
            self.waiting.push(first);
        }
        self.waiting.sort_by_key(|finding| finding.severity);
    }

    pub fn failed(&self) -> bool {
        self.has_shown_error
            || self
                .waiting
                .iter()
                .any(|finding| finding.severity == Severity::Error)
    }

    /// Prints those that have not been shown yet.
    pub fn show(&mut self) -> Result<()> {
        self.has_shown_error = self.failed();
        let findings = std::mem::take(&mut self.waiting);
        let text: String = findings.iter().map(terminal::render).collect();
        _ = print(&text, &mut io::stderr());
        match self.format {
            Some(format) => print(&format.render(&findings), &mut io::stdout()),
            None => Ok(()),
        }
    }
}
