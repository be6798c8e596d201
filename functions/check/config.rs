//! The keys of a Check. Their comments are the descriptions in schema.json.

use schemars::JsonSchema;
use serde::Deserialize;

/// Finds broken wiring, and passes the items through as they came.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Check {
    /// A file of rendered manifests that will be in the same cluster.
    pub against: Option<String>,
    /// Where the objects that state no namespace will land. By default, in the one that the others state, or `default`.
    pub namespace: Option<String>,
    /// Files or folders with CRDs that judge the input's custom objects.
    pub crds: Vec<String>,
}
