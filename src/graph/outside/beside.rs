//! What the fields beside a host say of it: `type: nfs` beside `server`, or `LEDGER_PORT=5432` beside `LEDGER_HOST`.

use foldhash::HashMap;

use super::stores::{STORES, Store};
use crate::graph::context::Context;
use crate::mentions::{SplitKey, ends_in_any_case};
use crate::yaml::{Kind, Node, NodeId};

/// How many lines of a file are looked at, above and below a host.
const NEAR_LINES: usize = 8;
/// How far off those lines may be. With no limit, each host of a long list would cost a pass over all of it.
const NEAR_LINES_BYTES: usize = 4000;
/// A port, a type or a database's name is no longer than this.
const MAX_TELLING: usize = 100;
/// How much of its own line is looked at, before and after it.
const NEAR_BYTES: usize = 200;

/// The fields of one item that tell of a store.
#[derive(Default)]
pub(super) struct Beside {
    /// By the map or the `env` that they are in, and the stem of their key.
    stores: HashMap<NodeId, HashMap<String, &'static Store>>,
}

/// The words of a key but the last, joined.
fn stem_of(key: &str) -> String {
    let mut words = SplitKey::new(key);
    words.drop_last();
    words.joined
}

/// The store that a key and its value tell of, with the key's stem.
fn telling(key: &str, value: &str) -> Option<(String, &'static Store)> {
    // Few values can tell anything, and splitting each key would take most of the search's time.
    if value.is_empty() || value.len() > MAX_TELLING {
        return None;
    }
    let mut endings = STORES
        .type_keys
        .0
        .iter()
        .chain(&STORES.database_keys.0)
        .map(String::as_str)
        .chain(["port"]);
    let key = key.trim_end();
    if !endings.any(|ending| ends_in_any_case(key, ending)) {
        return None;
    }
    let store = match SplitKey::new(key).last() {
        "port" => STORES.by_port(value.parse().ok()?),
        last if STORES.type_keys.has(last) => STORES.by_words(&SplitKey::new(value)),
        last if STORES.database_keys.has(last) => Some(Store::database()),
        _ => None,
    }?;
    Some((stem_of(key), store))
}

/// What the fields of a map, or the variables of a list, tell.
fn told_in(holder: Node<'_>) -> HashMap<String, &'static Store> {
    let mut stores = HashMap::default();
    for field in holder.children() {
        if holder.kind() == Kind::List {
            stores.extend(telling(field.text_at(&["name"]), field.text_at(&["value"])));
        } else {
            let key = field.key().unwrap_or("");
            field.visit_elements(&mut |value| stores.extend(telling(key, value.text())));
        }
    }
    stores
}

impl Beside {
    /// The store that a field beside a host tells of. The host stands under `key`, and starts at `at` in the string.
    pub fn store(
        &mut self,
        context: &Context<'_, '_>,
        key: &str,
        at: usize,
    ) -> Option<&'static Store> {
        let stem = stem_of(key);
        if let Some(store) = in_own_line(context.text, at, &stem) {
            return Some(store);
        }
        let start = context
            .text
            .ceil_char_boundary(at.saturating_sub(NEAR_LINES_BYTES));
        let near = &context.text[start..context.text.floor_char_boundary(at + NEAR_LINES_BYTES)];
        if near.contains('\n') {
            return in_lines(near, at - start, &stem)
                .or_else(|| in_heading(near, at - start, &stem));
        }
        // In `DSN: host=…` the field's own key tells.
        if stem.is_empty()
            && at > 0
            && let Some(store) = STORES.by_words(&SplitKey::new(context.setting.key))
        {
            return Some(store);
        }
        let mut holder = context.node.map_around()?;
        if context.setting.is_variable {
            holder = holder.parent()?;
        }
        let stores = self
            .stores
            .entry(holder.id())
            .or_insert_with(|| told_in(holder));
        stores.get(&stem).copied()
    }
}

/// The store whose client is given the word at `at` as its host, as in `psql -h HOST`.
pub(super) fn store_of_client(
    context: &Context<'_, '_>,
    key: &str,
    at: usize,
) -> Option<&'static Store> {
    if key != "-h" {
        return None;
    }
    let [before, _] = line_around(context.text, at);
    let statement = before.rsplit([';', '|', '&']).next().unwrap_or(before);
    let program = context
        .setting
        .command
        .map_or("", |command| command.program);
    let mut words = statement.split(' ').chain([program]);
    words.find_map(|word| STORES.by_words(&SplitKey::new(word)))
}

/// The near parts of the line that has the place `at`: before it, and from it on.
fn line_around(text: &str, at: usize) -> [&str; 2] {
    let before = &text[text.ceil_char_boundary(at.saturating_sub(NEAR_BYTES))..at];
    let after = &text[at..text.floor_char_boundary(at + NEAR_BYTES)];
    [
        before.rsplit('\n').next().unwrap_or(before),
        after.split('\n').next().unwrap_or(after),
    ]
}

/// The same for a host in a connection string, or in a map on one line, by the pairs beside it.
fn in_own_line(text: &str, at: usize, stem: &str) -> Option<&'static Store> {
    let [before, after] = line_around(text, at);
    if before.is_empty() && !after.contains([';', ',', ' ']) {
        return None;
    }
    let before = before.rsplit(['{', '}']).next()?;
    let after = after.split(['{', '}']).next()?;
    let pairs = format!("{before}{after}")
        .replace(['"', '\''], "")
        .replace(": ", "=");
    let mut told = pairs.split([';', ',', ' ']).filter_map(|pair| {
        let (key, value) = pair.split_once(['=', ':'])?;
        telling(key, value)
    });
    told.find(|(own_stem, _)| own_stem == stem)
        .map(|(_, store)| store)
}

/// The same for a plain `host` under a heading such as `[database]`.
fn in_heading(text: &str, at: usize, stem: &str) -> Option<&'static Store> {
    let mut above = text[..at].rsplit('\n').take(4 * NEAR_LINES).map(str::trim);
    let heading = above.find(|line| line.starts_with('[') && line.ends_with(']'))?;
    STORES
        .by_words(&SplitKey::new(heading))
        .filter(|_| stem.is_empty())
}

/// The same for a host at `at` in a file, by the lines around it that start in the same column.
fn in_lines(text: &str, at: usize, stem: &str) -> Option<&'static Store> {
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
