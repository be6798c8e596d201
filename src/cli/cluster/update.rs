//! Gives objects their new state, and replaces each one that cannot be updated.

use std::time::Duration;

use super::super::tool::Answer;
use super::kubectl::{Kubectl, objects_in};
use super::object::{MANAGER, Object};
use super::waiting::{Wait, still_there, until_gone};
use crate::diagnostics::Result;

/// Replacing one of these would take data with it.
const NEVER_REPLACED: [&str; 4] = [
    "Namespace",
    "PersistentVolume",
    "PersistentVolumeClaim",
    "CustomResourceDefinition",
];

pub struct Updater<'a> {
    pub kubectl: &'a Kubectl,
    /// The copy's name.
    pub name: &'a str,
    pub timeout: Duration,
}

impl Updater<'_> {
    /// Returns the objects as the cluster now has them.
    pub fn update_all(&self, objects: &[&Object]) -> Result<Vec<Object>> {
        if objects.is_empty() {
            return Ok(Vec::new());
        }
        let answer = self.apply(objects)?;
        if answer.succeeded {
            return objects_in(&answer.stdout);
        }
        let mut updated = Vec::new();
        for object in objects {
            updated.extend(self.update(object)?);
        }
        Ok(updated)
    }

    fn write(&self, verb: &[&str], objects: &[&Object]) -> Result<Answer> {
        let manager = format!("--field-manager={MANAGER}");
        self.kubectl
            .run(&[verb, &[&manager, "--output=json"]].concat(), objects)
    }

    /// On the server's side, an apply needs no annotation that holds the whole object again.
    fn apply(&self, objects: &[&Object]) -> Result<Answer> {
        self.write(&["apply", "--server-side", "--force-conflicts"], objects)
    }

    fn update(&self, object: &Object) -> Result<Vec<Object>> {
        let mut answer = self.put(object)?;
        if !answer.succeeded && self.must_be_replaced(object, &answer)? {
            if NEVER_REPLACED.contains(&object.kind()) {
                let problem = answer.problem(format!(
                    "{object} cannot be updated, and to replace it would lose its data"
                ));
                return Err(problem.help("delete the copy with --delete, and apply it again"));
            }
            eprintln!("replacing {object}, which cannot be updated");
            let old = self.kubectl.get(&[object])?;
            self.remove(&Vec::from_iter(&old))?;
            answer = self.put(object)?;
        }
        objects_in(
            &answer
                .or_fail(format!("kubectl cannot apply {object}"))?
                .stdout,
        )
    }

    fn put(&self, object: &Object) -> Result<Answer> {
        if object.name().is_empty() {
            return self.write(&["create"], &[object]);
        }
        let answer = self.apply(&[object])?;
        // Kubernetes takes a variable or a port twice, but cannot merge such a list.
        if !answer.stderr.contains("duplicate entries for key") {
            return Ok(answer);
        }
        let is_new = self.kubectl.get(&[object])?.is_empty();
        self.write(&[if is_new { "create" } else { "replace" }], &[object])
    }

    /// Whether the change was refused as invalid, while the object itself is sound: only its name is taken.
    fn must_be_replaced(&self, object: &Object, refusal: &Answer) -> Result<bool> {
        if !refusal.stderr.contains(" is invalid") {
            return Ok(false);
        }
        let trial = self.write(&["create", "--dry-run=server"], &[object])?;
        Ok(trial.stderr.contains("(AlreadyExists)"))
    }

    /// Deletes objects of the copy, and waits until they and their pods are gone. Two migrations must not overlap.
    pub fn remove(&self, objects: &[&Object]) -> Result<()> {
        let mut wait = Wait::new(self.timeout);
        self.kubectl.delete(self.name, objects)?;
        until_gone(self.kubectl, objects, &mut wait)?;
        for object in objects
            .iter()
            .filter(|object| !object.namespace().is_empty())
        {
            loop {
                let mut pods = self.kubectl.pods(self.name, object.namespace())?;
                pods.retain(|pod| pod.is_owned_by(object));
                if pods.is_empty() {
                    break;
                }
                if !wait.pause(pods.iter().map(|pod| format!("{pod} to go"))) {
                    return Err(still_there(&pods, &wait));
                }
            }
        }
        Ok(())
    }
}
