//! Options and values that several commands share.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::str::FromStr;

use bubble_core::{Layout, Pressure, Rules};
use bubble_kit::generate::Size;
use bubble_kit::level::colour;
use bubble_kit::rate::Bot;
use clap::builder::{PossibleValuesParser, TypedValueParser};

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
        ranges.map(Self).ok_or("expected whole numbers, 1 or more, or rising ranges, as in 1-5,9")
    }
}

/// Parses a colour, spelled as in a board's text.
pub fn colour(text: &str) -> Result<u8, &'static str> {
    colour::parse(text).ok_or(r"a colour is one ASCII character other than . - and \, or like \x07")
}

/// The flags that override a level's rules.
#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Rules, which override the file's")]
pub struct RuleFlags {
    /// The smallest group that pops, the shot included [default: 3]
    #[arg(long, value_name = "N", value_parser = from_one::<NonZeroU32>)]
    min_group: Option<NonZeroU32>,

    /// The player may swap the loaded bubble and the next
    #[arg(long)]
    swap: bool,

    /// A waiting bubble is dealt again once its colour has left the board
    #[arg(long)]
    redeal: bool,

    /// A colour that never pops, is never dealt and need not be cleared; repeatable
    // `import` takes a grid's tokens here, and so replaces this parser with `mut_arg`.
    #[arg(long, value_name = "COLOUR", value_parser = |text: &str| colour(text).map(|_| text.to_owned()))]
    pub stone: Vec<String>,

    /// The ceiling drops a row every N shots; 0 for never [default: 9]
    #[arg(long, value_name = "N")]
    ceiling_every: Option<u32>,

    /// A new row comes in every N shots, and the ceiling stays; 0 for never
    #[arg(long, value_name = "N", conflicts_with = "ceiling_every")]
    new_row_every: Option<u32>,

    /// Only shots that pop nothing count towards the ceiling or the new row
    #[arg(long)]
    misses_only: bool,

    /// A game not won within N shots is lost; 0 for no limit
    #[arg(long, value_name = "N")]
    shot_limit: Option<u32>,
}

impl RuleFlags {
    /// Changes the rules that have a flag. `--stone` replaces the level's own stones.
    pub fn apply(&self, rules: &mut Rules) {
        if let Some(size) = self.min_group {
            rules.min_group = size.get() as usize;
        }
        rules.may_swap |= self.swap;
        rules.redeal |= self.redeal;
        if !self.stone.is_empty() {
            rules.stones = self.stone.iter().filter_map(|text| colour::parse(text)).collect();
        }
        if let Some(shots) = self.ceiling_every {
            (rules.pressure, rules.pressure_every) = (Pressure::Ceiling, shots);
        }
        if let Some(shots) = self.new_row_every {
            (rules.pressure, rules.pressure_every) = (Pressure::NewRow, shots);
        }
        rules.misses_only |= self.misses_only;
        if let Some(shots) = self.shot_limit {
            rules.shot_limit = (shots > 0).then_some(shots);
        }
    }

    /// The default rules, with the flags applied.
    pub fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        self.apply(&mut rules);
        rules
    }
}

/// Parses the name of a bot.
pub fn bot() -> impl TypedValueParser<Value = Bot> {
    PossibleValuesParser::new(["expert", "casual"])
        .map(|name| if name == "casual" { Bot::Casual } else { Bot::Expert })
}

/// Parses a share of a bot's games.
pub fn win_rate(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse().ok();
    let percent = percent.filter(|percent| (1.0..=100.0).contains(percent));
    percent.ok_or("a win rate is a percentage, from 1 to 100")
}
