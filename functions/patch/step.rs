//! One run: the patches in their order, and then the images.

use super::config::Patcher;
use crate::changes::images::Images;
use crate::changes::patches;
use crate::diagnostics::{Code, Problem, Result};
use crate::graph::UserRules;
use crate::resource::Role;
use crate::runner::{Function, Run};
use crate::variables::{Declarations, Memo, Scope};

impl Function for Patcher {
    const NAME: &'static str = "patch";
    const KIND: &'static str = "Patcher";
    const ABOUT: &'static str = "Merge, default, remove and add, or set images";
    const EXAMPLE: &'static str = "images=shop:1.4";
    const MANUAL: &'static str = include_str!("README.md");
    const FILLS_IN_VALUES: bool = true;

    fn declarations(&mut self) -> Option<&mut Declarations> {
        Some(&mut self.variables)
    }

    fn run(self, run: &mut Run<'_>) -> Result<()> {
        if self.patches.is_empty() && self.images.is_empty() {
            return Err(
                Problem::new("config: there is nothing to do").help("give `patches` or `images`")
            );
        }
        let diagnostics = run.diagnostics;
        run.use_crds(&self.crds)?;
        let mut variables = run.variables(&self.variables);
        let rules = UserRules::new(&self.references);
        patches::apply(
            &self.patches,
            &mut variables,
            &rules,
            run.resources,
            diagnostics,
        )?;
        if diagnostics.failed() || self.images.is_empty() {
            return Ok(());
        }

        variables.refresh(run.resources);
        let memo = Memo::default();
        let images = Images::render(
            &self.images,
            &Scope::new(&variables, run.resources, diagnostics, &memo),
        )?;
        let items = run
            .resources
            .iter()
            .filter(|item| run.resources.role(*item) == Role::App);
        let plan = images.plan(run.resources, &items.collect::<Vec<_>>())?;
        for problem in plan.unused("nothing", "give the name as the manifests have it") {
            diagnostics.refuse(Code::MatchesNothing, problem);
        }
        plan.apply(run.resources)
    }
}
