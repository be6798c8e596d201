//! The one way to change a name, a namespace or a host: validate, follow, record.
//!
//! A function builds a graph, asks a [`Rename`] for new names and namespaces, and applies the [`Plan`] that it gives.

mod copying;
mod doubts;
mod follow;
mod hash;
mod hosts;
mod limits;
mod namespaces;
mod old_name;
mod pending_hash;
mod plan;
mod request;
mod validate;

pub use copying::Copying;
pub use follow::Following;
pub use hash::add_hashes;
pub use hosts::{HostRenames, check_host};
pub use limits::{room_for_name, shorten};
pub use old_name::{Hit, Named, OldName};
pub use plan::Plan;
pub use request::Rename;
pub use validate::{WaysOut, check_written_names};
