//! `--diff`: what the run changed, resource by resource, with Secret values masked.

use std::collections::HashMap;

use similar::TextDiff;

use super::diff_masks;
use super::input::Input;
use super::masking::without_passwords;
use crate::diagnostics::{MASK, Result, escape_controls};
use crate::resource::{Resource, Resources};
use crate::yaml::{NodeId, Tree};

/// An item as the diff shows it.
struct Shown {
    name: String,
    text: String,
}

impl Shown {
    /// A password that `other` does not have is marked with this `side`, so that the change shows.
    fn masked_text(&self, other: &Self, side: &str) -> String {
        without_passwords(&self.text, |password| {
            if other.text.is_empty() || other.text.contains(&format!(":{password}@")) {
                MASK.to_owned()
            } else {
                format!("{MASK}({side})")
            }
        })
    }
}

/// The diff between the input and `after`. An item has the same id in both, because every parse gives the same ids.
pub fn render(after: Resources) -> Result<String> {
    let before = Input::parse(after.tree.source())?;
    let old_items = before.find_items()?;
    let new_items = after.ids();
    let old_masks = diff_masks::find(&before.tree, &old_items, &after.tree, "before");
    let new_masks = diff_masks::find(&after.tree, &new_items, &before.tree, "after");
    let old = shown(before.tree, &old_items, old_masks)?;
    let new = shown(after.tree, &new_items, new_masks)?;

    // Ids rise in the order of the input, and those of added items come last.
    let mut ids = [old_items, new_items].concat();
    ids.sort_unstable();
    ids.dedup();
    let nothing = Shown {
        name: "/dev/null".to_owned(),
        text: String::new(),
    };
    let mut out = String::new();
    for id in ids {
        let old = old.get(&id).unwrap_or(&nothing);
        let new = new.get(&id).unwrap_or(&nothing);
        if old.text != new.text {
            let old_text = old.masked_text(new, "before");
            let new_text = new.masked_text(old, "after");
            let diff = TextDiff::from_lines(&old_text, &new_text);
            out += &diff.unified_diff().header(&old.name, &new.name).to_string();
        }
    }
    Ok(out)
}

fn shown(
    mut tree: Tree,
    items: &[NodeId],
    masks: Vec<diff_masks::Mask>,
) -> Result<HashMap<NodeId, Shown>> {
    for root in items {
        tree.mark_item(*root);
    }
    for mask in masks {
        mask.apply(&mut tree)?;
    }
    let masked = Input::parse(tree.write()?.to_string())?;
    let mut shown = HashMap::new();
    for (id, root) in items.iter().zip(masked.find_items()?) {
        let item = masked.tree.node(root);
        shown.insert(
            *id,
            Shown {
                name: escape_controls(&Resource(item).reference().to_string()),
                text: diff_masks::without_secret_comments(item),
            },
        );
    }
    Ok(shown)
}

/// The diff with a terminal's colours.
pub fn coloured(diff: &str) -> String {
    diff.lines()
        .map(|line| {
            let colour = match line.as_bytes() {
                [b'-', b'-', b'-', b' ', ..] | [b'+', b'+', b'+', b' ', ..] => "1",
                [b'@', ..] => "36",
                [b'-', ..] => "31",
                [b'+', ..] => "32",
                _ => return format!("{line}\n"),
            };
            format!("\x1b[{colour}m{line}\x1b[0m\n")
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::resource::{Caller, Reason};
    use crate::yaml::Value;

    #[test]
    fn items_are_paired_by_identity_when_one_is_removed_one_renamed_and_one_added() {
        let input = Input::parse(
            ["a", "b", "c"]
                .map(|name| format!("kind: Pod\nmetadata:\n  name: {name}\n"))
                .join("---\n"),
        )
        .unwrap();
        let items = input.find_items().unwrap();
        let mut resources = Resources::new(input.tree, items.clone(), None, Caller::Pipe);
        let name = resources
            .get(items[2])
            .0
            .dig(&["metadata", "name"])
            .unwrap()
            .id();
        resources.tree.set(name, &"d".into()).unwrap();
        resources.remove(&items[..1], &Reason::Copy);
        resources
            .add(Value::map([("kind", "Job".into())]), Reason::Copy)
            .unwrap();

        let diff = render(resources).unwrap();
        let headers: Vec<_> = diff
            .lines()
            .filter(|line| line.starts_with("---") || line.starts_with("+++"))
            .collect();
        assert_eq!(
            headers,
            [
                "--- Pod/a",
                "+++ /dev/null",
                "--- Pod/c",
                "+++ Pod/d",
                "--- /dev/null",
                "+++ Job/(no name)"
            ]
        );
    }
}
