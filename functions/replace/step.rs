//! One run: loads the entries, checks them, and applies each in turn.

use super::config::{Replacement, Replacer};
use super::deferred_work::DeferredWork;
use super::entry::Entry;
use crate::changes::Renames;
use crate::config::{ReadOptions, Reading, TextOrBool, deserialize_with};
use crate::diagnostics::{Code, Diagnostics, Problem, Result};
use crate::graph::{Graph, Options, UserRules};
use crate::path::{Dialect, DottedPath, FieldPath};
use crate::runner::{Function, Run};
use crate::variables::{Declarations, Memo, Scope};
use crate::yaml::{Kind, Value};

impl Function for Replacer {
    const NAME: &'static str = "replace";
    const KIND: &'static str = "Replacer";
    const FOREIGN_KINDS: &'static [&'static str] = &["ReplacementTransformer", "ApplyReplacements"];
    const FOREIGN_ITEMS_NEED_NO_KIND: bool = true;
    const FILLS_IN_VALUES: bool = true;
    const ABOUT: &'static str = "Copy values into fields";
    const EXAMPLE: &'static str = "replacements.yaml";
    const MANUAL: &'static str = include_str!("README.md");

    fn declarations(&mut self) -> Option<&mut Declarations> {
        Some(&mut self.variables)
    }

    fn run(self, run: &mut Run<'_>) -> Result<()> {
        let diagnostics = run.diagnostics;
        let is_builtin = run.config.kind != Self::KIND;
        if self.replacements.is_empty() {
            diagnostics.warn(
                Code::MatchesNothing,
                Problem::new("config: there are no `replacements`, so nothing changes"),
            );
        }
        if is_builtin {
            diagnostics.keep_tools_results();
        }
        let mut variables = run.variables(&self.variables);
        let memo = Memo::default();
        let scope = Scope::new(&variables, run.resources, diagnostics, &memo);
        let mut entries = Vec::new();
        for (index, replacement) in self.replacements.into_iter().enumerate() {
            let rule = format!("replacements.{index}");
            match load(replacement, &rule, &scope, run) {
                Ok(loaded) => entries.extend(loaded),
                Err(problem) => diagnostics.error(problem.within(&rule).config_key(rule)),
            }
        }
        let has_variables = !self.variables.is_empty() || !run.config.forwarded.is_empty();
        for (rule, replacement) in &mut entries {
            let mut ready = replacement.complete(scope);
            if is_builtin && ready.is_ok() {
                ready = replacement.read_as_builtin(
                    has_variables || !replacement.sources.is_empty(),
                    rule,
                    diagnostics,
                );
            }
            diagnostics
                .check(ready.map_err(|problem| problem.within(&rule).config_key(rule.as_str())));
        }
        if diagnostics.failed() {
            return Ok(());
        }
        let rules = UserRules::new(&self.references);
        if !rules.all.is_empty() {
            Graph::build(
                run.resources,
                Options {
                    rules: &rules,
                    ..Options::default()
                },
            )
            .warn_of_idle_rules(diagnostics);
        }
        let mut deferred = DeferredWork::new(Renames::new(&rules, diagnostics), diagnostics);
        for (rule, replacement) in &entries {
            variables.refresh(run.resources);
            let entry = Entry {
                replacement,
                rule,
                is_builtin,
                variables: &variables,
                diagnostics,
            };
            diagnostics.check(
                entry
                    .apply(&mut deferred, run.resources)
                    .map_err(|problem| problem.rule(rule)),
            );
            if diagnostics.must_stop() {
                return Ok(());
            }
        }
        deferred.close_files(run.resources);
        if is_builtin {
            return Ok(());
        }
        deferred.follow_names(run.resources)?;
        deferred.renames.finish(run.resources)
    }
}

/// The entry itself or those in its file, each with the name that messages know it by.
fn load(
    replacement: Replacement,
    rule: &str,
    scope: &Scope<'_>,
    run: &Run<'_>,
) -> Result<Vec<(String, Replacement)>> {
    let Some(path) = &replacement.path else {
        return Ok(vec![(rule.to_owned(), replacement)]);
    };
    if replacement.origins() > 0
        || !replacement.targets.is_empty()
        || !replacement.sources.is_empty()
    {
        return Err(Problem::new("`path` goes with no other key"));
    }
    let document = run.read_file(path)?;
    let list = if document.kind() == Kind::List {
        document
    } else {
        Value::List(vec![document])
    };
    let options = ReadOptions {
        from_pairs: &[],
        is_foreign: run.config.kind != Replacer::KIND,
        fill: &|text| scope.fill_syntax(text),
    };
    let entries: Vec<Replacement> = deserialize_with(&list, Reading::AsTyped, options)
        .unwrap_or_else(|problems| {
            for problem in problems {
                run.diagnostics.error(problem.within(path).config_key(rule));
            }
            Vec::new()
        });
    if entries.iter().any(|entry| entry.path.is_some()) {
        return Err(Problem::new(format!(
            "{path}: an entry in a file cannot name another file"
        )));
    }
    Ok(entries
        .into_iter()
        .enumerate()
        .map(|(index, entry)| (format!("{path}: {index}"), entry))
        .collect())
}

impl Replacement {
    fn origins(&self) -> usize {
        usize::from(self.source.is_some())
            + usize::from(self.source_value.is_some())
            + usize::from(self.template.is_some())
    }

    /// Checks what the types cannot, fills in the default path, and makes a template of a `sourceValue` with variables.
    fn complete(&mut self, scope: Scope<'_>) -> Result<()> {
        if self.origins() != 1 {
            return Err(Problem::new(
                "an entry has exactly one of `source`, `sourceValue` and `template`",
            ));
        }
        if let Some(TextOrBool::Text(text)) = &self.source_value {
            self.template = Scope {
                local: Some(&self.sources),
                ..scope
            }
            .template_in(text)?;
        }
        if self.targets.is_empty() {
            return Err(Problem::new("an entry needs `targets`"));
        }
        for (index, target) in self.targets.iter_mut().enumerate() {
            if target.options.pattern.is_some() && !target.options.delimiter.is_empty() {
                return Err(Problem::new(format!(
                    "targets.{index}.options: give `pattern` or `delimiter`, not both"
                )));
            }
            if target.select.is_empty() {
                return Err(
                    Problem::new(format!("targets.{index}.select: the list is empty"))
                        .help("`{}` selects everything"),
                );
            }
            if target.field_paths.is_empty() {
                target.field_paths.push(DottedPath::default());
            }
        }
        for source in self.source.iter().chain(self.sources.values()) {
            source.check()?;
        }
        Ok(())
    }

    /// Makes the entry mean what it means to kustomize. Keys that kustomize lacks keep their meaning.
    fn read_as_builtin(
        &mut self,
        has_variables: bool,
        rule: &str,
        diagnostics: &Diagnostics,
    ) -> Result<()> {
        let mut encodings = Vec::new();
        if let Some(source) = self
            .source
            .as_mut()
            .filter(|source| !source.is_self && source.env.is_none())
        {
            source.field_path = Some(DottedPath(reread(source.path(), Dialect::BuiltinSource)?));
            encodings.push(source.options.encoding.take());
            if !has_variables {
                source.selector.name = source.selector.name.verbatim();
                source.selector.namespace = source.selector.namespace.verbatim();
            }
        }
        for target in &mut self.targets {
            encodings.push(target.options.encoding.take());
            for path in &mut target.field_paths {
                path.0 = reread(path, Dialect::BuiltinTarget)?;
            }
        }
        if encodings.iter().any(Option::is_some) {
            let problem = Problem::new(format!(
                "{rule}: `encoding` has no effect in this kind, as in kustomize"
            ));
            diagnostics.warn(
                Code::NoEffect,
                problem.help("use kind: Replacer, which honours it"),
            );
        }
        Ok(())
    }
}

/// The path as one of kustomize's own kinds reads it.
fn reread(path: &FieldPath, dialect: Dialect) -> Result<FieldPath> {
    path.as_dialect(dialect)
        .map_err(|problem| problem.help("use kind: Replacer, which does"))
}
