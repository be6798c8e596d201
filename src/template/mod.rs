//! The template language: `${NAME}`, the shell's forms and the filters. Values come from a [`Lookup`].

mod dialect;
mod filter;
mod flux_forms;
mod flux_syntax;
mod glob;
mod name;
mod parts;
mod render;
mod shell;
mod sourced_value;
mod syntax;

pub use dialect::Dialect;
pub use name::{Name, NamePattern, name_at, variable_of};
pub use parts::Template;
pub use render::{Lookup, Note, Rendered};
pub use sourced_value::SourcedValue;
pub use syntax::Vocabulary;
