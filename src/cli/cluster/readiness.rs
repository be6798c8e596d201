//! Waits until a copy's workloads run, or says what their pods lack.

use indexmap::IndexSet;
use serde_json::Value as Json;

use super::kubectl::{Kubectl, objects_in};
use super::object::Object;
use super::waiting::Wait;
use crate::diagnostics::{Problem, Result};
use crate::runner::mask_passwords;

/// More lines than this on what is wrong would only repeat each other.
const MAX_REASONS: usize = 30;

pub fn until_running(
    kubectl: &Kubectl,
    name: &str,
    workloads: &[Object],
    wait: &mut Wait,
) -> Result<()> {
    let namespaces: IndexSet<_> = workloads.iter().map(Object::namespace).collect();
    let has_custom_kind = workloads.iter().any(is_custom);
    // An operator needs a moment to say anything of a new object, so one look does not tell.
    let mut looks_needed = if has_custom_kind { 3 } else { 1 };
    loop {
        let live = kubectl.get(&Vec::from_iter(workloads))?;
        let mut pods = Vec::new();
        for namespace in &namespaces {
            pods.extend(kubectl.pods(name, namespace)?);
        }
        pods.retain(|pod| !pod.is_being_deleted());
        if let Some(failed) = live.iter().find(|object| has_failed(object)) {
            pods.retain(|pod| pod.is_owned_by(failed) || pod.uid() == failed.uid());
            return Err(failure(
                kubectl,
                format!("{failed} has failed"),
                &[failed],
                &pods,
            ));
        }
        kubectl.delete(name, &stuck_pods(&live, &pods))?;

        let mut awaited: Vec<_> = live.iter().filter(|object| !is_ready(object)).collect();
        if awaited.is_empty() && has_custom_kind {
            awaited.extend(pods.iter().filter(|pod| !is_ready(pod) && !has_failed(pod)));
        }
        if awaited.is_empty() {
            looks_needed -= 1;
            if looks_needed == 0 || !wait.pause(["the operators".to_owned()].into_iter()) {
                return Ok(());
            }
        } else if !wait.pause(awaited.iter().map(|object| progress(object))) {
            let cause = format!("{name} does not run after {}", wait.limit());
            return Err(failure(kubectl, cause, &awaited, &pods));
        }
    }
}

fn is_custom(object: &Object) -> bool {
    !matches!(object.group(), "" | "apps" | "batch")
}

fn has_failed(object: &Object) -> bool {
    object.is("batch", "Job") && object.has("Failed")
        || object.is("", "Pod") && object.text("/status/phase") == "Failed"
}

/// Whether the object runs as this push has it, and no longer as the last one did.
fn is_ready(object: &Object) -> bool {
    if is_custom(object) {
        let condition = object.condition("Ready").or(object.condition("Available"));
        return condition.is_none_or(|condition| condition["status"] == "True");
    }
    let is_seen =
        object.count("/status/observedGeneration") >= object.count("/metadata/generation");
    let wanted = object.count("/spec/replicas");
    let updates_itself = object.text("/spec/updateStrategy/type") != "OnDelete";
    match object.kind() {
        "Pod" => object.has("Ready") || object.text("/status/phase") == "Succeeded",
        "Job" => object.has("Complete") || object.0["spec"]["suspend"] == true,
        "Deployment" if object.0["spec"]["paused"] == true => true,
        "Deployment" => {
            let updated = object.count("/status/updatedReplicas");
            let has_only_new_pods =
                updated >= wanted && object.count("/status/replicas") == updated;
            is_seen && has_only_new_pods && object.count("/status/availableReplicas") >= updated
        }
        "StatefulSet" => {
            let held_back = object.count("/spec/updateStrategy/rollingUpdate/partition");
            let is_updated =
                !updates_itself || object.count("/status/updatedReplicas") >= wanted - held_back;
            is_seen && is_updated && object.count("/status/readyReplicas") >= wanted
        }
        "DaemonSet" => {
            let wanted = object.count("/status/desiredNumberScheduled");
            let is_updated =
                !updates_itself || object.count("/status/updatedNumberScheduled") >= wanted;
            is_seen && is_updated && object.count("/status/numberAvailable") >= wanted
        }
        "ReplicaSet" | "ReplicationController" => {
            is_seen && object.count("/status/readyReplicas") >= wanted
        }
        _ => true,
    }
}

/// A StatefulSet never replaces a pod that has not become ready, so it would keep the last push's mistake for ever.
fn stuck_pods<'a>(workloads: &[Object], pods: &'a [Object]) -> Vec<&'a Object> {
    let mut stuck = Vec::new();
    for set in workloads
        .iter()
        .filter(|object| object.is("apps", "StatefulSet"))
    {
        let revision = set.text("/status/updateRevision");
        let is_seen = set.count("/status/observedGeneration") >= set.count("/metadata/generation");
        let is_held_back = set.count("/spec/updateStrategy/rollingUpdate/partition") > 0;
        for pod in pods.iter().filter(|pod| pod.is_owned_by(set)) {
            let is_old = pod.label("controller-revision-hash") != Some(revision);
            if is_seen && !is_held_back && is_old && !pod.has("Ready") {
                stuck.push(pod);
            }
        }
    }
    stuck
}

fn progress(object: &Object) -> String {
    let name = format!("{}/{}", object.kind(), object.name());
    match object.count("/spec/replicas") {
        0 => name,
        wanted => format!(
            "{name} ({} of {wanted} ready)",
            object.count("/status/readyReplicas")
        ),
    }
}

/// The error, with what the workloads, their pods and the cluster's events say.
fn failure(kubectl: &Kubectl, cause: String, awaited: &[&Object], pods: &[Object]) -> Problem {
    let unready: Vec<_> = pods.iter().filter(|pod| !is_ready(pod)).collect();
    let mut reasons = IndexSet::new();
    for pod in &unready {
        reasons.extend(
            reasons_of_pod(pod)
                .into_iter()
                .map(|reason| format!("{pod}: {reason}")),
        );
    }
    for object in awaited {
        let conditions = ["Failed", "ReplicaFailure", "Ready"].map(|name| object.condition(name));
        let message = conditions
            .into_iter()
            .flatten()
            .find_map(|condition| condition["message"].as_str());
        reasons.insert(format!("{object}: {}", message.unwrap_or("is not ready")));
    }
    reasons.extend(warnings_about(kubectl, &[awaited, &unready].concat()));
    let lines = Vec::from_iter(reasons.into_iter().take(MAX_REASONS)).join("\n");
    let help = match unready.first() {
        Some(pod) => format!(
            "mend that and apply again; for its log: kubectl logs --namespace {} {} --all-containers",
            pod.namespace(),
            pod.name()
        ),
        None => "mend that and apply again, or give a longer --timeout".to_owned(),
    };
    Problem::new(cause)
        .quoting(&mask_passwords(&lines))
        .help(help)
}

fn reasons_of_pod(pod: &Object) -> Vec<String> {
    let mut reasons = Vec::new();
    if let Some(scheduling) = pod
        .condition("PodScheduled")
        .filter(|_| !pod.has("PodScheduled"))
    {
        reasons.push(words_of(scheduling));
    }
    let statuses = [
        pod.list("/status/initContainerStatuses"),
        pod.list("/status/containerStatuses"),
    ];
    for status in statuses.into_iter().flatten() {
        let container = status["name"].as_str().unwrap_or("");
        let state = &status["state"];
        let exit_code = state["terminated"]["exitCode"]
            .as_i64()
            .or(status["lastState"]["terminated"]["exitCode"].as_i64());
        if let Some(code) = exit_code.filter(|code| *code != 0) {
            reasons.push(format!("the container {container} has exited with {code}"));
        } else if state["waiting"]["message"].is_string() {
            reasons.push(format!(
                "the container {container} waits: {}",
                words_of(&state["waiting"])
            ));
        } else if state["running"].is_object() && status["ready"] == false {
            reasons.push(format!("the container {container} runs, and is not ready"));
        }
    }
    reasons
}

/// The reason and the message of a state, a condition or an event.
fn words_of(state: &Json) -> String {
    let words = ["reason", "message"].map(|key| state[key].as_str().unwrap_or(""));
    words.join(": ")
}

/// Only an event tells of a volume that cannot be mounted, or a pod that cannot be made.
fn warnings_about(kubectl: &Kubectl, objects: &[&Object]) -> Vec<String> {
    let namespaces: IndexSet<_> = objects.iter().map(|object| object.namespace()).collect();
    let mut warnings = Vec::new();
    for namespace in namespaces {
        let place = format!("--namespace={namespace}");
        let answer = kubectl.run(
            &[
                "get",
                "events",
                &place,
                "--field-selector=type=Warning",
                "--output=json",
            ],
            &[],
        );
        for event in answer
            .and_then(|answer| objects_in(&answer.stdout))
            .unwrap_or_default()
        {
            let subject = objects
                .iter()
                .find(|object| object.uid() == event.text("/involvedObject/uid"));
            warnings.extend(subject.map(|object| format!("{object}: {}", words_of(&event.0))));
        }
    }
    warnings
}
