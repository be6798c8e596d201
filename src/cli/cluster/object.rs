//! An object as JSON: one that is to be applied, or one that the cluster has.

use std::fmt;

use serde_json::{Value as Json, json};

use crate::diagnostics::escape_controls;
use crate::functions::preview::LABEL;
use crate::resource::split_api_version;

/// The field manager of all that krmkit applies.
pub const MANAGER: &str = "krmkit";
/// The annotation with the original's namespace. It keeps apart two apps whose copies have one name.
pub const APP: &str = "fn.krmkit.dev/preview-of";

#[derive(Clone)]
pub struct Object(pub Json);

impl Object {
    /// The string at a JSON pointer, or an empty one.
    pub fn text(&self, pointer: &str) -> &str {
        self.0.pointer(pointer).and_then(Json::as_str).unwrap_or("")
    }

    /// The number at a JSON pointer. Kubernetes leaves out a count of 0.
    pub fn count(&self, pointer: &str) -> i64 {
        self.0.pointer(pointer).and_then(Json::as_i64).unwrap_or(0)
    }

    /// The list at a JSON pointer, or an empty one.
    pub fn list(&self, pointer: &str) -> &[Json] {
        let list = self.0.pointer(pointer).and_then(Json::as_array);
        list.map_or(&[], Vec::as_slice)
    }

    pub fn group(&self) -> &str {
        split_api_version(self.text("/apiVersion")).0
    }

    pub fn kind(&self) -> &str {
        self.text("/kind")
    }

    pub fn is(&self, group: &str, kind: &str) -> bool {
        self.group() == group && self.kind() == kind
    }

    pub fn name(&self) -> &str {
        self.text("/metadata/name")
    }

    pub fn namespace(&self) -> &str {
        self.text("/metadata/namespace")
    }

    pub fn uid(&self) -> &str {
        self.text("/metadata/uid")
    }

    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.0["metadata"]["annotations"][key].as_str()
    }

    pub fn label(&self, key: &str) -> Option<&str> {
        self.0["metadata"]["labels"][key].as_str()
    }

    /// Whether it has the label of the copy with this name.
    pub fn belongs_to(&self, name: &str) -> bool {
        self.label(LABEL) == Some(name)
    }

    /// A controller may copy labels and annotations to what it makes, but the server writes the managers.
    pub fn is_applied_by_us(&self) -> bool {
        let managers = self.list("/metadata/managedFields");
        managers.iter().any(|entry| entry["manager"] == MANAGER)
    }

    pub fn has_pod_template(&self) -> bool {
        let pointers = ["/spec/template/spec/containers", "/spec/jobTemplate"];
        pointers
            .iter()
            .any(|pointer| self.0.pointer(pointer).is_some())
    }

    pub fn is_being_deleted(&self) -> bool {
        !self.text("/metadata/deletionTimestamp").is_empty()
    }

    pub fn is_owned_by(&self, owner: &Self) -> bool {
        let owners = self.list("/metadata/ownerReferences");
        owners.iter().any(|entry| entry["uid"] == owner.uid())
    }

    /// The condition of this type, if its status has one.
    pub fn condition(&self, name: &str) -> Option<&Json> {
        let conditions = self.list("/status/conditions");
        conditions
            .iter()
            .find(|condition| condition["type"] == name)
    }

    /// Whether that condition is there and true.
    pub fn has(&self, condition: &str) -> bool {
        self.condition(condition)
            .is_some_and(|found| found["status"] == "True")
    }

    /// Just enough for kubectl to find it.
    pub fn reference(&self) -> Self {
        let mut metadata = json!({"name": self.name()});
        if !self.namespace().is_empty() {
            metadata["namespace"] = self.namespace().into();
        }
        Self(json!({"apiVersion": self.0["apiVersion"], "kind": self.kind(), "metadata": metadata}))
    }
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.name() {
            "" => self.text("/metadata/generateName"),
            name => name,
        };
        let mut text = format!("{}/{name}", self.kind());
        if !self.namespace().is_empty() {
            text += &format!(" in {}", self.namespace());
        }
        f.write_str(&escape_controls(&text))
    }
}
