//! `--delete`: removes each object that has a copy's label, and waits until all are gone.

use std::time::Duration;

use indexmap::IndexSet;

use super::kubectl::{Kubectl, Labelled};
use super::object::{APP, Object};
use super::waiting::{Wait, still_there, until_gone};
use crate::diagnostics::{Problem, Result, escape_controls};
use crate::functions::preview::Identity;
use crate::resource::types::builtin;

pub fn delete(identity: &Identity, timeout: Duration) -> Result<()> {
    let name = &identity.name;
    let kubectl = Kubectl::connect()?;
    let mut namespaces = IndexSet::from([kubectl.namespace.clone()]);
    namespaces.extend(identity.from.clone());
    let mut wait = Wait::new(timeout);
    let mut has_deleted = false;
    // A controller may make more while its object goes, so this looks again until nothing is left.
    loop {
        let found = kubectl.labelled(name, &namespaces)?;
        let place = place_of(&found, &namespaces)?;
        let count = found.objects.len();
        let objects = of_one_app(found.objects, identity)?;
        if objects.is_empty() {
            if count > 0 {
                eprintln!("{count} objects stay, because they are of another app's {name}");
            }
            match has_deleted {
                true => eprintln!("{name} is deleted"),
                false => eprintln!("there is nothing of {name} to delete{place}"),
            }
            return Ok(());
        }
        if has_deleted && !wait.pause(objects.iter().map(|object| format!("{object} to go"))) {
            return Err(still_there(&objects, &wait));
        }
        if !has_deleted {
            eprintln!("deleting {} objects of {name}{place}", objects.len());
        }
        // These go first, because the operator that has to let go of them may be a part of the copy.
        let (with_operator, others): (Vec<_>, Vec<_>) =
            objects.iter().partition(|object| needs_operator(object));
        kubectl.delete(name, &with_operator)?;
        if !has_deleted {
            // If that fails, the rest is deleted all the same, and the next round tells what is left.
            _ = until_gone(&kubectl, &with_operator, &mut Wait::new(timeout / 2));
        }
        kubectl.delete(name, &others)?;
        until_gone(&kubectl, &others, &mut wait)?;
        has_deleted = true;
    }
}

fn needs_operator(object: &Object) -> bool {
    builtin::kinds_of(object.group()).is_empty() && !object.list("/metadata/finalizers").is_empty()
}

/// Words for where the search was, if that was not everywhere.
fn place_of(found: &Labelled, tried: &IndexSet<String>) -> Result<String> {
    let Some(searched) = &found.limited_to else {
        return Ok(String::new());
    };
    if searched.is_empty() && found.objects.is_empty() {
        let tried = Vec::from_iter(tried.iter().cloned()).join(", ");
        let cause = format!("kubectl may list neither the whole cluster nor the namespace {tried}");
        return Err(Problem::new(cause).help("say where the copy is, as in from=shop"));
    }
    Ok(format!(
        " in {}, where kubectl has rights",
        searched.join(", ")
    ))
}

/// Two repositories can each have a pull request 7. `from` says whose copy is meant.
fn of_one_app(mut objects: Vec<Object>, identity: &Identity) -> Result<Vec<Object>> {
    let applied: Vec<_> = objects
        .iter()
        .filter(|object| object.is_applied_by_us())
        .cloned()
        .collect();
    let apps: IndexSet<_> = applied
        .iter()
        .filter_map(|object| object.annotation(APP))
        .collect();
    let Some(from) = identity.from.as_deref() else {
        if apps.len() > 1 {
            let apps = escape_controls(&Vec::from_iter(apps).join(", "));
            let cause = format!(
                "nothing was deleted, because several apps have a copy {}: those from {apps}",
                identity.name
            );
            return Err(Problem::new(cause).help("say whose to delete, with from=NAMESPACE"));
        }
        return Ok(objects);
    };
    // What a controller has made has no annotation, so it goes with the app whose namespace it is in.
    let of_others = applied
        .iter()
        .filter(|object| object.annotation(APP).is_some_and(|app| app != from));
    let mut their_namespaces: IndexSet<_> = of_others.map(Object::namespace).collect();
    their_namespaces.retain(|namespace| *namespace != from && !namespace.is_empty());
    objects.retain(|object| match object.annotation(APP) {
        Some(app) => app == from,
        None => !their_namespaces.contains(object.namespace()),
    });
    Ok(objects)
}
