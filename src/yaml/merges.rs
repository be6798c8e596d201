//! `<<` keys that an edit has made untrue. Such a map gets the merged entries as its own, and loses the `<<`.

use super::slots::flag;
use super::{Kind, Node, NodeId, Tree};

impl Tree {
    /// Call this before `value` loses its key, which a merged map would bring back.
    pub(super) fn keep_out_of_merge(&mut self, value: NodeId) {
        let value = self.node(value);
        let Some(map) = value.parent().filter(|map| map.has(flag::MERGING)) else {
            return;
        };
        let merge = map.linked().find(|member| member.has(flag::MERGE));
        if let Some(merge) = merge.filter(|merge| merge.brings(value.key_text())) {
            self.write_out(merge.id());
        }
    }

    /// Writes out each merge that would print an outdated value, or undo an edit. Says whether there was one.
    pub(super) fn write_out_stale_merges(&mut self) -> bool {
        let mut stale = self.merges.clone();
        stale.retain(|merge| self.node(*merge).is_stale_merge());
        for merge in &stale {
            self.write_out(*merge);
        }
        !stale.is_empty()
    }

    fn write_out(&mut self, merge: NodeId) {
        let Some(map) = self.node(merge).parent() else {
            return;
        };
        let is_merge = |member: Node<'_>| {
            member.id() == merge || member.has(flag::DUPLICATE) && member.key() == Some("<<")
        };
        let members: Vec<_> = map
            .linked()
            .map(|member| (member.id(), is_merge(member), member.has(flag::INHERITED)))
            .collect();
        let map = map.id();
        for (member, is_merge, is_inherited) in members {
            if is_merge || is_inherited {
                self.mark(member, if is_merge { flag::REMOVED } else { 0 });
            }
        }
        *self.flags_mut(map) &= !flag::MERGING;
        self.thinned.insert(map);
    }
}

impl<'t> Node<'t> {
    /// For the value of a `<<` key, the maps that it merges.
    fn donors(self) -> Vec<Self> {
        if self.kind() == Kind::List {
            self.children().collect()
        } else {
            vec![self]
        }
    }

    fn brings(self, key: &str) -> bool {
        self.donors().iter().any(|donor| donor.get(key).is_some())
    }

    fn is_stale_merge(self) -> bool {
        let Some(map) = self
            .parent()
            .filter(|map| map.is_changed() && map.has(flag::MERGING))
        else {
            return false;
        };
        // An anchor has changed, so the alias would be printed with the values that the anchor had.
        if self.is_changed() {
            return true;
        }
        let is_spelled_here =
            !self.has(flag::ALIAS) && self.donors().iter().any(|donor| !donor.has(flag::ALIAS));
        let mut edited = map.entries().filter(|(_, value)| value.is_changed());
        edited.any(|(key, value)| match value.has(flag::INHERITED) {
            true => is_spelled_here,
            // To kubectl a `<<` wins over the keys before it.
            false => value.id() < self.id() && self.brings(key),
        })
    }
}
