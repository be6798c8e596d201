//! `${current}` and `${resource}` at a place of a resource, each with a path.

use super::scope::{CURRENT, Place, Scope};
use crate::diagnostics::{Problem, Result};
use crate::path::{Dialect, FieldPath, Step, without_bookkeeping};
use crate::template::SourcedValue;
use crate::yaml::{Kind, Value};

impl Scope<'_> {
    /// The value of a placeholder such as `${current.limits.memory}`, whose whole `name` is given.
    pub(super) fn value_at_place(
        &self,
        place: Option<Place<'_>>,
        name: &str,
    ) -> Result<Option<SourcedValue>> {
        let Some(resource) = self.resource else {
            return Ok(None);
        };
        let (variable, path) = name.split_once('.').unwrap_or((name, ""));
        let start = match place {
            _ if variable != CURRENT => Place {
                node: resource.0,
                outer: resource.0,
            },
            Some(place) => place,
            None => return Ok(None),
        };
        let is_in_file = !std::ptr::eq(start.node.tree(), start.outer.tree());
        let mut nodes = vec![start.node];
        let mut collects = false;
        if !path.is_empty() {
            let path = FieldPath::parse(path, Dialect::Dotted)?;
            collects = path.steps().contains(&Step::Each);
            nodes = path.nodes(start.node).collect();
        }

        let mut found = Vec::new();
        for node in nodes.into_iter().filter(|node| node.kind() != Kind::Null) {
            found.push(match is_in_file {
                true => self.taken_from(resource, start.outer, node.into(), false)?,
                false => self.taken_from(
                    resource,
                    node,
                    without_bookkeeping(node, resource.id()),
                    false,
                )?,
            });
        }
        if found.len() > 1 && !collects {
            return Err(Problem::new(format!(
                "{} fields match, and a placeholder takes one",
                found.len()
            ))
            .help("narrow the path"));
        }
        let mut whole = SourcedValue::from(Value::null());
        for part in &found {
            whole.inherit_origin(part);
        }
        let mut values: Vec<_> = found.into_iter().map(|part| part.value).collect();
        let value = if collects && !values.is_empty() {
            Some(Value::List(values))
        } else {
            values.pop()
        };
        Ok(value.map(|value| SourcedValue {
            value,
            keeps_type: true,
            ..whole
        }))
    }
}
