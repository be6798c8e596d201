//! How Kubernetes reads an unquoted scalar, and so which strings need quotes.

use std::borrow::Cow;
use std::fmt::Write;

use super::Kind;

/// The type of an unquoted scalar under YAML 1.1, as go-yaml applies it.
pub fn kind_of(text: &str) -> Kind {
    match text.as_bytes().first() {
        None => Kind::Null,
        Some(b'0'..=b'9' | b'+' | b'-' | b'.') if integer(text).is_some() => Kind::Int,
        Some(b'0'..=b'9' | b'+' | b'-' | b'.') if float(text).is_some() || is_not_finite(text) => {
            Kind::Float
        }
        Some(_) if text.len() > 5 => Kind::String,
        Some(_) if matches!(text, "~" | "null" | "Null" | "NULL") => Kind::Null,
        Some(_) if boolean(text).is_some() => Kind::Bool,
        Some(_) => Kind::String,
    }
}

/// A quick test that spares most scalars `kind_of`: no other type starts with such a letter, or is so long a word.
#[inline(always)]
pub(super) fn is_surely_string(text: &[u8]) -> bool {
    text.first().is_some_and(|first| {
        first.is_ascii_alphabetic() && (text.len() > 5 || !b"fnoty".contains(&(first | 0x20)))
    })
}

/// The boolean that Kubernetes reads, which takes `yes` and `off` too.
pub fn boolean(text: &str) -> Option<bool> {
    match text {
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" => Some(true),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" => Some(false),
        _ => strict_boolean(text),
    }
}

/// The spellings that every version of YAML agrees on.
pub fn strict_boolean(text: &str) -> Option<bool> {
    match text {
        "true" | "True" | "TRUE" => Some(true),
        "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

fn without_underscores(text: &str) -> Option<Cow<'_, str>> {
    let numeric = text.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '+' | '-' | '.'));
    numeric.then(|| {
        if text.contains('_') {
            text.replace('_', "").into()
        } else {
            text.into()
        }
    })
}

/// A leading zero means octal.
pub fn integer(text: &str) -> Option<i128> {
    let text = without_underscores(text)?;
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', _, ..] => (8, &unsigned[1..]),
        _ => (10, unsigned),
    };
    if digits.starts_with('+') {
        return None;
    }
    let size = i128::from(u64::from_str_radix(digits, radix).ok()?);
    Some(if text.starts_with('-') { -size } else { size })
}

/// Finite numbers only: JSON has no others.
pub fn float(text: &str) -> Option<f64> {
    without_underscores(text)?
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

fn is_not_finite(text: &str) -> bool {
    matches!(
        text.trim_start_matches(['+', '-']),
        ".inf" | ".Inf" | ".INF"
    ) || matches!(text, ".nan" | ".NaN" | ".NAN")
}

/// The spelling that JSON has for a scalar that is not a string.
pub fn canonical(kind: Kind, text: &str) -> Cow<'_, str> {
    let respelled = match kind {
        Kind::Null => Some("null".to_owned()),
        Kind::Bool => boolean(text).map(|value| value.to_string()),
        Kind::Int => integer(text).map(|value| value.to_string()),
        Kind::Float if serde_json::from_str::<f64>(text).is_ok() && integer(text).is_none() => None,
        Kind::Float => float(text).map(|value| format!("{value:?}")),
        _ => None,
    };
    respelled.map_or(text.into(), Cow::Owned)
}

/// Characters that YAML forbids, or that one of its versions reads as a line break.
pub(super) fn needs_escape(c: char) -> bool {
    c.is_control()
        || matches!(
            c,
            '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
}

/// Wider than `kind_of`: dates, times of day and overflowing numbers are strings only to some readers.
fn resembles_number(text: &str) -> bool {
    let is_version = text.matches('.').count() > 1 && !text.contains(':');
    text.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '+' | '-' | '.'))
        && text
            .bytes()
            .all(|b| b.is_ascii_hexdigit() || b"xXoOtTzZ_+-.:, ".contains(&b))
        && text.bytes().any(|b| b.is_ascii_digit())
        && !is_version
}

/// Whether every reader takes `text`, written with no quotes, for that same string.
pub fn is_plain_safe(text: &str, in_flow: bool) -> bool {
    let opens_syntax = text.starts_with(|c| "?:,[]{}#&*!|>'\"%@` ".contains(c))
        || ["- ", "---", "..."]
            .iter()
            .any(|opening| text.starts_with(opening));
    !(opens_syntax
        || matches!(text, "-" | "=" | "<<" | ".")
        || kind_of(text) != Kind::String
        || resembles_number(text)
        || text.ends_with([' ', ':'])
        || text.contains(": ")
        || text.contains(" #")
        || text.contains(needs_escape)
        || in_flow && text.contains([',', '[', ']', '{', '}', ':', '?']))
}

/// Uses only escapes that JSON, YAML and TOML share.
pub fn double_quoted(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    out.push('"');
    for c in text.chars() {
        match c {
            '"' => out.push_str("\\\""),
            '\\' => out.push_str("\\\\"),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            c if needs_escape(c) => _ = write!(out, "\\u{:04x}", c as u32),
            c => out.push(c),
        }
    }
    out.push('"');
    out
}
