//! The `serde` feature.

use bubble_core::{
    Blast, Board, Deal, Game, Geometry, Matches, Pos, Pressure, Rules, Special, Status,
};
use serde_json::{from_str, to_string, to_string_pretty};

// Every later release must read these files. Each version's were written by its own release.
const V1_JSON: &str = include_str!("../../../testdata/saved-game.json");
const V1_POSTCARD: &[u8] = include_bytes!("../../../testdata/saved-game.postcard");
const V2_JSON: &str = include_str!("../../../testdata/saved-game-v2.json");
const V2_POSTCARD: &[u8] = include_bytes!("../../../testdata/saved-game-v2.postcard");
const V3_JSON: &str = include_str!("../../../testdata/saved-game-v3.json");
const V3_POSTCARD: &[u8] = include_bytes!("../../../testdata/saved-game-v3.postcard");
const V4_JSON: &str = include_str!("../../../testdata/saved-game-v4.json");
const V4_POSTCARD: &[u8] = include_bytes!("../../../testdata/saved-game-v4.postcard");
const BOARD_JSON: &str = include_str!("../../../testdata/saved-board.json");
const BOARD_POSTCARD: &[u8] = include_bytes!("../../../testdata/saved-board.postcard");

fn version_1_game() -> Game<12, 8> {
    let mut rules = Rules::default();
    rules.geometry = Geometry::new().with_row_height(0.75f64.sqrt()).unwrap();
    (rules.pressure_every, rules.may_swap) = (4, true);
    rules.stones.insert(b'#');
    let level = "r r g g b b y y\n g g # b y # r";
    let mut game = Game::new(level.parse().unwrap(), rules, u64::MAX);
    for angle in [-60.0, 10.0, 33.3, -5.0, 70.0] {
        game.fire(angle).unwrap();
    }
    game
}

fn version_2_game() -> Game<12, 8> {
    let mut game = version_1_game();
    game.edit(|_, rules| {
        rules.misses_only = true;
        rules.shot_limit = Some(300);
        rules.stones = [b'#', b'y', 255].into_iter().collect();
        rules.specials.insert(b'B');
    });
    game
}

fn version_3_game() -> Game<12, 8> {
    let mut game = version_2_game();
    game.edit(|_, rules| {
        (rules.visible_rows, rules.scroll_gap, rules.goal_top_row) = (6, 2, 5);
        rules.goal_collect.insert(b'#');
        rules.random.insert(b'?');
        (rules.palette, rules.deal) = ("rgbp".bytes().collect(), Deal::Palette);
    });
    game
}

fn version_4_game() -> Game<12, 8> {
    let mut game = version_3_game();
    game.edit(|_, rules| {
        let geometry = rules.geometry.with_contact(0.9).unwrap().with_cannon(0.5, 2.0).unwrap();
        rules.geometry = geometry.with_max_angle(77.5).unwrap();
        (rules.min_group, rules.redeal, rules.pressure) = (2, true, Pressure::NewRow);
        let none = Special::default();
        for (colour, special) in [
            (b'*', Special { on_touch: true, on_blast: true, blast: Blast::Steps(2), ..none }),
            (b'=', Special { blast: Blast::Row, chance: 5, ..none }),
            (b'W', Special { matches: Matches::Any, blast: Blast::Colour, ..none }),
            (b'R', Special { on_near: true, blast: Blast::Shot, becomes: Some(b'r'), ..none }),
        ] {
            rules.specials.define(colour, special).unwrap();
        }
    });
    game
}

/// The game in each form of a save: JSON as written, JSON with sorted keys, postcard, and postcard
/// in a stream, where the bytes that follow are no part of it.
fn opened(json: &str, postcard: &[u8]) -> [Game<12, 8>; 4] {
    let keys_sorted: serde_json::Value = from_str(json).unwrap();
    let (from_stream, next): (_, bool) = postcard::from_bytes(&[postcard, &[1]].concat()).unwrap();
    assert!(next);
    [
        from_str(json).unwrap(),
        serde_json::from_value(keys_sorted).unwrap(),
        postcard::from_bytes(postcard).unwrap(),
        from_stream,
    ]
}

#[test]
fn version_1_opens_and_plays_on_as_it_did() {
    for mut game in opened(V1_JSON, V1_POSTCARD) {
        assert_eq!(game, version_1_game());
        let mut record = String::new();
        while let Ok(turn) = game.fire(f64::from(game.shots() * 47 % 160) - 79.5) {
            record.push(turn.landed().colour.into());
            record.extend(turn.pressure().map(|_| '|'));
        }
        assert_eq!(record, "yyg|ybby|bybr|gbbg|grgb|bryg|");
        assert_eq!(from_str::<Game<12, 8>>(&to_string(&game).unwrap()).unwrap(), game);
    }
}

#[test]
fn a_version_1_game_that_was_crushed_stays_lost() {
    let with_board = |board: &str| {
        let mut save: serde_json::Value = from_str(V1_JSON).unwrap();
        save["board"] = board.into();
        save["lost"] = true.into();
        serde_json::from_value::<Game<12, 8>>(save).unwrap()
    };
    assert_eq!(with_board("1x2 equal\nb .").status(), Status::Lost);

    let mut overflowed = with_board("1x2 equal\nb .\nr .");
    overflowed.edit(|board, _| board.remove(Pos::new(1, 0)));
    assert_eq!(overflowed.status(), Status::Playing);
}

#[test]
fn version_2_opens_with_its_single_stone_among_the_stones() {
    assert_eq!(opened(V2_JSON, V2_POSTCARD), [(); 4].map(|()| version_2_game()));
}

#[test]
fn version_3_opens() {
    assert_eq!(opened(V3_JSON, V3_POSTCARD), [(); 4].map(|()| version_3_game()));
}

#[test]
fn version_4_is_written_and_read() {
    let game = version_4_game();
    assert_eq!(to_string_pretty(&game).unwrap(), V4_JSON.trim_end());
    assert_eq!(postcard::to_allocvec(&game).unwrap(), V4_POSTCARD);
    assert_eq!(opened(V4_JSON, V4_POSTCARD), [(); 4].map(|()| game.clone()));
}

/// A save leaves out the rules that have their defaults. Version 3 wrote them all.
#[test]
fn the_defaults_are_those_that_saves_rely_on() {
    let game = Game::<12, 8>::new("2x2 equal\nr g".parse().unwrap(), Rules::default(), 1);
    let mut save = serde_json::to_value(&game).unwrap();
    assert_eq!(save["rules"], serde_json::json!({}));
    save["rules"] = serde_json::json!({
        "row_height": "0.875", "contact": "0.82", "cannon_shift": "0", "cannon_depth": "1.1875",
        "max_angle": "84", "min_group": 3, "may_swap": false, "redeal": false, "pressure": "ceiling",
        "pressure_every": 9, "misses_only": false, "shot_limit": null, "stones": [], "specials": [],
        "visible_rows": 0, "scroll_gap": 4, "goal_top_row": 0, "goal_collect": [], "random": [],
        "palette": [], "deal": "board",
    });
    assert_eq!(serde_json::from_value::<Game<12, 8>>(save).unwrap(), game);
}

#[test]
fn an_old_save_may_have_more_specials_than_the_table_holds() {
    let mut save: serde_json::Value = from_str(V3_JSON).unwrap();
    save["rules"]["specials"] = (128..=255).collect();
    let game: Game<12, 8> = serde_json::from_value(save).unwrap();
    let matches_itself =
        |colour| Special { matches: Matches::Colour(colour), ..Special::default() };
    assert!(game.rules().specials.iter().eq((128..=255).map(|c| (c, matches_itself(c)))));
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&game).unwrap()), Ok(game));
}

#[test]
fn a_board_is_written_and_read() {
    let board: Board<4, 3> = "2x3 equal flipped\n a \\x07 .\nb . \\x2e\n . . c".parse().unwrap();
    assert_eq!(to_string(&board).unwrap(), BOARD_JSON.trim_end());
    assert_eq!(postcard::to_allocvec(&board).unwrap(), BOARD_POSTCARD);
    assert_eq!(from_str::<Board<4, 3>>(BOARD_JSON).unwrap(), board);
    assert_eq!(postcard::from_bytes(BOARD_POSTCARD), Ok(board));
}

#[test]
fn a_game_is_saved_whole_at_every_turn_to_its_end() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut crushed = 0;
    for seed in 0..300 {
        let mut rules = Rules::default();
        rules.geometry = Geometry::new().with_cannon(rng.f64(), 1.1 + rng.f64()).unwrap();
        rules.pressure = rng.choice([Pressure::Ceiling, Pressure::NewRow]).unwrap();
        (rules.pressure_every, rules.min_group) = (rng.u32(..4), rng.usize(1..4));
        (rules.redeal, rules.misses_only) = (rng.bool(), rng.bool());
        rules.shot_limit = rng.bool().then(|| rng.u32(1..9));
        let mut game = Game::<3, 4>::new("a a b c".parse().unwrap(), rules, seed);
        while game.fire(rng.f64() * 160.0 - 80.0).is_ok() {
            assert_eq!(from_str::<Game<3, 4>>(&to_string(&game).unwrap()).unwrap(), game);
        }
        let is_explained = game.board().has_overflowed() || game.shots_left() == Some(0);
        crushed += u32::from(game.status() == Status::Lost && !is_explained);
    }
    assert!(crushed > 0);
}

#[test]
fn a_damaged_save_says_what_is_wrong() {
    for (good, bad, words) in [
        (r#""version": 2"#, r#""version": 5, "new": 0"#, "has version 5"),
        (r#""version": 2"#, r#""version": 3"#, "disagrees with the version"),
        (r#""version": 2"#, r#""version": 1"#, "disagrees with the version"),
        (r#""crushed": false"#, r#""crushed": true"#, "`crushed`"),
        (r#""shot_limit": 300"#, r#""shot_limit": 5"#, "`lost`"),
        (r#""stones": ["#, r#""stones": 1, "": ["#, "expected a list of colours"),
        (r#""0.82""#, "0.82", "expected a string"),
        (V2_JSON, "7", "expected a saved game"),
        (V2_JSON, "[2]", "ends too early"),
        ("11x8", "13x8", "line 1, column 1: the size"),
        (r#""ceiling": 1"#, r#""ceiling": 2"#, "the ceiling"),
        (r#""lost": false"#, r#""lost": true"#, "`lost`"),
        (r#""0.82""#, r#""NaN""#, "out of range"),
        ("stone\"", "stome\"", r#"the rule "stome" is repeated, or unknown"#),
        ("redeal", "may_swap", r#"the rule "may_swap" is repeated"#),
        ("shots", "shorts", "unknown field"),
    ] {
        let error = from_str::<Game<12, 8>>(&V2_JSON.replace(good, bad)).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_save_with_any_byte_changed_is_refused_or_playable() {
    let mut playable = 0;
    for (at, byte) in (0..V4_JSON.len()).flat_map(|at| b"09-. \\\"\xff".map(|byte| (at, byte))) {
        let mut damaged = V4_JSON.as_bytes().to_vec();
        damaged[at] = byte;
        if let Ok(mut game) = serde_json::from_slice::<Game<12, 8>>(&damaged) {
            playable += 1;
            assert_eq!(game.fire(0.0).unwrap().flight().point_at(0.0).x, game.cannon().x);
        }
    }
    assert!(playable > 0);
}
