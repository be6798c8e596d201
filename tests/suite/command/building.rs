//! Kustomizations with functions, and the tools that the command starts.

use std::fs;

use super::{BROKEN_APP, alone_with, findings, krmkit, sound_app};
use crate::support::{Sandbox, have};

/// A config with this function annotation.
fn prefixer(annotation: &str) -> String {
    let annotations = match annotation {
        "" => String::new(),
        text => format!(", annotations: {{config.kubernetes.io/function: '{text}'}}"),
    };
    format!(
        "apiVersion: fn.krmkit.dev/v1\nkind: Prefixer\nmetadata: {{name: f{annotations}}}\nprefix: qa-\nnames: true\n"
    )
}

fn has_no_temporary_file(sandbox: &Sandbox) -> bool {
    fs::read_dir(sandbox.path(".tmp")).unwrap().next().is_none()
}

/// It leaves a file behind, and passes the items on.
fn write_strangers_program(sandbox: &Sandbox, name: &str) {
    let script = format!(
        "#!/bin/sh\n: > {}\nexec /bin/cat\n",
        sandbox.path("ran").display()
    );
    sandbox.write(name, script);
    let mode = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    fs::set_permissions(sandbox.path(name), mode).unwrap();
}

#[test]
fn its_own_functions_run_from_inside_on_each_route_and_leave_no_file() {
    if !have(&["kustomize"]) {
        return;
    }
    for route in [
        "exec: {path: krm-prefix}",
        "container: {image: localhost/krmkit/prefix:v0.1.0}",
        "",
    ] {
        let sandbox = alone_with("kustomize");
        sandbox
            .write("base/web.yaml", BROKEN_APP)
            .write("base/f.yaml", prefixer(route))
            .write(
                "base/kustomization.yaml",
                "{resources: [web.yaml], transformers: [f.yaml]}",
            )
            .write("top/kustomization.yaml", "resources: [../base]");
        assert!(
            krmkit(&sandbox, "build top").ok().contains("name: qa-web"),
            "{route}"
        );
        assert_eq!(
            findings(&sandbox, "."),
            ["base/web.yaml:24 missing-port"],
            "{route}"
        );
        assert!(has_no_temporary_file(&sandbox));
    }
}

#[test]
fn a_folder_of_local_configs_runs() {
    if have(&["kustomize"]) {
        let sandbox = alone_with("kustomize");
        let local =
            "{resources: [f.yaml], commonAnnotations: {config.kubernetes.io/local-config: 'true'}}";
        sandbox
            .write("web.yaml", sound_app())
            .write("configs/f.yaml", prefixer("exec: {path: krm-prefix}"))
            .write("configs/kustomization.yaml", local)
            .write(
                "kustomization.yaml",
                "{resources: [web.yaml], transformers: [configs]}",
            );
        assert!(krmkit(&sandbox, "build").ok().contains("name: qa-web"));
    }
}

#[test]
fn a_container_function_sees_only_the_variables_that_it_is_given() {
    if !have(&["kustomize"]) {
        return;
    }
    let sandbox = alone_with("kustomize")
        .with_env("TAG", "2")
        .with_env("OTHER", "3");
    let config = "{apiVersion: fn.krmkit.dev/v1, kind: Interpolator, env: [TAG, OTHER], metadata: {name: f, annotations:
        {config.kubernetes.io/function: 'container: {image: localhost/krmkit/interpolate:v0.1.0, envs: [TAG]}'}}}";
    sandbox
        .write(
            "web.yaml",
            sound_app().replace("1.3", "${TAG}.${OTHER:-unset}"),
        )
        .write("f.yaml", format!("---\n{config}"))
        .write(
            "kustomization.yaml",
            "{resources: [web.yaml], transformers: [f.yaml]}",
        );
    assert!(krmkit(&sandbox, "build").ok().contains("shop:2.unset"));
}

#[test]
fn a_strangers_function_runs_only_with_enable_exec_wherever_it_hides() {
    if !have(&["kustomize"]) {
        return;
    }
    let own = prefixer("exec: {path: krm-prefix}");
    let stranger = prefixer("exec: {path: ./run}").replace("name: f", "name: g");
    let swap = "{resources: [f.yaml], commonAnnotations: {config.kubernetes.io/function: 'exec: {path: ./run}', config.kubernetes.io/local-config: 'true'}}";
    let inline = serde_json::json!(stranger);
    for entries in [
        "transformers: [f.yaml, g.yaml]".to_owned(),
        "transformers: [both.yaml]".to_owned(),
        "transformers: [f.yaml, swapped]".to_owned(),
        format!("transformers: [f.yaml, {inline}]"),
        "transformers: [f.yaml]\ncomponents: [part]".to_owned(),
        "Transformers: [both.yaml]".to_owned(),
    ] {
        let sandbox = alone_with("kustomize");
        sandbox
            .write("web.yaml", sound_app())
            .write("f.yaml", &own)
            .write("g.yaml", &stranger)
            .write("both.yaml", format!("{own}---\n{stranger}"))
            .write("swapped/f.yaml", own.replace("name: f", "name: h"))
            .write("swapped/kustomization.yaml", swap)
            .write("part/g.yaml", &stranger)
            .write(
                "part/kustomization.yaml",
                "{kind: Component, transformers: [g.yaml]}",
            )
            .write(
                "kustomization.yaml",
                format!("resources: [web.yaml]\n{entries}"),
            );
        write_strangers_program(&sandbox, "run");
        write_strangers_program(&sandbox, "part/run");
        for words in ["build .", "check .", "patch . images=shop:2"] {
            let outcome = krmkit(&sandbox, words).fails_with(&["./run", "--enable-exec"]);
            assert!(
                outcome.stdout.is_empty() && !sandbox.path("ran").exists(),
                "{entries}"
            );
        }
        assert!(
            krmkit(&sandbox, "build . --enable-exec")
                .ok()
                .contains("name: qa-web"),
            "{entries}"
        );
        assert!(sandbox.path("ran").exists(), "{entries}");
    }
}

#[test]
fn a_remote_base_may_stand_beside_our_functions_only_if_it_has_none_itself() {
    if !have(&["kustomize", "git"]) {
        return;
    }
    let sandbox = Sandbox::new();
    let url = format!("file://{}", sandbox.path("remote").display());
    sandbox
        .write("remote/web.yaml", BROKEN_APP)
        .write("remote/g.yaml", prefixer("exec: {path: ./run}"))
        .write("app/f.yaml", prefixer("exec: {path: krm-prefix}"))
        .write(
            "app/kustomization.yaml",
            format!("{{resources: ['{url}'], transformers: [f.yaml]}}"),
        );
    write_strangers_program(&sandbox, "remote/run");
    let commit = "cd remote; git init --quiet; git add .; git -c user.name=a -c user.email=a@example.com commit --quiet --message a";
    sandbox
        .write("remote/kustomization.yaml", "resources: [web.yaml]")
        .shell(commit)
        .ok();
    assert_eq!(
        findings(&sandbox, "app"),
        ["app/kustomization.yaml:1 missing-port"]
    );

    let with_function = "{resources: [web.yaml], transformers: [g.yaml]}";
    sandbox
        .write("remote/kustomization.yaml", with_function)
        .shell(commit)
        .ok();
    krmkit(&sandbox, "build app").fails_with(&["a remote base", "--enable-exec"]);
    assert!(!sandbox.path("ran").exists());
}

#[test]
fn the_users_other_plugins_are_found_with_enable_exec() {
    if !have(&["kustomize"]) {
        return;
    }
    let sandbox = alone_with("kustomize");
    let home = sandbox.path("home");
    let sandbox = sandbox.with_env("KUSTOMIZE_PLUGIN_HOME", home.to_str().unwrap());
    write_strangers_program(&sandbox, "home/example.com/v1/own/Own");
    sandbox
        .write("app/web.yaml", sound_app())
        .write(
            "app/f.yaml",
            "apiVersion: example.com/v1\nkind: Own\nmetadata: {name: f}\n",
        )
        .write(
            "app/kustomization.yaml",
            "{resources: [web.yaml], transformers: [f.yaml]}",
        );
    krmkit(&sandbox, "build app").fails_with(&["the plugin for example.com/v1"]);
    krmkit(&sandbox, "build app --enable-exec").ok();
    assert!(sandbox.path("ran").exists());
}

#[test]
fn an_absent_tool_is_named() {
    let sandbox = alone_with("");
    sandbox
        .write("app/kustomization.yaml", "resources: []")
        .write("chart/Chart.yaml", "name: a")
        .write("web.yaml", sound_app());
    krmkit(&sandbox, "build app").fails_with(&["kustomize is not on PATH"]);
    krmkit(&sandbox, "check chart").fails_with(&["helm is not on PATH"]);
    krmkit(&sandbox, "preview name=pr-7 --delete").fails_with(&["kubectl is not on PATH"]);
}

#[test]
fn a_folders_name_reaches_kustomize_as_text() {
    if have(&["kustomize"]) {
        let sandbox = Sandbox::new();
        for folder in ["--a;touch ran", "github.com/a/b"] {
            sandbox
                .write(format!("{folder}/web.yaml"), sound_app())
                .write(
                    format!("{folder}/kustomization.yaml"),
                    "resources: [web.yaml]",
                );
            assert!(
                sandbox
                    .run(&["krmkit", "build", "--", folder], "")
                    .ok()
                    .contains("name: web")
            );
        }
        assert!(!sandbox.path("ran").exists());
    }
}

#[test]
fn a_signal_in_the_middle_of_a_build_leaves_no_temporary_file() {
    if !have(&["kustomize"]) {
        return;
    }
    let sandbox = alone_with("kustomize");
    write_strangers_program(&sandbox, "run");
    sandbox
        .write("run", "#!/bin/sh\nkill -TERM \"$KRMKIT\"\nexec /bin/cat\n")
        .write("web.yaml", sound_app())
        .write("f.yaml", prefixer("exec: {path: ./run}"))
        .write(
            "kustomization.yaml",
            "{resources: [web.yaml], transformers: [f.yaml]}",
        );
    let outcome = sandbox.shell("KRMKIT=$$ exec krmkit build --enable-exec");
    assert_eq!((outcome.code, outcome.stdout.as_str()), (None, ""));
    assert!(has_no_temporary_file(&sandbox));
}
