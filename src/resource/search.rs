//! Narrows the items down to those that may match, through the index.

use super::index::{Facet, Index};
use super::{Resource, Resources, or_default};
use crate::yaml::Node;

/// So few questions are answered sooner by looking at every item than by building the index.
const FEW_QUESTIONS: usize = 4;

impl Resources {
    /// The items, in order, among which are all that have every one of `facets`.
    pub fn candidates<'f>(&self, facets: impl IntoIterator<Item = Facet<'f>>) -> Vec<Resource<'_>> {
        let mut index = self.index.lock();
        let facets: Vec<_> = facets.into_iter().collect();
        index.questions += usize::from(!facets.is_empty());
        if facets.is_empty() || index.questions <= FEW_QUESTIONS {
            return self.iter().collect();
        }
        self.catch_up(&mut index);
        let mut shortest = facets
            .into_iter()
            .map(|facet| match facet {
                // A cluster-scoped object is found from any namespace.
                Facet::Home(_) => [index.list(facet), index.list(Facet::Home(""))],
                _ => [index.list(facet), &[]],
            })
            .min_by_key(|[a, b]| a.len() + b.len())
            .unwrap_or_default()
            .concat();
        shortest.sort_unstable();
        shortest.dedup();
        shortest
            .into_iter()
            .map(|position| self.get(self.items[position as usize]))
            .collect()
    }

    fn catch_up(&self, index: &mut Index) {
        let journal = self.tree.journal();
        let mut stale: Vec<_> = match index.seen.replace(journal.len()) {
            None => self.iter().collect(),
            Some(seen) => journal[seen..]
                .iter()
                .filter_map(|change| self.item_of(self.tree.node(change.node())))
                .collect(),
        };
        stale.dedup_by_key(|resource| resource.id());
        for resource in stale {
            let Some(position) = self.position(resource.id()) else {
                continue;
            };
            let home = if self.is_cluster_scoped(resource) {
                ""
            } else {
                or_default(resource.namespace())
            };
            let mut facets = vec![Facet::Kind(resource.kind()), Facet::Home(home)];
            facets.extend(
                resource
                    .earlier_kinds()
                    .map(|(kind, _)| Facet::EarlierKind(kind)),
            );
            for (name, namespace) in self.names(resource) {
                facets.extend([Facet::Name(name), Facet::Namespace(or_default(namespace))]);
            }
            let [labels, annotations] = [resource.labels(), resource.annotations()]
                .map(|map| map.into_iter().flat_map(Node::entries));
            facets.extend(labels.map(|(key, value)| Facet::Label(key, value.text())));
            facets.extend(annotations.map(|(key, value)| Facet::Annotation(key, value.text())));
            for facet in facets {
                index.add(facet, position);
            }
        }
    }
}
