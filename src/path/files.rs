//! Embedded files that stay open, so that many paths into one file parse and write it once.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexMap;

use super::action::Action;
use crate::diagnostics::Result;
use crate::embedded::{Document, Format, Written, base64};
use crate::yaml::{Node, NodeId, Tree};

/// An open file takes several times its size, so only so many stay open.
const MAX_OPEN: usize = 8;

/// How a string holds its file.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Holding {
    /// As it is.
    #[default]
    Plain,
    /// As one line of base64.
    Base64,
    /// As base64 in the lines that kustomize's generators write.
    WrappedBase64,
}

impl Holding {
    /// Opens the file, makes the edits that `plan` gives for it, and returns the string's new text if there are any.
    pub fn edit(
        self,
        string: Node<'_>,
        format: Format,
        plan: impl FnOnce(&Document) -> Result<Vec<Action>>,
    ) -> Result<Option<Written>> {
        let mut document = self.open(string, format)?;
        let actions = plan(&document)?;
        if actions.is_empty() {
            return Ok(None);
        }
        for action in actions {
            action.apply(&mut document.tree)?;
        }
        self.close(string, document).map(Some)
    }

    /// Parses the file that a string holds.
    pub fn open(self, string: Node<'_>, format: Format) -> Result<Document> {
        match self {
            Self::Plain => Document::open(string.text(), format),
            _ => Document::open(&base64::decode(string.text())?, format),
        }
    }

    /// The string's new text.
    pub(super) fn close(self, string: Node<'_>, document: Document) -> Result<Written> {
        let Written {
            text,
            loses_comments,
        } = document.write()?;
        let text = match self {
            Self::Plain => text,
            _ if base64::decode(string.text()).is_ok_and(|old| old == text) => {
                string.text().to_owned()
            }
            Self::Base64 => base64::encode(&text),
            Self::WrappedBase64 => base64::encode_wrapped(&text),
        };
        Ok(Written {
            text,
            loses_comments,
        })
    }
}

struct OpenFile {
    document: Rc<RefCell<Document>>,
    is_edited: bool,
}

/// The strings of the resources are out of date while their files are open and edited. Whoever keeps files open closes
/// them before anything else looks at such a string, or writes to it.
#[derive(Default)]
pub struct OpenFiles(RefCell<IndexMap<(NodeId, Holding), OpenFile>>);

impl OpenFiles {
    /// Whether a file may stay open. No selector and no `[key=value]` must be able to see its string.
    pub(super) fn can_keep(string: Node<'_>, resource: NodeId) -> bool {
        let route = string.route(resource);
        !route.contains(&None) && route.first() != Some(&Some("metadata"))
    }

    pub(super) fn open(
        &self,
        string: Node<'_>,
        format: Format,
        holding: Holding,
    ) -> Result<Rc<RefCell<Document>>> {
        let mut files = self.0.borrow_mut();
        if let Some(file) = files.get(&(string.id(), holding)) {
            return Ok(Rc::clone(&file.document));
        }
        if files.len() == MAX_OPEN {
            files.retain(|_, file| file.is_edited);
        }
        let document = Rc::new(RefCell::new(holding.open(string, format)?));
        files.insert(
            (string.id(), holding),
            OpenFile {
                document: Rc::clone(&document),
                is_edited: false,
            },
        );
        Ok(document)
    }

    pub(super) fn keep_edited(
        &self,
        string: NodeId,
        holding: Holding,
        document: Rc<RefCell<Document>>,
    ) {
        self.0.borrow_mut().insert(
            (string, holding),
            OpenFile {
                document,
                is_edited: true,
            },
        );
    }

    /// Whether no file is open.
    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    /// Whether it is time to close them.
    pub fn are_too_many(&self) -> bool {
        self.0.borrow().len() > MAX_OPEN
    }

    /// Whether the string of an open file is `node`, or is inside it.
    pub fn any_within(&self, node: Node<'_>) -> bool {
        let is_within = |string: NodeId| {
            node.tree()
                .node(string)
                .ancestors()
                .any(|above| above.id() == node.id())
        };
        self.0.borrow().keys().any(|(string, _)| is_within(*string))
    }

    /// Closes every file. Gives the new text for each string whose file has been edited.
    pub fn close(&self, tree: &Tree) -> Vec<(NodeId, Result<Written>)> {
        let mut written = Vec::new();
        for ((string, holding), file) in
            self.0.take().into_iter().filter(|(_, file)| file.is_edited)
        {
            written.push((
                string,
                holding.close(
                    tree.node(string),
                    Rc::unwrap_or_clone(file.document).into_inner(),
                ),
            ));
        }
        written
    }
}
