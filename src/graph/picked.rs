//! What a selector picks, in a form that many selectors can share.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;

use super::object::ObjectId;

/// The items that a selector picks, in order.
///
/// A thousand selectors may each pick a thousand pods. So those that are alike share one list, and those that differ
/// only in what they exclude share the list of the rest.
#[derive(Clone)]
pub struct Picked {
    shared: Arc<[ObjectId]>,
    excluded: Option<Arc<[ObjectId]>>,
}

impl Picked {
    pub(super) fn new(mut items: Vec<ObjectId>) -> Self {
        items.sort_unstable();
        items.dedup();
        Self {
            shared: items.into(),
            excluded: None,
        }
    }

    /// The same but for some of its items.
    pub(super) fn without(&self, excluded: Vec<ObjectId>) -> Self {
        let excluded = (!excluded.is_empty()).then(|| Self::new(excluded).shared);
        Self {
            shared: Arc::clone(&self.shared),
            excluded,
        }
    }

    /// The same for the selectors that are alike. A query that reads the items does that once for each key.
    pub fn key(&self) -> *const ObjectId {
        self.excluded.as_ref().unwrap_or(&self.shared).as_ptr()
    }

    /// The items, and perhaps some that are excluded.
    pub fn shared(&self) -> &[ObjectId] {
        &self.shared
    }

    /// Those of the shared list that it does not pick.
    pub fn excluded(&self) -> &[ObjectId] {
        self.excluded.as_deref().unwrap_or(&[])
    }

    /// The items. Those of the input come first.
    pub fn items(&self) -> impl Iterator<Item = ObjectId> {
        self.shared
            .iter()
            .copied()
            .filter(|item| !self.excludes(*item))
    }

    pub fn is_empty(&self) -> bool {
        self.shared.len() == self.excluded().len()
    }

    /// Whether the item is among them.
    pub fn has(&self, item: ObjectId) -> bool {
        self.shared.binary_search(&item).is_ok() && !self.excludes(item)
    }

    fn excludes(&self, item: ObjectId) -> bool {
        self.excluded().binary_search(&item).is_ok()
    }
}

/// Searches what selectors pick, and goes through each shared list once for each test.
pub struct Sieve<K>(HashMap<(*const ObjectId, K), Vec<ObjectId>>);

impl<K> Default for Sieve<K> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<K: Eq + Hash> Sieve<K> {
    /// The first item that passes a test. `test_key` has all that the test depends on.
    pub fn first(
        &mut self,
        picked: &Picked,
        test_key: K,
        test: impl Fn(ObjectId) -> bool,
    ) -> Option<ObjectId> {
        let entry = self.0.entry((picked.shared.as_ptr(), test_key));
        let passing = entry.or_insert_with(|| {
            picked
                .shared
                .iter()
                .copied()
                .filter(|item| test(*item))
                .collect()
        });
        passing.iter().copied().find(|item| !picked.excludes(*item))
    }
}
