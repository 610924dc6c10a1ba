//! The state of a game as the search is given it. It leaves out the dealer, so no bot can know the
//! colours to come.

use bubble_core::{ColourSet, Deal, Game, Grid, Pos, Rules};

use super::kinds::Kinds;

/// On a scrolling field, the bots consider at least this many rows above the screen.
const ROWS_ABOVE_SCREEN: usize = 3;

/// The rows that the bubbles can grow by while a bot looks ahead.
const ROWS_BELOW_SCREEN: usize = 3;

pub struct View {
    /// The field as it is now.
    pub grid: Grid,
    /// The most rows that `grid` has at any time in the game.
    pub max_rows: usize,
    /// The shape of the screen, which stays the same for the whole game.
    pub screen: Grid,
    /// Whether shots may be aimed at cells above the screen.
    pub aims_above_screen: bool,
    pub rules: Rules,
    pub kinds: Kinds,
    /// Each bubble with its kind.
    pub bubbles: Vec<(Pos, usize)>,
    /// The kinds of the loaded bubble and the next.
    pub waiting: [usize; 2],
    /// The colours of those two.
    pub waiting_colours: [u8; 2],
    /// The shots until the next ceiling drop or new row, or 0 if there are none.
    pub shots_until_pressure: u32,
}

impl View {
    /// The whole board.
    pub fn of<const R: usize, const C: usize>(game: &Game<R, C>) -> Self {
        Self::of_rows(game, 0, game.board().grid().rows() + game.ceiling())
    }

    /// The whole board, for a bot that has to shoot above the screen.
    pub fn beyond_screen<const R: usize, const C: usize>(game: &Game<R, C>) -> Self {
        Self { screen: game.board().grid(), aims_above_screen: true, ..Self::of(game) }
    }

    /// The part of the board that the bots consider. On a scrolling field, a row a little above the
    /// screen stands in for the ceiling, so the cost of a shot does not grow with the level's depth.
    pub fn near_screen<const R: usize, const C: usize>(game: &Game<R, C>) -> Self {
        if game.rules().visible_rows == 0 {
            return Self::of(game);
        }
        let screen = game.screen_rows();
        // Starting at an even row keeps each row's indent.
        let first_row = screen.start.saturating_sub(ROWS_ABOVE_SCREEN) / 2 * 2;
        let max_rows = ROWS_ABOVE_SCREEN + 1 + screen.len() + ROWS_BELOW_SCREEN;
        let mut view = Self::of_rows(game, first_row, max_rows.min(game.board().grid().rows()));
        if first_row > 0 {
            let mut above = game.board().iter().take_while(|(pos, _)| pos.row < screen.start);
            // While the goal is above the screen, the way to it is to clear the bubbles in view.
            if game.remaining().to_open > 0 || above.any(|(_, colour)| view.rules.is_target(colour))
            {
                view.rules.goal_collect = ColourSet::new();
            }
            view.rules.goal_top_row = 0;
        }
        view
    }

    fn of_rows<const R: usize, const C: usize>(
        game: &Game<R, C>,
        first_row: usize,
        max_rows: usize,
    ) -> Self {
        let (board, rules) = (game.board(), *game.rules());
        let mut kinds = Kinds::default();
        let mut add = |colour| kinds.add(&rules, colour);
        let in_view = board.iter().skip_while(|(pos, _)| pos.row < first_row);
        let bubbles = in_view
            .map(|(pos, colour)| (Pos::new(pos.row - first_row, pos.col), add(colour)))
            .collect();
        let waiting_colours = [game.loaded(), game.next()];
        let waiting = waiting_colours.map(|colour| colour.map_or(0, &mut add));
        if rules.deal == Deal::Palette {
            rules.palette_for(board).iter().for_each(|colour| _ = add(colour));
        }
        let dealt_specials = rules.specials.iter().filter(|(_, special)| special.chance > 0);
        dealt_specials.for_each(|(colour, _)| _ = add(colour));
        let grid = board.grid();
        Self {
            grid: with_rows(grid, max_rows.min(grid.rows() - first_row)),
            max_rows,
            screen: with_rows(grid, game.screen_rows().len() + game.ceiling()),
            aims_above_screen: false,
            rules,
            bubbles,
            kinds,
            waiting,
            waiting_colours: waiting_colours.map(Option::unwrap_or_default),
            shots_until_pressure: game.shots_until_pressure().unwrap_or(0),
        }
    }

    /// The number of cells on the screen, or one fewer. A new row does not change the number.
    pub fn screen_cells(&self) -> usize {
        self.screen.rows() * (self.screen.row_len(0) + self.screen.row_len(1)) / 2
    }
}

/// A grid with the columns, layout and indents of `shape`, and the given number of rows.
pub fn with_rows(shape: Grid, rows: usize) -> Grid {
    shape.with_rows(rows).unwrap_or(shape)
}
