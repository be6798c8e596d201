//! What the input can speak for. Beyond that, something that it lacks is no finding.

use foldhash::HashSet;

use crate::graph::{Graph, LabelEdge};

pub(super) struct Horizon<'g> {
    /// The namespaces that it has objects in. Those of the cluster itself hold much else.
    pub namespaces: HashSet<&'g str>,
    /// The names of the objects whose controllers make more than the catalog knows.
    makers: HashSet<&'g str>,
    /// The names of the objects whose operators run pods, which may get more labels than the catalog knows.
    pub pod_makers: HashSet<&'g str>,
}

impl<'g> Horizon<'g> {
    pub fn of(graph: &'g Graph<'_>) -> Self {
        let mut horizon = Self {
            namespaces: HashSet::default(),
            makers: HashSet::default(),
            pod_makers: HashSet::default(),
        };
        for (id, item) in graph.objects.input().filter(|(_, item)| item.is_deployed()) {
            if !item.home.starts_with("kube-") {
                horizon.namespaces.insert(item.home);
            }
            let mut made = item.facts.entries().flat_map(|entry| &entry.makes);
            if item.is_custom && (!item.facts.is_known() || made.any(|row| row.perhaps)) {
                horizon.makers.insert(&item.name);
            } else if graph.outline(id).is_workload && graph.outline(id).pods.is_empty() {
                horizon.pod_makers.insert(&item.name);
            }
            for entry in item.facts.entries() {
                horizon.makers.extend(
                    entry
                        .makes_unseen
                        .nodes(item.resource.0)
                        .into_iter()
                        .map(|field| field.text()),
                );
            }
        }
        horizon
    }

    /// Whether the text starts or ends with the name of such an object, as what a controller makes for it does.
    pub fn may_be_made(&self, text: &str) -> bool {
        let ends = text
            .match_indices('-')
            .flat_map(|(at, _)| [&text[..at], &text[at + 1..]]);
        !self.makers.is_empty() && ends.chain([text]).any(|part| self.makers.contains(part))
    }

    /// Whether the selector looks only where the input has objects.
    pub fn covers(&self, edge: &LabelEdge<'_>) -> bool {
        !edge.namespaces.is_empty()
            && edge
                .namespaces
                .iter()
                .all(|place| self.namespaces.contains(place))
    }
}
