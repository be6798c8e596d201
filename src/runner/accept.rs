//! The keys that every config has: `strict` and `accept`.

use std::cell::Cell;

use foldhash::HashMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::config::TextOr;
use crate::diagnostics::{Code, Problem, ResourceRef};
use crate::resource::{Resources, Selector};

/// A function's own keys, with those that say what becomes of its warnings.
#[derive(Deserialize, JsonSchema)]
pub struct WithPolicy<F> {
    /// Fail the run on any warning that is not accepted.
    #[serde(default)]
    pub strict: bool,
    /// Warnings that are known and wanted, and are neither shown nor counted: a code, or a code with a place.
    #[serde(default)]
    pub accept: Vec<TextOr<Code, Accept>>,
    #[serde(rename = "*")]
    #[schemars(skip)]
    pub function: F,
}

/// The warnings of one code, in the resources that the selector keys pick by the names that they came in with.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Accept {
    /// The code, which a warning shows in brackets.
    code: Code,
    /// The field as the warning shows it, or one around it. By default, any.
    field: Option<String>,
    /// For `outside-state`: the host, the bucket or the instance. By default, any.
    address: Option<String>,
    #[serde(rename = "*")]
    #[schemars(flatten)]
    selector: Selector,
}

/// A config's `accept` list during a step. It may be thousands long, so each warning meets only the entries that may be for it.
pub struct AcceptList {
    entries: Vec<Acceptance>,
    /// For each item, the entries whose selector keys pick it, by their field.
    by_item: HashMap<u32, HashMap<Option<String>, Vec<usize>>>,
    /// The entries with no selector key, by their address in lower case. One with no address is under `None`.
    by_address: HashMap<Option<String>, Vec<usize>>,
    /// The other entries, by the one name that they take, for a warning about an object that is absent.
    by_name: HashMap<Option<String>, Vec<usize>>,
}

struct Acceptance {
    entry: Accept,
    is_used: Cell<bool>,
}

impl AcceptList {
    /// Call this before the step, while the resources have the names that they came in with.
    pub fn new(written: Vec<TextOr<Code, Accept>>, resources: &Resources) -> Self {
        let mut list = Self {
            entries: written.into_iter().map(Acceptance::new).collect(),
            by_item: HashMap::default(),
            by_address: HashMap::default(),
            by_name: HashMap::default(),
        };
        for (index, acceptance) in list.entries.iter().enumerate() {
            if acceptance.has_selector() {
                let name = acceptance.entry.selector.only_name().map(str::to_owned);
                list.by_name.entry(name).or_default().push(index);
            } else {
                let address = acceptance
                    .entry
                    .address
                    .as_deref()
                    .map(str::to_ascii_lowercase);
                list.by_address.entry(address).or_default().push(index);
            }
        }
        list.pick(resources, false);
        list
    }

    /// Call this after the step, for the items that it has added.
    pub fn pick_added(&mut self, resources: &Resources) {
        if resources.iter().any(|item| item.0.is_added()) {
            self.pick(resources, true);
        }
    }

    fn pick(&mut self, resources: &Resources, only_added: bool) {
        for (index, acceptance) in self.entries.iter().enumerate() {
            if !acceptance.has_selector() {
                continue;
            }
            for item in acceptance.entry.selector.find(resources) {
                if item.0.is_added() || !only_added {
                    let fields = self.by_item.entry(item.id().number()).or_default();
                    fields
                        .entry(acceptance.entry.field.clone())
                        .or_default()
                        .push(index);
                }
            }
        }
    }

    /// The entries that are for the warning.
    fn covering(&self, warning: &Problem) -> Vec<&Acceptance> {
        let parts = warning.parts();
        let mut indexes: Vec<usize> = Vec::new();
        indexes.extend(self.by_address.get(&None).into_iter().flatten());
        if let Some(address) = &parts.address {
            let key = Some(address.to_ascii_lowercase());
            indexes.extend(self.by_address.get(&key).into_iter().flatten());
        }
        if let Some(resource) = &parts.resource {
            match resource.item {
                Some(item) => {
                    indexes.extend(self.for_field(item, parts.field.as_deref().unwrap_or("")))
                }
                None => indexes.extend(self.for_absent(resource)),
            }
        }
        let entries = indexes.into_iter().map(|index| &self.entries[index]);
        entries
            .filter(|acceptance| acceptance.fits(warning))
            .collect()
    }

    /// The entries that pick the item, and that have no field or one that takes this field.
    fn for_field(&self, item: u32, field: &str) -> Vec<usize> {
        let Some(fields) = self.by_item.get(&item) else {
            return Vec::new();
        };
        let keys = fields_taking(field).into_iter().map(Some).chain([None]);
        keys.filter_map(|key| fields.get(&key))
            .flatten()
            .copied()
            .collect()
    }

    /// The entries whose selector keys pick an object that is not among the items.
    fn for_absent(&self, object: &ResourceRef) -> Vec<usize> {
        let keys = [None, Some(object.name.clone())];
        let lists = keys.iter().filter_map(|key| self.by_name.get(key));
        let mut indexes: Vec<usize> = lists.flatten().copied().collect();
        indexes.retain(|index| self.entries[*index].entry.selector.matches_absent(object));
        indexes
    }

    /// Whether an entry is for the warning.
    pub fn covers(&self, warning: &Problem) -> bool {
        !self.covering(warning).is_empty()
    }

    /// As `covers`, and notes each such entry as used.
    pub fn accepts(&self, warning: &Problem) -> bool {
        let covering = self.covering(warning);
        for acceptance in &covering {
            acceptance.is_used.set(true);
        }
        !covering.is_empty()
    }

    /// Counts every entry as used.
    pub fn excuse(&self) {
        for acceptance in &self.entries {
            acceptance.is_used.set(true);
        }
    }

    /// A warning for each entry that has covered none.
    pub fn complaints(&self) -> Vec<Problem> {
        let entries = self.entries.iter().enumerate();
        entries
            .filter_map(|(index, acceptance)| acceptance.complaint(index))
            .collect()
    }
}

impl Acceptance {
    fn new(written: TextOr<Code, Accept>) -> Self {
        let entry = match written {
            TextOr::Text(code) => Accept {
                code,
                field: None,
                address: None,
                selector: Selector::default(),
            },
            TextOr::Map(entry) => entry,
        };
        Self {
            entry,
            is_used: Cell::new(false),
        }
    }

    fn has_selector(&self) -> bool {
        let selector = &self.entry.selector;
        selector.has_identity() || selector.has_labels() || !selector.condition.is_empty()
    }

    /// Whether the warning has the entry's code, address and field.
    fn fits(&self, warning: &Problem) -> bool {
        let parts = warning.parts();
        let address = parts.address.as_deref().unwrap_or("");
        let field = parts.field.as_deref().unwrap_or("");
        let entry = &self.entry;
        parts.code == Some(entry.code)
            && entry
                .address
                .as_ref()
                .is_none_or(|wanted| !address.is_empty() && address.eq_ignore_ascii_case(wanted))
            && entry
                .field
                .as_ref()
                .is_none_or(|outer| fields_taking(field).contains(outer))
    }

    /// The warning for an entry that has covered none.
    fn complaint(&self, index: usize) -> Option<Problem> {
        // The entry for this very warning is there for the runs in which another entry is idle.
        if self.is_used.get() || self.entry.code == Code::UnusedAccept {
            return None;
        }
        let problem = Problem::new(format!(
            "accept.{index} accepts nothing: there is no such {} warning",
            self.entry.code
        ));
        Some(
            problem
                .help("take it out, or correct it; it takes names as they came in")
                .config_key(format!("accept.{index}")),
        )
    }
}

/// What an entry's `field` may be to take this one: itself, with or without brackets, and each field around it.
fn fields_taking(field: &str) -> Vec<String> {
    let mut fields = vec![field.to_owned(), field.replace(['[', ']'], "")];
    fields.dedup();
    for (dot, _) in field.match_indices('.') {
        fields.push(field[..dot].to_owned());
    }
    fields
}

#[cfg(test)]
mod tests {
    fn is_within(field: &str, outer: &str) -> bool {
        super::fields_taking(field).contains(&outer.to_owned())
    }

    #[test]
    fn a_field_is_within_itself_and_what_is_around_it() {
        for outer in ["data", "data.[app.yaml]", "data.app.yaml"] {
            assert!(is_within("data.[app.yaml]", outer), "{outer}");
        }
        assert!(!is_within("data.[app.yaml]", "data.app"));
        assert!(!is_within("data.MODE_2", "data.MODE"));
    }
}
