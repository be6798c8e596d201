//! The table of references, beside what real kustomize's namePrefix follows.
//!
//! Every built-in kind is filled out from the schema, with the name `t` in each string field. Whichever of those fields
//! kustomize changes is a reference, so the test knows nothing from the table that it checks.

use std::collections::{BTreeMap, BTreeSet};

use krmkit::graph::visit_name_fields;
use krmkit::resource::types::{Shape, Type};
use krmkit::resource::{Caller, Resource, Resources};
use krmkit::yaml::Tree;
use serde_json::{Value as Json, json};

use crate::support::documents::{documents, stream};
use crate::support::{Sandbox, have, read};

fn filled(of: Type<'_>, key: &str, depth: usize) -> Option<Json> {
    let fields = of.fields().iter().map(|field| field.name).filter(|name| {
        !matches!(
            *name,
            "status" | "metadata" | "namespace" | "secretNamespace" | "apiVersion" | "kind"
        )
    });
    match of.shape() {
        _ if depth > 14
            || matches!(key, "schema" | "affinity" | "lifecycle" | "securityContext") =>
        {
            None
        }
        Shape::String => Some("t".into()),
        Shape::List => Some(json!([filled(of.at(None), key, depth + 1)?])),
        Shape::Map => Some(
            fields
                .filter_map(|name| Some((name, filled(of.at(Some(name)), name, depth + 1)?)))
                .collect(),
        ),
        _ => None,
    }
}

fn every_kind() -> Vec<Json> {
    let mut objects = BTreeMap::new();
    for line in read("src/resource/types/kubernetes.txt")
        .leak()
        .lines()
        .filter_map(|line| line.strip_prefix('@'))
    {
        let [kind, api_version, type_name, _] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let mut object = filled(Type::Builtin(type_name), "", 0).unwrap();
        object["apiVersion"] = api_version.trim_start_matches('/').into();
        object["kind"] = kind.into();
        object["metadata"] = json!({"name": "t"});
        if !objects.contains_key(kind)
            || !api_version.contains("alpha") && !api_version.contains("beta")
        {
            objects.insert(kind, object);
        }
    }
    // What the schema does not spell out: typed references, annotations, parameters and older versions' fields.
    let mut set = |kind: &str, key: &str, value: Json| {
        *key.split(' ')
            .fold(objects.get_mut(kind).unwrap(), |node, key| &mut node[key]) = value
    };
    set(
        "HorizontalPodAutoscaler",
        "spec scaleTargetRef",
        json!({"apiVersion": "apps/v1", "kind": "Deployment", "name": "t"}),
    );
    for (role, binding) in [
        ("Role", "RoleBinding"),
        ("ClusterRole", "ClusterRoleBinding"),
    ] {
        set(
            role,
            "rules",
            json!([{"apiGroups": [""], "resources": ["secrets"], "resourceNames": ["t"]}]),
        );
        set(
            binding,
            "roleRef",
            json!({"apiGroup": "rbac.authorization.k8s.io", "kind": role, "name": "t"}),
        );
        set(
            binding,
            "subjects",
            json!([{"kind": "ServiceAccount", "name": "t"}]),
        );
    }
    for name in [
        "secretName",
        "adminSecretName",
        "userSecretName",
        "secretRef",
    ] {
        set("StorageClass", &format!("parameters {name}"), "t".into());
    }
    for name in [
        "auth-secret",
        "auth-tls-secret",
        "fastcgi-params-configmap",
        "proxy-ssl-secret",
    ] {
        set(
            "Ingress",
            &format!("metadata annotations nginx.ingress.kubernetes.io/{name}"),
            "t".into(),
        );
    }
    set(
        "Ingress",
        "metadata annotations ingress.kubernetes.io/auth-secret",
        "t".into(),
    );
    set("Ingress", "spec backend", json!({"serviceName": "t"}));
    let pod = objects["Deployment"]["spec"]["template"].clone();
    let knative = json!({"apiVersion": "serving.knative.dev/v1", "kind": "Service", "metadata": {"name": "k"}, "spec": {"template": pod}});
    objects.into_values().chain([knative]).collect()
}

/// Each field that holds `p-t`, as `apiVersion Kind path`.
fn changed(text: &str, only_if_flagged: bool) -> BTreeSet<String> {
    let tree = Tree::parse(text.to_owned()).unwrap();
    let mut fields = BTreeSet::new();
    for resource in tree.documents().map(Resource) {
        let mut note = |node: krmkit::yaml::Node<'_>| {
            let path = node.path(resource.id());
            fields.extend(
                (node.text() == "p-t" && path != "metadata.name")
                    .then(|| format!("{} {} {path}", resource.api_version(), resource.kind())),
            );
        };
        if only_if_flagged {
            let resources = Resources::new(Tree::default(), Vec::new(), None, Caller::Pipe);
            let sites = resources
                .catalog()
                .sites(&resources.facts(resource), resource.0, false);
            visit_name_fields(resource, &sites, &[], &mut |field| {
                if field.is_corrected_by_kustomize(resource.kind()) {
                    note(field.node);
                }
            });
        } else {
            krmkit::path::descend(resource.0, resource.id(), &mut note);
        }
    }
    fields
}

#[test]
fn every_reference_that_kustomize_follows_is_followed_and_marked() {
    if !have(&["kustomize", "kustomize-5.7"]) {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("r.yaml", stream(&every_kind())).write(
        "kustomization.yaml",
        "{resources: [r.yaml], namePrefix: p-}",
    );
    let ours = sandbox
        .shell("krm-prefix prefix=p- names=true accept=possible-reference < r.yaml")
        .ok();
    assert_eq!(documents(&ours).len(), every_kind().len());
    for program in ["kustomize", "kustomize-5.7"] {
        let theirs = changed(&sandbox.run(&[program, "build"], "").ok(), false);
        assert!(theirs.len() > 140, "{}", theirs.len());
        assert_eq!(
            theirs
                .difference(&changed(&ours, false))
                .collect::<Vec<_>>(),
            Vec::<&String>::new(),
            "not followed"
        );
        assert_eq!(
            theirs
                .symmetric_difference(&changed(&ours, true))
                .collect::<Vec<_>>(),
            Vec::<&String>::new(),
            "wrongly marked"
        );
    }
}
