//! A config with its templates filled in and checked.

use super::config::{Mirror, Mode, Preview, Schedules};
use crate::catalog::NameSyntax;
use crate::config::{Reading, deserialize};
use crate::diagnostics::{Code, Problem, Result};
use crate::rename::shorten;
use crate::resource::Selector;
use crate::resource::names::MAX_LABEL;
use crate::runner::Config;
use crate::template::Template;
use crate::variables::Scope;
use crate::yaml::Value;

/// The label that every object and pod template of a copy has, with the copy's name.
pub const LABEL: &str = "fn.krmkit.dev/preview";

/// An entry of `share` or `only`.
#[derive(Clone)]
pub struct Picker {
    pub selector: Selector,
    /// As the config has it.
    pub given: Value,
}

impl Picker {
    /// An entry that krmkit itself has written.
    pub fn of(given: Value) -> Option<Self> {
        let selector = deserialize(&given, Reading::AsTyped).ok()?;
        Some(Self { selector, given })
    }

    fn all(selectors: &[Selector], given: Vec<Value>) -> Vec<Self> {
        let pairs = selectors.iter().cloned().zip(given);
        pairs
            .map(|(selector, given)| Self { selector, given })
            .collect()
    }
}

/// What says how the copy is made.
#[derive(Clone)]
pub struct Settings {
    pub name: String,
    pub mode: Mode,
    pub from: Option<String>,
    pub namespace: Option<String>,
    pub domain: Option<String>,
    pub share: Vec<Picker>,
    pub only: Vec<Picker>,
    pub replicas: Option<i64>,
    pub schedules: Schedules,
    mirror: Option<Mirror>,
    pub ttl: Option<String>,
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

/// A time that kube-janitor, Kyverno and k8s-ttl-controller all read.
fn time_to_live(template: &Template, scope: &Scope<'_>) -> Result<String> {
    let text = scope
        .evaluate_text("ttl", template)
        .map_err(|problem| problem.config_key("ttl"))?;
    let number = text
        .strip_suffix(['m', 'h', 'd'])
        .filter(|number| number.bytes().all(|byte| byte.is_ascii_digit()));
    if number
        .and_then(|number| number.parse::<u32>().ok())
        .is_none_or(|number| number == 0)
    {
        return Err(
            mistake("ttl", "must be a whole number and one of m, h and d")
                .help("write it as in 72h"),
        );
    }
    Ok(text)
}

/// The copy's name.
pub fn name_of(config: &Preview, scope: &Scope<'_>) -> Result<String> {
    dns_name("name", &config.name, NameSyntax::Label, scope)?.ok_or_else(|| {
        Problem::new("config: the copy has no `name`").help("give one, as in name=pr-7")
    })
}

/// The original's namespace, if the config states it.
pub fn from_of(config: &Preview, scope: &Scope<'_>) -> Result<Option<String>> {
    dns_name("from", &config.from, NameSyntax::Label, scope)
}

impl Settings {
    pub fn of(config: &Preview, written: &Config, scope: &Scope<'_>) -> Result<Self> {
        let name = name_of(config, scope)?;
        let namespace = dns_name("namespace", &config.namespace, NameSyntax::Label, scope)?;
        if namespace.is_some() && config.mode == Mode::Alongside {
            let problem = mistake(
                "namespace",
                "alongside, the copy stays in the original's namespace",
            );
            return Err(problem.help("say with `from` which that is, or say `mode: namespace`"));
        }
        if config.replicas.is_some_and(|most| most < 1) {
            return Err(
                mistake("replicas", "must be at least 1").help("to stop a workload, use `patches`")
            );
        }
        if config.mirror.is_some() && config.mode == Mode::Alongside {
            let problem = mistake(
                "mirror",
                "alongside, the copy is in the namespace that has these objects",
            );
            scope
                .diagnostics
                .warn(Code::NoEffect, problem.help("take this key out"));
        }
        let ttl = config
            .ttl
            .as_ref()
            .map(|ttl| time_to_live(ttl, scope))
            .transpose()?;
        let from = from_of(config, scope)?;
        let domain = dns_name("domain", &config.domain, NameSyntax::Subdomain, scope)?;
        Ok(Self {
            name,
            mode: config.mode,
            from,
            namespace,
            domain,
            share: Picker::all(&config.share, written.entries("share")),
            only: Picker::all(&config.only, written.entries("only")),
            replicas: config.replicas,
            schedules: config.schedules,
            mirror: config.mirror.clone(),
            ttl,
        })
    }

    /// What is to be mirrored, which only a copy in a new namespace can have.
    pub fn mirror(&self) -> Option<&Mirror> {
        self.mirror
            .as_ref()
            .filter(|_| self.mode == Mode::Namespace)
    }

    /// `old` behind the copy's name, shortened to `limit` if it has to be and can be.
    pub fn prefixed(&self, old: &str, limit: usize) -> String {
        let prefix = format!("{}-", self.name);
        match format!("{prefix}{old}") {
            _ if old.is_empty() => self.name.clone(),
            whole if whole.len() <= limit || whole.contains('$') => whole,
            whole => {
                // If the copy's name leaves no room for the old one's hash, it is cut too.
                let short =
                    shorten(&prefix, old, "", limit).or_else(|| shorten("", &whole, "", limit));
                short.unwrap_or(whole)
            }
        }
    }
}
