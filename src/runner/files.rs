//! Reading text, within the limit on size.

use std::collections::BTreeMap;
use std::fs::{DirEntry, File};
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, bail, ensure};
use encoding_rs::UTF_8;

use crate::diagnostics::{Problem, Result};
use crate::embedded::Format;
use crate::variables::SearchResult;
use crate::yaml::{MAX_INPUT, Tree, Value};

const UNREADABLE: &str = "cannot be read";
const NO_FILES: &str =
    "a container sees no files: mount the file below /mnt, or put its entries inline in the config";

pub fn read_stdin() -> Result<String> {
    let stdin = io::stdin().as_fd().try_clone_to_owned().map(File::from);
    read_text(stdin)
        .context("standard input")
        .map_err(Problem::from)
}

/// The text of a file. A pipe, such as a shell's `<(command)`, can be read only once, and the krmkit command may run
/// a function several times. So a pipe's text is kept.
pub fn read_file(path: &Path) -> Result<String> {
    static PIPES: Mutex<BTreeMap<PathBuf, String>> = Mutex::new(BTreeMap::new());
    let mut pipes = PIPES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(text) = pipes.get(path) {
        return Ok(text.clone());
    }
    let text = read_text(File::open(path))
        .map_err(|error| Problem::from(error).in_file(path.display()))?;
    if !path.is_file() {
        pipes.insert(path.to_owned(), text.clone());
    }
    Ok(text)
}

/// The documents of a YAML or JSON file.
pub fn read_tree(path: &Path) -> Result<Tree> {
    parse(Arc::new(read_file(path)?)).map_err(|problem| problem.in_file(path.display()))
}

/// The documents of a text.
pub fn parse(text: Arc<String>) -> Result<Tree> {
    Tree::parse(Arc::clone(&text)).map_err(|error| {
        let has_placeholder = text.lines().nth(error.line.saturating_sub(1)).is_some_and(|line| line.contains("${"));
        let help = "a placeholder must be YAML before it is expanded, so quote it inside […] and {…}: [\"${NAME}\"]";
        if has_placeholder && error.subject.is_none() { Problem::from(error).help(help) } else { error.into() }
    })
}

fn read_text(file: io::Result<File>) -> anyhow::Result<String> {
    const TOO_LARGE: &str = "larger than the limit of 1 GiB; split the input";
    let file = file.context(UNREADABLE)?;
    let size = file.metadata().context(UNREADABLE)?.len();
    ensure!(size <= MAX_INPUT as u64, TOO_LARGE);
    let mut bytes = Vec::new();
    bytes.try_reserve(size as usize + 1).context(UNREADABLE)?;
    file.take(MAX_INPUT as u64 + 1)
        .read_to_end(&mut bytes)
        .context(UNREADABLE)?;
    ensure!(bytes.len() <= MAX_INPUT, TOO_LARGE);
    // This reads UTF-16 too, if it has a BOM.
    let (text, encoding, is_broken) = UTF_8.decode(&bytes);
    if is_broken {
        let line = text
            .split(char::REPLACEMENT_CHARACTER)
            .next()
            .unwrap_or_default()
            .matches('\n')
            .count()
            + 1;
        bail!(
            "line {line}: not valid {}; save the file as UTF-8",
            encoding.name()
        );
    }
    // UTF-8 is not copied, and keeps its BOM.
    Ok(if encoding == UTF_8 {
        String::from_utf8(bytes)?
    } else {
        text.into_owned()
    })
}

/// A config may come from a remote base, so a file that it names must lie below the working directory.
fn check_local(name: &Path) -> Result<()> {
    let real = |path: &Path| {
        let real = path
            .canonicalize()
            .context(format!("{}: {UNREADABLE}", name.display()));
        real.map_err(|error| Problem::from(error).help(NO_FILES))
    };
    if real(name)?.starts_with(real(Path::new("."))?) {
        return Ok(());
    }
    Err(Problem::new(format!(
        "{}: is not below the working directory",
        name.display()
    ))
    .help("move it there, or put its entries inline"))
}

/// The documents of a file that a config names.
pub fn read_local_tree(name: &str) -> Result<Tree> {
    check_local(Path::new(name))?;
    read_tree(Path::new(name))
}

/// The text of such a file, if there is one.
pub fn read_local_text(name: &str) -> Result<SearchResult<String>> {
    if Path::new(name).try_exists().is_ok_and(|exists| !exists) {
        return Ok(SearchResult::Absent(
            Problem::new(format!("{name}: there is no such file")).help(NO_FILES),
        ));
    }
    check_local(Path::new(name))?;
    read_file(Path::new(name)).map(SearchResult::Found)
}

/// Adds to `trees` the file at `path` or, for a folder, each YAML and JSON file in and below it. Only those that have
/// `word` in their text are parsed, so that a template or a binary file beside them does no harm.
pub fn read_local_trees(path: &Path, word: &str, trees: &mut Vec<Tree>) -> Result<()> {
    check_local(path)?;
    let unreadable = || format!("{}: {UNREADABLE}", path.display());
    if !path.is_dir() {
        let bytes = std::fs::read(path).with_context(unreadable)?;
        if UTF_8.decode(&bytes).0.contains(word) {
            trees.push(read_tree(path)?);
        }
        return Ok(());
    }
    let entries: io::Result<Vec<_>> = path.read_dir().and_then(Iterator::collect);
    let mut paths: Vec<_> = entries
        .with_context(unreadable)?
        .iter()
        .map(DirEntry::path)
        .collect();
    paths.sort();
    for path in paths {
        let is_data = matches!(
            Format::named_by(&path.to_string_lossy()),
            Some(Format::Yaml | Format::Json)
        );
        let is_wanted = if path.is_dir() {
            !path.is_symlink()
        } else {
            is_data
        };
        if is_wanted {
            read_local_trees(&path, word, trees)?;
        }
    }
    Ok(())
}

/// The one document of such a file.
pub fn read_local_document(name: &str) -> Result<Value> {
    match read_local_tree(name)?.documents().collect::<Vec<_>>()[..] {
        [document] => Ok(document.into()),
        ref other => Err(Problem::new(format!(
            "{name}: must hold one document, not {}",
            other.len()
        ))),
    }
}
