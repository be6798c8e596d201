//! The user's kubectl, held to the context that it had at the start.

use std::process::Command;

use anyhow::Context;
use indexmap::{IndexMap, IndexSet};
use serde_json::{Value as Json, json};

use super::super::tool::{self, Answer};
use super::object::Object;
use crate::diagnostics::{Problem, Result, escape_controls};
use crate::functions::preview::LABEL;

const FORBIDDEN: &str = "Error from server (Forbidden)";

pub struct Kubectl {
    /// `None` where kubectl has no context, as in a pod.
    context: Option<String>,
    /// The context's namespace.
    pub namespace: String,
}

/// What a search for a copy's label has found.
#[derive(Default)]
pub struct Labelled {
    pub objects: Vec<Object>,
    /// The only namespaces that were searched, if the user may not list the whole cluster.
    pub limited_to: Option<Vec<String>>,
}

/// What one `kubectl get` of many kinds has given.
struct Listing {
    objects: Vec<Object>,
    /// How many of the kinds the user may not list.
    forbidden: usize,
}

impl Kubectl {
    /// Prints the context, which the user should see before anything changes.
    pub fn connect() -> Result<Self> {
        let mut kubectl = Self {
            context: None,
            namespace: "default".to_owned(),
        };
        let answer = kubectl.run(&["config", "view", "--minify", "--output=json"], &[])?;
        let config = Object(serde_json::from_str(&answer.stdout).unwrap_or_default());
        let context = config.text("/current-context");
        if context.is_empty() {
            eprintln!("kubectl has no context, so it uses its defaults");
            return Ok(kubectl);
        }
        let server = config.text("/clusters/0/cluster/server");
        eprintln!(
            "{}",
            escape_controls(&format!("kubectl context: {context} ({server})"))
        );
        kubectl.context = Some(context.to_owned());
        let namespace = config.text("/contexts/0/context/namespace");
        if !namespace.is_empty() {
            kubectl.namespace = namespace.to_owned();
        }
        Ok(kubectl)
    }

    /// Runs kubectl. With `objects`, they are its `--filename`.
    pub fn run(&self, arguments: &[&str], objects: &[&Object]) -> Result<Answer> {
        let mut kubectl = Command::new("kubectl");
        kubectl.args(arguments);
        if let Some(context) = &self.context {
            kubectl.arg(format!("--context={context}"));
        }
        if objects.is_empty() {
            return tool::run(&mut kubectl, "");
        }
        let items: Vec<_> = objects.iter().map(|object| &object.0).collect();
        let list = json!({"apiVersion": "v1", "kind": "List", "items": items});
        tool::run(kubectl.arg("--filename=-"), &list.to_string())
    }

    /// Those of the objects that the cluster has, as it has them.
    pub fn get(&self, objects: &[&Object]) -> Result<Vec<Object>> {
        let named = objects.iter().filter(|object| !object.name().is_empty());
        let references: Vec<_> = named.map(|object| object.reference()).collect();
        if references.is_empty() {
            return Ok(Vec::new());
        }
        let arguments = ["get", "--ignore-not-found", "--output=json"];
        let answer = self.run(&arguments, &Vec::from_iter(&references))?;
        objects_in(
            &answer
                .or_fail("kubectl cannot read the copy's objects")?
                .stdout,
        )
    }

    /// Asks for the objects to be deleted, and does not wait. Each must have the label of the copy `name`.
    pub fn delete(&self, name: &str, objects: &[&Object]) -> Result<()> {
        let own = objects.iter().filter(|object| object.belongs_to(name));
        let references: Vec<_> = own.map(|object| object.reference()).collect();
        if !references.is_empty() {
            let arguments = ["delete", "--ignore-not-found", "--wait=false"];
            let answer = self.run(&arguments, &Vec::from_iter(&references))?;
            answer.or_fail("kubectl cannot delete the copy's objects")?;
        }
        Ok(())
    }

    /// The pods of a copy in one namespace. With no right to list them, there are none to tell of.
    pub fn pods(&self, name: &str, namespace: &str) -> Result<Vec<Object>> {
        let place = format!("--namespace={namespace}");
        Ok(self.list(&["pods".to_owned()], &place, name)?.objects)
    }

    /// Each object of any kind that has the copy's label: in the whole cluster, or else in these namespaces.
    pub fn labelled(&self, name: &str, namespaces: &IndexSet<String>) -> Result<Labelled> {
        let mut kinds = self.kinds(true)?;
        let namespaced = kinds.clone();
        kinds.extend(self.kinds(false)?);
        let everywhere = self.list(&kinds, "--all-namespaces", name)?;
        let mut found = everywhere.objects;
        let mut limited_to = None;
        if everywhere.forbidden > 0 {
            let mut namespaces = namespaces.clone();
            let own = found.iter().filter(|object| object.is("", "Namespace"));
            namespaces.extend(own.map(|object| object.name().to_owned()));
            let searched: &mut Vec<_> = limited_to.insert(Vec::new());
            for namespace in namespaces {
                let listing = self.list(&namespaced, &format!("--namespace={namespace}"), name)?;
                found.extend(listing.objects);
                if listing.forbidden < namespaced.len() {
                    searched.push(namespace);
                }
            }
        }
        // Some objects are served under two groups, and some were found twice.
        let by_uid: IndexMap<_, _> = found
            .into_iter()
            .map(|object| (object.uid().to_owned(), object))
            .collect();
        Ok(Labelled {
            objects: by_uid.into_values().collect(),
            limited_to,
        })
    }

    /// The kinds that can be listed and deleted. kubectl fails if one API is down, but prints the others.
    fn kinds(&self, namespaced: bool) -> Result<Vec<String>> {
        let scope = format!("--namespaced={namespaced}");
        let answer = self.run(
            &[
                "api-resources",
                "--verbs=list,delete",
                "--output=name",
                &scope,
            ],
            &[],
        )?;
        if answer.stdout.trim().is_empty() {
            return Err(answer.problem("kubectl cannot list the cluster's kinds"));
        }
        Ok(answer.stdout.lines().map(str::to_owned).collect())
    }

    fn list(&self, kinds: &[String], place: &str, name: &str) -> Result<Listing> {
        let selector = format!("--selector={LABEL}={name}");
        let kinds = kinds.join(",");
        let answer = self.run(
            &[
                "get",
                &kinds,
                place,
                &selector,
                "--show-managed-fields",
                "--output=json",
            ],
            &[],
        )?;
        let errors: Vec<_> = answer
            .stderr
            .lines()
            .filter(|line| line.to_lowercase().starts_with("error"))
            .collect();
        let forbidden = errors
            .iter()
            .filter(|line| line.starts_with(FORBIDDEN))
            .count();
        if !answer.succeeded && (forbidden == 0 || forbidden < errors.len()) {
            return Err(answer.problem("kubectl cannot list the copy's objects"));
        }
        let mut objects = objects_in(&answer.stdout)?;
        objects.retain(|object| object.belongs_to(name));
        Ok(Listing { objects, forbidden })
    }
}

/// kubectl prints nothing, one object, a List, or several of those.
pub fn objects_in(output: &str) -> Result<Vec<Object>> {
    let mut objects = Vec::new();
    for document in serde_json::Deserializer::from_str(output).into_iter() {
        let mut document: Json = document
            .context("kubectl has printed no JSON")
            .map_err(Problem::from)?;
        match document.get_mut("items").map(Json::take) {
            Some(Json::Array(items)) if document["kind"] == "List" => {
                objects.extend(items.into_iter().map(Object))
            }
            _ => objects.push(Object(document)),
        }
    }
    Ok(objects)
}
