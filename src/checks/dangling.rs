//! `missing-object` and `missing-key`, for what a step has removed while something still requires it.

use foldhash::HashSet;

use super::finding::{described, is_checked};
use super::wiring::keys::{self, is_optional};
use crate::diagnostics::{Code, Diagnostics, Problem};
use crate::graph::{Edge, Graph, Options, UserRules};
use crate::resource::Resources;
use crate::yaml::{Node, NodeId};

/// Refuses each required reference to an item, or to a key of its data, that an edit from `first_edit` on has removed.
pub fn refuse(
    resources: &mut Resources,
    first_edit: usize,
    rules: &UserRules,
    diagnostics: &Diagnostics,
) {
    let mut items = Vec::new();
    let mut data_keys = HashSet::default();
    for edit in &resources.edits()[first_edit..] {
        let node = resources.tree.node(edit.field);
        if !node.is_removed() {
            continue;
        }
        if edit.is_item {
            items.push(node.id());
        } else if let Some(item) = resources
            .item_of(node)
            .filter(|item| matches!(item.kind(), "ConfigMap" | "Secret"))
        {
            let removed = node.children().chain([node]).filter_map(Node::key);
            data_keys.extend(removed.map(|key| (item.id(), key.to_owned())));
        }
    }
    if items.is_empty() && data_keys.is_empty() {
        return;
    }
    resources.with_removed(&items, |resources| {
        let graph = Graph::build(
            resources,
            Options {
                rules,
                ..Options::default()
            },
        );
        refuse_in(&graph, &data_keys, diagnostics);
    });
}

/// The graph has the removed items too.
fn refuse_in(graph: &Graph<'_>, data_keys: &HashSet<(NodeId, String)>, diagnostics: &Diagnostics) {
    let objects = &graph.objects;
    for edge in graph.edges.iter().filter(|edge| is_dangling(graph, edge)) {
        let cause = format!(
            "this requires {}, which is removed",
            described(objects, edge.reach.objects()[0])
        );
        let help =
            "remove this reference too; or `accept` this, if the object is created another way";
        diagnostics.refuse(
            Code::MissingObject,
            objects
                .resources
                .blame(edge.field, Problem::new(cause).help(help)),
        );
    }
    for finding in keys::find(graph) {
        let key = objects.resources.tree.node(finding.field).text().to_owned();
        let is_left = !objects.get(finding.item).resource.0.is_removed();
        if is_left
            && finding
                .other
                .is_some_and(|other| data_keys.contains(&(objects.get(other).resource.id(), key)))
        {
            finding.report(finding.problem(objects), diagnostics);
        }
    }
}

fn is_dangling(graph: &Graph<'_>, edge: &Edge) -> bool {
    let objects = &graph.objects;
    let mut targets = edge.reach.objects().iter();
    edge.is_reference()
        && edge.row.is_some_and(|row| !row.optional && !row.may_make)
        && !edge.reach.is_nothing()
        && targets.all(|target| objects.get(*target).resource.0.is_removed())
        && !objects.get(edge.from).resource.0.is_removed()
        && is_checked(graph, edge.from)
        && !is_optional(graph.field(edge))
}
