//! One run of a binary, from its arguments and standard input to standard output and the exit code.

use std::io::{BufWriter, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;

use super::command_line::{self, Arguments, Call, Printed};
use super::config::Config;
use super::function::Function;
use super::input::{Input, STANDARD_INPUT};
use super::masking::Secrets;
use super::report::Report;
use super::step::Step;
use super::{diff, explain, files, reshaped, results};
use crate::diagnostics::{Diagnostics, Problem, Result, Severity};
use crate::resource::{Caller, Resources};
use crate::variables::{Declarations, Environment};

/// The whole of a function's binary.
pub fn main<F: Function>() -> ExitCode {
    let mut report = Report::default();
    let mut stdout = std::io::stdout().lock();
    let outcome = match command_line::parse::<F>(std::io::stdin().is_terminal()) {
        Ok(Call::Print(text)) => print(&text, &mut stdout),
        Ok(Call::Run(arguments)) => read_input::<F>()
            .and_then(|text| serve::<F>(&arguments, text.into(), &mut stdout, &mut report)),
        Err(usage) => {
            _ = usage.print();
            return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
        }
    };
    if let Err(problem) = outcome {
        report.add(Severity::Error, problem);
    }
    let mut stderr = BufWriter::new(std::io::stderr());
    for (severity, problem) in report
        .entries()
        .iter()
        .filter(|(severity, _)| *severity != Severity::Info)
    {
        _ = writeln!(stderr, "{}: {problem}", severity.name());
    }
    ExitCode::from(u8::from(report.failed()))
}

fn read_input<F: Function>() -> Result<String> {
    if F::IS_GENERATOR && std::io::stdin().is_terminal() {
        return Ok(String::new());
    }
    files::read_stdin()
}

/// Runs a function on the text of its input, and prints its output to `out`. The messages go to `report`.
pub fn serve<F: Function>(
    arguments: &Arguments,
    text: Arc<String>,
    out: &mut dyn Write,
    report: &mut Report,
) -> Result<()> {
    let input = Input::parse(text)?;
    let source = input.tree.source();
    let form = input.form;
    let diagnostics = Diagnostics::default();
    let printed = arguments.printed;
    let mut view = (printed == Printed::View).then(String::new);
    let mut resources = transform::<F>(input, arguments, view.as_mut(), &diagnostics);
    let secrets = Secrets::of(&diagnostics, &resources);
    report.take_from(&diagnostics, &resources, &secrets);
    if let Some(view) = view {
        // A view that no flag shows is for the krmkit command, which needs it as it is.
        return match F::VIEW_FLAG {
            Some(_) => print(&secrets.mask(&view), out),
            None => print(&view, out),
        };
    }

    if printed == Printed::Nothing {
        return Ok(());
    }
    if printed == Printed::EditedFiles && !report.failed() {
        refuse_new_items(&resources)?;
    }

    if !report.failed() {
        if let Some(mut summary) = results::summary(&resources) {
            secrets.mask_problem(&mut summary, None);
            report.add(Severity::Info, summary);
        }
        if form.is_resource_list() {
            reshaped::unpair(&mut resources)?;
        }
        match results::attach(&mut resources.tree, form, report)
            .and_then(|()| resources.tree.write())
        {
            Ok(_) if printed == Printed::Edits => {
                return print(&secrets.mask(&explain::render(resources)?), out);
            }
            Ok(_) if printed == Printed::Diff => {
                let diff = diff::render(resources)?;
                let shown = if wants_colour(&std::io::stdout()) {
                    diff::coloured(&diff)
                } else {
                    diff
                };
                return print(&shown, out);
            }
            Ok(output) => return print(&output, out),
            Err(problem) => report.add(Severity::Error, problem),
        }
    }
    if form.is_resource_list() && printed == Printed::Resources {
        // The items go back as they came, so that no caller can save a half-edited one, or lose one.
        drop(resources);
        let mut input = Input::parse(source)?;
        results::attach(&mut input.tree, input.form, report)?;
        print(&input.tree.write()?, out)?;
    }
    Ok(())
}

fn refuse_new_items(resources: &Resources) -> Result<()> {
    let Some(added) = resources.iter().find(|item| item.0.is_added()) else {
        return Ok(());
    };
    let cause = format!(
        "{} is new, and belongs in none of the files",
        added.reference()
    );
    Err(Problem::new(cause).help("leave out --write, and save what is printed"))
}

/// Runs the function, unless the input or the config has a mistake.
fn transform<F: Function>(
    input: Input,
    arguments: &Arguments,
    view: Option<&mut String>,
    diagnostics: &Diagnostics,
) -> Resources {
    let environment: Environment = std::env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok())))
        .collect();
    let items = input
        .items()
        .map_err(|problem| problem.in_file(STANDARD_INPUT));
    let items = diagnostics.check(items).unwrap_or_default();
    let caller = input.caller(&items.roots, &environment);
    let config = find_config::<F>(arguments, &input, caller);
    let needs_no_kinds =
        F::FOREIGN_ITEMS_NEED_NO_KIND && config.as_ref().is_ok_and(|config| config.kind != F::KIND);
    if !needs_no_kinds && let Some(problem) = items.lack_of_kind {
        diagnostics.error(problem.in_file(STANDARD_INPUT));
    }
    let config = diagnostics.check(config);
    let step =
        config.and_then(|config| Step::load::<F>(config, &Declarations::default(), diagnostics));
    let list = input.list();
    let mut resources = Resources::new(input.tree, items.roots, list, caller);
    if let Some(step) = step
        && !diagnostics.failed()
    {
        step.run(&mut resources, &environment, view, diagnostics);
    }
    resources
}

/// The command line wins over the ResourceList, and that over the project's file.
fn find_config<F: Function>(
    arguments: &Arguments,
    input: &Input,
    caller: Caller,
) -> Result<Config> {
    let has_pairs = !arguments.pairs.is_empty();
    let found = match (
        &arguments.file,
        input.function_config(),
        &arguments.project_file,
    ) {
        (Some(path), ..) => Some(Config::from_file(path, F::KIND, F::CONFIGS_KEY, caller)?),
        (_, Some(config), _) if !has_pairs => {
            Some(Config::from_caller(&config.into(), F::KIND, caller)?)
        }
        (.., Some(path)) => Config::from_project_file(path, &F::kinds(), caller)?,
        _ => None,
    };
    let mut config = match found {
        Some(config) => config,
        None if has_pairs || F::HAS_DEFAULTS => Config::empty(F::KIND),
        None => {
            let reason = if input.form.is_resource_list() {
                "the ResourceList has no functionConfig"
            } else {
                "the input is not a ResourceList"
            };
            let help = format!(
                "give a file of kind {}, or key=value pairs; see --help",
                F::KIND
            );
            return Err(Problem::new(format!("there is no config: {reason}")).help(help));
        }
    };
    config.is_from_command_line = arguments.file.is_some() || has_pairs;
    config.with_pairs(
        arguments
            .pairs
            .iter()
            .map(|(key, value)| (key.as_str(), value.as_str().into())),
    )
}

/// Whether colour is wanted on standard output or standard error.
pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Writes the text, piece by piece.
pub fn print(text: &dyn std::fmt::Display, out: &mut dyn Write) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let written = write!(out, "{text}").and_then(|()| out.flush());
    written
        .context("cannot write the output")
        .map_err(Problem::from)
}
