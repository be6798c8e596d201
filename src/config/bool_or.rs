//! A config key that is `true`, `false`, or a map of settings.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Deserialize, Deserializer, Visitor};

/// By this name the deserializer knows to look at the value's shape. `untagged` would lose the unknown-key check.
pub(super) const NAME: &str = "BoolOr";

/// `true` is the default settings.
#[derive(Default)]
pub struct BoolOr<T>(pub Option<T>);

impl<'de, T: Deserialize<'de> + Default> Deserialize<'de> for BoolOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(NAME, BoolOrVisitor(PhantomData))
    }
}

struct BoolOrVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de> + Default> Visitor<'de> for BoolOrVisitor<T> {
    type Value = BoolOr<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("true, false or a map")
    }

    fn visit_bool<E>(self, is_on: bool) -> Result<Self::Value, E> {
        Ok(BoolOr(is_on.then(T::default)))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(
        self,
        settings: D,
    ) -> Result<Self::Value, D::Error> {
        T::deserialize(settings).map(|settings| BoolOr(Some(settings)))
    }
}

impl<T: JsonSchema> JsonSchema for BoolOr<T> {
    fn schema_name() -> Cow<'static, str> {
        NAME.into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [{"type": "boolean"}, generator.subschema_for::<T>()]})
    }
}
