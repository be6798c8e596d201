//! Errors and warnings, collected so that one run reports them all.
//!
//! A message names places and variables, never values. The runner masks the secrets in whatever is shown. The few
//! messages that must quote a field's text pass it through [`Diagnostics::masked`], which hides the other values from the
//! environment and from files too.

mod code;
mod collector;
mod problem;
mod wording;

pub use code::Code;
pub use collector::{Diagnostics, MASK, Private, Severity};
pub use problem::{Problem, ResourceRef, Result};
pub use wording::{escape_controls, listed, nearest};
