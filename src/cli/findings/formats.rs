//! `--format`: the findings for GitHub, GitLab, a reader of SARIF, or a script.

use clap::ValueEnum;
use clap::builder::PossibleValue;
use foldhash::HashMap;
use indexmap::IndexSet;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value as Json, json};

use super::super::codes;
use super::finding::Finding;
use crate::diagnostics::Severity;
use crate::embedded::sha256_hex;
use crate::runner::STANDARD_INPUT;

/// What a URI's path has to escape.
const NOT_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');
/// SARIF's readers take no more for a rule's description.
const MAX_DESCRIPTION: usize = 1024;

#[derive(Clone, Copy)]
pub enum Format {
    Github,
    Gitlab,
    Sarif,
    Json,
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Github, Self::Gitlab, Self::Sarif, Self::Json]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Github => "github",
            Self::Gitlab => "gitlab",
            Self::Sarif => "sarif",
            Self::Json => "json",
        }))
    }
}

impl Format {
    pub fn render(self, findings: &[Finding]) -> String {
        let document = match self {
            Self::Github => return findings.iter().map(workflow_command).collect(),
            Self::Gitlab => code_quality(findings),
            Self::Sarif => sarif(findings),
            Self::Json => findings.iter().map(plain_json).collect(),
        };
        format!("{document:#}\n")
    }
}

/// Each format wants a path, so `-` stands for standard input and for no file at all.
fn path_of(finding: &Finding) -> &str {
    finding
        .file()
        .filter(|file| *file != STANDARD_INPUT)
        .unwrap_or("-")
}

fn plain_json(finding: &Finding) -> Json {
    json!({
        "code": finding.code(),
        "severity": finding.severity.name(),
        "message": finding.message(),
        "file": path_of(finding),
        "line": finding.line(),
    })
}

fn workflow_command(finding: &Finding) -> String {
    let mut properties = String::new();
    if path_of(finding) != "-" {
        let file = workflow_text(path_of(finding))
            .replace(':', "%3A")
            .replace(',', "%2C");
        properties = format!("file={file},line={},", finding.line());
    }
    format!(
        "::{} {properties}title={}::{}\n",
        finding.severity.name(),
        finding.code(),
        workflow_text(&finding.message())
    )
}

fn workflow_text(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn code_quality(findings: &[Finding]) -> Json {
    let mut counts = HashMap::<String, usize>::default();
    let mut entries = Vec::new();
    for finding in findings {
        // GitLab tells new findings from old by this, so the line is no part of it. It merges equal ones.
        let subject = format!("{}\n{}", path_of(finding), finding.problem.headline());
        let count = counts.entry(subject.clone()).or_default();
        *count += 1;
        let fingerprint = sha256_hex(format!("{subject}\n{count}"));
        let is_error = finding.severity == Severity::Error;
        entries.push(json!({
            "description": finding.message(),
            "check_name": finding.code(),
            "fingerprint": fingerprint,
            "severity": if is_error { "major" } else { "minor" },
            "location": {"path": path_of(finding), "lines": {"begin": finding.line()}},
        }));
    }
    entries.into()
}

fn sarif(findings: &[Finding]) -> Json {
    let mut used_codes: IndexSet<_> = findings.iter().map(Finding::code).collect();
    // GitHub takes no empty list of rules.
    if used_codes.is_empty() {
        used_codes.insert(crate::diagnostics::Code::InvalidObject.to_string());
    }
    let sections = used_codes.iter().filter_map(|code| codes::section(code));
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "krmkit",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": sections.map(sarif_rule).collect::<Json>(),
            }},
            "results": findings.iter().map(sarif_result).collect::<Json>(),
        }],
    })
}

fn sarif_rule(section: codes::Section) -> Json {
    let summary: String = section.summary().chars().take(MAX_DESCRIPTION).collect();
    json!({
        "id": section.code,
        "shortDescription": {"text": section.title()},
        "fullDescription": {"text": summary},
        "help": {"text": section.plain_text()},
    })
}

fn sarif_result(finding: &Finding) -> Json {
    // In SARIF's text, `[words](target)` is a link.
    let text = finding.message().replace("](", "\\](");
    json!({
        "ruleId": finding.code(),
        "level": finding.severity.name(),
        "message": {"text": text},
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": utf8_percent_encode(path_of(finding), NOT_IN_PATH).to_string()},
            "region": {"startLine": finding.line()},
        }}],
    })
}
