//! The read-back check: whether two levels are the same game, apart from the names of their colours.

use bubble_core::{ColourSet, Deal, Matches, Role, Rules, Special};
use serde_json::Value;

use super::WriteError;
use crate::Level;
use crate::game_file::form::{Form, distinct};
use crate::level::rules::{RULES, Rule};

/// Checks that `found`, which was read from a written file, plays as `meant` does.
pub fn levels(
    form: &Form<'_>,
    meant: &Level,
    found: &Level,
    dropped: &[String],
) -> Result<(), WriteError> {
    let (grid, found_grid) = (meant.grid(), found.grid());
    let (colours, found_colours) = (colours_in_play(meant), colours_in_play(found));
    let cells = |level: &Level, colours: &[u8]| {
        Vec::from_iter(level.iter().map(|(pos, it)| (pos, rank(colours, it))))
    };
    let shape = |level: &Level| (level.grid().cols(), super::describe_layout(level.grid()));
    if shape(meant) != shape(found) {
        let ((cols, layout), (found_cols, found_layout)) = (shape(meant), shape(found));
        return Err(WriteError::new(format!(
            "is {cols} wide and `{layout}`, but would be read back as {found_cols} wide and `{found_layout}`"
        )));
    }
    if cells(meant, &colours) != cells(found, &found_colours) {
        return Err(WriteError::new("would be read back with other cells"));
    }

    let (rules, found_rules) =
        (effective_rules(meant, &colours), effective_rules(found, &found_colours));
    let differs = |rule: &&Rule| rule.get(&rules) != rule.get(&found_rules);
    let mut differences: Vec<(&str, Value, Value)> = RULES
        .iter()
        .filter(differs)
        .map(|rule| (rule.key, rule.get(&meant.rules), rule.get(&found.rules)))
        .collect();
    if form.game.rows.is_some() && grid.rows() != found_grid.rows() {
        differences.push(("rows", grid.rows().into(), found_grid.rows().into()));
    }
    differences.retain(|(key, ..)| !dropped.iter().any(|it| it == key));
    if differences.is_empty() {
        return Ok(());
    }
    let describe =
        |(key, meant, found): &(&str, Value, Value)| format!("`{key}` {found} in place of {meant}");
    let listed = Vec::from_iter(differences.iter().map(describe)).join(", and ");
    let error = WriteError::new(format!("would be read back with {listed}"));
    Err(WriteError {
        rules: differences.into_iter().map(|(key, ..)| key.into()).collect(),
        ..error
    })
}

/// The colours that a special names.
pub fn named_by(special: Special) -> impl Iterator<Item = u8> {
    let matched = if let Matches::Colour(colour) = special.matches { Some(colour) } else { None };
    matched.into_iter().chain(special.becomes)
}

/// A special with other names for its colours.
pub fn renamed(special: Special, rename: impl Fn(u8) -> u8) -> Special {
    let matches = if let Matches::Colour(it) = special.matches {
        Matches::Colour(rename(it))
    } else {
        special.matches
    };
    Special { matches, becomes: special.becomes.map(rename), ..special }
}

/// The palette, if it affects the level.
fn palette_in_play(level: &Level) -> ColourSet {
    let rules = &level.rules;
    let is_used =
        rules.deal == Deal::Palette || level.iter().any(|(_, it)| rules.role(it) == Role::Random);
    if is_used { rules.palette_for(&level.board()) } else { ColourSet::new() }
}

/// Every colour that can occur in a game of the level, in an order that does not depend on their names.
pub fn colours_in_play(level: &Level) -> Vec<u8> {
    let rules = &level.rules;
    let mut shots = Vec::from_iter(rules.specials.iter().filter(|(_, special)| special.chance > 0));
    shots.sort_by_cached_key(|&(_, special)| format!("{:?}", renamed(special, |_| 0)));
    let mut palette = Vec::from_iter(palette_in_play(level).iter());
    palette.sort_by_key(|&colour| rules.goal_collect.contains(colour));
    let seen = distinct(
        level.iter().map(|(_, colour)| colour).chain(shots.into_iter().map(|(colour, _)| colour)),
    );
    let named = seen
        .iter()
        .flat_map(|&colour| rules.layers(colour))
        .flat_map(|(_, special)| named_by(special));
    distinct(seen.iter().copied().chain(named).chain(palette))
}

fn rank(colours: &[u8], colour: u8) -> u8 {
    colours.iter().position(|&other| other == colour).map_or(u8::MAX, |index| index as u8)
}

/// The level's rules, with each colour named by its rank in `colours`, and with defaults for the rules
/// that cannot affect the level.
fn effective_rules(level: &Level, colours: &[u8]) -> Rules {
    let (own, default) = (&level.rules, Rules::default());
    let mut rules = *own;
    rules.palette = palette_in_play(level);
    for rule in &RULES {
        if let Some(set) = rule.colours_mut(&mut rules) {
            *set =
                set.iter().filter(|it| colours.contains(it)).map(|it| rank(colours, it)).collect();
        }
    }
    // A goal for a colour that is not in play is still a goal, and differs from having none.
    if rules.goal_collect.is_empty() && !own.goal_collect.is_empty() {
        rules.goal_collect.insert(u8::MAX);
    }
    rules.specials = default.specials;
    for (colour, special) in own.specials.iter().filter(|(colour, _)| colours.contains(colour)) {
        let special = renamed(special, |it| rank(colours, it));
        rules
            .specials
            .define(rank(colours, colour), special)
            .expect("part of a valid table is valid");
    }
    if !own.has_pressure() {
        (rules.pressure, rules.pressure_every, rules.misses_only) =
            (default.pressure, 0, default.misses_only);
    }
    if own.visible_rows == 0 {
        rules.scroll_gap = default.scroll_gap;
    }
    rules
}
