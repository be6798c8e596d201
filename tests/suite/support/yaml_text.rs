//! Random YAML in mixed styles. Comments are numbered, so that a test can tell which have survived.

use super::choices::Choices;

pub const STRINGS: [&str; 24] = [
    "a",
    "two words",
    "",
    " lead",
    "trail ",
    "a: b",
    "a #b",
    "- a",
    "yes",
    "null",
    "12",
    "1.10",
    "é☕",
    "it's",
    "\"q\"",
    "a\\b",
    "[a]",
    "a,b",
    "one\ntwo",
    "one\ntwo\n",
    "one\n\n",
    "  indented\nline\n",
    "tab\there",
    "*a",
];

pub struct Writer<'c> {
    choices: &'c mut Choices,
    counter: usize,
    /// The finished anchors, and whether each is on a map.
    anchors: Vec<(String, bool)>,
    step: usize,
}

impl<'c> Writer<'c> {
    pub fn document(choices: &'c mut Choices) -> String {
        let mut writer = Self {
            step: choices.usize(1..5),
            choices,
            counter: 0,
            anchors: Vec::new(),
        };
        let mut text = match writer.choices.usize(..8) {
            7 => writer.json(0, true) + "\n",
            6 => format!("---{}\n{}", writer.comment(), writer.map(0, 0)),
            _ => writer.map(0, 0),
        };
        if writer.one_in(6) {
            text.pop();
        }
        if writer.one_in(6) {
            text.replace('\n', "\r\n")
        } else {
            text
        }
    }

    fn one_in(&mut self, n: usize) -> bool {
        self.choices.one_in(n)
    }

    fn numbered(&mut self, stem: &str) -> String {
        self.counter += 1;
        format!("{stem}{}", self.counter)
    }

    fn comment(&mut self) -> String {
        if self.one_in(3) {
            self.numbered(" # note") + "."
        } else {
            String::new()
        }
    }

    fn between(&mut self, indent: usize) -> String {
        match self.choices.usize(..10) {
            9 => "\n".to_owned(),
            8 => format!("{:indent$}{}.\n", "", self.numbered("# note")),
            _ => String::new(),
        }
    }

    fn scalar(&mut self) -> String {
        let string = self.choices.pick(STRINGS);
        match self.choices.usize(..5) {
            0 => serde_json::to_string(string).unwrap(),
            1 if !string.contains('\n') => format!("'{}'", string.replace('\'', "''")),
            _ => self
                .choices
                .pick([
                    "a",
                    "b-c",
                    "two words",
                    "3",
                    "-1.5",
                    "true",
                    "null",
                    "~",
                    "!!str 7",
                    "é",
                ])
                .to_owned(),
        }
    }

    fn json(&mut self, depth: usize, is_map: bool) -> String {
        let gap = self.choices.pick(["", " ", "\n  "]);
        let member = |this: &mut Self| {
            let key = if is_map {
                format!("\"{}\":", this.numbered("k"))
            } else {
                String::new()
            };
            match this.choices.usize(..if depth < 3 { 6 } else { 4 }) {
                0 => key + "1",
                1..4 => key + &serde_json::to_string(this.choices.pick(STRINGS)).unwrap(),
                shape => key + &this.json(depth + 1, shape == 4),
            }
        };
        let members: Vec<_> = (0..self.choices.usize(usize::from(depth == 0)..4))
            .map(|_| format!("{gap}{}", member(self)))
            .collect();
        if is_map {
            format!("{{{}}}", members.join(","))
        } else {
            format!("[{}]", members.join(","))
        }
    }

    fn flow(&mut self, depth: usize) -> String {
        let count = self.choices.usize(..4);
        match self.choices.usize(..if depth < 4 { 9 } else { 5 }) {
            0 if !self.anchors.is_empty() => format!("*{} ", self.choices.pick(&self.anchors).0),
            0..5 => self.scalar(),
            5 => format!("[{}: {}]", self.numbered("k"), self.scalar()),
            6 => format!(
                "[{}]",
                (0..count)
                    .map(|_| self.flow(depth + 1))
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
            _ => {
                let entries =
                    (0..count).map(|_| format!("{}: {}", self.numbered("k"), self.flow(depth + 1)));
                format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
            }
        }
    }

    /// What follows a `:` or a `-` in column `indent`, up to and including the last line break.
    fn value(&mut self, indent: usize, depth: usize, after_dash: bool) -> String {
        let name = self.one_in(6).then(|| self.numbered("a"));
        let anchor = name
            .as_ref()
            .map(|name| format!(" &{name}"))
            .unwrap_or_default();
        let inner = indent + self.step;
        let comment = self.comment();
        let shape = self.choices.usize(..if depth < 4 { 12 } else { 7 });
        let text = match shape {
            0 => format!("{anchor}{comment}\n"),
            1 => {
                let header = self.choices.pick(["|", "|-", "|+", ">", ">-"]);
                format!(
                    "{anchor} {header}{comment}\n{0:inner$}first line\n\n{0:inner$}  more\n{0:inner$}last\n",
                    ""
                )
            }
            2 => format!("{anchor} plain over\n{:inner$}two lines{comment}\n", ""),
            3..7 => {
                let flow = self.flow(depth);
                if flow.starts_with('*') {
                    return format!(" {flow}{comment}\n");
                }
                format!("{anchor} {flow}{comment}\n")
            }
            7 | 8 if after_dash && name.is_none() => {
                format!(
                    " {}",
                    self.map(indent + 2, depth + 1).trim_start_matches(' ')
                )
            }
            9 if after_dash && name.is_none() => {
                format!(
                    " {}",
                    self.list(indent + 2, depth + 1).trim_start_matches(' ')
                )
            }
            7..10 => format!("{anchor}{comment}\n{}", self.map(inner, depth + 1)),
            10 if !after_dash => format!("{anchor}{comment}\n{}", self.list(indent, depth + 1)),
            _ => format!("{anchor}{comment}\n{}", self.list(inner, depth + 1)),
        };
        self.anchors
            .extend(name.map(|name| (name, matches!(shape, 7..10))));
        text
    }

    fn list(&mut self, indent: usize, depth: usize) -> String {
        let count = self.choices.usize(1..4);
        (0..count)
            .map(|_| {
                format!(
                    "{:indent$}-{}{}",
                    "",
                    self.value(indent, depth, true),
                    self.between(indent)
                )
            })
            .collect()
    }

    fn map(&mut self, indent: usize, depth: usize) -> String {
        let donor = self
            .anchors
            .iter()
            .rfind(|(_, is_map)| *is_map)
            .map(|(name, _)| name.clone());
        let mut text = donor
            .filter(|_| self.one_in(3))
            .map(|name| format!("{:indent$}<<: *{name}\n", ""))
            .unwrap_or_default();
        for _ in 0..self.choices.usize(1..5) {
            let key = match (self.numbered("k"), self.choices.usize(..12)) {
                (key, 0) => format!("\"{key}\""),
                (key, 1) => format!("? {key}\n{:indent$}", ""),
                (key, _) => key,
            };
            text += &format!(
                "{:indent$}{key}:{}{}",
                "",
                self.value(indent, depth, false),
                self.between(indent)
            );
        }
        text
    }
}
