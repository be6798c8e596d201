//! What the `key=value` formats share: entries with the place of their value, read into a map and written back.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use indexmap::IndexMap;

use super::spelling::{PartlyEdited, Respellings};
use crate::diagnostics::{Problem, Result};
pub(super) use crate::yaml::line_end;
use crate::yaml::{SyntaxError, Value};

pub struct Entry {
    pub section: Option<String>,
    /// `None` for the line that opens a section.
    pub key: Option<String>,
    pub value: String,
    /// The text between the key and the value, such as ` = `.
    pub separator: Range<usize>,
    /// The value as written, quotes included.
    pub written: Range<usize>,
}

pub trait LineFormat {
    fn entries(&self, text: &str) -> Result<Vec<Entry>, SyntaxError>;

    /// `value` as it must be written in place of `old`.
    fn escape(&self, value: &str, old: &str) -> String;

    /// `edited` in place of `old`, with the rest as that spells it. `None` if it has to be written anew.
    fn respell(&self, edited: &PartlyEdited, old: &str) -> Option<String>;

    /// Whether writing `old` anew would change what a reader makes of it.
    fn needs_its_spelling(&self, _old: &str) -> bool {
        false
    }

    fn escape_key(&self, key: &str) -> String {
        key.to_owned()
    }

    fn has_sections(&self) -> bool {
        false
    }
}

/// The first line's start, past any byte order mark.
pub fn start(text: &str) -> usize {
    text.len() - text.trim_start_matches('\u{feff}').len()
}

pub fn skip(text: &str, at: usize, blank: &[char]) -> usize {
    text.len() - text[at..].trim_start_matches(blank).len()
}

/// Where a key comes twice, the last one counts.
pub fn read(line_format: &dyn LineFormat, text: &str) -> Result<Value, SyntaxError> {
    let mut top = IndexMap::new();
    let mut sections = IndexMap::<String, IndexMap<_, _>>::new();
    for entry in line_format.entries(text)? {
        let map = entry
            .section
            .map_or(&mut top, |section| sections.entry(section).or_default());
        map.extend(entry.key.map(|key| (key, Value::from(entry.value))));
    }
    top.extend(
        sections
            .into_iter()
            .map(|(name, keys)| (name, Value::map(keys))),
    );
    Ok(Value::map(top))
}

/// The keys, each with its section, that are given more than once with different values.
pub fn ambiguous_keys(
    line_format: &dyn LineFormat,
    text: &str,
) -> HashSet<(Option<String>, String)> {
    let mut firsts = HashMap::new();
    let mut ambiguous = HashSet::new();
    for Entry {
        section,
        key,
        value,
        ..
    } in line_format.entries(text).unwrap_or_default()
    {
        if let Some(key) = key
            && *firsts
                .entry((section.clone(), key.clone()))
                .or_insert_with(|| value.clone())
                != value
        {
            ambiguous.insert((section, key));
        }
    }
    ambiguous
}

/// `value` as it must be written in place of an entry's.
fn spelled(
    line_format: &dyn LineFormat,
    value: &str,
    entry: &Entry,
    old: &str,
    parts: &Respellings<'_>,
) -> Result<String> {
    let Some(edited) = parts
        .get(&entry.value, value)
        .filter(|_| line_format.escape(&entry.value, old) != old)
    else {
        return Ok(line_format.escape(value, old));
    };
    match line_format.respell(edited, old).filter(|written| {
        line_format.entries(&format!("k={written}")).is_ok_and(|read| matches!(&read[..], [one] if one.value == value))
    }) {
        Some(written) => Ok(written),
        None if line_format.needs_its_spelling(old) => {
            Err(Problem::new("the edit cannot be made so that the value's own `$` means what it did")
                .help("write its variables in braces and double quotes, as in \"${NAME}\"; or replace the whole value"))
        }
        None => Ok(line_format.escape(value, old)),
    }
}

/// A changed key changes everywhere it is given, so it does not matter which one a reader takes.
pub fn write(
    line_format: &dyn LineFormat,
    text: &str,
    wanted: &Value,
    parts: &Respellings<'_>,
) -> Result<String> {
    let entries = line_format.entries(text)?;
    let mut by_key = HashMap::<_, Vec<_>>::new();
    let mut section_ends = HashMap::new();
    for entry in &entries {
        by_key
            .entry((entry.section.as_deref(), entry.key.as_deref()))
            .or_default()
            .push(entry);
        section_ends.insert(entry.section.as_deref(), line_end(text, entry.written.end));
    }
    let separators = entries.iter().map(|entry| &text[entry.separator.clone()]);
    let separator = separators
        .rev()
        .find(|separator| separator.trim_matches([' ', '\t']) == "=")
        .unwrap_or("=");
    let newline = super::text::line_break(text);
    let (sections, top): (Vec<_>, Vec<_>) = wanted
        .entries()
        .iter()
        .partition(|(_, value)| line_format.has_sections() && matches!(value, Value::Map(_)));
    let sections = sections
        .into_iter()
        .map(|(name, keys)| (Some(name.as_str()), keys.entries().iter().collect()));
    let mut splices = Vec::new();
    let mut ending = String::new();
    for (section, keys) in std::iter::once((None, top)).chain(sections) {
        let mut added = Vec::new();
        for (key, value) in keys {
            let value = value.text().ok_or_else(|| too_deep(line_format))?;
            match by_key.get(&(section, Some(key.as_str()))) {
                None => added.push(format!(
                    "{}{separator}{}",
                    line_format.escape_key(key),
                    line_format.escape(value, "")
                )),
                Some(given) if given.last().is_some_and(|last| last.value == value) => {}
                Some(given) => {
                    for entry in given {
                        let separator = if entry.separator.is_empty() {
                            separator
                        } else {
                            ""
                        };
                        let written = spelled(
                            line_format,
                            value,
                            entry,
                            &text[entry.written.clone()],
                            parts,
                        )?;
                        splices.push((entry.written.clone(), format!("{separator}{written}")));
                    }
                }
            }
        }
        match (section_ends.get(&section), section) {
            (Some(&end), _) => splices.push((
                end..end,
                added
                    .iter()
                    .map(|line| format!("{newline}{line}"))
                    .collect(),
            )),
            (None, None) if line_format.has_sections() => {
                splices.push((start(text)..start(text), with_line_breaks(newline, &added)))
            }
            (None, None) => ending += &with_line_breaks(newline, &added),
            (None, Some(name)) => {
                ending += &format!("[{name}]{newline}{}", with_line_breaks(newline, &added))
            }
        }
    }
    let text = super::text::spliced(text, splices);
    let is_open = !ending.is_empty() && text.len() > start(&text) && !text.ends_with('\n');
    Ok(text + if is_open { newline } else { "" } + &ending)
}

fn with_line_breaks(newline: &str, added: &[String]) -> String {
    added
        .iter()
        .map(|line| format!("{line}{newline}"))
        .collect::<String>()
}

fn too_deep(line_format: &dyn LineFormat) -> Problem {
    let shape = if line_format.has_sections() {
        "sections of keys"
    } else {
        "keys"
    };
    Problem::new(format!("this format has only {shape} with text values"))
        .help("write a key that has dots in brackets, as in [db.host]")
}
