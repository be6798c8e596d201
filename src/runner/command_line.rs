//! The arguments of a function's own binary, and those that the krmkit command shares with it.

use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command};

use super::function::Function;
use super::schema;

/// The flags that print something in place of the resources. Only one of them can be given.
pub const OUTPUT_FLAGS: &str = "output";

/// What a run prints.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Printed {
    #[default]
    Resources,
    /// The resources, for the files that they came from. No file is there for a new one.
    EditedFiles,
    Diff,
    Edits,
    /// The function's own view of its work, such as a picture.
    View,
    Nothing,
}

/// What a run is to do. With neither a file nor pairs, the config is the ResourceList's.
#[derive(Clone, Default)]
pub struct Arguments {
    pub file: Option<PathBuf>,
    /// A stream of configs, whose one of the function's kind is taken if nothing else gives a file or a config.
    pub project_file: Option<PathBuf>,
    pub pairs: Vec<(String, String)>,
    pub printed: Printed,
}

pub enum Call {
    Print(String),
    Run(Arguments),
}

/// A flag that takes no value.
pub fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .help(help)
        .action(ArgAction::SetTrue)
}

/// Gives a command the flags that every function has.
pub fn with_function_flags<F: Function>(command: Command) -> Command {
    let mut outputs = vec![
        flag("diff", "Print a diff in place of the resources"),
        flag("explain", "Print each edit, with the rule that made it"),
    ];
    outputs.extend(F::VIEW_FLAG.map(|view| flag(view.name, view.help)));
    command
        .about(F::ABOUT)
        .group(ArgGroup::new(OUTPUT_FLAGS))
        .args(outputs.into_iter().map(|flag| flag.group(OUTPUT_FLAGS)))
        .arg(flag("schema", "Print the config's JSON Schema"))
        .arg(flag("manual", "Print the function's page, in Markdown"))
}

/// Ends a command's help with the config's keys.
pub fn with_keys_in_help<F: Function>(command: Command) -> Command {
    let keys = schema::own_keys::<F>().join(", ");
    command.after_help(format!(
        "The config's kind is {}. Its keys are {keys}. --manual explains each.",
        F::KIND
    ))
}

/// The text that one of those flags asks for, which takes no input.
pub fn wanted_text<F: Function>(matches: &ArgMatches) -> Option<String> {
    if matches.get_flag("manual") {
        return Some(F::MANUAL.to_owned());
    }
    matches.get_flag("schema").then(schema::of::<F>)
}

/// What those flags say that a run is to print.
pub fn wanted_output<F: Function>(matches: &ArgMatches) -> Printed {
    if matches.get_flag("diff") {
        Printed::Diff
    } else if matches.get_flag("explain") {
        Printed::Edits
    } else if F::VIEW_FLAG.is_some_and(|view| matches.get_flag(view.name)) {
        Printed::View
    } else {
        Printed::Resources
    }
}

fn command<F: Function>() -> Command {
    let binary = format!("krm-{}", F::NAME);
    let usage = format!(
        "{binary} [OPTIONS] [CONFIG.yaml] [key=value...] < RESOURCES\n       {binary} < RESOURCE_LIST"
    );
    let config = Arg::new("config")
        .value_name("CONFIG.yaml | key=value")
        .help(format!("The config, as in {}", F::EXAMPLE))
        .action(ArgAction::Append);
    let command = Command::new(&binary)
        .bin_name(&binary)
        .version(env!("CARGO_PKG_VERSION"))
        .override_usage(usage)
        .arg(config);
    with_function_flags::<F>(command)
}

/// The help and the version come back as errors, as clap has it.
pub fn parse<F: Function>(stdin_is_terminal: bool) -> Result<Call, clap::Error> {
    let matches = match command::<F>().try_get_matches() {
        // The keys are looked up only now, because that takes longer than a small run.
        Err(error) if error.kind() == ErrorKind::DisplayHelp => {
            with_keys_in_help::<F>(command::<F>()).try_get_matches()?
        }
        other => other?,
    };
    if let Some(text) = wanted_text::<F>(&matches) {
        return Ok(Call::Print(text));
    }
    let words: Vec<&String> = matches.get_many("config").into_iter().flatten().collect();
    if words.is_empty() && stdin_is_terminal {
        let cause = "resources come on standard input, which is a terminal";
        return Err(command::<F>().error(ErrorKind::MissingRequiredArgument, cause));
    }
    let mut arguments = Arguments {
        printed: wanted_output::<F>(&matches),
        ..Arguments::default()
    };
    for (index, word) in words.iter().enumerate() {
        // A file may have `=` in its name, if it is the only word.
        let is_file = words.len() == 1 && Path::new(word).is_file();
        match word.split_once('=') {
            Some((key, value)) if !is_file => {
                arguments.pairs.push((key.to_owned(), value.to_owned()))
            }
            _ if index == 0 => arguments.file = Some(word.into()),
            _ => {
                let cause = "give one config file first, and then only key=value pairs; resources come on standard input";
                return Err(command::<F>().error(ErrorKind::ArgumentConflict, cause));
            }
        }
    }
    Ok(Call::Run(arguments))
}
