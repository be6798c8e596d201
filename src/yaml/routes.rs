//! The way from a root to a node, as keys or as a dotted path.

use super::indexes::By;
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
        self.first_steps(By::Step, path)
            .find_map(|(member, rest)| member.at_path(rest))
    }

    /// The reverse of `path`: the last node on that way down that the source has.
    pub fn nearest_to(self, path: &str) -> Self {
        match self.first_steps(By::StepInSource, path).next() {
            None => self,
            // What is below a copy has its text at the anchor.
            Some((member, _)) if member.has(flag::INHERITED) => self,
            Some((member, _)) if member.has(flag::ALIAS) => member,
            Some((member, rest)) => member.nearest_to(rest),
        }
    }

    /// Each member that the path may start with, and the rest of it. A key may have dots, in brackets or not.
    fn first_steps(self, by: By, path: &str) -> impl Iterator<Item = (Self, &str)> {
        let ends = path.match_indices('.').map(|(dot, _)| dot);
        ends.chain([path.len()]).filter_map(move |end| {
            let step = &path[..end];
            let inside = step
                .strip_prefix('[')
                .and_then(|step| step.strip_suffix(']'));
            let step = inside.filter(|key| key.contains('.')).unwrap_or(step);
            let member = *self.members_by(by, step).first()?;
            Some((member, path.get(end + 1..).unwrap_or("")))
        })
    }
}
