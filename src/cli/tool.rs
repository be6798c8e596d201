//! Starts kustomize, Helm or kubectl from PATH. No shell is involved.

use std::io::{ErrorKind, Write};
use std::process::{Command, Stdio};
use std::thread;

use anyhow::Context;

use crate::diagnostics::{Problem, Result};
use crate::runner::mask_passwords;

/// What a program has printed.
pub struct Answer {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Answer {
    /// The error for a program that has failed, with its own words.
    pub fn problem(&self, cause: impl Into<String>) -> Problem {
        Problem::new(cause).quoting(&mask_passwords(&self.stderr))
    }

    /// The answer, if the program has succeeded.
    pub fn or_fail(self, cause: impl Into<String>) -> Result<Self> {
        if self.succeeded {
            Ok(self)
        } else {
            Err(self.problem(cause))
        }
    }
}

/// Runs the program to its end, with `input` as its standard input.
pub fn run(command: &mut Command, input: &str) -> Result<Answer> {
    let name = command.get_program().display().to_string();
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = match command.spawn() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Err(Problem::new(format!("{name} is not on PATH")).help("install it"));
        }
        other => other.with_context(|| format!("{name} does not start"))?,
    };
    let stdin = child.stdin.take();
    let output = thread::scope(|scope| {
        // A program that does not read all of its input says why itself.
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        child.wait_with_output()
    });
    let output = output.with_context(|| format!("{name} gives no answer"))?;
    Ok(Answer {
        succeeded: output.status.success(),
        stdout: String::from_utf8(output.stdout)
            .with_context(|| format!("{name} prints no text"))?,
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    })
}
