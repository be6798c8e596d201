//! What the fields beside a host say of it: `type: nfs` beside `server`, or `LEDGER_PORT=5432` beside `LEDGER_HOST`.

use std::cell::OnceCell;

use foldhash::HashMap;

use super::context::Context;
use super::stores::{STORES, Store};
use crate::mentions::{Mention, Setting, walk, words_of};
use crate::yaml::{Node, NodeId};

/// How many lines of a file are looked at, above and below a host.
const NEAR_LINES: usize = 8;

/// The fields of one item that tell of a store.
pub(super) struct Beside<'t> {
    root: Node<'t>,
    /// By the map or the `env` that they are in, and the words of their key but the last.
    stores: OnceCell<HashMap<(NodeId, Vec<String>), &'static Store>>,
}

/// The store that a key and its value tell of, with the words of the key but the last.
fn telling(key: &str, value: &str) -> Option<(Vec<String>, &'static Store)> {
    let mut words = words_of(key);
    let store = match words.pop()?.as_str() {
        "port" => STORES.by_port(value.parse().ok()?),
        last if STORES.type_keys.has(last) => STORES.by_words(&words_of(value)),
        _ => None,
    };
    Some((words, store?))
}

/// The map that has the field or, for a variable, its list.
fn holder(node: Node<'_>, setting: &Setting<'_>) -> Option<NodeId> {
    let map = node.map_around()?;
    Some(
        if setting.is_variable {
            map.parent()?
        } else {
            map
        }
        .id(),
    )
}

impl<'t> Beside<'t> {
    pub fn new(root: Node<'t>) -> Self {
        Self {
            root,
            stores: OnceCell::new(),
        }
    }

    /// The store that a field beside the mention tells of.
    pub fn store(&self, context: Context<'_, 't>, mention: &Mention) -> Option<&'static Store> {
        let mut stem = words_of(&mention.key.name);
        stem.pop();
        if context.text.contains('\n') {
            return in_lines(context.text, mention.span().start, &stem);
        }
        let stores = self.stores.get_or_init(|| {
            let mut stores = HashMap::default();
            walk(
                self.root,
                &Setting::default(),
                Some(self.root.id()),
                &mut |node, setting| {
                    if let Some((stem, store)) = telling(setting.key, node.text())
                        && let Some(holder) = holder(node, setting)
                    {
                        stores.insert((holder, stem), store);
                    }
                },
            );
            stores
        });
        let holder = holder(context.node, &context.setting)?;
        stores.get(&(holder, stem)).copied()
    }
}

/// The same for a host at `at` in a file, by the lines around it that start in the same column.
fn in_lines(text: &str, at: usize, stem: &[String]) -> Option<&'static Store> {
    let mut above = text[..at].rsplit('\n');
    let column = key_column(above.next()?);
    let below = text[at..].split('\n').skip(1);
    let above = above
        .take(NEAR_LINES)
        .take_while(|line| is_in_block(line, column));
    let below = below
        .take(NEAR_LINES)
        .take_while(|line| is_in_block(line, column) && !line.trim_start().starts_with('-'));
    for line in above.chain(below).filter(|line| key_column(line) == column) {
        let Some((key, value)) = line.split_once([':', '=']) else {
            continue;
        };
        if let Some((own_stem, store)) =
            telling(key, value.trim_matches([' ', '"', '\'', ',', '\r']))
            && own_stem == stem
        {
            return Some(store);
        }
    }
    None
}

fn key_column(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t', '-']).len()
}

/// A section's heading ends a block, and so does a line that is indented less.
fn is_in_block(line: &str, column: usize) -> bool {
    key_column(line) >= column && !line.trim_start().starts_with(['[', '}'])
}
