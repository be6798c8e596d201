//! Questions put to a graph. Each gives findings about items of the input, and changes nothing.

mod access;
mod calls;
pub mod copy;
mod crossings;
pub mod dangling;
mod duplicates;
mod finding;
mod keys;
mod leftovers;
mod lists;
mod missing;
pub mod old_names;
mod overlaps;
mod picture;
pub mod placeholders;
mod ports;
pub mod questions;
pub mod valid;
mod variables;

pub use calls::{Call, calls};
pub use finding::{Finding, described};
pub use lists::{between_sides, of_input};
pub use picture::draw;
