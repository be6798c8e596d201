//! The object that a name which reaches nothing was probably meant for.

use foldhash::{HashMap, HashSet};

use crate::checks::finding::described;
use crate::graph::{Graph, Object, ObjectId};
use crate::rename::may_end_in_hash;

/// The length of kustomize's hash, with its dash.
const HASH: usize = 11;

pub(super) struct NearMiss {
    pub object: ObjectId,
    pub help: String,
    /// It can hardly be chance.
    pub is_certain: bool,
}

/// The objects of some kinds, by each name that is near their own.
pub(super) struct NearNames<'g, 't> {
    graph: &'g Graph<'t>,
    by_variant: HashMap<(&'g str, String), Vec<ObjectId>>,
}

/// The name, and the name without each of its characters in turn. Two names that are one slip apart share one of these.
fn variants(name: &str) -> impl Iterator<Item = String> {
    let shorter = name
        .char_indices()
        .map(|(at, c)| [&name[..at], &name[at + c.len_utf8()..]].concat());
    shorter.chain([name.to_owned()])
}

fn without_hash(name: &str) -> Option<&str> {
    may_end_in_hash(name).then(|| &name[..name.len() - HASH])
}

/// Whether the names differ by one letter, and not by a number, nor by a letter that stands alone as in `shard-a`.
fn differ_by_a_letter(one: &str, other: &str) -> bool {
    let numbering = |name: &str| {
        let mut parts: Vec<_> = name
            .split(['-', '.'])
            .filter(|word| word.len() == 1)
            .map(str::to_owned)
            .collect();
        parts.push(name.chars().filter(char::is_ascii_digit).collect());
        parts
    };
    strsim::osa_distance(one, other) == 1 && numbering(one) == numbering(other)
}

impl<'g, 't> NearNames<'g, 't> {
    pub fn new(graph: &'g Graph<'t>, kinds: &HashSet<&str>) -> Self {
        let mut by_variant: HashMap<_, Vec<_>> = HashMap::default();
        for (id, object) in graph.objects.iter() {
            if object.is_input() && object.is_deployed() && kinds.contains(object.kind) {
                for variant in variants(without_hash(&object.name).unwrap_or(&object.name)) {
                    by_variant
                        .entry((object.kind, variant))
                        .or_default()
                        .push(id);
                }
            }
        }
        Self { graph, by_variant }
    }

    /// `referrer` looks for an object of this kind and name in `namespace`.
    pub fn find(
        &self,
        referrer: &Object<'_>,
        kind: &'g str,
        namespace: &str,
        name: &str,
    ) -> Option<NearMiss> {
        let objects = &self.graph.objects;
        let mut found = Vec::new();
        for variant in variants(without_hash(name).unwrap_or(name)) {
            let candidates = self.by_variant.get(&(kind, variant)).into_iter().flatten();
            found.extend(candidates.filter_map(|id| self.compare(*id, referrer, namespace, name)));
        }
        found.into_iter().min_by_key(|near| {
            (
                !near.is_certain,
                &objects.get(near.object).name,
                objects.get(near.object).home,
            )
        })
    }

    fn compare(
        &self,
        id: ObjectId,
        referrer: &Object<'_>,
        namespace: &str,
        name: &str,
    ) -> Option<NearMiss> {
        let object = self.graph.objects.get(id);
        let root = object.resource.0;
        let mut is_certain = true;
        let help = if object.home != namespace {
            let spreads = object
                .facts
                .entries()
                .any(|entry| entry.spreads_when.any(root, root));
            if object.name != name || spreads {
                return None;
            }
            // Whoever applies them may give the namespace that one of the two leaves open.
            is_certain = !object.is_home_guessed && !referrer.is_home_guessed;
            format!(
                "{} is in {}, and this looks in {namespace}",
                described(&self.graph.objects, id),
                object.home
            )
        } else if without_hash(&object.name).unwrap_or(&object.name)
            == without_hash(name).unwrap_or(name)
        {
            format!(
                "did you mean {}? kustomize does not add its hash in this field; see krm-prefix's `hash`",
                object.name
            )
        } else if differ_by_a_letter(without_hash(&object.name).unwrap_or(&object.name), name) {
            format!("did you mean {}?", object.name)
        } else {
            return None;
        };
        Some(NearMiss {
            object: id,
            help,
            is_certain,
        })
    }
}
