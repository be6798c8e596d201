//! What a step tells the graph beside the resources.

use std::sync::LazyLock;

use super::user_rules::UserRules;
use crate::path::Writes;
use crate::resource::Resources;
use crate::yaml::NodeId;

/// For items whose identity a step has just written: the name and namespace by which other objects still know them.
pub type Former = indexmap::IndexMap<NodeId, (String, String)>;

/// More objects that will be in the same cluster as the input.
#[derive(Clone, Copy)]
pub struct OtherSide<'t> {
    pub resources: &'t Resources,
    /// What a message calls them.
    pub name: &'t str,
    /// Where those that state no namespace are, if that is known.
    pub namespace: Option<&'t str>,
}

/// A Service that an item is taken to make, though the catalog cannot say so.
#[derive(Clone, PartialEq)]
pub struct Unseen {
    /// The item's root, on every side.
    pub maker: NodeId,
    /// The Service's name or, if that is derived, what follows the item's name in it.
    pub name: String,
    pub is_derived: bool,
}

/// What a step will ask of the graph. That is found in the same pass as the edges, and anything more in a second.
///
/// Each includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Needs {
    Edges,
    Outlines,
    OutsideAddresses,
}

/// How to read the resources.
#[derive(Clone, Copy)]
pub struct Options<'t> {
    /// The config's `references`.
    pub rules: &'t UserRules,
    pub former: &'t Former,
    /// Fields that the step has just written. They hold today's names, so no edge starts in them.
    pub written: &'t Writes,
    /// Where the items that state no namespace are, if the config says.
    pub namespace: Option<&'t str>,
    /// The input's edges may lead to these too. Of their own edges, only those by labels are found.
    pub others: &'t [OtherSide<'t>],
    pub unseen: &'t [Unseen],
    pub needs: Needs,
}

impl Default for Options<'_> {
    fn default() -> Self {
        static NOTHING: LazyLock<(UserRules, Former, Writes)> = LazyLock::new(Default::default);
        let (rules, former, written) = &*NOTHING;
        Self {
            rules,
            former,
            written,
            namespace: None,
            others: &[],
            unseen: &[],
            needs: Needs::Edges,
        }
    }
}
