//! The keys of an AnsibleJob. Their comments are the descriptions in schema.json.

use crate::yaml::Value;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

/// Generates one Job that runs ansible-runner. The Job takes the config's name, namespace, labels and annotations.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AnsibleJob {
    /// What to run, and how.
    pub spec: Spec,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Metadata {
    pub name: String,
    pub namespace: String,
    pub labels: IndexMap<String, String>,
    pub annotations: IndexMap<String, String>,
}

/// Exactly one of `playbook`, `playbookContents` and `role`, or `args`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Spec {
    /// A playbook in the image: a file in /runner/project, or a collection's playbook.
    pub playbook: String,
    /// The text of a playbook.
    pub playbook_contents: String,
    /// A role in the image, run on all hosts of the inventory.
    pub role: String,
    /// The container's whole command line, in place of the generated one.
    pub args: Vec<String>,
    /// More arguments for ansible-playbook, split as a shell would.
    pub cmd_line: String,
    /// Ansible's extra vars. Lists and maps may nest.
    #[schemars(with = "serde_json::Map<String, serde_json::Value>")]
    pub extra_vars: IndexMap<String, Value>,
    /// The image. By default, quay.io/openstack-k8s-operators/openstack-ansibleee-runner:latest.
    pub image: String,
    /// When the image is pulled.
    pub image_pull_policy: PullPolicy,
    /// What the image's entrypoint does.
    pub entrypoint: Entrypoint,
    /// The container's variables, as in a pod spec.
    #[schemars(with = "Vec<serde_json::Map<String, serde_json::Value>>")]
    pub env: Vec<Value>,
    /// A ConfigMap whose keys become variables, if it exists.
    pub env_config_map_name: String,
    /// Volumes, and where to mount them.
    pub extra_mounts: Vec<ExtraMounts>,
    /// As in a pod spec.
    #[schemars(with = "Vec<serde_json::Map<String, serde_json::Value>>")]
    pub init_containers: Vec<Value>,
    /// As in a pod spec. With `nameservers`, the pod's dnsPolicy is None.
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    pub dns_config: Option<Value>,
    /// As in a pod spec.
    pub node_selector: IndexMap<String, String>,
    /// As in a pod spec.
    pub service_account_name: String,
    /// The names of Multus network attachments in the Job's namespace.
    pub network_attachments: Vec<String>,
    /// The user that the pod runs as.
    pub uid: Option<i64>,
    /// How often a failed run is tried again. Kubernetes' default is 6.
    pub backoff_limit: Option<i64>,
    /// `false` has the Job deleted ten minutes after it ends. By default it stays.
    pub preserve_jobs: Option<bool>,
    /// End the name in a hash of the content, so that a change makes a new Job.
    pub hash_suffix: bool,
}

/// As in a pod spec.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[schemars(inline)]
pub enum PullPolicy {
    #[default]
    Always,
    IfNotPresent,
    Never,
}

/// `openstack` images write ansible-runner's files from RUNNER_* variables. For `stock` ones the Job does that itself.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Entrypoint {
    #[default]
    Openstack,
    Stock,
}

/// Volumes with their mounts.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ExtraMounts {
    /// The entry applies if this is empty, or has `All` or `Compute`.
    #[serde(default)]
    pub propagation: Vec<String>,
    /// A note for readers. It has no effect.
    #[serde(rename = "extraVolType")]
    pub _extra_vol_type: Option<String>,
    /// As a pod spec's `volumes`.
    #[schemars(with = "Vec<serde_json::Map<String, serde_json::Value>>")]
    pub volumes: Vec<Value>,
    /// As a container's `volumeMounts`.
    #[schemars(with = "Vec<serde_json::Map<String, serde_json::Value>>")]
    pub mounts: Vec<Value>,
}

impl Spec {
    /// The entries that apply, each once, with its index.
    pub fn propagated(&self) -> impl Iterator<Item = (usize, &ExtraMounts)> {
        self.extra_mounts
            .iter()
            .enumerate()
            .filter(move |(_, entry)| applies(entry))
    }
}

/// Whether the entry is for the pod that runs the playbook.
fn applies(entry: &ExtraMounts) -> bool {
    entry.propagation.is_empty()
        || entry
            .propagation
            .iter()
            .any(|to| to == "All" || to == "Compute")
}
