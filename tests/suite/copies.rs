//! krm-preview on generated apps, its refusals pasted back, its report, and under Helm.

use std::cell::Cell;

use serde_json::{Value as Json, json};

use crate::support::apps::App;
use crate::support::choices::check;
use crate::support::documents::{assert_same, documents, stream};
use crate::support::refusals::{Answer, last_lines, preview, settled};
use crate::support::{Sandbox, have, read};

const LABEL: &str = "fn.krmkit.dev/preview";

/// A generated app whose routes each have a host.
fn with_hosts(app: &App, affixes: [&str; 2], namespace: &str, host_prefix: &str) -> Vec<Json> {
    let mut objects = app.objects(affixes, namespace);
    for object in &mut objects {
        let host = |sort: &str| {
            format!(
                "{host_prefix}{}-{sort}.example.com",
                object["metadata"]["labels"]["part"].as_str().unwrap()
            )
        };
        match object["kind"].as_str() {
            Some("Ingress") => object["spec"]["rules"] = json!([{"host": host("in")}]),
            Some("HTTPRoute") => object["spec"]["hostnames"] = json!([host("http")]),
            _ => {}
        }
    }
    objects
}

#[test]
fn a_whole_copy_is_the_app_as_if_it_had_been_written_for_its_namespace() {
    check(100, 60, |choices| {
        let app = App::new(choices);
        let mut want = with_hosts(&app, ["", ""], "pr-7-shop", "pr-7-");
        for object in &mut want {
            object["metadata"]["labels"][LABEL] = "pr-7".into();
            if let Some(labels) = object.pointer_mut("/spec/template/metadata/labels") {
                labels[LABEL] = "pr-7".into();
            }
            if let Some(metadata) = object.pointer_mut("/spec/volumeClaimTemplates/0/metadata") {
                metadata["labels"][LABEL] = "pr-7".into();
            }
        }
        let config = json!({"kind": "Preview", "name": "pr-7", "strict": true, "accept": ["outside-credentials", "unused-accept"]});
        assert_same(
            &want,
            &documents(&preview(&config, &stream(&with_hosts(&app, ["", ""], "shop", ""))).ok()),
            "",
        );
    });
}

#[test]
fn any_copy_of_any_part_is_sound_and_apart_once_its_remedies_are_pasted() {
    let at_once = Cell::new(0);
    let after_pasting = Cell::new(0);
    check(150, 60, |choices| {
        let app = App::new(choices);
        let mut objects = with_hosts(&app, ["", ""], "shop", "");
        objects.push(json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "always-copied", "namespace": "shop"}}));
        let mut config = json!({"kind": "Preview", "name": "pr-7", "mode": choices.pick(["namespace", "alongside"])});
        if choices.bool() {
            let part = format!("part={}", choices.pick(app.names()));
            config["share"] = json!([{"labelSelector": part, "kind": choices.pick(["Deployment|StatefulSet|Cluster", ".*", "ConfigMap|Cluster"])}]);
        }
        let (copy, rounds) = settled(config.clone(), &stream(&objects), Answer::Accept);
        if rounds == 0 {
            &at_once
        } else {
            &after_pasting
        }
        .update(|count| count + 1);
        let accept = if config["share"].is_array() {
            "accept=reaches-original,unused-accept"
        } else {
            "accept="
        };
        Sandbox::new()
            .write("original.yaml", stream(&objects))
            .run(
                &["krm-check", "against=original.yaml", "strict=true", accept],
                copy,
            )
            .ok();
    });
    assert!(
        at_once.get() >= 30 && after_pasting.get() >= 20,
        "{at_once:?} {after_pasting:?}"
    );
}

#[test]
fn following_each_refusal_among_the_cases_ends() {
    let mut count = 0;
    for file in ["preview", "harmless", "projects"] {
        let cases = documents(&read(format!("tests/cases/{file}.yaml"))).remove(0);
        for case in cases.as_array().unwrap() {
            let config = case["config"].as_str().unwrap_or("");
            if !config.contains("kind: Preview")
                || !case["error"].is_array()
                || case["env"].is_object()
            {
                continue;
            }
            // With this the copy is never empty, whatever is shared.
            let more = "{apiVersion: v1, kind: ConfigMap, metadata: {name: more}}";
            let input = format!("{}---\n{more}\n", case["input"].as_str().unwrap());
            let config = documents(config).remove(0);
            let stderr = preview(&config, &input).stderr;
            // An error with no code is a mistake in the config.
            if stderr
                .lines()
                .any(|line| line.starts_with("error") && line.ends_with(']'))
            {
                for answer in [Answer::Accept, Answer::First] {
                    assert!(
                        settled(config.clone(), &input, answer).1 > 0,
                        "{}",
                        case["name"]
                    );
                }
                count += 1;
            }
        }
    }
    assert!(count >= 40, "{count}");
}

#[test]
fn a_refusal_of_arguments_ends_with_arguments_that_a_shell_takes() {
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a.b", "namespace": "shop"},
        "spec": {"hostNetwork": true, "containers": [{"ports": [{"containerPort": 53}]}]}});
    let other = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "axb"}});
    let sandbox = Sandbox::new();
    let refused = sandbox
        .write("app.yaml", stream(&[pod, other]))
        .shell("krm-preview name=pr-7 < app.yaml")
        .fails_with(&["[shared-claim]"]);
    assert_eq!(
        last_lines(&refused).unwrap(),
        "share.0.kind=Pod 'share.0.name=a\\.b'\n"
    );
    let copy = sandbox
        .shell(&format!(
            "krm-preview < app.yaml name=pr-7 {}",
            last_lines(&refused).unwrap()
        ))
        .ok();
    assert!(copy.contains("axb") && !copy.contains("Pod"), "{copy}");
}

#[test]
fn the_report_starts_with_the_urls_and_shows_no_secret_and_no_markup() {
    let urls = json!({
        "DB": "pg://ann.lee:hunter2@db.example.net:5432/shop?token=t0ken", "ODD": "pg://ann.lee:1/x@db",
        "API_HOST": "api.example.net", "FILES": "s3://uploads/t0ken", "ODD_FILES": "s3://ann.lee:hunter2/x@db",
    });
    let more = [
        json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a`\n# @all <b>"}, "data": urls}),
        json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "s"}, "stringData": {"URL": "https://hidden.example.net/key"}}),
    ];
    let input = format!(
        "{}---\n{}{}",
        read("examples/whole-copy/app/web.yaml"),
        read("examples/whole-copy/app/db.yaml"),
        stream(&more)
    );
    let keys = [
        "name=pr-7",
        "from=shop",
        "images=registry.example.com/shop:2",
        "share.name=db",
        "accept=outside-state",
        "--report",
    ];
    let report = Sandbox::new()
        .run(&[&["krm-preview"], &keys[..]].concat(), input)
        .ok();
    assert!(
        report.starts_with("## Preview `pr-7`\n\n- <https://pr-7-shop.example.com/>\n"),
        "{report}"
    );
    for line in [
        "- `registry.example.com/shop:2` in `web` (**new**)",
        "- `StatefulSet`: `db`",
        "- the database `db.example.net`",
        "- `api.example.net` in `ConfigMap/a  # @all <b>`",
        "- the bucket `uploads`",
        "- `***` in `Secret/s`",
        "```mermaid",
    ] {
        assert!(report.lines().any(|own| own == line), "{line}\n{report}");
    }
    assert_eq!(
        ["ann.lee", "hunter2", "t0ken", "hidden"]
            .iter()
            .find(|word| report.contains(*word)),
        None
    );
}

#[test]
fn the_report_of_a_large_app_fits_a_comment() {
    let mut objects = Vec::new();
    for number in 0..400 {
        let name = format!("{}-{number}", "w".repeat(50));
        let url = format!("https://{name}.{}.example.org", "x".repeat(60));
        let container = json!({"name": "c", "image": format!("{}/{name}:1", "r".repeat(120)), "env": [{"name": "URL", "value": url}],
            "envFrom": [{"secretRef": {"name": name}}]});
        objects.push(json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": {"containers": [container]}}));
        objects.push(json!({"apiVersion": "networking.k8s.io/v1", "kind": "Ingress", "metadata": {"name": name},
            "spec": {"rules": [{"host": format!("{name}.example.com")}]}}));
    }
    let report = Sandbox::new()
        .run(
            &["krm-preview", "name=pr-7", "from=shop", "--report"],
            stream(&objects),
        )
        .ok();
    assert!(report.chars().count() <= 65_536, "{}", report.len());
    for part in [
        "<http://pr-7-",
        "### The cluster must provide",
        "- and 375 more",
        "kubectl delete namespace",
    ] {
        assert!(report.contains(part), "{part}\n{report}");
    }
}

#[test]
fn a_refused_copy_has_no_report_and_a_finished_one_keeps_its_images_with_a_warning() {
    let sandbox = Sandbox::new();
    let app = read("examples/whole-copy/app/db.yaml");
    assert_eq!(
        sandbox
            .run(
                &["krm-preview", "name=pr-7", "mode=alongside", "--report"],
                &app
            )
            .fails_with(&["[unnamed-service]"])
            .stdout,
        ""
    );
    let copy = sandbox.run(&["krm-preview", "name=pr-7"], &app).ok();
    let again = sandbox.run(
        &[
            "krm-preview",
            "name=pr-7",
            "images=postgres:18",
            "accept=unknown-kind",
        ],
        &copy,
    );
    assert!(
        again.stderr.contains("[no-effect]") && !again.stderr.contains("unused-accept"),
        "{}",
        again.stderr
    );
    assert_eq!(again.ok(), copy);
}

#[test]
fn as_helms_post_renderer() {
    if !have(&["helm"]) {
        return;
    }
    let sandbox = Sandbox::new();
    let home = sandbox.path("helm");
    let sandbox = sandbox.with_env("HELM_DATA_HOME", home.to_str().unwrap());
    sandbox.copy("docs/routes/helm", "plugin", |text| {
        text.replace("krm-pipeline", "krm-preview")
    });
    let script = "helm plugin install plugin >&2; helm create chart >&2
        helm template shop chart --set ingress.enabled=true --post-renderer krm-preview \\
          --post-renderer-args name=pr-7 --post-renderer-args from=shop --post-renderer-args domain=example.org";
    let objects = documents(&sandbox.shell(script).ok());
    let of_kind = |kind: &str| {
        objects
            .iter()
            .find(|object| object["kind"] == kind)
            .unwrap()
    };
    assert_eq!(of_kind("Namespace")["metadata"]["name"], "pr-7-shop");
    assert_eq!(of_kind("Deployment")["metadata"]["namespace"], "pr-7-shop");
    assert_eq!(
        of_kind("Ingress")["spec"]["rules"][0]["host"],
        "pr-7-chart-example.example.org"
    );
}
