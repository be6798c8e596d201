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
    keeps_tools_results: Cell<bool>,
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
    /// In a step that keeps another tool's results it is only a warning.
    pub fn refuse(&self, code: Code, mut problem: Problem) {
        problem.parts_mut().is_refusal = !self.keeps_tools_results.get();
        self.warn(code, problem);
    }

    /// Says that the step is to give what another tool gives for the same input, such as Flux, even if that is wrong.
    pub fn keep_tools_results(&self) {
        self.keeps_tools_results.set(true);
    }

    /// Whether the step has said that.
    pub fn keeps_tools_results(&self) -> bool {
        self.keeps_tools_results.get()
    }

    /// Records a rule that reaches nothing. That is an error if `mistake` says what is plainly wrong with it.
    pub fn matches_nothing(&self, problem: Problem, mistake: Option<String>, help: &str) {
        match mistake {
            Some(mistake) => self.refuse(
                Code::MatchesNothing,
                problem.saying(&format!("because {mistake}")).help(help),
            ),
            None => self.warn(Code::MatchesNothing, problem.help(help)),
        }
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

    /// The concealed values that are at least as private as `least`, the longest first.
    pub fn private_values(&self, least: Private) -> Vec<String> {
        let mut values = Vec::new();
        for (value, origin) in self.private.borrow().iter() {
            if *origin >= least {
                values.push(value.clone());
            }
        }
        values.sort_by_key(|value| std::cmp::Reverse(value.len()));
        values
    }

    /// `text` without any concealed value.
    pub fn masked(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for value in self.private_values(Private::Environment) {
            text = text.replace(&value, MASK);
        }
        text
    }

    /// Hands over the messages so far.
    pub fn take(&self) -> impl Iterator<Item = (Severity, Problem)> + use<> {
        self.entries.take().into_iter()
    }
}
