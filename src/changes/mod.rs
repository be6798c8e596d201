//! The changes that more than one function makes.

pub mod images;
pub mod patches;
mod renames;
mod waiting;

pub use renames::Renames;
