//! The keys of maps. Nearly every key is a short word just before its value, and is only noted in that value's slot.
//!
//! Any other has a node of its own: one with escapes, an anchor or a tag, one far from its value, and one that is edited.

use std::ops::Range;

use super::indexes::By;
use super::key_note::KeyNote;
use super::long::SHORT;
use super::slots::{NONE, Slot, Style, flag};
use super::{Kind, Node, NodeId, Tree, scalar};

/// A key that has been read or made, and waits for its value.
pub(super) enum Key {
    /// The source has its text in this range, with or without quotes around it.
    Written(Range<usize>),
    Node(NodeId),
}

/// A number that tells most keys of a map apart, and that costs little to find.
#[inline(always)]
pub(super) fn digest(key: &[u8]) -> u16 {
    let first = key.first().copied().unwrap_or(0);
    let last = key.last().copied().unwrap_or(0);
    u16::from(first) * 5 + u16::from(last) * 67 + u16::from(key.len() as u8)
}

impl Tree {
    /// Makes `value` the value of a key. Its slot must have its final start.
    #[inline(always)]
    pub(super) fn give_key(&mut self, value: NodeId, key: Key) {
        if let Key::Written(text) = &key {
            let digest = digest(&self.source.as_bytes()[text.clone()]);
            if let Some(note) = KeyNote::before(self.slots.start(value.0), text, digest) {
                return self.slots.set_key(value.0, note);
            }
        }
        self.give_key_node(value, key);
    }

    fn give_key_node(&mut self, value: NodeId, key: Key) -> NodeId {
        let id = match key {
            Key::Node(id) => id,
            Key::Written(text) => self.push(self.slot_of_key(value, text)),
        };
        let digest = digest(self.node(id).bytes());
        let is_before = id.0 + 1 == value.0;
        self.slots
            .set_key(value.0, KeyNote::of_node(is_before, digest));
        if !is_before {
            self.key_nodes.insert(value, id);
        }
        id
    }

    /// The node of a value's key, for an edit. The key gets one if it has none.
    pub(super) fn key_to_edit(&mut self, value: NodeId) -> NodeId {
        match self.node(value).key_place() {
            Key::Node(id) => id,
            written => self.give_key_node(value, written),
        }
    }

    /// The slot that a key with this text has, or would have.
    fn slot_of_key(&self, value: NodeId, text: Range<usize>) -> Slot {
        let map = self.slots.parent(value.0);
        let quoted = match self.source.as_bytes().get(text.end) {
            Some(b'"') => Style::Double,
            Some(b'\'') => Style::Single,
            _ => {
                let kind = scalar::kind_of(&self.source[text.clone()]);
                return Slot::new(kind, Style::Plain, text, map);
            }
        };
        Slot::new(Kind::String, quoted, text.start - 1..text.end + 1, map)
    }
}

impl<'t> Node<'t> {
    /// Whether a map holds it, so that it has a key.
    #[inline]
    pub fn is_in_map(self) -> bool {
        self.tree.slots.key(self.id().0).exists()
    }

    /// The key under which a map holds this value.
    #[inline]
    pub fn key(self) -> Option<&'t str> {
        self.is_in_map().then(|| self.key_text())
    }

    /// The value of a key, if this is a map that has it.
    #[inline]
    pub fn get(self, key: &str) -> Option<Self> {
        self.find(key, digest(key.as_bytes()))
    }

    /// This is the hottest loop of every function. The digest spares it a visit to the source for each other key.
    fn find(self, key: &str, digest: u16) -> Option<Self> {
        let slots = &self.tree.slots;
        let mut index = self.first_value();
        for _ in 0..=SHORT {
            if index == NONE {
                return None;
            }
            let value = self.tree.node(NodeId(index));
            if slots.key(index).digest == digest
                && value.key_bytes() == key.as_bytes()
                && !value.has(flag::HIDDEN)
            {
                return Some(value);
            }
            index = slots.next(index);
        }
        self.find_in_long_map(key)
    }

    #[inline(never)]
    fn find_in_long_map(self, key: &str) -> Option<Self> {
        let Some(index) = self.index_by(By::Key) else {
            let digest = digest(key.as_bytes());
            return self.children().find(|value| {
                self.tree.slots.key(value.id().0).digest == digest && value.key_text() == key
            });
        };
        Some(self.tree.node(NodeId(*index.get(key)?.first()?)))
    }

    /// This and the methods below are for a value of a map.
    #[inline(always)]
    pub(super) fn key_text(self) -> &'t str {
        match self.key_place() {
            Key::Written(text) => &self.tree.source[text],
            Key::Node(id) => self.tree.node(id).text_of_any_style(),
        }
    }

    /// The bytes of `key_text`, for a comparison. They cost less to get.
    #[inline(always)]
    pub(super) fn key_bytes(self) -> &'t [u8] {
        match self.key_place() {
            Key::Written(text) => &self.tree.source.as_bytes()[text],
            Key::Node(id) => self.tree.node(id).text_of_any_style().as_bytes(),
        }
    }

    #[inline(always)]
    pub(super) fn key_place(self) -> Key {
        let slots = &self.tree.slots;
        let index = self.id().0;
        match slots.key(index).text(slots.start(index)) {
            Some(text) => Key::Written(text),
            None => Key::Node(self.own_key_node()),
        }
    }

    #[inline(never)]
    fn own_key_node(self) -> NodeId {
        let id = self.id();
        match self.tree.slots.key(id.0).has_node_before() {
            true => NodeId(id.0 - 1),
            false => self.tree.key_nodes[&id],
        }
    }

    /// How the source spells the key, and what edits have done to it.
    pub(super) fn key_slot(self) -> Slot {
        match self.key_place() {
            Key::Written(text) => self.tree.slot_of_key(self.id(), text),
            Key::Node(id) => self.tree.node(id).slot(),
        }
    }

    pub(super) fn key_has(self, flags: u16) -> bool {
        matches!(self.key_place(), Key::Node(id) if self.tree.node(id).has(flags))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_found_renamed_and_written_however_the_source_spells_it() {
        let long = "k".repeat(300);
        let comment = "#".repeat(300);
        for (key, text) in [
            ("a", "a: [1]\n".to_owned()),
            ("a", "'a': [1]\n".to_owned()),
            ("", "\"\": [1]\n".to_owned()),
            ("a\"b", "\"a\\\"b\": [1]\n".to_owned()),
            ("a", "&anchor a: [1]\n".to_owned()),
            ("80", "!!str 80: [1]\n".to_owned()),
            ("a", format!("a:\n  {comment}\n  - 1\n")),
            (&long, format!("{long}: [1]\n")),
        ] {
            let mut tree = Tree::parse(format!("z: 0\n{text}")).unwrap();
            let root = tree.documents().next().unwrap().id();
            let value = tree.node(root).get(key).unwrap();
            assert_eq!(value.key(), Some(key));
            assert_eq!(value.children().next().unwrap().key(), None);

            let value = value.id();
            tree.rename_key(value, "new").unwrap();
            assert!(tree.node(root).get(key).is_none(), "{text}");
            assert_eq!(tree.node(root).get("new").unwrap().id(), value);
            let read = Tree::parse(tree.write().unwrap().to_string()).unwrap();
            let data = crate::yaml::Value::from(read.documents().next().unwrap());
            assert_eq!(data.to_json(), r#"{"z":0,"new":[1]}"#);
        }
    }

    #[test]
    fn keys_with_one_digest_are_told_apart() {
        assert_eq!(digest(b"cat"), digest(b"cut"));
        let tree = Tree::parse("{cat: 1, cut: 2}".to_owned()).unwrap();
        let map = tree.documents().next().unwrap();
        assert_eq!(map.text_at(&["cut"]), "2");
        assert!(map.get("cot").is_none());
    }
}
