//! Kubernetes' own schema, from kubernetes.txt.
//!
//! ```text
//! @Kind group/version Type namespaced|cluster
//! Type field shape [required] [keys=a,b] [enum=A,B]
//! ```
//!
//! A shape is a scalar's name, a `Type`, `[]shape` for a list or `{}shape` for a map.

use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;

use super::TEXT;

const SCHEMA: &str = include_str!("kubernetes.txt");

/// The fields that hold files or free text, with their shapes. The OpenAPI document calls them strings.
const TEXT_FIELDS: [(&str, &str, &str); 5] = [
    ("core.v1.ConfigMap", "data", "{}text"),
    ("core.v1.Secret", "data", "{}text"),
    ("core.v1.Secret", "stringData", "{}text"),
    ("meta.v1.ObjectMeta", "annotations", "{}text"),
    ("core.v1.EnvVar", "value", TEXT),
];

/// One field of a struct.
pub struct Field {
    pub name: &'static str,
    pub shape: &'static str,
    pub is_required: bool,
    /// For a list: the fields that tell its elements apart.
    pub keys: Vec<&'static str>,
    /// The values that it, or each of its elements, may have. Empty if it may have any.
    pub values: Vec<&'static str>,
}

/// One version of one kind.
pub struct KindVersion {
    pub group: &'static str,
    pub version: &'static str,
    pub type_name: &'static str,
    pub is_namespaced: bool,
}

/// One struct. A run meets few of them, so each is read when it is first asked for.
#[derive(Default)]
struct Struct {
    /// Its lines, without its name.
    lines: Vec<&'static str>,
    fields: OnceLock<Vec<Field>>,
}

#[derive(Default)]
struct Table {
    kinds: HashMap<&'static str, Vec<KindVersion>>,
    structs: HashMap<&'static str, Struct>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    for line in SCHEMA.lines().skip(1) {
        let (name, rest) = line.split_once(' ').unwrap_or_default();
        match name.strip_prefix('@') {
            Some(kind) => table
                .kinds
                .entry(kind)
                .or_default()
                .push(KindVersion::read(rest)),
            None => table.structs.entry(name).or_default().lines.push(rest),
        }
    }
    table
});

impl KindVersion {
    fn read(line: &'static str) -> Self {
        let mut words = line.split(' ');
        let (group, version) = words
            .next()
            .and_then(|word| word.split_once('/'))
            .unwrap_or_default();
        Self {
            group,
            version,
            type_name: words.next().unwrap_or(""),
            is_namespaced: words.next() == Some("namespaced"),
        }
    }
}

impl Field {
    fn read(type_name: &str, line: &'static str) -> Self {
        // A value of an enum may have spaces.
        let (line, values) = line.split_once(" enum=").unwrap_or((line, ""));
        let mut words = line.split(' ');
        let name = words.next().unwrap_or("");
        let shape = words.next().unwrap_or("");
        let text = TEXT_FIELDS
            .iter()
            .find(|text| text.1 == name && text.0 == type_name);
        Self {
            name,
            shape: text.map_or(shape, |text| text.2),
            is_required: words.clone().any(|word| word == "required"),
            keys: listed(
                words
                    .find_map(|word| word.strip_prefix("keys="))
                    .unwrap_or(""),
            ),
            values: listed(values),
        }
    }
}

fn listed(text: &'static str) -> Vec<&'static str> {
    text.split(',').filter(|word| !word.is_empty()).collect()
}

/// Each version of the kind, in each group that has it.
pub fn versions(kind: &str) -> &'static [KindVersion] {
    TABLE.kinds.get(kind).map_or(&[], Vec::as_slice)
}

/// Each kind in each of its versions, as in `apps/v1/Deployment` and `v1/Pod`.
pub fn api_versions_with_kinds() -> Vec<String> {
    let mut all = Vec::new();
    for (kind, versions) in &TABLE.kinds {
        for KindVersion { group, version, .. } in versions {
            let name = format!("{group}/{version}/{kind}");
            all.push(name.trim_start_matches('/').to_owned());
        }
    }
    all.sort_unstable();
    all
}

/// The kinds of one group.
pub fn kinds_of(group: &str) -> Vec<&'static str> {
    let all = TABLE
        .kinds
        .iter()
        .filter(|(_, versions)| versions.iter().any(|own| own.group == group));
    let mut kinds: Vec<_> = all.map(|(kind, _)| *kind).collect();
    kinds.sort_unstable();
    kinds
}

/// A version that is no longer served takes after one that is, and with no apiVersion at all the kind alone decides.
pub fn kind(group: &str, version: &str, kind: &str) -> Option<&'static KindVersion> {
    let all = versions(kind);
    let exact = all
        .iter()
        .find(|own| own.group == group && own.version == version);
    exact
        .or_else(|| all.iter().find(|own| own.group == group))
        .or(all.first().filter(|_| version.is_empty()))
}

/// The release that the schema is of, as in `Kubernetes 1.34`.
pub fn release() -> &'static str {
    let heading = SCHEMA.trim_start_matches("# ");
    heading.split(". ").next().unwrap_or(heading)
}

/// The shape of each field of this name, in any struct.
pub fn shapes_under(key: &str) -> impl Iterator<Item = &'static str> {
    struct_names().filter_map(move |name| Some(field(fields(name), key)?.shape))
}

/// The name of each struct, in no order.
pub fn struct_names() -> impl Iterator<Item = &'static str> {
    TABLE.structs.keys().copied()
}

/// A struct's fields, in the order of their names. Any other shape has none.
pub fn fields(type_name: &str) -> &'static [Field] {
    let Some(found) = TABLE.structs.get(type_name) else {
        return &[];
    };
    found.fields.get_or_init(|| {
        let lines = found.lines.iter();
        lines.map(|line| Field::read(type_name, line)).collect()
    })
}

/// The one among a struct's `fields` that has this name.
pub fn field(fields: &'static [Field], name: &str) -> Option<&'static Field> {
    fields.iter().find(|field| field.name == name)
}
