//! A source as the config gives it, and what its options do to a value.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use schemars::JsonSchema;
use serde::Deserialize;

use super::search_result::SearchResult;
use crate::diagnostics::{Problem, Result};
use crate::embedded::{base64, sops};
use crate::path::{DottedPath, FieldPath, Pattern};
use crate::resource::Condition;
use crate::template::{Name, Template};
use crate::yaml::{NodeId, Value};

/// One value: from a resource that the selector keys pick, from the resource being edited, or from the environment.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Source {
    /// The environment variable to read.
    pub env: Option<Name>,
    /// Read the resource that is being edited.
    #[serde(rename = "self")]
    pub is_self: bool,
    /// The way to the field, with dots. By default, `metadata.name`.
    pub field_path: Option<DottedPath>,
    /// The value, a template, if the source has none.
    pub default: Option<Template>,
    /// What to make of the value.
    pub options: SourceOptions,
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub selector: SourceSelector,
    /// Of several matches, take the one that came through the same layers as the resource being edited.
    #[serde(skip)]
    pub by_lineage: bool,
    /// For an inherited var, the Interpolator among the resources that declares it.
    #[serde(skip)]
    pub declared_by: Option<NodeId>,
    #[serde(skip)]
    pub id: SourceId,
}

/// Tells one source of a config from the others, so that what it has read can be kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SourceId(usize);

/// Each is a new one.
impl Default for SourceId {
    fn default() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Each key is exact text, and may be a template.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct SourceSelector {
    /// The API group.
    pub group: Template,
    /// The API version, without its group.
    pub version: Template,
    /// The kind.
    pub kind: Template,
    /// The name, or an earlier one.
    pub name: Template,
    /// The namespace. For a related resource it is by default that of the resource being edited.
    pub namespace: Template,
    /// A label expression, such as `app=${NAME}`.
    pub label_selector: Template,
    /// The same kind of expression, on the annotations.
    pub annotation_selector: Template,
    /// Paths from the resource, each with a test that must hold. In a list of such maps, one must.
    #[serde(rename = "where")]
    pub condition: Condition,
}

impl SourceSelector {
    pub(super) fn keys(&self) -> [(&'static str, &Template); 7] {
        [
            ("group", &self.group),
            ("version", &self.version),
            ("kind", &self.kind),
            ("name", &self.name),
            ("namespace", &self.namespace),
            ("labelSelector", &self.label_selector),
            ("annotationSelector", &self.annotation_selector),
        ]
    }

    /// Whether no key is given.
    pub fn is_empty(&self) -> bool {
        self.condition.is_empty() && self.keys().iter().all(|(_, template)| template.is_empty())
    }
}

/// How a string holds its text.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Encoding {
    Base64,
    None,
}

/// They apply in the order encoding, delimiter, pattern, join.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SourceOptions {
    /// `base64` decodes the value or, on a path into an embedded document, the string that holds the document.
    pub encoding: Option<Encoding>,
    /// Split the value at this text, and take the piece at `index`.
    pub delimiter: String,
    /// The piece to take, from 0.
    pub index: i64,
    /// Take this regex's first group or, if it has none, its match.
    pub pattern: Option<Pattern>,
    /// Join a list into one string, with this between the elements.
    pub join: Option<String>,
    /// A missing resource, field or match leaves the source without a value, and is no error.
    pub optional: bool,
    /// Has no effect on a source. kustomize accepts it there too.
    pub create: bool,
}

impl Source {
    /// The way to the field, which by default is the name.
    pub fn path(&self) -> &FieldPath {
        static NAME: LazyLock<DottedPath> = LazyLock::new(DottedPath::default);
        self.field_path.as_ref().unwrap_or(&NAME)
    }

    /// Refuses keys that do not go together.
    pub fn check(&self) -> Result<()> {
        let conflict = match (&self.env, self.is_self) {
            (Some(_), _)
                if self.is_self || self.field_path.is_some() || !self.selector.is_empty() =>
            {
                "`env` goes with no resource and no `fieldPath`"
            }
            (None, true) if !self.selector.is_empty() => "`self` goes with no selector key",
            _ => return Ok(()),
        };
        Err(Problem::new(conflict).help("a source is one of: env, self, or a selected resource"))
    }

    pub(super) fn templates(&self) -> impl Iterator<Item = &Template> {
        self.selector
            .keys()
            .into_iter()
            .map(|(_, template)| template)
            .chain(&self.default)
    }
}

impl SourceOptions {
    pub(super) fn decodes(&self) -> bool {
        self.encoding == Some(Encoding::Base64)
    }

    pub(super) fn cuts(&self) -> bool {
        !self.delimiter.is_empty() || self.pattern.is_some()
    }

    pub(super) fn decode(value: Value) -> Result<Value> {
        // A ciphertext is refused later, if anything uses it.
        value.map_scalars(&mut |_, text| decode(text).map(Value::from))
    }

    /// The piece of the value that `delimiter` and `pattern` ask for.
    pub(super) fn cut(&self, value: Value) -> Result<SearchResult<Value>> {
        if !self.cuts() {
            return Ok(SearchResult::Found(value));
        }
        let Some(mut text) = value.text() else {
            return Err(Problem::new(format!(
                "`delimiter` and `pattern` work on text, and this is {}",
                value.kind().described()
            ))
            .help("end the path with `*` to take each element"));
        };
        if !self.delimiter.is_empty() {
            match usize::try_from(self.index)
                .ok()
                .and_then(|index| text.split(&self.delimiter).nth(index))
            {
                Some(piece) => text = piece,
                None => {
                    return Ok(SearchResult::Absent(Problem::new(format!(
                        "the value has no piece at index {}",
                        self.index
                    ))));
                }
            }
        }
        let found = self
            .pattern
            .as_ref()
            .map_or(Some(text), |pattern| pattern.find(text));
        Ok(match found {
            Some(piece) => SearchResult::Found(piece.into()),
            None => SearchResult::Absent(Problem::new("the pattern does not match the value")),
        })
    }

    pub(super) fn joined(&self, value: Value) -> Result<Value> {
        let Some(separator) = &self.join else {
            return Ok(value);
        };
        let pieces = match value {
            Value::Scalar(..) => return Ok(value),
            Value::Map(_) => return Err(Problem::new("`join` takes a list of scalars, not a map")),
            Value::List(elements) => elements
                .into_iter()
                .map(|element| self.joined(element))
                .collect::<Result<Vec<_>>>()?,
        };
        Ok(pieces
            .iter()
            .filter_map(Value::text)
            .collect::<Vec<_>>()
            .join(separator)
            .into())
    }
}

/// A ciphertext stays as it is, and is refused later.
fn decode(text: String) -> Result<String> {
    if sops::has_ciphertext(&text) {
        Ok(text)
    } else {
        base64::decode(&text)
    }
}
