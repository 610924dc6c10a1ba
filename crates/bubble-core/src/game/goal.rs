//! What it takes to win.

use crate::{Board, Role, Rules};

/// How far a board is from being won, from [`Game::remaining`](crate::Game::remaining).
///
/// A count is 0 if the rules do not ask for it, and the game is won when all three are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Remaining {
    /// Bubbles still to clear, when the rules set no [goal](Rules::has_goal). See
    /// [`Rules::must_clear`].
    pub to_clear: usize,
    /// Cells of the top row still to empty, for [`Rules::goal_top_row`].
    pub to_open: usize,
    /// Bubbles still to pop or drop, for [`Rules::goal_collect`].
    pub to_collect: usize,
}

impl Remaining {
    /// Whether nothing remains, so that the game is won.
    pub fn is_zero(&self) -> bool {
        *self == Self::default()
    }
}

/// # Goals
impl Rules {
    /// Whether the game is won by a goal, instead of by clearing the board.
    pub fn has_goal(&self) -> bool {
        self.goal_top_row > 0 || !self.goal_collect.is_empty()
    }

    /// Whether a bubble of `colour` must go for the board to be clear. A stone need not, and nor need
    /// a special unless it [hides](Self::hidden_colours) an ordinary colour.
    pub fn must_clear(&self, colour: u8) -> bool {
        match self.role_in_turn(colour) {
            Role::Ordinary | Role::Random => true,
            Role::Stone => false,
            Role::Special(_) => !(self.hidden_colours(colour) - self.stones).is_empty(),
        }
    }

    /// Whether [`goal_collect`](Self::goal_collect) names `colour`, or a colour that it
    /// [hides](Self::hidden_colours).
    pub fn is_target(&self, colour: u8) -> bool {
        self.goal_collect.contains(colour)
            || self.specials.contains(colour)
                && !(self.hidden_colours(colour) & self.goal_collect).is_empty()
    }

    /// Whether a random cell of `board` may get a colour that has to be collected.
    pub(super) fn may_draw_target<const R: usize, const C: usize>(
        &self,
        board: &Board<R, C>,
    ) -> bool {
        !(self.palette_for(board) & self.goal_collect).is_empty()
            && board.iter().any(|(_, colour)| self.random.contains(colour))
    }

    /// How far `board` is from being won under these rules.
    pub fn remaining<const R: usize, const C: usize>(&self, board: &Board<R, C>) -> Remaining {
        let colours = board.iter().map(|(_, colour)| colour);
        if !self.has_goal() {
            let to_clear = colours.filter(|&colour| self.must_clear(colour)).count();
            return Remaining { to_clear, ..Remaining::default() };
        }
        let open = board.grid().row_cells(0).filter(|&pos| board.get(pos).is_none()).count();
        Remaining {
            to_clear: 0,
            to_open: self.goal_top_row.saturating_sub(open),
            to_collect: colours.filter(|&colour| self.is_target(colour)).count(),
        }
    }
}
