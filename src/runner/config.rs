//! A config before it has a type: from a file, from pairs, from the ResourceList, or from a pipeline's list.

use std::path::Path;
use std::rc::Rc;

use serde::de::DeserializeOwned;

use super::origin::{ConfigFile, Origin};
use crate::config::{
    Fill, ReadOptions, Reading, deserialize_with, elements_from_pairs, from_pairs, overlay,
};
use crate::diagnostics::{Diagnostics, Problem, ResourceRef, Result};
use crate::resource::{API_VERSION, Caller, FUNCTION_ANNOTATIONS};
use crate::yaml::{Kind, Tree, Value};

/// One config, with all that is known of it beside its function's own keys.
pub struct Config {
    /// Its kind, which may be one of kustomize's.
    pub kind: String,
    /// Its `metadata`, which may be null.
    pub metadata: Value,
    /// The names under `envs:` in its function annotation.
    pub forwarded: Vec<String>,
    /// It is not from the input, but from a file or pairs that the command line gives.
    pub(super) is_from_command_line: bool,
    pub(super) api_version: String,
    /// The document that it came in, if that has a name. For pairs that is their ConfigMap.
    pub(super) identity: Option<ResourceRef>,
    /// The function's own keys.
    body: Value,
    reading: Reading,
    /// The paths to the parts of `body` that pairs have put over a file's.
    overlaid: Vec<String>,
    origin: Origin,
    /// Its place in a pipeline's list, such as `steps.2`.
    position: Option<String>,
}

impl Config {
    /// A config that is not a ConfigMap of pairs.
    fn new(document: &Value, reading: Reading, origin: Origin) -> Self {
        let text = |keys: &[&str]| document.text_at(keys).to_owned();
        let api_version = text(&["apiVersion"]);
        let kind = text(&["kind"]);
        let name = text(&["metadata", "name"]);
        let namespace = text(&["metadata", "namespace"]);
        let identity = ResourceRef {
            api_version: api_version.clone(),
            kind: kind.clone(),
            name,
            namespace,
            ..ResourceRef::default()
        };
        Self {
            kind,
            metadata: document
                .get("metadata")
                .cloned()
                .unwrap_or_else(Value::null),
            forwarded: forwarded_names(document),
            is_from_command_line: false,
            api_version,
            identity: if identity.name.is_empty() {
                None
            } else {
                Some(identity)
            },
            body: Value::map(
                document
                    .entries()
                    .iter()
                    .filter(|(key, _)| !is_header(key))
                    .cloned(),
            ),
            reading,
            overlaid: Vec::new(),
            origin,
            position: None,
        }
    }

    /// A config of `own_kind` with no keys, for pairs to fill.
    pub(super) fn empty(own_kind: &str) -> Self {
        Self::new(
            &Value::map([("kind", own_kind.into())]),
            Reading::AsTyped,
            Origin::Unknown,
        )
    }

    /// The `functionConfig` of a ResourceList.
    pub(super) fn from_caller(document: &Value, own_kind: &str, caller: Caller) -> Result<Self> {
        let path = document.text_at(&[
            "metadata",
            "annotations",
            "internal.config.kubernetes.io/path",
        ]);
        let origin = if caller == Caller::Kpt && !path.is_empty() {
            Origin::Named(path.to_owned())
        } else {
            Origin::Unknown
        };
        Self::from_document(document, own_kind, caller, origin)
    }

    /// With a `configs_key`, a file of other kinds of config stands for a config that lists them under that key.
    pub(super) fn from_file(
        path: &Path,
        own_kind: &str,
        configs_key: Option<&str>,
        caller: Caller,
    ) -> Result<Self> {
        let file = ConfigFile::read(path)?;
        let documents = file.configs();
        let is_own = |kind: &str| kind == own_kind || kind == "ConfigMap";
        match (&documents[..], configs_key) {
            ([document], _) if configs_key.is_none() || is_own(document.text_at(&["kind"])) => {
                let origin = Origin::Node(Rc::clone(&file), document.id());
                Self::from_document(&(*document).into(), own_kind, caller, origin)
            }
            ([_, ..], Some(key)) => {
                let configs = Value::List(
                    documents
                        .iter()
                        .map(|document| (*document).into())
                        .collect(),
                );
                let document = Value::map([("kind", own_kind.into()), (key, configs)]);
                Self::from_document(
                    &document,
                    own_kind,
                    caller,
                    Origin::Documents(Rc::clone(&file)),
                )
            }
            _ => Err(Problem::new(format!(
                "{}: must hold one document, not {}",
                file.name,
                documents.len()
            ))
            .help("give one config; krm-pipeline takes a file of several")),
        }
    }

    /// The one config of one of `kinds` in a stream of configs, if it has one.
    pub(super) fn from_project_file(
        path: &Path,
        kinds: &[&str],
        caller: Caller,
    ) -> Result<Option<Self>> {
        let file = ConfigFile::read(path)?;
        let mut documents = file.configs();
        documents.retain(|document| kinds.contains(&document.text_at(&["kind"])));
        match documents[..] {
            [] => Ok(None),
            [document] => {
                let origin = Origin::Node(Rc::clone(&file), document.id());
                Self::from_document(&document.into(), kinds[0], caller, origin).map(Some)
            }
            [_, second, ..] => {
                let line = second.line();
                let problem = Problem::new(format!("line {line}: this is a second {}", kinds[0]));
                let help = "keep one, or run them in turn with `krmkit run`";
                Err(problem.on_line(line).in_file(&file.name).help(help))
            }
        }
    }

    fn from_document(
        document: &Value,
        own_kind: &str,
        caller: Caller,
        origin: Origin,
    ) -> Result<Self> {
        let reading = if caller == Caller::Kustomize {
            Reading::NumbersRewritten
        } else {
            Reading::AsTyped
        };
        let config = Self::new(document, reading, origin);
        if config.kind != "ConfigMap" {
            return Ok(config);
        }
        let data = document.get("data").map(Value::entries).unwrap_or_default();
        if caller == Caller::Kustomize && data.iter().any(|(_, value)| has_number(value)) {
            return Err(
                Problem::new("config: the values of a ConfigMap must be text").help("quote it"),
            );
        }
        let Self {
            forwarded,
            identity,
            origin,
            ..
        } = config;
        Self {
            forwarded,
            identity,
            origin,
            ..Self::empty(own_kind)
        }
        .with_pairs(
            data.iter()
                .map(|(key, value)| (key.as_str(), value.clone())),
        )
    }

    /// Puts `key=value` pairs on top.
    pub(super) fn with_pairs<'a>(
        mut self,
        pairs: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> Result<Self> {
        let pairs = from_pairs(pairs)?;
        if let Some(metadata) = pairs.get("metadata") {
            overlay(&mut self.metadata, metadata.clone());
        }
        let own = Value::map(
            pairs
                .entries()
                .iter()
                .filter(|(key, _)| key != "metadata")
                .cloned(),
        );
        self.overlaid.extend(overlay(&mut self.body, own));
        Ok(self)
    }

    /// The entries of one of the function's own keys, which is a list, as they were given.
    pub fn entries(&self, key: &str) -> Vec<Value> {
        self.body
            .get(key)
            .map(elements_from_pairs)
            .unwrap_or_default()
    }

    /// Whether all of its keys were given as `key=value` pairs.
    pub fn is_from_pairs(&self) -> bool {
        self.body
            .entries()
            .iter()
            .all(|(key, _)| self.overlaid.contains(key))
    }

    /// One of the configs that this one lists under `key`.
    pub fn element(&self, key: &str, index: usize, document: &Value) -> Self {
        let position = format!("{key}.{index}");
        let is_from_pairs = self.reading == Reading::Pairs
            || self
                .overlaid
                .iter()
                .any(|path| *path == key || *path == position);
        let reading = if is_from_pairs {
            Reading::Pairs
        } else {
            self.reading
        };
        let mut config = Self::new(document, reading, self.origin.of_element(key, index));
        config.is_from_command_line = self.is_from_command_line;
        config.forwarded.extend(self.forwarded.iter().cloned());
        for path in &self.overlaid {
            config.overlaid.extend(
                path.strip_prefix(&format!("{position}."))
                    .map(str::to_owned),
            );
        }
        config.position = match (&self.origin, self.name()) {
            (Origin::Documents(_), _) => None,
            (_, Some(outer)) => Some(format!("{position} of {outer}")),
            (_, None) => Some(position),
        };
        config
    }

    /// Refuses a config that is not of one of `kinds`, or of another version.
    pub(super) fn check_kind(
        &self,
        function: &str,
        own_kind: &str,
        foreign_kinds: &[&str],
    ) -> Result<()> {
        let kind = self.kind.as_str();
        let api_version = self.api_version.as_str();
        if kind != own_kind && !foreign_kinds.contains(&kind) {
            let kinds = [&[own_kind], foreign_kinds].concat().join(", ");
            let found = if kind.is_empty() {
                "is missing".to_owned()
            } else {
                format!("is {kind}")
            };
            return Err(wrong_key(
                "kind",
                format!("{found}, and krm-{function} takes {kinds} or a ConfigMap"),
            ));
        }
        if api_version == "builtin" || kind == own_kind && !matches!(api_version, API_VERSION | "")
        {
            let problem = wrong_key(
                "apiVersion",
                format!("krm-{function} does not take {api_version}"),
            );
            return Err(problem.help(format!("write {API_VERSION}")));
        }
        Ok(())
    }

    /// The function's own keys as `T`. Each mistake in them is an error. A foreign config is one of kustomize's kinds.
    pub(super) fn typed<T: DeserializeOwned>(
        &self,
        is_foreign: bool,
        fill: Fill<'_>,
        diagnostics: &Diagnostics,
    ) -> Option<T> {
        let options = ReadOptions {
            from_pairs: &self.overlaid,
            is_foreign,
            fill,
        };
        let problems = match deserialize_with(&self.body, self.reading, options) {
            Ok(typed) => return Some(typed),
            Err(problems) => problems,
        };
        for problem in problems {
            let key = problem.parts().field.clone().unwrap_or_default();
            let problem = match &self.identity {
                Some(identity) => problem.resource(identity.clone()),
                None => problem.within("config"),
            };
            diagnostics.error(self.sign(problem.config_key(key)));
        }
        None
    }

    /// Says in the message that it is from this config, unless it is from one inside it.
    pub fn sign(&self, mut problem: Problem) -> Problem {
        let parts = problem.parts_mut();
        if parts.config.is_none() {
            let file = self.origin.file().map(str::to_owned);
            let line = self
                .origin
                .line_of(parts.config_key.as_deref().unwrap_or(""));
            let place = match (&file, line) {
                (Some(file), Some(line)) => Some(format!("{file}:{line}")),
                _ => file.clone(),
            };
            if parts.file.is_none() {
                parts.file = file;
                parts.line = line;
            }
            let known: Vec<_> = self.name().into_iter().chain(place).collect();
            if !known.is_empty() {
                parts.config = Some(known.join(", "));
            }
        }
        problem
    }

    /// What a message calls it.
    pub(super) fn name(&self) -> Option<String> {
        match (&self.identity, &self.position) {
            (Some(identity), Some(position)) => Some(format!("{identity} in {position}")),
            (Some(identity), None) => Some(identity.to_string()),
            (None, Some(position)) if self.kind.is_empty() => Some(position.clone()),
            (None, Some(position)) => Some(format!("{} in {position}", self.kind)),
            (None, None) => None,
        }
    }
}

fn wrong_key(key: &str, cause: String) -> Problem {
    Problem::new(cause)
        .field(key)
        .within("config")
        .config_key(key)
}

fn is_header(key: &str) -> bool {
    matches!(key, "apiVersion" | "kind" | "metadata")
}

fn has_number(value: &Value) -> bool {
    matches!(value.kind(), Kind::Int | Kind::Float)
        || value.elements().iter().any(has_number)
        || value.entries().iter().any(|(_, value)| has_number(value))
}

/// kustomize has checked the annotation, and no other caller reads it, so one that is malformed gives no names.
fn forwarded_names(document: &Value) -> Vec<String> {
    let annotations =
        FUNCTION_ANNOTATIONS.map(|key| document.text_at(&["metadata", "annotations", key]));
    let mut names = Vec::new();
    for tree in annotations
        .into_iter()
        .filter_map(|text| Tree::parse(text.to_owned()).ok())
    {
        let lists = tree
            .documents()
            .flat_map(|root| root.children())
            .filter_map(|runtime| runtime.get("envs"));
        let entries = lists.flat_map(|list| list.children());
        names.extend(
            entries
                .filter_map(|entry| entry.text().split('=').next())
                .map(str::to_owned),
        );
    }
    names
}
