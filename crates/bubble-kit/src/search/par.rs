//! The fewest shots, by beam search.
//!
//! Each pass keeps the best positions after every shot. It is four times as wide as the last, and
//! looks only for a shorter way than the best so far.

use super::bits::Bits;
use super::field::Field;
use super::position::Position;

/// Until a way is found, the budget is this many times as large.
const FIRST_WAY_FACTOR: u64 = 16;

/// The most memory that a beam's positions may take, counted without their few small fields.
const MAX_BEAM_BITS: usize = 8 * (96 << 20);

/// A cell and a colour.
pub type Move = (u16, u8);

pub struct Found {
    pub moves: Option<Vec<Move>>,
    /// Whether a larger budget could find more.
    pub is_cut_short: bool,
}

pub fn search<B: Bits>(field: &Field<B>, start: &Position<B>, budget: u64) -> Found {
    let mut best = Found { moves: None, is_cut_short: true };
    let (mut spent, mut width) = (0, 4);
    while best.is_cut_short && width * 6 * B::LEN <= MAX_BEAM_BITS {
        let (budget, max_shots) = match &best.moves {
            Some(moves) => (budget, moves.len() - 1),
            None => {
                (budget.saturating_mul(FIRST_WAY_FACTOR), 3 * start.bubbles.count() as usize + 20)
            }
        };
        // This pass will cost some three times as much as all before it.
        if spent > budget / 4 {
            break;
        }
        let found = pass(field, start, width, max_shots, &mut |nodes| {
            spent += nodes;
            spent <= budget
        });
        best = Found { moves: found.moves.or(best.moves), ..found };
        width *= 4;
    }
    best
}

/// A position, as the way to it. Equal positions sort together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    score: i32,
    hash: u64,
    parent: u32,
    shot: Move,
}

fn pass<B: Bits>(
    field: &Field<B>,
    start: &Position<B>,
    width: usize,
    max_shots: usize,
    spend: &mut dyn FnMut(u64) -> bool,
) -> Found {
    let (mut beam, mut history) = (vec![*start], Vec::<Vec<(u32, Move)>>::new());
    let mut is_cut_short = false;
    for shots_left in (0..max_shots).rev() {
        let mut best = Shortlist { kept: Vec::new(), width, cutoff: None };
        for (position, parent) in beam.iter().zip(0..) {
            let mut children = 0;
            for (shot, child) in successors(field, position) {
                children += 1;
                if child.is_won() {
                    return Found { moves: Some(trace(&history, parent, shot)), is_cut_short };
                }
                let score = score(field, &child);
                if best.cutoff.is_none_or(|worst| score <= worst.score)
                    && least_shots(field, &child) <= shots_left
                {
                    best.offer(Candidate { score, hash: child.hash(), parent, shot });
                }
            }
            if !spend(field.cost(position.rows, children)) {
                return Found { moves: None, is_cut_short: true };
            }
        }
        best.trim();
        is_cut_short |= best.cutoff.is_some();
        history.push(best.kept.iter().map(|kept| (kept.parent, kept.shot)).collect());
        let play = |&Candidate { parent, shot: (cell, colour), .. }: &Candidate| {
            let parent = &beam[parent as usize];
            parent.after(field, cell.into(), colour.into(), parent.of_colour(colour.into()))
        };
        beam = best.kept.iter().filter_map(play).collect();
    }
    Found { moves: None, is_cut_short }
}

/// The shots that do not lose. A shot's colour is one that it touches, unless no shot touches any.
fn successors<B: Bits>(
    field: &Field<B>,
    position: &Position<B>,
) -> impl Iterator<Item = (Move, Position<B>)> {
    let moves = field.moves(position.bubbles, position.rows);
    let can_touch = moves.meets(field.numbering.spread(position.bubbles));
    position.colours().flat_map(move |colour| {
        let alike = position.of_colour(colour);
        let cells = if can_touch { moves & field.numbering.spread(alike) } else { moves };
        cells.cells().filter_map(move |cell| {
            Some(((cell as u16, colour as u8), position.after(field, cell, colour, alike)?))
        })
    })
}

/// Lower is better. Only the top row has to pop, since all else then drops: each of its runs of one
/// colour needs a shot, and a bubble with no like neighbour needs another.
fn score<B: Bits>(field: &Field<B>, position: &Position<B>) -> i32 {
    let [right, down_left, down_right] = field.numbering.steps().map(|step| position.links(step));
    let run_ends = position.bubbles & field.top_row() & !right;
    let singles = run_ends & !(right << 1 | down_left | down_right);
    100 * (run_ends.count() + singles.count()) + position.bubbles.count()
}

/// Each colour in the top row takes a shot, or two if it has only the one bubble.
fn least_shots<B: Bits>(field: &Field<B>, position: &Position<B>) -> usize {
    let each = position.colours().map(|colour| position.of_colour(colour));
    each.filter(|alike| alike.meets(field.top_row()))
        .map(|alike| 1 + usize::from(alike.count() == 1))
        .sum()
}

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

/// The best `width` different positions of those offered.
struct Shortlist {
    kept: Vec<Candidate>,
    width: usize,
    /// The worst that is kept, once any has been turned away.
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
