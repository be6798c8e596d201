//! Follows krm-preview's refusals as a user would: pastes what they offer into the config, and runs it again.

use serde_json::{Value as Json, json};

use super::documents::documents;
use super::{Outcome, Sandbox};

/// The errors that only the user can answer, and at which the last lines of a refusal may stop.
const QUESTIONS: [&str; 5] = [
    "outside-state",
    "outside-credentials",
    "job-on-shared-state",
    "possible-reference",
    "unknown-kind",
];

/// Which of a question's answers the user takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    /// The one that the help gives first, such as a store of the copy's own.
    First,
    Accept,
}

pub fn preview(config: &Json, input: &str) -> Outcome {
    Sandbox::new()
        .write("c.yaml", config.to_string())
        .run(&["krm-preview", "c.yaml"], input)
}

/// What follows the last message of a refusal.
pub fn last_lines(outcome: &Outcome) -> Option<&str> {
    let (_, rest) = outcome.stderr.split_once("error: no copy was made")?;
    Some(rest.split_once(":\n")?.1)
}

/// Returns the copy, and how many refusals came before it.
pub fn settled(mut config: Json, input: &str, answer: Answer) -> (String, usize) {
    for round in 0..5 {
        let outcome = preview(&config, input);
        if outcome.code == Some(0) {
            return (outcome.stdout, round);
        }
        match last_lines(&outcome) {
            Some(lines) => paste_last_lines(&mut config, lines, input),
            None => answer_each_error(&mut config, &outcome, answer),
        }
    }
    panic!("{config}\n{}", preview(&config, input).stderr);
}

fn paste_last_lines(config: &mut Json, lines: &str, input: &str) {
    let keys = documents(lines).remove(0);
    assert!(keys["accept"].is_null(), "{lines}");
    config
        .as_object_mut()
        .unwrap()
        .extend(keys.as_object().unwrap().clone());
    let stderr = preview(config, input).stderr;
    for line in stderr.lines().filter(|line| line.starts_with("error")) {
        let is_question = QUESTIONS
            .iter()
            .any(|code| line.ends_with(&format!("[{code}]")));
        assert!(is_question, "the way out did not work: {config}\n{stderr}");
    }
}

fn answer_each_error(config: &mut Json, outcome: &Outcome, answer: Answer) {
    let stderr = format!("\n{}", outcome.stderr);
    for error in stderr.split("\nerror").skip(1) {
        let help = error
            .lines()
            .skip(1)
            .take_while(|line| line.starts_with(' '));
        let offers: Vec<_> = help.filter_map(|line| line.strip_prefix("    ")).collect();
        let acceptance = offers
            .iter()
            .find(|offer| answer == Answer::Accept && offer.starts_with("accept:"));
        let Some(offer) = acceptance.or(offers.first()) else {
            panic!("an error offers nothing: {config}{stderr}");
        };
        let offer = offer.replace("YOUR-STORE-FOR-PREVIEWS", "previews.example.com");
        for (key, value) in documents(&offer)[0].as_object().unwrap() {
            add(&mut config[key], value.clone());
        }
    }
}

fn add(old: &mut Json, new: Json) {
    match (&mut *old, new) {
        (Json::Array(old), Json::Array(new)) => old.extend(new),
        (Json::Object(old), Json::Object(new)) => old.extend(new),
        (Json::Object(_) | Json::String(_), Json::Array(new)) => {
            *old = json!([old.take()]);
            add(old, Json::Array(new));
        }
        (_, new) => *old = new,
    }
}
