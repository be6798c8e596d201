//! The input of one run, with the source that each part of it came from.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;

use super::super::paths;
use super::super::write::Rewrite;
use super::joining::{self, Piece};
use super::source::{BuildOptions, Sort, Source};
use super::{chart, plain};
use crate::diagnostics::{Problem, Result};
use crate::runner::{Input, files};
use crate::yaml::Tree;

/// One source's share of the input.
pub(super) struct Part {
    pub source: Source,
    /// The file's text, or what kustomize or Helm has printed.
    pub text: Arc<String>,
    /// Empty if it is the whole input.
    pieces: Vec<Piece>,
}

#[derive(Default)]
pub struct Manifests {
    text: Arc<String>,
    /// Empty for standard input.
    pub(super) parts: Vec<Part>,
    has_resources: bool,
    pub(super) options: BuildOptions,
}

impl Manifests {
    /// A terminal gives no input. Only a generator gets this far with one.
    pub fn from_standard_input() -> Result<Self> {
        if io::stdin().is_terminal() {
            return Ok(Self::default());
        }
        Ok(Self {
            text: Arc::new(files::read_stdin()?),
            ..Self::default()
        })
    }

    /// Reads, builds or renders each source. A single one is the input just as it is.
    pub fn build(sources: Vec<Source>, options: &BuildOptions) -> Result<Self> {
        let mut manifests = Self {
            options: options.clone(),
            ..Self::default()
        };
        let is_single = sources.len() == 1;
        let mut stream = String::new();
        for source in sources {
            let tree = load(&source, options)?;
            manifests.has_resources |= tree.documents().any(plain::is_resource);
            let mut pieces = Vec::new();
            if !is_single {
                pieces = joining::append(&tree, &mut stream);
            }
            let text = tree.source();
            manifests.parts.push(Part {
                source,
                text,
                pieces,
            });
        }
        manifests.text = match &manifests.parts[..] {
            [only] => Arc::clone(&only.text),
            _ => Arc::new(stream),
        };
        Ok(manifests)
    }

    /// The input for a function.
    pub fn text(&self) -> Arc<String> {
        Arc::clone(&self.text)
    }

    pub fn has_resources(&self) -> bool {
        self.has_resources
    }

    /// Whether the text has breaks between its parts, which no user should see.
    pub fn is_joined(&self) -> bool {
        self.parts.len() > 1
    }

    /// The folder that was built, if the input is one kustomization or chart.
    pub fn top(&self) -> Option<String> {
        match &self.parts[..] {
            [only] if !only.source.is_plain() => Some(paths::shown(&only.source.path)),
            _ => None,
        }
    }

    /// The new text of each file that the function's output has changed.
    pub fn changed_files(&self, output: &str) -> Result<Vec<Rewrite>> {
        let mut edited = joining::split(output).into_iter().skip(1);
        let piece_count: usize = self.parts.iter().map(|part| part.pieces.len()).sum();
        if self.is_joined() && edited.len() != piece_count {
            return Err(
                Problem::new("the output cannot be split into its files again")
                    .help("edit one file at a time"),
            );
        }
        let mut rewrites = Vec::new();
        for part in &self.parts {
            let mut text = match part.pieces.first() {
                Some(first) => part.text[..first.own.start].to_owned(),
                None => output.to_owned(),
            };
            for (piece, edited) in part.pieces.iter().zip(&mut edited) {
                text += piece.restore(&part.text, edited);
            }
            if text != *part.text {
                let path = part.source.path.clone();
                rewrites.push(Rewrite { path, text });
            }
        }
        Ok(rewrites)
    }

    /// The index of the part that an offset of the input lies in, and the offset in that part's own text.
    pub(super) fn part_at(&self, offset: usize) -> Option<(usize, usize)> {
        if !self.is_joined() {
            return (!self.parts.is_empty()).then_some((0, offset));
        }
        let index = self
            .parts
            .partition_point(|part| part.pieces[0].start <= offset)
            .checked_sub(1)?;
        let piece = self.parts[index]
            .pieces
            .iter()
            .rfind(|piece| piece.start <= offset)?;
        Some((index, piece.own.start + offset - piece.start))
    }
}

fn load(source: &Source, options: &BuildOptions) -> Result<Tree> {
    let folder = PathBuf::from(paths::shown(&source.path));
    let built = match source.sort {
        Sort::File => return plain::read(&source.path),
        Sort::Kustomization => options.kustomize().build(&folder),
        Sort::Chart => chart::render(&folder, options),
    };
    let built = built.map_err(|mut problem| {
        problem
            .parts_mut()
            .file
            .get_or_insert(paths::shown(&source.main_file()));
        problem
    })?;
    // The functions' warnings are passed on. kustomize's own, of fields that it has renamed, are not about the app.
    for line in built
        .stderr
        .lines()
        .filter(|line| !line.starts_with("# Warning: "))
    {
        eprintln!("{line}");
    }
    let parsed = files::parse(Arc::new(built.stdout))
        .map(Input::from)
        .and_then(|input| {
            input.items_with_kinds()?;
            Ok(input.tree)
        });
    parsed.map_err(|problem| {
        let mut problem = problem
            .within("in what it builds")
            .in_file(paths::shown(&source.main_file()));
        problem.parts_mut().line = None;
        problem
    })
}
