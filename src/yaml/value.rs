//! Data apart from any text: what a source gives and an edit writes.

use super::{Kind, Node, scalar};
use crate::diagnostics::Result;

/// A scalar, list or map that belongs to no tree.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// The text keeps its spelling, so `1.10` stays `1.10`.
    Scalar(Kind, String),
    List(Vec<Value>),
    Map(Vec<(String, Value)>),
}

impl Value {
    /// The value `null`.
    pub fn null() -> Self {
        Self::Scalar(Kind::Null, "null".to_owned())
    }

    /// What Kubernetes would make of `text` with no quotes around it.
    pub fn unquoted(text: &str) -> Self {
        if text.is_empty() {
            Self::null()
        } else {
            Self::Scalar(scalar::kind_of(text), text.to_owned())
        }
    }

    /// A map of these entries, in their order.
    pub fn map<K: Into<String>>(entries: impl IntoIterator<Item = (K, Value)>) -> Self {
        Self::Map(
            entries
                .into_iter()
                .map(|(key, value)| (key.into(), value))
                .collect(),
        )
    }

    /// Its type.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Scalar(kind, _) => *kind,
            Self::List(_) => Kind::List,
            Self::Map(_) => Kind::Map,
        }
    }

    /// A scalar as it is spelled.
    pub fn text(&self) -> Option<&str> {
        if let Self::Scalar(_, text) = self {
            Some(text)
        } else {
            None
        }
    }

    /// A list's elements. Anything else has none.
    pub fn elements(&self) -> &[Value] {
        if let Self::List(elements) = self {
            elements
        } else {
            &[]
        }
    }

    /// A map's entries. Anything else has none.
    pub fn entries(&self) -> &[(String, Value)] {
        if let Self::Map(entries) = self {
            entries
        } else {
            &[]
        }
    }

    /// The value of a key, if this is a map that has it.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.entries()
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, value)| value)
    }

    /// The value at the end of these keys.
    pub fn dig(&self, keys: &[&str]) -> Option<&Value> {
        keys.iter().try_fold(self, |value, key| value.get(key))
    }

    /// The text of the scalar at `keys`, or nothing.
    pub fn text_at(&self, keys: &[&str]) -> &str {
        self.dig(keys)
            .filter(|value| value.kind() != Kind::Null)
            .and_then(Self::text)
            .unwrap_or("")
    }

    /// The same shape, with `change` applied to each scalar.
    pub fn map_scalars(
        self,
        change: &mut dyn FnMut(Kind, String) -> Result<Value>,
    ) -> Result<Self> {
        match self {
            Self::Scalar(kind, text) => change(kind, text),
            Self::List(elements) => elements
                .into_iter()
                .map(|element| element.map_scalars(change))
                .collect::<Result<_>>()
                .map(Self::List),
            Self::Map(entries) => {
                let changed = entries
                    .into_iter()
                    .map(|(key, value)| Ok((key, value.map_scalars(change)?)));
                changed.collect::<Result<_>>().map(Self::Map)
            }
        }
    }

    /// Compact JSON, with the keys in their order.
    pub fn to_json(&self) -> String {
        match self {
            Self::Scalar(Kind::String, text) => scalar::double_quoted(text),
            Self::Scalar(kind, text) => scalar::canonical(*kind, text).into_owned(),
            Self::List(elements) => format!(
                "[{}]",
                elements
                    .iter()
                    .map(Self::to_json)
                    .collect::<Vec<_>>()
                    .join(",")
            ),
            Self::Map(entries) => {
                format!(
                    "{{{}}}",
                    entries
                        .iter()
                        .map(|(key, value)| format!(
                            "{}:{}",
                            scalar::double_quoted(key),
                            value.to_json()
                        ))
                        .collect::<Vec<_>>()
                        .join(",")
                )
            }
        }
    }
}

impl From<Node<'_>> for Value {
    fn from(node: Node<'_>) -> Self {
        match node.kind() {
            Kind::List => Self::List(node.children().map(Self::from).collect()),
            Kind::Map => Self::map(node.entries().map(|(key, value)| (key, value.into()))),
            Kind::Null if node.text().is_empty() => Self::null(),
            kind => Self::Scalar(kind, node.text().to_owned()),
        }
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Scalar(Kind::String, text)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Scalar(Kind::Bool, value.to_string())
    }
}

impl From<i64> for Value {
    fn from(value: i64) -> Self {
        Self::Scalar(Kind::Int, value.to_string())
    }
}
