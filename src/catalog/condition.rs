//! When a row of the catalog holds.

use indexmap::IndexMap;
use serde::Deserialize;

use super::notation::Words;
use crate::yaml::{Kind, Node};

/// The way from a map to one field near it: `port/name`, `../namespace`, or `/spec/type` from the resource's root.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "String")]
pub struct Nearby {
    pub from_root: bool,
    pub keys: Vec<String>,
}

impl From<String> for Nearby {
    fn from(text: String) -> Self {
        // As in a path, `\/` is a slash inside a key.
        let hidden = text.trim_start_matches('/').replace("\\/", "\0");
        Self {
            from_root: text.starts_with('/'),
            keys: hidden
                .split('/')
                .map(|key| key.replace('\0', "/"))
                .collect(),
        }
    }
}

impl Nearby {
    /// The map that has the field, or would have it, and the field's key.
    pub fn slot<'t>(&self, map: Node<'t>, root: Node<'t>) -> Option<(Node<'t>, &str)> {
        let (last, keys) = self.keys.split_last()?;
        let mut node = if self.from_root { root } else { map };
        for key in keys {
            node = if key == ".." {
                node.map_around()?
            } else {
                node.get(key)?
            };
        }
        Some((node, last))
    }

    /// The field, unless it is missing or null.
    pub fn get<'t>(&self, map: Node<'t>, root: Node<'t>) -> Option<Node<'t>> {
        let (holder, key) = self.slot(map, root)?;
        holder.get(key).filter(|node| node.kind() != Kind::Null)
    }
}

/// Fields, each with the words that it is tested for. `*` asks only that it is there, and a list needs one such element.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Condition(pub IndexMap<Nearby, Words>);

impl Condition {
    /// Whether every test of this condition passes, and none of `unless`.
    pub fn holds(&self, unless: &Self, map: Node<'_>, root: Node<'_>) -> bool {
        self.0
            .iter()
            .all(|(field, words)| passes(field.get(map, root), words))
            && !unless.any(map, root)
    }

    /// Whether some test passes.
    pub fn any(&self, map: Node<'_>, root: Node<'_>) -> bool {
        self.0
            .iter()
            .any(|(field, words)| passes(field.get(map, root), words))
    }
}

/// An empty string, list or map counts as missing.
fn passes(field: Option<Node<'_>>, words: &Words) -> bool {
    match field {
        Some(list) if list.kind().is_collection() => {
            list.children().any(|element| words.has(element.text()))
        }
        Some(scalar) => !scalar.text().is_empty() && words.has(scalar.text()),
        None => false,
    }
}
