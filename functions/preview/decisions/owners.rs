//! `outside-state`: the objects that own something outside the cluster, in one message.

use super::super::plan::Plan;
use super::super::remedy::selector;
use super::ledger::{Ledger, MAX_NAMED};
use crate::config::flow;
use crate::diagnostics::{Code, Problem, listed};
use crate::graph::ObjectId;
use crate::yaml::Value;

fn owns_outside(plan: &Plan<'_, '_>, id: ObjectId) -> bool {
    plan.entries(id).into_iter().any(|(entry, root)| {
        entry.owns_outside.as_ref().is_some_and(|row| {
            (row.when_any.0.is_empty() || row.when_any.any(root, root))
                && !row.unless.any(root, root)
        })
    })
}

pub(super) fn ask(plan: &Plan<'_, '_>, ledger: &mut Ledger<'_>) {
    let mut open = Vec::new();
    for (id, item) in plan
        .copied()
        .filter(|(id, item)| item.is_custom && owns_outside(plan, *id))
    {
        let name = item.resource.reference().to_string();
        if ledger.is_accepted(Code::OutsideState, &item.resource.blame(Problem::new(""))) {
            ledger.share("outside resource of", &name);
        } else {
            open.push((name, selector(plan.graph, id)));
        }
    }
    if open.is_empty() {
        return;
    }
    let names = listed(open.iter().map(|(name, _)| name.clone()), MAX_NAMED);
    let cause = format!(
        "these own something outside the cluster, which their copies may take over, overwrite or delete: {names}"
    );
    let help = "`share` them, which leaves them out; or give each copy its own with `patches`, and then `accept` this";
    let mut problem = Problem::new(cause).help(help);
    let selectors: Vec<_> = open
        .into_iter()
        .take(MAX_NAMED)
        .map(|(_, selector)| selector)
        .collect();
    for keys in &selectors {
        problem = problem.offer("share", flow(&Value::map(keys.clone())));
    }
    ledger.ask(Code::OutsideState, problem, selectors);
}
