//! How the data files write kinds, words and paths. In each, `{a,b}` stands for either.

use serde::Deserialize;

use crate::diagnostics::{Problem, Result};
use crate::path::{Dialect, FieldPath};
use crate::yaml::Node;

/// One text, or a list of them.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Texts {
    One(String),
    Many(Vec<String>),
}

impl Texts {
    fn expanded(self) -> Vec<String> {
        match self {
            Self::One(text) => expand(&text),
            Self::Many(texts) => texts.iter().flat_map(|text| expand(text)).collect(),
        }
    }
}

/// Each text that the braces stand for. They do not nest.
fn expand(text: &str) -> Vec<String> {
    let Some((before, (choices, after))) = text
        .split_once('{')
        .and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
    else {
        return vec![text.to_owned()];
    };
    let endings = expand(after);
    choices
        .split(',')
        .flat_map(|choice| {
            endings
                .iter()
                .map(move |ending| [before, choice, ending].concat())
        })
        .collect()
}

/// `Kind` in any group, `Kind.group`, or `Kind.` for the core group. A `*` in front of either stands for any text.
#[derive(Clone, Debug)]
pub struct KindName {
    pub kind: String,
    pub group: Option<String>,
}

impl KindName {
    /// Whether an object of this group and kind is meant.
    pub fn is(&self, group: &str, kind: &str) -> bool {
        fits(&self.kind, kind) && self.group.as_ref().is_none_or(|own| fits(own, group))
    }
}

fn fits(pattern: &str, text: &str) -> bool {
    match pattern.strip_prefix('*') {
        Some(ending) => text.ends_with(ending),
        None => pattern == text,
    }
}

/// Some kinds.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Texts")]
pub struct Kinds(pub Vec<KindName>);

impl From<Texts> for Kinds {
    fn from(texts: Texts) -> Self {
        Self(
            texts
                .expanded()
                .into_iter()
                .map(|text| match text.split_once('.') {
                    Some((kind, group)) => KindName {
                        kind: kind.to_owned(),
                        group: Some(group.to_owned()),
                    },
                    None => KindName {
                        kind: text,
                        group: None,
                    },
                })
                .collect(),
        )
    }
}

impl Kinds {
    /// Whether one of them is this kind.
    pub fn has(&self, group: &str, kind: &str) -> bool {
        self.0.iter().any(|name| name.is(group, kind))
    }
}

/// Some words. One may have `*` at either end for any text, or `!` in front for every other word.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Texts")]
pub struct Words(pub Vec<String>);

impl From<Texts> for Words {
    fn from(texts: Texts) -> Self {
        Self(texts.expanded())
    }
}

impl Words {
    /// Whether `text` is one of them.
    pub fn has(&self, text: &str) -> bool {
        let first = text.bytes().next();
        self.0.iter().any(|word| match word.as_bytes() {
            // Nearly every word is ruled out by its first letter.
            [letter @ b'a'..=b'z', ..] if Some(*letter) != first => false,
            [b'!', ..] => text != &word[1..],
            [b'*', .., b'*'] => text.contains(&word[1..word.len() - 1]),
            [b'*', ..] => text.ends_with(&word[1..]),
            [.., b'*'] => text.starts_with(&word[..word.len() - 1]),
            _ => text == word,
        })
    }

    /// As `has`, but no words at all allow any text.
    pub fn allow(&self, text: &str) -> bool {
        self.0.is_empty() || self.has(text)
    }
}

/// A path with slashes, which may go up one map before it starts (`../a`) or after it ends (`a/..`).
#[derive(Clone, Debug)]
struct Way {
    starts_above: bool,
    path: FieldPath,
    ends_above: bool,
}

/// Some paths.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Texts")]
pub struct Paths(Vec<Way>);

impl TryFrom<Texts> for Paths {
    type Error = Problem;

    fn try_from(texts: Texts) -> Result<Self> {
        let mut ways = Vec::new();
        for text in texts.expanded() {
            let path = FieldPath::parse(
                text.trim_start_matches("../").trim_end_matches("/.."),
                Dialect::Slashed,
            )?;
            ways.push(Way {
                starts_above: text.starts_with("../"),
                path,
                ends_above: text.ends_with("/.."),
            });
        }
        Ok(Self(ways))
    }
}

impl From<FieldPath> for Paths {
    fn from(path: FieldPath) -> Self {
        Self(vec![Way {
            starts_above: false,
            path,
            ends_above: false,
        }])
    }
}

impl Paths {
    /// Whether there is no path.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each path as text, with its braces expanded.
    pub fn texts(&self) -> Vec<String> {
        self.0
            .iter()
            .map(|way| {
                format!(
                    "{}{}{}",
                    if way.starts_above { "../" } else { "" },
                    way.path,
                    if way.ends_above { "/.." } else { "" }
                )
            })
            .collect()
    }

    /// Calls `visit` for each node at the end of a path. For a list that is each of its elements.
    #[inline]
    pub fn visit<'t>(&self, from: Node<'t>, visit: &mut dyn FnMut(Node<'t>)) {
        for way in &self.0 {
            let Some(start) = (if way.starts_above {
                from.parent()
            } else {
                Some(from)
            }) else {
                continue;
            };
            way.path.visit(start, &mut |node| match node.parent() {
                Some(parent) if way.ends_above => visit(parent),
                _ => node.visit_elements(visit),
            });
        }
    }

    /// The field at the end of each path. A list counts as one field.
    pub fn fields<'t>(&self, from: Node<'t>) -> Vec<Node<'t>> {
        let mut fields = Vec::new();
        for way in &self.0 {
            if let Some(start) = if way.starts_above {
                from.parent()
            } else {
                Some(from)
            } {
                way.path.visit(start, &mut |node| fields.push(node));
            }
        }
        fields
    }

    /// The nodes that `visit` is called for.
    pub fn nodes<'t>(&self, from: Node<'t>) -> Vec<Node<'t>> {
        let mut nodes = Vec::new();
        self.visit(from, &mut |node| nodes.push(node));
        nodes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn braces_multiply_and_may_have_an_empty_choice() {
        assert_eq!(expand("{a,b/c}/x{,s}"), ["a/x", "a/xs", "b/c/x", "b/c/xs"]);
        assert_eq!(expand("plain"), ["plain"]);
    }

    #[test]
    fn a_word_may_be_open_at_either_end_or_negated() {
        let has = |word: &str, text| Words(vec![word.to_owned()]).has(text);
        assert!(has("*Ref", "secretRef") && !has("*Ref", "Refs"));
        assert!(has("system-*", "system-node") && !has("system-*", "system"));
        assert!(has("*Map*", "configMapRef") && has("*", ""));
        assert!(has("!mesh", "public") && !has("!mesh", "mesh"));
    }
}
