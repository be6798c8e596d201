//! The one way in which a function changes the resources: an action, with the reason for it.

use std::fmt;
use std::sync::Arc;

use crate::path::Action;
use crate::yaml::{NodeId, Value};

/// Why an edit is made.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// This part of the config, such as `replacements.2`, asks for just this edit.
    Rule(Arc<String>),
    /// An object gets a new name or namespace.
    Identity,
    /// A mention follows the object or namespace that it means.
    Mention,
    /// A public host gets a new name.
    Host,
    /// A placeholder is filled in.
    Placeholder,
    /// A copy has to differ from its original.
    Copy,
    /// kustomize or kpt needs it in the annotations that they keep.
    Bookkeeping,
}

impl Reason {
    /// For an edit that a part of the config asks for.
    pub fn rule(key: impl Into<String>) -> Self {
        Self::Rule(Arc::new(key.into()))
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rule(key) => key,
            Self::Identity => "the object's new name or namespace",
            Self::Mention => "follows a rename",
            Self::Host => "a new host",
            Self::Placeholder => "a variable",
            Self::Copy => "a copy differs from its original here",
            Self::Bookkeeping => "for kustomize or kpt",
        })
    }
}

/// One change to the resources, which is planned first and made later.
pub struct Edit {
    pub action: Action,
    pub reason: Reason,
}

impl Edit {
    /// Replaces a field's value.
    pub fn set(field: NodeId, value: impl Into<Value>, reason: Reason) -> Self {
        Self {
            action: Action::Set(field, value.into()),
            reason,
        }
    }

    /// Gives a map a key, or a new value for it.
    pub fn insert(map: NodeId, key: &str, value: impl Into<Value>, reason: Reason) -> Self {
        Self {
            action: Action::Insert(map, key.to_owned(), value.into()),
            reason,
        }
    }

    /// Takes a field or an element out.
    pub fn remove(field: NodeId, reason: Reason) -> Self {
        Self {
            action: Action::Remove(field),
            reason,
        }
    }
}

/// An edit that has been made.
#[derive(Clone)]
pub struct Applied {
    /// The field that has the new value or key, or that has been removed. For a whole item, that is its root.
    pub field: NodeId,
    /// It gives the field a whole value, and does not only change a part of its text.
    pub is_whole: bool,
    /// It adds or removes an item.
    pub is_item: bool,
    pub reason: Reason,
}
