//! Where a config was written, for messages.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::yaml::{LineIndex, NodeId, Tree};

/// A file that the command line names.
pub struct ConfigFile {
    pub name: String,
    pub tree: Tree,
    pub lines: OnceCell<LineIndex>,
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

    /// The file and, where it is known, the line of the dotted `key`.
    pub fn describe(&self, key: &str) -> Option<String> {
        match self {
            Self::Unknown => None,
            Self::Named(name) => Some(name.clone()),
            Self::Documents(file) => Some(file.name.clone()),
            Self::Node(file, id) => {
                let lines = file
                    .lines
                    .get_or_init(|| LineIndex::new(&file.tree.source()));
                Some(format!(
                    "{}:{}",
                    file.name,
                    lines.line(file.tree.node(*id).nearest_to(key).offset())
                ))
            }
        }
    }
}
