//! `valuesFrom`: each key of a file, or of a ConfigMap or Secret in the input, as a variable.

use std::collections::HashMap;

use super::declarations::{
    Declarations, Environment, Layer, Loaded, ResourceKey, ValuesFrom, Variables,
};
use super::file_values;
use super::memo::Memo;
use super::scope::Scope;
use super::search_result::SearchResult;
use super::selecting::Search;
use crate::diagnostics::{Diagnostics, Problem, Result};
use crate::embedded::{base64, sops};
use crate::resource::Resources;
use crate::template::{SourcedValue, Template};
use crate::yaml::Node;

/// Gives the text of a file that the config names.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<SearchResult<String>>;

impl<'a> Variables<'a> {
    /// The variables that need nothing to be looked for. `load` adds those of `valuesFrom`.
    pub fn new(
        declarations: &'a Declarations,
        environment: &'a Environment,
        forwarded: &'a [String],
    ) -> Self {
        Self {
            declarations,
            environment,
            forwarded,
            loaded: Default::default(),
            layers: Default::default(),
            seen_edits: 0,
            suggestions: Default::default(),
            allow_empty: false,
            expands_values: true,
        }
    }

    /// Finds what is under `valuesFrom`. Each entry may use the variables of those before it.
    pub fn load(
        &mut self,
        resources: &Resources,
        read_file: ReadFile<'_>,
        diagnostics: &Diagnostics,
    ) {
        for (index, from) in self.declarations.values_from.iter().enumerate() {
            let memo = Memo::default();
            let scope = Scope::new(self, resources, diagnostics, &memo);
            let found = match &from.path {
                Some(path) => scope.keys_of_file(from, path, read_file),
                None => scope.keys_of(from),
            };
            let key = format!("valuesFrom.{index}");
            if let Some(layer) = diagnostics
                .check(found.map_err(|problem| problem.within(&key).config_key(key)))
                .flatten()
            {
                layer.add_to(&mut self.loaded, resources);
                self.layers.push(layer);
            }
        }
        self.seen_edits = resources.tree.journal().len();
    }

    /// Takes note of the keys that edits have added to a resource under `valuesFrom`, or taken from it.
    pub fn refresh(&mut self, resources: &Resources) {
        let journal = resources.tree.journal();
        // A new text in a key that was there is read through the same node.
        let mut edited = journal[self.seen_edits..]
            .iter()
            .map(|change| resources.tree.node(change.node()));
        if edited.any(|node| {
            changes_keys(node)
                && node.ancestors().any(|node| {
                    self.layers
                        .iter()
                        .any(|layer| matches!(layer, Layer::Resource(id) if *id == node.id()))
                })
        }) {
            self.loaded.clear();
            for layer in &self.layers {
                layer.add_to(&mut self.loaded, resources);
            }
        }
        self.seen_edits = journal.len();
    }
}

fn changes_keys(node: Node<'_>) -> bool {
    node.kind().is_collection() || node.is_added() || node.is_removed()
}

impl Layer {
    fn add_to(&self, loaded: &mut HashMap<String, Loaded>, resources: &Resources) {
        match self {
            Self::File(values) => {
                for (name, later) in values {
                    match loaded.get_mut(name) {
                        Some(Loaded::File(earlier)) => earlier.merge(later.clone()),
                        _ => drop(loaded.insert(name.clone(), Loaded::File(later.clone()))),
                    }
                }
            }
            // `stringData` comes last, so it wins.
            Self::Resource(resource) => {
                let maps = ["data", "stringData"]
                    .into_iter()
                    .filter_map(|key| resources.get(*resource).0.get(key));
                for (name, value) in maps.flat_map(Node::entries) {
                    loaded.insert(
                        name.to_owned(),
                        Loaded::Key(ResourceKey {
                            resource: *resource,
                            value: value.id(),
                        }),
                    );
                }
            }
        }
    }
}

impl Scope<'_> {
    fn keys_of_file(
        &self,
        from: &ValuesFrom,
        path: &Template,
        read: ReadFile<'_>,
    ) -> Result<Option<Layer>> {
        if !from.selector.is_empty() {
            return Err(
                Problem::new("`path` goes with no selector key").help("give each its own entry")
            );
        }
        let name = self.evaluate_text("path", path)?;
        let text = match read(&name)? {
            SearchResult::Found(text) => text,
            SearchResult::Absent(_) if from.optional => return Ok(None),
            SearchResult::Absent(absent) => return Err(absent.or_else("say `optional: true`")),
        };
        let values =
            file_values::read(&name, &text, self).map_err(|problem| problem.within(&name))?;
        Ok(Some(Layer::File(values.into_iter().collect())))
    }

    fn keys_of(&self, from: &ValuesFrom) -> Result<Option<Layer>> {
        let resource = match self.find(&from.selector, Search::ANYWHERE)? {
            SearchResult::Found(resource)
                if resource.is_secret() || resource.is("", "ConfigMap") =>
            {
                resource
            }
            SearchResult::Found(other) => {
                let problem = Problem::new("is neither a ConfigMap nor a Secret");
                return Err(other.blame(problem.help("read one of its fields with `sources`")));
            }
            SearchResult::Absent(_) if from.optional => return Ok(None),
            SearchResult::Absent(absent) => {
                return Err(absent.help("add it to the input, or say `optional: true`"));
            }
        };
        Ok(Some(Layer::Resource(resource.id())))
    }

    pub(super) fn key_value(&self, key: ResourceKey) -> Result<SourcedValue> {
        if let Some(known) = self.memo.keys.borrow().get(&key.value) {
            return Ok(known.clone());
        }
        let resource = self.resources.get(key.resource);
        let node = self.resources.tree.node(key.value);
        self.memo.seen.borrow_mut().items.push(key.resource);
        self.memo.note_whole(node);
        let value = if node.kind().is_collection() {
            node.into()
        } else if resource.is_secret_data(node) && !sops::has_ciphertext(node.text()) {
            base64::decode(node.text())
                .map_err(|problem| resource.blame_field(node, problem))?
                .into()
        } else {
            node.text().into()
        };
        let sourced = SourcedValue {
            keeps_type: node.kind().is_collection(),
            ..self.taken_from(resource, node, value, false)?
        };
        self.memo
            .keys
            .borrow_mut()
            .insert(node.id(), sourced.clone());
        Ok(sourced)
    }
}
