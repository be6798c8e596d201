//! The messages of a whole command, for a terminal, a log or another program.

mod collection;
mod finding;
mod formats;
mod terminal;

pub use collection::Findings;
pub use formats::Format;
