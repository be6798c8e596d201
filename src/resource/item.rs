//! One resource: its identity, and the fields that every kind has.

use crate::diagnostics::{Problem, ResourceRef};
use crate::embedded::base64;
use crate::path::{FieldPath, Holding, Step};
use crate::yaml::{Kind, Node, NodeId};

/// The apiVersion of krmkit's own configs.
pub const API_VERSION: &str = "fn.krmkit.dev/v1";
/// The annotations by which kustomize finds the function for a config.
pub const FUNCTION_ANNOTATIONS: [&str; 2] =
    ["config.kubernetes.io/function", "config.k8s.io/function"];

/// kubectl keeps a copy of the whole object here.
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// A view of an item's root node.
#[derive(Clone, Copy)]
pub struct Resource<'t>(pub Node<'t>);

impl<'t> Resource<'t> {
    /// Its root node, which stays the same through every edit.
    pub fn id(self) -> NodeId {
        self.0.id()
    }

    /// The group and version together.
    pub fn api_version(self) -> &'t str {
        self.0.text_at(&["apiVersion"])
    }

    /// Empty for the core group.
    pub fn group(self) -> &'t str {
        split_api_version(self.api_version()).0
    }

    /// The API version, without its group.
    pub fn version(self) -> &'t str {
        split_api_version(self.api_version()).1
    }

    /// Empty only under kustomize's own replacements, which take any map for an item.
    pub fn kind(self) -> &'t str {
        self.0.text_at(&["kind"])
    }

    /// Empty where none is set.
    pub fn name(self) -> &'t str {
        self.0.text_at(&["metadata", "name"])
    }

    /// Empty where none is set.
    pub fn namespace(self) -> &'t str {
        self.0.text_at(&["metadata", "namespace"])
    }

    /// Whether it has exactly this group and kind.
    pub fn is(self, group: &str, kind: &str) -> bool {
        self.kind() == kind && self.group() == group
    }

    /// The map of its own labels, if it has one.
    pub fn labels(self) -> Option<Node<'t>> {
        self.0.dig(&["metadata", "labels"])
    }

    /// The map of its own annotations, if it has one.
    pub fn annotations(self) -> Option<Node<'t>> {
        self.0.dig(&["metadata", "annotations"])
    }

    /// One annotation's text.
    pub fn annotation(self, key: &str) -> Option<&'t str> {
        self.annotations()?.get(key).map(Node::text)
    }

    /// Whether it is marked as one that kustomize and kpt never apply.
    pub fn is_local_config(self) -> bool {
        self.annotation("config.kubernetes.io/local-config")
            .is_some_and(|value| value != "false")
    }

    /// Whether Helm runs it as a hook. Then it may have the identity of another object.
    pub fn is_hook(self) -> bool {
        self.annotation("helm.sh/hook").is_some()
    }

    /// Whether `node` is one of the base64 values of this Secret.
    pub fn is_secret_data(self, node: Node<'_>) -> bool {
        let data = node
            .parent()
            .filter(|data| data.parent().map(Node::id) == Some(self.id()));
        data.is_some_and(|data| data.key() == Some("data")) && self.is_secret()
    }

    /// Whether `node` holds what no message may show: a Secret's value, or what a step has made of one.
    pub fn is_secret_field(self, node: Node<'_>) -> bool {
        node.is_concealed() || self.is_in_secret(node)
    }

    /// Whether `node` is among the values of a Secret, which may be this resource or stand inside it.
    pub fn is_in_secret(self, node: Node<'_>) -> bool {
        node.ancestors()
            .take_while(|part| part.id() != self.id())
            .any(|part| match part.key() {
                Some("data" | "stringData") => part.parent().is_some_and(is_secret_map),
                Some(key) if is_tools_copy(key) => {
                    part.ancestors().nth(3).is_some_and(is_secret_map)
                }
                _ => false,
            })
    }

    /// Whether `node` is kubectl's copy of an earlier state of its object.
    pub fn is_last_applied(node: Node<'_>) -> bool {
        node.key() == Some(LAST_APPLIED)
    }

    /// `text` as a value of this Secret's `data`, or of this ConfigMap's `binaryData`.
    pub fn encode(self, text: &str) -> String {
        if self.is_generated() {
            base64::encode_wrapped(text)
        } else {
            base64::encode(text)
        }
    }

    /// How a file that is edited inside its base64 is written back.
    pub fn base64_holding(self) -> Holding {
        if self.is_generated() && self.is_secret() {
            Holding::WrappedBase64
        } else {
            Holding::Base64
        }
    }

    /// How the first string that `path` enters, on its way from `place`, holds its file.
    pub fn holding_for(self, place: Node<'_>, path: &FieldPath) -> Holding {
        let top = match place.route(self.id()).first() {
            Some(key) => *key,
            None => path.steps().first().and_then(Step::key),
        };
        self.holding_under(top)
    }

    /// How the strings below this key of the resource hold their files.
    pub fn holding_under(self, top: Option<&str>) -> Holding {
        match top {
            Some("data") if self.is_secret() => self.base64_holding(),
            Some("binaryData") if self.is("", "ConfigMap") => self.base64_holding(),
            _ => Holding::Plain,
        }
    }

    /// Whether it is a Secret of the core group.
    pub fn is_secret(self) -> bool {
        self.is("", "Secret")
    }

    /// What a message needs to name it.
    pub fn reference(self) -> ResourceRef {
        let index = self
            .annotation("internal.config.kubernetes.io/index")
            .and_then(|index| index.parse().ok());
        // kustomize invents paths that name no file.
        let path = if self.is_from_kustomize() {
            None
        } else {
            self.annotation("internal.config.kubernetes.io/path")
        };
        ResourceRef {
            api_version: self.api_version().to_owned(),
            kind: self.kind().to_owned(),
            name: self.name().to_owned(),
            namespace: self.namespace().to_owned(),
            file: path.map(|path| (path.to_owned(), index.unwrap_or(0))),
            item: Some(self.id().number()),
        }
    }

    /// Says that the problem is about this resource.
    pub fn blame(self, problem: Problem) -> Problem {
        problem.resource(self.reference())
    }

    /// Says that the problem is about this field of the resource.
    pub fn blame_field(self, node: Node<'_>, problem: Problem) -> Problem {
        self.blame(problem.field(node.path(self.id())))
    }
}

/// Whether kubectl, kapp, Rancher or the like keeps a copy of the whole object in this annotation.
fn is_tools_copy(key: &str) -> bool {
    key.contains('/') && (key.contains("applied") || key.contains("original"))
}

/// The API server leaves out the `kind` of a SecretList's items.
fn is_secret_map(map: Node<'_>) -> bool {
    Resource(map).is_secret()
        || map.key().is_none()
            && map
                .ancestors()
                .nth(2)
                .is_some_and(|list| Resource(list).is("", "SecretList"))
}

/// The group and the version.
pub fn split_api_version(api_version: &str) -> (&str, &str) {
    // This is asked of every item many times, and `rsplit_once` is slow to start.
    match api_version.bytes().rposition(|byte| byte == b'/') {
        Some(slash) => (&api_version[..slash], &api_version[slash + 1..]),
        None => ("", api_version),
    }
}

/// The namespace that an object lands in when it names none.
pub fn or_default(namespace: &str) -> &str {
    if namespace.is_empty() {
        "default"
    } else {
        namespace
    }
}

/// Whether `node` only wraps resources, as `kubectl get` output does. A custom kind may end in `List` and hold data.
pub fn is_list(node: Node<'_>) -> bool {
    let kind = Resource(node).kind();
    kind == "List"
        || kind.ends_with("List")
            && Resource(node).name().is_empty()
            && node.get("items").is_some_and(|items| {
                items.kind() == Kind::List
                    && items.children().all(|item| item.get("kind").is_some())
            })
}
