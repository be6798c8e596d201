//! Makes the edits of the entries. Writing out an embedded file, and following a name, wait until they are needed.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;

use super::field::SecretField;
use crate::changes::Renames;
use crate::diagnostics::{Code, Diagnostics, Problem, Result, listed};
use crate::path::{Action, FieldPath, OpenFiles, Plan};
use crate::resource::{Edit, Reason, Resources};
use crate::yaml::{Change, NodeId};

/// The target that edits a file, for messages.
struct Editor {
    rule: Arc<String>,
    path: String,
}

/// The map or list in which an action makes a new field.
fn holder_of(action: &Action) -> Option<NodeId> {
    match action {
        Action::Insert(holder, ..) | Action::Append(holder, _) => Some(*holder),
        _ => None,
    }
}

/// The work that the entries so far have left to do.
pub struct DeferredWork<'a> {
    pub renames: Renames<'a>,
    pub files: Rc<OpenFiles>,
    editors: HashMap<NodeId, Vec<Editor>>,
    diagnostics: &'a Diagnostics,
}

impl<'a> DeferredWork<'a> {
    pub fn new(renames: Renames<'a>, diagnostics: &'a Diagnostics) -> Self {
        Self {
            renames,
            files: Rc::default(),
            editors: HashMap::new(),
            diagnostics,
        }
    }

    /// Makes the edits of one path in the item `id`.
    pub fn apply(
        &mut self,
        plan: Plan,
        secrets: Vec<SecretField>,
        id: NodeId,
        rule: &Arc<String>,
        path: &FieldPath,
        resources: &mut Resources,
    ) -> Result<()> {
        for string in plan.open_files {
            self.renames.note_written(string);
            self.editors.entry(string).or_default().push(Editor {
                rule: Arc::clone(rule),
                path: path.to_string(),
            });
        }
        for string in plan.losing_comments {
            self.warn_of_lost_comments(string, resources);
        }
        let holders: Vec<_> = plan.actions.iter().map(holder_of).collect();
        let fields = self.renames.apply(plan.actions, rule, id, resources)?;
        let made: HashMap<_, _> = holders
            .into_iter()
            .zip(fields)
            .filter_map(|(holder, field)| Some((holder?, field)))
            .collect();
        for SecretField {
            node,
            is_new,
            public_text,
        } in secrets
        {
            if let Some(field) = if is_new {
                made.get(&node).copied()
            } else {
                Some(node)
            } {
                resources.tree.conceal(Change::Value(field), public_text);
            }
        }
        if self.files.are_too_many() {
            self.close_files(resources);
        }
        Ok(())
    }

    /// Brings the string of each open file up to date.
    pub fn close_files(&mut self, resources: &mut Resources) {
        for (string, written) in self.files.close(&resources.tree) {
            let editors = self.editors.remove(&string).unwrap_or_default();
            if written.as_ref().is_ok_and(|written| written.loses_comments) {
                self.warn_of_lost_comments(string, resources);
            }
            let rules: IndexSet<_> = editors
                .iter()
                .map(|editor| editor.rule.to_string())
                .collect();
            let rules = listed(rules.into_iter(), 5);
            let applied = written.and_then(|written| {
                resources.apply(Edit::set(string, written.text, Reason::rule(&rules)))
            });
            let Err(problem) = applied else {
                continue;
            };
            let problem = match &editors[..] {
                [only] => problem.field(&only.path),
                _ => problem,
            };
            self.diagnostics
                .error(resources.blame(string, problem.rule(rules)));
        }
    }

    fn warn_of_lost_comments(&self, string: NodeId, resources: &Resources) {
        self.diagnostics.warn(
            Code::LostComments,
            resources.blame(string, Problem::lost_comments()),
        );
    }

    /// Has the mentions follow each new name. They may be in any file.
    pub fn follow_names(&mut self, resources: &mut Resources) -> Result<()> {
        if self.renames.has_unfollowed_names() {
            self.close_files(resources);
        }
        self.renames.follow_names(resources)
    }
}
