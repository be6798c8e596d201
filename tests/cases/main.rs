//! Runs each case in the YAML files beside this one, as a test of its own: `cargo test --test cases -- 'part of a name'`.
//!
//! In a case's `input` and `files`, «old→new» marks what must change; all else must stay.

// The suite uses the rest of it.
#[allow(dead_code)]
#[path = "../suite/support/mod.rs"]
mod support;

use std::collections::BTreeMap;

use libtest_mimic::{Arguments, Trial};
use regex::Regex;
use serde::Deserialize;
use serde_json::Value as Json;

use crate::support::documents::{assert_same, documents, resource_list};
use crate::support::{Outcome, Sandbox, function_for, have, listing, read};

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    name: String,
    /// With `input`: run as a plain stream, where unmarked lines must come back byte for byte, and as a ResourceList.
    config: String,
    input: String,
    /// The whole output is the `new` side, byte for byte.
    exact: bool,
    /// kustomize, kubectl or kpt (with `args`), over `files`. It must give what it makes of the `new` side by itself.
    caller: Option<String>,
    args: Vec<String>,
    files: BTreeMap<String, String>,
    env: BTreeMap<String, String>,
    /// Feeding the output back in changes nothing.
    again: bool,
    /// Words that stderr must hold, on failure and on success. With neither, it must be empty.
    error: Option<Vec<String>>,
    warn: Vec<String>,
    /// Words of the errors that the run fails with. Once it accepts those, the marks must hold. A word in brackets is
    /// their code, which is `possible-reference` if there is none.
    asks: Vec<String>,
    /// Words that must not be in stderr or in the results.
    secret: Vec<String>,
    /// For a function that adds or removes items: part of one output object or a list of such parts, words that the
    /// output must not hold, and the text with which a stream starts.
    contains: Option<Json>,
    lacks: Vec<String>,
    starts: String,
}

fn side(text: &str, replacement: &str) -> String {
    Regex::new("(?s)«(.*?)→(.*?)»")
        .unwrap()
        .replace_all(text, replacement)
        .into_owned()
}

fn contains(got: &Json, part: &Json) -> bool {
    match (got, part) {
        (Json::Object(_), Json::Object(part)) => part
            .iter()
            .all(|(key, part)| got.get(key).is_some_and(|got| contains(got, part))),
        (Json::Array(got), Json::Array(part)) => part
            .iter()
            .all(|part| got.iter().any(|got| contains(got, part))),
        _ => got == part,
    }
}

impl Case {
    fn sandbox(&self) -> Sandbox {
        self.env
            .iter()
            .fold(Sandbox::new(), |sandbox, (name, value)| {
                sandbox.with_env(name, value)
            })
    }

    /// Checks the exit code and the messages, and says whether there is output to compare.
    fn succeeded(&self, outcome: &Outcome) -> bool {
        let stderr = &outcome.stderr;
        assert_eq!(
            outcome.code,
            Some(i32::from(self.error.is_some())),
            "{stderr}"
        );
        for word in self.error.iter().flatten().chain(&self.warn) {
            assert!(stderr.contains(word), "no {word:?} in: {stderr}");
        }
        assert!(
            !self.secret.iter().any(|word| stderr.contains(word)),
            "a secret is in: {stderr}"
        );
        if self.error.is_none() && self.warn.is_empty() {
            // kpt reports its own progress there.
            let is_quiet = if self.caller.as_deref() == Some("kpt") {
                !stderr.contains("warning")
            } else {
                stderr.is_empty()
            };
            assert!(is_quiet, "the case names no warning: {stderr}");
        }
        self.error.is_none()
    }

    fn check_items(&self, items: &[Json]) {
        let Some(part) = &self.contains else {
            return assert_same(&documents(&side(&self.input, "$2")), items, "");
        };
        let text = Json::from(items).to_string();
        for part in part
            .as_array()
            .map_or(std::slice::from_ref(part), Vec::as_slice)
        {
            assert!(
                items.iter().any(|item| contains(item, part)),
                "no item has {part}: {text}"
            );
        }
        assert!(
            !self.lacks.iter().any(|word| text.contains(word)),
            "an unwanted word is in: {text}"
        );
    }

    fn check_questions(&self) {
        let mut words = self.asks.clone();
        let code = Regex::new(r"^\[[a-z-]+\]$").unwrap();
        if !words.iter().any(|word| code.is_match(word)) {
            words.push("[possible-reference]".to_owned());
        }
        let codes = words.iter().filter(|word| code.is_match(word));
        let codes: Vec<_> = codes.map(|word| word.trim_matches(['[', ']'])).collect();
        let config = format!(
            "{}accept: [{}, unused-accept]\n",
            self.config,
            codes.join(", ")
        );
        Self {
            error: Some(words),
            ..self.clone()
        }
        .check_pipe();
        Self {
            config,
            ..self.clone()
        }
        .check_pipe();
    }

    fn check_pipe(&self) {
        let metadata = if self
            .config
            .lines()
            .any(|line| line.starts_with("metadata:"))
        {
            ""
        } else {
            "metadata: {name: case}\n"
        };
        let config = format!("apiVersion: fn.krmkit.dev/v1\n{}{metadata}", self.config);
        let kind = config
            .lines()
            .find_map(|line| line.strip_prefix("kind: "))
            .unwrap();
        let binary = format!("krm-{}", function_for(kind));
        let input = side(&self.input, "$1");
        let sandbox = self.sandbox();
        for (name, text) in &self.files {
            sandbox.write(name, text);
        }

        let outcome = sandbox
            .write("config.yaml", &config)
            .run(&[&binary, "config.yaml"], &input);
        if self.succeeded(&outcome) {
            self.check_items(&documents(&outcome.stdout));
            let mut lines = outcome.stdout.lines();
            let is_partial = self.contains.is_some() || self.config.contains("kind: Preview");
            assert!(
                outcome.stdout.starts_with(&self.starts),
                "another start:\n{}",
                outcome.stdout
            );
            for line in side(&self.input, "«")
                .lines()
                .filter(|line| !is_partial && !line.contains('«'))
            {
                assert!(
                    lines.any(|got| got == line),
                    "this line did not come back: {line:?}\n{}",
                    outcome.stdout
                );
            }
            assert!(
                !self.exact || outcome.stdout == side(&self.input, "$2"),
                "other bytes:\n{}",
                outcome.stdout
            );
            if self.again {
                assert_eq!(
                    sandbox.run(&[&binary, "config.yaml"], &outcome.stdout).ok(),
                    outcome.stdout
                );
            }
        } else {
            assert_eq!(outcome.stdout, "");
        }

        let outcome = sandbox.run(&[&binary], resource_list(&input, &config));
        let succeeded = self.succeeded(&outcome);
        let reply = &documents(&outcome.stdout)[0];
        let items = reply["items"].as_array().unwrap();
        let results = reply["results"].to_string();
        if succeeded {
            self.check_items(items)
        } else {
            assert_same(&documents(&input), items, "items after an error")
        }
        assert_eq!(
            results.contains(r#""severity":"error""#),
            !succeeded,
            "{results}"
        );
        assert!(
            self.warn.is_empty() || results.contains(r#""severity":"warning""#),
            "{results}"
        );
        assert!(
            !self.secret.iter().any(|word| results.contains(word)),
            "a secret is in: {results}"
        );
    }

    fn check_caller(&self, caller: &str) {
        let sandbox = self.sandbox().with_plugins();
        for (name, text) in &self.files {
            sandbox
                .write(format!("old/{name}"), side(text, "$1"))
                .write(format!("new/{name}"), side(text, "$2"));
        }
        if caller == "kpt" {
            return self.check_kpt(&sandbox);
        }
        let build = if caller == "kubectl" {
            vec![caller, "kustomize"]
        } else {
            vec![caller, "build", "--enable-exec"]
        };
        let outcome = sandbox.run(
            &[&build[..], &["--enable-alpha-plugins", "old"]].concat(),
            "",
        );
        if self.succeeded(&outcome) {
            let want = sandbox.run(&[&build[..], &["new"]].concat(), "").ok();
            assert_same(&documents(&want), &documents(&outcome.stdout), "");
        }
    }

    fn check_kpt(&self, sandbox: &Sandbox) {
        let mut words = vec!["sh", "-c", r#"cd old && exec kpt "$@""#, "-"];
        words.extend(self.args.iter().map(String::as_str));
        self.succeeded(&sandbox.run(&words, ""));
        if self.again {
            self.succeeded(&sandbox.run(&words, ""));
        }
        if self.error.is_none() {
            sandbox
                .run(&["kpt", "fn", "eval", "new", "--exec", "cat"], "")
                .ok();
        }
        let comments = |text: &str| {
            text.lines()
                .filter_map(|line| Some(line[line.find("# ")?..].to_owned()))
                .collect::<Vec<_>>()
        };
        for name in self.files.keys() {
            let want = sandbox.read(format!("new/{name}"));
            let got = sandbox.read(format!("old/{name}"));
            assert_same(&documents(&want), &documents(&got), name);
            assert_eq!(comments(&want), comments(&got));
        }
    }
}

fn main() {
    let is_piped_only = std::env::var_os("PIPED_ONLY").is_some();
    let mut trials = Vec::new();
    for file in listing("tests/cases")
        .into_iter()
        .filter(|file| file.extension().is_some_and(|ending| ending == "yaml"))
    {
        let cases: Vec<Case> =
            serde_yaml::from_str(&read(&file)).unwrap_or_else(|error| panic!("{file:?}: {error}"));
        for case in cases
            .into_iter()
            .filter(|case| case.caller.is_none() || !is_piped_only)
        {
            let name = format!("{}: {}", file.file_stem().unwrap().display(), case.name);
            let is_skipped = case
                .caller
                .as_deref()
                .is_some_and(|caller| !have(&[caller]));
            let trial = Trial::test(name, move || {
                match &case.caller {
                    Some(caller) => case.check_caller(caller),
                    None if case.asks.is_empty() => case.check_pipe(),
                    None => case.check_questions(),
                }
                Ok(())
            });
            trials.push(trial.with_ignored_flag(is_skipped));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
