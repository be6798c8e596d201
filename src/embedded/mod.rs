//! Documents and base64 held in strings.
//!
//! Every format opens as a tree, so one walker and one set of edits serve them all.

pub mod base64;
mod digest;
mod document;
mod dotenv;
mod ini;
mod insertion;
mod lines;
mod position;
mod properties;
mod quoting;
pub mod sops;
mod spelling;
mod text;
mod toml;

pub use digest::sha256_hex;
pub use document::{Document, Format, Written};
pub use insertion::{Fitted, Insertions, Unfit};
pub use spelling::{Part, parts_between};
pub use text::spliced;
