//! The value of a `where` key, whose paths and tests may use variables.

use serde::Deserialize;

use crate::diagnostics::{Problem, Result};
use crate::yaml::{Kind, Value};

/// By this name the deserializer knows to fill the variables in.
pub(super) const NAME: &str = "Tests";

/// It is not parsed yet. The variables' values in it are quoted, as in a path or a pattern.
#[derive(Deserialize)]
pub struct Tests(pub Value);

/// The value with `fill` applied to each key and string.
pub(super) fn filled(value: &Value, fill: &dyn Fn(&str) -> Result<String>) -> Result<Value> {
    let mut value = value.clone();
    match &mut value {
        Value::Scalar(Kind::String, text) => *text = fill(text)?,
        Value::Scalar(..) => {}
        Value::List(elements) => {
            for element in elements {
                *element = filled(element, fill)?;
            }
        }
        Value::Map(entries) => {
            for (key, inner) in entries {
                *key = fill(key)?;
                *inner = filled(inner, fill)?;
            }
        }
    }
    Ok(value)
}

/// Refuses a fraction that is compared as text, since kustomize may have made 1.1 of 1.10.
pub(super) fn check_fractions(value: &Value) -> Result<()> {
    if value.kind() == Kind::Float {
        let cause =
            "a number here is compared as text, and kustomize may have rewritten it (1.10 to 1.1)";
        return Err(Problem::new(cause).help("quote it"));
    }
    for (key, inner) in value.entries() {
        if !matches!(key.as_str(), "atLeast" | "atMost") {
            check_fractions(inner)?;
        }
    }
    value.elements().iter().try_for_each(check_fractions)
}
