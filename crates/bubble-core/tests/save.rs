//! The `serde` feature.

use bubble_core::{Board, Game, Geometry, Pressure, Rules, Status};
use serde_json::{from_str, to_string, to_string_pretty};

/// Every later release must read this file.
const SAVED: &str = include_str!("../../../testdata/saved-game.json");

fn the_saved_game() -> Game<12, 8> {
    let mut rules = Rules::default();
    rules.geometry = Geometry::new().with_row_height(0.75f64.sqrt()).unwrap();
    (rules.pressure_every, rules.may_swap, rules.stone) = (4, true, Some(b'#'));
    let level = "r r g g b b y y\n g g # b y # r";
    let mut game = Game::new(level.parse().unwrap(), rules, u64::MAX);
    for angle in [-60.0, 10.0, 33.3, -5.0, 70.0] {
        game.fire(angle).unwrap();
    }
    game
}

#[test]
fn version_1_is_written_and_read() {
    assert_eq!(to_string_pretty(&the_saved_game()).unwrap(), SAVED.trim_end());
    assert_eq!(from_str::<Game<12, 8>>(SAVED).unwrap(), the_saved_game());

    let board = r#"{"version":1,"board":"1x2 equal flipped\n a b\n. c"}"#;
    assert_eq!(to_string(&from_str::<Board<1, 2>>(board).unwrap()).unwrap(), board);
}

#[test]
fn a_game_is_saved_whole_at_every_turn_to_its_end() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut losses_without_overflow = 0;
    for seed in 0..300 {
        let mut rules = Rules::default();
        rules.geometry = Geometry::new().with_cannon(rng.f64(), 1.1 + rng.f64()).unwrap();
        rules.pressure = rng.choice([Pressure::Ceiling, Pressure::NewRow]).unwrap();
        (rules.pressure_every, rules.min_group) = (rng.u32(..4), rng.usize(1..4));
        rules.redeal = rng.bool();
        let mut game = Game::<3, 4>::new("a a b c".parse().unwrap(), rules, seed);
        while game.fire(rng.f64() * 160.0 - 80.0).is_ok() {
            assert_eq!(from_str::<Game<3, 4>>(&to_string(&game).unwrap()).unwrap(), game);
        }
        losses_without_overflow +=
            u32::from(game.status() == Status::Lost && !game.board().has_overflowed());
    }
    assert!(losses_without_overflow > 0);
}

#[test]
fn a_damaged_save_says_what_is_wrong() {
    for (good, bad, words) in [
        (r#""version": 1"#, r#""version": 2, "new": 0"#, "has version 2"),
        ("11x8", "13x8", "line 1, column 1: the size"),
        (r#""ceiling": 1"#, r#""ceiling": 2"#, "the ceiling"),
        (r#""lost": false"#, r#""lost": true"#, "`lost`"),
        (r#""0.82""#, r#""NaN""#, "out of range"),
        ("stone", "stome", "unknown field"),
    ] {
        let error = from_str::<Game<12, 8>>(&SAVED.replace(good, bad)).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_save_with_any_byte_changed_is_refused_or_playable() {
    let mut playable = 0;
    for (at, byte) in (0..SAVED.len()).flat_map(|at| b"09-. \\\"\xff".map(|byte| (at, byte))) {
        let mut damaged = SAVED.as_bytes().to_vec();
        damaged[at] = byte;
        if let Ok(mut game) = serde_json::from_slice::<Game<12, 8>>(&damaged) {
            playable += 1;
            assert_eq!(game.fire(0.0).unwrap().flight().point_at(0.0).x, game.cannon().x);
        }
    }
    assert!(playable > 0);
}
