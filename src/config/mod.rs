//! A config's way from the tree to its type.

mod any_value;
mod bool_or;
mod deserialize;
mod pairs;
mod snippets;
mod text_or;

pub use bool_or::BoolOr;
pub use deserialize::{Reading, deserialize, deserialize_with_pairs};
pub use pairs::{elements_from_pairs, from_pairs, overlay};
pub use snippets::{as_pairs, as_yaml, flow};
pub use text_or::TextOr;
