//! The bots' choice of a shot.
//!
//! The expert uses expectimax search over three shots: the loaded bubble, the next one, and then the
//! average over the colours that may be dealt. It does not count on special shots that it has not
//! been shown, and it follows only the most promising shots. The casual
//! bot takes the shot with the best immediate score.

use bubble_core::{Blast, Role};

use super::bits::Bits;
use super::position::Position;
use super::score::{LOST, WON, score};
use super::simulator::Simulator;

/// How many of the best first shots, and of the best second shots, are searched further.
const BRANCHING: [usize; 2] = [4, 2];

/// A shot and its value. Lower values are better, so the best choice sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct BotMove {
    pub value: i32,
    /// Whether the shot is fired with the next bubble, after a swap.
    pub swaps: bool,
    pub cell: usize,
}

/// The search for one shot of a bot.
pub struct Lookahead<'a, B> {
    simulator: &'a Simulator<'a, B>,
    start: &'a Position<B>,
    /// The loaded colour and the next.
    waiting: [usize; 2],
    pub nodes: u64,
}

impl<'a, B: Bits> Lookahead<'a, B> {
    pub fn new(simulator: &'a Simulator<B>, start: &'a Position<B>, waiting: [usize; 2]) -> Self {
        Self { simulator, start, waiting, nodes: 0 }
    }

    /// Searches `depth` shots ahead, from 1 to 3, and returns the candidate shots, best first.
    pub fn choices(&mut self, depth: usize) -> Vec<BotMove> {
        let ([loaded, next], start) = (self.waiting, self.start);
        let mut orders = vec![(false, loaded, next)];
        if self.simulator.rules.may_swap && loaded != next {
            orders.push((true, next, loaded));
        }
        let mut choices = Vec::new();
        for (swaps, first, second) in orders {
            let mut ranked = self.ranked(start, first);
            if first == second {
                self.drop_passes(&mut ranked, first);
            }
            let ranked = ranked.into_iter();
            if depth == 1 {
                choices.extend(ranked.map(|(value, cell)| BotMove { value, swaps, cell }));
                continue;
            }
            for (_, cell) in ranked.take(BRANCHING[0]) {
                let after =
                    self.simulator.after(start, cell, first, self.simulator.matching(start, first));
                let value = self.unless_over(after, 3, |this, after| {
                    this.second_as_dealt(after, second, depth)
                });
                choices.push(BotMove { value, swaps, cell });
            }
        }
        // The sort is stable, so ties go to the shot with the better immediate score.
        choices.sort_by_key(|choice| choice.value);
        choices
    }

    /// Drops the shots that change nothing, as at a spike that pops the shot, unless all others lose.
    /// Such a shot is worth making only to get another colour, and would otherwise be repeated for ever.
    fn drop_passes(&self, ranked: &mut Vec<(i32, usize)>, colour: usize) {
        let (simulator, start) = (self.simulator, self.start);
        if !simulator
            .kinds
            .specials
            .iter()
            .any(|it| it.layers == 0 && it.special.blast != Blast::Nothing)
        {
            return;
        }
        let matching = simulator.matching(start, colour);
        let is_pass = |cell| {
            simulator
                .after(start, cell, colour, matching)
                .is_some_and(|it| it.has_bubbles_of(start))
        };
        if ranked.iter().any(|&(score, cell)| score < LOST && !is_pass(cell)) {
            ranked.retain(|&(_, cell)| !is_pass(cell));
        }
    }

    /// The score and the cell of each shot with `colour`, best first.
    fn ranked(&mut self, position: &Position<B>, colour: usize) -> Vec<(i32, usize)> {
        let (simulator, matching) = (self.simulator, self.simulator.matching(position, colour));
        let mut shots = ShotScores::new(simulator, position);
        let cells = shots.moves.cells();
        let busy = simulator.busy_cells(position, colour, matching);
        let scored = cells.map(|cell| match busy.has(cell) {
            true => (shots.of(cell, colour, matching), cell),
            false => (shots.of_lone(cell, colour, matching), cell),
        });
        let mut ranked: Vec<_> = scored.collect();
        self.nodes += shots.cost();
        ranked.sort_unstable();
        ranked
    }

    /// The value of `position` with `colour` waiting, which the rules may deal again.
    fn second_as_dealt(&mut self, position: &Position<B>, colour: usize, depth: usize) -> i32 {
        let simulator = self.simulator;
        let is_redealt = simulator.rules.redeal
            && simulator.kinds.role(colour) == Role::Ordinary
            && !simulator.has_colour(position, colour)
            && simulator.has_colour(self.start, colour);
        if is_redealt {
            mean(simulator.colours(position).map(|dealt| self.second(position, dealt, depth)))
        } else {
            self.second(position, colour, depth)
        }
    }

    /// The value of `position` when the second shot has `colour`.
    fn second(&mut self, position: &Position<B>, colour: usize, depth: usize) -> i32 {
        let simulator = self.simulator;
        let (ranked, matching) =
            (self.ranked(position, colour), simulator.matching(position, colour));
        if depth == 2 {
            return ranked.first().map_or(LOST, |&(score, _)| score);
        }
        let followed = ranked.into_iter().take(BRANCHING[1]).map(|(_, cell)| {
            let after = simulator.after(position, cell, colour, matching);
            self.unless_over(after, 2, Self::third)
        });
        followed.min().unwrap_or(LOST)
    }

    /// The mean, over the colours that may be dealt, of the best score with each.
    fn third(&mut self, position: &Position<B>) -> i32 {
        let simulator = self.simulator;
        // The third bubble is dealt before the first lands.
        let dealt_from = if simulator.rules.redeal { position } else { self.start };
        let mut shots = ShotScores::new(simulator, position);
        let value = mean(simulator.colours(dealt_from).map(|colour| shots.best(colour)));
        self.nodes += shots.cost();
        value
    }

    /// Returns the value of the ending if the game is over, and otherwise calls `search`. An earlier
    /// ending has a higher `weight`.
    fn unless_over(
        &mut self,
        position: Option<Position<B>>,
        weight: i32,
        search: impl FnOnce(&mut Self, &Position<B>) -> i32,
    ) -> i32 {
        match position {
            None => LOST * weight,
            Some(position) if self.simulator.is_won(&position) => WON * weight,
            Some(position) => search(self, &position),
        }
    }
}

fn mean(values: impl Iterator<Item = i32>) -> i32 {
    let (sum, count) = values.fold((0, 0), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1)
}

/// The scores of the shots from one position.
///
/// Without a goal, the score of a [lone](Simulator::busy_cells) shot depends only on whether
/// its cell is pinned, and whether it is below every bubble. So four cached scores cover all lone shots.
struct ShotScores<'a, B> {
    simulator: &'a Simulator<'a, B>,
    position: &'a Position<B>,
    moves: B,
    /// The cells below the lowest bubble's row.
    lower: B,
    lone: [Option<i32>; 4],
    /// With a goal, the scores of lone shots are cached by cell, and by whether the goal collects the
    /// shot's colour.
    lone_with_goal: Vec<((usize, bool), i32)>,
    /// How many positions have been scored.
    scored: usize,
}

impl<'a, B: Bits> ShotScores<'a, B> {
    fn new(simulator: &'a Simulator<B>, position: &'a Position<B>) -> Self {
        let (tables, moves) = (simulator.tables, simulator.moves(position));
        let lower = !tables.above[tables.lowest_row(position.bubbles) + 1];
        Self {
            simulator,
            position,
            moves,
            lower,
            lone: [None; 4],
            lone_with_goal: Vec::new(),
            scored: 0,
        }
    }

    fn of(&mut self, cell: usize, colour: usize, matching: B) -> i32 {
        self.scored += 1;
        score(self.simulator, self.simulator.after(self.position, cell, colour, matching))
    }

    #[inline(always)]
    fn of_lone(&mut self, cell: usize, colour: usize, matching: B) -> i32 {
        if let Some(goal) = &self.simulator.goal {
            let key = (cell, goal.collects(colour));
            let known = self.lone_with_goal.iter().find(|known| known.0 == key);
            return known.map(|known| known.1).unwrap_or_else(|| {
                let score = self.of(cell, colour, matching);
                self.lone_with_goal.push((key, score));
                score
            });
        }
        let is_pinned = self.simulator.pinned.has(cell);
        let class = 2 * usize::from(is_pinned) + usize::from(self.lower.has(cell));
        let score = self.lone[class].unwrap_or_else(|| self.of(cell, colour, matching));
        *self.lone[class].insert(score)
    }

    fn best(&mut self, colour: usize) -> i32 {
        let matching = self.simulator.matching(self.position, colour);
        let busy = self.simulator.busy_cells(self.position, colour, matching);
        let mut best = LOST;
        for cell in (self.moves & busy).cells() {
            best = best.min(self.of(cell, colour, matching));
        }
        for cell in (self.moves & !busy).cells() {
            best = best.min(self.of_lone(cell, colour, matching));
        }
        best
    }

    fn cost(&self) -> u64 {
        self.simulator.tables.cost(self.simulator.aimed_rows(self.position), self.scored)
    }
}
