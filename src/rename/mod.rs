//! The one way to change a name, a namespace or a host: validate, follow, record.
//!
//! A function builds a graph, asks a [`Rename`] for new names and namespaces, and applies the [`Plan`] that it gives.
//! The step's [`Record`] gathers the old names, for which the whole output is searched at the end.

mod copying;
mod follow;
mod hash;
mod hosts;
mod limits;
mod namespaces;
mod old_name;
mod pending_hash;
mod plan;
mod policy;
mod question;
mod record;
mod request;
mod taken;
mod validate;

pub use copying::Copying;
pub use follow::Following;
pub use hash::{add_hashes, hash, may_end_in_hash};
pub use hosts::{HostRenames, check_host};
pub use limits::{room_for_name, shorten};
pub use old_name::{Hit, Named, OldName};
pub use plan::{Plan, Splices};
pub use policy::rule_against_host;
pub use question::Question;
pub use record::Record;
pub use request::Rename;
pub use validate::{WaysOut, check_written_names};
