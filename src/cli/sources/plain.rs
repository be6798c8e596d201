//! Tells the files that hold resources from the other YAML and JSON in a repository.

use std::fs;
use std::path::Path;

use anyhow::Context;
use encoding_rs::UTF_8;

use super::super::paths;
use crate::diagnostics::Result;
use crate::resource::types::builtin;
use crate::resource::{API_VERSION, Resource, is_list, split_api_version};
use crate::runner::{Input, files};
use crate::yaml::{Node, Tree};

const KUSTOMIZE_GROUP: &str = "kustomize.config.k8s.io";

/// Whether the name ends as a YAML or JSON file's does.
pub fn is_data_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    extension == "yaml" || extension == "yml" || extension == "json"
}

/// The text of a file that is to be input, once it is known to have only resources.
pub fn read(path: &Path) -> Result<Tree> {
    let shown = paths::shown(path);
    let tree = files::read_tree(Path::new(&shown))?;
    let input = Input::from(tree);
    input
        .items_with_kinds()
        .map_err(|problem| problem.in_file(&shown))?;
    Ok(input.tree)
}

/// Whether a file that was found in a folder holds resources. It is an error if it looks so, and cannot be read.
pub fn holds_resources(path: &Path) -> Result<bool> {
    let shown = paths::shown(path);
    let bytes = fs::read(path).with_context(|| format!("{shown}: cannot be read"))?;
    let text = UTF_8.decode(&bytes).0;
    if !text.contains("apiVersion") && !text.contains("metadata") {
        return Ok(false);
    }
    match files::read_tree(Path::new(&shown)) {
        Ok(tree) => Ok(tree.documents().any(is_resource)),
        Err(problem) if text.contains("apiVersion") && text.contains("kind") => Err(problem),
        Err(_) => Ok(false),
    }
}

/// Whether a document is meant for a cluster, even if it lacks a part of its header.
///
/// Many tools' configs have an `apiVersion` and a `kind` too, as Skaffold's and a kubeconfig do.
pub fn is_resource(document: Node<'_>) -> bool {
    if is_list(document) {
        return document
            .get("items")
            .is_some_and(|items| items.children().any(is_resource));
    }
    let resource = Resource(document);
    let has_version = !resource.api_version().is_empty();
    let has_metadata = document.get("metadata").is_some();
    let group = resource.group();
    if !builtin::versions(resource.kind()).is_empty() {
        return has_version || has_metadata;
    }
    if resource.kind().is_empty() || !group.contains('.') {
        let is_builtin_group = has_version && !builtin::kinds_of(group).is_empty();
        return is_builtin_group
            && resource.version().starts_with('v')
            && !resource.name().is_empty();
    }
    has_metadata && group != KUSTOMIZE_GROUP && group != split_api_version(API_VERSION).0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resource_is_told_from_another_tools_config() {
        for (text, wanted) in [
            ("{apiVersion: v1, kind: Pod}", true),
            ("{kind: Deployment, metadata: {name: a}}", true),
            ("{apiVersion: apps/v1, metadata: {name: a}}", true),
            (
                "{apiVersion: apps/v1, kind: Deploymnt, metadata: {name: a}}",
                true,
            ),
            (
                "{apiVersion: a.example.com/v1, kind: A, metadata: {name: a}}",
                true,
            ),
            ("{kind: List, items: [{apiVersion: v1, kind: Pod}]}", true),
            (
                "{apiVersion: skaffold/v4beta6, kind: Config, metadata: {name: a}}",
                false,
            ),
            ("{apiVersion: v1, kind: Config, clusters: []}", false),
            ("{apiVersion: kind.x-k8s.io/v1alpha4, kind: Cluster}", false),
            (
                "{apiVersion: builtin, kind: LabelTransformer, metadata: {name: a}}",
                false,
            ),
            (
                "{apiVersion: fn.krmkit.dev/v1, kind: Prefixer, metadata: {name: a}}",
                false,
            ),
            ("{apiVersion: v2, name: chart}", false),
            ("{kind: Deployment, replicaCount: 1}", false),
            ("[{op: add}]", false),
        ] {
            let tree = Tree::parse(text.to_owned()).unwrap();
            assert_eq!(tree.documents().any(is_resource), wanted, "{text}");
        }
    }
}
