//! The parts of docs/routes/ that can run without their platform.

use serde_json::Value as Json;

use crate::cluster::{have_cluster, with_cluster};
use crate::support::documents::{assert_same, documents};
use crate::support::{Sandbox, have, project, read};

fn route(file: &str) -> Json {
    documents(&read(format!("docs/routes/{file}"))).remove(0)
}

#[test]
fn the_argo_cd_plugins_command_with_the_application_sets_variables() {
    let plugin = route("argocd/plugin.yaml");
    let set = route("argocd/applicationset.yaml");
    let source = &set["spec"]["template"]["spec"]["source"];
    assert_eq!(source["plugin"]["name"], plugin["metadata"]["name"]);
    let mut sandbox = Sandbox::new();
    for variable in source["plugin"]["env"].as_array().unwrap() {
        let value = variable["value"]
            .as_str()
            .unwrap()
            .replace("{{.number}}", "7")
            .replace("{{.head_sha}}", "3f2a1c");
        sandbox = sandbox.with_env(
            &format!("ARGOCD_ENV_{}", variable["name"].as_str().unwrap()),
            &value,
        );
    }
    let words = ["command", "args"]
        .into_iter()
        .flat_map(|key| plugin["spec"]["generate"][key].as_array().unwrap());
    let command: Vec<_> = words.map(|word| word.as_str().unwrap()).collect();
    if have(&["kustomize"]) {
        let output = sandbox
            .copy("examples/whole-copy/app", ".", |text| text)
            .run(&command, "")
            .ok();
        assert_same(
            &documents(&read("examples/whole-copy/expected.yaml")),
            &documents(&output),
            "the plugin",
        );
        // A build that fails must not look like an app with no objects.
        sandbox
            .write("kustomization.yaml", "resources: [absent.yaml]")
            .run(&command, "")
            .fails_with(&["absent.yaml"]);
    }
}

fn github_steps() -> Vec<Json> {
    route("ci/github-actions.yaml")["jobs"]["preview"]["steps"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn no_ci_script_takes_in_what_the_author_of_a_pull_request_names() {
    let scripts: Vec<_> = github_steps()
        .iter()
        .filter_map(|step| step["run"].as_str().map(str::to_owned))
        .collect();
    assert!(
        scripts.len() >= 4 && scripts.iter().all(|script| !script.contains("${{")),
        "{scripts:?}"
    );
    for file in [
        "ci/github-actions.yaml",
        "ci/gitlab-ci.yaml",
        "argocd/applicationset.yaml",
    ] {
        let data = route(file).to_string().to_lowercase();
        assert_eq!(
            ["branch", "title", "head.ref", "head_ref", "ref_name"]
                .iter()
                .find(|word| data.contains(*word)),
            None
        );
    }
}

/// Deploys the original, then a preview with one more ConfigMap, then one without it, and deletes that.
const WHOLE_LIFE: &str = r#"
    show() {
        kubectl get configmaps --all-namespaces --field-selector metadata.namespace!=kube-system \
            --output jsonpath='{range .items[*]}{.metadata.namespace}/{.metadata.name} {end}'
    }
    kustomize build app | kubectl apply --filename - >&2
    git init --quiet && git remote add origin .
    show; echo
    cp app/kustomization.yaml before
    (cd app && kustomize edit add configmap extra --from-literal a=b --disableNameSuffixHash)
    TAG=first bash -e deploy >&2
    grep pr-7-shop.example.com report.md >&2
    show; echo
    mv before app/kustomization.yaml
    TAG=second bash -e deploy >&2
    show; kubectl get deployment web --namespace pr-7-shop --output jsonpath='{..image}'; echo
    bash -e delete >&2
    show"#;

#[test]
#[ignore = "slow"]
fn each_ci_job_creates_updates_and_deletes_a_preview() {
    if !have_cluster() || !have(&["kustomize", "kube-controller-manager"]) {
        return;
    }
    let of_github = [&["Report", "Apply"][..], &["Delete"]].map(|names| {
        let mut steps = github_steps();
        steps.retain(|step| names.iter().any(|name| step["name"] == *name));
        let scripts = steps.iter().map(|step| step["run"].as_str().unwrap());
        scripts.collect::<Vec<_>>().join("\n")
    });
    let of_gitlab = ["preview", "delete-preview"].map(|job| {
        let lines = route("ci/gitlab-ci.yaml")[job]["script"]
            .as_array()
            .unwrap()
            .clone();
        // The comment would go to GitLab.
        let local = lines
            .iter()
            .map(|line| line.as_str().unwrap())
            .filter(|line| !line.starts_with("curl "));
        local.collect::<Vec<_>>().join("\n")
    });
    for [deploy, delete] in [of_github, of_gitlab] {
        let sandbox = Sandbox::new().with_env("PR", "7");
        sandbox
            .copy("examples/whole-copy/app", "app", |text| text)
            // No kubelet runs here, so no pod would ever be ready.
            .write("deploy", deploy.replace("--apply", "--apply --timeout 0"))
            .write("delete", delete);
        assert_eq!(
            with_cluster(sandbox, WHOLE_LIFE)
                .ok()
                .lines()
                .map(str::trim)
                .collect::<Vec<_>>(),
            [
                "shop/web",
                "pr-7-shop/extra pr-7-shop/web shop/web",
                "pr-7-shop/web shop/web registry.example.com/shop:second",
                "shop/web"
            ]
        );
    }
}

#[test]
fn each_ci_job_posts_the_report_before_it_applies() {
    for (file, posting) in [
        ("github-actions", "gh pr comment"),
        ("gitlab-ci", "curl --fail"),
    ] {
        let text = read(format!("docs/routes/ci/{file}.yaml"));
        assert!(text.find(posting).unwrap() < text.find("--apply").unwrap());
    }
}

const BROKEN_SERVICE: &str =
    "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  ports: [{port: 70000}]\n";

#[test]
fn the_github_action_annotates_the_line_and_takes_a_path_as_text() {
    let action = documents(&read("action.yml")).remove(0);
    let script = action["runs"]["steps"][1]["run"].as_str().unwrap();
    let sandbox = Sandbox::new()
        .with_env("KRMKIT_PATHS", "-a $(touch ran)=b\n\n")
        .with_env("KRMKIT_CONFIG", "")
        .with_env("KRMKIT_EXEC", "false");
    sandbox.write("-a $(touch ran)=b/web.yaml", BROKEN_SERVICE);
    let output = sandbox.shell(script).fails_with(&[]).stdout;
    assert!(
        output.starts_with("::error file=-a $(touch ran)=b/web.yaml,line=5,"),
        "{output}"
    );
    assert!(!sandbox.path("ran").exists());
}

#[test]
#[ignore = "slow"]
fn pre_commit_runs_the_hook() {
    if !have(&["pre-commit", "git"]) {
        return;
    }
    let sandbox = Sandbox::new();
    let home = sandbox.path("cache");
    let sandbox = sandbox.with_env("PRE_COMMIT_HOME", home.to_str().unwrap());
    sandbox
        .write(
            "hooks/.pre-commit-hooks.yaml",
            read(".pre-commit-hooks.yaml"),
        )
        .write("app/web.yaml", BROKEN_SERVICE);
    let set_up = "for folder in hooks app; do
        git -C $folder init --quiet && git -C $folder add .
        git -C $folder -c user.name=test -c user.email=test@example.com commit --quiet --message test
    done";
    sandbox.shell(set_up).ok();
    let run = "cd app && pre-commit try-repo ../hooks krmkit-check-installed --all-files";
    assert!(
        sandbox
            .shell(run)
            .fails_with(&[])
            .stdout
            .contains("web.yaml:5")
    );
    sandbox.write("app/web.yaml", BROKEN_SERVICE.replace("70000", "80"));
    assert!(sandbox.shell(run).ok().contains("Passed"));
}

/// The manual warns of this, so it has to stay true.
#[test]
fn helm_drops_the_messages_of_a_post_renderer() {
    if have(&["helm"]) {
        let sandbox = Sandbox::new();
        let home = sandbox.path("helm");
        let sandbox = sandbox.with_env("HELM_DATA_HOME", home.to_str().unwrap());
        sandbox
            .copy("docs/routes/helm", "plugin", |text| text)
            .write("c.yaml", "{kind: Prefixer, prefix: Dev_, names: true}");
        sandbox
            .shell("helm plugin install plugin; helm create chart")
            .ok();
        let failed = sandbox.shell(
            "helm template shop chart --post-renderer krm-pipeline --post-renderer-args c.yaml",
        );
        assert!(
            !failed
                .fails_with(&["krm-pipeline"])
                .stderr
                .contains("metadata.name")
        );
    }
}

/// The README warns of this, so it has to stay true.
#[test]
fn the_hosts_skip_an_exec_function_in_silence_and_the_other_routes_fail_loudly() {
    if !have(&["kustomize", "kubectl"]) {
        return;
    }
    let sandbox = Sandbox::new().with_env(
        "KUSTOMIZE_PLUGIN_HOME",
        project().join("docs").to_str().unwrap(),
    );
    sandbox.copy("examples/ingress-hosts", ".", |text| text);
    for host in ["kustomize build", "kubectl kustomize"] {
        let outcome = sandbox.shell(&format!("{host} --enable-alpha-plugins"));
        assert!(outcome.stderr.is_empty() && !outcome.ok().contains("staging-"));
    }
    sandbox.shell("sed -i.old /annotations/d prefix.yaml").ok();
    for command in [
        "kustomize build",
        "kustomize build --enable-alpha-plugins",
        "kubectl kustomize --enable-alpha-plugins",
    ] {
        sandbox.shell(command).fails_with(&["rror"]);
    }
}

#[test]
fn kpt_shows_each_functions_help() {
    for (function, kinds) in crate::support::FUNCTIONS
        .into_iter()
        .filter(|_| have(&["kpt"]) && crate::support::have_images())
    {
        let metadata = documents(&read(format!("functions/{function}/metadata.yaml"))).remove(0);
        let page = Sandbox::new()
            .shell(&format!(
                "kpt fn doc --image {}:v{}",
                metadata["image"],
                env!("CARGO_PKG_VERSION")
            ))
            .ok();
        assert!(page.contains(&format!("kind is {}", kinds[0])), "{page}");
        assert!(
            metadata["examplePackageURLs"]
                .as_array()
                .unwrap()
                .iter()
                .all(|path| project().join(path.as_str().unwrap()).is_dir())
        );
    }
}
