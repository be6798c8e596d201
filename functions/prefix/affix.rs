//! The prefix and the suffix, with their templates filled in.

use std::collections::HashMap;

use super::config::Prefixer;
use crate::diagnostics::{Code, Diagnostics, Problem, Result};
use crate::resource::{Caller, Resource};
use crate::variables::Scope;
use crate::yaml::NodeId;

#[derive(Clone, PartialEq)]
pub struct Affix {
    prefix: String,
    suffix: String,
    repeat: bool,
}

impl Affix {
    fn render(config: &Prefixer, scope: &Scope<'_>) -> Result<Self> {
        match (
            scope.evaluate_text("prefix", &config.prefix),
            scope.evaluate_text("suffix", &config.suffix),
        ) {
            (Ok(prefix), Ok(suffix)) => Ok(Self {
                prefix,
                suffix,
                repeat: config.repeat,
            }),
            (Err(first), Err(second)) => Err(first.and(&second)),
            (Err(problem), _) | (_, Err(problem)) => Err(problem),
        }
    }

    pub fn whole(&self) -> (&str, &str) {
        (&self.prefix, &self.suffix)
    }

    pub fn repeats(&self) -> bool {
        self.repeat
    }

    /// The prefix and the suffix that `text` still needs.
    pub fn lacking(&self, text: &str) -> (&str, &str) {
        let rest = if self.repeat {
            None
        } else {
            text.strip_prefix(&self.prefix)
        };
        let has_suffix = !self.repeat && rest.unwrap_or(text).ends_with(&self.suffix);
        (
            if rest.is_some() { "" } else { &self.prefix },
            if has_suffix { "" } else { &self.suffix },
        )
    }

    pub fn apply(&self, text: &str) -> String {
        let (prefix, suffix) = self.lacking(text);
        [prefix, text, suffix].concat()
    }
}

pub enum Affixes {
    Same(Affix),
    /// A resource that gives no affix is an error only if it comes to need one.
    PerResource(HashMap<NodeId, Result<Affix>>),
}

impl Affixes {
    /// Reads every source before anything is edited.
    pub fn render(config: &Prefixer, scope: Scope<'_>) -> Result<Self> {
        if !scope.varies(&config.prefix) && !scope.varies(&config.suffix) {
            return Affix::render(config, &scope).map(Self::Same);
        }
        scope
            .check(&config.prefix)
            .and(scope.check(&config.suffix))?;
        let of_each = scope
            .resources
            .iter()
            .map(|resource| (resource.id(), Affix::render(config, &scope.at(resource))));
        Ok(Self::PerResource(of_each.collect()))
    }

    pub fn of(&self, resource: Resource<'_>) -> Result<&Affix> {
        match self {
            Self::Same(affix) => Ok(affix),
            Self::PerResource(affixes) => affixes[&resource.id()]
                .as_ref()
                .map_err(|problem| resource.blame(problem.clone())),
        }
    }
}

/// Tells a second run, in which every name has the affix, from a name that has it by chance.
#[derive(Default)]
pub struct Tally {
    any_lacked: bool,
    had: Vec<Problem>,
}

impl Tally {
    /// `subject` has the place, and "the name" or the like for its cause.
    pub fn count(&mut self, had_affix: bool, subject: impl FnOnce() -> Problem) {
        self.any_lacked |= !had_affix;
        if had_affix {
            self.had.push(subject());
        }
    }

    /// kpt renders in place, so there it is most likely an earlier run's work, beside a new object.
    pub fn report(self, caller: Caller, diagnostics: &Diagnostics) {
        if !self.any_lacked {
            return;
        }
        for subject in self.had {
            let problem = subject
                .saying("has the prefix or suffix already while others do not, so it would not get it again")
                .help("say `repeat: true` to add it all the same, or leave it out with `reject` or hosts.except");
            if caller == Caller::Kpt {
                diagnostics.warn(Code::AlreadyAffixed, problem)
            } else {
                diagnostics.refuse(Code::AlreadyAffixed, problem)
            }
        }
    }
}
