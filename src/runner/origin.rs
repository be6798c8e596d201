//! Where a config was written, for messages.

use std::cell::OnceCell;
use std::path::Path;
use std::rc::Rc;

use super::files;
use crate::diagnostics::Result;
use crate::yaml::{LineIndex, Node, NodeId, Tree};

/// A file that the command line names.
pub struct ConfigFile {
    pub name: String,
    pub tree: Tree,
    pub lines: OnceCell<LineIndex>,
}

impl ConfigFile {
    pub fn read(path: &Path) -> Result<Rc<Self>> {
        Ok(Rc::new(Self {
            name: path.display().to_string(),
            tree: files::read_tree(path)?,
            lines: OnceCell::new(),
        }))
    }

    /// Its documents that are not empty.
    pub fn configs(&self) -> Vec<Node<'_>> {
        let roots = self.tree.documents();
        roots.filter(|root| !root.is_blank()).collect()
    }
}

/// The place of one config.
#[derive(Clone)]
pub enum Origin {
    /// Pairs, or a caller that does not say.
    Unknown,
    /// The file that kpt says it has read the config from.
    Named(String),
    /// A node of a file.
    Node(Rc<ConfigFile>, NodeId),
    /// The documents of a file, which stand for a list of configs.
    Documents(Rc<ConfigFile>),
}

impl Origin {
    /// The place of one of the configs that are listed under `key`.
    pub fn of_element(&self, key: &str, index: usize) -> Self {
        let (file, element) = match self {
            Self::Node(file, id) => (
                file,
                file.tree
                    .node(*id)
                    .get(key)
                    .and_then(|list| list.children().nth(index)),
            ),
            Self::Documents(file) => (
                file,
                file.tree
                    .documents()
                    .filter(|root| !root.is_blank())
                    .nth(index),
            ),
            other => return other.clone(),
        };
        element.map_or(Self::Unknown, |element| {
            Self::Node(Rc::clone(file), element.id())
        })
    }

    /// The name of its file.
    pub fn file(&self) -> Option<&str> {
        match self {
            Self::Unknown => None,
            Self::Named(name) => Some(name),
            Self::Documents(file) | Self::Node(file, _) => Some(&file.name),
        }
    }

    /// The line of the dotted `key` in that file.
    pub fn line_of(&self, key: &str) -> Option<usize> {
        let Self::Node(file, id) = self else {
            return None;
        };
        let lines = file
            .lines
            .get_or_init(|| LineIndex::new(file.tree.source()));
        Some(lines.line(file.tree.node(*id).nearest_to(key).offset()))
    }
}
