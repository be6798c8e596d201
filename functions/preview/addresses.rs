//! `addresses`: a new host wherever the old one is written, and a new bucket where it is one.

use std::net::Ipv6Addr;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::plan::Plan;
use super::settings::mistake;
use crate::diagnostics::{Result, nearest};
use crate::graph::{Destination, Link, Text, visit_strings};
use crate::rename::{Splices, rule_against_host};
use crate::template::Template;
use crate::variables::Scope;
use crate::yaml::NodeId;

/// One place that has an old address.
struct Place {
    item: NodeId,
    field: NodeId,
    text: Text,
    span: Range<usize>,
    old: String,
    /// It is an IPv6 address in brackets, which another such address needs too.
    has_brackets: bool,
}

pub fn splices(
    entries: &IndexMap<String, Template>,
    plan: &Plan<'_, '_>,
    scope: &Scope<'_>,
) -> Result<Splices> {
    let mut new_names = HashMap::default();
    for (old, template) in entries {
        let key = format!("addresses.{old}");
        let new = scope
            .evaluate_text(&key, template)
            .map_err(|problem| problem.config_key(&key))?;
        // It goes into URLs and files as it is.
        if new.is_empty()
            || !new
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-._:".contains(c))
        {
            return Err(mistake(&key, "must be a host or a bucket's name")
                .help("to change a whole URL, use `set`"));
        }
        new_names.insert(old.to_ascii_lowercase(), new);
    }

    let mut places = known_addresses(plan, &new_names);
    places.extend(other_mentions(plan, &new_names));
    let mut splices = Splices::default();
    let mut seen = HashSet::default();
    let mut used = HashSet::default();
    for place in places {
        if seen.insert((place.field, place.text, place.span.start)) {
            let mut new = new_names[&place.old].clone();
            if place.has_brackets && new.parse::<Ipv6Addr>().is_ok() {
                new = format!("[{new}]");
            }
            splices.add(place.item, place.field, place.text, place.span, &new)?;
            used.insert(place.old);
        }
    }
    for old in entries
        .keys()
        .filter(|old| !used.contains(&old.to_ascii_lowercase()))
    {
        let addresses = plan.graph.outside_addresses().iter();
        let shown = addresses.filter(|address| {
            !plan
                .graph
                .objects
                .get(address.from)
                .resource
                .is_secret_field(plan.node(address.field))
        });
        let help = match nearest(old, shown.map(|address| address.name.as_str())) {
            Some(near) => format!("did you mean {near}?"),
            None => "give the host with no scheme and no port, or the bucket's name".to_owned(),
        };
        scope.diagnostics.error(
            mistake(
                &format!("addresses.{old}"),
                "the copy has no such host or bucket",
            )
            .help(help),
        );
    }
    Ok(splices)
}

/// Where the text says that a word is a host or a bucket. Only there does a name with no dot count.
fn known_addresses(plan: &Plan<'_, '_>, new_names: &HashMap<String, String>) -> Vec<Place> {
    let mut places = Vec::new();
    for address in plan.graph.outside_addresses() {
        if new_names.contains_key(&address.name) && plan.treatments.is_copied(address.from) {
            let item = plan.graph.objects.get(address.from).resource.id();
            places.push(Place {
                item,
                field: address.field,
                text: address.text,
                span: address.span.clone(),
                old: address.name.clone(),
                has_brackets: address.destination == Destination::Ipv6
                    && address.span.len() > address.name.len(),
            });
        }
    }
    places
}

/// A name with a dot is no common word, so it counts wherever it is not an object's name or a part of something else.
fn other_mentions(plan: &Plan<'_, '_>, new_names: &HashMap<String, String>) -> Vec<Place> {
    let first_labels: HashSet<_> = new_names
        .keys()
        .filter_map(|name| Some(name.split_once('.')?.0))
        .collect();
    let mut places = Vec::new();
    for (id, item) in plan.copied() {
        let naming = plan
            .graph
            .edges_from(id)
            .iter()
            .filter(|edge| matches!(edge.link, Link::Name { .. }));
        let names: HashSet<_> = naming.map(|edge| edge.field).collect();
        visit_strings(item.resource, &item.facts, &[], |context| {
            if !context.text.contains('.') || names.contains(&context.node.id()) {
                return;
            }
            for mention in context.mentions(&|label| first_labels.contains(label)) {
                let old = mention.name().to_ascii_lowercase();
                if old.contains('.')
                    && new_names.contains_key(&old)
                    && rule_against_host(context, &mention).is_none()
                {
                    places.push(Place {
                        item: item.resource.id(),
                        field: context.node.id(),
                        text: context.part,
                        span: mention.span(),
                        old,
                        has_brackets: false,
                    });
                }
            }
        });
    }
    places
}
