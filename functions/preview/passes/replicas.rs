//! `replicas`: a ceiling for the workloads whose pods do not know each other, and for their autoscalers.

use super::super::counts::{number, replicas_of, workload_of};
use super::super::plan::Plan;
use super::super::settings::Settings;
use crate::diagnostics::Result;
use crate::resource::{Edit, Reason, Resources};

pub(super) fn cap(plan: &Plan<'_, '_>, settings: &Settings, copy: &mut Resources) -> Result<()> {
    let Some(most) = settings.replicas else {
        return Ok(());
    };
    for (_, item) in plan
        .copied()
        .filter(|(id, _)| workload_of(plan.graph, *id).is_some())
    {
        let root = item.resource.0;
        for count in replicas_of(item)
            .into_iter()
            .flat_map(|replicas| &replicas.counts)
        {
            let ceiling = most - count.margin;
            let is_written = count
                .path
                .get(root, root)
                .is_some_and(|field| plan.written.cover(field));
            if !is_written
                && number(count, root).is_some_and(|number| number > ceiling)
                && let Some((map, key)) = count.path.slot(root, root)
            {
                copy.apply(Edit::insert(map.id(), key, ceiling, Reason::Copy))?;
            }
        }
    }
    Ok(())
}
