//! The questions of one attempt, apart by whether the config has answered them.

use indexmap::IndexSet;

use crate::config::flow;
use crate::diagnostics::{Code, Problem};
use crate::yaml::Value;

/// One message names this many objects at most.
pub(super) const MAX_NAMED: usize = 30;

pub struct Ledger<'a> {
    accepts: &'a dyn Fn(&Problem) -> bool,
    /// The questions that fail the run.
    pub open: Vec<Problem>,
    /// Those that the config accepts. They are passed on, so that its entries count as used.
    pub accepted: Vec<Problem>,
    /// For the report: each thing that is shared by decision, after the word for its sort.
    pub shared: IndexSet<(String, String)>,
}

impl<'a> Ledger<'a> {
    pub fn new(accepts: &'a dyn Fn(&Problem) -> bool) -> Self {
        Self {
            accepts,
            open: Vec::new(),
            accepted: Vec::new(),
            shared: IndexSet::new(),
        }
    }

    /// Whether the config accepts a question about the place that `problem` names.
    pub(super) fn is_accepted(&mut self, code: Code, problem: &Problem) -> bool {
        let mut problem = problem.clone();
        problem.parts_mut().code = Some(code);
        let is_accepted = (self.accepts)(&problem);
        if is_accepted {
            self.accepted.push(problem);
        }
        is_accepted
    }

    pub(super) fn share(&mut self, sort: &str, name: &str) {
        self.shared.insert((sort.to_owned(), name.to_owned()));
    }

    /// Asks a question. Each of `acceptances` has the keys of one entry of `accept`, but for its code.
    pub(super) fn ask(
        &mut self,
        code: Code,
        mut problem: Problem,
        acceptances: Vec<Vec<(&'static str, Value)>>,
    ) {
        for keys in acceptances {
            let entry = [("code", code.to_string().into())].into_iter().chain(keys);
            problem = problem.offer("accept", flow(&Value::map(entry)));
        }
        problem.parts_mut().code = Some(code);
        self.open.push(problem);
    }
}
