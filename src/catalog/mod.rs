//! What is known about each kind. No other module names a kind of another project.
//!
//! The facts are in `data/<project>.yaml`. Each file is a list of [`Entry`], and docs/catalog.md explains the format.

mod condition;
mod entry;
mod facts;
mod notation;
mod spelling;

pub use condition::{Condition, Nearby};
pub use entry::{
    CatchAll, Claim, Entry, HostForm, Identity, Limit, Made, NameSyntax, Reference, ReferenceForm, Request, Selects,
    Serves,
};
pub use facts::{Facts, Site, all_entries};
pub use notation::{KindName, Kinds, Paths, Words};
pub use spelling::{Pieces, Spelling};
