//! Which object of a copy stands for which of the original.

use foldhash::{HashMap, HashSet};

use crate::graph::{Graph, Object, ObjectId};
use crate::yaml::{Node, NodeId};

/// What an object has in common with its copy, whose tree is a clone of the original's: its item's root and, if it
/// is made, what tells it from the others that this item makes.
#[derive(PartialEq, Eq, Hash)]
struct Origin<'a> {
    root: NodeId,
    kind: &'a str,
    given_at: Option<NodeId>,
    derived: Option<(&'a str, &'a str)>,
}

impl<'a> Origin<'a> {
    fn of(object: &'a Object<'_>) -> Self {
        let derivation = object.making.and(object.derivation.as_ref());
        Self {
            root: object.resource.id(),
            kind: object.kind,
            given_at: object.making.and_then(|making| making.given_at),
            derived: derivation.map(|derivation| (&*derivation.before, &*derivation.after)),
        }
    }
}

/// Two graphs, and the ways between them.
pub struct Comparison<'a, 't> {
    /// The original alone.
    pub before: &'a Graph<'t>,
    /// The copy as the input, with the original as its other side.
    pub after: &'a Graph<'t>,
    /// For each object of `before`: itself in `after`, and its copy there.
    forward: Vec<(ObjectId, Option<ObjectId>)>,
    /// For each object of `after`: the object of `before` that it is, or is the copy of.
    backward: Vec<Option<ObjectId>>,
    /// The items of `before` that the copy neither has nor uses.
    dropped: HashSet<ObjectId>,
}

impl<'a, 't> Comparison<'a, 't> {
    /// Pairs the objects.
    pub fn new(before: &'a Graph<'t>, after: &'a Graph<'t>, dropped: HashSet<ObjectId>) -> Self {
        let origins: HashMap<_, _> = before
            .objects
            .iter()
            .map(|(id, object)| (Origin::of(object), id))
            .collect();
        let mut forward: Vec<_> = before.objects.iter().map(|(id, _)| (id, None)).collect();
        let mut backward = Vec::new();
        for (id, object) in after.objects.iter() {
            let old = origins.get(&Origin::of(object)).copied();
            match old {
                Some(old) if object.is_input() => forward[old.index()].1 = Some(id),
                Some(old) => forward[old.index()].0 = id,
                None => {}
            }
            backward.push(old);
        }
        // What the config has added to the copy is not in the original.
        for (id, (original, copy)) in before.objects.iter().map(|(id, _)| id).zip(&mut forward) {
            if backward.get(original.index()) != Some(&Some(id))
                || after.objects.get(*original).is_input()
            {
                *original = copy.unwrap_or(*original);
            }
        }
        for (id, object) in before.objects.iter() {
            // One item may make two objects that nothing tells apart.
            forward[id.index()] = forward[origins[&Origin::of(object)].index()];
        }
        Self {
            before,
            after,
            forward,
            backward,
            dropped,
        }
    }

    /// An object of `before`, as the original's in `after`.
    pub fn original(&self, old: ObjectId) -> ObjectId {
        self.forward[old.index()].0
    }

    /// The copy of an object of `before`, if it has one.
    pub fn copy(&self, old: ObjectId) -> Option<ObjectId> {
        self.forward[old.index()].1
    }

    /// What the copy has to reach where the original reached this object of `before`.
    pub fn counterpart(&self, old: ObjectId) -> ObjectId {
        self.copy(old).unwrap_or(self.original(old))
    }

    /// The object of `before` that an object of `after` is, or is the copy of.
    pub fn old(&self, id: ObjectId) -> Option<ObjectId> {
        self.backward[id.index()]
    }

    /// Each copied item of `before` that will be deployed, with its copy.
    pub fn pairs(&self) -> impl Iterator<Item = (ObjectId, ObjectId)> {
        let items = self
            .before
            .objects
            .items()
            .filter(|(_, item)| item.is_deployed());
        items.filter_map(|(old, _)| Some((old, self.copy(old)?)))
    }

    /// Whether an object of `after` is the original's, and has no copy.
    pub fn is_shared(&self, id: ObjectId) -> bool {
        self.old(id).is_some_and(|old| self.copy(old).is_none())
    }

    /// Whether the copy does without an item of `before`, as it does without an alert.
    pub fn is_dropped(&self, old: ObjectId) -> bool {
        self.dropped.contains(&old)
    }

    /// Whether an object of `after` is a copy in another namespace than its original.
    pub fn is_moved(&self, id: ObjectId) -> bool {
        self.old(id)
            .is_some_and(|old| self.before.objects.get(old).home != self.after.objects.get(id).home)
    }

    /// The original's namespaces that the copy has left, as far as they are known.
    pub fn left_namespaces(&self) -> HashSet<&'t str> {
        let moved = self
            .pairs()
            .filter(|(_, copy)| self.is_moved(*copy))
            .map(|(old, _)| self.before.objects.get(old));
        moved
            .filter(|item| !item.is_home_guessed)
            .map(|item| item.home)
            .collect()
    }

    /// Whether an object of `before` has a copy with another name.
    pub fn is_renamed(&self, old: ObjectId) -> bool {
        self.copy(old).is_some_and(|copy| {
            self.after.objects.get(copy).name != self.before.objects.get(old).name
        })
    }

    /// A field of the original, in the copy. `None` if the copy lacks it.
    pub fn field(&self, id: NodeId) -> Option<Node<'t>> {
        let node = self.after.objects.resources.tree.node(id);
        if node.ancestors().any(Node::is_removed) {
            None
        } else {
            Some(node)
        }
    }

    /// What a message calls an object of `before`.
    pub fn described(&self, old: ObjectId) -> String {
        crate::checks::finding::described(&self.before.objects, old)
    }
}
