//! What all of a solution's wrong answers have in common, which says in which half of it to look.

use super::Note;
use crate::Puzzle;
use crate::diagnose::Trial;

/// Fewer wrong answers than this have things in common by chance.
const ENOUGH: usize = 5;
/// A pattern that says less takes more.
const MANY: usize = 15;

/// A wrong answer, and the truth about its case.
struct Miss {
    popped: usize,
    dropped: usize,
    bubbles: usize,
    got: i64,
}

impl Miss {
    fn of(case: &Puzzle, got: i64) -> Option<Self> {
        let outcome = case.board().outcome(case.shot()?);
        let (popped, dropped) = (outcome.popped.len(), outcome.dropped.len());
        Some(Self { popped, dropped, bubbles: case.bubbles().count(), got })
            .filter(|miss| miss.excess() != 0)
    }

    fn excess(&self) -> i64 {
        self.got.saturating_sub((self.popped + self.dropped) as i64)
    }
}

pub fn note(failure: &Trial, fresh: &Trial) -> Note {
    let answers = failure.answers()?.into_iter().chain(fresh.answers()?);
    let cases = failure.cases.iter().chain(&fresh.cases);
    let misses: Vec<Miss> =
        cases.zip(answers).filter_map(|(case, got)| Miss::of(case, got)).collect();
    if misses.len() < ENOUGH {
        return None;
    }
    let all = |is_so: fn(&Miss) -> bool| misses.iter().all(is_so);
    let any = |is_so: fn(&Miss) -> bool| misses.iter().any(is_so);
    let misses_every_pop =
        misses.len() >= fresh.expected.iter().filter(|&answer| answer != "0").count();
    // A bad count can come to 0 too, but rarely, unless it also comes to 1 or 2.
    let often =
        |is_so: fn(&Miss) -> bool| misses.iter().filter(|miss| is_so(miss)).count() >= ENOUGH;
    let pops_too_few = often(|miss| miss.got == 0 && miss.popped > 3 && miss.dropped > 0)
        && all(|miss| miss.got == 0 || miss.got >= 3);
    let pops_too_many = often(|miss| miss.popped == 0);
    let is_high = all(|miss| miss.excess() > 0);

    let pattern = if fresh.got.iter().all(|answer| answer == "0") {
        "it always prints 0; check that the first search starts, and that its count is kept"
    } else if all(|miss| miss.popped == 0) {
        "it is wrong only where the group has fewer than three bubbles; nothing pops then, so print 0"
    } else if all(|miss| miss.dropped > 0 && miss.got > 0) {
        "it is wrong only where bubbles drop; check the search from the top row, and how it counts the rest"
    } else if misses_every_pop && all(|miss| miss.excess() == -1 || miss.popped == 3) {
        "it is one short whenever a group pops; the shot counts too"
    } else if misses_every_pop && all(|miss| miss.excess() == 1 || miss.popped == 0) {
        "it is one over whenever a group pops; count the shot once, and mark it before the search starts"
    } else if is_high && any(|miss| miss.got > miss.bubbles as i64) {
        "it is never too low, and some answers are more than the board's bubbles; it counts a cell twice, or counts one that has no bubble"
    } else if misses.len() < MANY {
        return None;
    } else if pops_too_few {
        "it prints 0 for some groups of four or more; check where the first search starts, its steps to the six neighbours, and its bounds"
    } else if pops_too_many {
        "it pops some groups of one or two; check which cells the first search enters, and that it counts each once"
    } else if any(|miss| !(1..miss.bubbles).contains(&miss.popped) || miss.got < miss.popped as i64)
    {
        // No fault of the second search makes an answer less than the group, or matters when
        // nothing pops or everything does.
        return None;
    } else if is_high {
        "it always knows whether the group pops, but then counts too many; check that the second search starts from the whole top row, and reaches all that hangs"
    } else {
        "it always knows whether the group pops, but then miscounts; check the second search: its starts, its steps, and the marks left by the first"
    };
    Some(format!("on {} small boards, {pattern}", fresh.cases.len()))
}
