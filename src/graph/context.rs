//! The strings of one item as its app will read them, each with what the fields around it say.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::edge::Text;
use super::referrer::ignored_fields;
use crate::catalog::{Facts, Site};
use crate::embedded::base64;
use crate::mentions::{self, Mention, Setting, Wanted};
use crate::path::descend;
use crate::resource::{Resource, types};
use crate::yaml::{Kind, Node, NodeId};

/// One string: a value, a value that has been decoded from base64, or a map's key.
#[derive(Clone, Copy)]
pub struct Context<'a, 't> {
    pub node: Node<'t>,
    pub part: Text,
    pub text: &'a str,
    pub setting: Setting<'t>,
    /// In the values of a Helm chart: where that is installed. Empty for the item's own namespace.
    pub chart_namespace: Option<&'t str>,
    item: &'a Item<'t>,
}

/// What the strings of one item share.
struct Item<'t> {
    resource: Resource<'t>,
    is_custom: bool,
    /// The map `data` and the like of a ConfigMap or a Secret, with whether its values are in base64.
    data: Vec<(NodeId, bool)>,
    /// The fields that hold the object's own words, by the catalog.
    ignored: HashSet<NodeId>,
    charts: HashMap<NodeId, &'t str>,
    keys: OnceCell<HashSet<&'t str>>,
}

/// Calls `visit` for each string of an item, in order. A key that is a plain word is no address, and is passed over.
pub fn visit_strings<'t>(
    resource: Resource<'t>,
    facts: &Facts,
    sites: &[Site<'t>],
    mut visit: impl FnMut(&Context<'_, 't>),
) {
    let item = Item::new(resource, facts, sites);
    mentions::walk(
        resource.0,
        &Setting::default(),
        Some(resource.id()),
        &mut |node, setting| {
            if !is_plain_word(setting.own_key) {
                let mut context =
                    item.context(node, Text::Key, setting.own_key, setting.of_its_key());
                // In Kubernetes' own kinds, any other key is that of a label, an annotation or a resource.
                context.setting.is_among_labels |=
                    !item.is_custom && item.data_encoding(node).is_none();
                visit(&context);
            }
            let Some(text) = node.as_str() else { return };
            if item.data_encoding(node) != Some(true) {
                visit(&item.context(node, Text::Value, text, *setting));
            } else if let Ok(decoded) = base64::decode(text) {
                visit(&item.context(node, Text::Decoded, &decoded, *setting));
            }
        },
    );
}

fn is_plain_word(key: &str) -> bool {
    !key.bytes()
        .any(|byte| matches!(byte, b'.' | b':' | b'/' | b'%'))
}

impl<'t> Item<'t> {
    fn new(resource: Resource<'t>, facts: &Facts, sites: &[Site<'t>]) -> Self {
        let root = resource.0;
        let is_custom = !types::is_builtin(resource);
        let mut data = Vec::new();
        let kind = resource.kind();
        if matches!(kind, "Secret" | "ConfigMap") && resource.group().is_empty() {
            for (key, is_base64) in [
                ("data", kind == "Secret"),
                ("stringData", false),
                ("binaryData", true),
            ] {
                data.extend(root.get(key).map(|map| (map.id(), is_base64)));
            }
        }
        let mut ignored = ignored_fields(sites);
        if is_custom {
            ignored.extend(root.get("metadata").map(Node::id));
        }
        let mut charts = HashMap::default();
        for row in facts.entries().flat_map(|entry| &entry.helm_values) {
            let namespace = row
                .namespace
                .as_ref()
                .and_then(|nearby| nearby.get(root, root))
                .map_or("", Node::text);
            row.path.visit(root, &mut |values| {
                _ = charts.insert(values.id(), namespace)
            });
        }
        Self {
            resource,
            is_custom,
            data,
            ignored,
            charts,
            keys: OnceCell::new(),
        }
    }

    /// For a value of a ConfigMap or a Secret: whether it is in base64.
    fn data_encoding(&self, node: Node<'_>) -> Option<bool> {
        self.data
            .iter()
            .find(|(data, _)| node.parent().map(Node::id) == Some(*data))
            .map(|(_, is_base64)| *is_base64)
    }

    #[inline(always)]
    fn context<'a>(
        &'a self,
        node: Node<'t>,
        part: Text,
        text: &'a str,
        mut setting: Setting<'t>,
    ) -> Context<'a, 't> {
        let mut chart_namespace = None;
        if !self.charts.is_empty() {
            chart_namespace = node
                .ancestors()
                .find_map(|above| self.charts.get(&above.id()).copied());
        }
        let is_for_app = self.is_custom
            || setting.is_variable
            || setting.command.is_some()
            || self.data_encoding(node).is_some();
        setting.has_no_bare_names = !is_for_app || chart_namespace.is_none() && self.ignores(node);
        Context {
            node,
            part,
            text,
            setting,
            chart_namespace,
            item: self,
        }
    }

    fn ignores(&self, node: Node<'_>) -> bool {
        !self.ignored.is_empty()
            && node
                .ancestors()
                .any(|above| self.ignored.contains(&above.id()))
    }

    fn has_key(&self, name: &str) -> bool {
        let keys = self.keys.get_or_init(|| {
            let mut keys = HashSet::default();
            descend(self.resource.0, self.resource.id(), &mut |node| {
                keys.extend(node.key())
            });
            keys
        });
        keys.contains(name)
    }
}

impl<'t> Context<'_, 't> {
    /// The mentions that have a wanted label, in order. `is_wanted` gets each label in lower case.
    pub fn mentions(&self, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Mention> {
        self.read(Wanted::labels(is_wanted))
    }

    pub(super) fn read(&self, wanted: Wanted<'_>) -> Vec<Mention> {
        let mut mentions = mentions::read(self.text, &self.setting, wanted);
        for mention in &mut mentions {
            let Some(name) = mention.bare_name() else {
                continue;
            };
            let is_own_key =
                self.item.is_custom && mention.may_refer_to_key() && self.item.has_key(name);
            mention.is_defined_nearby |= is_own_key || self.has_host_alias(name);
        }
        mentions
    }

    /// Whether it is the item's own name or namespace, which may be spelled like a host and is none.
    pub fn is_identity(&self) -> bool {
        matches!(self.setting.key, "name" | "namespace" | "generateName")
            && self.setting.key_above == "metadata"
            && self.node.ancestors().nth(2).map(Node::id) == Some(self.item.resource.id())
    }

    /// Whether it is the value of an annotation, in the item's own metadata or in a template's.
    pub(super) fn is_annotation(&self) -> bool {
        self.setting.key_above == "annotations" && !self.setting.is_key
    }

    /// Whether the pod has the name among its `hostAliases`, so that it does not ask DNS for it.
    fn has_host_alias(&self, name: &str) -> bool {
        let pods = self.node.ancestors().skip(2);
        pods.filter_map(|pod| pod.get("hostAliases"))
            .any(|aliases| !aliases.elements_with("hostnames", name).is_empty())
    }

    /// The container that the string is in.
    pub(super) fn container(&self) -> Option<Node<'t>> {
        self.node
            .ancestors()
            .skip(2)
            .find(|above| above.get("env").is_some_and(|env| env.kind() == Kind::List))
    }

    /// The entry of the container's `env` that sets a variable.
    pub(super) fn variable(&self, name: &str) -> Option<Node<'t>> {
        let env = self.container()?.get("env")?;
        env.elements_with("name", name).first().copied()
    }

    /// Whether a placeholder stands for the pod's own namespace, or for that of its Helm release.
    pub(super) fn is_own_namespace(&self, label: &mentions::Label) -> bool {
        match label.variable().and_then(|name| self.variable(name)) {
            Some(entry) => {
                entry.text_at(&["valueFrom", "fieldRef", "fieldPath"]) == "metadata.namespace"
            }
            None => {
                self.chart_namespace.is_some()
                    && label.text.replace(' ', "") == "{{.Release.Namespace}}"
            }
        }
    }
}
