//! The scalars of a file, and what another text would mean in the place of one.

use std::ops::Range;

use super::document::{Document, Format};
use super::lines::LineFormat;
use super::toml;
use crate::yaml::{Kind, Node, Value, line_start};

/// One scalar of a file.
pub struct Position {
    /// Where it is written, with its quotes.
    pub written: Range<usize>,
    /// What a reader makes of it.
    pub text: String,
    format: Format,
    frame: Frame,
}

/// A small file in which a value stands as the scalar does in its own, so that trying a value costs little.
enum Frame {
    /// Between brackets. Where the real file has them too, one text may give several members.
    Brackets {
        open: &'static str,
        close: &'static str,
        takes_several: bool,
    },
    /// After a key or a dash, and above one more.
    Lines { before: String, after: String },
}

/// What a reader makes of a text in a position.
pub enum Reading {
    One(Value),
    /// More or fewer members of the list or map around it.
    Several,
    /// The file does not parse, or the value ends before the text does.
    Broken,
}

/// The scalars that have `word` in them, in order. `None` if the file does not parse.
pub fn positions(format: Format, text: &str, word: &str) -> Option<Vec<Position>> {
    let mut positions = Vec::new();
    let mut add = |written: Range<usize>, read: &str, frame| {
        if text[written.clone()].contains(word) {
            positions.push(Position {
                written,
                text: read.to_owned(),
                format,
                frame,
            });
        }
    };
    if let Some(line_format) = format.line_format() {
        for entry in line_format.entries(text).ok()? {
            let frame = Frame::Lines {
                before: format!("k{}", &text[entry.separator]),
                after: "\nz=1".to_owned(),
            };
            add(entry.written, &entry.value, frame);
        }
    } else if format == Format::Toml {
        for (written, read, takes_several) in toml::scalars(text).ok()? {
            add(
                written,
                &read,
                Frame::Brackets {
                    open: "k = [",
                    close: "]",
                    takes_several,
                },
            );
        }
    } else {
        for node in Document::parse(text, format).ok()?.tree.scalars_with(word) {
            add(node.written(), node.text(), frame_of(node, text)?);
        }
    }
    Some(positions)
}

fn frame_of(scalar: Node<'_>, text: &str) -> Option<Frame> {
    let holder = scalar.parent()?;
    let is_map = holder.kind() == Kind::Map;
    let Some(column) = holder.block_column() else {
        let (open, close) = if is_map {
            ("{\"k\": ", "}")
        } else {
            ("[", "]")
        };
        return Some(Frame::Brackets {
            open,
            close,
            takes_several: true,
        });
    };
    let start = scalar.written().start;
    let line = &text[line_start(text, start)..start];
    let gap = if line.trim().is_empty() && line.len() > column {
        format!("\n{line}")
    } else {
        " ".to_owned()
    };
    let (first, second) = if is_map { ("k:", "z: 1") } else { ("-", "- z") };
    Some(Frame::Lines {
        before: format!("{:column$}{first}{gap}", ""),
        after: format!("\n{:column$}{second}", ""),
    })
}

impl Position {
    /// What a reader would make of `written` here.
    pub fn read(&self, written: &str) -> Reading {
        let reading = match &self.frame {
            Frame::Brackets {
                open,
                close,
                takes_several,
            } => self.read_in_brackets(&[open, written, close].concat(), *takes_several),
            Frame::Lines { before, after } => {
                let file = [before, written, after].concat();
                let place = before.len()..before.len() + written.len();
                let first = match self.format.line_format() {
                    Some(line_format) => first_of_two_lines(line_format, &file),
                    None => first_of_two_members(&file),
                };
                // Text that the value leaves over has become a comment or a tag.
                let takes_all = |range: &Range<usize>| {
                    written.trim().is_empty()
                        || file.get(range.clone()).map(str::trim) == Some(file[place].trim())
                };
                first
                    .filter(|(range, _)| takes_all(range))
                    .map(|(_, value)| Reading::One(value))
            }
        };
        reading.unwrap_or(Reading::Broken)
    }

    fn read_in_brackets(&self, file: &str, takes_several: bool) -> Option<Reading> {
        let document = Document::parse(file, self.format).ok()?;
        let root = document.tree.documents().next()?;
        let is_whole = match self.format {
            Format::Toml => root.children().count() == 1,
            _ => root.written().end == file.len(),
        };
        let holder = if self.format == Format::Toml {
            root.get("k")?
        } else {
            root
        };
        match holder.children().collect::<Vec<_>>()[..] {
            _ if !is_whole => None,
            [one] => Some(Reading::One(one.into())),
            _ => takes_several.then_some(Reading::Several),
        }
    }
}

fn first_of_two_lines(line_format: &dyn LineFormat, file: &str) -> Option<(Range<usize>, Value)> {
    match &line_format.entries(file).ok()?[..] {
        [first, _] => Some((first.written.clone(), first.value.as_str().into())),
        _ => None,
    }
}

fn first_of_two_members(file: &str) -> Option<(Range<usize>, Value)> {
    let document = Document::parse(file, Format::Yaml).ok()?;
    match document
        .tree
        .documents()
        .next()?
        .children()
        .collect::<Vec<_>>()[..]
    {
        [first, _] => Some((first.written(), first.into())),
        _ => None,
    }
}
