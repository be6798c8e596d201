//! Gives a value the type of the field that it is written to.

use super::{Shape, Type};
use crate::diagnostics::{Code, Diagnostics, Problem, Result};
use crate::yaml::{Kind, Value, scalar};

/// How much a value's own type counts where no schema knows the field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Typing {
    /// It is a template's text.
    Text,
    /// It is a source's value, with that type.
    Copied,
    /// A filter has named its type.
    Stated,
    /// As in kustomize's replacements: it has the type of the scalar that it replaces, or else the type it looks like.
    Guessed,
}

/// A value with its field's type.
pub struct Coerced {
    pub value: Value,
    /// It stays a string though it looks like a boolean or a number, and nothing says which was meant.
    pub is_ambiguous: bool,
}

/// A value that stays a string though it looks like something else.
pub struct Ambiguity<'a> {
    variable: &'a str,
    looks_like: Kind,
}

impl<'a> Ambiguity<'a> {
    /// `variable` is the name for the message's example.
    pub fn of(variable: &'a str, value: &Value) -> Self {
        Self {
            variable,
            looks_like: Value::read_in_place(value.text().unwrap_or_default()).kind(),
        }
    }

    /// Its cause lacks the subject.
    pub fn problem(&self) -> Problem {
        let name = self.variable;
        let (looks, filter) = match self.looks_like {
            Kind::Bool => ("a boolean", "bool"),
            Kind::Int => ("a number", "int"),
            Kind::List => ("a list", "yaml"),
            Kind::Map => ("a map", "yaml"),
            _ => ("a number", "float"),
        };
        Problem::new(format!("looks like {looks}, and would be written as a string because no schema knows this field"))
            .help(format!("write ${{{name}|{filter}}} for {looks}, or ${{{name}|string}}; or add the CRD to the input"))
    }

    /// Most programs read "3" as 3, so a number is only a warning. To a Helm chart, "false" is true.
    pub fn report(&self, problem: Problem, diagnostics: &Diagnostics) {
        match self.looks_like {
            Kind::Bool | Kind::List | Kind::Map => diagnostics.refuse(Code::AmbiguousType, problem),
            _ => diagnostics.warn(Code::AmbiguousType, problem),
        }
    }
}

impl Type<'_> {
    /// `replaced` is the type of the value that is there now. The error's cause lacks its subject: "must be …".
    pub fn coerce(self, value: Value, typing: Typing, replaced: Option<Kind>) -> Result<Coerced> {
        let replaced = replaced.filter(|kind| *kind != Kind::Null && !kind.is_collection());
        let like_replaced = match replaced {
            Some(Kind::Bool) => Shape::Boolean,
            Some(Kind::Int | Kind::Float) => Shape::Number,
            _ => Shape::String,
        };
        let value = match value {
            Value::Scalar(_, text)
                if typing == Typing::Guessed && replaced != Some(Kind::String) =>
            {
                guess(text)
            }
            other => other,
        };
        let shape = match (self.shape(), typing) {
            (Shape::Unknown, Typing::Stated) => Shape::Unknown,
            (Shape::Unknown, _) if replaced.is_some() => like_replaced,
            (Shape::IntOrString | Shape::Quantity, Typing::Guessed)
                if replaced == Some(Kind::String) =>
            {
                Shape::String
            }
            (Shape::IntOrString, Typing::Text | Typing::Copied)
                if value.text().is_some_and(is_digits) =>
            {
                Shape::Int32
            }
            (shape, _) => shape,
        };
        let is_ambiguous = shape == Shape::Unknown
            && typing == Typing::Text
            && value.text().is_some_and(looks_typed);
        Ok(Coerced {
            value: self.convert(value, shape).map_err(|problem| match self.shape() {
                Shape::Unknown => {
                    problem.help("the value that it replaces has that type; a template with |string overrides it")
                }
                _ => problem,
            })?,
            is_ambiguous,
        })
    }

    /// For text that stands where an unquoted scalar stood, which Flux and envsubst leave to YAML to read.
    pub fn read_unquoted(self, text: &str) -> Result<Value> {
        match Value::read_in_place(text) {
            read if read.kind().is_collection() && self.shape() == Shape::String => {
                Ok(text.trim().into())
            }
            read => self.conform(read),
        }
    }

    /// Converts each part of a value whose type is settled.
    pub fn conform(self, value: Value) -> Result<Value> {
        self.convert(value, self.shape())
    }

    fn convert(self, value: Value, shape: Shape) -> Result<Value> {
        let (wanted, converted) = match (shape, value) {
            (Shape::Unknown, value) | (_, value @ Value::Scalar(Kind::Null, _)) => {
                return Ok(value);
            }
            (Shape::String, Value::Scalar(_, text)) => return Ok(text.into()),
            (Shape::String, structure) if matches!(self, Self::Builtin("string")) => {
                let cause = format!("must be text here, not {}", structure.kind().described());
                return Err(
                    Problem::new(cause).help("take one element, or join them with options.join")
                );
            }
            (Shape::String, structure) => return structure.to_yaml().map(Value::from),
            (Shape::List, Value::List(elements)) => {
                let element_type = self.at(None);
                return elements
                    .into_iter()
                    .map(|element| element_type.conform(element))
                    .collect::<Result<_>>()
                    .map(Value::List);
            }
            (Shape::Map, Value::Map(entries)) => {
                return entries
                    .into_iter()
                    .map(|(key, value)| {
                        self.at(Some(&key)).conform(value).map(|value| (key, value))
                    })
                    .collect::<Result<_>>()
                    .map(Value::Map);
            }
            (Shape::List | Shape::Map, value) => {
                let wanted = if shape == Shape::List {
                    "a list"
                } else {
                    "a map"
                };
                return Err(Problem::new(format!(
                    "must be {wanted} here, not {}",
                    value.kind().described()
                ))
                .help("text becomes a list or a map only through the filter |yaml"));
            }
            (Shape::Boolean, value) => ("true or false", boolean(&value)),
            (Shape::Int32, value) => ("an integer of 32 bits", integer(&value, i32::MAX.into())?),
            (Shape::Integer, value) => ("an integer", integer(&value, i64::MAX)?),
            (Shape::Number, value) => (
                "a number",
                integer(&value, i64::MAX)?.or_else(|| float(&value)),
            ),
            (Shape::IntOrString, value) => (
                "an integer or a string",
                match value.kind() {
                    Kind::Int => Some(value),
                    _ => value.text().map(Value::from),
                },
            ),
            (Shape::Quantity, value) => {
                let fits = matches!(value.kind(), Kind::Int | Kind::Float)
                    || value.text().and_then(super::quantity::amount_of).is_some();
                ("a quantity such as 2, 500m or 1Gi", fits.then_some(value))
            }
        };
        converted.ok_or_else(|| Problem::new(format!("must be {wanted} here")))
    }
}

/// kustomize reads YAML 1.2, so it keeps `yes` a string.
fn guess(text: String) -> Value {
    match scalar::kind_of(&text) {
        Kind::Bool if scalar::strict_boolean(&text).is_none() => text.into(),
        Kind::Float if scalar::float(&text).is_none() => text.into(),
        Kind::Null => text.into(),
        kind => Value::Scalar(kind, text),
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` is a number such as `007` or `01.5`.
fn has_leading_zero(text: &str) -> bool {
    matches!(
        text.trim_start_matches(['+', '-']).as_bytes(),
        [b'0', b'0'..=b'9' | b'_', ..]
    ) && scalar::float(text).is_some()
}

fn looks_typed(text: &str) -> bool {
    scalar::strict_boolean(text).is_some() || serde_json::from_str::<f64>(text).is_ok()
}

fn boolean(value: &Value) -> Option<Value> {
    let text = value.text()?;
    if value.kind() == Kind::Bool {
        scalar::boolean(text)
    } else {
        scalar::strict_boolean(text)
    }
    .map(Value::from)
}

fn integer(value: &Value, max: i64) -> Result<Option<Value>> {
    let Some(text) = value
        .text()
        .filter(|text| value.kind() == Kind::Int || !text.contains('_'))
    else {
        return Ok(None);
    };
    if value.kind() != Kind::Int && has_leading_zero(text) {
        return Err(Problem::new("has a leading zero, which a number would lose, or take for octal")
            .help("leave out the zero, or write 0o644 for octal; if it is text, a template with |string says so"));
    }
    let number = scalar::integer(text).and_then(|number| i64::try_from(number).ok());
    Ok(number
        .filter(|number| (-max - 1..=max).contains(number))
        .map(Value::from))
}

fn float(value: &Value) -> Option<Value> {
    let text = value
        .text()
        .filter(|text| scalar::kind_of(text) == Kind::Float && scalar::float(text).is_some())?;
    if has_leading_zero(text) {
        return None;
    }
    Some(Value::Scalar(
        Kind::Float,
        scalar::canonical(Kind::Float, text).into_owned(),
    ))
}
