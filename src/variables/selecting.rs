//! Finds the one resource that a source names.

use std::rc::Rc;

use super::finder::Query;
use super::scope::Scope;
use super::search_result::SearchResult;
use super::source::SourceSelector;
use crate::diagnostics::{Problem, Result, listed};
use crate::resource::{LabelSelector, Lineage, Resource, or_default};
use crate::yaml::NodeId;

/// Where a source's resource is looked for.
#[derive(Clone, Copy)]
pub struct Search {
    /// The selector differs for each edited resource, and by default means that resource's namespace.
    pub is_related: bool,
    /// Of several matches, take the one that came through the same layers as the edited resource.
    pub by_lineage: bool,
    /// Before that, take those of the base that lists this resource.
    pub base: Option<NodeId>,
}

impl Search {
    /// The whole input, whichever resource is being edited.
    pub const ANYWHERE: Self = Self {
        is_related: false,
        by_lineage: false,
        base: None,
    };
}

/// The text of a selector's keys, in the order of `SourceSelector::keys`.
type KeyTexts = [String; 7];

impl<'a> Scope<'a> {
    /// The resource that a selector names. Several are an error.
    pub fn find(
        &self,
        selector: &SourceSelector,
        search: Search,
    ) -> Result<SearchResult<Resource<'a>>> {
        let texts = self.key_texts(selector)?;
        let home = match self.resource {
            Some(edited)
                if search.is_related
                    && selector.namespace.is_empty()
                    && !self.resources.is_cluster_scoped(edited) =>
            {
                Some(or_default(edited.namespace()))
            }
            _ => None,
        };
        let matches = self.matches(&texts, home)?;
        let mut found: Vec<_> = matches.iter().map(|id| self.resources.get(*id)).collect();
        if !selector.condition.is_empty() {
            for candidate in &found {
                self.memo.seen.borrow_mut().items.push(candidate.id());
                self.memo.note_whole(candidate.0);
            }
            found.retain(|candidate| selector.condition.holds(*candidate, Some(candidate.0)));
        }
        if let Some(member) = search.base {
            Lineage::narrow_to_base(&mut found, self.resources.get(member));
        }
        if search.by_lineage
            && let Some(edited) = self.resource
        {
            Lineage::narrow(&mut found, edited, |candidate| *candidate);
        }
        match found[..] {
            [one] => Ok(SearchResult::Found(one)),
            [] => Ok(SearchResult::Absent(Problem::new(format!(
                "no resource matches {}",
                self.describe(selector, &texts, home)
            )))),
            _ => Err(too_many(&found, &self.describe(selector, &texts, home))),
        }
    }

    fn key_texts(&self, selector: &SourceSelector) -> Result<KeyTexts> {
        let mut texts = KeyTexts::default();
        for ((key, template), text) in selector.keys().into_iter().zip(&mut texts) {
            *text = match template.as_literal() {
                Some(literal) => literal.to_owned(),
                None => self.text(template)?,
            };
            if text.is_empty() && !template.is_empty() {
                return Err(Problem::new(format!(
                    "the source's `{key}` comes out empty, which would match everything"
                )));
            }
        }
        Ok(texts)
    }

    fn matches(&self, texts: &KeyTexts, home: Option<&str>) -> Result<Rc<[NodeId]>> {
        let memo_key = texts.join("\0") + "\0" + home.unwrap_or("");
        if let Some(known) = self.memo.matches.borrow().get(&memo_key) {
            return Ok(Rc::clone(known));
        }
        let [group, version, kind, name, namespace, labels, annotations] = texts.clone();
        self.memo.seen.borrow_mut().labels |= !labels.is_empty() || !annotations.is_empty();
        let labels = LabelSelector::try_from(labels)?;
        let annotations = LabelSelector::try_from(annotations)?;
        let query = Query {
            group,
            version,
            kind,
            name,
            namespace,
            labels,
            annotations,
            home,
        };
        let matches: Rc<[NodeId]> = query
            .find(self.resources)
            .into_iter()
            .map(Resource::id)
            .collect();
        self.memo
            .matches
            .borrow_mut()
            .insert(memo_key, Rc::clone(&matches));
        Ok(matches)
    }

    /// The selector, for a message. What a variable gave is shown only for the name, and never if it is secret.
    fn describe(&self, selector: &SourceSelector, texts: &KeyTexts, home: Option<&str>) -> String {
        let mut shown = Vec::new();
        for ((key, template), text) in selector
            .keys()
            .into_iter()
            .zip(texts)
            .filter(|(_, text)| !text.is_empty())
        {
            if key == "name"
                && self
                    .evaluate(template)
                    .is_ok_and(|rendered| !rendered.sourced.is_secret)
            {
                shown.push(format!("{key}: {text}"));
            } else {
                shown.push(format!("{key}: {template}"));
            }
        }
        if !selector.condition.is_empty() {
            shown.push("where: …".to_owned());
        }
        if let Some(home) = home {
            shown.push(format!("namespace: {home}"));
        }
        format!("{{{}}}", shown.join(", "))
    }
}

fn too_many(found: &[Resource<'_>], selector: &str) -> Problem {
    Problem::new(format!(
        "{} resources match {selector}: {}",
        found.len(),
        listed(
            found.iter().map(|resource| match resource.namespace() {
                "" => resource.reference().to_string(),
                namespace => format!("{} in {namespace}", resource.reference()),
            }),
            5
        )
    ))
    .help("narrow the source to one, or say `self: true` to have each resource read its own field")
}
