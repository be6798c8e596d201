//! The shell's patterns. Matching follows every way at once, so no pattern takes exponential time.

#[derive(Clone)]
enum Token {
    Char(char),
    AnyChar,
    AnyRun,
    Set { negated: bool, members: Vec<Member> },
}

#[derive(Clone)]
enum Member {
    Range(char, char),
    Class(fn(char) -> bool),
}

impl Token {
    fn takes(&self, c: char) -> bool {
        match self {
            Self::Char(wanted) => *wanted == c,
            Self::AnyChar | Self::AnyRun => true,
            Self::Set { negated, members } => {
                members.iter().any(|member| match member {
                    Member::Range(low, high) => (*low..=*high).contains(&c),
                    Member::Class(test) => test(c),
                }) != *negated
            }
        }
    }
}

/// No `*` comes right after another.
#[derive(Clone)]
pub struct Glob(Vec<Token>);

/// A character, and whether it is quoted.
type Piece = (char, bool);

impl Glob {
    /// From pieces of text, each with whether it is quoted.
    pub fn new<'s>(pieces: impl IntoIterator<Item = (&'s str, bool)>) -> Self {
        let chars: Vec<Piece> = pieces
            .into_iter()
            .flat_map(|(text, quoted)| text.chars().map(move |c| (c, quoted)))
            .collect();
        let mut tokens = Vec::new();
        let mut rest = &chars[..];
        while let [first, after @ ..] = rest {
            let token;
            (token, rest) = match first {
                ('*', false) => (Token::AnyRun, after),
                ('?', false) => (Token::AnyChar, after),
                ('[', false) => set(after).unwrap_or((Token::Char('['), after)),
                (c, _) => (Token::Char(*c), after),
            };
            if !matches!(
                (tokens.last(), &token),
                (Some(Token::AnyRun), Token::AnyRun)
            ) {
                tokens.push(token);
            }
        }
        Self(tokens)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// If it does not match at the start of a text, then it matches nowhere in it.
    pub fn opens_with_any_run(&self) -> bool {
        matches!(self.0.first(), Some(Token::AnyRun))
    }

    pub fn reversed(&self) -> Self {
        Self(self.0.iter().rev().cloned().collect())
    }

    pub fn matches(&self, text: &str) -> bool {
        self.prefix(text.chars(), true) == Some(text.len())
    }

    /// The length in bytes of the shortest or the longest run at the start of `chars` that matches.
    pub fn prefix(&self, mut chars: impl Iterator<Item = char>, longest: bool) -> Option<usize> {
        // Only the places in the pattern that the text so far leads to are listed, because a variable can make the
        // pattern long, and a replacement tries it at each character.
        let mut reached = Vec::new();
        let mut next = Vec::new();
        let mut length = 0;
        let mut found = None;
        self.reach(0, &mut reached);
        loop {
            if reached.last() == Some(&self.0.len()) {
                found = Some(length);
            }
            let goes_on = (longest || found.is_none()) && !reached.is_empty();
            if !goes_on {
                return found;
            }
            let Some(c) = chars.next() else { return found };
            for place in reached.drain(..) {
                match self.0.get(place) {
                    Some(Token::AnyRun) => self.reach(place, &mut next),
                    Some(token) if token.takes(c) => self.reach(place + 1, &mut next),
                    _ => {}
                }
            }
            std::mem::swap(&mut reached, &mut next);
            length += c.len_utf8();
        }
    }

    /// Adds a place to a list that is in order. A `*` may match nothing, so the place after it is reached too.
    fn reach(&self, place: usize, reached: &mut Vec<usize>) {
        if reached.last().is_none_or(|last| *last < place) {
            reached.push(place);
            if matches!(self.0.get(place), Some(Token::AnyRun)) {
                reached.push(place + 1);
            }
        }
    }
}

/// What follows a `[`, up to its `]`. Returns the rest too.
fn set(pieces: &[Piece]) -> Option<(Token, &[Piece])> {
    let negated = matches!(pieces.first(), Some(('!' | '^', false)));
    let mut members = Vec::new();
    let mut rest = &pieces[usize::from(negated)..];
    loop {
        let (member, length) = match rest {
            [] => return None,
            [(']', false), after @ ..] if !members.is_empty() => {
                return Some((Token::Set { negated, members }, after));
            }
            [('[', false), (':', false), after @ ..] if let Some((test, length)) = class(after) => {
                (Member::Class(test), length + 2)
            }
            [(low, _), ('-', false), high, ..] if *high != (']', false) => {
                (Member::Range(*low, high.0), 3)
            }
            [(c, _), ..] => (Member::Range(*c, *c), 1),
        };
        members.push(member);
        rest = &rest[length..];
    }
}

type Test = fn(char) -> bool;

fn class(pieces: &[Piece]) -> Option<(Test, usize)> {
    let classes: [(&str, Test); 10] = [
        ("alnum:]", char::is_alphanumeric),
        ("alpha:]", char::is_alphabetic),
        ("blank:]", |c| c == ' ' || c == '\t'),
        ("cntrl:]", char::is_control),
        ("digit:]", |c| c.is_ascii_digit()),
        ("lower:]", char::is_lowercase),
        ("punct:]", |c| c.is_ascii_punctuation()),
        ("space:]", char::is_whitespace),
        ("upper:]", char::is_uppercase),
        ("xdigit:]", |c| c.is_ascii_hexdigit()),
    ];
    let opens = |name: &str| {
        name.chars()
            .eq(pieces.iter().take(name.len()).map(|(c, _)| *c))
    };
    classes
        .into_iter()
        .find(|(name, _)| opens(name))
        .map(|(name, test)| (test, name.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The plain definition, which takes exponential time.
    fn matches_slowly(pattern: &[u8], text: &[u8]) -> bool {
        match (pattern, text) {
            ([], _) => text.is_empty(),
            ([b'*', rest @ ..], _) => {
                (0..=text.len()).any(|skipped| matches_slowly(rest, &text[skipped..]))
            }
            ([wanted, rest @ ..], [c, later @ ..]) => {
                (*wanted == b'?' || wanted == c) && matches_slowly(rest, later)
            }
            (_, []) => false,
        }
    }

    /// Every text of up to five of these letters.
    fn all_texts(letters: &str) -> Vec<String> {
        let mut texts = vec![String::new()];
        let mut done = 0;
        while texts[done].len() < 5 {
            for letter in letters.chars() {
                texts.push(format!("{}{letter}", texts[done]));
            }
            done += 1;
        }
        texts
    }

    #[test]
    fn each_short_pattern_finds_its_shortest_and_its_longest_match() {
        let texts = all_texts("ab");
        for pattern in all_texts("ab*?") {
            let glob = Glob::new([(pattern.as_str(), false)]);
            for text in &texts {
                let fits = |length: &usize| {
                    matches_slowly(pattern.as_bytes(), &text.as_bytes()[..*length])
                };
                assert_eq!(
                    glob.prefix(text.chars(), false),
                    (0..=text.len()).find(fits),
                    "{pattern} on {text}"
                );
                assert_eq!(
                    glob.prefix(text.chars(), true),
                    (0..=text.len()).rfind(fits),
                    "{pattern} on {text}"
                );
            }
        }
    }
}
