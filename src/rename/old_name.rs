//! A name that a step has taken away, and a place at which the output still has it.

use crate::graph::Text;
use crate::yaml::NodeId;

/// What a name stood for. That decides where the output is searched for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Named {
    /// A public host.
    Host,
    /// A Service with its namespace, as in `db.shop`.
    Address,
    /// A Service alone.
    Service,
    /// A namespace that is left empty.
    Namespace,
    /// A Secret or a ConfigMap.
    Data,
    /// A StatefulSet, whose pods are numbered.
    StatefulSet,
    /// A Service that gives its name to a monitor's job.
    Job,
}

/// One name that no longer leads where it did.
#[derive(Clone)]
pub struct OldName {
    pub named: Named,
    /// In lower case.
    pub name: String,
    /// What has taken its place.
    pub new_name: String,
    /// The root of the item that had the name, or that makes the object which had it.
    pub item: Option<NodeId>,
    /// The kind of the object. Empty for a host and for a namespace.
    pub kind: String,
    /// What a message calls the object.
    pub meaning: String,
}

impl OldName {
    /// The old name of a host or a namespace.
    pub fn without_object(named: Named, name: &str, new_name: &str, meaning: String) -> Self {
        Self {
            named,
            name: name.to_owned(),
            new_name: new_name.to_owned(),
            item: None,
            kind: String::new(),
            meaning,
        }
    }
}

/// One place at which the output has an old name.
#[derive(Debug)]
pub struct Hit {
    /// The root of the item.
    pub item: NodeId,
    pub field: NodeId,
    pub text: Text,
    /// Where the name starts in that text.
    pub start: usize,
    pub named: Named,
    /// As the old name spells it.
    pub name: String,
}
