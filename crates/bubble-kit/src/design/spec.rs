//! The description of the pack to generate.

use std::ops::RangeInclusive;

use bubble_core::{ColourSet, Grid, Layout, Role, Rules};

use super::sketch::available_colours;
use super::{DesignError, Placement};
use crate::Level;
use crate::game_file::GameFile;
use crate::level::colour;
use crate::rate::Settings;
use crate::validate::{Flaw, fits_palette};

/// The most colours that a level can have. Pictures have this many distinct fills.
pub const MAX_COLOURS: usize = 26;

/// The pack to generate.
#[derive(Clone, Debug, PartialEq)]
pub struct PackSpec {
    /// The difficulty of each level, in order.
    pub targets: Vec<Target>,
    /// The field of every level.
    pub grid: Grid,
    /// The rules of every level.
    pub rules: Rules,
    /// How many stones and specials a level gets. It also gets a few of each other stone or goal and,
    /// if there is no placement at all, of each shape of special that is not dealt as a shot.
    pub placements: Vec<Placement>,
    /// The stones and specials that the game has no token for. They are never placed.
    pub unspelled: ColourSet,
    /// How many colours a level may have, not counting stones.
    pub colours: RangeInclusive<usize>,
    /// The colours to draw in, if the rules have no palette. With none, digits are used.
    pub colour_choices: ColourSet,
    /// The bot, and the seed of the whole pack. `games` and `win_rate` are not used.
    pub settings: Settings,
}

impl PackSpec {
    /// The default pack, but with the field, colours and rules of `model`, and the bot of its tuning.
    /// If the model is a level of `game`, the pack has all the game's colours instead.
    pub fn like(model: &Level, game: Option<&GameFile>) -> Self {
        let mut spec = Self { grid: model.grid(), rules: model.rules, ..Self::default() };
        spec.settings.bot = model.tuning.map(|tuning| tuning.bot).unwrap_or_default();
        spec.colour_choices =
            game.map_or_else(|| model.colours(), GameFile::colours).into_iter().collect();
        if let Some(game) = game {
            let spelled = game.tokens.values().filter_map(|cell| colour::parse(cell)).collect();
            spec.unspelled = (spec.rules.stones | spec.rules.specials.colours()) - spelled;
            if game.has_value("colours") {
                // Each level's palette is then its own, which is what having no palette means.
                spec.rules.palette = ColourSet::new();
            }
        }
        let fewest = available_colours(&spec).len().clamp(1, *spec.colours.start());
        Self { colours: fewest..=*spec.colours.end(), ..spec }
    }

    /// Refuses a pack that no search could make.
    pub(super) fn check(&self) -> Result<(), DesignError> {
        if let Some(flaw) = self.unavoidable_flaw() {
            return Err(DesignError::InvalidRules(flaw));
        }
        self.check_placements()?;
        let (available, wanted) = (available_colours(self).len(), *self.colours.start());
        if !(self.rules.palette | self.colour_choices).is_empty() && available < wanted {
            return Err(DesignError::PaletteTooSmall { available, wanted });
        }
        for target in &self.targets {
            if let Some(shot_limit) = target.fixed_limit(&self.rules)
                && target.median > f64::from(shot_limit)
            {
                let median = self.targets.iter().map(|target| target.median).fold(0.0, f64::max);
                return Err(DesignError::MedianAboveLimit { median, shot_limit });
            }
        }
        Ok(())
    }

    fn check_placements(&self) -> Result<(), DesignError> {
        let (rules, mut seen) = (&self.rules, ColourSet::new());
        for cell in self.placements.iter().flat_map(|placement| placement.cells.iter()) {
            let reason = match rules.role(cell) {
                Role::Ordinary | Role::Random => {
                    "it is not a stone or a special; name a stone with --stone, or take a pack's specials with --like"
                }
                _ if self.unspelled.contains(cell) => "the game file has no token for it",
                _ if !seen.insert(cell) => "it has two counts; give it one",
                _ if !fits_palette(rules, cell) => "it hides a colour that is not in the palette",
                Role::Stone | Role::Special(_) => continue,
            };
            return Err(DesignError::CannotPlace { cell, reason });
        }
        Ok(())
    }

    /// A flaw that every level would have, on this field and under these rules.
    fn unavoidable_flaw(&self) -> Option<Flaw> {
        let (grid, rules) = (self.grid, &self.rules);
        let collects_nothing = (rules.goal_collect - rules.random).is_empty();
        if rules.goal_top_row > grid.row_len(0) {
            Some(Flaw::GoalUnreachable(Vec::new()))
        } else if rules.has_goal() && rules.goal_top_row == 0 && collects_nothing {
            Some(Flaw::GoalMet)
        } else if crate::validate::has_blank_screen(rules, grid) {
            Some(Flaw::BlankScreen)
        } else {
            Flaw::of_rules(rules).or_else(|| crate::validate::bad_special(rules))
        }
    }
}

impl Default for PackSpec {
    fn default() -> Self {
        Self {
            targets: evenly_spaced(6.0, 30.0, 10).map(Target::median).collect(),
            grid: Grid::new(12, 8, Layout::Alternating).expect("this is Frozen Bubble's field"),
            rules: Rules::default(),
            placements: Vec::new(),
            unspelled: ColourSet::new(),
            colours: 3..=8,
            colour_choices: ColourSet::new(),
            settings: Settings::default(),
        }
    }
}

/// How hard one level should be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// The median number of shots in the games that the bot wins, with no shot limit.
    pub median: f64,
    /// If set, the level gets this percentage as its tuning, and the shot limit that comes nearest
    /// to it. That limit replaces any in the pack's rules.
    pub win_rate: Option<f64>,
}

impl Target {
    /// A target that leaves the shot limit to the pack's rules.
    pub const fn median(median: f64) -> Self {
        Self { median, win_rate: None }
    }

    /// The shot limit that the level has to fit, if `rules` fix one in advance.
    pub(super) fn fixed_limit(self, rules: &Rules) -> Option<u32> {
        rules.shot_limit.filter(|_| self.win_rate.is_none())
    }
}

/// Returns `count` values that run evenly from `first` to `last`. A single value is `first`.
pub fn evenly_spaced(first: f64, last: f64, count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |index| first + (last - first) * index as f64 / (count.max(2) - 1) as f64)
}
