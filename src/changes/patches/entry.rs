//! Takes one entry to its places in one resource, and plans what it does there.

use std::rc::Rc;

use super::config::{Operation, Patch};
use super::new_value::{NewValue, ValueTemplate};
use super::removal;
use super::typing::{Field, Typist};
use super::writer::Writer;
use crate::diagnostics::{Code, Diagnostics, Problem, Result};
use crate::path::{Access, Action, Site, Step};
use crate::resource::{Resource, Resources};
use crate::variables::{Current, Place, Scope};
use crate::yaml::{Kind, Node, NodeId};

/// An entry that is ready to run.
pub(super) struct Entry<'a> {
    pub patch: &'a Patch,
    /// What messages call it.
    pub rule: String,
    pub operation: Operation,
    pub template: Option<&'a ValueTemplate>,
    /// Its value, if that is the same everywhere.
    pub constant: Option<Rendered>,
}

/// An entry's value at one place.
#[derive(Clone)]
pub(super) struct Rendered {
    pub value: Rc<NewValue>,
    pub is_secret: bool,
}

/// What an entry does for one resource.
pub(super) struct Outcome {
    pub item: NodeId,
    /// The places that `at` finds, and how many of them `where` leaves.
    pub found: usize,
    pub places: usize,
    pub actions: Vec<Action>,
    /// Whether the actions write a secret.
    pub is_secret: bool,
    pub to_add: Vec<Rendered>,
}

impl Entry<'_> {
    pub fn render(&self, scope: &Scope<'_>) -> Result<Rendered> {
        if let Some(constant) = &self.constant {
            return Ok(constant.clone());
        }
        let mut is_secret = false;
        let value = match self.template {
            Some(template) => template.render(scope, &mut is_secret)?,
            None => NewValue::Map(Vec::new()),
        };
        Ok(Rendered {
            value: Rc::new(value),
            is_secret,
        })
    }

    pub fn writer<'w>(
        &'w self,
        resources: &'w Resources,
        resource: Resource<'w>,
        diagnostics: &'w Diagnostics,
    ) -> Writer<'w> {
        let keeps_nulls = self.operation == Operation::Set;
        let typist = Typist {
            resources,
            resource,
            diagnostics,
            rule: &self.rule,
            keeps_nulls,
        };
        Writer::new(typist, self.patch, self.operation)
    }

    pub fn plan(&self, scope: Scope<'_>, resource: Resource<'_>) -> Result<Outcome> {
        let scope = scope.at(resource);
        let mut outcome = Outcome {
            item: resource.id(),
            found: 0,
            places: 0,
            actions: Vec::new(),
            is_secret: false,
            to_add: Vec::new(),
        };
        let Some(path) = &self.patch.at else {
            let field = Field {
                nearest: resource.0,
                route: Vec::new(),
                file: None,
            };
            outcome.actions =
                self.at_place(scope, resource, resource.0, &[], &field, &mut outcome)?;
            return Ok(outcome);
        };
        let access = Access {
            create: !matches!(self.operation, Operation::Remove | Operation::Add),
            holding: resource.holding_for(resource.0, path),
            files: None,
        };
        let plan = path.plan(resource.0, access, &mut |site| {
            self.at_site(scope, resource, site, &mut outcome)?;
            Ok(None)
        })?;
        for string in plan.losing_comments {
            let problem = scope.resources.blame(string, Problem::lost_comments());
            scope.diagnostics.warn(Code::LostComments, problem);
        }
        outcome.actions = plan.actions;
        Ok(outcome)
    }

    fn at_site(
        &self,
        scope: Scope<'_>,
        resource: Resource<'_>,
        site: &Site<'_>,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let (node, lacking) = site.reached;
        let Some(keys) = keys_to_make(node, lacking) else {
            return Ok(());
        };
        let field = Field {
            nearest: site.outer,
            route: site.outer.route(resource.id()),
            file: site.embedded,
        };
        let actions = self.at_place(scope, resource, node, &keys, &field, outcome)?;
        if site.is_ambiguous && self.operation != Operation::Remove && !actions.is_empty() {
            self.writer(scope.resources, resource, scope.diagnostics)
                .refuse_duplicate_key(&field);
        }
        site.change_by(actions);
        Ok(())
    }

    /// The edits for the place at the end of the `lacking` keys below `node`, which is at `field`.
    fn at_place(
        &self,
        scope: Scope<'_>,
        resource: Resource<'_>,
        node: Node<'_>,
        lacking: &[&str],
        field: &Field<'_>,
        outcome: &mut Outcome,
    ) -> Result<Vec<Action>> {
        let current = lacking.is_empty().then_some(node);
        outcome.found += 1;
        if !self.patch.condition.holds(resource, current) {
            return Ok(Vec::new());
        }
        outcome.places += 1;
        if self.operation == Operation::Remove {
            return Ok(removal::actions(node, resource, field.file.is_some()));
        }
        let place = current.map(|node| Place {
            node,
            outer: field.nearest,
        });
        let new = self.render(&Scope {
            current: Current::Place(place),
            ..scope
        })?;
        if self.operation == Operation::Add {
            outcome.to_add.push(new);
            return Ok(Vec::new());
        }
        outcome.is_secret |= new.is_secret;
        let mut writer = self.writer(scope.resources, resource, scope.diagnostics);
        match current {
            Some(old) => writer.write(old, &new.value, field)?,
            None => writer.write_new(node, lacking, &new.value, field)?,
        }
        Ok(writer.actions)
    }
}

/// The keys of the steps that a node lacks. `None` if one of them is an element, which a path never makes.
fn keys_to_make<'s>(node: Node<'_>, lacking: &'s [Step]) -> Option<Vec<&'s str>> {
    let mut keys = Vec::new();
    for (index, step) in lacking.iter().enumerate() {
        let is_key = matches!(step, Step::Key(_)) || index == 0 && node.kind() == Kind::Map;
        keys.push(step.key().filter(|_| is_key)?);
    }
    Some(keys)
}
