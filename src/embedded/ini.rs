//! `.ini` files: `[section]`, `key = value` or `key: value`, and comments after `;` or `#`.
//!
//! As in Python's configparser, a line that is indented past the key above it goes on with that key's value.

use std::ops::Range;

use super::lines::{self, Entry, LineFormat};
use super::spelling::{PartlyEdited, Quoting};
use crate::yaml::{SyntaxError, line_start};

const BLANK: [char; 2] = [' ', '\t'];

pub struct Ini;

impl LineFormat for Ini {
    fn entries(&self, text: &str) -> Result<Vec<Entry>, SyntaxError> {
        let mut entries = Vec::new();
        let mut section = None;
        let mut end = lines::start(text);
        loop {
            let at = lines::skip(text, end, &[' ', '\t', '\r', '\n']);
            end = lines::line_end(text, at);
            let line = text[at..end].trim_end_matches(BLANK);
            if line.is_empty() {
                return Ok(entries);
            }
            if let Some(header) = line.strip_prefix('[') {
                let (name, _) = header
                    .split_once(']')
                    .ok_or_else(|| SyntaxError::at(text, at, "this section has no `]`"))?;
                section = Some(name.trim().to_owned());
                let separator = end..end;
                let written = end..end;
                entries.push(Entry {
                    section: section.clone(),
                    key: None,
                    value: String::new(),
                    separator,
                    written,
                });
            } else if !line.starts_with([';', '#']) {
                let line = without_comment(line);
                let split = line.find('=').or(line.find(':'));
                let split =
                    split.map(|equals| line.find(": ").map_or(equals, |colon| colon.min(equals)));
                let key = line[..split.unwrap_or(line.len())].trim_end_matches(BLANK);
                let line_end = at + line.len();
                let start =
                    split.map_or(line_end, |split| lines::skip(text, at + split + 1, &BLANK));
                let start = if start > line_end && start < end {
                    line_end
                } else {
                    start
                };
                let mut written = start..line_end.max(start);
                let mut value = unquoted(&text[written.clone()])
                    .map_or(&text[written.clone()], |(_, inside)| inside)
                    .to_owned();
                let more = if split.is_some() {
                    continuation(text, end, indent_at(text, at))
                } else {
                    Vec::new()
                };
                if let Some(last) = more.last() {
                    value = std::iter::once(&written)
                        .chain(&more)
                        .map(|line| &text[line.clone()])
                        .collect::<Vec<_>>()
                        .join("\n");
                    written.end = last.end;
                    end = lines::line_end(text, last.end);
                }
                entries.push(Entry {
                    section: section.clone(),
                    key: Some(key.into()),
                    value,
                    separator: at + key.len()..start,
                    written,
                });
            }
        }
    }

    /// The format has no escapes. A value that even quotes cannot hold fails when the file is read back.
    fn escape(&self, value: &str, old: &str) -> String {
        // Not every reader takes continuation lines, so only a value that has some can get some.
        if let Some(line_start) = continuation_start(old).filter(|_| value.contains('\n')) {
            return value.replace('\n', line_start);
        }
        let needs_quotes = value.contains([';', '#'])
            || value.trim_matches(BLANK) != value
            || unquoted(value).is_some();
        match unquoted(old)
            .map(|(quote, _)| quote)
            .or(needs_quotes.then_some('"'))
        {
            Some(quote) if !value.contains(quote) => format!("{quote}{value}{quote}"),
            Some(quote) if needs_quotes => {
                format!("{0}{value}{0}", if quote == '"' { '\'' } else { '"' })
            }
            _ => value.to_owned(),
        }
    }

    fn respell(&self, edited: &PartlyEdited, old: &str) -> Option<String> {
        let line_start = continuation_start(old)?;
        let escape = |text: &str| Some(text.replace('\n', line_start));
        edited.respell(
            old,
            &Quoting {
                quotes: (0, 0),
                has_escapes: false,
                has_variables: false,
                escape: &escape,
            },
        )
    }

    fn has_sections(&self) -> bool {
        true
    }
}

fn indent_at(text: &str, at: usize) -> usize {
    text[line_start(text, at)..at]
        .trim_start_matches('\u{feff}')
        .len()
}

/// The text of each line after `end` that goes on with the value of a key indented by `indent`.
fn continuation(text: &str, mut end: usize, indent: usize) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    loop {
        let at = lines::skip(text, end, &[' ', '\t', '\r', '\n']);
        let follows_empty_line = text[end..at].matches('\n').count() > 1;
        end = lines::line_end(text, at);
        let line = without_comment(text[at..end].trim_end_matches(BLANK));
        let is_section = follows_empty_line && line.starts_with('[') && line.ends_with(']');
        if line.starts_with([';', '#']) {
            continue;
        }
        if line.is_empty() || indent_at(text, at) <= indent || is_section {
            return found;
        }
        found.push(at..at + line.len());
    }
}

/// The line break and indentation before the last line of a value that has several.
fn continuation_start(written: &str) -> Option<&str> {
    let last_break = written.rfind('\n')?;
    let start = written[..last_break].trim_end_matches('\r').len();
    Some(&written[start..lines::skip(written, last_break + 1, &BLANK)])
}

/// The quote and the text inside it, if all of `written` is quoted.
fn unquoted(written: &str) -> Option<(char, &str)> {
    let quote = written.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    written[1..]
        .strip_suffix(quote)
        .filter(|inside| !inside.contains(quote))
        .map(|inside| (quote, inside))
}

/// A comment starts after white space, outside quotes.
fn without_comment(line: &str) -> &str {
    let mut open = None;
    let mut previous = 'x';
    for (at, c) in line.char_indices() {
        match (open, c) {
            (Some(quote), _) if c == quote => open = None,
            (None, '"' | '\'') if "=: \t".contains(previous) && line[at + 1..].contains(c) => {
                open = Some(c)
            }
            (None, ';' | '#') if BLANK.contains(&previous) => {
                return line[..at].trim_end_matches(BLANK);
            }
            _ => {}
        }
        previous = c;
    }
    line
}
