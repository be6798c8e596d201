//! Waiting, with a limit, and with a line of progress whenever there is news.

use std::thread;
use std::time::{Duration, Instant};

use super::kubectl::Kubectl;
use super::object::Object;
use crate::diagnostics::{Problem, Result, escape_controls, listed};

const PAUSE: Duration = Duration::from_secs(1);
/// How long a deletion may take when the user has asked not to wait for the workloads.
const USUAL_LIMIT: Duration = Duration::from_secs(300);

pub struct Wait {
    start: Instant,
    limit: Duration,
    last_shown: String,
}

impl Wait {
    pub fn new(limit: Duration) -> Self {
        Self {
            start: Instant::now(),
            limit: if limit.is_zero() { USUAL_LIMIT } else { limit },
            last_shown: String::new(),
        }
    }

    /// Shows what is still awaited, and pauses. Returns false when the time is up.
    pub fn pause(&mut self, awaited: impl Iterator<Item = String>) -> bool {
        let progress = escape_controls(&listed(awaited, 5));
        if progress != self.last_shown {
            eprintln!("waiting for {progress}");
            self.last_shown = progress;
        }
        let has_time = self.start.elapsed() < self.limit;
        if has_time {
            thread::sleep(PAUSE);
        }
        has_time
    }

    /// The limit, as the user would write it.
    pub fn limit(&self) -> String {
        humantime::format_duration(self.limit).to_string()
    }
}

/// Waits until these very objects are gone. Another may take the name of one.
pub fn until_gone(kubectl: &Kubectl, objects: &[&Object], wait: &mut Wait) -> Result<()> {
    let mut left: Vec<Object> = objects.iter().copied().cloned().collect();
    loop {
        let mut found = kubectl.get(&Vec::from_iter(&left))?;
        found.retain(|live| left.iter().any(|old| old.uid() == live.uid()));
        left = found;
        if left.is_empty() {
            return Ok(());
        }
        if !wait.pause(left.iter().map(|object| format!("{object} to go"))) {
            return Err(still_there(&left, wait));
        }
    }
}

/// The error for objects whose deletion has taken too long.
pub fn still_there(objects: &[Object], wait: &Wait) -> Problem {
    let mut lines = String::new();
    for object in objects {
        let finalizers = object.list("/metadata/finalizers").iter();
        let names: Vec<_> = finalizers.filter_map(|name| name.as_str()).collect();
        lines += &match names.is_empty() {
            true => format!("{object}\n"),
            false => format!("{object} waits for {}\n", names.join(", ")),
        };
    }
    Problem::new(format!(
        "after {}, these are still being deleted",
        wait.limit()
    ))
    .quoting(&lines)
    .help("run this again, or give a longer --timeout")
}
