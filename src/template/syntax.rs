//! Text to template. The words inside a placeholder are read as bash reads them in a here-document.

use super::filter::Filter;
use super::name::name_at;
use super::parts::{Operation, Part, Placeholder, Side, Template, push_text};
use crate::diagnostics::{Problem, Result};
use crate::mentions::is_label_byte;

pub(super) const MAX_NESTING: usize = 32;

/// Which placeholders in a resource's text are ours.
pub trait Vocabulary {
    /// Whether `${name}` is ours to fill.
    fn declares(&self, name: &str) -> bool;

    /// Whether a malformed placeholder of this name is a mistake, and not another program's syntax.
    fn insists_on(&self, name: &str) -> bool;

    /// Whether it answers to `$(NAME)` too.
    fn is_var(&self, name: &str) -> bool;

    /// Whether `$name` was probably meant as a placeholder.
    fn misses_braces(&self, _name: &str) -> bool {
        false
    }
}

/// The name in the `${…` with which `text` starts.
fn opened_name(text: &str) -> &str {
    text.strip_prefix("${").map_or("", |inside| {
        name_at(inside.strip_prefix('#').unwrap_or(inside))
    })
}

/// As `opened_name`, but a key of `valuesFrom` may have hyphens.
fn known_name<'t>(text: &'t str, vocabulary: Option<&dyn Vocabulary>) -> &'t str {
    let name = opened_name(text);
    let inside = text.strip_prefix("${").unwrap_or("");
    let long = &inside[..inside
        .bytes()
        .take_while(|byte| is_label_byte(*byte))
        .count()];
    let is_key = !name.is_empty()
        && long.len() > name.len()
        && vocabulary.is_some_and(|known| known.insists_on(long));
    if is_key { long } else { name }
}

/// The name in the `$(NAME)` with which `text` starts.
pub(super) fn var_at(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("$(")?;
    let (name, after) = inside.split_at(inside.find([')', '$', ' ', '\n'])?);
    after.starts_with(')').then_some(name)
}

/// A config's own template, in which every placeholder is ours.
impl TryFrom<String> for Template {
    type Error = Problem;

    fn try_from(text: String) -> Result<Self> {
        parse(&text, None)
    }
}

impl Template {
    /// A config's own template, in which a whole path may follow each of these variables, with hyphens and brackets.
    pub fn with_paths(text: &str, variables: &[&str]) -> Result<Self> {
        parse_with_paths(text, None, variables)
    }
}

/// With no vocabulary every placeholder is ours.
pub(super) fn parse(text: &str, vocabulary: Option<&dyn Vocabulary>) -> Result<Template> {
    parse_with_paths(text, vocabulary, &[])
}

fn parse_with_paths(
    text: &str,
    vocabulary: Option<&dyn Vocabulary>,
    taking_paths: &[&str],
) -> Result<Template> {
    let mut parts = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.find('$') {
        // Dollars pair up from the left, so the last one of an odd run opens a placeholder.
        let dollars = rest[first..]
            .bytes()
            .take_while(|byte| *byte == b'$')
            .count();
        let (before, opening) = rest.split_at(first + dollars - 1);
        push_text(&mut parts, before, false);
        let name = known_name(opening, vocabulary);
        let var = var_at(opening).filter(|name| vocabulary.is_some_and(|known| known.is_var(name)));
        let is_ours = vocabulary.map_or(opening.starts_with("${"), |known| {
            !name.is_empty() && known.declares(name)
        });
        rest = &opening[1..];
        if dollars % 2 == 0 {
            push_text(
                &mut parts,
                if is_ours || var.is_some() { "" } else { "$" },
                false,
            );
        } else if let Some(name) = var {
            let written;
            (written, rest) = opening.split_at(name.len() + 3);
            parts.push(Placeholder::part(name, Operation::Var, written));
        } else {
            let mut parser = Parser {
                rest: opening,
                taking_paths,
                vocabulary,
            };
            let parsed = if is_ours || !name.is_empty() {
                Some(parser.placeholder(0))
            } else {
                None
            };
            match parsed {
                Some(Ok(placeholder)) if is_ours => {
                    parts.push(Part::Placeholder(Box::new(placeholder)));
                    rest = parser.rest;
                    continue;
                }
                Some(Ok(_)) => parts.push(Part::Undeclared(name.to_owned())),
                Some(Err(cause))
                    if is_ours && vocabulary.is_none_or(|known| known.insists_on(name)) =>
                {
                    return Err(malformed(&text[..text.len() - opening.len()], name, &cause));
                }
                None if let Some(name) = var_at(opening)
                    && vocabulary.is_some_and(|known| known.misses_braces(name)) =>
                {
                    parts.push(Part::Bracketed(name.to_owned()));
                }
                None if vocabulary.is_some_and(|known| known.misses_braces(name_at(rest))) => {
                    parts.push(Part::Unbraced(name_at(rest).to_owned()));
                }
                _ => {}
            }
            push_text(&mut parts, "$", false);
        }
    }
    push_text(&mut parts, rest, false);
    Ok(Template(parts))
}

/// The line and column that come after `before`.
pub(super) fn position(before: &str) -> String {
    let column = before.chars().rev().take_while(|c| *c != '\n').count() + 1;
    format!("line {}, column {column}", before.matches('\n').count() + 1)
}

/// Points by position, and shows no text but the name: the string may be a Secret's.
fn malformed(before: &str, name: &str, cause: &str) -> Problem {
    Problem::new(format!(
        "`${{{name}` at {} of the value is malformed: {cause}",
        position(before)
    ))
    .help(format!("mend it, or write $${{{name} to keep it as text"))
}

struct Parser<'s> {
    rest: &'s str,
    vocabulary: Option<&'s dyn Vocabulary>,
    /// The variables that take a whole path.
    taking_paths: &'s [&'s str],
}

/// The length of the step of a path with which `text` starts.
fn step_length(text: &str) -> usize {
    if text.starts_with('[') {
        return text.find(']').map_or(0, |end| end + 1);
    }
    text.bytes()
        .take_while(|byte| is_label_byte(*byte) || *byte == b'*')
        .count()
}

type Parsed<T> = Result<T, String>;

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest
            .strip_prefix(token)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn next(&mut self) -> Parsed<&str> {
        let c = self.rest.chars().next().ok_or("it has no closing }")?;
        let taken;
        (taken, self.rest) = self.rest.split_at(c.len_utf8());
        Ok(taken)
    }

    fn placeholder(&mut self, depth: usize) -> Parsed<Placeholder> {
        if depth >= MAX_NESTING {
            return Err(format!(
                "its nesting is deeper than the limit of {MAX_NESTING} levels"
            ));
        }
        let start = self.rest;
        let name = known_name(self.rest, self.vocabulary);
        let is_length = self.eat("${") && self.eat("#");
        if name.is_empty() || !self.eat(name) {
            return Err("a name must follow the brace".to_owned());
        }
        let name = self.with_keys(name);
        let operation = if is_length {
            Operation::Length
        } else {
            self.operation(depth + 1)?
        };
        let mut filters = Vec::new();
        while self.eat("|") {
            self.rest = self.rest.trim_start_matches(' ');
            let word = name_at(self.rest);
            filters.push(Filter::named(word)?);
            self.rest = self.rest[word.len()..].trim_start_matches(' ');
        }
        if self.next()? != "}" {
            return Err("a shell form such as :-, a filter or } must come next".to_owned());
        }
        Ok(Placeholder {
            name,
            operation,
            filters,
            text: start[..start.len() - self.rest.len()].to_owned(),
        })
    }

    /// Reads the `.mtu` of `${api.mtu}`. With a name that only a wildcard allows, that is another program's syntax.
    fn with_keys(&mut self, variable: &str) -> String {
        let mut name = variable.to_owned();
        while let Some(after) = self.rest.strip_prefix('.') {
            let mut length = after
                .bytes()
                .take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
                .count();
            if self.taking_paths.contains(&variable) {
                length = step_length(after);
            }
            if length == 0
                || self
                    .vocabulary
                    .is_some_and(|known| !known.insists_on(variable))
            {
                break;
            }
            name.push_str(&self.rest[..=length]);
            self.rest = &after[length..];
        }
        name
    }

    fn operation(&mut self, depth: usize) -> Parsed<Operation> {
        let colon = self.eat(":");
        if let Some(sign) = ['-', '=', '+', '?']
            .into_iter()
            .find(|sign| self.rest.starts_with(*sign))
        {
            self.next()?;
            return Ok(Operation::Choice {
                sign,
                colon,
                word: self.word(depth, false, "")?,
            });
        }
        if colon {
            let offset = self.word(depth, false, ":")?;
            let length = if self.eat(":") {
                Some(self.word(depth, false, "")?)
            } else {
                None
            };
            if !may_be_number(&offset)
                || !length.as_ref().is_none_or(may_be_number)
                || offset.is_empty() && length.is_none()
            {
                return Err(
                    "an offset and a length must be whole numbers; a default is written :-"
                        .to_owned(),
                );
            }
            return Ok(Operation::Slice { offset, length });
        }
        let Some(sign) = ["#", "%", "/", "^", ","]
            .into_iter()
            .find(|sign| self.eat(sign))
        else {
            return Ok(Operation::Bare);
        };
        let doubled = self.eat(sign);
        Ok(match sign {
            "#" => Operation::Trim {
                side: Side::Start,
                longest: doubled,
                pattern: self.word(depth, true, "")?,
            },
            "%" => Operation::Trim {
                side: Side::End,
                longest: doubled,
                pattern: self.word(depth, true, "")?,
            },
            "/" => {
                let side = [("#", Side::Start), ("%", Side::End)]
                    .into_iter()
                    .find(|(sign, _)| !doubled && self.eat(sign));
                let opens_with_slash = doubled && self.eat("/");
                let mut pattern = self.word(depth, true, "/")?;
                if opens_with_slash {
                    pattern.0.insert(0, Part::Quoted("/".to_owned()));
                }
                let with = if self.eat("/") {
                    self.word(depth, true, "")?
                } else {
                    Template::default()
                };
                Operation::Replace {
                    side: side.map(|(_, side)| side),
                    every: doubled,
                    pattern,
                    with,
                }
            }
            _ => Operation::Case {
                upper: sign == "^",
                every: doubled,
                pattern: self.word(depth, true, "")?,
            },
        })
    }

    /// Reads up to `}`, `|` or `stop`. In a pattern, single quotes and a backslash before any character quote too.
    fn word(&mut self, depth: usize, is_pattern: bool, stop: &str) -> Parsed<Template> {
        let mut parts = Vec::new();
        let mut quote = None;
        loop {
            if quote.is_none()
                && self
                    .rest
                    .starts_with(|c| c == '}' || c == '|' || stop.contains(c))
            {
                return Ok(Template(parts));
            }
            if quote != Some('\'') && !opened_name(self.rest).is_empty() {
                self.nested(depth, &mut parts)?;
                continue;
            }
            if quote != Some('\'')
                && self.rest.strip_prefix('\\').is_some_and(|rest| {
                    rest.starts_with(|c| "\\\"$`}|".contains(c) || is_pattern && quote.is_none())
                })
            {
                self.next()?;
                push_text(&mut parts, self.next()?, true);
                continue;
            }
            if quote != Some('\'') && self.rest.starts_with("$$") {
                let is_escape = self.is_ours(opened_name(&self.rest[1..]));
                self.eat("$$");
                push_text(&mut parts, if is_escape { "$" } else { "$$" }, true);
                continue;
            }
            match (quote, self.next()?) {
                (None, "\"") => quote = Some('"'),
                (None, "'") if is_pattern => quote = Some('\''),
                (Some('"'), "\"") | (Some('\''), "'") => quote = None,
                (_, c) => push_text(&mut parts, c, quote.is_some()),
            }
        }
    }

    fn is_ours(&self, name: &str) -> bool {
        !name.is_empty() && self.vocabulary.is_none_or(|known| known.declares(name))
    }

    fn nested(&mut self, depth: usize, parts: &mut Vec<Part>) -> Parsed<()> {
        let name = opened_name(self.rest);
        // Such as Java's ${user.home}.
        if !self.is_ours(name) && self.rest[2 + name.len()..].starts_with('.') {
            let foreign;
            (foreign, self.rest) = self
                .rest
                .split_at(self.rest.find('}').ok_or("it has no closing }")? + 1);
            push_text(parts, foreign, true);
        } else {
            parts.push(Part::Placeholder(Box::new(self.placeholder(depth)?)));
        }
        Ok(())
    }
}

fn may_be_number(word: &Template) -> bool {
    word.as_literal()
        .is_none_or(|text| super::shell::number(text).is_some())
}
