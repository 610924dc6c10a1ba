//! How a cell looks. Every picture, and the page, classifies cells here.

use bubble_core::{Blast, Matches, Role, Rules, Special};

use super::Paint;

/// The fills of the kinds of stone. They are muted, so that none passes for a colour.
const STONE_FILLS: [u32; 6] = [0x878787, 0xaf875f, 0x5f87af, 0x87af87, 0xd7d7af, 0xaf87af];

/// What to draw for a cell. A special's look follows from what it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Look {
    /// The kind of picture.
    pub shape: Shape,
    /// The ordinary colour that the cell has or hides.
    pub colour: Option<u8>,
}

/// The kinds of picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shape {
    /// An ordinary bubble.
    #[default]
    Bubble,
    /// A cell that gets its colour when a game starts.
    Random,
    /// A stone.
    Stone {
        /// The stone's rank among the rules' stones, from 0.
        kind: u8,
    },
    /// A special that blasts the cells around it.
    Bomb {
        /// How many steps the blast reaches.
        radius: u8,
    },
    /// A special that blasts its row.
    LineBlast,
    /// A special that blasts the shot's colour.
    ColourBlast,
    /// A special that blasts only the shot.
    Spike,
    /// A special that matches any colour.
    Wildcard,
    /// A cover over a colour, which does not match until it is broken.
    Ice {
        /// The number of covers.
        layers: u8,
    },
    /// A cover that matches its colour, and leaves a cell behind.
    Armour {
        /// The number of covers.
        layers: u8,
    },
    /// An obstacle that breaks, and hides no colour.
    Crate {
        /// The number of specials that the cell goes through.
        layers: u8,
    },
    /// Any other special.
    Star,
}

impl Look {
    /// The look of a cell that holds `cell`.
    pub fn of(rules: &Rules, cell: u8) -> Self {
        match rules.role(cell) {
            Role::Ordinary => Self { shape: Shape::Bubble, colour: Some(cell) },
            Role::Random => Self { shape: Shape::Random, colour: None },
            Role::Stone => {
                let kind = rules.stones.iter().take_while(|&stone| stone < cell).count() as u8;
                Self { shape: Shape::Stone { kind }, colour: None }
            }
            Role::Special(special) => Self::of_special(rules, cell, special),
        }
    }

    fn of_special(rules: &Rules, cell: u8, special: Special) -> Self {
        let colour = rules.hidden_colour(cell).filter(|&colour| rules.is_ordinary(colour));
        let layers = rules.layers(cell).count() as u8;
        let shape = match (special.blast, special.matches, colour) {
            (Blast::Steps(radius), ..) => Shape::Bomb { radius },
            (Blast::Row, ..) => Shape::LineBlast,
            (Blast::Colour, ..) => Shape::ColourBlast,
            (Blast::Shot, ..) => Shape::Spike,
            (Blast::Nothing, Matches::Any, _) => Shape::Wildcard,
            (_, Matches::Colour(_), Some(_)) if special.becomes.is_some() => {
                Shape::Armour { layers }
            }
            (_, Matches::Nothing, Some(_)) => Shape::Ice { layers },
            (_, Matches::Nothing, None) if special.can_be_triggered() => Shape::Crate { layers },
            _ => Shape::Star,
        };
        Self { shape, colour }
    }

    /// Whether the cell counts as a bubble: it has a colour, hides one, or will get one.
    pub fn is_bubble(self) -> bool {
        self.colour.is_some() || self.shape == Shape::Random
    }

    /// Whether the cell is a special.
    pub const fn is_special(self) -> bool {
        !matches!(self.shape, Shape::Bubble | Shape::Random | Shape::Stone { .. })
    }

    /// The cell's main fill: its colour if it has one, and otherwise its shape's own.
    pub fn paint(self) -> Paint {
        let rgb = match self.shape {
            Shape::Bubble | Shape::Random | Shape::Wildcard => 0xffffff,
            Shape::Stone { kind } => STONE_FILLS[usize::from(kind) % STONE_FILLS.len()],
            Shape::Bomb { .. } => 0x262626,
            Shape::LineBlast => 0x00005f,
            Shape::ColourBlast => 0x5f005f,
            Shape::Spike | Shape::Star => 0x5f5f5f,
            Shape::Ice { .. } | Shape::Armour { .. } | Shape::Crate { .. } => 0xd7af5f,
        };
        self.colour.map_or(Paint { rgb }, Paint::of)
    }

    /// The shape's label in a legend.
    pub const fn name(self) -> &'static str {
        match self.shape {
            Shape::Bubble => "bubble",
            Shape::Random => "random",
            Shape::Stone { .. } => "stone",
            Shape::Bomb { .. } => "bomb",
            Shape::LineBlast => "line blast",
            Shape::ColourBlast => "colour blast",
            Shape::Spike => "spike",
            Shape::Wildcard => "wildcard",
            Shape::Ice { .. } => "ice",
            Shape::Armour { .. } => "armour",
            Shape::Crate { .. } => "crate",
            Shape::Star => "special",
        }
    }
}
