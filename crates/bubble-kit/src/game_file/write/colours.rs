//! Gives each of a level's colours one of the game's cells that behaves in the same way.

use std::collections::BTreeMap;

use bubble_core::{ColourSet, Role, Rules, Specials};

use super::compare::{colours_in_play, named_by, renamed};
use super::{Job, Log, WriteError};
use crate::game_file::form::{Form, distinct};
use crate::game_file::scanned_file::{Origin, describe_token};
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
    let (level, is_own) = (job.level, job.new_number.is_none());
    let rules = &without(level.rules, dropped);
    let mut colours = colours_in_play(level);
    colours.sort_unstable();
    let (specials, others): (Vec<u8>, Vec<u8>) =
        colours.iter().partition(|&&it| rules.specials.contains(it));
    let has_own_count = is_own && !rules.palette.is_empty();
    let ordinary = others.iter().copied().filter(|&it| rules.is_ordinary(it) && !has_own_count);
    let count = (rules.palette | ordinary.collect()).len().clamp(1, form.palette.len().max(1));
    let spare = if form.has_value("colours") && !is_own { &form.palette[count..] } else { &[] };

    // A colour wishes for the cell of the token that it was read from, or else for its own.
    let tokens = Origin::of(level).unwrap_or_default().tokens;
    let wish = |it: u8| {
        tokens.get(&colour::spell(it)).and_then(|token| *form.tokens.get(token)?).unwrap_or(it)
    };
    // A token outside the palette may be a bomb that the game file does not describe. Only a level of
    // the game's own may keep one.
    let mut ordinary = if form.palette.is_empty() { by_use } else { &form.palette }.to_vec();
    ordinary
        .extend(others.iter().map(|&it| wish(it)).filter(|cell| is_own && by_use.contains(cell)));
    let cells = distinct(
        ordinary.iter().chain(by_use).copied().chain(form.rules.specials.colours().iter()),
    );
    let on_board: ColourSet = level.iter().map(|(_, it)| it).collect();
    let mut assigner =
        Assigner { level: rules, game: &form.rules, ordinary, cells: BTreeMap::new() };
    // The specials go first, because they settle the colours that they name. A cell with another goal is
    // the last resort, which the read-back check then reports.
    for (group, keeps_goal) in
        [(&specials, true), (&specials, false), (&others, true), (&others, false)]
    {
        let wishes =
            group.iter().map(|&it| (it, wish(it))).filter(|(_, cell)| !spare.contains(cell));
        let pairs = group.iter().flat_map(|&it| cells.iter().map(move |&cell| (it, cell)));
        for (it, cell) in wishes
            .chain(pairs)
            .filter(|(it, cell)| !on_board.contains(*it) || by_use.contains(cell))
        {
            assigner.bind(it, cell, keeps_goal);
        }
    }

    for it in on_board.iter() {
        let (spelled, (kind, rule)) = (colour::spell(it), describe(rules, it));
        let cell = assigner.cells.get(&it).copied();
        let Some((token, _)) =
            form.tokens.iter().find(|&(_, &other)| cell.is_some() && other == cell)
        else {
            let error = WriteError::new(format!(
                "has the {kind} `{spelled}`, and the game has no such token that is still free"
            ));
            return Err(WriteError { rules: Vec::from_iter(rule.map(String::from)), ..error });
        };
        if cell != Some(wish(it)) {
            log.notes.insert(format!(
                "the pack's {kind} {spelled} is written as {}",
                describe_token(token)
            ));
        }
    }
    // A special or a goal may need a colour that comes later in the palette.
    let last_spare = spare.iter().rposition(|cell| assigner.cells.values().any(|it| it == cell));
    Ok(Assignment { cells: assigner.cells, count: count + last_spare.map_or(0, |index| index + 1) })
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
fn describe(rules: &Rules, colour: u8) -> (&'static str, Option<&'static str>) {
    match rules.role(colour) {
        Role::Ordinary => ("colour", None),
        Role::Stone => ("stone", Some("stones")),
        Role::Random => ("random cell", Some("random")),
        Role::Special(_) => ("special", Some("specials")),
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
