//! What krmkit's binaries share. This library is internal: the binaries are the product, and anything here may change
//! in any release.
#![doc(hidden)]

pub mod catalog;
pub mod changes;
pub mod checks;
pub mod cli;
pub mod config;
pub mod diagnostics;
pub mod embedded;
#[path = "../functions/mod.rs"]
pub mod functions;
pub mod graph;
pub mod mentions;
mod parallel;
pub mod path;
pub mod rename;
pub mod resource;
pub mod runner;
pub mod template;
pub mod variables;
pub mod yaml;
