//! Tells by its name that a value from the environment or a file is a secret.

use crate::diagnostics::MASK;
use crate::template::SourcedValue;
use crate::yaml::Value;

/// These count anywhere in a name, as in `PGPASSWORD`.
const WORDS: [&str; 5] = ["password", "passwd", "secret", "token", "credential"];

/// The value, marked as a secret if the name that it was read by, or a key inside it, says so.
pub(super) fn marked(name: &str, mut sourced: SourcedValue) -> SourcedValue {
    if names_secret(name) || has_secret_key(&sourced.value) {
        sourced.is_secret = true;
        sourced.public_text = MASK.to_owned();
    }
    sourced
}

fn has_secret_key(value: &Value) -> bool {
    let mut entries = value.entries().iter();
    entries.any(|(key, inner)| names_secret(key) || has_secret_key(inner))
        || value.elements().iter().any(has_secret_key)
}

fn names_secret(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    if WORDS.iter().any(|word| lower.contains(word)) {
        return true;
    }
    // `key` must end a word, as in APIKEY and accessKeyId but not in KEYCLOAK_HOST.
    lower.match_indices("key").any(|(at, _)| {
        let end = at + "key".len();
        let rest = name[end..].trim_start_matches(['s', 'S']);
        let is_capitals = name[..end].ends_with('Y');
        !rest.starts_with(|c: char| c.is_ascii_lowercase() || is_capitals && c.is_ascii_uppercase())
    })
}

#[cfg(test)]
mod tests {
    use super::names_secret;

    #[test]
    fn key_counts_only_at_the_end_of_a_word() {
        for name in ["PGPASSWORD", "APIKEY", "accessKeyId", "ssh.keys", "KEY_1"] {
            assert!(names_secret(name), "{name}");
        }
        for name in ["KEYCLOAK_HOST", "keyspace", "TAG"] {
            assert!(!names_secret(name), "{name}");
        }
    }
}
