//! The latest save format. It has its own types, so that the game's types are free to change.
//!
//! A format with no field names, such as postcard, knows a field only by its position. So any change
//! here needs a new version, a migration in [`read`](super::read), and new `testdata/saved-game*`.

use serde::{Deserialize, Serialize};

use super::values::{Colours, Text, Version};
use crate::{Board, Deal, Error, Geometry, Pressure, Rules};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
pub(super) struct SavedBoard<const R: usize, const C: usize> {
    pub version: Version<1>,
    pub board: Text<Board<R, C>>,
}

pub(super) type GameVersion = Version<3>;

#[derive(Serialize)]
#[serde(rename = "Game")]
pub(super) struct SavedGame<const R: usize, const C: usize> {
    pub version: GameVersion,
    pub board: Text<Board<R, C>>,
    pub rules: SavedRules,
    pub dealer: Text<u64>,
    pub waiting: [u8; 2],
    pub shots: u32,
    pub ceiling: usize,
    pub lost: bool,
    pub pressure_count: u32,
    pub crushed: bool,
}

/// The rules. Those with a serde default are missing from the `rules` of versions 1 and 2.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
pub(super) struct SavedRules<Stone: Default = ()> {
    pub row_height: Text<f64>,
    pub contact: Text<f64>,
    pub cannon_shift: Text<f64>,
    pub cannon_depth: Text<f64>,
    pub max_angle: Text<f64>,
    pub min_group: u32,
    pub may_swap: bool,
    pub redeal: bool,
    #[serde(with = "SavedPressure")]
    pub pressure: Pressure,
    pub pressure_every: u32,
    #[serde(default)]
    pub misses_only: bool,
    pub shot_limit: Option<u32>,
    #[serde(default)]
    pub stones: Colours,
    #[serde(default)]
    pub specials: Colours,
    #[serde(default)]
    pub visible_rows: u32,
    #[serde(default = "default_scroll_gap")]
    pub scroll_gap: u32,
    #[serde(default)]
    pub goal_top_row: u32,
    #[serde(default)]
    pub goal_collect: Colours,
    #[serde(default)]
    pub random: Colours,
    #[serde(default)]
    pub palette: Colours,
    #[serde(default = "default_deal", with = "SavedDeal")]
    pub deal: Deal,
    /// The single stone of versions 1 and 2. It is never written, and as `()` it reads no bytes.
    #[serde(default, skip_serializing)]
    pub stone: Stone,
}

fn default_scroll_gap() -> u32 {
    narrow(Rules::default().scroll_gap)
}

fn default_deal() -> Deal {
    Rules::default().deal
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Pressure", rename_all = "snake_case")]
pub(super) enum SavedPressure {
    Ceiling,
    NewRow,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Deal", rename_all = "snake_case")]
enum SavedDeal {
    Board,
    Palette,
}

/// Caps a count at what a 32-bit platform can read. No board is large enough for the cap to matter.
fn narrow(count: usize) -> u32 {
    count.try_into().unwrap_or(u32::MAX)
}

fn widen(count: u32) -> usize {
    count.try_into().unwrap_or(usize::MAX)
}

impl<Stone: Default> SavedRules<Stone> {
    pub fn new(rules: &Rules) -> Self {
        let (cannon_shift, cannon_depth) = rules.geometry.cannon_offset();
        Self {
            row_height: Text(rules.geometry.row_height()),
            contact: Text(rules.geometry.contact()),
            cannon_shift: Text(cannon_shift),
            cannon_depth: Text(cannon_depth),
            max_angle: Text(rules.geometry.max_angle()),
            min_group: narrow(rules.min_group),
            may_swap: rules.may_swap,
            redeal: rules.redeal,
            pressure: rules.pressure,
            pressure_every: rules.pressure_every,
            misses_only: rules.misses_only,
            shot_limit: rules.shot_limit,
            stones: Colours(rules.stones),
            specials: Colours(rules.specials),
            visible_rows: narrow(rules.visible_rows),
            scroll_gap: narrow(rules.scroll_gap),
            goal_top_row: narrow(rules.goal_top_row),
            goal_collect: Colours(rules.goal_collect),
            random: Colours(rules.random),
            palette: Colours(rules.palette),
            deal: rules.deal,
            stone: Stone::default(),
        }
    }

    /// Converts to [`Rules`]. Fails if a dimension of the geometry is out of range.
    pub fn to_rules(&self) -> Result<Rules, Error> {
        Ok(Rules {
            geometry: Geometry::new()
                .with_row_height(self.row_height.0)?
                .with_contact(self.contact.0)?
                .with_cannon(self.cannon_shift.0, self.cannon_depth.0)?
                .with_max_angle(self.max_angle.0)?,
            min_group: widen(self.min_group),
            may_swap: self.may_swap,
            redeal: self.redeal,
            pressure: self.pressure,
            pressure_every: self.pressure_every,
            misses_only: self.misses_only,
            shot_limit: self.shot_limit,
            stones: self.stones.0,
            specials: self.specials.0,
            visible_rows: widen(self.visible_rows),
            scroll_gap: widen(self.scroll_gap),
            goal_top_row: widen(self.goal_top_row),
            goal_collect: self.goal_collect.0,
            random: self.random.0,
            palette: self.palette.0,
            deal: self.deal,
        })
    }
}
