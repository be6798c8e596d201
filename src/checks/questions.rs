//! `possible-reference`: the places that may still have an old name at the end of a step.

use super::old_names;
use crate::config::flow;
use crate::diagnostics::{Code, Diagnostics, Problem};
use crate::rename::{Question, Record};
use crate::resource::Resources;
use crate::yaml::{Node, NodeId, Value};

/// Searches the output for the record's old names, and returns all that is to be asked.
pub fn find(resources: &Resources, record: &Record) -> Vec<Question> {
    let old_names = record.old_names();
    let hits = if old_names.is_empty() {
        Vec::new()
    } else {
        old_names::search(resources, &old_names)
    };
    record.questions(resources, &hits)
}

/// Fails the run for each question that the config does not accept, and shows both answers.
pub fn ask(resources: &Resources, record: &Record, diagnostics: &Diagnostics) {
    if diagnostics.failed() {
        return;
    }
    for question in find(resources, record) {
        let item = resources.reference_as_it_came(question.item);
        let field = resources.tree.node(question.field);
        let path = field.path(question.item);
        let mut selector = vec![("kind", exact(&item.kind)), ("name", exact(&item.name))];
        selector
            .extend((!item.namespace.is_empty()).then(|| ("namespace", exact(&item.namespace))));

        let mut problem = Problem::new(cause(resources, &question))
            .resource(item)
            .field(&path)
            .help(question.help);
        if let Some(kind) = &question.kind {
            problem = problem.offer(
                "references",
                flow(&reference_entry(kind, &selector, field, question.item)),
            );
        }
        let mut acceptance = vec![("code", Code::PossibleReference.to_string().into())];
        acceptance.extend(selector);
        acceptance.push(("field", path.into()));
        diagnostics.refuse(
            Code::PossibleReference,
            problem.offer("accept", flow(&Value::map(acceptance))),
        );
    }
}

/// The question's cause. In a Secret, that would show a part of a value.
pub fn cause(resources: &Resources, question: &Question) -> String {
    if resources
        .get(question.item)
        .is_secret_field(resources.tree.node(question.field))
    {
        let meaning = question
            .kind
            .as_deref()
            .map_or("name".to_owned(), |kind| format!("name of a {kind}"));
        return format!("a word of this value may be the old {meaning}, and would stay as it is");
    }
    question.cause.clone()
}

/// The pattern that matches just this text, in a selector.
pub fn exact(text: &str) -> Value {
    regex::escape(text).replace("\\-", "-").into()
}

/// The entry of `references` that makes the names of one kind follow in just this field.
pub fn reference_entry(
    kind: &str,
    selector: &[(&'static str, Value)],
    field: Node<'_>,
    root: NodeId,
) -> Value {
    let mut steps = Vec::new();
    for node in field.ancestors().take_while(|node| node.id() != root) {
        steps.push(
            node.key()
                .map_or_else(|| node.index().to_string(), |key| key.replace('/', "\\/")),
        );
    }
    steps.reverse();
    let mut spec = selector.to_vec();
    spec.push(("path", steps.join("/").into()));
    Value::map([
        ("kind", kind.into()),
        ("fieldSpecs", Value::List(vec![Value::map(spec)])),
    ])
}
