//! krm-preview: an isolated copy of an app, checked before it is printed.

mod config;
mod copier;
mod hosts;
mod labels;
mod namespaces;
mod refusal;
mod remedy;
mod report;
mod settings;
mod sharing;
mod step;
mod treatments;

pub use config::Preview;

/// The binary.
pub fn main() -> std::process::ExitCode {
    crate::runner::main::<Preview>()
}
