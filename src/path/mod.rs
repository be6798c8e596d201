//! One field-path type and one walker, for both of kustomize's spellings.
//!
//! `syntax` parses, `walk` finds where a path stops, and `plan` turns those stops into edits, through embedded
//! documents too. None of them changes the tree: the caller applies the edits.

mod action;
mod bookkeeping;
mod create;

mod files;
mod misses;
mod parts;
mod pattern;
mod plan;
mod quoted;
mod steps;
mod syntax;
mod walk;

pub use action::{Action, Writes};
pub use bookkeeping::{Hidden, is_bookkeeping, keep_bookkeeping, reachable, without_bookkeeping};
pub use files::{Holding, OpenFiles};
pub use parts::Part;
pub use pattern::{Pattern, WholeMatch};
pub use plan::{Access, Plan, Site};
pub use quoted::{Syntax, quoted, unquoted, with_marks};
pub use steps::{Dialect, FieldPath, Step};
pub use syntax::{DottedPath, SlashedPath};
pub use walk::{descend, descend_into};
