//! Labels: the copy's own on every object, and the prefix on those by which selectors tell a copy from the original.

use foldhash::{HashMap, HashSet};

use super::super::settings::{LABEL, Settings, mistake};
use super::super::treatments::{Treatment, Treatments};
use crate::diagnostics::{Problem, Result};
use crate::graph::{Graph, LabelEdge, terms};
use crate::resource::names::MAX_LABEL;
use crate::resource::{Edit, Reason, Resources, without_source};
use crate::yaml::{Kind, Node, NodeId, Value};

/// Sets the value at the end of `keys`, and makes the maps on the way. A key `-` stands for a list of one.
pub fn set_at(
    copy: &mut Resources,
    mut map: NodeId,
    mut keys: &[&str],
    mut value: Value,
) -> Result<()> {
    while let [key, rest @ ..] = keys
        && let Some(inner) = copy
            .tree
            .node(map)
            .get(key)
            .filter(|_| rest.first().is_some_and(|next| *next != "-"))
    {
        map = inner.id();
        keys = rest;
    }
    let holder = copy.tree.node(map);
    if !matches!(holder.kind(), Kind::Map | Kind::Null) {
        let cause = format!("must be a map, not {}", holder.kind().described());
        return Err(copy.blame(
            map,
            Problem::new(cause).help("write it as `key: value` lines"),
        ));
    }
    for key in keys[1..].iter().rev() {
        value = if *key == "-" {
            Value::List(vec![value])
        } else {
            Value::map([(*key, value)])
        };
    }
    copy.apply(Edit::insert(map, keys[0], value, Reason::Copy))?;
    Ok(())
}

/// Marks each copied object and each of its templates for pods and for claims.
pub fn mark(
    graph: &Graph<'_>,
    treatments: &Treatments,
    settings: &Settings,
    copy: &mut Resources,
) -> Result<()> {
    for (id, item) in graph
        .objects
        .items()
        .filter(|(id, _)| treatments.is_copied(*id))
    {
        let templates = graph
            .outline(id)
            .pods
            .iter()
            .filter(|pod| pod.key() == Some("spec"))
            .filter_map(|pod| pod.parent());
        let claims = item
            .resource
            .0
            .dig(&["spec", "volumeClaimTemplates"])
            .into_iter()
            .flat_map(Node::children);
        for map in [item.resource.0].into_iter().chain(templates).chain(claims) {
            set_at(
                copy,
                map.id(),
                &["metadata", "labels", LABEL],
                settings.name.as_str().into(),
            )?;
        }
    }
    Ok(())
}

/// The kind that has a label, the label and its value.
type Label<'t> = (&'t str, &'t str, &'t str);

/// Each term of a selector as a label, with the field of its value. Some projects put a source first, as in `k8s:app`.
fn labels_in<'t>(edge: &LabelEdge<'t>) -> Vec<(Label<'t>, Node<'t>)> {
    let kind = if edge.row.of.0.is_empty() {
        "Pod"
    } else {
        "Service"
    };
    terms(edge.node)
        .into_iter()
        .map(|(label, value)| ((kind, without_source(label), value.text()), value))
        .collect()
}

/// The values that get the prefix: in the selectors that pick pods or Services which stay in the original's namespace,
/// and in those pods and Services.
pub fn selecting_values<'t>(graph: &Graph<'t>, treatments: &Treatments) -> Vec<Node<'t>> {
    let written = |item| {
        let labelled = graph
            .outline(item)
            .labelled
            .iter()
            .filter(|labelled| labelled.takes_traffic());
        labelled.flat_map(|labelled| {
            labelled
                .written
                .into_iter()
                .flat_map(Node::entries)
                .map(|(label, value)| ((labelled.kind, label, value.text()), value))
        })
    };
    let mut labels_of_picked = HashMap::default();
    let mut required = HashSet::default();
    let mut selectors = Vec::new();
    for edge in graph
        .label_edges()
        .iter()
        .filter(|edge| treatments.is_copied(edge.from) && edge.picks_traffic())
    {
        let mut picked = edge
            .picked
            .shared()
            .iter()
            .filter(|item| treatments.of(**item) == Treatment::Prefixed)
            .peekable();
        let present: &Option<HashSet<_>> = labels_of_picked
            .entry(edge.picked.shared().as_ptr())
            .or_insert_with(|| {
                picked.peek()?;
                Some(
                    picked
                        .flat_map(|item| written(*item))
                        .map(|(label, _)| label)
                        .collect(),
                )
            });
        if let Some(present) = present {
            let labels = labels_in(edge);
            required.extend(
                labels
                    .iter()
                    .map(|(label, _)| *label)
                    .filter(|label| present.contains(label)),
            );
            selectors.extend(labels);
        }
    }
    let staying = graph
        .objects
        .items()
        .map(|(id, _)| id)
        .filter(|id| treatments.of(*id) == Treatment::Prefixed);
    let all = selectors.into_iter().chain(staying.flat_map(written));
    all.filter(|(label, _)| required.contains(label) && label.1 != LABEL)
        .map(|(_, value)| value)
        .collect()
}

/// Puts the prefix on those values.
pub fn prefix(values: &[Node<'_>], settings: &Settings, copy: &mut Resources) -> Result<()> {
    for value in values {
        let new = settings.prefixed(value.text(), MAX_LABEL);
        if new.len() > MAX_LABEL && !new.contains('$') {
            return Err(mistake("name", "is too long to go before a label's value")
                .help("use a shorter one"));
        }
        copy.apply(Edit::set(value.id(), new, Reason::Copy))?;
    }
    Ok(())
}
