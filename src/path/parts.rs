//! The steps `$pod`, `$container` and `$image`, which find those parts in any kind by their shape.

use crate::yaml::{Kind, Node, NodeId};

/// Something that a workload has, wherever its kind keeps it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// A Pod or a pod template: the map that has `metadata` and `spec`.
    Pod,
    /// A container or an init container.
    Container,
    /// An image that is written as one string.
    Image,
}

impl Part {
    /// The part that a step of a path names.
    pub(super) fn named(step: &str) -> Option<Self> {
        let all = [Self::Pod, Self::Container, Self::Image];
        all.into_iter().find(|part| part.name() == step)
    }

    /// Its step in a path.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pod => "$pod",
            Self::Container => "$container",
            Self::Image => "$image",
        }
    }

    /// Each such part at or below `node`, in order. `resource` is `None` inside an embedded file.
    pub fn find(self, node: Node<'_>, resource: Option<NodeId>) -> Vec<Node<'_>> {
        let mut found = Vec::new();
        if Some(node.id()) != resource {
            self.search(node, &mut found);
            return found;
        }
        match node.text_at(&["kind"]) {
            "Pod" if self == Self::Pod => found.push(node),
            // These have data or a schema, whose keys may be any word.
            "ConfigMap" | "Secret" | "CustomResourceDefinition" => {}
            _ => {
                for child in node
                    .children()
                    .filter(|child| child.key() != Some("status"))
                {
                    self.search(child, &mut found);
                }
            }
        }
        found
    }

    /// Whether a node inside a resource is such a part.
    pub fn is(self, node: Node<'_>) -> bool {
        match (self, node.kind()) {
            (Self::Pod, Kind::Map) => is_pod_template(node),
            (Self::Container, Kind::Map) => is_container(node),
            (Self::Image, Kind::String) => is_image(node),
            _ => false,
        }
    }

    fn search<'t>(self, node: Node<'t>, found: &mut Vec<Node<'t>>) {
        if self.is(node) {
            found.push(node);
        } else if node.kind().is_collection() && !holds_labels(node) {
            for child in node.children() {
                self.search(child, found);
            }
        }
    }
}

fn holds_labels(map: Node<'_>) -> bool {
    matches!(map.key(), Some("metadata" | "matchLabels" | "nodeSelector"))
}

fn is_pod_template(map: Node<'_>) -> bool {
    let Some(spec) = map.get("spec").filter(|spec| spec.kind() == Kind::Map) else {
        return false;
    };
    let lists = ["containers", "initContainers"].map(|key| spec.get(key));
    let mut containers = lists.into_iter().flatten().flat_map(Node::children);
    // An operator adds the containers to a template that has none.
    containers.any(is_container) || matches!(map.key(), Some("podTemplate" | "podTemplateSpec"))
}

fn is_container(map: Node<'_>) -> bool {
    let is_in_place = match map.key() {
        Some(key) => matches!(key, "container" | "script") && map.get("image").is_some(),
        None => match map.parent().and_then(Node::key) {
            Some("containers" | "initContainers") => true,
            Some("sidecars") => map.get("image").is_some(),
            _ => false,
        },
    };
    if !is_in_place {
        return false;
    }
    let name = map.text_at(&["name"]);
    let image = map.text_at(&["image"]);
    !(name.is_empty() && image.is_empty() || is_pattern(name) || is_pattern(image))
}

fn is_image(string: Node<'_>) -> bool {
    let is_below_image = string.parent().and_then(Node::key) == Some("image");
    let is_in_place = match string.key() {
        // In `image: {registry, image, tag}` it is only a piece of one.
        Some("image" | "imageName" | "dockerImage") => !is_below_image,
        Some("reference") => is_below_image,
        _ => false,
    };
    is_in_place && !string.text().is_empty() && !is_pattern(string.text())
}

/// Whether the text is a policy's pattern for containers, such as `?*`. A placeholder may have the same marks.
fn is_pattern(text: &str) -> bool {
    text.contains(['*', '?', '!', '|']) && !text.contains('$')
}
