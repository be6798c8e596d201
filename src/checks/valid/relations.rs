//! What must hold between fields that lie further apart than a rule of `rules.yaml` can say.

use foldhash::HashSet;

use super::fault::{CORRECT_VALUE, Judge, Reach, given, is_unfinished, number};
use super::formats::Format;
use crate::embedded::base64;
use crate::resource::LabelSelector;
use crate::resource::types::amount_of;
use crate::yaml::{Kind, Node};

const MAX_DATA: usize = 1 << 20;
const MAX_ANNOTATIONS: usize = 256 << 10;

fn elements<'t>(map: Node<'t>, key: &str) -> impl Iterator<Item = Node<'t>> + use<'t> {
    map.get(key)
        .filter(|list| list.kind() == Kind::List)
        .into_iter()
        .flat_map(Node::children)
}

fn has_placeholder(node: Node<'_>) -> bool {
    is_unfinished(node.text())
        || node.key().is_some_and(is_unfinished)
        || node.children().any(has_placeholder)
}

impl Judge {
    pub(super) fn relations(&mut self, map: Node<'_>, type_name: &str) {
        match type_name {
            "apps.v1.DeploymentSpec"
            | "apps.v1.StatefulSetSpec"
            | "apps.v1.DaemonSetSpec"
            | "apps.v1.ReplicaSetSpec" => {
                self.selector(map);
                self.ordered(map, "minReadySeconds", "progressDeadlineSeconds");
            }
            "core.v1.PodSpec" => self.pod(map),
            "core.v1.Container" if self.reach == Reach::Finished => self.probes(map),
            "core.v1.ServiceSpec" => self.service(map),
            "core.v1.ProjectedVolumeSource" => self.projected_paths(map),
            "core.v1.ResourceRequirements" => self.requests(map),
            "core.v1.ConfigMap" | "core.v1.Secret" => self.data(map),
            "meta.v1.ObjectMeta" => self.annotations(map),
            "rbac.v1.ClusterRoleBinding" => self.subjects(map),
            _ if type_name.ends_with(".HorizontalPodAutoscalerSpec") => self.autoscaler(map),
            _ => {}
        }
    }

    /// No two sources of a projected volume may write one file.
    fn projected_paths(&mut self, volume: Node<'_>) {
        let sources = elements(volume, "sources").flat_map(Node::children);
        self.unique(
            sources.flat_map(|source| elements(source, "items")),
            &["path"],
        );
    }

    /// A workload's selector has to pick its own pods.
    fn selector(&mut self, spec: Node<'_>) {
        let Some(field) = given(spec, "selector").filter(|field| field.kind() == Kind::Map) else {
            return;
        };
        let labels = given(spec, "template.metadata.labels");
        if has_placeholder(field) || labels.is_some_and(has_placeholder) {
            return;
        }
        let selector = LabelSelector::of_field(field, &|_| true);
        if selector.is_empty() {
            self.add(
                field,
                "the selector has no terms",
                "give it a label of the pod template",
            );
        } else if !selector.matches(labels) {
            self.add(
                field,
                "the selector does not pick its own pod template",
                "change the selector and the template's labels alike",
            );
        }
    }

    fn ordered(&mut self, map: Node<'_>, lower: &str, upper: &str) {
        let Some(field) = given(map, lower) else {
            return;
        };
        if number(field)
            .zip(given(map, upper).and_then(number))
            .is_some_and(|(lower, upper)| lower > upper)
        {
            self.add(
                field,
                format!("is more than `{upper}`"),
                "change one of the two",
            );
        }
    }

    /// With no pod there is no load to measure, so only a metric from outside could start one again.
    fn autoscaler(&mut self, spec: Node<'_>) {
        self.ordered(spec, "minReplicas", "maxReplicas");
        let has_outside_metric = elements(spec, "metrics")
            .any(|metric| matches!(metric.text_at(&["type"]), "Object" | "External"));
        if let Some(field) = given(spec, "minReplicas")
            && field.text() == "0"
            && !has_outside_metric
        {
            self.add(
                field,
                "must be at least 1 with these metrics",
                CORRECT_VALUE,
            );
        }
    }

    fn pod(&mut self, spec: Node<'_>) {
        let containers: Vec<_> = elements(spec, "initContainers")
            .chain(elements(spec, "containers"))
            .collect();
        self.unique(containers.iter().copied(), &["name"]);
        // A StatefulSet's claim templates are volumes too.
        let workload = spec.ancestors().nth(2).unwrap_or(spec);
        let claims = elements(workload, "volumeClaimTemplates")
            .map(|claim| claim.text_at(&["metadata", "name"]));
        let volumes: HashSet<_> = elements(spec, "volumes")
            .map(|volume| volume.text_at(&["name"]))
            .chain(claims)
            .collect();
        if self.is_partial || volumes.iter().any(|name| is_unfinished(name)) {
            return;
        }
        for container in containers {
            for name in elements(container, "volumeMounts").filter_map(|mount| given(mount, "name"))
            {
                if !volumes.contains(name.text()) && !is_unfinished(name.text()) {
                    let may_be_shown = self.reach == Reach::Finished && !name.is_concealed();
                    self.add(
                        name,
                        format!(
                            "the pod has no volume {}",
                            if may_be_shown {
                                name.text()
                            } else {
                                "of this name"
                            }
                        ),
                        "change the mount and its volume alike",
                    );
                }
            }
        }
    }

    /// The kubelet looks a port's name up in the same container.
    fn probes(&mut self, container: Node<'_>) {
        let probes = ["livenessProbe", "readinessProbe", "startupProbe"]
            .into_iter()
            .filter_map(|key| container.get(key));
        let actions = probes
            .flat_map(|probe| ["httpGet", "tcpSocket"].map(|key| probe.get(key)))
            .flatten();
        for field in actions
            .filter_map(|action| given(action, "port"))
            .filter(|field| field.kind() == Kind::String)
        {
            let mut names = elements(container, "ports").map(|port| port.text_at(&["name"]));
            let is_named = Format::PortName.allows(field.text(), Kind::String);
            if is_named
                && !self.is_partial
                && !names.any(|name| name == field.text() || is_unfinished(name))
            {
                self.add(
                    field,
                    "the container has no port of this name, so the probe cannot work",
                    CORRECT_VALUE,
                );
            }
        }
    }

    fn service(&mut self, spec: Node<'_>) {
        let has_several = elements(spec, "ports").nth(1).is_some();
        for port in elements(spec, "ports") {
            if has_several && given(port, "name").is_none() {
                self.missing(port, "name");
            }
            if let Some(field) = given(port, "nodePort").filter(|field| field.text() != "0")
                && matches!(spec.text_at(&["type"]), "" | "ClusterIP")
            {
                self.add(
                    field,
                    "is not allowed here with this `type`",
                    "take it out, or change the other field",
                );
            }
        }
    }

    fn requests(&mut self, resources: Node<'_>) {
        for (name, request) in given(resources, "requests")
            .into_iter()
            .flat_map(Node::entries)
        {
            let limit = amount_of(resources.text_at(&["limits", name]));
            if amount_of(request.text())
                .zip(limit)
                .is_some_and(|(request, limit)| request > limit)
            {
                self.add(
                    request,
                    "the request is more than its limit",
                    "change one of the two",
                );
            }
        }
    }

    fn data(&mut self, object: Node<'_>) {
        let is_secret = object.text_at(&["kind"]) == "Secret";
        let mut size = 0;
        for (key, is_base64) in [
            ("data", is_secret),
            ("stringData", false),
            ("binaryData", true),
        ] {
            for value in object
                .get(key)
                .into_iter()
                .flat_map(Node::children)
                .map(Node::text)
            {
                let is_long = is_base64 && value.len() > MAX_DATA / 16;
                size += if is_long {
                    base64::bytes(value).map_or(0, |bytes| bytes.len())
                } else {
                    value.len()
                };
            }
        }
        if size > MAX_DATA {
            self.add(
                object,
                "its data is past the limit of 1 MiB",
                "put a part of it into another object",
            );
        }
    }

    fn annotations(&mut self, metadata: Node<'_>) {
        let Some(annotations) = given(metadata, "annotations").filter(|map| self.reaches(*map))
        else {
            return;
        };
        let size: usize = annotations
            .entries()
            .map(|(key, value)| key.len() + value.text().len())
            .sum();
        if size > MAX_ANNOTATIONS {
            self.add(
                annotations,
                "together they are past the limit of 256 KiB",
                CORRECT_VALUE,
            );
        }
    }

    /// A binding with no namespace of its own cannot lend one to an account.
    fn subjects(&mut self, binding: Node<'_>) {
        for subject in elements(binding, "subjects") {
            if subject.text_at(&["kind"]) == "ServiceAccount"
                && given(subject, "namespace").is_none()
            {
                self.missing(subject, "namespace");
            }
        }
    }
}
