//! Finds the images in some items, and plans the new ones.

use foldhash::HashMap;
use indexmap::{IndexMap, IndexSet};

use super::entry::{Image, split};
use super::spellings::{Found, search};
use crate::diagnostics::{Problem, Result, nearest};
use crate::embedded::Format;
use crate::path::{Action, Part};
use crate::resource::{Edit, Reason, Resource, Resources};
use crate::template::Template;
use crate::variables::Scope;
use crate::yaml::{Kind, Node, NodeId};

/// The entries of a config's `images`.
pub struct Images {
    entries: Vec<Image>,
    /// The indexes of the entries that have a name, as their old or their new one.
    by_name: HashMap<String, Vec<usize>>,
    is_secret: bool,
}

/// What the entries would change.
pub struct Plan<'i> {
    images: &'i Images,
    actions: Vec<Action>,
    /// Which entries have found their image, or its replacement.
    is_used: Vec<bool>,
    pub listing: Listing,
}

/// The images of some items, once the entries have been applied.
#[derive(Clone, Default)]
pub struct Listing {
    /// Each image, with the items that have it.
    pub users: IndexMap<String, IndexSet<NodeId>>,
    /// Those that an entry gives.
    pub new_images: IndexSet<String>,
}

impl Images {
    /// Fills in the entries' templates.
    pub fn render(templates: &[Template], scope: &Scope<'_>) -> Result<Self> {
        let mut images = Self {
            entries: Vec::new(),
            by_name: HashMap::default(),
            is_secret: false,
        };
        for (index, template) in templates.iter().enumerate() {
            let key = format!("images.{index}");
            let text = scope
                .evaluate_text(&key, template)
                .map_err(|problem| problem.config_key(&key))?;
            let Some(entry) = Image::parse(&text) else {
                let problem = Problem::new("is not an image with a tag or a digest")
                    .help("write NAME:TAG, NAME@DIGEST or OLD=NEW:TAG; a tag has no `/`");
                return Err(problem.within(&key).config_key(key));
            };
            for name in [entry.old_name.as_str()]
                .into_iter()
                .chain(entry.new_name())
            {
                images
                    .by_name
                    .entry(name.to_owned())
                    .or_default()
                    .push(index);
            }
            images.entries.push(entry);
            images.is_secret |= scope.evaluate(template)?.sourced.is_secret;
        }
        Ok(images)
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Looks through the items, and changes nothing yet.
    pub fn plan(&self, resources: &Resources, items: &[Resource<'_>]) -> Result<Plan<'_>> {
        let mut plan = Plan {
            images: self,
            actions: Vec::new(),
            is_used: vec![false; self.entries.len()],
            listing: Listing::default(),
        };
        let image_fields = items
            .iter()
            .flat_map(|item| Part::Image.find(item.0, Some(item.id())));
        let certain: IndexSet<_> = image_fields.map(Node::text).collect();
        for item in items
            .iter()
            .filter(|item| item.kind() != "CustomResourceDefinition")
        {
            let actions = plan.actions_below(item.0, *item, &certain)?;
            plan.actions.extend(actions);
            for string in files_of_values(resources, *item) {
                let holding =
                    item.holding_under(string.route(item.id()).first().copied().flatten());
                // Values that do not parse are a template, and no image in them can be told.
                if holding.open(string, Format::Yaml).is_err() {
                    continue;
                }
                let written = holding.edit(string, Format::Yaml, |document| {
                    let mut actions = Vec::new();
                    for root in document.roots() {
                        actions.extend(plan.actions_below(
                            document.tree.node(root),
                            *item,
                            &certain,
                        )?);
                    }
                    Ok(actions)
                });
                let written = written.map_err(|problem| item.blame_field(string, problem))?;
                plan.actions
                    .extend(written.map(|written| Action::Set(string.id(), written.text.into())));
            }
        }
        Ok(plan)
    }
}

/// The strings of an item that hold the values of a Helm chart.
fn files_of_values<'t>(resources: &Resources, item: Resource<'t>) -> Vec<Node<'t>> {
    let facts = resources.facts(item);
    let rows = facts.entries().flat_map(|entry| &entry.helm_values);
    rows.flat_map(|row| row.path.nodes(item.0))
        .filter(|node| node.kind() == Kind::String)
        .collect()
}

impl Plan<'_> {
    /// `certain` has the texts of the fields that can only hold an image.
    fn actions_below(
        &mut self,
        root: Node<'_>,
        item: Resource<'_>,
        certain: &IndexSet<&str>,
    ) -> Result<Vec<Action>> {
        let is_file = !std::ptr::eq(root.tree(), item.0.tree());
        let mut all = Vec::new();
        if is_file || !item.is_secret() {
            search(root, &mut all);
        }
        let mut actions = Vec::new();
        for found in all {
            let old = format!("{}{}", found.names[0], found.version);
            if found.is_doubtful && !certain.contains(old.as_str()) {
                continue;
            }
            let Some((name, version)) = self.new_image(&found) else {
                if found.is_plainly_image() && !item.is_secret() {
                    self.listing.users.entry(old).or_default().insert(item.id());
                }
                continue;
            };
            let planned = found.actions(&name, &version);
            actions.extend(planned.map_err(|problem| {
                if is_file {
                    problem
                } else {
                    item.blame_field(found.node(), problem)
                }
            })?);
            self.listing.new_images.insert(format!("{name}{version}"));
            self.listing
                .users
                .entry(name + &version)
                .or_default()
                .insert(item.id());
        }
        Ok(actions)
    }

    /// The name and the version that the last entry for an image gives it.
    fn new_image(&mut self, found: &Found<'_>) -> Option<(String, String)> {
        let mut new = None;
        let lists = found
            .names
            .iter()
            .filter_map(|name| self.images.by_name.get(name));
        let mut indexes: Vec<usize> = lists.flatten().copied().collect();
        indexes.sort_unstable();
        for index in indexes {
            let entry = &self.images.entries[index];
            let result = entry.result(&found.names[0], &found.version);
            if found.names.contains(&entry.old_name) {
                self.is_used[index] = true;
                new = Some(result);
            } else if entry.new_name().is_some()
                && result.0 == found.names[0]
                && result.1 == found.version
            {
                self.is_used[index] = true;
            }
        }
        new
    }

    /// Whether any image would change.
    pub fn has_changes(&self) -> bool {
        !self.actions.is_empty()
    }

    /// A problem for each entry that is for no image. `nobody` is its subject, and `help` its way out if no name is near.
    pub fn unused(&self, nobody: &str, help: &str) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (index, entry) in self
            .images
            .entries
            .iter()
            .enumerate()
            .filter(|(index, _)| !self.is_used[*index])
        {
            let names = self.listing.users.keys().map(|image| split(image).0);
            let help = match nearest(&entry.old_name, names) {
                Some(near) => {
                    format!("did you mean {near}? To change the name too, write {near}=NEW:TAG")
                }
                None => help.to_owned(),
            };
            let key = format!("images.{index}");
            let problem = Problem::new(format!("{nobody} has the image {}", entry.old_name));
            problems.push(problem.help(help).within(&key).config_key(key));
        }
        problems
    }

    /// Makes the edits.
    pub fn apply(self, resources: &mut Resources) -> Result<()> {
        let earlier_edits = resources.tree.journal().len();
        let reason = Reason::rule("images");
        for action in self.actions {
            resources.apply(Edit {
                action,
                reason: reason.clone(),
            })?;
        }
        if self.images.is_secret {
            resources.tree.conceal_since(earlier_edits);
        }
        Ok(())
    }
}
