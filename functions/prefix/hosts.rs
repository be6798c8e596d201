//! `hosts`: a new name for each host that the input serves.

use std::collections::{HashMap, HashSet};

use super::affix::{Affix, Tally};
use super::config::HostFilter;
use super::prefixing::Prefixing;
use crate::diagnostics::{Code, Diagnostics, MASK, Problem, Result};
use crate::graph::{Served, served_hosts};
use crate::rename::{HostRenames, check_host};
use crate::resource::Resources;

/// Names the hosts, and writes nothing yet.
pub fn plan(
    prefixing: &Prefixing<'_>,
    filter: &HostFilter,
    resources: &Resources,
    tally: &mut Tally,
) -> HostRenames {
    let diagnostics = prefixing.diagnostics;
    let all = served_hosts(resources);
    let mut naming = Naming {
        prefixing,
        renames: HostRenames::new(&all),
        owners: HashMap::new(),
    };
    let (wildcards, hosts): (Vec<_>, Vec<_>) = all
        .iter()
        .filter(|served| {
            filter.takes(&served.host)
                && prefixing
                    .config
                    .selection()
                    .includes(resources, served.resource, None)
        })
        .partition(|served| served.host.starts_with('*'));
    let mut failed = HashSet::new();
    for served in hosts {
        if let Err(problem) = naming.name(served, tally)
            && failed.insert(&served.host)
        {
            diagnostics.error(served.resource.blame_field(served.node, problem));
        }
    }
    for served in wildcards {
        if served.row.routes
            && naming
                .renames
                .below(served.host.trim_start_matches(['*', '.']))
                .is_none()
        {
            let shown = shown(served, diagnostics);
            let problem = Problem::new(format!(
                "the wildcard {shown} stays, so every copy of this object claims it"
            ))
            .help("if that is meant, list it under hosts.except");
            diagnostics.refuse(
                Code::SharedWildcard,
                served.resource.blame_field(served.node, problem),
            );
        }
    }
    if naming.renames.is_empty() && failed.is_empty() {
        let problem = Problem::new("hosts: the selected objects serve no public host name");
        diagnostics.warn(
            Code::MatchesNothing,
            problem
                .help("check `select`, `reject` and hosts.match")
                .config_key("hosts"),
        );
    }
    naming.renames
}

fn shown(served: &Served<'_>, diagnostics: &Diagnostics) -> String {
    if served.node.is_concealed() {
        MASK.to_owned()
    } else {
        diagnostics.masked(&served.host)
    }
}

struct Naming<'a> {
    prefixing: &'a Prefixing<'a>,
    renames: HostRenames,
    /// The old name of each new one.
    owners: HashMap<String, &'a str>,
}

impl<'a> Naming<'a> {
    fn name(&mut self, served: &'a Served<'_>, tally: &mut Tally) -> Result<()> {
        let diagnostics = self.prefixing.diagnostics;
        let subject = || format!("the host {}", shown(served, diagnostics));
        let (new, had_affix) =
            with_affix(&served.host, self.prefixing.affixes.of(served.resource)?);
        tally.count(had_affix, || {
            served
                .resource
                .blame_field(served.node, Problem::new(subject()))
        });
        check_host(served, &new, false).map_err(|problem| problem.about(subject()))?;
        if !self.renames.set(served, &new) {
            let problem = Problem::new(format!(
                "two objects serve {}, and give it different affixes",
                subject()
            ));
            return Err(problem.help("`reject` one of them"));
        }
        if *self.owners.entry(new).or_insert(&served.host) != served.host {
            let problem = Problem::new(format!("{} and another would get one name", subject()));
            return Err(problem.help("say `repeat: true`, or spare one with hosts.except"));
        }
        Ok(())
    }
}

/// Puts the affixes around the first label. Either may have dots. Also says whether the host had one already.
fn with_affix(host: &str, affix: &Affix) -> (String, bool) {
    let (prefix, suffix) = affix.whole();
    let rest = if affix.repeats() {
        None
    } else {
        host.strip_prefix(prefix)
    };
    let first_label = rest.unwrap_or(host);
    let label_end = first_label.find('.').unwrap_or(first_label.len());
    let has_suffix = !affix.repeats() && {
        let mut ends = first_label
            .match_indices('.')
            .map(|(at, _)| at)
            .chain([first_label.len()]);
        ends.nth(suffix.matches('.').count())
            .is_some_and(|end| first_label[..end].ends_with(suffix))
    };
    let new = [
        prefix,
        &first_label[..label_end],
        if has_suffix { "" } else { suffix },
        &first_label[label_end..],
    ]
    .concat();
    (
        new,
        rest.is_some() && !prefix.is_empty() || has_suffix && !suffix.is_empty(),
    )
}
