//! Chooses the colours of a sketch.

use bubble_core::{ColourSet, Deal};

use super::knobs::Knobs;
use crate::design::{MAX_COLOURS, PackSpec};

/// Frozen Bubble's digits come first. Pictures give the letters other fills than the digits.
const DEFAULT_COLOURS: &[u8; MAX_COLOURS] = b"0123456789gklmnopqrstuvwxy";

/// Each section is painted in `count` colours of `palette`.
pub struct ColourScheme {
    pub palette: Vec<u8>,
    pub count: i32,
}

impl ColourScheme {
    /// The scheme includes the `hidden` colours, which the sketch's specials will cover.
    pub fn choose(spec: &PackSpec, hidden: ColourSet, sections: usize, knobs: &mut Knobs) -> Self {
        let rules = &spec.rules;
        let required: Vec<u8> = (hidden | rules.goal_collect)
            .iter()
            .filter(|&colour| rules.is_ordinary(colour))
            .collect();
        let others =
            available_colours(spec).into_iter().filter(|colour| !required.contains(colour));
        let mut palette: Vec<u8> =
            required.iter().copied().chain(others).take(*spec.colours.end()).collect();
        let count = choose_count(spec, palette.len(), knobs).max(required.len() as i32);
        if sections == 1 && rules.random.is_empty() && required.is_empty() {
            // With a free choice, a picture can take its natural colours.
            return Self { palette, count };
        }
        // All sections share the same colours, so that the cannon deals few that are off screen.
        knobs.rng.shuffle(&mut palette);
        palette.sort_by_key(|colour| !required.contains(colour));
        palette.truncate(count as usize);
        // Painted as one more colour, the random cells follow the level's patterns.
        palette.extend(knobs.pick(rules.random.iter()));
        Self { count: palette.len() as i32, palette }
    }
}

/// The ordinary colours that a level may have, apart from those that its specials hide.
pub fn available_colours(spec: &PackSpec) -> Vec<u8> {
    let rules = &spec.rules;
    let others: Vec<u8> = [rules.palette, spec.colour_choices]
        .iter()
        .find(|colours| !colours.is_empty())
        .map_or(DEFAULT_COLOURS.to_vec(), |colours| colours.iter().collect());
    let others = others.into_iter().filter(|&colour| !rules.goal_collect.contains(colour));
    rules.goal_collect.iter().chain(others).filter(|&colour| rules.is_ordinary(colour)).collect()
}

fn choose_count(spec: &PackSpec, available: usize, knobs: &mut Knobs) -> i32 {
    let rules = &spec.rules;
    // The game brings in every colour of such a palette, so each should have something to match.
    if !rules.palette.is_empty() && (rules.deal == Deal::Palette || !rules.random.is_empty()) {
        return available as i32;
    }
    let fewest = (*spec.colours.start()).min(MAX_COLOURS);
    // A new row of many colours takes luck to clear, so the games would differ too much in length.
    let keeps_few = rules.has_new_rows() && !knobs.is_at_its_hardest();
    let most = if keeps_few { fewest + 1 } else { available };
    knobs.scaled(fewest as i32, most.min(available) as i32)
}
