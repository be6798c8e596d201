//! The type of a field, from Kubernetes' own schema or from a CRD.

pub mod builtin;
mod coerce;
mod quantity;

pub use coerce::{Ambiguity, Coerced, Typing};
pub use quantity::amount_of;

use super::{Resource, Resources, split_api_version};
use crate::path::Part;
use crate::yaml::Node;

/// The shape of a string that holds a file or free text. Only there does a list or a map become YAML text.
pub const TEXT: &str = "text";
/// The type of each resource's `metadata`.
pub const METADATA: Type<'static> = Type::Builtin("meta.v1.ObjectMeta");

/// What sort of value a field takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Unknown,
    String,
    Int32,
    Integer,
    Number,
    Boolean,
    IntOrString,
    Quantity,
    List,
    Map,
}

/// A field's place in a schema.
#[derive(Clone, Copy)]
pub enum Type<'t> {
    Unknown,
    /// A shape in the built-in table.
    Builtin(&'static str),
    /// A node of a CRD's `openAPIV3Schema`.
    Custom(Node<'t>),
}

impl<'t> Type<'t> {
    /// The type that a part has in any kind.
    pub fn of_part(part: Part) -> Self {
        Self::Builtin(match part {
            Part::Pod => "core.v1.PodTemplateSpec",
            Part::Container => "core.v1.Container",
            Part::Image => "string",
        })
    }

    /// The fields that tell apart the elements of the list under `key`, in a map of this type.
    pub fn list_keys(self, key: &str) -> Vec<&'t str> {
        match self.at(Some(key)) {
            Self::Custom(list) => {
                let keys = list.get("x-kubernetes-list-map-keys").into_iter();
                keys.flat_map(Node::children).map(Node::text).collect()
            }
            _ => {
                builtin::field(self.fields(), key).map_or_else(Vec::new, |field| field.keys.clone())
            }
        }
    }

    /// What sort of value it takes.
    pub fn shape(self) -> Shape {
        let name = match self {
            Self::Unknown => "any",
            Self::Builtin(name) => name,
            Self::Custom(schema) if schema.text_at(&["x-kubernetes-int-or-string"]) == "true" => {
                "int-or-string"
            }
            Self::Custom(schema)
                if schema.text_at(&["format"]) == "int32"
                    && schema.text_at(&["type"]) == "integer" =>
            {
                "int32"
            }
            Self::Custom(schema) => schema.text_at(&["type"]),
        };
        match name {
            "any" | "" => Shape::Unknown,
            "string" | TEXT => Shape::String,
            "int32" => Shape::Int32,
            "integer" => Shape::Integer,
            "number" => Shape::Number,
            "boolean" => Shape::Boolean,
            "int-or-string" => Shape::IntOrString,
            "quantity" => Shape::Quantity,
            list if list == "array" || list.starts_with("[]") => Shape::List,
            _ => Shape::Map,
        }
    }

    /// The type under a key of a map or, for `None`, of a list's elements.
    pub fn at(self, key: Option<&str>) -> Self {
        let found = match (self, key) {
            (Self::Unknown, _) => None,
            (Self::Builtin(name), None) => name.strip_prefix("[]").map(Self::Builtin),
            (Self::Builtin(name), Some(key)) => name
                .strip_prefix("{}")
                .or_else(|| Some(builtin::field(builtin::fields(name), key)?.shape))
                .map(Self::Builtin),
            (Self::Custom(schema), None) => schema.get("items").map(Self::Custom),
            (Self::Custom(schema), Some(key)) => schema
                .dig(&["properties", key])
                .or(schema.get("additionalProperties"))
                .map(Self::Custom),
        };
        found.unwrap_or(Self::Unknown)
    }

    /// The same type, but if it is a string, a list or a map becomes YAML text in it, as other tools have it.
    pub fn taking_yaml_text(self) -> Self {
        if self.shape() == Shape::String {
            Self::Builtin(TEXT)
        } else {
            self
        }
    }

    /// The fields of a built-in struct.
    pub fn fields(self) -> &'static [builtin::Field] {
        match self {
            Self::Builtin(name) => builtin::fields(name),
            _ => &[],
        }
    }

    /// Whether the schema says that a map of this type cannot have the key.
    pub fn lacks(self, key: &str) -> bool {
        match self {
            Self::Unknown => false,
            Self::Builtin(_) => {
                !self.fields().is_empty() && builtin::field(self.fields(), key).is_none()
            }
            Self::Custom(schema) => {
                let is_open = schema.text_at(&["x-kubernetes-preserve-unknown-fields"]) == "true"
                    || schema
                        .get("additionalProperties")
                        .is_some_and(|more| more.text() != "false");
                let is_resource = schema.key() == Some("openAPIV3Schema")
                    || schema.text_at(&["x-kubernetes-embedded-resource"]) == "true";
                let is_header = is_resource && matches!(key, "apiVersion" | "kind" | "metadata");
                self.shape() == Shape::Map
                    && !is_open
                    && !is_header
                    && schema.dig(&["properties", key]).is_none()
            }
        }
    }
}

impl Resources {
    /// The type at the end of `route`, which has a key for each map and `None` for each list.
    pub fn field_type(&self, resource: Resource<'_>, route: &[Option<&str>]) -> Type<'_> {
        let (start, rest) = match route {
            [Some("metadata"), rest @ ..] => (METADATA, rest),
            _ => (self.root_type(resource), route),
        };
        rest.iter().fold(start, |found, key| found.at(*key))
    }

    /// As `field_type`, but in any kind a pod and a container have Kubernetes' schema, and a variable's value, a label and
    /// an annotation are strings. `nearest` is the last node on the route that exists.
    pub fn usual_field_type(
        &self,
        resource: Resource<'_>,
        nearest: Node<'_>,
        route: &[Option<&str>],
    ) -> Type<'_> {
        let mut found = self.field_type(resource, route);
        if found.shape() == Shape::Unknown {
            found = type_in_part(resource, nearest, route).unwrap_or(found);
        }
        let is_text = match route {
            [.., Some(list), None, Some("value")] => {
                *list == "env" || list.ends_with("Env") || list.ends_with("EnvVars")
            }
            [.., Some("env"), Some(name)] => !name.contains(char::is_lowercase),
            [.., Some(map), Some(_)] => map.ends_with("abels") || map.ends_with("nnotations"),
            _ => false,
        };
        if is_text && found.shape() == Shape::Unknown {
            Type::Builtin(TEXT)
        } else {
            found
        }
    }

    /// The type of the whole resource.
    pub fn root_type(&self, resource: Resource<'_>) -> Type<'_> {
        if let Some(kind) = builtin_kind(resource) {
            return Type::Builtin(kind.type_name);
        }
        let spec = self
            .catalog()
            .crd_spec(resource.group(), resource.kind(), &self.tree);
        let schema = spec.and_then(|spec| {
            let version = spec
                .get("versions")?
                .children()
                .find(|version| version.text_at(&["name"]) == resource.version())?;
            version.dig(&["schema", "openAPIV3Schema"])
        });
        schema.map_or(Type::Unknown, Type::Custom)
    }

    /// Whether the resource's kind has no namespace, by Kubernetes' schema, its CRD or the catalog, in that order.
    pub fn is_cluster_scoped(&self, resource: Resource<'_>) -> bool {
        self.is_cluster_kind(resource.group(), resource.version(), resource.kind())
    }

    /// The same for a kind of which there may be no object. The version may be empty.
    pub fn is_cluster_kind(&self, group: &str, version: &str, kind: &str) -> bool {
        match builtin::kind(group, version, kind) {
            Some(kind) => !kind.is_namespaced,
            None => self.catalog().facts(group, kind).is_cluster_scoped(),
        }
    }
}

/// The type at the end of a route that leads into a container or a pod template.
fn type_in_part(
    resource: Resource<'_>,
    nearest: Node<'_>,
    route: &[Option<&str>],
) -> Option<Type<'static>> {
    for node in nearest
        .ancestors()
        .take_while(|node| node.id() != resource.id())
    {
        if let Some(part) = [Part::Container, Part::Pod]
            .into_iter()
            .find(|part| part.is(node))
        {
            let rest = route.get(node.route(resource.id()).len()..)?;
            return Some(
                rest.iter()
                    .fold(Type::of_part(part), |found, key| found.at(*key)),
            );
        }
    }
    None
}

/// Whether the kind is one of Kubernetes' own.
pub fn is_builtin(resource: Resource<'_>) -> bool {
    builtin_kind(resource).is_some()
}

fn builtin_kind(resource: Resource<'_>) -> Option<&'static builtin::KindVersion> {
    let (group, version) = split_api_version(resource.api_version());
    builtin::kind(group, version, resource.kind())
}
