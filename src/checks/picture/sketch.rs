//! The boxes and arrows of a picture.

use indexmap::{IndexMap, IndexSet};

use crate::checks::calls::calls;
use crate::checks::finding::Finding;
use crate::diagnostics::Code;
use crate::graph::{ANY_HOST, Graph, Link, ObjectId};

/// A Service that picks more workloads than this gets arrows to the first ones only.
const MAX_PICKED: usize = 12;

/// What a box stands for, which decides its shape.
#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Host,
    Route,
    Service,
    Workload,
    /// A ConfigMap, a Secret or a volume claim.
    Used,
    /// Anything else, which is drawn only if it has a finding.
    Other,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Subject {
    Host(String),
    Object(ObjectId),
}

/// One box.
pub struct Shape {
    pub sort: Sort,
    pub name: String,
    pub kind: String,
    /// The title of the frame that it is in. Empty for none.
    pub frame: String,
    /// It belongs to another side.
    pub is_foreign: bool,
    /// What has been folded into it.
    pub notes: Vec<String>,
    pub codes: IndexSet<Code>,
    pub has_error: bool,
    pub is_hidden: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Arrow {
    /// Requests go this way.
    Traffic,
    Uses,
    /// A finding joins the two.
    Fault,
}

#[derive(Default)]
pub struct Sketch {
    pub shapes: Vec<Shape>,
    /// By the numbers of their shapes.
    pub arrows: IndexMap<(usize, usize), Arrow>,
    /// The number of the input's items that have no box.
    pub undrawn: usize,
    subjects: IndexSet<Subject>,
}

fn sort_of(graph: &Graph<'_>, id: ObjectId) -> Sort {
    let object = graph.objects.get(id);
    match object.kind {
        "Service" if object.group.is_empty() => Sort::Service,
        "ConfigMap" | "Secret" | "PersistentVolumeClaim" => Sort::Used,
        _ if !object.is_item() => Sort::Other,
        _ if graph.outline(id).is_workload => Sort::Workload,
        _ if graph.has_routes(id) => Sort::Route,
        _ => Sort::Other,
    }
}

impl Sketch {
    pub fn of(graph: &Graph<'_>, findings: &[&Finding]) -> Self {
        let mut sketch = Self::default();
        let items: Vec<_> = graph
            .objects
            .input()
            .filter(|(_, item)| item.is_deployed() && !item.is_alias())
            .map(|(id, _)| id)
            .collect();
        for route in graph
            .routes()
            .iter()
            .filter(|route| graph.objects.get(route.item).is_input() && !route.listens)
        {
            let host = sketch.host(&route.host);
            let item = sketch.object(graph, route.item);
            sketch.arrows.insert((host, item), Arrow::Traffic);
        }
        for id in &items {
            if matches!(
                sort_of(graph, *id),
                Sort::Route | Sort::Service | Sort::Workload
            ) {
                sketch.object(graph, *id);
                sketch.add_references(graph, *id);
                sketch.add_entrance(graph, *id);
            }
        }
        sketch.add_calls(graph);
        for (id, _) in graph
            .objects
            .iter()
            .filter(|(id, object)| object.is_input() && sort_of(graph, *id) == Sort::Service)
        {
            sketch.add_pods(graph, id);
        }
        for finding in findings {
            sketch.mark(graph, finding);
        }
        sketch.undrawn = items
            .iter()
            .filter(|id| !sketch.subjects.contains(&Subject::Object(**id)))
            .count();
        sketch
    }

    fn add(
        &mut self,
        subject: Subject,
        sort: Sort,
        [name, kind, frame]: [&str; 3],
        is_foreign: bool,
    ) -> usize {
        let (number, is_new) = self.subjects.insert_full(subject);
        if is_new {
            let name = name.to_owned();
            let kind = kind.to_owned();
            let frame = frame.to_owned();
            self.shapes.push(Shape {
                sort,
                name,
                kind,
                frame,
                is_foreign,
                notes: Default::default(),
                codes: Default::default(),
                has_error: false,
                is_hidden: false,
            });
        }
        number
    }

    fn host(&mut self, host: &str) -> usize {
        let name = if host == ANY_HOST { "any host" } else { host };
        self.add(
            Subject::Host(host.to_owned()),
            Sort::Host,
            [name, "", ""],
            false,
        )
    }

    fn object(&mut self, graph: &Graph<'_>, id: ObjectId) -> usize {
        let object = graph.objects.get(id);
        let frame = match object.side {
            0 => object.home.to_owned(),
            side if object.home.is_empty() => {
                graph.objects.others[usize::from(side) - 1].name.to_owned()
            }
            side => format!(
                "{} ({})",
                object.home,
                graph.objects.others[usize::from(side) - 1].name
            ),
        };
        self.add(
            Subject::Object(id),
            sort_of(graph, id),
            [&object.name, object.kind, &frame],
            !object.is_input(),
        )
    }

    fn join(&mut self, graph: &Graph<'_>, from: ObjectId, to: ObjectId, arrow: Arrow) {
        let behind_alias = graph
            .edges_from(to)
            .first()
            .filter(|_| graph.objects.get(to).is_alias());
        let to = behind_alias
            .and_then(|edge| edge.reach.objects().first().copied())
            .unwrap_or(to);
        let ends = (self.object(graph, from), self.object(graph, to));
        if from != to {
            self.arrows.insert(ends, arrow);
        }
    }

    fn add_references(&mut self, graph: &Graph<'_>, item: ObjectId) {
        for edge in graph
            .edges_from(item)
            .iter()
            .filter(|edge| edge.is_reference())
        {
            for target in edge.reach.objects() {
                match (sort_of(graph, item), sort_of(graph, *target)) {
                    (Sort::Route | Sort::Service, Sort::Service) => {
                        self.join(graph, item, *target, Arrow::Traffic)
                    }
                    (Sort::Route, Sort::Route) => self.join(graph, item, *target, Arrow::Uses),
                    (Sort::Route | Sort::Workload, Sort::Used) if edge.link != Link::Address => {
                        self.join(graph, item, *target, Arrow::Uses);
                    }
                    _ => {}
                }
            }
        }
    }

    /// A Service that can be reached from outside the cluster with no route.
    fn add_entrance(&mut self, graph: &Graph<'_>, item: ObjectId) {
        let entrance = match graph
            .objects
            .get(item)
            .resource
            .0
            .text_at(&["spec", "type"])
        {
            "LoadBalancer" => "load balancer",
            "NodePort" => "node port",
            _ => return,
        };
        let ends = (self.host(entrance), self.object(graph, item));
        self.arrows.insert(ends, Arrow::Traffic);
    }

    /// Addresses in a ConfigMap that several workloads read start at its box: nothing says which of them calls which.
    fn add_calls(&mut self, graph: &Graph<'_>) {
        for call in calls(graph) {
            let from = match call.callers[..] {
                [] => continue,
                [caller] => caller,
                _ => call.holder,
            };
            for callee in call
                .callees
                .iter()
                .filter(|callee| graph.pods_of(callee.service).binary_search(&from).is_err())
            {
                self.join(graph, from, callee.service, Arrow::Traffic);
            }
        }
    }

    fn add_pods(&mut self, graph: &Graph<'_>, service: ObjectId) {
        if self.subjects.contains(&Subject::Object(service)) {
            for workload in graph.pods_of(service).iter().take(MAX_PICKED) {
                self.join(graph, service, *workload, Arrow::Traffic);
            }
        }
    }

    fn mark(&mut self, graph: &Graph<'_>, finding: &Finding) {
        let number = self.object(graph, finding.item);
        self.shapes[number].codes.insert(finding.code);
        self.shapes[number].has_error |= finding.is_error;
        match (finding.code, finding.other) {
            (Code::SelectedByOriginal, Some(other)) => {
                self.join(graph, other, finding.item, Arrow::Fault)
            }
            (
                Code::SelectsOriginal
                | Code::ReachesOriginal
                | Code::MissingKey
                | Code::MissingPort
                | Code::MissingSubset
                | Code::BlockedCall
                | Code::Conflict
                | Code::DetachedRoute,
                Some(other),
            ) => {
                self.join(graph, finding.item, other, Arrow::Fault);
            }
            _ => {}
        }
    }
}

/// "1 Secret", "2 Secrets".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
