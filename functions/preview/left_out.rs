//! Alerts and backups are no part of a copy. Nor are the credentials and destinations that only they use.

use foldhash::HashMap;

use super::drops::Drops;
use super::treatments::{Treatment, Treatments};
use crate::catalog::Purpose;
use crate::graph::{Graph, Object, ObjectId};

/// What is known of the references to one item.
#[derive(Default)]
struct Uses {
    /// How many the copy still has.
    kept: usize,
    /// Whether it has lost any.
    has_lost_one: bool,
}

pub fn drop_alerts_and_backups(graph: &Graph<'_>, drops: &Drops, treatments: &mut Treatments) {
    let objects = &graph.objects;
    let copied = objects.items().filter(|(id, _)| treatments.is_copied(*id));
    let seeds = copied
        .filter(|(_, item)| matches!(item.facts.purpose(), Some(Purpose::Alert | Purpose::Backup)));
    let mut waiting: Vec<_> = seeds.map(|(id, _)| id).collect();
    if waiting.is_empty() && drops.without_backups.is_empty() {
        return;
    }

    let mut uses: HashMap<ObjectId, Uses> = HashMap::default();
    for (id, _) in objects.items().filter(|(id, _)| treatments.is_copied(*id)) {
        for (target, is_dropped) in helpers_of(graph, drops, id) {
            let of_target = uses.entry(target).or_default();
            of_target.kept += usize::from(!is_dropped);
            of_target.has_lost_one |= is_dropped;
        }
    }
    waiting.extend(
        uses.iter()
            .filter(|(_, uses)| uses.kept == 0 && uses.has_lost_one)
            .map(|(id, _)| *id),
    );
    while let Some(id) = waiting.pop() {
        if !treatments.is_copied(id) {
            continue;
        }
        treatments.set(id, Treatment::Dropped);
        for (target, _) in helpers_of(graph, drops, id)
            .into_iter()
            .filter(|(_, is_dropped)| !is_dropped)
        {
            let of_target = uses.entry(target).or_default();
            of_target.kept -= 1;
            if of_target.kept == 0 {
                waiting.push(target);
            }
        }
    }
}

/// The credentials and destinations that an item mentions, each with whether the copy drops that mention.
fn helpers_of(graph: &Graph<'_>, drops: &Drops, id: ObjectId) -> Vec<(ObjectId, bool)> {
    let mut helpers = Vec::new();
    for edge in graph.edges_from(id) {
        for target in edge
            .reach
            .objects()
            .iter()
            .map(|target| graph.objects.item_of(*target))
        {
            if target != id && is_helper(graph.objects.get(target)) {
                helpers.push((target, drops.cover(graph.field(edge))));
            }
        }
    }
    helpers
}

fn is_helper(item: &Object<'_>) -> bool {
    item.facts.purpose() == Some(Purpose::Destination)
        || item.facts.entries().any(|entry| entry.fetches.is_some())
}
