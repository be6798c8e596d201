//! The key `references`, with which a config tells of more fields that hold names.

use foldhash::HashMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::catalog::{KindName, Kinds, Reference};
use crate::path::SlashedPath;
use crate::resource::{Resource, Resources, Selector};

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

/// A config's rules. A message offers one for each field, so there may be as many as there are items.
#[derive(Default)]
pub struct UserRules {
    pub all: Vec<UserRule>,
    /// The places of those whose selector takes one name only, by that name.
    by_name: HashMap<String, Vec<usize>>,
    /// The places of the others.
    unnamed: Vec<usize>,
}

impl UserRules {
    /// A rule for each fieldSpec of each entry.
    pub fn new(references: &[NameReference]) -> Self {
        let mut rules = Self::default();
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
                let places = match spec.selector.only_name() {
                    Some(name) => rules.by_name.entry(name.to_owned()).or_default(),
                    None => &mut rules.unnamed,
                };
                places.push(rules.all.len());
                rules.all.push(UserRule {
                    key,
                    selector: spec.selector.clone(),
                    row,
                });
            }
        }
        rules
    }

    /// Those whose selector picks the resource, in the config's order.
    pub fn of(&self, resources: &Resources, resource: Resource<'_>) -> Vec<&UserRule> {
        let mut places = self.unnamed.clone();
        if !self.by_name.is_empty() {
            for (name, _) in resources.names(resource) {
                places.extend(self.by_name.get(name).into_iter().flatten());
            }
        }
        places.sort_unstable();
        places.dedup();
        let rules = places.into_iter().map(|place| &self.all[place]);
        rules
            .filter(|rule| rule.selector.matches(resources, resource))
            .collect()
    }
}
