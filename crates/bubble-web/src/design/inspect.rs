//! What Design shows of a level.

use std::collections::BTreeSet;

use bubble_core::Pos;
use bubble_kit::Level;
use bubble_kit::level::{colour, frozen_bubble_file};
use bubble_kit::picture::Paint;
use bubble_kit::validate::{Flaw, flaws};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::level::parse;
use crate::picture::{Look, Picture};
use crate::{Js, to_js};

/// A palette is filled up from these, to as many.
const USUAL_COLOURS: &[u8] = b"01234567";

/// What is on a level's board, and what keeps it from being shipped.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Census {
    bubbles: usize,
    /// Stones are left out.
    colours: usize,
    floating: usize,
    /// Whether a game has a colour to deal.
    is_playable: bool,
    /// Why `validate` would refuse it, in words that can follow "it has".
    pub fault: Option<String>,
    /// Why a Frozen Bubble file cannot hold it, in words that can follow "it".
    misfit: Option<&'static str>,
}

impl Census {
    pub fn of(level: Level) -> Self {
        let bubbles = level.iter().count();
        let colours = level.colours().len();
        let flaws = flaws(&level);
        let floating = flaws.iter().find(|flaw| matches!(flaw, Flaw::Floating(_)));
        let floating = floating.map_or(0, |flaw| flaw.cells().len());
        let is_playable = !flaws
            .iter()
            .any(|flaw| matches!(flaw, Flaw::NoBubble | Flaw::OnlyStones | Flaw::NoPalette));
        let fault = flaws.first().map(Flaw::summary);
        let misfit = frozen_bubble_file(&[level]).err().map(|misfit| misfit.reason);
        Self { bubbles, colours, floating, is_playable, fault, misfit }
    }
}

/// A colour that is a stone, or could be made one.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StoneChoice {
    colour: u8,
    spelled: String,
    is_stone: bool,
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
        Some(colour) if level.rules.is_stone(colour) => Look::Stone,
        _ => Look::Plain,
    };
    to_js(Picture::new(&level, None, |pos| (look(pos), None)))
}

/// It takes no search.
#[wasm_bindgen(js_name = censusOf)]
pub fn census_of(level: &str) -> Js<Census> {
    to_js(Census::of(parse(level)?))
}

/// The level's colours and its stones.
#[wasm_bindgen(js_name = stoneChoices)]
pub fn stone_choices(level: &str) -> Result<Vec<Ts<StoneChoice>>, JsError> {
    let level = parse(level)?;
    let mut colours: Vec<u8> = level.rules.stones.iter().chain(level.colours()).collect();
    colours.sort_unstable();
    let choice = |colour| StoneChoice {
        colour,
        spelled: colour::spell(colour),
        is_stone: level.rules.is_stone(colour),
    };
    colours.into_iter().map(choice).map(to_js).collect()
}

/// The colours to paint with: the level's own, then those of the levels `nearby`, then the usual
/// ones. None is added that looks like another.
#[wasm_bindgen]
pub fn palette(level: &str, nearby: Vec<String>) -> Result<Vec<u8>, JsError> {
    let level = parse(level)?;
    let nearby = nearby.iter().map(|other| parse(other)).collect::<Result<Vec<_>, _>>()?;
    let mut palette = level.colours();
    for colour in nearby.iter().flat_map(Level::colours).chain(USUAL_COLOURS.iter().copied()) {
        let is_new = palette.iter().all(|&other| Paint::of(other).rgb != Paint::of(colour).rgb);
        if is_new && !level.rules.is_stone(colour) && palette.len() < USUAL_COLOURS.len() {
            palette.push(colour);
        }
    }
    palette.sort_unstable();
    Ok(palette)
}
