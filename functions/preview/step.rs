//! One run: reads the original, makes the copy and a second one, and checks the copy against both.

use super::config::{Mode, Preview};
use super::copier::{Copier, following};
use super::refusal::Refusal;
use super::report::Subject;
use super::settings::{LABEL, Settings};
use super::treatments::{Treatment, Treatments};
use super::{namespaces, remedy, sharing};
use crate::changes::images::{Images, Listing};
use crate::checks::copy::Comparison;
use crate::checks::{self, Finding};
use crate::diagnostics::{Code, Problem, Result};
use crate::graph::{Graph, Options, OtherSide, UserRule};
use crate::parallel::both;
use crate::path::Writes;
use crate::rename::{Record, add_hashes};
use crate::resource::{Resource, Role};
use crate::runner::{Function, Run};
use crate::variables::{Declarations, Memo, Scope};

impl Function for Preview {
    const NAME: &'static str = "preview";
    const KIND: &'static str = "Preview";
    const MANUAL: &'static str = include_str!("README.md");
    const VIEW_FLAG: Option<&'static str> = Some("report");

    fn declarations(&mut self) -> Option<&mut Declarations> {
        Some(&mut self.variables)
    }

    fn run(self, run: &mut Run<'_>) -> Result<()> {
        let variables = run.variables(&self.variables);
        let memo = Memo::default();
        let rules = UserRule::all(&self.references);
        let scope = Scope::new(&variables, run.resources, run.diagnostics, &memo);
        let settings = Settings::of(&self, &scope)?;
        let images = Images::render(&self.images, &scope)?;
        let namespace = settings.from.as_deref();
        let options = Options {
            rules: &rules,
            namespace,
            ..Options::default()
        };
        let previewing = Previewing {
            config: &self,
            settings: &settings,
            images: &images,
            options,
        };
        if app_items(run).next().is_none() {
            let problem = Problem::new("the input has no resources to copy");
            return Err(
                problem.help("see whether the command that prints the manifests has failed")
            );
        }
        if previewing.is_done(run) {
            previewing.pass_through(run);
            return Ok(());
        }
        let mut record = Record::default();
        // kustomize adds no hash to the name of an object that the output does not have.
        if settings.mode == Mode::Alongside && !self.share.is_empty() {
            add_hashes(
                run.resources,
                Options {
                    rules: &rules,
                    ..Options::default()
                },
                following(&Writes::default()),
                &mut record,
                run.diagnostics,
            )?;
        }
        previewing.copy(run, &mut record)?;
        namespaces::put_first(run.resources)
    }
}

/// The items that would be deployed.
fn app_items<'r>(run: &'r Run<'_>) -> impl Iterator<Item = Resource<'r>> {
    run.resources
        .iter()
        .filter(|item| run.resources.role(*item) == Role::App && !item.is_local_config())
}

/// A config at work.
struct Previewing<'a> {
    config: &'a Preview,
    settings: &'a Settings,
    images: &'a Images,
    /// For the original's graph.
    options: Options<'a>,
}

impl Previewing<'_> {
    /// Whether the input is this very copy, as when kpt renders a package again.
    fn is_done(&self, run: &Run<'_>) -> bool {
        app_items(run)
            .all(|item| item.0.text_at(&["metadata", "labels", LABEL]) == self.settings.name)
    }

    fn pass_through(&self, run: &mut Run<'_>) {
        let items: Vec<_> = app_items(run).collect();
        let plan = run
            .diagnostics
            .check(self.images.plan(run.resources, &items));
        if plan.as_ref().is_some_and(|plan| plan.has_changes()) {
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
            **view = Subject {
                name: &self.settings.name,
                graph: &Graph::build(run.resources, self.options),
                images: &plan.map(|plan| plan.listing).unwrap_or_default(),
                shared: Vec::new(),
                warnings: &[],
            }
            .markdown();
        }
    }

    fn copy(&self, run: &mut Run<'_>, record: &mut Record) -> Result<()> {
        let original = run.resources.clone();
        let diagnostics = run.diagnostics;
        let before = Graph::build(&original, self.options);
        before.warn_of_idle_rules(diagnostics);
        let treatments = Treatments::new(
            &before,
            self.settings.mode,
            &sharing::find(self.config, &before, run),
        );
        let images = self.set_images(&before, &treatments, run)?;
        if diagnostics.failed() {
            return Ok(());
        }
        let copier = Copier::new(&before, &treatments, self.options.rules);
        let (made, second) = both(
            || copier.make(self.settings, run.resources, record, diagnostics),
            || copier.make_another(self.settings),
        );
        made?;
        if diagnostics.failed() {
            return Ok(());
        }
        let second = second?;

        let namespace = before.objects.usual_namespace;
        let others = [
            OtherSide {
                resources: &original,
                name: "the original",
                namespace,
            },
            OtherSide {
                resources: &second,
                name: "any other copy",
                namespace,
            },
        ];
        let after = Graph::build(
            run.resources,
            Options {
                namespace,
                others: &others,
                ..self.options
            },
        );
        let comparison = Comparison::new(&before, &after);
        let mut findings = checks::copy::find(&comparison, record);
        for collision in copier.hosts.collisions(self.settings) {
            let help = "leave `domain` out, or `share` one of the two; if both lead to the same place, `accept` this";
            let item = comparison.counterpart(collision.item);
            findings.push(
                Finding::error(
                    Code::SharedClaim,
                    item,
                    collision.field,
                    collision.cause,
                    help,
                )
                .with(item),
            );
        }
        let warnings = self.report_findings(&comparison, &findings, run);
        if let (Some(view), Some(warnings)) = (&mut run.view, warnings) {
            let shared = before
                .objects
                .items()
                .filter(|(id, _)| treatments.of(*id) == Treatment::Shared)
                .map(|(_, item)| item)
                .collect();
            **view = Subject {
                name: &self.settings.name,
                graph: &after,
                images: &images,
                shared,
                warnings: &warnings,
            }
            .markdown();
        }
        Ok(())
    }

    /// Returns the copy's images, if the report needs them.
    fn set_images(
        &self,
        before: &Graph<'_>,
        treatments: &Treatments,
        run: &mut Run<'_>,
    ) -> Result<Listing> {
        let copied = || {
            before
                .objects
                .items()
                .map(|(id, _)| id)
                .filter(|id| treatments.is_copied(*id))
        };
        if copied().next().is_none() {
            return Err(Problem::new("nothing is left to copy")
                .help("share less; objects with no namespace, but for roles, are never copied"));
        }
        if self.images.is_empty() && run.view.is_none() {
            return Ok(Listing::default());
        }
        let items: Vec<_> = copied()
            .map(|id| run.resources.get(before.objects.get(id).resource.id()))
            .collect();
        let plan = self.images.plan(run.resources, &items)?;
        let help =
            "give the name as the manifests have it, and see that its workload is not shared";
        for problem in plan.unused("nothing that is copied", help) {
            run.diagnostics.error(problem);
        }
        let images = plan.listing.clone();
        plan.apply(run.resources)?;
        Ok(images)
    }

    /// Hands the findings to the run. Returns the warnings that are not accepted, or `None` if the copy is refused.
    fn report_findings<'f>(
        &self,
        comparison: &Comparison<'_, '_>,
        findings: &'f [Finding],
        run: &Run<'_>,
    ) -> Option<Vec<(&'f Finding, Problem)>> {
        let mut refusal = Refusal::default();
        let mut errors = Vec::new();
        let mut warnings = Vec::new();
        for finding in findings {
            let mut problem = finding.problem(&comparison.after.objects);
            // The reader, and `accept`, know an object by the name that it came in with.
            if let Some(old) = comparison.old(finding.item) {
                problem.parts_mut().resource =
                    Some(comparison.before.objects.get(old).resource.reference());
            }
            if run.accepts(&problem) {
                finding.report(problem, run.diagnostics);
            } else if finding.is_error {
                let remedies = remedy::find(comparison, self.settings, finding, &problem);
                errors.push((finding, refusal.add(problem, remedies)));
            } else {
                warnings.push((finding, problem));
            }
        }
        if errors.is_empty() {
            for (finding, problem) in &warnings {
                finding.report(problem.clone(), run.diagnostics);
            }
            return Some(warnings);
        }
        errors[0].1.parts_mut().remedy =
            Some(refusal.summary(comparison.before, self.config, run.config));
        for (finding, problem) in errors.into_iter().chain(warnings) {
            finding.report(problem, run.diagnostics);
        }
        None
    }
}
