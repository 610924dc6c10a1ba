//! Replays a lost game, to see how it ended.

use bubble_core::{Game, Loss, Pos, Pressure};

use crate::Level;
use crate::rate::Playthrough;

/// Returns why the game was lost, and which of the level's own bubbles were still there. There is no
/// [`Loss`] if the bot gave up.
pub fn replay(level: &Level, played: &Playthrough) -> (Option<Loss>, Vec<Pos>) {
    let rules = &level.rules;
    let matters = |colour| rules.must_clear(colour) || rules.is_target(colour);
    let mut left: Vec<Pos> = level.iter().filter(|it| matters(it.1)).map(|(pos, _)| pos).collect();
    let mut game = Game::new(level.board(), *rules, played.seed.into());
    let mut new_rows = 0;
    for shot in &played.shots {
        let swapped = if shot.swaps { game.swap() } else { Ok(()) };
        let Ok(turn) = swapped.and_then(|()| game.fire(shot.angle)) else { break };
        new_rows += usize::from(turn.pressure() == Some(Pressure::NewRow));
        // This is checked after every shot, because a later shot may fill the cell again.
        left.retain(|pos| game.board().get(Pos::new(pos.row + new_rows, pos.col)).is_some());
    }
    (game.loss(), left)
}
