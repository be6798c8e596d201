//! Refuses what the API server or the kernel would refuse later, naming the config's field.

use std::collections::HashSet;
use std::fmt::Display;
use std::net::IpAddr;
use std::sync::LazyLock;

use super::config::{Metadata, Spec};
use super::{job, runner};
use crate::catalog::NameSyntax;
use crate::diagnostics::{Problem, nearest};
use crate::resource::names::{HASH_LENGTH, MAX_LABEL, MAX_SUBDOMAIN};
use crate::resource::types::{Shape, Type};
use crate::yaml::{Kind, Value};
use indexmap::IndexMap;
use regex::Regex;

/// Linux's limit on one argument or one `NAME=value`, with its closing zero.
const MAX_STRING: usize = 128 << 10;
const MAX_ANNOTATIONS: usize = 256 << 10;
const VOLUME_SOURCES: [&str; 14] = [
    "hostPath",
    "emptyDir",
    "secret",
    "configMap",
    "projected",
    "downwardAPI",
    "persistentVolumeClaim",
    "csi",
    "nfs",
    "iscsi",
    "cephfs",
    "fc",
    "scaleIO",
    "storageos",
];

pub struct Checks {
    pub problems: Vec<Problem>,
    pub under_kustomize: bool,
}

/// A `${NAME}` is left for krm-interpolate, and judged as if it were one letter.
fn without_placeholders(text: &str) -> String {
    static PLACEHOLDER: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"\$\{[^}]*\}+").ok());
    Some(text)
        .filter(|text| text.contains('$'))
        .and_then(|text| Some(PLACEHOLDER.as_ref()?.replace_all(text, "x").into_owned()))
        .unwrap_or_else(|| text.to_owned())
}

fn is_label_text(text: &str) -> bool {
    text.len() <= MAX_LABEL
        && text.starts_with(may_be_at_edge)
        && text.ends_with(may_be_at_edge)
        && text.chars().all(|c| may_be_at_edge(c) || "-_.".contains(c))
}

fn may_be_at_edge(c: char) -> bool {
    c.is_ascii_alphanumeric()
}

fn list<'v>(value: &'v Value, key: &str) -> &'v [Value] {
    value.get(key).map_or(&[], Value::elements)
}

impl Checks {
    fn require(&mut self, holds: bool, field: impl Display, cause: impl Into<String>) {
        if !holds {
            self.problems
                .push(Problem::new(cause).field(field.to_string()));
        }
    }

    fn name(&mut self, field: impl Display, name: &str, form: NameSyntax, limit: usize) {
        let name = without_placeholders(name);
        self.require(
            form.allows(&name),
            &field,
            format!("must be {}", form.described()),
        );
        self.require(
            name.len() <= limit,
            &field,
            format!("has {} characters, and the limit is {limit}", name.len()),
        );
    }

    fn keys(&mut self, field: &str, map: &IndexMap<String, String>, are_labels: bool) {
        const RULE: &str =
            "at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end";
        for (key, value) in map {
            let field = format!("{field}.[{key}]");
            let key = without_placeholders(key);
            let (prefix, name) = key.split_once('/').unwrap_or(("x", &key));
            let is_prefix = prefix.len() <= MAX_SUBDOMAIN
                && NameSyntax::Subdomain.allows(&if are_labels {
                    prefix.to_owned()
                } else {
                    prefix.to_lowercase()
                });
            self.require(
                is_prefix && is_label_text(name),
                &field,
                format!("the key must be {RULE}, after an optional DNS name and `/`"),
            );
            self.require(
                !are_labels || value.is_empty() || is_label_text(&without_placeholders(value)),
                &field,
                format!("must be {RULE}"),
            );
        }
    }

    fn string(&mut self, field: impl Display, length: usize, text: &str) {
        self.require(length < MAX_STRING, &field, format!("takes {length} bytes, and Linux starts no process with 128 KiB or more in one variable or argument; mount a file instead"));
        self.require(
            !text.contains('\0'),
            &field,
            "has a zero byte, which no variable or argument can hold",
        );
    }

    /// Holds a part of a pod spec to Kubernetes' schema.
    fn schema(&mut self, field: &str, value: &Value, of: Type<'_>) {
        let known = of.fields();
        match (value, of.shape()) {
            (Value::Map(entries), Shape::Map) => {
                for (key, value) in entries {
                    let near = nearest(key, known.iter().map(|field| field.name))
                        .map(|near| format!("; did you mean `{near}`?"));
                    self.require(
                        !of.lacks(key),
                        format_args!("{field}.{key}"),
                        format!("unknown key{}", near.unwrap_or_default()),
                    );
                    self.schema(&format!("{field}.{key}"), value, of.at(Some(key)));
                }
                for name in known
                    .iter()
                    .filter(|field| field.is_required)
                    .map(|field| field.name)
                {
                    self.require(
                        value.get(name).is_some_and(|given| {
                            given.kind() != Kind::Null && given.text() != Some("")
                        }),
                        field,
                        format!("`{name}` is missing"),
                    );
                }
            }
            (Value::List(elements), Shape::List) => {
                for (index, element) in elements.iter().enumerate() {
                    self.schema(&format!("{field}.{index}"), element, of.at(None));
                }
            }
            (Value::Scalar(Kind::Int | Kind::Float, _), Shape::String) if self.under_kustomize => {
                self.require(
                    false,
                    field,
                    "must be text, and kustomize may have rewritten this number; quote it",
                );
            }
            (Value::Map(_) | Value::List(_), Shape::String) => self.require(
                false,
                field,
                format!("must be text, not {}", value.kind().described()),
            ),
            _ => self.problems.extend(
                of.conform(value.clone())
                    .err()
                    .map(|problem| Problem::new(&problem.parts().cause).field(field)),
            ),
        }
    }

    pub fn metadata(&mut self, metadata: &Metadata, spec: &Spec) {
        self.name(
            "metadata.name",
            &metadata.name,
            NameSyntax::Label,
            MAX_LABEL - if spec.hash_suffix { HASH_LENGTH } else { 0 },
        );
        if !metadata.namespace.is_empty() {
            self.name(
                "metadata.namespace",
                &metadata.namespace,
                NameSyntax::Label,
                MAX_LABEL,
            );
        }
        self.keys("metadata.labels", &metadata.labels, true);
        self.keys("metadata.annotations", &metadata.annotations, false);
        let size: usize = metadata
            .annotations
            .iter()
            .map(|(key, value)| key.len() + value.len())
            .sum();
        self.require(
            size <= MAX_ANNOTATIONS,
            "metadata.annotations",
            format!("take {size} bytes, and the limit is 256 KiB"),
        );
        let is_twice = !spec.network_attachments.is_empty()
            && metadata.annotations.contains_key(job::NETWORKS);
        self.require(
            !is_twice,
            "spec.networkAttachments",
            format!("the annotation {} is given too", job::NETWORKS),
        );
    }

    pub fn spec(&mut self, name: &str, spec: &Spec) {
        self.problems.extend(
            runner::args(spec, name)
                .err()
                .map(|problem| problem.field("spec")),
        );
        self.require(
            !spec.image.contains(char::is_whitespace),
            "spec.image",
            "must have no white space",
        );
        for (key, name) in [
            ("serviceAccountName", &spec.service_account_name),
            ("envConfigMapName", &spec.env_config_map_name),
        ] {
            if !name.is_empty() {
                self.name(
                    format_args!("spec.{key}"),
                    name,
                    NameSyntax::Subdomain,
                    MAX_SUBDOMAIN,
                );
            }
        }
        for (key, number) in [("uid", spec.uid), ("backoffLimit", spec.backoff_limit)] {
            self.require(
                number.is_none_or(|number| (0..=i32::MAX.into()).contains(&number)),
                format_args!("spec.{key}"),
                format!("must be from 0 to {}", i32::MAX),
            );
        }
        self.keys("spec.nodeSelector", &spec.node_selector, true);
        let mut interfaces = HashSet::new();
        for (index, attachment) in spec.network_attachments.iter().enumerate() {
            let field = format!("spec.networkAttachments.{index}");
            self.name(&field, attachment, NameSyntax::Subdomain, MAX_SUBDOMAIN);
            self.require(
                interfaces.insert(job::interface(attachment)),
                &field,
                "its first 15 characters name its interface, and another's are the same",
            );
        }
        for (index, arg) in spec.args.iter().enumerate() {
            self.string(format_args!("spec.args.{index}"), arg.len(), arg);
        }
        self.string("spec.playbook", spec.playbook.len(), &spec.playbook);
        self.variables(spec);
        if let Some(dns) = &spec.dns_config {
            self.dns(dns);
        }
        let volumes = self.volumes(spec);
        let mounts =
            spec.propagated().flat_map(|(at, entry)| {
                entry.mounts.iter().enumerate().map(move |(index, mount)| {
                    (format!("spec.extraMounts.{at}.mounts.{index}"), mount)
                })
            });
        self.mounts(mounts, &volumes);
        self.init_containers(name, spec, &volumes);
    }

    fn variables(&mut self, spec: &Spec) {
        let generated = runner::variables(spec).unwrap_or_default();
        for (name, key, value) in &generated {
            self.string(
                format_args!("spec.{key}"),
                name.len() + 1 + value.len(),
                value,
            );
        }
        for (index, entry) in spec.env.iter().enumerate() {
            let field = format!("spec.env.{index}");
            let name = entry.text_at(&["name"]);
            self.schema(&field, entry, Type::Builtin("core.v1.EnvVar"));
            self.env(&field, entry);
            // ansible-runner takes these two as its defaults for -r and -p.
            let decides_what_runs =
                spec.args.is_empty() && matches!(name, "RUNNER_ROLE" | "RUNNER_PLAYBOOK");
            self.require(
                !decides_what_runs && generated.iter().all(|(own, ..)| *own != name),
                &field,
                format!("{name} clashes with what the other keys of `spec` say"),
            );
        }
    }

    fn env(&mut self, field: &str, entry: &Value) {
        let name = entry.text_at(&["name"]);
        let value = entry.text_at(&["value"]);
        self.require(
            name.bytes()
                .all(|byte| (b' '..=b'~').contains(&byte) && byte != b'='),
            format_args!("{field}.name"),
            "must be printable ASCII with no `=`",
        );
        self.string(
            format_args!("{field}.value"),
            name.len() + 1 + value.len(),
            value,
        );
        let from = entry
            .get("valueFrom")
            .filter(|from| from.kind() != Kind::Null);
        self.require(
            from.is_none_or(|from| value.is_empty() && from.entries().len() == 1),
            field,
            "must have `value`, or `valueFrom` with exactly one source",
        );
        for key in ["secretKeyRef", "configMapKeyRef"] {
            if let Some(source) = from.and_then(|from| from.get(key)) {
                let name = source.text_at(&["name"]);
                self.name(
                    format_args!("{field}.valueFrom.{key}.name"),
                    name,
                    NameSyntax::Subdomain,
                    MAX_SUBDOMAIN,
                );
            }
        }
    }

    fn dns(&mut self, dns: &Value) {
        self.schema("spec.dnsConfig", dns, Type::Builtin("core.v1.PodDNSConfig"));
        for (key, limit) in [("nameservers", 3), ("searches", 32)] {
            self.require(
                list(dns, key).len() <= limit,
                format_args!("spec.dnsConfig.{key}"),
                format!("the limit is {limit}"),
            );
        }
        for (index, server) in list(dns, "nameservers")
            .iter()
            .filter_map(Value::text)
            .enumerate()
        {
            self.require(
                server.contains("${") || server.parse::<IpAddr>().is_ok(),
                format_args!("spec.dnsConfig.nameservers.{index}"),
                "must be an IP address",
            );
        }
        for (index, domain) in list(dns, "searches")
            .iter()
            .filter_map(Value::text)
            .enumerate()
            .filter(|(_, domain)| *domain != ".")
        {
            self.name(
                format_args!("spec.dnsConfig.searches.{index}"),
                &domain.trim_end_matches('.').replace('_', "x"),
                NameSyntax::Subdomain,
                MAX_SUBDOMAIN,
            );
        }
        for (index, option) in list(dns, "options").iter().enumerate() {
            self.require(
                !option.text_at(&["name"]).is_empty(),
                format_args!("spec.dnsConfig.options.{index}"),
                "`name` is missing",
            );
        }
    }

    fn volumes<'s>(&mut self, spec: &'s Spec) -> HashSet<&'s str> {
        let mut names = HashSet::new();
        for (at, entry) in spec.propagated() {
            for (index, volume) in entry.volumes.iter().enumerate() {
                let field = format!("spec.extraMounts.{at}.volumes.{index}");
                let name = volume.text_at(&["name"]);
                self.schema(&field, volume, Type::Builtin("core.v1.Volume"));
                self.name(
                    format_args!("{field}.name"),
                    name,
                    NameSyntax::Label,
                    MAX_LABEL,
                );
                self.require(
                    names.insert(name),
                    &field,
                    format!("another volume is named {name} too"),
                );
                let sources: Vec<_> = volume
                    .entries()
                    .iter()
                    .filter(|(key, source)| key != "name" && source.kind() != Kind::Null)
                    .collect();
                let is_allowed = sources.len() <= 1
                    && sources
                        .iter()
                        .all(|(key, _)| VOLUME_SOURCES.contains(&key.as_str()));
                self.require(
                    is_allowed,
                    &field,
                    format!("must have one source, of: {}", VOLUME_SOURCES.join(", ")),
                );
                for (source, key) in [("secret", "secretName"), ("configMap", "name")] {
                    self.require(
                        volume
                            .get(source)
                            .is_none_or(|source| !source.text_at(&[key]).is_empty()),
                        format_args!("{field}.{source}"),
                        format!("`{key}` is missing"),
                    );
                }
                for (key, source) in sources {
                    let mode = crate::yaml::scalar::integer(source.text_at(&["defaultMode"]));
                    self.require(
                        mode.is_none_or(|mode| (0..=0o777).contains(&mode)),
                        format_args!("{field}.{key}.defaultMode"),
                        "must be from 0 to 0777, which is 511",
                    );
                }
            }
        }
        names
    }

    fn mounts<'v>(
        &mut self,
        mounts: impl Iterator<Item = (String, &'v Value)>,
        volumes: &HashSet<&str>,
    ) {
        let mut paths = HashSet::new();
        for (field, mount) in mounts {
            self.schema(&field, mount, Type::Builtin("core.v1.VolumeMount"));
            let name = mount.text_at(&["name"]);
            let below = mount.text_at(&["subPath"]);
            self.require(
                volumes.contains(name),
                &field,
                format!(
                    "there is no volume named {name}; its entry's `propagation` may leave it out"
                ),
            );
            self.require(
                paths.insert(mount.text_at(&["mountPath"])),
                &field,
                "another mount has this mountPath too",
            );
            self.require(
                !below.starts_with('/') && below.split('/').all(|step| step != ".."),
                format_args!("{field}.subPath"),
                "must be a relative path with no `..`",
            );
        }
    }

    fn init_containers(&mut self, main: &str, spec: &Spec, volumes: &HashSet<&str>) {
        let mut names = HashSet::from([main]);
        for (index, container) in spec.init_containers.iter().enumerate() {
            let field = format!("spec.initContainers.{index}");
            let name = container.text_at(&["name"]);
            self.schema(&field, container, Type::Builtin("core.v1.Container"));
            self.name(
                format_args!("{field}.name"),
                name,
                NameSyntax::Label,
                MAX_LABEL,
            );
            self.require(
                names.insert(name),
                &field,
                format!("another container is named {name} too"),
            );
            self.require(
                !container.text_at(&["image"]).is_empty(),
                &field,
                "`image` is missing",
            );
            for (index, entry) in list(container, "env").iter().enumerate() {
                self.env(&format!("{field}.env.{index}"), entry);
            }
            for key in ["command", "args"] {
                for arg in list(container, key).iter().filter_map(Value::text) {
                    self.string(format_args!("{field}.{key}"), arg.len(), arg);
                }
            }
            self.mounts(
                list(container, "volumeMounts")
                    .iter()
                    .enumerate()
                    .map(|(index, mount)| (format!("{field}.volumeMounts.{index}"), mount)),
                volumes,
            );
        }
    }
}
