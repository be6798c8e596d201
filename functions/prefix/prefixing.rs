//! What the parts of one run share.

use super::affix::Affixes;
use super::config::Prefixer;
use crate::diagnostics::Diagnostics;
use crate::graph::{Graph, ObjectId};
use crate::resource::Selector;

/// A config at work.
pub struct Prefixing<'a> {
    pub config: &'a Prefixer,
    pub affixes: Affixes,
    pub diagnostics: &'a Diagnostics,
    /// The config is of one of kustomize's own kinds.
    pub is_builtin: bool,
}

impl Prefixing<'_> {
    /// Whether an item is to be renamed or moved. `spec` is the selector of the fieldSpec that asks for that, if one does.
    ///
    /// A local config is another function's, which knows it by its name. It changes only if it stands in for an object
    /// that the app refers to, or if the config singles it out.
    pub fn selects(&self, graph: &Graph<'_>, id: ObjectId, spec: Option<&Selector>) -> bool {
        let resources = graph.objects.resources;
        let item = graph.objects.get(id);
        let mut selectors = self.config.select.iter().chain(spec);
        self.config
            .selection()
            .includes(resources, item.resource, spec)
            && (!item.is_local_config
                || graph.is_referred_to(id)
                || selectors.any(|selector| selector.singles_out(resources, item.resource)))
    }
}
