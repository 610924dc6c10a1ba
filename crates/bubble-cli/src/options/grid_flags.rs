//! The flags of `import` and `export` that say how to read a game's files.

use std::ops::RangeInclusive;

use bubble_core::Layout;
use bubble_core::text::MAX_SIDE;
use bubble_kit::import::{Options, Separator, parse_range};
use clap::builder::RangedU64ValueParser;

use super::RuleFlags;

#[derive(clap::Args)]
#[command(next_help_heading = "How to read the game's files")]
pub struct GridFlags {
    /// A token that means an empty cell, as `.`, `-`, null and a blank always do; repeatable
    #[arg(long, value_name = "TOKEN", allow_negative_numbers = true)]
    empty: Vec<String>,

    /// For rows of one length: `equal` keeps every cell, and `alternating` drops the last cell of
    /// each indented row as padding
    #[arg(long, value_parser = super::layout())]
    layout: Option<Layout>,

    /// For rows of one length: the first row is indented, not the second
    #[arg(long)]
    flipped: bool,

    /// The field's height [default for a grid: 12, or four rows below the lowest bubble]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_SIDE as u64))]
    rows: Option<usize>,

    /// Where the grid is in JSON, as in /board/cells; `*` matches any key or index
    #[arg(long, value_name = "POINTER", value_parser = pointer)]
    at: Option<String>,

    /// Which lines of text are the grid, as in 3-12, or 3- for the rest
    #[arg(long, value_name = "FIRST-LAST", value_parser = parse_range)]
    lines: Option<RangeInclusive<usize>>,

    /// Which fields of each line are cells, as in 2-9, or 2- for the rest
    #[arg(long, value_name = "FIRST-LAST", value_parser = parse_range)]
    columns: Option<RangeInclusive<usize>>,

    /// What stands between cells: a character, `tab`, `space` or `none` [default: detected]
    #[arg(long, value_name = "CHAR")]
    separator: Option<Separator>,

    /// Each grid in a file is a level
    #[arg(long)]
    all: bool,

    /// Each level's shot limit is under this JSON key, or ends the line that starts with it
    #[arg(long, value_name = "KEY", conflicts_with = "shot-limit")]
    shot_limit_from: Option<String>,
}

impl GridFlags {
    /// The importer's options. They take over the flags in `rules` that name tokens.
    pub fn to_options(&self, rules: &mut RuleFlags) -> Options {
        Options {
            empty: self.empty.clone(),
            rule_tokens: rules.take_tokens(),
            layout: self.layout,
            flipped: self.flipped,
            rows: self.rows,
            at: self.at.clone(),
            lines: self.lines.clone(),
            columns: self.columns.clone(),
            separator: self.separator,
            all: self.all,
            shot_limit_from: self.shot_limit_from.clone(),
        }
    }
}

fn pointer(text: &str) -> Result<String, &'static str> {
    let is_pointer = text.is_empty() || text.starts_with('/');
    is_pointer.then(|| text.into()).ok_or("a JSON pointer starts with a slash, as in /board/cells")
}
