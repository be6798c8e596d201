//! krm-preview's output, as the objects to apply.

use std::sync::Arc;

use anyhow::Context;
use indexmap::{IndexMap, IndexSet};

use super::object::{APP, Object};
use crate::diagnostics::{Problem, Result};
use crate::functions::preview::{Identity, urls};
use crate::graph::{Graph, Options};
use crate::resource::{Caller, Resource, Resources, Role};
use crate::runner::Input;
use crate::yaml::Value;

/// The annotations that make an object a hook, each with the events at which a push runs it.
const HOOKS: [(&str, &[&str]); 2] = [
    (
        "helm.sh/hook",
        &[
            "pre-install",
            "post-install",
            "pre-upgrade",
            "post-upgrade",
            "crd-install",
        ],
    ),
    ("argocd.argoproj.io/hook", &["PreSync", "Sync", "PostSync"]),
];

/// When an object is applied. A pod must find its config as this push has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Namespaces,
    Settings,
    Workloads,
}

pub struct Copy {
    pub name: String,
    /// The original's namespace, which stands for the app.
    pub app: String,
    pub objects: Vec<(Stage, Object)>,
    pub urls: IndexSet<String>,
}

impl Copy {
    /// An object that states no namespace goes to the config's `from`, or else to `context_namespace`.
    pub fn new(
        identity: Identity,
        original: Arc<String>,
        output: String,
        context_namespace: &str,
    ) -> Result<Self> {
        let home = identity.from.as_deref().unwrap_or(context_namespace);
        let resources = read(output.into())?;
        let options = Options {
            namespace: identity.from.as_deref(),
            ..Options::default()
        };
        let graph = Graph::build(&resources, options);
        let mut copy = Self {
            name: identity.name.clone(),
            app: match &identity.from {
                Some(from) => from.clone(),
                None => main_namespace(&read(original)?).unwrap_or(home).to_owned(),
            },
            objects: Vec::new(),
            urls: urls(&graph),
        };
        for (id, item) in graph.objects.items() {
            let resource = item.resource;
            if resource.is_local_config() || resources.role(resource) == Role::ToolConfig {
                continue;
            }
            let json = serde_json::from_str(&Value::from(resource.0).to_json());
            let mut object =
                Object(json.with_context(|| {
                    format!("{} cannot be written as JSON", resource.reference())
                })?);
            if let Some(reason) = copy.reason_to_pass_over(&object) {
                eprintln!("{object} is not applied: {reason}");
                continue;
            }
            let is_namespaced = !resources.is_cluster_scoped(resource);
            if is_namespaced && object.namespace().is_empty() {
                object.0["metadata"]["namespace"] = home.into();
            }
            let annotations = &mut object.0["metadata"]["annotations"];
            if annotations.is_null() || annotations.is_object() {
                annotations[APP] = copy.app.as_str().into();
            }
            let stage = if object.is("", "Namespace") {
                Stage::Namespaces
            } else if graph.outline(id).is_workload {
                Stage::Workloads
            } else {
                Stage::Settings
            };
            copy.objects.push((stage, object));
        }
        if copy.objects.is_empty() {
            return Err(Problem::new("the copy has nothing to apply").help("share less of the app"));
        }
        Ok(copy)
    }

    fn reason_to_pass_over(&self, object: &Object) -> Option<&'static str> {
        if !object.belongs_to(&self.name) {
            return Some("it is no part of the copy");
        }
        let (events, of_push) = HOOKS
            .iter()
            .find_map(|(key, of_push)| Some((object.annotation(key)?, of_push)))?;
        let is_for_push = events
            .split(',')
            .any(|event| of_push.contains(&event.trim()));
        (!is_for_push).then_some("it is a hook for a test, a rollback or a deletion")
    }

    /// The objects of one stage.
    pub fn stage(&self, wanted: Stage) -> Vec<&Object> {
        let of_stage = self.objects.iter().filter(|(stage, _)| *stage == wanted);
        of_stage.map(|(_, object)| object).collect()
    }
}

fn read(text: Arc<String>) -> Result<Resources> {
    let input = Input::parse(text)?;
    let items = input.find_items()?;
    Ok(Resources::new(input.tree, items, None, Caller::Pipe))
}

/// The namespace that most objects state.
fn main_namespace(resources: &Resources) -> Option<&str> {
    let mut counts = IndexMap::<&str, usize>::new();
    for namespace in resources.iter().map(Resource::namespace) {
        if !namespace.is_empty() {
            *counts.entry(namespace).or_default() += 1;
        }
    }
    let most = counts
        .into_iter()
        .max_by_key(|(namespace, count)| (*count, *namespace));
    most.map(|(namespace, _)| namespace)
}
