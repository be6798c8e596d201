//! The rows that say what a copy of an object has to mind.

use indexmap::IndexMap;
use serde::Deserialize;

use super::condition::{Condition, Nearby};
use super::notation::{Paths, Words};

/// What a kind is for, where that decides what becomes of its copy.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Purpose {
    /// It can page people.
    Alert,
    Backup,
    /// It says where an alert or a backup goes.
    Destination,
    /// It runs its pods once, as a migration does.
    Job,
    /// It allows calls, beside those that NetworkPolicies allow.
    NetworkPolicy,
}

/// The object owns something outside the cluster. Its tests start at the root.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct OwnsOutside {
    /// If there are any of these, one must pass.
    pub when_any: Condition,
    /// It only looks on, if one of these passes.
    pub unless: Condition,
}

/// The object fetches credentials from outside the cluster, or holds them encrypted.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Fetches {
    /// It does so only if it has one of these fields. By default, always.
    pub given: Paths,
    /// It does not if one of these tests passes.
    pub unless: Condition,
    /// The fields that say where it reads. It reads elsewhere once all the fields of one of these have been changed.
    pub from: Vec<Paths>,
}

/// Fields that a copy does not keep. The tests start at the field itself.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Dropped {
    pub path: Paths,
    pub when: Condition,
    /// The field is a list with commas, and only these words go.
    pub words: Words,
    /// It makes backups, which the report mentions.
    pub is_backup: bool,
}

/// Annotations that a copy gets.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Marks {
    /// Each is set to this text.
    pub set: IndexMap<String, String>,
    /// Each is a list with commas, and gains these words.
    pub add: IndexMap<String, String>,
    pub unless: Condition,
}

/// A field with a number of pods, which `replicas` caps.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Count {
    pub path: Nearby,
    /// What it is when it is absent.
    pub default: i64,
    /// It has to stay this far below the cap.
    #[serde(default)]
    pub margin: i64,
}

/// How many pods a workload runs, or how many an autoscaler may give it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replicas {
    /// The first is the least that it runs.
    pub counts: Vec<Count>,
    /// For an autoscaler: the map that names its workload.
    pub target: Option<Nearby>,
}
