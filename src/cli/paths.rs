//! Paths as the user and other programs get them.

use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::diagnostics::Result;

/// The absolute path, with links resolved.
pub fn real(path: &Path) -> Result<PathBuf> {
    let real = path.canonicalize();
    Ok(real.with_context(|| format!("{}: cannot be read", path.display()))?)
}

/// The way to a path from the working directory, with links resolved.
pub fn shown(path: &Path) -> String {
    let relative = match (real(path), real(Path::new("."))) {
        (Ok(path), Ok(here)) => pathdiff::diff_paths(path, here),
        _ => None,
    };
    match relative {
        Some(relative) if relative.as_os_str().is_empty() => ".".to_owned(),
        Some(relative) => relative.display().to_string(),
        None => path.display().to_string(),
    }
}

/// The path in a form that no program takes for a flag, a URL or a repository.
pub fn as_argument(path: &Path) -> PathBuf {
    if path.starts_with(".") || path.starts_with("..") {
        return path.to_owned();
    }
    Path::new(".").join(path)
}
