//! `patches`: entries that set, merge, default, remove or add.
//!
//! `apply` takes each entry through its resources and places. `writer` plans the edits at one place, with `lists` and
//! `removal`, and `typing` gives what is new its type.

mod adding;
mod apply;
mod config;
mod entry;
mod idle;
mod lists;
mod new_value;
mod removal;
mod typing;
mod writer;

pub use apply::apply;
pub use config::Patch;
