//! Whatever runs on a schedule is suspended, or it would send the original's mail a second time.

use super::super::config::Schedules;
use super::super::plan::Plan;
use super::super::settings::Settings;
use crate::diagnostics::Result;
use crate::graph::{Object, ObjectId};
use crate::resource::types::Shape;
use crate::resource::{Edit, Reason, Resources};
use crate::yaml::Node;

/// The map and the key of the field that suspends the item.
fn switch<'t>(plan: &Plan<'_, 't>, item: &Object<'t>) -> Option<(Node<'t>, &'static str)> {
    let root = item.resource.0;
    if let Some(field) = item
        .facts
        .entries()
        .find_map(|entry| entry.suspended_by.as_ref())
    {
        return field.slot(root, root);
    }
    // Most operators take after the CronJob.
    let spec = schedule_of_unknown_kind(item)?.parent()?;
    let of_field = plan
        .graph
        .objects
        .resources
        .field_type(item.resource, &[Some("spec"), Some("suspend")]);
    (spec.get("suspend").is_some() || of_field.shape() == Shape::Boolean)
        .then_some((spec, "suspend"))
}

fn schedule_of_unknown_kind<'t>(item: &Object<'t>) -> Option<Node<'t>> {
    let field = item
        .resource
        .0
        .dig(&["spec", "schedule"])
        .filter(|_| item.is_custom && !item.facts.is_known())?;
    (field.text().starts_with('@') || field.text().split(' ').count() >= 5).then_some(field)
}

/// Whether the copy of the item is suspended.
pub fn is_suspended<'t>(plan: &Plan<'_, 't>, settings: &Settings, item: &Object<'t>) -> bool {
    switch(plan, item).is_some_and(|(map, key)| match map.get(key) {
        Some(field) if settings.schedules == Schedules::Run || plan.written.cover(field) => {
            field.text() == "true"
        }
        _ => settings.schedules == Schedules::Suspend,
    })
}

pub(super) fn suspend(
    plan: &Plan<'_, '_>,
    settings: &Settings,
    copy: &mut Resources,
) -> Result<()> {
    for (_, item) in plan
        .copied()
        .filter(|(_, item)| is_suspended(plan, settings, item))
    {
        if let Some((map, key)) = switch(plan, item) {
            copy.apply(Edit::insert(map.id(), key, true, Reason::Copy))?;
        }
    }
    Ok(())
}

/// The copied items that have a schedule and no known way to suspend it, each with that field.
pub fn unstoppable<'t>(plan: &Plan<'_, 't>, settings: &Settings) -> Vec<(ObjectId, Node<'t>)> {
    let mut found = Vec::new();
    for (id, item) in plan
        .copied()
        .filter(|_| settings.schedules == Schedules::Suspend)
    {
        if let Some(field) = schedule_of_unknown_kind(item)
            && switch(plan, item).is_none()
        {
            found.push((id, field));
        }
    }
    found
}
