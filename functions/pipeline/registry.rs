//! The functions that a pipeline can run. The command has its own list, which keeps its parts out of this binary.

use crate::diagnostics::{Diagnostics, Problem, nearest};
use crate::functions::ansible_job::AnsibleJob;
use crate::functions::check::Check;
use crate::functions::interpolate::Interpolator;
use crate::functions::patch::Patcher;
use crate::functions::prefix::Prefixer;
use crate::functions::preview::Preview;
use crate::functions::replace::Replacer;
use crate::runner::{Config, Function, Step};
use crate::variables::Declarations;

use super::config::Pipeline;

struct Entry {
    kinds: Vec<&'static str>,
    load: fn(Config, &Declarations, &Diagnostics) -> Option<Step>,
}

fn entry<F: Function>() -> Entry {
    Entry {
        kinds: F::kinds(),
        load: Step::load::<F>,
    }
}

fn functions() -> [Entry; 8] {
    [
        entry::<Interpolator>(),
        entry::<Replacer>(),
        entry::<Prefixer>(),
        entry::<Patcher>(),
        entry::<Preview>(),
        entry::<Check>(),
        entry::<AnsibleJob>(),
        entry::<Pipeline>(),
    ]
}

/// The step for a config of any kind. `None` if it has mistakes.
pub fn load(config: Config, inherited: &Declarations, diagnostics: &Diagnostics) -> Option<Step> {
    let functions = functions();
    if let Some(function) = functions
        .iter()
        .find(|function| function.kinds.contains(&config.kind.as_str()))
    {
        return (function.load)(config, inherited, diagnostics);
    }
    let kinds: Vec<_> = functions
        .iter()
        .flat_map(|function| function.kinds.iter().copied())
        .collect();
    let cause = match config.kind.as_str() {
        "" => "config: a step must be a map with a `kind`".to_owned(),
        kind => format!("config: no function takes the kind {kind}"),
    };
    let help = match nearest(&config.kind, kinds.iter().copied()) {
        Some(near) => format!("did you mean {near}?"),
        None => format!("the kinds are {}", kinds.join(", ")),
    };
    diagnostics.error(config.sign(Problem::new(cause).help(help).config_key("kind")));
    None
}
