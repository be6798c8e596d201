//! Typed configuration from a [`Value`]: scalars as they were typed, and every mistake in one pass.
//!
//! `serde(flatten)` would lose both a scalar's spelling and the check for unknown keys. Instead, a struct may have one
//! field renamed to `*`, which takes the keys that the struct does not know.

use std::fmt;

use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};

use serde::de::value::SeqAccessDeserializer;

use super::pairs::elements_from_pairs;
use super::{bool_or, one_or_more, text_or, text_or_bool, where_key};
use crate::diagnostics::{Problem, nearest};
use crate::yaml::{Kind, Value, scalar};

const REST: &str = "*";
const MAX_MISTAKES: usize = 50;

/// How far the types of a config's scalars can be trusted.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// They are as the user wrote them.
    AsTyped,
    /// kustomize has turned `1.10` into 1.1 and `007` into 7, so a number cannot stand for text.
    NumbersRewritten,
    /// From `key=value` pairs, where everything is a string and commas separate a list.
    Pairs,
}

/// Fills in the variables of a selector, a path or a pattern.
pub type Fill<'a> = &'a dyn Fn(&str) -> Result<String, Problem>;

/// What holds for a whole config.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// The paths to the parts that `key=value` pairs have put into a file's config.
    pub from_pairs: &'a [String],
    /// It is one of kustomize's kinds, which take a key in any letter case, and an `apiVersion` in a selector.
    pub is_foreign: bool,
    pub fill: Fill<'a>,
}

/// The typed form of `value`, or every mistake in it.
pub fn deserialize<T: DeserializeOwned>(
    value: &Value,
    reading: Reading,
) -> Result<T, Vec<Problem>> {
    deserialize_with(
        value,
        reading,
        Options {
            from_pairs: &[],
            is_foreign: false,
            fill: &|text| Ok(text.to_owned()),
        },
    )
}

/// After each mistake it starts again without that key or element, to find the next.
pub fn deserialize_with<T: DeserializeOwned>(
    value: &Value,
    reading: Reading,
    options: Options<'_>,
) -> Result<T, Vec<Problem>> {
    let mut skipped = Vec::<String>::new();
    let mut problems = Vec::new();
    loop {
        let field = Reader {
            value: value.clone(),
            path: String::new(),
            outer_keys: vec![],
            reading,
            skipped: &skipped,
            options,
        };
        let mistake = match T::deserialize(field) {
            Ok(config) if problems.is_empty() => return Ok(config),
            Ok(_) => return Err(problems),
            Err(mistake) => mistake,
        };
        let path = mistake.problem.parts().field.clone().unwrap_or_default();
        let follows_from_skip = mistake.is_missing_key
            && skipped
                .iter()
                .any(|skip| skip.rsplit_once('.').map_or("", |(parent, _)| parent) == path);
        if !follows_from_skip {
            problems.push(mistake.problem);
        }
        if path.is_empty() || skipped.contains(&path) || skipped.len() == MAX_MISTAKES {
            return Err(problems);
        }
        skipped.push(path);
    }
}

#[derive(Debug)]
struct Mistake {
    problem: Problem,
    is_missing_key: bool,
}

impl From<Problem> for Mistake {
    fn from(problem: Problem) -> Self {
        Self {
            problem,
            is_missing_key: false,
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problem.fmt(f)
    }
}

impl std::error::Error for Mistake {}

impl de::Error for Mistake {
    /// A [`Problem`] from a `TryFrom` arrives here as its text.
    fn custom<T: fmt::Display>(message: T) -> Self {
        let message = message.to_string();
        match message.split_once("\n  help: ") {
            Some((cause, help)) => Problem::new(cause).help(help).into(),
            None => Problem::new(message).into(),
        }
    }

    fn missing_field(key: &'static str) -> Self {
        Self {
            problem: Problem::new(format!("`{key}` is missing")),
            is_missing_key: true,
        }
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Problem::new(format!("`{word}` is not one of {}", known.join(", "))).into()
    }
}

struct Reader<'a> {
    value: Value,
    path: String,
    /// The keys of the structs whose rest this is.
    outer_keys: Vec<&'static str>,
    reading: Reading,
    skipped: &'a [String],
    options: Options<'a>,
}

impl<'a> Reader<'a> {
    fn child(&self, step: impl fmt::Display, value: Value) -> Option<Self> {
        let path = if self.path.is_empty() {
            step.to_string()
        } else {
            format!("{}.{step}", self.path)
        };
        if self.skipped.contains(&path) {
            return None;
        }
        let reading = if self.options.from_pairs.contains(&path) {
            Reading::Pairs
        } else {
            self.reading
        };
        Some(Self {
            value,
            path,
            outer_keys: Vec::new(),
            reading,
            ..*self
        })
    }

    fn entries(&self) -> Result<Vec<(String, Self)>, Mistake> {
        if !matches!(self.value.kind(), Kind::Map | Kind::Null) {
            return Err(self.wrong("a map"));
        }
        Ok(self
            .value
            .entries()
            .iter()
            .filter_map(|(key, value)| Some((key.clone(), self.child(key, value.clone())?)))
            .collect())
    }

    /// The entries of a struct that has these keys.
    fn fields(&self, keys: &[&str]) -> Result<Vec<(String, Self)>, Mistake> {
        let mut entries = self.entries()?;
        if self.options.is_foreign {
            let is_selector = keys.contains(&"labelSelector");
            entries.retain(|(key, _)| !(is_selector && key.eq_ignore_ascii_case("apiVersion")));
            for (key, _) in &mut entries {
                if let Some(own) = keys.iter().find(|own| own.eq_ignore_ascii_case(key)) {
                    *key = (*own).to_owned();
                }
            }
        }
        Ok(entries)
    }

    fn wrong(&self, wanted: &str) -> Mistake {
        self.mistake(Problem::new(format!(
            "must be {wanted}, not {}",
            self.value.kind().described()
        )))
    }

    fn mistake(&self, problem: Problem) -> Mistake {
        problem.field(&self.path).into()
    }

    fn text(&self) -> Result<&str, Mistake> {
        match &self.value {
            Value::Scalar(Kind::Int | Kind::Float, _)
                if self.reading == Reading::NumbersRewritten =>
            {
                let cause = "must be text, and kustomize may have rewritten this number (1.10 to 1.1, 007 to 7)";
                Err(self.mistake(Problem::new(cause).help("quote it")))
            }
            Value::Scalar(kind, text) if *kind != Kind::Null => Ok(text),
            _ => Err(self.wrong("text")),
        }
    }
}

/// Gives a mistake its place, wherever in the field's own `Deserialize` it arose.
fn placed<T>(path: &str, result: Result<T, Mistake>) -> Result<T, Mistake> {
    result.map_err(|mistake| Mistake {
        problem: mistake.problem.field(path),
        ..mistake
    })
}

fn read<'de, S: DeserializeSeed<'de>>(seed: S, field: Reader<'_>) -> Result<S::Value, Mistake> {
    placed(&field.path.clone(), seed.deserialize(field))
}

struct Elements<'a>(std::vec::IntoIter<Reader<'a>>);

impl<'de> de::SeqAccess<'de> for Elements<'_> {
    type Error = Mistake;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Mistake> {
        self.0.next().map(|field| read(seed, field)).transpose()
    }
}

struct Entries<'a>(std::iter::Peekable<std::vec::IntoIter<(String, Reader<'a>)>>);

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Mistake;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Mistake> {
        self.0
            .peek()
            .map(|(key, field)| {
                placed(
                    &field.path,
                    seed.deserialize(key.as_str().into_deserializer()),
                )
            })
            .transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mistake> {
        read(
            seed,
            self.0
                .next()
                .ok_or_else(|| Problem::new("a value is missing"))?
                .1,
        )
    }
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Mistake;

    /// A scalar that is not a string goes as the bytes of its spelling, which `Value`'s visitor takes back.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match &self.value {
            Value::Map(_) => self.deserialize_map(visitor),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Scalar(Kind::String, text) => visitor.visit_str(text),
            Value::Scalar(_, text) => visitor.visit_bytes(text.as_bytes()),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_bool(
            self.value
                .text()
                .and_then(scalar::boolean)
                .ok_or_else(|| self.wrong("true or false"))?,
        )
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let number = self
            .value
            .text()
            .and_then(scalar::integer)
            .and_then(|number| number.try_into().ok());
        visitor.visit_i64(number.ok_or_else(|| self.wrong("a whole number"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_str(self.text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        if self.value.kind() == Kind::Null {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        let is_map = self.value.kind() == Kind::Map;
        // Pairs spell a list as a map with numbers for keys.
        let is_one = is_map && self.reading != Reading::Pairs;
        let is_boolean = self.value.kind() == Kind::Bool
            && self.value.text().and_then(scalar::strict_boolean).is_some();
        match name {
            bool_or::NAME if !is_map => self.deserialize_bool(visitor),
            text_or::NAME if !is_map => self.deserialize_string(visitor),
            text_or_bool::NAME if is_boolean => self.deserialize_bool(visitor),
            text_or_bool::NAME => self.deserialize_string(visitor),
            one_or_more::NAME if is_one => visitor
                .visit_newtype_struct(SeqAccessDeserializer::new(Elements(vec![self].into_iter()))),
            where_key::NAME => {
                if self.reading == Reading::NumbersRewritten {
                    where_key::check_fractions(&self.value)?;
                }
                let value = where_key::filled(&self.value, self.options.fill)?;
                visitor.visit_newtype_struct(Self { value, ..self })
            }
            "Syntax" => {
                let filled =
                    (self.options.fill)(self.text()?).map_err(|problem| self.mistake(problem))?;
                visitor.visit_newtype_struct(Self {
                    value: filled.into(),
                    ..self
                })
            }
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        visitor.visit_enum(self.text()?.into_deserializer())
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let is_list =
            self.reading == Reading::Pairs || matches!(self.value.kind(), Kind::List | Kind::Null);
        let elements = if is_list {
            elements_from_pairs(&self.value)
        } else {
            return Err(self.wrong("a list"));
        };
        let fields = elements
            .into_iter()
            .enumerate()
            .filter_map(|(index, value)| self.child(index, value));
        visitor.visit_seq(Elements(fields.collect::<Vec<_>>().into_iter()))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_map(Entries(self.entries()?.into_iter().peekable()))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        let (mut own, rest): (Vec<_>, Vec<_>) = self
            .fields(keys)?
            .into_iter()
            .partition(|(key, _)| key != REST && keys.contains(&key.as_str()));
        // As in Kubernetes, a null is a key left out.
        own.retain(|(_, field)| field.value.kind() != Kind::Null);
        let known: Vec<_> = self
            .outer_keys
            .iter()
            .chain(keys)
            .copied()
            .filter(|key| *key != REST)
            .collect();
        if keys.contains(&REST) {
            let value = Value::map(rest.into_iter().map(|(key, field)| (key, field.value)));
            own.push((
                REST.to_owned(),
                Self {
                    value,
                    outer_keys: known,
                    ..self
                },
            ));
        } else if let Some((key, field)) = rest.first() {
            let help = match nearest(key, known.iter().copied()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("the keys here are {}", known.join(", ")),
            };
            return Err(field.mistake(Problem::new("unknown key").help(help)));
        }
        visitor.visit_map(Entries(own.into_iter().peekable()))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i128 u8 u16 u32 u64 u128 f32 f64 char str bytes byte_buf unit unit_struct tuple tuple_struct
        identifier ignored_any
    }
}
