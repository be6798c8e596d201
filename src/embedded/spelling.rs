//! After an edit to part of a value, the rest stays as the file spells it: its escapes, its folds and its `${NAME}`.

use std::collections::HashMap;
use std::ops::Range;

use crate::yaml::scalar;

/// New text for one range of a string.
pub type Part = (Range<usize>, String);

/// The parts that turn `old` into `new`, for an edit that says no more than that it has kept some of the text.
pub fn parts_between(old: &str, new: &str) -> Vec<Part> {
    if let Some((before, after)) = new.split_once(old) {
        return vec![
            (0..0, before.to_owned()),
            (old.len()..old.len(), after.to_owned()),
        ];
    }
    let start: usize = old
        .chars()
        .zip(new.chars())
        .take_while(are_same)
        .map(|(c, _)| c.len_utf8())
        .sum();
    let ends = old[start..].chars().rev().zip(new[start..].chars().rev());
    let end: usize = ends.take_while(are_same).map(|(c, _)| c.len_utf8()).sum();
    vec![(
        start..old.len() - end,
        new[start..new.len() - end].to_owned(),
    )]
}

fn are_same((a, b): &(char, char)) -> bool {
    a == b
}

/// A value of which only parts have been edited.
#[derive(Clone)]
pub(super) struct PartlyEdited {
    pub old: String,
    pub new: String,
    /// For each byte of `new`, its place in `old`, unless an edit has brought it.
    origins: Vec<Option<u32>>,
}

/// How one value is spelled between its quotes.
pub(super) struct Quoting<'a> {
    /// The length of what opens it, and of what closes it.
    pub quotes: (usize, usize),
    /// A backslash starts an escape.
    pub has_escapes: bool,
    /// `$NAME` stands for a variable.
    pub has_variables: bool,
    /// How to write new text there. `None` if it needs other quotes.
    pub escape: &'a dyn Fn(&str) -> Option<String>,
}

impl PartlyEdited {
    pub fn new(old: &str) -> Self {
        Self {
            old: old.to_owned(),
            new: old.to_owned(),
            origins: (0..old.len() as u32).map(Some).collect(),
        }
    }

    /// The parts are in order, and do not overlap.
    pub fn edit(&mut self, parts: &[Part]) {
        let mut origins = Vec::new();
        let mut at = 0;
        for (range, text) in parts {
            origins.extend_from_slice(&self.origins[at..range.start]);
            origins.extend(std::iter::repeat_n(None, text.len()));
            at = range.end;
        }
        origins.extend_from_slice(&self.origins[at..]);
        self.new = super::text::spliced(&self.new, parts.to_vec());
        self.origins = origins;
    }

    /// The new value, spelled as `written` spells the old. The caller must see whether that reads back.
    pub fn respell(&self, written: &str, quoting: &Quoting<'_>) -> Option<String> {
        let (open, close) = quoting.quotes;
        let inside = written.get(open..written.len().checked_sub(close)?)?;
        let places = places(
            inside,
            &self.old,
            quoting.has_escapes,
            written.starts_with('\'') && open == 1,
        )?;
        let mut out = written[..open + places[0]].to_owned();
        let mut at = 0;
        let mut kept_up_to = None;
        for piece in self.origins.chunk_by(|a, b| a.map(|place| place + 1) == *b) {
            let text = &self.new[at..at + piece.len()];
            let has_ended_name =
                kept_up_to.is_some_and(|end| !self.old[end..].starts_with(is_in_name));
            if quoting.has_variables
                && has_ended_name
                && text.starts_with(is_in_name)
                && ends_in_variable(&out)
            {
                return None;
            }
            kept_up_to = piece[0].map(|start| start as usize + piece.len());
            match kept_up_to {
                Some(end) => out += &inside[places[end - piece.len()]..places[end]],
                None => out += &(quoting.escape)(text)?,
            }
            at += piece.len();
        }
        Some(out + &written[open + places[self.old.len()]..])
    }
}

/// The partly edited values of one file, by their old and new text.
#[derive(Default)]
pub(super) struct Respellings<'a>(pub HashMap<(&'a str, &'a str), &'a PartlyEdited>);

impl<'a> Respellings<'a> {
    pub fn get(&self, old: &'a str, new: &'a str) -> Option<&'a PartlyEdited> {
        self.0.get(&(old, new)).copied()
    }
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Whether more letters would make the `$NAME` at the end of `written` another variable.
fn ends_in_variable(written: &str) -> bool {
    let before = written.trim_end_matches(is_in_name);
    before.len() < written.len() && before.ends_with('$') && !before.ends_with("\\$")
}

/// For each byte of `value`, and for its end, where `written` starts to spell it.
fn places(
    written: &str,
    value: &str,
    has_escapes: bool,
    doubles_quotes: bool,
) -> Option<Vec<usize>> {
    const BLANK: [char; 4] = [' ', '\t', '\r', '\n'];
    let mut places = Vec::new();
    let mut rest = written;
    for c in value.chars() {
        let length = loop {
            let mut ahead = rest.chars();
            match (ahead.next()?, ahead.next()) {
                ('\\', Some('\r' | '\n')) if has_escapes && c != '\\' => {
                    rest = rest[1..].trim_start_matches(BLANK)
                }
                ('\\', Some(letter)) if has_escapes => break escape_length(letter, c),
                ('\'', Some('\'')) if doubles_quotes => break 2,
                (same, _) if same == c => break c.len_utf8(),
                ('\r' | '\n', _) if c == ' ' => {
                    break rest.len() - rest.trim_start_matches(BLANK).len();
                }
                // What is left is indentation, or the line break of a fold.
                (other, _) if BLANK.contains(&other) => rest = &rest[1..],
                _ => return None,
            }
        };
        places.extend(std::iter::repeat_n(
            written.len() - rest.len(),
            c.len_utf8(),
        ));
        rest = rest.get(length..)?;
    }
    places.push(written.len() - rest.len());
    Some(places)
}

/// The length of a backslash, `letter` and any digits, which together give `meant`.
fn escape_length(letter: char, meant: char) -> usize {
    match letter {
        // In a .env file, an unknown escape is just a backslash.
        _ if meant == '\\' && letter != '\\' => 1,
        _ if letter == meant => 1 + letter.len_utf8(),
        'x' => 4,
        'u' => 6 * meant.len_utf16(),
        'U' => 10,
        _ => 1 + letter.len_utf8(),
    }
}

/// How YAML, JSON and TOML spell a string that opens with `quotes` bytes of `written`.
pub(super) fn respell_string(
    edited: &PartlyEdited,
    written: &str,
    quotes: (usize, usize),
) -> Option<String> {
    let escape = |text: &str| match written.as_bytes().first() {
        Some(b'"') => scalar::double_quoted(text)
            .get(1..)?
            .strip_suffix('"')
            .map(str::to_owned),
        Some(b'\'') if quotes.0 == 1 => Some(text.replace('\'', "''")),
        _ => Some(text.to_owned()),
    };
    let has_escapes = written.starts_with('"');
    edited.respell(
        written,
        &Quoting {
            quotes,
            has_escapes,
            has_variables: false,
            escape: &escape,
        },
    )
}
