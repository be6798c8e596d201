//! The generated Job: its hash, its run under real ansible-runner, and a real API server's word on it.

use regex::{Captures, Regex};
use serde_json::{Value as Json, json};

use crate::cluster::{have_cluster, with_api_server};
use crate::support::documents::documents;
use crate::support::{Outcome, Sandbox, have};

fn config(spec: Json) -> Json {
    let annotations = json!({"config.kubernetes.io/function": "exec: {path: krm-ansible-job}"});
    json!({"apiVersion": "fn.krmkit.dev/v1", "kind": "AnsibleJob", "metadata": {"name": "play", "annotations": annotations}, "spec": spec})
}

fn generate(config: &Json) -> Outcome {
    Sandbox::new()
        .write("c.yaml", config.to_string())
        .run(&["krm-ansible-job", "c.yaml"], "")
}

#[test]
fn changed_content_makes_a_new_job_under_each_host() {
    let routes = [
        "krm-ansible-job c.yaml",
        "echo 'generators: [c.yaml]' > kustomization.yaml; krm-kustomize build",
        "echo 'generators: [c.yaml]' > kustomization.yaml; kustomize-5.7 build --enable-alpha-plugins --enable-exec",
        "echo '{resources: [r.yaml], transformers: [c.yaml]}' > kustomization.yaml; krm-kustomize build",
        "sed -i.old 's/config.kubernetes.io.function/a/' c.yaml; echo 'generators: [c.yaml]' > kustomization.yaml; kubectl kustomize --enable-alpha-plugins",
        "mkdir -p p; cp r.yaml p; kpt fn eval p --exec krm-ansible-job --fn-config c.yaml >&2; cat p/job*",
    ];
    let hashed = Regex::new("^play-[a-z0-9]{10}$").unwrap();
    for route in routes
        .into_iter()
        .filter(|_| have(&["kustomize", "kustomize-5.7", "kubectl", "kpt"]))
    {
        // One folder for all three runs, so that kpt has the last run's Job to replace.
        let sandbox = Sandbox::new().with_plugins();
        let name = |playbook: &str, neighbours: usize| {
            let others: String = (0..neighbours)
                .map(|n| {
                    format!("---\n{{apiVersion: v1, kind: ConfigMap, metadata: {{name: c{n}}}}}\n")
                })
                .collect();
            sandbox.write("r.yaml", others).write(
                "c.yaml",
                config(json!({"playbook": playbook, "hashSuffix": true})).to_string(),
            );
            let output = sandbox.shell(route).ok();
            let jobs: Vec<_> = documents(&output)
                .into_iter()
                .filter(|object| object["kind"] == "Job")
                .collect();
            assert!(
                jobs.len() == 1 && !output.to_lowercase().contains("needs"),
                "{route}: {output}"
            );
            jobs[0]["metadata"]["name"].as_str().unwrap().to_owned()
        };
        let [first, changed, back] = [name("a", 1), name("b", 1), name("a", 2)];
        assert!(hashed.is_match(&first), "{route}: {first}");
        assert!(
            first != changed && first == back,
            "{route}: {first} {changed} {back}"
        );
    }
}

#[test]
fn a_value_or_a_name_just_past_its_limit_is_refused() {
    let with_value = |length| {
        generate(&config(
            json!({"playbook": "a", "cmdLine": "x".repeat(length - "RUNNER_CMDLINE=".len())}),
        ))
    };
    with_value(128 * 1024 - 1).ok();
    with_value(128 * 1024).fails_with(&["spec.cmdLine", "128 KiB"]);
    for (limit, hash_suffix) in [(63, false), (52, true)] {
        let mut config = config(json!({"playbook": "a", "hashSuffix": hash_suffix}));
        config["metadata"]["name"] = "n".repeat(limit).into();
        assert_eq!(
            documents(&generate(&config).ok())[0]["metadata"]["name"]
                .as_str()
                .unwrap()
                .len(),
            63
        );
        config["metadata"]["name"] = "n".repeat(limit + 1).into();
        generate(&config).fails_with(&["metadata.name", &format!("the limit is {limit}")]);
    }
}

/// Does the kubelet's part: expands `$$` and `$(NAME)`, and starts the container's process. /runner is a scratch folder.
fn start(sandbox: Sandbox, container: &Json) -> (Sandbox, Outcome) {
    let runner = sandbox.path("runner");
    let expand = |text: &Json| {
        let expanded = Regex::new(r"\$\$|\$\(SHADOW\)").unwrap().replace_all(
            text.as_str().unwrap(),
            |found: &Captures<'_>| {
                if &found[0] == "$$" { "$" } else { "expanded" }
            },
        );
        expanded.replace("/runner", runner.to_str().unwrap())
    };
    let list = |key: &str| container[key].as_array().cloned().unwrap_or_default();
    let sandbox = list("env").iter().fold(sandbox, |sandbox, entry| {
        sandbox.with_env(entry["name"].as_str().unwrap(), &expand(&entry["value"]))
    });
    let words: Vec<_> = list("command")
        .iter()
        .chain(&list("args"))
        .map(expand)
        .collect();
    let outcome = sandbox.with_env("LC_ALL", "C.UTF-8");
    let result = outcome.run(&words.iter().map(String::as_str).collect::<Vec<_>>(), "");
    (outcome, result)
}

#[test]
#[ignore = "slow"]
fn real_ansible_runner_gives_the_play_its_extra_vars_unchanged() {
    let vars = json!({
        "flag": "no", "mode": "0755", "pair": "a: b", "dollars": "$$ $(SHADOW) $$(SHADOW) ${HOME}", "hash": "a #b", "lines": "one\ntwo: 2\n",
        "quote": "it's \"é☕😀\" `id`", "list": ["a", 1, null, true, 2.5, 1e21], "map": {"no": {"deep": ["on"]}}, "empty": "",
    });
    let names: Vec<_> = vars
        .as_object()
        .unwrap()
        .keys()
        .map(|name| format!("'{name}': {name}"))
        .collect();
    let playbook = format!(
        "# a comment first\n---\n- hosts: localhost\n  gather_facts: false\n  tasks:\n  - copy:\n      dest: /runner/got.json\n      \
         content: \"{{{{ {{{}, 'tags': ansible_run_tags}} | to_json }}}}\"\n    tags: [wanted]\n",
        names.join(", ")
    );
    if have(&["ansible-runner"]) {
        let spec = json!({"entrypoint": "stock", "playbookContents": playbook, "extraVars": vars, "cmdLine": "--tags wanted", "env": [{"name": "SHADOW", "value": "x"}]});
        let job = documents(&generate(&config(spec)).ok()).remove(0);
        let (sandbox, outcome) = start(
            Sandbox::new(),
            &job["spec"]["template"]["spec"]["containers"][0],
        );
        outcome.ok();
        let mut want = vars;
        want["tags"] = json!(["wanted"]);
        assert_eq!(
            serde_json::from_str::<Json>(&sandbox.read("runner/got.json")).unwrap(),
            want
        );
        assert_eq!(sandbox.read("runner/artifacts/play/status"), "successful");
    }
}

#[test]
#[ignore = "slow"]
fn real_ansible_runner_runs_a_role() {
    if have(&["ansible-runner"]) {
        let inventory = json!({"name": "RUNNER_INVENTORY", "value": "all: {hosts: {localhost: {ansible_connection: local, ansible_python_interpreter: '{{ ansible_playbook_python }}'}}}"});
        let job = documents(
            &generate(&config(
                json!({"entrypoint": "stock", "role": "mark", "env": [inventory]}),
            ))
            .ok(),
        )
        .remove(0);
        let sandbox = Sandbox::new();
        sandbox.write(
            "runner/project/roles/mark/tasks/main.yaml",
            format!(
                "- copy: {{dest: {}, content: ran}}",
                sandbox.path("mark").display()
            ),
        );
        let (sandbox, outcome) = start(sandbox, &job["spec"]["template"]["spec"]["containers"][0]);
        outcome.ok();
        assert_eq!(sandbox.read("mark"), "ran");
    }
}

#[test]
#[ignore = "slow"]
fn a_real_api_server_accepts_jobs_that_use_every_field() {
    let common = json!({
        "cmdLine": "-v", "extraVars": {"a": [1]}, "image": "ee:1", "imagePullPolicy": "Never", "entrypoint": "stock", "envConfigMapName": "shared",
        "env": [{"name": "A", "value": "1"}, {"name": "B", "valueFrom": {"secretKeyRef": {"name": "s", "key": "k"}}}],
        "extraMounts": [{
            "propagation": ["All", "Compute"], "extraVolType": "Keys",
            "volumes": [{"name": "keys", "secret": {"secretName": "k", "defaultMode": 256}}], "mounts": [{"name": "keys", "mountPath": "/k", "subPath": "id"}],
        }],
        "initContainers": [{"name": "wait", "image": "busybox", "volumeMounts": [{"name": "keys", "mountPath": "/k"}]}],
        "dnsConfig": {"nameservers": ["192.0.2.1"], "searches": ["example.test"], "options": [{"name": "ndots", "value": "2"}]},
        "nodeSelector": {"example.test/pool": "ops"}, "serviceAccountName": "runner", "networkAttachments": ["internal-api-network"],
        "uid": 1001, "backoffLimit": 0, "preserveJobs": false, "hashSuffix": true,
    });
    let choices = [
        ("playbook", json!("a.yaml")),
        ("playbookContents", json!("- hosts: all\n")),
        ("role", json!("r")),
        ("args", json!(["true"])),
    ];
    let jobs = choices.map(|(key, value)| {
        let mut config = config(common.clone());
        config["spec"][key] = value;
        config["metadata"]["namespace"] = "default".into();
        config["metadata"]["labels"] = json!({"team": "ops"});
        generate(&config).ok()
    });
    if have_cluster() {
        let sandbox = Sandbox::new();
        sandbox.write("jobs.yaml", jobs.join("---\n"));
        let applied = with_api_server(
            &sandbox,
            "kubectl apply --dry-run=server --warnings-as-errors -f jobs.yaml",
        )
        .ok();
        assert_eq!(
            applied.matches("created (server dry run)").count(),
            4,
            "{applied}"
        );
    }
}
