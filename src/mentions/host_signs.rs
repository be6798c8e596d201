//! Quick tests for a text or a word that may be a host. What they pass is looked at closely, so they may pass too much.

use super::name::{is_label_byte, port_at};
use super::reader::{Reader, Word};
use super::setting::Setting;
use super::vocabulary::{Meaning, VOCABULARY, meaning};

/// Most texts are single words or sentences. A host or a bucket has a dot, a port or a scheme, or a key that names it.
pub(super) fn may_have_host(text: &str, setting: &Setting<'_>) -> bool {
    let mut has_own_keys = false;
    for pair in text.as_bytes().windows(2) {
        match pair {
            [b'.', b'a'..=b'z' | b'A'..=b'Z' | b'$' | b'{']
            | [b':', b'/' | b'$' | b'0'..=b'9']
            | [b'@' | b'%' | b'\\', _] => return true,
            [b'=' | b':' | b' ' | b'>', _] => has_own_keys = true,
            _ => {}
        }
    }
    let outer_key = setting.key_or_flag();
    let is_address = text.bytes().filter(|byte| *byte == b'.').count() >= 3;
    is_address
        || outer_key == "-h"
        || has_own_keys && VOCABULARY.has_host_word(text)
        || !setting.is_key && VOCABULARY.has_host_word(outer_key)
}

impl<'a> Reader<'a> {
    /// The same for one word, which has this many labels.
    pub(super) fn may_be_host(&self, word: Word<'a>, labels: usize) -> bool {
        if word.before.len() < self.prose_end || !is_label_byte(word.name.as_bytes()[0]) {
            return false;
        }
        let key = &self.keys.current;
        let has_host_key = matches!(key.meaning, Meaning::Host | Meaning::Bucket)
            || matches!(key.name, "-h" | "externalName");
        if labels > 1 || has_host_key || port_at(word.after).is_some() {
            return true;
        }
        // A plain word is a host only by what comes before it.
        let is_second_word = self.command.words == 1 && word.before.ends_with([' ', '\t']);
        let follows_sign = word.before.ends_with(['/', '(', ':']);
        self.url.has_as_host(word.before.len())
            || word.before.ends_with('@')
            || follows_sign && VOCABULARY.host_openings.ending_of(word.before).is_some()
            || is_second_word && self.follows_directive_for_host()
            || self.command.is_resolving
    }

    /// Whether the word before is one such as nginx's `server`, or the `upstream` that defines a host's name.
    fn follows_directive_for_host(&self) -> bool {
        let name = self.previous_name();
        name == "upstream" || matches!(meaning(name, ""), Meaning::Host | Meaning::Bucket)
    }
}
