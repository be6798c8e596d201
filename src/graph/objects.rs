//! The index of objects, which says what a name stands for.

use std::borrow::Cow;
use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};

use super::edge::Reach;
use super::items::{items, usual_namespace};
use super::object::{Object, ObjectId};
use super::options::{Options, OtherSide};
use crate::parallel::in_halves;
use crate::resource::{LabelSelector, Lineage, Resources, Role, types};
use crate::yaml::NodeId;

/// Past this many, the objects of one name are indexed by namespace too, as in a stream of a thousand namespaces.
const MANY: usize = 8;

/// One name that an object answers to.
#[derive(Clone, Copy)]
struct Alias {
    object: ObjectId,
    /// It is from kustomize's history, and not the name with which the object came into this step.
    is_earlier: bool,
}

/// The namespace in which a mention looks.
#[derive(Clone, Copy, PartialEq)]
pub enum Place<'a> {
    /// The referrer's. For a cluster-scoped referrer, that is any.
    Own,
    /// The one that the mention gives.
    Given(&'a str),
    /// Any.
    Anywhere,
}

/// A name as some field gives it.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    pub referrer: ObjectId,
    pub name: &'a str,
    pub place: Place<'a>,
    /// kustomize reads the field as holding an earlier name, wherever it can.
    pub is_corrected: bool,
}

impl<'a> Lookup<'a> {
    /// A name alone, in a field that kustomize leaves as it is.
    pub fn bare(referrer: ObjectId, name: &'a str) -> Self {
        Self {
            referrer,
            name,
            place: Place::Own,
            is_corrected: false,
        }
    }
}

/// Every object, by each name that it answers to.
pub struct Objects<'t> {
    /// The input.
    pub resources: &'t Resources,
    pub others: &'t [OtherSide<'t>],
    /// Where the input's items that state no namespace are: as the config says, or else in the one namespace that the
    /// others state, `kube-*` aside.
    pub usual_namespace: Option<&'t str>,
    pub(super) all: Vec<Object<'t>>,
    by_name: HashMap<Cow<'t, str>, Vec<Alias>>,
    by_place: HashMap<Cow<'t, str>, HashMap<&'t str, Vec<Alias>>>,
    /// The namespaces that the app lives in, on any side.
    homes: OnceLock<HashSet<&'t str>>,
    first_labels: OnceLock<HashSet<String>>,
    /// The names of the variables that the input sets itself.
    pub(super) variables: OnceLock<HashSet<&'t str>>,
    /// The labels that the input's pods and Services spell out, each as the kind, the label and the value.
    pub(super) written_labels: OnceLock<HashSet<(&'t str, &'t str, &'t str)>>,
}

impl<'t> Objects<'t> {
    /// The items alone. `new` adds what they make.
    pub(super) fn of_items(resources: &'t Resources, options: Options<'t>) -> Self {
        let others = options.others;
        let sides = others
            .iter()
            .map(|other| other.resources)
            .chain([resources]);
        let count: usize = sides.map(|side| side.iter().count()).sum();
        let mut objects = Self {
            resources,
            others,
            usual_namespace: None,
            // With room for what the items make, since the list would be copied if it had to grow.
            all: Vec::with_capacity(2 * count),
            by_name: HashMap::default(),
            by_place: HashMap::default(),
            homes: OnceLock::new(),
            first_labels: OnceLock::new(),
            variables: OnceLock::new(),
            written_labels: OnceLock::new(),
        };
        let input = OtherSide {
            resources,
            name: "",
            namespace: options.namespace,
        };
        for (number, side) in (0..).zip([input].iter().chain(others)) {
            let all: Vec<_> = side.resources.iter().collect();
            let halves = in_halves(&all, |half| items(side.resources, half, number, options));
            let stated = usual_namespace(halves.iter().flatten());
            let usual = side.namespace.or(stated).or(options.namespace);
            if number == 0 {
                objects.usual_namespace = usual;
            }
            for mut item in halves.into_iter().flatten() {
                if item.namespace.is_empty() && !item.home.is_empty() {
                    item.home = usual.unwrap_or("default");
                    item.is_home_guessed = usual.is_none();
                    item.may_be_in_default = side.namespace.or(options.namespace).is_none();
                }
                let earlier = item.earlier_names().map(|(name, _)| name.into());
                objects.add(item, earlier);
            }
        }
        objects
    }

    pub(super) fn add(&mut self, object: Object<'t>, earlier: impl Iterator<Item = Cow<'t, str>>) {
        let id = ObjectId(self.all.len() as u32);
        let name = object.name.clone();
        self.all.push(object);
        for (name, is_earlier) in earlier.map(|name| (name, true)).chain([(name, false)]) {
            let aliases = self.by_name.entry(name.clone()).or_default();
            if aliases.last().is_some_and(|last| last.object == id) {
                continue;
            }
            aliases.push(Alias {
                object: id,
                is_earlier,
            });
            let unindexed = match aliases.len() {
                ..=MANY => continue,
                length if length == MANY + 1 => 0,
                length => length - 1,
            };
            let places = self.by_place.entry(name).or_default();
            for alias in &aliases[unindexed..] {
                for place in self.all[alias.object.index()].namespaces() {
                    let there = places.entry(place).or_default();
                    if there.last().is_none_or(|last| last.object != alias.object) {
                        there.push(*alias);
                    }
                }
            }
        }
    }

    /// The object with this id.
    pub fn get(&self, id: ObjectId) -> &Object<'t> {
        &self.all[id.index()]
    }

    /// Every object: the items, then what they make.
    pub fn iter(&self) -> impl Iterator<Item = (ObjectId, &Object<'t>)> {
        (0..).map(ObjectId).zip(&self.all)
    }

    /// The items of the input alone.
    pub fn input(&self) -> impl Iterator<Item = (ObjectId, &Object<'t>)> {
        self.items().take_while(|(_, object)| object.is_input())
    }

    /// The item that the object is, or that makes it.
    pub fn item_of(&self, id: ObjectId) -> ObjectId {
        self.get(id).making.map_or(id, |making| making.maker)
    }

    /// The items of the input, then those of each other side.
    pub fn items(&self) -> impl Iterator<Item = (ObjectId, &Object<'t>)> {
        self.iter().take_while(|(_, object)| object.is_item())
    }

    /// Whether a schema says that a map in an item can have a string under this key.
    pub fn may_have_key(&self, item: ObjectId, map: NodeId, key: &str) -> bool {
        let resource = self.get(item).resource;
        let route = self.resources.tree.node(map).route(resource.id());
        self.resources
            .field_type(resource, &route)
            .at(Some(key))
            .shape()
            == types::Shape::String
    }

    /// Whether any object answers to the name.
    pub fn knows(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// Whether the name of any object or namespace starts with this label.
    pub(super) fn has_first_label(&self, label: &str) -> bool {
        let labels = self.first_labels.get_or_init(|| {
            let homes: HashSet<_> = self.all.iter().map(|object| object.home).collect();
            let names = self.by_name.keys().map(|name| &**name).chain(homes);
            names
                .filter_map(|name| name.split('.').next())
                .map(str::to_ascii_lowercase)
                .collect()
        });
        labels.contains(label)
    }

    /// Whether the app lives in a namespace of this name. Those called `kube-*` are the cluster's.
    pub fn is_home(&self, name: &str) -> bool {
        self.homes
            .get_or_init(|| {
                self.items()
                    .filter(|(_, item)| item.is_member())
                    .map(|(_, item)| item.home)
                    .collect()
            })
            .contains(name)
            && !name.starts_with("kube-")
    }

    /// Whether a selector picks a namespace, by its name or by the labels of its Namespace.
    pub fn picks_namespace(&self, selector: &LabelSelector, name: &str) -> bool {
        selector.matches_by(|label| match label {
            "kubernetes.io/metadata.name" => Some(name),
            _ => {
                let mut named = self.named(name).map(|id| self.get(id));
                let namespace =
                    named.find(|object| object.is("", "Namespace") && object.name == name)?;
                Some(namespace.resource.labels()?.get(label)?.text())
            }
        })
    }

    /// Every object that answers to the name, anywhere.
    pub fn named(&self, name: &str) -> impl Iterator<Item = ObjectId> + use<'_> {
        self.by_name
            .get(name)
            .into_iter()
            .flatten()
            .map(|alias| alias.object)
    }

    /// The objects that are meant, among the wanted ones.
    pub fn find(&self, lookup: Lookup<'_>, is_wanted: &dyn Fn(&Object<'_>) -> bool) -> Reach {
        let Some(aliases) = self.by_name.get(lookup.name) else {
            return Reach::Nothing;
        };
        let referrer = self.get(lookup.referrer);
        let place = match lookup.place {
            Place::Own => referrer.home,
            Place::Given(namespace) => namespace,
            Place::Anywhere => "",
        };
        let nearby = match self.by_place.get(lookup.name) {
            Some(places) if !place.is_empty() => {
                [place, ""].map(|place| places.get(place).map_or(&[][..], Vec::as_slice))
            }
            _ => [aliases, &[][..]],
        };
        let object = |alias: &Alias| self.get(alias.object);
        let mut found: Vec<_> = nearby
            .into_iter()
            .flatten()
            .copied()
            .filter(|alias| is_wanted(object(alias)))
            .collect();

        // kustomize will point the field at the input's own object, wherever that has been moved.
        if lookup.is_corrected
            && !self.others.is_empty()
            && found.iter().any(|alias| object(alias).is_input())
        {
            prefer(&mut found, |alias| {
                object(alias).is_input() && object(alias).namespaces().contains(&place)
            });
        }
        let is_here = |alias: &Alias| {
            place.is_empty() || object(alias).home.is_empty() || object(alias).home == place
        };
        if lookup.place == Place::Own || found.iter().any(is_here) {
            found.retain(is_here);
        } else {
            found.retain(|alias| object(alias).namespaces().contains(&place));
        }
        if found.len() > 1 {
            prefer(&mut found, |alias| object(alias).role != Role::ToolConfig);
            if found
                .iter()
                .any(|alias| object(alias).side != referrer.side)
            {
                prefer(&mut found, |alias| !alias.is_earlier);
                prefer(&mut found, |alias| object(alias).side == referrer.side);
            }
            prefer(&mut found, |alias| object(alias).is_item());
            Lineage::narrow(&mut found, referrer.resource, |alias| {
                object(alias).resource
            });
            prefer(&mut found, |alias| lookup.is_corrected && alias.is_earlier);
        }
        found.iter().map(|alias| alias.object).collect()
    }

    /// As `find`, but the name may also be that of one of a series. Also gives the length of the name that was found.
    pub fn find_numbered(
        &self,
        lookup: Lookup<'_>,
        is_wanted: &dyn Fn(&Object<'_>) -> bool,
    ) -> (Reach, usize) {
        let whole = self.find(lookup, is_wanted);
        if whole.is_nothing()
            && let Some(name) = series_of(lookup.name)
        {
            let series = self.find(Lookup { name, ..lookup }, &|object| {
                object.is_series() && is_wanted(object)
            });
            if !series.is_nothing() {
                return (series, name.len());
            }
        }
        (whole, lookup.name.len())
    }

    /// The objects that a mention misses only because one of the two has no namespace yet.
    pub fn near_misses(
        &self,
        lookup: Lookup<'_>,
        is_wanted: &dyn Fn(&Object<'_>) -> bool,
    ) -> Reach {
        if self.usual_namespace.is_some() {
            return Reach::Nothing;
        }
        let has_namespace =
            lookup.place != Place::Own || !self.get(lookup.referrer).namespace.is_empty();
        let is_near = |object: &Object<'_>| {
            !object.home.is_empty() && object.namespace.is_empty() == has_namespace
        };
        self.named(lookup.name)
            .take(MANY)
            .filter(|id| is_near(self.get(*id)) && is_wanted(self.get(*id)))
            .collect()
    }
}

/// `db-` for `db-12`.
pub(super) fn series_of(name: &str) -> Option<&str> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    (stem.len() < name.len() && stem.ends_with('-')).then_some(stem)
}

/// Keeps those that pass the test, if any does.
fn prefer(aliases: &mut Vec<Alias>, test: impl Fn(&Alias) -> bool) {
    if aliases.iter().any(&test) {
        aliases.retain(test);
    }
}
