//! One thing that gives manifests, and the options for building it.

use std::path::{Path, PathBuf};

use super::super::kustomize::{Kustomize, kustomization_in};
use crate::diagnostics::{Problem, Result};

/// The file that makes a folder a chart.
pub const CHART_FILE: &str = "Chart.yaml";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sort {
    File,
    Kustomization,
    Chart,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Source {
    pub sort: Sort,
    /// The file or the folder, with links resolved.
    pub path: PathBuf,
}

impl Source {
    /// The kustomization or the chart in a folder. A kustomization may build the chart beside it, so it wins.
    pub fn in_folder(folder: &Path) -> Option<Self> {
        let sort = if kustomization_in(folder).is_some() {
            Sort::Kustomization
        } else if folder.join(CHART_FILE).is_file() {
            Sort::Chart
        } else {
            return None;
        };
        Some(Self {
            sort,
            path: folder.to_owned(),
        })
    }

    pub fn is_plain(&self) -> bool {
        self.sort == Sort::File
    }

    /// The file that stands for it in a message.
    pub fn main_file(&self) -> PathBuf {
        match self.sort {
            Sort::File => self.path.clone(),
            Sort::Kustomization => kustomization_in(&self.path).unwrap_or(self.path.clone()),
            Sort::Chart => self.path.join(CHART_FILE),
        }
    }
}

/// What the command line says to kustomize and Helm.
#[derive(Clone, Default)]
pub struct BuildOptions {
    pub enables_exec: bool,
    pub load_restrictor: Option<String>,
    pub values: Vec<PathBuf>,
    pub release: Option<String>,
    pub release_namespace: Option<String>,
}

impl BuildOptions {
    /// The user's kustomize, with those of the options that are for it.
    pub fn kustomize(&self) -> Kustomize {
        Kustomize::new(self.enables_exec, self.load_restrictor.clone())
    }

    /// Values that reach no chart would be lost in silence.
    pub fn check_use(&self, sources: &[Source]) -> Result<()> {
        let is_for_helm =
            !self.values.is_empty() || self.release.is_some() || self.release_namespace.is_some();
        if is_for_helm && !sources.iter().any(|source| source.sort == Sort::Chart) {
            let cause = "--values, --release and --release-namespace are for a chart, and the input has none";
            return Err(Problem::new(cause).help("name the chart's folder"));
        }
        Ok(())
    }
}
