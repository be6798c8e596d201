//! What is wrong with a text.

use super::lines;
use crate::diagnostics::Problem;

/// Why a text is not YAML, and where.
#[derive(Debug)]
pub struct SyntaxError {
    pub line: usize,
    pub column: usize,
    pub cause: String,
    /// Words from the text itself. They are kept apart from the cause, because in a Secret's file they are secret.
    pub subject: Option<String>,
}

impl SyntaxError {
    /// The error for a byte of `source`.
    pub fn at(source: &str, offset: usize, cause: impl Into<String>) -> Self {
        let offset = source.floor_char_boundary(offset);
        let column = source[lines::line_start(source, offset)..offset]
            .chars()
            .count()
            + 1;
        Self {
            line: lines::line_number(source, offset),
            column,
            cause: cause.into(),
            subject: None,
        }
    }
}

impl From<SyntaxError> for Problem {
    fn from(error: SyntaxError) -> Self {
        let subject = error
            .subject
            .map(|subject| subject + ": ")
            .unwrap_or_default();
        Problem::new(format!(
            "line {}, column {}: {subject}{}",
            error.line, error.column, error.cause
        ))
        .on_line(error.line)
    }
}
