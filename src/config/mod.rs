//! A config's way from the tree to its type.

mod any_value;
mod bool_or;
mod deserialize;
mod one_or_more;
mod pairs;
mod snippets;
mod text_or;
mod text_or_bool;
mod where_key;

pub use bool_or::BoolOr;
pub use deserialize::{Fill, Options as ReadOptions, Reading, deserialize, deserialize_with};
pub use one_or_more::OneOrMore;
pub use pairs::{elements_from_pairs, from_pairs, overlay};
pub use snippets::{as_pairs, as_yaml, flow};
pub use text_or::TextOr;
pub use text_or_bool::TextOrBool;
pub use where_key::Tests;
