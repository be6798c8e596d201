//! The items by what a selector can ask for, so that N rules on N resources do not take N² steps.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

/// One fact about an item.
#[derive(Clone, Copy, Hash)]
pub enum Facet<'a> {
    Kind(&'a str),
    EarlierKind(&'a str),
    /// Today's, or an earlier one.
    Name(&'a str),
    /// Today's, or an earlier one, with `default` for none.
    Namespace(&'a str),
    /// The namespace that it is in, or nothing if it is cluster-scoped.
    Home(&'a str),
    Label(&'a str, &'a str),
    Annotation(&'a str, &'a str),
}

/// An item stays listed under a fact that an edit has made untrue, and facts are known only by their hash. So whatever
/// the index gives must be checked.
#[derive(Default)]
pub(super) struct Index {
    /// How often it has been asked.
    pub questions: usize,
    /// How much of the tree's journal it has seen. `None` until it is built.
    pub seen: Option<usize>,
    /// Positions among the items, in order.
    lists: HashMap<u64, Vec<u32>>,
}

impl Index {
    pub fn add(&mut self, facet: Facet<'_>, position: u32) {
        let list = self
            .lists
            .entry(self.lists.hasher().hash_one(facet))
            .or_default();
        if let Err(place) = list.binary_search(&position) {
            list.insert(place, position);
        }
    }

    pub fn list(&self, facet: Facet<'_>) -> &[u32] {
        self.lists
            .get(&self.lists.hasher().hash_one(facet))
            .map_or(&[], Vec::as_slice)
    }
}

/// The index of some resources, which a question brings up to date though it only reads them.
#[derive(Default)]
pub(super) struct LockedIndex(Mutex<Index>);

impl LockedIndex {
    pub fn lock(&self) -> MutexGuard<'_, Index> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A clone builds its own index, if it is ever asked.
impl Clone for LockedIndex {
    fn clone(&self) -> Self {
        Self::default()
    }
}
