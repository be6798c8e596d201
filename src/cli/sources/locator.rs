//! From a message about the input back to a line of the user's files.

use std::cell::OnceCell;
use std::path::Path;

use foldhash::HashMap;

use super::chart;
use super::lines::{Place, SourceFiles};
use super::manifests::{Manifests, Part};
use super::origins::Origins;
use super::source::Sort;
use crate::diagnostics::Problem;
use crate::resource::Resource;
use crate::runner::Input;
use crate::yaml::NodeId;

/// Finds the source line of a field of the input. All its work waits until there is a message.
pub struct Locator<'a> {
    manifests: &'a Manifests,
    input: Input,
    /// Each item's root, by the number that a message has for it.
    items: HashMap<u32, NodeId>,
    /// For each part that is a kustomization.
    origins: Vec<OnceCell<Origins>>,
    files: SourceFiles,
}

impl<'a> Locator<'a> {
    pub fn new(manifests: &'a Manifests) -> Option<Self> {
        let input = Input::parse(manifests.text()).ok()?;
        let items = input.find_items().ok()?;
        Some(Self {
            manifests,
            input,
            items: items.into_iter().map(|id| (id.number(), id)).collect(),
            origins: manifests.parts.iter().map(|_| OnceCell::new()).collect(),
            files: SourceFiles::default(),
        })
    }

    /// The place of the field that a message is about.
    pub fn place(&mut self, problem: &Problem) -> Option<Place> {
        let parts = problem.parts();
        let root = self.items.get(&parts.resource.as_ref()?.item?)?;
        let item = Resource(self.input.tree.node(*root));
        let field = item.0.nearest_to(parts.field.as_deref().unwrap_or(""));
        let mut place = match self.manifests.part_at(field.offset()) {
            None => self
                .files
                .place_in(Path::new(""), &self.manifests.text(), field.offset()),
            Some((index, offset)) => {
                let Part { source, text, .. } = &self.manifests.parts[index];
                let found = match source.sort {
                    Sort::File => Some(self.files.place_in(&source.path, text, offset)),
                    Sort::Chart => chart::place(&source.path, text, offset, &mut self.files),
                    Sort::Kustomization => {
                        let options = &self.manifests.options;
                        let origins = self.origins[index]
                            .get_or_init(|| Origins::of(&source.path, &options.kustomize()));
                        origins.place(item, field, &mut self.files)
                    }
                };
                found.unwrap_or_else(|| Place::whole_file(&source.main_file()))
            }
        };
        if item.is_secret() || item.is_secret_field(field) {
            place.excerpt = None;
        }
        Some(place)
    }
}
