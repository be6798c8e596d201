//! Kubernetes' label selector expressions, which kustomize also applies to annotations.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::diagnostics::{Problem, Result};
use crate::path::{Syntax, with_marks};
use crate::yaml::Node;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Test {
    Exists,
    Absent,
    Is(String),
    In(Vec<String>),
    NotIn(Vec<String>),
    Above(i64),
    Below(i64),
}

/// Terms that must all hold for a set of labels.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(try_from = "Syntax")]
#[schemars(with = "String", inline)]
pub struct LabelSelector(Vec<(String, Test)>);

impl TryFrom<Syntax> for LabelSelector {
    type Error = Problem;

    /// A variable's value with any other mark is no label, and makes its term malformed.
    fn try_from(Syntax(text): Syntax) -> Result<Self> {
        with_marks(&text, "-_./").try_into()
    }
}

impl TryFrom<String> for LabelSelector {
    type Error = Problem;

    fn try_from(text: String) -> Result<Self> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let mut in_set = false;
        let terms = text.split(|c| {
            in_set = c == '(' || in_set && c != ')';
            c == ',' && !in_set
        });
        let parsed = terms.enumerate().map(|(index, term)| {
            requirement(term.trim()).ok_or_else(|| {
                Problem::new(format!("term {} of the selector is malformed", index + 1))
                    .help("write terms such as app=web, tier!=db, env in (a,b), canary or !canary, with commas between")
            })
        });
        parsed.collect::<Result<_>>().map(Self)
    }
}

fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-_./".contains(c)
}

fn word(text: &str) -> Option<String> {
    let text = text.trim();
    text.chars()
        .all(|c| is_word_char(c) || c == ':')
        .then(|| text.to_owned())
}

fn set(text: &str) -> Option<Vec<String>> {
    text.trim()
        .strip_prefix('(')?
        .strip_suffix(')')?
        .split(',')
        .map(word)
        .collect()
}

fn requirement(term: &str) -> Option<(String, Test)> {
    let (negated, term) = term
        .strip_prefix('!')
        .map_or((false, term), |rest| (true, rest.trim_start()));
    let (key, rest) = term.split_at(term.find(|c| !is_word_char(c)).unwrap_or(term.len()));
    let rest = rest.trim_start();
    let operator = ["==", "=", "!=", "in", "notin", ">", "<", ""]
        .into_iter()
        .find(|sign| rest.starts_with(sign))?;
    let test = match (negated, operator, &rest[operator.len()..]) {
        (false, "", "") => Test::Exists,
        (true, "", "") => Test::Absent,
        (false, "=" | "==", value) => Test::Is(word(value)?),
        (false, "!=", value) => Test::NotIn(vec![word(value)?]),
        (false, "in", values) => Test::In(set(values)?),
        (false, "notin", values) => Test::NotIn(set(values)?),
        (false, ">", number) => Test::Above(number.trim().parse().ok()?),
        (false, "<", number) => Test::Below(number.trim().parse().ok()?),
        _ => return None,
    };
    (!key.is_empty()).then(|| (key.to_owned(), test))
}

impl LabelSelector {
    /// Whether it has no terms, and so matches everything.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The selector in a resource's field: a plain map, or one with `matchLabels` and `matchExpressions`.
    ///
    /// It keeps the terms whose label `counts`. Some projects put a source before the label, as in `k8s:app`.
    pub fn of_field(field: Node<'_>, counts: &dyn Fn(&str) -> bool) -> Self {
        let labels = field.get("matchLabels");
        let expressions = field.get("matchExpressions");
        let labels = if expressions.is_none() {
            labels.or(Some(field))
        } else {
            labels
        };
        let mut terms = Vec::new();
        for (label, value) in labels.into_iter().flat_map(Node::entries) {
            terms.push((label, Test::Is(value.text().to_owned())));
        }
        for expression in expressions.into_iter().flat_map(Node::children) {
            let values = expression
                .get("values")
                .into_iter()
                .flat_map(Node::children);
            let values = values.map(|value| value.text().to_owned()).collect();
            let test = match expression.text_at(&["operator"]) {
                "Exists" => Test::Exists,
                "DoesNotExist" => Test::Absent,
                "NotIn" => Test::NotIn(values),
                _ => Test::In(values),
            };
            terms.push((expression.text_at(&["key"]), test));
        }
        terms.retain(|(label, _)| counts(label));
        let mut owned = Vec::with_capacity(terms.len());
        for (label, test) in terms {
            owned.push((without_source(label).to_owned(), test));
        }
        Self(owned)
    }

    /// Whether a map of labels passes every term.
    pub fn matches(&self, labels: Option<Node<'_>>) -> bool {
        self.matches_by(|key| labels?.get(key).map(Node::text))
    }

    /// As `matches`, for labels that are not in one map.
    pub fn matches_by<'v>(&self, value_of: impl Fn(&str) -> Option<&'v str>) -> bool {
        self.0.iter().all(|(key, test)| {
            let value = value_of(key);
            match test {
                Test::Exists => value.is_some(),
                Test::Absent => value.is_none(),
                Test::Is(wanted) => value == Some(wanted),
                Test::In(values) => is_in(value, values),
                Test::NotIn(values) => !is_in(value, values),
                Test::Above(bound) => as_number(value).is_some_and(|number| number > *bound),
                Test::Below(bound) => as_number(value).is_some_and(|number| number < *bound),
            }
        })
    }

    /// Each label, or label with a value, that a set must not have.
    pub fn exclusions(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.0.iter().flat_map(|(key, test)| match test {
            Test::Absent => vec![(key.as_str(), None)],
            Test::NotIn(values) => values
                .iter()
                .map(|value| (key.as_str(), Some(value.as_str())))
                .collect(),
            _ => Vec::new(),
        })
    }

    /// The selector with only its other terms.
    pub fn without_exclusions(&self) -> Self {
        let terms = self
            .0
            .iter()
            .filter(|(_, test)| !matches!(test, Test::Absent | Test::NotIn(_)));
        Self(terms.cloned().collect())
    }

    /// The `key=value` terms.
    pub fn equalities(&self) -> impl Iterator<Item = (&str, &str)> {
        self.requirements()
            .filter_map(|(key, values)| match values {
                Some([value]) => Some((key, value.as_str())),
                _ => None,
            })
    }

    /// Each label that must be there, with the values that it may have, if they are listed. An index can be asked for these.
    pub fn requirements(&self) -> impl Iterator<Item = (&str, Option<&[String]>)> {
        self.0.iter().filter_map(|(key, test)| match test {
            Test::Is(value) => Some((key.as_str(), Some(std::slice::from_ref(value)))),
            Test::In(values) => Some((key.as_str(), Some(&values[..]))),
            Test::Exists | Test::Above(_) | Test::Below(_) => Some((key.as_str(), None)),
            Test::Absent | Test::NotIn(_) => None,
        })
    }
}

/// A selector may say where a label is from, as in `k8s:app`.
pub fn without_source(label: &str) -> &str {
    let colon = label.bytes().rposition(|byte| byte == b':');
    &label[colon.map_or(0, |colon| colon + 1)..]
}

fn as_number(value: Option<&str>) -> Option<i64> {
    value.and_then(|value| value.parse::<i64>().ok())
}

fn is_in(value: Option<&str>, values: &[String]) -> bool {
    values.iter().any(|wanted| Some(wanted.as_str()) == value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::yaml::Tree;

    fn with_root<T>(text: &str, then: impl FnOnce(Node<'_>) -> T) -> T {
        then(
            Tree::parse(text.to_owned())
                .unwrap()
                .documents()
                .next()
                .unwrap(),
        )
    }

    fn picks(selector: &LabelSelector) -> bool {
        with_root("{app: web, size: '5'}", |labels| {
            selector.matches(Some(labels))
        })
    }

    #[test]
    fn an_absent_label_passes_only_the_negative_terms() {
        let picks = |text: &str| picks(&LabelSelector::try_from(text.to_owned()).unwrap());
        assert!(picks(
            "tier!=db, tier notin (a,b), !tier, app in (web,db), size>4"
        ));
        assert!(!picks("tier") && !picks("tier=") && !picks("tier in (a)") && !picks("app<9"));
        assert!(LabelSelector::try_from("app in (web".to_owned()).is_err());
    }

    #[test]
    fn a_field_is_a_plain_map_or_has_labels_and_expressions() {
        let picks = |text: &str| {
            picks(&with_root(text, |field| {
                LabelSelector::of_field(field, &|_| true)
            }))
        };
        assert!(picks("{app: web}") && picks("{}") && picks("{matchLabels: {'k8s:app': web}}"));
        assert!(picks(
            "{matchExpressions: [{key: tier, operator: DoesNotExist}]}"
        ));
        assert!(!picks(
            "{matchLabels: {app: web}, matchExpressions: [{key: size, operator: NotIn, values: ['5']}]}"
        ));
    }
}
