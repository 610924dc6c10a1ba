//! Turns one table into a level, and looks for signs that it was not read as it was meant.

use std::collections::BTreeSet;

use bubble_core::{Grid, Pos};

use super::palette::set_colour_rules;
use super::{Options, Token};
use crate::Level;
use crate::diagnostic::{Diagnostic, Source};
use crate::read::foreign::{Table, is_often_empty};
use crate::read::json::{self, Member};
use crate::validate::{Flaw, flaws};
use crate::wording::excerpt;

/// A level with this many bubbles, all of one colour, is probably not meant that way.
const MANY_BUBBLES: usize = 10;

/// The level that a table holds, and its tokens. Each colour is its token's index.
pub fn to_level(table: &Table<'_>, field: Grid, options: &Options) -> (Level, Vec<Token>) {
    let mut tokens: Vec<Token> = Vec::new();
    let mut level = Level::empty(field).expect("a table's field fits a level");
    for (row, written) in table.rows.iter().enumerate() {
        for (col, text) in written.tokens().enumerate() {
            let index = tokens.iter().position(|token| token.text == text).unwrap_or_else(|| {
                let colour = (!options.is_empty(text)).then_some(tokens.len() as u8);
                tokens.push(Token { text: text.into(), colour, count: 0 });
                tokens.len() - 1
            });
            tokens[index].count += 1;
            if let Some(colour) = tokens[index].colour {
                level.set(Pos::new(row, col), Some(colour)).expect("the field holds every bubble");
            }
        }
    }
    // A grid says nothing about pressure.
    level.rules.pressure_every = 0;
    level.rules.shot_limit = table.shot_limit.map(|(shots, _)| shots).filter(|&shots| shots > 0);
    let colour =
        |text: &str| tokens.iter().find(|it| it.text == text).map_or(Some(u8::MAX), |it| it.colour);
    set_colour_rules(&mut level.rules, options, colour);

    let mut seen = BTreeSet::new();
    for member in table.members.iter().filter(|member| seen.insert(&member.name)) {
        match key_in_pack(member) {
            Some(key) => level.user_keys.0.push((key, member.value.into())),
            None => level.name = json::string(member.value).map(String::from),
        }
    }
    (level, tokens)
}

/// The key under which a pack's level keeps a member of a game's JSON, or `None` for the level's name.
/// A key that means something in a pack gets a prefix.
pub fn key_in_pack(member: &Member<'_>) -> Option<String> {
    match &*member.name {
        "name" if json::string(member.value).is_some() => None,
        name if ["name", "rules", "board"].contains(&name.trim_start_matches("game_")) => {
            Some(format!("game_{name}"))
        }
        name => Some(name.into()),
    }
}

/// The signs that a level from [`to_level`] is not what its file meant.
pub fn warnings(
    source: &Source<'_>,
    table: &Table<'_>,
    level: &Level,
    tokens: &[Token],
    options: &Options,
) -> Vec<Diagnostic> {
    let top = table.rows[0].text;
    let place_of = |token: &Token| {
        let mut cells = table.rows.iter().flat_map(|row| &row.cells);
        cells.find(|cell| cell.token == token.text).map_or(top, |cell| cell.written)
    };
    let is_ordinary =
        |token: &&Token| token.colour.is_some_and(|colour| level.rules.is_ordinary(colour));
    let colours: Vec<&Token> = tokens.iter().filter(is_ordinary).collect();
    let do_most_repeat =
        2 * colours.iter().filter(|token| token.count > 1).count() >= colours.len();

    let mut found = Vec::new();
    for (index, token) in colours.iter().enumerate() {
        let (name, is_name) = (excerpt(&token.text), token.text.chars().nth(1).is_some());
        let twin = colours[..index]
            .iter()
            .find(|other| is_name && other.text.eq_ignore_ascii_case(&token.text));
        let (cause, help) = if is_often_empty(&token.text) {
            (
                format!("`{name}` is read as a colour"),
                format!("if it is an empty cell, pass `--empty {name}`"),
            )
        } else if let Some(twin) = twin {
            (
                format!("`{}` and `{name}` are read as two colours", excerpt(&twin.text)),
                "if they are one, spell them alike".into(),
            )
        } else if is_name && token.count == 1 && do_most_repeat && colours.len() > 2 {
            (
                format!("`{name}` occurs only once, and is read as a colour of its own"),
                "check its spelling".into(),
            )
        } else if colours.len() == 1 && token.count >= MANY_BUBBLES && level.rules.random.is_empty()
        {
            (
                format!("all {} bubbles have one colour", token.count),
                format!("if `{name}` means a random colour, pass `--random {name}`"),
            )
        } else {
            continue;
        };
        found.push(source.warning(place_of(token), cause, help));
    }

    // The other flaws depend on rules that flags may yet change.
    let is_final = |flaw: &Flaw| {
        matches!(flaw, Flaw::NoBubble | Flaw::OnlyStones | Flaw::Floating(_) | Flaw::NoPalette)
    };
    found.extend(flaws(level).into_iter().filter(is_final).map(|flaw| {
        let place =
            flaw.cells().first().map_or(top, |pos| table.rows[pos.row].cells[pos.col].written);
        source.warning(place, &flaw, flaw.help())
    }));
    if let (Some(key), None) = (&options.shot_limit_from, table.shot_limit) {
        let cause =
            format!("no `{}` was found for this level, so it has no shot limit", excerpt(key));
        found.push(source.warning(
            top,
            cause,
            "`--shot-limit-from` names a JSON key, or the start of a line",
        ));
    }
    let mut seen = BTreeSet::new();
    found.extend(table.members.iter().filter(|member| !seen.insert(&member.name)).map(|member| {
        let cause = format!(
            "this `{}` is left out, because there is another nearer to the grid",
            excerpt(&member.name)
        );
        source.warning(member.key, cause, "rename one of the two to keep both")
    }));
    found
}
