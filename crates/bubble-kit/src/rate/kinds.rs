//! The search knows a bubble by its *kind*, a small number that stands for its colour.

use bubble_core::{ColourSet, Matches, Role, Rules, Special};

use super::SearchError;
use super::bits::Bits;
use super::position::{MAX_COLOURS, Position};

/// The ordinary colours come first. All stones share two kinds, and the specials follow.
pub const STONE: usize = MAX_COLOURS;
/// A stone that the goal asks to drop.
pub const RESCUE: usize = STONE + 1;
const FIRST_SPECIAL: usize = RESCUE + 1;
const MAX_SPECIALS: usize = 2 * MAX_COLOURS - FIRST_SPECIAL;

/// The kinds of one game. Only those that it can use are listed.
#[derive(Default)]
pub struct Kinds {
    /// The ordinary colours, by kind.
    pub colours: Vec<u8>,
    pub specials: Vec<SpecialKind>,
}

pub struct SpecialKind {
    pub kind: usize,
    pub colour: u8,
    /// How it behaves, with kinds in place of colours.
    pub special: Special,
    /// The colours that it hides.
    pub hides: ColourSet,
    /// The kind of the outermost hidden colour.
    pub beneath: Option<usize>,
    pub must_clear: bool,
    /// How many times it must be triggered to go away or show its colour, or 0 if it never does.
    pub layers: i32,
}

impl Kinds {
    /// The kind of `colour`, which is listed if it is new, together with all that it can become.
    #[inline]
    pub fn add(&mut self, rules: &Rules, colour: u8) -> usize {
        if let Some(kind) = self.colours.iter().position(|&known| known == colour) {
            return kind;
        }
        match rules.role(colour) {
            Role::Ordinary | Role::Random => {
                self.colours.push(colour);
                self.colours.len() - 1
            }
            Role::Stone if rules.is_target(colour) => RESCUE,
            Role::Stone => STONE,
            Role::Special(special) => self.add_special(rules, colour, special),
        }
    }

    fn add_special(&mut self, rules: &Rules, colour: u8, mut special: Special) -> usize {
        if let Some(known) = self.specials.iter().find(|known| known.colour == colour) {
            return known.kind;
        }
        let last = rules.layers(colour).last().and_then(|(_, last)| last.becomes);
        let ends = last.is_none_or(|last| !rules.specials.contains(last))
            && rules.layers(colour).all(|(_, layer)| layer.can_be_triggered());
        let index = self.specials.len();
        // A special may name itself, so it is listed before the colours that it names.
        self.specials.push(SpecialKind {
            kind: FIRST_SPECIAL + index,
            colour,
            special,
            hides: rules.hidden_colours(colour),
            beneath: None,
            must_clear: rules.must_clear(colour),
            layers: if ends { rules.layers(colour).count() as i32 } else { 0 },
        });
        if let Matches::Colour(matched) = &mut special.matches {
            *matched = self.add(rules, *matched) as u8;
        }
        special.becomes = special.becomes.map(|colour| self.add(rules, colour) as u8);
        self.specials[index].special = special;
        self.specials[index].beneath = rules.hidden_colour(colour).map(|it| self.add(rules, it));
        FIRST_SPECIAL + index
    }

    /// Fails if there are more kinds than a position can tell apart.
    pub fn check(&self) -> Result<(), SearchError> {
        let fits = self.colours.len() <= MAX_COLOURS && self.specials.len() <= MAX_SPECIALS;
        fits.then_some(()).ok_or(SearchError::TooManyColours)
    }

    #[inline]
    pub fn role(&self, kind: usize) -> Role {
        match kind {
            ..STONE => Role::Ordinary,
            STONE | RESCUE => Role::Stone,
            _ => Role::Special(self.specials[kind - FIRST_SPECIAL].special),
        }
    }

    /// The specials of `position` whose kind passes a test.
    #[inline]
    pub fn select<B: Bits>(
        &self,
        position: &Position<B>,
        test: impl Fn(&SpecialKind) -> bool,
    ) -> B {
        let passing = self.specials.iter().filter(|special| test(special));
        passing.fold(B::EMPTY, |all, special| all | position.of_kind(special.kind))
    }

    /// The colour of a kind that is not a stone.
    pub fn colour(&self, kind: usize) -> u8 {
        kind.checked_sub(FIRST_SPECIAL)
            .map_or_else(|| self.colours[kind], |it| self.specials[it].colour)
    }

    /// Converts the ordinary colours of `set` to a mask with a bit for each kind.
    pub fn mask(&self, set: ColourSet) -> u64 {
        self.colours
            .iter()
            .rev()
            .fold(0, |mask, &colour| mask << 1 | u64::from(set.contains(colour)))
    }
}
