//! The bots' evaluation of a position: the work left, plus the risk of losing. Lower is better.
//!
//! The weights were tuned on generated levels.

use bubble_core::{Blast, Matches};

use super::bits::Bits;
use super::goal::Obstacles;
use super::position::Position;
use super::simulator::Simulator;

pub const WON: i32 = -350;
pub const LOST: i32 = 100_000;

const BUBBLE: i32 = 40;
const GROUP: i32 = 60;
/// A bubble with no neighbour of its colour takes a second shot.
const SINGLE: i32 = 75;
/// Pinned bubbles cannot be dropped, so they count a second time.
const PINNED_RUN: i32 = 80;
const PINNED_SINGLE: i32 = 110;
/// The weights of a goal's [`Obstacles`]. The rest of the board still counts, because large drops
/// are the quickest way to most goals.
const GOAL_BUBBLE: i32 = 250;
const GOAL_LAYER: i32 = 80;
/// Each row above the screen cancels [`LOWEST_ROW`], since a low bubble stops the scrolling.
const HIDDEN_ROW: i32 = -LOWEST_ROW;

/// Each time that a special must still be triggered, if it is a cover or just in the way.
/// Blasts and wildcards cost nothing, so that a bot spends them only for what they remove.
const LAYER: i32 = 120;
/// A [bare](Simulator::bare) special first needs a group built next to it.
const BARE: i32 = 30;

/// This weight is divided by the square of the free space under the bubbles, in eighths of a row.
const CROWDING: i32 = 15_000;
/// While there is room, a stray bubble is best hung low, where more shots can cut it off.
const LOWEST_ROW: i32 = -40;

/// Evaluates `position`, which is `None` for a lost game.
pub fn score<B: Bits>(simulator: &Simulator<B>, position: Option<Position<B>>) -> i32 {
    match position {
        None => LOST,
        Some(position) if simulator.is_won(&position) => WON,
        Some(position) => work(simulator, &position) + danger(simulator, &position),
    }
}

/// Estimates the work that is left to win.
pub fn work<B: Bits>(simulator: &Simulator<B>, position: &Position<B>) -> i32 {
    if !simulator.has_specials() {
        return work_on_colours(simulator, position);
    }
    let (uncovered, layers) = uncover(simulator, position);
    work_on_colours(simulator, &uncovered)
        + LAYER * layers
        + BARE * simulator.bare(position).count()
}

/// Returns `position` with each cover replaced by the colour that it hides, and the number of
/// [layers](LAYER) that are left to remove.
pub fn uncover<B: Bits>(simulator: &Simulator<B>, position: &Position<B>) -> (Position<B>, i32) {
    let (mut uncovered, mut layers) = (*position, 0);
    for it in &simulator.kinds.specials {
        let is_tool = it.special.blast != Blast::Nothing || it.special.matches == Matches::Any;
        if is_tool && it.beneath.is_none() {
            continue;
        }
        let cells = position.of_kind(it.kind);
        if cells != B::EMPTY {
            layers += it.layers * cells.count();
            it.beneath.inspect(|&kind| uncovered.replace(cells, kind));
        }
    }
    (uncovered, layers)
}

fn work_on_colours<B: Bits>(simulator: &Simulator<B>, position: &Position<B>) -> i32 {
    let links = position.links(simulator.tables.numbering);
    let singles = simulator.singles(&links);
    let for_goal = simulator.goal.as_ref().map_or(0, |goal| {
        let Obstacles { bubbles, layers } = goal.obstacles(simulator.tables, position);
        GOAL_BUBBLE * bubbles + GOAL_LAYER * layers
    });
    BUBBLE * position.coloured.count()
        + GROUP * links.groups()
        + SINGLE * singles.count()
        + PINNED_RUN * simulator.pinned_runs(&links).count()
        + PINNED_SINGLE * (singles & simulator.pinned).count()
        + HIDDEN_ROW * simulator.screen(position).start as i32
        + for_goal
}

fn danger<B: Bits>(simulator: &Simulator<B>, position: &Position<B>) -> i32 {
    let lowest_row = simulator.tables.lowest_row(position.bubbles) as i32;
    // The shots until the pressure comes count as part of a row.
    let period = simulator.rules.pressure_every.into();
    let grace = (8 * u64::from(position.shots_until_pressure)).checked_div(period).unwrap_or(8);
    let room = 8 * (position.rows as i32 - lowest_row) + grace as i32 - 4;
    CROWDING / (room * room) + LOWEST_ROW * lowest_row
}
