//! One entry of `replacements`, and the value that it writes.

use super::config::Replacement;
use crate::config::TextOrBool;
use crate::diagnostics::{Diagnostics, Problem, Result};
use crate::resource::types::Typing;
use crate::resource::{Resources, Selector};
use crate::template::SourcedValue;
use crate::variables::{CURRENT, Current, Memo, Scope, Variables};

pub struct Entry<'a> {
    pub replacement: &'a Replacement,
    /// What messages call it.
    pub rule: &'a str,
    pub is_builtin: bool,
    pub variables: &'a Variables<'a>,
    pub diagnostics: &'a Diagnostics,
}

/// What an entry writes. `None` is an optional source that has no value.
pub type Given = Option<(SourcedValue, Typing)>;

impl Entry<'_> {
    pub fn scope<'s>(&'s self, resources: &'s Resources, memo: &'s Memo) -> Scope<'s> {
        let current = if self.replacement.template.is_some() {
            Current::Unset
        } else {
            Current::NotOffered
        };
        Scope {
            local: Some(&self.replacement.sources),
            current,
            ..Scope::new(self.variables, resources, self.diagnostics, memo)
        }
    }

    pub fn uses_current(&self) -> bool {
        self.replacement
            .template
            .as_ref()
            .is_some_and(|template| template.names().contains(&CURRENT))
    }

    /// Whether a target has `where`, which may read any field.
    pub fn has_condition(&self) -> bool {
        let targets = self.replacement.targets.iter();
        let mut selectors = targets.flat_map(|target| target.reject.iter().chain(&*target.select));
        selectors.any(|selector| !selector.condition.is_empty())
    }

    /// Whether it writes nothing but names, to objects that it picks only by their identity.
    pub fn only_renames(&self) -> bool {
        !self.has_condition()
            && self.replacement.targets.iter().all(|target| {
                target
                    .field_paths
                    .iter()
                    .all(|path| path.is(&["metadata", "name"]))
                    && !target
                        .reject
                        .iter()
                        .chain(&*target.select)
                        .any(Selector::has_labels)
            })
    }

    pub fn value(&self, scope: &Scope<'_>) -> Result<Given> {
        let given = match self.replacement {
            Replacement {
                template: Some(template),
                ..
            } => scope
                .evaluate(template)
                .map(|rendered| Some((rendered.sourced, rendered.typing)))?,
            Replacement {
                source: Some(source),
                ..
            } => {
                match (
                    scope
                        .source(source)
                        .map_err(|problem| problem.within("source"))?,
                    &source.env,
                ) {
                    (Some(sourced), Some(_)) if !sourced.is_empty_environment => {
                        Some((sourced, Typing::Text))
                    }
                    (_, Some(name)) if !source.options.optional => {
                        return Err(Problem::new(format!(
                            "source: variable {} is unset or empty",
                            name.as_str()
                        ))
                        .help("set it, or give the source a `default`"));
                    }
                    (_, Some(_)) => None,
                    (found, None) => found.map(|sourced| (sourced, Typing::Copied)),
                }
            }
            Replacement { source_value, .. } => match source_value {
                Some(TextOrBool::Text(text)) => Some((text.as_str().into(), Typing::Text)),
                Some(TextOrBool::Bool(value)) => Some(((*value).into(), Typing::Stated)),
                None => None,
            },
        };
        if let Some((sourced, _)) = &given {
            sourced.check_decrypted()?;
        }
        Ok(given)
    }
}
