//! Java's `.properties`, as `java.util.Properties.load` reads it.

use std::fmt::Write;

use super::lines::{self, Entry, LineFormat};
use super::spelling::{PartlyEdited, Quoting};
use crate::yaml::SyntaxError;

const BLANK: [char; 3] = [' ', '\t', '\x0c'];

pub struct Properties;

impl LineFormat for Properties {
    fn entries(&self, text: &str) -> Result<Vec<Entry>, SyntaxError> {
        let mut entries = Vec::new();
        let mut at = lines::start(text);
        loop {
            at = lines::skip(text, at, &[' ', '\t', '\x0c', '\r', '\n']);
            if at == text.len() {
                return Ok(entries);
            }
            if text[at..].starts_with(['#', '!']) {
                at = lines::line_end(text, at);
                continue;
            }
            let (key, key_end) =
                unescape(text, at, |c| matches!(c, '=' | ':') || BLANK.contains(&c))?;
            let mut start = lines::skip(text, key_end, &BLANK);
            if text[start..].starts_with(['=', ':']) {
                start = lines::skip(text, start + 1, &BLANK);
            }
            let value;
            (value, at) = unescape(text, start, |_| false)?;
            entries.push(Entry {
                section: None,
                key: Some(key),
                value,
                separator: key_end..start,
                written: start..at,
            });
        }
    }

    /// Escapes all but ASCII, because readers disagree on whether the file is Latin-1 or UTF-8.
    fn escape(&self, value: &str, _: &str) -> String {
        let mut out = String::from(if value.starts_with([' ', '=', ':']) {
            "\\"
        } else {
            ""
        });
        for unit in value.encode_utf16() {
            match u8::try_from(unit) {
                Ok(b'\\') => out.push_str("\\\\"),
                Ok(b'\n') => out.push_str("\\n"),
                Ok(b'\r') => out.push_str("\\r"),
                Ok(b'\t') => out.push_str("\\t"),
                Ok(byte @ b' '..=b'~') => out.push(byte.into()),
                _ => _ = write!(out, "\\u{unit:04X}"),
            }
        }
        out
    }

    fn respell(&self, edited: &PartlyEdited, old: &str) -> Option<String> {
        // Only at a value's start does a space or a colon need a backslash.
        let escape = |text: &str| Some(self.escape(&format!("x{text}"), "").split_off(1));
        edited.respell(
            old,
            &Quoting {
                quotes: (0, 0),
                has_escapes: true,
                has_variables: false,
                escape: &escape,
            },
        )
    }

    fn escape_key(&self, key: &str) -> String {
        key.chars()
            .map(|c| {
                if " =:#!".contains(c) {
                    format!("\\{c}")
                } else {
                    self.escape(&c.to_string(), "")
                }
            })
            .collect()
    }
}

/// Reads to the end of the logical line, or to a character that `ends` the token. Returns the text and where it ended.
fn unescape(
    text: &str,
    mut at: usize,
    ends: impl Fn(char) -> bool,
) -> Result<(String, usize), SyntaxError> {
    let mut units = Vec::new();
    while let Some(c) = text[at..]
        .chars()
        .next()
        .filter(|c| !matches!(c, '\r' | '\n') && !ends(*c))
    {
        at += c.len_utf8();
        let escaped = if c == '\\' {
            text[at..].chars().next()
        } else {
            None
        };
        at += escaped.map_or(0, char::len_utf8);
        let c = match escaped {
            None if c == '\\' => continue,
            None => c,
            Some(line_break @ ('\r' | '\n')) => {
                at = lines::skip(
                    text,
                    at + usize::from(line_break == '\r' && text[at..].starts_with('\n')),
                    &BLANK,
                );
                continue;
            }
            Some('u') => {
                let unit = text
                    .get(at..at + 4)
                    .and_then(|digits| u16::from_str_radix(digits, 16).ok());
                units.push(
                    unit.ok_or_else(|| SyntaxError::at(text, at, "\\u needs four hex digits"))?,
                );
                at += 4;
                continue;
            }
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('f') => '\x0c',
            Some(other) => other,
        };
        units.extend_from_slice(c.encode_utf16(&mut [0; 2]));
    }
    Ok((String::from_utf16_lossy(&units), at))
}
