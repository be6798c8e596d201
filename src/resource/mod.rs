//! Resources: who they are, how they are selected, and what types their fields have.

mod collection;
mod condition;
mod edit;
mod editing;
mod history;
mod index;
mod item;
mod labels;
mod mistakes;
pub mod names;
mod search;
mod selector;
pub mod types;

pub use collection::{Caller, Resources, Role};
pub use condition::Condition;
pub use edit::{Edit, Reason};
pub use history::{History, Lineage};
pub use index::Facet;
pub use item::{
    API_VERSION, FUNCTION_ANNOTATIONS, Resource, is_list, or_default, split_api_version,
};
pub use labels::{LabelSelector, without_source};
pub use selector::{Selection, Selector};
