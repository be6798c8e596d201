//! `missing-object`: a fieldSpec must not lead a reference away from an object of the input.

use foldhash::{HashMap, HashSet};

use crate::diagnostics::{Code, Diagnostics, Problem};
use crate::graph::{Graph, Options, visit_name_fields};
use crate::path::Writes;
use crate::resource::{Resource, Resources, types};
use crate::yaml::{Node, NodeId};

/// A field that a fieldSpec reaches, and that refers to an object.
pub struct Pointer {
    field: NodeId,
    /// The kind and name of that object.
    target: String,
}

/// The references among the `strings`, before they get the affixes.
pub fn find(resources: &Resources, strings: &[NodeId], options: Options<'_>) -> Vec<Pointer> {
    if strings.is_empty() {
        return Vec::new();
    }
    // The graph costs more than the rest of the step, and few fieldSpecs reach a reference.
    let names: HashSet<_> = resources.iter().map(Resource::name).collect();
    let mut fields = strings.iter().map(|id| resources.tree.node(*id));
    if !fields.any(|field| may_refer(resources, field, &names, options)) {
        return Vec::new();
    }
    let mut targets = targets_by_field(resources, options);
    let mut pointers = Vec::new();
    for field in strings.iter().copied() {
        if let Some(target) = targets.remove(&field) {
            pointers.push(Pointer { field, target });
        }
    }
    pointers
}

/// Refuses each of those that now refers to nothing. `followed` has the fields that a rename has taken along.
pub fn check(
    mut pointers: Vec<Pointer>,
    resources: &Resources,
    followed: &Writes,
    options: Options<'_>,
    diagnostics: &Diagnostics,
) {
    pointers.retain(|pointer| !followed.cover(resources.tree.node(pointer.field)));
    if pointers.is_empty() {
        return;
    }
    let targets = targets_by_field(resources, options);
    for Pointer { field, target } in pointers {
        if !targets.contains_key(&field) {
            let cause = format!(
                "this refers to {target}, which keeps its name, and would refer to nothing"
            );
            let help = "narrow the fieldSpec, as with `match` or `except`; or rename the object too, with `names: true`; \
                or `accept` this, if the new name is deployed another way";
            let problem = resources.blame(field, Problem::new(cause).help(help));
            diagnostics.refuse(Code::MissingObject, problem);
        }
    }
}

/// Whether the field has an item's name where a name belongs, or in an address inside the cluster.
fn may_refer(
    resources: &Resources,
    field: Node<'_>,
    names: &HashSet<&str>,
    options: Options<'_>,
) -> bool {
    let text = field.text();
    if let Some((host, _port)) = text.split_once(':') {
        return names.contains(host) || host.contains(".svc");
    }
    if !names.contains(text) {
        return text.contains(".svc");
    }
    let Some(item) = resources.item_of(field) else {
        return false;
    };
    let is_custom = !types::is_builtin(item);
    let facts = resources.facts(item);
    let sites = resources.catalog().sites(&facts, item.0, is_custom);
    let mut is_name_field = false;
    let rules = options.rules.of(resources, item);
    visit_name_fields(item, &sites, &rules, &mut |name| {
        is_name_field |= name.node.id() == field.id();
    });
    is_name_field
}

fn targets_by_field(resources: &Resources, options: Options<'_>) -> HashMap<NodeId, String> {
    let graph = Graph::build(resources, options);
    let mut targets = HashMap::default();
    for edge in graph.edges.iter().filter(|edge| edge.is_reference()) {
        if let Some(id) = edge.reach.objects().first() {
            let object = graph.objects.get(*id);
            targets.insert(edge.field, format!("{}/{}", object.kind, object.name));
        }
    }
    targets
}
