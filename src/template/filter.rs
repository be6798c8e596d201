//! The filters that end a placeholder, as in `${BRANCH|slug}`.

use crate::diagnostics::{Problem, Result, nearest};
use crate::embedded::base64;
use crate::embedded::sha256_hex;
use crate::resource::names::MAX_LABEL;
use crate::resource::types::{TEXT, Type};
use crate::yaml::{Kind, Tree, Value, scalar};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filter {
    Slug,
    Base64,
    Json,
    Sha256,
    Int,
    Float,
    Bool,
    String,
    Yaml,
}

const FILTERS: [(&str, Filter); 9] = [
    ("slug", Filter::Slug),
    ("base64", Filter::Base64),
    ("json", Filter::Json),
    ("sha256", Filter::Sha256),
    ("int", Filter::Int),
    ("float", Filter::Float),
    ("bool", Filter::Bool),
    ("string", Filter::String),
    ("yaml", Filter::Yaml),
];

impl Filter {
    pub fn named(word: &str) -> Result<Self, String> {
        FILTERS
            .iter()
            .find(|(name, _)| *name == word)
            .map(|(_, filter)| *filter)
            .ok_or_else(|| {
                let names = FILTERS.map(|(name, _)| name);
                let known = nearest(word, names).map_or_else(
                    || format!("there are {}", names.join(", ")),
                    |near| format!("is it {near}?"),
                );
                format!("no such filter ({known}); a bar that is text is written \\|")
            })
    }

    pub fn states_type(self) -> bool {
        !matches!(self, Self::Slug | Self::Base64 | Self::Json | Self::Sha256)
    }

    /// The error's cause lacks its subject.
    pub fn apply(self, value: Value) -> Result<Value> {
        match self {
            Self::Slug => slug(&as_text(value)?).map(Value::from),
            Self::Base64 => Ok(base64::encode(&as_text(value)?).into()),
            Self::Json => Ok(value
                .text()
                .map_or_else(|| value.to_json(), scalar::double_quoted)
                .into()),
            Self::Sha256 => Ok(sha256(&value).into()),
            Self::Int => as_type("integer", value),
            Self::Float => as_type("number", value),
            Self::Bool => as_type("boolean", value),
            Self::String => as_type(TEXT, value),
            Self::Yaml if value.kind() == Kind::String => yaml(as_text(value)?),
            Self::Yaml => Ok(value),
        }
    }
}

fn as_text(value: Value) -> Result<String> {
    as_type(TEXT, value).map(|string| string.text().unwrap_or_default().to_owned())
}

fn as_type(name: &'static str, value: Value) -> Result<Value> {
    Type::Builtin(name).conform(value)
}

fn slug(text: &str) -> Result<String> {
    let words = text
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let slug = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    if slug.is_empty() {
        return Err(Problem::new(
            "has no ASCII letter or digit for |slug to make a DNS label of",
        ));
    }
    Ok(slug[..slug.len().min(MAX_LABEL)]
        .trim_end_matches('-')
        .to_owned())
}

fn sha256(value: &Value) -> String {
    match value.text() {
        Some(text) => sha256_hex(text),
        None => sha256_hex(value.to_json()),
    }
}

fn yaml(text: String) -> Result<Value> {
    let tree = Tree::parse(text).map_err(|error| {
        Problem::new(format!("is not YAML: line {}: {}", error.line, error.cause))
    })?;
    match tree.documents().collect::<Vec<_>>()[..] {
        [] => Ok(Value::null()),
        [document] => Ok(document.into()),
        _ => Err(Problem::new("must be one YAML document, not several")),
    }
}
