//! One place in one resource, and the names that are declared there.

use super::declarations::{Sources, Variables};
use super::memo::Memo;
use super::source::Source;
use crate::diagnostics::{Diagnostics, Private, Result};
use crate::path::FieldPath;
use crate::resource::{Resource, Resources};
use crate::template::SourcedValue;
use crate::yaml::{Node, Value};

/// The variable that holds the text which is being replaced.
pub const CURRENT: &str = "current";

/// The variable that holds the resource in which a [`Place`] is.
pub const RESOURCE: &str = "resource";

/// A node that a path has found.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub node: Node<'a>,
    /// The node itself or, if it is in a file, the string that holds that.
    pub outer: Node<'a>,
}

/// What `${current}` stands for.
#[derive(Clone, Copy)]
pub enum Current<'a> {
    /// Nothing: it is a name like any other.
    NotOffered,
    /// The field is being created, or is not known yet.
    Unset,
    /// The field's value.
    Value(&'a SourcedValue),
    /// The value at a place, which may not exist. Then `${resource}` is offered too, and both take a path.
    Place(Option<Place<'a>>),
}

/// For a function that changes the very fields which its sources read.
pub trait Extension {
    /// The value of one of the function's own variables, if `name` is one.
    fn variable(&self, scope: Scope<'_>, name: &str) -> Option<Result<SourcedValue>>;

    /// Whether the function itself declares the name, or rules it out. `None` leaves that to the declarations.
    fn claims(&self, name: &str) -> Option<bool>;

    /// What `text`, read from `node` or from a document in it, will be once the function is done.
    fn expanded_value(
        &self,
        resource: Resource<'_>,
        node: Node<'_>,
        text: String,
        is_encoded: bool,
    ) -> Result<SourcedValue>;
}

/// All that a name's value can depend on.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub variables: &'a Variables<'a>,
    pub resources: &'a Resources,
    pub diagnostics: &'a Diagnostics,
    pub memo: &'a Memo,
    /// The resource being edited.
    pub resource: Option<Resource<'a>>,
    /// Sources that come before all others.
    pub local: Option<&'a Sources>,
    pub current: Current<'a>,
    /// The target's path, and the way that its branching steps went.
    pub target: Option<(&'a FieldPath, &'a [u32])>,
    pub extension: Option<&'a dyn Extension>,
}

impl<'a> Scope<'a> {
    /// A scope that is at no resource yet.
    pub fn new(
        variables: &'a Variables<'a>,
        resources: &'a Resources,
        diagnostics: &'a Diagnostics,
        memo: &'a Memo,
    ) -> Self {
        let current = Current::NotOffered;
        Self {
            variables,
            resources,
            diagnostics,
            memo,
            resource: None,
            local: None,
            current,
            target: None,
            extension: None,
        }
    }

    /// The same scope, for editing `resource`.
    pub fn at(self, resource: Resource<'a>) -> Self {
        Self {
            resource: Some(resource),
            ..self
        }
    }

    /// The sources of this name, the one that wins first.
    pub(super) fn sources_named(&self, name: &str) -> impl Iterator<Item = &'a Source> + use<'a> {
        let local = self.local.and_then(|local| local.get(name));
        local
            .into_iter()
            .chain(self.variables.declarations.sources.get(name))
    }

    pub(super) fn is_current(&self, name: &str) -> bool {
        match self.current {
            Current::NotOffered => false,
            Current::Unset | Current::Value(_) => name == CURRENT,
            Current::Place(_) => name == CURRENT || name == RESOURCE,
        }
    }

    /// Whether the name is declared other than by a wildcard that finds nothing.
    pub fn spells_out(&self, name: &str) -> bool {
        self.variables.spells_out(name)
            || self.local.is_some_and(|local| local.contains_key(name))
            || self.is_current(name)
            || self
                .extension
                .is_some_and(|extension| extension.claims(name) == Some(true))
    }

    /// Keeps a value from a Secret out of messages.
    pub(super) fn conceal_secret(&self, value: &Value, is_secret: bool) {
        if is_secret && let Some(text) = value.text() {
            self.diagnostics.conceal(text, Private::Secret);
        }
    }
}
