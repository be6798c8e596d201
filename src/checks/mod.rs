//! Questions put to a graph. Each gives findings about items of the input, and changes nothing.

mod access;
mod calls;
pub mod copy;
mod crossings;
pub mod dangling;
mod finding;
mod lists;
mod network_policies;
pub mod old_names;
mod overlaps;
mod picture;
pub mod placeholders;
pub mod questions;
pub mod valid;
mod wiring;

pub use calls::{Call, calls};
pub use finding::{Finding, described};
pub use lists::{between_sides, of_input};
pub use picture::draw;
pub use wiring::missing::merged;
