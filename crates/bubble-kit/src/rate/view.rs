//! What a player sees of a game, which is all that the search is told: there is no dealer in here.

use bubble_core::{Game, Grid, Pos, Rules};

pub struct View {
    /// The field as it is now.
    pub grid: Grid,
    /// The rows that it had before the ceiling came down.
    pub full_rows: usize,
    pub rules: Rules,
    /// Each bubble with its colour, which is `None` for a stone.
    pub bubbles: Vec<(Pos, Option<usize>)>,
    /// The search knows a colour by its index in here. Those on the board come first.
    pub palette: Vec<u8>,
    /// The loaded colour and the next.
    pub waiting: [usize; 2],
    /// 0 if the pressure never comes.
    pub shots_until_pressure: u32,
}

impl View {
    pub fn of<const R: usize, const C: usize>(game: &Game<R, C>) -> Self {
        let (board, rules, mut palette) = (game.board(), *game.rules(), Vec::new());
        let mut index = |colour: u8| {
            palette.iter().position(|&known| known == colour).unwrap_or_else(|| {
                palette.push(colour);
                palette.len() - 1
            })
        };
        let bubbles = board
            .iter()
            .map(|(pos, colour)| (pos, (!rules.is_stone(colour)).then(|| index(colour))));
        Self {
            grid: board.grid(),
            full_rows: board.grid().rows() + game.ceiling(),
            rules,
            bubbles: bubbles.collect(),
            waiting: [game.loaded(), game.next()].map(|colour| colour.map_or(0, &mut index)),
            palette,
            shots_until_pressure: game.shots_until_pressure().unwrap_or(0),
        }
    }

    /// The shape of the screen, which stays the same for the whole game.
    pub fn screen(&self) -> Grid {
        Grid::new(self.full_rows, self.grid.cols(), self.grid.layout()).unwrap_or(self.grid)
    }

    /// The number of cells on the screen, or one fewer.
    pub fn screen_cells(&self) -> usize {
        let screen = self.screen();
        screen.rows() * (screen.row_len(0) + screen.row_len(1)) / 2
    }
}
