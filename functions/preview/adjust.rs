//! The config's own changes. They are made to the original's names, so whatever they mention follows into the copy.

use super::config::Preview;
use super::passes::mirror;
use super::plan::Plan;
use super::settings::{Settings, mistake};
use super::treatments::Treatment;
use super::{addresses, set};
use crate::changes::patches;
use crate::diagnostics::{Diagnostics, Result};
use crate::graph::{Graph, Needs, Options};
use crate::resource::{Reason, Resources};
use crate::variables::{Memo, Scope, Variables};

/// Whether the config has any such change.
pub fn is_wanted(config: &Preview, settings: &Settings) -> bool {
    !config.patches.is_empty()
        || !config.set.is_empty()
        || !config.addresses.is_empty()
        || settings.mirror().is_some()
}

pub fn apply(
    config: &Preview,
    settings: &Settings,
    variables: &mut Variables<'_>,
    options: Options<'_>,
    resources: &mut Resources,
    diagnostics: &Diagnostics,
) -> Result<()> {
    patches::apply(
        &config.patches,
        variables,
        options.rules,
        resources,
        diagnostics,
    )?;
    if diagnostics.failed() {
        return Ok(());
    }
    if let Some(mirror) = settings.mirror() {
        let replaced = mirror::replaced_items(mirror, &Graph::build(resources, options))?;
        resources.remove(&replaced, &Reason::rule("mirror"));
    }

    // Each of these two may edit a field that the other does, so each gets a graph of its own.
    let memo = Memo::default();
    variables.refresh(resources);
    if !config.addresses.is_empty() {
        let needs = Needs::OutsideAddresses;
        let graph = Graph::build(resources, Options { needs, ..options });
        let scope = Scope::new(variables, resources, diagnostics, &memo);
        let splices = addresses::splices(
            &config.addresses,
            &Plan::new(&graph, settings, diagnostics)?,
            &scope,
        )?;
        splices.apply(resources, &Reason::rule("addresses"))?;
    }
    let graph = Graph::build(resources, options);
    let plan = Plan::new(&graph, settings, diagnostics)?;
    for (_, item) in graph.objects.items().filter(|(id, item)| {
        item.resource.0.is_added()
            && plan.written.cover(item.resource.0)
            && plan.treatments.of(*id) == Treatment::LeftOut
    }) {
        let cause = format!(
            "the {} that they add would be the cluster's, and no copy has such an object",
            item.kind
        );
        diagnostics
            .error(mistake("patches", cause).help("create it once, apart from the previews"));
    }
    let edits = set::edits(
        &config.set,
        &plan,
        &Scope::new(variables, resources, diagnostics, &memo),
    )?;
    for edit in edits {
        resources.apply(edit)?;
    }
    Ok(())
}
