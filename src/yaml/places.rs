//! Where nodes stand in the source, for messages and for code that edits the text itself.

use std::ops::Range;

use super::slots::{NONE, Style};
use super::{Node, NodeId, Tree, lines};

impl Tree {
    /// Each key and value inside a list or map whose source has `word` in it, in order. An alias is not among them.
    pub fn scalars_with(&mut self, word: &str) -> Vec<Node<'_>> {
        for id in self.ids_from(NodeId(0)) {
            if self.node(id).key().is_some_and(|key| key.contains(word)) {
                self.key_to_edit(id);
            }
        }
        let nodes = self.ids_from(NodeId(0)).map(|id| self.node(id));
        let mut found: Vec<_> = nodes
            .filter(|node| !node.kind().is_collection() && node.parent().is_some())
            .filter(|node| self.source[node.span()].contains(word))
            .collect();
        found.sort_by_key(|node| node.span().start);
        found.dedup_by_key(|node| node.span().start);
        found
    }

    /// The arena's nodes from `first` on, linked or not.
    fn ids_from(&self, first: NodeId) -> impl Iterator<Item = NodeId> + use<> {
        (first.0..self.slots.len() as u32).map(NodeId)
    }
}

impl Node<'_> {
    /// Where the node starts in the source, or where its key does.
    pub fn offset(self) -> usize {
        if self.is_in_map() {
            self.key_slot().span().start
        } else {
            self.span().start
        }
    }

    /// Where the source has a scalar's text. `None` if it spells it another way, as with escapes.
    pub fn text_range(self) -> Option<Range<usize>> {
        let span = self.span();
        match (self.slot().link, self.style()) {
            (NONE, Style::Single | Style::Double) => Some(span.start + 1..span.end - 1),
            (NONE, Style::Plain) => Some(span),
            _ => None,
        }
    }

    /// The node's lines as the source has them, in their own column.
    pub fn source_text(self) -> String {
        let source = self.tree.source.as_str();
        let span = self.span();
        let is_block = self.style() == Style::Block;
        let end = if is_block {
            lines::line_end(source, span.end)
        } else {
            span.end
        };
        let indent = if is_block {
            lines::column(source, span.start)
        } else {
            0
        };
        format!("{:indent$}{}\n", "", &source[span.start..end])
    }

    /// The line of the source on which this node starts. Takes time in proportion to the source.
    pub fn line(self) -> usize {
        lines::line_number(&self.tree.source, self.span().start)
    }

    /// Where the source has this node, with its quotes, and without its anchor or tag.
    pub fn written(self) -> Range<usize> {
        let span = self.span();
        lines::past_properties(&self.tree.source, span.start).min(span.end)..span.end
    }

    /// A quick test: if not, then no key or value at or below this node has the byte.
    pub fn may_contain(self, byte: u8) -> bool {
        let is_as_written = !self.is_changed() && self.tree.aliases.is_empty();
        !is_as_written
            || memchr::memchr2(byte, b'\\', &self.tree.source.as_bytes()[self.span()]).is_some()
    }

    /// Whether the source has a comment inside this node, or at the end of its last line.
    pub(super) fn has_comments(self) -> bool {
        let source = self.tree.source.as_str();
        let span = self.span();
        let end = if self.style() == Style::Flow {
            span.end
        } else {
            lines::line_end(source, span.end)
        };
        let mut marks = memchr::memchr_iter(b'#', &source.as_bytes()[span.start..end])
            .map(|at| span.start + at)
            .peekable();
        if self.is_added() || marks.peek().is_none() {
            return false;
        }
        // An edit may have unlinked some of the scalars, but they all follow this node in the arena.
        let later = self.tree.ids_from(self.id()).map(|id| self.tree.node(id));
        let inside = later.take_while(|node| {
            node.id() == self.id() || !node.is_added() && node.span().start < end
        });
        for node in inside {
            let key = node.is_in_map().then(|| node.key_slot().span());
            let is_scalar = !matches!(node.style(), Style::Block | Style::Flow | Style::Pair);
            for scalar in key.into_iter().chain(is_scalar.then(|| node.span())) {
                if marks.peek().is_some_and(|mark| *mark < scalar.start) {
                    return true;
                }
                while marks.next_if(|mark| *mark < scalar.end).is_some() {}
            }
        }
        marks.peek().is_some()
    }

    /// For a list or map with no brackets, the column in which its members start.
    pub fn block_column(self) -> Option<usize> {
        (self.style() == Style::Block).then(|| lines::column(&self.tree.source, self.span().start))
    }
}
