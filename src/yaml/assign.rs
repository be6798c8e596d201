//! Gives a node a new value with as few edits as will do, so that its comments and layout survive.

use std::collections::{HashMap, HashSet};

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::keys::Key;
use super::{Change, Kind, Node, NodeId, Tree, Value};
use crate::diagnostics::Result;

impl Tree {
    /// Writing what is there already changes nothing. A comment stays with its key or element, while that is there.
    pub fn set(&mut self, id: NodeId, value: &Value) -> Result<()> {
        let node = self.node(id);
        let children: Vec<_> = node.children().map(Node::id).collect();
        let starts_alike = |entries: &[(String, Value)]| {
            node.entries()
                .zip(entries)
                .all(|((old, _), (new, _))| old == new)
        };
        match (value, node.kind()) {
            (Value::Scalar(new, text), old)
                if *new == old && (text == node.text() || old == Kind::Null) =>
            {
                Ok(())
            }
            (Value::List(elements), Kind::List) if !children.is_empty() && node.has_comments() => {
                self.set_elements(id, &children, elements)
            }
            (Value::List(elements), Kind::List) if elements.len() >= children.len() => {
                for (child, element) in children.iter().zip(elements) {
                    self.set(*child, element)?;
                }
                self.append(id, &elements[children.len()..])
            }
            (Value::Map(entries), Kind::Map)
                if entries.len() >= children.len() && starts_alike(entries)
                    || node.has_comments() =>
            {
                self.set_entries(id, entries)
            }
            _ => {
                self.journal.push(Change::Value(id));
                self.replace(id, value)
            }
        }
    }

    /// The keys that stay keep their order, and new ones come last.
    fn set_entries(&mut self, map: NodeId, entries: &[(String, Value)]) -> Result<()> {
        let mut wanted: HashMap<_, _> = entries
            .iter()
            .map(|(key, value)| (key.as_str(), value))
            .collect();
        let old: Vec<_> = self
            .node(map)
            .entries()
            .map(|(key, child)| (child.id(), wanted.remove(key)))
            .collect();
        for (child, value) in old {
            match value {
                Some(value) => self.set(child, value)?,
                None => self.remove(child),
            }
        }
        let new = entries
            .iter()
            .filter(|(key, _)| wanted.contains_key(key.as_str()));
        self.extend(map, new.map(|(key, value)| (Some(key.as_str()), value)))
    }

    /// Pairs the old elements with the new by what they are, not by where they stand.
    fn set_elements(
        &mut self,
        list: NodeId,
        children: &[NodeId],
        elements: &[Value],
    ) -> Result<()> {
        let old_names: Vec<_> = children
            .iter()
            .map(|child| name_of(&self.node(*child).into()))
            .collect();
        let new_names: Vec<_> = elements.iter().map(name_of).collect();
        let were_there: HashSet<_> = old_names.iter().collect();
        let stay: HashSet<_> = new_names.iter().collect();
        let mut previous = None;
        for change in capture_diff_slices(Algorithm::Myers, &old_names, &new_names) {
            let (tag, old, mut new) = change.as_tag_tuple();
            let is_equal = tag == DiffTag::Equal;
            for index in old {
                let child = children[index];
                let has_moved = !is_equal && stay.contains(&old_names[index]);
                // An element that is gone and one that is new in its place are one element, edited.
                let is_edited =
                    !has_moved && !new.is_empty() && !were_there.contains(&new_names[new.start]);
                if is_equal || is_edited {
                    self.set(child, &elements[new.start])?;
                    new.start += 1;
                } else {
                    if has_moved && self.node(child).has_comments() {
                        self.uncommented.push(list);
                    }
                    self.may_have_reshaped = true;
                    self.remove(child);
                }
                previous = Some(child);
            }
            for element in &elements[new] {
                self.may_have_reshaped = true;
                previous = Some(self.add_element(list, previous, element)?);
            }
        }
        Ok(())
    }

    /// Sets the value of `key` in a map, and adds the key if it is new.
    pub fn insert(&mut self, map: NodeId, key: &str, value: &Value) -> Result<()> {
        let map = self.node(map);
        match map.get(key) {
            Some(old) => self.set(old.id(), value),
            None if map.kind() == Kind::Map => self.extend(map.id(), [(Some(key), value)]),
            None => self.set(map.id(), &Value::map([(key, value.clone())])),
        }
    }

    /// Adds elements to a list. Any other node becomes a list of them.
    pub fn append(&mut self, list: NodeId, elements: &[Value]) -> Result<()> {
        match self.node(list).kind() {
            Kind::List => self.extend(list, elements.iter().map(|element| (None, element))),
            _ => self.set(list, &Value::List(elements.to_vec())),
        }
    }

    /// The caller sees to it that the keys stay distinct.
    pub fn rename_key(&mut self, value: NodeId, key: &str) -> Result<()> {
        let node = self.node(value);
        if node.key_text() == key && node.key_slot().kind == Kind::String {
            return Ok(());
        }
        let id = self.key_to_edit(value);
        self.keep_out_of_merge(value);
        self.mark(value, 0);
        self.journal.push(Change::Key(value));
        self.replace(id, &key.into())?;
        self.give_key(value, Key::Node(id));
        Ok(())
    }
}

/// What makes an element the same one in another version of its list.
fn name_of(element: &Value) -> String {
    element.get("name").unwrap_or(element).to_json()
}
