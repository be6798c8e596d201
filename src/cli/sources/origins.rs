//! Finds the file and the line that a field of a kustomization's output came from.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::super::kustomize::Kustomize;
use super::lines::{Place, SourceFiles};
use crate::diagnostics::ResourceRef;
use crate::resource::{Resource, is_list};
use crate::yaml::{Kind, Node, Tree, Value};

const ORIGIN: &str = "config.kubernetes.io/origin";

/// Where one object was written.
struct Origin {
    file: PathBuf,
    /// The file is a kustomization or a function's config, which generates the object.
    is_generated: bool,
}

/// The origins of a kustomization's objects. One that is not from a file here has none.
#[derive(Default)]
pub struct Origins(HashMap<ResourceRef, Origin>);

fn identity(item: Resource<'_>) -> ResourceRef {
    ResourceRef {
        item: None,
        file: None,
        ..item.reference()
    }
}

impl Origins {
    /// Builds the folder a second time. That build is not the output, since asking for origins changes it.
    pub fn of(folder: &Path, kustomize: &Kustomize) -> Self {
        let mut origins = Self::default();
        let Ok(built) = kustomize.build_with_origins(folder) else {
            return origins;
        };
        let Ok(tree) = Tree::parse(built.text) else {
            return origins;
        };
        for item in tree.documents().map(Resource) {
            let annotation = item.annotation(ORIGIN).unwrap_or("");
            if let Some(origin) = read_origin(annotation, &built.base) {
                origins.0.insert(identity(item), origin);
            }
        }
        origins
    }

    /// The field's own line if the object's file has it so, and else the object's first line.
    pub fn place(
        &self,
        item: Resource<'_>,
        field: Node<'_>,
        files: &mut SourceFiles,
    ) -> Option<Place> {
        let origin = self.0.get(&identity(item))?;
        let tree = files.tree(&origin.file)?;
        let found = if origin.is_generated {
            generator_of(item, &tree)
        } else {
            document_of(item, &tree).map(|root| same_field(field, item.0, root).unwrap_or(root))
        };
        Some(match found {
            Some(node) => files.place_in(&origin.file, &tree.source(), node.offset()),
            None => Place::whole_file(&origin.file),
        })
    }
}

/// Its paths start at `base`, which is gone by now, so each `..` is taken off by hand.
fn read_origin(annotation: &str, base: &Path) -> Option<Origin> {
    let tree = Tree::parse(annotation.to_owned()).ok()?;
    let origin = tree
        .documents()
        .next()
        .filter(|root| root.get("repo").is_none())?;
    let path = origin.get("path").or(origin.get("configuredIn"))?;
    let mut file = base.to_owned();
    for step in Path::new(path.text()) {
        if step == ".." {
            file.pop();
        } else {
            file.push(step);
        }
    }
    Some(Origin {
        file,
        is_generated: path.key() == Some("configuredIn"),
    })
}

/// Of maps with names, the one whose name is the longest part of a built name, which may have affixes and a hash.
fn best_named<'t>(built: Resource<'_>, maps: Vec<Node<'t>>, keys: &[&str]) -> Option<Node<'t>> {
    if let [only] = maps[..] {
        return Some(only);
    }
    let fitting = maps
        .into_iter()
        .filter(|map| built.name().contains(map.text_at(keys)));
    // Of equals, this keeps the last, so they are turned around.
    fitting.rev().max_by_key(|map| {
        let has_namespace = Resource(*map).namespace() == built.namespace();
        (map.text_at(keys).len(), has_namespace)
    })
}

fn document_of<'t>(built: Resource<'_>, tree: &'t Tree) -> Option<Node<'t>> {
    let mut documents = Vec::new();
    for root in tree.documents() {
        match root.get("items") {
            Some(items) if is_list(root) => documents.extend(items.children()),
            _ => documents.push(root),
        }
    }
    documents.retain(|root| Resource(*root).kind() == built.kind());
    best_named(built, documents, &["metadata", "name"])
}

fn generator_of<'t>(built: Resource<'_>, tree: &'t Tree) -> Option<Node<'t>> {
    let root = tree.documents().next()?;
    let key = match built.kind() {
        "ConfigMap" => "configMapGenerator",
        "Secret" => "secretGenerator",
        _ => "",
    };
    let mut entries: Vec<_> = root.get(key).into_iter().flat_map(Node::children).collect();
    entries.retain(|entry| built.name().contains(entry.text_at(&["name"])));
    best_named(built, entries, &["name"]).or(root.get("helmCharts"))
}

/// The field in the source's document, unless an overlay has given it another value.
fn same_field<'t>(field: Node<'_>, built_root: Node<'_>, root: Node<'t>) -> Option<Node<'t>> {
    let found = counterpart(field, built_root, root)?;
    if field.kind().is_collection() {
        return Some(found);
    }
    // kustomize puts its prefix and its hash around a name that the source has.
    let is_name = found.kind() == Kind::String
        && field
            .nearest_key()
            .is_some_and(|key| key.to_lowercase().ends_with("name"));
    let has_affixes = is_name && !found.text().is_empty() && field.text().contains(found.text());
    (has_affixes || field.text() == found.text()).then_some(found)
}

/// Follows the way from the built object's root to `node`, in the source. A patch may have moved a list's elements.
fn counterpart<'t>(node: Node<'_>, built_root: Node<'_>, root: Node<'t>) -> Option<Node<'t>> {
    if node.id() == built_root.id() {
        return Some(root);
    }
    let built_parent = node.parent()?;
    let parent = counterpart(built_parent, built_root, root)?;
    if let Some(key) = node.key() {
        return parent.get(key);
    }
    let value = Value::from(node);
    if let Some(same) = parent
        .children()
        .find(|element| Value::from(*element) == value)
    {
        return Some(same);
    }
    if let Some(name) = node.get("name")
        && let Some(same) = parent
            .children()
            .find(|element| element.text_at(&["name"]) == name.text())
    {
        return Some(same);
    }
    if parent.children().count() != built_parent.children().count() {
        return None;
    }
    let index = built_parent
        .children()
        .position(|element| element.id() == node.id())?;
    parent.children().nth(index)
}
