//! The stable names of warnings and findings. docs/codes.md explains each, and a test holds that page to this list.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The sort of a warning, or of a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    /// A name or host has the prefix or suffix already, while others do not.
    AlreadyAffixed,
    /// A value looks like a number or a boolean, and no schema knows its field.
    AmbiguousType,
    /// A NetworkPolicy forbids a call that the manifests show.
    BlockedCall,
    /// In a copy, an edge reaches neither the copy of what it reached nor something shared.
    BrokenEdge,
    /// A shared workload calls a copied Service, and so still calls the original.
    CalledByShared,
    /// A SOPS value is outside a SOPS document.
    Ciphertext,
    /// Two routes take the same requests, or two objects act on pods that may have only one.
    Conflict,
    /// An address in one of the input's namespaces is no Service's.
    DeadAddress,
    /// A route has no host that its gateway serves.
    DetachedRoute,
    /// Two objects have one identity or one node port, or two variables one name.
    Duplicate,
    /// An embedded file gives an edited key several times, with different values.
    DuplicateKey,
    /// A variable is empty.
    EmptyVariable,
    /// A Replacer would change a name that has a meaning of its own.
    FixedName,
    /// Kubernetes would refuse an object that a step has changed, or drop a field of it, or be unable to run it.
    InvalidObject,
    /// A copied Job or migration would run on a store that the copy shares with its original.
    JobOnSharedState,
    /// `create` with `-` replaces the last element of a list, and adds none.
    LastElement,
    /// kustomize's `[key=value]` matches more than the value.
    LooseMatch,
    /// An edit cannot keep some comments.
    LostComments,
    /// A selector, path or rule of the config reaches nothing.
    MatchesNothing,
    /// A declared variable is written `$NAME`, which is no placeholder.
    MissingBraces,
    /// A ConfigMap or a Secret lacks a key that is required of it.
    MissingKey,
    /// A required object is neither in the input nor made for it.
    MissingObject,
    /// A Service or its pods lack a port that is named.
    MissingPort,
    /// A mesh route leads to a subset that no rule has, or that has no pods.
    MissingSubset,
    /// A declared variable has no value.
    MissingVariable,
    /// A copy needs something that the cluster must provide.
    NeedsSetup,
    /// A key of the config has no effect.
    NoEffect,
    /// A value in a Secret's `data` is not base64.
    NotBase64,
    /// A copy would have the credentials of its original.
    OutsideCredentials,
    /// A copy would use a store outside the input that its original uses, or would own something outside the cluster.
    OutsideState,
    /// Only one part of a `reject` entry matches.
    PartialReject,
    /// A field holds a name to which kustomize will add a hash, but not in that field.
    PendingHash,
    /// A placeholder is left in a name, an image, a served host or a reference.
    Placeholder,
    /// A word may mean something that has a new name, and nothing says whether it does.
    PossibleReference,
    /// A local-config Secret that gave values is in the output of a pipe.
    PrintedSecret,
    /// A reference or an address leads into the other set of manifests.
    ReachesOriginal,
    /// A generated Job takes the place of one in another namespace.
    ReplacedJob,
    /// The other set of manifests has this object too.
    SameObject,
    /// The copy of a sealed Secret would not open.
    SealedSecret,
    /// A selector of the other set of manifests picks these pods or Services.
    SelectedByOriginal,
    /// The selector of a Service, a budget or a monitor picks nothing.
    SelectsNothing,
    /// A selector picks pods or Services of the other set of manifests.
    SelectsOriginal,
    /// The other set of manifests claims the same host, port, address or volume.
    SharedClaim,
    /// Every copy of an object claims the same wildcard host.
    SharedWildcard,
    /// A plain field of a SOPS document is edited, so its MAC no longer fits.
    SopsMac,
    /// A placeholder's name is not declared.
    UndeclaredVariable,
    /// A value in an embedded file reads back as something else.
    UnescapedValue,
    /// A field, a kind or a version is not in Kubernetes' schema, and may be newer than that.
    UnknownField,
    /// A kind that the catalog lacks may not be safe to copy.
    UnknownKind,
    /// Nothing says where the original runs, and a copy depends on that.
    UnknownNamespace,
    /// A renamed Service's name is probably compiled into an image.
    UnnamedService,
    /// A container uses a `$(NAME)` that it cannot have.
    UnsetVariable,
    /// An `accept` entry accepts nothing.
    UnusedAccept,
    /// A binding lets these pods change objects where the other set of manifests lives.
    WriteAccess,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
