//! A function with its config, ready to run.

use super::accept::{Accept, Acceptance, WithPolicy};
use super::config::Config;
use super::encrypted::Encrypted;
use super::function::{Function, Run};
use crate::config::TextOr;
use crate::diagnostics::{Code, Diagnostics, Problem, Result, Severity};
use crate::resource::Resources;
use crate::variables::{Declarations, Environment};

type Action = Box<dyn FnOnce(&mut Run<'_>) -> Result<()>>;

/// One function, whichever it is, with its config checked.
pub struct Step {
    function: &'static str,
    config: Config,
    strict: bool,
    accept: Vec<TextOr<Code, Accept>>,
    action: Action,
}

impl Step {
    /// `inherited` has the variable keys of the pipeline that the step is in. `None` if the config has mistakes.
    pub fn load<F: Function>(
        config: Config,
        inherited: &Declarations,
        diagnostics: &Diagnostics,
    ) -> Option<Self> {
        diagnostics.check(
            config
                .check_kind(F::NAME, F::KIND, F::FOREIGN_KINDS)
                .map_err(|problem| config.sign(problem)),
        )?;
        let WithPolicy {
            strict,
            accept,
            mut function,
        } = config.typed::<WithPolicy<F>>(diagnostics)?;
        if let Some(declarations) = function.declarations() {
            declarations.inherit(inherited);
        }
        Some(Self {
            function: F::NAME,
            config,
            strict,
            accept,
            action: Box::new(|run| run_guarded(function, run)),
        })
    }

    /// Runs the function, and passes on to `outer` each of its messages that the config does not accept.
    pub fn run(
        self,
        resources: &mut Resources,
        environment: &Environment,
        view: Option<&mut String>,
        outer: &Diagnostics,
    ) {
        let Self {
            function,
            config,
            strict,
            accept,
            action,
        } = self;
        resources.begin_step(function, config.identity.clone());
        let mut acceptances: Vec<_> = accept
            .into_iter()
            .map(|entry| Acceptance::new(entry, resources))
            .collect();
        let diagnostics = outer.for_step();
        let mut run = Run {
            resources,
            diagnostics: &diagnostics,
            environment,
            config: &config,
            view,
            acceptances: &acceptances,
        };
        diagnostics.check(action(&mut run));
        let added: Vec<_> = resources
            .iter()
            .filter(|resource| resource.0.is_added())
            .collect();
        for acceptance in &mut acceptances {
            acceptance.pick(resources, added.iter().copied());
        }
        resources.end_step();
        if !resources.is_in_step() && !diagnostics.failed() {
            warn_of_lost_comments(resources, &diagnostics);
        }

        let pass_on = |acceptances: &mut [Acceptance]| {
            for (severity, mut problem) in diagnostics.take() {
                if severity == Severity::Warning && is_accepted(&problem, acceptances) {
                    continue;
                }
                problem.parts_mut().is_strict |= strict;
                outer.add(severity, config.sign(problem));
            }
        };
        pass_on(&mut acceptances);
        // A step that has failed may not have come to the place that an entry is for.
        if !diagnostics.failed() {
            for (index, acceptance) in acceptances.iter().enumerate() {
                if let Some(complaint) = acceptance.complaint(index) {
                    diagnostics.warn(Code::UnusedAccept, complaint);
                }
            }
            pass_on(&mut acceptances);
        }
    }
}

/// A function that runs other configs leaves the guard to each of their steps.
fn run_guarded<F: Function>(function: F, run: &mut Run<'_>) -> Result<()> {
    if F::CONFIGS_KEY.is_some() {
        return function.run(run);
    }
    let encrypted = Encrypted::find(run.resources);
    let earlier_edits = run.resources.tree.journal().len();
    function.run(run)?;
    if run.diagnostics.has_read_secret() && !F::MARKS_SECRETS {
        run.resources.tree.conceal_since(earlier_edits);
    }
    encrypted.check(run.resources, run.diagnostics);
    Ok(())
}

/// Only the writer can tell, and it runs when `accept` and `strict` have had their say. So it is asked beforehand.
fn warn_of_lost_comments(resources: &mut Resources, diagnostics: &Diagnostics) {
    for id in diagnostics
        .check(resources.tree.losing_comments())
        .unwrap_or_default()
    {
        diagnostics.warn(
            Code::LostComments,
            resources.blame(id, Problem::lost_comments()),
        );
    }
}

/// Asks every entry, so that each one that covers the warning counts as used.
fn is_accepted(warning: &Problem, acceptances: &mut [Acceptance]) -> bool {
    let mut is_accepted = false;
    for acceptance in acceptances {
        is_accepted |= acceptance.accepts(warning);
    }
    is_accepted
}
