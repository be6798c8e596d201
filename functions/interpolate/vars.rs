//! kustomize's `vars`: this config's own, and those inherited from bases.

use super::config::{Interpolator, Var};
use crate::config::{Reading, deserialize};
use crate::diagnostics::{Code, Diagnostics, Problem, Result};
use crate::resource::{API_VERSION, Lineage, Resources, split_api_version};
use crate::template::{SourcedValue, Template};
use crate::variables::{Scope, Source, SourceSelector};
use crate::yaml::NodeId;
use indexmap::IndexMap;

#[derive(Default)]
pub struct Vars(IndexMap<String, Vec<Source>>);

impl Vars {
    /// The config's own vars and, with `inherit`, those of its bases.
    pub fn gather(config: &Interpolator, resources: &Resources, diagnostics: &Diagnostics) -> Self {
        let mut vars = Self::default();
        for var in &config.vars {
            if vars.has(&var.name) {
                diagnostics.error(
                    Problem::new(format!("config: vars: {} is declared twice", var.name))
                        .config_key("vars"),
                );
            }
            diagnostics.check(vars.add(var, None));
        }
        if config.inherit {
            vars.inherit(config, resources, diagnostics);
        }
        vars
    }

    fn inherit(&mut self, config: &Interpolator, resources: &Resources, diagnostics: &Diagnostics) {
        let own = self.0.len();
        for base in resources
            .iter()
            .filter(|base| base.kind() == "Interpolator" && base.api_version() == API_VERSION)
        {
            let Some(list) = base.0.get("vars") else {
                continue;
            };
            let (list, mut problems) = match deserialize::<Vec<Var>>(&list.into(), Reading::AsTyped)
            {
                Ok(list) => (list, Vec::new()),
                Err(problems) => (Vec::new(), problems),
            };
            for var in &list {
                // This layer's word on a name is the last.
                let name = var.name.as_str();
                let is_own = config.variables.values.contains_key(name)
                    || config.variables.sources.contains_key(name)
                    || self.0.get_index_of(name).is_some_and(|index| index < own);
                if !is_own && let Err(problem) = self.add(var, Some(base.id())) {
                    problems.push(problem);
                }
            }
            for problem in problems {
                diagnostics.error(base.blame(problem.within("vars")));
            }
        }
        if self.0.len() == own {
            let problem = Problem::new("inherit: no Interpolator with `vars` is among the resources").help(
                "list the base's Interpolator under `resources`, annotated config.kubernetes.io/local-config: \"true\"",
            );
            diagnostics.warn(Code::MatchesNothing, problem.config_key("inherit"));
        }
    }

    fn add(&mut self, var: &Var, declared_by: Option<NodeId>) -> Result<()> {
        let object = var.objref.as_ref().or(var.obj_ref.as_ref());
        let object =
            object.ok_or_else(|| Problem::new(format!("var {} has no `objref`", var.name)))?;
        let (group, version) = match object.api_version.as_str() {
            "" => (object.group.as_str(), object.version.as_str()),
            api_version => split_api_version(api_version),
        };
        let [group, version, kind] = [group, version, &object.kind].map(Template::literal);
        let name = object.name.clone();
        let namespace = object.namespace.clone();
        let field = var.fieldref.as_ref().or(var.field_ref.as_ref());
        let source = Source {
            selector: SourceSelector {
                group,
                version,
                kind,
                name,
                namespace,
                ..SourceSelector::default()
            },
            field_path: field
                .and_then(|field| field.fieldpath.clone().or(field.field_path.clone())),
            by_lineage: true,
            declared_by,
            ..Source::default()
        };
        self.0.entry(var.name.clone()).or_default().push(source);
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn sources(&self) -> impl Iterator<Item = (&str, &Source)> {
        self.0.iter().flat_map(|(name, declarations)| {
            declarations
                .iter()
                .map(move |declared| (name.as_str(), declared))
        })
    }

    /// Where several bases declare the name, the resource takes its own base's word.
    pub fn get(&self, scope: Scope<'_>, name: &str) -> Option<Result<SourcedValue>> {
        let mut declarations: Vec<_> = self.0.get(name)?.iter().collect();
        if let Some(resource) = scope.resource {
            Lineage::narrow(&mut declarations, resource, |declared| {
                declared
                    .declared_by
                    .map_or(resource, |id| scope.resources.get(id))
            });
        }
        let values = declarations
            .iter()
            .filter_map(|declared| scope.source(declared).transpose());
        Some(values.collect::<Result<Vec<_>>>().and_then(|mut values| {
            values.dedup_by(|a, b| a.value == b.value);
            let conflict = Problem::new("several bases declare it, with different values")
                .help("declare it in this Interpolator, or give each base's its own name");
            if values.len() == 1 {
                Ok(values.remove(0))
            } else {
                Err(conflict)
            }
        }))
    }
}
