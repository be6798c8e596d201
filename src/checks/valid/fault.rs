//! One thing that is wrong with an object, and what the parts of the validator share.

use crate::embedded::sops;
use crate::mentions::Placeholder;
use crate::yaml::{Kind, Node, NodeId, scalar};

/// One reason for which an object would be refused. Its words have no value in them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fault {
    /// The field that is wrong or, for one that is absent, the map that lacks it.
    pub field: NodeId,
    pub cause: String,
    pub help: &'static str,
    pub sort: Sort,
}

/// How sure a fault is. Only a finished object has the last two sorts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Invalid,
    /// The schema lacks it, and a newer Kubernetes may have it.
    MayBeNewer,
    /// The value is invalid because nobody has filled it in.
    Placeholder,
}

/// How much of an object is looked at.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Whole,
    /// The whole of an object that is about to be deployed, so that no later tool will fill it in.
    Finished,
    /// The fields that the run has changed, and the maps and lists around them.
    Changes,
}

pub(super) const CORRECT_VALUE: &str =
    "correct the value; a variable becomes fit for a name, a label or a tag with |slug";
pub(super) const ADD_FIELD: &str = "set that field too, or correct the path that has made this";

/// Gathers the faults of one object.
pub(super) struct Judge {
    pub reach: Reach,
    /// The built-in structs around the value that is being looked at, the outermost first.
    pub structs: Vec<&'static str>,
    /// It is a Secret, so no cause may quote a value.
    pub is_secret: bool,
    /// An operator completes the pod that is being looked at, so nothing is required of it.
    pub is_partial: bool,
    pub faults: Vec<Fault>,
}

impl Judge {
    pub fn new(reach: Reach) -> Self {
        Self {
            reach,
            structs: Vec::new(),
            is_secret: false,
            is_partial: false,
            faults: Vec::new(),
        }
    }

    pub fn reaches(&self, node: Node<'_>) -> bool {
        self.reach != Reach::Changes || node.is_changed() || node.is_added()
    }

    pub fn add(&mut self, field: Node<'_>, cause: impl Into<String>, help: &'static str) {
        self.add_of_sort(Sort::Invalid, field, cause.into(), help);
    }

    /// For a `text` in the field that is wrong as it stands, and that a later tool may still fill in.
    pub fn add_if_finished(
        &mut self,
        field: Node<'_>,
        text: &str,
        cause: impl Into<String>,
        help: &'static str,
    ) {
        if !is_unfinished(text) {
            return self.add(field, cause, help);
        }
        // An operator fills in placeholders of its own.
        if self.reach == Reach::Finished && !self.is_partial && !sops::has_ciphertext(text) {
            let first = Placeholder::all(text).next().filter(|_| !self.is_secret);
            let cause = match first {
                Some((_, placeholder)) => format!(
                    "the placeholder {} has not been filled in",
                    placeholder.written
                ),
                None => "a placeholder here has not been filled in".to_owned(),
            };
            self.add_of_sort(Sort::Placeholder, field, cause, help);
        }
    }

    pub fn add_of_sort(&mut self, sort: Sort, field: Node<'_>, cause: String, help: &'static str) {
        let fault = Fault {
            field: field.id(),
            cause,
            help,
            sort,
        };
        if !self
            .faults
            .iter()
            .rev()
            .take(8)
            .any(|earlier| *earlier == fault)
        {
            self.faults.push(fault);
        }
    }

    /// For a field that the map lacks. `path` may have dots.
    pub fn missing(&mut self, map: Node<'_>, path: &str) {
        if !self.is_partial {
            self.add(map, format!("`{path}` is required, and absent"), ADD_FIELD);
        }
    }
}

/// Whether Kubernetes takes a field for one that is not there.
pub(super) fn is_absent(node: Node<'_>) -> bool {
    match node.kind() {
        Kind::Null => true,
        Kind::String => node.text().is_empty(),
        Kind::List => node.children().next().is_none(),
        _ => false,
    }
}

/// The field at the end of a path with dots, unless it is absent.
#[inline]
pub(super) fn given<'t>(map: Node<'t>, path: &str) -> Option<Node<'t>> {
    // Few paths have a dot, and the search for one would cost as much as that for the field.
    let field = match path.bytes().any(|byte| byte == b'.') {
        true => path.split('.').try_fold(map, Node::get),
        false => map.get(path),
    };
    field.filter(|node| !is_absent(*node))
}

/// Whether a later tool will fill in or decrypt the text, so that it cannot be judged yet.
pub(super) fn is_unfinished(text: &str) -> bool {
    if !text.bytes().any(|byte| matches!(byte, b'$' | b'{' | b'[')) {
        return false;
    }
    let mut placeholders = Placeholder::all(text);
    placeholders
        .any(|(_, found)| found.has_brackets() || !found.inside.contains(char::is_lowercase))
        || text.contains("{{")
        || sops::has_ciphertext(text)
}

/// The value of a number, in any of YAML's spellings.
pub(super) fn number(node: Node<'_>) -> Option<f64> {
    match node.kind() {
        Kind::Int => scalar::integer(node.text()).map(|number| number as f64),
        Kind::Float => scalar::float(node.text()),
        _ => None,
    }
}
