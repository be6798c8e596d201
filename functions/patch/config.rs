//! The keys of a Patcher. Their comments are the descriptions in schema.json.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::changes::patches::Patch;
use crate::graph::NameReference;
use crate::template::Template;
use crate::variables::Declarations;

/// Changes the structure of resources.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Patcher {
    /// They apply in order.
    pub patches: Vec<Patch>,
    /// New images, as NAME:TAG, NAME@DIGEST or OLD=NEW:TAG. They are set after the patches.
    pub images: Vec<Template>,
    /// Files or folders whose CRDs give fields their types, and lists their keys.
    pub crds: Vec<String>,
    /// More fields that follow a rename, as in kustomize's `nameReference`.
    pub references: Vec<NameReference>,
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub variables: Declarations,
}
