//! Makes edits, and keeps the record of them.

use super::collection::Resources;
use super::edit::{Applied, Edit, Reason};
use crate::diagnostics::Result;
use crate::path::{Action, Writes};
use crate::yaml::{NodeId, Value};

impl Resources {
    /// Makes an edit, and returns the field that it has changed.
    pub fn apply(&mut self, edit: Edit) -> Result<NodeId> {
        let field = edit.action.apply(&mut self.tree)?;
        self.applied.push(Applied {
            field,
            is_whole: !matches!(edit.action, Action::Parts(..)),
            is_item: false,
            reason: edit.reason,
        });
        Ok(field)
    }

    /// Adds a resource at the end, in the form that the input has, and returns its root.
    pub fn add(&mut self, resource: Value, reason: Reason) -> Result<NodeId> {
        let root = match self.list {
            Some(list) => Action::Append(list, resource).apply(&mut self.tree)?,
            None => self.tree.add_document(&resource)?,
        };
        self.items.push(root);
        self.note_item(root, reason);
        Ok(root)
    }

    /// Adds a resource before all others.
    pub fn add_first(&mut self, resource: &Value, reason: Reason) -> Result<()> {
        let root = self.tree.prepend(self.list, resource)?;
        self.items.insert(0, root);
        self.note_item(root, reason);
        Ok(())
    }

    fn note_item(&mut self, root: NodeId, reason: Reason) {
        self.applied.push(Applied {
            field: root,
            is_whole: true,
            is_item: true,
            reason,
        });
        self.reorder();
    }

    /// Writes an item anew before all others.
    pub fn move_first(&mut self, root: NodeId, reason: &Reason) -> Result<()> {
        self.add_first(&self.tree.node(root).into(), reason.clone())?;
        self.tree.conceal_like(self.items[0], root);
        self.remove(&[root], reason);
        Ok(())
    }

    /// Takes items out of the output, each with the comment above it.
    pub fn remove(&mut self, roots: &[NodeId], reason: &Reason) {
        for root in roots {
            self.tree.remove_with_comment(*root);
            self.note_item(*root, reason.clone());
        }
        self.items
            .retain(|root| !self.tree.node(*root).is_removed());
    }

    /// Lets `look` see the resources with these removed items among them again.
    pub fn with_removed(&mut self, roots: &[NodeId], look: impl FnOnce(&Self)) {
        let count = self.items.len();
        self.items.extend(roots);
        self.reorder();
        look(self);
        self.items.truncate(count);
        self.reorder();
    }

    /// The edits of all steps so far, in order.
    pub fn edits(&self) -> &[Applied] {
        &self.applied
    }

    /// What the step is called that has made the edit with this number.
    pub fn step_of_edit(&self, number: usize) -> &str {
        let mut steps = self.step_labels.iter().rev();
        let step = steps.find(|(first_edit, _)| *first_edit <= number);
        step.map_or("", |(_, label)| label)
    }

    /// The fields that the step's config has asked for in so many words, and that did not merely follow.
    pub fn written_by_rules(&self) -> Writes {
        let mut writes = Writes::default();
        for edit in self.applied[self.first_edit..]
            .iter()
            .filter(|edit| matches!(edit.reason, Reason::Rule(_)))
        {
            writes.add(edit.field);
        }
        writes
    }
}
