//! The form that the resources come in, and who sent them.

use std::sync::Arc;

use super::files;
use crate::diagnostics::{Problem, Result};
use crate::resource::{Caller, FUNCTION_ANNOTATIONS, Resource, is_list};
use crate::variables::Environment;
use crate::yaml::{Kind, Node, NodeId, Tree};

/// What a message calls the input.
pub const STANDARD_INPUT: &str = "standard input";

#[derive(Clone, Copy)]
pub enum Form {
    ResourceList(NodeId),
    /// One `kind: List` and nothing else.
    List(NodeId),
    Stream,
}

impl Form {
    pub fn is_resource_list(self) -> bool {
        matches!(self, Self::ResourceList(_))
    }
}

pub struct Input {
    pub tree: Tree,
    pub form: Form,
}

/// The maps in the places of resources.
#[derive(Default)]
pub struct Items {
    pub roots: Vec<NodeId>,
    /// The error for the first that has no `kind`.
    pub lack_of_kind: Option<Problem>,
}

impl From<Tree> for Input {
    fn from(tree: Tree) -> Self {
        let form = match tree
            .documents()
            .filter(|root| !root.is_blank())
            .take(2)
            .collect::<Vec<_>>()[..]
        {
            [root] if Resource(root).kind() == "ResourceList" => Form::ResourceList(root.id()),
            [root] if Resource(root).kind() == "List" => Form::List(root.id()),
            _ => Form::Stream,
        };
        Self { tree, form }
    }
}

impl Input {
    pub fn parse(text: impl Into<Arc<String>>) -> Result<Self> {
        files::parse(text.into())
            .map(Self::from)
            .map_err(|problem| problem.in_file(STANDARD_INPUT))
    }

    pub fn function_config(&self) -> Option<Node<'_>> {
        let Form::ResourceList(root) = self.form else {
            return None;
        };
        self.tree
            .node(root)
            .get("functionConfig")
            .filter(|config| config.kind() != Kind::Null)
    }

    /// Every resource, and each other map in the place of one. Lists are opened.
    pub fn items(&self) -> Result<Items> {
        let mut items = Items::default();
        match self.form {
            Form::ResourceList(root) => open_list(self.tree.node(root), &mut items)?,
            _ => gather_all(self.tree.documents(), &mut items)?,
        }
        Ok(items)
    }

    /// Their roots.
    pub fn find_items(&self) -> Result<Vec<NodeId>> {
        Ok(self.items()?.roots)
    }

    /// The same, unless one of them has no `kind`.
    pub fn items_with_kinds(&self) -> Result<Vec<NodeId>> {
        let items = self.items()?;
        items.lack_of_kind.map_or(Ok(items.roots), Err)
    }

    /// The list to which a new item is added, if the input is wrapped in one.
    pub fn list(&self) -> Option<NodeId> {
        match self.form {
            Form::ResourceList(root) | Form::List(root) => {
                self.tree.node(root).get("items").map(Node::id)
            }
            Form::Stream => None,
        }
    }

    /// Tells the callers apart by the marks that each leaves.
    pub fn caller(&self, items: &[NodeId], environment: &Environment) -> Caller {
        let items = || items.iter().map(|id| Resource(self.tree.node(*id)));
        let mut is_from_kustomize = environment.contains_key("KUSTOMIZE_PLUGIN_CONFIG_ROOT");
        let mut is_from_kpt = false;
        // Looking at every item takes longer than one search of the text.
        let is_marked = self.tree.source_has(".config.k");
        for item in items().take_while(|_| is_marked) {
            is_from_kustomize |= item.is_from_kustomize();
            is_from_kpt |= item
                .annotation("internal.config.kubernetes.io/seqindent")
                .is_some();
        }
        // To a generator kustomize sends no ids, only the config itself as the one item.
        if is_from_kustomize {
            Caller::Kustomize
        } else if is_from_kpt {
            Caller::Kpt
        } else if items().count() == 1
            && items().all(|item| {
                FUNCTION_ANNOTATIONS
                    .iter()
                    .any(|key| item.annotation(key).is_some())
                    && item
                        .annotation("internal.config.kubernetes.io/id")
                        .is_some()
            })
        {
            Caller::Kustomize
        } else {
            Caller::Pipe
        }
    }
}

fn at_line(node: Node<'_>, cause: &str) -> Problem {
    let line = node.line();
    Problem::new(format!("line {line}: {cause}")).on_line(line)
}

fn no_kind(item: Node<'_>) -> Problem {
    at_line(item, "this is not a resource: it has no `kind`")
        .help("it may be cut off, or not a manifest")
}

fn open_list(list: Node<'_>, items: &mut Items) -> Result<()> {
    match list.get("items") {
        Some(members) if matches!(members.kind(), Kind::List | Kind::Null) => {
            gather_all(members.children(), items)
        }
        Some(other) => Err(at_line(
            other,
            &format!("`items` must be a list, not {}", other.kind().described()),
        )),
        None => Err(at_line(list, "this list has no `items`")
            .help("it may be cut off; write `items: []` for none")),
    }
}

fn gather_all<'t>(nodes: impl Iterator<Item = Node<'t>>, items: &mut Items) -> Result<()> {
    for node in nodes {
        gather(node, items)?;
    }
    Ok(())
}

fn gather(node: Node<'_>, items: &mut Items) -> Result<()> {
    match (node.kind(), Resource(node).kind()) {
        _ if node.is_blank() => Ok(()),
        (Kind::Map, "ResourceList") if is_list(node) => {
            Err(at_line(node, "a ResourceList must be the whole input"))
        }
        (Kind::Map, kind) if kind.ends_with("List") && is_list(node) => open_list(node, items),
        (Kind::Map, kind) => {
            if kind.is_empty() {
                items.lack_of_kind.get_or_insert_with(|| no_kind(node));
            }
            items.roots.push(node.id());
            Ok(())
        }
        (other, _) => Err(at_line(
            node,
            &format!("a resource must be a map, not {}", other.described()),
        )),
    }
}
