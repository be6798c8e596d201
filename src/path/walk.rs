//! Finds every place at which a path stops in one document: at its end, or earlier.

use std::collections::HashSet;

use super::bookkeeping::reachable;
use super::{Dialect, FieldPath, Step, WholeMatch};
use crate::diagnostics::Result;
use crate::yaml::{Kind, Node, NodeId};

pub(super) struct Stop<'t> {
    pub node: Node<'t>,
    /// How many steps led here. If not all, the next one found nothing.
    pub taken: usize,
    /// Which way each branching step went.
    pub trail: Vec<u32>,
    /// Whether `**` led here, so that a node of another shape is no mistake.
    pub by_search: bool,
    /// The value that kustomize's unanchored `[k=v]` took for `v`, where it is not `v`.
    pub loose_match: Option<&'t str>,
}

pub(super) struct Walk<'t, 'p> {
    path: &'p FieldPath,
    resource: Option<NodeId>,
    trail: Vec<u32>,
    by_search: bool,
    loose_match: Option<&'t str>,
    /// Two `**` can reach one node in many ways.
    searched: HashSet<(NodeId, usize)>,
    stops: Vec<Stop<'t>>,
}

impl<'t, 'p> Walk<'t, 'p> {
    /// `resource` is the root of the resource, or `None` inside an embedded document.
    pub fn run(
        path: &'p FieldPath,
        from: Node<'t>,
        taken: usize,
        trail: &[u32],
        resource: Option<NodeId>,
    ) -> Result<Vec<Stop<'t>>> {
        let trail = trail.to_vec();
        let searched = HashSet::new();
        let stops = Vec::new();
        let mut walk = Self {
            path,
            resource,
            trail,
            by_search: false,
            loose_match: None,
            searched,
            stops,
        };
        walk.step(from, taken)?;
        Ok(walk.stops)
    }

    fn stop(&mut self, node: Node<'t>, taken: usize) -> Result<()> {
        // Nearly every node lacks the key after `**`, and none of them was meant.
        if taken == 0
            || taken == self.path.steps.len()
            || self.path.steps[taken - 1] != Step::AnyDepth
        {
            let Self {
                by_search,
                loose_match,
                ..
            } = *self;
            self.stops.push(Stop {
                node,
                taken,
                trail: self.trail.clone(),
                by_search,
                loose_match,
            });
        }
        Ok(())
    }

    fn branch(&mut self, way: u32, node: Node<'t>, taken: usize) -> Result<()> {
        self.trail.push(way);
        self.step(node, taken)?;
        self.trail.pop();
        Ok(())
    }

    fn step(&mut self, node: Node<'t>, taken: usize) -> Result<()> {
        let Some(step) = self.path.steps.get(taken) else {
            return self.stop(node, taken);
        };
        let dialect = self.path.dialect;
        let is_builtin = dialect.is_builtin();
        let next = match (step, node.kind()) {
            (Step::AnyDepth, Kind::String) if taken + 1 == self.path.steps.len() => {
                return self.search(node, taken);
            }
            (Step::AnyDepth, Kind::List | Kind::Map) => return self.search(node, taken),
            (Step::Part(part), Kind::List | Kind::Map | Kind::Null) => {
                for (way, found) in (0..).zip(part.find(node, self.resource)) {
                    self.branch(way, found, taken + 1)?;
                }
                return Ok(());
            }
            (Step::Each, Kind::Map) if is_builtin => None,
            (Step::Each, Kind::List | Kind::Map) if node.children().next().is_some() => {
                for (way, child) in (0..).zip(reachable(node, self.resource)) {
                    self.branch(way, child, taken + 1)?;
                }
                return Ok(());
            }
            (Step::Filter(field, value), Kind::List) => {
                return self.filter(node, field.as_deref(), value, taken);
            }
            (Step::Key(_), Kind::List) if dialect == Dialect::Slashed => {
                for child in node.children() {
                    self.step(child, taken)?;
                }
                return Ok(());
            }
            (Step::Index(index, _), Kind::List) => node.children().nth(*index),
            (Step::Last, Kind::List) => node.children().last(),
            (Step::Index(..) | Step::Last, Kind::Map) if is_builtin => None,
            (_, Kind::Map) => step.key().and_then(|key| node.get(key)),
            _ => None,
        };
        match next {
            Some(next) => self.step(next, taken + 1),
            None => self.stop(node, taken),
        }
    }

    fn search(&mut self, node: Node<'t>, taken: usize) -> Result<()> {
        let was_searching = std::mem::replace(&mut self.by_search, true);
        let can_repeat = was_searching && self.path.steps[..taken].contains(&Step::AnyDepth);
        if !can_repeat || self.searched.insert((node.id(), taken)) {
            let is_last = taken + 1 == self.path.steps.len();
            // In the slashed spelling a list would hand the next key to its elements, which the search reaches itself.
            let fans_out = self.path.dialect == Dialect::Slashed
                && node.kind() == Kind::List
                && matches!(self.path.steps.get(taken + 1), Some(Step::Key(_)));
            let is_candidate = if is_last {
                node.kind() == Kind::String
            } else {
                node.kind().is_collection() && !fans_out
            };
            if is_candidate {
                self.branch(node.id().number(), node, taken + 1)?;
            }
            for child in reachable(node, self.resource) {
                self.search(child, taken)?;
            }
        }
        self.by_search = was_searching;
        Ok(())
    }

    fn filter(
        &mut self,
        list: Node<'t>,
        field: Option<&str>,
        wanted: &WholeMatch,
        taken: usize,
    ) -> Result<()> {
        let nests = !self.path.dialect.is_builtin();
        let values = || {
            (0..)
                .zip(list.children())
                .filter_map(move |(way, element)| {
                    let value =
                        field.map_or(Some(element), |field| field_of(element, field, nests))?;
                    (!value.kind().is_collection()).then(|| (way, element, value.text()))
                })
        };
        let mut found: Vec<_> = values()
            .filter(|(.., value)| *value == wanted.text())
            .collect();
        match self.path.dialect {
            Dialect::BuiltinSource => found.truncate(1),
            Dialect::BuiltinTarget => {
                found.clear();
                for candidate in values() {
                    if wanted.occurs_in(candidate.2)? {
                        found.push(candidate);
                    }
                }
            }
            _ if found.is_empty() => {
                found.extend(values().filter(|(.., value)| wanted.matches(value)))
            }
            _ => {}
        }
        if found.is_empty() {
            return self.stop(list, taken);
        }
        let outer = self.loose_match;
        for (way, element, value) in found {
            self.loose_match =
                outer.or((value != wanted.text() && !wanted.matches(value)).then_some(value));
            self.branch(way, element, taken + 1)?;
        }
        self.loose_match = outer;
        Ok(())
    }
}

/// The field that a filter names. If it `nests`, a dot may also lead into a map, as in `[configMapRef.name=common]`.
fn field_of<'t>(map: Node<'t>, field: &str, nests: bool) -> Option<Node<'t>> {
    map.get(field).or_else(|| {
        field
            .match_indices('.')
            .filter(|_| nests)
            .find_map(|(dot, _)| field_of(map.get(&field[..dot])?, &field[dot + 1..], true))
    })
}

/// Calls `visit` for `node` and everything below it that a wildcard reaches, in order.
pub fn descend<'t>(node: Node<'t>, resource: NodeId, visit: &mut impl FnMut(Node<'t>)) {
    descend_into(node, resource, &|_| true, visit);
}

/// The same, but passes over each list and map that is not `wanted`, with all that is in it.
pub fn descend_into<'t>(
    node: Node<'t>,
    resource: NodeId,
    is_wanted: &impl Fn(Node<'t>) -> bool,
    visit: &mut impl FnMut(Node<'t>),
) {
    if !node.kind().is_collection() {
        visit(node);
    } else if is_wanted(node) {
        visit(node);
        for child in reachable(node, Some(resource)) {
            descend_into(child, resource, is_wanted, visit);
        }
    }
}
