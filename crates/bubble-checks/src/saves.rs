//! Boards and games as text and as saves, whole or damaged.

use bubble_core::Status;

use crate::fields::{Game, GameBoard};

const DAMAGE: [&str; 16] = [
    "",
    "0",
    "1",
    "9",
    "-",
    ".",
    " ",
    "\\n",
    "\\\\x",
    "a",
    "\"",
    "e99",
    "NaN",
    "99999999999",
    "é",
    " flipped",
];

/// The game and its board come back as they were. Gives the game that was loaded.
pub(crate) fn round_trip(game: &Game) -> Game {
    assert_eq!(game.board().to_string().parse().as_ref(), Ok(game.board()));
    let board: GameBoard = serde_json::from_str(&json(game.board())).unwrap();
    let loaded = serde_json::from_str(&json(game)).unwrap();
    assert_eq!((&loaded, &board), (game, game.board()));
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(game).unwrap()).as_ref(), Ok(game));
    loaded
}

/// A damaged save is refused, or gives a sound game. Says whether it was loaded.
pub(crate) fn damage(game: &Game, position: u8, how: u8) -> bool {
    let mut save = json(game).into_bytes();
    let start = (usize::from(position) * 4 + usize::from(how >> 6)) % save.len();
    let end = save.len().min(start + usize::from(how >> 4 & 3));
    save.splice(start..end, DAMAGE[usize::from(how & 15)].bytes());
    check(&save)
}

/// Any bytes are refused as a board's text and as a save, or give one that can be saved and played.
/// Says whether they were loaded as a game.
pub fn check(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    match text.parse::<GameBoard>() {
        Ok(board) => assert_eq!(board.to_string().parse(), Ok(board)),
        Err(error) => assert!(error.to_string().starts_with("line ")),
    }
    let loaded = serde_json::from_slice::<Game>(bytes).or_else(|_| postcard::from_bytes(bytes));
    let Ok(mut game) = loaded else { return false };
    round_trip(&game);
    let is_playing = game.status() == Status::Playing;
    assert_eq!(game.fire(0.0).is_ok(), is_playing, "{text}");
    round_trip(&game);
    true
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap()
}
