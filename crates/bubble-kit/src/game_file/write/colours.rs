//! Gives each of a level's colours one of the game's cells that behaves in the same way.

use std::collections::BTreeMap;

use bubble_core::{ColourSet, Role, Rules, Specials};

use super::compare::{colours_in_play, named_by, renamed};
use super::{Job, Log, WriteError};
use crate::game_file::form::{Form, distinct};
use crate::game_file::read::{Origin, describe_token};
use crate::level::colour;

/// The game's cell for each of a level's colours.
pub struct Assignment {
    pub cells: BTreeMap<u8, u8>,
    /// The level's value `colours`.
    pub count: usize,
}

struct Assigner<'a> {
    level: &'a Rules,
    game: &'a Rules,
    /// The cells that an ordinary colour may take.
    ordinary: Vec<u8>,
    cells: BTreeMap<u8, u8>,
}

/// `by_use` has the cells that the game's tokens mean, the commonest first.
pub fn assign(
    form: &Form<'_>,
    job: &Job<'_>,
    by_use: &[u8],
    dropped: &[String],
    log: &mut Log,
) -> Result<Assignment, WriteError> {
    let (level, rules, is_own) =
        (job.level, &without(job.level.rules, dropped), job.new_number.is_none());
    let mut colours = colours_in_play(level);
    // A special goes first, because it settles the colours that it names.
    colours.sort_by_key(|&it| (!rules.specials.contains(it), it));
    let used = colours
        .iter()
        .filter(|&&it| rules.is_ordinary(it) && (!is_own || rules.palette.is_empty()));
    let count = distinct(used.copied().chain(rules.palette.iter()))
        .len()
        .clamp(1, form.palette.len().max(1));
    let palette =
        &form.palette[..if form.has_value("colours") { count } else { form.palette.len() }];

    // A colour wishes for the cell of the token that it was read from, or else for its own.
    let tokens = Origin::of(level).unwrap_or_default().tokens;
    let wish = |it: u8| {
        tokens.get(&colour::spell(it)).and_then(|token| *form.tokens.get(token)?).unwrap_or(it)
    };
    let mut ordinary = if palette.is_empty() { by_use.to_vec() } else { palette.to_vec() };
    // A token outside the palette may be a bomb that the game file does not describe. Only a level of
    // the game's own may keep one.
    let kept = colours.iter().map(|&it| wish(it)).filter(|cell| is_own && by_use.contains(cell));
    ordinary.extend(kept);
    let cells = distinct(
        ordinary.iter().chain(by_use).copied().chain(form.rules.specials.colours().iter()),
    );
    let mut assigner =
        Assigner { level: rules, game: &form.rules, ordinary, cells: BTreeMap::new() };

    let on_board = distinct(level.iter().map(|(_, it)| it));
    let has_token = |it: u8, cell: u8| !on_board.contains(&it) || by_use.contains(&cell);
    for group in colours.chunk_by(|a, b| rules.specials.contains(*a) == rules.specials.contains(*b))
    {
        // A cell with another goal is the last resort, which the read-back check then reports.
        for keeps_goal in [true, false] {
            for &it in group.iter().filter(|&&it| has_token(it, wish(it))) {
                assigner.bind(it, wish(it), keeps_goal);
            }
            for &it in group.iter() {
                _ = cells
                    .iter()
                    .any(|&cell| has_token(it, cell) && assigner.bind(it, cell, keeps_goal));
            }
        }
    }
    for &it in &on_board {
        let (spelled, (kind, rule)) = (colour::spell(it), describe(rules, it));
        let cell = assigner.cells.get(&it);
        let Some((token, _)) =
            form.tokens.iter().find(|(_, other)| cell.is_some() && other.as_ref() == cell)
        else {
            let error = WriteError::new(format!(
                "has the {kind} `{spelled}`, and the game has no such token that is still free"
            ));
            return Err(WriteError {
                rules: Vec::from_iter((!rule.is_empty()).then(|| rule.into())),
                ..error
            });
        };
        if cell != Some(&wish(it)) {
            log.notes.insert(format!(
                "the pack's {kind} {spelled} is written as {}",
                describe_token(token)
            ));
        }
    }
    Ok(Assignment { cells: assigner.cells, count })
}

/// The rules with the colours of each dropped role made ordinary.
fn without(mut rules: Rules, dropped: &[String]) -> Rules {
    for key in dropped {
        match &**key {
            "stones" => rules.stones = ColourSet::new(),
            "random" => rules.random = ColourSet::new(),
            "specials" => rules.specials = Specials::default(),
            _ => {}
        }
    }
    rules
}

/// What a colour is called, and the key of the rule that makes it so.
fn describe(rules: &Rules, colour: u8) -> (&'static str, &'static str) {
    match rules.role(colour) {
        Role::Ordinary => ("colour", ""),
        Role::Stone => ("stone", "stones"),
        Role::Random => ("random cell", "random"),
        Role::Special(_) => ("special", "specials"),
    }
}

impl Assigner<'_> {
    /// Gives `cell` to `colour`, and does the same for the colours that they name. If that is not possible,
    /// it changes nothing and returns false.
    fn bind(&mut self, colour: u8, cell: u8, keeps_goal: bool) -> bool {
        if let Some(&earlier) = self.cells.get(&colour) {
            return earlier == cell;
        }
        let has_same_goal =
            self.level.goal_collect.contains(colour) == self.game.goal_collect.contains(cell);
        if self.cells.values().any(|&taken| taken == cell) || keeps_goal && !has_same_goal {
            return false;
        }
        let before = self.cells.clone();
        self.cells.insert(colour, cell);

        let fits = match (self.level.role(colour), self.game.role(cell)) {
            (Role::Ordinary, Role::Ordinary) => self.ordinary.contains(&cell),
            (Role::Special(own), Role::Special(games)) => {
                renamed(own, |_| 0) == renamed(games, |_| 0)
                    && named_by(own).zip(named_by(games)).all(|(a, b)| self.bind(a, b, keeps_goal))
            }
            (own, games) => own == games,
        };
        if !fits {
            self.cells = before;
        }
        fits
    }
}
