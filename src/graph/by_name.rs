//! Edges from the fields that the catalog, or the user, says hold a name.

use std::cell::LazyCell;
use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::edge::{Edge, Link, NamespaceSlot, PossibleReference, Text, WantedTarget};
use super::object::Object;
use super::objects::{Lookup, Place};
use super::referrer::{Referrer, ignored_fields};
use super::target::Target;
use super::user_rules::{UserRule, UserRules};
use crate::catalog::{NameSyntax, Pieces, Reference, ReferenceForm, Site, Spelling};
use crate::resource::{Caller, Resource};
use crate::yaml::{Kind, Node, NodeId, Tree};

/// A string that one row of the catalog, or one rule of the user, is about.
#[derive(Clone, Copy)]
pub struct NameField<'a, 't> {
    pub row: &'a Reference,
    pub node: Node<'t>,
    /// The same row, if it is the catalog's.
    known: Option<&'static Reference>,
    /// `None` for a user's rule.
    site: Option<Site<'t>>,
}

impl NameField<'_, '_> {
    /// Whether kustomize corrects this field itself, in a resource of this kind.
    pub fn is_corrected_by_kustomize(&self, kind: &str) -> bool {
        self.row.kustomize.has(kind) && self.site.is_some_and(|site| !site.is_unknown_to_kustomize)
    }

    /// Whether the whole text is names, and so holds no host or address.
    pub fn holds_only_names(&self) -> bool {
        let is_host = matches!(self.row.form, ReferenceForm::Host | ReferenceForm::Alias);
        let is_elsewhere = self.row.form == ReferenceForm::Key || !self.row.json.is_empty();
        !(self.row.with_addresses || is_elsewhere || is_host && self.node.text().contains('.'))
    }
}

/// Calls `visit` for each string that a row is about: the user's first, and guesses last. One string may come twice.
///
/// `rules` are those that pick the resource.
pub fn visit_name_fields<'t>(
    resource: Resource<'t>,
    sites: &[Site<'t>],
    rules: &[&UserRule],
    visit: &mut dyn FnMut(NameField<'_, 't>),
) {
    let root = resource.0;
    for rule in rules {
        visit_row(&rule.row, root, root, &mut |node| {
            visit(NameField {
                row: &rule.row,
                node,
                known: None,
                site: None,
            })
        });
    }
    let ignored = LazyCell::new(|| ignored_fields(sites));
    for site in sites {
        for row in &site.entry.references {
            visit_row(row, site.start, root, &mut |node| {
                if !(site.is_guess && node.ancestors().any(|above| ignored.contains(&above.id()))) {
                    visit(NameField {
                        row,
                        node,
                        known: Some(row),
                        site: Some(*site),
                    });
                }
            });
        }
    }
    for site in sites {
        for made in site
            .entry
            .makes
            .iter()
            .filter(|made| !made.given.is_empty() && made.when.holds(&made.unless, root, root))
        {
            let row = Reference {
                path: made.given.clone(),
                to: made.kind.clone(),
                ..Reference::default()
            };
            visit_row(&row, root, root, &mut |node| {
                visit(NameField {
                    row: &row,
                    node,
                    known: None,
                    site: Some(*site),
                })
            });
        }
    }
}

fn visit_row<'t>(
    row: &Reference,
    start: Node<'t>,
    root: Node<'t>,
    visit: &mut dyn FnMut(Node<'t>),
) {
    row.path.visit(start, &mut |end| {
        // As in kustomize's nameReference, a path may also end at a map that has `name`.
        let node = end.get("name").unwrap_or(end);
        let Some(holder) = node.map_around() else {
            return;
        };
        if node.kind() == Kind::String
            && (row.key.0.is_empty() || row.key.has(node.nearest_key().unwrap_or("")))
            && (row.under.0.is_empty() || row.under.has(holder.nearest_key().unwrap_or("")))
            && row.when.holds(&row.unless, holder, root)
        {
            visit(node);
        }
    });
}

/// What the catalog and the config say of an item's strings, beyond the edges by name.
#[derive(Default)]
pub(super) struct NameFields<'r> {
    /// The fields that hold nothing but names.
    pub taken: HashSet<NodeId>,
    /// The fields that a user's rule is about, and that are not a name as a whole.
    pub in_texts: HashMap<NodeId, Vec<&'r UserRule>>,
    /// The fields that the catalog says name a Service, and that do so by an address.
    pub hosts: HashMap<NodeId, &'static Reference>,
}

/// Adds the referrer's edges by name.
pub(super) fn find<'r>(
    referrer: &Referrer<'_, '_>,
    rules: &'r UserRules,
    edges: &mut Vec<Edge>,
) -> NameFields<'r> {
    let mut fields = NameFields::default();
    let mut in_keys = Vec::new();
    let first = edges.len();
    let resource = referrer.object.resource;
    let rules = rules.of(referrer.objects.resources, resource);
    visit_name_fields(resource, &referrer.sites, &rules, &mut |field| {
        let reader = Reader { referrer, field };
        let before = edges.len();
        if field.row.form == ReferenceForm::Key {
            reader.read(Text::Key, &mut in_keys);
        } else if !fields.taken.contains(&field.node.id()) && reader.read(Text::Value, edges) {
            // A user's rule may cover a field that holds an address, or one that the catalog reads in another way.
            let gives_way = field.site.is_none()
                && edges[before..].iter().all(|edge| {
                    edge.reach.is_nothing()
                        && (edge.link != Link::Namespace
                            || !NameSyntax::Label.allows(field.node.text()))
                });
            if gives_way {
                edges.truncate(before);
                let rule = rules.iter().find(|rule| std::ptr::eq(&rule.row, field.row));
                fields
                    .in_texts
                    .entry(field.node.id())
                    .or_default()
                    .extend(rule);
            } else if field.holds_only_names() {
                fields.taken.insert(field.node.id());
            }
        } else if field.row.form == ReferenceForm::Host {
            fields
                .hosts
                .extend(field.known.map(|row| (field.node.id(), row)));
        }
    });
    in_keys.retain(|key: &Edge| {
        !key.reach.is_nothing() && edges[first..].iter().any(|edge| edge.reach == key.reach)
    });
    edges.extend(in_keys);
    fields
}

/// Reads the names in one field.
struct Reader<'a, 't> {
    referrer: &'a Referrer<'a, 't>,
    field: NameField<'a, 't>,
}

impl<'t> Reader<'_, 't> {
    /// Says whether the text has the row's form.
    fn read(&self, part: Text, edges: &mut Vec<Edge>) -> bool {
        let row = self.field.row;
        let node = self.field.node;
        let text = if part == Text::Key {
            node.key().unwrap_or("")
        } else {
            node.text()
        };
        if matches!(row.form, ReferenceForm::Host | ReferenceForm::Alias) && text.contains('.') {
            return false;
        }
        let mut has_form = false;
        for range in name_ranges(row, text) {
            let mut readings = Vec::new();
            if row.spelled.is_empty() {
                readings.push(Pieces {
                    name: range.clone(),
                    ..Pieces::default()
                });
            }
            for spelling in &row.spelled {
                spelling.read(text, range.clone(), &mut readings);
            }
            has_form |= !readings.is_empty();
            // Of several readings, the first that reaches something counts.
            let mut all: Vec<_> = readings
                .iter()
                .map(|pieces| self.edges(text, part, &range, pieces))
                .collect();
            if !all.is_empty() {
                let best = all
                    .iter()
                    .position(|edges| edges.first().is_some_and(|edge| !edge.reach.is_nothing()))
                    .or_else(|| all.iter().position(|edges| edges.len() > 1))
                    .unwrap_or(0);
                edges.append(&mut all[best]);
            }
        }
        has_form
    }

    /// The edge for one reading, and perhaps a second that says what it may have missed.
    fn edges(&self, text: &str, part: Text, whole: &Range<usize>, pieces: &Pieces) -> Vec<Edge> {
        let referrer = self.referrer;
        let row = self.field.row;
        let objects = self.referrer.objects;
        let Some(target) = Target::of(referrer, row, self.field.node, text, pieces) else {
            return Vec::new();
        };
        let is_wanted = |object: &Object<'_>| target.includes(object);
        let namespace = self.namespace_slot(whole, pieces);
        let home = self.field.site.and_then(|site| site.home);
        let place = match (&namespace, home) {
            (NamespaceSlot::Span(range), _) => Place::Given(&text[range.clone()]),
            (NamespaceSlot::Field(field), _) => {
                Place::Given(objects.resources.tree.node(*field).text())
            }
            (_, Some(home)) => Place::Given(home),
            _ if row.anywhere => Place::Anywhere,
            _ => Place::Own,
        };
        let is_corrected = objects.resources.caller == Caller::Kustomize
            && pieces.name.len() == text.len()
            && self.field.is_corrected_by_kustomize(referrer.object.kind);
        let lookup = Lookup {
            referrer: referrer.id,
            name: &text[pieces.name.clone()],
            place,
            is_corrected,
        };
        let (reach, length) = objects.find_numbered(lookup, &is_wanted);
        let link = if target.is_namespace() {
            Link::Namespace
        } else {
            Link::Name { is_corrected }
        };
        let name = pieces.name.start..pieces.name.start + length;
        let edge = Edge::new(referrer.id, self.field.node.id(), name, link, reach);
        let is_listed = self.field.site.is_none();
        let mut edge = Edge {
            text: part,
            namespace,
            row: self.field.known,
            is_listed,
            ..edge
        };
        if edge.reach.is_nothing() && row.moves_along {
            edge.reach = objects.find(
                Lookup {
                    place: Place::Anywhere,
                    ..lookup
                },
                &|object: &Object<'_>| object.namespace.is_empty() && target.includes(object),
            );
        }
        if !edge.reach.is_nothing() || link == Link::Namespace {
            return vec![edge];
        }
        if !self.is_in_every_namespace(&target, lookup.name) {
            edge.wanted_target = self
                .wanted_target(&target, lookup, &edge.namespace)
                .map(Box::new);
        }
        if row.moves_along {
            return [edge.clone()]
                .into_iter()
                .chain(self.its_namespace(&edge))
                .collect();
        }
        let second = match home {
            Some(_) => {
                let reach = objects.find(
                    Lookup {
                        place: Place::Anywhere,
                        ..lookup
                    },
                    &is_wanted,
                );
                Edge {
                    link: Link::Possible(PossibleReference::ControllerNamespace),
                    reach,
                    ..edge.clone()
                }
            }
            None if self.is_in_every_namespace(&target, lookup.name) => {
                return vec![self.its_namespace(&edge).unwrap_or(edge)];
            }
            None => Edge {
                link: Link::Possible(PossibleReference::NoNamespace),
                reach: objects.near_misses(lookup, &is_wanted),
                ..edge.clone()
            },
        };
        if second.reach.is_nothing() {
            vec![edge]
        } else {
            vec![edge, second]
        }
    }

    /// `None` unless the mention can only mean an object of one kind in one namespace.
    fn wanted_target(
        &self,
        target: &Target<'_, '_>,
        lookup: Lookup<'_>,
        slot: &NamespaceSlot,
    ) -> Option<WantedTarget> {
        let namespace = match lookup.place {
            Place::Own => self.referrer.object.home,
            Place::Given(namespace) => namespace,
            Place::Anywhere => "",
        };
        let is_name =
            NameSyntax::Subdomain.allows(lookup.name) && !self.field.row.except.has(lookup.name);
        let kind = target.kind()?.to_owned();
        // Controllers that read a Secret as `namespace/name` refuse another namespace's by default, and of Kubernetes'
        // own references only a subject may have one.
        let may_have_key = self.referrer.object.is_custom || kind == "ServiceAccount";
        let has_place = match slot {
            NamespaceSlot::NewKey(..) => may_have_key,
            NamespaceSlot::PerhapsKey(map, key) => may_have_key && self.may_add(*map, key),
            NamespaceSlot::Respell(..) => !matches!(kind.as_str(), "Secret" | "ConfigMap"),
            _ => false,
        };
        let can_point_back = has_place && !self.field.row.steers && !self.field.row.optional;
        (is_name && !namespace.is_empty() && target.is_namespaced(self.referrer.objects.resources))
            .then(|| WantedTarget {
                kind,
                namespace: namespace.to_owned(),
                can_point_back,
            })
    }

    fn is_in_every_namespace(&self, target: &Target<'_, '_>, name: &str) -> bool {
        let catalog = self.referrer.objects.resources.catalog();
        target
            .kind()
            .is_some_and(|kind| catalog.facts("", kind).is_in_every_namespace(name))
    }

    /// The edge from the namespace that a mention gives, for an object that is wherever that namespace is.
    fn its_namespace(&self, edge: &Edge) -> Option<Edge> {
        let (field, name) = match &edge.namespace {
            NamespaceSlot::Span(range) => (edge.field, range.clone()),
            NamespaceSlot::Field(field) => (
                *field,
                0..self
                    .referrer
                    .objects
                    .resources
                    .tree
                    .node(*field)
                    .text()
                    .len(),
            ),
            _ => return None,
        };
        let namespace = NamespaceSlot::Irrelevant;
        Some(Edge {
            field,
            name,
            namespace,
            link: Link::Namespace,
            wanted_target: None,
            ..edge.clone()
        })
    }

    fn namespace_slot(&self, whole: &Range<usize>, pieces: &Pieces) -> NamespaceSlot {
        let row = self.field.row;
        let node = self.field.node;
        let root = self.referrer.root;
        if let Some(range) = &pieces.namespace {
            return NamespaceSlot::Span(range.clone());
        }
        let holder = node.map_around().unwrap_or(root);
        let slot = match self.field.known.and_then(|row| row.namespace.as_ref()) {
            Some(nearby) => nearby.slot(holder, root),
            None if node.key() == Some("name") && row.spelled.is_empty() => {
                Some((holder, "namespace"))
            }
            None => None,
        };
        let otherwise = self.slot_in_text(whole);
        let Some((map, key)) = slot else {
            return otherwise;
        };
        match map.get(key) {
            Some(field) if field.as_str().is_some_and(|text| !text.is_empty()) => {
                NamespaceSlot::Field(field.id())
            }
            _ if row.namespace.is_some() => NamespaceSlot::NewKey(map.id(), key),
            _ if matches!(otherwise, NamespaceSlot::None) => {
                NamespaceSlot::PerhapsKey(map.id(), key)
            }
            _ if self.may_add(map.id(), key) => NamespaceSlot::NewKey(map.id(), key),
            _ => otherwise,
        }
    }

    /// Where the field's own text could have the namespace.
    fn slot_in_text(&self, whole: &Range<usize>) -> NamespaceSlot {
        let row = self.field.row;
        let spellings: &'static [Spelling] = self.field.known.map_or(&[], |row| &row.spelled);
        match (
            row.form,
            spellings.iter().find(|spelling| spelling.can_qualify()),
        ) {
            _ if row.anywhere || self.field.site.is_some_and(|site| site.home.is_some()) => {
                NamespaceSlot::Irrelevant
            }
            (_, Some(spelling)) => NamespaceSlot::Respell(whole.clone(), spelling),
            // A mesh completes only a name with no dot.
            (ReferenceForm::Host, _) => NamespaceSlot::Suffix(".svc.cluster.local"),
            (ReferenceForm::Alias | ReferenceForm::Key, _) => NamespaceSlot::Irrelevant,
            _ => NamespaceSlot::None,
        }
    }

    fn may_add(&self, map: NodeId, key: &str) -> bool {
        self.referrer
            .objects
            .may_have_key(self.referrer.id, map, key)
    }
}

/// The parts of `text` that each name one object.
fn name_ranges(row: &Reference, text: &str) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    if !row.json.is_empty() {
        // The controller reports JSON that is broken.
        let tree = Tree::parse(text.to_owned()).unwrap_or_default();
        for document in tree.documents() {
            row.json.visit(document, &mut |name| {
                ranges.extend(name.as_str().and(name.text_range()))
            });
        }
    } else if row.commas {
        let mut at = 0;
        for piece in text.split(',') {
            let start = at + piece.len() - piece.trim_start().len();
            ranges.push(start..start + piece.trim().len());
            at += piece.len() + 1;
        }
    } else {
        ranges.push(0..text.len());
    }
    ranges
}
