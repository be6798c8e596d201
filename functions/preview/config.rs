//! The keys of a Preview. Their comments are the descriptions in schema.json.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::changes::patches::Patch;
use crate::config::OneOrMore;
use crate::graph::NameReference;
use crate::resource::Selector;
use crate::template::Template;
use crate::variables::Declarations;

/// Makes a copy of an app that can run beside the original and other copies, and be deleted without harm to them.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Preview {
    /// The copy's name, such as `pr-7`: a template that gives a DNS label. Required.
    pub name: Option<Template>,
    /// The copy's images, as `kustomize edit set image` takes them. Each is a template.
    pub images: Vec<Template>,
    /// Where the copy runs.
    pub mode: Mode,
    /// The original's namespace, for objects that state none. A template.
    pub from: Option<Template>,
    /// The copy's namespace, a template. By default, its name and the original's namespace, as in `pr-7-shop`.
    pub namespace: Option<Template>,
    /// The domain for the copy's hosts, a template. By default, each host keeps its own.
    pub domain: Option<Template>,
    /// Objects that are not copied. The copy uses the original's.
    pub share: OneOrMore<Selector>,
    /// The workloads to copy. All others are shared. By default, all are copied.
    pub only: OneOrMore<Selector>,
    /// A new value, a template, for each variable and each key of a ConfigMap or Secret with this name.
    #[schemars(with = "std::collections::BTreeMap<String, Template>")]
    pub set: IndexMap<String, Template>,
    /// A new name, a template, for each of these hosts and buckets.
    #[schemars(with = "std::collections::BTreeMap<String, Template>")]
    pub addresses: IndexMap<String, Template>,
    /// Entries as in krm-patch. They select by the original's names.
    pub patches: Vec<Patch>,
    /// The most pods for each Deployment and Rollout, and for their autoscalers.
    pub replicas: Option<i64>,
    /// What becomes of whatever runs on a schedule.
    pub schedules: Schedules,
    /// Objects that a controller copies from the original's namespace.
    pub mirror: Option<Mirror>,
    /// After how long a cleaner may delete the copy, such as `72h`. A template.
    pub ttl: Option<Template>,
    /// More fields that hold references, as in kustomize's `nameReference`.
    pub references: Vec<NameReference>,
    #[serde(rename = "*")]
    #[schemars(flatten)]
    pub variables: Declarations,
}

/// `suspend` stops CronJobs and the like. `run` leaves them as they are.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Schedules {
    #[default]
    Suspend,
    Run,
}

/// The copy gets a stub for each of these, which the controller fills.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Mirror {
    /// The controller that the cluster runs.
    pub with: Controller,
    /// The names of Secrets.
    #[serde(default)]
    pub secrets: Vec<String>,
    /// The names of ConfigMaps.
    #[serde(default)]
    pub config_maps: Vec<String>,
}

impl Mirror {
    /// The kind and the name of each object.
    pub fn objects(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let secrets = self.secrets.iter().map(|name| ("Secret", name.as_str()));
        secrets.chain(
            self.config_maps
                .iter()
                .map(|name| ("ConfigMap", name.as_str())),
        )
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(inline)]
pub enum Controller {
    Reflector,
    Replicator,
    FluxOperator,
}

/// `namespace` keeps the names and moves the copy. `alongside` keeps the namespace and prefixes the names.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Mode {
    #[default]
    Namespace,
    Alongside,
}
