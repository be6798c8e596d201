//! Applies the entries in turn. Each is planned for all its resources before any of them changes.

use std::sync::Arc;

use indexmap::IndexSet;

use super::adding::{Items, home_of};
use super::config::{Operation, Patch};
use super::entry::{Entry, Outcome, Rendered};
use super::typing::Field;
use crate::changes::Renames;
use crate::checks::dangling;
use crate::diagnostics::{Diagnostics, Result};
use crate::graph::UserRules;
use crate::path::Action;
use crate::resource::{Reason, Resources};
use crate::variables::{Current, Memo, Scope, Variables};
use crate::yaml::NodeId;

/// Applies the `patches` of a config. `rules` are its `references`.
pub fn apply(
    patches: &[Patch],
    variables: &mut Variables<'_>,
    rules: &UserRules,
    resources: &mut Resources,
    diagnostics: &Diagnostics,
) -> Result<()> {
    let mut entries = Vec::new();
    for (index, patch) in patches.iter().enumerate() {
        let rule = format!("patches.{index}");
        let entry = checked(patch, &rule, variables, resources, diagnostics);
        entries.extend(
            diagnostics.check(entry.map_err(|problem| problem.within(&rule).config_key(rule))),
        );
    }
    let first_edit = resources.edits().len();
    let mut patching = Patching {
        renames: Renames::new(rules, diagnostics),
        items: None,
        resources,
        diagnostics,
    };
    for mut entry in entries {
        // An entry that has failed leaves its work undone, so the next would only report the echoes.
        if diagnostics.failed() {
            return Ok(());
        }
        variables.refresh(patching.resources);
        patching
            .apply(&mut entry, variables)
            .map_err(|problem| problem.rule(&entry.rule))?;
    }
    patching.renames.finish(resources)?;
    dangling::refuse(resources, first_edit, rules, diagnostics);
    Ok(())
}

/// The entry, if it has one operation and its names are declared.
fn checked<'p>(
    patch: &'p Patch,
    rule: &str,
    variables: &Variables<'_>,
    resources: &Resources,
    diagnostics: &Diagnostics,
) -> Result<Entry<'p>> {
    let (operation, template) = patch.operation()?;
    let memo = Memo::default();
    let scope = scope_for_places(variables, resources, diagnostics, &memo);
    for text in template.iter().flat_map(|template| template.templates()) {
        scope.check(text)?;
    }
    Ok(Entry {
        patch,
        rule: rule.to_owned(),
        operation,
        template,
        constant: None,
    })
}

fn scope_for_places<'a>(
    variables: &'a Variables<'a>,
    resources: &'a Resources,
    diagnostics: &'a Diagnostics,
    memo: &'a Memo,
) -> Scope<'a> {
    Scope {
        current: Current::Place(None),
        ..Scope::new(variables, resources, diagnostics, memo)
    }
}

struct Patching<'a, 'r> {
    resources: &'r mut Resources,
    diagnostics: &'a Diagnostics,
    renames: Renames<'a>,
    /// For `add`. It is kept from one such entry to the next.
    items: Option<Items>,
}

impl Patching<'_, '_> {
    fn apply(&mut self, entry: &mut Entry<'_>, variables: &Variables<'_>) -> Result<()> {
        let memo = Memo::default();
        let scope = scope_for_places(variables, self.resources, self.diagnostics, &memo);
        let rule = Arc::new(entry.rule.clone());
        if entry.operation == Operation::Add && entry.patch.has_no_places() {
            let new = entry.render(&scope)?;
            return self.add(entry, &rule, &new, "");
        }
        let mut templates = entry
            .template
            .iter()
            .flat_map(|template| template.templates());
        if !templates.any(|template| scope.varies(template)) {
            entry.constant = Some(entry.render(&scope)?);
        }

        let mut outcomes = Vec::new();
        for id in selected(entry.patch, self.resources) {
            let resource = self.resources.get(id);
            let outcome = entry.plan(scope, resource);
            outcomes.extend(
                self.diagnostics
                    .check(outcome.map_err(|problem| resource.blame(problem).rule(&entry.rule))),
            );
            if self.diagnostics.must_stop() {
                break;
            }
        }
        if self.diagnostics.failed() {
            return Ok(());
        }
        entry.check_reach(&outcomes, self.resources, self.diagnostics);

        if entry.operation != Operation::Add {
            self.items = None;
        }
        let mut removed_items = Vec::new();
        for Outcome {
            item,
            mut actions,
            is_secret,
            to_add,
            ..
        } in outcomes
        {
            let count = actions.len();
            actions.retain(
                |action| !matches!(action, Action::RemoveWithComment(node) if *node == item),
            );
            if actions.len() < count {
                removed_items.push(item);
            }
            self.edit(item, actions, is_secret, &rule)?;
            for new in to_add {
                let home = home_of(self.resources.get(item)).to_owned();
                self.add(entry, &rule, &new, &home)?;
            }
        }
        if !removed_items.is_empty() {
            self.resources.remove(&removed_items, &Reason::Rule(rule));
        }
        self.renames.follow_names(self.resources)
    }

    fn edit(
        &mut self,
        item: NodeId,
        actions: Vec<Action>,
        is_secret: bool,
        rule: &Arc<String>,
    ) -> Result<()> {
        let earlier_edits = self.resources.tree.journal().len();
        self.renames.apply(actions, rule, item, self.resources)?;
        if is_secret {
            self.resources.tree.conceal_since(earlier_edits);
        }
        Ok(())
    }

    fn add(
        &mut self,
        entry: &Entry<'_>,
        rule: &Arc<String>,
        new: &Rendered,
        home: &str,
    ) -> Result<()> {
        let items = self.items.get_or_insert_with(|| Items::of(self.resources));
        let item = items.find_or_add(
            &new.value,
            home,
            &Reason::Rule(Arc::clone(rule)),
            self.resources,
        )?;
        let resource = self.resources.get(item);
        if !self.resources.is_editable(resource, []) && !resource.0.is_added() {
            return Ok(());
        }
        let mut writer = entry.writer(self.resources, resource, self.diagnostics);
        writer.write(
            resource.0,
            &new.value,
            &Field {
                nearest: resource.0,
                route: Vec::new(),
                file: None,
            },
        )?;
        let actions = writer.actions;
        self.edit(item, actions, new.is_secret, rule)
    }
}

/// The resources that an entry is for.
fn selected(patch: &Patch, resources: &Resources) -> IndexSet<NodeId> {
    let mut found: Vec<_> = patch
        .select
        .iter()
        .flat_map(|selector| selector.find(resources))
        .collect();
    if patch.select.is_empty() {
        found = resources.iter().collect();
    }
    found.retain(|resource| {
        let is_rejected = patch
            .reject
            .iter()
            .any(|selector| selector.matches(resources, *resource));
        !is_rejected && resources.is_editable(*resource, patch.select.iter())
    });
    found.into_iter().map(|resource| resource.id()).collect()
}
