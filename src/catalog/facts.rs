//! Finds the entries for a kind, and the places in a resource to which they apply.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock, PoisonError, RwLock};

use super::entry::{Entry, Fixed, Identity, Limit, NameSyntax, Refusal};
use crate::yaml::Node;

const FILES: &[&str] = include!(concat!(env!("OUT_DIR"), "/catalog_files.rs"));
const ENTRY_START: &str = "\n- in: ";

/// Parsing the whole catalog would cost more than a small run does. So each entry starts with a line that has its
/// kinds, and is parsed when one of those is first asked for.
struct LazyEntry {
    text: &'static str,
    parsed: OnceLock<Entry>,
}

static ENTRIES: LazyLock<Vec<LazyEntry>> = LazyLock::new(|| {
    let mut entries = Vec::new();
    for file in FILES {
        let mut starts = memchr::memmem::find_iter(file.as_bytes(), ENTRY_START).peekable();
        while let Some(start) = starts.next() {
            let end = starts.peek().copied().unwrap_or(file.len());
            entries.push(LazyEntry { text: &file[start + 1..end], parsed: OnceLock::new() });
        }
    }
    entries
});

impl LazyEntry {
    fn may_be_for(&self, kind: &str) -> bool {
        let line = self.text.lines().next().unwrap_or("");
        line.contains('*') || line.contains(kind) && line.split(|c: char| !c.is_alphanumeric()).any(|word| word == kind)
    }

    /// A test parses every entry, so no user meets the panic.
    fn get(&self) -> &Entry {
        self.parsed.get_or_init(|| match serde_yaml::from_str::<[Entry; 1]>(self.text) {
            Ok([entry]) => entry,
            Err(error) => panic!("the catalog has a mistake: {error}\n{}", self.text),
        })
    }
}

/// Every entry of every project.
pub fn all_entries() -> impl Iterator<Item = &'static Entry> {
    ENTRIES.iter().map(LazyEntry::get)
}

/// The entries for one kind, or for one part.
pub struct Facts {
    entries: Vec<&'static Entry>,
}

/// An entry, with a place in a resource at which its paths start.
#[derive(Clone, Copy)]
pub struct Site<'t> {
    pub entry: &'static Entry,
    pub start: Node<'t>,
    /// The part that the entry is for, or nothing.
    pub part: &'static str,
    pub is_unknown_to_kustomize: bool,
    /// The controller's own namespace, if that is where its references lead.
    pub home: Option<&'static str>,
    /// It is from the rule for all custom kinds, which gives way to any entry for the kind itself.
    pub is_guess: bool,
}

impl Facts {
    /// The facts about a kind. Those of a kind that the catalog lacks are the ones that hold for every kind.
    pub fn of(group: &str, kind: &str) -> &'static Self {
        Self::find(Some(group), kind)
    }

    /// The facts about a part that kinds include.
    pub fn of_part(part: &str) -> &'static Self {
        Self::find(None, part)
    }

    /// A part has no group.
    fn find(group: Option<&str>, kind: &str) -> &'static Self {
        type OfGroups = Vec<(Option<String>, &'static Facts)>;
        static KNOWN: RwLock<BTreeMap<String, OfGroups>> = RwLock::new(BTreeMap::new());
        let known = KNOWN.read().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, facts)) = known.get(kind).into_iter().flatten().find(|(own, _)| own.as_deref() == group) {
            return facts;
        }
        drop(known);
        let is_for = |entry: &&Entry| match group {
            Some(group) => entry.kinds.has(group, kind) && !kind.starts_with(char::is_lowercase),
            None => entry.kinds.0.iter().any(|name| name.kind == kind),
        };
        let entries =
            ENTRIES.iter().filter(|entry| entry.may_be_for(kind)).map(LazyEntry::get).filter(is_for).collect();
        let facts = Box::leak(Box::new(Self { entries }));
        let mut known = KNOWN.write().unwrap_or_else(PoisonError::into_inner);
        known.entry(kind.to_owned()).or_default().push((group.map(str::to_owned), facts));
        facts
    }

    /// Its entries, in the order of the files.
    pub fn entries(&self) -> impl Iterator<Item = &'static Entry> {
        self.entries.iter().copied()
    }

    /// Whether some entry is about this very kind.
    pub fn is_known(&self) -> bool {
        self.entries.iter().any(|entry| entry.kinds.0.iter().any(|name| name.kind != "*"))
    }

    /// Whether the catalog says that the kind has no namespace. Kubernetes' schema and CRDs say it for others.
    pub fn is_cluster_scoped(&self) -> bool {
        self.entries.iter().any(|entry| entry.cluster_scoped)
    }

    /// The rule for its names.
    pub fn limit(&self) -> &'static Limit {
        static USUAL: LazyLock<Limit> = LazyLock::new(|| Limit {
            length: Some(253),
            syntax: NameSyntax::Subdomain,
            reason: "it is a DNS subdomain".to_owned(),
        });
        self.entries().find_map(|entry| entry.limit.as_ref()).unwrap_or(&USUAL)
    }

    fn fixed(&self) -> impl Iterator<Item = &'static Fixed> {
        self.entries().flat_map(|entry| &entry.fixed)
    }

    /// Whether this part of the identity of `object`, which is called `name`, must stay as it is.
    pub fn is_fixed(&self, identity: Identity, object: Node<'_>, name: &str) -> bool {
        self.fixed().any(|fixed| {
            (identity == Identity::Name || fixed.and_namespace)
                && fixed.names.allow(name)
                && fixed.when.holds(&Default::default(), object, object)
        })
    }

    /// Whether every namespace has an object of this kind and name.
    pub fn is_in_every_namespace(&self, name: &str) -> bool {
        self.fixed().any(|fixed| fixed.in_every_namespace && fixed.names.has(name))
    }

    /// Why this part of the identity of `object` cannot change, if so.
    pub fn refusal(&self, change: Identity, object: Node<'_>) -> Option<&'static Refusal> {
        let mut refusals = self.entries().flat_map(|entry| &entry.refuses);
        refusals.find(|refusal| refusal.change == change && !refusal.unless.any(object, object))
    }

    /// Whether `object` acts on its whole namespace.
    pub fn governs(&self, object: Node<'_>) -> bool {
        let mut rules = self.entries.iter().filter_map(|entry| entry.governs.as_ref());
        rules.any(|rule| rule.when.holds(&rule.unless, object, object))
    }

    /// Whether `object` has a mark that turns this part off.
    pub fn is_disabled_in(&self, object: Node<'_>) -> bool {
        self.entries.iter().any(|entry| entry.disabled_by.any(object, object))
    }

    /// Each entry with each place in `object` to which it applies: the kind's own first, and guesses last.
    pub fn sites<'t>(&self, object: Node<'t>, is_custom: bool) -> Vec<Site<'t>> {
        static NONE: LazyLock<Entry> = LazyLock::new(Entry::default);
        let outer =
            Site { entry: &NONE, start: object, part: "", is_unknown_to_kustomize: false, home: None, is_guess: false };
        let mut sites = Vec::new();
        self.add_sites(outer, &mut sites);
        if is_custom {
            Self::of_part("custom").add_sites(Site { is_guess: true, ..outer }, &mut sites);
        }
        sites
    }

    fn add_sites<'t>(&self, outer: Site<'t>, sites: &mut Vec<Site<'t>>) {
        let first = sites.len();
        for entry in self.entries() {
            if entry.at.is_empty() {
                sites.push(Site { entry, ..outer });
            }
            entry.at.visit(outer.start, &mut |start| sites.push(Site { entry, start, ..outer }));
        }
        for index in first..sites.len() {
            let site = sites[index];
            for include in &site.entry.includes {
                let is_unknown_to_kustomize = site.is_unknown_to_kustomize || include.unknown_to_kustomize;
                let home = include.home.as_deref().or(site.home);
                let mut add = |start| {
                    let inner = Site { start, part: &include.part, is_unknown_to_kustomize, home, ..site };
                    let is_same = |other: &Site<'t>| other.part == inner.part && other.start.id() == inner.start.id();
                    if !(site.is_guess && sites.iter().any(is_same)) {
                        Self::of_part(&include.part).add_sites(inner, sites);
                    }
                };
                if include.at.is_empty() {
                    add(site.start);
                }
                include.at.visit(site.start, &mut add);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_entry_by_entry_finds_all_that_the_files_have() {
        let whole: usize = FILES.iter().map(|file| serde_yaml::from_str::<Vec<Entry>>(file).unwrap().len()).sum();
        assert_eq!(all_entries().count(), whole);
        for lazy in ENTRIES.iter() {
            for name in lazy.get().kinds.0.iter().filter(|name| name.kind != "*") {
                assert!(lazy.may_be_for(&name.kind), "{} is not spelled out in: {}", name.kind, lazy.text);
            }
        }
    }

    #[test]
    fn each_part_that_is_included_exists() {
        for include in all_entries().flat_map(|entry| &entry.includes) {
            assert!(!Facts::of_part(&include.part).entries.is_empty(), "{}", include.part);
        }
    }
}
