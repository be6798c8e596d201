//! The keys of an Interpolator. Their comments are the descriptions in schema.json.

use crate::config::OneOrMore;
use crate::path::DottedPath;
use crate::resource::Selector;
use crate::template::{Dialect, NamePattern, Template};
use crate::variables::Declarations;
use schemars::JsonSchema;
use serde::Deserialize;

/// Expands the placeholders of declared variables in resources.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Interpolator {
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub variables: Declarations,
    /// Whose placeholders the resources have.
    pub dialect: Dialect,
    /// kustomize's `vars`, as they are. These also answer to `$(NAME)`.
    pub vars: Vec<Var>,
    /// Also take the `vars` of the Interpolators that bases list under `resources`.
    pub inherit: bool,
    /// What to do about a declared variable that has no value.
    pub on_missing: OnMissing,
    /// Take an empty environment variable as a value, and not as missing.
    pub allow_empty: bool,
    /// What to do about any other `${NAME}`.
    pub on_undeclared: OnUndeclared,
    /// Names that belong to another program, and are neither expanded nor reported. `*` is any run of characters.
    pub ignore: Vec<NamePattern>,
    /// When a value is escaped for the file that it is put into, such as one under the key `app.json`.
    pub escape: Escape,
    /// Files or folders whose CRDs give fields their types. They are not output.
    pub crds: Vec<String>,
    /// The resources to expand. By default, all.
    pub select: OneOrMore<Selector>,
    /// The resources to leave, even if `select` has them.
    pub reject: OneOrMore<Selector>,
    /// Expand only in and below these fields. By default, everywhere.
    pub field_paths: Vec<DottedPath>,
}

impl Interpolator {
    /// Whether the name is another program's.
    pub fn ignores(&self, name: &str) -> bool {
        self.ignore.iter().any(|pattern| pattern.matches(name))
    }
}

/// `auto` escapes a value only where it would break the file or end its string early.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Escape {
    #[default]
    Auto,
    Always,
    Never,
}

/// `error` fails, `warn` leaves the placeholder, and `empty` writes nothing in its place.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum OnMissing {
    #[default]
    Error,
    Warn,
    Empty,
}

/// The placeholder stays: with a warning, in silence (`keep`), or the run fails.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum OnUndeclared {
    #[default]
    Warn,
    Keep,
    Error,
}

/// One of kustomize's `vars`, in either of the spellings that it takes.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Var {
    /// The variable's name.
    pub name: String,
    /// The object to read.
    pub objref: Option<ObjectRef>,
    /// The same as `objref`.
    pub obj_ref: Option<ObjectRef>,
    /// The field to read. By default, the object's name.
    pub fieldref: Option<FieldRef>,
    /// The same as `fieldref`.
    pub field_ref: Option<FieldRef>,
}

/// An object, by exact text.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct ObjectRef {
    /// The group and version together.
    pub api_version: String,
    /// The API group.
    pub group: String,
    /// The API version, without its group.
    pub version: String,
    /// The kind.
    pub kind: String,
    /// The name, or an earlier one.
    pub name: Template,
    /// The namespace, or an earlier one.
    pub namespace: Template,
}

/// A field.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FieldRef {
    /// The way to the field, with dots.
    pub fieldpath: Option<DottedPath>,
    /// The same as `fieldpath`.
    pub field_path: Option<DottedPath>,
}
