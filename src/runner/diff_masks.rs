//! What `--diff` shows in place of a Secret's values, and of each field that a step has given one.
//!
//! A field is masked for where its value came from, never for what it looks like: a value may have been escaped,
//! indented, encoded or parsed on its way.

use std::collections::HashMap;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::diagnostics::{MASK, Result};
use crate::resource::Resource;
use crate::yaml::{Change, Kind, Node, NodeId, Tree};

/// The text for one value or key.
pub struct Mask(Change, String);

impl Mask {
    pub fn apply(self, tree: &mut Tree) -> Result<()> {
        match self.0 {
            Change::Value(node) => tree.set(node, &self.1.into()),
            Change::Key(node) => tree.rename_key(node, &self.1),
        }
    }
}

/// The masks for the items of `tree`, which is the `side` called before or after. `other` is the other side.
pub fn find(tree: &Tree, items: &[NodeId], other: &Tree, side: &str) -> Vec<Mask> {
    let mut masks = Vec::new();
    for item in items.iter().map(|id| tree.node(*id)) {
        let counterpart = if item.is_added() {
            None
        } else {
            Some(other.node(item.id()))
        };
        let mut masker = Masker {
            resource: Resource(item),
            side,
            masks: &mut masks,
        };
        masker.members(item, counterpart.filter(|other| !other.is_removed()));
    }
    masks
}

/// The item's text. If it is or holds a Secret, its comments are masked: people keep an old value there.
pub fn without_secret_comments(item: Node<'_>) -> String {
    let text = item.source_text();
    if !text.contains('#') || !holds_secret(item) {
        return text;
    }
    let mut shown = String::new();
    for line in text.lines() {
        let mut marks = line.match_indices('#').map(|(at, _)| at);
        match marks.find(|at| *at == 0 || line[..*at].ends_with([' ', '\t'])) {
            Some(at) => shown += &format!("{}# {MASK}\n", &line[..at]),
            None => shown += &format!("{line}\n"),
        }
    }
    shown
}

fn holds_secret(node: Node<'_>) -> bool {
    Resource(node).is_secret()
        || Resource(node).is("", "SecretList")
        || node.children().any(holds_secret)
}

struct Masker<'a> {
    resource: Resource<'a>,
    side: &'a str,
    masks: &'a mut Vec<Mask>,
}

impl Masker<'_> {
    /// `other` is the same place on the other side.
    fn members(&mut self, collection: Node<'_>, other: Option<Node<'_>>) {
        let by_key: HashMap<_, _> = other.into_iter().flat_map(Node::entries).collect();
        let mut in_order = other
            .into_iter()
            .filter(|other| other.kind() == Kind::List)
            .flat_map(Node::children);
        let is_root = collection.id() == self.resource.id();
        let mut hidden_keys = 0;
        for child in collection.children() {
            // Even an object that is new as a whole has Kubernetes' own keys at its top.
            if child.key() != child.shown_key() && !(is_root && collection.is_concealed()) {
                hidden_keys += 1;
                self.masks.push(Mask(
                    Change::Key(child.id()),
                    format!("{MASK} ({hidden_keys})"),
                ));
            }
            if !(is_root
                && collection.is_concealed()
                && matches!(child.key(), Some("apiVersion" | "kind")))
            {
                self.value(
                    child,
                    child
                        .key()
                        .map_or_else(|| in_order.next(), |key| by_key.get(key).copied()),
                );
            }
        }
    }

    fn value(&mut self, node: Node<'_>, other: Option<Node<'_>>) {
        let is_copy = node.is_concealed() && node.is_changed();
        let mask = if node.kind().is_collection() {
            if !is_copy {
                return self.members(node, other);
            }
            MASK.to_owned()
        } else if self.resource.is_in_secret(node) {
            // A value that differs is marked, so that the change shows.
            let is_same = other.is_some_and(|other| other.text() == node.text());
            if is_same {
                MASK.to_owned()
            } else {
                format!("{MASK} ({})", self.side)
            }
        } else if is_copy {
            only_words_of(
                node.public_text().or(other.map(Node::text)).unwrap_or(""),
                node.text(),
            )
        } else {
            return;
        };
        self.masks.push(Mask(Change::Value(node.id()), mask));
    }
}

/// `text`, with a mask for each part that `public` does not have in that place.
fn only_words_of(public: &str, text: &str) -> String {
    let public = words(public);
    let text = words(text);
    let mut shown = String::new();
    for change in capture_diff_slices(Algorithm::Myers, &public, &text) {
        if change.tag() == DiffTag::Equal {
            shown.extend(text[change.new_range()].iter().copied());
        } else if !change.new_range().is_empty() && !shown.ends_with(MASK) {
            shown += MASK;
        }
    }
    if text.is_empty() {
        MASK.to_owned()
    } else {
        shown
    }
}

/// Each run of letters and digits, and each other character.
fn words(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = text.len() - text.trim_start_matches(char::is_alphanumeric).len();
        let word;
        (word, text) = text.split_at(length.max(first.len_utf8()));
        words.push(word);
    }
    words
}
