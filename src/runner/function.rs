//! What a function is, and what it is given.

use std::path::Path;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::accept::AcceptList;
use super::config::Config;
use super::files;
use super::finished::Finished;
use super::input::Input;
use crate::checks::placeholders::LeftPlaceholder;
use crate::diagnostics::{Code, Diagnostics, Problem, Result};
use crate::resource::{Caller, Resources};
use crate::variables::{Declarations, Environment, Variables};
use crate::yaml::Value;

/// A flag that only one function has.
#[derive(Clone, Copy)]
pub struct ViewFlag {
    pub name: &'static str,
    pub help: &'static str,
}

/// One step over the resources. The type is the function's config.
pub trait Function: DeserializeOwned + JsonSchema + 'static {
    /// The binary's name without `krm-`.
    const NAME: &'static str;
    /// Its own kind of config.
    const KIND: &'static str;
    /// The kinds of other tools whose configs it takes.
    const FOREIGN_KINDS: &'static [&'static str] = &[];
    /// Whether an item may lack a `kind` under those configs, as it may in their own tools.
    const FOREIGN_ITEMS_NEED_NO_KIND: bool = false;
    /// What it does, in one line of `--help`.
    const ABOUT: &'static str;
    /// A config as the command line would give it.
    const EXAMPLE: &'static str;
    /// Its page, which `--manual` prints.
    const MANUAL: &'static str;
    /// Whether it is of use with no input.
    const IS_GENERATOR: bool = false;
    /// The key under which it lists other configs. A file of such configs then stands for that list.
    const CONFIGS_KEY: Option<&'static str> = None;
    /// Whether its job is to put values into fields. Then it marks each field that it gives a secret. Of any other
    /// function that reads one, all the edits are marked.
    const FILLS_IN_VALUES: bool = false;
    /// Whether it is of use with no config.
    const HAS_DEFAULTS: bool = false;
    /// The flag with which it prints a view of its work, such as a picture, in place of the items.
    const VIEW_FLAG: Option<ViewFlag> = None;

    /// The kinds of config that it takes, its own first.
    fn kinds() -> Vec<&'static str> {
        [&[Self::KIND], Self::FOREIGN_KINDS].concat()
    }

    /// Its variable keys, if it has them. A pipeline adds its own to them.
    fn declarations(&mut self) -> Option<&mut Declarations> {
        None
    }

    /// Returns a problem that stops the step. Others go to `run.diagnostics`, so that one run reports them all.
    fn run(self, run: &mut Run<'_>) -> Result<()>;
}

/// The `accept` entries that hold for a step.
pub struct Acceptances<'a>(Vec<&'a AcceptList>);

impl Acceptances<'_> {
    /// Whether one of them is for this warning or finding.
    pub fn cover(&self, problem: &Problem) -> bool {
        self.0.iter().any(|list| list.covers(problem))
    }
}

/// All that a function is given beside its own keys.
pub struct Run<'a> {
    pub resources: &'a mut Resources,
    pub diagnostics: &'a Diagnostics,
    pub environment: &'a Environment,
    pub config: &'a Config,
    /// The place for the view, if the command line asks for that.
    pub view: Option<&'a mut String>,
    /// The placeholders that the step leaves, and that the end of the run may find in a field that cannot have one.
    pub left_placeholders: Vec<LeftPlaceholder>,
    /// Its own, and those of each pipeline around it.
    pub(super) acceptances: Vec<&'a AcceptList>,
    pub(super) finished: &'a mut Vec<Finished>,
}

impl<'a> Run<'a> {
    /// The one document in a file that the config names.
    pub fn read_file(&self, name: &str) -> Result<Value> {
        files::read_local_document(name)
    }

    /// The resources in a file that the config names.
    pub fn read_resources(&self, name: &str) -> Result<Resources> {
        // In a pipe the config is the user's own, and may name any file, such as a shell's `<(command)`.
        let is_own = self.resources.caller == Caller::Pipe && self.config.is_from_command_line;
        let tree = if is_own {
            files::read_tree(Path::new(name))?
        } else {
            files::read_local_tree(name)?
        };
        let input = Input::from(tree);
        let items = input
            .items_with_kinds()
            .map_err(|problem| problem.within(name))?;
        Ok(Resources::new(input.tree, items, None, Caller::Pipe))
    }

    /// Adds to the catalog the CRDs in the files and folders that the config lists under `crds`.
    pub fn use_crds(&mut self, names: &[String]) -> Result<()> {
        if names.is_empty() {
            return Ok(());
        }
        let mut trees = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let key = format!("crds.{index}");
            files::read_local_trees(Path::new(name), "openAPIV3Schema", &mut trees)
                .map_err(|problem| problem.within(&key).config_key(key))?;
        }
        self.resources.use_crd_files(trees);
        if !self.resources.catalog().has_definitions_from_files() {
            let problem =
                Problem::new("crds: no file there has a CRD with a schema").help("check the paths");
            self.diagnostics
                .warn(Code::MatchesNothing, problem.config_key("crds"));
        }
        Ok(())
    }

    /// What the config accepts.
    pub fn acceptances(&self) -> Acceptances<'a> {
        Acceptances(self.acceptances.clone())
    }

    /// Says that the step has nothing to look at, so that an `accept` entry which accepts nothing is no mistake.
    pub fn excuse_acceptances(&self) {
        for list in &self.acceptances {
            list.excuse();
        }
    }

    /// The variables that `declarations` and the config's function annotation give.
    pub fn variables<'d>(&self, declarations: &'d Declarations) -> Variables<'d>
    where
        'a: 'd,
    {
        let mut variables = Variables::new(declarations, self.environment, &self.config.forwarded);
        variables.load(self.resources, &files::read_local_text, self.diagnostics);
        variables
    }
}
