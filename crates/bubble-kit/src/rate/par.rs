//! Finds par, the fewest shots that win, by beam search.
//!
//! Each pass keeps a fixed number of the best positions after every shot. It keeps four times as many
//! as the previous pass, and looks only for a solution that is shorter than the best so far.

use std::ops::Range;

use super::bits::Bits;
use super::position::Position;
use super::score::{uncover, work};
use super::simulator::Simulator;

/// Shots that touch no bubble of their colour seldom help, so they get this fraction of the budget.
const LONE_SHOTS_DIVISOR: u64 = 16;

/// The weight of a special's layer in [`score`], where a shot weighs 100.
const LAYER: i32 = 20;

/// The most memory that a pass may take.
const MAX_BYTES: u64 = 512 << 20;

/// A cell, and the kind of the shot.
pub type Move = (u16, u8);

/// How many nodes the search may use.
#[derive(Clone, Copy)]
pub struct ParBudget {
    /// The limit while no solution is known.
    pub to_find: u64,
    /// The limit once there is a solution to improve on.
    pub to_improve: u64,
}

pub struct BeamResult {
    pub moves: Option<Vec<Move>>,
    /// Whether a larger budget could find a better result.
    pub is_incomplete: bool,
}

pub fn search<B: Bits>(
    simulator: &Simulator<B>,
    start: &Position<B>,
    budget: ParBudget,
) -> BeamResult {
    let (uncovered, layers) = uncover(simulator, start);
    let groups = (uncovered.coloured.count() + layers) as usize;
    let enough = simulator.rules.min_group.clamp(3, B::LEN) * groups + 20;
    let limit = simulator.rules.shot_limit.map_or(enough, |limit| enough.min(limit as usize));
    let mut search = BeamSearch { simulator, start, limit, best: None, tries_lone_shots: false };
    let is_incomplete = search.widen(budget);
    if !is_incomplete {
        search.tries_lone_shots = true;
        search.widen(ParBudget {
            to_find: budget.to_find / LONE_SHOTS_DIVISOR,
            to_improve: budget.to_improve / LONE_SHOTS_DIVISOR,
        });
    }
    BeamResult { moves: search.best, is_incomplete }
}

struct BeamSearch<'a, B> {
    simulator: &'a Simulator<'a, B>,
    start: &'a Position<B>,
    /// The maximum length of a solution.
    limit: usize,
    best: Option<Vec<Move>>,
    /// Whether a colour is also tried in cells that touch no bubble of it.
    tries_lone_shots: bool,
}

/// A position, stored as its parent in the beam and the shot from there. Equal positions sort together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    score: i32,
    hash: u64,
    parent: u32,
    shot: Move,
}

impl<B: Bits> BeamSearch<'_, B> {
    /// Makes ever wider passes until one is exhaustive. Returns `true` if the budget ran out first.
    fn widen(&mut self, budget: ParBudget) -> bool {
        let (mut spent, mut width) = (0, 4);
        loop {
            let (budget, max_shots) = match &self.best {
                Some(moves) => (budget.to_improve, moves.len() - 1),
                None => (budget.to_find, self.limit),
            };
            // This pass will cost about three times as much as all earlier passes together.
            if spent > budget / 4 || bytes_needed::<B>(width, max_shots) > MAX_BYTES {
                return true;
            }
            let found = self.pass(width, max_shots, &mut |nodes| {
                spent += nodes;
                spent <= budget
            });
            self.best = found.moves.or(self.best.take());
            if !found.is_incomplete {
                return false;
            }
            width *= 4;
        }
    }

    fn pass(
        &self,
        width: usize,
        max_shots: usize,
        spend: &mut dyn FnMut(u64) -> bool,
    ) -> BeamResult {
        let simulator = self.simulator;
        let (mut beam, mut history) = (vec![*self.start], Vec::<Vec<(u32, Move)>>::new());
        let mut is_incomplete = false;
        for shots_left in (0..max_shots).rev() {
            let mut best = Shortlist { kept: Vec::new(), width, cutoff: None };
            for (position, parent) in beam.iter().zip(0..) {
                let (mut children, (rows, moves)) = (0, moves(simulator, position));
                for (shot, child) in self.successors(position, moves) {
                    children += 1;
                    if simulator.is_won(&child) {
                        return BeamResult {
                            moves: Some(trace(&history, parent, shot)),
                            is_incomplete,
                        };
                    }
                    let score = score(simulator, &child);
                    if best.cutoff.is_none_or(|worst| score <= worst.score)
                        && shots_lower_bound(simulator, &child) <= shots_left
                    {
                        best.offer(Candidate { score, hash: child.hash(), parent, shot });
                    }
                }
                if !spend(simulator.tables.cost(rows, children)) {
                    return BeamResult { moves: None, is_incomplete: true };
                }
            }
            best.trim();
            is_incomplete |= best.cutoff.is_some();
            history.push(best.kept.iter().map(|kept| (kept.parent, kept.shot)).collect());
            let play = |&Candidate { parent, shot: (cell, colour), .. }: &Candidate| {
                let (parent, colour) = (&beam[parent as usize], colour.into());
                simulator.after(parent, cell.into(), colour, simulator.matching(parent, colour))
            };
            let mut next = Vec::with_capacity(best.kept.len());
            next.extend(best.kept.iter().filter_map(play));
            beam = next;
        }
        BeamResult { moves: None, is_incomplete }
    }

    /// Each shot that does not lose, with the position after it.
    fn successors(
        &self,
        position: &Position<B>,
        moves: B,
    ) -> impl Iterator<Item = (Move, Position<B>)> {
        let (simulator, numbering) = (self.simulator, self.simulator.tables.numbering);
        let tries_all = self.tries_lone_shots || !moves.meets(numbering.spread(position.coloured));
        let specials = simulator.kinds.specials.iter().filter(|it| it.special.chance > 0);
        simulator.colours(position).chain(specials.map(|it| it.kind)).flat_map(move |kind| {
            let matching = simulator.matching(position, kind);
            let cells = if tries_all {
                moves
            } else {
                moves & simulator.busy_cells(position, kind, matching)
            };
            cells.cells().filter_map(move |cell| {
                Some(((cell as u16, kind as u8), simulator.after(position, cell, kind, matching)?))
            })
        })
    }
}

/// The rows to aim at, and their cells that have a wide enough window. These are the rows on screen,
/// unless a shot there can reach only [walls](Simulator::walls).
pub fn moves<B: Bits>(simulator: &Simulator<B>, position: &Position<B>) -> (Range<usize>, B) {
    let (tables, screen) = (simulator.tables, simulator.screen(position));
    let moves = simulator.moves(position);
    let can_help =
        || moves.meets(tables.numbering.spread(position.bubbles & !simulator.walls(position)));
    if screen.start == 0 || can_help() {
        return (screen, moves);
    }
    (0..screen.end, tables.moves(position.bubbles, 0..screen.end))
}

/// The memory for a pass. Each place in the beam takes two positions, three candidates, and a step of
/// history for each shot. The sizes are written out, instead of using `size_of`, so that every platform stops at the same width.
fn bytes_needed<B: Bits>(width: usize, max_shots: usize) -> u64 {
    let position = 7 * B::LEN / 8 + 16;
    width as u64 * (2 * position + 3 * 24 + 8 * max_shots) as u64
}

/// Ranks a position; lower is better. To clear a board, only the pinned bubbles have to pop, because the
/// rest then drops. Each run of one colour among them needs a shot, and a single bubble needs two.
fn score<B: Bits>(simulator: &Simulator<B>, position: &Position<B>) -> i32 {
    // Pinned bubbles say little about a goal, or about a board whose top is many shots away.
    if simulator.goal.is_some() || simulator.rules.visible_rows > 0 {
        return work(simulator, position);
    }
    if !simulator.has_specials() {
        return pinned_work(simulator, position);
    }
    let (uncovered, layers) = uncover(simulator, position);
    pinned_work(simulator, &uncovered) + LAYER * layers
}

#[inline(always)]
fn pinned_work<B: Bits>(simulator: &Simulator<B>, position: &Position<B>) -> i32 {
    let links = position.links(simulator.tables.numbering);
    let singles = simulator.singles(&links) & simulator.pinned;
    100 * (simulator.pinned_runs(&links).count() + singles.count()) + position.coloured.count()
}

/// Each colour that must go and has a pinned bubble takes a shot, or as many shots as its bubbles are
/// short of a group. With specials, one shot may remove any number of colours.
fn shots_lower_bound<B: Bits>(simulator: &Simulator<B>, position: &Position<B>) -> usize {
    if simulator.has_specials() {
        return 1;
    }
    let must_go = |colour| simulator.goal.as_ref().is_none_or(|goal| goal.collects(colour));
    let colours = simulator.colours(position).map(|colour| (colour, position.of_kind(colour)));
    let colours = colours
        .filter(|&(colour, same_colour)| must_go(colour) && same_colour.meets(simulator.pinned));
    let short =
        |same_colour: B| simulator.rules.min_group.saturating_sub(same_colour.count() as usize);
    colours.map(|(_, same_colour)| short(same_colour).clamp(1, B::LEN)).sum::<usize>().max(1)
}

/// Follows the parents back from the winning shot, and returns the shots in playing order.
fn trace(history: &[Vec<(u32, Move)>], mut parent: u32, last: Move) -> Vec<Move> {
    let mut moves = vec![last];
    for layer in history.iter().rev() {
        let (earlier, shot) = layer[parent as usize];
        moves.push(shot);
        parent = earlier;
    }
    moves.reverse();
    moves
}

/// Keeps the best `width` distinct candidates.
struct Shortlist {
    kept: Vec<Candidate>,
    width: usize,
    /// The worst candidate that is kept. It is `None` until a candidate has been discarded.
    cutoff: Option<Candidate>,
}

impl Shortlist {
    fn offer(&mut self, candidate: Candidate) {
        if self.cutoff.is_none_or(|worst| candidate < worst) {
            self.kept.push(candidate);
            if self.kept.len() >= 3 * self.width {
                self.trim();
            }
        }
    }

    fn trim(&mut self) {
        self.kept.sort_unstable();
        self.kept.dedup_by_key(|kept| kept.hash);
        if self.kept.len() > self.width {
            self.kept.truncate(self.width);
            self.cutoff = self.kept.last().copied();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::bits::{Huge, Wide};
    use super::*;

    fn covers_the_real_sizes<B: Bits>() {
        let place = 2 * size_of::<Position<B>>() + 3 * size_of::<Candidate>();
        let real = 1000 * (place + 50 * size_of::<(u32, Move)>()) as u64;
        assert!((real..real + real / 20).contains(&bytes_needed::<B>(1000, 50)));
    }

    #[test]
    fn the_estimate_of_memory_is_a_close_upper_bound() {
        covers_the_real_sizes::<u128>();
        covers_the_real_sizes::<Wide<4>>();
        covers_the_real_sizes::<Huge>();
    }
}
