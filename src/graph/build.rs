//! Puts the graph together.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

use foldhash::{HashMap, HashSet};

use super::by_labels::LabelEdge;
use super::edge::{Edge, Link, NamespaceSlot, Text};
use super::object::ObjectId;
use super::objects::Objects;
use super::options::{Needs, Options};
use super::outline::Outline;
use super::outside::OutsideAddress;
use super::referrer::Referrer;
use super::routes::Route;
use super::scan::Scan;
use super::served::Served;
use super::user_rules::UserRules;
use super::{by_labels, by_name, routes};
use crate::diagnostics::{Code, Diagnostics, Problem};
use crate::embedded::base64;
use crate::parallel::in_halves;
use crate::resource::Resources;
use crate::yaml::{Node, NodeId};

/// The outlines of all items, from those of the first ones.
fn completed<'t>(mut outlines: Vec<Outline<'t>>, objects: &Objects<'t>) -> Vec<Outline<'t>> {
    let rest: Vec<_> = objects
        .items()
        .skip(outlines.len())
        .map(|(id, _)| id)
        .collect();
    let halves = in_halves(&rest, |half| {
        let referrers = half.iter().map(|id| Referrer::new(objects, *id));
        referrers
            .map(|referrer| Outline::of(&referrer))
            .collect::<Vec<_>>()
    });
    outlines.extend(halves.into_iter().flatten());
    outlines
}

/// The objects, and each mention of one. What not every reader needs is found when it is first asked for.
pub struct Graph<'t> {
    pub objects: Objects<'t>,
    /// Every edge of the input but those by labels, in the order of the items.
    pub edges: Vec<Edge>,
    rules: &'t UserRules,
    outlines: OnceLock<Vec<Outline<'t>>>,
    label_edges: OnceLock<Vec<LabelEdge<'t>>>,
    served: OnceLock<Vec<Served<'t>>>,
    routes: OnceLock<Vec<Route<'t>>>,
    outside: OnceLock<Vec<OutsideAddress>>,
    referred: OnceLock<HashSet<ObjectId>>,
    /// The values that have been decoded from base64. One may have thousands of edges.
    decoded: Mutex<HashMap<NodeId, String>>,
}

impl<'t> Graph<'t> {
    /// Reads the resources, and changes nothing.
    pub fn build(resources: &'t Resources, options: Options<'t>) -> Self {
        let objects = Objects::new(resources, options);
        let Scan {
            mut edges,
            outlines,
            outside,
        } = Scan::of(&objects, options.rules, options.needs);
        edges.retain(|edge| !options.written.cover(resources.tree.node(edge.field)));
        let outlines = match options.needs >= Needs::Outlines {
            true => completed(outlines, &objects).into(),
            false => OnceLock::new(),
        };
        Self {
            objects,
            edges,
            rules: options.rules,
            outlines,
            label_edges: OnceLock::new(),
            served: OnceLock::new(),
            routes: OnceLock::new(),
            outside: match options.needs == Needs::OutsideAddresses {
                true => outside.into(),
                false => OnceLock::new(),
            },
            referred: OnceLock::new(),
            decoded: Mutex::default(),
        }
    }

    /// The edges that start in one item.
    pub fn edges_from(&self, item: ObjectId) -> &[Edge] {
        let rest = &self.edges[self.edges.partition_point(|edge| edge.from < item)..];
        &rest[..rest.partition_point(|edge| edge.from == item)]
    }

    /// The field in which an edge starts.
    pub fn field(&self, edge: &Edge) -> Node<'t> {
        self.objects.resources.tree.node(edge.field)
    }

    /// A part of the text in which an edge starts. In a Secret that is part of a value, which no message may show.
    pub fn text(&self, edge: &Edge, range: &Range<usize>) -> Cow<'t, str> {
        let node = self.field(edge);
        match edge.text {
            Text::Value => node.text()[range.clone()].into(),
            Text::Key => node.key().unwrap_or("")[range.clone()].into(),
            Text::Decoded => {
                let mut decoded = self.decoded.lock().unwrap_or_else(PoisonError::into_inner);
                let text = decoded
                    .entry(edge.field)
                    .or_insert_with(|| base64::decode(node.text()).unwrap_or_default());
                text[range.clone()].to_owned().into()
            }
        }
    }

    /// The namespace that a mention gives, if it gives one.
    pub fn given_namespace(&self, edge: &Edge) -> Option<Cow<'t, str>> {
        match &edge.namespace {
            NamespaceSlot::Span(range) => Some(self.text(edge, range)),
            NamespaceSlot::Field(field) => {
                Some(self.objects.resources.tree.node(*field).text().into())
            }
            _ => None,
        }
    }

    /// Whether something that will be deployed refers to the item.
    pub fn is_referred_to(&self, item: ObjectId) -> bool {
        let referred = self.referred.get_or_init(|| {
            let edges = self
                .edges
                .iter()
                .filter(|edge| edge.is_reference() && self.objects.get(edge.from).is_deployed());
            edges
                .flat_map(|edge| edge.reach.objects())
                .map(|id| self.objects.item_of(*id))
                .collect()
        });
        referred.contains(&item)
    }

    /// The input's mentions of buckets, and of hosts that are no Service of any side, in the order of the items.
    pub fn outside_addresses(&self) -> &[OutsideAddress] {
        self.outside
            .get_or_init(|| Scan::of(&self.objects, self.rules, Needs::OutsideAddresses).outside)
    }

    fn outlines(&self) -> &[Outline<'t>] {
        self.outlines
            .get_or_init(|| completed(Vec::new(), &self.objects))
    }

    /// The parts of an item.
    pub fn outline(&self, item: ObjectId) -> &Outline<'t> {
        &self.outlines()[item.index()]
    }

    /// The edges by labels of every side, in the order of the items.
    pub fn label_edges(&self) -> &[LabelEdge<'t>] {
        self.label_edges
            .get_or_init(|| by_labels::find(&self.objects, self.outlines()))
    }

    /// The edges by labels that start in one item.
    pub fn label_edges_from(&self, item: ObjectId) -> &[LabelEdge<'t>] {
        let rest =
            &self.label_edges()[self.label_edges().partition_point(|edge| edge.from < item)..];
        &rest[..rest.partition_point(|edge| edge.from == item)]
    }

    /// The items that have the pods of a Service, whose selector cannot exclude any.
    pub fn pods_of(&self, service: ObjectId) -> &[ObjectId] {
        match &self.objects.get(service).making {
            Some(making) => std::slice::from_ref(&making.maker),
            None => self
                .label_edges_from(service)
                .first()
                .map_or(&[], |edge| edge.picked.shared()),
        }
    }

    fn served_names(&self) -> &[Served<'t>] {
        self.served
            .get_or_init(|| routes::served_by(&self.objects, 0))
    }

    /// The public hosts that the input serves, in the order of the items.
    pub fn served_hosts(&self) -> impl Iterator<Item = &Served<'t>> {
        self.served_names().iter().filter(|served| !served.is_short)
    }

    /// The routes of every side, in the order of the items.
    pub fn routes(&self) -> &[Route<'t>] {
        self.routes
            .get_or_init(|| routes::find(&self.objects, self.served_names()))
    }

    /// The routes of one item.
    pub fn routes_of(&self, item: ObjectId) -> &[Route<'t>] {
        let rest = &self.routes()[self.routes().partition_point(|route| route.item < item)..];
        &rest[..rest.partition_point(|route| route.item == item)]
    }

    /// Whether requests from outside the cluster come to the item.
    pub fn has_routes(&self, item: ObjectId) -> bool {
        !self.routes_of(item).is_empty()
    }

    /// Warns of each rule under `references` whose fields name no object.
    pub fn warn_of_idle_rules(&self, diagnostics: &Diagnostics) {
        if self.rules.all.is_empty() {
            return;
        }
        let resources = self.objects.resources;
        let reaching: HashSet<NodeId> = self
            .edges
            .iter()
            .filter(|edge| {
                !edge.reach.is_nothing() && edge.is_reference() || edge.link == Link::Namespace
            })
            .map(|edge| edge.field)
            .collect();
        for rule in &self.rules.all {
            let mut fields = Vec::new();
            for resource in rule.selector.find(resources) {
                by_name::visit_name_fields(resource, &[], &[rule], &mut |field| {
                    fields.push(field.node.id())
                });
            }
            let (cause, help) = match fields[..] {
                [] => (
                    "matches no field",
                    "check its path, kind and other selector keys",
                ),
                _ if fields.iter().any(|field| reaching.contains(field)) => continue,
                _ => (
                    "names no object of the input",
                    "check the entry's `kind` and `group`, and the objects' namespaces",
                ),
            };
            let problem = Problem::new(format!(
                "{}: {} {cause}",
                rule.key,
                rule.row.path.texts().concat()
            ));
            diagnostics.warn(
                Code::MatchesNothing,
                problem.help(help).config_key(&rule.key),
            );
        }
    }
}
