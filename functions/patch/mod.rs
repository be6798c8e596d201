//! krm-patch: set, merge, default, remove and add, in every pod, custom kind and embedded file.

mod config;
mod step;

pub use config::Patcher;

/// The binary.
pub fn main() -> std::process::ExitCode {
    crate::runner::main::<Patcher>()
}
