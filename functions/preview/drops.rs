//! The fields that a copy does not keep: what the cluster has added, backups, and marks that would outlast it.

use foldhash::HashMap;

use super::treatments::Treatments;
use crate::catalog::{Condition, Dropped};
use crate::diagnostics::Result;
use crate::graph::{Graph, ObjectId};
use crate::path::Writes;
use crate::resource::{Edit, Reason, Resources};
use crate::yaml::{Kind, Node, NodeId};

#[derive(Default)]
pub struct Drops {
    fields: Vec<NodeId>,
    covered: Writes,
    /// Lists with commas that lose some of their words, with what is left.
    shortened: Vec<(NodeId, String)>,
    /// The items that lose their backups.
    pub without_backups: Vec<ObjectId>,
}

impl Drops {
    pub fn find(graph: &Graph<'_>, treatments: &Treatments) -> Self {
        let mut drops = Self::default();
        for (id, item) in graph
            .objects
            .items()
            .filter(|(id, _)| treatments.is_copied(*id))
        {
            let root = item.resource.0;
            let mut gone = outside_owners(graph, treatments, id);
            for row in item.facts.entries().flat_map(|entry| &entry.drops) {
                for field in row.path.fields(root) {
                    if row.when.holds(&Condition::default(), field, root)
                        && drops.takes_whole(row, field)
                    {
                        gone.push(field);
                        drops.without_backups.extend(row.is_backup.then_some(id));
                    }
                }
            }
            drops.add(&gone);
        }
        drops.without_backups.dedup();
        drops
    }

    /// Notes what is left of a field that only loses words.
    fn takes_whole(&mut self, row: &Dropped, field: Node<'_>) -> bool {
        if row.words.0.is_empty() {
            return true;
        }
        let (gone, left): (Vec<_>, Vec<_>) = field
            .text()
            .split(',')
            .partition(|word| row.words.has(word.trim()));
        if !gone.is_empty() && !left.is_empty() {
            self.shortened
                .push((field.id(), left.join(",").trim().to_owned()));
        }
        left.is_empty()
    }

    /// A list, or a map of annotations, that loses all its members goes as a whole.
    fn add(&mut self, fields: &[Node<'_>]) {
        let mut by_holder: HashMap<_, Vec<_>> = HashMap::default();
        for field in fields.iter().filter(|field| self.covered.add(field.id())) {
            by_holder
                .entry(field.parent().map(Node::id))
                .or_default()
                .push(field);
        }
        for members in by_holder.values() {
            let holder = members[0].parent().filter(|holder| {
                holder.kind() == Kind::List || holder.key() == Some("annotations")
            });
            match holder.filter(|holder| holder.children().count() == members.len()) {
                Some(holder) => self.fields.push(holder.id()),
                None => self.fields.extend(members.iter().map(|member| member.id())),
            }
        }
    }

    /// Whether the node, or something around it, is dropped.
    pub fn cover(&self, node: Node<'_>) -> bool {
        self.covered.cover(node)
    }

    pub fn apply(&self, copy: &mut Resources) -> Result<()> {
        for field in &self.fields {
            copy.apply(Edit::remove(*field, Reason::Copy))?;
        }
        for (field, text) in &self.shortened {
            copy.apply(Edit::set(*field, text.as_str(), Reason::Copy))?;
        }
        Ok(())
    }
}

/// The owners that the copy does not have. The garbage collector would delete an object whose owner it cannot find.
fn outside_owners<'t>(graph: &Graph<'t>, treatments: &Treatments, id: ObjectId) -> Vec<Node<'t>> {
    let owners = graph
        .objects
        .get(id)
        .resource
        .0
        .dig(&["metadata", "ownerReferences"]);
    let mut outside: Vec<_> = owners.into_iter().flat_map(Node::children).collect();
    outside.retain(|owner| {
        let mut edges = graph
            .edges_from(id)
            .iter()
            .filter(|edge| owner.get("name").map(Node::id) == Some(edge.field));
        !edges.any(|edge| {
            edge.reach
                .objects()
                .iter()
                .any(|target| treatments.is_copied(graph.objects.item_of(*target)))
        })
    });
    outside
}
