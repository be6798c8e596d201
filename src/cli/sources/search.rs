//! Finds the sources that paths stand for.

use std::path::{Path, PathBuf};

use anyhow::Context;
use ignore::WalkBuilder;
use indexmap::IndexSet;

use super::super::kustomize::{Kustomization, kustomization_in};
use super::super::paths;
use super::source::{CHART_FILE, Sort, Source};
use super::{chart, plain};
use crate::diagnostics::{Problem, Result};

/// The sources for one run of a function. A folder is built if it can be, and is its files if not.
pub fn named_by(operands: &[PathBuf]) -> Result<Vec<Source>> {
    let mut sources = IndexSet::new();
    for operand in operands {
        let path = resolved(operand)?;
        if !path.is_dir() {
            sources.insert(file(path));
        } else if let Some(source) = Source::in_folder(&path) {
            sources.insert(source);
        } else {
            sources.extend(files_of_plain_folder(&path)?);
        }
    }
    Ok(Vec::from_iter(sources))
}

/// The file that makes a folder a kustomization or a chart stands for that folder.
fn resolved(operand: &Path) -> Result<PathBuf> {
    // A shell's `<(command)` has no real path.
    if operand.exists() && !operand.is_file() && !operand.is_dir() {
        return Ok(operand.to_owned());
    }
    let path = paths::real(operand)?;
    match path.parent().and_then(Source::in_folder) {
        Some(source) if source.main_file() == path => Ok(source.path),
        _ => Ok(path),
    }
}

fn file(path: PathBuf) -> Source {
    Source {
        sort: Sort::File,
        path,
    }
}

/// Files that git ignores count here, as they do for kubectl: an output without them would be wrong.
fn files_of_plain_folder(folder: &Path) -> Result<Vec<Source>> {
    let mut files = Vec::new();
    for path in walk(folder, false)? {
        if let Some(source) = Source::in_folder(&path) {
            let cause = format!(
                "{}: is no folder of plain files, because it has {}",
                paths::shown(folder),
                paths::shown(&source.main_file())
            );
            return Err(Problem::new(cause).help("name the folder to build, or the files"));
        }
        if is_data_file(&path) && plain::holds_resources(&path)? {
            files.push(file(paths::real(&path)?));
        }
    }
    if files.is_empty() {
        return Err(nothing_in(&[folder.to_owned()]));
    }
    Ok(files)
}

fn is_data_file(path: &Path) -> bool {
    plain::is_data_file(path) && path.is_file()
}

/// The folder and all that is below it, in order. Hidden ones are left out, and no link to a folder is followed.
fn walk(folder: &Path, obeys_ignore_files: bool) -> Result<Vec<PathBuf>> {
    let is_in_repository = folder.ancestors().any(|above| above.join(".git").exists());
    let mut walker = WalkBuilder::new(folder);
    walker
        .standard_filters(obeys_ignore_files)
        .hidden(true)
        // The result must be the same on every machine, and in an archive of the repository.
        .git_global(false)
        .git_exclude(false)
        .require_git(is_in_repository)
        .sort_by_file_name(Ord::cmp);
    let mut found = Vec::new();
    for entry in walker.build() {
        let entry = entry.with_context(|| format!("{}: cannot be read", paths::shown(folder)))?;
        if !(entry.path_is_symlink() && entry.path().is_dir()) {
            found.push(entry.into_path());
        }
    }
    Ok(found)
}

/// The error for paths that have nothing to work on.
pub fn nothing_in(operands: &[PathBuf]) -> Problem {
    let names: Vec<_> = operands.iter().map(|path| paths::shown(path)).collect();
    Problem::new(format!("{}: no resources are there", names.join(", ")))
        .help("name a kustomization, a chart, or YAML or JSON manifests")
}

/// Refuses what `--write` cannot edit.
pub fn check_plain(sources: &[Source]) -> Result<()> {
    let Some(source) = sources.iter().find(|source| !source.path.is_file()) else {
        return Ok(());
    };
    let cause = format!(
        "{}: --write takes only plain files",
        paths::shown(&source.main_file())
    );
    Err(Problem::new(cause)
        .help("name the files to edit, or leave out --write to print the result"))
}

/// What `check` has found to look at.
#[derive(Default)]
pub struct Found {
    pub sources: Vec<Source>,
    /// The paths that the user has named, as the sources have them.
    pub named: Vec<PathBuf>,
    pub unreadable: Vec<Problem>,
}

/// Each kustomization and chart that nothing else uses, and the plain files outside all of them.
pub fn below(operands: &[PathBuf]) -> Result<Found> {
    let mut found = Found::default();
    let mut all = IndexSet::new();
    for operand in operands {
        let path = resolved(operand)?;
        if path.is_dir() {
            let inside = walk(&path, true)?;
            if !inside
                .iter()
                .any(|path| is_data_file(path) || kustomization_in(path).is_some())
            {
                found
                    .unreadable
                    .push(nothing_in(std::slice::from_ref(operand)));
            }
            all.extend(inside);
        } else {
            all.insert(path.clone());
        }
        found.named.push(path);
    }
    let folders: Vec<_> = all
        .iter()
        .filter_map(|path| Source::in_folder(path))
        .collect();
    let used = Used::by(&folders);
    for folder in &folders {
        if found.named.contains(&folder.path) || used.is_top(folder) {
            found.sources.push(folder.clone());
        }
    }
    let built: IndexSet<_> = folders.iter().map(|folder| folder.path.as_path()).collect();
    let mut files = IndexSet::new();
    for path in all.iter().filter(|path| !path.is_dir()) {
        if found.named.contains(path) {
            files.insert(file(path.clone()));
            continue;
        }
        if !is_data_file(path) || path.ancestors().any(|above| built.contains(above)) {
            continue;
        }
        let real = paths::real(path)?;
        if used.paths.contains(&real) || real.ancestors().any(|above| built.contains(above)) {
            continue;
        }
        match plain::holds_resources(path) {
            Ok(true) => _ = files.insert(file(real)),
            Ok(false) => {}
            Err(problem) => {
                let problem = problem.or_else("list it in a file `.ignore`, if it is a template");
                found.unreadable.push(problem);
            }
        }
    }
    found.sources.extend(files);
    Ok(found)
}

/// What is a part of some kustomization or chart, and so is checked with that.
#[derive(Default)]
struct Used {
    paths: IndexSet<PathBuf>,
    /// The folders whose charts are another's to render.
    chart_homes: Vec<PathBuf>,
}

impl Used {
    fn by(folders: &[Source]) -> Self {
        let mut used = Self::default();
        for folder in folders {
            if folder.path.join(CHART_FILE).is_file() {
                used.chart_homes.push(folder.path.join("charts"));
            }
            // One that cannot be read is a top, so that kustomize says what is wrong with it.
            let Ok(kustomization) = Kustomization::read(&folder.path) else {
                continue;
            };
            used.paths.extend(kustomization.local_paths());
            used.chart_homes.extend(kustomization.chart_home());
            if kustomization.is_component() {
                used.paths.insert(folder.path.clone());
            }
        }
        used
    }

    fn is_top(&self, folder: &Source) -> bool {
        if folder.sort == Sort::Chart {
            let is_anothers = self
                .chart_homes
                .iter()
                .any(|home| folder.path.starts_with(home));
            return !is_anothers && !chart::is_library(&folder.path);
        }
        // A chart's template may be called kustomization.yaml.
        let mut above = folder.path.ancestors();
        let is_template = above
            .any(|path| path.ends_with("templates") && path.with_file_name(CHART_FILE).is_file());
        !self.paths.contains(&folder.path) && !is_template
    }
}
