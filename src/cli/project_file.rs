//! `.krmkit.yaml`: a stream of configs, from which each subcommand takes its kind's.

use std::path::Path;

use super::arguments::Request;
use super::functions;
use crate::diagnostics::{Problem, Result, nearest};
use crate::runner::files;
use crate::yaml::{Node, Tree};

const NAME: &str = ".krmkit.yaml";

/// Gives the request that file, or takes its `--config` for such a stream if that has several configs.
pub fn choose(request: &mut Request) -> Result<()> {
    let arguments = &mut request.arguments;
    let path = match &arguments.file {
        None if Path::new(NAME).exists() => NAME.into(),
        Some(path) if request.function.name != "pipeline" => path.clone(),
        _ => return Ok(()),
    };
    let tree = files::read_tree(&path)?;
    if arguments.file.is_some() {
        let kinds = &request.function.kinds;
        let has_own = configs(&tree).any(|config| kinds.contains(&config.text_at(&["kind"])));
        if configs(&tree).count() < 2 || !has_own {
            return Ok(());
        }
    }
    for config in configs(&tree) {
        check_kind(config).map_err(|problem| problem.in_file(path.display()))?;
    }
    arguments.file = None;
    arguments.project_file = Some(path);
    Ok(())
}

fn configs(tree: &Tree) -> impl Iterator<Item = Node<'_>> {
    tree.documents().filter(|root| !root.is_blank())
}

/// A config with a mistyped kind would be passed over in silence.
fn check_kind(config: Node<'_>) -> Result<()> {
    let kind = config.text_at(&["kind"]);
    if functions::for_kind(kind).is_some() {
        return Ok(());
    }
    let kinds = functions::all().map(|function| function.kinds[0]);
    let help = match nearest(kind, kinds) {
        Some(near) => format!("did you mean {near}?"),
        None => format!("give it one of the kinds {}", kinds.join(", ")),
    };
    let line = config.line();
    let cause = format!("line {line}: no function takes this config's kind");
    Err(Problem::new(cause).on_line(line).help(help))
}
