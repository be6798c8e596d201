//! Adds the objects that controllers make to the index, and finds the items that they look for by a derived name.

use std::sync::LazyLock;

use super::object::{Derivation, Making, Object, ObjectId};
use super::objects::{Lookup, Objects, Place, series_of};
use super::options::{Options, Unseen};
use crate::catalog::{KindName, Kinds, Made, Paths, Request};
use crate::parallel::{in_halves, joined};
use crate::resource::{Resources, Role};
use crate::yaml::Node;
use foldhash::HashMap;

/// One row of the catalog that holds for one item.
#[derive(Clone, Copy)]
struct Maker {
    item: ObjectId,
    row: &'static Made,
    kind: &'static KindName,
}

impl<'t> Objects<'t> {
    /// The items, and what controllers make of them.
    pub fn new(resources: &'t Resources, options: Options<'t>) -> Self {
        let mut objects = Self::of_items(resources, options);
        let items: Vec<_> = objects.items().map(|(id, _)| id).collect();
        let makers = joined(in_halves(&items, |half| objects.makers(half)));
        // A field that gives a name which something else has already is a reference to that.
        for maker in makers
            .iter()
            .filter(|maker| maker.row.named_after.is_empty())
        {
            objects.add_derived(*maker, Some(maker.item), "");
        }
        for maker in &makers {
            objects.add_given(*maker, &maker.row.given);
        }
        for (item, request) in joined(in_halves(&items, |half| objects.requests(half))) {
            objects.add_requested(item, request);
        }
        for maker in &makers {
            objects.add_named_after(*maker);
        }
        objects.add_unseen(options.unseen);
        objects.pair_with_series();
        objects
    }

    fn makers(&self, items: &[ObjectId]) -> Vec<Maker> {
        let mut makers = Vec::new();
        for &item in items {
            let object = self.get(item);
            if object.role == Role::ToolConfig {
                continue;
            }
            let root = object.resource.0;
            for row in object.facts.entries().flat_map(|entry| &entry.makes) {
                if row.when.holds(&row.unless, root, root) {
                    makers.extend(row.kind.0.iter().map(|kind| Maker { item, row, kind }));
                }
            }
        }
        makers
    }

    /// What has this name and the maker's kind, where the maker would make it.
    fn existing(&self, maker: Maker, name: &str) -> Vec<ObjectId> {
        let place = maker.row.home.as_deref().map_or(Place::Own, Place::Given);
        let lookup = Lookup {
            place,
            ..Lookup::bare(maker.item, name)
        };
        let side = self.get(maker.item).side;
        self.find(lookup, &|object| {
            object.side == side && maker.kind.is(object.group, object.kind)
        })
        .objects()
        .to_vec()
    }

    fn add_given(&mut self, maker: Maker, fields: &Paths) {
        for field in fields.nodes(self.get(maker.item).resource.0) {
            let Some(name) = field.as_str().filter(|name| !name.is_empty()) else {
                continue;
            };
            let existing = self.existing(maker, name);
            if existing.is_empty() {
                let object = self.made(maker, name.to_owned(), Some(field), None);
                self.add(object, std::iter::empty());
            }
            self.mark_filled(&existing);
        }
    }

    /// The Secrets that the items ask another controller for.
    fn requests(&self, items: &[ObjectId]) -> Vec<(ObjectId, &'static Request)> {
        let mut requests = Vec::new();
        for id in items {
            let item = self.get(*id);
            let all = item.facts.entries().flat_map(|entry| &entry.requests);
            let root = item.resource.0;
            requests.extend(
                all.filter(|request| request.when_any.any(root, root))
                    .map(|request| (*id, request)),
            );
        }
        requests
    }

    fn add_requested(&mut self, item: ObjectId, request: &Request) {
        static SECRET: LazyLock<Made> = LazyLock::new(|| Made {
            kind: Kinds(vec![KindName {
                kind: "Secret".to_owned(),
                group: Some(String::new()),
            }]),
            ..Made::default()
        });
        self.add_given(
            Maker {
                item,
                row: &SECRET,
                kind: &SECRET.kind.0[0],
            },
            &request.path,
        );
    }

    fn add_unseen(&mut self, all: &[Unseen]) {
        static SERVICE: LazyLock<Made> = LazyLock::new(|| Made {
            kind: Kinds(vec![KindName {
                kind: "Service".to_owned(),
                group: Some(String::new()),
            }]),
            perhaps: true,
            ..Made::default()
        });
        let mut by_maker = HashMap::<_, Vec<_>>::default();
        for unseen in all {
            by_maker.entry(unseen.maker).or_default().push(unseen);
        }
        let items = self
            .items()
            .filter_map(|(id, item)| Some((id, by_maker.get(&item.resource.id())?)));
        for (item, of_item) in items.collect::<Vec<_>>() {
            let maker = Maker {
                item,
                row: &SERVICE,
                kind: &SERVICE.kind.0[0],
            };
            for unseen in of_item {
                let pattern = if unseen.is_derived {
                    format!("<name>{}", unseen.name)
                } else {
                    unseen.name.clone()
                };
                let derivation = derivation(&pattern, item, Some(item), "");
                let name = pattern.replace("<name>", &self.get(item).name);
                let object = self.made(maker, name, None, Some(derivation));
                self.add(object, std::iter::empty());
            }
        }
    }

    fn mark_filled(&mut self, objects: &[ObjectId]) {
        for id in objects {
            self.all[id.index()].is_filled = true;
        }
    }

    fn add_named_after(&mut self, maker: Maker) {
        for field in maker.row.named_after.nodes(self.get(maker.item).resource.0) {
            let kinds = &maker.row.named_after_kind.0;
            let kinds = if kinds.is_empty() {
                std::slice::from_ref(maker.kind)
            } else {
                kinds
            };
            let source = kinds.iter().find_map(|kind| {
                self.existing(Maker { kind, ..maker }, field.text())
                    .first()
                    .copied()
            });
            self.add_derived(maker, source, field.text());
        }
    }

    /// With no `source` object, the names are derived from `outside_name`.
    fn add_derived(&mut self, maker: Maker, source: Option<ObjectId>, outside_name: &str) {
        for pattern in patterns(maker.row, self.get(maker.item).resource.0) {
            let derivation = derivation(&pattern, maker.item, source, outside_name);
            let source = derivation.source.map(|source| self.get(source));
            let second_name = derivation
                .second_source
                .map(|second| &*self.get(second).name);
            let name = derivation.apply(source.map_or("", |source| &source.name), second_name);
            let mut earlier = Vec::new();
            if let Some(source) = source
                && source.is_item()
            {
                earlier.extend(
                    source
                        .earlier_names()
                        .map(|(name, _)| derivation.apply(name, second_name)),
                );
            }
            let mut items: Vec<_> = earlier
                .iter()
                .chain([&name])
                .flat_map(|name| self.existing(maker, name))
                .collect();
            items.retain(|id| {
                self.get(*id).is_item() && self.get(*id).home == self.get(maker.item).home
            });
            self.mark_filled(&items);
            if items.is_empty() && !maker.row.pairs {
                let object = self.made(maker, name, None, Some(derivation));
                self.add(object, earlier.into_iter().map(Into::into));
            } else if !maker.row.perhaps && (derivation.source.is_some() || maker.row.pairs) {
                for item in items {
                    self.all[item.index()]
                        .derivation
                        .get_or_insert_with(|| Box::new(derivation.clone()));
                }
            }
        }
    }

    /// An item such as the claim `data-db-0` is one of a series, and the controller adopts it.
    fn pair_with_series(&mut self) {
        let mut paired = Vec::new();
        for (id, item) in self.items().filter(|(_, item)| item.derivation.is_none()) {
            let names = item
                .earlier_names()
                .map(|(name, _)| name)
                .chain([&*item.name]);
            for (name, stem) in names.filter_map(|name| Some((name, series_of(name)?))) {
                let series = self.find(Lookup::bare(id, stem), &|object: &Object<'_>| {
                    object.is_series()
                        && object.is(item.group, item.kind)
                        && object.side == item.side
                });
                if let Some(derivation) = series
                    .objects()
                    .first()
                    .and_then(|series| self.get(*series).derivation.clone())
                {
                    paired.push((
                        id,
                        Derivation {
                            after: derivation.after.clone() + &name[stem.len()..],
                            ..*derivation
                        },
                    ));
                }
            }
        }
        for (id, derivation) in paired {
            self.all[id.index()].derivation = Some(Box::new(derivation));
        }
    }

    fn made(
        &self,
        maker: Maker,
        name: String,
        given_at: Option<Node<'_>>,
        derivation: Option<Derivation>,
    ) -> Object<'t> {
        let item = self.get(maker.item);
        let group = maker.kind.group.as_deref().unwrap_or("");
        let kind = &maker.kind.kind;
        let making = Making {
            maker: maker.item,
            row: maker.row,
            given_at: given_at.map(Node::id),
        };
        Object {
            resource: item.resource,
            group,
            kind,
            facts: self.resources.catalog().facts(group, kind),
            name: name.into(),
            namespace: item.namespace,
            home: maker.row.home.as_deref().unwrap_or(item.home),
            is_home_guessed: item.is_home_guessed,
            may_be_in_default: item.may_be_in_default,
            is_custom: false,
            role: item.role,
            is_local_config: item.is_local_config,
            has_history: item.has_history,
            side: item.side,
            is_filled: false,
            making: Some(making),
            derivation: derivation.map(Box::new),
        }
    }
}

/// How the names of one pattern come about. With no `source` object, `outside_name` stands for `<name>`.
fn derivation(
    pattern: &str,
    maker: ObjectId,
    source: Option<ObjectId>,
    outside_name: &str,
) -> Derivation {
    let has_maker = pattern.contains("<maker>");
    let (pattern, source, second_source) = match source {
        Some(_) => (
            pattern.replace("-<maker>", ""),
            source,
            has_maker.then_some(maker),
        ),
        None => (
            pattern
                .replace("<name>", outside_name)
                .replace("<maker>", "<name>"),
            Some(maker),
            None,
        ),
    };
    match pattern.split_once("<name>") {
        Some((before, after)) => Derivation {
            source,
            second_source,
            before: before.to_owned(),
            after: after.to_owned(),
        },
        None => Derivation {
            source: None,
            second_source: None,
            before: pattern,
            after: String::new(),
        },
    }
}

/// The row's names with `<each>` filled in. A series ends where its number would start.
fn patterns(row: &Made, root: Node<'_>) -> Vec<String> {
    let mut patterns = Vec::new();
    for pattern in row
        .names
        .0
        .iter()
        .map(|pattern| pattern.trim_end_matches("<n>"))
    {
        if row.each.is_empty() {
            patterns.push(pattern.to_owned());
        }
        row.each.visit(root, &mut |each| {
            patterns.push(pattern.replace("<each>", each.text()))
        });
    }
    patterns
}
