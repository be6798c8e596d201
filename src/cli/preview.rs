//! `krmkit preview --apply` and `--delete`: from the request to the cluster.

use std::io;
use std::time::Duration;

use anyhow::Context;

use super::arguments::Request;
use super::cluster::{self, Copy, Kubectl};
use super::findings::Findings;
use super::sources::Manifests;
use super::transform;
use crate::diagnostics::Result;
use crate::functions::preview::{Identity, IdentityOnly};
use crate::runner::{Arguments, Printed, Report, print, serve};

pub fn apply(request: &Request, timeout: Duration, findings: &mut Findings) -> Result<()> {
    let original = transform::read(request)?;
    let Some(output) = transform::output(request, Printed::Resources, &original, findings) else {
        return Ok(());
    };
    let Some(identity) = identity(request, &original, findings)? else {
        return Ok(());
    };
    // The warnings say what the cluster must provide, which is worth reading during the wait.
    findings.show()?;
    let kubectl = Kubectl::connect()?;
    let copy = Copy::new(identity, original.text(), output, &kubectl.namespace)?;
    cluster::apply(&kubectl, &copy, timeout)?;
    for url in &copy.urls {
        print(&format!("{url}\n"), &mut io::stdout())?;
    }
    Ok(())
}

pub fn delete(request: &Request, timeout: Duration, findings: &mut Findings) -> Result<()> {
    match identity(request, &Manifests::default(), findings)? {
        Some(identity) => cluster::delete(&identity, timeout),
        None => Ok(()),
    }
}

/// `None` if the config has mistakes.
fn identity(
    request: &Request,
    manifests: &Manifests,
    findings: &mut Findings,
) -> Result<Option<Identity>> {
    let arguments = Arguments {
        printed: Printed::View,
        ..request.arguments.clone()
    };
    let mut out = Vec::new();
    let mut report = Report::default();
    serve::<IdentityOnly>(&arguments, manifests.text(), &mut out, &mut report)?;
    if report.failed() {
        findings.add_report(&report, manifests);
        return Ok(None);
    }
    let identity = serde_json::from_slice(&out).context("the copy's name cannot be read")?;
    Ok(Some(identity))
}
