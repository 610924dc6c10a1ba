//! What all of a solution's wrong answers have in common. These notes give symptoms, not causes.

use super::Note;
use crate::Puzzle;
use crate::stress::Trial;

/// Fewer wrong answers than this have things in common by chance.
const ENOUGH: usize = 5;
/// The number of wrong answers needed for the weaker patterns.
const MANY: usize = 15;

/// What a solution printed for a case, and the case's true counts.
pub struct Answer {
    pub printed: i64,
    pub popped: i64,
    pub dropped: i64,
    /// The bubbles that neither pop nor drop.
    pub left: i64,
    pub empty: i64,
}

impl Answer {
    /// The answers in both trials, or `None` unless each trial printed a number for every case.
    pub fn all(failure: &Trial, fresh: &Trial) -> Option<Vec<Self>> {
        let printed = failure.answers()?.into_iter().chain(fresh.answers()?);
        let cases = failure.cases.iter().chain(&fresh.cases);
        Some(cases.zip(printed).map(|(case, printed)| Self::new(case, printed)).collect())
    }

    fn new(case: &Puzzle, printed: i64) -> Self {
        let outcome = case.board().outcome(case.shot());
        let (popped, dropped) = (outcome.popped.len() as i64, outcome.dropped.len() as i64);
        let bubbles = case.bubbles().count() as i64;
        let empty = case.grid().cells().count() as i64 - bubbles;
        Self { printed, popped, dropped, left: bubbles - popped - dropped, empty }
    }

    pub const fn is_wrong(&self) -> bool {
        self.printed != self.popped + self.dropped
    }

    const fn is_too_high(&self) -> bool {
        self.printed > self.popped + self.dropped
    }
}

pub fn note(answers: &[Answer]) -> Note {
    let wrong: Vec<&Answer> = answers.iter().filter(|one| one.is_wrong()).collect();
    let count = |is_so: fn(&Answer) -> bool| wrong.iter().filter(|one| is_so(one)).count();
    let all = |is_so| count(is_so) == wrong.len();
    let direction = match count(Answer::is_too_high) {
        0 => "too low",
        high if high == wrong.len() => "too high",
        _ => "wrong",
    };
    let pattern = if wrong.len() < ENOUGH {
        return None;
    } else if answers.iter().all(|one| one.printed == 0) {
        "the solution always prints 0".into()
    } else if all(|one| one.popped == 0) {
        "the solution is wrong only where the group has fewer than three bubbles; the answer there is 0"
            .into()
    } else if all(|one| one.dropped > 0) {
        format!(
            "the solution is right wherever nothing drops, and {direction} on {} others",
            wrong.len()
        )
    } else if count(|one| one.printed > one.popped + one.dropped + one.left) >= ENOUGH {
        "some of its answers are more than all the board's bubbles, so it counts some bubbles twice, or counts cells that hold none".into()
    } else if wrong.len() < MANY {
        return None;
    } else if count(|one| one.popped == 0) >= ENOUGH {
        "the solution does not print 0 for some groups of one or two, which do not pop".into()
    } else if count(|one| one.printed == 0) >= ENOUGH {
        "the solution prints 0 for some groups of three or more, which do pop".into()
    } else if all(|one| one.popped > 0 && one.printed != 0) {
        format!(
            "the solution prints 0 exactly where nothing pops, but is {direction} on {} others",
            wrong.len()
        )
    } else {
        return None;
    };
    Some(format!("on {} boards, {pattern}", answers.len()))
}
