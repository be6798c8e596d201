//! krm-prefix: a prefix or suffix on list elements, names and host names.

mod affix;
mod config;
mod fields;
mod hosts;
mod names;
mod namespace;
mod pointers;
mod prefixing;
mod step;

pub use config::Prefixer;

/// The binary.
pub fn main() -> std::process::ExitCode {
    crate::runner::main::<Prefixer>()
}
