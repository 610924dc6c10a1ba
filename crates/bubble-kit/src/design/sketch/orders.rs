//! Decides which stones and specials a sketch gets, and how many.

use std::mem::discriminant;

use bubble_core::ColourSet;

use super::knobs::Knobs;
use super::outline::Outline;
use super::stones::Sites;
use crate::design::PackSpec;
use crate::picture::{Look, Shape};
use crate::validate::fits_palette;

/// By default, covers of one shape come in at most this many kinds, since each brings its colour.
const DEFAULT_KINDS: usize = 2;
/// By default, covers or crates of one shape take one in this many bubbles.
const BUBBLES_PER_COVER: usize = 8;
/// A lower field has no room for stones unless they are asked for.
const MIN_ROWS_FOR_STONES: usize = 4;

/// Some cells to fill.
pub struct Order {
    /// The stones or specials that take turns. There are no more of them than `count`.
    pub kinds: Vec<u8>,
    pub count: usize,
    /// Whether the last cell may be left out, if it would spoil the level's symmetry.
    pub has_spare: bool,
}

/// The orders for one sketch: the spec's placements, and the defaults for what they leave out.
pub fn choose(spec: &PackSpec, outline: &Outline, sites: &Sites, knobs: &mut Knobs) -> Vec<Order> {
    let rules = &spec.rules;
    let named: ColourSet =
        spec.placements.iter().flat_map(|placement| placement.cells.iter()).collect();
    let stones = rules.stones - rules.random - named - spec.unspelled;
    let mut orders = Vec::new();
    let mut add = |kinds: Vec<u8>, count: usize, fewest: usize| {
        orders.push(Order { has_spare: count > fewest.max(kinds.len()), kinds, count })
    };

    let (captives, obstacles) = (stones & rules.goal_collect, stones - rules.goal_collect);
    add(knobs.shuffled(captives.iter()), sites.captives.len().max(captives.len()), usize::MAX);
    let pairs = if spec.grid.rows() < MIN_ROWS_FOR_STONES { 0 } else { 2 * obstacles.len() };
    add(knobs.shuffled(obstacles.iter()), sites.obstacles.len().max(pairs), sites.obstacles.len());
    for placement in &spec.placements {
        let (low, high) = (*placement.count.start(), *placement.count.end());
        let low = if low == 0 { 0 } else { low.max(placement.cells.len().min(high)) };
        add(
            knobs.shuffled(placement.cells.iter()),
            knobs.between(low as i32, high as i32) as usize,
            low,
        );
    }
    let bubbles: usize = outline.sections.iter().map(|(_, canvas)| canvas.filled().len()).sum();
    for kinds in default_specials(spec, named, knobs) {
        let count = match Look::of(rules, kinds[0]).shape {
            Shape::Ice { .. } | Shape::Armour { .. } | Shape::Crate { .. } => {
                bubbles / BUBBLES_PER_COVER
            }
            Shape::LineBlast => outline.sections.len(),
            _ => 2 * outline.sections.len(),
        };
        add(kinds, count.max(1), 1);
    }
    orders.iter_mut().for_each(|order| order.kinds.truncate(order.count));
    orders.retain(|order| !order.kinds.is_empty());
    orders
}

/// The specials that are placed without being `named`: each that the goal names, and some of each shape.
fn default_specials(spec: &PackSpec, named: ColourSet, knobs: &mut Knobs) -> Vec<Vec<u8>> {
    let rules = &spec.rules;
    let shape = |cell| discriminant(&Look::of(rules, cell).shape);
    let (mut goals, mut by_shape) = (Vec::new(), Vec::<Vec<u8>>::new());
    for (cell, special) in knobs.shuffled(
        rules.specials.iter().filter(|&(cell, _)| !(named | spec.unspelled).contains(cell)),
    ) {
        if rules.goal_collect.contains(cell) {
            goals.push(vec![cell]);
        } else if named.is_empty()
            && special.chance == 0
            && special.can_be_triggered()
            && fits_palette(rules, cell)
        {
            match by_shape.iter_mut().find(|kinds| shape(kinds[0]) == shape(cell)) {
                Some(kinds) => kinds.extend((kinds.len() < DEFAULT_KINDS).then_some(cell)),
                None => by_shape.push(vec![cell]),
            }
        }
    }
    [goals, by_shape].concat()
}
