//! The ways in which manifests write an image, and the edits that give each a new one.

use super::entry::split;
use crate::diagnostics::{Problem, Result};
use crate::path::{Action, Part};
use crate::yaml::{Kind, Node, Value};

/// One place that has an image.
pub(super) struct Found<'t> {
    /// The names that an entry may know it by. The first is the one that is pulled.
    pub names: Vec<String>,
    /// `:tag`, `@digest`, both or nothing.
    pub version: String,
    /// Nothing but its text says that it is an image, and an address such as `redis:6379` looks the same.
    pub is_doubtful: bool,
    spelling: Spelling<'t>,
}

enum Spelling<'t> {
    /// A string that has the image after this much other text, such as `--image=`.
    Text(Node<'t>, usize),
    /// Helm values, with the name, the registry and the tag in fields of their own.
    Fields {
        name: Node<'t>,
        registry: Option<Node<'t>>,
        tag_key: &'static str,
    },
    /// An element of kustomize's `images`, as Flux has them.
    Override(Node<'t>),
}

fn string<'t>(map: Node<'t>, key: &str) -> Option<Node<'t>> {
    map.get(key)
        .filter(|node| node.as_str().is_some_and(|text| !text.is_empty()))
}

fn version(tag: &str, digest: &str) -> String {
    let colon = if tag.is_empty() { "" } else { ":" };
    let at = if digest.is_empty() { "" } else { "@" };
    [colon, tag, at, digest].concat()
}

/// Adds each image at or below the node.
pub(super) fn search<'t>(node: Node<'t>, found: &mut Vec<Found<'t>>) {
    match node.kind() {
        Kind::String => found.extend(in_string(node)),
        Kind::Map | Kind::List
            if !matches!(node.key(), Some("metadata" | "status" | "matchLabels")) =>
        {
            let own = as_override(node).or_else(|| in_fields(node));
            // A chart may have other images beside the fields of its main one.
            for child in node
                .children()
                .filter(|child| own.is_none() || child.kind().is_collection())
            {
                search(child, found);
            }
            found.extend(own);
        }
        _ => {}
    }
}

fn in_string(node: Node<'_>) -> Option<Found<'_>> {
    let text = node.text();
    let is_image_field = Part::Image.is(node);
    if !is_image_field
        && (!text.contains([':', '@'])
            || text.contains(char::is_whitespace)
            || text.contains("://"))
    {
        return None;
    }
    let (before, image) = text.split_once('=').unwrap_or(("", text));
    let is_override = node.nearest_key() == Some("images");
    if !before.is_empty() && !before.starts_with('-') && !is_override {
        return None;
    }
    let (name, version) = split(image);
    let mut names = vec![name.to_owned()];
    if is_override && !before.is_empty() {
        names.push(before.to_owned());
    }
    let variable = node.parent().map_or("", |map| map.text_at(&["name"]));
    let labels = [node.nearest_key().unwrap_or(""), before, variable];
    let is_called_image = labels
        .iter()
        .any(|label| label.to_ascii_lowercase().contains("image"));
    Some(Found {
        names,
        version: version.to_owned(),
        is_doubtful: !is_image_field && !is_called_image && !name.contains('/'),
        spelling: Spelling::Text(node, text.len() - image.len()),
    })
}

fn as_override(map: Node<'_>) -> Option<Found<'_>> {
    let has_change = ["newName", "newTag", "digest"]
        .iter()
        .any(|key| map.get(key).is_some());
    if !has_change || map.key().is_some() || map.nearest_key() != Some("images") {
        return None;
    }
    let old_name = string(map, "name")?;
    let names = string(map, "newName").into_iter().chain([old_name]);
    Some(Found {
        names: names.map(|name| name.text().to_owned()).collect(),
        version: version(map.text_at(&["newTag"]), map.text_at(&["digest"])),
        is_doubtful: false,
        spelling: Spelling::Override(map),
    })
}

fn in_fields(map: Node<'_>) -> Option<Found<'_>> {
    let is_called_image = map
        .key()
        .is_some_and(|key| key.ends_with("image") || key.ends_with("Image"));
    let tag_key = ["tag", "imageTag"]
        .into_iter()
        .find(|key| map.get(key).is_some());
    if !is_called_image && tag_key.is_none() {
        return None;
    }
    let name = string(map, "repository").or(string(map, "image"));
    let name = name.or(string(map, "name").filter(|_| is_called_image));
    let name = name.filter(|name| split(name.text()).1.is_empty())?;
    let registry = global_registry(map).or(string(map, "registry"));
    let mut names: Vec<_> = registry
        .iter()
        .map(|registry| format!("{}/{}", registry.text(), name.text()))
        .collect();
    names.push(name.text().to_owned());
    let tag_key = tag_key.unwrap_or("tag");
    Some(Found {
        names,
        version: version(map.text_at(&[tag_key]), map.text_at(&["digest"])),
        is_doubtful: false,
        spelling: Spelling::Fields {
            name,
            registry,
            tag_key,
        },
    })
}

/// A chart's registry for all of its images.
fn global_registry(map: Node<'_>) -> Option<Node<'_>> {
    let global = map.ancestors().find_map(|values| values.get("global"))?;
    string(global, "imageRegistry").or_else(|| string(global.get("image")?, "registry"))
}

/// A name's registry, if it has one, and the rest.
fn split_registry(name: &str) -> (&str, &str) {
    let parts = name.split_once('/');
    parts
        .filter(|(first, _)| first.contains(['.', ':']) || *first == "localhost")
        .unwrap_or(("", name))
}

/// The tag and the digest, without their marks.
fn split_version(version: &str) -> (&str, &str) {
    let (tag, digest) = version.split_once('@').unwrap_or((version, ""));
    (tag.trim_start_matches(':'), digest)
}

fn set(map: Node<'_>, key: &str, text: &str) -> Action {
    Action::Insert(map.id(), key.to_owned(), Value::from(text))
}

impl<'t> Found<'t> {
    /// Whether its place says that it is an image.
    pub fn is_plainly_image(&self) -> bool {
        match self.spelling {
            Spelling::Text(node, _) => Part::Image.is(node),
            _ => true,
        }
    }

    /// The field that a message about it names.
    pub fn node(&self) -> Node<'t> {
        match self.spelling {
            Spelling::Text(node, _)
            | Spelling::Fields { name: node, .. }
            | Spelling::Override(node) => node,
        }
    }

    /// The edits that give it this name and this version.
    pub fn actions(&self, name: &str, version: &str) -> Result<Vec<Action>> {
        let mut actions = Vec::new();
        let has_new_name = name != self.names[0];
        let has_new_version = version != self.version;
        let (tag, digest) = split_version(version);
        match self.spelling {
            Spelling::Text(node, start) if has_new_name || has_new_version => {
                actions.push(Action::Set(
                    node.id(),
                    [&node.text()[..start], name, version].concat().into(),
                ));
            }
            Spelling::Text(..) => {}
            Spelling::Override(map) => {
                actions.extend(has_new_name.then(|| set(map, "newName", name)));
                for (key, text) in [("newTag", tag), ("digest", digest)]
                    .into_iter()
                    .filter(|_| has_new_version)
                {
                    match map.get(key) {
                        _ if !text.is_empty() => actions.push(set(map, key, text)),
                        old => actions.extend(old.map(|old| Action::Remove(old.id()))),
                    }
                }
            }
            Spelling::Fields {
                name: field,
                registry,
                tag_key,
            } => {
                if has_new_name {
                    actions.extend(name_in_fields(field, registry, name)?);
                }
                if has_new_version && let Some(map) = field.parent() {
                    actions.extend(version_in_fields(map, tag_key, tag, digest)?);
                }
            }
        }
        Ok(actions)
    }
}

fn name_in_fields(field: Node<'_>, registry: Option<Node<'_>>, name: &str) -> Result<Vec<Action>> {
    let Some(registry) = registry else {
        return Ok(vec![Action::Set(field.id(), name.into())]);
    };
    if let Some(rest) = name.strip_prefix(&format!("{}/", registry.text())) {
        return Ok(vec![Action::Set(field.id(), rest.into())]);
    }
    if registry.parent().map(Node::id) != field.parent().map(Node::id) {
        let cause = "the new image is in another registry than the one that these values give to all of their images";
        return Err(Problem::new(cause)
            .help("give an image in that registry, or change it with an entry of `patches`"));
    }
    let (new_registry, rest) = split_registry(name);
    let new_registry = if new_registry.is_empty() {
        "docker.io"
    } else {
        new_registry
    };
    Ok(vec![
        Action::Set(registry.id(), new_registry.into()),
        Action::Set(field.id(), rest.into()),
    ])
}

fn version_in_fields(map: Node<'_>, tag_key: &str, tag: &str, digest: &str) -> Result<Vec<Action>> {
    // The field is emptied, not removed, so that the chart's own digest does not come back.
    if map.get("digest").is_some() {
        let new_tag = (!tag.is_empty()).then(|| set(map, tag_key, tag));
        return Ok(new_tag
            .into_iter()
            .chain([set(map, "digest", digest)])
            .collect());
    }
    let old_tag = split_version(map.text_at(&[tag_key])).0;
    let tag = if tag.is_empty() { old_tag } else { tag };
    if tag.is_empty() {
        let problem =
            Problem::new("these values have no field for a digest, and no tag to put it behind");
        return Err(problem.help("give the entry a tag too, as in NAME:TAG@DIGEST"));
    }
    Ok(vec![set(map, tag_key, &version(tag, digest)[1..])])
}
