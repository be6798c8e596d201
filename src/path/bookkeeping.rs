//! The parts of a resource that belong to its type or to the callers, which wildcards never reach.

use crate::yaml::{Kind, Node, NodeId, Value};

const PREFIXES: [&str; 7] = [
    "postrenderer.helm.sh/",
    "internal.config.kubernetes.io/",
    "internal.config.k8s.io/",
    "internal.kpt.dev/",
    "kustomize.config.k8s.io/",
    "alpha.config.kubernetes.io/",
    "fn.krmkit.dev/",
];

/// `config.kubernetes.io/depends-on` is not among them: users write it.
const NAMES: [&str; 7] = [
    "config.k8s.io/id",
    "config.k8s.io/function",
    "config.kubernetes.io/function",
    "config.kubernetes.io/index",
    "config.kubernetes.io/local-config",
    "config.kubernetes.io/origin",
    "config.kubernetes.io/path",
];

/// Whether an annotation belongs to a caller or to krmkit, and not to the app.
pub fn is_bookkeeping(annotation: &str) -> bool {
    NAMES.contains(&annotation) || PREFIXES.iter().any(|prefix| annotation.starts_with(prefix))
}

/// Which of a map's keys a wildcard passes over.
#[derive(Clone, Copy, PartialEq)]
pub enum Hidden {
    Nothing,
    Header,
    Bookkeeping,
}

impl Hidden {
    /// `resource` is `None` inside an embedded document.
    #[inline]
    pub fn of(node: Node<'_>, resource: Option<NodeId>) -> Self {
        let Some(resource) = resource else {
            return Self::Nothing;
        };
        if node.id() == resource {
            return Self::Header;
        }
        let is_annotations = node.parent().is_some_and(|metadata| {
            metadata.parent().map(Node::id) == Some(resource)
                && node.key() == Some("annotations")
                && metadata.key() == Some("metadata")
        });
        match is_annotations {
            true => Self::Bookkeeping,
            false => Self::Nothing,
        }
    }

    /// Whether it passes over this child.
    #[inline]
    pub fn has(self, child: Node<'_>) -> bool {
        match self {
            Self::Nothing => false,
            Self::Header => matches!(child.key(), Some("apiVersion" | "kind")),
            Self::Bookkeeping => child.key().is_some_and(is_bookkeeping),
        }
    }
}

/// The children of `node` that a wildcard reaches. `resource` is `None` inside an embedded document.
#[inline]
pub fn reachable(node: Node<'_>, resource: Option<NodeId>) -> impl Iterator<Item = Node<'_>> {
    let hidden = Hidden::of(node, resource);
    node.children().filter(move |child| !hidden.has(*child))
}

/// A node's value as its author knows it, with no caller's annotations in it.
pub fn without_bookkeeping(node: Node<'_>, resource: NodeId) -> Value {
    match node.route(resource)[..] {
        [Some("metadata")] | [Some("metadata"), Some("annotations")]
            if node.kind() == Kind::Map =>
        {
            let entries = reachable(node, Some(resource))
                .filter_map(|child| Some((child.key()?, without_bookkeeping(child, resource))));
            Value::map(
                entries.filter(|(key, value)| *key != "annotations" || !value.entries().is_empty()),
            )
        }
        _ => node.into(),
    }
}

/// `value`, which is to replace `node`, with the callers' annotations that `node` has. Without them kpt would move the
/// resource to another file, and kustomize would forget its hash.
pub fn keep_bookkeeping(value: Value, node: Node<'_>, resource: NodeId) -> Value {
    let Value::Map(mut entries) = value else {
        return value;
    };
    match (&node.route(resource)[..], node.get("annotations")) {
        ([Some("metadata"), Some("annotations")], _) => {
            let kept: Vec<_> = node
                .entries()
                .filter(|(key, _)| is_bookkeeping(key) && entries.iter().all(|(new, _)| new != key))
                .collect();
            entries.extend(
                kept.into_iter()
                    .map(|(key, value)| (key.to_owned(), value.into())),
            );
        }
        ([Some("metadata")], Some(old)) if old.entries().any(|(key, _)| is_bookkeeping(key)) => {
            let new = entries
                .extract_if(.., |(key, _)| key == "annotations")
                .next()
                .map(|(_, new)| new);
            entries.push((
                "annotations".to_owned(),
                keep_bookkeeping(new.unwrap_or(Value::Map(Vec::new())), old, resource),
            ));
        }
        _ => {}
    }
    Value::Map(entries)
}
