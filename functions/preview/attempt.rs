//! One attempt: makes the copy, and checks it against the original.
//!
//! A copy differs from the original by its name wherever it differs at all, so what keeps it apart from the original
//! keeps it apart from any other copy too.

use foldhash::HashSet;

use super::decisions::{self, Ledger};
use super::passes::{self, Copier};
use super::plan::Plan;
use super::report::Subject;
use super::settings::Settings;
use super::treatments::Treatment;
use super::way_out::Changes;
use super::{doubts, remedy, unseen};
use crate::changes::images::{Images, Listing};
use crate::checks::copy::Comparison;
use crate::checks::{self, Finding};
use crate::diagnostics::{Code, Diagnostics, Problem, Result};
use crate::graph::{Graph, Needs, Options, OtherSide};
use crate::rename::Record;
use crate::resource::Resources;

/// What all attempts of one run have in common.
pub struct Source<'a> {
    /// The input as it came.
    pub original: &'a Resources,
    /// The same with the config's own changes, which is what gets copied.
    pub adjusted: &'a Resources,
    pub options: Options<'a>,
    pub images: &'a Images,
    pub accepts: &'a dyn Fn(&Problem) -> bool,
    pub wants_report: bool,
}

/// What an attempt has found. Each problem has its code.
#[derive(Default)]
pub struct Outcome {
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// What the config accepts.
    pub accepted: Vec<Problem>,
    /// The settings that may settle the errors, if they differ.
    pub next: Option<Settings>,
    pub report: Option<String>,
}

/// `copy` must be a clone of the adjusted input. A mistake in the config goes to `diagnostics`.
pub fn attempt(
    source: &Source<'_>,
    settings: &Settings,
    copy: &mut Resources,
    record: &mut Record,
    diagnostics: &Diagnostics,
) -> Result<Outcome> {
    let placed = Options {
        namespace: settings.from.as_deref(),
        needs: Needs::OutsideAddresses,
        ..source.options
    };
    let mut unseen = Vec::new();
    let mut before = Graph::build(source.adjusted, placed);
    unseen.extend(unseen::find(&before));
    let options = Options {
        unseen: &unseen,
        ..placed
    };
    if !unseen.is_empty() {
        before = Graph::build(source.adjusted, options);
    }
    before.warn_of_idle_rules(diagnostics);
    let plan = Plan::new(&before, settings, diagnostics)?;
    let images = set_images(source, &plan, copy, diagnostics)?;
    if diagnostics.failed() {
        return Ok(Outcome::default());
    }

    let copier = Copier::new(&plan, options.rules);
    copier.make(settings, copy, record, diagnostics)?;
    if diagnostics.failed() {
        return Ok(Outcome::default());
    }
    passes::finish(&plan, settings, source.original, copy)?;

    let namespace = before.objects.usual_namespace;
    let others = [OtherSide {
        resources: source.original,
        name: "the original",
        namespace,
    }];
    let after = Graph::build(
        copy,
        Options {
            namespace,
            others: &others,
            needs: match source.wants_report {
                true => Needs::OutsideAddresses,
                false => Needs::Outlines,
            },
            ..options
        },
    );
    let dropped = before
        .objects
        .items()
        .filter(|(id, _)| plan.treatments.of(*id) == Treatment::Dropped);
    let comparison = Comparison::new(&before, &after, dropped.map(|(id, _)| id).collect());
    let findings = findings(&plan, settings, &copier, &comparison, record);
    let mut ledger = Ledger::new(source.accepts);
    decisions::ask(&plan, settings, source.original, placed, &mut ledger);

    let (mut outcome, warned) = sort_findings(source, settings, &comparison, &findings);
    outcome.errors.append(&mut ledger.open);
    outcome.accepted.append(&mut ledger.accepted);
    if source.wants_report && outcome.errors.is_empty() {
        let subject = Subject::new(&settings.name, &after, &images);
        outcome.report = Some(
            subject
                .with_history(&plan, settings, &ledger, &warned)
                .markdown(),
        );
    }
    Ok(outcome)
}

/// Returns the copy's images, if the report needs them.
fn set_images(
    source: &Source<'_>,
    plan: &Plan<'_, '_>,
    copy: &mut Resources,
    diagnostics: &Diagnostics,
) -> Result<Listing> {
    if source.images.is_empty() && !source.wants_report {
        return Ok(Listing::default());
    }
    let items: Vec<_> = plan.copied().map(|(_, item)| item.resource).collect();
    let images = source.images.plan(source.adjusted, &items)?;
    let help = "give the name as the manifests have it, and see that its workload is not shared";
    for problem in images.unused("nothing that is copied", help) {
        diagnostics.error(problem);
    }
    let listing = images.listing.clone();
    images.apply(copy)?;
    Ok(listing)
}

fn findings(
    plan: &Plan<'_, '_>,
    settings: &Settings,
    copier: &Copier<'_, '_>,
    comparison: &Comparison<'_, '_>,
    record: &Record,
) -> Vec<Finding> {
    let mut findings = checks::copy::find(comparison, record);
    for collision in copier.hosts.collisions(settings) {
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
    findings.extend(doubts::find(
        plan,
        settings,
        comparison,
        &copier.hosts.renames(settings),
    ));
    findings
}

/// Sorts the findings by what they mean for the run. Also returns the warnings with their findings, for the report.
fn sort_findings<'f>(
    source: &Source<'_>,
    settings: &Settings,
    comparison: &Comparison<'_, '_>,
    findings: &'f [Finding],
) -> (Outcome, Vec<(&'f Finding, Problem)>) {
    let objects = &comparison.after.objects;
    let mut outcome = Outcome::default();
    let mut changes = Changes::default();
    let mut warned = Vec::new();
    let mut wanted = HashSet::default();
    for finding in findings {
        let mut problem = finding.problem(objects);
        // The reader, and `accept`, know an object by the name that it came in with.
        if let Some(old) = comparison.old(finding.item) {
            problem.parts_mut().resource =
                Some(comparison.before.objects.get(old).resource.reference());
        }
        if (source.accepts)(&problem) {
            outcome.accepted.push(problem);
        } else if finding.is_error {
            let remedies = remedy::find(comparison, settings, finding, &problem);
            outcome.errors.push(changes.add(problem, remedies));
        } else if wanted.insert(thing_wanted(comparison.after, finding)) {
            outcome.warnings.push(problem.clone());
            warned.push((finding, problem));
        }
    }
    outcome.next = changes.applied_to(settings, comparison.before);
    (outcome, warned)
}

/// What a warning is about, so that each thing which the cluster must provide is named once.
fn thing_wanted(graph: &Graph<'_>, finding: &Finding) -> [String; 3] {
    let item = graph.objects.get(finding.item);
    let detail = match finding.code {
        Code::MissingObject => String::new(),
        Code::NeedsSetup => item.resource.0.tree().node(finding.field).text().to_owned(),
        _ => finding.field.number().to_string(),
    };
    [finding.cause.clone(), item.home.to_owned(), detail]
}
