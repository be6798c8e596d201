//! A variable's name, and a pattern for names.

use std::borrow::Borrow;

use schemars::JsonSchema;
use serde::Deserialize;

use super::glob::Glob;
use crate::diagnostics::{Problem, Result};

/// The variable's name with which `text` starts, or nothing.
pub fn name_at(text: &str) -> &str {
    let length = text
        .bytes()
        .take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
        .count();
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        ""
    } else {
        &text[..length]
    }
}

/// The variable that a placeholder's name stands for: `api` for `api.mtu`.
pub fn variable_of(dotted: &str) -> &str {
    dotted.split('.').next().unwrap_or(dotted)
}

/// A variable's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String", inline)]
pub struct Name(String);

impl TryFrom<String> for Name {
    type Error = Problem;

    fn try_from(text: String) -> Result<Self> {
        if !text.is_empty() && name_at(&text) == text {
            return Ok(Self(text));
        }
        Err(Problem::new("not a variable's name")
            .help("use letters, digits and `_`, with no digit first"))
    }
}

impl Name {
    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

/// A name in which `*` stands for any run of characters.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String", inline)]
pub struct NamePattern(String);

impl TryFrom<String> for NamePattern {
    type Error = Problem;

    fn try_from(text: String) -> Result<Self> {
        Name::try_from(text.replace('*', "_")).map(|_| Self(text))
    }
}

impl NamePattern {
    /// The pattern as it is written.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether the whole of `name` fits.
    pub fn matches(&self, name: &str) -> bool {
        if self.0.contains('*') {
            Glob::new([(self.0.as_str(), false)]).matches(name)
        } else {
            self.0 == name
        }
    }
}
