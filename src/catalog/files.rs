//! The data files that are built into the binary, read one entry at a time.

use std::sync::{LazyLock, OnceLock};

use super::entry::Entry;

const FILES: &[&str] = include!(concat!(env!("OUT_DIR"), "/catalog_files.rs"));
const ENTRY_START: &str = "\n- in: ";

/// Parsing the whole catalog would cost more than a small run does. So each entry starts with a line that has its
/// kinds, and is parsed when one of those is first asked for.
struct LazyEntry {
    text: &'static str,
    /// The first line of the text.
    kinds: &'static str,
    parsed: OnceLock<Entry>,
}

static ENTRIES: LazyLock<Vec<LazyEntry>> = LazyLock::new(|| {
    let mut entries = Vec::new();
    for file in FILES {
        let mut starts = memchr::memmem::find_iter(file.as_bytes(), ENTRY_START).peekable();
        while let Some(start) = starts.next() {
            let end = starts.peek().copied().unwrap_or(file.len());
            let text = &file[start + 1..end];
            entries.push(LazyEntry {
                text,
                kinds: text.lines().next().unwrap_or(""),
                parsed: OnceLock::new(),
            });
        }
    }
    entries
});

impl LazyEntry {
    fn may_be_for(&self, kind: &str) -> bool {
        let line = self.kinds;
        line.contains('*')
            || line.contains(kind)
                && line
                    .split(|c: char| !c.is_alphanumeric())
                    .any(|word| word == kind)
    }

    /// A test parses every entry, so no user meets the panic.
    fn get(&self) -> &Entry {
        self.parsed
            .get_or_init(|| match serde_yaml::from_str::<[Entry; 1]>(self.text) {
                Ok([entry]) => entry,
                Err(error) => panic!("the catalog has a mistake: {error}\n{}", self.text),
            })
    }
}

/// Every entry of every project.
pub fn all_entries() -> impl Iterator<Item = &'static Entry> {
    ENTRIES.iter().map(LazyEntry::get)
}

/// Whether some entry is about a kind of this name, in any group.
pub fn knows_kind(kind: &str) -> bool {
    let mut entries = ENTRIES
        .iter()
        .filter(|lazy| lazy.may_be_for(kind))
        .map(LazyEntry::get);
    kind.starts_with(char::is_uppercase)
        && entries.any(|entry| entry.kinds.0.iter().any(|name| name.kind == kind))
}

/// The entries for a kind or, with no group, for a part.
pub(super) fn entries_for(group: Option<&str>, kind: &str) -> Vec<&'static Entry> {
    let mut entries = Vec::new();
    for lazy in ENTRIES.iter().filter(|lazy| lazy.may_be_for(kind)) {
        let entry = lazy.get();
        let is_for_it = match group {
            Some(group) => entry.kinds.has(group, kind) && !kind.starts_with(char::is_lowercase),
            None => entry.kinds.0.iter().any(|name| name.kind == kind),
        };
        if is_for_it {
            entries.push(entry);
        }
    }
    entries
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_entry_by_entry_finds_all_that_the_files_have() {
        let whole: usize = FILES
            .iter()
            .map(|file| serde_yaml::from_str::<Vec<Entry>>(file).unwrap().len())
            .sum();
        assert_eq!(all_entries().count(), whole);
        for lazy in ENTRIES.iter() {
            for name in lazy.get().kinds.0.iter().filter(|name| name.kind != "*") {
                assert!(
                    lazy.may_be_for(&name.kind),
                    "{} is not spelled out in: {}",
                    name.kind,
                    lazy.text
                );
            }
        }
    }

    #[test]
    fn each_part_that_is_included_exists() {
        for include in all_entries().flat_map(|entry| &entry.includes) {
            assert!(
                !entries_for(None, &include.part).is_empty(),
                "{}",
                include.part
            );
        }
    }
}
