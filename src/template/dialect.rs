//! The grammars in which a resource's placeholders may be written.

use schemars::JsonSchema;
use serde::Deserialize;

use super::flux_syntax;
use super::name::name_at;
use super::parts::{Operation, Part, Placeholder, Template, push_text};
use super::syntax::{self, Vocabulary};
use crate::diagnostics::Result;

/// Whose placeholders the resources have: krmkit's own, those of Flux and clusterctl, envsubst's, or kustomize's vars.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Dialect {
    #[default]
    Krmkit,
    Flux,
    Envsubst,
    Vars,
}

impl Dialect {
    /// Whether its tool works on the text of a manifest, and reads that as YAML afterwards.
    pub fn works_on_text(self) -> bool {
        matches!(self, Self::Flux | Self::Envsubst)
    }

    /// Finds the placeholders in a resource's text.
    pub fn find_in(self, text: &str, vocabulary: &dyn Vocabulary) -> Result<Template> {
        match self {
            Self::Krmkit => syntax::parse(text, Some(vocabulary)),
            Self::Flux => flux_syntax::parse(text, vocabulary),
            Self::Envsubst => Ok(envsubst(text, vocabulary)),
            Self::Vars => Ok(vars(text, vocabulary)),
        }
    }
}

/// `$NAME` and `${NAME}`, with no forms and no escape.
fn envsubst(text: &str, vocabulary: &dyn Vocabulary) -> Template {
    let mut parts = Vec::new();
    let mut rest = text;
    while let Some(dollar) = rest.find('$') {
        push_text(&mut parts, &rest[..dollar], false);
        rest = &rest[dollar..];
        let has_braces = rest.starts_with("${");
        let name = name_at(&rest[1 + usize::from(has_braces)..]);
        let is_placeholder =
            !name.is_empty() && (!has_braces || rest[2 + name.len()..].starts_with('}'));
        if is_placeholder && vocabulary.declares(name) {
            let written;
            (written, rest) = rest.split_at(name.len() + if has_braces { 3 } else { 1 });
            parts.push(Placeholder::part(name, Operation::Bare, written));
            continue;
        }
        if is_placeholder && has_braces {
            parts.push(Part::Undeclared(name.to_owned()));
        }
        push_text(&mut parts, "$", false);
        rest = &rest[1..];
    }
    push_text(&mut parts, rest, false);
    Template(parts)
}

/// `$(NAME)` alone. Before one of ours, `$$` is the escape.
fn vars(text: &str, vocabulary: &dyn Vocabulary) -> Template {
    let mut parts = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.find('$') {
        let dollars = rest[first..]
            .bytes()
            .take_while(|byte| *byte == b'$')
            .count();
        let (before, opening) = rest.split_at(first + dollars - 1);
        push_text(&mut parts, before, false);
        rest = &opening[1..];
        match syntax::var_at(opening).filter(|name| vocabulary.is_var(name)) {
            Some(_) if dollars % 2 == 0 => {}
            Some(name) => {
                let written;
                (written, rest) = opening.split_at(name.len() + 3);
                parts.push(Placeholder::part(name, Operation::Var, written));
            }
            None => push_text(&mut parts, "$", false),
        }
    }
    push_text(&mut parts, rest, false);
    Template(parts)
}
