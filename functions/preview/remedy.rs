//! The changes to a config that would settle one finding.

use super::config::Mode;
use super::passes::takes_domain;
use super::settings::Settings;
use crate::checks::Finding;
use crate::checks::copy::Comparison;
use crate::checks::questions::{exact, reference_entry};
use crate::diagnostics::{Code, Problem};
use crate::graph::{Graph, ObjectId, registered_domain};
use crate::yaml::{Node, Value};

/// One change to a config.
pub enum Remedy {
    /// A new value for a key.
    Set(&'static str, String),
    /// One more entry for a list.
    Add(&'static str, Value),
    /// These shared items of the original are to be copied, with their Services.
    Copy(Vec<ObjectId>),
}

/// One finding, about an item of the original.
struct Case<'a, 't> {
    comparison: &'a Comparison<'a, 't>,
    settings: &'a Settings,
    finding: &'a Finding,
    item: ObjectId,
}

/// The remedies for a finding, whose message is `problem`. The first is the safest for the original, and there is always one.
pub fn find(
    comparison: &Comparison<'_, '_>,
    settings: &Settings,
    finding: &Finding,
    problem: &Problem,
) -> Vec<Remedy> {
    let item = comparison.old(finding.item);
    let field = problem
        .parts()
        .field
        .as_deref()
        .filter(|field| !matches!(*field, "" | "metadata.name"));
    let mut entry = vec![("code", finding.code.to_string().into())];
    entry.extend(
        item.map(|item| selector(comparison.before, item))
            .unwrap_or_default(),
    );
    entry.extend(field.map(|field| ("field", field.into())));
    let mut remedies = item
        .map(|item| {
            Case {
                comparison,
                settings,
                finding,
                item,
            }
            .remedies()
        })
        .unwrap_or_default();
    let may_be_harmless = matches!(
        finding.code,
        Code::PossibleReference | Code::UnnamedService | Code::UnknownKind
    );
    if remedies.is_empty() || may_be_harmless {
        remedies.push(Remedy::Add("accept", Value::map(entry)));
    }
    remedies
}

impl Case<'_, '_> {
    fn remedies(&self) -> Vec<Remedy> {
        let before = self.comparison.before;
        let finding = self.finding;
        let home = before.objects.get(self.item).home;
        let is_alongside = self.settings.mode == Mode::Alongside;
        let could_move = is_alongside && !home.is_empty() && !home.starts_with("kube-");
        let new_namespace = could_move.then(|| Remedy::Set("mode", "namespace".to_owned()));
        let share = Remedy::Add("share", Value::map(selector(before, self.item)));
        match finding.code {
            Code::UnknownNamespace => vec![Remedy::Set("from", self.likely_namespace())],
            Code::SharedClaim if self.needs_domain() => {
                vec![Remedy::Set("domain", likely_domain(before))]
            }
            // Two hosts of the copy would become one.
            Code::SharedClaim
                if finding
                    .other
                    .is_some_and(|other| self.comparison.after.objects.get(other).is_input()) =>
            {
                Vec::new()
            }
            Code::SharedClaim if self.is_claimed_everywhere() => vec![share],
            Code::SealedSecret if is_alongside => vec![share],
            Code::BrokenEdge => self.copy_target().or(new_namespace).into_iter().collect(),
            Code::PossibleReference => new_namespace.into_iter().chain(self.reference()).collect(),
            Code::SelectedByOriginal | Code::UnknownKind if !could_move => Vec::new(),
            Code::SameObject
            | Code::SelectsOriginal
            | Code::SelectedByOriginal
            | Code::SharedClaim
            | Code::UnknownKind
            | Code::UnnamedService
            | Code::WriteAccess => new_namespace.into_iter().chain([share]).collect(),
            _ => Vec::new(),
        }
    }

    fn field(&self) -> Node<'_> {
        self.comparison
            .after
            .objects
            .get(self.finding.item)
            .resource
            .0
            .tree()
            .node(self.finding.field)
    }

    /// The namespace that the uncertain mention gives, or the one in which kubectl puts what states none.
    fn likely_namespace(&self) -> String {
        let graph = self.comparison.before;
        let mut edges = graph
            .edges_from(self.item)
            .iter()
            .filter(|edge| edge.field == self.finding.field);
        let given = edges.find_map(|edge| {
            if edge.is_namespace() {
                Some(graph.text(edge, &edge.name))
            } else {
                graph.given_namespace(edge)
            }
        });
        given
            .filter(|_| !graph.objects.get(self.item).resource.is_secret())
            .unwrap_or("default".into())
            .into_owned()
    }

    fn needs_domain(&self) -> bool {
        let graph = self.comparison.before;
        let field = self.finding.field;
        let route = graph
            .routes_of(self.item)
            .iter()
            .find(|route| route.node.id() == field);
        let is_record = graph
            .outline(self.item)
            .claims
            .iter()
            .any(|claim| claim.node.id() == field && claim.row.what == "DNS record");
        self.settings.domain.is_none()
            && (is_record
                || route
                    .is_some_and(|route| takes_domain(route) || !route.host.contains(['*', '$'])))
    }

    /// Whether another namespace would not help.
    fn is_claimed_everywhere(&self) -> bool {
        let claim = self
            .comparison
            .before
            .outline(self.item)
            .claims
            .iter()
            .find(|claim| claim.node.id() == self.finding.field);
        self.finding.other.is_some() && claim.is_none_or(|claim| !claim.row.namespaced)
    }

    fn copy_target(&self) -> Option<Remedy> {
        let comparison = self.comparison;
        let before = self.comparison.before;
        let target = before.objects.item_of(comparison.old(self.finding.other?)?);
        let services = [self.item, target]
            .into_iter()
            .filter(|id| before.objects.get(*id).is("", "Service"));
        let mut items: Vec<_> = services
            .flat_map(|service| before.pods_of(service))
            .copied()
            .chain([target])
            .collect();

        items.retain(|item| comparison.copy(*item).is_none());
        comparison
            .copy(target)
            .is_none()
            .then_some(Remedy::Copy(items))
    }

    /// The entry of `references` that makes the uncertain name in just this field follow.
    fn reference(&self) -> Option<Remedy> {
        let before = self.comparison.before;
        let root = before.objects.get(self.item).resource.id();
        let entry = reference_entry(
            self.finding.kind_meant.as_ref()?,
            &selector(before, self.item),
            self.field(),
            root,
        );
        Some(Remedy::Add("references", entry))
    }
}

/// The selector keys that pick just this item.
pub fn selector(graph: &Graph<'_>, id: ObjectId) -> Vec<(&'static str, Value)> {
    let item = graph.objects.get(id);
    let mut keys = vec![("kind", exact(item.kind)), ("name", exact(&item.name))];
    if !item.namespace.is_empty() && graph.objects.usual_namespace != Some(item.namespace) {
        keys.push(("namespace", exact(item.namespace)));
    }
    keys
}

fn likely_domain(graph: &Graph<'_>) -> String {
    let mut domains = graph
        .routes()
        .iter()
        .filter_map(|route| registered_domain(&route.host));
    format!(
        "preview.{}",
        domains
            .find(|domain| !domain.contains(['*', '$']))
            .unwrap_or("example.com")
    )
}
