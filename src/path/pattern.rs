//! The regexes that users write.

use std::sync::OnceLock;

use regex::{Captures, Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::Deserialize;

use super::quoted::{Syntax, as_regex, unquoted};
use crate::diagnostics::{Problem, Result};
use crate::embedded::Part;

const MAX_REGEX_MIB: usize = 2;
const MAX_RESULT_MIB: usize = 64;

fn build(regex: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(&as_regex(regex))
        .size_limit(MAX_REGEX_MIB << 20)
        .build()
}

fn refused(error: regex::Error) -> Problem {
    match error {
        regex::Error::CompiledTooBig(_) => Problem::new(format!(
            "the regex is too large: the limit is {MAX_REGEX_MIB} MiB when compiled"
        ))
        .help("use smaller counts in {n,m}, and [a-z0-9] in place of \\w"),
        other => {
            let cause = other
                .to_string()
                .lines()
                .last()
                .unwrap_or_default()
                .trim_start_matches("error: ")
                .to_owned();
            Problem::new(format!("not a regex: {cause}"))
                .help("put a backslash before a character that is meant as it is")
        }
    }
}

/// A regex that is searched for. Where it has a group, the first group is the part that counts.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Syntax")]
#[schemars(with = "String", inline)]
pub struct Pattern(Regex);

impl TryFrom<Syntax> for Pattern {
    type Error = Problem;

    fn try_from(Syntax(regex): Syntax) -> Result<Self> {
        build(&regex).map(Self).map_err(refused)
    }
}

impl Pattern {
    /// In `a=(x)|b=(y)`, the first group that took part.
    fn part<'t>(&self, found: &Captures<'t>) -> Option<regex::Match<'t>> {
        found
            .iter()
            .skip(usize::from(self.0.captures_len() > 1))
            .flatten()
            .next()
    }

    /// The part that counts, of the first match.
    pub fn find<'t>(&self, text: &'t str) -> Option<&'t str> {
        self.0
            .captures_iter(text)
            .find_map(|found| self.part(&found))
            .map(|part| part.as_str())
    }

    /// New text for the part that counts of each match. What `with` returns goes in as it is: `$1` means nothing.
    pub fn replace(
        &self,
        text: &str,
        mut with: impl FnMut(&str) -> Result<String>,
    ) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        let mut length = text.len();
        for part in self
            .0
            .captures_iter(text)
            .filter_map(|found| self.part(&found))
        {
            let new = with(part.as_str())?;
            length = length + new.len() - part.len();
            parts.push((part.range(), new));
            if length > text.len() + (MAX_RESULT_MIB << 20) {
                return Err(Problem::too_large(format!(
                    "the value grows past the limit of {MAX_RESULT_MIB} MiB"
                )));
            }
        }
        Ok(parts)
    }
}

/// A regex that must match the whole value.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Syntax")]
#[schemars(with = "String", inline)]
pub struct WholeMatch {
    text: String,
    /// `None` where the text can only match itself, which spares most runs from compiling anything.
    regex: Option<Regex>,
    unanchored: OnceLock<Result<Regex, regex::Error>>,
}

impl PartialEq for WholeMatch {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl TryFrom<Syntax> for WholeMatch {
    type Error = Problem;

    fn try_from(Syntax(text): Syntax) -> Result<Self> {
        Ok(Self {
            regex: anchored(&text).map_err(refused)?,
            ..Self::exact(text)
        })
    }
}

fn is_literal(text: &str) -> bool {
    !text.contains(|c| r"\.+*?()|[]{}^$".contains(c))
}

fn anchored(text: &str) -> Result<Option<Regex>, regex::Error> {
    if is_literal(text) {
        Ok(None)
    } else {
        build(&format!("^(?:{text})$")).map(Some)
    }
}

impl WholeMatch {
    /// Matches only this very text, whatever characters it has.
    pub fn exact(text: String) -> Self {
        Self {
            text: unquoted(&text),
            regex: None,
            unanchored: OnceLock::new(),
        }
    }

    /// For a path's filter. Text that is no regex, such as `*.example.com`, still matches itself, and a dot alone makes
    /// no regex.
    pub fn or_exact(text: String) -> Result<Self> {
        if is_literal(&text.replace('.', "")) {
            return Ok(Self::exact(text));
        }
        match anchored(&text) {
            Err(error @ regex::Error::CompiledTooBig(_)) => Err(refused(error)),
            regex => Ok(Self {
                regex: regex.unwrap_or(None),
                ..Self::exact(text)
            }),
        }
    }

    /// Whether it is a plain name. A dot in it is most likely meant as a dot.
    pub fn is_plain(&self) -> bool {
        self.regex.is_none() || is_literal(&self.text.replace('.', ""))
    }

    /// The regex as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The one text that matches, if it is no regex.
    pub fn only_match(&self) -> Option<&str> {
        self.regex.is_none().then_some(&self.text)
    }

    /// Whether the whole of `value` matches.
    pub fn matches(&self, value: &str) -> bool {
        self.regex
            .as_ref()
            .map_or(self.text == value, |regex| regex.is_match(value))
    }

    /// As kustomize's replacement targets match: anywhere in the value.
    pub fn occurs_in(&self, value: &str) -> Result<bool> {
        if is_literal(&self.text) {
            return Ok(value.contains(&self.text));
        }
        let regex = self.unanchored.get_or_init(|| build(&self.text));
        regex
            .as_ref()
            .map(|regex| regex.is_match(value))
            .map_err(|error| refused(error.clone()))
    }
}
