//! Who points at whom, as data that is built before anything is written.
//!
//! `objects` indexes the items and what controllers make of them. An [`Edge`] leads from a field, or from a span in a
//! string, to some of those objects, and a [`LabelEdge`] from a selector. One file finds each sort of edge: `by_name`,
//! `by_annotation`, `by_labels`, and `resolve` for what `mentions/` reads in a string. `scan` puts them to each item.

mod build;
mod by_annotation;
mod by_labels;
mod by_name;
mod by_spelling;
mod by_variable;
mod context;
mod edge;
mod items;
mod made;
mod object;
mod objects;
mod options;
mod outline;
mod outside;
mod picked;
mod public_suffixes;
mod referrer;
mod repeats;
mod resolve;
mod routes;
mod scan;
mod selectors;
mod served;
mod served_by_key;
mod target;
mod user_rules;

pub use build::Graph;
pub use by_labels::LabelEdge;
pub use by_name::{NameField, visit_name_fields};
pub use context::{Context, visit_strings};
pub use edge::{Edge, Link, NamespaceSlot, PossibleReference, Reach, Text, WantedTarget};
pub use object::{Making, Object, ObjectId};
pub use objects::{Lookup, Objects, Place};
pub use options::{Former, Needs, Options, OtherSide, Unseen};
pub use outline::{Claimed, Labelled, Outline};
pub use outside::{Destination, OutsideAddress, Store};
pub use picked::{Picked, Sieve};
pub use public_suffixes::{has_public_suffix, registered_domain};
pub use repeats::check_repeats;
pub use routes::{ANY_HOST, Route};
pub use selectors::terms;
pub use served::{Served, served_hosts};
pub use served_by_key::doubtful_hosts;
pub use user_rules::{NameReference, UserRules};
