//! The parts of an item that checks and copies ask about, found in one pass.

use std::borrow::Cow;

use super::referrer::Referrer;
use super::selectors::{SelectorField, pod_labels};
use crate::catalog::{Claim, Made};
use crate::resource::{LabelSelector, Role};
use crate::yaml::Node;

/// How many of a series get labels of their own, for a selector that picks one by its number.
const MAX_NUMBERED: usize = 64;

/// Something that a selector can pick: the item, a pod template, or what a controller makes.
pub struct Labelled<'t> {
    pub group: &'t str,
    pub kind: &'t str,
    /// The labels that the item spells out for it.
    pub written: Option<Node<'t>>,
    /// Those that a controller adds.
    added: Vec<(&'t str, Cow<'t, str>)>,
}

impl<'t> Labelled<'t> {
    /// Each label with its value.
    pub fn labels(&self) -> impl Iterator<Item = (&'t str, &str)> {
        let written = self
            .written
            .into_iter()
            .flat_map(Node::entries)
            .map(|(label, value)| (label, value.text()));
        self.added
            .iter()
            .map(|(label, value)| (*label, &**value))
            .chain(written)
    }

    /// Whether its labels pass the selector.
    pub fn is_picked_by(&self, selector: &LabelSelector) -> bool {
        selector.matches_by(
            |wanted| match self.added.iter().find(|(label, _)| *label == wanted) {
                Some((_, value)) => Some(value),
                None => self.written?.get(wanted).map(Node::text),
            },
        )
    }

    /// Whether it is a pod or a Service, and so gets traffic.
    pub fn takes_traffic(&self) -> bool {
        self.group.is_empty() && matches!(self.kind, "Pod" | "Service")
    }
}

/// A field that holds what only one object can have.
pub struct Claimed<'t> {
    pub row: &'static Claim,
    pub node: Node<'t>,
    /// What is claimed, with the fields that are part of it.
    pub value: String,
}

/// One item's parts.
#[derive(Default)]
pub struct Outline<'t> {
    /// Its pod specs.
    pub pods: Vec<Node<'t>>,
    pub containers: Vec<Node<'t>>,
    pub labelled: Vec<Labelled<'t>>,
    pub claims: Vec<Claimed<'t>>,
    /// It runs pods of the app. A gateway's proxies do not count.
    pub is_workload: bool,
    pub(super) selectors: Vec<SelectorField<'t>>,
}

impl<'t> Outline<'t> {
    pub(super) fn of(referrer: &Referrer<'_, 't>) -> Self {
        if referrer.object.role == Role::ToolConfig {
            return Self::default();
        }
        let mut outline = Self {
            pods: referrer.parts("pod"),
            containers: referrer.parts("container"),
            ..Self::default()
        };
        outline.selectors = SelectorField::all(referrer);
        outline.selectors.retain(|selector| !selector.is_guess);
        outline.add_labelled(referrer);
        outline.add_claims(referrer);
        // Most have one or two, and room for four on each item would add up to half the input's size.
        outline.labelled.shrink_to_fit();
        outline.selectors.shrink_to_fit();
        let listens = referrer
            .sites
            .iter()
            .flat_map(|site| &site.entry.serves)
            .any(|row| row.listens);
        outline.is_workload = !listens
            && outline
                .labelled
                .iter()
                .any(|labelled| labelled.kind == "Pod");
        outline
    }

    /// Those of its pods that pass the selector.
    pub fn pods_picked_by(&self, selector: &LabelSelector) -> impl Iterator<Item = &Labelled<'t>> {
        self.labelled
            .iter()
            .filter(move |labelled| labelled.kind == "Pod" && labelled.is_picked_by(selector))
    }

    fn add_labelled(&mut self, referrer: &Referrer<'_, 't>) {
        let object = referrer.object;
        if !object.is("", "Pod") {
            let mut added = Vec::new();
            if object.is("", "Namespace") {
                added.push(("kubernetes.io/metadata.name", object.name.clone()));
            }
            self.labelled.push(Labelled {
                group: object.group,
                kind: object.kind,
                written: object.resource.labels(),
                added,
            });
        }
        for pod in &self.pods {
            self.labelled.push(Labelled {
                group: "",
                kind: "Pod",
                written: pod_labels(*pod),
                added: Vec::new(),
            });
        }
        for row in referrer.sites.iter().flat_map(|site| &site.entry.makes) {
            for more in row.more_labels_at.nodes(referrer.root) {
                let added = more
                    .entries()
                    .map(|(label, value)| (label, value.text().into()))
                    .collect();
                let written = row.labels_at.nodes(referrer.root).first().copied();
                self.labelled.push(Labelled {
                    group: "",
                    kind: "Pod",
                    written,
                    added,
                });
            }
            if !row.labels.is_empty() && row.when.holds(&row.unless, referrer.root, referrer.root) {
                self.add_made(referrer, row);
            }
        }
    }

    fn add_made(&mut self, referrer: &Referrer<'_, 't>, row: &'static Made) {
        let root = referrer.root;
        let count = row
            .count
            .as_ref()
            .and_then(|count| count.get(root, root)?.text().parse().ok());
        let written = row.labels_at.nodes(root).first().copied();
        let first = row
            .first
            .as_ref()
            .and_then(|first| first.get(root, root)?.text().parse::<u32>().ok());
        for number in (0..count.unwrap_or(1).clamp(1, MAX_NUMBERED))
            .map(|index| index + first.unwrap_or(0) as usize)
        {
            let filled = |value: &str| {
                value
                    .replace("<name>", &referrer.object.name)
                    .replace("<n>", &number.to_string())
            };
            for kind in &row.kind.0 {
                let added = row
                    .labels
                    .iter()
                    .map(|(label, value)| (label.as_str(), filled(value).into()))
                    .collect();
                self.labelled.push(Labelled {
                    group: kind.group.as_deref().unwrap_or(""),
                    kind: &kind.kind,
                    written,
                    added,
                });
            }
        }
    }

    fn add_claims(&mut self, referrer: &Referrer<'_, 't>) {
        let root = referrer.root;
        for site in &referrer.sites {
            for row in &site.entry.claims {
                for node in row.path.nodes(site.start) {
                    let holder = node.map_around().unwrap_or(root);
                    if !row.when.holds(&row.unless, holder, root)
                        || row.when_written && !self.is_written(site.start)
                    {
                        continue;
                    }
                    // A port with no protocol is TCP's.
                    let with = row
                        .with
                        .iter()
                        .filter_map(|field| field.get(holder, root))
                        .map(Node::text);
                    let with: String = with
                        .filter(|text| *text != "TCP")
                        .map(|text| format!(" ({text})"))
                        .collect();
                    for value in node.text().split(|c| row.commas && c == ',').map(str::trim) {
                        if !matches!(value, "" | "0" | "null" | "~") {
                            self.claims.push(Claimed {
                                row,
                                node,
                                value: format!("{value}{with}"),
                            });
                        }
                    }
                }
            }
        }
    }

    /// Whether some container can write to a pod's volume.
    fn is_written(&self, volume: Node<'_>) -> bool {
        let lists = self
            .containers
            .iter()
            .flat_map(|container| ["volumeMounts", "volumeDevices"].map(|key| container.get(key)));
        let name = volume.text_at(&["name"]);
        let mut mounts = lists
            .flatten()
            .flat_map(|list| list.elements_with("name", name));
        !volume.children().any(is_read_only) && mounts.any(|mount| !is_read_only(mount))
    }
}

fn is_read_only(map: Node<'_>) -> bool {
    map.text_at(&["readOnly"]) == "true"
}
