//! The rows of the data files. A row's `when` and `unless` start at the map that holds its field.

use std::sync::OnceLock;

use indexmap::IndexMap;
use serde::Deserialize;

use super::condition::{Condition, Nearby};
use super::copying::{Dropped, Fetches, Marks, OwnsOutside, Purpose, Replicas};
use super::notation::{Kinds, Paths, Words};
use super::spelling::Spelling;
use super::traffic::{Listeners, Subsets, Takes};
use crate::yaml::Node;

/// Some facts about some kinds. A kind may have many entries, in several files.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Entry {
    /// The kinds. A name in lower case is a part that kinds include, such as `pod`.
    #[serde(rename = "in")]
    pub kinds: Kinds,
    /// Where the rows' paths start. By default, at the root.
    pub at: Paths,
    /// The kind has no namespace.
    pub cluster_scoped: bool,
    /// Kubernetes had the kind, in a group that it still has.
    pub is_removed: bool,
    /// What its name may be.
    pub limit: Option<Limit>,
    /// Names that have a meaning of their own, and are never changed.
    pub fixed: Vec<Fixed>,
    /// Changes that would break it.
    pub refuses: Vec<Refusal>,
    /// Where it has parts that many kinds share.
    pub includes: Vec<Include>,
    /// Fields that name an object or a namespace.
    pub references: Vec<Reference>,
    /// Fields whose words are the object's own, though they may be spelled like another's name.
    pub ignores: Paths,
    /// Where it has the values of a Helm chart.
    pub helm_values: Vec<HelmValues>,
    /// The strings that hold a file of YAML, though their keys do not say so.
    pub yaml_files: Paths,
    /// Label selectors.
    pub selects: Vec<Selects>,
    /// The objects that a controller makes for it, or looks for by a name that it derives.
    pub makes: Vec<Made>,
    /// The fields with which it asks another controller for a Secret.
    pub requests: Vec<Request>,
    /// The public hosts that it serves.
    pub serves: Vec<Serves>,
    /// Where it takes the requests for every host, because it names none.
    pub serves_all: Vec<CatchAll>,
    /// The maps that name the gateways of its routes, each of which has an address of its own.
    pub gateways: Paths,
    /// The fields that say which controller serves its routes.
    pub class: Paths,
    /// The marks, any one of which says that it shares its hosts and paths with another object on purpose.
    pub shares_routes_when: Condition,
    pub takes: Option<Takes>,
    pub listeners: Option<Listeners>,
    pub subsets: Option<Subsets>,
    /// The maps with the `host` and the `subset` to which a mesh route sends requests.
    pub destinations: Paths,
    /// A pod may have only one object of its kind. This says what happens otherwise, for a message.
    pub exclusive: Option<String>,
    /// The marks, any one of which says that a controller copies it into other namespaces.
    pub spreads_when: Condition,
    /// Hosts that it declares to lie outside the cluster.
    pub outside_hosts: Paths,
    /// What only one object can have.
    pub claims: Vec<Claim>,
    /// It deploys more objects, into the namespace that this field gives if it is there.
    pub deploys_to: Option<Nearby>,
    /// Fields that name an account outside the cluster, which trusts the object by its name and namespace.
    pub trusted_by: Paths,
    /// When it acts on its whole namespace.
    pub governs: Option<Governs>,
    /// The fields whose text starts the names of objects that it makes, and that the input does not show.
    pub makes_unseen: Paths,
    pub purpose: Option<Purpose>,
    pub owns_outside: Option<OwnsOutside>,
    pub fetches: Option<Fetches>,
    /// It runs on a schedule, unless this field is true.
    pub suspended_by: Option<Nearby>,
    pub replicas: Option<Replicas>,
    pub drops: Vec<Dropped>,
    pub marks: Vec<Marks>,
    /// For a ConfigMap or a Secret: the marks, any one of which says that a controller adds keys to it.
    pub filled_when: Condition,
    /// For the part `pod`: the names of ports that a mesh adds when a pod starts.
    pub injected_ports: Words,
    /// For the part `placeholders`: the marks, any one of which says that those in a resource are to stay.
    pub disabled_by: Condition,
}

impl Entry {
    /// The places below `root` at which its paths start.
    pub fn starts<'t>(&self, root: Node<'t>) -> Vec<Node<'t>> {
        if self.at.is_empty() {
            vec![root]
        } else {
            self.at.nodes(root)
        }
    }
}

/// The characters that a name may have.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum NameSyntax {
    /// DNS labels with dots between.
    Subdomain,
    /// One DNS label.
    Label,
    /// A DNS label that starts with a letter.
    LetterFirst,
    /// Anything that can be one step of a URL's path.
    Segment,
}

impl NameSyntax {
    /// Whether `name` has this syntax, whatever its length.
    pub fn allows(self, name: &str) -> bool {
        match self {
            Self::Subdomain => name.as_bytes().split(|byte| *byte == b'.').all(is_label),
            Self::Label => is_label(name.as_bytes()),
            Self::LetterFirst => {
                is_label(name.as_bytes()) && name.starts_with(|c: char| c.is_ascii_lowercase())
            }
            // kustomize's history is a list with commas.
            Self::Segment => !name.is_empty() && !name.contains(['/', '%', ',']),
        }
    }

    /// The rule, for a message.
    pub fn described(self) -> &'static str {
        match self {
            Self::Subdomain => {
                "lower-case letters, digits, `-` and `.`, with a letter or digit at each end"
            }
            Self::Label => "lower-case letters, digits and `-`, with a letter or digit at each end",
            Self::LetterFirst => {
                "lower-case letters, digits and `-`, with a letter first and no `-` last"
            }
            Self::Segment => "text with no `/`, `%` or `,`",
        }
    }
}

fn is_label(label: &[u8]) -> bool {
    !matches!(label, [] | [b'-', ..] | [.., b'-'])
        && label
            .iter()
            .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

/// The rule for a name.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limit {
    /// The most characters, if there is a limit.
    pub length: Option<usize>,
    pub syntax: NameSyntax,
    /// Why the length is limited, for a message.
    #[serde(default)]
    pub reason: String,
}

/// Objects whose name stays.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Fixed {
    /// By default, all.
    pub names: Words,
    pub when: Condition,
    /// Its namespace stays too.
    pub and_namespace: bool,
    /// A namespace has an object of this name from the start.
    pub in_every_namespace: bool,
}

/// One of the two parts of an object's identity that can change.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Identity {
    Name,
    Namespace,
}

/// A change that is an error.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Refusal {
    pub change: Identity,
    #[serde(default)]
    pub unless: Condition,
    pub cause: String,
    pub help: String,
}

/// A place to which the entries of a part apply.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Include {
    pub part: String,
    /// By default, where the entry's own paths start.
    #[serde(default)]
    pub at: Paths,
    /// kustomize corrects none of the part's references here.
    #[serde(default)]
    pub unknown_to_kustomize: bool,
    /// The part names objects in the controller's own namespace, which usually is this one.
    pub home: Option<String>,
    /// The part's entries, once they have been looked up.
    #[serde(skip)]
    pub(super) entries: OnceLock<Vec<&'static Entry>>,
}

/// What a reference's target depends on, where the keys of a row cannot say it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ReferenceForm {
    #[default]
    Name,
    /// A Service's short name. With a dot it is an address, which is found like any other.
    Host,
    /// As `host`, but it is only one more name for the Service, and a move cannot break it.
    Alias,
    /// RBAC's `resourceNames`, which are of the rule's `resources`.
    Rule,
    /// An admission policy's parameter, which is of that policy's `paramKind`.
    Parameter,
    /// It names the object that it is in.
    Own,
    /// It is in the field's key, and repeats a name that another reference of the object has.
    Key,
}

/// A field that names an object. With `to: Namespace.` it holds a namespace.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Reference {
    /// It ends at the name, at a list of names, or at a map that has `name`.
    pub path: Paths,
    /// The field's key is one of these. In the parts for selectors this is the label, and there is no path.
    pub key: Words,
    /// The key above that is one of these.
    pub under: Words,
    pub when: Condition,
    pub unless: Condition,
    /// The kinds that it may name. Beside a key `name`, the keys `kind`, `group`, `apiGroup` and `apiVersion` win.
    pub to: Kinds,
    /// Another field that has the kind.
    pub kind_at: Option<Nearby>,
    /// Another field that has the group.
    pub group_at: Option<Nearby>,
    /// The field for the namespace, which a move may add. Without this, a `namespace` beside `name` is only read.
    pub namespace: Option<Nearby>,
    /// Without a namespace, it means that name in any.
    pub anywhere: bool,
    /// How the text names the object. By default it is the name.
    pub spelled: Vec<Spelling>,
    /// The text is a list with commas.
    pub commas: bool,
    /// The text is JSON, with the names at these paths.
    pub json: Paths,
    pub form: ReferenceForm,
    /// The field that has the Service's port: a number, a name, or a map with either.
    pub port: Option<Nearby>,
    /// The referrer works without the object.
    pub optional: bool,
    /// The referrer needs the object, but may be the one that makes it.
    pub may_make: bool,
    /// Words that have a meaning of their own here, if no object is called so.
    pub except: Words,
    /// The referrer redirects the traffic that goes to or through the object, so two referrers cannot share one.
    pub steers: bool,
    /// What it names is part of the app, even if the input lacks it or gives it no namespace. So its namespace moves.
    pub moves_along: bool,
    /// A controller adds keys to the object.
    pub fills: bool,
    /// The rest of the text may have addresses.
    pub with_addresses: bool,
    /// The kinds in which kustomize corrects the field itself. A test holds this to the real one.
    pub kustomize: Words,
}

/// The values of a chart, as a map or as a file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HelmValues {
    pub path: Paths,
    /// The field that says where the chart is installed. By default, in the object's own namespace.
    pub namespace: Option<Nearby>,
}

/// A label selector: a plain map, or one with `matchLabels` and `matchExpressions`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Selects {
    pub path: Paths,
    /// The kinds that it picks from. By default, pods.
    pub of: Kinds,
    /// The field that lists the namespaces in which it picks. By default it picks in its own.
    pub namespaces: Option<Nearby>,
    /// The field that selects those namespaces.
    pub namespace_selector: Option<Nearby>,
    /// It picks in all namespaces if one of these tests passes.
    pub everywhere: Condition,
    /// With no terms it picks nothing. Otherwise it then picks all.
    pub needs_terms: bool,
    /// It says who may call, or where to run, and the object is not about what it picks.
    pub peers: bool,
    /// The object is of no use if it picks nothing.
    pub required: bool,
    /// In these namespaces it is for pods that the input need not have.
    pub optional_in: Words,
    /// From the root: the fields that each name a port of what it picks.
    pub ports: Paths,
    /// A monitor's job is named after each Service that it picks, unless one of these tests passes.
    pub names_job_unless: Option<Condition>,
}

/// An object in the same namespace that exists because of this one. Its `when` and `unless` start at the root.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Made {
    pub kind: Kinds,
    /// Names that are derived from `<name>`, the maker's. `<each>` is each value of `each`, and `<n>` ends a series.
    pub names: Words,
    pub each: Paths,
    /// The field that gives its name, where that is not derived.
    pub given: Paths,
    /// It is made in the controller's own namespace, which usually is this one.
    pub home: Option<String>,
    /// It is made only in some cases, so its name sets no limit on the maker's.
    pub may_be_long: bool,
    /// `<name>` is that of the object of the same kind which this field names.
    pub named_after: Paths,
    /// The kinds of that object, if it is of another. Then `<name>-<maker>` has the maker's own name too.
    pub named_after_kind: Kinds,
    pub when: Condition,
    pub unless: Condition,
    /// The controller only looks for it, and the user supplies it.
    pub pairs: bool,
    /// It is usual, but the input cannot show whether it exists. A mention of it is a question.
    pub perhaps: bool,
    /// A stricter rule for its name than its kind has.
    pub limit: Option<Limit>,
    /// The field that says how many a series has.
    pub count: Option<Nearby>,
    /// The field with the number of the first of a series. By default that is 0.
    pub first: Option<Nearby>,
    /// A Service's ports. By default, any.
    pub ports: Vec<u16>,
    /// Its labels, which may have `<name>` in their values.
    pub labels: IndexMap<String, String>,
    /// The map with more of its labels.
    pub labels_at: Paths,
    /// For pods: the maps with labels that some of them get besides.
    pub more_labels_at: Paths,
}

/// A Secret that a controller makes under the name in a field, if one of the tests passes.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Request {
    pub path: Paths,
    pub when_any: Condition,
}

/// How a field spells its hosts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum HostForm {
    #[default]
    Plain,
    /// A list with commas.
    Commas,
    /// `namespace/host`.
    Scoped,
    /// A router's rule, such as ``Host(`a`) && PathPrefix(`/`)``.
    Rule,
    /// Any text, which counts if it is a host name.
    Subject,
    /// Labels that a router puts before a domain of its own.
    Subdomain,
}

/// A field with public hosts.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Serves {
    pub path: Paths,
    pub when: Condition,
    pub unless: Condition,
    pub form: HostForm,
    /// Requests for these hosts come to the object, so a wildcard that stays shared is worth a warning.
    pub routes: bool,
    /// It is a certificate's, which covers hosts that something else serves.
    pub certifies: bool,
    /// It only listens for them, as a gateway, and other routes say where they go.
    pub listens: bool,
    /// The fields with the paths that it takes, from the map that has the host. By default, all.
    pub paths: Paths,
    /// A host that is among some object's `outsideHosts` is only called, and not served.
    pub unless_outside: bool,
    /// The most characters that a host may have here, if that is less than DNS allows.
    pub length: Option<usize>,
}

/// A map that could name a host, and names none. Its `when` and `unless` start at that map.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct CatchAll {
    pub path: Paths,
    pub when: Condition,
    pub unless: Condition,
    /// The fields with the paths that it takes. By default, all.
    pub paths: Paths,
    /// The keys under which the map can be given a host, with `-` for a list of one.
    pub host_at: Vec<String>,
}

/// Something that two objects cannot both have.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Claim {
    /// What a message calls it. Two claims clash only if this is the same.
    pub what: String,
    pub path: Paths,
    pub when: Condition,
    pub unless: Condition,
    /// Fields that are part of the claim too, such as a port's protocol.
    pub with: Vec<Nearby>,
    /// The text is a list with commas.
    pub commas: bool,
    /// It is unique only within its namespace.
    pub namespaced: bool,
    /// A copy leaves the field out, and the cluster then picks another.
    pub picked_anew: bool,
    /// The field that is left out then, if it is not this one or its list.
    pub within: Option<Nearby>,
    /// What the user then has to know, for a warning.
    pub consequence: String,
    /// For a pod's volume: it counts only if a container can write to it.
    pub when_written: bool,
}

/// The object acts on its whole namespace, unless one of these tests passes.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Governs {
    pub when: Condition,
    pub unless: Condition,
}
