//! Where a tree keeps the indexes of its long lists and maps, until its next edit.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

/// An index costs about as much as this many passes, so it is made only after them.
const PASSES: usize = 16;

/// What members are looked up by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum By {
    Key,
    /// The text of this field or, if that is a list, of any of its elements.
    Field(&'static str),
    /// What a dotted path has for the member.
    Step,
    /// The same, among the members that the source has, removed or not.
    StepInSource,
}

/// The slots of the members, by each text that they go by.
pub(super) type Index = HashMap<String, Vec<u32>>;

/// How often one collection has been asked in one way, and its index if it has one.
#[derive(Default)]
struct Asked {
    times: usize,
    index: Option<Arc<Index>>,
}

#[derive(Default)]
struct Known {
    /// The state of the tree for which this holds.
    version: u64,
    asked: HashMap<(u32, By), Asked>,
}

/// The indexes of one tree. A clone starts with none.
#[derive(Default)]
pub(super) struct Indexes(Mutex<Known>);

impl Clone for Indexes {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Indexes {
    /// The index of the collection in a slot, for this version of the tree. `None` until it has been asked for often
    /// enough, and then `build` makes it.
    pub fn of(
        &self,
        version: u64,
        slot: u32,
        by: By,
        build: impl FnOnce() -> Index,
    ) -> Option<Arc<Index>> {
        let mut known = self.lock(version);
        let asked = known.asked.entry((slot, by)).or_default();
        asked.times += 1;
        if asked.index.is_some() || asked.times <= PASSES {
            return asked.index.clone();
        }
        // `build` may need the lock, since an element may be a long map itself.
        drop(known);
        let index = Arc::new(build());
        let mut known = self.lock(version);
        let asked = known.asked.entry((slot, by)).or_default();
        asked.index = Some(Arc::clone(&index));
        Some(index)
    }

    /// Forgets all that is known of another version.
    fn lock(&self, version: u64) -> MutexGuard<'_, Known> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if known.version != version {
            known.version = version;
            known.asked = HashMap::default();
        }
        known
    }
}
