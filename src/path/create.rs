//! The maps and elements that `create` makes on a path's way.

use super::action::Action;
use super::{Dialect, Step};
use crate::diagnostics::{Problem, Result};
use crate::yaml::{Kind, Node, Value};

/// A regex does not say what its element is to be called. Only in a list of strings is the value itself the element.
pub fn can_create(node: Node<'_>, step: &Step, after: &[Step], dialect: Dialect) -> bool {
    let mut steps = std::iter::once(step).chain(after);
    let has_regex =
        steps.any(|step| matches!(step, Step::Filter(Some(_), wanted) if !wanted.is_plain()));
    if has_regex && !dialect.is_builtin() {
        return false;
    }
    after
        .iter()
        .all(|step| matches!(step, Step::Key(_) | Step::Index(0, _) | Step::Filter(..)))
        && match step {
            Step::Index(index, _) => node.kind() == Kind::Map || *index == node.children().count(),
            other => matches!(other, Step::Key(_) | Step::Filter(..)),
        }
}

/// The edit that makes `step` in `node`, with the steps `after` it around `value`.
pub fn created(
    node: Node<'_>,
    step: &Step,
    after: &[Step],
    mut value: Value,
    dialect: Dialect,
) -> Result<Action> {
    let nests = !dialect.is_builtin();
    for later in after.iter().rev() {
        value = match later {
            Step::Key(key) => Value::map([(key.clone(), value)]),
            other => Value::List(vec![element(other, value, nests)?]),
        };
    }
    Ok(match step.key() {
        Some(key) if matches!(step, Step::Key(_)) || node.kind() == Kind::Map => {
            Action::Insert(node.id(), key.to_owned(), value)
        }
        _ => Action::Append(node.id(), element(step, value, nests)?),
    })
}

/// A new list element that holds `value`, and that the step would find. If it `nests`, `[a.b=c]` names `b` in `a`.
fn element(step: &Step, value: Value, nests: bool) -> Result<Value> {
    if let Step::Filter(None, wanted) = step
        && nests
        && !wanted.is_plain()
        && value
            .text()
            .is_none_or(|text| text != wanted.text() && !wanted.matches(text))
    {
        let problem = Problem::new(format!(
            "the value does not match `{step}`, so each run would add it again"
        ));
        return Err(problem.help("write a regex that the new value matches too"));
    }
    let Step::Filter(Some(field), wanted) = step else {
        return Ok(value);
    };
    let spelled = Value::unquoted(wanted.text());
    let is_number =
        spelled.kind() == Kind::Int && (wanted.text() == "0" || !wanted.text().starts_with('0'));
    // A key such as `app.kubernetes.io/name` has dots of its own.
    let is_one_key = !nests || field.contains('/') || value.get(field).is_some();
    let keys: Vec<_> = if is_one_key {
        vec![field.as_str()]
    } else {
        field.split('.').collect()
    };
    with_field(
        value,
        &keys,
        if is_number {
            spelled
        } else {
            wanted.text().into()
        },
    )
    .ok_or_else(|| {
        Problem::new(format!(
            "an element made for `{step}` must be a map, and the value is not one"
        ))
    })
}

/// `map` with `field` at the end of `keys`, unless it has something there.
fn with_field(map: Value, keys: &[&str], field: Value) -> Option<Value> {
    let Value::Map(mut entries) = map else {
        return None;
    };
    let [key, deeper @ ..] = keys else {
        return None;
    };
    match (entries.iter().position(|(own, _)| own == key), deeper) {
        (Some(_), []) => {}
        (Some(index), _) => entries[index].1 = with_field(entries[index].1.clone(), deeper, field)?,
        (None, []) => entries.insert(0, ((*key).to_owned(), field)),
        (None, _) => entries.insert(
            0,
            (
                (*key).to_owned(),
                with_field(Value::Map(Vec::new()), deeper, field)?,
            ),
        ),
    }
    Some(Value::Map(entries))
}
