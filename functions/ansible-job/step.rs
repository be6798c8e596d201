//! One run: checks the config, builds the Job, and puts it in place of the last run's.

use super::checks::Checks;
use super::config::{AnsibleJob, Metadata, Spec};
use super::job;
use crate::config::{Reading, deserialize};
use crate::diagnostics::{Code, Problem, ResourceRef, Result};
use crate::embedded::sha256_hex;
use crate::path::{is_bookkeeping, keep_bookkeeping};
use crate::resource::names::HASH_LENGTH;
use crate::resource::{API_VERSION, Caller, Edit, History, Reason, Resource, Role, or_default};
use crate::runner::{Function, Run};
use crate::yaml::Value;

const GENERATED_BY: &str = "fn.krmkit.dev/generated-by";
/// etcd's default limit on a request.
const MAX_OBJECT: usize = 3 << 19;

impl Function for AnsibleJob {
    const NAME: &'static str = "ansible-job";
    const KIND: &'static str = "AnsibleJob";
    const ABOUT: &'static str = "Generate the Job for an Ansible execution environment";
    const EXAMPLE: &'static str = "job.yaml";
    const MANUAL: &'static str = include_str!("README.md");
    const IS_GENERATOR: bool = true;

    fn run(self, run: &mut Run<'_>) -> Result<()> {
        let under_kustomize = run.resources.caller == Caller::Kustomize;
        let name = run.config.metadata.text_at(&["name"]).to_owned();
        let config = ResourceRef {
            api_version: API_VERSION.to_owned(),
            kind: Self::KIND.to_owned(),
            name,
            ..ResourceRef::default()
        };
        let mut checks = Checks {
            problems: Vec::new(),
            under_kustomize,
        };
        let reading = if under_kustomize {
            Reading::NumbersRewritten
        } else {
            Reading::AsTyped
        };
        let mut metadata: Metadata =
            deserialize(&run.config.metadata, reading).unwrap_or_else(|problems| {
                checks.problems.extend(
                    problems
                        .into_iter()
                        .map(|problem| problem.within("metadata")),
                );
                Metadata {
                    name: config.name.clone(),
                    ..Metadata::default()
                }
            });
        metadata.annotations.retain(|key, _| !is_bookkeeping(key));
        checks.metadata(&metadata, &self.spec);
        checks.spec(&metadata.name, &self.spec);
        if !self.spec.args.is_empty() && !self.spec.playbook.is_empty() {
            let problem = Problem::new("has no effect, because `args` is the whole command line")
                .field("spec.playbook");
            run.diagnostics
                .warn(Code::NoEffect, problem.resource(config.clone()));
        }
        if !checks.problems.is_empty() {
            for problem in checks.problems {
                run.diagnostics.error(problem.resource(config.clone()));
            }
            return Ok(());
        }
        generate(&metadata, &self.spec, under_kustomize)
            .and_then(|job| place(&job, &metadata, run))
            .map_err(|problem| problem.resource(config))
    }
}

fn generate(metadata: &Metadata, spec: &Spec, under_kustomize: bool) -> Result<Value> {
    let mark = (GENERATED_BY, metadata.name.as_str());
    let plain = job::build(metadata, spec, &metadata.name, &[mark])?;
    let text = plain.to_json();
    if text.len() > MAX_OBJECT {
        return Err(Problem::new(format!(
            "the Job takes {} bytes, and the limit is 1.5 MiB",
            text.len()
        ))
        .field("spec")
        .help("mount large values as files"));
    }
    match (spec.hash_suffix, under_kustomize) {
        (false, _) => Ok(plain),
        // kustomize hashes last, so its hash also covers a later `images:` or krm-interpolate. Its public annotation
        // for this works only from `generators:`.
        (true, true) => job::build(
            metadata,
            spec,
            &metadata.name,
            &[mark, (History::NEEDS_HASH, "enabled")],
        ),
        (true, false) => job::build(
            metadata,
            spec,
            &format!("{}-{}", metadata.name, hash(&text)),
            &[mark],
        ),
    }
}

/// The order of keys does not count. A new hash runs the playbook again, so this must not change between releases.
fn hash(json: &str) -> String {
    let mut data: serde_json::Value = serde_json::from_str(json).unwrap_or_else(|_| json.into());
    data.sort_all_objects();
    // The dash before it counts towards that length.
    sha256_hex(data.to_string())[..HASH_LENGTH - 1].to_owned()
}

fn place(job: &Value, metadata: &Metadata, run: &mut Run<'_>) -> Result<()> {
    let resources = &run.resources;
    let jobs = || {
        resources
            .iter()
            .filter(|resource| resource.is("batch", "Job"))
    };
    let is_here = |resource: &Resource<'_>| {
        or_default(resource.namespace()) == or_default(&metadata.namespace)
    };
    let own = jobs()
        .filter(|old| old.annotation(GENERATED_BY) == Some(&metadata.name))
        .min_by_key(|old| !is_here(old));
    if let Some(other) = jobs().filter(is_here).find(|other| {
        Some(other.id()) != own.map(Resource::id)
            && other.name() == job.text_at(&["metadata", "name"])
    }) {
        return Err(other.blame(
            Problem::new("a Job of this name is in the input, and this config did not make it")
                .help("rename one of the two"),
        ));
    }
    let Some(old) = own else {
        run.resources.add(job.clone(), Reason::rule("spec"))?;
        return Ok(());
    };
    if resources.role(old) == Role::Skipped {
        return Ok(());
    }
    if !is_here(&old) && !metadata.namespace.is_empty() {
        let problem = Problem::new(format!("is replaced by one in {}", metadata.namespace));
        run.diagnostics.refuse(
            Code::ReplacedJob,
            old.blame(problem.help("if both are wanted, give the two configs different names")),
        );
    }
    let mut entries = Vec::new();
    for (key, value) in job.entries() {
        let value = match old.0.get(key) {
            Some(node) => keep_bookkeeping(value.clone(), node, old.id()),
            None => value.clone(),
        };
        entries.push((key.clone(), value));
    }
    run.resources.apply(Edit::set(
        old.id(),
        Value::Map(entries),
        Reason::rule("spec"),
    ))?;
    Ok(())
}
