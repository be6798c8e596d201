//! Marks on the nodes that have been given a Secret's value, in whatever form. Messages and `--diff` hide them.

use super::slots::flag;
use super::{Change, Node, NodeId, Tree};

impl Tree {
    /// Marks a value or key. `public` is its text without the secret parts, where that is known.
    pub fn conceal(&mut self, change: Change, public: Option<String>) {
        let id = match change {
            Change::Value(id) => id,
            Change::Key(value) => self.key_to_edit(value),
        };
        *self.flags_mut(id) |= flag::SECRET;
        let known = self.concealed.entry(id).or_default();
        *known = public.or(known.take());
    }

    /// Gives a copy the marks that its original has, at any depth.
    pub fn conceal_like(&mut self, copy: NodeId, original: NodeId) {
        let children = self
            .node(copy)
            .children()
            .zip(self.node(original).children());
        let pairs: Vec<_> = children.map(|(new, old)| (new.id(), old.id())).collect();
        for (new, old) in pairs {
            if self.node(old).key() != self.node(old).shown_key() {
                self.conceal(Change::Key(new), None);
            }
            self.conceal_like(new, old);
        }
        if let Some(public) = self.concealed.get(&original).cloned() {
            self.conceal(Change::Value(copy), public);
        }
    }

    /// Marks all that has been edited since the journal had this length.
    pub fn conceal_since(&mut self, length: usize) {
        for index in length..self.journal.len() {
            self.conceal(self.journal[index], None);
        }
    }
}

impl<'t> Node<'t> {
    /// Whether it has been given a Secret's value, or is inside what has.
    pub fn is_concealed(self) -> bool {
        !self.tree.concealed.is_empty() && self.ancestors().any(|node| node.has(flag::SECRET))
    }

    /// Whether it is concealed, or has a key or value inside it that is.
    pub fn holds_concealed(self) -> bool {
        fn inside(node: Node<'_>) -> bool {
            node.is_changed()
                && node.children().any(|child| {
                    child.has(flag::SECRET) || child.key() != child.shown_key() || inside(child)
                })
        }
        !self.tree.concealed.is_empty() && (self.is_concealed() || inside(self))
    }

    /// Its key, unless that is concealed.
    pub fn shown_key(self) -> Option<&'t str> {
        let key = self.key()?;
        let is_concealed = self.key_has(flag::SECRET) || self.parent()?.is_concealed();
        (!is_concealed).then_some(key)
    }

    /// For a concealed value, its text without the secret parts, where that is known.
    pub fn public_text(self) -> Option<&'t str> {
        self.tree.concealed.get(&self.id())?.as_deref()
    }
}
