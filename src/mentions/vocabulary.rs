//! The words of `vocabulary.yaml`, and what a key's words say of its value.

use std::sync::{LazyLock, OnceLock};

use regex::Regex;

use foldhash::HashMap;
use serde::Deserialize;

/// A test parses the file, so no user meets the panic.
pub(super) static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    serde_yaml::from_str(include_str!("vocabulary.yaml")).expect("the vocabulary is sound")
});

/// The most words of a key that one entry can stand for.
const MAX_WORDS: usize = 3;

/// What a key says of its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Meaning {
    Host,
    Namespace,
    Image,
    Prose,
    Password,
    Query,
    Bucket,
    /// An API group, which may be spelled like a host.
    Group,
    /// A label or a label's key, whose prefix may be spelled like a host.
    Label,
    /// Something else that is no host, such as a database or a user.
    Other,
    #[default]
    Unknown,
}

/// A few words.
#[derive(Deserialize)]
pub(super) struct Words(Vec<String>);

impl Words {
    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|own| own == word)
    }

    /// Whether `text` ends with one of them.
    pub fn end(&self, text: &str) -> bool {
        self.0.iter().any(|own| text.ends_with(own))
    }

    /// The one with which `text` ends, in any letter case.
    pub fn ending_of(&self, text: &str) -> Option<&str> {
        self.0
            .iter()
            .map(String::as_str)
            .find(|own| ends_in_any_case(text, own))
    }
}

pub fn ends_in_any_case(text: &str, ending: &str) -> bool {
    let start = text.len().checked_sub(ending.len());
    start.is_some_and(|start| text.as_bytes()[start..].eq_ignore_ascii_case(ending.as_bytes()))
}

/// The file's own comments explain each list.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Vocabulary {
    keys: KeyWords,
    pub host_keys: Words,
    other_keys: Words,
    service_keys: Words,
    namespace_owners: Words,
    pub foreign_namespace_keys: Words,
    pub script_keys: Words,
    pub schemes: Schemes,
    pub host_openings: Words,
    pub namespace_openings: Words,
    pub programs: Programs,
    pub sentence_words: Words,
    #[serde(skip)]
    host_words: OnceLock<Regex>,
}

impl Vocabulary {
    /// Whether the text has a word, or a part of one, by which a key or a command can name a host or a bucket.
    pub fn has_host_word(&self, text: &str) -> bool {
        let regex = self.host_words.get_or_init(|| {
            let keys = self
                .keys
                .0
                .iter()
                .filter(|(_, meaning)| matches!(meaning, Meaning::Host | Meaning::Bucket));
            let words = keys
                .map(|(word, _)| word)
                .chain(&self.host_keys.0)
                .chain(&self.host_openings.0)
                .chain(&self.programs.resolving.0);
            let words: Vec<_> = words
                .map(String::as_str)
                .chain(["-h ", "no_proxy", "externalname"])
                .map(regex::escape)
                .collect();
            Regex::new(&format!("(?i-u){}", words.join("|"))).expect("the words are plain")
        });
        regex.is_match(text)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Schemes {
    pub bucket: Words,
    pub path: Words,
    pub image: Words,
    pub web: Words,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Programs {
    pub opening: Words,
    pub printing: Words,
    pub resolving: Words,
    pub fetching: Words,
    pub client: Words,
    pub with_other_n: Words,
    pub local: Words,
    pub building: Words,
}

/// The meaning of each word.
#[derive(Deserialize)]
#[serde(from = "HashMap<Meaning, Vec<String>>")]
struct KeyWords(HashMap<String, Meaning>);

impl From<HashMap<Meaning, Vec<String>>> for KeyWords {
    fn from(lists: HashMap<Meaning, Vec<String>>) -> Self {
        let mut meanings = HashMap::default();
        for (meaning, words) in lists {
            meanings.extend(words.into_iter().map(|word| (word, meaning)));
        }
        Self(meanings)
    }
}

impl KeyWords {
    /// The meaning of the longest run of words with which the key ends.
    fn of_ending(&self, key: &SplitKey) -> Option<Meaning> {
        for count in (1..=MAX_WORDS.min(key.starts.len())).rev() {
            let ending = key.ending(count);
            let without_name = ending.strip_suffix("name").or(ending.strip_suffix("names"));
            let spellings = [
                Some(ending),
                ending.strip_suffix('s'),
                ending.strip_suffix("es"),
                without_name,
            ];
            if let Some(meaning) = spellings
                .into_iter()
                .flatten()
                .find_map(|spelling| self.0.get(spelling))
            {
                return Some(*meaning);
            }
        }
        None
    }
}

/// The words of a key. They end at `_`, `-`, `.` or a capital: `redisHost`, `DBHost`, `db.host`.
#[derive(Default)]
pub struct SplitKey {
    /// All of them in lower case, with nothing between.
    pub joined: String,
    starts: Vec<usize>,
}

impl SplitKey {
    pub fn new(key: &str) -> Self {
        let bytes = key.as_bytes();
        let mut joined = String::with_capacity(key.len());
        let mut starts = Vec::new();
        let mut at = 0;
        while at < bytes.len() {
            let start = at;
            at += 1;
            if !bytes[start].is_ascii_alphanumeric() {
                continue;
            }
            while at < bytes.len() && goes_on(bytes, at) {
                at += 1;
            }
            starts.push(joined.len());
            joined += &key[start..at];
        }
        joined.make_ascii_lowercase();
        Self { joined, starts }
    }

    /// Its last words, or all if it has no more than `count`.
    fn ending(&self, count: usize) -> &str {
        let start = self.starts.get(self.starts.len().saturating_sub(count));
        start.map_or("", |start| &self.joined[*start..])
    }

    /// Each word, in lower case.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = &str> {
        (0..self.starts.len()).map(|index| {
            let end = self.starts.get(index + 1).copied();
            &self.joined[self.starts[index]..end.unwrap_or(self.joined.len())]
        })
    }

    /// The last word, or nothing.
    pub fn last(&self) -> &str {
        self.ending(1)
    }

    pub fn drop_last(&mut self) {
        self.joined.truncate(self.starts.pop().unwrap_or(0));
    }
}

/// Whether the byte at `at` belongs to the word before it.
fn goes_on(key: &[u8], at: usize) -> bool {
    match key[at] {
        b'a'..=b'z' | b'0'..=b'9' => true,
        b'A'..=b'Z' => !starts_word(key[at - 1], &key[at + 1..]),
        _ => false,
    }
}

/// Whether a capital starts a word, by the byte before it and those after it.
fn starts_word(previous: u8, next: &[u8]) -> bool {
    // The `S` of `K8S` starts no word, and the `H` of `DB2HOST` does.
    let follows_number =
        previous.is_ascii_digit() && next.first().is_some_and(u8::is_ascii_alphabetic);
    // The `s` of `HOSTs` starts no word, and the `Ho` of `DBHost` does.
    let leads_lower = next
        .get(..2)
        .is_some_and(|next| next.iter().all(u8::is_ascii_lowercase));
    previous.is_ascii_lowercase() || follows_number || leads_lower
}

/// What a key says of its value. `above` is the key of the map that it is in.
pub(super) fn meaning(key: &str, above: &str) -> Meaning {
    let vocabulary = &*VOCABULARY;
    if key.is_empty() {
        return Meaning::Unknown;
    }
    if vocabulary.host_keys.ending_of(key).is_some() {
        return Meaning::Host;
    }
    if vocabulary.other_keys.has(key) {
        return Meaning::Other;
    }
    let mut words = SplitKey::new(key);
    let is_numbered = words.last().bytes().all(|byte| byte.is_ascii_digit());
    if is_numbered {
        words.drop_last();
    }
    if is_image_part(&words.joined, above) {
        return Meaning::Image;
    }
    if words.joined == "name" {
        let is_of_service = vocabulary
            .service_keys
            .has(SplitKey::new(above).last().trim_end_matches('s'));
        return if is_of_service {
            Meaning::Unknown
        } else {
            Meaning::Other
        };
    }
    match vocabulary.keys.of_ending(&words) {
        // `DB_2` may well be the second database's host.
        Some(Meaning::Other) if is_numbered => Meaning::Unknown,
        meaning => meaning.unwrap_or(Meaning::Unknown),
    }
}

/// As in `image: {registry: …}`.
fn is_image_part(key: &str, above: &str) -> bool {
    let is_below_image = ends_in_any_case(above.trim_end_matches('s'), "image");
    is_below_image
        && VOCABULARY
            .keys
            .0
            .get(&format!("image{}", key.trim_end_matches("name")))
            == Some(&Meaning::Image)
}

/// Whether a key is `namespace`, alone or after a word such as `pod`, and so is about no other system's namespace.
pub(super) fn is_kubernetes_namespace(key: &str) -> bool {
    let mut words = SplitKey::new(key);
    let is_namespace = matches!(words.last(), "namespace" | "namespaces");
    words.drop_last();
    is_namespace && (words.joined.is_empty() || VOCABULARY.namespace_owners.has(words.last()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_words_of_a_key_decide() {
        let table = [
            (
                Meaning::Host,
                "DB_HOST --db-host redisAddr DBHost a.b.servers HOST_NAME Addresses no_proxy PGHOST server.1",
            ),
            (
                Meaning::Other,
                "POSTGRES_DB DB_NAME userName Database name RABBITMQ_VIRTUAL_HOST CLUSTERNAME job_name -U",
            ),
            (
                Meaning::Unknown,
                "GHOST HOST_ROLE observer HTTP_PROXY dataSource DB_2 2 cluster SERVICE_NAME -h",
            ),
            (
                Meaning::Image,
                "WORKER_IMAGE imageName global.imageRegistry .dockerconfigjson",
            ),
            (Meaning::Prose, "kubernetes.io/description title"),
        ];
        for (wanted, keys) in table {
            for key in keys.split(' ') {
                assert_eq!(meaning(key, ""), wanted, "{key}");
            }
        }
    }

    #[test]
    fn the_key_above_counts_for_a_name_and_for_the_parts_of_an_image() {
        assert_eq!(meaning("name", "backend"), Meaning::Unknown);
        assert_eq!(meaning("name", "server"), Meaning::Other);
        assert_eq!(meaning("registry", "image"), Meaning::Image);
        assert_eq!(meaning("host", "image"), Meaning::Host);
    }

    #[test]
    fn only_the_plainest_keys_are_kubernetes_namespaces() {
        for key in [
            "namespace",
            "--namespace",
            "MY_POD_NAMESPACE",
            "k8sNamespace",
            "K8S_NAMESPACE",
            "watch-namespaces",
        ] {
            assert!(is_kubernetes_namespace(key), "{key}");
        }
        assert!(
            !is_kubernetes_namespace("METRIC_NAMESPACE")
                && !is_kubernetes_namespace("namespace_id")
        );
    }
}
