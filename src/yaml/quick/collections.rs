//! Documents, lists and maps.

use std::ops::Range;

use super::cursor::{Reader, is_ordinary, require};
use super::scalars::Token;
use crate::yaml::keys::{Key, digest};
use crate::yaml::slots::{NONE, Slot, Style};
use crate::yaml::{Kind, MAX_DEPTH, NodeId, Tree, lines, parse};

/// Longer keys are subject to the parser's limit.
const MAX_KEY: usize = 1000;

/// Adds the document in `part` of the source, if it has one. After `None`, the tree may have stray nodes.
pub fn document(tree: &mut Tree, source: &str, part: Range<usize>) -> Option<()> {
    let text = source[part.clone()]
        .strip_prefix('\u{feff}')
        .unwrap_or(&source[part.clone()]);
    require(is_ordinary(text))?;
    let source = &source[..part.end];
    let start = part.end - text.len();
    let mut reader = Reader {
        source,
        bytes: source.as_bytes(),
        tree,
        at: start,
        indent: None,
        wants_json: false,
    };
    if text.starts_with("---") {
        reader.finish_line(start + "---".len())?
    } else {
        reader.next_line(start)?
    }
    let Some(column) = reader.indent else {
        return Some(());
    };
    let root = match reader.byte(reader.at) {
        b'[' | b'{' => reader.flow_value(NONE, 0, 0)?,
        _ => reader.block(column, NONE, 0, None)?,
    };
    require(reader.indent.is_none())?;
    reader.tree.roots.push(root);
    Some(())
}

/// The same, for a `part` that must be one object of strict JSON, with nothing around it.
pub fn json_object(tree: &mut Tree, source: &str, part: Range<usize>) -> Option<()> {
    let text = &source[part.clone()];
    // A string may not have a tab.
    require(
        text.starts_with('{')
            && is_ordinary(text)
            && memchr::memchr(b'\t', text.as_bytes()).is_none(),
    )?;
    let source = &source[..part.end];
    let mut reader = Reader {
        source,
        bytes: source.as_bytes(),
        tree,
        at: part.start,
        indent: None,
        wants_json: true,
    };
    let root = reader.flow(NONE, 0, 0)?;
    require(reader.tree.node(root).span().end == part.end)?;
    reader.tree.roots.push(root);
    Some(())
}

/// A list or map that is being read.
struct Open {
    id: NodeId,
    first: u32,
    last: u32,
    /// One bit for each key so far, picked by its digest. Only where two keys share one can a key be there twice.
    key_bits: u64,
    may_have_duplicates: bool,
}

impl Reader<'_> {
    #[inline(always)]
    fn open(&mut self, kind: Kind, style: Style, parent: u32, depth: usize) -> Option<Open> {
        require(depth < MAX_DEPTH)?;
        let id = self
            .tree
            .push(Slot::new(kind, style, self.at..self.at, parent));
        Some(Open {
            id,
            first: NONE,
            last: NONE,
            key_bits: 0,
            may_have_duplicates: false,
        })
    }

    #[inline(always)]
    fn key(&mut self, map: &mut Open, key: Token) -> Option<Key> {
        let quotes = usize::from(key.style != Style::Plain);
        let range = key.start + quotes..key.end - quotes;
        let text = &self.bytes[range.clone()];
        require(text.len() < MAX_KEY)?;
        if !key.is_verbatim {
            require(!text.contains(&b'\n'))?;
            map.may_have_duplicates = true;
            return self.scalar(key, map.id.0, 0).map(Key::Node);
        }
        let bit = 1 << (digest(text) % 64);
        map.may_have_duplicates |= map.key_bits & bit != 0;
        map.key_bits |= bit;
        Some(Key::Written(range))
    }

    #[inline(always)]
    fn add_child(&mut self, collection: &mut Open, child: NodeId) {
        match std::mem::replace(&mut collection.last, child.0) {
            NONE => collection.first = child.0,
            previous => self.tree.slots.set_next(previous, child.0),
        }
    }

    #[inline(always)]
    fn close(&mut self, collection: Open, end: usize) -> Option<NodeId> {
        self.tree.slots.update(collection.id.0, |slot| {
            (slot.end, slot.link) = (end as u32, collection.first)
        });
        require(
            !(collection.may_have_duplicates && self.tree.node(collection.id).has_duplicate_key()),
        )?;
        Some(collection.id)
    }

    /// A block collection that starts at `at`, in `column`. `first_key` has been scanned already, if it is given.
    fn block(
        &mut self,
        column: usize,
        parent: u32,
        depth: usize,
        mut first_key: Option<Token>,
    ) -> Option<NodeId> {
        let is_list = self.is_indicator(self.at, b'-');
        let mut open = self.open(
            if is_list { Kind::List } else { Kind::Map },
            Style::Block,
            parent,
            depth,
        )?;
        // The `items` of a ResourceList or a List are the only thing that makes one document huge.
        let has_items = is_list && depth == 1 && self.tree.slots.kind(parent) == Kind::Map;
        loop {
            let child = if has_items {
                self.item(column, open.id)?
            } else if is_list {
                self.value(self.at + 1, column, open.id, true, depth + 1)?
            } else {
                let token = match first_key.take() {
                    Some(token) => token,
                    None => self.token(self.at, false)?,
                };
                require(self.is_indicator(token.end, b':'))?;
                let key = self.key(&mut open, token)?;
                let value = self.value(token.end + 1, column, open.id, false, depth + 1)?;
                self.tree.give_key(value, key);
                value
            };
            self.add_child(&mut open, child);
            require(self.indent <= Some(column))?;
            if self.indent < Some(column) || is_list && !self.is_indicator(self.at, b'-') {
                return self.close(open, self.tree.node(child).span().end);
            }
        }
    }

    /// An element of a list at the top of the document. One that this reader cannot take goes to the parser alone.
    fn item(&mut self, column: usize, list: NodeId) -> Option<NodeId> {
        const DEPTH: usize = 2;
        let dash = self.at;
        let progress = self.tree.progress();
        if let Some(item) = self.value(dash + 1, column, list, true, DEPTH) {
            return Some(item);
        }
        self.tree.roll_back(progress);
        self.next_line(lines::next_line(self.source, dash))?;
        while self.indent > Some(column) {
            self.next_line(lines::next_line(self.source, self.at))?;
        }
        parse::element(
            self.tree,
            dash - column..self.at - self.indent.unwrap_or(0),
            list,
            DEPTH,
        )
    }

    /// What follows the `:` or `-` that ends at `opened`, in a collection in `column`.
    #[inline(always)]
    fn value(
        &mut self,
        opened: usize,
        column: usize,
        parent: NodeId,
        in_list: bool,
        depth: usize,
    ) -> Option<NodeId> {
        let has_one_space = self.byte(opened) == b' ' && self.byte(opened + 1) != b' ';
        self.at = if has_one_space {
            opened + 1
        } else {
            self.past_spaces(opened)
        };
        // After a dash or on a line of its own, the value may be a block collection, which is then in this column.
        let mut own_column = in_list.then_some(column + 1 + self.at - opened);
        match self.byte(self.at) {
            b'\n' | b'\r' | b'#' => {
                self.finish_line(opened)?;
                let is_flush_list =
                    !in_list && self.indent == Some(column) && self.is_indicator(self.at, b'-');
                if self.indent <= Some(column) && !is_flush_list {
                    return Some(self.tree.push(Slot::new(
                        Kind::Null,
                        Style::Omitted,
                        opened..opened,
                        parent.0,
                    )));
                }
                own_column = self.indent;
            }
            b'|' | b'>' => return self.block_scalar(column, parent.0),
            _ => {}
        }
        let token = match (self.byte(self.at), own_column) {
            (b'[' | b'{', _) => return self.flow_value(parent.0, depth, column + 1),
            (b'-', Some(own)) if self.is_indicator(self.at, b'-') => {
                return self.block(own, parent.0, depth, None);
            }
            _ => self.token(self.at, false)?,
        };
        if let Some(own) = own_column
            && self.byte(token.end) == b':'
        {
            return self.block(own, parent.0, depth, Some(token));
        }
        let id = self.scalar(token, parent.0, column + 1)?;
        self.finish_line(token.end)?;
        if self.indent > Some(column) && token.style == Style::Plain {
            self.continue_plain(id, column)?;
        }
        Some(id)
    }

    /// A flow collection that is the last thing on its line.
    fn flow_value(&mut self, parent: u32, depth: usize, least: usize) -> Option<NodeId> {
        let id = self.flow(parent, depth, least)?;
        self.finish_line(self.tree.node(id).span().end).map(|()| id)
    }

    /// A list or map in brackets. Any further lines of it must be indented by `least`.
    fn flow(&mut self, parent: u32, depth: usize, least: usize) -> Option<NodeId> {
        let (kind, closing) = if self.byte(self.at) == b'[' {
            (Kind::List, b']')
        } else {
            (Kind::Map, b'}')
        };
        let mut open = self.open(kind, Style::Flow, parent, depth)?;
        self.skip_in_flow(self.at + 1, least)?;
        while self.byte(self.at) != closing {
            if open.last != NONE {
                require(self.byte(self.at) == b',')?;
                self.skip_in_flow(self.at + 1, least)?;
            }
            let mut key = None;
            if kind == Kind::Map {
                let token = self.token_in_flow()?;
                require(!self.wants_json || token.style == Style::Double)?;
                // A plain key has ended at a colon only if a space follows, and JSON needs none.
                require(self.byte(token.end) == b':')?;
                key = Some(self.key(&mut open, token)?);
                self.skip_in_flow(token.end + 1, least)?;
            }
            let child = match self.byte(self.at) {
                b'[' | b'{' => self.flow(open.id.0, depth + 1, least)?,
                _ => self.scalar(self.token_in_flow()?, open.id.0, least)?,
            };
            if let Some(key) = key {
                self.tree.give_key(child, key);
            }
            self.add_child(&mut open, child);
            self.skip_in_flow(self.tree.node(child).span().end, least)?;
        }
        self.close(open, self.at + 1)
    }
}
