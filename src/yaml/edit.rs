//! Makes and replaces nodes, within the limit on growth. That touches no text: the writer does.

use std::sync::Arc;

use super::keys::Key;
use super::limits::too_deep;
use super::slots::{NONE, Slot, Style, flag};
use super::{Change, Kind, MAX_DEPTH, Node, NodeId, Tree, Value};
use crate::diagnostics::{Problem, Result};

/// Aliases and edits together may add this much, and eight times the source.
const GROWTH_MIB: usize = 128;
/// What a node counts for, beside its text. It covers the copies that are made on its way into the tree.
const NODE_COST: usize = 256;
/// What it still counts for once it has been replaced, since its slot is never used again.
const UNLINKED_COST: usize = 32;

impl Tree {
    /// Gives a node a new value as a whole.
    pub(super) fn replace(&mut self, id: NodeId, value: &Value) -> Result<()> {
        let node = self.node(id);
        let depth = if value.kind().is_collection() {
            node.ancestors().count() - 1
        } else {
            0
        };
        let is_new = node.is_added() || node.kind() == Kind::Null && !node.is_changed();
        let has_collection = node.kind().is_collection() || value.kind().is_collection();
        if node.style() == Style::Folded && !node.has(flag::REPLACED) {
            self.unfolded.insert(id, node.text().to_owned());
        }
        self.may_have_reshaped |= has_collection && !is_new;
        self.spellings.remove(&id);
        self.last_added = None;
        *self.flags_mut(id) &= !flag::MERGING;
        self.mark(id, flag::REPLACED);
        self.release(id);
        self.fill(id, value, depth)
    }

    /// Frees the texts at and below a node that is being replaced, and takes them off the growth.
    fn release(&mut self, id: NodeId) {
        let node = self.node(id);
        if !node.kind().is_collection() {
            let link = node.slot().link;
            let length = node.text().len();
            self.growth -= length as isize;
            if let Some(text) = self.texts.get_mut(link as usize) {
                *text = Arc::default();
            }
            return;
        }
        let is_map = node.kind() == Kind::Map;
        for child in node.children().map(Node::id).collect::<Vec<_>>() {
            self.growth -= (NODE_COST - UNLINKED_COST) as isize * if is_map { 2 } else { 1 };
            self.release(child);
        }
    }

    /// Has the writer spell a scalar that has just been set like this, quotes included, if that reads back right.
    pub fn spell(&mut self, id: NodeId, written: String) {
        self.spellings.insert(id, written);
    }

    /// If not, then each scalar, list and map of the source that is still there is still one.
    pub fn may_have_reshaped(&self) -> bool {
        self.may_have_reshaped
    }

    /// Adds a document after the last, and returns its root.
    pub fn add_document(&mut self, value: &Value) -> Result<NodeId> {
        self.terminate(self.source.len());
        let root = self.build(value, NONE, 0)?;
        self.journal.push(Change::Value(root));
        self.roots.push(root);
        Ok(root)
    }

    /// Adds a document before the first or, with a `list`, an element before that list's first. Returns the new node.
    pub fn prepend(&mut self, list: Option<NodeId>, value: &Value) -> Result<NodeId> {
        let Some(list) = list else {
            let root = self.build(value, NONE, 0)?;
            self.journal.push(Change::Value(root));
            self.roots.insert(0, root);
            return Ok(root);
        };
        if self.node(list).linked().next().is_none() && !self.node(list).has_comments() {
            self.journal.push(Change::Value(list));
            self.replace(list, &Value::List(vec![value.clone()]))?;
            return Ok(NodeId(self.node(list).slot().link));
        }
        self.add_element(list, None, value)
    }

    /// Adds an element after `previous`, or first, to a list that has some. Returns the new node.
    pub(super) fn add_element(
        &mut self,
        list: NodeId,
        mut previous: Option<NodeId>,
        value: &Value,
    ) -> Result<NodeId> {
        let next = previous.map_or(self.node(list).slot().link, |previous| {
            self.slots.next(previous.0)
        });
        let element = self.build(value, list.0, self.node(list).ancestors().count())?;
        self.link(list, &mut previous, element);
        self.slots.set_next(element.0, next);
        self.journal.push(Change::Value(element));
        self.mark(list, 0);
        if next == NONE {
            self.terminate(self.node(list).span().end);
        }
        Ok(element)
    }

    /// Has the writer read this node back on its own, so that a change costs its item and not the whole document.
    pub fn mark_item(&mut self, id: NodeId) {
        *self.flags_mut(id) |= flag::ITEM;
    }

    /// Adds entries to a map, or with no keys, elements to a list.
    pub(super) fn extend<'v>(
        &mut self,
        id: NodeId,
        more: impl IntoIterator<Item = (Option<&'v str>, &'v Value)>,
    ) -> Result<()> {
        let mut more = more.into_iter().peekable();
        if more.peek().is_none() {
            return Ok(());
        }
        let node = self.node(id);
        let depth = node.ancestors().count();
        let end = node.span().end;
        let mut last = self.last_member(id);
        // Empty brackets become a block, unless that would lose a comment between them.
        let becomes_block = last.is_none() && !node.has_comments();
        self.mark(id, if becomes_block { flag::REPLACED } else { 0 });
        self.terminate(end);
        for (key, value) in more {
            self.adopt(id, &mut last, key, value, depth)?;
            self.journal.extend(last.map(Change::Value));
        }
        self.last_added = last;
        Ok(())
    }

    /// The last member that a collection has or has had.
    pub fn last_member(&self, id: NodeId) -> Option<NodeId> {
        let known = self
            .last_added
            .filter(|last| self.slots.parent(last.0) == id.0 && self.slots.next(last.0) == NONE);
        known.or_else(|| self.node(id).linked().last().map(Node::id))
    }

    fn terminate(&mut self, adding_at: usize) {
        if let Some(last) = self.unterminated
            && adding_at == self.source.len()
        {
            self.mark(last, flag::REPLACED);
        }
    }

    pub(super) fn mark(&mut self, id: NodeId, flags: u16) {
        *self.flags_mut(id) |= flags;
        let mut index = id.0;
        while index != NONE && self.slots.flags(index) & flag::DIRTY == 0 {
            *self.slots.flags_mut(index) |= flag::DIRTY;
            index = self.slots.parent(index);
        }
    }

    fn adopt(
        &mut self,
        id: NodeId,
        last: &mut Option<NodeId>,
        key: Option<&str>,
        value: &Value,
        depth: usize,
    ) -> Result<()> {
        let key = key
            .map(|key| self.build(&key.into(), id.0, depth))
            .transpose()?;
        let child = self.build(value, id.0, depth)?;
        if let Some(key) = key {
            self.give_key(child, Key::Node(key));
        }
        self.link(id, last, child);
        Ok(())
    }

    fn build(&mut self, value: &Value, parent: u32, depth: usize) -> Result<NodeId> {
        let kind = Kind::Null;
        let style = Style::Plain;
        let flags = flag::ADDED | flag::DIRTY;
        let id = self.push(Slot {
            start: 0,
            end: 0,
            parent,
            next: NONE,
            link: NONE,
            kind,
            style,
            flags,
        });
        self.spend(NODE_COST)?;
        self.fill(id, value, depth).map(|()| id)
    }

    fn fill(&mut self, id: NodeId, value: &Value, depth: usize) -> Result<()> {
        if value.kind().is_collection() && depth >= MAX_DEPTH {
            return Err(Problem::new(too_deep()));
        }
        self.spend(value.text().map_or(0, str::len))?;
        let link = value.text().map_or(NONE, |_| self.texts.len() as u32);
        self.texts.extend(value.text().map(Arc::from));
        self.slots
            .update(id.0, |slot| (slot.kind, slot.link) = (value.kind(), link));
        let mut last = None;
        let elements = value.elements().iter().map(|element| (None, element));
        let entries = value
            .entries()
            .iter()
            .map(|(key, value)| (Some(key.as_str()), value));
        for (key, value) in elements.chain(entries) {
            self.adopt(id, &mut last, key, value, depth + 1)?;
        }
        Ok(())
    }

    /// Expands an alias. The copy shares the original's span, but no entry of `texts`, since an edit frees that.
    pub(super) fn copy(&mut self, original: NodeId, parent: u32, depth: usize) -> Result<NodeId> {
        let node = self.node(original);
        let slot = node.slot();
        let cost = NODE_COST + node.text().len();
        let children: Vec<_> = node.children().map(|child| child.id()).collect();
        if slot.kind.is_collection() && depth >= MAX_DEPTH {
            return Err(Problem::new(too_deep()));
        }
        self.spend(cost)?;
        let id = self.push(Slot {
            parent,
            next: NONE,
            flags: slot.flags & flag::TAGGED,
            ..slot
        });
        if slot.kind.is_collection() {
            self.slots.update(id.0, |slot| slot.link = NONE);
        } else if slot.link != NONE {
            self.store(id, self.texts[slot.link as usize].clone());
        }
        let mut last = None;
        for child in children {
            let child = self.copy_member(child, id.0, depth + 1)?;
            self.link(id, &mut last, child);
        }
        Ok(id)
    }

    /// Copies an element, or a value with its key.
    pub(super) fn copy_member(
        &mut self,
        original: NodeId,
        parent: u32,
        depth: usize,
    ) -> Result<NodeId> {
        let id = self.copy(original, parent, depth)?;
        if self.node(original).is_in_map() {
            let key = match self.node(original).key_place() {
                Key::Node(key) => Key::Node(self.copy(key, parent, depth)?),
                Key::Written(text) => {
                    self.spend(NODE_COST + text.len())?;
                    Key::Written(text)
                }
            };
            self.give_key(id, key);
        }
        Ok(id)
    }

    fn spend(&mut self, cost: usize) -> Result<()> {
        self.growth += cost as isize;
        if self.growth <= ((GROWTH_MIB << 20) + 8 * self.source.len()) as isize {
            return Ok(());
        }
        let cause =
            format!("the data grows past the limit of {GROWTH_MIB} MiB plus eight times the input");
        Err(Problem::too_large(cause).help("look for a value that is copied into itself"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Puts `{a: 0}` first in the list `l`, or in the stream, and removes each map that has the key `gone`.
    fn with_first(text: &str) -> String {
        let mut tree = Tree::parse(text.to_owned()).unwrap();
        let list = tree.documents().find_map(|root| root.get("l"));
        let members: Vec<_> =
            list.map_or(tree.documents().collect(), |list| list.children().collect());
        let members: Vec<_> = members
            .into_iter()
            .map(|member| (member.id(), member.get("gone").is_some()))
            .collect();
        tree.prepend(list.map(Node::id), &Value::map([("a", 0.into())]))
            .unwrap();
        for (id, is_gone) in members {
            tree.mark_item(id);
            if is_gone {
                tree.remove(id);
            }
        }
        tree.write().unwrap().to_string()
    }

    #[test]
    fn a_new_first_document_or_element_leaves_the_others_as_they_are() {
        for (old, new) in [
            ("# about\nb: 1\n", "a: 0\n---\n# about\nb: 1\n"),
            ("\u{feff}---\r\nb: 1\r\n", "\u{feff}a: 0\r\n---\r\nb: 1\r\n"),
            (
                "%YAML 1.2\n---\nb: 1\n",
                "a: 0\n...\n%YAML 1.2\n---\nb: 1\n",
            ),
            ("gone: 1\n---\nb: 1\n", "a: 0\n---\nb: 1\n"),
            ("gone: 1\n", "a: 0\n"),
            (
                "l:\n  - b: 1 # own\n  - c: 1\n",
                "l:\n  - a: 0\n  - b: 1 # own\n  - c: 1\n",
            ),
            ("l:\n- gone: 1\n- c: 1\n", "l:\n- a: 0\n- c: 1\n"),
            (
                r#"{"l": [{"b": 1}, {"c": 1}]}"#,
                r#"{"l": [{"a": 0}, {"b": 1}, {"c": 1}]}"#,
            ),
            ("l: []\n", "l:\n- a: 0\n"),
        ] {
            assert_eq!(with_first(old), new);
        }
    }
}
