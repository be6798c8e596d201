//! The keys that declare variables, and the variables of one step.

use std::cell::Cell;
use std::collections::HashMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::file_values::FileValue;
use super::source::{Source, SourceSelector};
use crate::template::{Name, NamePattern, Template};
use crate::yaml::NodeId;

/// The process's environment, passed in as data. A value that is not UTF-8 is `None`.
pub type Environment = HashMap<String, Option<String>>;

/// Sources by the names of their variables.
pub type Sources = IndexMap<Name, Source>;

/// The keys that declare variables. Where a name is given twice, the last of these that has a value for it wins.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Declarations {
    /// Files, and ConfigMaps and Secrets in the input, each of whose keys becomes a variable. A Secret is decoded.
    pub values_from: Vec<ValuesFrom>,
    /// Variables with fixed values, which may use other declared variables.
    pub values: IndexMap<Name, String>,
    /// The environment variables that may be read. `*` stands for any run of characters.
    pub env: Vec<NamePattern>,
    /// Variables from a field of a resource, or from an environment variable of another name.
    pub sources: Sources,
}

impl Declarations {
    /// Takes in what a Pipeline declares for all its steps. Where both give a name under one key, the step's stands.
    pub fn inherit(&mut self, outer: &Self) {
        self.values_from
            .splice(..0, outer.values_from.iter().cloned());
        self.env.extend(outer.env.iter().cloned());
        for (name, value) in &outer.values {
            self.values
                .entry(name.clone())
                .or_insert_with(|| value.clone());
        }
        for (name, source) in &outer.sources {
            self.sources
                .entry(name.clone())
                .or_insert_with(|| source.clone());
        }
    }

    /// Whether nothing is declared.
    pub fn is_empty(&self) -> bool {
        self.values_from.is_empty()
            && self.values.is_empty()
            && self.env.is_empty()
            && self.sources.is_empty()
    }
}

/// One file, ConfigMap or Secret.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ValuesFrom {
    /// A .env, .properties, YAML or JSON file below the working directory. It may be a template.
    #[serde(default)]
    pub path: Option<Template>,
    /// Do without it if it is not there.
    #[serde(default)]
    pub optional: bool,
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub selector: SourceSelector,
}

/// One key of a ConfigMap or Secret under `valuesFrom`.
#[derive(Clone, Copy)]
pub(super) struct ResourceKey {
    pub resource: NodeId,
    pub value: NodeId,
}

/// What `valuesFrom` has for one name.
pub(super) enum Loaded {
    Key(ResourceKey),
    File(FileValue),
}

/// What one entry of `valuesFrom` has found.
pub(super) enum Layer {
    Resource(NodeId),
    File(Vec<(String, FileValue)>),
}

/// The variables of one step.
pub struct Variables<'a> {
    pub(super) declarations: &'a Declarations,
    pub(super) environment: &'a Environment,
    /// The names under `envs:` in the config's function annotation.
    pub(super) forwarded: &'a [String],
    pub(super) loaded: HashMap<String, Loaded>,
    /// What each entry of `valuesFrom` has found, in order. `loaded` is made from these.
    pub(super) layers: Vec<Layer>,
    /// How much of the tree's journal `loaded` is up to date with.
    pub(super) seen_edits: usize,
    /// How many messages have looked for a similar name.
    pub(super) suggestions: Cell<usize>,
    /// Whether an empty environment variable counts as a value.
    pub allow_empty: bool,
    /// Whether a declared name expands in `values`. In another tool's dialect it does not.
    pub expands_values: bool,
}

impl Variables<'_> {
    /// Whether the config lets the name be read from the environment.
    pub(super) fn may_read(&self, name: &str) -> bool {
        self.forwarded.iter().any(|forwarded| forwarded == name)
            || self.declarations.env.iter().any(|env| env.matches(name))
    }

    /// Whether the config itself has the name, letter for letter.
    pub fn lists(&self, name: &str) -> bool {
        self.declarations.values.contains_key(name)
            || self.declarations.sources.contains_key(name)
            || self.declarations.env.iter().any(|env| env.as_str() == name)
            || self.forwarded.iter().any(|forwarded| forwarded == name)
    }

    /// Whether the name is declared other than by a wildcard that finds nothing.
    pub(super) fn spells_out(&self, name: &str) -> bool {
        self.lists(name)
            || self.loaded.contains_key(name)
            || self.environment.contains_key(name) && self.may_read(name)
    }

    /// Whether `valuesFrom` has a key such as `region-code` for the name `region`.
    pub(super) fn has_key_that_starts_with(&self, name: &str) -> bool {
        self.loaded.keys().any(|key| {
            key.strip_prefix(name)
                .is_some_and(|rest| rest.starts_with('-'))
        })
    }

    /// The resources under `valuesFrom` that give a variable.
    pub fn givers(&self) -> impl Iterator<Item = NodeId> {
        self.loaded.values().filter_map(|loaded| {
            if let Loaded::Key(key) = loaded {
                Some(key.resource)
            } else {
                None
            }
        })
    }

    /// Every name that is spelled out, for suggestions.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let Declarations {
            values,
            env,
            sources,
            ..
        } = self.declarations;
        let mut loaded: Vec<_> = self.loaded.keys().map(String::as_str).collect();
        loaded.sort_unstable();
        let env = env
            .iter()
            .map(NamePattern::as_str)
            .filter(|env| !env.contains('*'));
        let given = values.keys().chain(sources.keys()).map(Name::as_str);
        given
            .chain(env)
            .chain(self.forwarded.iter().map(String::as_str))
            .chain(loaded)
    }
}
