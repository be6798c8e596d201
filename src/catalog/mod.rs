//! What is known about each kind. No other module names a kind of another project.
//!
//! The facts are in `data/<project>.yaml`. Each file is a list of [`Entry`], and docs/catalog.md explains the format.
//! A run owns one [`Catalog`], which adds the run's CRDs to them.

mod condition;
mod copying;
mod entry;
mod facts;
mod files;
mod lookup;
mod notation;
mod sites;
mod spelling;
mod traffic;

pub use condition::{Condition, Nearby};
pub use copying::{Count, Dropped, Fetches, Purpose, Replicas};
pub use entry::{
    CatchAll, Claim, Entry, HostForm, Identity, Limit, Made, NameSyntax, Reference, ReferenceForm,
    Request, Selects, Serves,
};
pub use facts::Facts;
pub use files::{all_entries, knows_kind};
pub use lookup::Catalog;
pub use notation::{KindName, Kinds, Paths, Words};
pub use sites::Site;
pub use spelling::{Pieces, Spelling};
pub use traffic::{Subsets, Takes};
