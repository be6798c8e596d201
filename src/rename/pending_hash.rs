//! The names of objects that kustomize has yet to hash.

use crate::catalog::ReferenceForm;
use crate::diagnostics::{Problem, Result};
use crate::graph::visit_name_fields;
use crate::resource::{Resource, Resources};
use crate::yaml::{NodeId, Tree, Value};

impl Resources {
    /// Refuses the name of an object that kustomize has yet to hash, unless kustomize will put the hash in that field.
    pub fn check_pending_hash(
        &self,
        object: NodeId,
        value: &Value,
        resource: Resource<'_>,
        route: &[Option<&str>],
    ) -> Result<()> {
        let object = self.get(object);
        let keys: Vec<_> = route.iter().flatten().copied().collect();
        let is_own_name = object.id() == resource.id() && keys == ["metadata", "name"];
        if is_own_name
            || value.text() == Some(object.name())
                && is_corrected_by_kustomize(self, resource, &keys, object.kind())
        {
            return Ok(());
        }
        Err(self.pending_hash(object.id()))
    }

    /// The error for such a name in a place that kustomize does not correct.
    pub fn pending_hash(&self, object: NodeId) -> Problem {
        let object = self.get(object).reference();
        Problem::new(format!("the name of {object} is not final: kustomize adds its hash later, and not in this field"))
            .help("set disableNameSuffixHash for it, or run the function in a pipe after `kustomize build`")
    }
}

/// The field may not exist yet, so this asks the catalog about an object that has only that field.
fn is_corrected_by_kustomize(
    resources: &Resources,
    resource: Resource<'_>,
    keys: &[&str],
    kind: &str,
) -> bool {
    let sample = keys.iter().rev().fold(Value::from("name"), |value, key| {
        Value::map([(*key, value)])
    });
    let mut tree = Tree::default();
    let Ok(root) = tree.add_document(&sample) else {
        return false;
    };
    let sample = Resource(tree.node(root));
    let sites = resources
        .catalog()
        .sites(&resources.facts(resource), sample.0, false);
    let mut is_corrected = false;
    visit_name_fields(sample, &sites, &[], &mut |field| {
        let is_of_kind = field.row.form == ReferenceForm::Rule
            || field.row.to.0.iter().any(|to| to.kind == kind);
        is_corrected |= is_of_kind && field.is_corrected_by_kustomize(resource.kind());
    });
    is_corrected
}
