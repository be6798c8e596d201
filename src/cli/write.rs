//! `--write`: replaces all of the files or none.

use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::NamedTempFile;

use super::paths;
use super::scratch::Uninterrupted;
use crate::diagnostics::{Problem, Result};

/// A file's new text.
pub struct Rewrite {
    /// With links resolved, so that a link stays one.
    pub path: PathBuf,
    pub text: String,
}

/// Every new text is on disk beside its file, with a copy of the old one, before the first file is replaced.
pub fn all_or_none(rewrites: &[Rewrite]) -> Result<()> {
    let _guard = Uninterrupted::begin();
    let mut news = Vec::new();
    let mut backups = Vec::new();
    for Rewrite { path, text } in rewrites {
        let old = fs::read(path).with_context(|| failure(path))?;
        // Each is closed at once, since a process may have only so many files open.
        backups.push(
            beside(path, &old)
                .with_context(|| failure(path))?
                .into_temp_path(),
        );
        news.push(
            beside(path, text.as_bytes())
                .with_context(|| failure(path))?
                .into_temp_path(),
        );
    }
    for (done, new) in news.into_iter().enumerate() {
        let path = &rewrites[done].path;
        let Err(error) = new.persist(path) else {
            continue;
        };
        for (backup, rewrite) in backups.into_iter().zip(&rewrites[..done]) {
            if let Err(mut error) = backup.persist(&rewrite.path) {
                error.path.disable_cleanup(true);
                let place = error.path.display();
                eprintln!(
                    "the old text of {} is in {place}",
                    paths::shown(&rewrite.path)
                );
            }
        }
        return Err(Problem::new(format!("{}: {}", failure(path), error.error)));
    }
    Ok(())
}

fn failure(path: &Path) -> String {
    format!(
        "{}: cannot be written, so no file has changed",
        paths::shown(path)
    )
}

/// A temporary file in the folder of `path`, with that file's mode and owner.
fn beside(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let metadata = fs::metadata(path)?;
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(content)?;
    // Only root may give a file away. For anyone else it is theirs, as after an editor's save.
    _ = fchown(&file, Some(metadata.uid()), Some(metadata.gid()));
    file.as_file().set_permissions(metadata.permissions())?;
    file.as_file().sync_all()?;
    Ok(file)
}
