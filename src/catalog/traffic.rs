//! The rows that say which requests a route takes, and where a mesh sends them.

use serde::Deserialize;

use super::condition::Nearby;
use super::notation::{Paths, Words};

/// The requests that a route takes. Two routes of one kind cannot both have them.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Takes {
    /// The fields that name the controllers or the entry points which serve it.
    pub classes: Paths,
    /// The names of its gateways, or the maps that have them.
    pub gateways: Paths,
    /// The word for the gateway that is a mesh. A route with no gateway is for that.
    pub mesh: Words,
    /// The fields with the namespaces that see it.
    pub audience: Paths,
    /// The parts that each have hosts of their own. By default, the whole route.
    pub each: Paths,
    /// From such a part: its hosts. With none it takes every host.
    pub hosts: Paths,
    /// In these classes, and in none, each route may get an address of its own. So only a host makes two meet.
    pub needs_host_in: Words,
    /// From such a part: its rules. By default it is one itself.
    pub rules: Paths,
    /// From a rule: its sets of conditions.
    pub matches: Paths,
    /// The keys of a rule that are conditions, where they have no field of their own.
    pub terms: Words,
    /// Conditions that hold anyway, spelled as `path.type=PathPrefix`.
    pub defaults: Words,
    /// Annotations that add a condition to each rule.
    pub marks: Words,
    /// A route that has this field takes other requests than one that has not, as with TLS.
    pub apart_by: Paths,
}

/// Where a gateway listens.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listeners {
    pub path: Paths,
    /// From a listener: its hosts. With none it serves every host.
    pub hosts: Paths,
}

/// The subsets into which a rule divides the pods of a host. Each has a `name` and `labels`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Subsets {
    pub host: Nearby,
    pub path: Paths,
    /// The labels that a pod gets when it starts.
    pub added_labels: Words,
}
