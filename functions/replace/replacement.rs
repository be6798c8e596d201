//! Applies one entry: selects the resources, reads the value, and writes it to each field.

use std::sync::Arc;

use indexmap::IndexSet;

use super::config::{Replacement, Target};
use super::deferred_work::DeferredWork;
use super::entry::{Entry, Given};
use super::field::TargetField;
use crate::diagnostics::{Code, Problem, Result};
use crate::path::{Access, Holding, OpenFiles, Plan};
use crate::resource::{Resource, Resources};
use crate::variables::{Encoding, Memo};
use crate::yaml::NodeId;

/// What the targets of one entry share.
struct Pass {
    memo: Memo,
    /// The entry's value, if it is the same everywhere.
    constant: Option<Given>,
    /// What each target selects, unless it does so when its turn comes.
    selections: Vec<Vec<NodeId>>,
}

impl Entry<'_> {
    pub fn apply(&self, deferred: &mut DeferredWork<'_>, resources: &mut Resources) -> Result<()> {
        let pass = self.prepare_in_spite_of(deferred, resources)?;
        for (index, target) in self.replacement.targets.iter().enumerate() {
            let selection = pass
                .selections
                .get(index)
                .cloned()
                .unwrap_or_else(|| self.select(target, resources));
            self.write_target(
                target,
                &format!("{}.targets.{index}", self.rule),
                &selection,
                &pass,
                deferred,
                resources,
            );
            if self.diagnostics.must_stop() {
                return Ok(());
            }
        }
        if self.is_builtin || self.only_renames() {
            Ok(())
        } else {
            deferred.follow_names(resources)
        }
    }

    /// Reads and selects. If the deferred could have made a difference to that, it is worked off, and it is done again.
    fn prepare_in_spite_of(
        &self,
        deferred: &mut DeferredWork<'_>,
        resources: &mut Resources,
    ) -> Result<Pass> {
        let reads_late = self.uses_current()
            && self
                .scope(resources, &Memo::default())
                .has_source_by_current();
        if reads_late || self.has_condition() {
            deferred.close_files(resources);
        }
        let follows = !self.is_builtin;
        if follows
            && (reads_late || !self.only_renames() || !deferred.renames.has_unfollowed_names())
        {
            deferred.follow_names(resources)?;
        }
        let waiting = (follows && deferred.renames.has_unfollowed_names())
            .then(|| deferred.renames.waiting(resources));
        let memo = Memo::with_files(&deferred.files);
        let prepared = self.prepare(&memo, resources);
        let seen = memo.seen();
        let must_follow = waiting.is_some_and(|waiting| match &prepared {
            Ok((_, selections)) => waiting.matters_to(&seen, selections, resources),
            Err(_) => true,
        });
        if !must_follow && !seen.open_file {
            return prepared.map(|(constant, selections)| Pass {
                memo,
                constant,
                selections,
            });
        }
        deferred.close_files(resources);
        if must_follow {
            deferred.follow_names(resources)?;
        }
        let memo = Memo::with_files(&deferred.files);
        self.prepare(&memo, resources)
            .map(|(constant, selections)| Pass {
                memo,
                constant,
                selections,
            })
    }

    /// The `constant` and the `selections` of a pass. Afterwards `memo` has every value that the entry will need.
    fn prepare(
        &self,
        memo: &Memo,
        resources: &Resources,
    ) -> Result<(Option<Given>, Vec<Vec<NodeId>>)> {
        let Replacement {
            source,
            template,
            targets,
            ..
        } = self.replacement;
        let scope = self.scope(resources, memo);
        if let Some(template) = template {
            scope.check(template)?;
        }
        let varies = source.iter().any(|source| scope.is_related(source))
            || template.iter().any(|template| scope.varies(template));
        let constant = if varies {
            None
        } else {
            Some(self.value(&scope)?)
        };

        // kustomize selects for each target as its turn comes, when earlier ones may have changed names and labels.
        let mut selections = Vec::new();
        if varies || !self.is_builtin {
            selections = targets
                .iter()
                .map(|target| self.select(target, resources))
                .collect();
        }
        if varies {
            for id in selections.iter().flatten() {
                scope
                    .at(resources.get(*id))
                    .read_ahead(source.as_ref(), template.as_ref());
            }
        }
        Ok((constant, selections))
    }

    fn write_target(
        &self,
        target: &Target,
        rule: &str,
        selection: &[NodeId],
        pass: &Pass,
        deferred: &mut DeferredWork<'_>,
        resources: &mut Resources,
    ) {
        let is_optional = target.options.optional;
        if selection.is_empty() {
            if !is_optional {
                let problem =
                    Problem::new(format!("{rule}: no resource is selected")).config_key(rule);
                let mistake = target
                    .select
                    .iter()
                    .find_map(|selector| selector.mistake(resources));
                let help = "check `select` and `reject`, whose keys are regexes for the whole value; or say options.optional: true";
                self.diagnostics.matches_nothing(problem, mistake, help);
            }
            return;
        }
        let shared_rule = Arc::new(rule.to_owned());
        let mut matched = vec![false; target.field_paths.len()];
        for id in selection {
            for (path, matched) in target.field_paths.iter().zip(&mut matched) {
                let files = &deferred.files;
                if !files.is_empty()
                    && path
                        .nodes(resources.get(*id).0)
                        .any(|field| files.any_within(field))
                {
                    deferred.close_files(resources);
                }
                let scope = self.scope(resources, &pass.memo).at(resources.get(*id));
                let options = &target.options;
                let constant = pass.constant.as_ref();
                let secret_fields = Vec::new();
                let mut field = TargetField {
                    entry: self,
                    rule,
                    options,
                    path,
                    scope,
                    constant,
                    matched,
                    secret_fields,
                };
                let plan = plan(&mut field, resources.get(*id), &deferred.files);
                let secrets = field.secret_fields;
                if let Err(problem) = plan.and_then(|plan| {
                    deferred.apply(plan, secrets, *id, &shared_rule, path, resources)
                }) {
                    *matched = true;
                    self.diagnostics.error(
                        resources
                            .get(*id)
                            .blame(problem)
                            .field(path.to_string())
                            .rule(rule),
                    );
                }
                if self.diagnostics.must_stop() {
                    return;
                }
            }
        }
        for (path, _) in target
            .field_paths
            .iter()
            .zip(matched)
            .filter(|(_, matched)| !matched && !is_optional)
        {
            let problem = Problem::new(format!(
                "{rule}: {} matches nothing in the selected resources",
                **path
            ))
            .help("check the path, and the pattern if there is one");
            self.diagnostics
                .warn(Code::MatchesNothing, problem.config_key(rule));
        }
    }

    fn select(&self, target: &Target, resources: &Resources) -> Vec<NodeId> {
        let mut selected = IndexSet::new();
        for selector in target.select.iter() {
            let mut found: Vec<_> = selector.find(resources).collect();
            if self.is_builtin {
                found.extend(selector.find_by_earlier_kind(resources));
            }
            found.retain(|resource| {
                resources.is_editable(*resource, [selector])
                    && !self.rejects(target, resources, *resource)
            });
            selected.extend(found.into_iter().map(Resource::id));
        }
        selected.into_iter().collect()
    }

    /// As in kustomize, an entry's identity keys and its label keys each reject on their own.
    fn rejects(&self, target: &Target, resources: &Resources, resource: Resource<'_>) -> bool {
        let mut by_one_part = false;
        for reject in target.reject.iter() {
            if !reject.condition.is_empty() {
                // kustomize has no `where`, so with it all the keys count together.
                if reject.matches(resources, resource) {
                    return true;
                }
                continue;
            }
            let by_identity = reject.has_identity()
                && (reject.matches_identity(resources, resource)
                    || self.is_builtin && reject.matches_earlier_kind(resource));
            let by_labels = reject.has_labels() && reject.matches_labels(resource);
            if (by_identity || by_labels) && reject.matches(resources, resource) {
                return true;
            }
            by_one_part |= by_identity || by_labels;
        }
        if by_one_part && !self.is_builtin {
            let cause = "rejected by only one part of a `reject` entry: as in kustomize, its identity keys and its \
                         label keys each reject on their own";
            let problem = Problem::new(cause).help("if that is meant, write them as two entries");
            self.diagnostics
                .warn(Code::PartialReject, resource.blame(problem).rule(self.rule));
        }
        by_one_part
    }
}

fn plan(field: &mut TargetField<'_>, resource: Resource<'_>, files: &OpenFiles) -> Result<Plan> {
    let path = field.path;
    let options = field.options;
    field.check_secret_file(resource)?;
    let holding = if options.encoding == Some(Encoding::Base64) {
        resource.base64_holding()
    } else {
        Holding::Plain
    };
    let access = Access {
        create: options.create,
        holding,
        files: Some(files),
    };
    let mut plan = path.plan(resource.0, access, &mut |site| field.write(resource, site))?;
    if let Some(missing) = plan.missing.take().filter(|_| !options.optional) {
        return Err(missing.help(
            "say options.optional: true to pass over it, or options.create: true to make it, or narrow `select`",
        ));
    }
    let actions = plan
        .actions
        .into_iter()
        .map(|action| field.conform(resource, action))
        .collect::<Result<_>>()?;
    Ok(Plan { actions, ..plan })
}
