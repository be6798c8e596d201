//! A config entry that is one word, or a map of settings.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Deserialize, Deserializer, Error, IntoDeserializer, Visitor};

/// By this name the deserializer knows to look at the value's shape.
pub(super) const NAME: &str = "TextOr";

/// The short form and the long form of one entry.
pub enum TextOr<Word, Settings> {
    /// The entry is a scalar.
    Text(Word),
    /// The entry is a map.
    Map(Settings),
}

impl<'de, Word: Deserialize<'de>, Settings: Deserialize<'de>> Deserialize<'de>
    for TextOr<Word, Settings>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(NAME, TextOrVisitor(PhantomData))
    }
}

struct TextOrVisitor<Word, Settings>(PhantomData<(Word, Settings)>);

impl<'de, Word: Deserialize<'de>, Settings: Deserialize<'de>> Visitor<'de>
    for TextOrVisitor<Word, Settings>
{
    type Value = TextOr<Word, Settings>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text or a map")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Word::deserialize(text.into_deserializer()).map(TextOr::Text)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(
        self,
        settings: D,
    ) -> Result<Self::Value, D::Error> {
        Settings::deserialize(settings).map(TextOr::Map)
    }
}

impl<Word: JsonSchema, Settings: JsonSchema> JsonSchema for TextOr<Word, Settings> {
    fn schema_name() -> Cow<'static, str> {
        NAME.into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [generator.subschema_for::<Word>(), generator.subschema_for::<Settings>()]})
    }
}
