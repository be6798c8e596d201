//! A parsed template.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;

use super::filter::Filter;
use super::name::variable_of;

/// Text with `${NAME}` placeholders.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String", inline)]
pub struct Template(pub(super) Vec<Part>);

#[derive(Clone, Debug)]
pub(super) enum Part {
    Text(String),
    /// Text whose characters mean nothing in a pattern.
    Quoted(String),
    Placeholder(Box<Placeholder>),
    /// The name in a placeholder that is someone else's. Its text is in the parts that follow.
    Undeclared(String),
    /// A declared name after a `$` with no brace. Its text is in the parts that follow.
    Unbraced(String),
    /// The text that follows has `$(NAME)` for a name that the config spells out.
    Bracketed(String),
}

#[derive(Clone, Debug)]
pub(super) struct Placeholder {
    /// A variable's name, and after dots the keys that lead into its value.
    pub name: String,
    pub operation: Operation,
    pub filters: Vec<Filter>,
    /// As written, for when it has to stay.
    pub text: String,
}

impl Placeholder {
    /// `${region-code}` as one name, where a shell reads a name and its default.
    pub(super) fn as_hyphenated_name(&self) -> Option<Self> {
        let Operation::Choice {
            sign: '-',
            colon: false,
            word,
        } = &self.operation
        else {
            return None;
        };
        let name = format!("{}-{}", self.name, word.as_literal()?);
        Some(Self {
            name,
            operation: Operation::Bare,
            ..self.clone()
        })
    }
    /// One with no filters, written as `text`.
    pub fn part(name: &str, operation: Operation, text: &str) -> Part {
        let placeholder = Self {
            name: name.to_owned(),
            operation,
            filters: Vec::new(),
            text: text.to_owned(),
        };
        Part::Placeholder(Box::new(placeholder))
    }
}

pub(super) fn push_text(parts: &mut Vec<Part>, text: &str, quoted: bool) {
    match (parts.last_mut(), quoted) {
        (Some(Part::Text(last)), false) | (Some(Part::Quoted(last)), true) => last.push_str(text),
        (_, true) => parts.push(Part::Quoted(text.to_owned())),
        _ if text.is_empty() => {}
        _ => parts.push(Part::Text(text.to_owned())),
    }
}

/// The forms in which Flux differs from a shell.
#[derive(Clone, Copy, Debug)]
pub(super) enum FluxForm {
    Length,
    Slice,
    Trim { side: Side, longest: bool },
    ReplaceFirst,
    ReplaceAll,
    ReplaceAt(Side),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Start,
    End,
}

#[derive(Clone, Debug)]
pub(super) enum Operation {
    Bare,
    /// `$(NAME)`, which keeps its source's type as kustomize's vars do.
    Var,
    Length,
    /// `-`, `=`, `+` or `?`. After a colon, an empty value counts as unset.
    Choice {
        sign: char,
        colon: bool,
        word: Template,
    },
    Trim {
        side: Side,
        longest: bool,
        pattern: Template,
    },
    Replace {
        side: Option<Side>,
        every: bool,
        pattern: Template,
        with: Template,
    },
    Slice {
        offset: Template,
        length: Option<Template>,
    },
    Case {
        upper: bool,
        every: bool,
        pattern: Template,
    },
    /// With up to two arguments.
    Flux(FluxForm, Vec<Template>),
}

impl Operation {
    fn words(&self) -> impl Iterator<Item = &Template> {
        let words = match self {
            Self::Bare | Self::Var | Self::Length => [None, None],
            Self::Choice { word: pattern, .. }
            | Self::Trim { pattern, .. }
            | Self::Case { pattern, .. } => [Some(pattern), None],
            Self::Replace { pattern, with, .. } => [Some(pattern), Some(with)],
            Self::Slice { offset, length } => [Some(offset), length.as_ref()],
            Self::Flux(_, arguments) => [arguments.first(), arguments.get(1)],
        };
        words.into_iter().flatten()
    }
}

/// For messages.
impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for part in &self.0 {
            match part {
                Part::Text(text) | Part::Quoted(text) => f.write_str(text)?,
                Part::Placeholder(placeholder) => f.write_str(&placeholder.text)?,
                Part::Undeclared(_) | Part::Unbraced(_) | Part::Bracketed(_) => {}
            }
        }
        Ok(())
    }
}

impl Template {
    /// Text in which nothing is a placeholder.
    pub fn literal(text: &str) -> Self {
        Self(if text.is_empty() {
            Vec::new()
        } else {
            vec![Part::Text(text.to_owned())]
        })
    }

    /// The same, with nothing to say about the placeholders that stay as text.
    pub fn without_notes(self) -> Self {
        let mut parts = Vec::new();
        for part in self.0 {
            match part {
                Part::Undeclared(_) | Part::Unbraced(_) | Part::Bracketed(_) => {}
                Part::Text(text) => push_text(&mut parts, &text, false),
                other => parts.push(other),
            }
        }
        Self(parts)
    }

    /// Adds another template at the end.
    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// The same text, with its placeholders as plain text.
    pub fn verbatim(&self) -> Self {
        Self::literal(&self.to_string())
    }

    /// Whether it has neither text nor placeholder.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text, if it has no placeholder.
    pub fn as_literal(&self) -> Option<&str> {
        match &self.0[..] {
            [] => Some(""),
            [Part::Text(text)] => Some(text),
            _ => None,
        }
    }

    /// The placeholder's name, if it is one placeholder and nothing else.
    pub fn only_name(&self) -> Option<&str> {
        if let [Part::Placeholder(only)] = &self.0[..] {
            Some(&only.name)
        } else {
            None
        }
    }

    /// Each name that it uses, nested ones included.
    pub fn names(&self) -> Vec<&str> {
        let placeholders = self.0.iter().filter_map(|part| {
            if let Part::Placeholder(found) = part {
                Some(found)
            } else {
                None
            }
        });
        let nested = placeholders
            .clone()
            .flat_map(|found| found.operation.words())
            .flat_map(Self::names);
        let mut names: Vec<_> = placeholders
            .map(|found| variable_of(&found.name))
            .chain(nested)
            .collect();
        names.dedup();
        names
    }
}
