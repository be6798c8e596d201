//! The kinds of object that a reference may name.

use super::object::Object;
use super::objects::Lookup;
use super::referrer::Referrer;
use crate::catalog::{Kinds, Pieces, Reference, ReferenceForm};
use crate::resource::{Resources, split_api_version};
use crate::yaml::{Node, NodeId};

/// What the row and the keys beside the name say of the object.
pub enum Target<'a, 't> {
    /// `kind` and `group` are what the field says, and win over the row's `kinds`.
    Kind {
        kinds: &'a Kinds,
        kind: Option<&'a str>,
        group: Option<&'a str>,
    },
    /// The resources of this RBAC rule.
    Rule(Node<'t>),
    /// The item with this root.
    Item(NodeId),
}

impl<'a, 't: 'a> Target<'a, 't> {
    /// `None` if nothing says what kind is meant.
    pub fn of(
        referrer: &Referrer<'_, 't>,
        row: &'a Reference,
        name: Node<'t>,
        text: &'a str,
        pieces: &Pieces,
    ) -> Option<Self> {
        let mut holder = name.map_around()?;
        let mut reads_beside = name.key() == Some("name") && row.spelled.is_empty();
        match row.form {
            ReferenceForm::Rule => return Some(Self::Rule(holder)),
            ReferenceForm::Own => return Some(Self::Item(referrer.root.id())),
            ReferenceForm::Parameter => (holder, reads_beside) = (parameter_kind(referrer)?, true),
            _ => {}
        }
        let beside = |key: &str| {
            if reads_beside {
                holder.get(key)?.as_str()
            } else {
                None
            }
        };
        let kind = match (&pieces.kind, &row.kind_at) {
            (Some(range), _) => Some(&text[range.clone()]),
            (None, Some(nearby)) => nearby.get(holder, referrer.root).map(Node::text),
            (None, None) => beside("kind"),
        };
        let kind = kind.filter(|kind| !kind.is_empty());
        let group = match (&pieces.group, &row.group_at) {
            (Some(range), _) => Some(&text[range.clone()]),
            (None, Some(nearby)) => nearby.get(holder, referrer.root).map(Node::text),
            (None, None) => {
                // An empty group is the core group for a Service, and otherwise leaves the row's own.
                let usual = row
                    .to
                    .0
                    .iter()
                    .find(|to| kind.is_none_or(|kind| kind == to.kind));
                let of_version = beside("apiVersion").map(|version| split_api_version(version).0);
                beside("group")
                    .or(beside("apiGroup"))
                    .filter(|group| {
                        !group.is_empty() || usual.is_none_or(|to| to.kind == "Service")
                    })
                    .or(of_version)
            }
        };
        if kind.is_none() && row.to.0.is_empty() {
            None
        } else {
            Some(Self::Kind {
                kinds: &row.to,
                kind,
                group,
            })
        }
    }

    /// The kind, if it is just one.
    pub fn kind(&self) -> Option<&'a str> {
        match self {
            Self::Kind {
                kind: Some(kind), ..
            } => Some(kind),
            Self::Kind { kinds, .. } if kinds.0.len() == 1 => Some(&kinds.0[0].kind),
            _ => None,
        }
    }

    /// Whether the one kind has namespaces, as far as can be told without an object of it.
    pub fn is_namespaced(&self, resources: &Resources) -> bool {
        let Self::Kind { kinds, group, .. } = self else {
            return false;
        };
        let Some(kind) = self.kind() else {
            return false;
        };
        let usual = kinds
            .0
            .iter()
            .find(|to| to.kind == kind)
            .and_then(|to| to.group.as_deref());
        let group = group.or(usual).unwrap_or("");
        // RBAC's users and groups are no objects at all.
        let is_outside =
            matches!(kind, "User" | "Group") && matches!(group, "" | "rbac.authorization.k8s.io");
        let is_for_cluster = kind.contains("Cluster") && !kind.ends_with("Cluster");
        !is_outside && !is_for_cluster && !resources.is_cluster_kind(group, "", kind)
    }

    pub fn is_namespace(&self) -> bool {
        self.kind() == Some("Namespace")
            && matches!(
                self,
                Self::Kind {
                    group: None | Some(""),
                    ..
                }
            )
    }

    pub fn includes(&self, object: &Object<'_>) -> bool {
        match self {
            Self::Item(root) => {
                object.is_item() && object.is_input() && object.resource.id() == *root
            }
            Self::Rule(rule) => rule_covers(*rule, object),
            Self::Kind { kinds, kind, group } => {
                let usual = kinds.0.iter().find(|to| to.kind == object.kind);
                let group = group.or(usual.and_then(|to| to.group.as_deref()));
                kind.map_or(usual.is_some(), |kind| kind == object.kind)
                    && group.is_none_or(|group| same_group(group, object))
            }
        }
    }
}

/// The `paramKind` of the admission policy that the referrer binds.
fn parameter_kind<'t>(binding: &Referrer<'_, 't>) -> Option<Node<'t>> {
    let policy = Lookup::bare(binding.id, binding.root.text_at(&["spec", "policyName"]));
    let policies = binding.objects.find(policy, &|object| {
        binding.object.kind.strip_suffix("Binding") == Some(object.kind)
    });
    binding
        .objects
        .get(*policies.objects().first()?)
        .resource
        .0
        .dig(&["spec", "paramKind"])
}

/// Some projects write `core` for the core group, and RBAC fills in its own group where a reference leaves it empty.
fn same_group(given: &str, object: &Object<'_>) -> bool {
    given == object.group
        || given == "core" && object.group.is_empty()
        || given.is_empty() && object.group == "rbac.authorization.k8s.io"
}

/// Whether an RBAC rule is about objects of this kind.
fn rule_covers(rule: Node<'_>, object: &Object<'_>) -> bool {
    listed_in(rule, "resources")
        .map(|resource| resource.split('/').next().unwrap_or(resource))
        .any(|resource| resource == "*" || is_resource_of(resource, object.kind))
        && (listed_in(rule, "apiGroups").next().is_none()
            || listed_in(rule, "apiGroups").any(|group| group == "*" || group == object.group))
}

fn listed_in<'t>(rule: Node<'t>, key: &str) -> impl Iterator<Item = &'t str> {
    rule.get(key)
        .into_iter()
        .flat_map(Node::children)
        .map(Node::text)
}

/// Whether `resource` is the kind in lower case, or its plural.
pub(super) fn is_resource_of(resource: &str, kind: &str) -> bool {
    let kind = kind.to_ascii_lowercase();
    let plural_in_ies = kind
        .strip_suffix('y')
        .is_some_and(|stem| resource.strip_prefix(stem) == Some("ies"));
    plural_in_ies || matches!(resource.strip_prefix(&kind), Some("" | "s" | "es"))
}
