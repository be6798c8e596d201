//! `invalid-object`: what Kubernetes would refuse, drop, or be unable to run.
//!
//! `schema` holds an object to Kubernetes' schema or to its CRD's. `rules.yaml` has what the schema leaves out, as far
//! as one field and its neighbours show it, and `relations` the rest. `header` has the kind and the name, and `custom`
//! what is known of a custom kind that has no CRD at hand.

mod crd;
mod custom;
mod fault;
mod formats;
mod header;
mod misplaced;
mod relations;
mod rules;
mod schedule;
mod schema;

pub use fault::{Fault, Reach, Sort};
pub use rules::excluded_by;

use crate::resource::types::{METADATA, Type};
use crate::resource::{Resource, Resources, Role};
use fault::Judge;

/// The faults of one object. With `Reach::Changes` it is not searched where nothing has changed.
pub fn faults(resources: &Resources, resource: Resource<'_>, reach: Reach) -> Vec<Fault> {
    let is_for_a_tool = resource.is_local_config() || resource.group() == "kustomize.config.k8s.io";
    let is_encrypted = resource.0.get("sops").is_some();
    if is_for_a_tool
        || is_encrypted
        || resource.kind().is_empty() && reach != Reach::Finished
        || resources.role(resource) == Role::ToolConfig
    {
        return Vec::new();
    }
    let mut judge = Judge::new(reach);
    judge.is_secret = resource.is_secret();
    let facts = resources.facts(resource);
    judge.header(resource, &facts);
    let root_type = resources.root_type(resource);
    if let Type::Builtin(_) = root_type {
        judge.value(resource.0, root_type);
        return judge.faults;
    }
    if let Some(metadata) = resource.0.get("metadata") {
        judge.value(metadata, METADATA);
    }
    judge.value(resource.0, root_type);
    judge.custom(resources.catalog(), resource, &facts);
    judge.faults
}
