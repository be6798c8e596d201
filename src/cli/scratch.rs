//! Temporary files, which are gone at the end even if the user interrupts the command.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use anyhow::Context;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use tempfile::TempDir;

use super::paths;
use crate::diagnostics::Result;

struct Signals {
    /// While this is set, a signal ends the program at once.
    may_end: Arc<AtomicBool>,
    /// The signal that has come while it was not set, or 0.
    waiting: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals {
        may_end: Arc::new(AtomicBool::new(true)),
        waiting: Arc::default(),
    };
    // SIGHUP is left alone, or `nohup` would no longer hold.
    for signal in [SIGINT, SIGTERM] {
        _ = flag::register_conditional_default(signal, Arc::clone(&signals.may_end));
        _ = flag::register_usize(signal, Arc::clone(&signals.waiting), signal as usize);
    }
    signals
});

/// While this lives, a signal to end the program waits.
pub struct Uninterrupted {
    is_outermost: bool,
}

impl Uninterrupted {
    pub fn begin() -> Self {
        Self {
            is_outermost: SIGNALS.may_end.swap(false, SeqCst),
        }
    }
}

impl Drop for Uninterrupted {
    fn drop(&mut self) {
        if !self.is_outermost {
            return;
        }
        SIGNALS.may_end.store(true, SeqCst);
        let signal = SIGNALS.waiting.load(SeqCst);
        if signal != 0 {
            _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}

/// A temporary folder.
pub struct Scratch {
    real_path: PathBuf,
    // Fields are dropped in order, so the folder is gone before a signal has its way.
    _folder: TempDir,
    _guard: Uninterrupted,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let guard = Uninterrupted::begin();
        let folder = TempDir::with_prefix("krmkit-").context("cannot make a temporary folder")?;
        Ok(Self {
            real_path: paths::real(folder.path())?,
            _folder: folder,
            _guard: guard,
        })
    }

    /// Its absolute path, with links resolved.
    pub fn path(&self) -> &Path {
        &self.real_path
    }
}
