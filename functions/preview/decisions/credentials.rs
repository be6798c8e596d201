//! `outside-credentials`: the original's credentials may open anything, so a copy gets them only by decision.

use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};

use super::super::plan::Plan;
use super::super::remedy::selector;
use super::super::settings::Settings;
use super::super::treatments::Treatment;
use super::ledger::{Ledger, MAX_NAMED};
use crate::catalog::{Fetches, Identity};
use crate::checks::questions::exact;
use crate::config::flow;
use crate::diagnostics::{Code, Problem, ResourceRef, listed};
use crate::graph::{Edge, Graph, Link, ObjectId};
use crate::path::descend;
use crate::yaml::{Kind, Node, Value};

/// An object that holds credentials, whether or not the input has it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Holder {
    pub kind: String,
    pub namespace: String,
    pub name: String,
}

impl Holder {
    fn new(kind: &str, namespace: &str, name: &str) -> Self {
        Self {
            kind: kind.to_owned(),
            namespace: namespace.to_owned(),
            name: name.to_owned(),
        }
    }

    /// The Secret, ConfigMap or ServiceAccount that an edge names.
    pub fn named_by(graph: &Graph<'_>, edge: &Edge) -> Option<Self> {
        let holder = match (edge.reach.objects().first(), &edge.wanted_target) {
            _ if !matches!(edge.link, Link::Name { .. }) => return None,
            (Some(id), _) => {
                let object = graph.objects.get(*id);
                Self::new(object.kind, object.home, &object.name)
            }
            (None, Some(wanted)) => Self::new(
                &wanted.kind,
                &wanted.namespace,
                &graph.text(edge, &edge.name),
            ),
            (None, None) => return None,
        };
        matches!(
            holder.kind.as_str(),
            "Secret" | "ConfigMap" | "ServiceAccount"
        )
        .then_some(holder)
    }

    pub fn described(&self) -> String {
        format!("{}/{}", self.kind, self.name)
    }
}

/// A field of a copied item that names a holder.
struct Reference<'t> {
    from: ObjectId,
    field: Node<'t>,
    is_absent: bool,
}

type References<'t> = IndexMap<Holder, Vec<Reference<'t>>>;

/// Asks the questions, and returns the holders of the original's credentials that the config accepts or mirrors.
pub(super) fn ask(
    plan: &Plan<'_, '_>,
    settings: &Settings,
    ledger: &mut Ledger<'_>,
) -> HashSet<Holder> {
    let references = references(plan);
    let mut fetched = HashSet::default();
    let mut accepted = HashSet::default();
    let mut made: HashMap<ObjectId, Vec<Holder>> = HashMap::default();
    for (id, object) in plan
        .graph
        .objects
        .iter()
        .filter(|(_, object)| object.is("", "Secret") || object.is("", "ConfigMap"))
    {
        made.entry(plan.graph.objects.item_of(id))
            .or_default()
            .push(Holder::new(object.kind, object.home, &object.name));
    }
    for (id, item) in plan.copied() {
        let Some((row, start)) = fetching(plan, id) else {
            continue;
        };
        let holders = made.remove(&id).unwrap_or_else(|| likely_secrets(plan, id));
        let mut uses = Vec::new();
        for holder in &holders {
            let others = references
                .get(holder)
                .into_iter()
                .flatten()
                .filter(|one| one.from != id);
            uses.extend(others.map(|one| (one.from, is_for_transport(holder, one.field))));
        }
        let is_harmless =
            !uses.is_empty() && uses.iter().all(|(_, is_for_transport)| *is_for_transport);
        if is_harmless || has_transport_type(item.resource.0) {
            continue;
        }
        fetched.extend(holders.iter().cloned());
        if ledger.is_accepted(
            Code::OutsideCredentials,
            &item.resource.blame(Problem::new("")),
        ) {
            ledger.share("credentials of", &item.resource.reference().to_string());
            accepted.extend(holders);
        } else {
            let users = uses.iter().map(|(user, _)| *user).collect();
            let own_way = own_way(plan, id, row, start, &holders, &references);
            ask_about_fetcher(plan, id, users, own_way, ledger);
        }
    }
    // The question about what fetches a Secret stands for that Secret too.
    let others = references
        .iter()
        .filter(|(holder, _)| !fetched.contains(*holder));
    accepted.extend(ask_about_absent(plan, others.collect(), ledger));
    for (kind, name) in settings
        .mirror()
        .into_iter()
        .flat_map(|mirror| mirror.objects())
    {
        ledger.share("mirrored", &format!("{kind}/{name}"));
        accepted.extend(
            references
                .keys()
                .filter(|holder| holder.kind == kind && holder.name == name)
                .cloned(),
        );
    }
    accepted
}

fn references<'t>(plan: &Plan<'_, 't>) -> References<'t> {
    let graph = plan.graph;
    let mut references = References::new();
    for edge in graph
        .edges
        .iter()
        .filter(|edge| plan.keeps(edge.from, edge.field))
    {
        if let Some(holder) = Holder::named_by(graph, edge) {
            let reference = Reference {
                from: edge.from,
                field: graph.field(edge),
                is_absent: edge.reach.is_nothing(),
            };
            references.entry(holder).or_default().push(reference);
        }
    }
    // The graph knows a chart's `existingSecret` only if the input has that Secret.
    for (id, item) in plan.copied().filter(|(_, item)| item.is_custom) {
        for values in item
            .facts
            .entries()
            .flat_map(|entry| &entry.helm_values)
            .flat_map(|row| row.path.nodes(item.resource.0))
        {
            descend(values, item.resource.id(), &mut |field| {
                let is_name = field.kind() == Kind::String
                    && field.key().is_some_and(|key| {
                        key.starts_with("existing")
                            && key.trim_end_matches("Name").ends_with("Secret")
                    });
                if is_name
                    && !field.text().is_empty()
                    && !graph
                        .objects
                        .named(field.text())
                        .any(|other| graph.objects.get(other).is("", "Secret"))
                {
                    references
                        .entry(Holder::new("Secret", item.home, field.text()))
                        .or_default()
                        .push(Reference {
                            from: id,
                            field,
                            is_absent: true,
                        });
                }
            });
        }
    }
    references
}

/// The row by which the copy of an item would fetch the original's credentials, with the node that its paths start at.
fn fetching<'t>(plan: &Plan<'_, 't>, id: ObjectId) -> Option<(&'static Fetches, Node<'t>)> {
    let item = plan.graph.objects.get(id);
    let root = item.resource.0;
    let change = if plan.treatments.of(id) == Treatment::Moved {
        Identity::Namespace
    } else {
        Identity::Name
    };
    // What would not open in the copy has an error of its own.
    if item.facts.refusal(change, root).is_some() {
        return None;
    }
    let rows = plan
        .entries(id)
        .into_iter()
        .filter_map(|(entry, start)| Some((entry.fetches.as_ref()?, start)));
    let rows: Vec<_> = rows
        .filter(|(row, start)| {
            (row.given.is_empty() || !row.given.nodes(*start).is_empty())
                && !row.unless.any(*start, root)
        })
        .collect();
    let reads_elsewhere = plan.written.cover(root)
        || rows.iter().any(|(row, start)| {
            row.from
                .iter()
                .any(|paths| are_rewritten(plan, &paths.nodes(*start)))
        });
    rows.first().copied().filter(|_| !reads_elsewhere)
}

fn are_rewritten(plan: &Plan<'_, '_>, fields: &[Node<'_>]) -> bool {
    !fields.is_empty() && fields.iter().all(|field| plan.is_written_in(*field))
}

/// The Secrets that an object of an unknown kind probably makes: one of its own name, or one that it names.
fn likely_secrets(plan: &Plan<'_, '_>, id: ObjectId) -> Vec<Holder> {
    let item = plan.graph.objects.get(id);
    let mut holders = Vec::new();
    if !plan.graph.outline(id).is_workload {
        descend(item.resource.0, item.resource.id(), &mut |field| {
            if matches!(field.key(), Some("name" | "secretName")) {
                holders.push(Holder::new("Secret", item.home, field.text()));
            }
        });
    }
    holders
}

/// Whether the reference only pulls images or serves TLS.
fn is_for_transport(holder: &Holder, field: Node<'_>) -> bool {
    let mut keys = field.ancestors().filter_map(Node::key);
    keys.any(|key| matches!(key, "imagePullSecrets" | "tls"))
        || holder.name.ends_with("-tls") && field.key() == Some("secretName")
}

/// Whether the Secret, or the template for one, has a type that is good for nothing else.
fn has_transport_type(root: Node<'_>) -> bool {
    let places: [&[&str]; 4] = [
        &["type"],
        &["spec", "type"],
        &["spec", "template", "type"],
        &["spec", "target", "template", "type"],
    ];
    places.iter().any(|keys| {
        matches!(
            root.text_at(keys),
            "kubernetes.io/dockerconfigjson" | "kubernetes.io/tls"
        )
    })
}

fn names(plan: &Plan<'_, '_>, items: IndexSet<ObjectId>) -> String {
    listed(
        items
            .iter()
            .map(|id| plan.graph.objects.get(*id).resource.reference().to_string()),
        6,
    )
}

/// How a copy gets credentials of its own: in words, and as entries of `patches`.
struct OwnWay {
    advice: &'static str,
    patches: Vec<Value>,
}

fn own_way(
    plan: &Plan<'_, '_>,
    id: ObjectId,
    row: &Fetches,
    start: Node<'_>,
    holders: &[Holder],
    references: &References<'_>,
) -> OwnWay {
    let resource = plan.graph.objects.get(id).resource;
    let select = ("select", Value::map(selector(plan.graph, id)));
    let mut sources = row.from.iter().flat_map(|paths| paths.nodes(start));
    if let Some(source) = sources.find(|field| matches!(field.kind(), Kind::String | Kind::Map)) {
        let new = Value::from("SOURCE-FOR-PREVIEWS");
        let operation = match source.kind() {
            Kind::Map => ("merge", Value::map([("KEY", new)])),
            _ => ("set", new),
        };
        let at = ("at", source.path(resource.id()).into());
        return OwnWay {
            advice: "have it read credentials for previews",
            patches: vec![Value::map([select, at, operation])],
        };
    }
    if let Some(mark) = row
        .given
        .nodes(start)
        .first()
        .filter(|_| !resource.is_secret())
    {
        let at = ("at", mark.path(resource.id()).into());
        return OwnWay {
            advice: "turn that off, and give the copy its own with `set`",
            patches: vec![Value::map([select, at, ("remove", true.into())])],
        };
    }
    let mut patches = vec![Value::map([select, ("remove", true.into())])];
    for holder in holders.iter().collect::<IndexSet<_>>() {
        if let Some(uses) = references.get(holder) {
            patches.push(Value::map([(
                "add",
                stand_in(holder, resource.namespace(), uses),
            )]));
        }
    }
    OwnWay {
        advice: "put a Secret for previews in its place",
        patches,
    }
}

/// An object with each key that the references ask for.
fn stand_in(holder: &Holder, namespace: &str, uses: &[Reference<'_>]) -> Value {
    let asked = uses.iter().filter_map(|one| one.field.parent()?.get("key"));
    let mut keys: IndexSet<_> = asked.map(Node::text).collect();
    if keys.is_empty() {
        keys.insert("KEY");
    }
    let mut metadata = vec![("name", holder.name.as_str().into())];
    if !namespace.is_empty() {
        metadata.push(("namespace", namespace.into()));
    }
    let data_key = if holder.kind == "Secret" {
        "stringData"
    } else {
        "data"
    };
    Value::map([
        ("apiVersion", "v1".into()),
        ("kind", holder.kind.as_str().into()),
        ("metadata", Value::map(metadata)),
        (
            data_key,
            Value::map(
                keys.into_iter()
                    .map(|key| (key, "VALUE-FOR-PREVIEWS".into())),
            ),
        ),
    ])
}

fn ask_about_fetcher(
    plan: &Plan<'_, '_>,
    id: ObjectId,
    users: IndexSet<ObjectId>,
    own_way: OwnWay,
    ledger: &mut Ledger<'_>,
) {
    let mut cause =
        "the copy would get the original's credentials, and could change whatever those open"
            .to_owned();
    if !users.is_empty() {
        cause += &format!("; they are used by {}", names(plan, users));
    }
    let help = format!(
        "{}; or `accept` this, if every copy may have the original's",
        own_way.advice
    );
    let mut problem = plan
        .graph
        .objects
        .get(id)
        .resource
        .blame(Problem::new(cause).help(help));
    for patch in &own_way.patches {
        problem = problem.offer("patches", flow(patch));
    }
    ledger.ask(
        Code::OutsideCredentials,
        problem,
        vec![selector(plan.graph, id)],
    );
}

/// In the original's namespace, what the input lacks is the original's. Returns those that the config accepts.
fn ask_about_absent(
    plan: &Plan<'_, '_>,
    references: Vec<(&Holder, &Vec<Reference<'_>>)>,
    ledger: &mut Ledger<'_>,
) -> Vec<Holder> {
    let mut accepted = Vec::new();
    let mut open = Vec::new();
    let mut users = IndexSet::new();
    for (holder, all) in references {
        let counting: Vec<_> = all
            .iter()
            .filter(|one| gives_credentials(plan, holder, one))
            .map(|one| one.from)
            .collect();
        if counting.is_empty() {
            continue;
        }
        let Holder {
            kind,
            namespace,
            name,
        } = holder.clone();
        let absent = ResourceRef {
            kind,
            namespace,
            name,
            ..ResourceRef::default()
        };
        if ledger.is_accepted(Code::OutsideCredentials, &Problem::new("").resource(absent)) {
            ledger.share("credentials in", &holder.described());
            accepted.push(holder.clone());
        } else {
            open.push(holder);
            users.extend(counting);
        }
    }
    if !open.is_empty() {
        let listed = listed(open.iter().map(|holder| holder.described()), MAX_NAMED);
        let cause = format!(
            "the input lacks these, so the copy would use the original's, and could change whatever they open: {listed}; they are used by {}",
            names(plan, users)
        );
        let help = "say `mode: namespace`, or give the copy its own with `set` or `patches`; or `accept` this, if every copy may have the original's";
        let acceptances = open
            .iter()
            .take(MAX_NAMED)
            .map(|holder| vec![("kind", exact(&holder.kind)), ("name", exact(&holder.name))]);
        let mut problem = Problem::new(cause).help(help);
        problem
            .parts_mut()
            .settings
            .push(("mode", "namespace".to_owned()));
        ledger.ask(Code::OutsideCredentials, problem, acceptances.collect());
    }
    accepted
}

fn gives_credentials(plan: &Plan<'_, '_>, holder: &Holder, reference: &Reference<'_>) -> bool {
    let field = reference.field;
    let item = plan.graph.objects.get(reference.from);
    // A binding or a role may name an account or a Secret, and gets nothing from it.
    let is_reader = item.is_custom || plan.graph.outline(reference.from).is_workload;
    let is_settings = holder.kind == "ConfigMap"
        && field
            .ancestors()
            .all(|above| above.key() != Some("envFrom"));
    reference.is_absent
        && plan.treatments.of(reference.from) == Treatment::Prefixed
        && is_reader
        && !is_settings
        && !is_for_transport(holder, field)
        // A name that the config has written is one that the user has chosen for previews.
        && !plan.written.cover(field)
}
