//! The flags of `init`, `import` and `export` that say how a game's files are written.

use std::ops::RangeInclusive;

use bubble_core::text::MAX_SIDE;
use bubble_core::{Layout, Rules};
use bubble_kit::game_file::{GameFile, Hints, JsonKeys, TextKeys, parse_range};
use bubble_kit::level::rules::RULES;
use clap::builder::RangedU64ValueParser;

use super::RuleFlags;

#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "How the game's files are written")]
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
    #[arg(long, value_name = "N", value_parser = side(1))]
    pub rows: Option<usize>,

    /// The cells in a long row; a shorter row then ends in empty cells
    #[arg(long, value_name = "N", value_parser = side(2))]
    width: Option<usize>,

    /// Where the grid is in JSON, as in /board/cells; `*` matches any key or index
    #[arg(long, value_name = "POINTER", value_parser = pointer)]
    at: Option<String>,

    /// Where the token is in a cell that is a JSON object, as in /colour
    #[arg(long, value_name = "POINTER", value_parser = pointer)]
    token: Option<String>,

    /// Which lines of each file are rows, as in 3-12, or 3- for the rest
    #[arg(long, value_name = "FIRST-LAST", value_parser = parse_range)]
    lines: Option<RangeInclusive<usize>>,

    /// A line above each grid, as in 'LIMIT {shot_limit}', or '' for none; repeatable
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    before: Option<Vec<String>>,

    /// A line below each grid, in the same way
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    after: Option<Vec<String>>,

    /// Which fields of each line are cells, as in 2-9, or 2- for the rest
    #[arg(long, value_name = "FIRST-LAST", value_parser = |text: &str| parse_range(text).map(|_| text.to_owned()))]
    columns: Option<String>,

    /// What stands between cells: a character, `tab`, `space` or `none` [default: detected]
    #[arg(long, value_name = "CHAR", value_parser = separator)]
    separator: Option<String>,

    /// Each grid in a text file is a level
    #[arg(long)]
    pub all: bool,

    /// Each level's shot limit is under this JSON key, or is the number on the line that starts with it
    #[arg(long, value_name = "KEY", conflicts_with = "shot-limit")]
    shot_limit_from: Option<String>,
}

impl GridFlags {
    /// Whether a flag was given that means nothing for our own formats.
    pub fn describes_a_game(&self) -> bool {
        *self != Self { rows: self.rows, ..Self::default() }
    }

    /// The keys and hints that the flags give. They take over the flags in `rules` that name tokens.
    pub fn declare(&self, rules: &mut RuleFlags) -> (GameFile, Hints) {
        let hints = Hints {
            empty: self.empty.clone(),
            rule_tokens: rules.take_tokens(),
            at: self.at.clone(),
            lines: self.lines.clone(),
            shot_limit_from: self.shot_limit_from.clone(),
        };
        let mut usual = Rules::default();
        usual.pressure_every = 0;
        let mut own = usual;
        rules.apply(&mut own);
        let changed = RULES.iter().filter(|rule| rule.get(&own) != rule.get(&usual));
        let game = GameFile {
            rows: self.rows,
            width: self.width,
            layout: self.layout,
            flipped: self.flipped.then_some(true),
            text: TextKeys {
                separator: self.separator.clone(),
                before: self.before.clone(),
                after: self.after.clone(),
                columns: self.columns.clone(),
            },
            json: self
                .token
                .clone()
                .map(|token| JsonKeys { token: Some(token), ..JsonKeys::default() }),
            rules: changed.map(|rule| (rule.key.into(), rule.get(&own))).collect(),
            ..GameFile::default()
        };
        (game, hints)
    }
}

fn side(least: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=MAX_SIDE as u64)
}

fn pointer(text: &str) -> Result<String, &'static str> {
    let is_pointer = text.is_empty() || text.starts_with('/');
    is_pointer.then(|| text.into()).ok_or("a JSON pointer starts with a slash, as in /board/cells")
}

fn separator(text: &str) -> Result<String, &'static str> {
    match text {
        "none" | "" => Ok(String::new()),
        "space" => Ok(" ".into()),
        "tab" | r"\t" => Ok("\t".into()),
        _ => text
            .parse::<char>()
            .map(String::from)
            .or(Err("expected one character, `tab`, `space` or `none`")),
    }
}
