//! Lists the names that a rename takes away, for the search at the end of the step.

use foldhash::HashSet;

use super::old_name::{Named, OldName};
use super::policy::Policy;
use super::question::OLD_NAMESPACE;
use super::request::Rename;
use crate::graph::{Graph, ObjectId};

impl Policy<'_, '_> {
    pub(super) fn old_names(&self) -> Vec<OldName> {
        let rename = self.rename;
        let mut old_names = Vec::new();
        for (id, object) in rename
            .objects
            .iter()
            .filter(|(id, _)| rename.change(*id).is_some())
        {
            // Nothing shows that such an object exists, and the graph asks about each sure mention of it.
            if object.making.is_some_and(|making| making.row.perhaps) {
                continue;
            }
            let is_service = object.is("", "Service");
            if is_service && (rename.is_renamed(id) || rename.is_moved(id)) {
                let name = format!("{}.{}", object.name, object.home);
                let new_name = format!("{}.{}", rename.name(id), rename.home(id));
                old_names.push(OldName {
                    name,
                    new_name,
                    ..rename.old_name(id, Named::Address)
                });
            }
            if !rename.is_renamed(id) {
                continue;
            }
            if is_service {
                old_names.push(rename.old_name(id, Named::Service));
            } else if object.is("", "Secret") || object.is("", "ConfigMap") {
                old_names.push(rename.old_name(id, Named::Data));
            } else if object.is("apps", "StatefulSet") {
                old_names.push(rename.old_name(id, Named::StatefulSet));
            }
            if self.monitored.contains(&id) {
                old_names.push(rename.old_name(id, Named::Job));
            }
        }
        for (old, new) in &self.namespaces {
            // What kustomize has moved before the step is not the step's to answer for.
            if old != new && rename.objects.is_home(old) {
                old_names.push(OldName::without_object(
                    Named::Namespace,
                    old,
                    new,
                    OLD_NAMESPACE.to_owned(),
                ));
            }
        }
        old_names
    }
}

impl<'t> Rename<'_, 't> {
    fn old_name(&self, id: ObjectId, named: Named) -> OldName {
        let object = self.objects.get(id);
        OldName {
            named,
            name: object.name.to_ascii_lowercase(),
            new_name: self.name(id).to_owned(),
            item: Some(object.resource.id()),
            kind: object.kind.to_owned(),
            meaning: self.meaning(id),
        }
    }

    /// The renamed Services after which a monitor names a job.
    pub(super) fn monitored_services(&self, graph: &Graph<'t>) -> HashSet<ObjectId> {
        let mut services = HashSet::default();
        if !self
            .objects
            .iter()
            .any(|(id, object)| self.is_renamed(id) && object.is("", "Service"))
        {
            return services;
        }
        for (monitor, item) in self.objects.input() {
            let root = item.resource.0;
            let rows = item.facts.entries().flat_map(|entry| &entry.selects);
            if rows
                .filter_map(|row| row.names_job_unless.as_ref())
                .any(|unless| !unless.any(root, root))
            {
                let picked = graph
                    .label_edges_from(monitor)
                    .iter()
                    .flat_map(|edge| edge.picked.items());
                services.extend(picked.filter(|id| self.is_renamed(*id)));
            }
        }
        services
    }
}
