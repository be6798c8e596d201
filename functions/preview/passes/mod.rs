//! The passes that turn a clone of the original into a copy. Each reads the plan, and writes to the clone.

mod config_hash;
mod copier;
mod hosts;
mod labels;
mod marks;
pub mod mirror;
mod namespaces;
pub mod replicas;
pub mod schedules;

pub use copier::{Copier, following};
pub use hosts::takes_domain;
pub use namespaces::put_first;

use super::plan::Plan;
use super::settings::Settings;
use crate::diagnostics::Result;
use crate::resource::Resources;

/// The passes that come after the `Copier` has given the copy its identity.
pub fn finish(
    plan: &Plan<'_, '_>,
    settings: &Settings,
    original: &Resources,
    copy: &mut Resources,
) -> Result<()> {
    schedules::suspend(plan, settings, copy)?;
    replicas::cap(plan, settings, copy)?;
    marks::for_tools(plan, copy)?;
    config_hash::add(plan, original, copy)?;
    mirror::add_stubs(plan, settings, original, copy)?;
    marks::time_to_live(settings, copy)
}
