//! Builds a kustomization with the user's kustomize, and with krmkit's functions served from this binary.
//!
//! kustomize has no flag for "only these functions". So `build` reads the configs first, and refuses a stranger's.
//! `stand_ins` then puts links to this binary where kustomize looks for a function.

mod build;
mod calls;
mod kustomization;
mod stand_ins;

pub use build::Kustomize;
pub use kustomization::{Kustomization, kustomization_in};
pub use stand_ins::stand_in;
