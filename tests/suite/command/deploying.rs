//! `--apply` and `--delete`, against a real API server. No kubelet runs there, so the tests write a workload's status.

use crate::cluster::{have_cluster, with_cluster};
use crate::support::{Sandbox, have};

const SETTINGS: &str =
    "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {a: b}}";
const JOB: &str = "{apiVersion: batch/v1, kind: Job, metadata: {name: warm, namespace: shop},
  spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: 'shop:1'}]}}}}";
const WIDGET: &str =
    "{apiVersion: example.com/v1, kind: Widget, metadata: {name: knob, namespace: shop}}";
const CLAIM: &str =
    "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: shop},
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}";
const WEB: &str = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: web}]}}}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web, namespace: shop}, spec: {rules: [{host: shop.example.com,
  http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {selector: {app: web}, ports: [{port: 80}]}}";
const WIDGETS: &str = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com},
  spec: {group: example.com, scope: Namespaced, names: {kind: Widget, plural: widgets},
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}";

/// What each script starts with. Only what it echoes is compared.
const HELPERS: &str = r#"
    exec 3>&1 1>&2
    say() { echo "$@" >&3; }
    names() { say $(kubectl get "$@" --output name); }
    push() { krmkit preview name=pr-7 --apply --timeout 0 "$@"; }
    fails() { if "${@:2}" 2>said; then say "it has passed"; else cat said; say "$(grep -o -m 1 -- "$1" said)"; fi; }
    kubectl create namespace shop
"#;

fn lines_of(script: &str) -> Option<Vec<String>> {
    if !have_cluster() || !have(&["kube-controller-manager"]) {
        return None;
    }
    let sandbox = Sandbox::new();
    for (name, text) in [
        ("settings", SETTINGS),
        ("job", JOB),
        ("widget", WIDGET),
        ("widgets", WIDGETS),
        ("claim", CLAIM),
        ("web", WEB),
    ] {
        sandbox.write(name, format!("---\n{text}\n"));
    }
    let output = with_cluster(sandbox, &format!("{HELPERS}{script}")).ok();
    Some(output.lines().map(str::to_owned).collect())
}

#[track_caller]
fn assert_says(script: &str, wanted: &[&str]) {
    if let Some(lines) = lines_of(script) {
        assert_eq!(lines, wanted);
    }
}

#[test]
#[ignore = "slow"]
fn a_push_replaces_a_changed_job_and_deletes_only_what_an_earlier_push_applied() {
    let script = r#"
        kubectl apply --filename widgets --filename settings && kubectl wait --for condition=Established --filename widgets
        job() { kubectl get job warm --namespace pr-7-shop --output "jsonpath=$1"; }
        push settings job widget 2>said
        say "$(head -n 1 said | cut -d ' ' -f 1-3)"
        first=$(job '{.metadata.uid}')
        push settings job widget
        [ "$first" = "$(job '{.metadata.uid}')" ] && say "the same Job stays"

        # As External Secrets does, this gives the Secret the labels and the annotations of an applied object.
        metadata=$(kubectl get widget knob --namespace pr-7-shop --output 'jsonpath="labels": {.metadata.labels}, "annotations": {.metadata.annotations}')
        echo '{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "made", '"$metadata}}" | kubectl create --namespace pr-7-shop --filename -
        push settings job images=shop:2
        say "$(job '{.spec.template.spec.containers[0].image}')"
        names widgets,secrets,configmaps --namespace pr-7-shop

        krmkit preview name=pr-7 --delete
        names namespace pr-7-shop --ignore-not-found
        names configmaps --namespace shop
        krmkit preview name=pr-7 --delete"#;
    assert_says(
        script,
        &[
            "kubectl context: test",
            "the same Job stays",
            "shop:2",
            "secret/made configmap/settings",
            "",
            "configmap/settings",
        ],
    );
}

#[test]
#[ignore = "slow"]
fn the_manuals_recipe_for_plain_kubectl_takes_a_changed_job() {
    let page = crate::support::read("docs/previews.md");
    let start = page.find("for tag in first second").unwrap();
    let recipe = page[start..].split("```").next().unwrap();
    let recipe = recipe
        .replace("examples/whole-copy/app", "job")
        .replace("registry.example.com/", "");
    let last = r#"say "$(kubectl get jobs --namespace pr-7-shop --output 'jsonpath={..image}')""#;
    assert_says(&format!("{recipe}{last}"), &["shop:second"]);
}

#[test]
#[ignore = "slow"]
fn the_config_may_come_from_a_pipe_and_the_name_from_a_variable_that_is_masked() {
    let script = r#"
        config() { echo '{kind: Preview, env: [TICKET_KEY], name: "pr-${TICKET_KEY}"}'; }
        export TICKET_KEY=shop4711
        krmkit preview settings --config <(config) --apply --timeout 0
        names namespaces --selector fn.krmkit.dev/preview
        krmkit preview --config <(config) --delete
        names namespaces --selector fn.krmkit.dev/preview"#;
    assert_says(script, &["namespace/pr-shop4711-shop", ""]);
}

#[test]
#[ignore = "slow"]
fn nothing_without_the_label_is_taken_over_or_deleted() {
    let script = r#"
        kubectl create namespace pr-7-shop
        fails Namespace/pr-7-shop push settings
        names configmaps --namespace pr-7-shop

        kubectl create configmap pr-7-settings --namespace shop --from-literal own=1
        fails ConfigMap/pr-7-settings push settings job mode=alongside
        names jobs --namespace shop
        kubectl label configmap pr-7-settings --namespace shop fn.krmkit.dev/preview=pr-70
        fails ConfigMap/pr-7-settings push settings mode=alongside
        krmkit preview name=pr-7 --delete
        say "$(kubectl get configmap pr-7-settings --namespace shop --output 'jsonpath={.data}')"
        names namespace pr-7-shop"#;
    let taken = "ConfigMap/pr-7-settings";
    assert_says(
        script,
        &[
            "Namespace/pr-7-shop",
            "",
            taken,
            "",
            taken,
            r#"{"own":"1"}"#,
            "namespace/pr-7-shop",
        ],
    );
}

#[test]
#[ignore = "slow"]
fn alongside_both_work_with_rights_in_one_namespace() {
    let script = r#"
        kubectl apply --filename settings
        kubectl create role app --namespace shop --verb '*' --resource configmaps,jobs,pods
        kubectl create rolebinding app --namespace shop --role app --user ci
        sed 's/user: {token/user: {as: ci, token/' "$KUBECONFIG" > limited
        as_ci() { KUBECONFIG=$PWD/limited "$@"; }
        as_ci push settings job mode=alongside
        as_ci push job mode=alongside images=shop:2
        names configmaps,jobs --namespace shop
        fails from=shop as_ci krmkit preview name=pr-7 --delete
        as_ci krmkit preview name=pr-7 from=shop --delete
        names configmaps,jobs --namespace shop"#;
    assert_says(
        script,
        &[
            "configmap/settings job.batch/pr-7-warm",
            "from=shop",
            "configmap/settings",
        ],
    );
}

#[test]
#[ignore = "slow"]
fn two_apps_copies_of_one_name_leave_each_other_alone() {
    let script = r#"
        sed 's/namespace: shop/namespace: blog/' settings > blog
        push settings && push blog
        names namespaces --selector fn.krmkit.dev/preview
        fails 'several apps' krmkit preview name=pr-7 --delete
        echo '{kind: Preview, name: "pr-${PR}", from: blog, env: [PR, TAG], images: ["shop:${TAG}"]}' > .krmkit.yaml
        PR=7 krmkit preview --delete
        names namespaces,configmaps --all-namespaces --selector fn.krmkit.dev/preview"#;
    assert_says(
        script,
        &[
            "namespace/pr-7-blog namespace/pr-7-shop",
            "several apps",
            "namespace/pr-7-shop configmap/settings",
        ],
    );
}

#[test]
#[ignore = "slow"]
fn an_app_does_not_displace_anothers_copy_in_the_namespace_that_they_share() {
    let script = r#"
        push web
        fails "another app's" push job
        names deployments,jobs --namespace pr-7-shop
        krmkit preview name=pr-7 --delete
        push job
        push job mode=alongside
        fails "another app's" push web mode=alongside
        names jobs --namespace shop"#;
    let refusal = "another app's";
    assert_says(
        script,
        &[
            refusal,
            "deployment.apps/web",
            refusal,
            "job.batch/pr-7-warm",
        ],
    );
}

#[test]
#[ignore = "slow"]
fn an_object_is_replaced_only_if_that_helps_and_loses_no_data() {
    let script = r#"
        uids() { kubectl get job,pvc --namespace pr-7-shop --output 'jsonpath={..metadata.uid}'; }
        push job claim
        before=$(uids)
        sed 's/ReadWriteOnce/ReadWriteMany/' claim > other-claim
        fails 'would lose its data' push job other-claim
        sed 's/restartPolicy: Never/restartPolicy: Always/' job > bad-job
        fails restartPolicy push bad-job claim
        [ "$before" = "$(uids)" ] && say "both are still there"

        sed "s/image: 'shop:1'/&, env: [{name: A, value: a}, {name: A, value: b}]/" job > twice
        { sed 's/{a: b}}/{a: /' settings | tr -d '\n' | sed 's/^---/&\n/'; head -c 300000 /dev/zero | tr '\0' a; echo '}}'; } > large
        sed 's/name: warm,/name: test, annotations: {helm.sh\/hook: test},/' job > hook
        push twice claim large hook && push twice claim large hook images=shop:2
        names jobs,configmaps --namespace pr-7-shop"#;
    assert_says(
        script,
        &[
            "would lose its data",
            "restartPolicy",
            "both are still there",
            "job.batch/warm configmap/settings",
        ],
    );
}

#[test]
#[ignore = "slow"]
fn the_urls_come_only_when_the_workloads_run_and_a_cut_deletion_is_mended() {
    let script = r#"
        fails 'Deployment/web in pr-7-shop: is not ready' krmkit preview web name=pr-7 --apply --timeout 2s
        generation=$(kubectl get deployment web --namespace pr-7-shop --output 'jsonpath={.metadata.generation}')
        kubectl patch deployment web --namespace pr-7-shop --subresource status --type merge --patch \
            '{"status": {"observedGeneration": '"$generation"', "replicas": 1, "updatedReplicas": 1, "readyReplicas": 1, "availableReplicas": 1}}'
        krmkit preview web name=pr-7 --apply --timeout 20s >&3

        kubectl delete namespace pr-7-shop --wait=false
        push web >&3
        say "$(kubectl get namespace pr-7-shop --output 'jsonpath={.status.phase}')"
        names deployments --namespace pr-7-shop"#;
    let wanted = [
        "Deployment/web in pr-7-shop: is not ready",
        "http://pr-7-shop.example.com/",
        "http://pr-7-shop.example.com/",
        "Active",
        "deployment.apps/web",
    ];
    assert_says(script, &wanted);
}
