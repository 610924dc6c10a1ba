//! `Game`, rule by rule. The `game` fuzz target plays it against the oracle.

use bubble_core::{Board, Error, Game, Point, Pos, Pressure, Rules, Status};

mod common;
use common::{LEVEL, Small, angle_to, colours, game, shoot};

#[test]
fn a_shot_that_meets_two_bubbles_at_once_strikes_the_first() {
    let turn = game("r r g g b b y y", |_| {}).fire(0.0).unwrap();
    assert_eq!(turn.struck().unwrap().pos, Pos::new(0, 3));
}

/// Stored games and replays rest on these, so they may never change.
#[test]
fn a_seed_and_its_angles_give_the_same_game_for_good() {
    let play = |mut game: Small| {
        let mut record = String::new();
        while let Some(colour) = game.loaded() {
            let turn = game.fire(f64::from(game.shots() * 47 % 160) - 79.5).unwrap();
            let Pos { row, col } = turn.landed().pos;
            record += &format!("{}{row}{col} ", char::from(colour));
        }
        record + &game.board().to_string().replace(' ', "").replace('\n', "/")
    };
    assert_eq!(
        play(game(LEVEL, |_| {})),
        "p31 r41 y35 o34 o36 r32 y33 p50 g61 r46 o70 p81 o44 p42 o90 g52 p56 r91 r71 y45 b63 \
         b92 o73 b67 g102 10x8alternating/rrggbbyy/ggbbyyr/boopp..g/.pry..o/.rp.oyr./p.g...p/\
         .g.b...b/or.o.../.p....../orb..../..g....."
    );
    let other = |rules: &mut Rules| {
        (rules.pressure, rules.pressure_every, rules.redeal) = (Pressure::NewRow, 4, true);
        (rules.min_group, rules.stones) = (2, colours("p"));
    };
    assert_eq!(
        play(game(LEVEL, other)),
        "o31 r22 y35 o34 r36 r42 g43 b42 r50 y36 r45 r62 b74 y75 r83 y82 r95 y102 y81 g104 \
         b124 12x8alternatingflipped/ygbrbyy/rbryygby/rrgggrr/rybbgbgb/yrgygrg/rrggbb../\
         ggbb.../b..ppr../r.bg.../.yr.by../...r.r./....g.../....b.."
    );
}

#[test]
fn a_turn_tells_all_that_an_animation_needs() {
    let mut game = game("4x4 alternating\nr r r b\n g . .", |_| {});
    let turn = shoot(&mut game, b'r', 1, 2);
    assert_eq!((turn.landed().colour, turn.landed().centre), (b'r', Point::new(3.0, 0.875)));
    assert!(turn.struck().is_some_and(|struck| struck.pos.row == 0 && struck.pos.col >= 2));
    let waves = turn.popped().map(|(bubble, wave)| (bubble.pos.col, bubble.colour, wave));
    assert!(waves.eq([(2, b'r', 0), (2, b'r', 1), (1, b'r', 2), (0, b'r', 3)]));
    assert!(turn.dropped().map(|it| (it.pos, it.colour)).eq([(Pos::new(1, 0), b'g')]));
    assert_eq!((turn.pressure(), turn.status()), (None, Status::Playing));
    assert_eq!(shoot(&mut game, b'r', 0, 0).struck(), None);
}

#[test]
fn the_ceiling_moves_the_bubbles_on_screen_and_not_the_cannon() {
    let mut game = game(LEVEL, |_| {});
    let cannon = game.cannon();
    for shot in 1..=18 {
        assert_eq!(game.shots_until_pressure(), Some(9 - (shot - 1) % 9));
        // Every third shot pops the two before it.
        let (col, drop) = ((shot as usize - 1) % 3, game.ceiling() as f64 * 0.875);
        let guide = game.aim(angle_to(&game, 3, col));
        let turn = shoot(&mut game, b'z', 3, col);
        assert_eq!(Ok(turn.flight()), guide);
        assert_eq!((turn.flight().point_at(0.0), game.cannon()), (cannon, cannon));
        assert_eq!(turn.landed().centre.y, 3.0 * 0.875 + drop);
        assert_eq!(turn.pressure(), (shot % 9 == 0).then_some(Pressure::Ceiling));
    }
    assert_eq!(game.bubbles().next().unwrap().centre, Point::new(0.5, 1.75));
}

#[test]
fn a_new_row_is_full_and_has_no_stone() {
    let mut game = game("# # # r # # # #", |rules| {
        (rules.pressure, rules.pressure_every, rules.stones) = (Pressure::NewRow, 1, colours("#"));
    });
    assert_eq!(shoot(&mut game, b'r', 1, 0).pressure(), Some(Pressure::NewRow));
    let rows = "12x8 alternating flipped\n r r r r r r r\n# # # r # # # #\n r . . . . . .";
    assert_eq!((game.board().to_string().as_str(), game.ceiling()), (rows, 0));
}

#[test]
fn the_order_of_a_turn_decides_who_wins() {
    let end = |level, every, colour, row| {
        let mut game = game(level, |rules| rules.pressure_every = every);
        let turn = shoot(&mut game, colour, row, 0);
        (turn.status(), turn.pressure())
    };
    let full = "2x3 alternating\nb b b\n r r";
    assert_eq!(end(full, 0, b'g', 2), (Status::Lost, None));
    assert_eq!(end(full, 1, b'g', 2), (Status::Lost, None));
    assert_eq!(end(full, 0, b'r', 2), (Status::Playing, None));
    assert_eq!(end(full, 1, b'r', 2), (Status::Playing, Some(Pressure::Ceiling)));
    assert_eq!(end("2x2 alternating\nb b", 1, b'g', 1), (Status::Lost, Some(Pressure::Ceiling)));
    assert_eq!(end("1x3 alternating\nr r .", 1, b'r', 1), (Status::Won, None));
    assert_eq!(end("1x3 alternating\nr r b", 1, b'r', 1), (Status::Lost, None));
}

#[test]
fn a_refused_call_changes_nothing() {
    let mut playing = game(LEVEL, |_| {});
    assert_eq!(playing.swap(), Err(Error::NotAllowed));
    for angle in [f64::NAN, 84.1, f64::NEG_INFINITY] {
        assert_eq!(playing.fire(angle), Err(Error::OutOfRange));
    }
    assert_eq!(playing, game(LEVEL, |_| {}));

    for (level, status) in [("3x3 equal", Status::Won), ("1x2 equal\nab\nc.", Status::Lost)] {
        let mut over = game(level, |rules| rules.may_swap = true);
        assert_eq!((over.status(), over.loaded(), over.next()), (status, None, None));
        let errors =
            [over.fire(0.0).err(), over.aim(0.0).err(), over.swap().err(), over.load(1).err()];
        assert_eq!(errors, [Some(Error::GameOver); 4]);
    }
}

#[test]
fn the_next_bubble_follows_the_loaded_one_unless_they_are_swapped() {
    let mut game = game(LEVEL, |rules| rules.may_swap = true);
    let next = game.next();
    game.load(b'z').unwrap();
    game.swap().unwrap();
    assert_eq!(Some(game.fire(0.0).unwrap().landed().colour), next);
    assert_eq!(game.loaded(), Some(b'z'));
}

#[test]
fn colours_are_dealt_evenly_from_the_board_before_the_shot_lands() {
    let board: Board<12, 8> = "r r . g # # # b".parse().unwrap();
    for redeal in [false, true] {
        let mut counts = [0; 256];
        for seed in 0..600 {
            let mut rules = Rules::default();
            (rules.redeal, rules.stones) = (redeal, colours("#"));
            let mut game = Game::new(board.clone(), rules, seed);
            game.load(b'r').unwrap();
            assert_eq!(game.fire(-17.0).unwrap().popped().count(), 3);
            counts[usize::from(game.next().unwrap())] += 1;
            assert!(!redeal || game.loaded() != Some(b'r'));
        }
        let expected: [i32; 4] = if redeal { [0, 300, 300, 0] } else { [200, 200, 200, 0] };
        for (colour, expected) in b"rgb#".map(usize::from).into_iter().zip(expected) {
            assert!((counts[colour] - expected).abs() <= expected / 5, "{colour}: {counts:?}");
        }
    }
}

#[test]
fn any_size_of_group_may_be_the_one_that_pops() {
    for (size, popped) in [(0, 3), (3, 3), (4, 0), (usize::MAX, 0)] {
        let mut game = game("r r . . . . . b", |rules| rules.min_group = size);
        assert_eq!(shoot(&mut game, b'r', 0, 2).popped().count(), popped);
    }
}

#[test]
fn stones_drop_but_never_pop_and_need_not_be_cleared() {
    let mut game = game("r r . . . . # #\n # . . . . . .", |rules| rules.stones = colours("#"));
    assert_eq!(shoot(&mut game, b'#', 0, 5).popped().count(), 0);
    let turn = shoot(&mut game, b'r', 0, 2);
    assert_eq!((turn.dropped().count(), turn.status()), (1, Status::Won));
}

#[test]
fn a_special_bubble_pops_what_it_likes() {
    let mut game = game("r . . . . . b r\n . . . . . . .", |_| {});
    let all_red_and_an_empty_cell =
        |_: &_, shot| [shot, Pos::new(0, 0), Pos::new(0, 7), Pos::new(5, 5)].into_iter().collect();
    let turn = game.fire_with(angle_to(&game, 0, 1), all_red_and_an_empty_cell).unwrap();
    assert!(turn.popped().map(|(it, wave)| (it.pos.col, wave)).eq([(1, 0), (0, 1), (7, 2)]));
    assert!(game.board().colours().eq(*b"b"));
}

#[test]
fn a_flood_asks_about_each_bubble_once() {
    let (board, mut asked) = (game(LEVEL, |_| {}).board().clone(), vec![]);
    let joins = |pos: Pos, _| {
        asked.push(pos);
        pos.row != 1
    };
    assert_eq!(board.flood(Pos::new(0, 0), joins).last(), Some((Pos::new(0, 7), 7)));
    assert_eq!(asked.len(), 15);
    assert_eq!(board.flood(Pos::new(0, 0), |_, _| false).count(), 0);
}
