//! One object of the app: an item, or something that a controller will make for an item.

use std::borrow::Cow;
use std::sync::Arc;

use crate::catalog::{Facts, Identity, Made};
use crate::resource::{Resource, Role};
use crate::yaml::{Node, NodeId};

/// An object's place in the graph. The items come first, in the input's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(pub(super) u32);

impl ObjectId {
    /// For tables that have a row for each object.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How an object that is not in the input comes to exist.
#[derive(Clone, Copy)]
pub struct Making {
    pub maker: ObjectId,
    pub row: &'static Made,
    /// The maker's field that gives the name, if it is not derived.
    pub given_at: Option<NodeId>,
}

/// A name that a controller builds from another object's, as `data-db-0` from `db`.
#[derive(Clone)]
pub struct Derivation {
    /// `None` if that other object is not in the input, or the name is always the same. Then it is all in `before`.
    pub source: Option<ObjectId>,
    /// The maker, if its name follows the source's after a dash.
    pub second_source: Option<ObjectId>,
    pub before: String,
    pub after: String,
}

impl Derivation {
    /// The derived name, for sources with these names.
    pub fn apply(&self, name: &str, second_name: Option<&str>) -> String {
        match second_name {
            Some(second_name) => [&self.before, name, "-", second_name, &self.after].concat(),
            None => [&self.before, name, &self.after].concat(),
        }
    }
}

/// What a name can stand for.
pub struct Object<'t> {
    /// The item, or the item that makes it.
    pub resource: Resource<'t>,
    pub group: &'t str,
    pub kind: &'t str,
    pub facts: Arc<Facts>,
    /// A series of objects, such as a StatefulSet's pods, has the name that they all start with: `db-`.
    pub name: Cow<'t, str>,
    /// The namespace that it states. Empty if it states none, or is cluster-scoped.
    pub namespace: &'t str,
    /// The namespace that it is in. Empty if it is cluster-scoped, or is made in many.
    pub home: &'t str,
    /// It states no namespace, and nothing has said where it will be applied.
    pub is_home_guessed: bool,
    /// It states no namespace, and the config has not said where it will be applied. So that may be `default`.
    pub(super) may_be_in_default: bool,
    /// Its kind is not one of Kubernetes' own.
    pub is_custom: bool,
    pub role: Role,
    pub is_local_config: bool,
    /// kustomize has recorded earlier names for the item. Most have none, and this spares each pass a look at them.
    pub(super) has_history: bool,
    /// 0 for the input, and from 1 up for the other sides.
    pub side: u8,
    /// It is an item, and a controller would make it too, and so writes to it.
    pub is_filled: bool,
    /// `None` for an item.
    pub making: Option<Making>,
    /// An item has one too, if a controller looks for it under a derived name.
    pub derivation: Option<Box<Derivation>>,
}

impl<'t> Object<'t> {
    /// Whether it has exactly this group and kind.
    pub fn is(&self, group: &str, kind: &str) -> bool {
        self.kind == kind && self.group == group
    }

    /// Whether it is in the input, or made for an item that is.
    pub fn is_input(&self) -> bool {
        self.side == 0
    }

    /// Whether it will reach a cluster.
    pub fn is_deployed(&self) -> bool {
        self.role != Role::ToolConfig && !self.is_local_config
    }

    /// Whether it is an item that lives in a namespace as part of the app, and so moves with it.
    pub fn is_member(&self) -> bool {
        self.is_item()
            && !self.home.is_empty()
            && self.is_deployed()
            && !self
                .facts
                .is_fixed(Identity::Namespace, self.resource.0, &self.name)
    }

    /// Whether it is written down, and not made by a controller.
    pub fn is_item(&self) -> bool {
        self.making.is_none()
    }

    /// Whether it is the ExternalName that a copy has just been given for a shared Service.
    pub fn is_alias(&self) -> bool {
        self.is_item() && self.resource.0.is_added() && self.is("", "Service")
    }

    /// Whether it stands for several objects, whose names end in a number.
    pub fn is_series(&self) -> bool {
        self.making.is_some() && self.name.ends_with('-')
    }

    /// The item's earlier names, each with its namespace.
    pub fn earlier_names(&self) -> impl Iterator<Item = (&'t str, &'t str)> + use<'t> {
        self.has_history
            .then(|| self.resource.earlier_names())
            .into_iter()
            .flatten()
    }

    /// Each namespace by which a mention may know it: the earlier ones, then today's.
    pub(super) fn namespaces(&self) -> Vec<&'t str> {
        let mut namespaces = Vec::new();
        if !self.home.is_empty() {
            namespaces.extend(self.earlier_names().map(|(_, namespace)| namespace));
            if self.may_be_in_default {
                namespaces.push("default");
            }
        }
        namespaces.push(self.home);
        namespaces
    }

    /// Whether this Service lists no ports, as an ExternalName need not.
    pub fn lists_no_ports(&self) -> bool {
        self.is_item()
            && self
                .resource
                .0
                .dig(&["spec", "ports"])
                .is_none_or(|ports| ports.children().next().is_none())
    }

    /// Whether a client can reach this Service at `port`.
    pub fn has_port(&self, port: &str) -> bool {
        if let Some(Making { row, .. }) = self.making {
            return row.ports.is_empty()
                || port.parse().is_ok_and(|port| row.ports.contains(&port));
        }
        // A headless Service's name leads straight to its pods, and so to their own ports.
        let is_headless = self.resource.0.text_at(&["spec", "clusterIP"]) == "None";
        let has_port = !self.ports_with("port", port).is_empty();
        has_port || is_headless && !self.ports_with("targetPort", port).is_empty()
    }

    /// The entries of this Service's `ports` that have this text in a field. A Service that a controller makes has none.
    pub fn ports_with(&self, field: &'static str, text: &str) -> Vec<Node<'t>> {
        match self.resource.0.dig(&["spec", "ports"]) {
            Some(ports) if self.is_item() => ports.elements_with(field, text),
            _ => Vec::new(),
        }
    }
}
