//! Plans the edits that `set`, `merge` and `default` make at one place.

use foldhash::HashMap;

use super::config::{Operation, Patch};
use super::new_value::NewValue;
use super::removal;
use super::typing::{Field, Typist};
use crate::checks::valid::excluded_by;
use crate::diagnostics::{Code, Problem, Result};
use crate::embedded::{Document, Format};
use crate::path::{Action, keep_bookkeeping};
use crate::resource::types::Type;
use crate::yaml::{Kind, Node, Value};

/// Gathers edits to one tree, which is the resource's or a file's.
pub(super) struct Writer<'a> {
    pub typist: Typist<'a>,
    pub patch: &'a Patch,
    pub operation: Operation,
    pub actions: Vec<Action>,
}

impl<'a> Writer<'a> {
    pub fn new(typist: Typist<'a>, patch: &'a Patch, operation: Operation) -> Self {
        Self {
            typist,
            patch,
            operation,
            actions: Vec::new(),
        }
    }

    /// Writes to a field that is there.
    pub fn write(&mut self, old: Node<'_>, new: &NewValue, field: &Field<'_>) -> Result<()> {
        let is_default = self.operation == Operation::Default;
        match (old.kind(), new) {
            _ if self.operation == Operation::Set => self.replace(old, new, field),
            (Kind::Null, _) if new.only_removes() => Ok(()),
            (Kind::Null, _) => self.replace(old, new, field),
            (Kind::Map, NewValue::Map(_)) => self.merge_map(old, new, field),
            (Kind::List, NewValue::List(elements)) => self.merge_list(old, elements, field),
            (Kind::String, NewValue::Map(_) | NewValue::List(_)) => {
                self.merge_file(old, new, field)
            }
            (_, NewValue::Scalar(_)) if is_default => Ok(()),
            (kind, NewValue::Scalar(_)) if !kind.is_collection() => self.replace(old, new, field),
            (kind, _) => Err(self.cannot_merge(new, kind.described(), field)),
        }
    }

    /// Writes to the field at the end of `keys`, of which `holder` lacks the first.
    pub fn write_new(
        &mut self,
        holder: Node<'_>,
        keys: &[&str],
        new: &NewValue,
        field: &Field<'_>,
    ) -> Result<()> {
        let mut nested = new.clone();
        for key in keys.iter().rev() {
            nested = NewValue::Map(vec![((*key).to_owned(), nested)]);
        }
        if field.file == Some(Format::Properties) {
            nested = nested.flattened();
        }
        if holder.kind() == Kind::Null {
            return self.write(holder, &nested, field);
        }
        self.merge_map(holder, &nested, field)
    }

    fn replace(&mut self, old: Node<'_>, new: &NewValue, field: &Field<'_>) -> Result<()> {
        let mut value = self.typist.value(new, field, Some(old.kind()))?;
        if field.file.is_none() {
            value = keep_bookkeeping(value, old, self.typist.resource.id());
        }
        if value != Value::from(old) {
            self.actions.push(Action::Set(old.id(), value));
        }
        Ok(())
    }

    fn merge_map(&mut self, map: Node<'_>, new: &NewValue, field: &Field<'_>) -> Result<()> {
        let old: HashMap<_, _> = map.entries().collect();
        for (key, value) in new.entries() {
            let present = old.get(key.as_str()).copied();
            let below = field.below(Some(key), present);
            if value.kind() == Kind::Null && self.operation != Operation::Set {
                if let Some(node) = present.filter(|_| self.operation != Operation::Default) {
                    self.actions.extend(removal::actions(
                        node,
                        self.typist.resource,
                        field.file.is_some(),
                    ));
                }
                continue;
            }
            if let Some(node) = present.filter(|node| node.kind() != Kind::Null) {
                self.write(node, value, &below)?;
                continue;
            }
            if value.only_removes() && self.operation != Operation::Set {
                continue;
            }
            let rivals = self.rivals(map, key, new, field);
            if self.operation == Operation::Default && !rivals.is_empty() {
                continue;
            }
            if self.operation != Operation::Set {
                self.actions
                    .extend(rivals.iter().map(|rival| Action::Remove(rival.id())));
            }
            let typed = self.typist.value(value, &below, None)?;
            self.actions
                .push(Action::Insert(map.id(), key.clone(), typed));
        }
        Ok(())
    }

    /// The fields of the map that cannot stand beside `key`, and that `new` does not speak of.
    fn rivals<'t>(
        &self,
        map: Node<'t>,
        key: &str,
        new: &NewValue,
        field: &Field<'_>,
    ) -> Vec<Node<'t>> {
        let type_name = match self.typist.type_of(field) {
            Type::Builtin(name) => name,
            // Operators and charts take variables in Kubernetes' own form.
            _ if map.get("name").is_some() => "core.v1.EnvVar",
            _ => return Vec::new(),
        };
        let others = excluded_by(type_name, key).filter(|other| new.get(other).is_none());
        others
            .filter_map(|other| map.get(other))
            .filter(|node| node.kind() != Kind::Null)
            .collect()
    }

    /// Merges into the file that a string holds.
    fn merge_file(&mut self, string: Node<'_>, new: &NewValue, field: &Field<'_>) -> Result<()> {
        let format = string
            .key()
            .and_then(Format::named_by)
            .unwrap_or(Format::Yaml);
        let flat = (format == Format::Properties).then(|| new.flattened());
        let inside = Field {
            file: Some(format),
            ..field.clone()
        };
        let edited = self.typist.holding(field).edit(string, format, |document| {
            self.actions_in(document, flat.as_ref().unwrap_or(new), &inside)
        });
        let Some(written) = edited.map_err(|problem| self.typist.blame(field, problem))? else {
            return Ok(());
        };
        if written.loses_comments {
            let problem = self.typist.blame(field, Problem::lost_comments());
            self.typist.diagnostics.warn(Code::LostComments, problem);
        }
        self.actions
            .push(Action::Set(string.id(), written.text.into()));
        Ok(())
    }

    fn actions_in(
        &self,
        document: &Document,
        new: &NewValue,
        field: &Field<'_>,
    ) -> Result<Vec<Action>> {
        let roots = document.roots();
        if roots.is_empty() {
            return Err(self.cannot_merge(new, "plain text", field));
        }
        let mut writer = Self::new(self.typist, self.patch, self.operation);
        for root in roots {
            writer.write(document.tree.node(root), new, field)?;
        }
        for action in &writer.actions {
            if let Action::Set(id, _) = action
                && document.is_ambiguous(document.tree.node(*id))
            {
                self.refuse_duplicate_key(field);
            }
        }
        Ok(writer.actions)
    }

    pub fn refuse_duplicate_key(&self, field: &Field<'_>) {
        let problem = Problem::new(
            "the file gives a key more than once, with different values, and each would be changed",
        )
        .help("to change only one, use a Replacer with options.pattern");
        self.typist
            .diagnostics
            .refuse(Code::DuplicateKey, self.typist.blame(field, problem));
    }

    fn cannot_merge(&self, new: &NewValue, old: &str, field: &Field<'_>) -> Problem {
        let cause = format!("{} cannot be merged into {old}", new.kind().described());
        self.typist.blame(
            field,
            Problem::new(cause).help("correct the value, or say `set` to replace the field"),
        )
    }
}
