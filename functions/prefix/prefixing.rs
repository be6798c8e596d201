//! What the parts of one run share.

use super::affix::Affixes;
use super::config::Prefixer;
use crate::diagnostics::Diagnostics;

/// A config at work.
pub struct Prefixing<'a> {
    pub config: &'a Prefixer,
    pub affixes: Affixes,
    pub diagnostics: &'a Diagnostics,
    /// The config is of one of kustomize's own kinds.
    pub is_builtin: bool,
}
