//! A real API server on loopback. These are slow, so `make test-slow` runs them.

use crate::support::documents::{documents, stream};
use crate::support::{Outcome, Sandbox, have, project, read};

pub fn have_cluster() -> bool {
    have(&["etcd", "kube-apiserver", "kubectl", "openssl"])
}

/// Runs a script with kubectl pointed at a new server.
pub fn with_api_server(sandbox: &Sandbox, script: &str) -> Outcome {
    sandbox.run(
        &[
            project().join("scripts/with-api-server").to_str().unwrap(),
            "bash",
            "-euo",
            "pipefail",
            "-c",
            script,
        ],
        "",
    )
}

/// The same, with the controllers that deleting a namespace takes.
pub fn with_cluster(sandbox: Sandbox, script: &str) -> Outcome {
    with_api_server(
        &sandbox.with_env("CONTROLLERS", "namespace,garbagecollector"),
        script,
    )
}

#[test]
#[ignore = "slow"]
fn the_api_server_accepts_the_previews_built_in_kinds() {
    if !have_cluster() || !have(&["kustomize"]) {
        return;
    }
    let sandbox = Sandbox::new()
        .with_env("PR", "123")
        .with_env("TAG", "4815162");
    let mut built = documents(
        &sandbox
            .kustomize(project().join("examples/preview/overlay").to_str().unwrap())
            .ok(),
    );
    built.retain(|object| {
        !matches!(
            object["kind"].as_str(),
            Some("Certificate" | "HTTPRoute" | "VirtualService")
        )
    });
    sandbox.write("built.yaml", stream(&built));
    let applied = with_api_server(
        &sandbox,
        "kubectl create namespace previews; kubectl apply --dry-run=server -f built.yaml",
    )
    .ok();
    assert_eq!(
        applied.matches("created (server dry run)").count(),
        9,
        "{applied}"
    );
}

#[test]
#[ignore = "slow"]
fn the_table_of_field_types_is_what_the_script_makes_of_the_pinned_release() {
    if have_cluster() {
        let sandbox = Sandbox::new().with_env(
            "API_SERVER_FLAGS",
            "--runtime-config=api/all=true --feature-gates=AllAlpha=true,AllBeta=true",
        );
        let schema = with_api_server(&sandbox, "kubectl get --raw /openapi/v2").ok();
        let script = crate::support::binaries().join("examples/field-types");
        assert!(
            sandbox.run(&[script.to_str().unwrap()], schema).ok()
                == read("src/resource/types/kubernetes.txt")
        );
    }
}

const DATABASE: &str = "
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data-db-0, annotations: {restored: from-backup}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: db, image: db, volumeMounts: [{name: data, mountPath: /data}]}]}
  volumeClaimTemplates:
  - {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
";

#[test]
#[ignore = "slow"]
fn the_controller_adopts_the_claim_of_a_renamed_stateful_set() {
    if !have_cluster() || !have(&["kube-controller-manager", "kustomize"]) {
        return;
    }
    let sandbox = Sandbox::new().with_env("CONTROLLERS", "statefulset");
    sandbox.write("app.yaml", DATABASE).write(
        "kustomization.yaml",
        "{resources: [app.yaml], namePrefix: qa-}",
    );
    let script = r#"
        claims() {
          kubectl create namespace "$1" >&2
          kubectl apply --namespace "$1" -f - >&2
          kubectl wait --namespace "$1" --for=create pod/qa-db-0 --timeout=60s >&2
          used=$(kubectl get --namespace "$1" pod/qa-db-0 -o 'jsonpath={..claimName}')
          origin=$(kubectl get --namespace "$1" "pvc/$used" -o 'jsonpath={.metadata.annotations.restored}')
          echo "$used ${origin:-empty} $(kubectl get --namespace "$1" pvc -o name | wc -l)"
        }
        krm-prefix prefix=qa- names=true < app.yaml | claims ours
        kustomize build | claims plain"#;
    // A plain prefix shows that this test can tell: there the controller makes a second claim, and uses that.
    assert_eq!(
        with_api_server(&sandbox, script).ok(),
        "data-qa-db-0 from-backup 1\ndata-qa-db-0 empty 2\n"
    );
}

/// Applies the example and two copies, and deletes one by its manifests and the other by the report's command.
///
/// It prints each Service's endpoints as "the Service's copy, the pod's copy", and then what each deletion has left.
const TWO_COPIES: &str = r#"
    copy() { krm-preview "name=$1" "mode=$MODE" "${@:2}" < original.yaml; }
    label='{.metadata.labels.fn\.krmkit\.dev/preview}'
    count() { kubectl get "$1" --all-namespaces -o name | wc -l; }
    until_count() { for _ in $(seq 120); do [ "$(count "$1")" = "$2" ] && return; sleep 0.5; done; echo "not $2 $1" >&2; exit 1; }
    kinds=namespaces,ingresses,services,configmaps,deployments,replicasets,statefulsets
    others() {
      kubectl get "$kinds" --all-namespaces --selector "$1" -o 'jsonpath={range .items[*]}{.metadata.uid} {.metadata.generation} {.metadata.deletionTimestamp} {.spec} {.data}{"\n"}{end}' | sort
    }
    kustomize build app > original.yaml
    kubectl apply -f original.yaml >&2
    until_count pods 2
    original=$(others '!fn.krmkit.dev/preview')
    for name in pr-7 pr-8; do copy "$name" | kubectl apply -f - >&2; done
    until_count pods 6

    # No kubelet runs here, so the pods get their node and address by hand.
    number=0
    while read -r namespace pod; do
      number=$((number + 1))
      echo "{apiVersion: v1, kind: Binding, metadata: {name: $pod}, target: {name: node}}" | sed '1i ---' | kubectl create --namespace "$namespace" -f - >&2
      status='{"status": {"phase": "Running", "podIP": "10.1.0.'$number'", "conditions": [{"type": "Ready", "status": "True"}]}}'
      kubectl patch pod "$pod" --namespace "$namespace" --subresource status --type merge --patch "$status" >&2
    done < <(kubectl get pods --all-namespaces --no-headers -o custom-columns=:metadata.namespace,:metadata.name)
    endpoints() {
      kubectl get endpoints --all-namespaces --no-headers 2>/dev/null \
        -o 'custom-columns=:metadata.namespace,:metadata.name,:subsets[*].addresses[*].targetRef.name' |
        awk '$3 != "<none>" { count = split($3, pods, ","); for (i = 1; i <= count; i++) print $1, $2, pods[i] }'
    }
    for _ in $(seq 120); do [ "$(endpoints | cut -d ' ' -f 1,3 | sort -u | wc -l)" = 6 ] && break; sleep 0.5; done
    endpoints | while read -r namespace service pod; do
      of() { kubectl get --namespace "$namespace" "$1" -o "jsonpath=$label"; }
      echo "[$(of "service/$service")] [$(of "pod/$pod")]"
    done | sort
    # Nothing would ever confirm that a pod with a node has stopped. Those that take their place have none.
    kubectl delete pods --all --all-namespaces --force >&2
    until_count pods 6

    rest=$(others 'fn.krmkit.dev/preview notin (pr-7)')
    copy pr-7 | kubectl delete -f - >&2
    until_count pods 4
    [ "$rest" = "$(others 'fn.krmkit.dev/preview notin (pr-7)')" ] && echo "the others are whole"
    copy pr-8 --report | grep '^kubectl delete' | bash >&2
    until_count pods 2
    [ "$original" = "$(others '')" ] && echo "only the original is left"
"#;

#[test]
#[ignore = "slow"]
fn copies_get_only_their_own_pods_and_deleting_one_changes_nothing_else() {
    if !have_cluster() || !have(&["kube-controller-manager", "kustomize"]) {
        return;
    }
    for mode in ["namespace", "alongside"] {
        let controllers = "deployment,replicaset,statefulset,endpoint,namespace,garbagecollector";
        let sandbox = Sandbox::new()
            .with_env("CONTROLLERS", controllers)
            .with_env("MODE", mode)
            .with_env("LC_ALL", "C");
        sandbox.copy("examples/whole-copy/app", "app", |text| text);
        let endpoints =
            "[] []\n[] []\n[pr-7] [pr-7]\n[pr-7] [pr-7]\n[pr-8] [pr-8]\n[pr-8] [pr-8]\n";
        assert_eq!(
            with_api_server(&sandbox, TWO_COPIES).ok(),
            format!("{endpoints}the others are whole\nonly the original is left\n"),
            "{mode}"
        );
    }
}
