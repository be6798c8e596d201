//! The ranges of the source that go when a node is removed. They leave the comments on other lines alone.

use std::ops::Range;

use super::slots::{Style, flag};
use super::{Node, Tree, lines};

/// The line between two files that are read as one stream. No cut takes it, so the stream can be split there again.
pub const FILE_BREAK: &str = "--- # krmkit: the next file\n";

/// A member of a collection that has text in the source.
struct Member {
    /// From its key or dash to the end of its value.
    range: Range<usize>,
    is_removed: bool,
    /// The comma after it, in a flow collection.
    comma: Option<usize>,
}

/// `first` is where the first member starts.
fn members(collection: Node<'_>, first: usize) -> Vec<Member> {
    let source = collection.tree.source.as_str();
    let mut members = Vec::new();
    let mut start = first;
    for node in collection
        .linked()
        .filter(|node| !node.has(flag::ADDED | flag::INHERITED))
    {
        let end = node.span().end;
        let next = lines::next_token(source, end);
        let comma = source[next..].starts_with(',').then_some(next);
        // What stands above a resource's first key is about the resource, and outside its text.
        let is_first_key =
            members.is_empty() && (collection.has(flag::ITEM) || collection.parent().is_none());
        if collection.style() == Style::Block && !is_first_key {
            start = with_own_comment(node, start);
        }
        members.push(Member {
            range: start..end,
            is_removed: node.has(flag::REMOVED),
            comma,
        });
        start = comma.map_or(next, |comma| lines::next_token(source, comma + 1));
    }
    members
}

/// Where the text starts that goes with a removed node, which itself starts at `start`.
fn with_own_comment(node: Node<'_>, start: usize) -> usize {
    let source = node.tree.source.as_str();
    if !node.tree.taking_comments.contains(&node.id()) {
        return start;
    }
    let comment = lines::comments_above(source, start);
    // An element that is commented out is not about the next one.
    let mut texts = source[comment..start]
        .lines()
        .map(|line| line.trim_start_matches([' ', '#']));
    if texts.any(|text| text.starts_with("- ")) {
        start
    } else {
        comment
    }
}

fn past(source: &str, at: usize, blanks: &[char]) -> usize {
    source.len() - source[at..].trim_start_matches(blanks).len()
}

fn starts_line(source: &str, at: usize) -> bool {
    source[lines::line_start(source, at)..at]
        .trim_start_matches([' ', '\u{feff}'])
        .is_empty()
}

/// The whole lines of `range`, with the line break before them.
fn whole_lines(source: &str, range: &Range<usize>) -> Range<usize> {
    let before = &source[..lines::line_start(source, range.start)];
    let before = before.strip_suffix('\n').unwrap_or(before);
    before.strip_suffix('\r').unwrap_or(before).len()..lines::line_end(source, range.end)
}

/// The cuts in a block collection of which some member stays.
pub(super) fn in_block(collection: Node<'_>) -> Vec<Range<usize>> {
    let source = collection.tree.source.as_str();
    let mut cuts = Vec::new();
    let mut follows_kept = false;
    for Member {
        range, is_removed, ..
    } in members(collection, collection.span().start)
    {
        if !is_removed {
            follows_kept = true;
        } else if follows_kept {
            cuts.push(whole_lines(source, &range));
        } else {
            // The first member may share its line with a dash, so whatever comes next moves up into its place.
            cuts.push(
                range.start
                    ..past(
                        source,
                        lines::line_end(source, range.end),
                        &[' ', '\t', '\r', '\n'],
                    ),
            );
        }
    }
    cuts
}

/// The cuts in a block collection of which no member stays. The first has no line break, so new text can take its place.
pub(super) fn of_whole_block(collection: Node<'_>) -> Vec<Range<usize>> {
    let source = collection.tree.source.as_str();
    let mut cuts = Vec::new();
    for Member { range, .. } in members(collection, collection.span().start) {
        if cuts.is_empty() {
            cuts.push(range.start..lines::line_end(source, range.end));
        } else {
            cuts.push(whole_lines(source, &range));
        }
    }
    cuts
}

/// The cut that takes out the line or lines of `range` altogether, if it starts a line.
pub(super) fn with_line_break(source: &str, range: &Range<usize>) -> Option<Range<usize>> {
    starts_line(source, range.start).then(|| whole_lines(source, range))
}

/// The cuts in a flow collection. One comma goes with each member.
pub(super) fn in_flow(collection: Node<'_>) -> Vec<Range<usize>> {
    let source = collection.tree.source.as_str();
    let members = members(
        collection,
        lines::next_token(source, collection.span().start + 1),
    );
    let last_kept = members.iter().rposition(|member| !member.is_removed);
    let has_final_comma = members.last().is_some_and(|last| last.comma.is_some());
    let mut cuts = Vec::new();
    for (index, member) in members.iter().enumerate() {
        let loses_comma = member.is_removed || Some(index) == last_kept && !has_final_comma;
        let comma = if loses_comma {
            member.comma.map(|comma| comma..comma + 1)
        } else {
            None
        };
        if !member.is_removed {
            cuts.extend(comma);
            continue;
        }
        let Range { start, mut end } = member.range;
        let mut far_comma = None;
        match comma {
            Some(comma) if past(source, end, &[' ']) == comma.start => end = comma.end,
            other => far_comma = other,
        }
        let next = past(source, end, &[' ', '\t']);
        let ends_line = source[next..].starts_with(['\r', '\n', '#']);
        cuts.push(if ends_line && starts_line(source, start) {
            whole_lines(source, &(start..end))
        } else if Some(index) > last_kept && !starts_line(source, start) {
            source[..start].trim_end_matches(' ').len()..end
        } else if ends_line {
            start..end
        } else {
            start..next
        });
        cuts.extend(far_comma);
    }
    // Two cuts may claim the same spaces.
    for index in 1..cuts.len() {
        cuts[index].start = cuts[index].start.max(cuts[index - 1].end);
    }
    cuts
}

/// The removed documents, each with one `---` line where that can go without joining two documents.
pub(super) fn of_documents(tree: &Tree) -> Vec<Range<usize>> {
    let source = tree.source.as_str();
    let roots: Vec<_> = tree
        .roots
        .iter()
        .map(|id| tree.node(*id))
        .filter(|root| !root.has(flag::ADDED))
        .collect();
    if !roots.iter().any(|root| root.has(flag::REMOVED)) {
        return Vec::new();
    }
    let mut cuts = Vec::new();
    let mut file_start = 0;
    let mut rest = &roots[..];
    let breaks = memchr::memmem::find_iter(source.as_bytes(), FILE_BREAK);
    for file_end in breaks
        .filter(|at| source[..*at].ends_with('\n'))
        .chain([usize::MAX])
    {
        let count = rest.partition_point(|root| root.span().start < file_end);
        cuts.extend(of_documents_in_file(tree, &rest[..count], file_start));
        rest = &rest[count..];
        file_start = file_end.saturating_add(FILE_BREAK.len());
    }
    cuts
}

fn of_documents_in_file(tree: &Tree, roots: &[Node<'_>], file_start: usize) -> Vec<Range<usize>> {
    let source = tree.source.as_str();
    let last_kept = roots.iter().rposition(|root| !root.has(flag::REMOVED));
    let mut cuts = Vec::new();
    for (index, root) in roots
        .iter()
        .enumerate()
        .filter(|(_, root)| root.has(flag::REMOVED))
    {
        if tree.is_json_stream {
            cuts.push(root.span().start..past(source, root.span().end, &[' ', '\t', '\r', '\n']));
            continue;
        }
        let after_previous = if index == 0 {
            file_start
        } else {
            roots[index - 1].span().end
        };
        let start = document_start(source, after_previous);
        if !starts_line(source, start) {
            cuts.push(start..lines::line_end(source, root.span().end));
            continue;
        }
        // What stands at the top of the file may be about all of it.
        let start = match with_own_comment(*root, start) {
            comment if comment == file_start => start,
            comment => comment,
        };
        let line = start - lines::column(source, start);
        let end = lines::next_line(source, root.span().end);
        let next = lines::next_token(source, end);
        let line_before = lines::line_start(source, whole_lines(source, &(line..line)).start);
        // A directive such as `%YAML 1.1` must have a marker after it.
        let has_directive = source[after_previous..start]
            .split(['\r', '\n', '\u{feff}'])
            .any(|text| text.starts_with('%'));
        if has_directive {
            cuts.push(line..end);
        } else if Some(index) < last_kept && is_marker(source, next) {
            cuts.extend([line..end, next..lines::next_line(source, next)]);
        } else if Some(index) > last_kept
            && line_before < line
            && is_marker(source, line_before)
            && next == end
        {
            cuts.push(line_before..end);
        } else {
            cuts.push(line..end);
        }
    }
    cuts
}

fn is_marker(source: &str, at: usize) -> bool {
    &source[at..lines::line_end(source, at)] == "---"
}

/// The first thing after `at` that is part of a document: its anchor, its tag or its content.
fn document_start(source: &str, mut at: usize) -> usize {
    loop {
        at = lines::next_token(source, past(source, at, &['\u{feff}']));
        let is_marker = matches!(
            source[at..].split([' ', '\t', '\r', '\n']).next(),
            Some("---" | "...")
        );
        if lines::column(source, at) > 0 {
            return at;
        } else if is_marker {
            at += "---".len();
        } else if source[at..].starts_with('%') {
            at = lines::line_end(source, at);
        } else {
            return at;
        }
    }
}
