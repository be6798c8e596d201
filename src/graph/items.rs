//! The objects for the items of one side.

use std::sync::Arc;

use foldhash::HashMap;

use super::object::Object;
use super::options::Options;
use crate::catalog::Facts;
use crate::resource::{Resource, Resources, types};

/// What the items of one kind and version have in common.
struct OfKind<'t> {
    group: &'t str,
    kind: &'t str,
    facts: Arc<Facts>,
    is_custom: bool,
    is_cluster_scoped: bool,
}

impl<'t> OfKind<'t> {
    fn new(resources: &'t Resources, first: Resource<'t>, options: Options<'t>) -> Self {
        // One side may have the CRD for the objects of all.
        let others = options.others.iter().map(|other| other.resources);
        let mut sides = others.chain([resources]);
        Self {
            group: first.group(),
            kind: first.kind(),
            facts: resources.facts(first),
            is_custom: !types::is_builtin(first),
            is_cluster_scoped: sides.any(|side| side.is_cluster_scoped(first)),
        }
    }
}

/// The objects for `some` of the resources. An item that states no namespace has `default` for its home so far.
///
/// Objects share the text of a kind and of a namespace. Each check compares those, and would else read all over the source.
pub(super) fn items<'t>(
    resources: &'t Resources,
    some: &[Resource<'t>],
    side: u8,
    options: Options<'t>,
) -> Vec<Object<'t>> {
    let mut kinds = HashMap::default();
    let mut namespaces = HashMap::default();
    let mut objects = Vec::with_capacity(some.len());
    for &resource in some {
        let of_kind = kinds
            .entry((resource.api_version(), resource.kind()))
            .or_insert_with(|| OfKind::new(resources, resource, options));
        let (name, namespace) = match options.former.get(&resource.id()) {
            Some((name, namespace)) => (name.as_str(), namespace.as_str()),
            None => (resource.name(), resource.namespace()),
        };
        let namespace = *namespaces.entry(namespace).or_insert(namespace);
        let (namespace, home) = if of_kind.is_cluster_scoped {
            ("", "")
        } else {
            (namespace, crate::resource::or_default(namespace))
        };
        objects.push(Object {
            resource,
            group: of_kind.group,
            kind: of_kind.kind,
            facts: Arc::clone(&of_kind.facts),
            name: name.into(),
            namespace,
            home,
            is_home_guessed: false,
            may_be_in_default: false,
            is_custom: of_kind.is_custom,
            role: resources.role(resource),
            is_local_config: resource.is_local_config(),
            has_history: resource.earlier_names().next().is_some(),
            side,
            is_filled: false,
            making: None,
            derivation: None,
        });
    }
    objects
}

pub(super) fn usual_namespace<'a, 't: 'a>(
    items: impl Iterator<Item = &'a Object<'t>>,
) -> Option<&'t str> {
    let mut usual = None;
    for item in items {
        let is_new = !item.namespace.is_empty()
            && !item.namespace.starts_with("kube-")
            && usual != Some(item.namespace);
        if is_new && item.is_member() {
            if usual.is_some() {
                return None;
            }
            usual = Some(item.namespace);
        }
    }
    usual
}
