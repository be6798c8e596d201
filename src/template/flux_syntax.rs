//! Text to template, as Flux's `postBuild` and clusterctl read it. The forms look like bash's, and are not.

use super::parts::{FluxForm, Operation, Part, Placeholder, Side, Template, push_text};
use super::syntax::{MAX_NESTING, Vocabulary, position};
use crate::diagnostics::{Problem, Result};

type Parsed<T> = Result<T, &'static str>;

const UNKNOWN_FORM: &str = "Flux has no such form, and no filters";

/// Every placeholder is ours, but for a name that the vocabulary leaves to another program.
pub(super) fn parse(text: &str, vocabulary: &dyn Vocabulary) -> Result<Template> {
    let mut parts = Vec::new();
    let mut parser = Parser { rest: text };
    while let Some(dollar) = parser.rest.find('$') {
        push_text(&mut parts, parser.take(dollar), false);
        let opening = parser.rest;
        let Some(inside) = opening.strip_prefix("${") else {
            _ = parser.eat("$$") || parser.eat("$");
            push_text(&mut parts, "$", false);
            continue;
        };
        let name = name_at(inside.trim_start_matches(['#', ' ']));
        if !name.is_empty() && !vocabulary.declares(name) {
            parts.push(Part::Undeclared(name.to_owned()));
            push_text(&mut parts, parser.take(2), false);
            continue;
        }
        let placeholder = parser.placeholder(0);
        parts.push(
            placeholder.map_err(|cause| malformed(&text[..text.len() - opening.len()], cause))?,
        );
    }
    push_text(&mut parts, parser.rest, false);
    Ok(Template(parts))
}

/// Shows none of the text, which may be a Secret's.
fn malformed(before: &str, cause: &str) -> Problem {
    Problem::new(format!(
        "the `${{` at {} of the value is malformed: {cause}",
        position(before)
    ))
    .help("mend it; or, if it is another program's, write $${ or list its name under `ignore`")
}

/// Unlike a shell's, a name may start with a digit and have any letter.
fn name_at(text: &str) -> &str {
    &text[..text
        .find(|c: char| !c.is_alphanumeric() && c != '_')
        .unwrap_or(text.len())]
}

struct Parser<'s> {
    rest: &'s str,
}

impl<'s> Parser<'s> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest
            .strip_prefix(token)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn eat_all(&mut self, character: char) -> bool {
        !self
            .take(self.rest.len() - self.rest.trim_start_matches(character).len())
            .is_empty()
    }

    fn take(&mut self, length: usize) -> &'s str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn placeholder(&mut self, depth: usize) -> Parsed<Part> {
        if depth >= MAX_NESTING {
            return Err("it is nested too deeply");
        }
        let start = self.rest;
        self.eat("${");
        let is_length = self.eat("#");
        // clusterctl takes `${ NAME }`.
        let is_spaced = !is_length && self.eat_all(' ');
        let name = self.take(name_at(self.rest).len());
        if name.is_empty() {
            return Err("a name must follow the brace");
        }
        let operation = if is_length {
            Operation::Flux(FluxForm::Length, Vec::new())
        } else if self.eat_all(' ') || is_spaced {
            Operation::Bare
        } else {
            self.operation(depth + 1)?
        };
        if !self.eat("}") {
            return Err(if self.rest.is_empty() {
                "it has no closing }"
            } else {
                UNKNOWN_FORM
            });
        }
        Ok(Placeholder::part(
            name,
            operation,
            &start[..start.len() - self.rest.len()],
        ))
    }

    fn operation(&mut self, depth: usize) -> Parsed<Operation> {
        if [":-", ":=", ":+", ":?", "="]
            .into_iter()
            .any(|sign| self.eat(sign))
        {
            let mut word = Template::default();
            while !self.rest.starts_with('}') {
                word.append(self.argument(depth, &['}'], false)?);
            }
            return Ok(Operation::Choice {
                sign: '-',
                colon: true,
                word,
            });
        }
        if self.eat(":") {
            let mut arguments = vec![self.argument(depth, &[':', '}'], false)?];
            if self.eat_all(':') {
                arguments.push(self.argument(depth, &['}'], false)?);
            }
            return Ok(Operation::Flux(FluxForm::Slice, arguments));
        }
        if self.eat("/") {
            return self.replacement(depth);
        }
        for (sign, side) in [("#", Side::Start), ("%", Side::End)] {
            if self.eat(sign) {
                let form = FluxForm::Trim {
                    side,
                    longest: self.eat(sign),
                };
                return Ok(Operation::Flux(
                    form,
                    vec![self.argument(depth, &['}'], false)?],
                ));
            }
        }
        for sign in ["^", ","] {
            if self.eat(sign) {
                return Ok(Operation::Case {
                    upper: sign == "^",
                    every: self.eat(sign),
                    pattern: Template::default(),
                });
            }
        }
        Ok(Operation::Bare)
    }

    fn replacement(&mut self, depth: usize) -> Parsed<Operation> {
        let signs = [
            ("/", FluxForm::ReplaceAll),
            ("#", FluxForm::ReplaceAt(Side::Start)),
            ("%", FluxForm::ReplaceAt(Side::End)),
        ];
        let form = signs
            .into_iter()
            .find(|(sign, _)| self.eat(sign))
            .map_or(FluxForm::ReplaceFirst, |(_, form)| form);
        let mut arguments = vec![self.argument(depth, &['/'], true)?];
        if !self.eat_all('/') {
            return Err("a replacement needs its second slash");
        }
        if !self.rest.starts_with('}') {
            arguments.push(self.argument(depth, &['}'], true)?);
        }
        Ok(Operation::Flux(form, arguments))
    }

    /// One placeholder, or text that is not empty. Only in a replacement are there escapes.
    fn argument(&mut self, depth: usize, ends: &[char], has_escapes: bool) -> Parsed<Template> {
        if self.rest.starts_with("${") {
            return Ok(Template(vec![self.placeholder(depth)?]));
        }
        let mut text = String::new();
        while !self.rest.starts_with("${") && !self.rest.starts_with(ends) {
            if has_escapes
                && ["$$", "\\/", "\\\\"]
                    .iter()
                    .any(|escape| self.rest.starts_with(escape))
            {
                self.take(1);
            }
            let next = self
                .rest
                .chars()
                .next()
                .ok_or("it has no closing }, or a replacement no second slash")?;
            text.push_str(self.take(next.len_utf8()));
        }
        if text.is_empty() {
            Err(UNKNOWN_FORM)
        } else {
            Ok(Template::literal(&text))
        }
    }
}
