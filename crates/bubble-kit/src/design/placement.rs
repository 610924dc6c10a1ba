//! How many stones or specials a level should get.

use std::ops::RangeInclusive;
use std::str::FromStr;

use bubble_core::ColourSet;

use crate::level::colour;

/// A number of cells to fill with stones or specials. As text it is like `*=2-4` or `RGB=8`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The kinds to place. A level gets each of them, unless its count is too low for that.
    pub cells: ColourSet,
    /// How many cells get one of these kinds, in all.
    pub count: RangeInclusive<usize>,
}

impl FromStr for Placement {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            // `=` can be a cell too.
            let (cells, count) = text.rsplit_once('=')?;
            let cells = colour::split_cells(cells).filter(|&cell| cell != "," || cells == ",");
            let cells: ColourSet = cells.map(colour::parse).collect::<Option<_>>()?;
            let (low, high) = count.split_once('-').unwrap_or((count, count));
            let [low, high] = [low, high].map(|number| number.trim().parse::<u16>().ok());
            let count = usize::from(low?)..=usize::from(high?);
            (!cells.is_empty() && !count.is_empty()).then_some(Self { cells, count })
        };
        parse().ok_or("expected cells, `=` and a number or a rising range, as in '*=2-4' or RGB=8")
    }
}
