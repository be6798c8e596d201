//! Look-ups in kubernetes.txt. Its lines are sorted, so it is searched where it lies and costs nothing at start-up.
//!
//! ```text
//! @Kind group/version Type namespaced|cluster
//! Type field shape [required]
//! ```
//!
//! A shape is a scalar's name, a `Type`, `[]shape` for a list or `{}shape` for a map.

use std::cell::RefCell;

use foldhash::HashMap;

const TABLE: &str = include_str!("kubernetes.txt");

/// The rest of each line that starts with `prefix`.
fn lines_after(prefix: String) -> impl Iterator<Item = &'static str> {
    thread_local! {
        /// A run asks for the same few fields again and again.
        static STARTS: RefCell<HashMap<String, usize>> = RefCell::default();
    }
    let start = STARTS.with_borrow_mut(|starts| match starts.get(&prefix) {
        Some(start) => *start,
        None => *starts
            .entry(prefix.clone())
            .or_insert(first_line_from(&prefix)),
    });
    TABLE[start..]
        .lines()
        .map_while(move |line| line.strip_prefix(&prefix))
}

/// Where the first line starts that is not less than `prefix`.
fn first_line_from(prefix: &str) -> usize {
    let table = TABLE.as_bytes();
    let mut low = 0;
    let mut high = TABLE.len();
    while low < high {
        let middle = (low + high) / 2;
        let start = memchr::memrchr(b'\n', &table[..middle]).map_or(0, |found| found + 1);
        if &table[start..] < prefix.as_bytes() {
            low = memchr::memchr(b'\n', &table[middle..])
                .map_or(table.len(), |found| middle + found + 1);
        } else {
            high = start;
        }
    }
    low
}

/// A kind's type, and whether it is namespaced. A version that is no longer served takes after one that is, and
/// with no apiVersion at all the kind alone decides.
pub fn kind(group: &str, version: &str, kind: &str) -> Option<(&'static str, bool)> {
    let first = |version: &str, end: &str| {
        lines_after(["@", kind, " ", group, "/", version, end].concat()).next()
    };
    let mut words = first(version, " ")
        .or_else(|| first("", ""))
        .or_else(|| {
            if version.is_empty() {
                lines_after(format!("@{kind} ")).next()
            } else {
                None
            }
        })?
        .rsplit(' ');
    let is_namespaced = words.next()? == "namespaced";
    Some((words.next()?, is_namespaced))
}

pub fn field(type_name: &str, field: &str) -> Option<&'static str> {
    lines_after([type_name, " ", field, " "].concat())
        .next()?
        .split(' ')
        .next()
}

/// Each field's name, and whether it is required.
pub fn fields(type_name: &str) -> impl Iterator<Item = (&'static str, bool)> + use<> {
    lines_after(format!("{type_name} "))
        .filter_map(|line| Some((line.split(' ').next()?, line.ends_with(" required"))))
}
