//! From the places where a path stops to the actions that a caller wants there.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

use super::action::Action;
use super::create::{can_create, created};
use super::files::{Holding, OpenFiles};
use super::misses::{not_found, reached_twice, stopped_at, wrong_shape};
use super::walk::{Stop, Walk};
use super::{Dialect, FieldPath, Step};
use crate::diagnostics::{Problem, Result};
use crate::embedded::{Document, Format, Part, base64, parts_between, spliced};
use crate::yaml::{Kind, Node, NodeId, Value};

/// What a path may do on its way.
#[derive(Clone, Copy, Default)]
pub struct Access<'a> {
    /// Offer the fields that are missing and could be made.
    pub create: bool,
    /// How the first string that the path enters holds its file.
    pub holding: Holding,
    /// Where that file may stay open. Edits to it are then made there at once, and are not among the plan's.
    pub files: Option<&'a OpenFiles>,
}

/// A field that a path names.
pub struct Site<'a> {
    /// `None` for a field that is to be created.
    pub current: Option<Node<'a>>,
    /// Which way each branching step went.
    pub trail: &'a [u32],
    /// The format of the embedded document that the field is in.
    pub embedded: Option<Format>,
    /// That document gives the field's key more than once, with different values.
    pub is_ambiguous: bool,
    pub loose_match: Option<&'a str>,
    /// The last node on the way that is part of the resource itself.
    pub outer: Node<'a>,
    /// The steps beyond `outer`.
    beyond: &'a [Step],
    resource: NodeId,
    parts: Cell<Vec<Part>>,
    /// The last node on the way that exists, and the steps that it lacks.
    pub reached: (Node<'a>, &'a [Step]),
    actions: Cell<Vec<Action>>,
}

impl<'a> Site<'a> {
    /// Says that the new value is the current one with only these parts replaced.
    pub fn replace_only(&self, parts: Vec<Part>) {
        self.parts.set(parts);
    }

    /// Asks for edits of the caller's own, in the tree that the field is in.
    pub fn change_by(&self, actions: Vec<Action>) {
        self.actions.set(actions);
    }

    /// The edit that gives the field its new value.
    fn edit(&self, node: Node<'_>, value: Value) -> Action {
        let parts = self.parts.take();
        match node.as_str() {
            Some(old) if !parts.is_empty() && value == spliced(old, parts.clone()).into() => {
                Action::Parts(node.id(), parts)
            }
            _ => Action::Set(node.id(), value),
        }
    }

    /// For messages. It has no words from inside an embedded document.
    pub fn field(&self) -> String {
        field(self.outer, self.resource, self.beyond)
    }

    /// The way from the resource's root: a key for each map, and `None` for each list.
    pub fn route(&self) -> Vec<Option<&'a str>> {
        let mut route = self.outer.route(self.resource);
        if self.embedded.is_none() {
            for (index, step) in self.beyond.iter().enumerate() {
                let is_key =
                    matches!(step, Step::Key(_)) || index == 0 && self.outer.kind() == Kind::Map;
                route.push(if is_key { step.key() } else { None });
            }
        }
        route
    }
}

fn field(node: Node<'_>, resource: NodeId, beyond: &[Step]) -> String {
    let steps = std::iter::once(node.path(resource)).chain(beyond.iter().map(Step::to_string));
    steps
        .filter(|step| !step.is_empty())
        .collect::<Vec<_>>()
        .join(".")
}

/// What a path would change in one resource.
#[derive(Default)]
pub struct Plan {
    pub actions: Vec<Action>,
    /// The strings whose files have been edited, and stay open.
    pub open_files: Vec<NodeId>,
    /// The strings in whose files the actions cannot keep every comment.
    pub losing_comments: Vec<NodeId>,
    /// How many sites the caller was offered.
    pub sites: usize,
    /// Where the path first found nothing, if it found no site at all.
    pub missing: Option<Problem>,
}

type Visit<'v> = dyn FnMut(&Site<'_>) -> Result<Option<Value>> + 'v;

/// What a walk inside an embedded document knows of the resource around it.
#[derive(Clone, Copy)]
struct Inside<'a> {
    document: &'a Document,
    outer: Node<'a>,
    entered_at: usize,
    loose_match: Option<&'a str>,
}

struct Planner<'p, 'v> {
    path: &'p FieldPath,
    resource: NodeId,
    access: Access<'p>,
    visit: &'p mut Visit<'v>,
    plan: Plan,
}

impl FieldPath {
    /// Asks `visit` for the new value, if any, of each field that the path names in `resource`.
    pub fn plan(
        &self,
        resource: Node<'_>,
        access: Access<'_>,
        visit: &mut Visit<'_>,
    ) -> Result<Plan> {
        let mut planner = Planner {
            path: self,
            resource: resource.id(),
            access,
            visit,
            plan: Plan::default(),
        };
        let actions = planner.stops(
            Walk::run(self, resource, 0, &[], Some(resource.id()))?,
            None,
        )?;
        // A resource that has no pod, say, is passed over.
        let is_passed_over = self.has_part() && planner.plan.missing.is_none();
        let missing = if planner.plan.sites == 0 && !is_passed_over {
            Some(planner.plan.missing.take().unwrap_or_else(|| {
                Problem::new("the path matches nothing").field(self.to_string())
            }))
        } else {
            None
        };
        Ok(Plan {
            actions,
            missing,
            ..planner.plan
        })
    }

    /// The nodes at the path's end, in the resource itself. Whatever is missing or has another shape is passed over.
    pub fn nodes<'t>(&self, from: Node<'t>) -> impl Iterator<Item = Node<'t>> {
        let stops = Walk::run(self, from, 0, &[], Some(from.id())).unwrap_or_default();
        stops
            .into_iter()
            .filter(|stop| stop.taken == self.steps.len())
            .map(|stop| stop.node)
    }

    /// Calls `visit` for each of `nodes`. The catalog tries dozens of paths on each resource, so plain keys take a
    /// short cut past the walker.
    pub fn visit<'t>(&self, from: Node<'t>, visit: &mut dyn FnMut(Node<'t>)) {
        self.visit_from(from, from.id(), 0, visit);
    }

    fn visit_from<'t>(
        &self,
        node: Node<'t>,
        root: NodeId,
        taken: usize,
        visit: &mut dyn FnMut(Node<'t>),
    ) {
        match (self.steps.get(taken), node.kind()) {
            (None, _) => visit(node),
            (Some(Step::Key(key)), Kind::Map) => {
                if let Some(next) = node.get(key) {
                    self.visit_from(next, root, taken + 1, visit);
                }
            }
            (Some(Step::Key(_)), Kind::List) if self.dialect == Dialect::Slashed => {
                for element in node.children() {
                    self.visit_from(element, root, taken, visit);
                }
            }
            (Some(Step::Key(_)), _) => {}
            _ => {
                let stops = Walk::run(self, node, taken, &[], Some(root)).unwrap_or_default();
                for stop in stops.iter().filter(|stop| stop.taken == self.steps.len()) {
                    visit(stop.node);
                }
            }
        }
    }
}

impl Planner<'_, '_> {
    fn stops(&mut self, stops: Vec<Stop<'_>>, inside: Option<Inside<'_>>) -> Result<Vec<Action>> {
        let mut actions = Vec::new();
        let any_whole = stops.iter().any(|stop| stop.taken == self.path.steps.len());
        let searches = self.path.steps.contains(&Step::AnyDepth);
        let mut changed = HashSet::new();
        for stop in stops {
            let rest = &self.path.steps[stop.taken..];
            let (outer, beyond) = inside.map_or((stop.node, rest), |inside| {
                (inside.outer, &self.path.steps[inside.entered_at..])
            });
            let site = Site {
                current: rest.is_empty().then_some(stop.node),
                trail: &stop.trail,
                embedded: inside.map(|inside| inside.document.format),
                is_ambiguous: rest.is_empty()
                    && inside.is_some_and(|inside| inside.document.is_ambiguous(stop.node)),
                loose_match: stop
                    .loose_match
                    .or(inside.and_then(|inside| inside.loose_match)),
                outer,
                beyond,
                resource: self.resource,
                parts: Cell::default(),
                reached: (stop.node, rest),
                actions: Cell::default(),
            };
            let open_before = self.plan.open_files.len();
            let edit = self
                .stop(&stop, &site, inside, any_whole)
                .map_err(|problem| problem.field(site.field()))?;
            let changes_string = stop.node.kind() == Kind::String
                && (edit.is_some() || self.plan.open_files.len() > open_before);
            if searches && changes_string && !changed.insert(stop.node.id()) {
                return Err(reached_twice().field(field(outer, self.resource, &[])));
            }
            actions.extend(edit);
            actions.extend(site.actions.take());
        }
        Ok(actions)
    }

    fn stop(
        &mut self,
        stop: &Stop<'_>,
        site: &Site<'_>,
        inside: Option<Inside<'_>>,
        any_whole: bool,
    ) -> Result<Option<Action>> {
        let node = stop.node;
        let dialect = self.path.dialect;
        let Some((step, after)) = self.path.steps[stop.taken..].split_first() else {
            return Ok(self.offer(site)?.map(|value| site.edit(node, value)));
        };
        let is_builtin = dialect.is_builtin();
        let fits = match (node.kind(), step) {
            (Kind::Null, _) => true,
            (Kind::Map, Step::Key(_))
            | (Kind::List, Step::Index(..) | Step::Last | Step::Each | Step::Filter(..)) => true,
            (Kind::Map, Step::Index(..) | Step::Last | Step::Each) => !is_builtin,
            _ => false,
        };
        if node.kind() == Kind::String
            && matches!(dialect, Dialect::Dotted | Dialect::BuiltinTarget)
        {
            let named = node.key().and_then(Format::named_by);
            if named.is_some() || !stop.by_search {
                return self.enter(stop, site, named.unwrap_or(Format::Yaml), inside);
            }
        }
        if !fits {
            return if stop.by_search {
                Ok(None)
            } else {
                Err(wrong_shape(step, node.kind(), dialect))
            };
        }
        if self.access.create && can_create(node, step, after, dialect) {
            return self
                .offer(site)?
                .map(|value| created(node, step, after, value, dialect))
                .transpose();
        }
        // kustomize fails on these even if other elements have the field.
        if dialect == Dialect::BuiltinTarget
            && (matches!(step, Step::Index(..)) || self.access.create && *step != Step::Each)
        {
            return Err(not_found(step, node, self.access.create, false));
        }
        if self.plan.missing.is_none() && !any_whole && dialect != Dialect::Slashed {
            self.plan.missing = Some(
                not_found(step, node, self.access.create, inside.is_none()).field(site.field()),
            );
        }
        Ok(None)
    }

    fn offer(&mut self, site: &Site<'_>) -> Result<Option<Value>> {
        self.plan.sites += 1;
        (self.visit)(site)
    }

    fn enter(
        &mut self,
        stop: &Stop<'_>,
        site: &Site<'_>,
        format: Format,
        inside: Option<Inside<'_>>,
    ) -> Result<Option<Action>> {
        let holding = if inside.is_none() {
            self.access.holding
        } else {
            Holding::Plain
        };
        let files = self
            .access
            .files
            .filter(|_| inside.is_none() && OpenFiles::can_keep(stop.node, self.resource));
        let document = match files {
            Some(files) => files.open(stop.node, format, holding)?,
            None => Rc::new(RefCell::new(holding.open(stop.node, format)?)),
        };
        let entered_at = inside.map_or(stop.taken, |inside| inside.entered_at);
        let actions = {
            let inside = Inside {
                document: &document.borrow(),
                outer: site.outer,
                entered_at,
                loose_match: site.loose_match,
            };
            self.walk_inside(stop, site, inside, holding)?
        };
        if actions.is_empty() {
            return Ok(None);
        }
        for edit in &actions {
            match edit {
                Action::Parts(node, parts) => document.borrow_mut().edit_parts(*node, parts)?,
                whole => _ = whole.apply(&mut document.borrow_mut().tree)?,
            }
        }
        if let Some(files) = files {
            files.keep_edited(stop.node.id(), holding, document);
            self.plan.open_files.push(stop.node.id());
            return Ok(None);
        }
        let written = holding.close(stop.node, Rc::unwrap_or_clone(document).into_inner())?;
        if written.loses_comments {
            self.plan.losing_comments.push(site.outer.id());
        }
        Ok(Some(Action::Parts(
            stop.node.id(),
            parts_between(stop.node.text(), &written.text),
        )))
    }

    /// The actions in the document that the string at `stop` holds.
    fn walk_inside(
        &mut self,
        stop: &Stop<'_>,
        site: &Site<'_>,
        inside: Inside<'_>,
        holding: Holding,
    ) -> Result<Vec<Action>> {
        let roots = inside.document.roots();
        if roots.is_empty() {
            let problem = stopped_at(
                &self.path.steps[stop.taken],
                "plain text, with no document in it",
            );
            if self.path.dialect == Dialect::BuiltinTarget {
                return Err(problem);
            }
            let is_encoded_secret =
                holding == Holding::Plain && base64::decode(stop.node.text()).is_ok();
            let problem = if is_encoded_secret {
                problem.help("if it is base64, say options.encoding: base64")
            } else {
                problem
            };
            self.plan
                .missing
                .get_or_insert_with(|| problem.field(site.field()));
        }
        let mut actions = Vec::new();
        for root in roots {
            let stops = Walk::run(
                self.path,
                inside.document.tree.node(root),
                stop.taken,
                &stop.trail,
                None,
            )?;
            actions.extend(self.stops(stops, Some(inside))?);
        }
        Ok(actions)
    }
}
