//! One planned expansion.

use crate::diagnostics::Result;
use crate::path::{Action, Writes};
use crate::resource::{Edit, Reason, Resources};
use crate::yaml::{Change as Place, Value};

/// The new value or key of a node.
pub struct Change {
    pub place: Place,
    pub new: Expanded,
}

/// What a string has expanded to.
pub struct Expanded {
    pub value: Value,
    /// If a Secret has given part of it, the text without that part.
    pub public_text: Option<String>,
}

impl Change {
    pub fn apply(self, resources: &mut Resources, done: &mut Writes) -> Result<()> {
        let action = match self.place {
            Place::Value(node) => {
                done.add(node);
                Action::Set(node, self.new.value)
            }
            Place::Key(node) => {
                Action::SetKey(node, self.new.value.text().unwrap_or_default().to_owned())
            }
        };
        resources.apply(Edit {
            action,
            reason: Reason::Placeholder,
        })?;
        if self.new.public_text.is_some() {
            resources.tree.conceal(self.place, self.new.public_text);
        }
        Ok(())
    }
}
