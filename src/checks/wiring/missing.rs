//! `missing-object` and `selects-nothing`: edges that reach nothing, where the input should have what they look for.

use foldhash::{HashMap, HashSet};

use super::keys::is_optional;
use crate::checks::finding::{Finding, described, is_checked};
use crate::diagnostics::{Code, nearest};
use crate::graph::{Graph, LabelEdge, Object, WantedTarget, terms};

/// Looking for a near miss reads the whole input, so only the first findings get one.
const MAX_SEARCHES: usize = 20;

/// What the input can speak for.
struct Horizon<'g> {
    /// The namespaces that it has objects in. Those of the cluster itself hold much else.
    namespaces: HashSet<&'g str>,
    /// The names of the objects whose controllers make more than the catalog knows.
    makers: HashSet<&'g str>,
    /// The names of the objects whose operators run pods, which may get more labels than the catalog knows.
    pod_makers: HashSet<&'g str>,
}

impl<'g> Horizon<'g> {
    fn of(graph: &'g Graph<'_>) -> Self {
        let [mut namespaces, mut makers, mut pod_makers] = [(); 3].map(|()| HashSet::default());
        for (id, item) in graph.objects.input().filter(|(_, item)| item.is_deployed()) {
            if !item.home.starts_with("kube-") {
                namespaces.insert(item.home);
            }
            let mut made = item.facts.entries().flat_map(|entry| &entry.makes);
            if item.is_custom && (!item.facts.is_known() || made.any(|row| row.perhaps)) {
                makers.insert(&*item.name);
            } else if graph.outline(id).is_workload && graph.outline(id).pods.is_empty() {
                pod_makers.insert(&*item.name);
            }
        }
        Self {
            namespaces,
            makers,
            pod_makers,
        }
    }

    /// Whether the text starts or ends with the name of such an object, as what a controller makes for it does.
    fn may_be_made(&self, text: &str) -> bool {
        let mut parts = text
            .match_indices('-')
            .flat_map(|(at, _)| [&text[..at], &text[at + 1..]])
            .chain([text]);
        !self.makers.is_empty() && parts.any(|part| self.makers.contains(part))
    }
}

pub fn objects(graph: &Graph<'_>) -> Vec<Finding> {
    let horizon = Horizon::of(graph);
    let mut seen = HashSet::default();
    let mut findings = Vec::new();
    for edge in graph
        .edges
        .iter()
        .filter(|edge| edge.is_reference() && is_checked(graph, edge.from))
    {
        let Some(wanted) = &edge.wanted_target else {
            continue;
        };
        let Some(row) = edge.row else { continue };
        let field = graph.field(edge);
        let name = graph.text(edge, &edge.name);
        let is_required =
            !row.optional && !is_optional(field) && horizon.namespaces.contains(&*wanted.namespace);
        if !is_required || !seen.insert((edge.from, &wanted.kind, name.clone())) {
            continue;
        }
        let near = if findings.len() < MAX_SEARCHES {
            near_miss(graph, wanted, &name)
        } else {
            None
        };
        let help = near.unwrap_or_else(|| {
            "add it to the input or, if it is created another way, `accept` this".to_owned()
        });
        let cause = format!(
            "{}/{name} is not in the input, and nothing there makes it",
            wanted.kind
        );
        let finding = Finding::warning(Code::MissingObject, edge.from, field, cause, help);
        findings.push(Finding {
            is_uncertain: row.may_make || horizon.may_be_made(&name),
            ..finding
        });
    }
    findings
}

fn near_miss(graph: &Graph<'_>, wanted: &WantedTarget, name: &str) -> Option<String> {
    let objects = &graph.objects;
    let of_kind = || {
        objects
            .iter()
            .filter(|(_, object)| object.is_input() && object.kind == wanted.kind)
    };
    let names = || {
        of_kind()
            .filter(|(_, object)| object.home == wanted.namespace)
            .map(|(_, object)| &*object.name)
    };
    if let Some((id, elsewhere)) = of_kind().find(|(_, object)| object.name == name) {
        return Some(format!(
            "{} is in {}, and this looks in {}",
            described(objects, id),
            elsewhere.home,
            wanted.namespace
        ));
    }
    if let Some(hashed) = names().find(|other| {
        other.strip_prefix(name).is_some_and(|rest| {
            rest.len() == 11
                && rest.starts_with('-')
                && !rest[1..].contains(['-', 'a', 'e', 'i', 'o', 'u'])
        })
    }) {
        return Some(format!(
            "did you mean {hashed}? kustomize does not add its hash in this field; see krm-prefix's `hash`"
        ));
    }
    let near = names()
        .find(|other| other.ends_with(&format!("-{name}")) || name.ends_with(&format!("-{other}")))
        .or_else(|| {
            nearest(
                name,
                names()
                    .filter(|other| strsim::damerau_levenshtein(name, other) <= 1 + name.len() / 8),
            )
        })
        .or_else(|| names().find(|other| other.starts_with(&format!("{name}-"))));
    near.map(|near| format!("did you mean {near}?"))
}

pub fn selections(graph: &Graph<'_>) -> Vec<Finding> {
    let horizon = Horizon::of(graph);
    let mut findings = Vec::new();
    for edge in graph
        .label_edges()
        .iter()
        .filter(|edge| edge.row.required && is_checked(graph, edge.from))
    {
        let looks_here = !edge.namespaces.is_empty()
            && edge
                .namespaces
                .iter()
                .all(|place| horizon.namespaces.contains(place));
        if !edge.picked.items().is_empty()
            || edge.is_empty
            || !looks_here
            || is_external_name(graph.objects.get(edge.from))
        {
            continue;
        }
        let kind = edge.row.of.0.first().map_or("Pod", |kind| &kind.kind);
        let near = if findings.len() < MAX_SEARCHES {
            near_label(graph, edge, kind)
        } else {
            None
        };
        let help = near.unwrap_or_else(|| {
            "correct the labels or, if they are deployed another way, `accept` this".to_owned()
        });
        let cause = format!("this selector picks no {kind} of the input");
        let is_uncertain = terms(edge.node).iter().any(|(_, value)| {
            horizon.may_be_made(value.text()) || horizon.pod_makers.contains(value.text())
        });
        findings.push(Finding {
            is_uncertain,
            ..Finding::warning(Code::SelectsNothing, edge.from, edge.node, cause, help)
        });
    }
    findings
}

fn is_external_name(service: &Object<'_>) -> bool {
    service.resource.0.text_at(&["spec", "type"]) == "ExternalName"
}

/// The first term whose label nothing has, with a value that is near it.
fn near_label(graph: &Graph<'_>, edge: &LabelEdge<'_>, kind: &str) -> Option<String> {
    let mut values: HashMap<&str, Vec<&str>> = HashMap::default();
    for (id, _) in graph
        .objects
        .input()
        .filter(|(_, item)| edge.namespaces.contains(&item.home))
    {
        for labelled in graph
            .outline(id)
            .labelled
            .iter()
            .filter(|labelled| labelled.kind == kind)
        {
            for (label, value) in labelled.labels() {
                values.entry(label).or_default().push(value);
            }
        }
    }
    let values_of = |label: &str| values.get(label).into_iter().flatten().copied();
    let (label, value) = terms(edge.node)
        .into_iter()
        .find(|(label, value)| values_of(label).all(|other| other != value.text()))?;
    let near = values_of(label)
        .find(|other| strsim::damerau_levenshtein(value.text(), other) <= 1 + other.len() / 8)?;
    Some(format!(
        "no {kind} has {label}={}; did you mean {near}?",
        value.text()
    ))
}
