//! Notices which objects the entries rename or move, and hands that to the one rename.

use std::sync::Arc;

use super::waiting::Waiting;
use crate::catalog::Identity;
use crate::checks::questions;
use crate::diagnostics::{Code, Diagnostics, Problem, Result};
use crate::graph::{Former, Graph, Object, Options, UserRules};
use crate::path::{Action, Writes};
use crate::rename::{Following, Record, Rename, WaysOut};
use crate::resource::{Edit, Reason, Resources};
use crate::yaml::{Node, NodeId};

const WAYS_OUT: WaysOut = WaysOut {
    too_long: "write a shorter name, as in ${NAME:0:40}",
    collision: "narrow `select`, or make the name from each object's own with `self`",
};

/// The changes of identity in one step.
///
/// Mentions follow a new name before the next entry that could tell, so that it reads them. They follow a move after the
/// last entry, because one app may be moved by several.
pub struct Renames<'a> {
    rules: &'a UserRules,
    diagnostics: &'a Diagnostics,
    /// The name that each renamed object had, until its mentions follow.
    old_names: Former,
    /// The namespace that each moved object had before the step.
    old_namespaces: Former,
    /// What has been written since the names last followed.
    in_entry: Writes,
    /// What waits for the names to follow. It is found when a second entry asks.
    waiting: Option<Waiting>,
    record: Record,
}

impl<'a> Renames<'a> {
    pub fn new(rules: &'a UserRules, diagnostics: &'a Diagnostics) -> Self {
        Self {
            rules,
            diagnostics,
            old_names: Former::default(),
            old_namespaces: Former::default(),
            in_entry: Writes::default(),
            waiting: None,
            record: Record::default(),
        }
    }

    /// Makes the edits in one resource, and returns the field of each.
    pub fn apply(
        &mut self,
        actions: Vec<Action>,
        rule: &Arc<String>,
        id: NodeId,
        resources: &mut Resources,
    ) -> Result<Vec<NodeId>> {
        if actions.is_empty() {
            return Ok(Vec::new());
        }
        let name = resources.get(id).name().to_owned();
        let namespace = resources.get(id).namespace().to_owned();
        let mut fields = Vec::new();
        for action in actions {
            let field = resources.apply(Edit {
                action,
                reason: Reason::Rule(Arc::clone(rule)),
            })?;
            self.note_written(field);
            fields.push(field);
        }
        if namespace != resources.get(id).namespace() {
            self.old_namespaces
                .entry(id)
                .or_insert((name.clone(), namespace.clone()));
        }
        if !name.is_empty() && name != resources.get(id).name() {
            self.old_names.entry(id).or_insert((name, namespace));
        }
        Ok(fields)
    }

    /// Notes a field that holds today's names, and so does not follow.
    pub fn note_written(&mut self, field: NodeId) {
        self.in_entry.add(field);
    }

    /// Whether some object has a new name that its mentions do not have yet.
    pub fn has_unfollowed_names(&self) -> bool {
        !self.old_names.is_empty()
    }

    /// Brings `waiting` up to date, and lets the next entry select each renamed object by its old name too.
    pub fn waiting(&mut self, resources: &mut Resources) -> &Waiting {
        let options = Options {
            rules: self.rules,
            former: &self.old_names,
            ..Options::default()
        };
        let waiting = self
            .waiting
            .get_or_insert_with(|| Waiting::new(&Graph::build(resources, options)));
        for (id, (name, namespace)) in &self.old_names.as_slice()[waiting.count()..] {
            waiting.add(resources.get(*id));
            resources.remember_name(*id, name.clone(), namespace.clone());
        }
        waiting
    }

    /// Has the mentions follow each new name.
    pub fn follow_names(&mut self, resources: &mut Resources) -> Result<()> {
        self.waiting = None;
        let mut former = std::mem::take(&mut self.old_names);
        let written = std::mem::take(&mut self.in_entry);
        former.retain(|id, (name, _)| resources.get(*id).name() != name);
        if former.is_empty() {
            return Ok(());
        }
        // Until the moves are followed, other objects still know a moved one by its old namespace.
        for (id, (_, namespace)) in &self.old_namespaces {
            former
                .entry(*id)
                .or_insert_with(|| (resources.get(*id).name().to_owned(), String::new()))
                .1 = namespace.clone();
        }
        // A Namespace takes its members along, so the moves so far have to be known now.
        if former
            .keys()
            .any(|id| resources.get(*id).is("", "Namespace"))
        {
            self.old_namespaces.clear();
            return self.follow(
                &former,
                &written,
                &[Identity::Name, Identity::Namespace],
                resources,
            );
        }
        self.follow(&former, &written, &[Identity::Name], resources)
    }

    /// Follows the moves, and searches for what has been left behind. Call this after the last entry.
    pub fn finish(mut self, resources: &mut Resources) -> Result<()> {
        let mut former = std::mem::take(&mut self.old_namespaces);
        former.retain(|id, (name, namespace)| {
            *name = resources.get(*id).name().to_owned();
            resources.get(*id).namespace() != namespace
        });
        if !former.is_empty() {
            self.follow(
                &former,
                &resources.written_by_rules(),
                &[Identity::Namespace],
                resources,
            )?;
        }
        questions::ask(resources, &self.record, self.diagnostics);
        Ok(())
    }

    fn follow(
        &mut self,
        former: &Former,
        written: &Writes,
        parts: &[Identity],
        resources: &mut Resources,
    ) -> Result<()> {
        // The selectors under `references` know each object by the name that it came in with.
        for (id, (name, namespace)) in former {
            resources.remember_name(*id, name.clone(), namespace.clone());
        }
        let graph = Graph::build(
            resources,
            Options {
                rules: self.rules,
                former,
                written,
                ..Options::default()
            },
        );
        let mut rename = Rename::new(&graph.objects);
        let mut restored = Vec::new();
        for (id, item) in graph
            .objects
            .items()
            .filter(|(_, item)| former.contains_key(&item.resource.id()))
        {
            for part in parts {
                let (key, old, new) = match part {
                    Identity::Name => ("name", &*item.name, item.resource.name()),
                    Identity::Namespace => ("namespace", item.namespace, item.resource.namespace()),
                };
                if old == new {
                    continue;
                }
                if rename.is_fixed(id, *part) && !item.is("", "Namespace") {
                    restored.extend(self.spare(item, key, old));
                } else if *part == Identity::Namespace {
                    rename.set_namespace(id, new.to_owned());
                } else {
                    let affixes = new
                        .split_once(old)
                        .map_or(["", ""], |(prefix, suffix)| [prefix, suffix]);
                    rename.set_name(id, new.to_owned(), affixes.map(str::to_owned));
                }
            }
        }
        let following = Following {
            ways_out: WAYS_OUT,
            follows_earlier_moves: false,
            hashes_later: false,
            adds_hashes: false,
            edited: written,
        };
        let is_secret = former
            .keys()
            .filter_map(|id| resources.get(*id).0.get("metadata"))
            .any(|metadata| {
                ["name", "namespace"]
                    .iter()
                    .any(|key| metadata.get(key).is_some_and(Node::is_concealed))
            });
        let earlier_edits = resources.tree.journal().len();
        rename
            .plan(&graph, following, self.diagnostics)
            .apply(resources, &mut self.record)?;
        if is_secret {
            resources.tree.conceal_since(earlier_edits);
        }
        for edit in restored {
            resources.apply(edit)?;
        }
        Ok(())
    }

    /// The edit that puts the field back as it was.
    fn spare(&self, item: &Object<'_>, key: &str, old: &str) -> Option<Edit> {
        let field = item.resource.0.dig(&["metadata", key])?;
        let mut resource = item.resource.reference();
        resource.name = item.name.to_string();
        let problem = Problem::new(format!(
            "stays, because this {key} has a meaning of its own"
        ))
        .resource(resource);
        let problem = problem
            .field(format!("metadata.{key}"))
            .help("leave the object out with `reject`");
        self.diagnostics.warn(Code::FixedName, problem);
        if old.is_empty() {
            Some(Edit::remove(field.id(), Reason::Identity))
        } else {
            Some(Edit::set(field.id(), old, Reason::Identity))
        }
    }
}
