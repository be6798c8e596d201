//! One run: adjusts the original as the config says, and attempts a copy. After a refusal it looks for a way out.

use super::attempt::{Outcome, Source, attempt};
use super::config::{Mode, Preview};
use super::passes::{following, put_first};
use super::report::Subject;
use super::settings::{LABEL, Settings};
use super::{adjust, way_out};
use crate::changes::images::Images;
use crate::diagnostics::{Code, Diagnostics, Problem, Result};
use crate::graph::{Graph, Needs, Options, UserRules, check_repeats};
use crate::path::Writes;
use crate::rename::{Record, add_hashes};
use crate::resource::{Resource, Resources, Role};
use crate::runner::{Function, Run, ViewFlag};
use crate::variables::{Declarations, Memo, Scope};

/// How often the settings are changed on the way out of a refusal.
const MAX_TRIALS: usize = 5;

impl Function for Preview {
    const NAME: &'static str = "preview";
    const KIND: &'static str = "Preview";
    const ABOUT: &'static str = "Make a copy of an app that cannot harm the original";
    const EXAMPLE: &'static str = "name=pr-7 images=shop:3f2a1c";
    const MANUAL: &'static str = include_str!("README.md");
    const VIEW_FLAG: Option<ViewFlag> = Some(ViewFlag {
        name: "report",
        help: "Print a report for the pull request, in Markdown",
    });

    fn declarations(&mut self) -> Option<&mut Declarations> {
        Some(&mut self.variables)
    }

    fn run(self, run: &mut Run<'_>) -> Result<()> {
        let diagnostics = run.diagnostics;
        let mut variables = run.variables(&self.variables);
        let memo = Memo::default();
        let scope = Scope::new(&variables, run.resources, diagnostics, &memo);
        let settings = Settings::of(&self, run.config, &scope)?;
        let images = Images::render(&self.images, &scope)?;
        let rules = UserRules::new(&self.references);
        let options = Options {
            rules: &rules,
            ..Options::default()
        };
        let placed = Options {
            namespace: settings.from.as_deref(),
            ..options
        };
        if app_items(run.resources).next().is_none() {
            let problem = Problem::new("the input has no resources to copy");
            return Err(
                problem.help("see whether the command that prints the manifests has failed")
            );
        }
        check_repeats(run.resources)?;
        // When kpt renders a package again, the input is this very copy.
        if app_items(run.resources)
            .all(|item| item.0.text_at(&["metadata", "labels", LABEL]) == settings.name)
        {
            return pass_through(&settings, &images, placed, run);
        }

        let mut record = Record::default();
        // kustomize adds no hash to the name of an object that the output does not have.
        if settings.mode == Mode::Alongside && !self.share.is_empty() {
            add_hashes(
                run.resources,
                options,
                following(&Writes::default()),
                &mut record,
                diagnostics,
            )?;
        }
        let original = run.resources.clone();
        let mut adjusted = None;
        if adjust::is_wanted(&self, &settings) {
            adjust::apply(
                &self,
                &settings,
                &mut variables,
                placed,
                run.resources,
                diagnostics,
            )?;
            adjusted = Some(run.resources.clone());
        }
        if diagnostics.failed() {
            return Ok(());
        }

        let acceptances = run.acceptances();
        let source = Source {
            original: &original,
            adjusted: adjusted.as_ref().unwrap_or(&original),
            options,
            images: &images,
            accepts: &|problem| acceptances.cover(problem),
            wants_report: run.view.is_some(),
        };
        let mut outcome = attempt(&source, &settings, run.resources, &mut record, diagnostics)?;
        if let Some(settled) = outcome
            .next
            .take()
            .and_then(|next| settled_by_trial(&source, next))
        {
            outcome.errors[0].parts_mut().remedy =
                Some(way_out::last_lines(&settings, &settled, run.config));
        }
        if let (Some(view), Some(report)) = (&mut run.view, outcome.report.take()) {
            **view = report;
        }
        tell(outcome, diagnostics);
        put_first(run.resources)
    }
}

/// The items that would be deployed.
fn app_items(resources: &Resources) -> impl Iterator<Item = Resource<'_>> {
    resources
        .iter()
        .filter(|item| resources.role(*item) == Role::App && !item.is_local_config())
}

fn pass_through(
    settings: &Settings,
    images: &Images,
    options: Options<'_>,
    run: &mut Run<'_>,
) -> Result<()> {
    let items: Vec<_> = app_items(run.resources).collect();
    let plan = images.plan(run.resources, &items)?;
    if plan.has_changes() {
        let problem = Problem::new(
            "images: the input is this copy already, and keeps the images that it has",
        );
        run.diagnostics.warn(
            Code::NoEffect,
            problem
                .help("make the copy from the original again")
                .config_key("images"),
        );
    }
    run.excuse_acceptances();
    if let Some(view) = &mut run.view {
        let needs = Needs::OutsideAddresses;
        let graph = Graph::build(run.resources, Options { needs, ..options });
        **view = Subject::new(&settings.name, &graph, &plan.listing).markdown();
    }
    Ok(())
}

/// Tries the settings, and changes them further until only questions are left that no setting answers.
fn settled_by_trial(source: &Source<'_>, mut settings: Settings) -> Option<Settings> {
    let source = Source {
        wants_report: false,
        ..*source
    };
    for _ in 0..MAX_TRIALS {
        let diagnostics = Diagnostics::default();
        let outcome = attempt(
            &source,
            &settings,
            &mut source.adjusted.clone(),
            &mut Record::default(),
            &diagnostics,
        )
        .ok()?;
        if diagnostics.failed() {
            return None;
        }
        if outcome.errors.iter().all(way_out::is_for_the_user) {
            return Some(settings);
        }
        settings = outcome.next?;
    }
    None
}

fn tell(outcome: Outcome, diagnostics: &Diagnostics) {
    for problem in outcome.errors {
        if let Some(code) = problem.parts().code {
            diagnostics.refuse(code, problem);
        }
    }
    for problem in outcome.warnings.into_iter().chain(outcome.accepted) {
        if let Some(code) = problem.parts().code {
            diagnostics.warn(code, problem);
        }
    }
}
