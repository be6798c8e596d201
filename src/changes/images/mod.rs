//! `images`: new names, tags and digests, as `kustomize edit set image` takes them, wherever an image is written.

mod entry;
mod plan;
mod spellings;

pub use plan::{Images, Listing};
