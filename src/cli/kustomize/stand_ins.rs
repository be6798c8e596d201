//! Links to this binary, by which it stands in for krmkit's own binaries, plugins and images during one build.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::os::unix::fs::symlink;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, anyhow};

use super::super::functions;
use super::super::scratch::Scratch;
use super::calls::own_image;
use crate::resource::API_VERSION;

/// The folder of the links. It is set only for kustomize and what that starts.
const FOLDER_VARIABLE: &str = "KRMKIT_STAND_INS";
/// Set if the user lets kustomize start other images.
const OTHERS_VARIABLE: &str = "KRMKIT_ENABLE_EXEC";

/// Makes the links in `scratch`, and has `kustomize` find them before anything else.
pub fn install(scratch: &Scratch, allows_others: bool, kustomize: &mut Command) -> Result<()> {
    let folder = scratch.path();
    let plugins = folder.join("plugins");
    link_all(folder, &plugins).context("cannot make the links for krmkit's functions")?;
    kustomize.env_remove(OTHERS_VARIABLE);
    if allows_others {
        link_users_plugins(&plugins);
        kustomize.env(OTHERS_VARIABLE, "1");
    }
    let search = env::var_os("PATH").unwrap_or_default();
    let folders = [folder.join("bin")]
        .into_iter()
        .chain(env::split_paths(&search));
    kustomize
        .env("PATH", env::join_paths(folders)?)
        .env("KUSTOMIZE_PLUGIN_HOME", plugins)
        .env(FOLDER_VARIABLE, folder);
    Ok(())
}

fn link_all(folder: &Path, plugins: &Path) -> io::Result<()> {
    let own = env::current_exe()?;
    let bin = folder.join("bin");
    fs::create_dir(&bin)?;
    fs::create_dir(folder.join("empty"))?;
    symlink(&own, bin.join("docker"))?;
    for function in functions::all() {
        symlink(&own, bin.join(format!("krm-{}", function.name)))?;
        for kind in function.kinds {
            let home = plugins.join(API_VERSION).join(kind.to_lowercase());
            fs::create_dir_all(&home)?;
            symlink(&own, home.join(kind))?;
        }
    }
    Ok(())
}

/// kustomize has one plugin directory, so the user's other plugins are linked into ours.
fn link_users_plugins(plugins: &Path) {
    let user = env::home_dir().unwrap_or_default();
    let config = env::var_os("XDG_CONFIG_HOME").map(PathBuf::from);
    let homes = [
        env::var_os("KUSTOMIZE_PLUGIN_HOME").map(PathBuf::from),
        config.map(|config| config.join("kustomize/plugin")),
        Some(user.join(".config/kustomize/plugin")),
        Some(user.join("kustomize/plugin")),
    ];
    let home = homes
        .into_iter()
        .flatten()
        .find_map(|home| home.canonicalize().ok());
    let groups = home.and_then(|home| home.read_dir().ok());
    for group in groups.into_iter().flatten().flatten() {
        // This fails for krmkit's own group, which is there already.
        _ = symlink(group.path(), plugins.join(group.file_name()));
    }
}

/// Does the work of the program that this binary was called as, unless it was called as itself.
pub fn stand_in() -> Option<ExitCode> {
    let called_as = PathBuf::from(env::args_os().next()?);
    let name = called_as.file_name()?.to_str()?;
    if name == "docker" {
        let folder = PathBuf::from(env::var_os(FOLDER_VARIABLE)?);
        // `exec` returns only if it has failed.
        let error = docker(&folder).map_or_else(|error| error, |mut command| command.exec().into());
        eprintln!("error: the container function does not start: {error}");
        return Some(ExitCode::FAILURE);
    }
    let function = name.strip_prefix("krm-").and_then(functions::named);
    function
        .or_else(|| functions::for_kind(name))
        .map(|function| (function.main)())
}

/// What to run for kustomize's `docker run`. Like a container, our function sees no files, and only the variables that it is given.
fn docker(folder: &Path) -> Result<Command> {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let image = arguments
        .last()
        .and_then(|image| own_image(image.to_str()?));
    let Some(function) = image.filter(|_| !arguments.contains(&"--mount".into())) else {
        return real_docker(folder, arguments);
    };
    let mut command = Command::new(folder.join(format!("bin/krm-{}", function.name)));
    command.env_clear().current_dir(folder.join("empty"));
    for pair in arguments.windows(2).filter(|pair| pair[0] == "-e") {
        let variable = pair[1].to_string_lossy();
        match (variable.split_once('='), env::var_os(&pair[1])) {
            (Some((name, value)), _) => command.env(name, value),
            (None, Some(value)) => command.env(&pair[1], value),
            (None, None) => continue,
        };
    }
    Ok(command)
}

fn real_docker(folder: &Path, arguments: Vec<OsString>) -> Result<Command> {
    if env::var_os(OTHERS_VARIABLE).is_none() {
        return Err(anyhow!("it is not krmkit's, and takes --enable-exec"));
    }
    let search = env::var_os("PATH").unwrap_or_default();
    let others = env::split_paths(&search).filter(|path| !path.starts_with(folder));
    let mut command = Command::new("docker");
    command
        .args(arguments)
        .env("PATH", env::join_paths(others)?);
    Ok(command)
}
