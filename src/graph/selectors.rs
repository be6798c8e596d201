//! The label selectors of an item, and the edges from those of their terms that hold a name.

use std::ops::Range;

use foldhash::HashSet;

use super::edge::{Edge, Link, Reach};
use super::object::Object;
use super::objects::{Lookup, Objects, Place};
use super::referrer::Referrer;
use crate::catalog::{Catalog, Reference, Selects};
use crate::yaml::{Kind, Node};

/// The namespaces in which a selector picks.
pub enum Among<'t> {
    Own,
    Listed(Vec<&'t str>),
    /// Those that this selector picks.
    Selected(Node<'t>),
    All,
}

/// One selector.
pub struct SelectorField<'t> {
    pub row: &'static Selects,
    pub node: Node<'t>,
    /// It is in a kind that the catalog lacks, so nothing says what it picks from.
    pub is_guess: bool,
}

/// Each label that a selector tests, with each value that it tests for.
pub fn terms(selector: Node<'_>) -> Vec<(&str, Node<'_>)> {
    let labels = selector.get("matchLabels");
    let expressions = selector.get("matchExpressions");
    if labels.is_none() && expressions.is_none() {
        return selector.entries().collect();
    }
    let mut terms: Vec<_> = labels.into_iter().flat_map(Node::entries).collect();
    for expression in expressions.into_iter().flat_map(Node::children) {
        let values = expression
            .get("values")
            .into_iter()
            .flat_map(Node::children);
        terms.extend(values.map(|value| (expression.text_at(&["key"]), value)));
    }
    terms
}

/// The namespaces that a selector requires by their name.
pub fn named_namespaces<'t>(selector: Node<'t>, catalog: &Catalog) -> Vec<&'t str> {
    terms(selector)
        .into_iter()
        .filter(|(label, _)| catalog.is_namespace_label(label))
        .map(|(_, value)| value.text())
        .collect()
}

impl<'t> SelectorField<'t> {
    pub fn all(referrer: &Referrer<'_, 't>) -> Vec<Self> {
        let mut selectors = Vec::new();
        // Each selector so far, and the map around it. A guess at one of those says nothing new.
        let mut known = HashSet::default();
        for site in &referrer.sites {
            for row in &site.entry.selects {
                row.path.visit(site.start, &mut |node| {
                    let is_needless =
                        site.is_guess && (known.contains(&node.id()) || referrer.ignores(node));
                    if node.kind() != Kind::Map || is_needless {
                        return;
                    }
                    // Only a custom kind has guesses.
                    if referrer.object.is_custom {
                        known.extend(node.ancestors().take(2).map(Node::id));
                    }
                    selectors.push(Self {
                        row,
                        node,
                        is_guess: site.is_guess,
                    });
                });
            }
        }
        selectors
    }

    pub fn among(&self, root: Node<'t>, catalog: &Catalog) -> Among<'t> {
        let holder = self.node.map_around().unwrap_or(root);
        let mut listed = if self.row.of.has("", "Namespace") {
            Vec::new()
        } else {
            named_namespaces(self.node, catalog)
        };
        if let Some(field) = self
            .row
            .namespaces
            .as_ref()
            .and_then(|nearby| nearby.get(holder, root))
        {
            field.visit_elements(&mut |name| listed.push(name.text()));
        }
        match self
            .row
            .namespace_selector
            .as_ref()
            .and_then(|nearby| nearby.get(holder, root))
        {
            _ if self.row.everywhere.any(holder, root) => Among::All,
            Some(selector) => Among::Selected(selector),
            None if listed.is_empty() => Among::Own,
            None => Among::Listed(listed),
        }
    }

    /// Only the pods and Services that a controller makes get a label with a name from it.
    fn is_set_by_hand(&self, label: &str, value: &str, objects: &Objects<'_>) -> bool {
        let picks_pods = self.row.of.0.is_empty();
        let kind = if picks_pods { "Pod" } else { "Service" };
        !picks_pods && !self.row.of.has("", "Service")
            || self.is_guess
                && (!label.contains(['.', '/']) || objects.spells_out("Service", label, value))
            || objects.spells_out(kind, label, value)
    }

    /// Adds an edge for each term such as `statefulset.kubernetes.io/pod-name: db-0`.
    pub fn add_name_edges(&self, referrer: &Referrer<'_, 't>, edges: &mut Vec<Edge>) {
        let catalog = referrer.objects.resources.catalog();
        for (label, value) in terms(self.node) {
            let Some(row) = catalog.name_label(label) else {
                if self.row.of.has("", "Namespace") {
                    add_namespace_label(referrer, value, edges);
                }
                continue;
            };
            let Some(range) = name_in_term(row, value, referrer.root) else {
                continue;
            };
            let name = &value.text()[range.clone()];
            let is_namespace = row.to.has("", "Namespace");
            if !is_namespace && self.is_set_by_hand(label, value.text(), referrer.objects) {
                continue;
            }
            let place = match self.among(referrer.root, catalog) {
                Among::Own => Place::Own,
                Among::Listed(namespaces) if namespaces.len() == 1 => Place::Given(namespaces[0]),
                Among::Selected(selector)
                    if let [namespace] = named_namespaces(selector, catalog)[..] =>
                {
                    Place::Given(namespace)
                }
                _ => Place::Anywhere,
            };
            let lookup = Lookup {
                place,
                ..Lookup::bare(referrer.id, name)
            };
            let (reach, length) = referrer
                .objects
                .find_numbered(lookup, &|object: &Object<'_>| {
                    row.to.has(object.group, object.kind)
                });
            let link = if is_namespace {
                Link::Namespace
            } else {
                Link::Name {
                    is_corrected: false,
                }
            };
            edges.push(Edge::new(
                referrer.id,
                value.id(),
                range.start..range.start + length,
                link,
                reach,
            ));
        }
    }
}

/// Where the value of a term has a name, if the row is about this term.
fn name_in_term(row: &Reference, value: Node<'_>, root: Node<'_>) -> Option<Range<usize>> {
    let text = value.as_str()?;
    if !row.when.holds(&row.unless, value.map_around()?, root) {
        return None;
    }
    let mut readings = Vec::new();
    for spelling in &row.spelled {
        spelling.read(text, 0..text.len(), &mut readings);
    }
    if row.spelled.is_empty() {
        Some(0..text.len())
    } else {
        readings.first().map(|pieces| pieces.name.clone())
    }
}

/// Adds an edge for a Namespace's label that holds its name, or for a term that asks for such a label.
pub fn add_namespace_label(referrer: &Referrer<'_, '_>, value: Node<'_>, edges: &mut Vec<Edge>) {
    if referrer.objects.is_home(value.text()) {
        edges.push(Edge::new(
            referrer.id,
            value.id(),
            0..value.text().len(),
            Link::NamespaceLabel,
            Reach::Nothing,
        ));
    }
}

/// The map of labels that goes with a pod spec.
pub fn pod_labels(pod: Node<'_>) -> Option<Node<'_>> {
    pod.parent()?.dig(&["metadata", "labels"])
}

impl<'t> Objects<'t> {
    /// Whether a pod template or a Service of the input has this label. Then a selector for it must stay as it is.
    fn spells_out(&self, kind: &str, label: &str, value: &str) -> bool {
        let labels = self.written_labels.get_or_init(|| {
            let mut labels = HashSet::default();
            for (id, item) in self.input() {
                for map in Referrer::new(self, id)
                    .parts("pod")
                    .into_iter()
                    .filter_map(pod_labels)
                {
                    labels.extend(
                        map.entries()
                            .map(|(label, value)| ("Pod", label, value.text())),
                    );
                }
                if let Some(map) = item.resource.labels().filter(|_| item.is("", "Service")) {
                    labels.extend(
                        map.entries()
                            .map(|(label, value)| ("Service", label, value.text())),
                    );
                }
            }
            labels
        });
        labels.contains(&(kind, label, value))
    }
}
