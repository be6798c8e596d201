//! The keys of a Replacer. Their comments are the descriptions in schema.json.

use crate::config::{OneOrMore, TextOrBool};
use crate::graph::NameReference;
use crate::path::{DottedPath, Pattern};
use crate::resource::Selector;
use crate::template::Template;
use crate::variables::{Declarations, Encoding, Source, Sources};
use schemars::JsonSchema;
use serde::Deserialize;

/// Copies values into fields.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Replacer {
    /// They apply in order.
    pub replacements: Vec<Replacement>,
    /// More fields that follow a rename, as in kustomize's `nameReference`.
    pub references: Vec<NameReference>,
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub variables: Declarations,
}

/// `targets` with exactly one of `source`, `sourceValue` and `template`; or `path` alone.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Replacement {
    /// The field to copy.
    pub source: Option<Source>,
    /// Text to write, in which declared variables expand. An unquoted `true` or `false` is a boolean.
    pub source_value: Option<TextOrBool>,
    /// Text with placeholders. `${current}` is the text that it replaces.
    pub template: Option<Template>,
    /// Variables for this entry alone.
    pub sources: Sources,
    /// Where to write.
    pub targets: Vec<Target>,
    /// A file below the working directory that holds one entry or a list of them.
    pub path: Option<String>,
}

/// Fields in the resources that a selector picks.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Target {
    /// The resources to write to. `{}` is all of them.
    pub select: OneOrMore<Selector>,
    /// The resources to leave. In one entry, the identity keys and the label keys each reject on their own.
    #[serde(default)]
    pub reject: OneOrMore<Selector>,
    /// The ways to the fields, with dots. By default, `metadata.name`.
    #[serde(default)]
    pub field_paths: Vec<DottedPath>,
    /// How to write.
    #[serde(default)]
    pub options: TargetOptions,
}

/// With `delimiter` or `pattern`, only a part of the field changes.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TargetOptions {
    /// Split the field at this text, and replace the piece at `index`.
    pub delimiter: String,
    /// The piece to replace, from 0. A negative one adds a piece in front, and one past the end adds it behind.
    pub index: i64,
    /// Replace each match of this regex or, if it has groups, the first group of each.
    pub pattern: Option<Pattern>,
    /// Make the field if it is missing.
    pub create: bool,
    /// Pass over a resource that lacks the field, and do not mind if nothing is selected.
    pub optional: bool,
    /// `base64` decodes, edits and encodes. A write to a Secret's `data` must say `base64` or `none`.
    pub encoding: Option<Encoding>,
}
