//! How a slot stores its key, in four bytes.

use std::ops::Range;

/// What a slot has of its key. The default is for a node that is in no map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct KeyNote {
    /// How far before the value the key's text starts, or one of the two marks below.
    distance: u8,
    length: u8,
    pub digest: u16,
}

/// The key's node is the slot before the value's.
const NODE_BEFORE: u8 = u8::MAX - 1;
/// The key has got its node later, so the tree has to say where.
const NODE_ELSEWHERE: u8 = u8::MAX;

impl KeyNote {
    /// For a key whose text is in this range, if that is near enough to a value at `start`.
    #[inline(always)]
    pub fn before(start: usize, text: &Range<usize>, digest: u16) -> Option<Self> {
        let distance = u8::try_from(start.checked_sub(text.start)?).ok()?;
        let length = u8::try_from(text.len()).ok()?;
        (1..NODE_BEFORE).contains(&distance).then_some(Self {
            distance,
            length,
            digest,
        })
    }

    pub fn of_node(is_before: bool, digest: u16) -> Self {
        Self {
            distance: if is_before {
                NODE_BEFORE
            } else {
                NODE_ELSEWHERE
            },
            length: 0,
            digest,
        }
    }

    pub fn exists(self) -> bool {
        self.distance != 0
    }

    pub fn has_node_before(self) -> bool {
        self.distance == NODE_BEFORE
    }

    /// The range that `before` was given. `None` if the key has a node of its own.
    #[inline(always)]
    pub fn text(self, start: usize) -> Option<Range<usize>> {
        if self.distance >= NODE_BEFORE {
            return None;
        }
        let start = start - usize::from(self.distance);
        Some(start..start + usize::from(self.length))
    }
}
