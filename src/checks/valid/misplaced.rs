//! Tells a key that is a mistake from one that may be newer than the schema.

use crate::resource::types::builtin;
use crate::yaml::Node;

/// These have had the same fields for many years.
const SETTLED: [&str; 4] = [
    "ObjectMeta",
    "LabelSelector",
    "LabelSelectorRequirement",
    "ResourceRequirements",
];

/// Whether the words differ only in letter case, or by one letter too many, too few, wrong or swapped.
pub(super) fn is_one_slip(word: &str, right: &str) -> bool {
    strsim::osa_distance(&word.to_ascii_lowercase(), &right.to_ascii_lowercase()) <= 1
}

fn has_field(shape: &str, key: &str) -> bool {
    builtin::field(builtin::fields(shape.trim_start_matches("[]")), key).is_some()
}

/// The end of a message, if the field is plainly a mistake. `structs` are those around it, the outermost first.
pub(super) fn mistake(field: Node<'_>, structs: &[&'static str]) -> Option<String> {
    let key = field.key()?;
    let (own, outer) = structs.split_last()?;
    let fields = builtin::fields(own);
    if let Some(near) = fields.iter().find(|other| is_one_slip(key, other.name)) {
        return Some(format!(", though there is `{}`", near.name));
    }
    if outer.last().is_some_and(|above| has_field(above, key)) {
        return Some(" here; it belongs a level up".to_owned());
    }
    if let Some(inner) = fields.iter().find(|inner| has_field(inner.shape, key)) {
        return Some(format!(" here; it belongs under `{}`", inner.name));
    }
    let holder = field.parent()?.nearest_key().unwrap_or("");
    if builtin::shapes_under(holder).any(|shape| has_field(shape, key)) {
        return Some(format!(" here; it belongs in another `{holder}`"));
    }
    let is_top = has_field(own, "apiVersion") && has_field(own, "metadata");
    let is_settled = SETTLED.iter().any(|name| own.ends_with(name));
    (is_top || is_settled).then(String::new)
}
