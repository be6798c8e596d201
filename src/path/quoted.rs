//! Keeps a variable's value text, where it stands in a selector, a path or a pattern.
//!
//! Each mark of the value is swapped for a private character, which no parser takes for syntax. Once the text has been
//! parsed, the marks are swapped back.

use serde::Deserialize;

/// The start of a plane that Unicode keeps for private use.
const PRIVATE: u32 = 0xF0000;

/// A config's string that is a selector, a path or a pattern. The reader of configs knows this type by its name, and
/// fills in the variables.
#[derive(Deserialize)]
pub struct Syntax(pub String);

/// `value`, with no mark that a parser would see.
pub fn quoted(value: &str) -> String {
    let swapped = value
        .chars()
        .map(|c| match c.is_ascii() && !c.is_ascii_alphanumeric() {
            true => char::from_u32(PRIVATE + u32::from(c)).unwrap_or(c),
            false => c,
        });
    swapped.collect()
}

fn mark_of(c: char) -> Option<char> {
    u32::from(c)
        .checked_sub(PRIVATE)
        .filter(|code| *code < 128)
        .and_then(char::from_u32)
}

/// The text with each value as it was.
pub fn unquoted(text: &str) -> String {
    text.chars().map(|c| mark_of(c).unwrap_or(c)).collect()
}

/// The regex, with each value escaped so that it matches only itself.
pub(super) fn as_regex(text: &str) -> String {
    let mut regex = String::new();
    for c in text.chars() {
        match mark_of(c) {
            Some(mark) => regex += &format!(r"\x{:02x}", u32::from(mark)),
            None => regex.push(c),
        }
    }
    regex
}

/// The text with only these marks of its values swapped back.
pub fn with_marks(text: &str, marks: &str) -> String {
    text.chars()
        .map(|c| mark_of(c).filter(|mark| marks.contains(*mark)).unwrap_or(c))
        .collect()
}
