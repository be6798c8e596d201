//! One run. Everything is found in the resources as they came. Then names and namespaces, hosts, fields and hashes are
//! written, in that order, and the output is searched for the old names.

use super::affix::{Affixes, Tally};
use super::config::{OnTooLong, Prefixer};
use super::prefixing::Prefixing;
use super::{fields, hosts, names, namespace, pointers};
use crate::checks::questions;
use crate::diagnostics::{Problem, Result};
use crate::graph::{Graph, Options, UserRules, check_repeats};
use crate::path::{WholeMatch, Writes};
use crate::rename::{Following, Plan, Record, Rename, WaysOut, add_hashes};
use crate::runner::{Function, Run};
use crate::variables::{Declarations, Memo, Scope};

impl Function for Prefixer {
    const NAME: &'static str = "prefix";
    const KIND: &'static str = "Prefixer";
    const FOREIGN_KINDS: &'static [&'static str] = &[
        "PrefixSuffixTransformer",
        "PrefixTransformer",
        "SuffixTransformer",
    ];
    const ABOUT: &'static str =
        "Put a prefix or suffix on names, hosts and list elements, or move an app";
    const EXAMPLE: &'static str = "prefix=dev- names=true hosts=true";
    const MANUAL: &'static str = include_str!("README.md");

    fn declarations(&mut self) -> Option<&mut Declarations> {
        Some(&mut self.variables)
    }

    fn run(mut self, run: &mut Run<'_>) -> Result<()> {
        let is_builtin = run.config.kind != Self::KIND;
        if is_builtin {
            self.read_as_builtin(!run.config.forwarded.is_empty());
        }
        self.check()?;
        let diagnostics = run.diagnostics;
        let variables = run.variables(&self.variables);
        let memo = Memo::default();
        let scope = Scope::new(&variables, run.resources, diagnostics, &memo);
        let prefixing = Prefixing {
            config: &self,
            affixes: Affixes::render(&self, scope)?,
            diagnostics,
            is_builtin,
        };
        self.selection().warn_if_idle(run.resources, diagnostics);

        let mut tally = Tally::default();
        let fields = fields::find(&prefixing, run.resources);
        let hosts = self
            .hosts
            .0
            .as_ref()
            .map(|filter| hosts::plan(&prefixing, filter, run.resources, &mut tally));
        let rules = UserRules::new(&self.references);
        let nothing = Writes::default();
        let has_moves = self.namespace.is_some() || fields.has_moves(run.resources);
        let options = Options {
            rules: &rules,
            ..Options::default()
        };
        let pointers = pointers::find(run.resources, &fields.strings(), options);
        let mut plan = Plan::default();
        if has_moves
            || self.names
            || self.hash
            || self.field_specs.iter().any(|spec| spec.is_rename())
        {
            check_repeats(run.resources)?;
            let graph = Graph::build(run.resources, options);
            graph.warn_of_idle_rules(diagnostics);
            let mut rename = Rename::new(&graph.objects);
            names::request(&prefixing, &graph, &mut rename, &mut tally);
            if has_moves {
                fields.request_moves(&mut rename);
            }
            if let Some(template) = &self.namespace {
                namespace::request(&prefixing, template, scope, &graph, &mut rename)
                    .map_err(|problem| problem.config_key("namespace"))?;
            }
            plan = rename.plan(&graph, self.following(&fields.reached), diagnostics);
        }
        tally.report(run.resources.caller, diagnostics);

        let mut record = Record::default();
        let followed = plan.apply(run.resources, &mut record)?;
        if let Some(hosts) = hosts {
            hosts.apply(run.resources, &rules, &mut record, diagnostics)?;
        }
        fields.apply(run.resources, &followed)?;
        pointers::check(pointers, run.resources, &followed, options, diagnostics);
        if self.hash {
            add_hashes(
                run.resources,
                options,
                self.following(&nothing),
                &mut record,
                diagnostics,
            )?;
        }
        questions::ask(run.resources, &record, diagnostics);
        Ok(())
    }
}

impl Prefixer {
    /// Refuses a config that would do nothing, or less than it says.
    fn check(&self) -> Result<()> {
        let has_affix = !self.prefix.is_empty() || !self.suffix.is_empty();
        let has_place = !self.field_specs.is_empty() || self.names || self.hosts.0.is_some();
        let needs_no_affix = self.namespace.is_some() || self.hash;
        if !has_affix && !needs_no_affix {
            return Err(Problem::new("config: there is no prefix and no suffix")
                .help("give `prefix`, `suffix` or both"));
        }
        if has_affix && !has_place {
            return Err(
                Problem::new("config: nothing says where the prefix or suffix goes")
                    .help("give `fieldSpecs`, `names: true` or `hosts: true`"),
            );
        }
        Ok(())
    }

    fn following<'a>(&self, edited: &'a Writes) -> Following<'a> {
        let too_long = match self.on_too_long {
            OnTooLong::Error => "use a shorter prefix or suffix, or say `onTooLong: shorten`",
            OnTooLong::Shorten => {
                "use a shorter prefix or suffix: they leave no room even for a hash"
            }
        };
        let collision =
            "say `repeat: true` if one has the prefix or suffix by chance, or `reject` one";
        Following {
            ways_out: WaysOut {
                too_long,
                collision,
            },
            follows_earlier_moves: self.names || self.namespace.is_some() || self.hash,
            hashes_later: self.hash,
            adds_hashes: false,
            edited,
        }
    }

    /// kustomize's own kinds always repeat, and take group, version and kind as exact text. With no variable declared,
    /// a `${X}` in the prefix is text too, for a later function to expand.
    fn read_as_builtin(&mut self, has_forwarded_names: bool) {
        self.repeat = true;
        if self.variables.is_empty() && !has_forwarded_names {
            self.prefix = self.prefix.verbatim();
            self.suffix = self.suffix.verbatim();
        }
        for selector in self.field_specs.iter_mut().map(|spec| &mut spec.selector) {
            for pattern in [
                &mut selector.group,
                &mut selector.version,
                &mut selector.kind,
            ]
            .into_iter()
            .flatten()
            {
                *pattern = WholeMatch::exact(pattern.text().to_owned());
            }
        }
    }
}
