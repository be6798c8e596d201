//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use clap_complete::Shell;

use super::findings::Format;
use super::functions::{self, Entry};
use super::sources::BuildOptions;
use crate::functions::pipeline::Pipeline;
use crate::runner::Arguments;
use crate::runner::command_line::{OUTPUT_FLAGS, flag};

const EXAMPLES: &str = "\
Examples:
  krmkit check .
  krmkit prefix overlays/prod prefix=dev- names=true hosts=true --diff
  krmkit patch manifests images=shop:1.4 --write
  krmkit preview overlays/prod name=pr-7 --apply";

/// The command with all of its subcommands.
pub fn command() -> Command {
    let shell = Arg::new("shell")
        .required(true)
        .value_parser(value_parser!(Shell));
    Command::new("krmkit")
        .about("Check Kubernetes manifests, and make the edits that kustomize cannot")
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(functions::all().iter().map(function_command))
        .subcommand(run_command())
        .subcommand(build_command())
        .subcommand(
            Command::new("explain")
                .about("Explain a message's code, or list the codes")
                .arg(Arg::new("code").help("A code, such as possible-reference")),
        )
        .subcommand(
            Command::new("completions")
                .about("Print the completions for a shell")
                .arg(shell),
        )
}

fn function_command(function: &Entry) -> Command {
    let config = option(
        "config",
        "FILE",
        "The config. By default, the one of its kind in .krmkit.yaml",
    )
    .value_parser(value_parser!(PathBuf));
    let pairs = if function.example.contains('=') {
        function.example
    } else {
        "strict=true"
    };
    let command = (function.with_flags)(Command::new(function.name))
        .defer(function.with_keys_in_help)
        .arg(config)
        .arg(operands(pairs));
    match function.name {
        "check" => with_input_options(command),
        "preview" => with_input_options(command.arg(write_flag()).args(cluster_options())),
        _ => with_input_options(command.arg(write_flag())),
    }
}

fn run_command() -> Command {
    let configs = Arg::new("config")
        .value_name("CONFIGS.yaml")
        .help("A file of configs, of any kinds")
        .required_unless_present_any(["schema", "manual"])
        .value_parser(value_parser!(PathBuf));
    let command = (functions::entry::<Pipeline>().with_flags)(Command::new("run"))
        .about("Run a file of configs, one after another")
        .args([configs, operands("env=TAG"), write_flag()]);
    with_input_options(command)
}

fn build_command() -> Command {
    let folder = Arg::new("folder")
        .value_name("FOLDER")
        .default_value(".")
        .value_hint(ValueHint::DirPath)
        .value_parser(value_parser!(PathBuf));
    Command::new("build")
        .about("Run kustomize build, with krmkit's functions turned on")
        .arg(folder)
        .args(kustomize_options())
}

fn operands(pairs: &str) -> Arg {
    Arg::new("operands")
        .value_name("PATH | key=value")
        .help(format!(
            "Files, folders, kustomizations and charts, or else standard input; and keys of the config, as in {pairs}"
        ))
        .value_hint(ValueHint::AnyPath)
        .action(ArgAction::Append)
}

fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

fn write_flag() -> Arg {
    flag("write", "Edit plain files in place").group(OUTPUT_FLAGS)
}

fn cluster_options() -> [Arg; 3] {
    let timeout = "How long to wait. With 0, --apply does not wait for the workloads";
    [
        flag("apply", "Create or update the copy, and wait until it runs").group(OUTPUT_FLAGS),
        flag(
            "delete",
            "Delete all that has the copy's label. It takes no input",
        )
        .group(OUTPUT_FLAGS),
        option("timeout", "TIME", timeout)
            .default_value("5m")
            .value_parser(humantime::parse_duration),
    ]
}

fn kustomize_options() -> [Arg; 2] {
    [
        flag(
            "enable-exec",
            "Let a kustomization run functions that are not krmkit's",
        ),
        option(
            "load-restrictor",
            "RULE",
            "Passed on to kustomize, as in LoadRestrictionsNone",
        ),
    ]
}

fn with_input_options(command: Command) -> Command {
    let format = option("format", "FORMAT", "Print the findings for another program")
        .value_parser(value_parser!(Format))
        .group(OUTPUT_FLAGS);
    let values = option("values", "FILE", "Values for a chart")
        .value_parser(value_parser!(PathBuf))
        .action(ArgAction::Append);
    command
        .arg(format)
        .next_help_heading("Building")
        .args(kustomize_options())
        .args([
            values,
            option("release", "NAME", "A chart's release name"),
            option("release-namespace", "NAME", "A chart's namespace"),
        ])
}

/// What becomes of a function's output.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Print,
    Write,
    Apply(Duration),
    Delete(Duration),
}

/// One call of a function.
pub struct Request {
    pub function: Entry,
    pub arguments: Arguments,
    /// With none, the input is standard input.
    pub inputs: Vec<PathBuf>,
    pub build: BuildOptions,
    pub format: Option<Format>,
    pub action: Action,
}

/// The value of an option that not every subcommand has.
fn value_of<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Option<T> {
    matches.try_get_one(name).ok()?.cloned()
}

fn has_flag(matches: &ArgMatches, name: &str) -> bool {
    value_of(matches, name) == Some(true)
}

/// The options for kustomize and Helm.
pub fn build_options(matches: &ArgMatches) -> BuildOptions {
    let values = matches.try_get_many("values").ok().flatten();
    BuildOptions {
        enables_exec: has_flag(matches, "enable-exec"),
        load_restrictor: value_of(matches, "load-restrictor"),
        values: values.into_iter().flatten().cloned().collect(),
        release: value_of(matches, "release"),
        release_namespace: value_of(matches, "release-namespace"),
    }
}

impl Request {
    pub fn new(function: Entry, matches: &ArgMatches) -> Self {
        let mut arguments = Arguments {
            file: value_of(matches, "config"),
            printed: (function.wanted_output)(matches),
            ..Arguments::default()
        };
        let mut inputs = Vec::new();
        for word in matches.get_many::<String>("operands").into_iter().flatten() {
            // A path that has `=` in it can be written from `./`, and no key starts so.
            match word.split_once('=') {
                Some((key, value)) if !word.starts_with(['.', '/']) => {
                    arguments.pairs.push((key.to_owned(), value.to_owned()));
                }
                _ => inputs.push(PathBuf::from(word)),
            }
        }
        if inputs == [PathBuf::from("-")] {
            inputs.clear();
        }
        let timeout = value_of(matches, "timeout").unwrap_or_default();
        let action = if has_flag(matches, "write") {
            Action::Write
        } else if has_flag(matches, "apply") {
            Action::Apply(timeout)
        } else if has_flag(matches, "delete") {
            Action::Delete(timeout)
        } else {
            Action::Print
        };
        Self {
            function,
            arguments,
            inputs,
            build: build_options(matches),
            format: value_of(matches, "format"),
            action,
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn clap_finds_no_mistake_in_the_definition() {
        super::command().debug_assert();
    }
}
