//! The keys that every config has: `strict` and `accept`.

use std::cell::Cell;
use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::config::TextOr;
use crate::diagnostics::{Code, Problem};
use crate::resource::{Resource, Resources, Selector};

/// A function's own keys, with those that say what becomes of its warnings.
#[derive(Deserialize, JsonSchema)]
pub struct WithPolicy<F> {
    /// Fail the run on any warning that is not accepted.
    #[serde(default)]
    pub strict: bool,
    /// Warnings that are known and wanted, and are neither shown nor counted: a code, or a code with a place.
    #[serde(default)]
    pub accept: Vec<TextOr<Code, Accept>>,
    #[serde(rename = "*")]
    #[schemars(skip)]
    pub function: F,
}

/// The warnings of one code, in the resources that the selector keys pick by the names that they came in with.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Accept {
    /// The code, which a warning shows in brackets.
    code: Code,
    /// The field as the warning shows it, or one around it. By default, any.
    field: Option<String>,
    /// For `outside-state`: the host, the bucket or the instance. By default, any.
    address: Option<String>,
    #[serde(rename = "*")]
    #[schemars(flatten)]
    selector: Selector,
}

/// One `accept` entry during a step.
pub struct Acceptance {
    entry: Accept,
    /// The items that the selector keys pick.
    items: HashSet<u32>,
    is_used: Cell<bool>,
}

impl Acceptance {
    /// Call this before the step, while the resources have the names that they came in with.
    pub fn new(entry: TextOr<Code, Accept>, resources: &Resources) -> Self {
        let entry = match entry {
            TextOr::Text(code) => Accept {
                code,
                field: None,
                address: None,
                selector: Selector::default(),
            },
            TextOr::Map(entry) => entry,
        };
        let mut acceptance = Self {
            entry,
            items: HashSet::new(),
            is_used: Cell::new(false),
        };
        acceptance.items = acceptance
            .entry
            .selector
            .find(resources)
            .map(|resource| resource.id().number())
            .collect();
        acceptance
    }

    /// Notes those among `candidates` that the selector keys pick.
    pub fn pick<'t>(
        &mut self,
        resources: &Resources,
        candidates: impl Iterator<Item = Resource<'t>>,
    ) {
        let picked =
            candidates.filter(|resource| self.entry.selector.matches(resources, *resource));
        self.items
            .extend(picked.map(|resource| resource.id().number()));
    }

    /// Whether this entry is for the warning.
    pub fn covers(&self, warning: &Problem) -> bool {
        let parts = warning.parts();
        let selector = &self.entry.selector;
        let is_picked = parts
            .resource
            .as_ref()
            .is_some_and(|resource| match resource.item {
                Some(item) => self.items.contains(&item),
                None => selector.matches_absent(resource),
            });
        let is_anywhere =
            !selector.has_identity() && !selector.has_labels() && selector.condition.is_empty();
        let has_address = self.entry.address.as_ref().is_none_or(|wanted| {
            parts
                .address
                .as_ref()
                .is_some_and(|address| address.eq_ignore_ascii_case(wanted))
        });
        parts.code == Some(self.entry.code)
            && (is_anywhere || is_picked)
            && has_address
            && self
                .entry
                .field
                .as_deref()
                .is_none_or(|outer| is_within(parts.field.as_deref().unwrap_or(""), outer))
    }

    /// As `covers`, and notes that the entry has been of use.
    pub fn accepts(&mut self, warning: &Problem) -> bool {
        let accepts = self.covers(warning);
        *self.is_used.get_mut() |= accepts;
        accepts
    }

    /// Counts the entry as used.
    pub fn excuse(&self) {
        self.is_used.set(true);
    }

    /// The warning for an entry that has covered none.
    pub fn complaint(&self, index: usize) -> Option<Problem> {
        // The entry for this very warning is there for the runs in which another entry is idle.
        if self.is_used.get() || self.entry.code == Code::UnusedAccept {
            return None;
        }
        let problem = Problem::new(format!(
            "accept.{index} accepts nothing: there is no such {} warning",
            self.entry.code
        ));
        Some(
            problem
                .help("take it out, or correct it; it takes names as they came in")
                .config_key(format!("accept.{index}")),
        )
    }
}

/// A last key with dots may be written without its brackets.
fn is_within(field: &str, outer: &str) -> bool {
    field
        .strip_prefix(outer)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        || field.replace(['[', ']'], "") == outer
}

#[cfg(test)]
mod tests {
    use super::is_within;

    #[test]
    fn a_field_is_within_itself_and_what_is_around_it() {
        for outer in ["data", "data.[app.yaml]", "data.app.yaml"] {
            assert!(is_within("data.[app.yaml]", outer), "{outer}");
        }
        assert!(!is_within("data.[app.yaml]", "data.app"));
        assert!(!is_within("data.MODE_2", "data.MODE"));
    }
}
