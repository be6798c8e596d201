//! One run: builds the graph, puts the checks to it, and draws it if that is asked for.

use super::config::Check;
use crate::catalog::NameSyntax;
use crate::checks;
use crate::diagnostics::{Problem, Result};
use crate::graph::{Graph, Options, OtherSide};
use crate::resource::Resources;
use crate::runner::{Function, Run};

impl Function for Check {
    const NAME: &'static str = "check";
    const KIND: &'static str = "Check";
    const MANUAL: &'static str = include_str!("README.md");
    const HAS_DEFAULTS: bool = true;
    const VIEW_FLAG: Option<&'static str> = Some("graph");

    fn run(self, run: &mut Run<'_>) -> Result<()> {
        let namespace = self.namespace.as_deref();
        if namespace.is_some_and(|namespace| !NameSyntax::Label.allows(namespace)) {
            let cause = format!(
                "config: namespace: must be {}",
                NameSyntax::Label.described()
            );
            return Err(Problem::new(cause).config_key("namespace"));
        }
        let against = match &self.against {
            Some(name) => Some((
                name,
                read_against(name, run)
                    .map_err(|problem| problem.within("against").config_key("against"))?,
            )),
            None => None,
        };
        let other = against.as_ref().map(|(name, resources)| OtherSide {
            resources,
            name,
            namespace: None,
        });
        let options = Options {
            namespace,
            others: other.as_slice(),
            ..Options::default()
        };
        let graph = Graph::build(run.resources, options);

        let mut findings = checks::of_input(&graph);
        findings.retain(|finding| !finding.is_uncertain);
        if other.is_some() {
            findings.extend(checks::between_sides(&graph, &|_| false));
        }
        findings.sort_by_key(|finding| finding.item);
        let mut marked = Vec::new();
        for finding in &findings {
            let problem = finding.problem(&graph.objects);
            if run.view.is_some() && !run.acceptances().cover(&problem) {
                marked.push(finding);
            }
            finding.report(problem, run.diagnostics);
        }
        if let Some(view) = &mut run.view {
            **view = checks::draw(&graph, &marked);
        }
        Ok(())
    }
}

/// An empty file is what a failed build leaves behind, and nothing would clash with it.
fn read_against(name: &str, run: &Run<'_>) -> Result<Resources> {
    let resources = run.read_resources(name)?;
    if resources.iter().next().is_none() {
        return Err(Problem::new(format!("{name}: holds no resources"))
            .help("see that the command which writes it succeeds"));
    }
    Ok(resources)
}
