//! Compares a program's output with the right answers, token by token, as a judge does.

use bubble_kit::wording::{clean, counted};
use serde::Serialize;
use tsify::Tsify;

const LONGEST_WORD: usize = 24;

/// How a program's output differs.
#[derive(Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    pub verdict: String,
    pub is_right: bool,
    /// The indices of the cases whose answers are wrong or missing.
    pub wrong: Vec<usize>,
}

impl Comparison {
    /// Compares `output` with `answers`. If `is_whole` is false, the input has further cases that
    /// could not be read, so extra output is not an error. A blank output gets no verdict.
    pub fn new(answers: &[usize], is_whole: bool, output: &str, selected: usize) -> Self {
        let words = output.trim_start_matches('\u{feff}').split_whitespace();
        let count = words.clone().count();
        if count == 0 || answers.is_empty() {
            return Self::default();
        }
        let words: Vec<_> = words.take(answers.len()).collect();
        let differs = |&index: &usize| words.get(index) != Some(&&*answers[index].to_string());
        let wrong: Vec<_> = (0..answers.len()).filter(differs).collect();
        let extra = if is_whole { count - words.len() } else { 0 };
        let cases = counted(answers.len(), "case");

        let mut verdict = match wrong.iter().find(|&&index| index == selected).or(wrong.first()) {
            Some(&index) => describe(index + 1, answers[index], words.get(index).copied()),
            None if extra > 0 => {
                format!(
                    "Your output has {} too many: the input has {cases}.",
                    counted(extra, "word")
                )
            }
            None if is_whole => format!("Your output is right on {cases}."),
            None => format!("Your output is right on the {cases} that could be read."),
        };
        if wrong.len() > 1 {
            verdict += &format!(" In all, {} of {} answers differ.", wrong.len(), answers.len());
        }
        Self { verdict, is_right: wrong.is_empty() && extra == 0, wrong }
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
