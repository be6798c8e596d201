//! What a new name may be: by its own kind, and by the kinds of the objects whose names are derived from it.

use crate::catalog::Limit;
use crate::diagnostics::{Problem, Result};
use crate::embedded::sha256_hex;
use crate::graph::{Making, Object, ObjectId, Objects};
use crate::resource::names::HASH_LENGTH;

/// The rule for one object's name.
pub(super) struct NameLimit {
    rule: &'static Limit,
    /// What the object's real name has beyond the one that the graph knows: a hash, or a number in a series.
    reserved: usize,
    awaits_hash: bool,
}

impl NameLimit {
    pub fn of(object: &Object<'_>) -> Self {
        let rule = object
            .making
            .and_then(|making| making.row.limit.as_ref())
            .unwrap_or(object.facts.limit());
        let awaits_hash = object.is_item() && object.resource.awaits_hash();
        let reserved = if awaits_hash {
            HASH_LENGTH
        } else {
            last_number(object).len()
        };
        Self {
            rule,
            reserved,
            awaits_hash,
        }
    }

    fn length(&self) -> usize {
        self.rule
            .length
            .map_or(usize::MAX, |length| length - self.reserved)
    }

    /// kustomize will add no hash, because this rename does.
    pub fn with_hash_added(self) -> Self {
        Self {
            reserved: 0,
            awaits_hash: false,
            ..self
        }
    }

    /// Blames only what the rename brings about. A name that still has a placeholder cannot be judged.
    pub fn check(&self, object: &Object<'_>, new: &str, way_to_shorten: &str) -> Result<()> {
        if new.contains('$')
            || object
                .making
                .is_some_and(|making| making.row.may_be_long || making.row.perhaps)
        {
            return Ok(());
        }
        let number = last_number(object);
        let old = format!("{}{number}", object.name);
        let whole = format!("{new}{number}");
        let subject = match (&object.derivation, object.making) {
            (Some(_), Some(_)) => format!("the name of the {} that it makes", object.kind),
            _ => "the new name".to_owned(),
        };
        if new.len() > self.length() {
            let hash = if self.awaits_hash {
                ", and kustomize adds a hash"
            } else {
                ""
            };
            let length = whole.len();
            let limit = self.length() + number.len();
            let cause = format!(
                "{subject}, {whole}, has {length} characters, and the limit is {limit} ({}{hash})",
                self.rule.reason
            );
            return Err(Problem::new(cause).help(way_to_shorten));
        }
        let syntax = self.rule.syntax;
        if !syntax.allows(&whole) && (syntax.allows(&old) || old.contains('$') || new.is_empty()) {
            let cause = format!("{subject}, `{whole}`, must be {}", syntax.described());
            return Err(Problem::new(cause).help("a variable becomes fit for a name with |slug"));
        }
        Ok(())
    }
}

/// The number of the last of a series, and otherwise nothing.
fn last_number(object: &Object<'_>) -> String {
    let Some(Making { row, .. }) = object.making else {
        return String::new();
    };
    if !object.is_series() {
        return String::new();
    }
    let root = object.resource.0;
    let count = row
        .count
        .as_ref()
        .and_then(|count| count.get(root, root)?.text().parse::<u32>().ok());
    count.unwrap_or(1).saturating_sub(1).to_string()
}

/// For each object, the most characters that its name can have.
pub fn room_for_name(objects: &Objects<'_>) -> impl Fn(ObjectId) -> usize + use<> {
    let mut rooms: Vec<_> = objects
        .iter()
        .map(|(_, object)| NameLimit::of(object).length())
        .collect();
    for (id, object) in objects.iter() {
        let is_binding = object
            .making
            .is_none_or(|making| !making.row.may_be_long && !making.row.perhaps);
        if is_binding
            && let Some(derivation) = &object.derivation
            && let Some(source) = derivation.source
        {
            let room = rooms[id.index()].saturating_sub(derivation.apply("", None).len());
            rooms[source.index()] = rooms[source.index()].min(room);
        }
    }
    move |id| rooms[id.index()]
}

/// `old` with its affixes, cut to `limit` and ended with a hash. `None` if the affixes leave no room.
///
/// The hash is of the whole old name, so two long names stay apart. Users' clusters hold these names: it must not change.
pub fn shorten(prefix: &str, old: &str, suffix: &str, limit: usize) -> Option<String> {
    let hash = &sha256_hex(old)[..8];
    let room = limit.checked_sub(prefix.len() + hash.len() + suffix.len())?;
    let head = old[..old.floor_char_boundary(room.saturating_sub(1))].trim_end_matches(['-', '.']);
    Some(
        [
            prefix,
            head,
            if head.is_empty() { "" } else { "-" },
            hash,
            suffix,
        ]
        .concat(),
    )
}
