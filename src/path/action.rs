//! What an edit does to a tree, which may be the input's or an embedded file's.

use std::collections::HashSet;

use crate::diagnostics::Result;
use crate::embedded::{Part, spliced};
use crate::yaml::{Node, NodeId, Tree, Value};

/// One planned change to the tree.
#[derive(Debug)]
pub enum Action {
    /// Replaces a node's value.
    Set(NodeId, Value),
    /// Replaces parts of a string. In an embedded file, the rest keeps its spelling.
    Parts(NodeId, Vec<Part>),
    /// Replaces the key under which a map holds this value.
    SetKey(NodeId, String),
    /// Sets a key of a map.
    Insert(NodeId, String, Value),
    /// Adds an element to a list.
    Append(NodeId, Value),
    /// Adds an element in front of a list's own.
    Prepend(NodeId, Value),
    /// Takes a field or an element out.
    Remove(NodeId),
    /// The same, with the comment that stands right above it.
    RemoveWithComment(NodeId),
}

impl Action {
    /// Makes the change, and returns the node that it has changed or made.
    pub fn apply(&self, tree: &mut Tree) -> Result<NodeId> {
        Ok(match self {
            Self::Set(node, value) => {
                tree.set(*node, value)?;
                *node
            }
            Self::Parts(node, parts) => {
                tree.set(
                    *node,
                    &spliced(tree.node(*node).text(), parts.clone()).into(),
                )?;
                *node
            }
            Self::SetKey(node, key) => {
                tree.rename_key(*node, key)?;
                *node
            }
            Self::Remove(node) => {
                tree.remove(*node);
                *node
            }
            Self::RemoveWithComment(node) => {
                tree.remove_with_comment(*node);
                *node
            }
            Self::Prepend(list, value) => tree.prepend(Some(*list), value)?,
            Self::Insert(map, key, value) => {
                tree.insert(*map, key, value)?;
                tree.node(*map).get(key).map_or(*map, Node::id)
            }
            Self::Append(list, value) => {
                tree.append(*list, std::slice::from_ref(value))?;
                tree.last_member(*list).unwrap_or(*list)
            }
        })
    }
}

/// The fields that one step has written. The tree cannot tell: its marks also show what earlier steps did.
#[derive(Default)]
pub struct Writes(HashSet<NodeId>);

impl Writes {
    /// Notes a field. Says whether it is new to the record.
    pub fn add(&mut self, field: NodeId) -> bool {
        self.0.insert(field)
    }

    /// Whether `node`, or a list or map around it, was written.
    pub fn cover(&self, node: Node<'_>) -> bool {
        !self.0.is_empty() && node.ancestors().any(|above| self.0.contains(&above.id()))
    }
}
