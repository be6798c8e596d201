//! A function with its config, ready to run.

use std::cell::Cell;

use super::accept::{Accept, AcceptList, WithPolicy};
use super::config::Config;
use super::encrypted::Encrypted;
use super::finished::{Finished, pass_out};
use super::function::{Function, Run};
use super::{files, verdict};
use crate::config::{Fill, TextOr};
use crate::diagnostics::{Code, Diagnostics, Problem, Result};
use crate::embedded::spliced;
use crate::mentions::Placeholder;
use crate::resource::Resources;
use crate::variables::{Declarations, Environment, Memo, Scope, Variables};

type Action = Box<dyn FnOnce(&mut Run<'_>) -> Result<()>>;

/// A config's keys, with their types.
struct Keys {
    strict: bool,
    accept: Vec<TextOr<Code, Accept>>,
    declarations: Declarations,
    action: Action,
}

/// One function, whichever it is, with its config checked.
pub struct Step {
    function: &'static str,
    fills_in_values: bool,
    config: Config,
    keys: Keys,
    inherited: Declarations,
    /// How to read the keys again, if a selector, a path or a pattern has a placeholder. Its value is not known yet.
    read_again: Option<ReadKeys>,
}

type ReadKeys = fn(&Config, &Declarations, Fill<'_>, &Diagnostics) -> Option<Keys>;

fn read_keys<F: Function>(
    config: &Config,
    inherited: &Declarations,
    fill: Fill<'_>,
    diagnostics: &Diagnostics,
) -> Option<Keys> {
    let is_foreign = config.kind != F::KIND;
    let WithPolicy {
        strict,
        accept,
        mut function,
    } = config.typed::<WithPolicy<F>>(is_foreign, fill, diagnostics)?;
    let mut declarations = Declarations::default();
    if let Some(own) = function.declarations() {
        own.inherit(inherited);
        declarations.clone_from(own);
    }
    Some(Keys {
        strict,
        accept,
        declarations,
        action: Box::new(|run| run_guarded(function, run)),
    })
}

/// The text with one letter for each `${…}`, which is enough to find the config's other mistakes.
fn with_stand_ins(text: &str) -> String {
    let openings = text
        .match_indices("${")
        .filter_map(|(at, _)| Some(at..at + Placeholder::at(&text[at..])?.written.len()));
    spliced(
        text,
        openings.map(|range| (range, "x".to_owned())).collect(),
    )
}

impl Step {
    /// `inherited` has the variable keys of the pipeline that the step is in. `None` if the config has mistakes.
    pub fn load<F: Function>(
        config: Config,
        inherited: &Declarations,
        diagnostics: &Diagnostics,
    ) -> Option<Self> {
        let kind = config.check_kind(F::NAME, F::KIND, F::FOREIGN_KINDS);
        diagnostics.check(kind.map_err(|problem| config.sign(problem)))?;
        let has_placeholders = Cell::new(false);
        let keys = read_keys::<F>(
            &config,
            inherited,
            &|text| {
                has_placeholders.update(|has| has || text.contains("${"));
                Ok(with_stand_ins(text))
            },
            diagnostics,
        )?;
        Some(Self {
            function: F::NAME,
            fills_in_values: F::FILLS_IN_VALUES,
            config,
            keys,
            inherited: inherited.clone(),
            read_again: has_placeholders.get().then_some(read_keys::<F>),
        })
    }

    /// Runs the function and judges what it has written. Each message that no config accepts goes to `diagnostics`.
    pub fn run(
        self,
        resources: &mut Resources,
        environment: &Environment,
        view: Option<&mut String>,
        diagnostics: &Diagnostics,
    ) {
        let mut finished = Vec::new();
        self.run_within(
            resources,
            environment,
            view,
            &[],
            &mut finished,
            diagnostics,
        );
        // A step that has failed may not have come to the place that an `accept` entry is for.
        if diagnostics.failed() {
            return;
        }
        resources.use_all_crd_files();
        for charge in diagnostics
            .check(verdict::charges(resources, &finished))
            .unwrap_or_default()
        {
            let mut problem = charge.problem;
            problem.parts_mut().code = Some(charge.code);
            problem.parts_mut().is_refusal = !finished[charge.step].keeps_tools_results;
            pass_out(problem, charge.step, &finished, diagnostics);
        }
        for (number, step) in finished.iter().enumerate() {
            for mut complaint in step.acceptances.complaints() {
                complaint.parts_mut().code = Some(Code::UnusedAccept);
                pass_out(complaint, number, &finished, diagnostics);
            }
        }
    }

    /// Runs the function, adds it to `finished`, and passes on to `outer` each message that its config does not accept.
    fn run_within(
        mut self,
        resources: &mut Resources,
        environment: &Environment,
        view: Option<&mut String>,
        outer_acceptances: &[&AcceptList],
        finished: &mut Vec<Finished>,
        outer: &Diagnostics,
    ) {
        let label = self.config.name().unwrap_or(self.config.kind.clone());
        resources.begin_step(self.function, self.config.identity.clone(), label);
        let diagnostics = outer.for_step();
        if let Some(keys) = self.filled_keys(resources, environment, &diagnostics) {
            self.keys = keys;
        }
        let mut acceptances = AcceptList::new(self.keys.accept, resources);
        let first_edit = resources.edits().len();
        let earlier_steps = finished.len();
        let mut run = Run {
            resources,
            diagnostics: &diagnostics,
            environment,
            config: &self.config,
            view,
            left_placeholders: Vec::new(),
            acceptances: [&[&acceptances], outer_acceptances].concat(),
            finished,
        };
        if !diagnostics.failed() {
            diagnostics.check((self.keys.action)(&mut run));
        }
        let placeholders = run.left_placeholders;
        acceptances.pick_added(resources);
        resources.end_step();
        if !resources.is_in_step() && !diagnostics.failed() {
            warn_of_lost_comments(resources, &diagnostics);
        }
        let step = Finished {
            config: self.config,
            strict: self.keys.strict,
            acceptances,
            keeps_tools_results: diagnostics.keeps_tools_results(),
            fills_in_values: self.fills_in_values,
            edits: first_edit..resources.edits().len(),
            placeholders,
            inner_steps: finished.len() - earlier_steps,
        };
        for (severity, problem) in diagnostics.take() {
            if let Some(problem) = step.pass(severity, problem) {
                outer.add(severity, problem);
            }
        }
        finished.push(step);
    }

    /// The keys with the variables filled into their selectors, paths and patterns, if those have any.
    fn filled_keys(
        &self,
        resources: &Resources,
        environment: &Environment,
        diagnostics: &Diagnostics,
    ) -> Option<Keys> {
        let read_keys = self.read_again?;
        let mut variables =
            Variables::new(&self.keys.declarations, environment, &self.config.forwarded);
        variables.load(resources, &files::read_local_text, diagnostics);
        let memo = Memo::default();
        let scope = Scope::new(&variables, resources, diagnostics, &memo);
        read_keys(
            &self.config,
            &self.inherited,
            &|text| scope.fill_syntax(text),
            diagnostics,
        )
    }
}

impl Run<'_> {
    /// Runs another step inside this one.
    pub fn step(&mut self, step: Step) {
        step.run_within(
            self.resources,
            self.environment,
            None,
            &self.acceptances,
            self.finished,
            self.diagnostics,
        );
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
    if run.diagnostics.has_read_secret() && !F::FILLS_IN_VALUES {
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
