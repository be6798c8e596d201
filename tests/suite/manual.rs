//! Runs what the manual shows. CONTRIBUTING.md has the rules for its code blocks.

use std::collections::BTreeSet;
use std::path::PathBuf;

use regex::Regex;
use serde_json::Value as Json;

use crate::cluster::{have_cluster, with_cluster};
use crate::support::documents::documents;
use crate::support::{
    FUNCTIONS, Sandbox, files_below, function_for, have, have_images, project, read,
};

/// The environment that the manual's examples assume.
const ENVIRONMENT: [(&str, &str); 4] = [
    ("PR", "7"),
    ("TAG", "1.10"),
    ("BRANCH", "Feature/New_Cart"),
    ("REPLICAS", "3"),
];

fn sandbox() -> Sandbox {
    ENVIRONMENT
        .iter()
        .fold(Sandbox::new(), |sandbox, (name, value)| {
            sandbox.with_env(name, value)
        })
}

fn files(extension: &str) -> Vec<PathBuf> {
    let all = ["docs", "functions", "examples"]
        .into_iter()
        .flat_map(files_below)
        .chain(["README.md", "CHANGELOG.md", "CONTRIBUTING.md"].map(|page| project().join(page)));
    all.filter(|file| file.extension().is_some_and(|own| own == extension))
        .collect()
}

/// Each code block's fence words and text.
fn blocks(page: &PathBuf) -> Vec<(String, String)> {
    let text = read(page);
    Regex::new("(?ms)^```([^\n]*)\n(.*?)^```$")
        .unwrap()
        .captures_iter(&text)
        .map(|found| (found[1].to_owned(), found[2].to_owned()))
        .collect()
}

fn function_of(document: &Json) -> Option<&'static str> {
    let kind = document["kind"].as_str()?;
    FUNCTIONS
        .iter()
        .any(|(_, kinds)| kinds.contains(&kind))
        .then(|| function_for(kind))
}

fn validate(function: &str, config: &Json) -> Result<(), String> {
    let mut schemas = boon::Schemas::new();
    let mut compiler = boon::Compiler::new();
    compiler
        .add_resource(
            "urn:schema",
            serde_json::from_str(&read(format!("functions/{function}/schema.json"))).unwrap(),
        )
        .unwrap();
    let schema = compiler.compile("urn:schema", &mut schemas).unwrap();
    schemas
        .validate(config, schema)
        .map_err(|error| format!("{error:#}"))
}

/// One side of a before-and-after block.
fn side(diff: &str, without: char) -> String {
    diff.lines()
        .filter(|line| !line.starts_with(without))
        .map(|line| format!("{}\n", line.get(1..).unwrap_or("")))
        .collect()
}

#[test]
fn each_config_gives_the_change_shown_and_other_yaml_is_from_an_example() {
    let shipped = files("yaml").iter().map(read).collect::<String>();
    let mut count = 0;
    for page in files("md") {
        let blocks = blocks(&page);
        for (index, (_, text)) in blocks
            .iter()
            .enumerate()
            .filter(|(_, (fence, _))| fence == "yaml")
        {
            let config = documents(text).remove(0);
            let Some(function) = function_of(&config) else {
                assert!(
                    shipped.contains(text),
                    "{page:?}: this is in no example:\n{text}"
                );
                continue;
            };
            validate(function, &config).unwrap_or_else(|error| panic!("{page:?}: {error}"));
            let diff = blocks
                .get(index + 1)
                .filter(|(fence, _)| fence == "diff")
                .map(|(_, diff)| diff.as_str());
            assert!(
                diff.is_some() || function == "ansible-job",
                "{page:?}: no before and after for:\n{text}"
            );
            let outcome = sandbox().write("c.yaml", text).run(
                &[&format!("krm-{function}"), "c.yaml"],
                side(diff.unwrap_or(""), '+'),
            );
            assert_eq!(outcome.stderr, "", "{page:?}");
            let output = outcome.ok();
            assert!(
                diff.map_or(output.contains("kind: Job"), |diff| output
                    == side(diff, '-')),
                "{page:?}:\n{output}"
            );
            count += 1;
        }
    }
    assert!(count >= 40, "{count}");
}

#[test]
fn the_picture_shows_what_the_command_prints() {
    if !have(&["kustomize", "script"]) {
        return;
    }
    let script = project().join("scripts/check-on-terminal");
    let sandbox = Sandbox::new().with_env("NO_COLOR", "1");
    let printed = sandbox.run(&[script.to_str().unwrap()], "").ok();
    let tags = Regex::new("<[^>]*>").unwrap();
    let picture = read("docs/check.svg");
    let shown = tags
        .replace_all(&picture, "")
        .replace("&gt;", ">")
        .replace("&#x27;", "'");
    assert!(printed.matches("error").count() >= 2, "{printed}");
    for line in printed.lines() {
        assert!(shown.contains(line.trim()), "run `make picture`: {line}");
    }
}

fn run_commands(wanted: &str) {
    let commands = files("md")
        .into_iter()
        .flat_map(|page| blocks(&page))
        .filter(|(fence, _)| fence == wanted);
    let commands: Vec<_> = commands.map(|(_, script)| script).collect();
    assert!(!commands.is_empty());
    for script in commands {
        let sandbox = sandbox().with_env("LC_ALL", "C.UTF-8");
        let helm = sandbox.path("helm");
        let sandbox = sandbox
            .with_env("HELM_DATA_HOME", helm.to_str().unwrap())
            .with_plugins();
        sandbox
            .copy("examples", "examples", |text| text)
            .copy("docs", "docs", |text| text);
        let outcome = if wanted == "sh cluster" {
            with_cluster(sandbox, &script)
        } else {
            sandbox.shell(&script)
        };
        assert_eq!(outcome.code, Some(0), "{script}{}", outcome.stderr);
        // A comment that starts with an arrow is part of what the command prints.
        for shown in script.lines().filter_map(|line| line.strip_prefix("# → ")) {
            assert!(
                outcome.stdout.contains(shown) || outcome.stderr.contains(shown),
                "{script}{outcome:?}"
            );
        }
    }
}

#[test]
fn each_command_runs() {
    if have(&["kustomize", "kubectl", "kpt", "helm"]) {
        run_commands("sh");
    }
}

#[test]
fn each_command_that_needs_docker_runs() {
    if have(&["kustomize", "kubectl", "kpt"]) && have_images() {
        run_commands("sh docker");
    }
}

#[test]
#[ignore = "slow"]
fn each_command_that_needs_ansible_runs() {
    if have(&["kustomize", "ansible-playbook"]) {
        run_commands("sh ansible");
    }
}

#[test]
#[ignore = "slow"]
fn each_command_that_needs_a_cluster_runs() {
    if have(&["kustomize", "helm", "kube-controller-manager"]) && have_cluster() {
        run_commands("sh cluster");
    }
}

#[test]
fn each_link_to_a_heading_finds_it() {
    let link = Regex::new(r"\]\(([^)#:]*)#([^)]+)\)").unwrap();
    let mut count = 0;
    for page in files("md") {
        for found in link.captures_iter(&read(&page)) {
            let target = read(if found[1].is_empty() {
                page.clone()
            } else {
                page.with_file_name(&found[1])
            });
            let anchor = |line: &str| {
                line.trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace(['`', ',', '.'], "")
            };
            assert!(
                target
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == found[2]),
                "{page:?}: {}",
                &found[0]
            );
            count += 1;
        }
    }
    assert!(count > 30, "{count}");
}

#[test]
fn each_make_target_and_link_exists_and_no_block_is_of_an_unknown_sort() {
    let target = Regex::new(r"(?m)(?:^|`)make ([a-z-]+)").unwrap();
    let link = Regex::new(r"\]\(([^)#:]+)[)#]").unwrap();
    for page in files("md") {
        let text = read(&page);
        target.captures_iter(&text).for_each(|found| {
            assert!(
                read("Makefile").contains(&format!("\n{}:", &found[1])),
                "{page:?}: {}",
                &found[0]
            )
        });
        link.captures_iter(&text).for_each(|found| {
            assert!(
                page.with_file_name(&found[1]).exists(),
                "{page:?}: {}",
                &found[1]
            )
        });
        for (fence, _) in blocks(&page) {
            assert!(
                [
                    "yaml",
                    "diff",
                    "diff check",
                    "text",
                    "mermaid",
                    "sh",
                    "sh docker",
                    "sh ansible",
                    "sh cluster",
                    "sh setup"
                ]
                .contains(&fence.as_str()),
                "{page:?}: {fence}"
            );
        }
    }
}

#[test]
fn each_form_in_the_table_gives_the_result_shown() {
    let row = Regex::new(r"(?m)^\| `(\$\{.*?)` \| `(.*?)` \|").unwrap();
    let page = read("docs/variables.md");
    assert!(row.find_iter(&page).count() >= 15);
    for found in row.captures_iter(&page) {
        let input = serde_json::json!({"kind": "Row", "text": format!("<{}>", found[1].replace("\\|", "|"))});
        let output = sandbox()
            .run(
                &["krm-interpolate", "env=BRANCH,TAG,UNSET"],
                input.to_string(),
            )
            .ok();
        assert_eq!(documents(&output)[0]["text"], format!("<{}>", &found[2]));
    }
}

fn keys(schema: &Json, found: &mut BTreeSet<String>) {
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        assert!(
            property["description"].is_string(),
            "{key} has no description"
        );
        found.insert(key.clone());
    }
    schema
        .as_object()
        .into_iter()
        .flatten()
        .for_each(|(_, inner)| keys(inner, found));
}

#[test]
fn each_schema_is_current_and_each_key_is_in_the_manual() {
    for (function, _) in FUNCTIONS {
        let schema = Sandbox::new()
            .run(&[&format!("krm-{function}"), "--schema"], "")
            .ok();
        assert!(
            schema == read(format!("functions/{function}/schema.json")),
            "run `make schemas`"
        );
        let pages = [
            &format!("functions/{function}/README.md"),
            "functions/patch/README.md",
            "docs/variables.md",
            "docs/paths.md",
            "docs/running.md",
            "docs/references.md",
        ]
        .map(read)
        .concat();
        let mut found = BTreeSet::new();
        keys(&serde_json::from_str(&schema).unwrap(), &mut found);
        found.retain(|key| {
            !Regex::new(&format!(r"[`.]{key}[`.:]"))
                .unwrap()
                .is_match(&pages)
        });
        assert!(found.is_empty(), "krm-{function}: {found:?}");
    }
}

#[test]
fn each_examples_config_fits_its_schema_and_a_mistyped_one_does_not() {
    let configs = files("yaml")
        .into_iter()
        .filter(|file| file.starts_with(project().join("examples")))
        .flat_map(|file| documents(&read(file)));
    let configs: Vec<_> = configs
        .filter_map(|config| Some((function_of(&config)?, config)))
        .collect();
    assert!(configs.len() >= 10);
    for (function, mut config) in configs {
        validate(function, &config).unwrap();
        config["mistyped"] = true.into();
        validate(function, &config).unwrap_err();
    }
}

#[test]
fn the_page_of_codes_lists_exactly_the_codes_that_exist() {
    let schema: Json =
        serde_json::from_str(&Sandbox::new().run(&["krm-prefix", "--schema"], "").ok()).unwrap();
    let codes = schema["definitions"]["Code"]["oneOf"].as_array().unwrap();
    let codes: Vec<_> = codes
        .iter()
        .map(|code| code["const"].as_str().unwrap())
        .collect();
    let page = read("docs/codes.md");
    let headings = page
        .lines()
        .filter_map(|line| line.strip_prefix("## `")?.strip_suffix('`'))
        .filter(|code| *code != "invalid-input");
    assert_eq!(headings.collect::<Vec<_>>(), codes);
}

#[test]
fn each_finding_has_an_example_that_fails_and_a_cure_that_passes() {
    let page = read("docs/codes.md");
    let listed = Regex::new(r"`([a-z-]+)`").unwrap();
    let mut table = String::new();
    for line in read("functions/check/README.md").lines() {
        if line.starts_with("- Errors: ") || line.starts_with("- Warnings: ") {
            table += line;
        }
    }
    assert!(listed.find_iter(&table).count() >= 15);
    for found in listed.captures_iter(&table) {
        let code = &found[1];
        let section = page
            .split("\n## ")
            .find(|section| section.starts_with(&format!("`{code}`")))
            .unwrap();
        let (_, example) = section.split_once("```diff check\n").expect(code);
        let (example, _) = example.split_once("```").unwrap();
        let command = ["krm-check", "strict=true"];
        Sandbox::new()
            .run(&command, side(example, '+'))
            .fails_with(&[&format!("[{code}]")]);
        Sandbox::new().run(&command, side(example, '-')).ok();
    }
}
