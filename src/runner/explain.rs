//! `--explain`: each edit with its object, its field, its old and new value, and the rule that made it.

use std::fmt::Write;

use foldhash::HashMap;
use indexmap::{IndexMap, IndexSet};
use similar::{ChangeTag, TextDiff};

use super::diff_masks;
use super::input::Input;
use crate::diagnostics::{Result, escape_controls};
use crate::resource::{Reason, Resource, Resources};
use crate::yaml::{Kind, Node, NodeId, Tree, Value};

/// Past this many characters, a value is cut.
const MAX_LENGTH: usize = 300;

/// For each edited field or item, the rules that have touched it.
type Rules = IndexMap<NodeId, IndexSet<String>>;

/// An edited field, on one side of the run.
struct State {
    item: NodeId,
    object: String,
    path: String,
    key: Option<String>,
    value: Value,
}

/// A field that several rules have edited has one line, from the input's value to the output's.
pub fn render(after: Resources) -> Result<String> {
    let before = Input::parse(after.tree.source())?;
    let old_items = before.find_items()?;
    let new_items = after.ids();
    let rules = rules_of_real_changes(&after, &before.tree);
    let old_masks = diff_masks::find(&before.tree, &old_items, &after.tree, "before");
    let new_masks = diff_masks::find(&after.tree, &new_items, &before.tree, "after");
    let mut old_names = HashMap::default();
    for item in &old_items {
        old_names.insert(
            *item,
            Resource(before.tree.node(*item)).reference().to_string(),
        );
    }
    let old = states(before.tree, &old_items, old_masks, &rules)?;
    let new = states(after.tree, &new_items, new_masks, &rules)?;

    let mut lines = Vec::new();
    for (id, rules) in &rules {
        let Some(known) = old.get(id).or(new.get(id)) else {
            continue;
        };
        let rules = Vec::from_iter(rules.iter().map(String::as_str)).join("; ");
        let object = old_names.get(&known.item).unwrap_or(&known.object);
        lines.push((
            known.item,
            line(object, &known.path, old.get(id), new.get(id), &rules),
        ));
    }
    lines.sort_by_key(|(item, _)| *item);
    Ok(lines.into_iter().map(|(_, line)| line).collect())
}

/// Leaves out the callers' own annotations, and each field that ends up as it came.
fn rules_of_real_changes(after: &Resources, before: &Tree) -> Rules {
    let mut rules = Rules::default();
    for (number, edit) in after.edits().iter().enumerate() {
        let new = after.tree.node(edit.field);
        if edit.reason == Reason::Bookkeeping || is_as_it_came(new, before) {
            continue;
        }
        let rule = format!("{}: {}", after.step_of_edit(number), edit.reason);
        rules.entry(edit.field).or_default().insert(rule);
    }
    rules
}

fn is_as_it_came(new: Node<'_>, before: &Tree) -> bool {
    if new.is_added() || new.is_removed() {
        return false;
    }
    let old = before.node(new.id());
    old.key() == new.key() && Value::from(old) == Value::from(new)
}

/// The edited fields that this side has, with their secrets masked.
fn states(
    mut tree: Tree,
    items: &[NodeId],
    masks: Vec<diff_masks::Mask>,
    rules: &Rules,
) -> Result<HashMap<NodeId, State>> {
    for mask in masks {
        mask.apply(&mut tree)?;
    }
    let mut states = HashMap::default();
    for item in items.iter().map(|id| Resource(tree.node(*id))) {
        let mut waiting = vec![item.0];
        while let Some(node) = waiting.pop() {
            waiting.extend(node.children());
            if rules.contains_key(&node.id()) {
                let state = State {
                    item: item.id(),
                    object: item.reference().to_string(),
                    path: node.path(item.id()),
                    key: node.key().map(str::to_owned),
                    value: node.into(),
                };
                states.insert(node.id(), state);
            }
        }
    }
    Ok(states)
}

fn line(object: &str, path: &str, old: Option<&State>, new: Option<&State>, rules: &str) -> String {
    let mut details = String::new();
    let change = match (old, new) {
        (None, _) if path.is_empty() => "added".to_owned(),
        (_, None) if path.is_empty() => "removed".to_owned(),
        (Some(old), Some(new)) if old.key != new.key && old.value == new.value => {
            format!("the key becomes {}", new.key.as_deref().unwrap_or(""))
        }
        (Some(old), Some(new)) if is_file(&old.value) && is_file(&new.value) => {
            details = changed_lines(&old.value, &new.value);
            "these lines change".to_owned()
        }
        _ => format!("{} → {}", short(old), short(new)),
    };
    let mut headline = format!("{object}: ");
    if !path.is_empty() {
        _ = write!(headline, "{path}: ");
    }
    _ = write!(headline, "{change} ({rules})");
    format!("{}\n{details}", escape_controls(&headline))
}

fn is_file(value: &Value) -> bool {
    value.kind() == Kind::String && value.text().is_some_and(|text| text.contains('\n'))
}

fn changed_lines(old: &Value, new: &Value) -> String {
    let diff = TextDiff::from_lines(old.text().unwrap_or(""), new.text().unwrap_or(""));
    let mut lines = String::new();
    for change in diff.iter_all_changes() {
        if change.tag() != ChangeTag::Equal {
            let text = escape_controls(change.value().trim_end());
            _ = writeln!(lines, "  {} {text}", change.tag());
        }
    }
    lines
}

/// The value as JSON, which tells a string from a number.
fn short(state: Option<&State>) -> String {
    let Some(state) = state else {
        return "(absent)".to_owned();
    };
    let text = state.value.to_json();
    // A cut inside a word could leave a part of a secret that its mask no longer finds.
    let is_long = text.len() > MAX_LENGTH;
    match text[..text.floor_char_boundary(MAX_LENGTH)].rfind([' ', '"']) {
        Some(end) if is_long => format!("{}…", &text[..end]),
        _ => text,
    }
}
