//! What is known about each kind. No other module names a kind of another project.
//!
//! The facts are in `data/<project>.yaml`. They are model-labelled, from each project's CRDs and source. A run owns one
//! [`Catalog`], which adds the run's CRDs to them. Each file is a list of [`Entry`], whose fields are its keys:
//!
//! ```text
//! - in: Pooler.postgresql.cnpg.io
//!   includes: [{part: pod, at: spec/template/spec}]
//!   references: [{path: spec/cluster/name, to: Cluster.postgresql.cnpg.io}]
//!   makes: [{kind: Service., names: <name>, ports: [5432]}]
//! ```
//!
//! This says that a Pooler has a pod spec, names a Cluster, and gets a Service of its own name.
//!
//! - A kind is `Kind.group`, `Kind.` for the core group, `Kind` for any group, or `*`. `*Backup` is each kind that ends
//!   so, and `*.*.azure.com` each kind of those groups.
//! - A name in lower case is a part that kinds include: `pod`, `container`, `volume`, `claim`, `service`,
//!   `loadBalancer`, or `keyed` for each `name` beside a `key`.
//! - Paths have slashes, and pass through lists. `{a,b}` is either, `*` any key, `**` any depth, and `\/` a slash in a key.
//! - A row's `when` and `unless` test fields beside its own. A path that starts with `/` starts at the resource's root.
//! - Of several rows for one field, the first that fits counts. A kind's own rows come before those of its parts. The part
//!   `custom` holds for every custom kind and comes last, so leave out what it covers, unless a move may add a namespace.
//! - An entry is parsed only when one of its kinds is in the input. So `in` stands on the entry's first line and spells
//!   each kind out, and an anchor serves only within its entry.

mod condition;
mod copying;
mod entry;
mod facts;
mod files;
mod lookup;
mod notation;
mod sites;
mod spelling;
mod traffic;

pub use condition::{Condition, Nearby};
pub use copying::{Count, Dropped, Fetches, Purpose, Replicas};
pub use entry::{
    CatchAll, Claim, Entry, HostForm, Identity, Limit, Made, NameSyntax, Reference, ReferenceForm,
    Request, Selects, Serves,
};
pub use facts::Facts;
pub use files::{all_entries, knows_kind};
pub use lookup::Catalog;
pub use notation::{KindName, Kinds, Paths, Words};
pub use sites::Site;
pub use spelling::{Pieces, Spelling};
pub use traffic::{Subsets, Takes};
