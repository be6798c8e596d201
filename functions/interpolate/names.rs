//! Which names are ours in each dialect, and what they give.

use super::config::{Interpolator, OnUndeclared};
use super::vars::Vars;
use crate::diagnostics::Result;
use crate::template::{Dialect, Lookup, SourcedValue, Vocabulary, name_at};
use crate::variables::Scope;

/// The variables at one resource, as the config's dialect sees them.
pub struct Names<'a> {
    pub config: &'a Interpolator,
    pub vars: &'a Vars,
    pub scope: Scope<'a>,
}

impl Lookup for Names<'_> {
    fn declares(&self, name: &str) -> bool {
        if self.config.dialect == Dialect::Flux {
            !self.config.ignores(name)
        } else {
            self.scope.declares(name)
        }
    }

    fn get(&self, name: &str) -> Result<Option<SourcedValue>> {
        let mut found = self.scope.get(name)?;
        // Flux takes the line breaks out of its values. clusterctl, which reads the environment, leaves them in.
        if self.config.dialect == Dialect::Flux
            && let Some(sourced) = found.as_mut().filter(|sourced| !sourced.is_environment)
            && let Some(text) = sourced
                .value
                .text()
                .filter(|text| text.contains(['\r', '\n']))
        {
            sourced.value = text.replace(['\r', '\n'], "").into();
        }
        Ok(found)
    }

    fn conceal(&self, sourced: &SourcedValue) {
        self.scope.conceal(sourced);
    }
}

impl Vocabulary for Names<'_> {
    fn declares(&self, name: &str) -> bool {
        Lookup::declares(self, name)
    }

    fn insists_on(&self, name: &str) -> bool {
        self.scope.spells_out(name)
    }

    fn is_var(&self, name: &str) -> bool {
        let takes_any =
            self.config.dialect == Dialect::Vars && !name.is_empty() && name_at(name) == name;
        (takes_any || self.vars.has(name)) && self.scope.declares(name)
    }

    fn misses_braces(&self, name: &str) -> bool {
        self.config.on_undeclared != OnUndeclared::Keep
            && self.scope.variables.lists(name)
            && !self.config.ignores(name)
    }
}
