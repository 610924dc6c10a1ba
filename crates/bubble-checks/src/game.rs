//! A whole game against the oracle's, under every choice of rules.

use arbitrary::{Arbitrary, Result, Unstructured};
use bubble_core::{Bubble, Error, Point, Pressure, Rules, Status, Turn};
use bubble_oracle as oracle;

use crate::fields::Start;
use crate::moves::{oracle_waves, sorted_waves};
use crate::{assert_same, cell, flight, saves};

/// A game on a board that holds any [`Start`].
pub(crate) type Game = bubble_core::Game<12, 10>;

/// Colours of the starting boards, and some that need escaping as text.
const COLOURS: [u8; 8] = *b"azm.-\\\0\xff";

/// The rules, a start, and the player's actions, three bytes each.
#[derive(Debug)]
pub struct Play {
    rules: Rules,
    seed: u64,
    start: Start,
    actions: Vec<[u8; 3]>,
}

impl Arbitrary<'_> for Play {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        let mut rules = Rules::default();
        let (is_custom, measures): (bool, _) = input.arbitrary()?;
        rules.geometry = flight::measures(is_custom.then_some(measures)).1;
        rules.min_group = *input.choose(&[3, 3, 3, 2, 4, 1, 0, 7])?;
        (rules.may_swap, rules.redeal) = input.arbitrary()?;
        rules.pressure = *input.choose(&[Pressure::Ceiling, Pressure::NewRow])?;
        rules.pressure_every = *input.choose(&[9, 0, 1, 2, 3, 5])?;
        rules.stone = *input.choose(&[None, None, Some(b'z'), Some(b'a'), Some(0)])?;
        let (seed, start) = input.arbitrary()?;
        let actions = input.bytes(input.len().min(120))?.as_chunks().0.to_vec();
        Ok(Self { rules, seed, start, actions })
    }
}

/// What came about in a game, so that a test can tell that its games are varied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Event {
    Pop,
    Drop,
    Ceiling,
    NewRow,
    Win,
    Loss,
    DamagedSaveLoaded,
}

/// After each action the game is the oracle's, and it can be saved and loaded.
pub fn check(Play { rules, seed, start: Start(field), actions }: &Play) -> Vec<Event> {
    let Rules { min_group, redeal, pressure_every, stone, .. } = *rules;
    let adds_rows = rules.pressure == Pressure::NewRow;
    let oracle_rules = oracle::Rules { min_group, redeal, adds_rows, pressure_every, stone };
    let mut expected = oracle::Game::new(field.clone(), oracle_rules, *seed);
    let mut game = Game::new(crate::board(field), *rules, *seed);
    let (cannon, mut events) = (game.cannon(), Vec::new());

    assert_same_game(&expected, &game);
    for &[action, a, b] in actions {
        let is_over = game.status() != Status::Playing;
        let playing = if is_over { Err(Error::GameOver) } else { Ok(()) };
        match action % 16 {
            0 => {
                let allowed =
                    playing.and(if rules.may_swap { Ok(()) } else { Err(Error::NotAllowed) });
                assert_eq!(game.swap(), allowed);
                expected.waiting.rotate_left(usize::from(allowed.is_ok()));
            }
            1 => {
                expected.waiting[0] = COLOURS[usize::from(a) % COLOURS.len()];
                assert_eq!(game.load(expected.waiting[0]), playing);
            }
            2 => game = saves::round_trip(&game),
            3 => events.extend(saves::damage(&game, a, b).then_some(Event::DamagedSaveLoaded)),
            _ => {
                // A few of these angles are past the cannon's reach.
                let degrees = f64::from(i16::from_be_bytes([a, b])) / 384.0;
                let in_range = if degrees.abs() > 84.0 { Err(Error::OutOfRange) } else { Ok(()) };
                let (before, turn) = (game.clone(), game.fire(degrees));
                assert_eq!(turn.as_ref().map(drop).map_err(|&error| error), playing.and(in_range));
                if let Ok(turn) = turn {
                    assert_eq!(turn.status(), game.status());
                    check_flight(&before, degrees, &turn);
                    events.extend(check_turn(&mut expected, &before, &turn));
                }
            }
        }
        assert_same_game(&expected, &game);
        assert_eq!(game.cannon(), cannon);
        if is_over {
            break;
        }
    }
    saves::round_trip(&game);
    events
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
    let is_due = |more: &u32| (expected.shots + more).is_multiple_of(game.rules().pressure_every);
    assert_eq!(game.shots_until_pressure(), (1..10).find(is_due));
}

/// The flight is the geometry's own, which has its own check, moved down with the ceiling.
fn check_flight(before: &Game, degrees: f64, turn: &Turn<12, 10>) {
    let (geometry, flight) = (before.rules().geometry, turn.flight());
    let plain = geometry.shoot(before.board(), degrees).unwrap();
    assert_eq!((before.aim(degrees), flight.cell()), (Ok(flight), plain.cell()));
    let (start, end) = (flight.point_at(0.0), flight.end());
    let distance = |from: Point, x: f64, y: f64| (from.x - x).hypot(from.y - y);
    let lowered = before.ceiling() as f64 * geometry.row_height();
    assert!(distance(before.cannon(), start.x, start.y) < 1e-9);
    assert!(distance(plain.end(), end.x, end.y - lowered) < 1e-9);
    let miss = match turn.struck() {
        Some(bubble) => distance(bubble.centre, end.x, end.y) - geometry.contact(),
        None => end.y - lowered,
    };
    assert!(miss.abs() < 1e-6, "{turn:?}");
}

fn check_turn(expected: &mut oracle::Game, before: &Game, turn: &Turn<12, 10>) -> Vec<Event> {
    let (mut field, landing) = (expected.field.clone(), cell(turn.flight().cell()));
    field.set(landing, Some(expected.waiting[0]));
    let (popped, dropped, is_pressed) = expected.land(landing);

    // Each bubble is told of as it was before anything moved.
    let place = |Bubble { pos, colour, centre, .. }| {
        assert_eq!((Some(colour), centre), (field.get(cell(pos)), before.centre(pos)));
        pos
    };
    let waves = turn.popped().map(|(bubble, wave)| (wave, place(bubble)));
    let expected_waves = if popped.is_empty() { Vec::new() } else { oracle_waves(&field, landing) };
    assert_eq!(sorted_waves(waves), expected_waves);
    assert_eq!(crate::cells(turn.dropped().map(place)), dropped);
    assert_eq!(cell(place(turn.landed())), landing);
    assert_eq!(turn.pressure(), is_pressed.then_some(before.rules().pressure));

    let events = [
        (!popped.is_empty(), Event::Pop),
        (!dropped.is_empty(), Event::Drop),
        (turn.pressure() == Some(Pressure::Ceiling), Event::Ceiling),
        (turn.pressure() == Some(Pressure::NewRow), Event::NewRow),
        (turn.status() == Status::Won, Event::Win),
        (turn.status() == Status::Lost, Event::Loss),
    ];
    events.into_iter().filter_map(|(happened, event)| happened.then_some(event)).collect()
}
