//! krm-preview: an isolated copy of an app, checked before it is printed.
//!
//! `adjust` applies the config's own changes. `plan` says what becomes of each item, and `passes` turn a clone into
//! the copy. `attempt` does that and checks the result, with the `decisions` that only the user can make.

mod addresses;
mod adjust;
mod attempt;
mod config;
mod counts;
mod decisions;
mod doubts;
mod drops;
mod identity;
mod left_out;
mod passes;
mod plan;
mod remedy;
mod report;
mod set;
mod settings;
mod sharing;
mod step;
mod treatments;
mod unseen;
mod urls;
mod way_out;

pub use config::Preview;
pub use identity::{Identity, IdentityOnly};
pub use settings::LABEL;
pub use urls::urls;

/// The binary.
pub fn main() -> std::process::ExitCode {
    crate::runner::main::<Preview>()
}
