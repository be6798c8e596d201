//! `krmkit check`: what it finds in a repository, and the lines that it names.

use super::{BROKEN_APP, findings, krmkit, sound_app};
use crate::support::{Sandbox, have};

const CHART: &str = "{apiVersion: v2, name: shop, version: 1.0.0}";

#[test]
fn plain_files_are_checked_together_and_other_yaml_is_passed_over() {
    let sandbox = Sandbox::new();
    let (deployment, service) = BROKEN_APP.split_once("---\n").unwrap();
    sandbox
        .write("a/deployment.yaml", deployment)
        .write(
            "b/c/service.yaml",
            format!("\u{feff}# A comment.\r\n{}", service.replace('\n', "\r\n")),
        )
        .write(
            "skaffold.yaml",
            "{apiVersion: skaffold/v4beta6, kind: Config, metadata: {name: a}}",
        )
        .write("latin.json", b"{\"metadata\": \"caf\xe9\"}")
        .write("tsconfig.json", "// no JSON\n{")
        .write(".hidden/web.yaml", BROKEN_APP)
        .write("out/web.yaml", BROKEN_APP)
        .write(".gitignore", "out/");
    assert_eq!(
        findings(&sandbox, "."),
        ["b/c/service.yaml:10 missing-port"]
    );
    let outcome = krmkit(&sandbox, "check .").fails_with(&["at: b/c/service.yaml:10"]);
    assert_eq!(outcome.stdout, "");

    sandbox.write("b/c/service.yaml", service.replace("htp", "http"));
    let outcome = krmkit(&sandbox, "check .");
    assert_eq!(
        (outcome.code, outcome.stdout + &outcome.stderr),
        (Some(0), String::new())
    );
    sandbox.write(
        "a/cut.yaml",
        "apiVersion: v1\nkind: Pod\nmetadata: {name: [}\n",
    );
    assert_eq!(findings(&sandbox, "."), ["a/cut.yaml:3 invalid-input"]);
}

fn overlays(sandbox: &Sandbox) {
    sandbox
        .write("base/web.yaml", BROKEN_APP)
        .write("base/kustomization.yaml", "resources: [web.yaml]")
        .write(
            "prod/kustomization.yaml",
            "{resources: [../base], namespace: prod}",
        )
        .write(
            "qa/Kustomization",
            "{resources: [../base], namespace: qa, components: [../part]}",
        )
        .write(
            "part/kustomization.yml",
            "{kind: Component, patches: [{path: patch.yaml}]}",
        )
        .write(
            "part/patch.yaml",
            "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 2}}",
        );
}

#[test]
fn each_top_is_checked_by_itself_and_a_fault_of_their_base_is_told_once() {
    if have(&["kustomize"]) {
        let sandbox = Sandbox::new();
        overlays(&sandbox);
        assert_eq!(findings(&sandbox, "."), ["base/web.yaml:24 missing-port"]);
        krmkit(&sandbox, "check .").fails_with(&["in: prod, qa"]);
        krmkit(&sandbox, "check base").fails_with(&["base/web.yaml:24"]);
        assert!(
            sandbox
                .shell("cd qa; krmkit check .")
                .stderr
                .contains("at: ../base/web.yaml:24")
        );
    }
}

#[test]
fn an_accept_entry_is_unused_only_if_no_top_uses_it() {
    if have(&["kustomize"]) {
        let sandbox = Sandbox::new();
        overlays(&sandbox);
        sandbox.write("sound.yaml", sound_app()).write(
            ".krmkit.yaml",
            "kind: Check\nstrict: true\naccept:\n- missing-port\n- duplicate\n",
        );
        assert_eq!(findings(&sandbox, "."), [".krmkit.yaml:5 unused-accept"]);
    }
}

#[test]
fn the_line_is_found_past_a_prefix_and_a_new_first_container_and_a_patchs_field_gives_the_object() {
    if !have(&["kustomize"]) {
        return;
    }
    let kustomization = "\
resources: [../base]
namePrefix: qa-
patches:
- patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {template: {spec: {containers: [{name: side, image: side}]}}}
- target: {kind: Service}
  patch: '- {op: replace, path: /spec/ports/0/port, value: 70000}'
configMapGenerator:
- {name: fine}
- {name: settings, options: {labels: {a: 'b c'}}}
";
    let sandbox = Sandbox::new();
    sandbox
        .write("base/web.yaml", sound_app().replace("8080", "80800"))
        .write("base/kustomization.yaml", "resources: [web.yaml]")
        .write("qa/kustomization.yaml", kustomization);
    let mut found = findings(&sandbox, "qa");
    found.sort();
    assert_eq!(
        found,
        [
            "base/web.yaml:14 invalid-object",
            "base/web.yaml:16 invalid-object",
            "qa/kustomization.yaml:13 invalid-object"
        ]
    );
}

#[test]
fn a_build_that_fails_is_a_finding_and_the_other_tops_are_still_checked() {
    if have(&["kustomize"]) {
        let sandbox = Sandbox::new();
        overlays(&sandbox);
        sandbox.write("prod/kustomization.yaml", "resources: [absent.yaml]");
        assert_eq!(
            findings(&sandbox, "."),
            [
                "prod/kustomization.yaml:1 invalid-input",
                "base/web.yaml:24 missing-port"
            ]
        );
        krmkit(&sandbox, "check .").fails_with(&[
            "prod: kustomize cannot build it",
            "  | Error: ",
            "absent.yaml",
        ]);
    }
}

#[test]
fn a_chart_is_rendered_with_its_values_and_a_finding_names_the_template() {
    if !have(&["helm"]) {
        return;
    }
    let sandbox = Sandbox::new();
    let with_part = CHART.replace(
        '}',
        ", dependencies: [{name: part, version: 1.0.0, alias: other}]}",
    );
    sandbox
        .write("chart/Chart.yaml", with_part)
        .write("chart/values.yaml", "port: http")
        .write(
            "chart/templates/web.yaml",
            BROKEN_APP.replace("htp", "{{ .Values.port }}"),
        )
        .write(
            "chart/charts/folder/Chart.yaml",
            CHART.replace("shop", "part"),
        )
        .write(
            "chart/charts/folder/templates/a.yaml",
            "{{/* Why. */}}\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: Part\n",
        )
        .write("library/Chart.yaml", CHART.replace('}', ", type: library}"))
        .write("a,b.yaml", "port: htp");
    let of_subchart = "chart/charts/folder/templates/a.yaml:5 invalid-object";
    assert_eq!(findings(&sandbox, "."), [of_subchart]);
    assert_eq!(
        findings(&sandbox, "chart --values a,b.yaml"),
        [of_subchart, "chart/templates/web.yaml:1 missing-port"]
    );
    sandbox.write(
        "chart/templates/web.yaml",
        "{{ required \"give a host\" .Values.host }}",
    );
    krmkit(&sandbox, "check chart").fails_with(&["chart: Helm cannot render it", "give a host"]);
}

#[test]
fn a_chart_gets_its_crds_its_release_and_the_built_in_kinds() {
    if !have(&["helm"]) {
        return;
    }
    let template = r#"{apiVersion: v1, kind: ConfigMap, metadata: {name: "{{ .Release.Name }}.{{ .Release.Namespace }}"},
        data: {has: "{{ .Capabilities.APIVersions.Has "policy/v1/PodDisruptionBudget" }}"}}"#;
    let sandbox = Sandbox::new();
    sandbox
        .write("chart/Chart.yaml", CHART)
        .write("chart/templates/a.yaml", format!("---\n{template}"))
        .write("chart/crds/a.yaml", "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: as.b.c}\n");
    let output = krmkit(
        &sandbox,
        "interpolate chart values.A=b --release r --release-namespace n",
    )
    .ok();
    for words in ["as.b.c", r#"name: "r.n""#, r#"has: "true""#] {
        assert!(output.contains(words), "{output}");
    }
}

#[test]
fn a_chart_that_a_kustomization_renders_is_no_top() {
    if have(&["kustomize", "helm"]) {
        let sandbox = Sandbox::new();
        sandbox
            .write("app/charts/shop/Chart.yaml", CHART)
            .write("app/charts/shop/values.yaml", "port: htp")
            .write(
                "app/charts/shop/templates/web.yaml",
                BROKEN_APP.replace("htp", "{{ .Values.port }}"),
            )
            .write(
                "app/kustomization.yaml",
                "helmCharts: [{name: shop, releaseName: a, valuesInline: {port: http}}]",
            );
        assert_eq!(findings(&sandbox, "."), [""; 0]);
    }
}
