//! One run: checks every step's config, then runs the steps in turn on the one tree.

use super::config::Pipeline;
use super::registry;
use crate::diagnostics::{Problem, Result};
use crate::runner::{Function, Run};
use crate::variables::Declarations;

const STEPS: &str = "steps";

impl Function for Pipeline {
    const NAME: &'static str = "pipeline";
    const KIND: &'static str = "Pipeline";
    const ABOUT: &'static str = "Run several functions in one call";
    const EXAMPLE: &'static str = "functions.yaml";
    const MANUAL: &'static str = include_str!("README.md");
    const CONFIGS_KEY: Option<&'static str> = Some(STEPS);

    fn declarations(&mut self) -> Option<&mut Declarations> {
        Some(&mut self.variables)
    }

    fn run(self, run: &mut Run<'_>) -> Result<()> {
        if self.steps.is_empty() {
            return Err(Problem::new("config: there are no `steps`")
                .help("list configs there, such as {kind: Interpolator}"));
        }
        let mut steps = Vec::new();
        for (index, document) in self.steps.iter().enumerate() {
            steps.extend(registry::load(
                run.config.element(STEPS, index, document),
                &self.variables,
                run.diagnostics,
            ));
        }
        for step in steps {
            // A step that has failed leaves the resources half edited, so the next would only report its echoes.
            if run.diagnostics.failed() {
                break;
            }
            run.step(step);
        }
        Ok(())
    }
}
