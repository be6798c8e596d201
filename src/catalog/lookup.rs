//! The catalog of one run: the built-in entries, and the CRDs of the input and of the config's files.

use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use foldhash::HashMap;

use super::entry::Reference;
use super::facts::Facts;
use super::files::entries_for;
use crate::yaml::{Node, NodeId, Tree};

/// One CRD.
struct Definition {
    group: String,
    is_cluster_scoped: bool,
    /// Its place among the catalog's files, unless it is in the input.
    file: Option<usize>,
    spec: NodeId,
}

/// The facts that have been gathered for one group's kind. A part has no group.
struct Gathered {
    group: Option<String>,
    facts: Arc<Facts>,
}

/// All that a run knows about kinds.
#[derive(Default)]
pub struct Catalog {
    files: Vec<Tree>,
    /// By the kind that they define. Those of the input come first, and so win.
    definitions: HashMap<String, Vec<Definition>>,
    gathered: RwLock<HashMap<String, Vec<Gathered>>>,
    name_labels: OnceLock<HashMap<&'static str, &'static Reference>>,
}

impl Catalog {
    /// The built-in entries, with the CRDs among the input's `items` and in `files`.
    pub fn new<'t>(items: impl Iterator<Item = Node<'t>>, files: Vec<Tree>) -> Self {
        let mut catalog = Self::default();
        for item in items {
            catalog.define(item, None);
        }
        for (index, file) in files.iter().enumerate() {
            for document in file.documents() {
                let listed = document.get("items").into_iter().flat_map(Node::children);
                for item in listed.chain([document]) {
                    catalog.define(item, Some(index));
                }
            }
        }
        catalog.files = files;
        catalog
    }

    fn define(&mut self, item: Node<'_>, file: Option<usize>) {
        if item.text_at(&["kind"]) == "CustomResourceDefinition"
            && let Some(spec) = item.get("spec")
        {
            let definition = Definition {
                group: spec.text_at(&["group"]).to_owned(),
                is_cluster_scoped: spec.text_at(&["scope"]) == "Cluster",
                file,
                spec: spec.id(),
            };
            let kind = spec.text_at(&["names", "kind"]).to_owned();
            self.definitions.entry(kind).or_default().push(definition);
        }
    }

    /// Whether its files have any CRD.
    pub fn has_definitions_from_files(&self) -> bool {
        self.definitions
            .values()
            .flatten()
            .any(|definition| definition.file.is_some())
    }

    fn definition(&self, group: &str, kind: &str) -> Option<&Definition> {
        self.definitions
            .get(kind)?
            .iter()
            .find(|definition| definition.group == group)
    }

    /// The `spec` of a kind's CRD. `input` is the tree that the items are in.
    pub fn crd_spec<'t>(&'t self, group: &str, kind: &str, input: &'t Tree) -> Option<Node<'t>> {
        let definition = self.definition(group, kind)?;
        let tree = definition.file.map_or(input, |file| &self.files[file]);
        Some(tree.node(definition.spec))
    }

    /// The facts about a kind. Those of a kind that the catalog lacks are the ones that hold for every kind.
    pub fn facts(&self, group: &str, kind: &str) -> Arc<Facts> {
        self.gather(Some(group), kind)
    }

    /// The facts about a part that kinds include, such as `pod`.
    pub fn part(&self, part: &str) -> Arc<Facts> {
        self.gather(None, part)
    }

    fn gather(&self, group: Option<&str>, kind: &str) -> Arc<Facts> {
        let gathered = self.gathered.read().unwrap_or_else(PoisonError::into_inner);
        let mut of_kind = gathered.get(kind).into_iter().flatten();
        if let Some(found) = of_kind.find(|found| found.group.as_deref() == group) {
            return Arc::clone(&found.facts);
        }
        drop(gathered);

        let definition = group.and_then(|group| self.definition(group, kind));
        let facts = Arc::new(Facts {
            entries: entries_for(group, kind),
            is_defined_as_cluster_scoped: definition.map(|definition| definition.is_cluster_scoped),
        });
        let new = Gathered {
            group: group.map(str::to_owned),
            facts: Arc::clone(&facts),
        };
        let mut gathered = self
            .gathered
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        gathered.entry(kind.to_owned()).or_default().push(new);
        facts
    }

    /// The row for a label whose value is an object's name, such as `job-name`.
    pub fn name_label(&self, label: &str) -> Option<&'static Reference> {
        let rows = self.name_labels.get_or_init(|| {
            let mut rows = HashMap::default();
            for row in self
                .part("labels")
                .entries()
                .flat_map(|entry| &entry.references)
            {
                rows.extend(row.key.0.iter().map(|label| (label.as_str(), row)));
            }
            rows
        });
        rows.get(label).copied()
    }

    /// Whether a label's value is a namespace's name.
    pub fn is_namespace_label(&self, label: &str) -> bool {
        self.name_label(label)
            .is_some_and(|row| row.to.has("", "Namespace"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn crd(scope: &str) -> Tree {
        let spec = format!("{{group: example.test, scope: {scope}, names: {{kind: Pool}}}}");
        Tree::parse(format!("{{kind: CustomResourceDefinition, spec: {spec}}}")).unwrap()
    }

    #[test]
    fn a_crd_adds_to_its_own_catalog_only_and_the_inputs_wins() {
        let from_file = Catalog::new(std::iter::empty(), vec![crd("Cluster")]);
        let from_both = Catalog::new(crd("Namespaced").documents(), vec![crd("Cluster")]);
        assert!(from_file.facts("example.test", "Pool").is_cluster_scoped());
        assert!(!from_both.facts("example.test", "Pool").is_cluster_scoped());
        assert!(!from_file.facts("other.test", "Pool").has_definition());
        assert!(
            !Catalog::default()
                .facts("example.test", "Pool")
                .has_definition()
        );
    }
}
