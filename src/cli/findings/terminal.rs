//! A finding for a person: with its source line on a terminal, and as plain lines in a log.

use std::io::{self, IsTerminal};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::finding::Finding;
use crate::diagnostics::{Severity, escape_controls};
use crate::runner::wants_colour;

pub fn render(finding: &Finding) -> String {
    let tops = escape_controls(&finding.tops.join(", "));
    if io::stderr().is_terminal() {
        return with_source_line(finding, &tops);
    }
    let mut text = format!("{}: {}\n", finding.severity.name(), finding.problem);
    if !tops.is_empty() {
        text += &format!("  in: {tops}\n");
    }
    text
}

fn with_source_line(finding: &Finding, tops: &str) -> String {
    let parts = finding.problem.parts();
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        _ => Level::WARNING,
    };
    let mut group = Group::with_title(level.primary_title(finding.problem.headline()));
    if let Some(place) = &finding.place {
        let file = escape_controls(&place.file);
        group = match &place.excerpt {
            Some(excerpt) => group.element(
                Snippet::source(&excerpt.text)
                    .path(file)
                    .line_start(place.line)
                    .annotation(AnnotationKind::Primary.span(excerpt.underlined.clone())),
            ),
            None => group.element(Origin::path(file).line(place.line)),
        };
    }
    if let Some(quoted) = &parts.quoted {
        let lines: Vec<_> = quoted.lines().map(escape_controls).collect();
        group = group.element(Level::NOTE.no_name().message(lines.join("\n")));
    }
    if let Some(help) = &parts.help {
        group = group.element(Level::HELP.message(help));
    }
    if !tops.is_empty() {
        group = group.element(Level::NOTE.with_name("in").message(tops));
    }
    if let Some(config) = &parts.config {
        group = group.element(Level::NOTE.with_name("config").message(config));
    }
    let renderer = match wants_colour(&io::stderr()) {
        true => Renderer::styled(),
        false => Renderer::plain(),
    };
    renderer.render(&[group]) + "\n\n"
}
