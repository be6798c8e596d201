//! Runs `kustomize build`, after a look at each function that it would start.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::Context;
use foldhash::HashSet;

use super::super::paths;
use super::super::scratch::Scratch;
use super::super::tool::{self, Answer};
use super::calls::{Call, call_for};
use super::kustomization::{Kustomization, kustomization_in};
use super::stand_ins;
use crate::diagnostics::{Problem, Result};
use crate::resource::Resource;
use crate::runner::{Input, files};
use crate::yaml::Tree;

const ENABLE_EXEC: &str = "say --enable-exec, if you trust it";

/// The user's kustomize, with the options for it.
pub struct Kustomize {
    enables_exec: bool,
    load_restrictor: Option<String>,
}

/// A build that has every object, local configs too, each annotated with its file.
pub struct WithOrigins {
    pub text: String,
    /// The folder at which the annotations' paths start.
    pub base: PathBuf,
}

/// What the kustomizations of one build would run.
#[derive(Default)]
struct Survey {
    visited: HashSet<PathBuf>,
    has_own_function: bool,
    /// The entries that are no file or folder here, each with its key.
    remote: Vec<(&'static str, String)>,
}

impl Kustomize {
    pub fn new(enables_exec: bool, load_restrictor: Option<String>) -> Self {
        Self {
            enables_exec,
            load_restrictor,
        }
    }

    pub fn build(&self, folder: &Path) -> Result<Answer> {
        let answer = self.run(folder, self.needs_functions(folder)?)?;
        answer.or_fail(format!("{}: kustomize cannot build it", folder.display()))
    }

    /// No file of the user's changes: a kustomization in a temporary folder wraps theirs.
    pub fn build_with_origins(&self, folder: &Path) -> Result<WithOrigins> {
        let wrapper = Scratch::new()?;
        let entry = pathdiff::diff_paths(paths::real(folder)?, wrapper.path()).unwrap_or_default();
        let is_component = Kustomization::read(folder)?.is_component();
        let key = if is_component {
            "components"
        } else {
            "resources"
        };
        wrap(&wrapper, key, &entry.display().to_string())?;
        let answer = self.run(wrapper.path(), self.needs_functions(folder)?)?;
        let answer = answer.or_fail(format!(
            "{}: kustomize cannot build it",
            paths::shown(folder)
        ))?;
        Ok(WithOrigins {
            text: answer.stdout,
            base: wrapper.path().to_owned(),
        })
    }

    /// Without functions kustomize gets none of the flags for them, and then fails on any that it meets.
    fn run(&self, folder: &Path, with_functions: bool) -> Result<Answer> {
        let mut kustomize = Command::new("kustomize");
        kustomize.args(["build", "--enable-helm"]);
        if let Some(rule) = &self.load_restrictor {
            kustomize.arg(format!("--load-restrictor={rule}"));
        }
        kustomize.arg(paths::as_argument(folder));
        if !with_functions {
            return tool::run(&mut kustomize, "");
        }
        let scratch = Scratch::new()?;
        stand_ins::install(&scratch, self.enables_exec, &mut kustomize)?;
        tool::run(
            kustomize.args(["--enable-alpha-plugins", "--enable-exec"]),
            "",
        )
    }

    /// Whether the build has functions to run. It is an error if one is not allowed.
    fn needs_functions(&self, folder: &Path) -> Result<bool> {
        if self.enables_exec {
            return Ok(true);
        }
        let mut survey = Survey::default();
        self.survey(folder, &mut survey)?;
        if survey.has_own_function {
            for (key, entry) in &survey.remote {
                self.build_without_functions(key, entry)?;
            }
        }
        Ok(survey.has_own_function)
    }

    fn survey(&self, folder: &Path, survey: &mut Survey) -> Result<()> {
        if !survey.visited.insert(paths::real(folder)?) {
            return Ok(());
        }
        let kustomization = Kustomization::read(Path::new(&paths::shown(folder)))?;
        if kustomization.has_helm_home() {
            let problem = Problem::new("helmGlobals.configHome: Helm would run the plugins there");
            return Err(problem
                .help(ENABLE_EXEC)
                .in_file(kustomization.file.display()));
        }
        for key in ["resources", "bases", "components"] {
            for entry in kustomization.list(key) {
                let path = folder.join(entry);
                if is_remote(entry, &path) {
                    survey.remote.push((key, entry.to_owned()));
                } else if kustomization_in(&path).is_some() {
                    self.survey(&path, survey)?;
                }
            }
        }
        for key in ["generators", "transformers", "validators"] {
            for entry in kustomization.list(key) {
                self.survey_configs(&kustomization, entry, survey)?;
            }
        }
        Ok(())
    }

    /// An entry is a config itself, a file of configs, or a kustomization that builds into configs.
    fn survey_configs(
        &self,
        kustomization: &Kustomization,
        entry: &str,
        survey: &mut Survey,
    ) -> Result<()> {
        let path = kustomization.folder.join(entry);
        let mut file = kustomization.file.clone();
        let inline = Tree::parse(entry.to_owned()).ok();
        let tree = if let Some(tree) =
            inline.filter(|tree| tree.documents().any(|root| root.get("kind").is_some()))
        {
            tree
        } else if is_remote(entry, &path) {
            files::parse(Arc::new(self.build_without_functions("resources", entry)?))?
        } else if path.is_dir() {
            files::parse(Arc::new(self.build_with_origins(&path)?.text))?
        } else {
            file = PathBuf::from(paths::shown(&path));
            files::read_tree(&file)?
        };
        let input = Input::from(tree);
        for id in input
            .find_items()
            .map_err(|problem| problem.in_file(file.display()))?
        {
            let mut waiting = vec![input.tree.node(id)];
            while let Some(config) = waiting.pop() {
                // kustomize opens any kind that ends in List.
                if let Some(items) = config
                    .get("items")
                    .filter(|_| Resource(config).kind().ends_with("List"))
                {
                    waiting.extend(items.children());
                    continue;
                }
                match call_for(Resource(config)) {
                    Call::Builtin => {}
                    Call::Own => survey.has_own_function = true,
                    Call::Other(program) => {
                        let cause = format!("{} would run {program}", Resource(config).reference());
                        return Err(Problem::new(cause)
                            .help(ENABLE_EXEC)
                            .in_file(file.display()));
                    }
                }
            }
        }
        Ok(())
    }

    /// krmkit cannot read a remote base. If it builds with functions turned off, it has none.
    fn build_without_functions(&self, key: &str, entry: &str) -> Result<String> {
        let wrapper = Scratch::new()?;
        wrap(&wrapper, key, entry)?;
        let answer = self.run(wrapper.path(), false)?;
        if answer.succeeded {
            return Ok(answer.stdout);
        }
        let problem = answer.problem(
            "a remote base does not build by itself, and may run a function that is not krmkit's",
        );
        Err(problem.help(ENABLE_EXEC))
    }
}

/// kustomize takes an entry for a repository before it looks for a folder of that name.
fn is_remote(entry: &str, path: &Path) -> bool {
    let has_host = entry.contains(['@', ':']) || entry.to_lowercase().starts_with("github.com");
    has_host && !path.is_file() && !entry.starts_with("./") && !entry.starts_with("../")
}

/// kustomize runs a config that is marked as local, but does not print one. So the wrapper takes that mark off.
fn wrap(wrapper: &Scratch, key: &str, entry: &str) -> Result<()> {
    let content = serde_json::json!({
        key: [entry],
        "buildMetadata": ["originAnnotations"],
        "commonAnnotations": {"config.kubernetes.io/local-config": "false"},
    });
    let written = fs::write(
        wrapper.path().join("kustomization.yaml"),
        content.to_string(),
    );
    Ok(written.context("cannot write a temporary file")?)
}
