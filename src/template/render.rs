//! Template to value.

use std::ops::Range;

use super::filter::Filter;
use super::glob::Glob;
use super::name::variable_of;
use super::parts::{Operation, Part, Placeholder, Template};
use super::sourced_value::SourcedValue;
use super::{flux_forms, shell};
use crate::diagnostics::{MASK, Problem, Result};
use crate::embedded::spliced;
use crate::resource::types::Typing;

/// Where a template gets its values.
pub trait Lookup {
    /// Whether a placeholder of this name is ours to fill.
    fn declares(&self, name: &str) -> bool;

    /// `None` for a name that is declared and has no value. After dots, the name may have keys that lead into a map.
    fn get(&self, name: &str) -> Result<Option<SourcedValue>>;

    /// Whether this very name is declared, and not only allowed by a wildcard.
    fn spells_out(&self, _name: &str) -> bool {
        false
    }

    /// Hears of each value that a placeholder gives, so that what is made from a secret stays out of messages.
    fn conceal(&self, sourced: &SourcedValue);
}

/// What a function has a policy for. The rendering goes on, so that every name is reported.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    Undeclared(String),
    /// `$NAME`, which stays.
    Unbraced(String),
    /// `$(NAME)`, which stays.
    Bracketed(String),
    Unset(String),
    /// A bare placeholder of an empty environment variable.
    Empty(String),
    /// A shell form has worked on an empty environment variable, as bash would.
    EmptyOperand(String),
    /// `${NAME:?}`, with the placeholder's text.
    Required(String, String),
}

/// A template's value, with what the function has to decide about.
pub struct Rendered {
    pub sourced: SourcedValue,
    pub typing: Typing,
    pub notes: Vec<Note>,
    /// The values inside a longer text, but for those that `|json` has escaped already.
    pub inserted: Vec<Inserted>,
}

/// Where a placeholder's value is in the text.
pub struct Inserted {
    pub name: String,
    pub range: Range<usize>,
}

impl Template {
    /// A placeholder with no value stays as it is written or, if `blank_missing`, becomes empty.
    pub fn render(&self, lookup: &dyn Lookup, blank_missing: bool) -> Result<Rendered> {
        let mut renderer = Renderer {
            lookup,
            blank_missing,
            assigned: Vec::new(),
            notes: Vec::new(),
        };
        let mut inserted = Vec::new();
        let (sourced, typing) = renderer.word(self, &mut inserted)?;
        Ok(Rendered {
            sourced,
            typing,
            notes: renderer.notes,
            inserted,
        })
    }
}

struct Renderer<'r> {
    lookup: &'r dyn Lookup,
    blank_missing: bool,
    /// What `${NAME:=word}` has set, which holds to the end of the string.
    assigned: Vec<(String, SourcedValue)>,
    notes: Vec<Note>,
}

fn text_of<'d>(sourced: &'d SourcedValue, name: &str) -> Result<&'d str> {
    sourced.value.text().ok_or_else(|| {
        Problem::new(format!(
            "variable {name} is {}, which cannot be part of a string",
            sourced.value.kind().described()
        ))
        .help(format!(
            "give its source options.join, or write ${{{name}|json}} or ${{{name}|string}}"
        ))
    })
}

fn with_own_typing(sourced: SourcedValue) -> (SourcedValue, Typing) {
    let typing = if sourced.keeps_type {
        Typing::Copied
    } else {
        Typing::Text
    };
    (sourced, typing)
}

impl Renderer<'_> {
    /// A placeholder that stands alone gives its value whole, with its type.
    fn word(
        &mut self,
        word: &Template,
        inserted: &mut Vec<Inserted>,
    ) -> Result<(SourcedValue, Typing)> {
        if let [Part::Placeholder(only)] = &word.0[..] {
            return self.placeholder(only);
        }
        let mut text = String::new();
        let mut whole = SourcedValue::from(String::new());
        let mut secret_parts = Vec::new();
        self.pieces(word, &mut whole, |piece, part, is_secret| {
            if is_secret {
                secret_parts.push((text.len()..text.len() + piece.len(), MASK.to_owned()));
            }
            if let Part::Placeholder(placeholder) = part
                && piece != placeholder.text
                && placeholder.filters.last() != Some(&Filter::Json)
            {
                inserted.push(Inserted {
                    name: placeholder.name.clone(),
                    range: text.len()..text.len() + piece.len(),
                });
            }
            text.push_str(piece);
        })?;
        let public_text = if whole.is_secret {
            spliced(&text, secret_parts)
        } else {
            String::new()
        };
        Ok((
            SourcedValue {
                value: text.into(),
                public_text,
                ..whole
            },
            Typing::Text,
        ))
    }

    /// Hands on each piece of text with the part that gave it, and whether it is secret.
    fn pieces(
        &mut self,
        word: &Template,
        whole: &mut SourcedValue,
        mut take: impl FnMut(&str, &Part, bool),
    ) -> Result<()> {
        let mut added = 0;
        for part in &word.0 {
            match part {
                Part::Text(text) | Part::Quoted(text) => take(text, part, false),
                Part::Undeclared(name) => self.notes.push(Note::Undeclared(name.clone())),
                Part::Bracketed(name) => self.notes.push(Note::Bracketed(name.clone())),
                Part::Unbraced(name) => self.notes.push(Note::Unbraced(name.clone())),
                Part::Placeholder(placeholder) => {
                    let (sourced, _) = self.placeholder(placeholder)?;
                    let text = text_of(&sourced, &placeholder.name)?;
                    added += text.len();
                    shell::check_growth(added)?;
                    take(text, part, sourced.is_secret);
                    whole.inherit_origin(&sourced);
                }
            }
        }
        Ok(())
    }

    fn text(&mut self, word: &Template, whole: &mut SourcedValue) -> Result<String> {
        let mut text = String::new();
        self.pieces(word, whole, |piece, _, _| text.push_str(piece))
            .map(|()| text)
    }

    fn glob(&mut self, word: &Template) -> Result<Glob> {
        let mut pieces = Vec::new();
        // A variable's value is always quoted.
        self.pieces(word, &mut String::new().into(), |text, part, _| {
            pieces.push((text.to_owned(), !matches!(part, Part::Text(_))))
        })?;
        Ok(Glob::new(
            pieces.iter().map(|(text, quoted)| (text.as_str(), *quoted)),
        ))
    }

    fn leave(&mut self, placeholder: &Placeholder, note: Note) -> (SourcedValue, Typing) {
        let stays = !self.blank_missing || matches!(note, Note::Undeclared(_));
        self.notes.push(note);
        (
            if stays {
                placeholder.text.clone()
            } else {
                String::new()
            }
            .into(),
            Typing::Text,
        )
    }

    fn placeholder(&mut self, placeholder: &Placeholder) -> Result<(SourcedValue, Typing)> {
        if let Some(whole) = placeholder
            .as_hyphenated_name()
            .filter(|whole| self.lookup.spells_out(&whole.name))
        {
            return self.placeholder(&whole);
        }
        let Placeholder {
            name,
            operation,
            filters,
            text,
        } = placeholder;
        let variable = if matches!(operation, Operation::Var) {
            name
        } else {
            variable_of(name)
        };
        if !self.lookup.declares(variable) {
            return Ok(self.leave(placeholder, Note::Undeclared(variable.to_owned())));
        }
        let assigned = self.assigned.iter().rfind(|(assigned, _)| assigned == name);
        let found = assigned.map_or_else(
            || self.lookup.get(name),
            |(_, sourced)| Ok(Some(sourced.clone())),
        )?;
        let notes_before = self.notes.len();
        let (mut sourced, mut typing) = match (operation, found) {
            (Operation::Choice { sign, colon, word }, found) => {
                match (
                    sign,
                    found.filter(|sourced| !colon || sourced.value.text() != Some("")),
                ) {
                    ('+', None) => (String::new().into(), Typing::Text),
                    ('?', None) => {
                        return Ok(
                            self.leave(placeholder, Note::Required(name.clone(), text.clone()))
                        );
                    }
                    ('+', Some(_)) | ('-', None) => self.word(word, &mut Vec::new())?,
                    (_, None) => {
                        let (sourced, typing) = self.word(word, &mut Vec::new())?;
                        self.assigned.push((name.clone(), sourced.clone()));
                        (sourced, typing)
                    }
                    (_, Some(sourced)) => with_own_typing(sourced),
                }
            }
            // To Flux a missing value is an empty one, on which the form still works.
            (Operation::Flux(..), None) if self.blank_missing => {
                (self.operate(placeholder, "".into())?, Typing::Text)
            }
            (_, None) => return Ok(self.leave(placeholder, Note::Unset(name.clone()))),
            (Operation::Bare | Operation::Var, Some(sourced)) if sourced.is_empty_environment => {
                return Ok(self.leave(placeholder, Note::Empty(name.clone())));
            }
            (Operation::Bare, Some(sourced)) => with_own_typing(sourced),
            (Operation::Var, Some(sourced)) => (sourced, Typing::Copied),
            (_, Some(sourced)) => (self.operate(placeholder, sourced)?, Typing::Text),
        };
        // A word that still holds a placeholder must not be hidden in a slug or in base64.
        if self.notes[notes_before..].iter().any(|note| {
            matches!(note, Note::Unset(_) | Note::Empty(_) | Note::Required(..))
                && !self.blank_missing
        }) {
            return Ok((text.clone().into(), Typing::Text));
        }
        for filter in filters {
            sourced = SourcedValue {
                value: filter
                    .apply(sourced.value)
                    .map_err(|problem| problem.about(format_args!("variable {name}")))?,
                is_secret_data: false,
                ..sourced
            };
            shell::check_growth(sourced.value.text().map_or(0, str::len))?;
            typing = if filter.states_type() {
                Typing::Stated
            } else {
                Typing::Text
            };
        }
        self.lookup.conceal(&sourced);
        if typing == Typing::Text && !sourced.value.kind().is_collection() {
            sourced.value = sourced.value.text().unwrap_or_default().into();
        }
        Ok((sourced, typing))
    }

    fn operate(
        &mut self,
        placeholder: &Placeholder,
        sourced: SourcedValue,
    ) -> Result<SourcedValue> {
        let name = &placeholder.name;
        if sourced.is_empty_environment && !matches!(placeholder.operation, Operation::Length) {
            self.notes.push(Note::EmptyOperand(name.clone()));
        }
        let value = text_of(&sourced, name)?;
        let mut result = SourcedValue::from(String::new());
        result.inherit_origin(&sourced);
        let text = match &placeholder.operation {
            Operation::Trim {
                side,
                longest,
                pattern,
            } => shell::trim(value, &self.glob(pattern)?, *side, *longest)
                .unwrap_or(value)
                .to_owned(),
            Operation::Case {
                upper,
                every,
                pattern,
            } => shell::change_case(value, &self.glob(pattern)?, *upper, *every),
            Operation::Replace {
                side,
                every,
                pattern,
                with,
            } => shell::replace(
                value,
                &self.glob(pattern)?,
                &self.text(with, &mut result)?,
                *side,
                *every,
            )?,
            Operation::Slice { offset, length } => {
                let refused =
                    |cause| Problem::new(format!("the substring of variable {name} {cause}"));
                let mut number = |word| {
                    shell::number(&self.text(word, &mut result)?)
                        .ok_or_else(|| refused("needs whole numbers"))
                };
                let offset = number(offset)?;
                let length = length.as_ref().map(number).transpose()?;
                shell::slice(value, offset, length)
                    .ok_or_else(|| refused("would end before it starts"))?
            }
            Operation::Flux(form, words) => {
                let arguments = words
                    .iter()
                    .map(|word| self.text(word, &mut result))
                    .collect::<Result<Vec<_>>>()?;
                flux_forms::apply(*form, value, &arguments)
                    .map_err(|problem| problem.about(format!("variable {name}")))?
            }
            _ => value.chars().count().to_string(),
        };
        Ok(SourcedValue {
            value: text.into(),
            ..result
        })
    }
}
