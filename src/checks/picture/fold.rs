//! Takes out of a large picture what would crowd it. Boxes with findings are the last to go.

use indexmap::IndexMap;

use super::sketch::{Arrow, Sketch, Sort, counted};

/// With more boxes than this, what a workload uses and its own Service move into its box.
const ROOMY: usize = 16;
/// A box that more workloads call than this, such as a collector of traces, gets a count in place of the arrows.
const MAX_CALLERS: usize = 5;
/// Mermaid refuses a chart with more than 500 arrows, and nobody reads one that is near that.
const MAX_SHAPES: usize = 80;
const MAX_ARROWS: usize = 300;

pub fn fold(sketch: &mut Sketch) {
    if sketch.shapes.len() > ROOMY {
        fold_services(sketch);
        fold_used(sketch);
        fold_callers(sketch);
    }
    cut(sketch);
}

/// For each box, the boxes at the far ends of the arrows that leave it.
fn targets(sketch: &Sketch) -> Vec<Vec<usize>> {
    let mut targets = vec![Vec::new(); sketch.shapes.len()];
    for (from, to) in sketch.arrows.keys() {
        targets[*from].push(*to);
    }
    targets
}

/// A Service that leads to just one workload becomes part of that workload's box.
fn fold_services(sketch: &mut Sketch) {
    let mut places: Vec<_> = (0..sketch.shapes.len()).collect();
    let mut services: IndexMap<usize, Vec<usize>> = IndexMap::new();
    for (number, targets) in targets(sketch).into_iter().enumerate() {
        let service = &sketch.shapes[number];
        if let [workload] = targets[..]
            && service.sort == Sort::Service
            && service.codes.is_empty()
            && sketch.shapes[workload].sort == Sort::Workload
        {
            places[number] = workload;
            services.entry(workload).or_default().push(number);
            sketch.shapes[number].is_hidden = true;
        }
    }
    for (workload, services) in services {
        let note = match services[..] {
            [only] if sketch.shapes[only].name == sketch.shapes[workload].name => {
                sketch.shapes[workload].kind += " and Service";
                continue;
            }
            [only] => format!("Service {}", sketch.shapes[only].name),
            _ => counted(services.len(), "Service"),
        };
        sketch.shapes[workload].notes.push(note);
    }
    let mut arrows = IndexMap::new();
    for ((from, to), arrow) in &sketch.arrows {
        if places[*from] != places[*to]
            && arrows.get(&(places[*from], places[*to])) != Some(&Arrow::Fault)
        {
            arrows.insert((places[*from], places[*to]), *arrow);
        }
    }
    sketch.arrows = arrows;
}

/// A ConfigMap, Secret or claim that leads nowhere becomes a count in the boxes that use it.
fn fold_used(sketch: &mut Sketch) {
    let mut is_needed = vec![false; sketch.shapes.len()];
    for ((from, to), arrow) in &sketch.arrows {
        is_needed[*from] = true;
        is_needed[*to] |= *arrow == Arrow::Fault;
    }
    for (shape, is_needed) in sketch.shapes.iter_mut().zip(is_needed) {
        shape.is_hidden |=
            shape.sort == Sort::Used && !is_needed && shape.codes.is_empty() && !shape.is_foreign;
    }
    for (number, targets) in targets(sketch).into_iter().enumerate() {
        let count = |kind: &str| {
            targets
                .iter()
                .filter(|to| sketch.shapes[**to].is_hidden && sketch.shapes[**to].kind == kind)
                .count()
        };
        let counts = [
            (count("ConfigMap"), "ConfigMap"),
            (count("Secret"), "Secret"),
            (count("PersistentVolumeClaim"), "volume"),
        ];
        let used: Vec<_> = counts
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, noun)| counted(count, noun))
            .collect();
        if !used.is_empty() {
            sketch.shapes[number].notes.push(used.join(", "));
        }
    }
}

fn fold_callers(sketch: &mut Sketch) {
    let shapes = &mut sketch.shapes;
    let is_caller: Vec<_> = shapes
        .iter()
        .map(|shape| shape.sort == Sort::Workload)
        .collect();
    let is_call = |from: usize, arrow: Arrow| arrow == Arrow::Traffic && is_caller[from];
    let mut callers = vec![0; shapes.len()];
    for ((_, to), _) in sketch
        .arrows
        .iter()
        .filter(|((from, _), arrow)| is_call(*from, **arrow))
    {
        callers[*to] += 1;
    }
    sketch
        .arrows
        .retain(|(from, to), arrow| !is_call(*from, *arrow) || callers[*to] <= MAX_CALLERS);
    for (shape, callers) in shapes
        .iter_mut()
        .zip(callers)
        .filter(|(_, callers)| *callers > MAX_CALLERS)
    {
        shape.notes.push(format!("called by {callers} workloads"));
    }
}

/// Keeps the boxes with errors, then those with warnings, then the first of the rest.
fn cut(sketch: &mut Sketch) {
    let mut shown: Vec<_> = sketch
        .shapes
        .iter_mut()
        .filter(|shape| !shape.is_hidden)
        .collect();
    shown.sort_by_key(|shape| (!shape.has_error, shape.codes.is_empty()));
    for shape in shown.into_iter().skip(MAX_SHAPES) {
        shape.is_hidden = true;
        sketch.undrawn += 1;
    }
    sketch
        .arrows
        .retain(|(from, to), _| !sketch.shapes[*from].is_hidden && !sketch.shapes[*to].is_hidden);
    sketch.arrows.truncate(MAX_ARROWS);
}
