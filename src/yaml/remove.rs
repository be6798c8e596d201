//! Takes a key, an element or a document out of the tree. `cuts` finds the text that goes with it.

use super::slots::{Style, flag};
use super::{Change, Node, NodeId, Tree};

impl Tree {
    /// Removes a map's value with its key, a list's element, or a document.
    ///
    /// The comments above and below it stay. Those inside it, and the one that ends its last line, go with it.
    pub fn remove(&mut self, id: NodeId) {
        self.keep_out_of_merge(id);
        self.mark(id, flag::REMOVED);
        self.journal.push(Change::Value(id));
        let Some(parent) = self.node(id).parent() else {
            return;
        };
        let is_pair = parent.style() == Style::Pair;
        let parent = parent.id();
        if is_pair {
            self.mark(parent, flag::REPLACED);
        }
        self.thinned.insert(parent);
    }

    /// As `remove`, but the comment lines that stand right above it, in its column, go too.
    pub fn remove_with_comment(&mut self, id: NodeId) {
        self.taking_comments.insert(id);
        self.remove(id);
    }

    /// Settles how each collection that has lost members is written, once all edits are made.
    pub(super) fn prepare_removals(&mut self) {
        for id in self.thinned.clone() {
            let collection = self.node(id);
            let keeps_text = collection.linked().any(Node::keeps_its_place);
            let has_others = collection.children().next().is_some();
            // Text that a removal brings up to an item could become part of its last block scalar, so that item is
            // read back together with what follows it.
            let members: Vec<_> = collection.linked().collect();
            let exposed: Vec<_> = members
                .windows(2)
                .filter(|pair| pair[1].has(flag::REMOVED))
                .map(|pair| pair[0].id())
                .collect();
            if !keeps_text && has_others && collection.style() != Style::Block {
                self.mark(id, flag::REPLACED);
            }
            for item in exposed {
                *self.flags_mut(item) &= !flag::ITEM;
            }
        }
    }
}

impl Node<'_> {
    /// Whether this member of a collection has text of its own there, which stays.
    pub(super) fn keeps_its_place(self) -> bool {
        !self.has(flag::ADDED | flag::INHERITED | flag::REMOVED)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Removes each node that is spelled `x`, and each map that has the key `gone`.
    fn without_marked(text: &str) -> String {
        fn find(node: Node<'_>, marked: &mut Vec<NodeId>) {
            if node.text() == "x" || node.get("gone").is_some() {
                marked.push(node.id());
            }
            for child in node.children() {
                find(child, marked);
            }
        }
        let mut tree = Tree::parse(text.to_owned()).unwrap();
        let mut marked = Vec::new();
        for root in tree.documents() {
            find(root, &mut marked);
        }
        for id in marked {
            tree.remove(id);
        }
        tree.write().unwrap().to_string()
    }

    #[test]
    fn a_key_or_an_element_goes_and_the_comments_around_it_stay() {
        for (old, new) in [
            (
                "a: 1\n# above\nb: x # own\n# below\nc: 3\n",
                "a: 1\n# above\n# below\nc: 3\n",
            ),
            ("a: x\n# below\nb: 2\n", "# below\nb: 2\n"),
            ("a: 1 # one\r\nb: x\r\n", "a: 1 # one\r\n"),
            ("l:\n- a: x\n  b: 2\n- x\n- 3\n", "l:\n- b: 2\n- 3\n"),
            (
                "m: # why\n  # above\n  a: x\nn: 1\n",
                "m: {} # why\n  # above\nn: 1\n",
            ),
            ("l:\n- x\n- x\n", "l: []\n"),
            ("l:\n- a: x\n", "l:\n- {}\n"),
        ] {
            assert_eq!(without_marked(old), new);
        }
    }

    #[test]
    fn a_flow_collection_loses_one_comma_with_each_member() {
        for (old, new) in [
            ("{a: x, b: 2, c: x}\n", "{b: 2}\n"),
            ("[1, x, x, 4]\n", "[1, 4]\n"),
            ("[x, x]\n", "[]\n"),
            ("{\n  \"a\": 1,\n  \"b\": \"x\"\n}\n", "{\n  \"a\": 1\n}\n"),
            (
                "[\n  1, # one\n  x, # own\n  3, # three\n]\n",
                "[\n  1, # one\n  3, # three\n]\n",
            ),
        ] {
            assert_eq!(without_marked(old), new);
        }
    }

    #[test]
    fn a_document_takes_one_marker_with_it() {
        for (old, new) in [
            ("gone: 1\n---\na: 1\n", "a: 1\n"),
            (
                "a: 1\n---\n# about\ngone: 1\n---\nb: 1\n",
                "a: 1\n---\n# about\nb: 1\n",
            ),
            ("a: 1\n---\ngone: 1\n---\ngone: 2\n", "a: 1\n"),
            (
                "a: 1\n--- {gone: 1}\n---\nb: 1\n",
                "a: 1\n--- \n---\nb: 1\n",
            ),
            ("%YAML 1.1\n---\ngone: 1\n", "%YAML 1.1\n---\n"),
            (
                "%YAML 1.1\n---\ngone: 1\n---\ngone: 2\n",
                "%YAML 1.1\n---\n",
            ),
            ("\u{feff}gone: 1\n---\na: 1\n", "\u{feff}a: 1\n"),
        ] {
            assert_eq!(without_marked(old), new);
        }
    }

    #[test]
    fn neither_an_alias_nor_a_merge_brings_back_what_was_removed() {
        assert_eq!(
            without_marked("a: &a {gone: 1, b: 2}\nc: [*a, 3]\n"),
            "c: [3]\n"
        );
        let mut tree =
            Tree::parse("a: &a {b: 1, c: 2}\nd:\n  <<: *a\n  e: 3 # own\n".to_owned()).unwrap();
        let merged = tree
            .documents()
            .next()
            .unwrap()
            .dig(&["d", "b"])
            .unwrap()
            .id();
        tree.remove(merged);
        assert_eq!(
            tree.write().unwrap().to_string(),
            "a: &a {b: 1, c: 2}\nd:\n  e: 3 # own\n  c: 2\n"
        );
    }

    #[test]
    fn a_block_scalar_does_not_swallow_what_follows_a_removed_item() {
        let mut tree =
            Tree::parse("items:\n- a: |+\n    text\n- b: 1\n\n- c: 1\n- d: 1\n".to_owned())
                .unwrap();
        let items: Vec<_> = tree
            .documents()
            .next()
            .unwrap()
            .get("items")
            .unwrap()
            .children()
            .map(Node::id)
            .collect();
        for item in &items {
            tree.mark_item(*item);
        }
        tree.remove(items[1]);
        let read = Tree::parse(tree.write().unwrap().to_string()).unwrap();
        let data = super::super::Value::from(read.documents().next().unwrap()).to_json();
        assert_eq!(data, r#"{"items":[{"a":"text\n"},{"c":1},{"d":1}]}"#);
    }
}
