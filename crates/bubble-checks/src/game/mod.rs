//! A whole game against the oracle's, under every choice of rules.

pub(crate) mod rules;
mod turn;

use arbitrary::{Arbitrary, Result, Unstructured};
use bubble_core::{Error, Remaining, Rules, Status};
use bubble_oracle as oracle;

use crate::fields::{Game, Start, cell_of};
use crate::{assert_same, flight, saves};

/// Colours of the starting boards, and some that need escaping as text.
const COLOURS: [u8; 8] = *b"azm.-\\\0\xff";

/// The rules, a start, and the player's actions, three bytes each.
#[derive(Debug)]
pub struct Play {
    rules: Rules,
    /// What an edit may change the rules to.
    other_rules: Rules,
    seed: u64,
    start: Start,
    actions: Vec<[u8; 3]>,
}

impl Arbitrary<'_> for Play {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        let (mut rules, mut other_rules) = (rules::arbitrary(input)?, rules::arbitrary(input)?);
        let (is_custom, measures): (bool, _) = input.arbitrary()?;
        rules.geometry = flight::measures(is_custom.then_some(measures)).1;
        other_rules.geometry = rules.geometry;
        let (seed, start) = input.arbitrary()?;
        let actions = input.bytes(input.len().min(120))?.as_chunks().0.to_vec();
        Ok(Self { rules, other_rules, seed, start, actions })
    }
}

/// What came about in a game, so that a test can tell that its games are varied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Event {
    Pop,
    Drop,
    Trigger,
    ChainReaction,
    Replacement,
    ReplacementDrops,
    SpecialShot,
    Ceiling,
    NewRow,
    Win,
    Loss,
    OutOfShots,
    NothingToDeal,
    GoalMet,
    ScrollDown,
    ScrollUp,
    Revival,
    DamagedSaveLoaded,
}

/// After each action the game is the oracle's, and it can be saved and loaded.
pub fn check(play: &Play) -> Vec<Event> {
    let Start(field) = &play.start;
    let mut expected = oracle::Game::new(field.clone(), rules::for_oracle(&play.rules), play.seed);
    let mut game = Game::new(crate::board(field), play.rules, play.seed);
    let mut cannon = game.cannon();
    let mut events = Vec::new();

    assert_same_game(&expected, &game);
    for &[action, a, b] in &play.actions {
        let is_over = game.status() != Status::Playing;
        let playing = if is_over { Err(Error::GameOver) } else { Ok(()) };
        match action % 20 {
            0 => {
                let allowed = if game.rules().may_swap { Ok(()) } else { Err(Error::NotAllowed) };
                assert_eq!(game.swap(), playing.and(allowed));
                expected.waiting.rotate_left(usize::from(playing.and(allowed).is_ok()));
            }
            1 => {
                let colour = COLOURS[usize::from(a) % COLOURS.len()];
                assert_eq!(game.load(colour), playing);
                if !is_over {
                    expected.waiting[0] = colour;
                }
            }
            2 => game = saves::round_trip(&game),
            3 => events.extend(saves::damage(&game, a, b).then_some(Event::DamagedSaveLoaded)),
            4 | 5 => {
                edit(play, &mut expected, &mut game, action / 20, [a, b]);
                // New rules or a new field may change the height of the screen.
                if play.rules.visible_rows > 0 || play.other_rules.visible_rows > 0 {
                    cannon = game.cannon();
                }
                let is_revived = is_over && game.status() == Status::Playing;
                events.extend(is_revived.then_some(Event::Revival));
            }
            kind => {
                // A few of these angles are past the cannon's reach.
                let degrees = f64::from(i16::from_be_bytes([a, b])) / 384.0;
                let in_range = if degrees.abs() > 84.0 { Err(Error::OutOfRange) } else { Ok(()) };
                let is_bomb = kind == 6;
                let before = game.clone();
                let turn = if is_bomb {
                    game.fire_with(degrees, |_, shot| turn::blast(shot))
                } else {
                    game.fire(degrees)
                };
                assert_eq!(turn.as_ref().map(drop).map_err(|&error| error), playing.and(in_range));
                if let Ok(turn) = turn {
                    assert_eq!(turn.status(), game.status());
                    turn::check_flight(&expected, &before, degrees, &turn);
                    events.extend(turn::check(&mut expected, [&before, &game], &turn, is_bomb));
                }
            }
        }
        assert_same_game(&expected, &game);
        assert_eq!(game.cannon(), cannon);
    }
    saves::round_trip(&game);
    events
}

/// Makes the same change to both games.
fn edit(play: &Play, expected: &mut oracle::Game, game: &mut Game, kind: u8, cell: [u8; 2]) {
    let mut field = expected.field.clone();
    let mut rules = *game.rules();
    let colour = Some(COLOURS[usize::from(cell[0]) % COLOURS.len()]);
    let has_room = !field.has_overflowed();
    match kind % 8 {
        0 => rules = play.other_rules,
        1 => rules.shot_limit = Some(game.shots() + 5),
        2 => field = play.start.0.clone(),
        3 => field.set(cell_of(&field, cell), colour),
        4 => field.row(field.rows()).for_each(|cell| field.set(cell, None)),
        5 if has_room && field.rows() > 1 => field.lose_row(),
        6 if has_room => {
            field.shift_down();
            field.row(0).for_each(|cell| field.set(cell, colour));
        }
        _ => field.group(cell_of(&field, cell)).into_iter().for_each(|cell| field.set(cell, None)),
    }
    game.edit(|board, game_rules| {
        *board = crate::board(&field);
        for cell in field.row(field.rows()) {
            if let Some(colour) = field.get(cell) {
                board.place(crate::pos(cell), colour).unwrap();
            }
        }
        *game_rules = rules;
    });
    expected.edit(field, rules::for_oracle(&rules));
}

fn assert_same_game(expected: &oracle::Game, game: &Game) {
    assert_same(&expected.field, game.board());
    let (status, waiting) = match (expected.is_won(), expected.is_lost()) {
        (true, _) => (Status::Won, [None; 2]),
        (_, true) => (Status::Lost, [None; 2]),
        _ => (Status::Playing, expected.waiting.map(Some)),
    };
    assert_eq!((game.status(), [game.loaded(), game.next()]), (status, waiting), "{expected:?}");
    assert_eq!((game.shots(), game.ceiling()), (expected.shots, expected.ceiling));
    assert_eq!(game.loss().is_some(), expected.is_lost());
    let Remaining { to_clear, to_open, to_collect, .. } = game.remaining();
    assert_eq!([to_clear, to_open, to_collect], expected.remaining());
    assert_eq!(game.screen_rows(), expected.screen_rows(), "{expected:?}");
    let mut visible = expected.field.bubbles();
    visible.retain(|&(row, _)| row >= game.screen_rows().start);
    assert_eq!(crate::cells(game.visible_bubbles().map(|bubble| bubble.pos)), visible);

    let oracle::Rules { pressure_every, shot_limit, .. } = expected.rules;
    let is_due =
        |more: &u32| expected.has_pressure() && expected.counted_shots + more >= pressure_every;
    assert_eq!(game.shots_until_pressure(), (1..10).find(is_due));
    let shots_left = shot_limit.map(|limit| (expected.shots..limit).count() as u32);
    assert_eq!(game.shots_left(), shots_left);
}
