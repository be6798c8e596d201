//! A config with its templates filled in and checked.

use super::config::{Mode, Preview};
use crate::catalog::NameSyntax;
use crate::diagnostics::{Problem, Result};
use crate::rename::shorten;
use crate::resource::names::MAX_LABEL;
use crate::template::Template;
use crate::variables::Scope;

/// The label that every object and pod template of a copy has, with the copy's name.
pub const LABEL: &str = "fn.krmkit.dev/preview";

/// What tells one copy from another.
#[derive(Clone)]
pub struct Settings {
    pub name: String,
    pub mode: Mode,
    pub from: Option<String>,
    pub namespace: Option<String>,
    pub domain: Option<String>,
}

/// A mistake in the value of a key.
pub fn mistake(key: &str, cause: impl Into<String>) -> Problem {
    Problem::new(cause).within(key).config_key(key)
}

fn dns_name(
    key: &str,
    template: &Option<Template>,
    syntax: NameSyntax,
    scope: &Scope<'_>,
) -> Result<Option<String>> {
    let Some(template) = template else {
        return Ok(None);
    };
    let text = scope
        .evaluate_text(key, template)
        .map_err(|problem| problem.config_key(key))?;
    if !syntax.allows(&text) || text.split('.').any(|label| label.len() > MAX_LABEL) {
        let cause = format!(
            "must be {}, and at most {MAX_LABEL} of them in a row",
            syntax.described()
        );
        return Err(
            mistake(key, cause).help("a variable becomes fit for a name as in ${BRANCH:0:30|slug}")
        );
    }
    Ok(Some(text))
}

impl Settings {
    pub fn of(config: &Preview, scope: &Scope<'_>) -> Result<Self> {
        let Some(name) = dns_name("name", &config.name, NameSyntax::Label, scope)? else {
            return Err(
                Problem::new("config: the copy has no `name`").help("give one, as in name=pr-7")
            );
        };
        let namespace = dns_name("namespace", &config.namespace, NameSyntax::Label, scope)?;
        if namespace.is_some() && config.mode == Mode::Alongside {
            let problem = mistake(
                "namespace",
                "alongside, the copy stays in the original's namespace",
            );
            return Err(problem.help("say with `from` which that is, or say `mode: namespace`"));
        }
        if namespace
            .as_ref()
            .is_some_and(|namespace| namespace == "default" || namespace.starts_with("kube-"))
        {
            let problem = mistake(
                "namespace",
                "this one is the cluster's, and deleting a copy deletes its namespace",
            );
            return Err(problem.help("give each copy a namespace of its own"));
        }
        let from = dns_name("from", &config.from, NameSyntax::Label, scope)?;
        let domain = dns_name("domain", &config.domain, NameSyntax::Subdomain, scope)?;
        Ok(Self {
            name,
            mode: config.mode,
            from,
            namespace,
            domain,
        })
    }

    /// The settings of a second copy, whose names are as long as this one's.
    pub fn of_another_copy(&self) -> Self {
        Self {
            name: another_name(&self.name),
            namespace: self.namespace.as_deref().map(another_name),
            ..self.clone()
        }
    }

    /// `old` behind the copy's name, shortened to `limit` if it has to be and can be.
    pub fn prefixed(&self, old: &str, limit: usize) -> String {
        let prefix = format!("{}-", self.name);
        match format!("{prefix}{old}") {
            _ if old.is_empty() => self.name.clone(),
            whole if whole.len() <= limit || whole.contains('$') => whole,
            whole => shorten(&prefix, old, "", limit).unwrap_or(whole),
        }
    }
}

/// A name of the same length that differs in its last letter.
fn another_name(name: &str) -> String {
    format!(
        "{}{}",
        &name[..name.len() - 1],
        if name.ends_with('z') { 'y' } else { 'z' }
    )
}
