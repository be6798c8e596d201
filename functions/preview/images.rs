//! `images`: new names, tags and digests, as `kustomize edit set image` takes them.

use super::settings::mistake;
use crate::diagnostics::{Problem, Result, nearest};
use crate::graph::{Graph, ObjectId};
use crate::template::Template;
use crate::variables::Scope;
use crate::yaml::Node;

/// An image's name, and what follows it: `:tag`, `@digest`, both or nothing.
fn split(image: &str) -> (&str, &str) {
    let without_digest = image.split('@').next().unwrap_or(image);
    // A colon before the last slash is that of the registry's port.
    let last_part = without_digest.rfind('/').map_or(0, |slash| slash + 1);
    image.split_at(
        without_digest[last_part..]
            .find(':')
            .map_or(without_digest.len(), |colon| last_part + colon),
    )
}

/// One entry. An empty part stays as the image has it.
#[derive(Debug, PartialEq)]
pub struct Image {
    old_name: String,
    name: String,
    version: String,
}

impl Image {
    fn parse(text: &str) -> Option<Self> {
        let (old_name, new) = text.split_once('=').unwrap_or((split(text).0, text));
        let (name, version) = split(new);
        let (tag, digest) = version
            .split_once('@')
            .map_or((version, None), |(tag, digest)| (tag, Some(digest)));
        let is_valid = !old_name.is_empty()
            && (name == "*" || has_only(name, "._-/:"))
            && tag
                .strip_prefix(':')
                .is_none_or(|tag| tag == "*" || is_tag(tag))
            && digest.is_none_or(|digest| has_only(digest, ":") && digest.contains(':'))
            && (text.contains('=') || !version.is_empty());
        let name = if name == "*" { "" } else { name };
        let version = version.trim_start_matches(":*");
        is_valid.then(|| Self {
            old_name: split(old_name).0.to_owned(),
            name: name.to_owned(),
            version: version.to_owned(),
        })
    }

    /// The entries, with their templates filled in.
    pub fn all(templates: &[Template], scope: &Scope<'_>) -> Result<Vec<Self>> {
        let mut images = Vec::new();
        for (index, template) in templates.iter().enumerate() {
            let key = format!("images.{index}");
            let text = scope
                .evaluate_text(&key, template)
                .map_err(|problem| problem.config_key(&key))?;
            images.push(Self::parse(&text).ok_or_else(|| {
                mistake(&key, "is not an image with a tag or a digest")
                    .help("write NAME:TAG, NAME@DIGEST or OLD=NEW:TAG; a tag has no `/`")
            })?);
        }
        Ok(images)
    }

    fn apply(&self, image: &str) -> Option<String> {
        let (name, version) = split(image);
        (name == self.old_name).then(|| or_old(&self.name, name) + &or_old(&self.version, version))
    }
}

fn or_old(new: &str, old: &str) -> String {
    if new.is_empty() {
        old.to_owned()
    } else {
        new.to_owned()
    }
}

fn is_tag(tag: &str) -> bool {
    has_only(tag, "._-") && !tag.starts_with(['.', '-']) && tag.len() <= 128
}

/// Whether a text has letters, digits or these marks, and nothing else.
fn has_only(text: &str, marks: &str) -> bool {
    !text.is_empty()
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
}

/// The fields with the images of an item's containers, and of the images that its pods mount.
pub fn fields<'t>(graph: &Graph<'t>, item: ObjectId) -> impl Iterator<Item = Node<'t>> {
    let outline = graph.outline(item);
    let volumes = outline
        .pods
        .iter()
        .filter_map(|pod| pod.get("volumes"))
        .flat_map(Node::children);
    let mounted = volumes.filter_map(|volume| volume.dig(&["image", "reference"]));
    outline
        .containers
        .iter()
        .filter_map(|container| container.get("image"))
        .chain(mounted)
}

/// The new text of each of these fields that an entry is for. The last entry for an image wins.
pub fn plan<'t>(images: &[Image], fields: &[Node<'t>]) -> Vec<(Node<'t>, String)> {
    fields
        .iter()
        .filter_map(|field| {
            Some((
                *field,
                images
                    .iter()
                    .rev()
                    .find_map(|image| image.apply(field.text()))?,
            ))
        })
        .collect()
}

/// An error for each entry that is for none of the fields. The preview would show the old code.
pub fn unused(images: &[Image], fields: &[Node<'_>]) -> Vec<Problem> {
    let mut problems = Vec::new();
    let names = || fields.iter().map(|field| split(field.text()).0);
    for (index, image) in images
        .iter()
        .enumerate()
        .filter(|(_, image)| names().all(|name| name != image.old_name))
    {
        let help = match nearest(&image.old_name, names()) {
            Some(near) => {
                format!("did you mean {near}? To change the name too, write {near}=NEW:TAG")
            }
            None => {
                "give the name as the manifests have it, and see that its workload is not shared"
                    .to_owned()
            }
        };
        let cause = format!("no copied container has the image {}", image.old_name);
        problems.push(mistake(&format!("images.{index}"), cause).help(help));
    }
    problems
}

#[cfg(test)]
mod tests {
    use super::Image;

    #[test]
    fn each_form_changes_its_parts_and_keeps_the_others() {
        for (entry, new) in [
            ("r:5000/a:2", Some("r:5000/a:2")),
            ("r:5000/a@sha256:f", Some("r:5000/a@sha256:f")),
            ("r:5000/a=b", Some("b:1@sha256:e")),
            ("r:5000/a=b:*", Some("b:1@sha256:e")),
            ("r:5000/a=*:2", Some("r:5000/a:2")),
            ("r:5000/a=b:2@sha256:f", Some("b:2@sha256:f")),
            ("r:5000/ab:2", None),
        ] {
            assert_eq!(
                Image::parse(entry)
                    .unwrap()
                    .apply("r:5000/a:1@sha256:e")
                    .as_deref(),
                new,
                "{entry}"
            );
        }
    }

    #[test]
    fn an_entry_with_nothing_to_set_or_a_tag_that_no_registry_takes_is_malformed() {
        for entry in [
            "a",
            "a:",
            "a=",
            "=a:1",
            "a:feature/x",
            "a:-1",
            "a:1 2",
            "a@f",
        ] {
            assert_eq!(Image::parse(entry), None, "{entry}");
        }
    }
}
