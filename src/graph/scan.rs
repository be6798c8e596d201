//! Goes through the input's items, and reads each string once for all that the graph wants of it.

use foldhash::HashSet;

use super::by_name::NameFields;
use super::context::{Context, visit_strings};
use super::edge::{Edge, Link, NamespaceSlot, PossibleReference, Start, Text};
use super::objects::Objects;
use super::options::Needs;
use super::outline::Outline;
use super::outside::{self, OutsideAddress};
use super::referrer::Referrer;
use super::resolve::Resolver;
use super::selectors::{SelectorField, add_namespace_label};
use super::user_rules::{UserRule, UserRules};
use super::{by_annotation, by_name};
use crate::mentions::Wanted;
use crate::parallel::in_halves;
use crate::resource::Role;
use crate::yaml::Node;

/// What starts in the input's items, in their order.
#[derive(Default)]
pub(super) struct Scan<'t> {
    pub edges: Vec<Edge>,
    /// One for each item, if they are needed.
    pub outlines: Vec<Outline<'t>>,
    /// Empty unless they are needed.
    pub outside: Vec<OutsideAddress>,
}

impl<'t> Scan<'t> {
    pub fn of(objects: &Objects<'t>, rules: &UserRules, needs: Needs) -> Self {
        let items: Vec<_> = objects.input().map(|(id, _)| id).collect();
        let mut halves = in_halves(&items, |half| {
            let mut scan = Self::default();
            if needs >= Needs::Outlines {
                // The first half is given the rest, and would be copied if it had to grow.
                scan.outlines.reserve(objects.items().count());
            }
            for id in half {
                scan.add(&Referrer::new(objects, *id), rules, needs);
            }
            scan
        });
        let mut scan = halves.remove(0);
        for later in halves {
            scan.edges.extend(later.edges);
            scan.outlines.extend(later.outlines);
            scan.outside.extend(later.outside);
        }
        scan
    }

    fn add(&mut self, referrer: &Referrer<'_, 't>, rules: &UserRules, needs: Needs) {
        let item = referrer.object;
        if needs >= Needs::Outlines {
            self.outlines.push(Outline::of(referrer));
        }
        if item.role == Role::ToolConfig {
            return;
        }
        let first = self.edges.len();
        let mut scan = ItemScan::of_fields(referrer, rules, &mut self.edges);
        if needs == Needs::OutsideAddresses && item.kind != "CustomResourceDefinition" {
            scan.outside = Some(outside::Search::new(referrer, &scan.edges[first..]));
        }
        visit_strings(item.resource, &item.facts, &referrer.sites, |context| {
            scan.string(context)
        });
        if let Some(search) = scan.outside {
            self.outside.extend(search.addresses());
        }
    }
}

/// The scan of one item.
struct ItemScan<'a, 't> {
    referrer: &'a Referrer<'a, 't>,
    fields: NameFields<'a>,
    edges: &'a mut Vec<Edge>,
    /// The words that a name field has given an edge.
    named_words: HashSet<Start>,
    outside: Option<outside::Search<'a, 't>>,
}

impl<'a, 't> ItemScan<'a, 't> {
    /// Starts with the edges from the fields that hold names.
    fn of_fields(
        referrer: &'a Referrer<'a, 't>,
        rules: &'a UserRules,
        edges: &'a mut Vec<Edge>,
    ) -> Self {
        let first = edges.len();
        let mut fields = by_name::find(referrer, rules, edges);
        let named = edges.len();
        add_edges_from_labels(referrer, edges);
        fields
            .taken
            .extend(edges[named..].iter().map(|edge| edge.field));
        for edge in &mut edges[first..] {
            match edge.namespace {
                NamespaceSlot::Field(field) => _ = fields.taken.insert(field),
                NamespaceSlot::Irrelevant if edge.link == Link::Namespace => {
                    _ = fields.taken.insert(edge.field)
                }
                _ => {}
            }
            apply_user_rules(edge, &fields, referrer.objects);
        }
        let named_words = edges[first..].iter().map(Edge::start).collect();
        Self {
            referrer,
            fields,
            named_words,
            edges,
            outside: None,
        }
    }

    fn string(&mut self, context: &Context<'_, 't>) {
        let first = self.edges.len();
        if context.is_annotation() && !self.is_taken(context) {
            by_annotation::find(self.referrer, context.node, self.edges);
        }
        let resolver = Resolver::new(self.referrer, context);
        let may_have_names =
            self.edges.len() == first && !resolver.has_no_edges() && !self.is_taken(context);
        let may_have_hosts = self
            .outside
            .as_ref()
            .is_some_and(|search| search.reads(context));
        let mut mentions = Vec::new();
        if may_have_names || may_have_hosts {
            mentions = context.read(Wanted {
                labels: may_have_names.then_some(&|label| resolver.may_match(label)),
                hosts: may_have_hosts,
            });
        }
        for mention in mentions.iter().filter(|mention| mention.has_wanted_label) {
            self.add_edges(resolver.edges(mention));
        }
        for edge in &mut self.edges[first..] {
            edge.row = self.fields.hosts.get(&edge.field).copied();
            apply_user_rules(edge, &self.fields, self.referrer.objects);
        }
        if may_have_hosts && let Some(search) = &mut self.outside {
            search.string(context, &mentions, &self.edges[first..]);
        }
    }

    /// Whether the string holds nothing but names, which have their edges already.
    fn is_taken(&self, context: &Context<'_, 't>) -> bool {
        context.part != Text::Key && self.fields.taken.contains(&context.node.id())
    }

    /// Leaves out an edge from a word that a name field has given one.
    fn add_edges(&mut self, edges: Vec<Edge>) {
        for edge in edges {
            if !self.named_words.contains(&edge.start()) {
                self.edges.push(edge);
            }
        }
    }
}

/// Adds the edges from the terms of selectors, and from a Namespace's labels.
fn add_edges_from_labels(referrer: &Referrer<'_, '_>, edges: &mut Vec<Edge>) {
    for selector in SelectorField::all(referrer) {
        selector.add_name_edges(referrer, edges);
    }
    let item = referrer.object;
    if item.is("", "Namespace") {
        let values = item.resource.labels().into_iter().flat_map(Node::children);
        for value in values.filter(|value| value.text() == item.name) {
            add_namespace_label(referrer, value, edges);
        }
    }
}

fn apply_user_rules(edge: &mut Edge, fields: &NameFields<'_>, objects: &Objects<'_>) {
    for rule in fields.in_texts.get(&edge.field).into_iter().flatten() {
        confirm(edge, rule, objects);
    }
}

/// A user's rule for a field settles each possible reference in it to that kind, such as the name in `--peer=db`.
fn confirm(edge: &mut Edge, rule: &UserRule, objects: &Objects<'_>) {
    let kinds = &rule.row.to;
    let Some(target) = edge.reach.objects().first().map(|id| objects.get(*id)) else {
        let is_namespace = matches!(
            edge.link,
            Link::LikelyNamespace | Link::Possible(PossibleReference::Namespace)
        );
        if is_namespace && kinds.has("", "Namespace") {
            edge.link = Link::Namespace;
        }
        return;
    };
    // Numbered pods go by their maker's kind.
    let maker = target
        .making
        .map(|making| objects.get(making.maker))
        .filter(|_| target.is_series());
    if !kinds.has(target.group, target.kind)
        && !maker.is_some_and(|maker| kinds.has(maker.group, maker.kind))
    {
        return;
    }
    edge.is_listed = true;
    if let Link::Possible(why) = edge.link {
        let is_address =
            (target.is("", "Service") || target.is_series()) && why != PossibleReference::Monitored;
        edge.link = if is_address && edge.row.is_none() {
            Link::Address
        } else {
            Link::Name {
                is_corrected: false,
            }
        };
    }
}
