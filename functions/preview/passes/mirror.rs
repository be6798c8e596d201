//! `mirror`: stubs that a controller fills from the original's namespace.

use indexmap::IndexMap;

use super::super::config::{Controller, Mirror};
use super::super::plan::Plan;
use super::super::settings::{LABEL, Settings, mistake};
use super::namespaces::Namespaces;
use crate::diagnostics::Result;
use crate::graph::{Edge, Graph};
use crate::resource::{Reason, Resources};
use crate::yaml::{NodeId, Value};

const PULL_SECRET: &str = "kubernetes.io/dockerconfigjson";
const TLS_SECRET: &str = "kubernetes.io/tls";

impl Controller {
    /// The annotation that names the source, and the one in which the controller records the version that it has copied.
    fn annotations(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::Reflector => (
                "reflector.v1.k8s.emberstack.com/reflects",
                Some("reflector.v1.k8s.emberstack.com/reflected-version"),
            ),
            Self::Replicator => (
                "replicator.v1.mittwald.de/replicate-from",
                Some("replicator.v1.mittwald.de/replicated-from-version"),
            ),
            Self::FluxOperator => ("fluxcd.controlplane.io/copyFrom", None),
        }
    }
}

/// The items that stubs take the place of: a mirrored object that the input has, or what would make it.
pub fn replaced_items(mirror: &Mirror, graph: &Graph<'_>) -> Result<Vec<NodeId>> {
    let objects = &graph.objects;
    let mut items = Vec::new();
    for (kind, name) in mirror.objects() {
        for id in objects
            .named(name)
            .filter(|id| objects.get(*id).is("", kind))
        {
            let maker = objects.item_of(id);
            if graph.outline(maker).is_workload || graph.has_routes(maker) {
                let cause = format!(
                    "the copy of {} would make {kind}/{name} too",
                    objects.get(maker).resource.reference()
                );
                return Err(mistake("mirror", cause)
                    .help("take it off the list, or change that object with `patches`"));
            }
            items.push(objects.get(maker).resource.id());
        }
    }
    items.sort_unstable();
    items.dedup();
    Ok(items)
}

pub(super) fn add_stubs(
    plan: &Plan<'_, '_>,
    settings: &Settings,
    original: &Resources,
    copy: &mut Resources,
) -> Result<()> {
    let Some(mirror) = settings.mirror() else {
        return Ok(());
    };
    let graph = plan.graph;
    let namespaces = Namespaces::new(graph, &plan.treatments, settings)?;
    for (kind, name) in mirror.objects() {
        // By the original's namespace, the type that a reference there asks for.
        let mut types: IndexMap<&str, Option<&str>> = IndexMap::new();
        for edge in graph
            .edges
            .iter()
            .filter(|edge| plan.treatments.is_copied(edge.from))
        {
            if let Some(wanted) = &edge.wanted_target
                && wanted.kind == kind
                && graph.text(edge, &edge.name) == name
            {
                let known = types.entry(&wanted.namespace).or_default();
                *known = known.or(type_asked_by(graph, edge));
            }
        }
        types.retain(|old, _| namespaces.get(old).is_some());
        if types.is_empty() {
            types.extend(namespaces.first().map(|old| (old, None)));
        }
        let in_input = original
            .iter()
            .find(|item| item.is_secret() && item.name() == name);
        let own_type = in_input.and_then(|secret| secret.0.get("type")?.as_str());
        for (old, asked) in types {
            let stub = Stub {
                kind,
                name,
                old_namespace: old,
                secret_type: own_type.or(asked).filter(|_| kind == "Secret"),
            };
            copy.add(
                stub.value(mirror.with, namespaces.get(old).unwrap_or(""), settings),
                Reason::rule("mirror"),
            )?;
        }
    }
    Ok(())
}

/// A Secret's type cannot change later, and a controller copies only data, so a stub has to state it.
fn type_asked_by(graph: &Graph<'_>, edge: &Edge) -> Option<&'static str> {
    graph
        .field(edge)
        .ancestors()
        .find_map(|above| match above.key()? {
            "imagePullSecrets" => Some(PULL_SECRET),
            "tls" if graph.has_routes(edge.from) => Some(TLS_SECRET),
            _ => None,
        })
}

/// The least data with which the API server takes a Secret of this type.
fn least_data(secret_type: &str) -> &'static [(&'static str, &'static str)] {
    match secret_type {
        PULL_SECRET => &[(".dockerconfigjson", "e30K")],
        TLS_SECRET => &[("tls.crt", ""), ("tls.key", "")],
        "kubernetes.io/basic-auth" => &[("password", "")],
        "kubernetes.io/ssh-auth" => &[("ssh-privatekey", "Cg==")],
        _ => &[],
    }
}

struct Stub<'a> {
    kind: &'a str,
    name: &'a str,
    old_namespace: &'a str,
    secret_type: Option<&'a str>,
}

impl Stub<'_> {
    fn value(&self, controller: Controller, namespace: &str, settings: &Settings) -> Value {
        let (source_key, version_key) = controller.annotations();
        let mut annotations = vec![(
            source_key,
            format!("{}/{}", self.old_namespace, self.name).into(),
        )];
        let mut body = Vec::new();
        // The Flux Operator supplies the type itself.
        if let (Some(secret_type), Some(version_key)) = (self.secret_type, version_key) {
            body.push(("type", secret_type.into()));
            let data = least_data(secret_type);
            if !data.is_empty() {
                body.push((
                    "data",
                    Value::map(data.iter().map(|(key, text)| (*key, (*text).into()))),
                ));
                // Each `kubectl apply` blanks those keys again. With the record blanked too, the controller fills them anew.
                annotations.push((version_key, "".into()));
            }
        }
        let metadata = Value::map([
            ("name", self.name.into()),
            ("namespace", namespace.into()),
            (
                "labels",
                Value::map([(LABEL, settings.name.as_str().into())]),
            ),
            ("annotations", Value::map(annotations)),
        ]);
        let header = [
            ("apiVersion", "v1".into()),
            ("kind", self.kind.into()),
            ("metadata", metadata),
        ];
        Value::map(header.into_iter().chain(body))
    }
}
