//! The functions, as the command calls them.

use std::io::Write;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{ArgMatches, Command};

use crate::diagnostics::Result;
use crate::functions::ansible_job::AnsibleJob;
use crate::functions::check::Check;
use crate::functions::interpolate::Interpolator;
use crate::functions::patch::Patcher;
use crate::functions::pipeline::Pipeline;
use crate::functions::prefix::Prefixer;
use crate::functions::preview::Preview;
use crate::functions::replace::Replacer;
use crate::runner::{self, Arguments, Function, Printed, Report, command_line};

/// One function, whichever it is.
pub struct Entry {
    pub name: &'static str,
    /// The kinds of config that it takes, its own first.
    pub kinds: Vec<&'static str>,
    pub example: &'static str,
    pub is_generator: bool,
    pub with_flags: fn(Command) -> Command,
    pub with_keys_in_help: fn(Command) -> Command,
    pub wanted_text: fn(&ArgMatches) -> Option<String>,
    pub wanted_output: fn(&ArgMatches) -> Printed,
    pub serve: fn(&Arguments, Arc<String>, &mut dyn Write, &mut Report) -> Result<()>,
    /// The whole of its own binary.
    pub main: fn() -> ExitCode,
}

/// The entry of one function.
pub fn entry<F: Function>() -> Entry {
    Entry {
        name: F::NAME,
        kinds: F::kinds(),
        example: F::EXAMPLE,
        is_generator: F::IS_GENERATOR,
        with_flags: command_line::with_function_flags::<F>,
        with_keys_in_help: command_line::with_keys_in_help::<F>,
        wanted_text: command_line::wanted_text::<F>,
        wanted_output: command_line::wanted_output::<F>,
        serve: runner::serve::<F>,
        main: runner::main::<F>,
    }
}

/// In the order of the help.
pub fn all() -> [Entry; 8] {
    [
        entry::<Check>(),
        entry::<Prefixer>(),
        entry::<Replacer>(),
        entry::<Interpolator>(),
        entry::<Patcher>(),
        entry::<Preview>(),
        entry::<AnsibleJob>(),
        entry::<Pipeline>(),
    ]
}

/// The function whose binary is `krm-` and this name.
pub fn named(name: &str) -> Option<Entry> {
    all().into_iter().find(|entry| entry.name == name)
}

/// The function that takes this kind of config.
pub fn for_kind(kind: &str) -> Option<Entry> {
    all().into_iter().find(|entry| entry.kinds.contains(&kind))
}
