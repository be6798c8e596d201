//! `add`: finds or makes the object that a new one is merged into.

use foldhash::HashMap;

use super::new_value::NewValue;
use crate::diagnostics::{Problem, Result};
use crate::resource::{Reason, Resource, Resources, split_api_version};
use crate::yaml::{NodeId, Value};

/// The group, kind, namespace and name.
type Identity = [String; 4];

/// The items by their identity.
pub(super) struct Items(HashMap<Identity, NodeId>);

impl Items {
    pub fn of(resources: &Resources) -> Self {
        let mut items = HashMap::default();
        for item in resources.iter() {
            let identity = [item.group(), item.kind(), item.namespace(), item.name()];
            items.insert(identity.map(str::to_owned), item.id());
        }
        Self(items)
    }

    /// The item that has the new object's identity. If there is none, one is added that has only that.
    ///
    /// `home` is the namespace of an object that says none.
    pub fn find_or_add(
        &mut self,
        new: &NewValue,
        home: &str,
        reason: &Reason,
        resources: &mut Resources,
    ) -> Result<NodeId> {
        let api_version = required(new, &["apiVersion"])?;
        let kind = required(new, &["kind"])?;
        let name = required(new, &["metadata", "name"])?;
        let (group, version) = split_api_version(api_version);
        let namespace = match new.text_at(&["metadata", "namespace"]) {
            Some(own) => own,
            None if resources.is_cluster_kind(group, version, kind) => "",
            None => home,
        };
        let identity = [group, kind, namespace, name].map(str::to_owned);
        if let Some(item) = self.0.get(&identity) {
            return Ok(*item);
        }
        let mut metadata = vec![("name", name.into())];
        if !namespace.is_empty() {
            metadata.push(("namespace", namespace.into()));
        }
        let header = [
            ("apiVersion", api_version.into()),
            ("kind", kind.into()),
            ("metadata", Value::map(metadata)),
        ];
        let item = resources.add(Value::map(header), reason.clone())?;
        self.0.insert(identity, item);
        Ok(item)
    }
}

/// The namespace for what is added for a resource.
pub(super) fn home_of(resource: Resource<'_>) -> &str {
    if resource.is("", "Namespace") {
        resource.name()
    } else {
        resource.namespace()
    }
}

fn required<'n>(new: &'n NewValue, keys: &[&str]) -> Result<&'n str> {
    let text = new.text_at(keys).filter(|text| !text.is_empty());
    text.ok_or_else(|| Problem::new(format!("the object to add has no `{}`", keys.join("."))))
}
