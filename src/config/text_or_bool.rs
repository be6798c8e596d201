//! A config key that is text, unless it is an unquoted `true` or `false`.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Deserialize, Deserializer, Visitor};

/// By this name the deserializer knows to look at the value's type.
pub(super) const NAME: &str = "TextOrBool";

/// A number is text, as it is spelled.
pub enum TextOrBool {
    Text(String),
    Bool(bool),
}

impl<'de> Deserialize<'de> for TextOrBool {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(NAME, TextOrBoolVisitor)
    }
}

struct TextOrBoolVisitor;

impl Visitor<'_> for TextOrBoolVisitor {
    type Value = TextOrBool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, true or false")
    }

    fn visit_bool<E>(self, value: bool) -> Result<TextOrBool, E> {
        Ok(TextOrBool::Bool(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<TextOrBool, E> {
        Ok(TextOrBool::Text(text.to_owned()))
    }
}

impl JsonSchema for TextOrBool {
    fn schema_name() -> Cow<'static, str> {
        NAME.into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["string", "boolean"]})
    }
}
