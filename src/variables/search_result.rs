//! The outcome of a search that may come up empty.

use crate::diagnostics::Problem;

/// Finding nothing is not yet an error: a source may be optional, or have a default.
pub enum SearchResult<T> {
    /// It is there.
    Found(T),
    /// It is not, and the problem says why.
    Absent(Problem),
}

impl<T> SearchResult<T> {
    pub(super) fn map<U>(self, change: impl FnOnce(T) -> U) -> SearchResult<U> {
        match self {
            Self::Found(found) => SearchResult::Found(change(found)),
            Self::Absent(problem) => SearchResult::Absent(problem),
        }
    }
}
