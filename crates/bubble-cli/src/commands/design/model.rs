//! The flags that say what the levels look like, and the file that `--like` takes the rest from.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use bubble_core::text::MAX_SIDE;
use bubble_core::{Grid, Layout};
use bubble_kit::Level;
use bubble_kit::design::{MAX_COLOURS, PackSpec, Placement};
use bubble_kit::game_file::GameFile;
use bubble_kit::generate::Size;
use bubble_kit::rate::Settings;

use crate::input;
use crate::options::{self, RuleFlags};

#[derive(clap::Args)]
pub struct ModelFlags {
    /// Take the field, colours and rules from a game file or a pack's last level, and repeat none of its names or outlines; other flags override them
    #[arg(long, value_name = "FILE")]
    like: Option<PathBuf>,

    /// The size of the field, including the empty rows below the bubbles [default: 12x8, or three screens deep with --visible-rows]
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = options::size)]
    size: Option<Size>,

    /// With `alternating`, every second row is one cell shorter [default: alternating]
    #[arg(long, value_parser = options::layout())]
    layout: Option<Layout>,

    /// Indent the first row, not the second
    #[arg(long)]
    flipped: bool,

    /// Indent the second row, even if --like's levels are flipped
    #[arg(long, conflicts_with = "flipped")]
    no_flipped: bool,

    /// How many colours each level has, not counting stones [default: 3-8]
    #[arg(long, alias = "colors", value_name = "LOW[-HIGH]", value_parser = colour_counts)]
    colours: Option<RangeInclusive<usize>>,

    /// How many of these stones or specials each level gets, as in '*=2-4' or RGB=8; repeatable. Specials come from --like [default: a few of each stone, and without --place, of each shape of special]
    #[arg(long, value_name = "CELLS=COUNT")]
    place: Vec<Placement>,
}

fn colour_counts(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    match (low.trim().parse(), high.trim().parse()) {
        (Ok(low @ 1..), Ok(high @ ..=MAX_COLOURS)) if low <= high => Ok(low..=high),
        _ => Err(format!(
            "expected a whole number from 1 to {MAX_COLOURS}, or a rising range such as 4-8"
        )),
    }
}

/// What `--like` names. Without that flag, it has no level.
#[derive(Default)]
pub struct Model {
    pub levels: Vec<Level>,
    game: Option<GameFile>,
}

impl Model {
    /// The win rate for the new levels, if the model's shot limit was made for that level alone.
    pub fn win_rate(&self) -> Option<f64> {
        let tuned = self.levels.last()?.tuning.map(|tuning| tuning.win_rate.percent());
        match &self.game {
            Some(game) => {
                game.has_value("shot_limit").then(|| tuned.unwrap_or(Settings::default().win_rate))
            }
            None => tuned,
        }
    }
}

impl ModelFlags {
    pub fn read_model(&self) -> Result<Model> {
        let (Some(path), mut levels) = (&self.like, Vec::new()) else {
            return Ok(Model::default());
        };
        input::for_each_level(path, None, &RuleFlags::default(), |entry| {
            levels.push(entry.level);
            Ok(())
        })?;
        ensure!(!levels.is_empty(), "{} has no level to design like", input::name(path));
        Ok(Model { levels, game: input::Game::open(path)?.map(|game| game.file) })
    }

    /// The pack that is like `model`, apart from the flags. It has the default targets.
    pub fn spec(&self, Model { levels, game }: &Model, rule_flags: &RuleFlags) -> Result<PackSpec> {
        let mut spec =
            levels.last().map(|last| PackSpec::like(last, game.as_ref())).unwrap_or_default();
        rule_flags.apply(&mut spec.rules);
        spec.placements = self.place.clone();
        if let Some(colours) = self.colours.clone() {
            if game.is_none() && *colours.end() > spec.colour_choices.len() {
                spec.colour_choices = levels.iter().flat_map(Level::colours).collect();
            }
            spec.colours = colours;
        }

        let model = spec.grid;
        let (rows, cols) = match self.size.map(Size::grid) {
            Some(grid) => (grid.rows(), grid.cols()),
            None if self.like.is_some() => (model.rows(), model.cols()),
            None => ((3 * spec.rules.visible_rows).clamp(model.rows(), MAX_SIDE), model.cols()),
        };
        let grid = Grid::new(rows, cols, self.layout.unwrap_or(model.layout()))?;
        spec.grid = if self.flipped || model.is_indented(0) && !self.no_flipped {
            grid.flipped()
        } else {
            grid
        };
        Ok(spec)
    }
}
