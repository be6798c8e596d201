//! A parsed path.

use std::fmt;

use super::parts::Part;
use super::pattern::WholeMatch;

/// One move from a node to some of those below it.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Key(String),
    /// On a map, the key that is spelled like it.
    Index(usize, String),
    Last,
    Each,
    /// Elements whose field, or with no field whose own value, matches.
    Filter(Option<String>, Box<WholeMatch>),
    AnyDepth,
    Part(Part),
}

impl Step {
    /// Whether it can lead to several nodes.
    pub fn branches(&self) -> bool {
        matches!(
            self,
            Self::Each | Self::Filter(..) | Self::AnyDepth | Self::Part(_)
        )
    }

    /// The key that it stands for on a map.
    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Key(key) | Self::Index(_, key) => Some(key),
            Self::Last => Some("-"),
            _ => None,
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) if key.contains('.') => write!(f, "[{key}]"),
            Self::Key(key) | Self::Index(_, key) => f.write_str(key),
            Self::Last => f.write_str("-"),
            Self::Each => f.write_str("*"),
            Self::Filter(field, value) => {
                write!(f, "[{}={}]", field.as_deref().unwrap_or(""), value.text())
            }
            Self::AnyDepth => f.write_str("**"),
            Self::Part(part) => f.write_str(part.name()),
        }
    }
}

/// How a path is spelled, and which steps it may take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    Dotted,
    /// Lists on the way fan out, and strings are never entered.
    Slashed,
    /// A source of kustomize's replacements: `[k=v]` takes the first exact match, and there is no `*`.
    BuiltinSource,
    /// A target of kustomize's replacements: `[k=v]` is an unanchored regex, and there is no `-`.
    BuiltinTarget,
}

impl Dialect {
    pub(super) fn is_builtin(self) -> bool {
        matches!(self, Self::BuiltinSource | Self::BuiltinTarget)
    }
}

/// The way from a resource to some of its fields.
#[derive(Clone, Debug)]
pub struct FieldPath {
    pub(super) text: String,
    pub(super) steps: Vec<Step>,
    pub(super) dialect: Dialect,
}

impl FieldPath {
    /// Its steps, from the root down.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The path as far as the first step that is this key.
    pub fn up_to(&self, key: &str) -> Self {
        let mut start = self.clone();
        if let Some(index) = self.steps.iter().position(|step| step.key() == Some(key)) {
            start.steps.truncate(index + 1);
        }
        start
    }

    /// This path, and then another.
    pub fn joined(&self, rest: &Self) -> Self {
        Self {
            text: format!("{}.{}", self.text, rest.text),
            steps: [&self.steps[..], &rest.steps[..]].concat(),
            dialect: self.dialect,
        }
    }

    /// Whether it has a step such as `$pod`.
    pub fn has_part(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::Part(_)))
    }

    /// Whether it is just these keys.
    pub fn is(&self, keys: &[&str]) -> bool {
        self.steps
            .iter()
            .map(Step::key)
            .eq(keys.iter().map(|key| Some(*key)))
    }

    /// Whether it ends in the last element of a list, with no `[key=value]` after that.
    pub fn ends_in_last_element(&self) -> bool {
        self.steps
            .iter()
            .rev()
            .find(|step| matches!(step, Step::Last | Step::Filter(..)))
            == Some(&Step::Last)
    }

    /// How many branching steps lie in the part with which both paths begin.
    pub fn shared_branches(&self, other: &Self) -> usize {
        self.steps
            .iter()
            .zip(&other.steps)
            .take_while(|(a, b)| a == b)
            .filter(|(step, _)| step.branches())
            .count()
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&super::quoted::unquoted(&self.text))
    }
}
