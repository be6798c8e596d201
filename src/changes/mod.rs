//! The changes that more than one function makes.

mod renames;
mod waiting;

pub use renames::Renames;
