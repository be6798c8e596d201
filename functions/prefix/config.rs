//! The keys of a Prefixer. Their comments are the descriptions in schema.json.

use crate::config::{BoolOr, OneOrMore};
use crate::diagnostics::{Diagnostics, Problem};
use crate::graph::NameReference;
use crate::path::{SlashedPath, Syntax, WholeMatch};
use crate::resource::{Resources, Selection, Selector};
use crate::template::Template;
use crate::variables::Declarations;
use schemars::JsonSchema;
use serde::Deserialize;

/// Puts a prefix or suffix on fields, names and host names, and moves objects to another namespace.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Prefixer {
    /// The text to put in front, a template.
    pub prefix: Template,
    /// The text to put behind, a template.
    pub suffix: Template,
    /// The fields to edit. A path that ends at a list edits each string in it.
    pub field_specs: Vec<FieldSpec>,
    /// Rename the objects. References follow.
    pub names: bool,
    /// Rename the public hosts that the objects serve, wherever they occur: `true`, or a filter.
    pub hosts: BoolOr<HostFilter>,
    /// Move the selected namespaced objects to this namespace, a template. Each mention of them follows.
    pub namespace: Option<Template>,
    /// Add kustomize's hash now to the ConfigMaps and Secrets that await it, so that every reference follows.
    pub hash: bool,
    /// More fields that hold references, as in kustomize's `nameReference`.
    pub references: Vec<NameReference>,
    /// What to do about a name that grows past its kind's limit.
    pub on_too_long: OnTooLong,
    /// The objects that are renamed or moved, give hosts and take fieldSpecs. By default, all.
    pub select: OneOrMore<Selector>,
    /// The objects that are not, even if `select` has them.
    pub reject: OneOrMore<Selector>,
    /// Add the prefix or suffix even where it is there already.
    pub repeat: bool,
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub variables: Declarations,
}

impl Prefixer {
    /// Its `select` and `reject`.
    pub fn selection(&self) -> Selection<'_> {
        Selection {
            select: &self.select,
            reject: &self.reject,
        }
    }
}

/// A field, in the resources that the selector keys pick.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FieldSpec {
    /// The way to the field, with slashes: `spec/tls/hosts`.
    pub path: SlashedPath,
    /// Make a missing field, holding just the prefix and suffix.
    #[serde(default)]
    pub create: bool,
    /// Do not mind if it matches nothing.
    #[serde(default)]
    pub optional: bool,
    /// Edit only values that this regex matches whole.
    #[serde(rename = "match")]
    pub only: Option<WholeMatch>,
    /// Spare values that this regex matches whole.
    pub except: Option<WholeMatch>,
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub selector: Selector,
}

impl FieldSpec {
    pub fn is_rename(&self) -> bool {
        self.path.is(&["metadata", "name"])
    }

    pub fn takes(&self, value: &str) -> bool {
        self.only.as_ref().is_none_or(|only| only.matches(value))
            && !self
                .except
                .as_ref()
                .is_some_and(|except| except.matches(value))
    }

    /// Tells that it has matched no field.
    pub fn report_idle(&self, index: usize, resources: &Resources, diagnostics: &Diagnostics) {
        if !self.optional {
            let problem = Problem::new(format!(
                "fieldSpecs.{index}: {} matches no field",
                *self.path
            ));
            let problem = problem.config_key(format!("fieldSpecs.{index}"));
            let mistake = self
                .selector
                .mistake(resources)
                .or_else(|| self.selector.lacking_field(resources, &self.path));
            diagnostics.matches_nothing(
                problem,
                mistake,
                "check its path, kind and other selector keys, or say `optional: true`",
            );
        }
    }
}

/// `error` fails. `shorten` cuts the old name and adds a hash of it.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum OnTooLong {
    #[default]
    Error,
    Shorten,
}

/// Which of the served hosts change.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct HostFilter {
    /// Only hosts that one of these regexes matches whole. By default, all.
    #[serde(rename = "match")]
    pub only: Vec<HostPattern>,
    /// No host that one of these regexes matches whole.
    pub except: Vec<HostPattern>,
}

impl HostFilter {
    pub fn takes(&self, host: &str) -> bool {
        let matches = |HostPattern(pattern): &HostPattern| pattern.matches(host);
        (self.only.is_empty() || self.only.iter().any(matches)) && !self.except.iter().any(matches)
    }
}

/// A regex, or a wildcard host such as `*.example.com` as it is written.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "Syntax")]
#[schemars(with = "String", inline)]
pub struct HostPattern(WholeMatch);

impl TryFrom<Syntax> for HostPattern {
    type Error = Problem;

    fn try_from(text: Syntax) -> Result<Self, Problem> {
        if text.0.starts_with('*') {
            Ok(WholeMatch::exact(text.0))
        } else {
            text.try_into()
        }
        .map(Self)
    }
}
