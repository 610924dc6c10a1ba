//! The bot's choice of a cell, by expectimax: the loaded bubble, the next, and then the average over
//! the colours that may be dealt. Only the most promising shots are followed.

use super::bits::Bits;
use super::field::Field;
use super::position::Position;

/// How many shots are followed with the loaded bubble, and with the next.
const FOLLOWED: [usize; 2] = [4, 2];

const WON: i32 = -350;
const LOST: i32 = 100_000;

/// The best cell for the loaded bubble, if any has a window, and the nodes that it took to choose.
pub fn choose<B: Bits>(
    field: &Field<B>,
    position: &Position<B>,
    waiting: [usize; 2],
) -> (Option<usize>, u64) {
    let mut search = Lookahead { field, waiting, dealt_from: position, nodes: 0 };
    (search.best(position, 0).map(|(_, cell)| cell), search.nodes)
}

struct Lookahead<'a, B> {
    field: &'a Field<B>,
    waiting: [usize; 2],
    /// The third bubble is dealt before the first lands, from this board's colours.
    dealt_from: &'a Position<B>,
    nodes: u64,
}

impl<B: Bits> Lookahead<'_, B> {
    /// The value and the cell of the best shot with the waiting bubble `turn`.
    fn best(&mut self, position: &Position<B>, turn: usize) -> Option<(i32, usize)> {
        let (field, colour) = (self.field, self.waiting[turn]);
        let (moves, alike) =
            (field.moves(position.bubbles, position.rows), position.of_colour(colour));
        let after = |cell| position.after(field, cell, colour, alike);
        let mut ranked: Vec<_> =
            moves.cells().map(|cell| (score(field, after(cell)), cell)).collect();
        self.nodes += field.cost(position.rows, ranked.len());
        ranked.sort_unstable();
        // On a wider bitboard the third shot would cost more than a game's budget.
        if turn == 1 && B::LEN > 128 {
            return ranked.first().copied();
        }
        let followed = ranked.into_iter().take(FOLLOWED[turn]);
        followed
            .map(|(_, cell)| (self.value(after(cell), turn + 1), cell))
            .min_by_key(|&(value, _)| value)
    }

    fn value(&mut self, position: Option<Position<B>>, turn: usize) -> i32 {
        match position {
            // An end that comes sooner counts for more.
            None => LOST * (4 - turn as i32),
            Some(position) if position.is_won() => WON * (4 - turn as i32),
            Some(position) if turn == 1 => {
                self.best(&position, turn).map_or(LOST, |(value, _)| value)
            }
            Some(position) => self.average(&position),
        }
    }

    fn average(&mut self, position: &Position<B>) -> i32 {
        let (field, colours) = (self.field, self.dealt_from.colours.count_ones());
        let moves = field.moves(position.bubbles, position.rows);
        self.nodes += field.cost(position.rows, colours as usize * moves.count() as usize);
        let best_with = |colour| {
            let alike = position.of_colour(colour);
            let scores =
                moves.cells().map(|cell| score(field, position.after(field, cell, colour, alike)));
            scores.min().unwrap_or(LOST)
        };
        self.dealt_from.colours().map(best_with).sum::<i32>() / colours as i32
    }
}

/// How much work and danger is left. Lower is better. The weights were tuned on generated levels.
fn score<B: Bits>(field: &Field<B>, position: Option<Position<B>>) -> i32 {
    let Some(position @ Position { bubbles, rows, clock, .. }) = position else { return LOST };
    let Some(last) = bubbles.last() else { return WON };
    let steps = field.numbering.steps();
    let links @ [right, down_left, down_right] = steps.map(|step| position.links(step));
    let singles = (0..3).fold(bubbles, |left, i| left & !(links[i] | links[i] << steps[i]));
    let run_ends = bubbles & !right;
    // Euler's formula: bubbles, less links, plus triangles. A ring round a hole counts one too few.
    let groups =
        run_ends.count() - (down_left & !down_right).count() - (down_right & !right).count();

    // In eighths of a row, with the shots until the ceiling drops as part of one.
    let lowest_row = field.cells[last].row as i32;
    let grace = (8 * u64::from(clock.left)).checked_div(clock.period.into()).unwrap_or(8) as i32;
    let room = 8 * (rows as i32 - lowest_row) + grace - 4;

    let work = 40 * bubbles.count() + 60 * groups + 75 * singles.count();
    let top = field.top_row();
    let work_at_the_top = 80 * (top & run_ends).count() + 110 * (top & singles).count();
    // While there is room, a stray bubble is best hung low, where more shots can cut it off.
    work + work_at_the_top + 15_000 / (room * room) - 40 * lowest_row
}
