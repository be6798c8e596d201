//! The faults that one set of manifests has by itself. Each file is one check, and `lists.rs` runs them.
//!
//! No finding may depend on the order of the input. Where two objects clash, the one whose name sorts later is blamed.

pub mod blocked_calls;
pub mod dead_addresses;
pub mod detached_routes;
pub mod duplicates;
mod horizon;
pub mod invalid;
pub mod keys;
pub mod leftovers;
mod mesh;
pub mod missing;
mod near_misses;
pub mod ports;
pub mod rival_routes;
pub mod rivals;
pub mod selections;
pub mod subsets;
pub mod target_ports;
pub mod variables;
