//! Small games, and shots at chosen cells.

use bubble_core::{ColourSet, Game, Pos, Rules, Turn};

pub type Small = Game<12, 8>;

pub const LEVEL: &str = "r r g g b b y y\n g g b b y y r\nb o o p p o o g";

pub fn game(level: &str, change: impl FnOnce(&mut Rules)) -> Small {
    let mut rules = Rules::default();
    change(&mut rules);
    Game::new(level.parse().unwrap(), rules, 1)
}

pub fn colours(text: &str) -> ColourSet {
    text.bytes().collect()
}

pub fn angle_to(game: &Small, row: usize, col: usize) -> f64 {
    game.sweep().unwrap().get(Pos::new(row, col)).unwrap().middle()
}

pub fn shoot(game: &mut Small, colour: u8, row: usize, col: usize) -> Turn<12, 8> {
    game.load(colour).unwrap();
    game.fire(angle_to(game, row, col)).unwrap()
}
