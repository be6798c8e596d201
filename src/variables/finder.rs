//! Finds the resources that a source's selector matches.

use crate::resource::{Facet, LabelSelector, Resource, Resources, Role, or_default};

/// A source's selector with its templates filled in. An empty key matches everything.
pub struct Query<'a> {
    pub group: String,
    pub version: String,
    pub kind: String,
    pub name: String,
    pub namespace: String,
    pub labels: LabelSelector,
    pub annotations: LabelSelector,
    /// For a related resource, the namespace to look in. Cluster-scoped kinds are found from anywhere.
    pub home: Option<&'a str>,
}

impl Query<'_> {
    /// The resources that match, in order.
    pub fn find<'t>(&self, resources: &'t Resources) -> Vec<Resource<'t>> {
        let mut found =
            resources.candidates(self.facets().chain(given(&self.kind).map(Facet::Kind)));
        found.retain(|resource| {
            allows(&self.kind, resource.kind())
                && resources.names(*resource).any(|name| self.is_named(name))
                && self.matches_the_rest(resources, *resource)
        });
        // A patch can change an object's kind, and kustomize then still knows it by the one that it had.
        if found.is_empty() && !self.kind.is_empty() {
            found = resources.candidates(self.facets().chain([Facet::EarlierKind(&self.kind)]));
            found.retain(|resource| {
                resource
                    .earlier_kinds()
                    .any(|(kind, name)| kind == self.kind && self.is_named(name))
                    && self.matches_the_rest(resources, *resource)
            });
        }
        // The package context and the configs are read only if nothing else was meant.
        let is_tool_config =
            |resource: &Resource<'_>| resources.role(*resource) == Role::ToolConfig;
        if found.len() > 1 && !found.iter().all(is_tool_config) {
            found.retain(|resource| !is_tool_config(resource));
        }
        found
    }

    /// What every match has, whatever its kind.
    fn facets(&self) -> impl Iterator<Item = Facet<'_>> {
        let keys = [
            given(&self.name).map(Facet::Name),
            given(&self.namespace).map(Facet::Namespace),
            self.home.map(Facet::Home),
        ];
        let labels = self
            .labels
            .equalities()
            .map(|(key, value)| Facet::Label(key, value));
        let annotations = self
            .annotations
            .equalities()
            .map(|(key, value)| Facet::Annotation(key, value));
        keys.into_iter().flatten().chain(labels).chain(annotations)
    }

    fn is_named(&self, (name, namespace): (&str, &str)) -> bool {
        allows(&self.name, name) && allows(&self.namespace, or_default(namespace))
    }

    fn matches_the_rest(&self, resources: &Resources, resource: Resource<'_>) -> bool {
        allows(&self.group, resource.group())
            && allows(&self.version, resource.version())
            && self.labels.matches(resource.labels())
            && self.annotations.matches(resource.annotations())
            && self.home.is_none_or(|home| {
                or_default(resource.namespace()) == home || resources.is_cluster_scoped(resource)
            })
    }
}

fn given(key: &str) -> Option<&str> {
    (!key.is_empty()).then_some(key)
}

fn allows(wanted: &str, value: &str) -> bool {
    wanted.is_empty() || wanted == value
}
