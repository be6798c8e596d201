//! What the fields around a string say of it, in a resource or in a file of YAML or JSON.

use super::command::Command;
use super::vocabulary::ends_in_any_case;
use crate::path::Hidden;
use crate::yaml::{Kind, Node, NodeId};

/// How the keys end below which there are labels, or other tools' marks.
const LABEL_KEYS: [&str; 5] = [
    "labels",
    "selector",
    "selectors",
    "matchExpressions",
    "annotations",
];

/// Where a string stands.
#[derive(Clone, Copy, Default)]
pub struct Setting<'a> {
    /// Its key, or its list's. In a pair of `name` and `value`, that name.
    pub key: &'a str,
    /// The key under which a map holds it. Empty for an element of a list.
    pub own_key: &'a str,
    /// The key of the map that has that key.
    pub key_above: &'a str,
    /// The string is itself a map's key. Then `key` is that of the map.
    pub is_key: bool,
    /// It is an element of a list, and no argument.
    pub is_element: bool,
    /// It is the `value` of an entry of `env`.
    pub is_variable: bool,
    /// It is among labels or annotations, or in a selector.
    pub is_among_labels: bool,
    /// It is one of Kubernetes' own fields, or another in which a bare name is never a host.
    pub has_no_bare_names: bool,
    /// It is a part of a file that lies outside the file's values.
    pub is_file_syntax: bool,
    /// For an element of `command` or `args`: the command up to it.
    pub command: Option<Command<'a>>,
    /// For such an element: the next one.
    pub next_argument: &'a str,
}

impl<'a> Setting<'a> {
    /// Whether the app reads the string as text, so that a bare name in it can be a host.
    pub fn is_app_text(&self) -> bool {
        !self.has_no_bare_names && !self.is_among_labels
    }

    /// Whether the string is the key of a label or an annotation.
    pub fn is_label_key(&self) -> bool {
        self.is_key && self.is_among_labels
    }

    /// Its key or, for an argument, the one before it, which may be its flag.
    pub fn key_or_flag(&self) -> &'a str {
        self.command.map_or(self.key, |command| command.previous)
    }

    /// What holds for everything below this place, whatever its key.
    pub fn without_key(&self) -> Setting<'static> {
        Setting {
            is_among_labels: self.is_among_labels,
            has_no_bare_names: self.has_no_bare_names,
            ..Setting::default()
        }
    }

    /// The setting of the key under which a value with this setting stands.
    pub fn of_its_key(&self) -> Self {
        Self {
            key: self.key_above,
            is_key: true,
            ..self.without_key()
        }
    }

    /// The setting of a map's value.
    #[inline(always)]
    fn below(&self, map: Node<'a>, key: &'a str, value: Node<'a>) -> Self {
        let mut inner = Self {
            key,
            own_key: key,
            key_above: self.key,
            ..self.without_key()
        };
        if value.kind().is_collection() {
            inner.is_among_labels |= LABEL_KEYS
                .iter()
                .any(|ending| ends_in_any_case(key, ending));
        } else if key == "value"
            && self.is_element
            && let Some(name) = map.get("name")
        {
            inner.key = name.text();
            inner.is_variable = self.key == "env";
        }
        inner
    }
}

/// Calls `visit` for `node` and for each node below it, in order. `resource` is the root, if this is a resource.
pub fn walk<'t>(
    node: Node<'t>,
    setting: &Setting<'t>,
    resource: Option<NodeId>,
    visit: &mut impl FnMut(Node<'t>, &Setting<'t>),
) {
    visit(node, setting);
    match node.kind() {
        Kind::Map => {
            let hidden = Hidden::of(node, resource);
            for (key, value) in node.entries() {
                if hidden.has(value) {
                    continue;
                }
                let inner = setting.below(node, key, value);
                // Most values are scalars, and are spared the call.
                match value.kind().is_collection() {
                    true => walk(value, &inner, resource, visit),
                    false => visit(value, &inner),
                }
            }
        }
        Kind::List
            if matches!(setting.key, "command" | "args")
                && node.children().all(|child| !child.kind().is_collection()) =>
        {
            visit_arguments(node, setting, visit);
        }
        Kind::List => {
            let inner = Setting {
                own_key: "",
                is_element: true,
                ..*setting
            };
            for element in node.children() {
                walk(element, &inner, resource, visit);
            }
        }
        _ => {}
    }
}

/// A container's `command` and `args` read as one line.
fn visit_arguments<'t>(
    list: Node<'t>,
    setting: &Setting<'t>,
    visit: &mut impl FnMut(Node<'t>, &Setting<'t>),
) {
    let container = list.parent().unwrap_or(list);
    let mut command = Command::default();
    let mut later = None;
    if setting.key == "command" {
        later = container
            .get("args")
            .and_then(|args| args.children().next());
    } else if let Some(earlier) = container.get("command") {
        earlier.visit_elements(&mut |word| command.add(word.text()));
    } else {
        command = Command::of_image(container.text_at(&["image"]));
    }
    let mut arguments = list.children().peekable();
    while let Some(argument) = arguments.next() {
        let next_argument = arguments.peek().copied().or(later).map_or("", Node::text);
        visit(
            argument,
            &Setting {
                own_key: "",
                command: Some(command),
                next_argument,
                ..*setting
            },
        );
        command.add(argument.text());
    }
}
