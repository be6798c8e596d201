//! The report as the `results` of a ResourceList.

use super::input::Form;
use super::report::Report;
use crate::diagnostics::{Problem, ResourceRef, Result, Severity, listed};
use crate::resource::{Caller, Resource, Resources};
use crate::yaml::{Tree, Value};

/// Adds to the results that are there already. Other forms have no place for them.
pub fn attach(tree: &mut Tree, form: Form, report: &Report) -> Result<()> {
    let Form::ResourceList(root) = form else {
        return Ok(());
    };
    let results: Vec<_> = report
        .entries()
        .iter()
        .map(|(severity, problem)| result(*severity, problem))
        .collect();
    match tree.node(root).get("results") {
        _ if results.is_empty() => Ok(()),
        Some(list) => tree.append(list.id(), &results),
        None => tree.insert(root, "results", &Value::List(results)),
    }
}

/// kpt rewrites files in place and shows nothing of it, so a run under `kpt fn eval` says what it has changed.
///
/// `kpt fn render` saves its results in the Kptfile, where that count would make a second render differ from the first.
pub fn summary(resources: &Resources) -> Option<Problem> {
    if resources.caller != Caller::Kpt || resources.iter().any(Resource::is_from_kpt_render) {
        return None;
    }
    let changed: Vec<_> = resources
        .iter()
        .filter(|resource| resource.0.is_changed())
        .collect();
    let names = listed(
        changed
            .iter()
            .map(|resource| resource.reference().to_string()),
        10,
    );
    let colon = if names.is_empty() { "" } else { ": " };
    Some(Problem::new(format!(
        "changed {} of {} resources{colon}{names}",
        changed.len(),
        resources.iter().count()
    )))
}

fn result(severity: Severity, problem: &Problem) -> Value {
    let parts = problem.parts();
    let mut message = problem.headline();
    if let Some(help) = &parts.help {
        message += &format!("; {help}");
    }
    if let Some(config) = &parts.config {
        message += &format!(" (config: {config})");
    }
    let mut result = vec![
        ("message", message.into()),
        ("severity", severity.name().into()),
    ];
    // The specification requires all of apiVersion, kind and name in a reference, and a reference for a field.
    if let Some(resource) = &parts.resource
        && !resource.name.is_empty()
        && !resource.api_version.is_empty()
    {
        result.push(("resourceRef", resource_ref(resource)));
        if let Some(path) = &parts.field
            && !path.is_empty()
        {
            result.push(("field", Value::map([("path", path.as_str().into())])));
        }
        if let Some((path, index)) = &resource.file {
            result.push((
                "file",
                Value::map([
                    ("path", path.as_str().into()),
                    ("index", (*index as i64).into()),
                ]),
            ));
        }
    }
    if let Some(code) = parts.code {
        result.push(("tags", Value::map([("code", code.to_string().into())])));
    }
    Value::map(result)
}

fn resource_ref(resource: &ResourceRef) -> Value {
    let ResourceRef {
        api_version,
        kind,
        name,
        namespace,
        ..
    } = resource;
    let keys = [
        ("apiVersion", api_version),
        ("kind", kind),
        ("name", name),
        ("namespace", namespace),
    ];
    Value::map(
        keys.into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(key, text)| (key, text.as_str().into())),
    )
}
