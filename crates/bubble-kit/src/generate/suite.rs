//! The files of a judge's data, from small to large. `stress` runs the same ones.

use std::ops::RangeInclusive;

use bubble_core::Pos;

use super::Shape::{self, *};
use crate::puzzle::{Puzzle, answers_to, file_of};
use crate::rng::StableRng;

/// The problem's own sample.
pub fn sample() -> Vec<Puzzle> {
    let cases: [(&[&str], Pos); 4] = [
        (&["aa", "a"], Pos::new(1, 0)),
        (&["aaa", "ba", "bba"], Pos::new(2, 2)),
        (&["aaa", "ba", "bba"], Pos::new(2, 0)),
        (&["aaa", "Ea", "aab"], Pos::new(2, 2)),
    ];
    let case = |(rows, shot): (&[&str], Pos)| {
        let colour =
            |pos: Pos| Some(rows[pos.row].as_bytes()[pos.col]).filter(u8::is_ascii_lowercase);
        Puzzle::case(rows.len(), rows[0].len(), shot, colour).ok()
    };
    cases.into_iter().filter_map(case).collect()
}

/// A file's name, its shape, how many cases it has, and the ranges of their rows and columns.
type Recipe = (&'static str, Shape, usize, RangeInclusive<usize>, RangeInclusive<usize>);

/// A file's number is its position here, and its random stream. So add files only at the end.
const SECRET: [Recipe; 22] = [
    ("tiny", Mixed, 300, 2..=4, 2..=4),
    ("small", Mixed, 1000, 2..=7, 2..=7),
    ("pairs", Pair, 100, 2..=8, 2..=8),
    ("triples", Triple, 200, 2..=8, 2..=8),
    ("games", Game, 200, 8..=14, 8..=12),
    ("all-colours", Rainbow, 100, 6..=12, 6..=12),
    ("medium", Mixed, 150, 2..=25, 2..=25),
    ("two-columns", Mixed, 50, 2..=100, 2..=2),
    ("two-rows", Mixed, 50, 2..=2, 2..=100),
    ("tallest", Mixed, 20, 100..=100, 2..=4),
    ("widest", Mixed, 20, 2..=4, 100..=100),
    ("around-64", Mixed, 20, 4..=12, 62..=66),
    ("any-size", Mixed, 30, 2..=100, 2..=100),
    ("largest-random", Random, 5, 100..=100, 100..=100),
    ("largest-all-colours", Rainbow, 2, 100..=100, 100..=100),
    ("largest-mono", Mono, 2, 100..=100, 100..=100),
    ("largest-thread", Thread, 3, 100..=100, 100..=100),
    ("largest-comb", Comb, 3, 100..=100, 100..=100),
    ("largest-snake", Snake, 4, 100..=100, 100..=100),
    ("largest-spiral", Spiral, 4, 100..=100, 100..=100),
    ("largest-maze", Maze, 4, 100..=100, 100..=100),
    // So that a judge's time limit rejects a search from every bubble, even in C++.
    ("many-largest", Thread, 40, 100..=100, 100..=100),
];

/// Each secret file's name, such as `01-tiny`, and its cases.
pub fn secret(seed: u64) -> impl ExactSizeIterator<Item = (String, Vec<Puzzle>)> {
    SECRET.into_iter().enumerate().map(move |(index, (name, shape, count, rows, cols))| {
        let number = index + 1;
        let mut rng = StableRng::new(seed, number as u64);
        let cases = (0..count).filter_map(|_| shape.make(&mut rng, rows.clone(), cols.clone()));
        (format!("{number:02}-{name}"), cases.collect())
    })
}

/// Each `.in` and `.ans` file's path, such as `secret/01-tiny.in`, and its text.
pub fn files(seed: u64) -> Vec<(String, String)> {
    let secret = secret(seed).map(|(name, cases)| (format!("secret/{name}"), cases));
    let tests = [("sample/01".into(), sample())].into_iter().chain(secret);
    let pair = |(name, cases): (String, Vec<Puzzle>)| {
        let answers = answers_to(&cases).join("\n") + "\n";
        [(format!("{name}.in"), file_of(&cases)), (format!("{name}.ans"), answers)]
    };
    tests.flat_map(pair).collect()
}

/// Small cases that are in no file, for telling mistakes apart.
pub fn fresh(seed: u64) -> Vec<Puzzle> {
    let mut rng = StableRng::new(seed, u64::MAX);
    (0..300).filter_map(|_| Mixed.make(&mut rng, 2..=10, 2..=10)).collect()
}
