//! The key `references`, with which a config tells of more fields that hold names.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::catalog::{KindName, Kinds, Reference};
use crate::path::SlashedPath;
use crate::resource::Selector;

/// One entry of kustomize's `nameReference`: a kind, and the fields that name objects of it.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NameReference {
    /// The kind that is named.
    pub kind: String,
    /// Its API group. By default, any.
    pub group: Option<String>,
    /// Has no effect: an object is the same in every version. kustomize accepts it here.
    #[serde(rename = "version")]
    pub _version: Option<String>,
    /// The fields that name it.
    pub field_specs: Vec<ReferenceField>,
}

/// A field that holds a name, a list of names, or a map with `name` and perhaps `namespace`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReferenceField {
    /// The way to the field, with slashes.
    pub path: SlashedPath,
    /// Has no effect. kustomize accepts it here.
    #[serde(rename = "create")]
    pub _create: Option<bool>,
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub selector: Selector,
}

/// One of those fields, as a row of the catalog.
pub struct UserRule {
    /// Its place in the config.
    pub key: String,
    /// The resources that have the field.
    pub selector: Selector,
    pub row: Reference,
}

impl UserRule {
    /// A rule for each fieldSpec of each entry.
    pub fn all(references: &[NameReference]) -> Vec<Self> {
        let mut rules = Vec::new();
        for (index, reference) in references.iter().enumerate() {
            let to = Kinds(vec![KindName {
                kind: reference.kind.clone(),
                group: reference.group.clone(),
            }]);
            for (spec_index, spec) in reference.field_specs.iter().enumerate() {
                let row = Reference {
                    path: spec.path.0.clone().into(),
                    to: to.clone(),
                    ..Reference::default()
                };
                let key = format!("references.{index}.fieldSpecs.{spec_index}");
                rules.push(Self {
                    key,
                    selector: spec.selector.clone(),
                    row,
                });
            }
        }
        rules
    }
}
