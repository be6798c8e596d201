//! The arguments.

use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, Command};

use super::function::Function;

/// What a run is to do. With neither a file nor pairs, the config is the ResourceList's.
#[derive(Default)]
pub struct Arguments {
    pub file: Option<PathBuf>,
    pub pairs: Vec<(String, String)>,
    pub diff: bool,
    /// The function is to print its view in place of the items.
    pub view: bool,
}

pub enum Call {
    Print(String),
    Run(Arguments),
}

pub fn parse<F: Function>(stdin_is_terminal: bool) -> Result<Call, clap::Error> {
    let binary = format!("krm-{}", F::NAME);
    let flags = F::VIEW_FLAG.map_or("[--diff]".to_owned(), |view| format!("[--diff | --{view}]"));
    let forms = [
        "< RESOURCE_LIST",
        &format!("{flags} CONFIG.yaml [key=value...] < RESOURCES"),
        &format!("{flags} key=value... < RESOURCES"),
        "--help | --schema | --version",
    ];
    let usage = forms
        .map(|form| format!("{binary} {form}"))
        .join("\n       ");
    let mut command = Command::new(F::NAME)
        .bin_name(&binary)
        .override_usage(&usage)
        .disable_help_flag(true)
        .args([
            flag("help").short('h'),
            flag("version").short('V'),
            flag("schema"),
            flag("diff"),
        ])
        .args(F::VIEW_FLAG.map(|view| flag(view).conflicts_with("diff")))
        .arg(Arg::new("config").action(ArgAction::Append));
    let matches = command.try_get_matches_from_mut(std::env::args_os())?;
    if matches.get_flag("help") {
        return Ok(Call::Print(format!("Usage: {usage}\n\n{}", F::MANUAL)));
    }
    if matches.get_flag("version") {
        return Ok(Call::Print(format!(
            "{binary} {}\n",
            env!("CARGO_PKG_VERSION")
        )));
    }
    if matches.get_flag("schema") {
        return Ok(Call::Print(super::schema::of::<F>()));
    }
    let words: Vec<&String> = matches.get_many("config").into_iter().flatten().collect();
    if words.is_empty() && stdin_is_terminal {
        let cause = "resources come on standard input, which is a terminal";
        return Err(command.error(ErrorKind::MissingRequiredArgument, cause));
    }
    let view = F::VIEW_FLAG.is_some_and(|view| matches.get_flag(view));
    let mut arguments = Arguments {
        file: None,
        pairs: Vec::new(),
        diff: matches.get_flag("diff"),
        view,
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
                return Err(command.error(ErrorKind::ArgumentConflict, cause));
            }
        }
    }
    Ok(Call::Run(arguments))
}

fn flag(name: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue)
}
