//! Edges from an operator's annotations to its own objects, for the operators that the catalog lacks.
//!
//! `instrumentation.opentelemetry.io/inject-java: shop/tracing` and the group `opentelemetry.io` have one domain. That
//! tells which objects the annotation may mean.

use super::edge::{Edge, Link, NamespaceSlot, PossibleReference};
use super::object::Object;
use super::objects::{Lookup, Place};
use super::referrer::Referrer;
use crate::yaml::Node;

/// The last two labels of a group, or of the part of an annotation's key before its slash.
fn domain(name: &str) -> &str {
    name.rmatch_indices('.')
        .nth(1)
        .map_or(name, |(at, _)| &name[at + 1..])
}

/// Adds an edge for each name in an annotation's `value`. With its namespace a name is certain.
pub fn find(referrer: &Referrer<'_, '_>, value: Node<'_>, edges: &mut Vec<Edge>) {
    let Some((prefix, _)) = value.key().and_then(|key| key.split_once('/')) else {
        return;
    };
    let mut end = 0;
    for part in value.text().split_inclusive(',') {
        let start = end + part.len() - part.trim_start().len();
        end += part.len();
        let mention = part.trim_end_matches(',').trim();
        let (name, place, slot, link) = match mention.split_once('/') {
            Some((namespace, name)) => {
                let slot = NamespaceSlot::Span(start..start + namespace.len());
                (
                    name,
                    Place::Given(namespace),
                    slot,
                    Link::Name {
                        is_corrected: false,
                    },
                )
            }
            None => (
                mention,
                Place::Own,
                NamespaceSlot::Irrelevant,
                Link::Possible(PossibleReference::Spelling),
            ),
        };
        let reach = referrer.objects.find(
            Lookup {
                place,
                ..Lookup::bare(referrer.id, name)
            },
            &|object: &Object<'_>| {
                object.is_custom
                    && !object.facts.is_known()
                    && domain(object.group) == domain(prefix)
                    && object.resource.id() != referrer.root.id()
            },
        );
        if !reach.is_nothing() {
            let name = start + mention.len() - name.len()..start + mention.len();
            edges.push(Edge {
                namespace: slot,
                ..Edge::new(referrer.id, value.id(), name, link, reach)
            });
        }
    }
}
