//! Puts the Job together.

use super::config::{Entrypoint, Metadata, Spec};
use super::runner;
use crate::diagnostics::Result;
use crate::resource::types::Type;
use crate::yaml::{Kind, Value};
use indexmap::IndexMap;

const DEFAULT_IMAGE: &str = "quay.io/openstack-k8s-operators/openstack-ansibleee-runner:latest";
pub const NETWORKS: &str = "k8s.v1.cni.cncf.io/networks";
const SECONDS_KEPT: i64 = 600;
/// Linux's limit on the name of a network interface.
const MAX_INTERFACE: usize = 15;

/// A map of the entries that have something in them.
fn object<const N: usize>(entries: [(&str, Value); N]) -> Value {
    Value::map(entries.into_iter().filter(|(_, value)| is_given(value)))
}

/// Whether a value is neither null nor empty.
fn is_given(value: &Value) -> bool {
    match value {
        Value::Scalar(kind, text) => *kind != Kind::Null && !text.is_empty(),
        _ => !value.elements().is_empty() || !value.entries().is_empty(),
    }
}

fn optional(value: Option<impl Into<Value>>) -> Value {
    value.map_or_else(Value::null, Into::into)
}

fn strings(list: Vec<String>) -> Value {
    Value::List(list.into_iter().map(Value::from).collect())
}

fn string_map(map: &IndexMap<String, String>) -> Value {
    Value::map(map.iter().map(|(key, value)| (key, value.as_str().into())))
}

pub fn interface(attachment: &str) -> &str {
    &attachment[..attachment.floor_char_boundary(MAX_INTERFACE)]
}

/// `own_annotations` go on the Job alone, and `name` may end in a hash.
pub fn build(
    metadata: &Metadata,
    spec: &Spec,
    name: &str,
    own_annotations: &[(&str, &str)],
) -> Result<Value> {
    let mut labels = IndexMap::from([("app".to_owned(), "openstackansibleee".to_owned())]);
    labels.extend(metadata.labels.clone());
    let mut annotations = metadata.annotations.clone();
    if !spec.network_attachments.is_empty() {
        annotations.insert(
            NETWORKS.to_owned(),
            Value::List(
                spec.network_attachments
                    .iter()
                    .map(|name| {
                        object([
                            ("name", name.as_str().into()),
                            ("namespace", metadata.namespace.as_str().into()),
                            ("interface", interface(name).into()),
                        ])
                    })
                    .collect(),
            )
            .to_json(),
        );
    }
    let pod_metadata = object([
        ("labels", string_map(&labels)),
        ("annotations", string_map(&annotations)),
    ]);
    annotations.extend(
        own_annotations
            .iter()
            .map(|(key, value)| ((*key).to_owned(), (*value).to_owned())),
    );
    let job_spec = object([
        ("backoffLimit", optional(spec.backoff_limit)),
        (
            "ttlSecondsAfterFinished",
            optional((spec.preserve_jobs == Some(false)).then_some(SECONDS_KEPT)),
        ),
        (
            "template",
            object([
                ("metadata", pod_metadata),
                ("spec", pod(&metadata.name, spec)?),
            ]),
        ),
    ]);
    let namespace = metadata.namespace.as_str().into();
    let metadata = object([
        ("name", name.into()),
        ("namespace", namespace),
        ("labels", string_map(&labels)),
        ("annotations", string_map(&annotations)),
    ]);
    Ok(object([
        ("apiVersion", "batch/v1".into()),
        ("kind", "Job".into()),
        ("metadata", metadata),
        ("spec", job_spec),
    ]))
}

fn pod(name: &str, spec: &Spec) -> Result<Value> {
    let has_nameservers = spec
        .dns_config
        .as_ref()
        .and_then(|dns| dns.get("nameservers"))
        .is_some_and(|list| !list.elements().is_empty());
    let pod = object([
        ("restartPolicy", "Never".into()),
        (
            "serviceAccountName",
            spec.service_account_name.as_str().into(),
        ),
        (
            "securityContext",
            object([("runAsUser", optional(spec.uid))]),
        ),
        ("nodeSelector", string_map(&spec.node_selector)),
        ("dnsPolicy", optional(has_nameservers.then_some("None"))),
        ("dnsConfig", optional(spec.dns_config.clone())),
        ("initContainers", Value::List(spec.init_containers.clone())),
        ("containers", Value::List(vec![container(name, spec)?])),
        (
            "volumes",
            Value::List(
                spec.propagated()
                    .flat_map(|(_, entry)| entry.volumes.clone())
                    .collect(),
            ),
        ),
    ]);
    Type::Builtin("core.v1.PodSpec").conform(pod)
}

fn container(name: &str, spec: &Spec) -> Result<Value> {
    let generated = runner::variables(spec)?
        .into_iter()
        .map(|(name, _, value)| {
            object([
                ("name", name.into()),
                ("value", runner::escaped(&value).into()),
            ])
        });
    let env: Vec<_> = spec.env.iter().cloned().chain(generated).collect();
    let command = if spec.entrypoint == Entrypoint::Stock {
        runner::stock_command(|name| env.iter().any(|entry| entry.text_at(&["name"]) == name))
    } else {
        Vec::new()
    };
    let config_map = object([(
        "configMapRef",
        object([
            ("name", spec.env_config_map_name.as_str().into()),
            ("optional", true.into()),
        ]),
    )]);
    Ok(object([
        ("name", name.into()),
        (
            "image",
            if spec.image.is_empty() {
                DEFAULT_IMAGE
            } else {
                &spec.image
            }
            .into(),
        ),
        (
            "imagePullPolicy",
            format!("{:?}", spec.image_pull_policy).into(),
        ),
        ("command", strings(command)),
        ("args", strings(runner::args(spec, name)?)),
        (
            "envFrom",
            Value::List(if spec.env_config_map_name.is_empty() {
                Vec::new()
            } else {
                vec![config_map]
            }),
        ),
        ("env", Value::List(env)),
        (
            "volumeMounts",
            Value::List(
                spec.propagated()
                    .flat_map(|(_, entry)| entry.mounts.clone())
                    .collect(),
            ),
        ),
    ]))
}
