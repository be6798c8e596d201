//! Text to tree: splits a stream into its documents, and gives each to the quick reader or else to the parser.

use std::ops::Range;
use std::sync::Arc;

use super::{SyntaxError, Tree, json_stream, lines, parse, quick};

const BOM: &str = "\u{feff}";

impl Tree {
    /// Reads a stream of YAML or JSON documents.
    pub fn parse(source: impl Into<Arc<String>>) -> Result<Self, SyntaxError> {
        Self::read(source.into()).map(|(tree, _)| tree)
    }

    /// Also says whether the quick reader has taken any document of a YAML stream.
    fn read(source: Arc<String>) -> Result<(Self, bool), SyntaxError> {
        let is_json_stream = json_stream::is_json_stream(&source);
        let mut tree = Self {
            source: Arc::clone(&source),
            is_json_stream,
            ..Self::default()
        };
        tree.slots.reserve(source.len().min(1 << 16) / 16);
        let mut was_quick = false;
        if is_json_stream {
            tree.read_json_stream(&source)?;
        } else {
            for part in yaml_documents(&source) {
                was_quick |= tree.read_part(&source, part)?;
            }
        }
        Ok((tree, was_quick))
    }

    fn read_json_stream(&mut self, source: &str) -> Result<(), SyntaxError> {
        for part in json_stream::rough_parts(source) {
            let progress = self.progress();
            if quick::json_object(self, source, part.clone()).is_none() {
                self.roll_back(progress);
                for object in json_stream::objects(source, part)? {
                    self.read_part(source, object)?;
                }
            }
        }
        Ok(())
    }

    /// Adds the documents in a part of the source. Says whether the quick reader has taken it.
    fn read_part(&mut self, source: &str, part: Range<usize>) -> Result<bool, SyntaxError> {
        let progress = self.progress();
        if quick::document(self, source, part.clone()).is_some() {
            return Ok(true);
        }
        self.roll_back(progress);
        parse::documents(self, part).map(|_| false)
    }

    /// For tests: whether `parse` gives the tree that the parser gives for the whole text. `None` if the quick reader
    /// takes no part of it, or if it is one of the two sorts of stream that the parser alone refuses.
    pub fn readers_agree(source: &str) -> Option<bool> {
        let source = Arc::new(source.to_owned());
        let mut whole = Self {
            source: Arc::clone(&source),
            ..Self::default()
        };
        let is_valid = parse::documents(&mut whole, 0..source.len()).is_ok();
        let Ok((read, was_quick)) = Self::read(Arc::clone(&source)) else {
            return is_valid.then_some(false);
        };
        if read.is_json_stream || source.trim_start_matches(BOM).contains(BOM) {
            return None;
        }
        let parts = |tree: &Self| {
            let slots: Vec<_> = (0..tree.slots.len() as u32)
                .map(|index| (tree.slots.get(index), tree.slots.key(index)))
                .collect();
            (
                slots,
                tree.texts.clone(),
                tree.roots.clone(),
                tree.aliases.clone(),
                tree.duplicates.clone(),
                tree.unterminated,
            )
        };
        let agree = is_valid && parts(&whole) == parts(&read);
        (was_quick || !agree).then_some(agree)
    }
}

/// The parts of a stream that can be read apart. Each starts at a `---`, or at a BOM that comes first in a document.
fn yaml_documents(source: &str) -> Vec<Range<usize>> {
    let bytes = source.as_bytes();
    let mut parts = Vec::new();
    let mut start = 0;
    for marker in memchr::memmem::find_iter(bytes, b"\n---")
        .map(|at| at + 1)
        .filter(|at| is_marker(bytes, at))
    {
        // A directive such as `%YAML 1.1` belongs to the document after it.
        let part = &bytes[start..marker];
        if memchr::memchr_iter(b'%', part).any(|at| {
            at == 0
                || part[at - 1] == b'\n'
                || part[at - 1] == b'\r'
                || &part[..at] == BOM.as_bytes()
        }) {
            break;
        }
        parts.push(start..marker);
        start = marker;
    }
    parts.push(start..source.len());
    let mut split_at_boms = Vec::with_capacity(parts.len());
    for mut part in parts {
        // Files that are joined with `---` each keep their BOM.
        if bytes[part.start..].starts_with(b"---") && is_marker(bytes, &part.start) {
            let first = lines::next_token(source, part.start + "---".len());
            if source[first..].starts_with(BOM) && lines::line_start(source, first) == first {
                split_at_boms.push(part.start..first);
                part.start = first;
            }
        }
        split_at_boms.push(part);
    }
    split_at_boms
}

/// Whether the three dashes at `at` stand alone.
fn is_marker(bytes: &[u8], at: &usize) -> bool {
    matches!(
        bytes.get(at + "---".len()),
        None | Some(b' ' | b'\t' | b'\r' | b'\n')
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_comments_before_a_bom_are_read_like_any_other() {
        assert_eq!(
            Tree::parse("---\n# ü\n\u{feff}a: 1\n".to_owned())
                .unwrap()
                .documents()
                .count(),
            1
        );
        let problem = Tree::parse("---\n# \u{18}\n\u{feff}a: 1\n".to_owned())
            .err()
            .unwrap();
        assert_eq!(problem.line, 2);
    }
}
