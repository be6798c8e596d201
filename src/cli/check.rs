//! `krmkit check`: each kustomization and chart by itself, and the plain files together.

use std::io;

use super::arguments::Request;
use super::findings::Findings;
use super::sources::{self, Manifests, Source};
use super::transform;
use crate::diagnostics::{Problem, Result};
use crate::runner::Printed;

pub fn run(request: &Request, findings: &mut Findings) -> Result<()> {
    let printed = match request.arguments.printed {
        Printed::View => Printed::View,
        _ => Printed::Nothing,
    };
    if request.inputs.is_empty() {
        let manifests = transform::read(request)?;
        transform::serve(request, printed, &manifests, &mut io::stdout(), findings);
        return Ok(());
    }
    let found = sources::below(&request.inputs)?;
    request.build.check_use(&found.sources)?;
    for problem in found.unreadable {
        findings.add_error(problem);
    }
    let (files, tops): (Vec<_>, Vec<_>) = found.sources.into_iter().partition(Source::is_plain);
    let mut apps: Vec<_> = tops.into_iter().map(|top| vec![top]).collect();
    if !files.is_empty() {
        apps.push(files);
    }
    if printed == Printed::View && apps.len() > 1 {
        let cause = format!("--graph draws one app, and here are {}", apps.len());
        return Err(Problem::new(cause).help("name one kustomization or chart, or plain files"));
    }

    let mut checked = 0;
    for sources in apps {
        let is_named = sources
            .iter()
            .any(|source| found.named.contains(&source.path));
        match Manifests::build(sources, &request.build) {
            // A chart may have everything turned off, and a kustomization may hold only configs.
            Ok(manifests) if !is_named && !manifests.has_resources() => {}
            Ok(manifests) => {
                transform::serve(request, printed, &manifests, &mut io::stdout(), findings);
                checked += 1;
            }
            Err(problem) => findings.add_error(problem),
        }
    }
    findings.merge_repeats(checked);
    if checked == 0 && !findings.failed() {
        return Err(sources::nothing_in(&request.inputs));
    }
    Ok(())
}
