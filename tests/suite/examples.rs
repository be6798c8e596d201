//! Runs every folder in examples/ on every route. CONTRIBUTING.md says what a folder holds.

use std::collections::BTreeMap;
use std::path::PathBuf;

use regex::Regex;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::support::documents::{assert_same, documents, sorted, stream};
use crate::support::{
    FUNCTIONS, Sandbox, files_below, function_for, have, have_images, image, listing, read,
};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct Settings {
    env: BTreeMap<String, String>,
    /// The folder to build, if it is not the example's own.
    build: String,
    /// The result depends on kustomize's hashes or layers, so a pipe and kpt cannot give it.
    kustomize_only: bool,
}

struct Example {
    folder: PathBuf,
    settings: Settings,
}

fn examples() -> Vec<Example> {
    let example = |folder: PathBuf| {
        let file = folder.join("example.yaml");
        Example {
            settings: if file.exists() {
                serde_yaml::from_str(&read(file)).unwrap()
            } else {
                Settings::default()
            },
            folder,
        }
    };
    let examples: Vec<_> = listing("examples")
        .into_iter()
        .filter(|path| path.is_dir())
        .map(example)
        .collect();
    assert!(!examples.is_empty());
    examples
}

#[derive(Clone, Copy)]
enum Runtime {
    Exec,
    Container,
    PluginDirectory,
}

impl Example {
    /// A copy in `copy/`, with each function annotation rewritten for the runtime.
    fn sandbox(&self, runtime: Runtime) -> Sandbox {
        let annotation = r#"config.kubernetes.io/function: "(?:exec: \{path: krm-|container: \{image: localhost/krmkit/)([a-z-]+)[^,}]*(, envs: .*\])?\}""#;
        let annotation = Regex::new(annotation).unwrap();
        let names = self
            .settings
            .env
            .keys()
            .cloned()
            .collect::<Vec<_>>()
            .join(", ");
        let rewrite = |found: &regex::Captures<'_>| {
            let function = &found[1];
            let key = "config.kubernetes.io/function";
            match (runtime, found.get(2).map(|envs| envs.as_str())) {
                (Runtime::Container, Some(_)) if found[0].contains("container") => {
                    found[0].to_owned()
                }
                (Runtime::Container, _) => {
                    format!(
                        r#"{key}: "container: {{image: {}, envs: [{names}]}}""#,
                        image(function)
                    )
                }
                // The plugin directory needs no annotation, but one that names variables has to stay.
                (Runtime::PluginDirectory, None) => String::new(),
                (_, envs) => format!(
                    r#"{key}: "exec: {{path: krm-{function}{}}}""#,
                    envs.unwrap_or("")
                ),
            }
        };
        let sandbox = self
            .settings
            .env
            .iter()
            .fold(Sandbox::new(), |sandbox, (name, value)| {
                sandbox.with_env(name, value)
            });
        sandbox.copy(&self.folder, "copy", |text| {
            annotation.replace_all(&text, rewrite).into_owned()
        });
        sandbox
    }

    fn top(&self) -> String {
        format!("copy/{}", self.settings.build)
    }

    fn check_build(&self, sandbox: &Sandbox, command: &[&str]) {
        let outcome = sandbox.run(
            &[command, &["--enable-alpha-plugins", &self.top()]].concat(),
            "",
        );
        assert_eq!(outcome.stderr, "", "{:?}", self.folder);
        let want = read(self.folder.join("expected.yaml"));
        let got = outcome.ok();
        assert_same(
            &documents(&want),
            &documents(&got),
            &format!("{:?}", self.folder),
        );
        assert_eq!(want, got);
    }

    fn check_data(&self, got: Vec<Json>) {
        assert_same(
            &sorted(documents(&read(self.folder.join("expected.yaml")))),
            &sorted(got),
            &format!("{:?}", self.folder),
        );
    }

    /// Builds without the functions into `package/resources.yaml`. Returns each function with its config's file.
    fn take_apart(&self, sandbox: &Sandbox) -> Vec<(&'static str, String)> {
        let file = format!("{}/kustomization.yaml", self.top());
        let mut kustomization = documents(&sandbox.read(&file)).remove(0);
        let lists = ["generators", "transformers"]
            .map(|key| kustomization.as_object_mut().unwrap().remove(key));
        let files = lists
            .iter()
            .flatten()
            .flat_map(|list| list.as_array().unwrap());
        let configs = files.flat_map(|name| {
            documents(&sandbox.read(format!("{}/{}", self.top(), name.as_str().unwrap())))
        });
        let save = |(index, config): (usize, Json)| {
            let name = format!("config-{index}.yaml");
            sandbox.write(&name, config.to_string());
            (function_for(config["kind"].as_str().unwrap()), name)
        };
        let steps: Vec<_> = configs.enumerate().map(save).collect();
        let has_resources = kustomization.get("resources").is_some();
        sandbox.write(&file, stream(&[kustomization]));
        sandbox.write(
            "package/resources.yaml",
            if has_resources {
                sandbox.kustomize(&self.top()).ok()
            } else {
                String::new()
            },
        );
        assert!(!steps.is_empty());
        steps
    }

    fn check_package(&self, sandbox: &Sandbox) {
        let files = files_below(sandbox.path("package"))
            .into_iter()
            .filter(|file| file.extension().is_some());
        let resources = files
            .filter(|file| !file.to_str().unwrap().contains("/config-"))
            .flat_map(|file| documents(&read(file)));
        self.check_data(resources.collect());
    }

    fn check_kpt_eval(&self, in_container: bool) {
        let sandbox = self.sandbox(Runtime::Exec);
        for (function, config) in self.take_apart(&sandbox) {
            let names: String = self
                .settings
                .env
                .keys()
                .map(|name| format!(" -e {name}"))
                .collect();
            let runtime = if in_container {
                format!("--image {}{names}", image(function))
            } else {
                format!("--exec krm-{function}")
            };
            sandbox
                .shell(&format!(
                    "kpt fn eval package {runtime} --fn-config {config}"
                ))
                .ok();
        }
        self.check_package(&sandbox);
    }

    fn check_kpt_render(&self, in_container: bool) {
        let sandbox = self.sandbox(Runtime::Exec);
        let mutator = |(function, config): (&str, String)| {
            sandbox.write(format!("package/{config}"), sandbox.read(&config));
            match in_container {
                true => json!({"image": image(function), "configPath": config}),
                false => json!({"exec": format!("krm-{function}"), "configPath": config}),
            }
        };
        let pipeline = json!({"mutators": self.take_apart(&sandbox).into_iter().map(mutator).collect::<Vec<_>>()});
        sandbox.write(
            "package/Kptfile",
            format!("apiVersion: kpt.dev/v1\nkind: Kptfile\nmetadata: {{name: p}}\npipeline: {pipeline}\n"),
        );
        sandbox.shell("kpt fn render package --allow-exec").ok();
        self.check_package(&sandbox);
    }
}

fn portable() -> impl Iterator<Item = Example> {
    examples()
        .into_iter()
        .filter(|example| !example.settings.kustomize_only)
}

#[test]
fn kustomize_exec() {
    for program in ["kustomize", "kustomize-5.7"]
        .into_iter()
        .filter(|program| have(&[program]))
    {
        examples().iter().for_each(|example| {
            example.check_build(
                &example.sandbox(Runtime::Exec),
                &[program, "build", "--enable-exec"],
            )
        });
    }
}

#[test]
fn kustomize_and_kubectl_with_containers() {
    if have(&["kustomize", "kubectl"]) && have_images() {
        for example in examples() {
            example.check_build(
                &example.sandbox(Runtime::Container),
                &["kustomize", "build"],
            );
            example.check_build(
                &example.sandbox(Runtime::Container),
                &["kubectl", "kustomize"],
            );
        }
    }
}

#[test]
fn kubectl_with_the_plugin_directory() {
    if have(&["kubectl"]) {
        for example in examples() {
            let sandbox = example.sandbox(Runtime::PluginDirectory).with_plugins();
            if sandbox
                .shell("grep -rq 'function: .exec' --include '*.yaml' copy")
                .code
                != Some(0)
            {
                example.check_build(&sandbox, &["kubectl", "kustomize"]);
            }
        }
    }
}

#[test]
fn plain_pipe() {
    for example in portable().filter(|_| have(&["kustomize"])) {
        let sandbox = example.sandbox(Runtime::Exec);
        let pipe: String = example
            .take_apart(&sandbox)
            .iter()
            .map(|(function, config)| format!(" | krm-{function} {config}"))
            .collect();
        example.check_data(documents(
            &sandbox
                .shell(&format!("cat package/resources.yaml{pipe}"))
                .ok(),
        ));
    }
}

#[test]
fn kpt_exec() {
    for example in portable().filter(|_| have(&["kustomize", "kpt"])) {
        example.check_kpt_eval(false);
        example.check_kpt_render(false);
    }
}

#[test]
fn kpt_with_containers() {
    for example in portable().filter(|_| have(&["kustomize", "kpt"]) && have_images()) {
        example.check_kpt_eval(true);
        // `kpt fn render` cannot pass a container any variable.
        if example.settings.env.is_empty() {
            example.check_kpt_render(true);
        }
    }
}

#[test]
fn a_changed_variable_changes_a_generated_config_maps_hash() {
    let name_with = |id: &str| {
        let example = examples()
            .into_iter()
            .find(|example| example.folder.ends_with("image-tag-from-ci"))
            .unwrap();
        let built = documents(
            &example
                .sandbox(Runtime::Exec)
                .with_env("CI_PIPELINE_ID", id)
                .kustomize("copy")
                .ok(),
        );
        let name = built[0]["metadata"]["name"].clone();
        assert_eq!(
            built[1]["spec"]["template"]["spec"]["containers"][0]["envFrom"][0]["configMapRef"]["name"],
            name
        );
        name
    };
    if have(&["kustomize"]) {
        assert_eq!(name_with("1"), name_with("1"));
        assert_ne!(name_with("1"), name_with("2"));
    }
}

#[test]
fn images_are_small_and_run_as_nobody() {
    for (function, _) in FUNCTIONS.into_iter().filter(|_| have_images()) {
        let facts = Sandbox::new()
            .run(&["docker", "image", "inspect", &image(function)], "")
            .ok();
        let facts = &serde_json::from_str::<Json>(&facts).unwrap()[0];
        assert!(
            facts["Size"].as_u64().unwrap() <= 15_000_000,
            "{}",
            facts["Size"]
        );
        assert_eq!(facts["Config"]["User"], "nobody");
        assert_eq!(
            facts["Config"]["Labels"]["org.opencontainers.image.version"],
            env!("CARGO_PKG_VERSION")
        );
    }
}
