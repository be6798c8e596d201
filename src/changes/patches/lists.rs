//! Merges new elements into a list, each with the old element that has its key.

use std::cell::LazyCell;

use foldhash::{HashMap, HashSet};

use super::config::Operation;
use super::new_value::NewValue;
use super::typing::Field;
use super::writer::Writer;
use crate::diagnostics::{Problem, Result};
use crate::path::Action;
use crate::yaml::{Node, Value};

/// The old elements of one list by the values of some keys. Each set of keys is indexed when it is first asked for.
struct Index<'k, 't> {
    list: Node<'t>,
    by_keys: HashMap<Vec<&'k str>, HashMap<Vec<String>, Vec<Node<'t>>>>,
}

impl<'k, 't> Index<'k, 't> {
    fn matches(&mut self, keys: &[&'k str], new: &NewValue) -> Vec<Node<'t>> {
        let by_values = self.by_keys.entry(keys.to_vec()).or_insert_with(|| {
            let mut by_values: HashMap<_, Vec<_>> = HashMap::default();
            for old in self.list.children() {
                let values = keys.iter().map(|key| or_usual(key, old.text_at(&[key])));
                by_values.entry(values.collect()).or_default().push(old);
            }
            by_values
        });
        let values: Vec<_> = keys
            .iter()
            .map(|key| or_usual(key, new.text_at(&[key]).unwrap_or("")))
            .collect();
        let mut found = by_values.get(&values).cloned().unwrap_or_default();
        // A reference may leave out its usual kind, so a kind counts only where both have one.
        if keys == BY_NAME
            && let Some(kind) = new.text_at(&["kind"])
        {
            found.retain(|old| [kind, ""].contains(&old.text_at(&["kind"])));
        }
        found
    }
}

const BY_NAME: [&str; 2] = ["name", "namespace"];

fn or_usual(key: &str, text: &str) -> String {
    if key == "protocol" && text.is_empty() {
        "TCP"
    } else {
        text
    }
    .to_owned()
}

/// The first of these that the new element has: the entry's keys, the schema's, or a name. Empty if it has none.
fn keys_of<'k>(new: &NewValue, of_entry: &'k [String], of_schema: &'k [String]) -> Vec<&'k str> {
    let mut keys: Vec<_> = of_entry.iter().map(String::as_str).collect();
    keys.retain(|key| new.text_at(&[key]).is_some());
    if keys.is_empty()
        && of_schema
            .first()
            .is_some_and(|key| new.text_at(&[key]).is_some())
    {
        keys = of_schema.iter().map(String::as_str).collect();
        keys.retain(|key| *key == "protocol" || new.text_at(&[key]).is_some());
    }
    if keys.is_empty() && new.text_at(&["name"]).is_some() {
        keys = BY_NAME.to_vec();
    }
    keys
}

/// A text that is the same for two values which differ only in the order of their keys.
fn fingerprint(value: &Value) -> String {
    match value {
        Value::Scalar(..) => value.to_json(),
        Value::List(elements) => format!(
            "[{}]",
            elements
                .iter()
                .map(fingerprint)
                .collect::<Vec<_>>()
                .join(",")
        ),
        Value::Map(entries) => {
            let mut members: Vec<_> = entries
                .iter()
                .map(|(key, value)| format!("{key:?}:{}", fingerprint(value)))
                .collect();
            members.sort_unstable();
            format!("{{{}}}", members.join(","))
        }
    }
}

impl Writer<'_> {
    pub(super) fn merge_list(
        &mut self,
        list: Node<'_>,
        elements: &[NewValue],
        field: &Field<'_>,
    ) -> Result<()> {
        let is_command = matches!(list.key(), Some("args" | "command"));
        let added = if is_command
            && elements
                .iter()
                .all(|element| !element.kind().is_collection())
        {
            self.new_words(list, elements, field)?
        } else {
            self.merge_elements(list, elements, field)?
        };
        if self.patch.first {
            self.actions.extend(
                added
                    .into_iter()
                    .rev()
                    .map(|value| Action::Prepend(list.id(), value)),
            );
        } else {
            self.actions.extend(
                added
                    .into_iter()
                    .map(|value| Action::Append(list.id(), value)),
            );
        }
        Ok(())
    }

    /// A flag and its value go together, though either may be there by itself.
    fn new_words(
        &self,
        list: Node<'_>,
        elements: &[NewValue],
        field: &Field<'_>,
    ) -> Result<Vec<Value>> {
        let mut words = Vec::new();
        for element in elements {
            words.push(self.typist.value(element, &field.below(None, None), None)?);
        }
        let old: Vec<_> = list.children().map(|word| Some(word.text())).collect();
        let new: Vec<_> = words.iter().map(Value::text).collect();
        let is_there = new.is_empty() || old.windows(new.len()).any(|run| run == new);
        if is_there || self.operation == Operation::Default {
            words.clear();
        }
        Ok(words)
    }

    /// Merges each element that has a counterpart, and returns those that are to be added.
    fn merge_elements(
        &mut self,
        list: Node<'_>,
        elements: &[NewValue],
        field: &Field<'_>,
    ) -> Result<Vec<Value>> {
        let schema_keys = self.schema_keys(field);
        let mut index = Index {
            list,
            by_keys: HashMap::default(),
        };
        let present: LazyCell<HashSet<_>, _> = LazyCell::new(|| {
            list.children()
                .map(|old| fingerprint(&old.into()))
                .collect()
        });
        let mut added = Vec::new();
        for new in elements {
            let keys = keys_of(new, &self.patch.keys, &schema_keys);
            if keys.is_empty() && self.operation == Operation::Default {
                continue;
            }
            let matches = if keys.is_empty() {
                Vec::new()
            } else {
                index.matches(&keys, new)
            };
            if let [old] = matches[..] {
                self.write(old, new, &field.below(None, Some(old)))?;
                continue;
            }
            let value = self.typist.value(new, &field.below(None, None), None)?;
            let may_be_there = keys.is_empty() || !matches.is_empty();
            if may_be_there && present.contains(&fingerprint(&value)) {
                continue;
            }
            if !matches.is_empty() {
                let cause = format!(
                    "a new element fits {} of this list, by their `{}`",
                    matches.len(),
                    keys[0]
                );
                let help = "give it a field that tells them apart, and list that under `keys`";
                return Err(self.typist.blame(field, Problem::new(cause).help(help)));
            }
            added.push(value);
        }
        Ok(added)
    }

    fn schema_keys(&self, list: &Field<'_>) -> Vec<String> {
        let mut holder = list.clone();
        let Some(Some(key)) = holder.route.pop() else {
            return Vec::new();
        };
        let keys = self.typist.type_of(&holder).list_keys(key);
        keys.into_iter().map(str::to_owned).collect()
    }
}
