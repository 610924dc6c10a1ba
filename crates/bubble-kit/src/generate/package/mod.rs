//! A problem package in Kattis's legacy format, which works without bubble on the judge.

use super::suite;
use crate::rng::StableRng;

const ACCEPTED: &str = include_str!("accepted.py");

/// Each wrong submission is the accepted one with one change: its name, the old text and the new.
const WRONG_ANSWERS: [(&str, &str, &str); 6] = [
    ("parity_swapped", "row % 2 == 1", "row % 2 == 0"),
    ("pops_pairs", "len(group) < 3", "len(group) < 2"),
    ("needs_four", "len(group) < 3", "len(group) < 4"),
    ("nothing_falls", "len(colours) - len(held)", "len(group)"),
    ("corner_anchor", "if row == 1]", "if row == col == 1]"),
    ("never_climbs", "(row - 1, row + 1)", "(row + 1,)"),
];

/// Each file's path in the package, and its text.
pub fn files(seed: u64) -> Vec<(String, String)> {
    let config = include_str!("problem.yaml").replace("UUID", &uuid(seed));
    let fixed = [
        ("problem.yaml", config.as_str()),
        ("problem_statement/problem.en.tex", include_str!("problem.en.tex")),
        ("input_validators/validate.py", include_str!("validate.py")),
        ("submissions/accepted/two_searches.py", ACCEPTED),
        ("submissions/time_limit_exceeded/search_from_each.cpp", include_str!("quadratic.cpp")),
    ];
    let wrong = WRONG_ANSWERS.map(|(name, old, new)| {
        // The remark goes after the shebang, which counts only on the first line.
        let remark = format!("\n# Wrong on purpose: it has `{new}` for `{old}`.\n");
        let source = ACCEPTED.replace(old, new).replacen('\n', &remark, 1);
        (format!("submissions/wrong_answer/{name}.py"), source)
    });
    let data = suite::files(seed).into_iter().map(|(path, text)| (format!("data/{path}"), text));
    let fixed = fixed.map(|(path, text)| (path.into(), text.into()));
    fixed.into_iter().chain(wrong).chain(data).collect()
}

/// A version 4 UUID. It comes from the seed, as the data does, so the same options give the same bytes.
fn uuid(seed: u64) -> String {
    let mut rng = StableRng::new(seed, 0);
    let digit = |symbol: char| match symbol {
        'x' => format!("{:x}", rng.below(16)),
        'y' => format!("{:x}", 8 + rng.below(4)),
        _ => symbol.into(),
    };
    "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".chars().map(digit).collect()
}
