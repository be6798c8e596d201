//! An object's `apiVersion`, `kind` and name.

use super::fault::{CORRECT_VALUE, Judge, given, is_unfinished};
use crate::catalog::Facts;
use crate::diagnostics::nearest;
use crate::resource::Resource;
use crate::resource::types::builtin;

impl Judge {
    pub(super) fn header(&mut self, resource: Resource<'_>, facts: &Facts) {
        let root = resource.0;
        let mut fields = ["apiVersion", "kind"]
            .into_iter()
            .filter_map(|key| root.get(key));
        if let Some(field) = fields.find(|field| self.reaches(*field))
            && let Some(cause) = slip(resource)
        {
            self.add(field, cause, "correct `apiVersion` or `kind`");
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
}

/// What is wrong, if the kind or the group is one of Kubernetes' own and the two do not go together.
fn slip(resource: Resource<'_>) -> Option<String> {
    let group = resource.group();
    let kind = resource.kind();
    let versions = builtin::versions(kind);
    let is_known = versions
        .iter()
        .any(|own| own.group == group && own.version == resource.version());
    if is_known || is_unfinished(resource.api_version()) || is_unfinished(kind) {
        return None;
    }
    let kinds = builtin::kinds_of(group);
    // The group of a custom kind has a dot.
    if kinds.is_empty() && group.contains('.') {
        return None;
    }
    match versions.first() {
        Some(right) => {
            let api_version = format!("{}/{}", right.group, right.version);
            Some(format!(
                "Kubernetes has this kind in {}",
                api_version.trim_start_matches('/')
            ))
        }
        None => nearest(kind, kinds)
            .map(|near| format!("Kubernetes has no such kind, though it has {near}")),
    }
}
