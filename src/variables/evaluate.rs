//! Fills in the config's own templates, in which every name must have a value.

use super::scope::{CURRENT, Scope};
use super::source::Source;
use crate::diagnostics::{Code, Problem, Result, nearest};
use crate::template::{Lookup, Note, Rendered, Template};

/// Each suggestion looks at every name, so only the first messages of a step get one.
const MAX_SUGGESTIONS: usize = 20;

impl Scope<'_> {
    /// The text of the config's template under `key`.
    pub fn evaluate_text(&self, key: &str, template: &Template) -> Result<String> {
        let sourced = self
            .evaluate(template)
            .map_err(|problem| problem.within(key))?
            .sourced;
        let problem = match (sourced.pending_hash, sourced.value.text()) {
            (None, Some(text)) => return Ok(text.to_owned()),
            (Some(object), _) => self.resources.pending_hash(object),
            (None, None) => Problem::new(format!(
                "must be text, not {}",
                sourced.value.kind().described()
            )),
        };
        Err(problem.within(key))
    }

    /// The template's value. A name with none is an error.
    pub fn evaluate(&self, template: &Template) -> Result<Rendered> {
        let rendered = template.render(self, false)?;
        let mut problems = Vec::new();
        for note in &rendered.notes {
            match note {
                Note::EmptyOperand(_) => self
                    .diagnostics
                    .refuse(Code::EmptyVariable, self.explain(note)),
                _ => problems.push(self.explain(note)),
            }
        }
        Problem::all_of(problems).map_or(Ok(rendered), Err)
    }

    /// The template's value, which must be a scalar.
    pub fn text(&self, template: &Template) -> Result<String> {
        let Rendered { sourced, .. } = self.evaluate(template)?;
        sourced.value.text().map(str::to_owned).ok_or_else(|| {
            Problem::new(format!(
                "{template} must be text here, not {}",
                sourced.value.kind().described()
            ))
        })
    }

    /// Refuses undeclared names at once, even if the template is then never used.
    pub fn check(&self, template: &Template) -> Result<()> {
        let undeclared = template
            .names()
            .into_iter()
            .filter(|name| !self.declares(name) && !self.variables.has_key_that_starts_with(name));
        Problem::all_of(undeclared.map(|name| self.explain(&Note::Undeclared(name.to_owned()))))
            .map_or(Ok(()), Err)
    }

    /// Whether the template's value can differ from one place to the next.
    pub fn varies(&self, template: &Template) -> bool {
        template.names().into_iter().any(|name| {
            self.is_current(name)
                || self
                    .sources_named(name)
                    .next()
                    .is_some_and(|source| self.is_related(source))
        })
    }

    /// Whether the source's value can differ from one edited resource to the next.
    pub fn is_related(&self, source: &Source) -> bool {
        if let Some(known) = self.memo.related.borrow().get(&source.id) {
            return *known;
        }
        // A cycle ends here, and is reported when the source is read.
        self.memo
            .related
            .borrow_mut()
            .insert(source.id, source.is_self);
        let is_related = source.is_self || source.templates().any(|template| self.varies(template));
        self.memo.related.borrow_mut().insert(source.id, is_related);
        is_related
    }

    /// Whether some source looks for its resource by `${current}`, so that `read_ahead` cannot read it.
    pub fn has_source_by_current(&self) -> bool {
        let all = self
            .local
            .into_iter()
            .chain([&self.variables.declarations.sources])
            .flat_map(|sources| sources.values());
        all.flat_map(Source::templates).any(|template| {
            template
                .names()
                .into_iter()
                .any(|name| self.is_current(name))
        })
    }

    /// Fills the memo, so that later reads give today's values. What goes wrong is reported when the value is needed.
    pub fn read_ahead(&self, source: Option<&Source>, template: Option<&Template>) {
        if let Some(source) = source {
            _ = self.source(source);
        }
        for name in template.map(Template::names).unwrap_or_default() {
            _ = self.get(name);
        }
    }

    /// The declared name that `name` is most likely a slip for.
    fn near_name(&self, name: &str) -> Option<&str> {
        self.variables.suggestions.update(|count| count + 1);
        if self.variables.suggestions.get() > MAX_SUGGESTIONS {
            return None;
        }
        let local = self
            .local
            .into_iter()
            .flat_map(|local| local.keys().map(|name| name.as_str()));
        nearest(name, self.variables.names().chain(local))
    }

    /// Puts a note into words, with a way out.
    pub fn explain(&self, note: &Note) -> Problem {
        let (cause, help) = match note {
            Note::Undeclared(name) => {
                let near = self
                    .near_name(name)
                    .map(|near| format!("did you mean {near}? Otherwise, "))
                    .unwrap_or_default();
                (
                    format!("variable {name} is not declared"),
                    format!("{near}list it under `env`, `values` or `sources`"),
                )
            }
            Note::Unbraced(name) => (
                format!("${name} has no braces, so it stays as it is"),
                format!(
                    "write ${{{name}}}, or say `dialect: envsubst`; or `accept` this if it is another program's"
                ),
            ),
            Note::Bracketed(name) => (
                format!("$({name}) has no braces, so it stays as it is"),
                format!("write ${{{name}}}; or `accept` this if it is another program's"),
            ),
            Note::Unset(name) if name == CURRENT && self.is_current(name) => (
                "the field is new, so ${current} has no value".to_owned(),
                give_default(name),
            ),
            Note::Unset(name) if name.contains('.') => (
                format!("variable {name} is not set"),
                format!("add that key to the map, or {}", give_default(name)),
            ),
            Note::Unset(name) => (
                format!("variable {name} is not set"),
                format!(
                    "set it (a container sees it only through `envs:` or -e), or {}",
                    give_default(name)
                ),
            ),
            Note::Empty(name) | Note::EmptyOperand(name) => (
                format!("variable {name} is empty"),
                format!("set it, or {}", give_default(name)),
            ),
            Note::Required(name, text) => (
                format!("variable {name} is required by {text}"),
                "set it".to_owned(),
            ),
        };
        Problem::new(cause).help(help)
    }
}

fn give_default(name: &str) -> String {
    format!("give a default: ${{{name}:-value}}")
}
