//! `krmkit explain`: the manual's section for a code.

use std::io;

use crate::diagnostics::{Problem, Result, nearest};
use crate::runner::print;

const PAGE: &str = include_str!("../../docs/codes.md");

/// One code, with what the manual says of it.
pub struct Section {
    pub code: &'static str,
    pub markdown: &'static str,
}

fn sections() -> impl Iterator<Item = Section> {
    PAGE.split("\n## `").skip(1).filter_map(|section| {
        let (code, markdown) = section.split_once('`')?;
        Some(Section {
            code,
            markdown: markdown.trim(),
        })
    })
}

/// The section for a code.
pub fn section(code: &str) -> Option<Section> {
    sections().find(|section| section.code == code)
}

impl Section {
    /// The first paragraph, on one line.
    pub fn summary(&self) -> String {
        let text = self.plain_text();
        text.split("\n\n").next().unwrap_or("").replace('\n', " ")
    }

    /// Its first sentence.
    pub fn title(&self) -> String {
        let summary = self.summary();
        let end = summary.find(". ").map_or(summary.len(), |at| at + 1);
        summary[..end].to_owned()
    }

    /// The section for a terminal: an example is indented, and a link is its words alone.
    pub fn plain_text(&self) -> String {
        let mut text = String::new();
        let mut is_in_example = false;
        for line in self.markdown.lines() {
            if line.starts_with("```") {
                is_in_example = !is_in_example;
            } else if is_in_example {
                text += &format!("  {line}\n");
            } else {
                text += &format!("{}\n", without_links(line));
            }
        }
        text.trim_end().to_owned()
    }
}

fn without_links(line: &str) -> String {
    if let Some((before, rest)) = line.split_once("](")
        && let Some((start, words)) = before.rsplit_once('[')
        && let Some((_, after)) = rest.split_once(')')
    {
        return format!("{start}{words}{}", without_links(after));
    }
    line.to_owned()
}

/// Prints the code's section or, with no code, a line for each.
pub fn explain(code: Option<&str>) -> Result<()> {
    let Some(code) = code else {
        let lines = sections().map(|section| format!("{:22}{}\n", section.code, section.title()));
        return print(&lines.collect::<String>(), &mut io::stdout());
    };
    if let Some(section) = section(code.trim_matches(['[', ']'])) {
        let text = format!("{}\n\n{}\n", section.code, section.plain_text());
        return print(&text, &mut io::stdout());
    }
    let help = match nearest(code, sections().map(|section| section.code)) {
        Some(near) => format!("did you mean {near}?"),
        None => "`krmkit explain` lists them".to_owned(),
    };
    Err(Problem::new(format!("there is no code {code}")).help(help))
}
