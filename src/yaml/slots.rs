//! How nodes are stored. Manifests have a node for every 25 bytes or so, which makes a node's size most of the memory.

use std::ops::Range;

use super::key_note::KeyNote;

/// A node's type, as Kubernetes reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Null,
    Bool,
    Int,
    Float,
    String,
    List,
    Map,
}

impl Kind {
    /// Whether it is a list or a map.
    pub fn is_collection(self) -> bool {
        matches!(self, Self::List | Self::Map)
    }

    /// For a message: "a list".
    pub fn described(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool => "a boolean",
            Self::Int => "an integer",
            Self::Float => "a number",
            Self::String => "a string",
            Self::List => "a list",
            Self::Map => "a map",
        }
    }
}

/// How the source spells a node. An edit leaves this alone: the writer needs to know what it replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Plain,
    Single,
    Double,
    Literal,
    Folded,
    Omitted,
    Block,
    Flow,
    /// The map in `[a: b]`, which has no braces.
    Pair,
}

pub(super) mod flag {
    /// This node, or one below it, has changed.
    pub const DIRTY: u16 = 1;
    /// Its text in the source is void.
    pub const REPLACED: u16 = 1 << 1;
    /// It has no text in the source.
    pub const ADDED: u16 = 1 << 2;
    /// A copy of an anchored node, spelled `*name` in the source.
    pub const ALIAS: u16 = 1 << 3;
    /// The value of a `<<` key, hidden from readers.
    pub const MERGE: u16 = 1 << 4;
    /// A copy of an entry that a `<<` key brought in.
    pub const INHERITED: u16 = 1 << 5;
    /// It has a tag that we do not interpret.
    pub const TAGGED: u16 = 1 << 6;
    /// Read back on its own, apart from the document around it.
    pub const ITEM: u16 = 1 << 7;
    /// Hidden from readers. It stays linked, so that the writer can cut out its text.
    pub const REMOVED: u16 = 1 << 8;
    /// A map that has a `<<` key.
    pub const MERGING: u16 = 1 << 9;
    /// The same value once more, under a key that its map has twice.
    pub const DUPLICATE: u16 = 1 << 10;
    /// It has been given a Secret's value.
    pub const SECRET: u16 = 1 << 11;
    /// Readers do not see a node that has one of these.
    pub const HIDDEN: u16 = MERGE | REMOVED | DUPLICATE;
}

pub(super) const NONE: u32 = u32::MAX;

/// One node. A map links its values only, and each of those knows its key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slot {
    pub start: u32,
    pub end: u32,
    pub parent: u32,
    pub next: u32,
    /// A collection's first child, or a scalar's place in `texts`. A scalar without one reads from the source.
    pub link: u32,
    pub kind: Kind,
    pub style: Style,
    pub flags: u16,
}

impl Slot {
    /// A node of the source that has no child, no sibling and no text of its own so far.
    #[inline]
    pub fn new(kind: Kind, style: Style, span: Range<usize>, parent: u32) -> Self {
        Self {
            start: span.start as u32,
            end: span.end as u32,
            parent,
            next: NONE,
            link: NONE,
            kind,
            style,
            flags: 0,
        }
    }

    pub fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A slot and its key in 20 bytes. Most nodes are short, and have their first child, if any, right behind them.
#[derive(Clone, Copy)]
struct Packed {
    /// Where it starts in the source or, if `length` is `WIDE`, the index of its `Wide`.
    start: u32,
    parent: u32,
    next: u32,
    flags: u16,
    length: u8,
    /// From the low bits up: three for the kind, four for the style, and `HAS_CHILD`.
    form: u8,
    key: KeyNote,
}

/// What does not fit there.
#[derive(Clone, Copy)]
struct Wide {
    start: u32,
    end: u32,
    link: u32,
}

const WIDE: u8 = u8::MAX;
const HAS_CHILD: u8 = 1 << 7;
/// The form of each string in JSON.
const QUOTED_STRING: u8 = Kind::String as u8 | (Style::Double as u8) << 3;

/// The slots of one tree, by their index.
#[derive(Clone, Default)]
pub(super) struct Slots {
    packed: Vec<Packed>,
    wide: Vec<Wide>,
    /// How often a slot has been changed.
    version: u64,
}

impl Slots {
    pub fn len(&self) -> usize {
        self.packed.len()
    }

    /// While this stays the same, so does every list and map. A new slot is in none until another links it.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn reserve(&mut self, more: usize) {
        self.packed.reserve(more);
    }

    /// Drops the newest slots, down to `length`.
    pub fn truncate(&mut self, length: usize) {
        self.version += 1;
        self.packed.truncate(length);
    }

    #[inline(always)]
    pub fn push(&mut self, slot: Slot) -> u32 {
        let index = self.packed.len() as u32;
        let packed = self.pack(index, slot, None);
        self.packed.push(packed);
        index
    }

    #[inline(always)]
    pub fn update(&mut self, index: u32, change: impl FnOnce(&mut Slot)) {
        let old = self.packed[index as usize];
        let mut slot = self.get(index);
        change(&mut slot);
        let new = self.pack(index, slot, (old.length == WIDE).then_some(old.start));
        *self.packed_mut(index) = Packed {
            key: old.key,
            ..new
        };
    }

    /// `place` is the index of the `Wide` that the slot has already.
    #[inline(always)]
    fn pack(&mut self, index: u32, slot: Slot, place: Option<u32>) -> Packed {
        let Slot {
            start,
            end,
            parent,
            next,
            link,
            kind,
            style,
            flags,
        } = slot;
        let has_child = kind.is_collection() && link == index + 1;
        let form = kind as u8 | (style as u8) << 3 | if has_child { HAS_CHILD } else { 0 };
        let length = end.wrapping_sub(start);
        if place.is_none() && length < WIDE.into() && (link == NONE || has_child) {
            return Packed {
                start,
                parent,
                next,
                flags,
                length: length as u8,
                form,
                key: KeyNote::default(),
            };
        }
        match place {
            Some(place) => self.wide[place as usize] = Wide { start, end, link },
            None => self.wide.push(Wide { start, end, link }),
        }
        Packed {
            start: place.unwrap_or(self.wide.len() as u32 - 1),
            parent,
            next,
            flags,
            length: WIDE,
            form,
            key: KeyNote::default(),
        }
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> Slot {
        let Packed {
            start,
            parent,
            next,
            flags,
            length,
            form,
            ..
        } = self.packed[index as usize];
        let kind = self.kind(index);
        let style = self.style(index);
        let Wide { start, end, link } = match length {
            WIDE => self.wide[start as usize],
            _ if form & HAS_CHILD == 0 => Wide {
                start,
                end: start + u32::from(length),
                link: NONE,
            },
            _ => Wide {
                start,
                end: start + u32::from(length),
                link: index + 1,
            },
        };
        Slot {
            start,
            end,
            parent,
            next,
            link,
            kind,
            style,
            flags,
        }
    }

    #[inline(always)]
    pub fn kind(&self, index: u32) -> Kind {
        match self.packed[index as usize].form & 0b111 {
            0 => Kind::Null,
            1 => Kind::Bool,
            2 => Kind::Int,
            3 => Kind::Float,
            4 => Kind::String,
            5 => Kind::List,
            _ => Kind::Map,
        }
    }

    #[inline(always)]
    pub fn style(&self, index: u32) -> Style {
        match self.packed[index as usize].form >> 3 & 0b1111 {
            0 => Style::Plain,
            1 => Style::Single,
            2 => Style::Double,
            3 => Style::Literal,
            4 => Style::Folded,
            5 => Style::Omitted,
            6 => Style::Block,
            7 => Style::Flow,
            _ => Style::Pair,
        }
    }

    /// Where the source has the text of a short scalar that is spelled as it reads, as most are. It costs less than `get`.
    #[inline(always)]
    pub fn text_span(&self, index: u32) -> Option<Range<usize>> {
        let Packed {
            start,
            length,
            form,
            ..
        } = self.packed[index as usize];
        let start = start as usize;
        let end = start + usize::from(length);
        match form {
            _ if length == WIDE => None,
            // The plain style is 0, so this form has only a kind, and the scalars' kinds come first.
            _ if form < Kind::List as u8 => Some(start..end),
            QUOTED_STRING => Some(start + 1..end - 1),
            _ => None,
        }
    }

    /// A collection's first child, or `NONE`.
    #[inline(always)]
    pub fn first_child(&self, index: u32) -> u32 {
        let packed = &self.packed[index as usize];
        let kind = self.kind(index);
        match packed.length {
            WIDE if kind.is_collection() => self.wide[packed.start as usize].link,
            _ if packed.form & HAS_CHILD == 0 => NONE,
            _ => index + 1,
        }
    }

    #[inline(always)]
    pub fn start(&self, index: u32) -> usize {
        let packed = &self.packed[index as usize];
        match packed.length {
            WIDE => self.wide[packed.start as usize].start as usize,
            _ => packed.start as usize,
        }
    }

    #[inline(always)]
    pub fn key(&self, index: u32) -> KeyNote {
        self.packed[index as usize].key
    }

    #[inline(always)]
    pub fn set_key(&mut self, index: u32, key: KeyNote) {
        self.packed_mut(index).key = key;
    }

    #[inline(always)]
    pub fn parent(&self, index: u32) -> u32 {
        self.packed[index as usize].parent
    }

    #[inline(always)]
    pub fn next(&self, index: u32) -> u32 {
        self.packed[index as usize].next
    }

    #[inline(always)]
    pub fn flags(&self, index: u32) -> u16 {
        self.packed[index as usize].flags
    }

    #[inline(always)]
    pub fn set_next(&mut self, index: u32, next: u32) {
        self.packed_mut(index).next = next;
    }

    pub fn flags_mut(&mut self, index: u32) -> &mut u16 {
        &mut self.packed_mut(index).flags
    }

    #[inline(always)]
    fn packed_mut(&mut self, index: u32) -> &mut Packed {
        self.version += 1;
        &mut self.packed[index as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_slot_comes_back_as_it_went_in() {
        use {Kind::*, Style::*};
        let mut slots = Slots::default();
        for kind in [Null, Bool, Int, Float, String, List, Map] {
            for style in [
                Plain, Single, Double, Literal, Folded, Omitted, Block, Flow, Pair,
            ] {
                for (length, ahead) in [
                    (0, None),
                    (254, Some(1)),
                    (254, Some(2)),
                    (255, None),
                    (70_000, Some(9)),
                ] {
                    let link = ahead.map_or(NONE, |ahead| slots.len() as u32 + ahead);
                    let slot = Slot {
                        link,
                        flags: flag::ITEM,
                        ..Slot::new(kind, style, 7..7 + length, 3)
                    };
                    let index = slots.push(slot);
                    assert_eq!(slots.get(index), slot);
                    assert_eq!(
                        slots.first_child(index),
                        if kind.is_collection() { link } else { NONE }
                    );
                    let text = match (kind, style) {
                        _ if link != NONE || kind.is_collection() || length >= 255 => None,
                        (_, Plain) => Some(7..7 + length),
                        (String, Double) => Some(8..6 + length),
                        _ => None,
                    };
                    assert_eq!(slots.text_span(index), text);
                    slots.update(index, |slot| (slot.end, slot.link) = (300, NONE));
                    assert_eq!(
                        slots.get(index),
                        Slot {
                            end: 300,
                            link: NONE,
                            ..slot
                        }
                    );
                }
            }
        }
        assert_eq!(size_of::<Packed>(), 20);
    }
}
