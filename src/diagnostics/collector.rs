//! Gathers the messages of one step.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};

use super::code::Code;
use super::problem::{Problem, Result};

/// What a message or a diff shows in place of a private value.
pub const MASK: &str = "***";

/// How much a message weighs. The heaviest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Info,
}

impl Severity {
    /// The word for it on stderr and in results.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Info => "info",
        }
    }
}

/// Where a value that must not be shown came from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Private {
    Environment,
    Secret,
}

/// The messages so far, each once and in order.
#[derive(Default)]
pub struct Diagnostics {
    entries: RefCell<IndexSet<(Severity, Problem)>>,
    failed: Cell<bool>,
    must_stop: Cell<bool>,
    has_read_secret: Cell<bool>,
    /// All steps share these: what one has read from a Secret, the next may find in a field.
    private: Rc<RefCell<IndexMap<String, Private>>>,
}

impl Diagnostics {
    /// An empty collection that knows the same private values.
    pub fn for_step(&self) -> Self {
        Self {
            private: Rc::clone(&self.private),
            ..Self::default()
        }
    }

    /// Records a message of any severity.
    pub fn add(&self, severity: Severity, problem: Problem) {
        if severity == Severity::Error {
            self.failed.set(true);
            self.must_stop
                .update(|must_stop| must_stop || problem.parts().is_too_large);
        }
        self.entries.borrow_mut().insert((severity, problem));
    }

    /// Fails the run, which still goes on to find the next error.
    pub fn error(&self, problem: Problem) {
        self.add(Severity::Error, problem);
    }

    /// Records what may be wrong. The config's `accept` and `strict` decide later what becomes of it.
    pub fn warn(&self, code: Code, mut problem: Problem) {
        problem.parts_mut().code = Some(code);
        self.add(Severity::Warning, problem);
    }

    /// Records a finding that fails the run, unless the config accepts it.
    pub fn refuse(&self, code: Code, mut problem: Problem) {
        problem.parts_mut().is_refusal = true;
        self.warn(code, problem);
    }

    /// Records a failure and lets the run go on to find the next one.
    pub fn check<T>(&self, result: Result<T>) -> Option<T> {
        result.map_err(|problem| self.error(problem)).ok()
    }

    /// Whether there has been an error.
    pub fn failed(&self) -> bool {
        self.failed.get()
    }

    /// Whether something has outgrown a limit, so that going on would only do that work again.
    pub fn must_stop(&self) -> bool {
        self.must_stop.get()
    }

    /// Whether this step has read any value from a Secret.
    pub fn has_read_secret(&self) -> bool {
        self.has_read_secret.get()
    }

    /// Notes a value that `masked` is to hide.
    pub fn conceal(&self, value: &str, origin: Private) {
        self.has_read_secret
            .update(|has| has || origin == Private::Secret);
        let mut private = self.private.borrow_mut();
        match private.get_mut(value) {
            Some(known) => *known = origin.max(*known),
            None if value.is_empty() => {}
            None => drop(private.insert(value.to_owned(), origin)),
        }
    }

    /// `text` without the concealed values that are at least as private as `least`.
    pub fn masked(&self, text: &str, least: Private) -> String {
        let private = self.private.borrow();
        let mut values: Vec<_> = private
            .iter()
            .filter(|(value, origin)| **origin >= least && text.contains(*value))
            .collect();
        values.sort_by_key(|(value, _)| std::cmp::Reverse(value.len()));
        values
            .into_iter()
            .fold(text.to_owned(), |text, (value, _)| {
                text.replace(value, MASK)
            })
    }

    /// Hands over the messages so far.
    pub fn take(&self) -> impl Iterator<Item = (Severity, Problem)> + use<> {
        self.entries.take().into_iter()
    }
}
