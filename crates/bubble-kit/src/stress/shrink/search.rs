//! Delta debugging, over cases, rows, columns, bubbles and colours.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;
use std::time::Duration;

use super::cells;
use super::edits::{REMOVALS, complexity, spans, tidier};
use crate::generate::Shape;
use crate::puzzle::{Puzzle, file_of};
use crate::rng::StableRng;
use crate::stress::{Runner, Trial};

/// The number of runs made even after the deadline. This is enough for most wrong answers, so
/// their report does not depend on the machine's speed.
const MIN_RUNS: usize = 12;
/// A board with more cells than this is too large to draw.
const LARGE: usize = 400;

pub struct Shrinker<'a, R> {
    runner: &'a R,
    pub best: &'a mut Trial,
    pub ran_out_of_time: bool,
    timeout: Duration,
    deadline: Duration,
    /// The hash of every input tried, so that none runs twice and the search cannot loop.
    tried: HashSet<u64>,
    runs: usize,
    reductions: usize,
}

impl<'a, R: Runner> Shrinker<'a, R> {
    /// `timeout` limits each run, and `time` limits the whole search.
    pub fn new(runner: &'a R, best: &'a mut Trial, timeout: Duration, time: Duration) -> Self {
        let deadline = runner.now() + time;
        Self {
            runner,
            best,
            ran_out_of_time: false,
            timeout,
            deadline,
            tried: HashSet::new(),
            runs: 0,
            reductions: 0,
        }
    }

    fn run(&mut self, cases: Vec<Puzzle>) -> Result<Option<Trial>, R::Error> {
        self.ran_out_of_time |= self.runs >= MIN_RUNS && self.runner.now() >= self.deadline;
        if self.ran_out_of_time {
            return Ok(None);
        }
        self.runs += 1;
        Trial::run_as(self.runner, &file_of(&cases), cases, self.timeout).map(Some)
    }

    /// Keeps `cases` if they fail in the same way.
    fn attempt(&mut self, cases: Vec<Puzzle>) -> Result<bool, R::Error> {
        let hash = self.tried.hasher().hash_one(&cases);
        if cases.is_empty() || cases == self.best.cases || !self.tried.insert(hash) {
            return Ok(false);
        }
        let verdict = self.best.verdict;
        let Some(trial) = self.run(cases)?.filter(|trial| trial.verdict == verdict) else {
            return Ok(false);
        };
        (*self.best, self.reductions) = (trial, self.reductions + 1);
        Ok(true)
    }

    /// Leaves out the cases that do not matter.
    pub fn drop_cases(&mut self) -> Result<(), R::Error> {
        // The culprit is usually the first case with a wrong answer, or that case and the one before.
        let first_wrong = self.best.wrong().next();
        if let Some(wrong) = first_wrong {
            for first in [wrong, wrong.saturating_sub(1), 0] {
                if self.attempt(self.best.cases[first..=wrong].to_vec())? {
                    break;
                }
            }
        }
        self.cut_spans(<[Puzzle]>::len, |cases, span| {
            Some([&cases[..span.start], &cases[span.end..]].concat())
        })
    }

    /// Shrinks one small board with a wrong answer, by giving the solution every edit of it in one
    /// file. That takes a tenth of the runs. Returns whether shrinking is complete.
    pub fn shrink_in_batches(&mut self) -> Result<bool, R::Error> {
        while let ([case], Some(_)) = (&self.best.cases[..], self.best.answers())
            && cells(&self.best.cases) <= LARGE
        {
            let cuts =
                REMOVALS.map(|(len, cut)| spans(len(case)).filter_map(move |span| cut(case, span)));
            let mut edits: Vec<Puzzle> = cuts.into_iter().flatten().chain(tidier(case)).collect();
            edits.retain(|edit| complexity(edit) < complexity(case));
            edits.sort_by_cached_key(complexity);
            if edits.is_empty() {
                return Ok(true);
            }
            let Some(batch) = self.run(edits)?.filter(|batch| batch.answers().is_some()) else {
                break;
            };
            let Some(least) = batch.wrong().next() else { return Ok(true) };
            if !self.attempt(vec![batch.cases[least].clone()])? {
                break;
            }
        }
        Ok(false)
    }

    /// Generates every shape again at smaller sizes, because cutting a board breaks its long paths.
    pub fn try_smaller_shapes(&mut self, seed: u64) -> Result<(), R::Error> {
        let mut rng = StableRng::new(seed, u64::MAX - 2);
        let thin = |case: &Puzzle| case.grid().rows().min(case.grid().cols()) <= 6;
        if cells(&self.best.cases) <= LARGE || self.best.cases.iter().all(thin) {
            return Ok(());
        }
        for side in [6, 10, 14, 20, 28, 40, 56, 80] {
            let boards = Shape::ALL.map(|shape| shape.make(&mut rng, side..=side, side..=side));
            if side * side >= cells(&self.best.cases) {
                break;
            }
            if let Some(mut other) = self.run(boards.into_iter().flatten().collect())?
                && other.verdict == self.best.verdict
            {
                // Keep the current failure until the new one is known to be smaller.
                let time = self.deadline.saturating_sub(self.runner.now());
                Shrinker::new(self.runner, &mut other, self.timeout, time).drop_cases()?;
                if cells(&other.cases) < cells(&self.best.cases) {
                    *self.best = other;
                }
                break;
            }
        }
        Ok(())
    }

    pub fn shrink_one_by_one(&mut self) -> Result<(), R::Error> {
        loop {
            let reductions = self.reductions;
            for index in (0..self.best.cases.len()).rev() {
                self.shrink_board(index)?;
            }
            if self.reductions == reductions {
                return Ok(());
            }
            self.drop_cases()?;
        }
    }

    fn shrink_board(&mut self, index: usize) -> Result<(), R::Error> {
        if self.ran_out_of_time {
            return Ok(());
        }
        let with =
            |cases: &[Puzzle], case| [&cases[..index], &[case], &cases[index + 1..]].concat();
        for (len, cut) in REMOVALS {
            self.cut_spans(
                |cases| len(&cases[index]),
                |cases, span| Some(with(cases, cut(&cases[index], span)?)),
            )?;
        }
        let case = self.best.cases[index].clone();
        // Nobody will read a large board's colours.
        for edit in tidier(&case).filter(|_| case.bubbles().count() < 100) {
            if self.ran_out_of_time || self.attempt(with(&self.best.cases, edit))? {
                break;
            }
        }
        Ok(())
    }

    /// Removes ranges of items with `cut` for as long as the failure remains. `len` counts the items.
    fn cut_spans(
        &mut self,
        len: impl Fn(&[Puzzle]) -> usize,
        cut: impl Fn(&[Puzzle], Range<usize>) -> Option<Vec<Puzzle>>,
    ) -> Result<(), R::Error> {
        let mut longest = usize::MAX;
        'cut: loop {
            for span in spans(len(&self.best.cases)).skip_while(move |span| span.len() > longest) {
                if self.ran_out_of_time {
                    break;
                }
                if let Some(cases) = cut(&self.best.cases, span.clone())
                    && self.attempt(cases)?
                {
                    // Longer spans have just failed.
                    longest = span.len().next_power_of_two();
                    continue 'cut;
                }
            }
            return Ok(());
        }
    }
}
