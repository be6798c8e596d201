//! The limit on objects with one identity. A mention reaches them all, so the work is the product of the two counts.

use foldhash::HashMap;

use crate::diagnostics::{Problem, Result};
use crate::resource::Resources;

const MAX_REPEATS: usize = 1000;

/// Refuses an input that has one object more often than any cluster could use.
pub fn check_repeats(resources: &Resources) -> Result<()> {
    let mut counts = HashMap::default();
    for item in resources.iter() {
        let name = item.name();
        let identity = (item.api_version(), item.kind(), item.namespace(), name);
        let count = counts.entry(identity).or_insert(0);
        *count += 1;
        if *count > MAX_REPEATS && !name.is_empty() {
            let cause =
                format!("the input has this object more often than the limit of {MAX_REPEATS}");
            let help = "give each its own name or namespace, or split the input";
            return Err(item.blame(Problem::too_large(cause).help(help)));
        }
    }
    Ok(())
}
