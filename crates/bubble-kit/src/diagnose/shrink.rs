//! Making a failure as small as it will go. Every step keeps the cases valid, and the verdict the same.

use std::collections::{BTreeSet, HashSet};
use std::hash::BuildHasher;
use std::ops::Range;
use std::time::Duration;

use bubble_core::Pos;

use super::{Runner, Trial, Verdict};
use crate::generate::Size;
use crate::puzzle::file_of;
use crate::{CellSet, Puzzle};

const TIME_LIMIT: Duration = Duration::from_secs(15);

/// Delta debugging, over cases, rows, columns, bubbles and colours.
pub fn shrink<R: Runner>(runner: &R, failure: Trial) -> Result<Trial, R::Error> {
    // Each step that keeps a time-out takes a whole one, so it gets only a few.
    let time = match failure.verdict {
        Verdict::Timeout => TIME_LIMIT.min(runner.timeout() * 4),
        _ => TIME_LIMIT,
    };
    let deadline = runner.now() + time;
    let mut shrinker =
        Shrinker { runner, best: failure, deadline, tried: HashSet::new(), steps: 0 };
    shrinker.find_the_case()?;
    loop {
        let steps = shrinker.steps;
        shrinker.drop_cases()?;
        for index in (0..shrinker.best.cases.len()).rev() {
            shrinker.shrink_board(index)?;
        }
        if shrinker.steps == steps {
            return Ok(shrinker.best);
        }
    }
}

struct Shrinker<'a, R> {
    runner: &'a R,
    best: Trial,
    deadline: Duration,
    /// The hash of every input tried, so that none runs twice and the search cannot circle.
    tried: HashSet<u64>,
    steps: usize,
}

impl<R: Runner> Shrinker<'_, R> {
    fn is_late(&self) -> bool {
        self.runner.now() >= self.deadline
    }

    /// Keeps `cases` if they fail in the same way.
    fn attempt(&mut self, cases: Vec<Puzzle>) -> Result<bool, R::Error> {
        let hash = self.tried.hasher().hash_one(&cases);
        if self.is_late()
            || cases.is_empty()
            || cases == self.best.cases
            || !self.tried.insert(hash)
        {
            return Ok(false);
        }
        let mut timeout = self.runner.timeout();
        if self.best.verdict != Verdict::Timeout {
            timeout = timeout.min(self.deadline.saturating_sub(self.runner.now()));
        }
        let trial = Trial::run_as(self.runner, &file_of(&cases), cases, timeout)?;
        let still_fails = trial.verdict == self.best.verdict;
        if still_fails {
            (self.best, self.steps) = (trial, self.steps + 1);
        }
        Ok(still_fails)
    }

    /// The first wrong answer mostly points right at the case, or at the pair.
    fn find_the_case(&mut self) -> Result<(), R::Error> {
        if let Some(wrong) = self.best.first_wrong() {
            for first in [wrong, wrong.saturating_sub(1), 0] {
                if self.attempt(self.best.cases[first..=wrong].to_vec())? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Tries to cut spans out of something whose length is `len`: long ones first, last ones first.
    fn cut_spans(
        &mut self,
        len: impl Fn(&[Puzzle]) -> usize,
        cut: impl Fn(&[Puzzle], Range<usize>) -> Option<Vec<Puzzle>>,
    ) -> Result<(), R::Error> {
        let mut span = len(&self.best.cases).next_power_of_two() / 2;
        while span > 0 {
            let mut end = len(&self.best.cases);
            while end > 0 && !self.is_late() {
                let start = end.saturating_sub(span);
                if let Some(cases) = cut(&self.best.cases, start..end) {
                    self.attempt(cases)?;
                }
                // A pair of rows keeps the others' indent, so pairs are tried at every place.
                end = (if span == 2 { end - 1 } else { start }).min(len(&self.best.cases));
            }
            span /= 2;
        }
        Ok(())
    }

    fn drop_cases(&mut self) -> Result<(), R::Error> {
        self.cut_spans(<[Puzzle]>::len, |cases, span| {
            Some([&cases[..span.start], &cases[span.end..]].concat())
        })
    }

    fn shrink_board(&mut self, index: usize) -> Result<(), R::Error> {
        type Edit = (fn(&Puzzle) -> usize, fn(&Puzzle, Range<usize>) -> Option<Puzzle>);
        let edits: [Edit; 3] = [
            (|case| case.grid().rows(), without_rows),
            (|case| case.grid().cols(), without_cols),
            (|case| case.bubbles().count(), without_bubbles),
        ];
        let steps = self.steps;
        for (len, cut) in edits {
            // While the board still loses rows or columns, single bubbles are not worth the runs.
            if self.steps == steps {
                self.cut_spans(
                    |cases| len(&cases[index]),
                    |cases, span| Some(with(cases, index, cut(&cases[index], span)?)),
                )?;
            }
        }
        if self.steps == steps && !self.is_late() {
            let case = self.best.cases[index].clone();
            for simpler in with_fewer_colours(&case).chain(with_earlier_shot(&case)) {
                if self.attempt(with(&self.best.cases, index, simpler))? || self.is_late() {
                    break;
                }
            }
        }
        Ok(())
    }
}

fn with(cases: &[Puzzle], index: usize, case: Puzzle) -> Vec<Puzzle> {
    [&cases[..index], &[case], &cases[index + 1..]].concat()
}

fn size_of(case: &Puzzle) -> Option<Size> {
    Size::new(case.grid().rows(), case.grid().cols())
}

/// Where `at` is once `gone` is cut out.
fn after_cut(at: usize, gone: &Range<usize>) -> usize {
    if at < gone.end { at.min(gone.start) } else { at - gone.len() }
}

/// Where `at` was before `gone` was cut out.
fn before_cut(at: usize, gone: &Range<usize>) -> usize {
    if at < gone.start { at } else { at + gone.len() }
}

fn without_rows(case: &Puzzle, gone: Range<usize>) -> Option<Puzzle> {
    let size = Size::new(case.grid().rows() - gone.len(), case.grid().cols())?;
    let shot = Pos::new(after_cut(case.shot()?.row, &gone), case.shot()?.col);
    size.repaired_case(shot, |pos| case.get(Pos::new(before_cut(pos.row, &gone), pos.col)))
}

fn without_cols(case: &Puzzle, gone: Range<usize>) -> Option<Puzzle> {
    let size = Size::new(case.grid().rows(), case.grid().cols() - gone.len())?;
    let shot = Pos::new(case.shot()?.row, after_cut(case.shot()?.col, &gone));
    size.repaired_case(shot, |pos| case.get(Pos::new(pos.row, before_cut(pos.col, &gone))))
}

fn without_bubbles(case: &Puzzle, gone: Range<usize>) -> Option<Puzzle> {
    let gone: CellSet = case.bubbles().skip(gone.start).take(gone.len()).collect();
    size_of(case)?.repaired_case(case.shot()?, |pos| case.get(pos).filter(|_| !gone.contains(pos)))
}

/// A colour becomes an earlier one on the board, or the first letter that is free.
fn with_fewer_colours(case: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let colours: BTreeSet<u8> = case.bubbles().filter_map(|pos| case.get(pos)).collect();
    let free = (b'a'..=b'z').find(|letter| !colours.contains(letter));
    let changes = colours.iter().rev().flat_map(|&old| {
        colours.iter().copied().chain(free).filter(move |&new| new < old).map(move |new| (old, new))
    });
    changes.collect::<Vec<_>>().into_iter().filter_map(|(old, new)| {
        size_of(case)?.repaired_case(case.shot()?, |pos| {
            case.get(pos).map(|colour| if colour == old { new } else { colour })
        })
    })
}

fn with_earlier_shot(case: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let earlier = case.bubbles().take_while(|&pos| Some(pos) < case.shot());
    earlier.filter_map(|shot| size_of(case)?.repaired_case(shot, |pos| case.get(pos)))
}
