//! Reads a string, and says which of its words may be names. It knows no object.
//!
//! `files` opens YAML and JSON, and `reader` goes through any other text once, from its start. Each word becomes a
//! [`Mention`], with its position and its key. `certainty` says from those how sure the text makes it that the word is
//! a Service, a namespace or a host. The words that decide this are in `vocabulary.yaml`.

mod address;
mod certainty;
mod command;
mod files;
mod host_signs;
mod keys;
#[cfg(test)]
mod labelled;
mod mention;
mod name;
mod placeholder;
mod position;
mod prose;
mod reader;
mod setting;
mod unescape;
mod url;
mod vocabulary;
mod wanted;

pub use address::{Address, Domain};
pub use certainty::{Certainty, Fit, Rule};
pub use files::read;
pub use mention::{Key, Label, Mention, Position, Qualifier};
pub use name::is_label_byte;
pub use placeholder::Placeholder;
pub use setting::{Setting, walk};
pub use vocabulary::{Meaning, SplitKey, ends_in_any_case};
pub use wanted::Wanted;
