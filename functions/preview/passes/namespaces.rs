//! The copy's namespaces: their names, their Namespace objects, and the aliases in them for shared Services.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::super::settings::{LABEL, Settings, mistake};
use super::super::treatments::{Treatment, Treatments};
use crate::diagnostics::{Result, listed};
use crate::graph::{Graph, Object, ObjectId, terms};
use crate::resource::names::MAX_LABEL;
use crate::resource::{Reason, Resources};
use crate::yaml::{Node, Value};

/// The copy's namespace for each of the original's, in the order of the input.
pub struct Namespaces<'t>(IndexMap<&'t str, String>);

impl<'t> Namespaces<'t> {
    pub fn new(graph: &Graph<'t>, treatments: &Treatments, settings: &Settings) -> Result<Self> {
        let mut namespaces = IndexMap::new();
        for (_, item) in graph
            .objects
            .items()
            .filter(|(id, _)| treatments.of(*id) == Treatment::Moved)
        {
            namespaces
                .entry(item.home)
                .or_insert_with(|| match &settings.namespace {
                    Some(namespace) => namespace.clone(),
                    None if item.is_home_guessed => settings.name.clone(),
                    None => settings.prefixed(item.home, MAX_LABEL),
                });
        }
        if settings.namespace.is_some() && namespaces.len() > 1 {
            let cause = format!(
                "the app has several namespaces: {}",
                listed(namespaces.keys().map(ToString::to_string), 5)
            );
            return Err(mistake("namespace", cause)
                .help("leave this key out, and each gets a copy of its own"));
        }
        let key = if settings.namespace.is_some() {
            "namespace"
        } else {
            "name"
        };
        for new in namespaces.values() {
            let owner = match new.as_str() {
                new if new == "default" || new.starts_with("kube-") => "the cluster's",
                new if graph.objects.is_home(new)
                    || graph
                        .objects
                        .named(new)
                        .any(|id| graph.objects.get(id).is("", "Namespace")) =>
                {
                    "the original's"
                }
                _ => continue,
            };
            let cause = format!(
                "the copy's namespace would be {new}, which is {owner}, and deleting a copy deletes its namespace"
            );
            return Err(mistake(key, cause)
                .help("give each copy a namespace of its own, as name=pr-7 does"));
        }
        Ok(Self(namespaces))
    }

    /// The copy's namespace for one of the original's, if anything moves from there.
    pub fn get(&self, old: &str) -> Option<&str> {
        self.0.get(old).map(String::as_str)
    }

    /// The first of the original's namespaces from which anything moves.
    pub fn first(&self) -> Option<&'t str> {
        self.0.keys().next().copied()
    }

    /// The copy's namespace for an item that moves, or for a Namespace that is renamed.
    pub fn of(&self, item: &Object<'_>) -> String {
        let old = if item.home.is_empty() {
            &item.name
        } else {
            item.home
        };
        self.0
            .get(old)
            .or(self.0.values().next())
            .cloned()
            .unwrap_or_default()
    }

    /// What a mention of a namespace becomes. Where the original's is only a guess, no mention follows.
    pub fn renames(&self, graph: &Graph<'_>) -> HashMap<String, String> {
        let known: HashSet<_> = graph
            .objects
            .items()
            .filter(|(_, item)| !item.is_home_guessed)
            .map(|(_, item)| item.home)
            .collect();
        self.0
            .iter()
            .filter(|(old, _)| known.contains(*old))
            .map(|(old, new)| ((*old).to_owned(), new.clone()))
            .collect()
    }

    /// The shared Services that have to answer to their short names in the copy's namespaces.
    pub fn aliased(&self, graph: &Graph<'_>, treatments: &Treatments) -> Vec<ObjectId> {
        let services = graph
            .objects
            .iter()
            .filter(|(_, object)| object.is("", "Service") && self.0.contains_key(object.home));
        services
            .map(|(id, _)| id)
            .filter(|id| treatments.of(graph.objects.item_of(*id)) == Treatment::Shared)
            .collect()
    }

    /// The ExternalName for a shared Service. It has the ports too, which routes and meshes go by.
    pub fn alias(&self, service: &Object<'_>, settings: &Settings) -> Value {
        let mut ports = Vec::new();
        match service.making {
            Some(making) => ports.extend(making.row.ports.iter().map(|port| {
                Value::map([
                    ("name", format!("tcp-{port}").into()),
                    ("port", i64::from(*port).into()),
                ])
            })),
            None => ports.extend(
                service
                    .resource
                    .0
                    .dig(&["spec", "ports"])
                    .into_iter()
                    .flat_map(Node::children)
                    .map(|port| {
                        let kept = port.entries().filter(|(key, _)| {
                            matches!(*key, "name" | "port" | "protocol" | "appProtocol")
                        });
                        Value::map(kept.map(|(key, value)| (key, value.into())))
                    }),
            ),
        }
        let address = format!("{}.{}.svc.cluster.local", service.name, service.home);
        let mut spec = vec![
            ("type", "ExternalName".into()),
            ("externalName", address.into()),
        ];
        if !ports.is_empty() {
            spec.push(("ports", Value::List(ports)));
        }
        let labels = Value::map([(LABEL, settings.name.as_str().into())]);
        let metadata = [
            ("name", (*service.name).into()),
            ("namespace", self.of(service).into()),
            ("labels", labels),
        ];
        let header = [
            ("apiVersion", "v1".into()),
            ("kind", "Service".into()),
            ("metadata", Value::map(metadata)),
        ];
        Value::map(header.into_iter().chain([("spec", Value::map(spec))]))
    }

    /// Adds each Namespace that the input lacks.
    pub fn add_missing(
        &self,
        graph: &Graph<'_>,
        treatments: &Treatments,
        settings: &Settings,
        copy: &mut Resources,
    ) -> Result<()> {
        let renamed = graph
            .objects
            .items()
            .filter(|(id, _)| treatments.of(*id) == Treatment::Renamed);
        let present: HashSet<_> = renamed.map(|(_, namespace)| self.of(namespace)).collect();
        // A selector that knows the original's by a label with its name has followed, and needs that label.
        let mut name_labels: HashMap<&str, Vec<&str>> = HashMap::default();
        for edge in graph
            .label_edges()
            .iter()
            .filter(|edge| edge.row.of.has("", "Namespace") && !edge.row.of.has("", "Pod"))
        {
            for (label, value) in terms(edge.node)
                .into_iter()
                .filter(|(label, _)| *label != "kubernetes.io/metadata.name")
            {
                name_labels.entry(value.text()).or_default().push(label);
            }
        }
        for (old, new) in self
            .0
            .iter()
            .rev()
            .filter(|(_, new)| !present.contains(*new))
        {
            let mut labels: IndexMap<_, Value> = name_labels
                .get(old)
                .into_iter()
                .flatten()
                .map(|label| (*label, new.as_str().into()))
                .collect();
            labels.insert(LABEL, settings.name.as_str().into());
            let metadata = Value::map([
                ("name", new.as_str().into()),
                ("labels", Value::map(labels)),
            ]);
            let namespace = Value::map([
                ("apiVersion", "v1".into()),
                ("kind", "Namespace".into()),
                ("metadata", metadata),
            ]);
            copy.add_first(&namespace, Reason::Copy)?;
        }
        Ok(())
    }
}

/// kubectl applies objects in their order, so a Namespace that comes after anything else is written anew at the start.
pub fn put_first(copy: &mut Resources) -> Result<()> {
    let copied = copy.iter().filter(|item| {
        item.labels()
            .is_some_and(|labels| labels.get(LABEL).is_some())
    });
    let late = copied
        .skip_while(|item| item.is("", "Namespace"))
        .filter(|item| item.is("", "Namespace"));
    let ids: Vec<_> = late.map(|item| item.id()).collect();
    for id in ids.into_iter().rev() {
        copy.move_first(id, &Reason::Copy)?;
    }
    Ok(())
}
