//! `--apply`: creates or updates a copy, takes away what it no longer has, and waits until it runs.

use std::time::Duration;

use indexmap::IndexSet;

use super::copy::{Copy, Stage};
use super::kubectl::Kubectl;
use super::object::{APP, Object};
use super::readiness;
use super::update::Updater;
use super::waiting::{Wait, until_gone};
use crate::diagnostics::{Problem, Result};
use crate::functions::preview::LABEL;

pub fn apply(kubectl: &Kubectl, copy: &Copy, timeout: Duration) -> Result<()> {
    let wanted: Vec<_> = copy.objects.iter().map(|(_, object)| object).collect();
    let existing = kubectl.get(&wanted)?;
    refuse_to_take_over(copy, &existing)?;
    let earlier = applied_earlier(kubectl, copy, &existing)?;
    refuse_to_displace(copy, &existing, &earlier)?;

    let updater = Updater {
        kubectl,
        name: &copy.name,
        timeout,
    };
    // An earlier run may have been cut short in a deletion. A Job that has failed never runs again by itself.
    let mut spent: Vec<_> = existing.iter().collect();
    spent.retain(|object| {
        object.is_being_deleted() || object.is("batch", "Job") && object.has("Failed")
    });
    updater.remove(&spent)?;

    eprintln!("applying {} objects of {}", wanted.len(), copy.name);
    let mut applied = updater.update_all(&copy.stage(Stage::Namespaces))?;
    applied.extend(updater.update_all(&copy.stage(Stage::Settings))?);
    // A changed Job fails its batch, whose objects are then tried one by one. So the Jobs have their own.
    let (jobs, others): (Vec<_>, Vec<_>) = copy
        .stage(Stage::Workloads)
        .into_iter()
        .partition(|object| object.is("batch", "Job"));
    let mut workloads = updater.update_all(&jobs)?;
    workloads.extend(updater.update_all(&others)?);

    let kept: IndexSet<_> = applied
        .iter()
        .chain(&workloads)
        .chain(&existing)
        .map(Object::uid)
        .collect();
    let removed: Vec<_> = earlier
        .iter()
        .filter(|object| !kept.contains(object.uid()))
        .collect();
    for object in &removed {
        eprintln!("deleting {object}, which this push lacks");
    }
    kubectl.delete(&copy.name, &removed)?;

    if !timeout.is_zero() {
        let mut wait = Wait::new(timeout);
        readiness::until_running(kubectl, &copy.name, &workloads, &mut wait)?;
        until_gone(kubectl, &removed, &mut wait)?;
        eprintln!("{} is running", copy.name);
    }
    Ok(())
}

/// Comes before any change, so that a refusal leaves nothing behind.
fn refuse_to_take_over(copy: &Copy, existing: &[Object]) -> Result<()> {
    let own_namespaces: Vec<_> = copy
        .stage(Stage::Namespaces)
        .into_iter()
        .map(Object::name)
        .collect();
    let mut lines = String::new();
    for object in existing {
        // Kubernetes puts this account into each new namespace before anyone else can.
        let is_given = object.is("", "ServiceAccount")
            && object.name() == "default"
            && own_namespaces.contains(&object.namespace());
        if !object.belongs_to(&copy.name) && !is_given {
            lines += &format!("{object}\n");
        }
    }
    if lines.is_empty() {
        return Ok(());
    }
    let cause = format!(
        "nothing was changed, because these exist without the label {LABEL}={}",
        copy.name
    );
    Err(Problem::new(cause)
        .quoting(&lines)
        .help("give the copy another name or namespace"))
}

/// Two apps may share a namespace, and then only their objects tell their copies apart. If this push has nothing in
/// common with the workloads that run there under its name, it would delete what is probably another app's.
fn refuse_to_displace(copy: &Copy, existing: &[Object], earlier: &[Object]) -> Result<()> {
    if existing.iter().any(|object| !object.is("", "Namespace")) {
        return Ok(());
    }
    let namespaces: IndexSet<_> = copy
        .stage(Stage::Workloads)
        .into_iter()
        .map(Object::namespace)
        .collect();
    let mut lines = String::new();
    for object in earlier {
        if object.has_pod_template() && namespaces.contains(object.namespace()) {
            lines += &format!("{object}\n");
        }
    }
    if lines.is_empty() {
        return Ok(());
    }
    let cause = format!(
        "nothing was changed, because {} has none of this push's objects, and these may be another app's",
        copy.name
    );
    let help =
        "give this copy another name; or, if they are this app's, delete it first with --delete";
    Err(Problem::new(cause).quoting(&lines).help(help))
}

/// What earlier pushes of this app have applied. Another app's copy may have the same name.
fn applied_earlier(kubectl: &Kubectl, copy: &Copy, existing: &[Object]) -> Result<Vec<Object>> {
    let mut namespaces = IndexSet::from([copy.app.clone(), kubectl.namespace.clone()]);
    for (_, object) in &copy.objects {
        if !object.namespace().is_empty() {
            namespaces.insert(object.namespace().to_owned());
        }
    }
    // The app's main namespace may have changed since the last push.
    let mut apps: IndexSet<_> = existing
        .iter()
        .filter_map(|object| object.annotation(APP))
        .collect();
    apps.insert(&copy.app);
    let mut earlier = kubectl.labelled(&copy.name, &namespaces)?.objects;
    earlier.retain(|object| {
        object.is_applied_by_us() && object.annotation(APP).is_some_and(|app| apps.contains(app))
    });
    Ok(earlier)
}
