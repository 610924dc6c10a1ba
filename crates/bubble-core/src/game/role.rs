//! What a cell's colour means under a game's rules.

use crate::Rules;

/// The part that a colour plays in a game, from [`Rules::role`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// A colour that is dealt, pops in groups, and must be cleared.
    Ordinary,
    /// One of the [`stones`](Rules::stones).
    Stone,
    /// The mark of a [`random`](Rules::random) cell.
    Random,
    /// One of the [`specials`](Rules::specials).
    Special,
}

/// # Roles
impl Rules {
    /// The role of `colour`. If the rules give it several, the first of random, stone and special
    /// counts.
    pub fn role(&self, colour: u8) -> Role {
        if self.random.contains(colour) { Role::Random } else { self.role_in_turn(colour) }
    }

    /// The role of a bubble in a turn. Random cells have their colours by then, so a random mark that
    /// is still in play, because it was loaded or the palette is empty, has no role of its own.
    pub(super) fn role_in_turn(&self, colour: u8) -> Role {
        if self.is_stone(colour) {
            Role::Stone
        } else if self.specials.contains(colour) {
            Role::Special
        } else {
            Role::Ordinary
        }
    }

    /// Whether `colour` is one of the [`stones`](Self::stones).
    pub const fn is_stone(&self, colour: u8) -> bool {
        self.stones.contains(colour)
    }

    /// Whether `colour` may be dealt: it is not a stone, a special or the mark of a random cell.
    pub fn is_ordinary(&self, colour: u8) -> bool {
        self.role(colour) == Role::Ordinary
    }
}
