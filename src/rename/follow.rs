//! Plans the edits by which each edge still reaches what it reached.

use std::borrow::Cow;
use std::ops::Range;

use super::plan::Plan;
use super::policy::{Decision, Policy};
use super::question::Cause;
use super::request::Rename;
use super::validate::WaysOut;
use crate::diagnostics::{Code, Diagnostics, Problem, Result};
use crate::graph::{Edge, Graph, LabelEdge, Link, NamespaceSlot, ObjectId, Sieve, Text};
use crate::path::Writes;
use crate::resource::{Edit, History, Reason};

/// How a step wants its mentions followed.
#[derive(Clone, Copy)]
pub struct Following<'a> {
    pub ways_out: WaysOut,
    /// Mentions also follow the moves that kustomize's own `namespace:` has made.
    pub follows_earlier_moves: bool,
    /// The step adds kustomize's hashes afterwards, so a name that awaits one needs no warning.
    pub hashes_later: bool,
    /// This is that later rename.
    pub adds_hashes: bool,
    /// Fields that the step is about to edit itself, which need no warning.
    pub edited: &'a Writes,
}

impl<'t> Rename<'_, 't> {
    /// Validates the new identities, and plans every edit that they need. What is wrong goes to `diagnostics`.
    pub fn plan(
        mut self,
        graph: &Graph<'t>,
        following: Following<'_>,
        diagnostics: &Diagnostics,
    ) -> Plan {
        self.complete(graph);
        if self.copying.is_none() {
            self.check_controllers(diagnostics);
        }
        if !self.validate(following.ways_out, following.adds_hashes, diagnostics) {
            return Plan::default();
        }
        let namespaces = self.new_namespaces(following.follows_earlier_moves);
        let policy = Policy {
            rename: &self,
            graph,
            namespaces,
            monitored: self.monitored_services(graph),
        };
        let mut follower = Follower {
            rename: &self,
            graph,
            policy: &policy,
            following,
            diagnostics,
            plan: Plan::default(),
        };
        follower.write_identities();
        follower.plan.record.old_names = policy.old_names();
        for edge in graph
            .edges
            .iter()
            .filter(|edge| !self.is_left_out(edge.from))
        {
            follower.note_reference(edge);
            match policy.decide(edge) {
                Decision::Follows => {
                    _ = diagnostics.check(
                        follower
                            .follow(edge)
                            .map_err(|problem| follower.blame(edge, problem)),
                    )
                }
                Decision::Stays => {}
                Decision::Asks(cause) => follower.ask(edge, cause),
            }
        }
        if self.copying.is_none() && self.objects.items().any(|(id, _)| self.is_moved(id)) {
            let mut partings = Sieve::default();
            for edge in graph.label_edges() {
                follower.check_selector(edge, &mut partings);
            }
        }
        follower.plan
    }
}

struct Follower<'a, 'g, 't> {
    rename: &'a Rename<'g, 't>,
    graph: &'a Graph<'t>,
    following: Following<'a>,
    diagnostics: &'a Diagnostics,
    policy: &'a Policy<'a, 't>,
    plan: Plan,
}

impl Follower<'_, '_, '_> {
    fn write_identities(&mut self) {
        for (id, item) in self.rename.objects.items() {
            let Some(change) = self.rename.change(id) else {
                continue;
            };
            let Some(metadata) = item.resource.0.get("metadata") else {
                continue;
            };
            for (key, new) in [("name", &change.name), ("namespace", &change.namespace)] {
                let Some(new) = new else { continue };
                match metadata.get(key) {
                    Some(old) if old.text() == new => {}
                    Some(old) => {
                        self.plan
                            .edits
                            .push(Edit::set(old.id(), new.as_str(), Reason::Identity))
                    }
                    None => self.plan.edits.push(Edit::insert(
                        metadata.id(),
                        key,
                        new.as_str(),
                        Reason::Identity,
                    )),
                }
            }
            let [prefix, suffix] = change.affixes.clone();
            let history = History {
                old_name: item.name.to_string(),
                old_namespace: item.namespace.to_owned(),
                prefix,
                suffix,
            };
            self.plan.histories.push((item.resource.id(), history));
        }
    }

    fn blame(&self, edge: &Edge, problem: Problem) -> Problem {
        let objects = self.rename.objects;
        objects
            .get(edge.from)
            .resource
            .blame_field(objects.resources.tree.node(edge.field), problem)
    }

    /// A reference is to some object, so the search has nothing to say about it.
    fn note_reference(&mut self, edge: &Edge) {
        let references = &mut self.plan.record.references;
        if matches!(edge.link, Link::Name { .. }) && edge.text == Text::Value {
            references.push(edge.field);
        }
        if let NamespaceSlot::Field(field) = edge.namespace {
            references.push(field);
        }
    }

    fn ask(&mut self, edge: &Edge, cause: Cause) {
        self.plan
            .record
            .questions
            .push(self.rename.question(self.graph, edge, cause));
    }

    fn splice(&mut self, edge: &Edge, range: &Range<usize>, new: &str) -> Result<()> {
        if self.graph.text(edge, range) == new {
            return Ok(());
        }
        let is_in_address = edge.row.is_none() && matches!(edge.namespace, NamespaceSlot::Span(_));
        let holds_name = matches!(edge.link, Link::Name { .. })
            || edge.link == Link::Namespace && !is_in_address;
        if holds_name && edge.text == Text::Value {
            self.plan.names.add(edge.field);
        }
        let item = self.rename.objects.get(edge.from).resource.id();
        self.plan
            .splices
            .add(item, edge.field, edge.text, range.clone(), new)
    }

    fn follow(&mut self, edge: &Edge) -> Result<()> {
        if edge.is_namespace() {
            return self.follow_namespace(edge);
        }
        match self.target(edge)? {
            Some(target) => self.follow_to(edge, target),
            None => self.point_back(edge),
        }
    }

    fn follow_namespace(&mut self, edge: &Edge) -> Result<()> {
        let old = self.graph.text(edge, &edge.name).to_ascii_lowercase();
        let mut new = self.policy.namespaces.get(&old).map(String::as_str);
        if edge.row.is_some_and(|row| row.moves_along) && !old.starts_with("kube-") {
            new = new.or_else(|| self.rename.first_namespace());
        }
        match new {
            Some(new) => self.splice(edge, &edge.name, new),
            None => Ok(()),
        }
    }

    /// The object that the edge must go on reaching. Several that fare differently are an error.
    fn target(&self, edge: &Edge) -> Result<Option<ObjectId>> {
        let rename = self.rename;
        let [first, others @ ..] = edge.reach.objects() else {
            return Ok(None);
        };
        let has_namespace = matches!(
            edge.namespace,
            NamespaceSlot::Span(_) | NamespaceSlot::Field(_)
        );
        match others.iter().find(|other| {
            rename.name(**other) != rename.name(*first)
                || has_namespace && rename.home(**other) != rename.home(*first)
        }) {
            None => Ok(Some(*first)),
            Some(_)
                if edge
                    .reach
                    .objects()
                    .iter()
                    .all(|object| rename.change(*object).is_none()) =>
            {
                Ok(None)
            }
            Some(other) => {
                let cause = format!(
                    "the name may mean {} or {}",
                    rename.described(*first),
                    rename.described(*other)
                );
                Err(Problem::new(cause).help(
                    "give the objects names that stay apart, or rename each in its own layer",
                ))
            }
        }
    }

    fn follow_to(&mut self, edge: &Edge, target: ObjectId) -> Result<()> {
        let rename = self.rename;
        let namespace = rename.namespace(target);
        let given = self.graph.given_namespace(edge);
        let is_stale = !namespace.is_empty()
            && given
                .as_ref()
                .is_some_and(|given| !given.eq_ignore_ascii_case(namespace));
        let is_parted = given.is_none()
            && rename.are_parted(edge.from, target)
            && !self.is_served_by_alias(edge, target);
        // kustomize cannot correct a mention of an object that the output does not have.
        let is_affected =
            rename.change(target).is_some() || is_parted || rename.is_left_out(target);
        if !(is_affected || is_stale && self.following.follows_earlier_moves) {
            return Ok(());
        }
        if edge.link == (Link::Name { is_corrected: true }) && self.is_contested(target) {
            return Ok(());
        }
        self.check_pending_hash(edge, target);
        if is_parted && self.add_namespace(edge, target)? {
            return Ok(());
        }
        let name = rename.name(target);
        let name = if edge.link == Link::Variable {
            name.to_ascii_uppercase().replace('-', "_").into()
        } else {
            Cow::from(name)
        };
        // An address in capitals keeps them, unless its name changes.
        if !self
            .graph
            .text(edge, &edge.name)
            .eq_ignore_ascii_case(&name)
            || edge.link != Link::Address
        {
            self.splice(edge, &edge.name, &name)?;
        }
        match &edge.namespace {
            NamespaceSlot::Span(range) if is_stale => self.splice(edge, range, namespace),
            NamespaceSlot::Field(field) if is_stale => {
                let whole = 0..given.map_or(0, |given| given.len());
                self.splice(
                    &Edge {
                        field: *field,
                        text: Text::Value,
                        ..edge.clone()
                    },
                    &whole,
                    namespace,
                )
            }
            _ => Ok(()),
        }
    }

    /// Whether a Service's short name will go on working. An alias has no records for pods, as in `db-0.db`.
    fn is_served_by_alias(&self, edge: &Edge, target: ObjectId) -> bool {
        let is_aliased = self
            .rename
            .copying
            .is_some_and(|copying| copying.aliased.contains(&target));
        is_aliased && edge.link == Link::Address && !edge.is_below_pod
    }

    /// A copy's reference to an object that the input lacks gets the original's namespace, where it has a place for one.
    fn point_back(&mut self, edge: &Edge) -> Result<()> {
        let Some(wanted) = &edge.wanted_target else {
            return Ok(());
        };
        if self.rename.copying.is_some() && self.rename.is_moved(edge.from) && wanted.can_point_back
        {
            let name = self.graph.text(edge, &edge.name);
            self.write_namespace(edge, &name, &wanted.namespace)?;
        }
        Ok(())
    }

    /// Gives the mention the target's namespace. Says whether that has written the name too.
    fn add_namespace(&mut self, edge: &Edge, target: ObjectId) -> Result<bool> {
        let rename = self.rename;
        let has_place = match edge.namespace {
            NamespaceSlot::Irrelevant | NamespaceSlot::Span(_) | NamespaceSlot::Field(_) => {
                return Ok(false);
            }
            NamespaceSlot::None => false,
            NamespaceSlot::PerhapsKey(map, key) => rename.objects.may_have_key(edge.from, map, key),
            _ => true,
        };
        match self.policy.decide_parted(edge.from, target) {
            Decision::Follows if has_place => {
                return self.write_namespace(edge, rename.name(target), rename.home(target));
            }
            Decision::Follows if rename.copying.is_none() => {
                let problem = rename
                    .parting(edge.from, target)
                    .saying("and this field has no place for a namespace");
                return Err(problem.help("move both, or neither"));
            }
            Decision::Asks(cause) => self.ask(edge, cause),
            _ => {}
        }
        Ok(false)
    }

    /// Writes a namespace that the mention does not have yet. Says whether that has written the name too.
    fn write_namespace(&mut self, edge: &Edge, name: &str, namespace: &str) -> Result<bool> {
        match &edge.namespace {
            NamespaceSlot::Own(range) => self.splice(edge, range, namespace)?,
            NamespaceSlot::NewKey(map, key) | NamespaceSlot::PerhapsKey(map, key) => self
                .plan
                .edits
                .push(Edit::insert(*map, key, namespace, Reason::Mention)),
            NamespaceSlot::Suffix(ending) => self.splice(
                edge,
                &(edge.name.end..edge.name.end),
                &format!(".{namespace}{ending}"),
            )?,
            NamespaceSlot::Respell(range, spelling) => {
                self.splice(edge, range, &spelling.write(name, namespace, ""))?;
                return Ok(true);
            }
            _ => {}
        }
        Ok(false)
    }

    /// kustomize would take the new name for another object's old one, and move the reference a second time. Left as it
    /// is, the reference is moved once, by kustomize.
    fn is_contested(&self, target: ObjectId) -> bool {
        let objects = self.rename.objects;
        let object = self.rename.objects.get(target);
        self.rename.is_renamed(target)
            && object.is_item()
            && !object.is_custom
            && objects.named(self.rename.name(target)).any(|other| {
                other != target
                    && objects.get(other).kind == object.kind
                    && objects.get(other).is_item()
            })
    }

    fn check_pending_hash(&self, edge: &Edge, target: ObjectId) {
        let object = self.rename.objects.get(target);
        let is_left_behind = edge.link
            == Link::Name {
                is_corrected: false,
            }
            && object.is_item()
            && object.resource.awaits_hash();
        let is_edited = self.following.edited.cover(self.graph.field(edge));
        if is_left_behind
            && !self.following.hashes_later
            && self.rename.copying.is_none()
            && !is_edited
        {
            let problem = Problem::new(format!(
                "follows {}, to whose name kustomize will add a hash, but not in this field",
                self.rename.described(target)
            ));
            let help = "say `hash: true` in a Prefixer of the top layer, or list the field under kustomize's `nameReference`";
            self.diagnostics
                .refuse(Code::PendingHash, self.blame(edge, problem.help(help)));
        }
    }

    /// A selector cannot follow what it picks into another namespace. `partings` remembers what has been looked up.
    fn check_selector<'s>(&'s self, edge: &LabelEdge<'_>, partings: &mut Sieve<&'s str>) {
        if !edge.is_local || edge.is_empty {
            return;
        }
        let is_parted = |picked| self.rename.are_parted(edge.from, picked);
        let Some(picked) = partings.first(&edge.picked, self.rename.home(edge.from), is_parted)
        else {
            return;
        };
        let problem = self
            .rename
            .parting(edge.from, picked)
            .saying("and this selector picks only in its own");
        let problem = self
            .rename
            .objects
            .get(edge.from)
            .resource
            .blame_field(edge.node, problem);
        if !edge.row.peers
            && matches!(
                self.policy.decide_parted(edge.from, picked),
                Decision::Follows
            )
        {
            self.diagnostics
                .error(problem.help("move both, or neither"));
        } else if !self.following.edited.cover(edge.node) {
            let help = "move both, or make the selector look in the other namespace; if they may part, `accept` this";
            self.diagnostics
                .refuse(Code::PossibleReference, problem.help(help));
        }
    }
}
