//! An object's `apiVersion`, `kind` and name.

use super::fault::{CORRECT_VALUE, Judge, Reach, Sort, given, is_unfinished};
use super::misplaced::is_one_slip;
use crate::catalog::Facts;
use crate::resource::Resource;
use crate::resource::types::builtin;
use crate::yaml::Node;

const CORRECT_HEADER: &str = "correct `apiVersion` or `kind`";

impl Judge {
    pub(super) fn header(&mut self, resource: Resource<'_>, facts: &Facts) {
        let root = resource.0;
        let mut fields = ["apiVersion", "kind"]
            .into_iter()
            .filter_map(|key| root.get(key));
        if let Some(field) = fields.find(|field| self.reaches(*field)) {
            self.kind(resource, facts, field);
        }
        if self.reach == Reach::Finished && given(root, "kind").is_none() {
            self.missing(root, "kind");
        }
        match given(root, "metadata.name") {
            Some(name) if self.reaches(name) && !is_unfinished(name.text()) => {
                let limit = facts.limit();
                if !limit.syntax.allows(name.text()) {
                    self.add(
                        name,
                        format!("must be {}", limit.syntax.described()),
                        CORRECT_VALUE,
                    );
                } else if let Some(length) =
                    limit.length.filter(|length| name.text().len() > *length)
                {
                    self.add(
                        name,
                        format!("must be at most {length} characters ({})", limit.reason),
                        CORRECT_VALUE,
                    );
                }
            }
            None if given(root, "metadata.generateName").is_none() => {
                self.missing(root, "metadata.name")
            }
            _ => {}
        }
    }

    /// Whether the kind and the `apiVersion` go together, if either is one of Kubernetes' own.
    fn kind(&mut self, resource: Resource<'_>, facts: &Facts, field: Node<'_>) {
        let group = resource.group();
        let kind = resource.kind();
        let versions = builtin::versions(kind);
        let is_known = versions
            .iter()
            .any(|own| own.group == group && own.version == resource.version());
        if is_known || kind.is_empty() {
            return;
        }
        let kinds = builtin::kinds_of(group);
        let written = [resource.api_version(), kind].concat();
        // The group of a custom kind has a dot.
        if kinds.is_empty() && group.contains('.') && !is_unfinished(&written) {
            return;
        }
        let mut may_be_newer = !kinds.is_empty() && facts.entries().all(|entry| !entry.is_removed);
        let cause = if let Some(right) = versions.first() {
            let mut own_versions = versions.iter().filter(|own| own.group == group).peekable();
            may_be_newer &= own_versions.peek().is_some()
                && own_versions.all(|own| age(own.version) < age(resource.version()));
            let api_version = format!("{}/{}", right.group, right.version);
            format!(
                "Kubernetes has this kind in {}",
                api_version.trim_start_matches('/')
            )
        } else if let Some(near) = kinds.iter().find(|other| is_one_slip(kind, other)) {
            may_be_newer = false;
            format!("Kubernetes has no such kind, though it has {near}")
        } else if self.reach == Reach::Finished {
            format!("{} has no such kind in this apiVersion", builtin::release())
        } else {
            return;
        };
        if may_be_newer && self.reach == Reach::Finished && !is_unfinished(&written) {
            self.add_of_sort(Sort::MayBeNewer, field, cause, CORRECT_HEADER);
        } else {
            self.add_if_finished(field, &written, cause, CORRECT_HEADER);
        }
    }
}

/// Orders versions by when they came: v1alpha1, v1beta1, v1, v2beta1. `None` for what is no version.
fn age(version: &str) -> Option<[u32; 3]> {
    let numbers = version.strip_prefix('v')?;
    for (stage, word) in [(0, "alpha"), (1, "beta")] {
        if let Some((major, minor)) = numbers.split_once(word) {
            return Some([major.parse().ok()?, stage, minor.parse().ok()?]);
        }
    }
    Some([numbers.parse().ok()?, 2, 0])
}
