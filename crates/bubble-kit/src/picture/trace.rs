//! The two breadth-first searches, wave by wave.

use bubble_core::{Pos, Rules};

use crate::{Board, CellSet};

/// How the answer to a case is found. A wave holds the cells at one distance from where its search
/// starts, in the order in which they join the queue. The first is wave 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    /// The search for the shot's group, which starts at the shot and follows its colour.
    pub from_shot: Vec<Vec<Pos>>,
    /// The search for the bubbles that are still attached to the ceiling, which starts from the top
    /// row. It runs only after a pop.
    pub from_ceiling: Option<Vec<Vec<Pos>>>,
    /// The bubbles that the search from the ceiling did not reach.
    pub dropped: CellSet,
}

impl Trace {
    /// Traces both searches for the bubble at `shot`.
    pub fn new(board: &Board, shot: Pos) -> Self {
        Self::under(board, &Rules::default(), shot)
    }

    /// Like [`new`](Self::new), but `rules` decide whether the group pops.
    pub fn under(board: &Board, rules: &Rules, shot: Pos) -> Self {
        let outcome = rules.outcome(board, shot);
        let from_ceiling = (!outcome.popped.is_empty()).then(|| {
            let mut left = board.bubbles() - outcome.popped;
            let mut wave: Vec<Pos> = left.iter().take_while(|pos| pos.row == 0).collect();
            wave.iter().for_each(|&pos| _ = left.remove(pos));
            let mut waves = Vec::new();
            while !wave.is_empty() {
                let around =
                    wave.iter().flat_map(|&pos| board.grid().with_spare_row().neighbours(pos));
                let next = around.filter(|&pos| left.remove(pos)).collect();
                waves.push(std::mem::replace(&mut wave, next));
            }
            waves
        });
        Self { from_shot: waves(board.group(shot)), from_ceiling, dropped: outcome.dropped }
    }
}

fn waves(search: impl Iterator<Item = (Pos, usize)>) -> Vec<Vec<Pos>> {
    let mut waves: Vec<Vec<Pos>> = Vec::new();
    for (pos, distance) in search {
        waves.resize_with(distance + 1, Vec::new);
        waves[distance].push(pos);
    }
    waves
}
