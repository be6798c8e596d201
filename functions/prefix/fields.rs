//! `fieldSpecs`, but for those on `metadata/name`.

use std::collections::HashMap;

use super::affix::Affix;
use super::config::FieldSpec;
use super::prefixing::Prefixing;
use crate::diagnostics::{Problem, Result};
use crate::embedded::base64;
use crate::path::{Access, Action, Writes};
use crate::rename::Rename;
use crate::resource::types::Shape;
use crate::resource::{Edit, Reason, Resource, Resources};
use crate::yaml::{Kind, Node, NodeId, Value};

/// A string that is to get the affixes.
struct Target<'a> {
    item: NodeId,
    field: NodeId,
    affix: &'a Affix,
    /// Its text as it came, decoded if it is a Secret's.
    old: String,
    is_encoded: bool,
    reason: Reason,
}

/// What the fieldSpecs reach, in the resources as they came.
#[derive(Default)]
pub struct Fields<'a> {
    strings: Vec<Target<'a>>,
    /// For fields that are new, or held no string.
    edits: Vec<Edit>,
    /// The fields that exist. One that several fieldSpecs reach is edited once.
    pub reached: Writes,
}

pub fn find<'a>(prefixing: &'a Prefixing<'a>, resources: &Resources) -> Fields<'a> {
    let mut fields = Fields::default();
    for (index, spec) in prefixing
        .config
        .field_specs
        .iter()
        .enumerate()
        .filter(|(_, spec)| !spec.is_rename())
    {
        let reason = Reason::rule(format!("fieldSpecs.{index}"));
        let mut matched = false;
        for resource in spec.selector.find(resources) {
            let is_spared = prefixing.is_builtin && is_spared_by_kustomize(resource);
            if !is_spared
                && prefixing
                    .config
                    .selection()
                    .includes(resources, resource, Some(&spec.selector))
            {
                let mut field = SpecInResource {
                    prefixing,
                    spec,
                    reason: &reason,
                    resources,
                    resource,
                    matched: &mut matched,
                    fields: &mut fields,
                };
                if let Err(problem) = field.plan() {
                    matched = true;
                    prefixing
                        .diagnostics
                        .error(resource.blame(problem).rule(format!("fieldSpecs.{index}")));
                }
            }
        }
        if !matched {
            spec.report_idle(index, resources, prefixing.diagnostics);
        }
    }
    fields
}

/// kustomize's own kinds of prefixer pass over these objects, whatever the path.
fn is_spared_by_kustomize(resource: Resource<'_>) -> bool {
    matches!(resource.kind(), "Namespace" | "CustomResourceDefinition")
        || resource.is("apiregistration.k8s.io", "APIService")
}

impl Target<'_> {
    fn is_namespace(&self, resources: &Resources) -> bool {
        resources
            .get(self.item)
            .0
            .dig(&["metadata", "namespace"])
            .map(Node::id)
            == Some(self.field)
    }
}

impl Fields<'_> {
    /// The strings that are to get the affixes.
    pub fn strings(&self) -> Vec<NodeId> {
        self.strings.iter().map(|target| target.field).collect()
    }

    /// Whether a fieldSpec reaches some object's own namespace.
    pub fn has_moves(&self, resources: &Resources) -> bool {
        self.strings
            .iter()
            .any(|target| target.is_namespace(resources))
    }

    /// Asks for those edits as moves, so that the mentions follow.
    pub fn request_moves(&self, rename: &mut Rename<'_, '_>) {
        let resources = rename.objects.resources;
        let moves = self
            .strings
            .iter()
            .filter(|target| target.is_namespace(resources));
        let moves: HashMap<_, _> = moves.map(|target| (target.item, target)).collect();
        for (id, item) in rename.objects.items() {
            if let Some(target) = moves.get(&item.resource.id()) {
                rename.set_namespace(id, target.affix.apply(&target.old));
            }
        }
    }

    /// Call this last. `followed` has the fields that hold a name, and have got the affixes with that.
    pub fn apply(self, resources: &mut Resources, followed: &Writes) -> Result<()> {
        for Target {
            item,
            field,
            affix,
            old,
            is_encoded,
            reason,
        } in self.strings
        {
            let node = resources.tree.node(field);
            if followed.cover(node) {
                continue;
            }
            let now = if is_encoded {
                &base64::decode(node.text())?
            } else {
                node.text()
            };
            let new = with_affixes(&old, now, affix);
            if new != now {
                let new = if is_encoded {
                    resources.get(item).encode(&new)
                } else {
                    new
                };
                resources.apply(Edit::set(field, new, reason))?;
            }
        }
        for edit in self.edits {
            if let Action::Insert(map, key, value) = &edit.action {
                add(resources, *map, key, value, &edit.reason)?;
            } else {
                resources.apply(edit)?;
            }
        }
        Ok(())
    }
}

/// An address or host that has followed at the start of the text counts as the prefix, and at its end as the suffix.
fn with_affixes(old: &str, now: &str, affix: &Affix) -> String {
    let (prefix, suffix) = affix.lacking(now);
    let prefix = if old.split(ends_name).next() == now.split(ends_name).next() {
        prefix
    } else {
        ""
    };
    let suffix = if old.rsplit(ends_name).next() == now.rsplit(ends_name).next() {
        suffix
    } else {
        ""
    };
    [prefix, now, suffix].concat()
}

fn ends_name(c: char) -> bool {
    !c.is_ascii_alphanumeric() && !"-_.*".contains(c)
}

/// Two fieldSpecs may each make the same missing map, for different keys in it.
fn add(
    resources: &mut Resources,
    map: NodeId,
    key: &str,
    value: &Value,
    reason: &Reason,
) -> Result<()> {
    let made = resources
        .tree
        .node(map)
        .get(key)
        .filter(|made| made.kind() == Kind::Map);
    let Some(made) = made.map(Node::id) else {
        resources.apply(Edit::insert(map, key, value.clone(), reason.clone()))?;
        return Ok(());
    };
    for (key, value) in value.entries() {
        add(resources, made, key, value, reason)?;
    }
    Ok(())
}

/// One fieldSpec in one resource.
struct SpecInResource<'a, 'p> {
    prefixing: &'p Prefixing<'p>,
    spec: &'a FieldSpec,
    reason: &'a Reason,
    resources: &'a Resources,
    resource: Resource<'a>,
    matched: &'a mut bool,
    fields: &'a mut Fields<'p>,
}

impl SpecInResource<'_, '_> {
    fn plan(&mut self) -> Result<()> {
        let access = Access {
            create: self.spec.create,
            ..Access::default()
        };
        let plan =
            self.spec
                .path
                .plan(self.resource.0, access, &mut |site| match site.current {
                    Some(node) if node.kind() != Kind::Null => self.node(node).map(|()| None),
                    _ if access.create => self.affixed("", &site.route()).map(Some),
                    _ => Ok(None),
                })?;
        for action in plan.actions {
            self.fields.edits.push(Edit {
                action,
                reason: self.reason.clone(),
            });
        }
        Ok(())
    }

    /// For a field that holds no string yet, where the schema has a say.
    fn affixed(&mut self, text: &str, route: &[Option<&str>]) -> Result<Value> {
        *self.matched = true;
        let text = self.prefixing.affixes.of(self.resource)?.apply(text);
        let coerced = self
            .resources
            .field_type(self.resource, route)
            .conform(text.into());
        coerced.map_err(|problem| problem.about("with the prefix and suffix, the value"))
    }

    fn node(&mut self, node: Node<'_>) -> Result<()> {
        let resource = self.resource;
        let refused = |cause: String, help: &str| {
            Err(resource.blame_field(node, Problem::new(cause).help(help)))
        };
        let wrong_type = |help| {
            refused(
                format!(
                    "must be a string or a list of strings, not {}",
                    node.kind().described()
                ),
                help,
            )
        };
        match node.kind() {
            Kind::List => {
                for element in node.children() {
                    self.node(element)?;
                }
                Ok(())
            }
            Kind::Map => wrong_type("go on to one of its keys, or to all its values with /*"),
            Kind::Null => Ok(()),
            _ if !self.spec.takes(node.text()) => Ok(()),
            Kind::String
                if node.key() == Some("name")
                    && node.route(self.resource.id()) == [Some("metadata"), Some("name")] =>
            {
                let help = "narrow the path, and add the fieldSpec metadata/name or `names: true`";
                if self.prefixing.config.names {
                    Ok(())
                } else {
                    refused("a wildcard cannot rename an object".to_owned(), help)
                }
            }
            Kind::String => self.string(node),
            _ if self.prefixing.is_builtin
                || self
                    .resources
                    .field_type(resource, &node.route(self.resource.id()))
                    .shape()
                    == Shape::String =>
            {
                let value = self.affixed(node.text(), &node.route(self.resource.id()))?;
                if self.fields.reached.add(node.id()) {
                    self.fields
                        .edits
                        .push(Edit::set(node.id(), value, self.reason.clone()));
                }
                Ok(())
            }
            _ => wrong_type("quote the value if it is text"),
        }
    }

    fn string(&mut self, node: Node<'_>) -> Result<()> {
        let resource = self.resource;
        let is_encoded = resource.is_secret_data(node) && !self.prefixing.is_builtin;
        let old = if is_encoded {
            base64::decode(node.text())
        } else {
            Ok(node.text().to_owned())
        };
        let old =
            old.map_err(|problem| resource.blame_field(node, problem.help("narrow the path")))?;
        let affix = self.prefixing.affixes.of(resource)?;
        *self.matched = true;
        if self.fields.reached.add(node.id()) {
            let reason = self.reason.clone();
            self.fields.strings.push(Target {
                item: resource.id(),
                field: node.id(),
                affix,
                old,
                is_encoded,
                reason,
            });
        }
        Ok(())
    }
}
