//! The faults that one set of manifests has by itself. Each file is one check, and `lists.rs` runs them.

pub mod duplicates;
pub mod keys;
pub mod leftovers;
pub mod missing;
pub mod ports;
pub mod variables;
