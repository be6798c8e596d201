//! Where values come from: the config, the environment, and fields of resources.
//!
//! A [`Scope`] is one place in one resource. Its methods are in one file for each job: `lookup` gives a name its value,
//! `selecting` finds a source's resource, `reading` reads its field, and `evaluate` fills in the config's templates.

mod config_text;
mod declarations;
mod evaluate;
mod file_values;
mod finder;
mod lookup;
mod memo;
mod place;
mod reading;
mod scope;
mod search_result;
mod secret_names;
mod selecting;
mod shell_file;
mod source;
mod values_from;

pub use declarations::{Declarations, Environment, Sources, Variables};
pub use memo::{Memo, Seen};
pub use scope::{CURRENT, Current, Extension, Place, RESOURCE, Scope};
pub use search_result::SearchResult;
pub use selecting::Search;
pub use source::{Encoding, Source, SourceSelector};
