//! The arena, and the read-only view of a node in it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::indexes::Indexes;
use super::slots::{Kind, NONE, Slot, Slots, Style, flag};

/// A node's place in its tree. Parsing one text twice gives the same ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    /// The id as a number, which rises in the order of the source.
    pub fn number(self) -> u32 {
        self.0
    }
}

/// One edit, by the node that it has set, added or removed.
#[derive(Clone, Copy)]
pub enum Change {
    Value(NodeId),
    /// The key of this value has changed.
    Key(NodeId),
}

impl Change {
    /// The value that has changed, or whose key has.
    pub fn node(self) -> NodeId {
        let (Self::Value(id) | Self::Key(id)) = self;
        id
    }
}

/// A stream of documents. Aliases and merge keys are expanded into copies, so every place can be edited on its own.
#[derive(Clone, Default)]
pub struct Tree {
    pub(super) source: Arc<String>,
    pub(super) slots: Slots,
    pub(super) texts: Vec<Arc<str>>,
    /// For each value whose key has a node that is not the slot before it: that node.
    pub(super) key_nodes: foldhash::HashMap<NodeId, NodeId>,
    pub(super) roots: Vec<NodeId>,
    /// Each alias with its anchor, in source order.
    pub(super) aliases: Vec<(NodeId, NodeId)>,
    /// Each value that a map gives again under the same key, after the one that readers see. Inner ones come first.
    pub(super) duplicates: Vec<(NodeId, NodeId)>,
    /// The source is JSON objects one after another, with no `---` between them.
    pub(super) is_json_stream: bool,
    /// The value of each `<<` key that is still to be printed.
    pub(super) merges: Vec<NodeId>,
    /// The nodes that have been given a Secret's value, each with the text that may be shown of it, if that is known.
    pub(super) concealed: HashMap<NodeId, Option<String>>,
    /// Every edit, in order.
    pub(super) journal: Vec<Change>,
    /// How edited scalars are to be written, where that keeps the escapes and folds of the source.
    pub(super) spellings: HashMap<NodeId, String>,
    /// The lists in which an element has moved, and left its comment behind.
    pub(super) uncommented: Vec<NodeId>,
    /// What edited `>` scalars held, so that their lines can be folded in the same places again.
    pub(super) unfolded: HashMap<NodeId, String>,
    /// A block scalar that ends the source with no line break. Any text after it would change its value.
    pub(super) unterminated: Option<NodeId>,
    /// The collections from which something has been removed.
    pub(super) thinned: HashSet<NodeId>,
    /// The removed nodes that take the comment above them along.
    pub(super) taking_comments: HashSet<NodeId>,
    /// The member that was last added at the end of a collection. It spares the next one the way there.
    pub(super) last_added: Option<NodeId>,
    pub(super) last_counted: LastCounted,
    pub(super) indexes: Indexes,
    /// Whether a value has been replaced by a list or map, or one of those by anything.
    pub(super) may_have_reshaped: bool,
    /// How much the data has grown through aliases and edits, in the units of `Tree::spend`.
    pub(super) growth: isize,
}

/// The element of a long list whose index was last asked for. Messages come in order, so the next one counts on from it.
#[derive(Default)]
pub(super) struct LastCounted(Mutex<Option<Counted>>);

#[derive(Clone, Copy)]
struct Counted {
    element: NodeId,
    index: usize,
    /// How many edits the tree had. Another one may have moved the element.
    edits: usize,
}

impl Clone for LastCounted {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The lengths of a tree's lists at one time.
pub(super) struct Progress {
    slots: usize,
    texts: usize,
    aliases: usize,
    duplicates: usize,
    merges: usize,
    growth: isize,
}

impl Tree {
    /// The view of a node of this tree.
    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node { tree: self, id }
    }

    /// The root of each document that is not empty.
    pub fn documents(&self) -> impl Iterator<Item = Node<'_>> {
        self.roots
            .iter()
            .map(|id| self.node(*id))
            .filter(|root| !root.has(flag::REMOVED))
    }

    /// The text that was parsed, which no edit changes.
    pub fn source(&self) -> Arc<String> {
        Arc::clone(&self.source)
    }

    /// Whether the source is JSON objects one after another, which is no YAML.
    pub fn is_json_stream(&self) -> bool {
        self.is_json_stream
    }

    /// Whether that text has `word` anywhere.
    pub fn source_has(&self, word: &str) -> bool {
        memchr::memmem::find(self.source.as_bytes(), word.as_bytes()).is_some()
    }

    /// Every edit so far. Whoever keeps something derived from the tree notes the length, and catches up from there.
    pub fn journal(&self) -> &[Change] {
        &self.journal
    }

    pub(super) fn flags_mut(&mut self, id: NodeId) -> &mut u16 {
        self.slots.flags_mut(id.0)
    }

    /// Says that `child` comes after `last` in a collection, or first.
    #[inline]
    pub(super) fn link(&mut self, collection: NodeId, last: &mut Option<NodeId>, child: NodeId) {
        match last.replace(child) {
            Some(previous) => self.slots.set_next(previous.0, child.0),
            None => self.slots.update(collection.0, |slot| slot.link = child.0),
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, slot: Slot) -> NodeId {
        NodeId(self.slots.push(slot))
    }

    /// How far a reader has come, for `roll_back`.
    pub(super) fn progress(&self) -> Progress {
        let slots = self.slots.len();
        let texts = self.texts.len();
        let aliases = self.aliases.len();
        let duplicates = self.duplicates.len();
        Progress {
            slots,
            texts,
            aliases,
            duplicates,
            merges: self.merges.len(),
            growth: self.growth,
        }
    }

    /// Forgets the nodes of a document or an element that a reader has given up on.
    pub(super) fn roll_back(&mut self, to: Progress) {
        self.slots.truncate(to.slots);
        self.texts.truncate(to.texts);
        self.aliases.truncate(to.aliases);
        self.duplicates.truncate(to.duplicates);
        self.merges.truncate(to.merges);
        self.growth = to.growth;
        self.unterminated = None;
    }

    /// Gives a scalar a text other than the one that its span has.
    pub(super) fn store(&mut self, id: NodeId, text: impl Into<Arc<str>>) {
        let link = self.texts.len() as u32;
        self.texts.push(text.into());
        self.slots.update(id.0, |slot| slot.link = link);
    }
}

/// The children that readers see, from the slot `next` on.
struct Children<'t> {
    tree: &'t Tree,
    next: u32,
}

impl<'t> Iterator for Children<'t> {
    type Item = Node<'t>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<'t>> {
        while self.next != NONE {
            let child = self.tree.node(NodeId(self.next));
            self.next = self.tree.slots.next(self.next);
            if !child.has(flag::HIDDEN) {
                return Some(child);
            }
        }
        None
    }
}

/// A read-only view of one node.
#[derive(Clone, Copy)]
pub struct Node<'t> {
    pub(super) tree: &'t Tree,
    id: NodeId,
}

impl<'t> Node<'t> {
    /// The tree that it is in.
    pub fn tree(self) -> &'t Tree {
        self.tree
    }

    /// What to keep of it while the tree is edited.
    pub fn id(self) -> NodeId {
        self.id
    }

    #[inline(always)]
    pub(super) fn slot(self) -> Slot {
        self.tree.slots.get(self.id.0)
    }

    pub(super) fn style(self) -> Style {
        self.tree.slots.style(self.id.0)
    }

    pub(super) fn has(self, flags: u16) -> bool {
        self.tree.slots.flags(self.id.0) & flags != 0
    }

    pub(super) fn span(self) -> Range<usize> {
        self.slot().span()
    }

    fn at(self, index: u32) -> Option<Self> {
        (index != NONE).then(|| self.tree.node(NodeId(index)))
    }

    /// Its type, as Kubernetes reads it.
    pub fn kind(self) -> Kind {
        self.tree.slots.kind(self.id.0)
    }

    /// Whether the writer has work to do here. A function that asks what it wrote itself keeps its own record.
    pub fn is_changed(self) -> bool {
        self.has(flag::DIRTY)
    }

    /// Whether an edit has made this node, so that the source does not have it.
    pub fn is_added(self) -> bool {
        self.has(flag::ADDED)
    }

    /// Whether an edit has taken this node out.
    pub fn is_removed(self) -> bool {
        self.has(flag::REMOVED)
    }

    /// A scalar as it is spelled, such as `0644`. Empty for a collection.
    #[inline(always)]
    pub fn text(self) -> &'t str {
        match self.tree.slots.text_span(self.id.0) {
            Some(span) => &self.tree.source[span],
            None => self.text_of_any_style(),
        }
    }

    #[inline(never)]
    pub(super) fn text_of_any_style(self) -> &'t str {
        let slot = self.slot();
        let span = slot.span();
        match (slot.link, slot.style) {
            _ if slot.kind.is_collection() => "",
            (NONE, Style::Single | Style::Double) => {
                &self.tree.source[span.start + 1..span.end - 1]
            }
            (NONE, _) => &self.tree.source[span],
            (link, _) => &self.tree.texts[link as usize],
        }
    }

    /// Whether it is null or `{}`, which is what a template that is switched off may print for a document.
    pub fn is_blank(self) -> bool {
        self.kind() == Kind::Null || self.kind() == Kind::Map && self.children().next().is_none()
    }

    /// Its text, if it is a string.
    #[inline]
    pub fn as_str(self) -> Option<&'t str> {
        (self.kind() == Kind::String).then(|| self.text())
    }

    /// Includes the value of a `<<` key, and what has been removed.
    pub(super) fn linked(self) -> impl Iterator<Item = Self> {
        let first = self.at(self.tree.slots.first_child(self.id.0));
        std::iter::successors(first, |child| child.at(child.tree.slots.next(child.id.0)))
    }

    /// The elements of a list, or the values of a map.
    #[inline]
    pub fn children(self) -> impl Iterator<Item = Self> {
        Children {
            tree: self.tree,
            next: self.tree.slots.first_child(self.id.0),
        }
    }

    /// Its place among its parent's children.
    pub fn index(self) -> usize {
        const SHORT: usize = 32;
        let Some(list) = self.parent() else { return 0 };
        if let Some(index) = list
            .children()
            .take(SHORT)
            .position(|element| element.id == self.id)
        {
            return index;
        }
        let edits = self.tree.journal.len();
        let mut last = self
            .tree
            .last_counted
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let from_last = last.filter(|last| last.edits == edits).and_then(|last| {
            let start = self.tree.node(last.element);
            let later = std::iter::successors(Some(start), |element| {
                element.at(element.tree.slots.next(element.id.0))
            });
            let steps = later
                .filter(|element| !element.has(flag::HIDDEN))
                .position(|element| element.id == self.id)?;
            Some(last.index + steps)
        });
        let index = from_last.unwrap_or_else(|| {
            list.children()
                .take_while(|element| element.id != self.id)
                .count()
        });
        *last = (!self.has(flag::HIDDEN)).then_some(Counted {
            element: self.id,
            index,
            edits,
        });
        index
    }

    /// A map's keys with their values. Anything else has none.
    #[inline]
    pub fn entries(self) -> impl Iterator<Item = (&'t str, Self)> {
        let values = Children {
            tree: self.tree,
            next: self.first_value(),
        };
        values.map(|value| (value.key_text(), value))
    }

    /// The slot of a map's first value, or `NONE`.
    #[inline(always)]
    pub(super) fn first_value(self) -> u32 {
        match self.kind() {
            Kind::Map => self.tree.slots.first_child(self.id.0),
            _ => NONE,
        }
    }

    /// The bytes of `text`, for a comparison. They cost less to get.
    #[inline(always)]
    pub(super) fn bytes(self) -> &'t [u8] {
        match self.tree.slots.text_span(self.id.0) {
            Some(span) => &self.tree.source.as_bytes()[span],
            None => self.text_of_any_style().as_bytes(),
        }
    }

    /// The node at the end of these keys.
    pub fn dig(self, keys: &[&str]) -> Option<Self> {
        keys.iter().try_fold(self, |node, key| node.get(key))
    }

    /// The text of the scalar at `keys`, or nothing.
    pub fn text_at(self, keys: &[&str]) -> &'t str {
        self.dig(keys)
            .filter(|node| node.kind() != Kind::Null)
            .map_or("", Self::text)
    }

    /// The list or map that it is in.
    pub fn parent(self) -> Option<Self> {
        self.at(self.tree.slots.parent(self.id.0))
    }

    /// The nearest map that this node is in, past any lists.
    pub fn map_around(self) -> Option<Self> {
        self.ancestors()
            .skip(1)
            .find(|above| above.kind() == Kind::Map)
    }

    /// The key of this node or, for an element, of the list that it is in.
    pub fn nearest_key(self) -> Option<&'t str> {
        self.ancestors().find_map(Self::key)
    }

    /// Calls `visit` for this node or, if it is a list, for each element, in nested lists too.
    pub fn visit_elements(self, visit: &mut dyn FnMut(Self)) {
        if self.kind() != Kind::List {
            return visit(self);
        }
        for element in self.children() {
            element.visit_elements(visit);
        }
    }

    /// This node, then each one around it.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }
}
