//! The keys of a Preview. Their comments are the descriptions in schema.json.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::config::OneOrMore;
use crate::graph::NameReference;
use crate::resource::Selector;
use crate::template::Template;
use crate::variables::Declarations;

/// Makes a copy of an app that can run beside the original and other copies, and be deleted without harm to them.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Preview {
    /// The copy's name, such as `pr-7`: a template that gives a DNS label. Required.
    pub name: Option<Template>,
    /// The copy's images, as `kustomize edit set image` takes them. Each is a template.
    pub images: Vec<Template>,
    /// Where the copy runs.
    pub mode: Mode,
    /// The original's namespace, for objects that state none. A template.
    pub from: Option<Template>,
    /// The copy's namespace, a template. By default, its name and the original's namespace, as in `pr-7-shop`.
    pub namespace: Option<Template>,
    /// The domain for the copy's hosts, a template. By default, each host keeps its own.
    pub domain: Option<Template>,
    /// Objects that are not copied. The copy uses the original's.
    pub share: OneOrMore<Selector>,
    /// The workloads to copy. All others are shared. By default, all are copied.
    pub only: OneOrMore<Selector>,
    /// More fields that hold references, as in kustomize's `nameReference`.
    pub references: Vec<NameReference>,
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub variables: Declarations,
}

/// `namespace` keeps the names and moves the copy. `alongside` keeps the namespace and prefixes the names.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Mode {
    #[default]
    Namespace,
    Alongside,
}
