//! The lossless tree: untouched text is copied, changed nodes are written anew, and each changed item is read back.

mod assign;
mod brackets;
mod cuts;
mod duplicates;
mod edit;
mod emit;
mod error;
mod json_stream;
mod keys;
mod limits;
mod lines;
mod merges;
mod parse;
mod places;
mod quick;
mod read;
mod remove;
mod routes;
pub mod scalar;
mod secrets;
mod slots;
mod splice;
mod tree;
mod unquoted;
mod value;
mod write;

pub(crate) use brackets::add_in_brackets;
pub use cuts::FILE_BREAK;
pub use error::SyntaxError;
pub use limits::{MAX_DEPTH, MAX_INPUT};
pub use lines::LineIndex;
pub(crate) use lines::{line_end, line_start};
pub use slots::Kind;
pub use tree::{Change, Node, NodeId, Tree};
pub use value::Value;
pub use write::Output;
