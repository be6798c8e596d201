//! The way from a root to a node, as keys or as a dotted path.

use super::slots::flag;
use super::{Node, NodeId};
use crate::diagnostics::MASK;

impl<'t> Node<'t> {
    /// The way down from `root`: a key for each map, and `None` for each list.
    pub fn route(self, root: NodeId) -> Vec<Option<&'t str>> {
        let mut route: Vec<_> = self
            .ancestors()
            .take_while(|node| node.id() != root)
            .map(Self::key)
            .collect();
        route.reverse();
        route
    }

    /// The dotted path from `root`, for messages.
    pub fn path(self, root: NodeId) -> String {
        let mut steps: Vec<_> = self
            .ancestors()
            .take_while(|node| node.id() != root)
            .map(|node| match node.key() {
                Some(_) if node.shown_key().is_none() => MASK.to_owned(),
                Some(key) if key.contains('.') => format!("[{key}]"),
                Some(key) => key.to_owned(),
                None => node.index().to_string(),
            })
            .collect();
        steps.reverse();
        steps.join(".")
    }

    /// The node to which a `path` leads, as the tree is now.
    pub fn at_path(self, path: &str) -> Option<Self> {
        if path.is_empty() {
            return Some(self);
        }
        let mut children = self.children().enumerate();
        children.find_map(|(index, child)| child.at_path(child.rest_of(path, index)?))
    }

    /// What is left of a path that starts with this node, which is its parent's child at `index`.
    fn rest_of(self, path: &str, index: usize) -> Option<&str> {
        match self.key() {
            Some(key) if key.contains('.') => {
                after_step(path, &format!("[{key}]")).or_else(|| after_step(path, key))
            }
            Some(key) => after_step(path, key),
            None => after_step(path, &index.to_string()),
        }
    }

    /// The reverse of `path`: the last node on that way down that the source has.
    pub fn nearest_to(self, path: &str) -> Self {
        for (index, child) in self
            .linked()
            .enumerate()
            .filter(|(_, child)| !child.has(flag::ADDED))
        {
            match child.rest_of(path, index) {
                // What is below a copy has its text at the anchor.
                Some(_) if child.has(flag::INHERITED) => return self,
                Some(_) if child.has(flag::ALIAS) => return child,
                Some(rest) => return child.nearest_to(rest),
                None => {}
            }
        }
        self
    }
}

/// The rest of the path, if it starts with this step.
fn after_step<'p>(path: &'p str, step: &str) -> Option<&'p str> {
    match path.strip_prefix(step)? {
        "" => Some(""),
        rest => rest.strip_prefix('.'),
    }
}
