//! A key that a map has twice. With one value, readers see only the first, and an edit reaches both.

use std::collections::{HashMap, HashSet};

use super::slots::flag;
use super::{Node, NodeId, SyntaxError, Tree, Value, lines};
use crate::diagnostics::Result;

impl Node<'_> {
    pub(super) fn has_duplicate_key(self) -> bool {
        // Most maps are so small that a set would cost more than it saves.
        const FEW: usize = 8;
        let mut few = [""; FEW];
        let mut many = None::<HashSet<_>>;
        for (index, (key, _)) in self.entries().enumerate() {
            if few[..FEW.min(index)].contains(&key) {
                return true;
            }
            if index < FEW {
                few[index] = key;
            } else if !many.get_or_insert_default().insert(key) {
                return true;
            }
        }
        false
    }
}

impl Tree {
    /// Hides each later value of a key in `map`. Returns the first two values of one key that differ.
    pub(super) fn hide_duplicates(&mut self, map: NodeId) -> Option<(NodeId, NodeId)> {
        let mut firsts = HashMap::new();
        let mut pairs = Vec::new();
        for (key, value) in self.node(map).entries() {
            let (first, data) = firsts.entry(key).or_insert_with(|| (value.id(), None));
            if *first != value.id() {
                if *data.get_or_insert_with(|| Value::from(self.node(*first)).to_json())
                    != Value::from(value).to_json()
                {
                    return Some((*first, value.id()));
                }
                pairs.push((*first, value.id()));
            }
        }
        for (_, duplicate) in &pairs {
            *self.flags_mut(*duplicate) |= flag::DUPLICATE;
        }
        self.duplicates.extend(pairs);
        None
    }

    /// Does to each duplicate what has been done to the value that readers see. Outer duplicates come first.
    pub(super) fn update_duplicates(&mut self) -> Result<()> {
        for (first, duplicate) in self.duplicates.clone().into_iter().rev() {
            let first = self.node(first);
            if first.is_removed() {
                self.remove(duplicate);
            } else if first.is_changed() {
                let key = first.key_text().to_owned();
                let value = Value::from(first);
                self.set(duplicate, &value)?;
                if key != self.node(duplicate).key_text() {
                    self.rename_key(duplicate, &key)?;
                }
            }
        }
        Ok(())
    }
}

/// The error for two different values of one key.
pub(super) fn conflict(first: Node<'_>, second: Node<'_>) -> SyntaxError {
    let objects = || {
        second
            .ancestors()
            .skip(1)
            .filter(|above| above.get("kind").is_some())
    };
    let object = objects()
        .find(|object| object.get("metadata").is_some())
        .or(objects().last());
    let subject = match object {
        Some(object) => {
            let name = [
                object.text_at(&["kind"]),
                object.text_at(&["metadata", "name"]),
            ]
            .join("/");
            format!(
                "{}: {}",
                name.trim_end_matches('/'),
                second.path(object.id())
            )
        }
        None => second.key_text().to_owned(),
    };
    let cause = format!(
        "duplicate key, with another value than on line {}",
        lines::line_number(&first.tree.source, first.offset())
    );
    SyntaxError {
        subject: Some(subject),
        ..SyntaxError::at(&second.tree.source, second.offset(), cause)
    }
}
