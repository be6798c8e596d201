//! One run: builds the graph, puts the checks to it, and draws it if that is asked for.

use super::config::Check;
use crate::catalog::NameSyntax;
use crate::checks::{self, Finding};
use crate::diagnostics::{Code, Problem, Result};
use crate::graph::{Graph, Needs, Options, OtherSide, check_repeats};
use crate::resource::{Resources, Role};
use crate::runner::{Function, Run, ViewFlag};

impl Function for Check {
    const NAME: &'static str = "check";
    const KIND: &'static str = "Check";
    const ABOUT: &'static str = "Find what a cluster would refuse, and broken wiring";
    const EXAMPLE: &'static str = "strict=true";
    const MANUAL: &'static str = include_str!("README.md");
    const HAS_DEFAULTS: bool = true;
    const VIEW_FLAG: Option<ViewFlag> = Some(ViewFlag {
        name: "graph",
        help: "Print the app's wiring as a Mermaid chart",
    });

    fn run(self, run: &mut Run<'_>) -> Result<()> {
        let namespace = self.namespace.as_deref();
        if namespace.is_some_and(|namespace| !NameSyntax::Label.allows(namespace)) {
            let cause = format!(
                "config: namespace: must be {}",
                NameSyntax::Label.described()
            );
            return Err(Problem::new(cause).config_key("namespace"));
        }
        if run
            .resources
            .iter()
            .all(|item| run.resources.role(item) == Role::ToolConfig)
        {
            let problem = Problem::new("the input has no resources to check");
            return Err(
                problem.help("see whether the command that prints the manifests has failed")
            );
        }
        check_repeats(run.resources)?;
        run.use_crds(&self.crds)?;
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
            needs: Needs::OutsideAddresses,
            ..Options::default()
        };
        let graph = Graph::build(run.resources, options);

        let mut findings = checks::of_input(&graph);
        findings.retain(|finding| !finding.is_uncertain);
        if other.is_some() {
            findings.extend(checks::between_sides(&graph, &|_| false));
        }
        let mut findings = with_each_absent_object_once(findings, &graph, run);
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

/// `accept` may name the absent object or one of its users, so the findings are merged only after it has had its say.
fn with_each_absent_object_once(
    findings: Vec<Finding>,
    graph: &Graph<'_>,
    run: &Run<'_>,
) -> Vec<Finding> {
    let mut others = Vec::new();
    let mut open = Vec::new();
    for finding in findings {
        let Some(absent) = finding.absent.as_deref() else {
            others.push(finding);
            continue;
        };
        let of_user = finding.problem(&graph.objects);
        let mut of_absent = of_user.clone();
        of_absent.parts_mut().resource = Some(absent.clone());
        let mut accepted = [of_user, of_absent]
            .into_iter()
            .filter(|problem| run.acceptances().cover(problem))
            .peekable();
        if accepted.peek().is_none() {
            open.push(finding);
        }
        for problem in accepted {
            run.diagnostics.warn(Code::MissingObject, problem);
        }
    }
    others.extend(checks::merged(graph, open));
    others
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
