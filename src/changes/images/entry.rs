//! One entry of `images`.

/// An image's name, and what follows it: `:tag`, `@digest`, both or nothing.
pub(super) fn split(image: &str) -> (&str, &str) {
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
pub(super) struct Image {
    pub old_name: String,
    name: String,
    version: String,
}

impl Image {
    pub fn parse(text: &str) -> Option<Self> {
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

    /// The name that it gives, if it gives one.
    pub fn new_name(&self) -> Option<&str> {
        Some(self.name.as_str()).filter(|name| !name.is_empty())
    }

    /// The name and the version that it makes of these.
    pub fn result(&self, name: &str, version: &str) -> (String, String) {
        (or_old(&self.name, name), or_old(&self.version, version))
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
            let image = Image::parse(entry).unwrap();
            let (name, version) = image.result("r:5000/a", ":1@sha256:e");
            let result = (image.old_name == "r:5000/a").then(|| name + &version);
            assert_eq!(result.as_deref(), new, "{entry}");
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
