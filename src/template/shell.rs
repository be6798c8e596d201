//! What the shell's forms do to a value.

use super::glob::Glob;
use super::parts::Side;
use crate::diagnostics::{Problem, Result};
use crate::yaml::scalar;

const MAX_TEXT_MIB: usize = 16;

/// Nested replacements can multiply a value's length at each level.
pub fn check_growth(added: usize) -> Result<()> {
    if added <= MAX_TEXT_MIB << 20 {
        return Ok(());
    }
    Err(Problem::too_large(format!(
        "the placeholders of one string give more than the limit of {MAX_TEXT_MIB} MiB"
    )))
}

/// An offset or a length. bash takes any arithmetic there; this takes a number, in brackets or not.
pub fn number(text: &str) -> Option<i64> {
    let text = text.trim();
    let text = text
        .strip_prefix('(')
        .and_then(|inside| inside.strip_suffix(')'))
        .unwrap_or(text)
        .trim();
    if text.is_empty() {
        Some(0)
    } else {
        scalar::integer(text)?.try_into().ok()
    }
}

/// `None` where a negative length ends before the offset, which bash refuses too.
pub fn slice(value: &str, offset: i64, length: Option<i64>) -> Option<String> {
    let count = value.chars().count() as i64;
    let start = if offset < 0 {
        count.saturating_add(offset)
    } else {
        offset
    };
    if !(0..=count).contains(&start) {
        return Some(String::new());
    }
    let end = length.map_or(count, |length| {
        length.saturating_add(if length < 0 { count } else { start })
    });
    (end >= start).then(|| {
        value
            .chars()
            .skip(start as usize)
            .take((end - start) as usize)
            .collect()
    })
}

/// What is left when the match at that side is cut off.
pub fn trim<'v>(value: &'v str, pattern: &Glob, side: Side, longest: bool) -> Option<&'v str> {
    match side {
        Side::Start => pattern
            .prefix(value.chars(), longest)
            .map(|length| &value[length..]),
        Side::End => pattern
            .reversed()
            .prefix(value.chars().rev(), longest)
            .map(|length| &value[..value.len() - length]),
    }
}

pub fn replace(
    value: &str,
    pattern: &Glob,
    with: &str,
    side: Option<Side>,
    every: bool,
) -> Result<String> {
    match side.map(|side| (side, trim(value, pattern, side, true))) {
        Some((Side::Start, Some(rest))) => return Ok([with, rest].concat()),
        Some((Side::End, Some(rest))) => return Ok([rest, with].concat()),
        None if value.is_empty() && !pattern.is_empty() && pattern.matches("") => {
            return Ok(with.to_owned());
        }
        None if !pattern.is_empty() => {}
        _ => return Ok(value.to_owned()),
    }
    let mut out = String::new();
    let mut rest = value;
    while let Some(first) = rest.chars().next() {
        let Some(length) = pattern.prefix(rest.chars(), true) else {
            if pattern.opens_with_any_run() {
                break;
            }
            out.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        out.push_str(with);
        check_growth(out.len())?;
        rest = &rest[length..];
        if !every {
            break;
        }
    }
    Ok(out + rest)
}

pub fn change_case(value: &str, pattern: &Glob, upper: bool, every: bool) -> String {
    value
        .chars()
        .enumerate()
        .map(|(index, c)| {
            let changed: Vec<_> = if upper {
                c.to_uppercase().collect()
            } else {
                c.to_lowercase().collect()
            };
            let is_picked = (every || index == 0)
                && (pattern.is_empty() || pattern.matches(c.encode_utf8(&mut [0; 4])));
            if let (true, [one]) = (is_picked, &changed[..]) {
                *one
            } else {
                c
            }
        })
        .collect()
}
