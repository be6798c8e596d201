//! One run of the command, from its arguments to its exit code.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::ArgMatches;
use clap::error::ErrorKind;
use clap_complete::Shell;

use super::arguments::{self, Action, Request};
use super::findings::Findings;
use super::functions::{self, Entry};
use super::{check, codes, kustomize, preview, project_file, transform};
use crate::diagnostics::Result;
use crate::functions::pipeline::Pipeline;
use crate::runner::print;

/// The whole of the binary.
pub fn main() -> ExitCode {
    if let Some(code) = kustomize::stand_in() {
        return code;
    }
    let matches = arguments::command().get_matches();
    let mut findings = Findings::default();
    let outcome = match matches.subcommand() {
        Some(("build", matches)) => build(matches),
        Some(("explain", matches)) => {
            codes::explain(matches.get_one::<String>("code").map(String::as_str))
        }
        Some(("completions", matches)) => completions(matches),
        Some((name, matches)) => {
            // `run` is the only other subcommand.
            let function = functions::named(name).unwrap_or_else(functions::entry::<Pipeline>);
            call(name, function, matches, &mut findings)
        }
        None => Ok(()),
    };
    if let Err(problem) = outcome {
        findings.add_error(problem);
    }
    let is_shown = findings.show().is_ok();
    ExitCode::from(u8::from(findings.failed() || !is_shown))
}

fn call(
    subcommand: &str,
    function: Entry,
    matches: &ArgMatches,
    findings: &mut Findings,
) -> Result<()> {
    if let Some(text) = (function.wanted_text)(matches) {
        return print(&text, &mut io::stdout());
    }
    let mut request = Request::new(function, matches);
    if let Some(cause) = wrong_use(&request) {
        let mut command = arguments::command();
        command.build();
        let mut own = command
            .find_subcommand(subcommand)
            .unwrap_or(&command)
            .clone();
        own.error(ErrorKind::ArgumentConflict, cause).exit();
    }
    findings.format = request.format;
    project_file::choose(&mut request)?;
    match request.action {
        Action::Apply(timeout) => preview::apply(&request, timeout, findings),
        Action::Delete(timeout) => preview::delete(&request, timeout, findings),
        _ if request.function.name == "check" => check::run(&request, findings),
        _ => transform::run(&request, findings),
    }
}

/// What is wrong with arguments that clap has taken.
fn wrong_use(request: &Request) -> Option<&'static str> {
    let has_input = !request.inputs.is_empty();
    match request.action {
        Action::Delete(_) if has_input => Some("--delete takes no input, only the copy's name"),
        Action::Delete(_) => None,
        Action::Write if !has_input => Some("--write needs the files or folders to edit"),
        _ if !has_input && !request.function.is_generator && io::stdin().is_terminal() => {
            Some("name a file or a folder, such as `.`, or pipe the manifests in")
        }
        _ => None,
    }
}

fn build(matches: &ArgMatches) -> Result<()> {
    let folder = matches
        .get_one::<PathBuf>("folder")
        .cloned()
        .unwrap_or_default();
    let built = arguments::build_options(matches)
        .kustomize()
        .build(&folder)?;
    _ = print(&built.stderr, &mut io::stderr());
    print(&built.stdout, &mut io::stdout())
}

fn completions(matches: &ArgMatches) -> Result<()> {
    let mut script = Vec::new();
    if let Some(shell) = matches.get_one::<Shell>("shell") {
        clap_complete::generate(*shell, &mut arguments::command(), "krmkit", &mut script);
    }
    print(&String::from_utf8_lossy(&script), &mut io::stdout())
}
