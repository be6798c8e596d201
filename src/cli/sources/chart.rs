//! Renders a chart with the user's Helm, and finds the template that a line of the output came from.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use super::super::{paths, tool};
use super::lines::{Place, SourceFiles};
use super::source::{BuildOptions, CHART_FILE};
use crate::diagnostics::Result;
use crate::resource::types::builtin;
use crate::runner::files;
use crate::yaml::{Node, Value, line_end, line_start};

/// Helm starts each template's output with this, and the template's path.
const SOURCE_MARK: &str = "\n# Source: ";

pub fn render(folder: &Path, options: &BuildOptions) -> Result<tool::Answer> {
    let mut helm = Command::new("helm");
    helm.args(["template", "--include-crds"]);
    // With no cluster Helm knows no kinds, and a chart that asks for one would pick a version that is gone.
    helm.arg(format!(
        "--api-versions={}",
        builtin::api_versions_with_kinds().join(",")
    ));
    for file in &options.values {
        // Helm reads the flag's value as a line of CSV.
        let name = paths::as_argument(file).display().to_string();
        helm.arg(format!("--values=\"{}\"", name.replace('"', "\"\"")));
    }
    // Otherwise the namespace would be that of whichever kubectl context the machine has.
    let namespace = options.release_namespace.as_deref().unwrap_or("default");
    helm.arg(format!("--namespace={namespace}"));
    helm.arg("--")
        .args(&options.release)
        .arg(paths::as_argument(folder));
    tool::run(&mut helm, "")?.or_fail(format!("{}: Helm cannot render it", folder.display()))
}

fn description(folder: &Path) -> Option<Value> {
    let tree = files::read_tree(&folder.join(CHART_FILE)).ok()?;
    tree.documents().next().map(|root: Node<'_>| root.into())
}

/// Whether the chart only lends its templates to others.
pub fn is_library(folder: &Path) -> bool {
    description(folder).is_some_and(|chart| chart.text_at(&["type"]) == "library")
}

/// The template for an offset in Helm's output, with the line if the template has it word for word.
pub fn place(folder: &Path, output: &str, offset: usize, files: &mut SourceFiles) -> Option<Place> {
    let mark = output[..offset].rfind(SOURCE_MARK)?;
    let name = output[mark + SOURCE_MARK.len()..].lines().next()?;
    let template = template_file(folder, name.split_once('/')?.1);
    let text = Arc::new(files::read_file(&template).ok()?);
    let line = output[line_start(output, offset)..line_end(output, offset)].trim();
    let of_template = output
        .split(SOURCE_MARK)
        .filter(|part| part.lines().next() == Some(name));
    let count = of_template
        .flat_map(str::lines)
        .filter(|other| other.trim() == line)
        .count();
    match only_line_with(&text, line) {
        Some(at) if count == 1 => Some(files.place_in(&template, &text, at)),
        _ => Some(Place::whole_file(&template)),
    }
}

/// Where the text has these words, if it has them as exactly one line.
fn only_line_with(text: &str, words: &str) -> Option<usize> {
    let starts = text.match_indices(words).map(|(at, _)| at);
    let mut whole =
        starts.filter(|at| text[line_start(text, *at)..line_end(text, *at)].trim() == words);
    let first = whole.next()?;
    whole.next().is_none().then_some(first)
}

/// The file for a path within a chart. For a subchart that is an archive, it is the Chart.yaml that asks for that.
fn template_file(folder: &Path, path: &str) -> PathBuf {
    let Some((alias, rest)) = path
        .strip_prefix("charts/")
        .and_then(|path| path.split_once('/'))
    else {
        return folder.join(path);
    };
    match subchart(folder, alias) {
        Some(subchart) => template_file(&subchart, rest),
        None => folder.join(CHART_FILE),
    }
}

/// Helm knows a subchart by its alias or its name, and neither need be its folder's.
fn subchart(folder: &Path, alias: &str) -> Option<PathBuf> {
    let chart = description(folder)?;
    let dependencies = chart
        .get("dependencies")
        .map(Value::elements)
        .unwrap_or_default();
    let aliased = dependencies
        .iter()
        .find(|entry| entry.text_at(&["alias"]) == alias);
    let name = aliased.map_or(alias, |entry| entry.text_at(&["name"]));
    let entries = folder.join("charts").read_dir().ok()?;
    let mut folders = entries.flatten().map(|entry| entry.path());
    folders.find(|path| description(path).is_some_and(|chart| chart.text_at(&["name"]) == name))
}
