//! The edits of one rename, gathered while the graph is read and made afterwards.

use std::ops::Range;

use indexmap::IndexMap;

use super::record::Record;
use crate::diagnostics::{Problem, Result};
use crate::embedded::{base64, spliced};
use crate::graph::Text;
use crate::path::{Action, Writes};
use crate::resource::{Edit, History, Reason, Resources};
use crate::yaml::NodeId;

/// New text for parts of strings.
#[derive(Default)]
pub struct Splices(IndexMap<(NodeId, Text), Splicing, foldhash::fast::RandomState>);

struct Splicing {
    item: NodeId,
    parts: Vec<(Range<usize>, String)>,
}

impl Splices {
    /// Several edges may ask for the same, as when they share a namespace. Asking for different texts is an error.
    pub fn add(
        &mut self,
        item: NodeId,
        field: NodeId,
        text: Text,
        range: Range<usize>,
        new: &str,
    ) -> Result<()> {
        let parts = &mut self
            .0
            .entry((field, text))
            .or_insert_with(|| Splicing {
                item,
                parts: Vec::with_capacity(1),
            })
            .parts;
        // Edges come in the order of the text, so only the last few can overlap a new one.
        match parts.iter().rev().take(4).find(|(other, _)| {
            other.start < range.end && range.start < other.end || *other == range
        }) {
            None => parts.push((range, new.to_owned())),
            Some((other, text)) if *other == range && text == new => {}
            Some(_) => {
                return Err(Problem::new(
                    "it serves for several objects, which do not end up together",
                )
                .help("move all of them, or none"));
            }
        }
        Ok(())
    }

    /// Writes the new texts.
    pub fn apply(self, resources: &mut Resources, reason: &Reason) -> Result<()> {
        for ((field, part), Splicing { item, parts }) in self.0 {
            let node = resources.tree.node(field);
            let action = match part {
                Text::Key => Action::SetKey(field, spliced(node.key().unwrap_or(""), parts)),
                Text::Value => Action::Set(field, spliced(node.text(), parts).into()),
                Text::Decoded => {
                    let new = spliced(&base64::decode(node.text())?, parts);
                    Action::Set(field, resources.get(item).encode(&new).into())
                }
            };
            let edit = Edit {
                action,
                reason: reason.clone(),
            };
            resources
                .apply(edit)
                .map_err(|problem| resources.blame(field, problem))?;
        }
        Ok(())
    }
}

/// Everything that a rename writes.
#[derive(Default)]
pub struct Plan {
    pub(super) splices: Splices,
    pub(super) edits: Vec<Edit>,
    pub(super) histories: Vec<(NodeId, History)>,
    /// The fields that hold only names, and have followed.
    pub(super) names: Writes,
    pub(super) record: Record,
}

impl Plan {
    /// Writes the new identities, the mentions and kustomize's history. Returns the name fields that have followed.
    pub fn apply(self, resources: &mut Resources, record: &mut Record) -> Result<Writes> {
        self.splices.apply(resources, &Reason::Mention)?;
        record.old_names.extend(self.record.old_names);
        record.questions.extend(self.record.questions);
        record.references.extend(self.record.references);
        for edit in self.edits {
            let is_mention = matches!(edit.reason, Reason::Mention);
            let field = resources.apply(edit)?;
            record.references.extend(is_mention.then_some(field));
        }
        for (id, history) in self.histories {
            history.record(resources, id)?;
            resources.remember_name(id, history.old_name, history.old_namespace);
        }
        Ok(self.names)
    }
}
