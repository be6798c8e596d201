//! A line of one of the user's files.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;

use super::super::paths;

use crate::runner::{STANDARD_INPUT, files, mask_passwords};
use crate::yaml::{LineIndex, Tree, line_end, line_start};

/// A line that is longer than this is no help on a terminal.
const MAX_EXCERPT: usize = 400;

/// Where a message points.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Place {
    /// From the working directory, or the words for standard input.
    pub file: String,
    pub line: usize,
    pub excerpt: Option<Excerpt>,
}

/// The text of a line, fit to be shown.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Excerpt {
    pub text: String,
    pub underlined: Range<usize>,
}

impl Place {
    /// The first line of a file, when no more is known.
    pub fn whole_file(path: &Path) -> Self {
        Self {
            file: paths::shown(path),
            line: 1,
            excerpt: None,
        }
    }
}

/// The files that messages have pointed into, each read once.
#[derive(Default)]
pub struct SourceFiles {
    trees: HashMap<PathBuf, Option<Rc<Tree>>>,
    lines: HashMap<PathBuf, (String, LineIndex)>,
}

impl SourceFiles {
    /// The documents of a file, if it can be read.
    pub fn tree(&mut self, path: &Path) -> Option<Rc<Tree>> {
        let known = self.trees.entry(path.to_owned());
        known
            .or_insert_with(|| files::read_tree(path).ok().map(Rc::new))
            .clone()
    }

    /// The place of an offset in a file's text. An empty path stands for standard input.
    pub fn place_in(&mut self, path: &Path, text: &Arc<String>, offset: usize) -> Place {
        let (file, lines) = self.lines.entry(path.to_owned()).or_insert_with(|| {
            let file = match path.as_os_str().is_empty() {
                true => STANDARD_INPUT.to_owned(),
                false => paths::shown(path),
            };
            (file, LineIndex::new(Arc::clone(text)))
        });
        Place {
            file: file.clone(),
            line: lines.line(offset),
            excerpt: excerpt(text, offset),
        }
    }
}

fn excerpt(text: &str, offset: usize) -> Option<Excerpt> {
    let near = text.floor_char_boundary(offset.saturating_sub(MAX_EXCERPT));
    let text = &text[near..text.floor_char_boundary(offset + MAX_EXCERPT)];
    let offset = offset - near;
    let start = line_start(text, offset);
    let line = &text[start..line_end(text, offset)];
    // In flow style, a Secret's values may share the line with another object's field.
    let may_have_secret = line.contains('{') && line.contains("Secret");
    if line.len() >= MAX_EXCERPT - 4 || may_have_secret {
        return None;
    }
    let before = fit_to_show(&text[start..offset]);
    let text = fit_to_show(line).trim_end().to_owned();
    let start = text.floor_char_boundary(before.len());
    let end = start + length_of_field(&text[start..], before.contains(['{', '[']));
    Some(Excerpt {
        text,
        underlined: start..end,
    })
}

fn fit_to_show(text: &str) -> String {
    let masked = mask_passwords(text);
    masked.replace(char::is_control, " ")
}

/// Up to a comment or, in flow style, to the comma or bracket that ends the field.
fn length_of_field(text: &str, is_in_flow: bool) -> usize {
    let text = text.split(" #").next().unwrap_or(text).trim_end();
    let mut depth = 0;
    for (at, c) in text.char_indices().filter(|_| is_in_flow) {
        match c {
            '{' | '[' => depth += 1,
            '}' | ']' | ',' if depth == 0 => return at,
            '}' | ']' => depth -= 1,
            _ => {}
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_field_is_underlined_and_no_more() {
        for (line, underlined) in [
            ("  ^port: 80 # why", "port: 80"),
            ("a: {b: 1, ^c: [2, 3], d: 4}", "c: [2, 3]"),
            ("a: {ü: 1, ^c: 2}\r\nnext", "c: 2"),
            ("^url: pg://u:pw@db", "url: pg://u:***@db"),
        ] {
            let shown = excerpt(&line.replace('^', ""), line.find('^').unwrap()).unwrap();
            assert_eq!(&shown.text[shown.underlined], underlined);
        }
    }
}
