//! One message, with its place in the user's files.

use super::super::sources::Place;
use crate::diagnostics::{Problem, Severity};

/// The code, for another program, of each error that cannot be accepted and so has none of its own.
const NO_CODE: &str = "invalid-input";

pub struct Finding {
    pub severity: Severity,
    pub problem: Problem,
    /// The line of the field that it is about.
    pub place: Option<Place>,
    /// The kustomizations or charts in whose output it was found.
    pub tops: Vec<String>,
}

impl Finding {
    pub fn code(&self) -> String {
        let code = self.problem.parts().code;
        code.map_or(NO_CODE.to_owned(), |code| code.to_string())
    }

    /// The field's file, or else the one that the message itself names.
    pub fn file(&self) -> Option<&str> {
        match &self.place {
            Some(place) => Some(&place.file),
            None => self
                .problem
                .parts()
                .file
                .as_deref()
                .map(|file| file.trim_start_matches("./")),
        }
    }

    pub fn line(&self) -> usize {
        let of_field = self.place.as_ref().map(|place| place.line);
        of_field.or(self.problem.parts().line).unwrap_or(1)
    }

    /// All that it says, without its place.
    pub fn message(&self) -> String {
        let parts = self.problem.parts();
        let mut message = self.problem.headline();
        if !self.tops.is_empty() {
            message += &format!(" (in {})", self.tops.join(", "));
        }
        for more in [&parts.quoted, &parts.help].into_iter().flatten() {
            message += &format!("\n{more}");
        }
        message
    }
}
