//! What Flux's forms do to a value. A test holds them to the real Flux CLI.

use super::glob::Glob;
use super::parts::{FluxForm, Side};
use super::shell;
use crate::diagnostics::{Problem, Result};

/// The error's cause lacks its subject.
pub(super) fn apply(form: FluxForm, value: &str, arguments: &[String]) -> Result<String> {
    let first = arguments.first().map_or("", String::as_str);
    let second = arguments.get(1).map(String::as_str);
    Ok(match (form, second) {
        (FluxForm::Length, _) => value.len().to_string(),
        (FluxForm::Slice, _) => slice(value, first, second)?.to_owned(),
        (
            FluxForm::Trim {
                side: Side::Start,
                longest,
            },
            _,
        ) => trim_start(value, first, longest).to_owned(),
        // Flux reverses the pattern letter by letter, which is why a set does not work in a suffix.
        (
            FluxForm::Trim {
                side: Side::End,
                longest,
            },
            _,
        ) => reversed(trim_start(&reversed(value), &reversed(first), longest)),
        (FluxForm::ReplaceFirst, with) => value.replacen(first, with.unwrap_or(""), 1),
        (FluxForm::ReplaceAll, with) => {
            shell::check_growth(
                value
                    .matches(first)
                    .count()
                    .saturating_mul(with.map_or(0, str::len)),
            )?;
            value.replace(first, with.unwrap_or(""))
        }
        (FluxForm::ReplaceAt(Side::Start), Some(with))
            if let Some(rest) = value.strip_prefix(first) =>
        {
            [with, rest].concat()
        }
        (FluxForm::ReplaceAt(Side::End), Some(with))
            if let Some(rest) = value.strip_suffix(first) =>
        {
            [rest, with].concat()
        }
        (FluxForm::ReplaceAt(_), _) => value.to_owned(),
    })
}

fn reversed(text: &str) -> String {
    text.chars().rev().collect()
}

/// Counts bytes. With anything but a number for the offset or the length, it gives the whole value.
fn slice<'v>(value: &'v str, offset: &str, length: Option<&str>) -> Result<&'v str> {
    let Ok(offset) = offset.parse::<i64>() else {
        return Ok(value);
    };
    let Ok(length) = length.map(str::parse::<i64>).transpose() else {
        return Ok(value);
    };
    let size = value.len() as i64;
    let start = if offset < 0 {
        size.saturating_add(offset).max(0)
    } else {
        offset
    };
    let end = length.map_or(size, |length| start.saturating_add(length).min(size));
    if start >= size && end == size {
        return Ok("");
    }
    let range = usize::try_from(start).ok().zip(usize::try_from(end).ok());
    range
        .and_then(|(start, end)| value.get(start..end))
        .ok_or_else(|| {
            Problem::new("is cut to a negative length, or inside a character")
                .help("Flux counts bytes, from the start")
        })
}

/// An empty match never counts, and a malformed pattern cuts nothing.
fn trim_start<'v>(value: &'v str, pattern: &str, longest: bool) -> &'v str {
    match glob(pattern).and_then(|glob| glob.prefix(value.chars(), longest)) {
        Some(0) if !pattern.is_empty() => &value[value.chars().next().map_or(0, char::len_utf8)..],
        Some(length) => &value[length..],
        None => value,
    }
}

/// Go's patterns: a backslash quotes, only `^` negates a set, and a set has no classes and is never empty.
fn glob(pattern: &str) -> Option<Glob> {
    let mut pieces = Vec::new();
    let mut characters = pattern.split_inclusive(|_| true);
    // How many members the open set has so far.
    let mut members = None;
    while let Some(character) = characters.next() {
        let (piece, in_set) = match (character, members) {
            ("\\", _) => ((characters.next()?, true), members.map(|count| count + 1)),
            ("[", None) => ((character, false), Some(0)),
            (_, None) => ((character, false), None),
            ("]" | "-", Some(0)) => return None,
            ("]", Some(_)) => ((character, false), None),
            ("^", Some(0)) if pieces.last() == Some(&("[", false)) => ((character, false), members),
            ("-", Some(_)) => ((character, false), Some(0)),
            (_, Some(count)) => ((character, true), Some(count + 1)),
        };
        pieces.push(piece);
        members = in_set;
    }
    members.is_none().then(|| Glob::new(pieces))
}
