//! Buckets, stores, and hosts that are no Service of any side, which a copy may lack or may share with its original.

mod address;
mod beside;
mod ipv6;
mod search;
mod stores;
mod words;

pub use address::{Destination, OutsideAddress};
pub(super) use search::Search;
pub use stores::Store;
