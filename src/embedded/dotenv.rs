//! `.env` files, in the part that shells and dotenv libraries agree on.

use super::lines::{self, Entry, LineFormat};
use super::spelling::{PartlyEdited, Quoting};
use crate::yaml::SyntaxError;

const BLANK: [char; 2] = [' ', '\t'];

pub struct Dotenv;

impl LineFormat for Dotenv {
    fn entries(&self, text: &str) -> Result<Vec<Entry>, SyntaxError> {
        let mut entries = Vec::new();
        let mut at = lines::start(text);
        loop {
            at = lines::skip(text, at, &[' ', '\t', '\r', '\n']);
            let line = &text[at..lines::line_end(text, at)];
            if line.is_empty() {
                return Ok(entries);
            }
            if line.starts_with('#') {
                at += line.len();
                continue;
            }
            let name = line
                .split('=')
                .next()
                .unwrap_or(line)
                .trim_end_matches(BLANK);
            let key = name
                .strip_prefix("export ")
                .unwrap_or(name)
                .trim_start_matches(BLANK);
            if key.is_empty() || key.contains(BLANK) {
                return Err(SyntaxError::at(text, at, "a line must be NAME=value"));
            }
            let key_end = at + name.len();
            let opened = line.find('=').map_or(key_end, |equals| at + equals + 1);
            let first = lines::skip(text, opened, &BLANK);
            let start = if first > opened && text[first..].starts_with('#') {
                opened
            } else {
                first
            };
            let (value, end) = value(text, start)?;
            entries.push(Entry {
                section: None,
                key: Some(key.into()),
                value,
                separator: key_end..start,
                written: start..end,
            });
            at = lines::line_end(text, end);
        }
    }

    /// Single quotes keep a `$` from being expanded by every reader; a backslash does so only for some.
    fn escape(&self, value: &str, old: &str) -> String {
        let fits_single = !value.contains(['\'', '\r', '\n']);
        let fits_double = !value.contains(['"', '\\', '$', '`']);
        match old.chars().next() {
            Some('"') if fits_double && !value.contains(['\r', '\n']) => format!("\"{value}\""),
            Some('\'') if fits_single => format!("'{value}'"),
            _ if needs_no_quotes(value) => value.to_owned(),
            _ if fits_single => format!("'{value}'"),
            _ => format!("\"{}\"", in_double_quotes(value)),
        }
    }

    fn respell(&self, edited: &PartlyEdited, old: &str) -> Option<String> {
        let with = |old: &str, quotes, escape: &dyn Fn(&str) -> Option<String>| {
            let has_escapes = old.starts_with('"');
            edited.respell(
                old,
                &Quoting {
                    quotes: (quotes, quotes),
                    has_escapes,
                    has_variables: true,
                    escape,
                },
            )
        };
        let in_quotes = |old: &str| with(old, 1, &|text| Some(in_double_quotes(text)));
        match old.chars().next() {
            Some('\'') => None,
            Some('"') => in_quotes(old),
            _ => with(old, 0, &|text| {
                needs_no_quotes(text).then(|| text.to_owned())
            })
            .or_else(|| in_quotes(&format!("\"{old}\"")).filter(|_| self.needs_its_spelling(old))),
        }
    }

    /// A reader expands what is not in single quotes.
    fn needs_its_spelling(&self, old: &str) -> bool {
        !old.starts_with('\'') && old.contains(['$', '`'])
    }
}

/// Whether a shell takes the value as it is.
pub fn needs_no_quotes(value: &str) -> bool {
    value
        .chars()
        .all(|c| c.is_alphanumeric() || "_-.,/:@%+=?".contains(c))
}

/// The value as it must be written between double quotes.
pub fn in_double_quotes(value: &str) -> String {
    value
        .chars()
        .map(|c| {
            if matches!(c, '"' | '\\' | '$' | '`') {
                format!("\\{c}")
            } else {
                c.to_string()
            }
        })
        .collect()
}

/// The value that starts at `start`, and where it ends.
fn value(text: &str, start: usize) -> Result<(String, usize), SyntaxError> {
    let mut chars = text[start..].char_indices();
    let Some((_, quote @ ('"' | '\''))) = chars.next() else {
        let line = &text[start..lines::line_end(text, start)];
        let value = line[..line.find(" #").or(line.find("\t#")).unwrap_or(line.len())]
            .trim_end_matches(BLANK);
        return Ok((value.to_owned(), start + value.len()));
    };
    let mut value = String::new();
    while let Some((offset, c)) = chars.next() {
        match c {
            c if c == quote => {
                let end = start + offset + 1;
                let rest = text[end..lines::line_end(text, end)].trim_start_matches(BLANK);
                let is_last = rest.is_empty() || rest.starts_with('#');
                return if is_last {
                    Ok((value, end))
                } else {
                    Err(SyntaxError::at(text, end, "text follows the closing quote"))
                };
            }
            '\\' if quote == '"' => match chars.next() {
                Some((_, 'n')) => value.push('\n'),
                Some((_, c @ ('"' | '\\' | '$' | '`'))) => value.push(c),
                other => value.extend(std::iter::once('\\').chain(other.map(|(_, c)| c))),
            },
            c => value.push(c),
        }
    }
    Err(SyntaxError::at(text, start, "this quote is never closed"))
}
