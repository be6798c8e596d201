//! The strings of a config in which a declared name expands, and any other placeholder is text.

use super::scope::{Current, Scope};
use crate::diagnostics::{Problem, Result};
use crate::embedded::spliced;
use crate::path::quoted;
use crate::template::{Dialect, Lookup, SourcedValue, Template, Vocabulary};

const MAX_CHAIN: usize = 32;

struct Declared<'a>(&'a Scope<'a>);

impl Vocabulary for Declared<'_> {
    fn declares(&self, name: &str) -> bool {
        self.0.declares(name)
    }

    fn insists_on(&self, name: &str) -> bool {
        self.0.spells_out(name)
    }

    fn is_var(&self, _: &str) -> bool {
        false
    }
}

impl Scope<'_> {
    /// The text as a template, if it has a declared name, or the escape for one.
    pub fn template_in(&self, text: &str) -> Result<Option<Template>> {
        if !text.contains("${") {
            return Ok(None);
        }
        let template = Dialect::Krmkit
            .find_in(text, &Declared(self))?
            .without_notes();
        Ok((template.as_literal() != Some(text)).then_some(template))
    }

    /// A selector, a path or a pattern with its variables filled in. No mark of a value becomes syntax.
    pub fn fill_syntax(&self, text: &str) -> Result<String> {
        let Some(template) = self.template_in(text)? else {
            return Ok(text.to_owned());
        };
        let rendered = self.evaluate(&template)?;
        let Some(filled) = rendered
            .sourced
            .value
            .text()
            .filter(|filled| !filled.is_empty())
        else {
            // An empty key of a selector would pick everything.
            return Err(
                Problem::new(format!("{text} comes out empty, or as no text"))
                    .help("give the variable a value"),
            );
        };
        if template.only_name().is_some() {
            return Ok(quoted(filled));
        }
        let values = rendered
            .inserted
            .into_iter()
            .map(|value| (value.range.clone(), quoted(&filled[value.range])));
        Ok(spliced(filled, values.collect()))
    }

    /// The value of an entry of `values`, which may use other variables.
    pub(super) fn fixed_value(&self, name: &str, text: &str) -> Result<SourcedValue> {
        if !self.variables.expands_values || !text.contains("${") {
            return Ok(text.into());
        }
        if let Some(known) = self.memo.values.borrow().get(name) {
            return Ok(known.clone());
        }
        let scope = Self {
            local: None,
            current: Current::NotOffered,
            ..*self
        };
        let Some(template) = scope.template_in(text)? else {
            return Ok(text.into());
        };
        let active = &self.memo.active_values;
        if active.borrow().iter().any(|other| other == name) || active.borrow().len() >= MAX_CHAIN {
            let problem = Problem::new(format!(
                "its value leads back to itself, or through more than {MAX_CHAIN} others"
            ));
            return Err(problem.help(format!(
                "to keep the placeholder as text, write $${{{name}}}"
            )));
        }
        active.borrow_mut().push(name.to_owned());
        let value = scope.evaluate(&template).map(|rendered| rendered.sourced);
        active.borrow_mut().pop();
        if let Ok(value) = &value
            && !scope.varies(&template)
        {
            self.memo
                .values
                .borrow_mut()
                .insert(name.to_owned(), value.clone());
        }
        value
    }
}
