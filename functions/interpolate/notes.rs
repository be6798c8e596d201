//! Applies the config's policies to names that have no value.

use std::cell::RefCell;
use std::collections::HashSet;

use super::config::{Interpolator, OnMissing, OnUndeclared};
use crate::checks::placeholders::LeftPlaceholder;
use crate::diagnostics::{Code, Problem};
use crate::resource::Resource;
use crate::template::Dialect;
use crate::template::{Lookup, Note, variable_of};
use crate::variables::Scope;
use crate::yaml::Node;

/// Turns the notes of one step into messages.
pub struct Notes<'a> {
    config: &'a Interpolator,
    /// The undeclared names that have had their warning. A dashboard may use one a hundred times.
    reported: RefCell<HashSet<String>>,
    pub left: RefCell<Vec<LeftPlaceholder>>,
}

impl<'a> Notes<'a> {
    pub fn new(config: &'a Interpolator) -> Self {
        Self {
            config,
            reported: RefCell::default(),
            left: RefCell::default(),
        }
    }

    /// Whether the rendered text still has a placeholder in it.
    pub fn leave_placeholder(&self, notes: &[Note]) -> bool {
        notes.iter().any(|note| match note {
            Note::Undeclared(_) => true,
            Note::Unbraced(_) | Note::Bracketed(_) | Note::EmptyOperand(_) => false,
            _ => self.config.on_missing != OnMissing::Empty,
        })
    }

    pub fn report(&self, scope: Scope<'_>, resource: Resource<'_>, node: Node<'_>, note: &Note) {
        let Interpolator {
            on_missing,
            on_undeclared,
            ..
        } = *self.config;
        self.remember(node, note);
        let is_error = match note {
            Note::Undeclared(name)
                if self.config.ignores(name) || on_undeclared == OnUndeclared::Keep =>
            {
                return;
            }
            Note::Undeclared(_) if on_undeclared == OnUndeclared::Error => true,
            Note::Undeclared(name) if !self.reported.borrow_mut().insert(name.clone()) => return,
            Note::Unset(_) | Note::Empty(_) | Note::EmptyOperand(_)
                if on_missing == OnMissing::Empty =>
            {
                return;
            }
            Note::Unset(_) | Note::Empty(_) => on_missing == OnMissing::Error,
            Note::Bracketed(name) if is_containers_own(node, name) => return,
            Note::Undeclared(_)
            | Note::Unbraced(_)
            | Note::Bracketed(_)
            | Note::EmptyOperand(_) => false,
            Note::Required(..) => true,
        };
        let problem =
            resource.blame_field(node, explain(scope, note, resource.is_secret_field(node)));
        let code = match note {
            Note::Undeclared(_) => Code::UndeclaredVariable,
            Note::Unbraced(_) | Note::Bracketed(_) => Code::MissingBraces,
            Note::Empty(_) | Note::EmptyOperand(_) => Code::EmptyVariable,
            Note::Unset(_) | Note::Required(..) => Code::MissingVariable,
        };
        match note {
            _ if is_error => scope.diagnostics.error(problem),
            Note::EmptyOperand(_) if on_missing == OnMissing::Error => {
                scope.diagnostics.refuse(code, problem)
            }
            _ => scope.diagnostics.warn(code, problem),
        }
    }

    /// Keeps a placeholder that stays for no stated reason. The end of the run sees whether its field can have one.
    fn remember(&self, node: Node<'_>, note: &Note) {
        let config = self.config;
        let (name, opening) = match note {
            Note::Undeclared(name) => (name, format!("${{{name}")),
            Note::Unbraced(name) => (name, format!("${name}")),
            Note::Bracketed(name) => (name, format!("$({name})")),
            _ => return,
        };
        if config.dialect == Dialect::Krmkit
            && config.on_undeclared == OnUndeclared::Warn
            && !config.ignores(name)
        {
            self.left.borrow_mut().push(LeftPlaceholder {
                field: node.id(),
                opening,
                name: name.clone(),
            });
        }
    }
}

/// Whether the field is in a container whose `env` has the name, so that Kubernetes expands `$(NAME)`.
fn is_containers_own(node: Node<'_>, name: &str) -> bool {
    let mut lists = node
        .ancestors()
        .skip(2)
        .filter_map(|above| above.get("env"));
    lists.any(|env| env.children().any(|entry| entry.text_at(&["name"]) == name))
}

/// In a Secret, what merely looks like a placeholder may be part of a password, so its name is not shown.
fn explain(scope: Scope<'_>, note: &Note, is_secret: bool) -> Problem {
    const IGNORE: &str = "list it under `ignore`, if it is another program's";
    match note {
        Note::Undeclared(_) if is_secret => {
            Problem::new("the value has a placeholder whose name is not declared")
                .help("declare the name, or list it under `ignore`")
        }
        Note::Unset(name) if is_secret && !scope.spells_out(name) => {
            Problem::new("the value has a placeholder whose variable is not set")
                .help("set it, or list its name under `ignore`")
        }
        Note::Required(name, _) if is_secret => {
            scope.explain(&Note::Required(name.clone(), "the placeholder".to_owned()))
        }
        Note::Undeclared(_) => scope.explain(note).or_else(IGNORE),
        // In Flux's dialect a name needs no declaration to be missing.
        Note::Unset(name) if !scope.declares(variable_of(name)) => scope
            .explain(&Note::Undeclared(name.clone()))
            .or_else(IGNORE),
        Note::Empty(_) | Note::EmptyOperand(_) => {
            scope.explain(note).or_else("say `allowEmpty: true`")
        }
        _ => scope.explain(note),
    }
}
