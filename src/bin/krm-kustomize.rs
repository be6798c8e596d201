//! krm-kustomize: kustomize with functions turned on, for callers that cannot pass flags, such as Ansible's
//! `kubernetes.core.kustomize` lookup. That lookup wants a name that ends in `kustomize`.

use std::env;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

fn main() -> ExitCode {
    // `exec` returns only if it has failed.
    let error = match kustomize() {
        Ok(mut command) => anyhow::Error::from(command.exec()).context("kustomize does not start"),
        Err(error) => error,
    };
    eprintln!("error: krm-kustomize: {error:#}");
    ExitCode::FAILURE
}

fn kustomize() -> Result<Command> {
    let own = env::current_exe()?.canonicalize()?;
    let search = env::var_os("PATH").unwrap_or_default();
    // The functions are installed beside this program, and kustomize looks for them on PATH.
    let folders: Vec<_> = own
        .parent()
        .map(Path::to_owned)
        .into_iter()
        .chain(env::split_paths(&search))
        .collect();
    // A link to this program may itself be named kustomize.
    let real = folders
        .iter()
        .map(|folder| folder.join("kustomize"))
        .find(|path| {
            path.canonicalize()
                .is_ok_and(|path| path != own && path.is_file())
        })
        .context("kustomize is not on PATH; kubectl will not do, as it skips exec functions")?;
    let mut args: Vec<OsString> = env::args_os().skip(1).collect();
    if args.first().is_some_and(|command| command == "build") {
        args.splice(
            1..1,
            ["--enable-alpha-plugins".into(), "--enable-exec".into()],
        );
    }
    let mut command = Command::new(real);
    command.args(args).env("PATH", env::join_paths(folders)?);
    Ok(command)
}
