//! One run: names and kinds first, so that sources find their objects by the final ones, then everything else.

use std::collections::HashSet;

use super::change::Change;
use super::config::Interpolator;
use super::expander::{Expander, Expansion};
use super::notes::Notes;
use super::vars::Vars;
use crate::diagnostics::{Code, Diagnostics, Problem, Result};
use crate::graph::Former;
use crate::path::{Writes, descend_into};
use crate::rename::{WaysOut, check_written_names};
use crate::resource::{Resource, Resources, Selection};
use crate::runner::{Function, Run};
use crate::template::Dialect;
use crate::variables::{Declarations, Memo, Scope, Variables};
use crate::yaml::{Node, NodeId};

impl Function for Interpolator {
    const NAME: &'static str = "interpolate";
    const KIND: &'static str = "Interpolator";
    const FILLS_IN_VALUES: bool = true;
    const ABOUT: &'static str = "Fill in variables such as ${TAG}, from CI, files or other objects";
    const EXAMPLE: &'static str = "env=TAG,BRANCH";
    const MANUAL: &'static str = include_str!("README.md");

    fn declarations(&mut self) -> Option<&mut Declarations> {
        Some(&mut self.variables)
    }

    fn run(self, run: &mut Run<'_>) -> Result<()> {
        if self.variables.is_empty()
            && self.vars.is_empty()
            && !self.inherit
            && run.config.forwarded.is_empty()
        {
            let help = "declare some, as in `env: [CI_PIPELINE_ID]` or `values: {DOMAIN: example.com}`; \
                        `env: [\"*\"]` allows the whole environment";
            return Err(Problem::new(
                "config: no variable is declared, so nothing would be expanded",
            )
            .help(help));
        }
        run.use_crds(&self.crds)?;
        let mut variables = run.variables(&self.variables);
        if run.diagnostics.failed() {
            return Ok(());
        }
        variables.allow_empty = self.allow_empty;
        if self.dialect != Dialect::Krmkit {
            variables.expands_values = false;
            run.diagnostics.keep_tools_results();
        }
        let vars = Vars::gather(&self, run.resources, run.diagnostics);
        let mut selected = self.select(run.resources, run.diagnostics);
        if self.dialect.works_on_text() {
            // Such an object stands in for one in the cluster, whose values are never expanded again.
            for giver in variables
                .givers()
                .filter(|giver| run.resources.get(*giver).is_local_config())
            {
                selected.remove(&giver);
            }
        }
        let mut expansion = Expansion {
            config: &self,
            vars,
            selected,
            done: Writes::default(),
            notes: Notes::new(&self),
        };
        expand_names(&mut expansion, &variables, run)?;
        expand_fields(&mut expansion, &variables, run)?;
        run.left_placeholders = expansion.notes.left.take();
        Ok(())
    }
}

fn expand_names(
    expansion: &mut Expansion<'_>,
    variables: &Variables<'_>,
    run: &mut Run<'_>,
) -> Result<()> {
    let memo = Memo::default();
    let expander = Expander::new(
        expansion,
        Scope::new(variables, run.resources, run.diagnostics, &memo),
    );
    let mut changes = Vec::new();
    let mut former = Former::default();
    for resource in run
        .resources
        .iter()
        .filter(|resource| expansion.selected.contains(&resource.id()))
    {
        let before = changes.len();
        expansion.config.names(&expander, resource, &mut changes);
        if changes.len() > before {
            former.insert(
                resource.id(),
                (resource.name().to_owned(), resource.namespace().to_owned()),
            );
        }
    }
    for change in changes {
        change.apply(run.resources, &mut expansion.done)?;
    }
    if !former.is_empty() {
        let ways_out = WaysOut {
            too_long: "use a shorter value, as in ${NAME:0:40}",
            collision: "give the variables different values",
        };
        check_written_names(run.resources, &former, ways_out, run.diagnostics);
    }
    Ok(())
}

fn expand_fields(
    expansion: &mut Expansion<'_>,
    variables: &Variables<'_>,
    run: &mut Run<'_>,
) -> Result<()> {
    let memo = Memo::default();
    let expander = Expander::new(
        expansion,
        Scope::new(variables, run.resources, run.diagnostics, &memo),
    );
    let mut changes = Vec::new();
    for resource in run
        .resources
        .iter()
        .filter(|resource| expansion.selected.contains(&resource.id()))
    {
        expansion.config.fields(&expander, resource, &mut changes);
    }
    expander.check_sources();
    for change in changes {
        change.apply(run.resources, &mut expansion.done)?;
    }
    Ok(())
}

impl Interpolator {
    fn selection(&self) -> Selection<'_> {
        Selection {
            select: &self.select,
            reject: &self.reject,
        }
    }

    /// The resources to expand. Warns of what in the config reaches none.
    fn select(&self, resources: &Resources, diagnostics: &Diagnostics) -> HashSet<NodeId> {
        self.selection().warn_if_idle(resources, diagnostics);
        let placeholders = resources.catalog().part("placeholders");
        let selected: HashSet<_> = resources
            .iter()
            .filter(|resource| {
                self.selection().includes(resources, *resource, None)
                    && !placeholders.is_disabled_in(resource.0)
            })
            .map(Resource::id)
            .collect();
        for (index, path) in self.field_paths.iter().enumerate() {
            if !selected
                .iter()
                .any(|id| path.nodes(resources.get(*id).0).next().is_some())
            {
                let problem = Problem::new(format!("fieldPaths: {} matches no field", **path))
                    .help("check the path; it must end at or above a string, not inside one");
                diagnostics.warn(
                    Code::MatchesNothing,
                    problem.config_key(format!("fieldPaths.{index}")),
                );
            }
        }
        selected
    }

    /// kustomize finds references by the rename history, so placeholders expand there as in the name.
    fn names(&self, expander: &Expander<'_>, resource: Resource<'_>, changes: &mut Vec<Change>) {
        if !resource.0.may_contain(b'$') {
            return;
        }
        let before = changes.len();
        for node in
            identity(resource).filter(|node| node.text().contains('$') && expander.reaches(*node))
        {
            expander.value(resource, node, changes);
        }
        if self.field_paths.is_empty() || changes.len() > before {
            for node in resource.history() {
                expander.history(resource, node, changes);
            }
        }
    }

    fn fields(&self, expander: &Expander<'_>, resource: Resource<'_>, changes: &mut Vec<Change>) {
        let mut starts: Vec<_> = self
            .field_paths
            .iter()
            .flat_map(|path| path.nodes(resource.0))
            .collect();
        let all: HashSet<NodeId> = starts.iter().map(|start| start.id()).collect();
        let mut seen = HashSet::new();
        starts.retain(|start| {
            seen.insert(start.id())
                && !start
                    .ancestors()
                    .skip(1)
                    .any(|above| all.contains(&above.id()))
        });
        if self.field_paths.is_empty() {
            starts.push(resource.0);
        }
        // Most lists and maps have no placeholder, but in a Secret one may be in the base64.
        let is_secret = resource.is_secret();
        for start in starts {
            descend_into(
                start,
                resource.id(),
                &|node| is_secret || node.may_contain(b'$'),
                &mut |node| {
                    if node.kind().is_collection() {
                        expander.keys(resource, node, changes);
                    } else if expander.may_change(resource, node)
                        && identity(resource).all(|name| name.id() != node.id())
                    {
                        expander.value(resource, node, changes);
                    }
                },
            );
        }
    }
}

fn identity(resource: Resource<'_>) -> impl Iterator<Item = Node<'_>> {
    let fields: [&[&str]; 4] = [
        &["apiVersion"],
        &["kind"],
        &["metadata", "name"],
        &["metadata", "namespace"],
    ];
    fields
        .into_iter()
        .filter_map(move |keys| resource.0.dig(keys))
}
