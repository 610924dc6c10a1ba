//! What a cell's colour means under a game's rules.

use crate::{Board, ColourSet, Matches, Rules, Special};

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
    Special(Special),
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
        } else {
            self.specials.get(colour).map_or(Role::Ordinary, Role::Special)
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

    /// The special `colour`, and then each special that it becomes in turn, without repeats. There are
    /// none if `colour` is not special.
    pub fn layers(&self, colour: u8) -> impl Iterator<Item = (u8, Special)> + Clone {
        let (mut next, mut seen) = (Some(colour), ColourSet::new());
        core::iter::from_fn(move || {
            let colour = next.filter(|&colour| seen.insert(colour))?;
            let Role::Special(special) = self.role(colour) else { return None };
            next = special.becomes;
            Some((colour, special))
        })
    }

    /// The colours that the special `colour` *hides*: those, other than specials, that one of its
    /// [layers](Self::layers) matches or becomes. It counts as them for dealing, for clearing the
    /// board and for [`goal_collect`](Self::goal_collect).
    pub fn hidden_colours(&self, colour: u8) -> ColourSet {
        self.hidden(colour).collect()
    }

    /// The outermost of the [`hidden_colours`](Self::hidden_colours), for drawing under a cover.
    pub fn hidden_colour(&self, colour: u8) -> Option<u8> {
        self.hidden(colour).next()
    }

    fn hidden(&self, colour: u8) -> impl Iterator<Item = u8> {
        let named = self.layers(colour).flat_map(|(_, special)| match special.matches {
            Matches::Colour(matched) => [Some(matched), special.becomes],
            Matches::Nothing | Matches::Any => [None, special.becomes],
        });
        named.flatten().filter(|&named| !matches!(self.role(named), Role::Special(_)))
    }

    /// The ordinary colours on `board`, including those that its specials hide.
    pub fn colours_on<const R: usize, const C: usize>(&self, board: &Board<R, C>) -> ColourSet {
        self.visible_or_hidden(board) - self.never_dealt()
    }

    /// The colours of any role on `board`, and those that its specials hide.
    pub(super) fn visible_or_hidden<const R: usize, const C: usize>(
        &self,
        board: &Board<R, C>,
    ) -> ColourSet {
        let visible: ColourSet = board.iter().map(|(_, colour)| colour).collect();
        let specials = (visible & self.specials.colours()).iter();
        specials.fold(visible, |all, special| all | self.hidden_colours(special))
    }

    pub(super) fn never_dealt(&self) -> ColourSet {
        self.stones | self.specials.colours() | self.random
    }
}
