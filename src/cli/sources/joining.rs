//! Several texts as one YAML stream, which can be taken apart again after an edit.

use std::ops::Range;

use crate::yaml::{FILE_BREAK, Tree};

const BOM: &str = "\u{feff}";
/// A directive such as `%YAML 1.2` may only follow the end of a document.
const DOCUMENT_END: &str = "...\n";

/// A text as it stands between two breaks of the stream.
pub struct Piece {
    /// Where it is in its own text.
    pub own: Range<usize>,
    /// Where it starts in the stream.
    pub start: usize,
    /// What the stream has around it.
    before: &'static str,
    after: &'static str,
}

/// Adds a text to the stream. JSON objects that follow one another become a piece each.
pub fn append(tree: &Tree, stream: &mut String) -> Vec<Piece> {
    let text = tree.source();
    let mut starts = vec![text.len() - text.trim_start_matches(BOM).len()];
    if tree.is_json_stream() {
        starts.extend(tree.documents().skip(1).map(|root| root.offset()));
    }
    let mut pieces = Vec::new();
    for (index, start) in starts.iter().enumerate() {
        let own = *start..starts.get(index + 1).copied().unwrap_or(text.len());
        let body = &text[own.clone()];
        let first_line = body
            .lines()
            .find(|line| !line.is_empty() && !line.starts_with('#'));
        let has_directive = first_line.is_some_and(|line| line.starts_with('%'));
        let before = if has_directive { DOCUMENT_END } else { "" };
        let after = match body.ends_with('\n') {
            true => "",
            false if body.contains("\r\n") => "\r\n",
            false => "\n",
        };
        *stream += FILE_BREAK;
        *stream += before;
        pieces.push(Piece {
            own,
            start: stream.len(),
            before,
            after,
        });
        *stream += body;
        *stream += after;
    }
    pieces
}

impl Piece {
    /// Its edited text, without what the stream had added to it.
    pub fn restore<'a>(&self, original: &str, edited: &'a str) -> &'a str {
        let text = edited.strip_prefix(self.before).unwrap_or(edited);
        // If its last document is gone, the line break at its end is its own.
        if original[self.own.clone()].starts_with(text) {
            return text;
        }
        text.strip_suffix(self.after).unwrap_or(text)
    }
}

/// What stands before the first break, and then the text after each.
pub fn split(stream: &str) -> Vec<&str> {
    let mut texts = Vec::new();
    let mut start = 0;
    for (at, _) in stream.match_indices(FILE_BREAK) {
        if at == 0 || stream[..at].ends_with('\n') {
            texts.push(&stream[start..at]);
            start = at + FILE_BREAK.len();
        }
    }
    texts.push(&stream[start..]);
    texts
}

/// The stream with plain markers in place of its breaks.
pub fn as_one_stream(stream: &str) -> String {
    let mut joined = String::new();
    for text in split(stream) {
        if text.trim().is_empty() {
            continue;
        }
        // kubectl takes a stream that starts with a brace for JSON throughout.
        let needs_marker = !joined.is_empty() || text.trim_start().starts_with('{');
        if needs_marker && !text.starts_with("---") {
            joined += "---\n";
        }
        joined += text;
    }
    joined
}
