//! Facts about a level that Design displays: its picture, its problems and its colours.

use std::collections::BTreeSet;

use bubble_core::{ColourSet, Pos};
use bubble_kit::Level;
use bubble_kit::level::{colour, rules};
use bubble_kit::picture;
use bubble_kit::validate::{Flaw, flaws};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::brushes::{brush_colours, cells_of};
use crate::level::parse;
use crate::picture::{Look, Picture};
use crate::{Js, to_js};

/// Counts of a level's contents, and any reason why it is invalid.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LevelSummary {
    /// The cells that are not empty.
    cells: usize,
    /// Those that count as bubbles, as in `render`.
    bubbles: usize,
    /// The number of colours that a game can start with.
    colours: usize,
    floating: usize,
    /// Whether a game has a colour to deal.
    is_playable: bool,
    /// Why `validate` would refuse the level, as words that can follow "the level has".
    pub fault: Option<String>,
    /// Where in the page that fault is fixed, unless the board shows it.
    advice: Option<&'static str>,
}

impl LevelSummary {
    pub fn of(level: &Level) -> Self {
        let cells = level.iter().count();
        let looks = level.iter().map(|(_, cell)| picture::Look::of(&level.rules, cell));
        let bubbles = looks.filter(|look| look.is_bubble()).count();
        let has_random_cells = !(cells_of(level) & level.rules.random).is_empty();
        let mut colours: ColourSet = level.colours().into_iter().collect();
        if has_random_cells {
            colours = colours | level.rules.palette;
        }
        let colours = colours.len();
        let flaws = flaws(level);
        let floating = flaws.iter().find(|flaw| matches!(flaw, Flaw::Floating(_)));
        let floating = floating.map_or(0, |flaw| flaw.cells().len());
        let is_playable = !flaws
            .iter()
            .any(|flaw| matches!(flaw, Flaw::NoBubble | Flaw::OnlyStones | Flaw::NoPalette));
        let fault = flaws.first().map(Flaw::summary);
        let advice = flaws.first().and_then(|flaw| match flaw {
            Flaw::NoBubble | Flaw::OnlyStones => Some("Paint some bubbles."),
            Flaw::NoPalette => Some("Choose some under Palette."),
            Flaw::GoalMet => Some("See Goal, in the rules."),
            _ => None,
        });
        Self { cells, bubbles, colours, floating, is_playable, fault, advice }
    }
}

/// A colour that the user can add to a rule's set of colours, or remove from it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ColourChoice {
    colour: u8,
    spelled: String,
    look: Look,
    is_chosen: bool,
}

/// The level's board, with a ring around each bubble that makes it invalid.
#[wasm_bindgen(js_name = pictureOf)]
pub fn picture_of(level: &str) -> Js<Picture> {
    let level = parse(level)?;
    let flawed: BTreeSet<Pos> = flaws(&level).iter().flat_map(Flaw::cells).copied().collect();
    let floating = level.board().floating();
    let look = |pos| match level.get(pos) {
        _ if floating.contains(pos) => Look::Floating,
        _ if flawed.contains(&pos) => Look::Blocked,
        colour => colour.map_or(Look::Plain, |colour| Look::of(&level.rules, colour)),
    };
    to_js(Picture::new(&level, None, |pos| (look(pos), None)))
}

/// Counts and validates a level. This is quick, because it plays no games.
#[wasm_bindgen(js_name = summaryOf)]
pub fn summary_of(level: &str) -> Js<LevelSummary> {
    to_js(LevelSummary::of(&parse(level)?))
}

/// The colours on offer for the rule `key`: those that it has now, and those that would make sense.
#[wasm_bindgen(js_name = colourChoices)]
pub fn colour_choices(level: &str, key: &str) -> Result<Vec<Ts<ColourChoice>>, JsError> {
    let level = parse(level)?;
    let rule = rules::find(key).and_then(|rule| rule.colours_mut(&mut { level.rules }).copied());
    let chosen = rule.ok_or_else(|| JsError::new("not a rule that holds colours"))?;
    let offered: ColourSet = match key {
        "palette" => brush_colours(&level, &[]).into_iter().collect(),
        "goal_collect" => {
            (cells_of(&level) | level.colours().into_iter().collect()) - level.rules.random
        }
        _ => level.colours().into_iter().collect(),
    };
    let choice = |colour| ColourChoice {
        colour,
        spelled: colour::spell(colour),
        look: Look::of(&level.rules, colour),
        is_chosen: chosen.contains(colour),
    };
    (offered | chosen).iter().map(choice).map(to_js).collect()
}
