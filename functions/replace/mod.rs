//! krm-replace: kustomize's replacements, plus self-reference, templates and substrings.

mod config;
mod deferred_work;
mod entry;
mod field;
mod replacement;
mod step;

pub use config::Replacer;

/// The binary.
pub fn main() -> std::process::ExitCode {
    crate::runner::main::<Replacer>()
}
