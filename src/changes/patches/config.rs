//! The keys of one entry of `patches`. Their comments are the descriptions in schema.json.

use schemars::JsonSchema;
use serde::Deserialize;

use super::new_value::ValueTemplate;
use crate::config::OneOrMore;
use crate::diagnostics::{Problem, Result};
use crate::path::DottedPath;
use crate::resource::{Condition, Selector};

/// One change, with exactly one of `set`, `merge`, `default`, `remove` and `add`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Patch {
    /// The resources to change. By default, all.
    pub(super) select: OneOrMore<Selector>,
    /// The resources to leave.
    pub(super) reject: OneOrMore<Selector>,
    /// The places to change, as a path with dots. By default, the resource itself.
    pub(super) at: Option<DottedPath>,
    /// Paths from the place, each with a test that must hold. In a list of such maps, one must.
    #[serde(rename = "where")]
    pub(super) condition: Condition,
    /// Replaces the value.
    set: Option<ValueTemplate>,
    /// Merges maps and lists at any depth. `null` removes a key.
    merge: Option<ValueTemplate>,
    /// Merges only what is absent or null.
    default: Option<ValueTemplate>,
    /// Removes the field, the element or the resource.
    remove: bool,
    /// Adds this object for each place, or once.
    add: Option<ValueTemplate>,
    /// The fields that tell the elements of a list apart, in place of the schema's key and of `name`.
    pub(super) keys: Vec<String>,
    /// Put new elements in front of a list's own.
    pub(super) first: bool,
    /// Fail unless `where` leaves just this many places.
    pub(super) expect: Option<i64>,
    /// Do not mind if the entry reaches nothing.
    pub(super) optional: bool,
}

/// What an entry does at each place.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operation {
    Set,
    Merge,
    Default,
    Remove,
    Add,
}

impl Patch {
    /// Its one operation, with its value if it takes one.
    pub(super) fn operation(&self) -> Result<(Operation, Option<&ValueTemplate>)> {
        let mut given = Vec::new();
        for (operation, value) in [
            (Operation::Set, &self.set),
            (Operation::Merge, &self.merge),
            (Operation::Default, &self.default),
            (Operation::Add, &self.add),
        ] {
            if value.is_some() {
                given.push((operation, value.as_ref()));
            }
        }
        if self.remove {
            given.push((Operation::Remove, None));
        }
        let [(operation, value)] = given[..] else {
            let cause =
                "an entry has exactly one of `set`, `merge`, `default`, `remove: true` and `add`";
            return Err(Problem::new(cause).help("give each operation an entry of its own"));
        };
        let has_list_keys = self.first || !self.keys.is_empty();
        if has_list_keys && matches!(operation, Operation::Set | Operation::Remove) {
            return Err(Problem::new(
                "`keys` and `first` go only with `merge`, `default` and `add`",
            ));
        }
        if operation == Operation::Set && self.at.is_none() {
            let help =
                "give the field under `at`, or say `merge` to change some fields of the resource";
            return Err(Problem::new("`set` needs `at`").help(help));
        }
        Ok((operation, value))
    }

    /// Whether it says nothing of where it applies.
    pub(super) fn has_no_places(&self) -> bool {
        self.select.is_empty() && self.at.is_none() && self.condition.is_empty()
    }
}
