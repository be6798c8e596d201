//! Where a tree keeps the indexes of its long lists and maps, until its next edit.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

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
pub(super) struct Asked {
    pub times: usize,
    pub index: Option<Arc<Index>>,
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
    /// Lets `change` see what is known of the collection in a slot, for this version of the tree.
    pub fn with(&self, version: u64, slot: u32, by: By, change: impl FnOnce(&mut Asked)) {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if known.version != version {
            known.version = version;
            known.asked = HashMap::default();
        }
        change(known.asked.entry((slot, by)).or_default());
    }
}
