//! Tells whether an address is that of a store: a database, a cache, a queue, a bucket, a file share or a mail server.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use memchr::memmem::Finder;
use regex::Regex;
use serde::Deserialize;

use crate::catalog::Words;
use crate::mentions::SplitKey;

/// A test parses the file, so no user meets the panic.
pub(super) static STORES: LazyLock<Stores> = LazyLock::new(|| {
    serde_yaml::from_str(include_str!("stores.yaml")).expect("the stores are sound")
});

/// One sort of store. stores.yaml explains the lists.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Store {
    /// What a message calls it.
    pub what: String,
    pub is_mail: bool,
    schemes: Words,
    ports: Vec<u16>,
    words: Words,
    web_words: Words,
    domains: Vec<String>,
}

/// One way to write the name of a store that has no host of its own.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Naming {
    what: String,
    mark: String,
    pattern: String,
    #[serde(skip)]
    finder: OnceLock<Finder<'static>>,
    #[serde(skip)]
    regex: OnceLock<Regex>,
}

impl Naming {
    fn finder(&self) -> &Finder<'static> {
        self.finder
            .get_or_init(|| Finder::new(&self.mark).into_owned())
    }
}

/// Where a text names a store that has no host of its own.
pub(super) struct Named {
    pub store: &'static Store,
    pub whole: Range<usize>,
    pub name: Range<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Stores {
    stores: Vec<Store>,
    named: Vec<Naming>,
    pub member_keys: Words,
    pub database_keys: Words,
    web: Words,
    bucket_domains: Vec<String>,
    pub type_keys: Words,
    pub bucket_endpoints: Words,
    own_keys: Words,
}

/// What the text around a host says of it.
#[derive(Default)]
pub(super) struct Clues<'a> {
    pub host: &'a str,
    /// In lower case. Empty if it has none.
    pub scheme: &'a str,
    pub port: Option<u16>,
    /// Its syntax or its key says that it is a host.
    pub is_host: bool,
    /// The words of its own key, and of the keys above that.
    pub key: SplitKey,
    pub keys_above: SplitKey,
    /// It is a Service's name, whose own words may say what is there.
    pub name_tells: bool,
}

impl Store {
    /// The sort that every bucket has.
    pub(super) fn bucket() -> &'static Self {
        static BUCKET: LazyLock<Store> = LazyLock::new(|| Store {
            what: "bucket".to_owned(),
            ..Store::default()
        });
        &BUCKET
    }

    /// The sort that a Cloud SQL instance has.
    pub(super) fn database() -> &'static Self {
        &STORES.stores[0]
    }

    /// The store that usually listens on this port.
    pub fn at_port(port: u16) -> Option<&'static Self> {
        STORES.by_port(port)
    }

    /// The store that a variable, a key or a type is named after, as `DATABASE_URL` and `PGPASSWORD` are.
    pub fn named_by(name: &str) -> Option<&'static Self> {
        let words = SplitKey::new(name);
        let is_bucket = words.words().any(|word| matches!(word, "bucket" | "s3"));
        STORES.by_words(&words).or(is_bucket.then(Self::bucket))
    }
}

impl Stores {
    fn find(&'static self, test: impl Fn(&Store) -> bool) -> Option<&'static Store> {
        self.stores.iter().find(|store| test(store))
    }

    /// Of several words, the last that tells counts: `MAIL_QUEUE_HOST` is a queue's.
    pub fn by_words(&'static self, key: &SplitKey) -> Option<&'static Store> {
        key.words()
            .rev()
            .find_map(|word| self.find(|store| store.words.has(word)))
    }

    pub fn by_port(&'static self, port: u16) -> Option<&'static Store> {
        self.find(|store| store.ports.contains(&port))
    }

    pub fn by_domain(&'static self, host: &str) -> Option<&'static Store> {
        // Each domain has a dot, and a store's name comes before it.
        host.bytes().filter(|byte| *byte == b'.').nth(1)?;
        self.find(|store| {
            let mut starts = store
                .domains
                .iter()
                .filter_map(|domain| host.strip_suffix(domain));
            starts.any(|start| start.ends_with('.'))
        })
    }

    pub fn named_in(&'static self, text: &str) -> Vec<Named> {
        let mut found = Vec::new();
        for naming in self
            .named
            .iter()
            .filter(|naming| naming.finder().find(text.as_bytes()).is_some())
        {
            let regex = naming
                .regex
                .get_or_init(|| Regex::new(&naming.pattern).expect("the pattern is sound"));
            let store = self
                .find(|store| store.what == naming.what)
                .unwrap_or(Store::bucket());
            for groups in regex.captures_iter(text) {
                let whole = groups.get_match().range();
                found.extend(groups.get(1).map(|name| Named {
                    store,
                    whole,
                    name: name.range(),
                }));
            }
        }
        found
    }

    pub fn is_web(&self, scheme: &str) -> bool {
        self.web.has(scheme)
    }

    /// The store that the clues speak for.
    pub fn by_clues(&'static self, clues: &Clues<'_>) -> Option<&'static Store> {
        let mut halves = clues.scheme.split_terminator('+');
        let by_scheme = halves.find_map(|half| self.find(|store| store.schemes.has(half)));
        if let Some(store) = by_scheme.or(self.by_domain(clues.host)) {
            return Some(store);
        }
        if clues.key.words().any(|word| self.own_keys.has(word)) {
            return None;
        }
        // A low number after a colon is too common, unless there is a host before it.
        let port = clues.port.filter(|port| clues.is_host || *port > 1000);
        if let Some(store) = port.and_then(|port| self.by_port(port)) {
            return Some(store);
        }
        if self.is_web(clues.scheme) {
            // The word has to stand right before `url` or `host`, and `DATABASE_DOCS_URL` has none there.
            let word = clues
                .keys_above
                .words()
                .chain(clues.key.words())
                .nth_back(1)?;
            return self.find(|store| store.web_words.has(word));
        }
        if !clues.is_host && clues.port.is_none() {
            return None;
        }
        let by_key = self
            .by_words(&clues.key)
            .or_else(|| self.by_words(&clues.keys_above));
        let service = clues
            .host
            .split('.')
            .next()
            .filter(|_| clues.name_tells && clues.is_host);
        by_key.or_else(|| self.by_words(&SplitKey::new(service?)))
    }

    /// Whether the first label of the host is a bucket's name, as in `uploads.s3.amazonaws.com`.
    pub fn starts_with_bucket(&self, host: &str) -> bool {
        self.bucket_domains.iter().any(|pattern| {
            // Nearly every host is ruled out by its last letter.
            if pattern.as_bytes().last() != host.as_bytes().last() {
                return false;
            }
            let (earlier, last) = pattern.rsplit_once('*').unwrap_or(("", pattern));
            let start = host.strip_suffix(last);
            start.is_some_and(|start| earlier.split('*').all(|piece| start.contains(piece)))
        })
    }
}

/// Where the text names a Cloud SQL instance, as `project:region:name`.
pub(super) fn cloud_sql_instances(text: &str) -> Vec<Range<usize>> {
    static INSTANCE: LazyLock<Regex> = LazyLock::new(|| {
        let region = "(us|europe|asia|australia|northamerica|southamerica|me|africa)-[a-z]+[0-9]+";
        Regex::new(&format!("[a-z][a-z0-9-]+:{region}:[a-z][a-z0-9-]*"))
            .expect("the pattern is sound")
    });
    // A region ends in a digit, and most texts are spared the regex by that.
    let has_region = text
        .as_bytes()
        .windows(3)
        .any(|run| run[0].is_ascii_digit() && run[1] == b':' && run[2].is_ascii_lowercase());
    if !has_region {
        return Vec::new();
    }
    INSTANCE
        .find_iter(text)
        .map(|found| found.range())
        .collect()
}
