//! The one place that decides whether a mention follows, stays or is a question.
//!
//! It is asked about each edge of the graph, about each mention of a public host, and at the end of the step about each
//! hit of the search for old names.

use foldhash::{HashMap, HashSet};

use super::old_name::{Hit, Named, OldName};
use super::question::Cause;
use super::request::Rename;
use crate::graph::{Context, Edge, Graph, Link, NamespaceSlot, ObjectId, PossibleReference};
use crate::mentions::{Certainty, Fit, Mention, Rule};
use crate::resource::{Resource, Resources, Role};

/// What becomes of one edge.
pub(super) enum Decision {
    /// It is rewritten, if what it means has changed.
    Follows,
    Stays,
    /// Only the user can tell.
    Asks(Cause),
}

/// What the decisions about the edges of one rename depend on.
pub(super) struct Policy<'a, 't> {
    pub rename: &'a Rename<'a, 't>,
    pub graph: &'a Graph<'t>,
    /// The new name of each namespace that has one.
    pub namespaces: HashMap<String, String>,
    /// The renamed Services whose name is that of a monitor's job.
    pub monitored: HashSet<ObjectId>,
}

impl Policy<'_, '_> {
    pub fn decide(&self, edge: &Edge) -> Decision {
        let is_copy = self.rename.copying.is_some();
        match edge.link {
            Link::Namespace => Decision::Follows,
            // A copy that kept these would act on the original. In a move they may be meant to stay.
            Link::LikelyNamespace | Link::NamespaceLabel if is_copy => Decision::Follows,
            Link::NamespaceLabel => Decision::Stays,
            Link::LikelyNamespace | Link::Possible(PossibleReference::Namespace) => {
                let old = self.graph.text(edge, &edge.name).to_ascii_lowercase();
                if self.namespaces.contains_key(&old) {
                    Decision::Asks(Cause::Namespace)
                } else {
                    Decision::Stays
                }
            }
            Link::Possible(why) => self.decide_possible(edge, why),
            Link::Name { .. } | Link::Address | Link::Variable => self.decide_certain(edge),
        }
    }

    fn decide_possible(&self, edge: &Edge, why: PossibleReference) -> Decision {
        let rename = self.rename;
        let is_copy = rename.copying.is_some();
        for target in edge.reach.objects().iter().copied() {
            let is_affected = match why {
                // The check of a copy asks where the original runs, which settles all of these at once.
                PossibleReference::NoNamespace => !is_copy && rename.change(target).is_some(),
                PossibleReference::Monitored => self.monitored.contains(&target),
                _ if matches!(edge.namespace, NamespaceSlot::Span(_)) => {
                    rename.is_renamed(target) || rename.is_moved(target)
                }
                _ => rename.is_renamed(target),
            };
            if is_affected {
                return Decision::Asks(Cause::Possible(why, target));
            }
            // In a copy, an alias keeps a shared Service's short name working.
            let is_short_name = matches!(edge.namespace, NamespaceSlot::Suffix(_));
            if is_short_name && !is_copy && rename.are_parted(edge.from, target) {
                return Decision::Asks(Cause::Parted(target));
            }
        }
        Decision::Stays
    }

    /// A copy asks nothing here, because it is checked afterwards.
    fn decide_certain(&self, edge: &Edge) -> Decision {
        let rename = self.rename;
        let Some(target) = edge.reach.objects().first().copied() else {
            return Decision::Follows;
        };
        let is_unseen = rename
            .objects
            .get(target)
            .making
            .is_some_and(|making| making.row.perhaps);
        if !is_unseen || edge.is_listed {
            return Decision::Follows;
        }
        let is_affected = match self.graph.given_namespace(edge) {
            Some(_) => rename.is_moved(target),
            None => rename.are_parted(edge.from, target),
        };
        if rename.copying.is_some() {
            // If the guess is wrong the copy reaches nothing, which is better than reaching the original.
            Decision::Follows
        } else if is_affected || rename.is_renamed(target) {
            Decision::Asks(Cause::Unseen(target))
        } else {
            Decision::Stays
        }
    }

    /// What becomes of a mention that has no namespace, when a move takes it away from its target.
    pub fn decide_parted(&self, referrer: ObjectId, target: ObjectId) -> Decision {
        let rename = self.rename;
        // One of the two may yet be applied just where the other moves to.
        let is_open = rename.objects.usual_namespace.is_none()
            && (rename.namespace(referrer).is_empty() || rename.namespace(target).is_empty());
        match rename.copying {
            _ if !is_open => Decision::Follows,
            Some(_) => Decision::Stays,
            None => Decision::Asks(Cause::PerhapsParted(target)),
        }
    }
}

/// The rule by which a word that is spelled like a public host stays. With none, it follows.
pub fn rule_against_host(context: &Context<'_, '_>, mention: &Mention) -> Option<Rule> {
    if context.is_identity() {
        Some(Rule::Identity)
    } else {
        mention.rule_against_public_host()
    }
}

/// The rule that rules out a hit whatever its text says.
pub(super) fn rule_by_field(resources: &Resources, hit: &Hit) -> Option<Rule> {
    let item = resources.get(hit.item);
    let field = resources.tree.node(hit.field);
    let is_local_metadata =
        item.is_local_config() && field.route(hit.item).first() == Some(&Some("metadata"));
    let is_skipped = hit.named == Named::Host && resources.role(item) == Role::Skipped;
    (is_local_metadata || is_skipped || Resource::is_last_applied(field)).then_some(Rule::Untouched)
}

/// The rule that rules out a hit by its text. `mention` is the word that the hit is in.
pub(super) fn rule_by_text(
    context: &Context<'_, '_>,
    mention: &Mention,
    hit: &Hit,
    old: &OldName,
) -> Option<Rule> {
    if context.is_identity() {
        return Some(Rule::Identity);
    }
    let name = mention.name().to_ascii_lowercase();
    let certainty = match hit.named {
        // A wildcard that has not followed stays for a served host below it.
        Named::Host if name == hit.name => return rule_against_host(context, mention),
        Named::Address | Named::Service => {
            let mut addresses = mention.addresses().into_iter();
            let address = addresses
                .find(|address| address.is(&hit.name) && address.service.span.start == hit.start);
            address.map(|address| mention.as_service(address, Fit::default()))
        }
        Named::Namespace if name == hit.name => {
            Some(mention.as_namespace().unwrap_or(Certainty::Possible))
        }
        Named::Data if name == hit.name => Some(mention.as_helm_value(&old.kind)),
        Named::Job if name == hit.name => return mention.general_rule(),
        Named::StatefulSet if mention.labels[0].series().is_some() => Some(mention.as_pod()),
        _ => None,
    };
    match certainty {
        None => Some(Rule::LongerName),
        Some(Certainty::RuledOut(rule)) => Some(rule),
        Some(_) => None,
    }
}
