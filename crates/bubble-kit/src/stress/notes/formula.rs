//! Solutions that find the right bubbles, but compute the wrong total from them.

use super::Note;
use super::pattern::Answer;

/// A formula is believed only if it fits at least this many answers.
const ENOUGH: usize = 50;
const TERMS: [&str; 4] = ["popped", "dropped", "the bubbles left", "the empty cells"];
const FACTORS: [i64; 4] = [0, 1, -1, 2];

/// A formula in a case's true counts that gives every answer where a group pops.
pub fn note(answers: &[Answer]) -> Note {
    // A solution whose count is one too low also fails to pop a group of three.
    [(3, "a group"), (4, "a group of four or more")].into_iter().find_map(|(least, group)| {
        let popping: Vec<&Answer> = answers.iter().filter(|one| one.popped >= least).collect();
        if popping.len() < ENOUGH || !popping.iter().any(|one| one.is_wrong()) {
            return None;
        }
        let formula = joined(&popping).or_else(|| linear(&popping))?;
        Some(format!("wherever {group} pops, the solution prints {formula}"))
    })
}

/// Detects the two counts concatenated as text, as `"" + popped + dropped` does in Java.
fn joined(answers: &[&Answer]) -> Option<String> {
    let fits = |join: fn(&Answer) -> String| {
        answers.iter().all(|one| join(one).parse() == Ok(one.printed))
    };
    let is_joined = fits(|one| format!("{}{}", one.popped, one.dropped))
        || fits(|one| format!("{}{}", one.dropped, one.popped));
    is_joined
        .then(|| "the two counts, popped and dropped, joined together as text, not added".into())
}

/// Tries each of `FACTORS` on each of `TERMS`, with any constant.
fn linear(answers: &[&Answer]) -> Option<String> {
    (1..FACTORS.len().pow(TERMS.len() as u32)).find_map(|choice| {
        let factors: [i64; 4] = std::array::from_fn(|term| {
            FACTORS[choice / FACTORS.len().pow(term as u32) % FACTORS.len()]
        });
        let mut constants = answers.iter().map(|one| {
            let counts = [one.popped, one.dropped, one.left, one.empty];
            let sum: i64 = counts.iter().zip(factors).map(|(count, factor)| count * factor).sum();
            one.printed.saturating_sub(sum)
        });
        let constant = constants.next()?;
        constants.all(|other| other == constant).then(|| spell(factors, constant))
    })
}

fn spell(factors: [i64; 4], constant: i64) -> String {
    let terms = factors.into_iter().zip(TERMS).map(|(factor, term)| match factor {
        0 => String::new(),
        1 => format!(" + {term}"),
        -1 => format!(" - {term}"),
        _ => format!(" + {factor} * {term}"),
    });
    let constant = match constant {
        0 => String::new(),
        1.. => format!(" + {constant}"),
        _ => format!(" - {}", constant.unsigned_abs()),
    };
    let sum: String = terms.chain([constant]).collect();
    format!("`{}`; the answer is `popped + dropped`", sum.trim_start_matches([' ', '+']))
}
