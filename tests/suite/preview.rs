//! The leading example stays right after ordinary edits to its base, and under kpt.

use serde_json::{Value as Json, json};

use crate::support::documents::{assert_same, documents, sorted, stream};
use crate::support::{Sandbox, function_for, have, have_images, image, read};

fn preview() -> Sandbox {
    let sandbox = Sandbox::new()
        .with_env("PR", "123")
        .with_env("TAG", "4815162");
    sandbox.copy("examples/preview", ".", |text| text);
    sandbox
}

/// Makes an edit in the base. The output must be the expected one with `change` made to it, but for the files' hash.
fn check(file: &str, old: &str, new: &str, change: impl Fn(String) -> String) {
    let sandbox = preview();
    let file = format!("base/{file}");
    assert!(sandbox.read(&file).contains(old), "{old}");
    sandbox.write(&file, sandbox.read(&file).replace(old, new));
    let outcome = sandbox.kustomize("overlay");
    assert_eq!(outcome.stderr, "");
    assert_same(
        &data(&change(read("examples/preview/expected.yaml"))),
        &data(&outcome.ok()),
        new,
    );
}

#[test]
fn ordinary_edits_to_the_base() {
    if !have(&["kustomize"]) {
        return;
    }
    let ingress = |prefix: &str| {
        let backend = json!({"service": {"name": format!("{prefix}shop"), "port": {"number": 80}}});
        let rule = json!({"host": format!("{prefix}hooks.example.com"), "http": {"paths": [{"backend": backend}]}});
        json!({"apiVersion": "networking.k8s.io/v1", "kind": "Ingress", "metadata": {"name": format!("{prefix}hooks")}, "spec": {"rules": [rule]}})
    };
    let mut in_preview = ingress("pr-123-");
    in_preview["metadata"]["namespace"] = "previews".into();
    in_preview["metadata"]["labels"] = json!({"preview": "pr-123"});
    let last = "  - backendRefs:\n    - {name: shop, port: 80}\n";
    check(
        "routing.yaml",
        last,
        &format!("{last}{}", stream(&[ingress("")])),
        |text| text + &stream(std::slice::from_ref(&in_preview)),
    );

    let url = |host: &str| format!("  IMAGES_URL: https://{host}/img\n  SSO_URL:");
    check(
        "config.yaml",
        "  SSO_URL:",
        &url("static.example.com"),
        |text| text.replace("  SSO_URL:", &url("pr-123-static.example.com")),
    );

    check("routing.yaml", "shop-tls", "storefront-cert", |text| {
        text.replace("pr-123-shop-tls", "pr-123-storefront-cert")
    });

    let directive = |host: &str| format!("add_header Link https://{host}$uri; listen 8080;");
    check(
        "nginx.conf",
        "listen 8080;",
        &directive("api.example.com"),
        |text| text.replace("listen 8080;", &directive("pr-123-api.example.com")),
    );
    check(
        "app.properties",
        "oauth.issuer",
        "cdn=//static.example.com\noauth.issuer",
        |text| {
            text.replace(
                "oauth.issuer",
                "cdn=//pr-123-static.example.com\n    oauth.issuer",
            )
        },
    );
    check(
        "config.yaml",
        r#""release""#,
        r#""beta": true, "release""#,
        |text| text.replace(r#""release""#, r#""beta": true, "release""#),
    );

    let hosts = |first: &str, second: &str| {
        format!("    - {first}.example.com\n    - {second}.example.com\n")
    };
    check(
        "routing.yaml",
        &hosts("shop", "static"),
        &hosts("static", "shop"),
        |text| {
            text.replace(
                &hosts("pr-123-shop", "pr-123-static"),
                &hosts("pr-123-static", "pr-123-shop"),
            )
        },
    );
    let first = "        - name: POD_NAME\n";
    let earlier = format!("        - name: VERSION_FILE\n          value: /v\n{first}");
    check("workload.yaml", first, &earlier, |text| {
        text.replace(first, &earlier)
    });
}

/// The documents, apart from the hash that kustomize gives the files' ConfigMap.
fn data(text: &str) -> Vec<Json> {
    let hash = regex::Regex::new("shop-files-[a-z0-9]{10}").unwrap();
    sorted(documents(&hash.replace_all(text, "shop-files-HASH")))
}

/// The overlay as a kpt package: what kustomize builds without the pipeline, in `package/app.yaml`.
fn as_package() -> Sandbox {
    let sandbox = preview();
    let kustomization = sandbox
        .read("overlay/kustomization.yaml")
        .replace("transformers: [functions.yaml]", "");
    sandbox.write("overlay/kustomization.yaml", kustomization);
    // kpt has no history of names, so mentions of the base's namespace cannot follow the move.
    let built = sandbox
        .kustomize("overlay")
        .ok()
        .replace(".prod.svc", ".previews.svc")
        .replace(": prod\n", ": previews\n");
    sandbox.write("package/app.yaml", built);
    sandbox
}

#[test]
fn one_call_under_kpt_render_where_a_second_render_changes_nothing() {
    if !have(&["kustomize", "kpt"]) {
        return;
    }
    let sandbox = as_package();
    let pipeline = sandbox.read("overlay/functions.yaml");
    let kptfile = "apiVersion: kpt.dev/v1\nkind: Kptfile\nmetadata:\n  name: p\npipeline:\n  mutators:\n  - {exec: krm-pipeline, configPath: fn.yaml}\n";
    sandbox
        .write("package/fn.yaml", &pipeline)
        .write("package/Kptfile", kptfile);
    let render = || {
        sandbox
            .shell("kpt fn render package --allow-exec && cat package/app.yaml")
            .ok()
    };
    let first = render();
    assert_same(
        &data(&read("examples/preview/expected.yaml")),
        &data(&first),
        "",
    );
    assert_eq!(render(), first);
    assert_eq!(
        (
            sandbox.read("package/Kptfile"),
            sandbox.read("package/fn.yaml")
        ),
        (kptfile.to_owned(), pipeline)
    );
}

#[test]
fn one_call_under_kpt_as_a_container() {
    if have(&["kustomize", "kpt"]) && have_images() {
        let sandbox = as_package();
        let flags = format!(
            "--image {} -e PR -e TAG --fn-config overlay/functions.yaml",
            image("pipeline")
        );
        sandbox.shell(&format!("kpt fn eval package {flags}")).ok();
        assert_same(
            &data(&read("examples/preview/expected.yaml")),
            &data(&sandbox.read("package/app.yaml")),
            "",
        );
    }
}

#[test]
fn its_steps_as_three_calls_give_the_same_under_kustomize() {
    if !have(&["kustomize"]) {
        return;
    }
    let sandbox = preview();
    let pipeline = documents(&sandbox.read("overlay/functions.yaml")).remove(0);
    let mut configs = pipeline["steps"].as_array().unwrap().clone();
    for config in &mut configs {
        let function = function_for(config["kind"].as_str().unwrap());
        let annotations =
            json!({"config.kubernetes.io/function": format!("exec: {{path: krm-{function}}}")});
        config["metadata"] = json!({"name": function, "annotations": annotations});
        config["apiVersion"] = pipeline["apiVersion"].clone();
        config["env"] = pipeline["env"].clone();
    }
    sandbox.write("overlay/functions.yaml", stream(&configs));
    assert_eq!(
        sandbox.kustomize("overlay").ok(),
        read("examples/preview/expected.yaml")
    );
}
