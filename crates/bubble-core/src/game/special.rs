//! Special bubbles, such as bombs, ice and wildcards, described by what they do.

use core::fmt;

use crate::{ColourSet, Error};

/// How one kind of special bubble behaves. The default is never triggered, like a stone.
///
/// A special is *triggered* at most once in a turn. It then sets off its [`blast`](Self::blast), and
/// is replaced by what it [`becomes`](Self::becomes).
///
/// ```
/// use bubble_core::{Blast, Game, Rules, Special};
///
/// let mut rules = Rules::default();
/// let bomb = Special { on_touch: true, blast: Blast::Steps(1), ..Special::default() };
/// let ice = Special { on_blast: true, becomes: Some(b'r'), ..Special::default() };
/// rules.specials.define(b'*', bomb)?;
/// rules.specials.define(b'R', ice)?;
///
/// let mut game = Game::<5, 4>::new("g R b g\n . * .".parse()?, rules, 1);
/// let turn = game.fire(5.0)?;
/// assert!(turn.triggered().map(|it| (it.bubble.colour, it.wave)).eq([(b'*', 0), (b'R', 1)]));
/// assert_eq!(game.board().to_string(), "5x4 alternating\ng r . g");
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Special {
    /// The groups that it joins. It is triggered when its group pops.
    pub matches: Matches,
    /// Whether it is triggered when the shot lands next to it.
    pub on_touch: bool,
    /// Whether it is triggered when it is next to the group that pops.
    pub on_near: bool,
    /// Whether it is triggered when a blast reaches it.
    pub on_blast: bool,
    /// What it blasts when it is triggered. A shot that has a blast goes off where it lands.
    pub blast: Blast,
    /// The bubble that it leaves behind, if any.
    pub becomes: Option<u8>,
    /// The percentage of shots that are dealt as this special.
    pub chance: u8,
}

impl Special {
    /// Whether it joins a group of `colour`.
    #[inline]
    pub fn joins(&self, colour: u8) -> bool {
        self.matches == Matches::Any || self.matches == Matches::Colour(colour)
    }

    /// Whether anything triggers it once it is on the board.
    pub fn can_be_triggered(&self) -> bool {
        self.matches != Matches::Nothing || self.on_touch || self.on_near || self.on_blast
    }

    fn matching(colour: u8) -> Self {
        Self { matches: Matches::Colour(colour), ..Self::default() }
    }
}

/// The groups that a [`Special`] joins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Matches {
    /// No group.
    #[default]
    Nothing,
    /// A group of this colour.
    Colour(u8),
    /// A group of any colour. As a shot, it pops every group that is large enough with it.
    Any,
}

/// The cells that a [`Special`] blasts. A blast pops ordinary bubbles, including the shot, and leaves
/// stones alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blast {
    /// No cell.
    #[default]
    Nothing,
    /// The cells within this many steps, whether or not those between are empty.
    Steps(u8),
    /// The special's row.
    Row,
    /// The bubbles on screen that have the shot's colour. A special shot has the colour that it
    /// matches or, if there is no single such colour, those of the bubbles that it touches.
    Colour,
    /// Only the shot.
    Shot,
}

/// The table of [`Rules::specials`](crate::Rules::specials): which colours are special, and how each
/// behaves.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Specials {
    colours: ColourSet,
    /// The specials that do more than match themselves, by rising colour, and then `None`s.
    table: [Option<(u8, Special)>; Self::MAX],
}

impl Specials {
    /// The most specials that fit, not counting those that only match themselves.
    pub const MAX: usize = 24;

    /// Makes `colour` a special, or changes how it behaves.
    ///
    /// # Errors
    /// [`Error::TooManySpecials`] past [`MAX`](Self::MAX) specials; [`Error::OutOfRange`] if the chances would
    /// add up to more than 100.
    pub fn define(&mut self, colour: u8, special: Special) -> Result<(), Error> {
        let mut changed = *self;
        changed.remove(colour);
        if u32::from(special.chance) + changed.total_chance() > 100 {
            return Err(Error::OutOfRange);
        }
        changed.colours.insert(colour);
        if special != Special::matching(colour) {
            let free = changed.table.iter_mut().find(|entry| entry.is_none());
            *free.ok_or(Error::TooManySpecials)? = Some((colour, special));
            changed.sort();
        }
        *self = changed;
        Ok(())
    }

    /// Adds a special that only matches itself, for your own code to
    /// [give a meaning](crate::Game::fire_with). If `colour` is already special, it stays as it is,
    /// and the result is `false`.
    pub const fn insert(&mut self, colour: u8) -> bool {
        self.colours.insert(colour)
    }

    /// Removes `colour`, and returns whether it was special.
    pub fn remove(&mut self, colour: u8) -> bool {
        for entry in &mut self.table {
            entry.take_if(|&mut (known, _)| known == colour);
        }
        self.sort();
        self.colours.remove(colour)
    }

    /// How `colour` behaves, if it is special.
    #[inline]
    pub fn get(&self, colour: u8) -> Option<Special> {
        self.contains(colour).then(|| {
            let entry = self.defined().find(|&(known, _)| known == colour);
            entry.map_or(Special::matching(colour), |(_, special)| special)
        })
    }

    /// Whether `colour` is special.
    #[inline]
    pub const fn contains(&self, colour: u8) -> bool {
        self.colours.contains(colour)
    }

    /// The colours that are special.
    pub const fn colours(&self) -> ColourSet {
        self.colours
    }

    /// The number of specials.
    pub fn len(&self) -> usize {
        self.colours.len()
    }

    /// Whether there is no special.
    pub fn is_empty(&self) -> bool {
        self.colours.is_empty()
    }

    /// Each special with its colour, in rising order.
    pub fn iter(&self) -> impl Iterator<Item = (u8, Special)> + Clone {
        self.colours.iter().filter_map(|colour| Some((colour, self.get(colour)?)))
    }

    /// The percentage of shots that are special.
    pub(super) fn total_chance(&self) -> u32 {
        self.defined().map(|(_, special)| u32::from(special.chance)).sum()
    }

    fn defined(&self) -> impl Iterator<Item = (u8, Special)> {
        self.table.iter().map_while(|&entry| entry)
    }

    fn sort(&mut self) {
        self.table
            .sort_unstable_by_key(|entry| entry.map_or(u16::MAX, |(colour, _)| colour.into()));
    }
}

/// Makes specials that only match themselves, as [`insert`](Specials::insert) does.
impl FromIterator<u8> for Specials {
    fn from_iter<I: IntoIterator<Item = u8>>(colours: I) -> Self {
        Self { colours: colours.into_iter().collect(), ..Self::default() }
    }
}

impl fmt::Debug for Specials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
