//! An entry's value: as the config has it, and with its placeholders filled in.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::diagnostics::{Problem, Result};
use crate::resource::types::Typing;
use crate::template::Template;
use crate::variables::{CURRENT, RESOURCE, Scope};
use crate::yaml::{Kind, NodeId, Value};

/// A value in which each string and each key is a template.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(with = "serde_json::Value", inline)]
pub(super) enum ValueTemplate {
    /// A scalar with no placeholder.
    Literal(Value),
    Text(Template),
    List(Vec<Self>),
    Map(Vec<(Template, Self)>),
}

/// A value that has yet to get its field's type.
#[derive(Clone)]
pub(super) enum NewValue {
    Scalar(Scalar),
    List(Vec<Self>),
    Map(Vec<(String, Self)>),
}

#[derive(Clone)]
pub(super) struct Scalar {
    pub value: Value,
    /// `None` if the config spells it out.
    pub typing: Option<Typing>,
    /// It holds the name of this object, to which kustomize has yet to add a hash.
    pub pending_hash: Option<NodeId>,
}

fn template(text: &str) -> Result<Template> {
    Template::with_paths(text, &[CURRENT, RESOURCE])
}

impl TryFrom<Value> for ValueTemplate {
    type Error = Problem;

    fn try_from(value: Value) -> Result<Self> {
        Ok(match value {
            Value::Scalar(Kind::String, text) => {
                let template = template(&text)?;
                match template.as_literal() {
                    Some(text) => Self::Literal(text.into()),
                    None => Self::Text(template),
                }
            }
            Value::Scalar(..) => Self::Literal(value),
            Value::List(elements) => Self::List(
                elements
                    .into_iter()
                    .map(Self::try_from)
                    .collect::<Result<_>>()?,
            ),
            Value::Map(entries) => {
                let mut templates = Vec::new();
                for (key, value) in entries {
                    templates.push((template(&key)?, value.try_into()?));
                }
                Self::Map(templates)
            }
        })
    }
}

impl ValueTemplate {
    /// Each of its keys, and each of its strings that has a placeholder.
    pub fn templates(&self) -> Vec<&Template> {
        match self {
            Self::Literal(_) => Vec::new(),
            Self::Text(template) => vec![template],
            Self::List(elements) => elements.iter().flat_map(Self::templates).collect(),
            Self::Map(entries) => {
                let mut templates = Vec::new();
                for (key, value) in entries {
                    templates.push(key);
                    templates.extend(value.templates());
                }
                templates
            }
        }
    }

    /// Fills in the placeholders. It sets `is_secret` if one gives a secret.
    pub fn render(&self, scope: &Scope<'_>, is_secret: &mut bool) -> Result<NewValue> {
        Ok(match self {
            Self::Literal(value) => NewValue::of(value.clone(), None, None),
            Self::Text(template) => {
                let rendered = scope.evaluate(template)?;
                let sourced = rendered.sourced;
                *is_secret |= sourced.is_secret;
                NewValue::of(sourced.value, Some(rendered.typing), sourced.pending_hash)
            }
            Self::List(elements) => {
                let rendered = elements
                    .iter()
                    .map(|element| element.render(scope, is_secret));
                NewValue::List(rendered.collect::<Result<_>>()?)
            }
            Self::Map(entries) => {
                let mut rendered = Vec::new();
                let mut keys = HashSet::new();
                for (key, value) in entries {
                    *is_secret |= scope.evaluate(key)?.sourced.is_secret;
                    let text = scope.evaluate_text("a key", key)?;
                    if !keys.insert(text.clone()) {
                        return Err(Problem::new(format!(
                            "the key {key} comes out the same as another of its map"
                        )));
                    }
                    rendered.push((text, value.render(scope, is_secret)?));
                }
                NewValue::Map(rendered)
            }
        })
    }
}

impl NewValue {
    pub fn of(value: Value, typing: Option<Typing>, pending_hash: Option<NodeId>) -> Self {
        match value {
            Value::Scalar(..) => Self::Scalar(Scalar {
                value,
                typing,
                pending_hash,
            }),
            Value::List(elements) => {
                let elements = elements.into_iter();
                Self::List(
                    elements
                        .map(|element| Self::of(element, typing, pending_hash))
                        .collect(),
                )
            }
            Value::Map(entries) => {
                let entries = entries.into_iter();
                Self::Map(
                    entries
                        .map(|(key, value)| (key, Self::of(value, typing, pending_hash)))
                        .collect(),
                )
            }
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Scalar(scalar) => scalar.value.kind(),
            Self::List(_) => Kind::List,
            Self::Map(_) => Kind::Map,
        }
    }

    /// A map's entries. Anything else has none.
    pub fn entries(&self) -> &[(String, Self)] {
        if let Self::Map(entries) = self {
            entries
        } else {
            &[]
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let entry = self.entries().iter().find(|(own, _)| own == key);
        entry.map(|(_, value)| value)
    }

    /// The text of the scalar at the end of these keys, unless it is null.
    pub fn text_at(&self, keys: &[&str]) -> Option<&str> {
        match keys.iter().try_fold(self, |value, key| value.get(key))? {
            Self::Scalar(scalar) if scalar.value.kind() != Kind::Null => scalar.value.text(),
            _ => None,
        }
    }

    /// Whether merging it could only take something away.
    pub fn only_removes(&self) -> bool {
        let entries = self.entries();
        self.kind() == Kind::Null
            || !entries.is_empty() && entries.iter().all(|(_, value)| value.only_removes())
    }

    /// The same with no map inside a map: `{a: {b: 1}}` becomes `{a.b: 1}`, as in a `.properties` file.
    pub fn flattened(&self) -> Self {
        let mut flat = Vec::new();
        for (key, value) in self.entries() {
            if value.kind() != Kind::Map {
                flat.push((key.clone(), value.clone()));
                continue;
            }
            for (inner_key, inner) in value.flattened().entries() {
                flat.push((format!("{key}.{inner_key}"), inner.clone()));
            }
        }
        if self.kind() == Kind::Map {
            Self::Map(flat)
        } else {
            self.clone()
        }
    }
}
