//! The rules of `rules.yaml`, and how each is applied to a map.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use serde::Deserialize;

use super::fault::{ADD_FIELD, CORRECT_VALUE, Judge, given, is_absent, is_unfinished, number};
use super::formats::Format;
use crate::resource::types::builtin::{self, Field};
use crate::yaml::{Kind, Node};

/// A test parses the file, so no user meets the panic.
static RULES: LazyLock<HashMap<String, Vec<Rule>>> = LazyLock::new(|| {
    serde_yaml::from_str(include_str!("rules.yaml")).expect("the rules are sound")
});

const REMOVE_ONE: &str = "take one of them out, or write to the one that is there";

/// What must hold for the fields of one struct.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Rule {
    /// The rule holds only if each of these fields has one of its values. `""` stands for an absent field.
    when: IndexMap<String, Vec<String>>,
    /// It does not hold if any of these has.
    unless: IndexMap<String, Vec<String>>,
    required: Vec<String>,
    /// The schema calls these required, and the server does not.
    optional: Vec<String>,
    forbidden: Vec<String>,
    exactly_one: Vec<Vec<String>>,
    at_most_one: Vec<Vec<String>>,
    at_least_one: Vec<Vec<String>>,
    /// These take the place of the schema's own.
    enums: IndexMap<String, Vec<String>>,
    not_among: IndexMap<String, Vec<String>>,
    /// The format of a field, of each element of a list, or of each value of a map.
    formats: IndexMap<String, Format>,
    key_formats: IndexMap<String, Format>,
    at_least: IndexMap<String, i32>,
    at_most: IndexMap<String, i32>,
    /// Lists in which no two elements have the same name.
    unique_names: Vec<String>,
    /// Lists in which no two elements have the same keys, which the schema names.
    unique_keys: Vec<String>,
}

/// The rules for a struct, such as `core.v1.Container`.
pub(super) fn of(type_name: &str) -> &'static [Rule] {
    let short_name = type_name.rsplit('.').next().unwrap_or(type_name);
    let rules = RULES.get(type_name).or_else(|| RULES.get(short_name));
    rules.map_or(&[], Vec::as_slice)
}

/// The fields of a struct that cannot stand beside this one.
pub fn excluded_by(type_name: &str, key: &str) -> impl Iterator<Item = &'static str> {
    let sets = of(type_name)
        .iter()
        .flat_map(|rule| rule.exactly_one.iter().chain(&rule.at_most_one));
    let names = sets
        .filter(move |names| names.iter().any(|name| name == key))
        .flatten();
    names.map(String::as_str).filter(move |name| *name != key)
}

fn has_value(map: Node<'_>, path: &str, values: &[String]) -> bool {
    match given(map, path) {
        Some(field) => {
            !field.kind().is_collection() && values.iter().any(|value| value == field.text())
        }
        None => values.iter().any(String::is_empty),
    }
}

/// The map's keys that are among the names, and whose fields are not absent.
fn given_among<'t>(map: Node<'t>, names: &[String]) -> impl Iterator<Item = &'t str> {
    map.entries()
        .filter(|(key, value)| names.iter().any(|name| name == key) && !is_absent(*value))
        .map(|(key, _)| key)
}

impl Rule {
    pub fn calls_optional(&self, key: &str) -> bool {
        self.optional.iter().any(|path| path == key)
    }

    pub fn has_enum_for(&self, key: &str) -> bool {
        self.enums.contains_key(key)
    }

    fn holds_for(&self, map: Node<'_>) -> bool {
        let is_open = self
            .unless
            .keys()
            .any(|path| given(map, path).is_some_and(|field| is_unfinished(field.text())));
        self.when
            .iter()
            .all(|(path, values)| has_value(map, path, values))
            && !self
                .unless
                .iter()
                .any(|(path, values)| has_value(map, path, values))
            && !is_open
    }

    /// The end of a cause, which says what the rule depends on.
    fn condition(&self) -> String {
        let mut paths = self.when.keys().chain(self.unless.keys());
        paths
            .next()
            .map(|path| format!(" with this `{path}`"))
            .unwrap_or_default()
    }
}

impl Judge {
    pub(super) fn rule(&mut self, map: Node<'_>, rule: &Rule, fields: &'static [Field]) {
        if rule.holds_for(map) {
            self.presence(map, rule);
            self.values(map, rule);
            for list in &rule.unique_names {
                self.unique(
                    given(map, list).into_iter().flat_map(Node::children),
                    &["name"],
                );
            }
            for list in &rule.unique_keys {
                let keys = builtin::field(fields, list).map_or(&[][..], |field| &field.keys);
                self.unique(given(map, list).into_iter().flat_map(Node::children), keys);
            }
        }
    }

    /// Which fields must be there, and which must not.
    fn presence(&mut self, map: Node<'_>, rule: &Rule) {
        for path in rule
            .required
            .iter()
            .filter(|path| given(map, path).is_none())
        {
            self.missing(map, path);
        }
        for field in rule.forbidden.iter().filter_map(|path| given(map, path)) {
            self.add(
                field,
                format!("is not allowed here{}", rule.condition()),
                "take it out, or change the other field",
            );
        }
        for names in rule.exactly_one.iter().chain(&rule.at_most_one) {
            let mut present = given_among(map, names);
            if let Some(first) = present.next()
                && let Some(second) = present.next()
            {
                self.add(
                    map,
                    format!("`{first}` and `{second}` exclude each other"),
                    REMOVE_ONE,
                );
            }
        }
        for names in rule.exactly_one.iter().chain(&rule.at_least_one) {
            if !self.is_partial && given_among(map, names).next().is_none() {
                self.add(
                    map,
                    format!("one of {} is required", names.join(", ")),
                    ADD_FIELD,
                );
            }
        }
    }

    fn values(&mut self, map: Node<'_>, rule: &Rule) {
        for (path, values) in &rule.enums {
            if let Some(field) = given(map, path) {
                self.among(field, values);
            }
        }
        for (path, values) in &rule.not_among {
            if let Some(field) = given(map, path).filter(|_| has_value(map, path, values)) {
                self.add(
                    field,
                    format!("cannot have this value{}", rule.condition()),
                    "change one of the two",
                );
            }
        }
        for (path, format) in &rule.formats {
            let Some(field) = given(map, path) else {
                continue;
            };
            let scalars = field
                .children()
                .chain([field])
                .filter(|node| !node.kind().is_collection());
            for node in scalars.filter(|node| !is_absent(*node)) {
                if self.reaches(node) || !rule.when.is_empty() {
                    self.formatted(node, *format);
                }
            }
        }
        for (path, format) in &rule.key_formats {
            for (key, value) in given(map, path).into_iter().flat_map(Node::entries) {
                if self.reaches(value) && !format.allows(key, Kind::String) {
                    self.add_if_finished(
                        value,
                        key,
                        format!("the key must be {}", format.described()),
                        CORRECT_VALUE,
                    );
                }
            }
        }
        for (path, least) in &rule.at_least {
            if let Some(field) = given(map, path)
                .filter(|field| number(*field).is_some_and(|own| own < f64::from(*least)))
            {
                self.add(field, format!("must be at least {least}"), CORRECT_VALUE);
            }
        }
        for (path, most) in &rule.at_most {
            if let Some(field) = given(map, path)
                .filter(|field| number(*field).is_some_and(|own| own > f64::from(*most)))
            {
                self.add(field, format!("must be at most {most}"), CORRECT_VALUE);
            }
        }
    }

    pub(super) fn formatted(&mut self, node: Node<'_>, format: Format) {
        if !format.allows(node.text(), node.kind()) {
            self.add_if_finished(
                node,
                node.text(),
                format!("must be {}", format.described()),
                CORRECT_VALUE,
            );
        }
    }

    /// No two elements may agree in all the `keys`. A port's protocol is TCP if it is not given.
    pub(super) fn unique<'t>(&mut self, elements: impl Iterator<Item = Node<'t>>, keys: &[&str]) {
        let elements: Vec<_> = elements.collect();
        if elements.len() < 2 {
            return;
        }
        let mut seen = HashSet::default();
        for element in elements {
            let mut identity: Vec<_> = keys.iter().map(|key| element.text_at(&[key])).collect();
            if let Some(protocol) = keys.iter().position(|key| *key == "protocol")
                && identity[protocol].is_empty()
            {
                identity[protocol] = "TCP";
            }
            if identity.iter().all(|part| !part.is_empty()) && !seen.insert(identity) {
                let cause = format!("an earlier element has the same {}", keys.join(" and "));
                self.add(element, cause, "give each its own, or narrow the path");
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::resource::types::Type;

    /// The structs of the table that a key of the rules stands for.
    fn structs(name: &str) -> Vec<&'static str> {
        let lines = include_str!("../../resource/types/kubernetes.txt").lines();
        let types = lines.filter_map(|line| line.split(' ').next());
        types
            .filter(|own| *own == name || own.ends_with(&format!(".{name}")))
            .collect()
    }

    #[test]
    fn each_rule_is_about_fields_that_the_schema_has() {
        for (name, rules) in RULES.iter() {
            for rule in rules {
                let mut paths: Vec<_> = rule
                    .when
                    .keys()
                    .chain(rule.unless.keys())
                    .chain(rule.enums.keys())
                    .collect();
                paths.extend(rule.formats.keys().chain(rule.key_formats.keys()));
                paths.extend(
                    rule.required
                        .iter()
                        .chain(&rule.optional)
                        .chain(&rule.forbidden),
                );
                paths.extend(
                    rule.exactly_one
                        .iter()
                        .chain(&rule.at_most_one)
                        .chain(&rule.at_least_one)
                        .flatten(),
                );
                assert!(!structs(name).is_empty(), "{name}");
                for path in paths {
                    let mut types = structs(name).into_iter().map(|own| {
                        path.split('.')
                            .fold(Type::Builtin(own), |of, key| of.at(Some(key)))
                    });
                    assert!(
                        types.any(|of| !matches!(of, Type::Unknown)),
                        "{name}: {path}"
                    );
                }
            }
        }
    }
}
