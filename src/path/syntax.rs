//! Text to steps.

use std::ops::Deref;

use schemars::JsonSchema;
use serde::Deserialize;

use super::quoted::{Syntax, unquoted};
use super::{Dialect, FieldPath, Part, Step, WholeMatch};
use crate::diagnostics::{Problem, Result};
use crate::yaml::MAX_DEPTH;

macro_rules! spelling {
    ($name:ident, $dialect:ident) => {
        /// A path in one spelling, as a key of a config.
        #[derive(Clone, Debug, Deserialize, JsonSchema)]
        #[serde(try_from = "Syntax")]
        #[schemars(with = "String", inline)]
        pub struct $name(pub FieldPath);

        impl TryFrom<Syntax> for $name {
            type Error = Problem;

            fn try_from(Syntax(text): Syntax) -> Result<Self> {
                FieldPath::parse(&text, Dialect::$dialect).map(Self)
            }
        }

        impl Deref for $name {
            type Target = FieldPath;

            fn deref(&self) -> &FieldPath {
                &self.0
            }
        }
    };
}

spelling!(DottedPath, Dotted);
spelling!(SlashedPath, Slashed);

/// `metadata.name`, as in kustomize.
impl Default for DottedPath {
    fn default() -> Self {
        let steps = ["metadata", "name"]
            .map(|key| Step::Key(key.to_owned()))
            .to_vec();
        Self(FieldPath {
            text: "metadata.name".to_owned(),
            steps,
            dialect: Dialect::Dotted,
        })
    }
}

impl FieldPath {
    /// Reads a path. One with too many steps is an error.
    pub fn parse(text: &str, dialect: Dialect) -> Result<Self> {
        let separator = if dialect == Dialect::Slashed {
            '/'
        } else {
            '.'
        };
        let mut rest = text.strip_prefix(separator).unwrap_or(text);
        let mut steps = Vec::new();
        loop {
            rest = segment(rest, separator, dialect, &mut steps)
                .map_err(|problem| problem.within(format!("path `{}`", unquoted(text))))?;
            if steps.len() > MAX_DEPTH {
                return Err(Problem::new(format!(
                    "the path is longer than the limit of {MAX_DEPTH} steps"
                )));
            }
            match rest.strip_prefix(separator) {
                Some(more) => rest = more,
                None => {
                    return Ok(Self {
                        text: text.to_owned(),
                        steps,
                        dialect,
                    });
                }
            }
        }
    }

    /// The same text, read in another dialect.
    pub fn as_dialect(&self, dialect: Dialect) -> Result<Self> {
        Self::parse(&self.text, dialect)
    }
}

/// Reads a name and the brackets after it. Returns the rest, which is empty or starts with the separator.
fn segment<'s>(
    text: &'s str,
    separator: char,
    dialect: Dialect,
    steps: &mut Vec<Step>,
) -> Result<&'s str> {
    let is_builtin = dialect.is_builtin();
    let mut name = String::new();
    let mut rest = text;
    while let Some(c) = rest.chars().next().filter(|c| *c != separator) {
        if c == '[' && (!is_builtin || name.is_empty()) {
            break;
        }
        let escaped = rest[c.len_utf8()..]
            .chars()
            .next()
            .filter(|next| c == '\\' && [separator, '['].contains(next));
        name.push(escaped.unwrap_or(c));
        rest = &rest[c.len_utf8() + usize::from(escaped.is_some())..];
    }
    let before = steps.len();
    if !name.is_empty() {
        steps.push(named(name, dialect)?);
    }
    while rest.starts_with('[') {
        let end = closing_bracket(rest, separator)
            .ok_or_else(|| Problem::new("a `[` is never closed"))?;
        steps.push(bracketed(&rest[1..end], is_builtin)?);
        rest = &rest[end + 1..];
    }
    if steps.len() == before {
        return Err(Problem::new("a step is empty").help(format!(
            "write a key's own `{separator}` as `\\{separator}`"
        )));
    }
    if !rest.is_empty() && !rest.starts_with(separator) {
        return Err(Problem::new(format!("`{separator}` must follow `]`")));
    }
    Ok(rest)
}

fn not_in_kustomize(what: &str) -> Problem {
    Problem::new(format!("kustomize's replacements take no {what}"))
}

fn named(name: String, dialect: Dialect) -> Result<Step> {
    Ok(match (name.as_str(), dialect) {
        ("*", Dialect::BuiltinSource) => return Err(not_in_kustomize("`*` in a source")),
        ("**", Dialect::BuiltinSource | Dialect::BuiltinTarget) => {
            return Err(not_in_kustomize("`**`"));
        }
        ("-", Dialect::BuiltinTarget) => Step::Key(name),
        ("*", _) => Step::Each,
        ("**", _) => Step::AnyDepth,
        ("-", _) => Step::Last,
        (_, Dialect::Dotted | Dialect::Slashed) if let Some(part) = Part::named(&name) => {
            Step::Part(part)
        }
        _ => match name.parse() {
            Ok(index) if !name.starts_with('+') => Step::Index(index, name),
            _ => Step::Key(unquoted(&name)),
        },
    })
}

fn bracketed(inside: &str, is_builtin: bool) -> Result<Step> {
    Ok(match inside.split_once('=') {
        Some((field, value)) => Step::Filter(
            (!field.is_empty()).then(|| unquoted(field)),
            Box::new(WholeMatch::or_exact(value.to_owned())?),
        ),
        None if is_builtin && !inside.contains('.') => {
            return Err(not_in_kustomize("`[…]` with neither `=` nor a dot"));
        }
        None if matches!(inside, "" | "*") => Step::Each,
        None => named(inside.to_owned(), Dialect::Dotted)?,
    })
}

/// Brackets inside, as in `[name=app-[0-9]+]`, pair up. If they do not, the first `]` that ends a step closes.
fn closing_bracket(text: &str, separator: char) -> Option<usize> {
    let mut depth = 0;
    let mut escaped = false;
    let paired = text.bytes().position(|byte| {
        depth += if escaped {
            0
        } else {
            i32::from(byte == b'[') - i32::from(byte == b']')
        };
        escaped = !escaped && byte == b'\\';
        depth == 0
    });
    paired
        .filter(|at| ends_step(text, separator, at))
        .or_else(|| {
            text.match_indices(']')
                .map(|(at, _)| at)
                .find(|at| ends_step(text, separator, at))
        })
        .or(paired)
}

/// Whether the bracket at `at` is the last character of a step.
fn ends_step(text: &str, separator: char, at: &usize) -> bool {
    text[at + 1..]
        .chars()
        .next()
        .is_none_or(|next| next == separator || next == '[')
}
