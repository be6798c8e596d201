//! Adds members to a list or map in brackets. YAML, JSON and TOML are alike in this.

use std::ops::Range;

use super::lines;

/// The insertions that put `members` after the one at `last`. A comment on that line stays with the old member.
///
/// `gap` goes between two members. New text has `\n` for its line breaks.
pub fn add_in_brackets(
    source: &str,
    last: Range<usize>,
    gap: &str,
    members: &[String],
) -> Vec<(usize, String)> {
    let line_end = lines::line_end(source, last.end);
    let rest = source[last.end..line_end].trim_start();
    let has_comma = rest.starts_with(',');
    if members.is_empty() || !rest.trim_start_matches([',', ' ', '\t']).starts_with('#') {
        return vec![(
            last.end,
            members
                .iter()
                .map(|member| format!(",{gap}{member}"))
                .collect(),
        )];
    }
    let own_line = format!("\n{:1$}", "", lines::column(source, last.start));
    let gap = if gap.starts_with('\n') {
        gap
    } else {
        &own_line
    };
    let lines: Vec<_> = members
        .iter()
        .map(|member| format!("{gap}{member}"))
        .collect();
    match has_comma {
        true => vec![(line_end, lines.join(",") + ",")],
        false => vec![(last.end, ",".to_owned()), (line_end, lines.join(","))],
    }
}
