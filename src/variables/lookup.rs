//! Gives a name its value, from the first place that has one.

use super::declarations::Loaded;
use super::file_values::FileValue;
use super::scope::{Current, Scope};
use super::secret_names::marked;
use crate::diagnostics::{Private, Problem, Result};
use crate::template::{Lookup, SourcedValue, variable_of};
use crate::yaml::Kind;

impl Lookup for Scope<'_> {
    fn declares(&self, name: &str) -> bool {
        let claimed = self.extension.and_then(|extension| extension.claims(name));
        claimed.unwrap_or_else(|| self.variables.may_read(name) || self.spells_out(name))
    }

    fn get(&self, name: &str) -> Result<Option<SourcedValue>> {
        // One of kustomize's vars may have dots in its own name.
        let is_dotted = name.contains('.') && !self.spells_out(name);
        let keys: Vec<_> = if is_dotted {
            name.split('.').skip(1).collect()
        } else {
            Vec::new()
        };
        let variable = if is_dotted { variable_of(name) } else { name };
        let found = match self.current {
            Current::Value(current) if self.is_current(variable) => part_of(current.clone(), &keys),
            Current::Place(place) if self.is_current(variable) => self.value_at_place(place, name),
            Current::Unset if self.is_current(variable) => Ok(None),
            _ => self.variable_value(variable, &keys),
        };
        let found = found.map(|found| match found {
            Some(sourced) if sourced.is_environment => Some(marked(name, sourced)),
            other => other,
        });
        let found = found.and_then(|found| {
            found
                .as_ref()
                .map_or(Ok(()), SourcedValue::check_decrypted)
                .map(|()| found)
        });
        found.map_err(|problem| problem.within(format_args!("variable {name}")))
    }

    fn spells_out(&self, name: &str) -> bool {
        Scope::spells_out(self, name)
    }

    fn conceal(&self, sourced: &SourcedValue) {
        self.conceal_secret(&sourced.value, sourced.is_secret);
    }
}

/// What `keys` lead to in a variable's value. A null counts as missing, as it does for a source.
fn part_of(whole: SourcedValue, keys: &[&str]) -> Result<Option<SourcedValue>> {
    if keys.is_empty() {
        return Ok(Some(whole));
    }
    let mut value = &whole.value;
    for key in keys {
        let next = match value.kind() {
            Kind::Map | Kind::Null => value.get(key),
            Kind::List => key
                .parse()
                .ok()
                .and_then(|index: usize| value.elements().get(index)),
            scalar => {
                return Err(Problem::new(format!(
                    "what stands before `.{key}` is {}, not a map",
                    scalar.described()
                ))
                .help("if the placeholder is another program's, write it with $${"));
            }
        };
        match next {
            Some(next) if next.kind() != Kind::Null => value = next,
            _ => return Ok(None),
        }
    }
    Ok(Some(SourcedValue {
        value: value.clone(),
        keeps_type: true,
        ..whole
    }))
}

impl Scope<'_> {
    /// An empty environment variable counts only if no other place has a value.
    fn variable_value(&self, name: &str, keys: &[&str]) -> Result<Option<SourcedValue>> {
        let declared = self.declared_value(name)?;
        let is_settled = declared
            .as_ref()
            .is_some_and(|sourced| !sourced.is_empty_environment);
        match (self.variables.loaded.get(name), declared) {
            (Some(Loaded::Key(key)), _) if !is_settled => part_of(self.key_value(*key)?, keys),
            (Some(Loaded::File(value)), _) if !is_settled => {
                let found = self.file_value(value, keys)?;
                let dotted = format!("{name}.{}", keys.join("."));
                Ok(found.map(|sourced| marked(&dotted, sourced)))
            }
            (_, Some(sourced)) => part_of(sourced, keys),
            (_, None) => Ok(None),
        }
    }

    fn file_value(&self, value: &FileValue, keys: &[&str]) -> Result<Option<SourcedValue>> {
        let Some((sourced, keys)) = value.descend(keys)? else {
            return Ok(None);
        };
        let found = part_of(sourced, keys)?.filter(|sourced| sourced.value.kind() != Kind::Null);
        if let Some(text) = found.as_ref().and_then(|sourced| sourced.value.text()) {
            self.diagnostics.conceal(text, Private::Environment);
        }
        Ok(found)
    }

    /// The value from any key but `valuesFrom`.
    fn declared_value(&self, name: &str) -> Result<Option<SourcedValue>> {
        if let Some(own) = self
            .extension
            .and_then(|extension| extension.variable(*self, name))
        {
            return own.map(Some);
        }
        let mut empty = None;
        for source in self.sources_named(name) {
            match self.source(source)? {
                Some(sourced) if !sourced.is_empty_environment => return Ok(Some(sourced)),
                other => empty = other.or(empty),
            }
        }
        if self.variables.may_read(name) {
            match self.environment(name)? {
                Some(sourced) if !sourced.is_empty_environment => return Ok(Some(sourced)),
                other => empty = other.or(empty),
            }
        }
        match self.variables.declarations.values.get(name) {
            Some(text) => self.fixed_value(name, text).map(Some),
            None => Ok(empty),
        }
    }

    pub(super) fn environment(&self, name: &str) -> Result<Option<SourcedValue>> {
        let Some(value) = self.variables.environment.get(name) else {
            return Ok(None);
        };
        let value = value
            .as_deref()
            .ok_or_else(|| Problem::new(format!("the environment's {name} is not valid UTF-8")))?;
        self.diagnostics.conceal(value, Private::Environment);
        let is_empty_environment = value.is_empty() && !self.variables.allow_empty;
        let sourced = SourcedValue {
            is_environment: true,
            is_empty_environment,
            ..value.into()
        };
        Ok(Some(marked(name, sourced)))
    }
}
