//! From the paths that the user names to one text of manifests, and from a field in that text back to its file and line.

mod chart;
mod joining;
mod lines;
mod locator;
mod manifests;
mod origins;
mod plain;
mod search;
mod source;

pub use joining::as_one_stream;
pub use lines::Place;
pub use locator::Locator;
pub use manifests::Manifests;
pub use search::{below, check_plain, named_by, nothing_in};
pub use source::{BuildOptions, Source};
