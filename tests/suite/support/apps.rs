//! Generated apps, in which every mention is meant and reaches its object.

use serde_json::{Value as Json, json};

use super::choices::Choices;

/// Some of these start or end like another, or like a name that a controller derives.
const NAMES: [&str; 6] = ["web", "db", "web-db", "api", "db-2", "cache"];

/// What one part of an app is made of. Its objects all have the part's name.
#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Deployment,
    StatefulSet,
    Postgres,
}

/// The shape of an app, apart from its names.
pub struct App {
    parts: Vec<(&'static str, Sort)>,
    /// Which part calls which, and in what form.
    calls: Vec<(usize, usize, usize)>,
    /// For each part, whether its Secret is made by an operator, and which routes it has.
    extras: Vec<[bool; 4]>,
}

impl App {
    pub fn new(choices: &mut Choices) -> Self {
        let mut names = NAMES;
        choices.shuffle(&mut names);
        let sorts = [Sort::Deployment, Sort::StatefulSet, Sort::Postgres];
        let parts: Vec<_> = names[..choices.usize(1..5)]
            .iter()
            .map(|name| (*name, choices.pick(sorts)))
            .collect();
        let calls = (0..choices.usize(..8))
            .map(|_| {
                (
                    choices.usize(..parts.len()),
                    choices.usize(..parts.len()),
                    choices.usize(..8),
                )
            })
            .collect();
        let extras = parts
            .iter()
            .map(|_| [(); 4].map(|()| choices.bool()))
            .collect();
        Self {
            parts,
            calls,
            extras,
        }
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.parts.iter().map(|(name, _)| *name).collect()
    }

    /// The objects, as they are with these affixes in this namespace.
    pub fn objects(&self, [prefix, suffix]: [&str; 2], namespace: &str) -> Vec<Json> {
        let names: Vec<_> = self
            .parts
            .iter()
            .map(|(name, _)| format!("{prefix}{name}{suffix}"))
            .collect();
        let mut objects =
            vec![json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace}})];
        for (index, (label, sort)) in self.parts.iter().enumerate() {
            let mut add = |api_version: &str, kind: &str, name: &str, mut rest: Json| {
                let metadata =
                    json!({"name": name, "namespace": namespace, "labels": {"part": label}});
                rest["apiVersion"] = api_version.into();
                rest["kind"] = kind.into();
                rest["metadata"] = metadata;
                objects.push(rest);
            };
            let name = &names[index];
            let [has_operator, ..] = self.extras[index];
            if *sort == Sort::Postgres {
                add(
                    "postgresql.cnpg.io/v1",
                    "Cluster",
                    name,
                    json!({"spec": {"instances": 1}}),
                );
                add(
                    "policy/v1",
                    "PodDisruptionBudget",
                    name,
                    json!({"spec": {"selector": {"matchLabels": {"cnpg.io/cluster": name}}}}),
                );
                continue;
            }
            let labels = json!({"app": label});
            let template =
                json!({"metadata": {"labels": labels}, "spec": self.pod(index, &names, namespace)});
            let mut spec = json!({"selector": {"matchLabels": labels}, "template": template});
            if *sort == Sort::StatefulSet {
                spec["serviceName"] = name.as_str().into();
                let claim = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}});
                spec["volumeClaimTemplates"] =
                    json!([{"metadata": {"name": "data"}, "spec": claim}]);
                add(
                    "v1",
                    "PersistentVolumeClaim",
                    &format!("data-{name}-0"),
                    json!({"spec": claim}),
                );
            }
            add(
                "apps/v1",
                if *sort == Sort::StatefulSet {
                    "StatefulSet"
                } else {
                    "Deployment"
                },
                name,
                json!({"spec": spec}),
            );
            add(
                "v1",
                "Service",
                name,
                json!({"spec": {"selector": labels, "ports": [{"port": 5432, "targetPort": "main"}]}}),
            );
            add("v1", "ServiceAccount", name, json!({}));
            add(
                "v1",
                "ConfigMap",
                name,
                json!({"data": {"MODE": "a", "POSTGRES_DB": label}}),
            );
            match has_operator {
                true => add(
                    "external-secrets.io/v1",
                    "ExternalSecret",
                    name,
                    json!({"spec": {"dataFrom": [{"extract": {"key": label}}]}}),
                ),
                false => add(
                    "v1",
                    "Secret",
                    name,
                    json!({"stringData": {"password": "x"}}),
                ),
            }
            for (api_version, kind, spec) in routes(self.extras[index], label, name, namespace) {
                add(api_version, kind, name, json!({"spec": spec}));
            }
        }
        objects
    }

    fn pod(&self, index: usize, names: &[String], namespace: &str) -> Json {
        let name = &names[index];
        let mut env = vec![
            json!({"name": "MODE", "valueFrom": {"configMapKeyRef": {"name": name, "key": "MODE"}}}),
            json!({"name": "PASSWORD", "valueFrom": {"secretKeyRef": {"name": name, "key": "password"}}}),
        ];
        for (number, (_, callee, form)) in self
            .calls
            .iter()
            .enumerate()
            .filter(|(_, (caller, ..))| *caller == index)
        {
            let sort = self.parts[*callee].1;
            let callee = &names[*callee];
            let service = if sort == Sort::Postgres {
                format!("{callee}-rw")
            } else {
                callee.clone()
            };
            let value = match form {
                0 => service,
                1 => format!("{service}:5432"),
                2 => format!("pg://user@{service}/{}", self.parts[index].0),
                3 => format!("{service}.{namespace}"),
                4 => format!("until nc -z {service} 5432; do sleep 1; done"),
                5 => format!("{{\"host\": \"{service}\"}}"),
                6 if sort == Sort::StatefulSet => format!("{callee}-1.{service}:5432"),
                _ => format!("{service}.{namespace}.svc.cluster.local"),
            };
            env.push(json!({"name": format!("PEER_{number}_HOST"), "value": value}));
        }
        let ports = json!([{"name": "main", "containerPort": 5432}]);
        json!({"serviceAccountName": name, "containers": [{"name": self.parts[index].0, "image": "app:1", "args": ["$(MODE)"], "ports": ports, "env": env}]})
    }
}

/// The apiVersion, kind and spec of each object that leads to a part.
fn routes(
    [_, wanted @ ..]: [bool; 4],
    part: &str,
    name: &str,
    namespace: &str,
) -> Vec<(&'static str, &'static str, Json)> {
    let source = json!({"principals": [format!("cluster.local/ns/{namespace}/sa/{name}")], "namespaces": [namespace]});
    let all = [
        (
            "networking.k8s.io/v1",
            "Ingress",
            json!({"defaultBackend": {"service": {"name": name, "port": {"number": 5432}}}}),
        ),
        (
            "gateway.networking.k8s.io/v1",
            "HTTPRoute",
            json!({"rules": [{"matches": [{"path": {"value": format!("/{}", part.to_uppercase().replace("-", "_") + "_PATH")}}], "backendRefs": [{"name": name, "port": 5432}]}]}),
        ),
        (
            "security.istio.io/v1",
            "AuthorizationPolicy",
            json!({"rules": [{"from": [{"source": source}]}]}),
        ),
    ];
    all.into_iter()
        .zip(wanted)
        .filter(|(_, is_wanted)| *is_wanted)
        .map(|(route, _)| route)
        .collect()
}
