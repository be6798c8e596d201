//! What the earlier words of a command say of the next one.

use super::vocabulary::VOCABULARY;

/// A command, as far as it has been read.
#[derive(Clone, Copy, Default)]
pub struct Command<'a> {
    /// Without its folder. Empty until it has been read.
    pub program: &'a str,
    /// How many words it has so far.
    pub words: usize,
    /// The last word so far.
    pub previous: &'a str,
    /// One of its words is kubectl, or another client of the cluster's API.
    pub is_for_client: bool,
    /// One of its words is `echo` or `printf`.
    pub is_printing: bool,
    /// It is `getent hosts` or the like, so its further arguments are hosts.
    pub is_resolving: bool,
}

impl<'a> Command<'a> {
    /// The command of a container that gives only `args`, and so runs its image's own program.
    pub fn of_image(image: &'a str) -> Self {
        let is_for_client = image
            .split(['/', ':', '@'])
            .any(|part| VOCABULARY.programs.client.has(part));
        Self {
            program: "(the image's)",
            words: 1,
            is_for_client,
            ..Self::default()
        }
    }

    /// Reads one more word.
    pub fn add(&mut self, word: &'a str) {
        let programs = &VOCABULARY.programs;
        let slash = word.bytes().rposition(|byte| byte == b'/');
        let name = &word[slash.map_or(0, |slash| slash + 1)..];
        if self.program.is_empty() && !programs.opening.has(name) {
            self.program = name;
        }
        self.is_for_client |= programs.client.has(name);
        self.is_printing |= programs.printing.has(name);
        self.is_resolving |= programs.resolving.has(self.program) && word.contains("hosts");
        self.previous = word;
        self.words += 1;
    }

    /// Whether its last word is a flag, whose value may come next.
    pub(super) fn ends_with_flag(&self) -> bool {
        self.previous.starts_with('-')
            && !self.previous.contains(['=', ' '])
            && self.previous != "--"
    }

    /// Whether the next argument is a script with commands of its own, as after `sh -c`.
    pub(super) fn takes_script(&self, argument: &str) -> bool {
        let has_flag = self.ends_with_flag()
            && !self.previous.starts_with("--")
            && self.previous.contains('c');
        has_flag && argument.contains(char::is_whitespace)
            || self.program.ends_with("sh") && (has_flag || self.previous == "--")
    }
}
