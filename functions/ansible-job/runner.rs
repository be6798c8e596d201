//! What ansible-runner is told: its command line, and the variables from which its files are written.

use super::config::Spec;
use crate::diagnostics::{Problem, Result};
use crate::yaml::{Kind, Value, scalar};

/// Each variable from which a file is written, with the shell's redirection to it.
const FILES: [(&str, &str); 4] = [
    ("RUNNER_PLAYBOOK", "> /runner/project/playbook.yaml"),
    ("RUNNER_EXTRA_VARS", "> /runner/env/extravars"),
    ("RUNNER_CMDLINE", ">> /runner/env/cmdline"),
    ("RUNNER_INVENTORY", "> /runner/inventory/inventory.yaml"),
];

/// Kubernetes turns `$$` into `$` and expands `$(NAME)`. Other dollars stay single, so `${TAG}` still reaches
/// krm-interpolate.
pub fn escaped(text: &str) -> String {
    let next = text.chars().skip(1).map(Some).chain([None]);
    text.chars()
        .zip(next)
        .flat_map(|(c, next)| {
            std::iter::repeat_n(
                c,
                1 + usize::from(c == '$' && matches!(next, Some('$' | '('))),
            )
        })
        .collect()
}

pub fn args(spec: &Spec, ident: &str) -> Result<Vec<String>> {
    let choices = [
        ("-p", spec.playbook.as_str()),
        (
            "-p",
            if spec.playbook_contents.is_empty() {
                ""
            } else {
                "playbook.yaml"
            },
        ),
        ("-r", &spec.role),
    ];
    let mut args = match choices
        .into_iter()
        .filter(|(_, what)| !what.is_empty())
        .collect::<Vec<_>>()[..]
    {
        [] | [_] if !spec.args.is_empty() => spec.args.clone(),
        [(flag, what)] => ["ansible-runner", "run", "/runner", flag, &escaped(what)]
            .map(str::to_owned)
            .to_vec(),
        [] => {
            return Err(Problem::new("there is nothing to run")
                .help("give one of `playbook`, `playbookContents` and `role`, or `args`"));
        }
        _ => {
            return Err(Problem::new(
                "only one of `playbook`, `playbookContents` and `role` can run",
            )
            .help("leave out the others"));
        }
    };
    if !args
        .iter()
        .any(|arg| arg.starts_with("-i") || arg == "--ident" || arg.starts_with("--ident="))
    {
        args.extend(["-i", ident].map(str::to_owned));
    }
    Ok(args)
}

/// Each with the key that it comes from. They are not yet escaped.
pub fn variables(spec: &Spec) -> Result<Vec<(&'static str, &'static str, String)>> {
    let all = [
        ("RUNNER_ROLE", "role", spec.role.clone()),
        (
            "RUNNER_PLAYBOOK",
            "playbookContents",
            without_marker(&spec.playbook_contents),
        ),
        ("RUNNER_CMDLINE", "cmdLine", spec.cmd_line.clone()),
        ("RUNNER_EXTRA_VARS", "extraVars", extra_vars(spec)?),
    ];
    Ok(all
        .into_iter()
        .filter(|(.., value)| !value.is_empty())
        .collect())
}

/// The entrypoint writes a `---` of its own, and a second one would start a second document.
fn without_marker(playbook: &str) -> String {
    let playbook = playbook.trim_start_matches('\u{feff}');
    let (preamble, rest) = playbook.split_at(
        playbook
            .split_inclusive('\n')
            .take_while(|line| {
                line.trim().is_empty()
                    || line.trim_start().starts_with('#')
                    || line.starts_with("%YAML")
            })
            .map(str::len)
            .sum(),
    );
    match rest
        .strip_prefix("---")
        .filter(|after| after.chars().next().is_none_or(char::is_whitespace))
    {
        Some(after) => {
            let after = after.trim_start_matches([' ', '\t', '\r']);
            preamble
                .split_inclusive('\n')
                .filter(|line| !line.starts_with('%'))
                .chain([after.strip_prefix('\n').unwrap_or(after)])
                .collect()
        }
        None => playbook.to_owned(),
    }
}

/// One line for each key, in order, with a JSON value.
fn extra_vars(spec: &Spec) -> Result<String> {
    let mut vars: Vec<_> = spec.extra_vars.iter().collect();
    vars.sort_by_key(|(key, _)| *key);
    vars.into_iter()
        .map(|(key, value)| {
            let key = if scalar::is_plain_safe(key, false) {
                key.clone()
            } else {
                scalar::double_quoted(key)
            };
            Ok(format!(
                "{key}: {}\n",
                value
                    .clone()
                    .map_scalars(&mut |kind, text| Ok(for_ansible(kind, text)))?
                    .to_json()
            ))
        })
        .collect()
}

/// What would not survive as a number or a boolean, such as `0755`, `1.10` or `no`, is taken as it was typed.
fn for_ansible(kind: Kind, text: String) -> Value {
    let number = serde_json::from_str::<f64>(&text).ok();
    match (kind, text.split_once(['e', 'E'])) {
        (Kind::Null, _) => Value::null(),
        (Kind::Bool, _) => scalar::strict_boolean(&text).map_or_else(|| text.into(), Value::from),
        (Kind::Int, _) if number.is_some() => Value::Scalar(kind, text),
        // YAML 1.1 wants a dot and a sign in a number that has an exponent.
        (Kind::Float, Some((digits, exponent))) if number.is_some() => {
            let dot = if digits.contains('.') { "" } else { ".0" };
            let sign = if exponent.starts_with(['+', '-']) {
                ""
            } else {
                "+"
            };
            Value::Scalar(kind, format!("{digits}{dot}e{sign}{exponent}"))
        }
        (Kind::Float, None)
            if number.is_some()
                && (!text.ends_with('0') || text.ends_with(".0") || !text.contains('.')) =>
        {
            Value::Scalar(kind, text)
        }
        _ => text.into(),
    }
}

/// Does what the OpenStack image's entrypoint does. The values reach the shell only as variables, never as its text.
pub fn stock_command(is_set: impl Fn(&str) -> bool) -> Vec<String> {
    let mut script = "set -e\n".to_owned();
    for (name, redirection) in FILES.into_iter().filter(|(name, _)| is_set(name)) {
        let folder = redirection
            .trim_start_matches(['>', ' '])
            .rsplit_once('/')
            .map_or("", |(folder, _)| folder);
        script +=
            &format!("mkdir -p {folder}\nprintf '%s\\n' \"${name}\" {redirection}\nunset {name}\n");
    }
    ["sh", "-c", &(script + "exec \"$@\"\n"), "sh"]
        .map(str::to_owned)
        .to_vec()
}
