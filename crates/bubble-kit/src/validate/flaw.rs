//! The reasons why a level is not valid, and their messages.

use std::fmt::{self, Display};

use bubble_core::{Pos, Rules};

use crate::level::colour;
use crate::wording::counted;

/// A reason why a level is not valid. [`Display`] writes the error message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The board is empty.
    NoBubble,
    /// Every bubble is a stone, or a special that hides no colour, so there is no colour to deal.
    OnlyStones,
    /// These bubbles are not connected to the top row.
    Floating(Vec<Pos>),
    /// These bubbles must be cleared, but stones that can never drop keep every shot from them.
    Sealed(Vec<Pos>),
    /// These bubbles must be cleared and cannot drop, but the palette never deals their colour.
    NeverDealt(Vec<Pos>),
    /// These specials hide a colour and cannot drop, but nothing ever uncovers that colour.
    NeverUncovered(Vec<Pos>),
    /// These bubbles have or hide a colour that neither the level's palette nor its goal names.
    OutsidePalette(Vec<Pos>),
    /// This special is also a stone or a random mark, or it matches or becomes a random mark.
    BadSpecial(u8),
    /// The level has random cells or deals from its palette, but the palette has no colour.
    NoPalette,
    /// The goal is met before the first shot.
    GoalMet,
    /// No play can meet the goal. These bubbles are in its way, and can neither pop nor drop; there
    /// are none if the top row is simply too short.
    GoalUnreachable(Vec<Pos>),
    /// The rules ask for both scrolling and pressure.
    ScrollsWithPressure,
    /// Scrolling keeps so many rows empty that, sooner or later, no bubble is on screen.
    BlankScreen,
}

impl Flaw {
    /// The flaw that `rules` give any level, whatever its board.
    pub fn of_rules(rules: &Rules) -> Option<Self> {
        (rules.visible_rows > 0 && rules.pressure_every > 0).then_some(Self::ScrollsWithPressure)
    }

    /// The cells concerned, in reading order. There are none if the flaw is in the whole level.
    pub fn cells(&self) -> &[Pos] {
        match self {
            Self::Floating(cells)
            | Self::Sealed(cells)
            | Self::NeverDealt(cells)
            | Self::NeverUncovered(cells)
            | Self::OutsidePalette(cells)
            | Self::GoalUnreachable(cells) => cells,
            _ => &[],
        }
    }

    /// The flaw, unless it lists no cell.
    pub(super) fn if_any_cell(self) -> Option<Self> {
        Some(self).filter(|flaw| !flaw.cells().is_empty())
    }

    /// A few words that can follow "the level has", such as "2 floating bubbles".
    pub fn summary(&self) -> String {
        match self {
            Self::NoBubble => "no bubble".into(),
            Self::OnlyStones => "only stones or specials".into(),
            Self::Floating(cells) => counted(cells.len(), "floating bubble"),
            Self::Sealed(cells) => counted(cells.len(), "bubble") + " sealed in by stones",
            Self::NeverDealt(cells) => {
                counted(cells.len(), "bubble") + " of a colour that is never dealt"
            }
            Self::NeverUncovered(cells) => {
                counted(cells.len(), "bubble") + " whose cover never comes off"
            }
            Self::OutsidePalette(cells) => {
                counted(cells.len(), "bubble") + " of a colour that is not in the palette"
            }
            Self::BadSpecial(special) => format!(
                "a special, `{}`, that clashes with its other rules",
                colour::spell(*special)
            ),
            Self::NoPalette => "no colour in its palette".into(),
            Self::GoalMet => "a goal that is already met".into(),
            Self::GoalUnreachable(_) => "a goal that can never be met".into(),
            Self::ScrollsWithPressure => "both scrolling and pressure".into(),
            Self::BlankScreen => "a scroll gap that leaves no bubble on screen".into(),
        }
    }

    /// How to fix the level.
    pub fn help(&self) -> &'static str {
        match self {
            Self::NoBubble | Self::OnlyStones => {
                "the game has no colour to deal, and stops; add a bubble or remove the level"
            }
            Self::Floating(_) => {
                "every bubble must be connected to the top row; `bubble-cli render` shows which are not"
            }
            Self::Sealed(_) => {
                "no shot can get past the stones, or specials that never break, or make them drop, so the \
                 level cannot be won; leave a gap between them"
            }
            Self::NeverDealt(_) => "add that colour to `palette`, or deal from the board",
            Self::NeverUncovered(_) => {
                "give the cover a trigger in `on` that can happen here, or hang it from bubbles that can pop"
            }
            Self::OutsidePalette(_) => {
                "correct the cell, or list its colour in `palette`, `stones` or `specials`"
            }
            Self::BadSpecial(_) => {
                "a special cannot be in `stones` or `random`, and cannot match or become a random cell"
            }
            Self::NoPalette => {
                "list the colours to choose from in the rule `palette`, or with --palette"
            }
            Self::GoalMet => {
                "raise `goal_top_row`, or give `goal_collect` a colour that is on the board"
            }
            Self::GoalUnreachable(cells) if cells.is_empty() => {
                "`goal_top_row` asks for more cells than the top row has"
            }
            Self::GoalUnreachable(_) => {
                "these bubbles can neither pop nor drop, because of stones, unbroken specials or \
                 colours that are never dealt; change those or the goal"
            }
            Self::ScrollsWithPressure => {
                "a scrolling level has no ceiling drop or new rows; set `pressure_every` or \
                 `visible_rows` to 0"
            }
            Self::BlankScreen => {
                "make `visible_rows` larger than `scroll_gap`, which is 4 by default"
            }
        }
    }
}

impl Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let summary = self.summary();
        let Some(Pos { row, col }) = self.cells().first() else {
            return write!(f, "the level has {summary}");
        };
        if let Self::GoalUnreachable(cells) = self {
            let bubbles = counted(cells.len(), "bubble");
            write!(f, "the goal can never be met: no shot can remove {bubbles}")?;
        } else {
            f.write_str(&summary)?;
        }
        write!(f, ", starting at row {}, column {}", row + 1, col + 1)
    }
}
