//! Edges from label selectors to the items that they pick. A pod counts as the item that makes it.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::object::{Object, ObjectId};
use super::objects::Objects;
use super::outline::{Labelled, Outline};
use super::picked::Picked;
use super::selectors::{Among, SelectorField, named_namespaces};
use crate::catalog::{Catalog, Selects};
use crate::resource::LabelSelector;
use crate::yaml::Node;

/// One selector, with what it picks.
pub struct LabelEdge<'t> {
    /// The item that has the selector.
    pub from: ObjectId,
    pub node: Node<'t>,
    pub row: &'static Selects,
    /// It has no terms. Then it is about a namespace as a whole, and not about the objects that happen to be in it.
    pub is_empty: bool,
    /// The namespaces in which it picks. With none listed, it may pick in any.
    pub namespaces: Vec<&'t str>,
    /// It picks only in its own namespace.
    pub is_local: bool,
    pub picked: Picked,
}

impl LabelEdge<'_> {
    /// Whether its object is about the pods or Services that it picks, and so acts on each of them.
    pub fn is_binding(&self) -> bool {
        !self.is_empty && !self.row.peers && self.picks_traffic()
    }

    /// Whether it picks among pods or Services.
    pub fn picks_traffic(&self) -> bool {
        self.row.of.0.is_empty() || self.row.of.0.iter().any(|kind| kind.kind == "Service")
    }
}

/// A namespace, a label and a value. The empty namespace stands for all, and `None` for any label or value.
type Key<'a> = (&'a str, Option<&'a str>, Option<&'a str>);

/// What a key has beside its label.
#[derive(Clone, Copy, PartialEq)]
struct Asked {
    has_namespace: bool,
    has_value: bool,
}

/// All that can be picked, under each key that some selector asks for. So the work grows with the input, and not with
/// its square.
struct Index<'a, 't> {
    objects: &'a Objects<'t>,
    outlines: &'a [Outline<'t>],
    all: Vec<(ObjectId, &'a Labelled<'t>)>,
    /// By the key's hash, which is a sixth of its size. Two keys that share one only give more candidates to test.
    lists: HashMap<u64, Vec<u32>>,
    hasher: RandomState,
    /// How each label is asked for. Most are not at all, and the others nearly always with a value, in one namespace.
    asked: HashMap<Option<&'a str>, Vec<Asked>>,
}

/// All that decides what a selector picks.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Question<'t> {
    kinds: Vec<(&'static str, Option<&'static str>)>,
    selector: LabelSelector,
    namespaces: Vec<&'t str>,
    namespace_selector: LabelSelector,
}

impl Question<'_> {
    fn places(&self) -> &[&str] {
        if self.namespaces.is_empty() {
            &[""]
        } else {
            &self.namespaces
        }
    }

    /// The keys whose lists together have all that a negative term excludes.
    fn excluding_keys(&self) -> Vec<Key<'_>> {
        let mut keys = Vec::new();
        for place in self.places() {
            keys.extend(
                self.selector
                    .exclusions()
                    .map(|(label, value)| (*place, Some(label), value)),
            );
        }
        keys
    }

    /// For each term that can narrow the search, the keys whose lists together have all that the term allows.
    fn keys<'s>(&'s self, place: &'s str) -> Vec<Vec<Key<'s>>> {
        let keys: Vec<_> = self
            .selector
            .requirements()
            .map(|(label, values)| match values {
                Some(values) => values
                    .iter()
                    .map(|value| (place, Some(label), Some(value.as_str())))
                    .collect(),
                None => vec![(place, Some(label), None)],
            })
            .collect();
        if keys.is_empty() {
            vec![vec![(place, None, None)]]
        } else {
            keys
        }
    }
}

/// An edge for each selector whose kind the catalog knows. `outlines` has one for each item.
pub fn find<'t>(objects: &Objects<'t>, outlines: &[Outline<'t>]) -> Vec<LabelEdge<'t>> {
    let mut questions = IndexMap::<_, _, RandomState>::default();
    let mut asked = Vec::new();
    for ((from, item), outline) in objects.items().zip(outlines) {
        for field in &outline.selectors {
            if let Some((question, is_local)) = question(item, field, objects.resources.catalog()) {
                asked.push((
                    from,
                    field,
                    is_local,
                    questions.insert_full(question, field.row).0,
                ));
            }
        }
    }
    let index = Index::new(objects, outlines, questions.keys());
    let mut wider_answers = HashMap::default();
    let answers: Vec<_> = questions
        .iter()
        .map(|(question, row)| {
            (
                question,
                index.shared_answer(question, row, &mut wider_answers),
            )
        })
        .collect();
    asked
        .into_iter()
        .map(|(from, field, is_local, number)| {
            let (question, picked) = answers[number].clone();
            let is_empty = question.selector.is_empty();
            let namespaces = question.namespaces.clone();
            LabelEdge {
                from,
                node: field.node,
                row: field.row,
                is_empty,
                namespaces,
                is_local,
                picked,
            }
        })
        .collect()
}

/// Also says whether it picks only in its own namespace. `None` for a selector with no terms that then selects nothing.
fn question<'t>(
    referrer: &Object<'t>,
    field: &SelectorField<'t>,
    catalog: &Catalog,
) -> Option<(Question<'t>, bool)> {
    let row = field.row;
    let picks_namespaces = field.row.of.has("", "Namespace");
    // In a selector for pods, a term about the namespace says where it picks.
    let selector = LabelSelector::of_field(field.node, &|label| {
        picks_namespaces || !catalog.is_namespace_label(label)
    });
    if selector.is_empty() && row.needs_terms {
        return None;
    }
    let is_cluster_wide = referrer.home.is_empty()
        || row
            .of
            .0
            .iter()
            .any(|kind| matches!(kind.kind.as_str(), "Namespace" | "PersistentVolume"));
    let mut namespace_selector = LabelSelector::default();
    let mut is_local = false;
    let namespaces = match field.among(referrer.resource.0, catalog) {
        Among::Own if !is_cluster_wide => {
            is_local = true;
            vec![referrer.home]
        }
        Among::Listed(namespaces) => namespaces,
        Among::Selected(node) => {
            namespace_selector = LabelSelector::of_field(node, &|_| true);
            let names_them = namespace_selector
                .requirements()
                .any(|(label, values)| catalog.name_label(label).is_some() && values.is_some());
            if names_them {
                named_namespaces(node, catalog)
            } else {
                Vec::new()
            }
        }
        _ => Vec::new(),
    };
    let kinds = row
        .of
        .0
        .iter()
        .map(|kind| (kind.kind.as_str(), kind.group.as_deref()))
        .collect();
    Some((
        Question {
            kinds,
            selector,
            namespaces,
            namespace_selector,
        },
        is_local,
    ))
}

impl<'a, 't> Index<'a, 't> {
    fn new(
        objects: &'a Objects<'t>,
        outlines: &'a [Outline<'t>],
        questions: impl Iterator<Item = &'a Question<'t>>,
    ) -> Self {
        let mut index = Self {
            objects,
            outlines,
            all: Vec::new(),
            lists: HashMap::default(),
            hasher: RandomState::default(),
            asked: HashMap::default(),
        };
        let mut kinds = HashSet::default();
        for question in questions {
            kinds.extend(question.kinds.iter().map(|(kind, _)| *kind));
            for key in question.excluding_keys() {
                index.open(key);
            }
            for place in question.places() {
                for key in question.keys(place).into_iter().flatten() {
                    index.open(key);
                }
            }
        }
        for ((id, _), outline) in objects.items().zip(outlines) {
            for labelled in &outline.labelled {
                if labelled.kind == "Pod" || kinds.contains(labelled.kind) || kinds.contains("*") {
                    index.add(id, labelled);
                }
            }
        }
        index
    }

    /// Starts the list for a key that a selector asks for.
    fn open(&mut self, key: Key<'a>) {
        self.lists.entry(self.hasher.hash_one(key)).or_default();
        let (namespace, label, value) = key;
        let asked = Asked {
            has_namespace: !namespace.is_empty(),
            has_value: value.is_some(),
        };
        let known = self.asked.entry(label).or_default();
        if !known.contains(&asked) {
            known.push(asked);
        }
    }

    fn add(&mut self, item: ObjectId, labelled: &'a Labelled<'t>) {
        let number = self.all.len() as u32;
        let home = self.objects.get(item).home;
        let labels = labelled
            .labels()
            .map(|(label, value)| (Some(label), Some(value)));
        for (label, value) in labels.chain([(None, None)]) {
            for asked in self.asked.get(&label).into_iter().flatten() {
                let namespace = match asked.has_namespace {
                    true if home.is_empty() => continue,
                    true => home,
                    false => "",
                };
                let key: Key<'_> = (namespace, label, value.filter(|_| asked.has_value));
                if let Some(list) = self.lists.get_mut(&self.hasher.hash_one(key)) {
                    list.push(number);
                }
            }
        }
        self.all.push((item, labelled));
    }

    /// `wider_answers` has the answers to questions without their negative terms.
    fn shared_answer(
        &self,
        question: &'a Question<'t>,
        row: &Selects,
        wider_answers: &mut HashMap<Question<'t>, Picked>,
    ) -> Picked {
        let excluding = question.excluding_keys();
        let candidates: Vec<_> = question
            .places()
            .iter()
            .flat_map(|place| self.narrowest(question, place))
            .collect();
        if excluding.is_empty() || self.count(&candidates) <= self.count(&excluding) {
            return self.answer(question, row, &candidates);
        }
        let wider = Question {
            selector: question.selector.without_exclusions(),
            ..question.clone()
        };
        let all = wider_answers
            .entry(wider)
            .or_insert_with_key(|wider| self.answer(wider, row, &candidates));
        let mut excluded: Vec<_> = self.members(&excluding).map(|(item, _)| item).collect();
        // An item may have other pods, which pass.
        excluded.retain(|item| {
            all.has(*item)
                && !self.outlines[item.index()]
                    .labelled
                    .iter()
                    .any(|labelled| self.passes(question, row, *item, labelled))
        });
        all.without(excluded)
    }

    fn answer(&self, question: &Question<'t>, row: &Selects, candidates: &[Key<'a>]) -> Picked {
        let passing = self
            .members(candidates)
            .filter(|(item, labelled)| self.passes(question, row, *item, labelled));
        Picked::new(passing.map(|(item, _)| item).collect())
    }

    fn narrowest(&self, question: &'a Question<'t>, place: &'a str) -> Vec<Key<'a>> {
        question
            .keys(place)
            .into_iter()
            .min_by_key(|keys| self.count(keys))
            .unwrap_or_default()
    }

    fn list(&self, key: Key<'a>) -> &[u32] {
        &self.lists[&self.hasher.hash_one(key)]
    }

    fn count(&self, keys: &[Key<'a>]) -> usize {
        keys.iter().map(|key| self.list(*key).len()).sum()
    }

    fn members(&self, keys: &[Key<'a>]) -> impl Iterator<Item = (ObjectId, &'a Labelled<'t>)> {
        keys.iter()
            .flat_map(|key| self.list(*key))
            .map(|number| self.all[*number as usize])
    }

    fn passes(
        &self,
        question: &Question<'t>,
        row: &Selects,
        item: ObjectId,
        labelled: &Labelled<'t>,
    ) -> bool {
        let is_of_kind = if row.of.0.is_empty() {
            labelled.kind == "Pod"
        } else {
            row.of.has(labelled.group, labelled.kind)
        };
        is_of_kind
            && labelled.is_picked_by(&question.selector)
            && self
                .objects
                .picks_namespace(&question.namespace_selector, self.objects.get(item).home)
    }
}
