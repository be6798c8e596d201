//! A copy's life in a cluster, through the user's kubectl.
//!
//! Nothing is recorded apart from the objects themselves, so a run that was cut short is mended by running it again.
//! The copy's label says what may be changed. An object's field managers say whether krmkit has applied it.

mod apply;
mod copy;
mod delete;
mod kubectl;
mod object;
mod readiness;
mod update;
mod waiting;

pub use apply::apply;
pub use copy::Copy;
pub use delete::delete;
pub use kubectl::Kubectl;
