//! Runs a function once over all of the input, and prints or writes what comes of it.

use std::io::{self, Write};

use super::arguments::{Action, Request};
use super::findings::Findings;
use super::sources::{self, Manifests};
use super::{paths, write};
use crate::diagnostics::{Result, escape_controls};
use crate::runner::{Arguments, Printed, Report, print};

/// Runs the function, and adds what it says to `findings`, each with its source line.
pub fn serve(
    request: &Request,
    printed: Printed,
    manifests: &Manifests,
    out: &mut dyn Write,
    findings: &mut Findings,
) {
    let arguments = Arguments {
        printed,
        ..request.arguments.clone()
    };
    let mut report = match request.format {
        Some(_) => Report::with_every_warning(),
        None => Report::default(),
    };
    let outcome = (request.function.serve)(&arguments, manifests.text(), out, &mut report);
    findings.add_report(&report, manifests);
    if let Err(problem) = outcome {
        findings.add_error(problem);
    }
}

/// The function's output, unless it has failed.
pub fn output(
    request: &Request,
    printed: Printed,
    manifests: &Manifests,
    findings: &mut Findings,
) -> Option<String> {
    let mut out = Vec::new();
    serve(request, printed, manifests, &mut out, findings);
    String::from_utf8(out).ok().filter(|_| !findings.failed())
}

/// All that the request names, as one input.
pub fn read(request: &Request) -> Result<Manifests> {
    if request.inputs.is_empty() {
        request.build.check_use(&[])?;
        return Manifests::from_standard_input();
    }
    let sources = sources::named_by(&request.inputs)?;
    request.build.check_use(&sources)?;
    if request.action == Action::Write {
        sources::check_plain(&sources)?;
    }
    Manifests::build(sources, &request.build)
}

pub fn run(request: &Request, findings: &mut Findings) -> Result<()> {
    let manifests = read(request)?;
    if request.action == Action::Write {
        return edit_in_place(request, &manifests, findings);
    }
    let printed = match request.format {
        Some(_) => Printed::Nothing,
        None => request.arguments.printed,
    };
    if printed != Printed::Resources || !manifests.is_joined() {
        serve(request, printed, &manifests, &mut io::stdout(), findings);
    } else if let Some(output) = output(request, printed, &manifests, findings) {
        print(&sources::as_one_stream(&output), &mut io::stdout())?;
    }
    Ok(())
}

fn edit_in_place(request: &Request, manifests: &Manifests, findings: &mut Findings) -> Result<()> {
    let Some(output) = output(request, Printed::EditedFiles, manifests, findings) else {
        return Ok(());
    };
    let rewrites = manifests.changed_files(&output)?;
    write::all_or_none(&rewrites)?;
    for rewrite in rewrites {
        eprintln!("changed {}", escape_controls(&paths::shown(&rewrite.path)));
    }
    Ok(())
}
