//! What has been read already.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::source::SourceId;
use crate::diagnostics::Problem;
use crate::path::OpenFiles;
use crate::template::SourcedValue;
use crate::yaml::{Node, NodeId};

/// Every value that a source's path finds in one resource.
pub(super) struct Findings {
    /// Each value with the way that the path's branching steps went.
    found: Vec<(Vec<u32>, SourcedValue)>,
    /// The indexes of `found`, sorted by those ways.
    by_way: Vec<usize>,
    /// Why something was not found.
    pub absent: Option<Problem>,
}

impl Findings {
    pub fn new(found: Vec<(Vec<u32>, SourcedValue)>, absent: Option<Problem>) -> Self {
        let mut by_way: Vec<_> = (0..found.len()).collect();
        by_way.sort_by_key(|index| &found[*index].0);
        Self {
            found,
            by_way,
            absent,
        }
    }

    /// The values whose way starts like this, in the order of the resource.
    pub fn along(&self, start: &[u32]) -> Vec<&SourcedValue> {
        let way = |index: &usize| self.found[*index].0.as_slice();
        let later = &self.by_way[self.by_way.partition_point(|index| way(index) < start)..];
        let mut indexes: Vec<_> = later
            .iter()
            .copied()
            .take_while(|index| way(index).starts_with(start))
            .collect();
        indexes.sort_unstable();
        indexes
            .into_iter()
            .map(|index| &self.found[index].1)
            .collect()
    }
}

/// What the sources have looked at. A step that puts off some of its edits asks whether that could have mattered.
#[derive(Default)]
pub struct Seen {
    /// The items of which more than the name has been read.
    pub items: Vec<NodeId>,
    /// A resource has been looked for by its labels or annotations.
    pub labels: bool,
    /// The string of an open file has been read as text.
    pub open_file: bool,
}

/// A source gives the same value for as long as its memo lives, whatever is written meanwhile.
#[derive(Default)]
pub struct Memo {
    pub(super) files: Rc<OpenFiles>,
    pub(super) seen: RefCell<Seen>,
    /// The resources that match a selector, by the text of its keys.
    pub(super) matches: RefCell<HashMap<String, Rc<[NodeId]>>>,
    /// The values of `valuesFrom`, by their node.
    pub(super) keys: RefCell<HashMap<NodeId, SourcedValue>>,
    /// The config's `values` with their placeholders filled in, by name.
    pub(super) values: RefCell<HashMap<String, SourcedValue>>,
    /// The names of the `values` that are being filled in.
    pub(super) active_values: RefCell<Vec<String>>,
    /// Whether a source's value depends on the resource that is being edited.
    pub(super) related: RefCell<HashMap<SourceId, bool>>,
    /// The sources that are being read, each with the resource that it is read for.
    pub(super) active: RefCell<Vec<(SourceId, Option<NodeId>)>>,
    pub(super) findings: RefCell<HashMap<(SourceId, NodeId), Rc<Findings>>>,
}

impl Memo {
    /// An empty memo, whose sources read embedded files where the step has them open.
    pub fn with_files(files: &Rc<OpenFiles>) -> Self {
        Self {
            files: Rc::clone(files),
            ..Self::default()
        }
    }

    /// What has been looked at so far.
    pub fn seen(&self) -> Seen {
        self.seen.take()
    }

    /// Notes that a field is read as it stands in the tree.
    pub(super) fn note_whole(&self, field: Node<'_>) {
        self.seen.borrow_mut().open_file |= self.files.any_within(field);
    }
}
