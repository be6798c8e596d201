//! The items of one run, and how the step at work stands to each.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::edit::Applied;
use super::index::LockedIndex;
use super::item::{API_VERSION, FUNCTION_ANNOTATIONS, Resource, split_api_version};
use crate::catalog::{Catalog, Facts};
use crate::diagnostics::{Problem, ResourceRef, Result};
use crate::yaml::{Node, NodeId, Tree};

const SKIP: &str = "fn.krmkit.dev/skip";

/// Who sent the input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caller {
    Kustomize,
    Kpt,
    /// Anyone else: a shell, Helm, a script.
    Pipe,
}

/// How a function stands to a resource.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It is part of what will be deployed.
    App,
    /// The Kptfile, kpt's package context or a function's config.
    ToolConfig,
    /// Annotated to be skipped by this function.
    Skipped,
}

/// A step that is at work.
#[derive(Clone)]
struct ActiveStep {
    /// The name by which the skip annotation knows the function.
    function: &'static str,
    config: Option<ResourceRef>,
}

/// The items of one run. In a clone, each node has the id that it has here.
#[derive(Clone)]
pub struct Resources {
    pub tree: Tree,
    pub caller: Caller,
    pub(super) items: Vec<NodeId>,
    positions: OnceLock<HashMap<NodeId, u32>>,
    pub(super) index: LockedIndex,
    /// The list to which new items are added. With none, they become documents.
    pub(super) list: Option<NodeId>,
    pub(super) applied: Vec<Applied>,
    /// Where the edits of the step at work start among those.
    pub(super) first_edit: usize,
    /// What each step so far is called, with the number of its first edit.
    pub(super) step_labels: Vec<(usize, String)>,
    /// The files of CRDs that the steps so far have named.
    crd_files: Vec<Tree>,
    /// The step at work, after the pipelines that it is in.
    steps: Vec<ActiveStep>,
    /// The names and namespaces that this step took from an object, by which its later rules may still select it.
    pub(super) former_names: HashMap<NodeId, Vec<(String, String)>>,
    catalog: OnceLock<Arc<Catalog>>,
}

impl Resources {
    /// `list` is the `items` of the input's wrapper, if it has one.
    pub fn new(mut tree: Tree, items: Vec<NodeId>, list: Option<NodeId>, caller: Caller) -> Self {
        for item in &items {
            tree.mark_item(*item);
        }
        Self {
            tree,
            caller,
            items,
            positions: OnceLock::new(),
            index: LockedIndex::default(),
            list,
            applied: Vec::new(),
            first_edit: 0,
            step_labels: Vec::new(),
            crd_files: Vec::new(),
            steps: Vec::new(),
            former_names: HashMap::default(),
            catalog: OnceLock::new(),
        }
    }

    /// Starts a step, which knows no more of the earlier ones than a program of its own would.
    pub fn begin_step(
        &mut self,
        function: &'static str,
        config: Option<ResourceRef>,
        label: String,
    ) {
        self.steps.push(ActiveStep { function, config });
        self.first_edit = self.applied.len();
        self.step_labels.push((self.first_edit, label));
        self.former_names.clear();
        self.catalog.take();
        self.index = LockedIndex::default();
    }

    /// Ends the step that began last.
    pub fn end_step(&mut self) {
        self.steps.pop();
    }

    /// Whether any step is at work.
    pub fn is_in_step(&self) -> bool {
        !self.steps.is_empty()
    }

    /// What is known about kinds, with the CRDs that the step has.
    pub fn catalog(&self) -> &Catalog {
        self.catalog.get_or_init(|| self.catalog_with(Vec::new()))
    }

    /// Adds the CRDs of these files to the catalog, until the step ends.
    pub fn use_crd_files(&mut self, files: Vec<Tree>) {
        self.crd_files.extend(files.iter().cloned());
        self.catalog = self.catalog_with(files).into();
    }

    /// Gives the catalog the CRDs of every step's files, for judging the whole run.
    pub fn use_all_crd_files(&mut self) {
        if !self.crd_files.is_empty() {
            self.catalog = self.catalog_with(self.crd_files.clone()).into();
        }
    }

    /// The items before any edit. This parses the input again, which gives each node the id that it has here.
    pub fn as_they_came(&self) -> Result<Self> {
        let items = self
            .iter()
            .filter(|item| !item.0.is_added())
            .map(Resource::id)
            .collect();
        let mut original = Self::new(Tree::parse(self.tree.source())?, items, None, self.caller);
        original.use_crd_files(self.crd_files.clone());
        Ok(original)
    }

    fn catalog_with(&self, files: Vec<Tree>) -> Arc<Catalog> {
        Arc::new(Catalog::new(self.iter().map(|resource| resource.0), files))
    }

    /// What the catalog knows about a resource's kind.
    pub fn facts(&self, resource: Resource<'_>) -> Arc<Facts> {
        self.catalog().facts(resource.group(), resource.kind())
    }

    /// The item that a node is part of.
    pub fn item_of<'t>(&self, node: Node<'t>) -> Option<Resource<'t>> {
        let id = node
            .ancestors()
            .map(Node::id)
            .find(|id| self.position(*id).is_some())?;
        Some(Resource(node.tree().node(id)))
    }

    /// Says that a problem is about this field, and the item that it is in.
    pub fn blame(&self, field: NodeId, problem: Problem) -> Problem {
        let field = self.tree.node(field);
        match self.item_of(field) {
            Some(item) => item.blame_field(field, problem),
            None => problem,
        }
    }

    /// Where the item with this root stands among the items.
    pub(super) fn position(&self, id: NodeId) -> Option<u32> {
        self.positions
            .get_or_init(|| self.items.iter().copied().zip(0..).collect())
            .get(&id)
            .copied()
    }

    /// Forgets what depends on the order of the items.
    pub(super) fn reorder(&mut self) {
        self.positions.take();
        self.index = LockedIndex::default();
    }

    /// The item whose root is `id`.
    pub fn get(&self, id: NodeId) -> Resource<'_> {
        Resource(self.tree.node(id))
    }

    /// The item with this root, if there is one. The id may be from a clone that has grown since.
    pub fn item(&self, id: NodeId) -> Option<Resource<'_>> {
        self.position(id).map(|_| self.get(id))
    }

    /// Each item's root, for a loop that changes the tree.
    pub fn ids(&self) -> Vec<NodeId> {
        self.items.clone()
    }

    /// The items, in the input's order.
    pub fn iter(&self) -> impl Iterator<Item = Resource<'_>> {
        self.items.iter().map(|id| self.get(*id))
    }

    /// Lets the step's later rules select an object by the name and namespace that it had.
    pub fn remember_name(&mut self, id: NodeId, name: String, namespace: String) {
        // Nearly every object gets one, and room for four would be a fifth of the input's size.
        self.former_names
            .entry(id)
            .or_insert_with(|| Vec::with_capacity(1))
            .push((name, namespace));
    }

    /// What a message needs to name an item as it came into the step.
    pub fn reference_as_it_came(&self, id: NodeId) -> ResourceRef {
        let mut reference = self.get(id).reference();
        if let Some((name, namespace)) = self.former_names.get(&id).and_then(|names| names.first())
        {
            reference.name.clone_from(name);
            reference.namespace.clone_from(namespace);
        }
        reference
    }

    /// How the step at work stands to `resource`.
    pub fn role(&self, resource: Resource<'_>) -> Role {
        let mut is_function = false;
        for (key, value) in resource.annotations().into_iter().flat_map(Node::entries) {
            if key == SKIP
                && value
                    .text()
                    .split(',')
                    .any(|name| self.is_meant_by(name.trim()))
            {
                return Role::Skipped;
            }
            is_function |= FUNCTION_ANNOTATIONS.contains(&key);
        }
        let kind = resource.kind();
        let is_own = self
            .steps
            .iter()
            .filter_map(|step| step.config.as_ref())
            .any(|own| {
                own.kind == kind
                    && own.name == resource.name()
                    && own.namespace == resource.namespace()
                    && own.api_version == resource.api_version()
            });
        let is_kpt =
            kind == "Kptfile" || kind == "ConfigMap" && resource.name() == "kptfile.kpt.dev";
        if is_function || is_own || is_kpt || resource.group() == split_api_version(API_VERSION).0 {
            Role::ToolConfig
        } else {
            Role::App
        }
    }

    fn is_meant_by(&self, skipped: &str) -> bool {
        skipped == "true" || self.steps.iter().any(|step| step.function == skipped)
    }
}
