//! Options and values that several commands share.

mod grid_flags;
mod rule_flags;
mod series;
mod unmatched_colours;

use std::ops::RangeInclusive;
use std::str::FromStr;

use bubble_core::Layout;
use bubble_kit::generate::Size;
use bubble_kit::level::{WinRate, colour};
use bubble_kit::rate::Bot;
use clap::builder::{PossibleValuesParser, TypedValueParser};
pub use grid_flags::GridFlags;
pub use rule_flags::{RuleFlags, accept_tokens};
pub use series::{Series, win_rates};
pub use unmatched_colours::{NoMatch, UnmatchedColours};

/// Parses a count or a number that starts at 1.
pub fn from_one<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "expected a whole number, 1 or more")
}

/// Parses the width of a window of angles.
pub fn window(text: &str) -> Result<f64, &'static str> {
    let degrees = text.parse().ok().filter(|degrees| (0.0..=180.0).contains(degrees));
    degrees.ok_or("a window is a number of degrees, from 0 to 180")
}

/// Parses the size of a field.
pub fn size(text: &str) -> Result<Size, &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides
        .and_then(|(rows, cols)| Size::new(rows.trim().parse().ok()?, cols.trim().parse().ok()?));
    size.ok_or("a size is rows by columns, each from 2 to 100, as in 12x20")
}

/// Parses the name of a layout.
pub fn layout() -> impl TypedValueParser<Value = Layout> {
    PossibleValuesParser::new(["alternating", "equal"])
        .map(|name| if name == "equal" { Layout::Equal } else { Layout::Alternating })
}

/// The cases that `--case` picks, such as `1-5,9`. There is at least one.
#[derive(Clone)]
pub struct Selection(Vec<RangeInclusive<u64>>);

impl Selection {
    pub fn contains(&self, number: u64) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    pub fn last(&self) -> u64 {
        self.0.iter().map(|range| *range.end()).max().unwrap_or(0)
    }
}

impl FromStr for Selection {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |item: &str| {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
            (1..=last).contains(&first).then_some(first..=last)
        };
        let ranges: Option<_> = text.split(',').map(range).collect();
        ranges
            .map(Self)
            .ok_or("expected whole numbers, 1 or more, or ascending ranges, as in 1-5,9")
    }
}

/// Parses a colour, written as in a board file.
pub fn colour(text: &str) -> Result<u8, &'static str> {
    colour::parse(text).ok_or(r"a colour is one ASCII character other than . - and \, or like \x07")
}

/// Parses the name of a bot.
pub fn bot() -> impl TypedValueParser<Value = Bot> {
    PossibleValuesParser::new(["expert", "casual"])
        .map(|name| if name == "casual" { Bot::Casual } else { Bot::Expert })
}

/// Parses a win rate, in percent.
pub fn win_rate(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse().unwrap_or(f64::NAN);
    WinRate::try_from(percent).map(WinRate::percent)
}
