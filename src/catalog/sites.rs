//! The places in a resource to which the entries for its kind apply.

use std::sync::LazyLock;

use super::entry::{Entry, Include};
use super::facts::Facts;
use super::files::entries_for;
use super::lookup::Catalog;
use crate::yaml::Node;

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

impl Catalog {
    /// Each entry with each place in `object` to which it applies: the kind's own first, and guesses last.
    pub fn sites<'t>(&self, facts: &Facts, object: Node<'t>, is_custom: bool) -> Vec<Site<'t>> {
        static NONE: LazyLock<Entry> = LazyLock::new(Entry::default);
        let outer = Site {
            entry: &NONE,
            start: object,
            part: "",
            is_unknown_to_kustomize: false,
            home: None,
            is_guess: false,
        };
        let mut sites = Vec::with_capacity(16);
        add_sites(&facts.entries, outer, &mut sites);
        if is_custom {
            add_sites(
                &self.part("custom").entries,
                Site {
                    is_guess: true,
                    ..outer
                },
                &mut sites,
            );
        }
        sites
    }
}

fn add_sites<'t>(entries: &[&'static Entry], outer: Site<'t>, sites: &mut Vec<Site<'t>>) {
    let first = sites.len();
    for entry in entries {
        if entry.at.is_empty() {
            sites.push(Site { entry, ..outer });
        }
        entry.at.visit(outer.start, &mut |start| {
            sites.push(Site {
                entry,
                start,
                ..outer
            })
        });
    }
    for index in first..sites.len() {
        let site = sites[index];
        for include in &site.entry.includes {
            if include.at.is_empty() {
                add_part(include, site, sites);
            }
            include.at.visit(site.start, &mut |start| {
                add_part(include, Site { start, ..site }, sites)
            });
        }
    }
}

/// Adds the sites of a part that starts where `outer` does.
fn add_part<'t>(include: &'static Include, outer: Site<'t>, sites: &mut Vec<Site<'t>>) {
    let is_needless_guess = outer.is_guess
        && sites
            .iter()
            .any(|other| other.part == include.part && other.start.id() == outer.start.id());
    if is_needless_guess {
        return;
    }
    let inner = Site {
        part: &include.part,
        is_unknown_to_kustomize: outer.is_unknown_to_kustomize || include.unknown_to_kustomize,
        home: include.home.as_deref().or(outer.home),
        ..outer
    };
    let entries = include
        .entries
        .get_or_init(|| entries_for(None, &include.part));
    add_sites(entries, inner, sites);
}
