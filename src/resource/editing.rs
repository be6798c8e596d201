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
            reason: edit.reason,
        });
        Ok(field)
    }

    /// Adds a resource at the end, in the form that the input has.
    pub fn add(&mut self, resource: Value, reason: Reason) -> Result<()> {
        let root = match self.list {
            Some(list) => Action::Append(list, resource).apply(&mut self.tree)?,
            None => self.tree.add_document(&resource)?,
        };
        self.items.push(root);
        self.applied.push(Applied {
            field: root,
            is_whole: true,
            reason,
        });
        self.reorder();
        Ok(())
    }

    /// Adds a resource before all others.
    pub fn add_first(&mut self, resource: &Value, reason: Reason) -> Result<()> {
        let root = self.tree.prepend(self.list, resource)?;
        self.items.insert(0, root);
        self.applied.push(Applied {
            field: root,
            is_whole: true,
            reason,
        });
        self.reorder();
        Ok(())
    }

    /// Writes an item anew before all others.
    pub fn move_first(&mut self, root: NodeId, reason: &Reason) -> Result<()> {
        self.add_first(&self.tree.node(root).into(), reason.clone())?;
        self.tree.conceal_like(self.items[0], root);
        self.remove(&[root], reason)
    }

    /// Takes items out of the output.
    pub fn remove(&mut self, roots: &[NodeId], reason: &Reason) -> Result<()> {
        for root in roots {
            self.apply(Edit::remove(*root, reason.clone()))?;
        }
        self.items
            .retain(|root| !self.tree.node(*root).is_removed());
        self.reorder();
        Ok(())
    }

    /// The edits of all steps so far, in order.
    pub fn edits(&self) -> &[Applied] {
        &self.applied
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
