//! Lookups in long lists and maps. A ConfigMap may have thousands of keys, and a lookup for each.
//!
//! One that is asked again and again gets an index, which lasts until the next edit.

use std::borrow::Cow;
use std::sync::Arc;

use super::indexes::{By, Index};
use super::{Node, NodeId};

/// A collection with no more members than this is just gone through.
pub(super) const SHORT: usize = 64;

impl<'t> Node<'t> {
    /// The elements whose `field` has this text, or is a list that has it.
    pub fn elements_with(self, field: &'static str, text: &str) -> Vec<Self> {
        self.members_by(By::Field(field), text)
    }

    /// The members that go by this text, in order.
    pub(super) fn members_by(self, by: By, text: &str) -> Vec<Self> {
        if let Some(index) = self.index_by(by) {
            let ids = index.get(text).into_iter().flatten();
            return ids.map(|id| self.tree.node(NodeId(*id))).collect();
        }
        let mut found = Vec::new();
        self.visit_names(by, &mut |name, member| {
            if name == text {
                found.push(member);
            }
        });
        found
    }

    /// `None` while a pass over the members costs less.
    pub(super) fn index_by(self, by: By) -> Option<Arc<Index>> {
        self.linked().nth(SHORT)?;
        let version = self.tree.slots.version();
        self.tree
            .indexes
            .of(version, self.id().0, by, || self.new_index(by))
    }

    fn new_index(self, by: By) -> Index {
        let mut index = Index::default();
        self.visit_names(by, &mut |name, member| {
            let slots = index.entry(name.into_owned()).or_default();
            slots.push(member.id().0);
        });
        index
    }

    /// Calls `visit` for each member, with each text that it goes by.
    fn visit_names(self, by: By, visit: &mut dyn FnMut(Cow<'t, str>, Self)) {
        match by {
            By::Key => {
                for (key, value) in self.entries() {
                    visit(key.into(), value);
                }
            }
            By::Field(key) => {
                for element in self.children() {
                    if let Some(field) = element.get(key) {
                        field.visit_elements(&mut |name| visit(name.text().into(), element));
                    }
                }
            }
            By::Step => {
                for (place, member) in self.children().enumerate() {
                    visit(member.step(place), member);
                }
            }
            By::StepInSource => {
                for (place, member) in self.linked().enumerate() {
                    if !member.is_added() {
                        visit(member.step(place), member);
                    }
                }
            }
        }
    }

    fn step(self, place: usize) -> Cow<'t, str> {
        match self.key() {
            Some(key) => key.into(),
            None => place.to_string().into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::yaml::{Tree, Value};

    const COUNT: usize = 3 * SHORT;

    /// A document that has `line` for each number.
    fn long(line: &str) -> (Tree, NodeId) {
        let lines = (0..COUNT).map(|number| line.replace('#', &number.to_string()));
        let tree = Tree::parse(lines.collect::<String>()).unwrap();
        let root = tree.documents().next().unwrap().id();
        (tree, root)
    }

    #[test]
    fn a_long_map_gives_what_it_has_after_each_edit() {
        let (mut tree, root) = long("k.#: v#\n");
        let values = |tree: &Tree| -> Vec<_> {
            let keys = (0..=COUNT).map(|number| format!("k.{number}"));
            keys.map(|key| tree.node(root).text_at(&[&key]).to_owned())
                .collect()
        };
        let mut wanted: Vec<_> = (0..COUNT).map(|number| format!("v{number}")).collect();
        wanted.push(String::new());
        assert_eq!(values(&tree), wanted);
        assert!(tree.node(root).index_by(By::Key).is_some());

        tree.remove(tree.node(root).get("k.100").unwrap().id());
        wanted[100].clear();
        assert_eq!(values(&tree), wanted);
        let renamed = tree.node(root).get("k.101").unwrap().id();
        tree.rename_key(renamed, "k.100").unwrap();
        wanted.swap(100, 101);
        assert_eq!(values(&tree), wanted);
        tree.insert(root, &format!("k.{COUNT}"), &Value::from("new"))
            .unwrap();
        wanted[COUNT] = "new".to_owned();
        assert_eq!(values(&tree), wanted);
    }

    #[test]
    fn a_long_list_gives_its_elements_by_a_field_and_by_a_path() {
        let (mut tree, root) = long("- {name: n#, tags: [all, t#]}\n");
        for number in 0..COUNT {
            let list = tree.node(root);
            let found = list.elements_with("tags", &format!("t{number}"));
            assert_eq!(found.len(), 1);
            assert_eq!(found[0].text_at(&["name"]), format!("n{number}"));
            assert_eq!(list.elements_with("tags", "all").len(), COUNT);
            let name = list.at_path(&format!("{number}.name")).unwrap();
            assert_eq!(name.text(), format!("n{number}"));
        }
        tree.remove(tree.node(root).at_path("0").unwrap().id());
        let list = tree.node(root);
        assert!(list.elements_with("tags", "t0").is_empty());
        assert_eq!(list.at_path("100.name").unwrap().text(), "n101");
        assert_eq!(list.nearest_to("100.name.gone").text(), "n100");
    }
}
