//! A program's output against the right answers, word by word, as a judge reads it.

use bubble_kit::wording::{clean, counted};
use serde::Serialize;
use tsify::Tsify;

const LONGEST_WORD: usize = 24;

/// How a program's output differs.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    pub verdict: String,
    pub is_right: bool,
    /// The cases whose answers are wrong or missing, from 0.
    pub wrong: Vec<usize>,
}

impl Comparison {
    pub fn new(answers: impl ExactSizeIterator<Item = usize>, output: &str) -> Self {
        let (cases, mut words) = (answers.len(), output.split_whitespace());
        let (mut wrong, mut first) = (Vec::new(), None);
        for (index, answer) in answers.enumerate() {
            let word = words.next();
            if word != Some(&answer.to_string()) {
                wrong.push(index);
                first.get_or_insert_with(|| describe(index + 1, answer, word));
            }
        }
        let extra = words.count();
        let is_right = first.is_none() && extra == 0;
        let verdict = match first {
            Some(first) if wrong.len() == 1 => first,
            Some(first) => format!("{first} In all, {} of {cases} answers differ.", wrong.len()),
            None if extra > 0 => format!(
                "Your output has {} too many: the input has {}.",
                counted(extra, "word"),
                counted(cases, "case")
            ),
            None => format!("Your output is right on {}.", counted(cases, "case")),
        };
        Self { verdict, is_right, wrong }
    }
}

fn describe(number: usize, answer: usize, word: Option<&str>) -> String {
    let start = format!("Case {number}: the answer is {answer}, but your output");
    let Some(word) = word else { return format!("{start} has ended.") };
    let shown = clean(&word.chars().take(LONGEST_WORD).collect::<String>());
    match word.parse::<i64>() {
        Ok(_) => format!("{start} has {shown}."),
        Err(_) => format!("{start} has “{shown}”. A judge expects only the numbers."),
    }
}
