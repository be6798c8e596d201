//! One answer of a check.

use crate::diagnostics::{Code, Diagnostics, Problem, ResourceRef};
use crate::graph::{Graph, Object, ObjectId, Objects};
use crate::resource::Role;
use crate::yaml::{Node, NodeId};

/// A fault in one item of the input. Its words hold no value of a Secret.
pub struct Finding {
    pub code: Code,
    pub item: ObjectId,
    pub field: NodeId,
    /// The object that the item clashes with, or wrongly reaches.
    pub other: Option<ObjectId>,
    pub cause: String,
    pub help: String,
    pub is_error: bool,
    /// A controller that the catalog does not know may supply what is missing.
    pub is_uncertain: bool,
    /// For a possible reference: the kind for the entry of `references` that makes it follow.
    pub kind_meant: Option<String>,
    /// For a missing object: that object.
    pub absent: Option<Box<ResourceRef>>,
}

impl Finding {
    /// A finding that fails the run.
    pub fn error(
        code: Code,
        item: ObjectId,
        field: Node<'_>,
        cause: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self {
            code,
            item,
            field: field.id(),
            other: None,
            cause: cause.into(),
            help: help.into(),
            is_error: true,
            is_uncertain: false,
            kind_meant: None,
            absent: None,
        }
    }

    /// A finding that does not.
    pub fn warning(
        code: Code,
        item: ObjectId,
        field: Node<'_>,
        cause: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self {
            is_error: false,
            ..Self::error(code, item, field, cause, help)
        }
    }

    /// Notes the other object.
    pub fn with(self, other: ObjectId) -> Self {
        Self {
            other: Some(other),
            ..self
        }
    }

    /// The message, with its code.
    pub fn problem(&self, objects: &Objects<'_>) -> Problem {
        let resource = objects.get(self.item).resource;
        let mut problem = resource.blame_field(
            resource.0.tree().node(self.field),
            Problem::new(&self.cause).help(&self.help),
        );
        problem.parts_mut().code = Some(self.code);
        problem
    }

    /// Hands `problem`, which is this finding's message, to the run.
    pub fn report(&self, problem: Problem, diagnostics: &Diagnostics) {
        if self.is_error {
            diagnostics.refuse(self.code, problem)
        } else {
            diagnostics.warn(self.code, problem)
        }
    }
}

/// What a message calls an object: `Service/db`, and for another side `Service/db of the original`.
pub fn described(objects: &Objects<'_>, id: ObjectId) -> String {
    let object = objects.get(id);
    match object.making {
        Some(making) if object.is_series() => format!(
            "the {}s of {}",
            object.kind,
            described(objects, making.maker)
        ),
        Some(making) => format!(
            "the {} {} made for {}",
            object.kind,
            object.name,
            described(objects, making.maker)
        ),
        None if object.is_input() => format!("{}/{}", object.kind, object.name),
        None => format!(
            "{}/{} of {}",
            object.kind,
            object.name,
            objects.others[usize::from(object.side) - 1].name
        ),
    }
}

/// Whether the item is one whose faults are reported.
pub(super) fn is_checked(graph: &Graph<'_>, item: ObjectId) -> bool {
    let object = graph.objects.get(item);
    object.is_input() && object.role == Role::App && object.is_deployed()
}

/// What gives objects an order that does not depend on the input's.
pub(super) fn sort_key<'g>(graph: &'g Graph<'_>, id: ObjectId) -> [&'g str; 3] {
    let object = graph.objects.get(id);
    [object.home, object.kind, &object.name]
}

/// The items whose faults are reported, and that pass a test, in that order.
pub(super) fn checked_by_name(
    graph: &Graph<'_>,
    is_wanted: &dyn Fn(&Object<'_>) -> bool,
) -> Vec<ObjectId> {
    let items = graph
        .objects
        .input()
        .filter(|(id, item)| is_checked(graph, *id) && is_wanted(item));
    let mut items: Vec<_> = items.map(|(id, _)| id).collect();
    items.sort_by_key(|id| sort_key(graph, *id));
    items
}

/// An item's name or, if it has none, the item itself.
pub(super) fn name_field<'t>(objects: &Objects<'t>, item: ObjectId) -> Node<'t> {
    let root = objects.get(item).resource.0;
    root.dig(&["metadata", "name"]).unwrap_or(root)
}

/// An operator adds ports and variables to a pod. A custom kind that has a selector for its own pods, as a Deployment
/// does, runs them as they are written.
pub(super) fn runs_pods_as_written(graph: &Graph<'_>, item: ObjectId) -> bool {
    !graph.objects.get(item).is_custom
        || graph
            .label_edges_from(item)
            .iter()
            .any(|edge| edge.row.needs_terms)
}
