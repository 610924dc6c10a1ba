//! What games add to Frozen Bubble's rules: limits, stones, bombs, and changes between shots.

use bubble_core::{ColourSet, Deal, Error, Loss, Point, Pos, Pressure, Rules, Status};

mod common;
use common::{LEVEL, angle_to, colours, game, shoot};

#[test]
fn the_last_allowed_shot_wins_or_loses() {
    for (colour, status) in [(b'r', Status::Won), (b'g', Status::Lost)] {
        let mut game = game("r r . . . . . .", |rules| rules.shot_limit = Some(2));
        assert_eq!(game.shots_left(), Some(2));
        assert_eq!(shoot(&mut game, b'g', 1, 0).status(), Status::Playing);
        assert_eq!(shoot(&mut game, colour, 0, 2).status(), status);
        assert_eq!(game.shots_left(), Some(0));
    }
    assert_eq!(game(LEVEL, |_| {}).shots_left(), None);
    assert_eq!(game(LEVEL, |rules| rules.shot_limit = Some(0)).status(), Status::Lost);
}

#[test]
fn with_more_shots_a_game_goes_on_as_if_it_had_always_had_them() {
    let after_two_shots = |limit| {
        let mut game = game(LEVEL, |rules| {
            rules.shot_limit = Some(limit);
            rules.pressure_every = 2;
        });
        game.fire(-30.0).and_then(|_| game.fire(30.0)).unwrap();
        game
    };
    let mut game = after_two_shots(2);
    assert_eq!((game.status(), game.ceiling()), (Status::Lost, 1));
    game.edit(|_, rules| rules.shot_limit = Some(7));
    assert_eq!(game, after_two_shots(7));
    game.edit(|_, rules| rules.shot_limit = Some(1));
    assert_eq!((game.status(), game.shots_left()), (Status::Lost, Some(0)));
}

#[test]
fn a_pop_neither_counts_as_a_miss_nor_forgives_one() {
    let mut game = game(LEVEL, |rules| {
        rules.misses_only = true;
        rules.pressure_every = 3;
    });
    for (col, left) in [(0, 2), (1, 1), (2, 1)] {
        assert_eq!(shoot(&mut game, b'z', 3, col).pressure(), None);
        assert_eq!(game.shots_until_pressure(), Some(left));
    }
    assert_eq!(shoot(&mut game, b'z', 3, 0).pressure(), Some(Pressure::Ceiling));
    assert_eq!(game.shots_until_pressure(), Some(3));
}

#[test]
fn shots_already_counted_go_towards_a_new_period() {
    let mut game = game(LEVEL, |_| {});
    game.fire(-30.0).and_then(|_| game.fire(30.0)).unwrap();
    for (every, left) in [(5, Some(3)), (0, None), (1, Some(1))] {
        game.edit(|_, rules| rules.pressure_every = every);
        assert_eq!(game.shots_until_pressure(), left);
    }
    assert_eq!(game.fire(0.0).unwrap().pressure(), Some(Pressure::Ceiling));
}

#[test]
fn stones_and_specials_are_never_dealt_and_need_not_be_cleared() {
    let mut game = game("# @ % B r r . .", |rules| {
        rules.stones = colours("#@%");
        rules.specials.insert(b'B');
        rules.pressure = Pressure::NewRow;
        rules.pressure_every = 1;
    });
    assert_eq!(shoot(&mut game.clone(), b'r', 0, 6).status(), Status::Won);
    for row in 1..5 {
        assert_eq!((game.loaded(), game.next()), (Some(b'r'), Some(b'r')));
        shoot(&mut game, b'#', row, 0);
        assert!(game.bubbles().all(|bubble| bubble.pos.row >= row || bubble.colour == b'r'));
        game.edit(|board, _| board.remove(Pos::new(row + 1, 0)));
    }
}

#[test]
fn a_bomb_that_is_swapped_back_is_kept() {
    // The shot drops the board's only `B`, if it has one.
    let on_the_board = "r r . . . . . g\n B . . . . . .";
    for (level, specials, is_kept) in
        [("r r . . . . . g", "", true), (on_the_board, "B", true), (on_the_board, "", false)]
    {
        let mut game = game(level, |rules| {
            rules.redeal = true;
            rules.may_swap = true;
            rules.specials = specials.bytes().collect();
        });
        game.load(b'B').and_then(|()| game.swap()).unwrap();
        assert_eq!(shoot(&mut game, b'r', 0, 2).popped().count(), 3);
        assert_eq!(game.loaded(), Some(if is_kept { b'B' } else { b'g' }));
    }
}

#[test]
fn a_preview_heeds_the_rules() {
    let removed = |colour, change: fn(&mut Rules)| {
        let game = game("r r . B B . . .\n g . . . . . .", change);
        assert_eq!(game.preview(Pos::new(0, 0), colour), Err(Error::Taken));
        let outcome = game.preview(Pos::new(0, 2), colour).unwrap();
        (outcome.popped.len(), outcome.dropped.len())
    };
    assert_eq!(removed(b'r', |_| {}), (3, 1));
    assert_eq!(removed(b'r', |rules| rules.min_group = 4), (0, 0));
    assert_eq!(removed(b'B', |rules| _ = rules.stones.insert(b'B')), (0, 0));
    assert_eq!(removed(b'B', |rules| _ = rules.specials.insert(b'B')), (3, 0));
}

#[test]
fn a_point_finds_its_cell_after_the_ceiling_drops() {
    let mut game = game(LEVEL, |rules| rules.pressure_every = 1);
    game.fire(-30.0).and_then(|_| game.fire(30.0)).unwrap();
    assert_eq!(game.cell_at(Point::new(0.6, 1.8)), Some(Pos::new(0, 0)));
    assert_eq!(game.cell_at(Point::new(0.6, 0.0)), None);
    assert_eq!(game.centre(Pos::new(0, 0)), Point::new(0.5, 1.75));
}

#[test]
fn an_edit_that_moves_the_ceiling_leaves_the_cannon() {
    let mut game = game(LEVEL, |_| {});
    let (start, cannon) = (game.board().clone(), game.cannon());
    game.edit(|board, _| board.lower_ceiling().and_then(|()| board.lower_ceiling())).unwrap();
    assert_eq!((game.ceiling(), game.cannon()), (2, cannon));
    game.edit(|board, _| *board = start);
    assert_eq!((game.ceiling(), game.cannon()), (0, cannon));
}

#[test]
fn an_edit_may_win_a_game_or_bring_it_back_with_bubbles_to_shoot() {
    let mut game = game("r . . . . . . g", |rules| rules.redeal = true);
    game.load(b'r').unwrap();
    assert_eq!(game.edit(|board, _| board.remove(Pos::new(0, 0))), Some(b'r'));
    assert_eq!((game.loaded(), game.next()), (Some(b'g'), Some(b'g')));
    game.edit(|board, _| board.remove(Pos::new(0, 7)));
    assert_eq!(game.status(), Status::Won);
    game.edit(|board, _| board.push_row(|_| Some(b'p'))).unwrap();
    assert_eq!((game.loaded(), game.next()), (Some(b'p'), Some(b'p')));
}

#[test]
fn a_crushed_game_goes_on_only_with_more_room() {
    let mut game = game("1x3 alternating\nr . b", |rules| rules.pressure_every = 1);
    game.edit(|_, rules| rules.min_group = 2);
    game.load(b'r').unwrap();
    assert_eq!(game.fire(angle_to(&game, 0, 1)).unwrap().status(), Status::Lost);
    game.edit(|_, rules| rules.shot_limit = Some(9));
    assert_eq!(game.status(), Status::Lost);
    game.edit(|board, _| *board = "2x3 alternating\n. . b".parse().unwrap());
    assert_eq!(game.status(), Status::Playing);
}

#[test]
fn a_colour_set_holds_any_byte() {
    for colour in 0..=u8::MAX {
        let mut set = ColourSet::from_iter([!colour]);
        assert_eq!([set.insert(colour), set.insert(colour)], [true, false]);
        assert_eq!([set.remove(!colour), set.remove(!colour)], [true, false]);
        assert_eq!(format!("{set:?}"), format!("{{{colour}}}"));
        assert!(!set.is_empty() && set.remove(colour) && set.is_empty());
    }
}

#[test]
fn the_screen_follows_the_lowest_bubble_and_the_cannon_stays() {
    let deep = "12x2 equal\nb b\ng g\nb b\ng g\nb b\nr r";
    let mut game = game(deep, |rules| (rules.visible_rows, rules.scroll_gap) = (5, 3));
    let cannon = game.cannon();
    assert_eq!((game.screen_rows(), game.visible_bubbles().count()), (4..9, 4));
    assert_eq!((game.centre(Pos::new(4, 0)).y, game.shots_until_pressure()), (0.0, None));

    assert_eq!(shoot(&mut game.clone(), b'y', 6, 1).scrolled(), -1);
    assert_eq!(shoot(&mut game, b'r', 6, 1).scrolled(), 1);
    assert_eq!((game.screen_rows(), game.cannon()), (3..8, cannon));
}

#[test]
fn with_two_goals_both_must_be_met() {
    let mut game = game("r r . g g . b b\n @ . . . . . .", |rules| {
        (rules.stones, rules.goal_collect, rules.goal_top_row) = (colours("@"), colours("@"), 6);
    });
    assert_eq!((game.remaining().to_open, game.remaining().to_collect), (4, 1));
    assert_eq!(shoot(&mut game, b'r', 1, 1).status(), Status::Playing);
    assert_eq!((game.remaining().to_open, game.remaining().to_collect), (2, 0));
    assert_eq!(shoot(&mut game, b'g', 1, 3).status(), Status::Won);
}

#[test]
fn a_game_with_nothing_to_deal_is_lost_but_a_palette_never_runs_out() {
    for (deal, loss) in [(Deal::Board, Some(Loss::NothingToDeal)), (Deal::Palette, None)] {
        let mut game = game("# . . r r . . .", |rules| {
            (rules.stones, rules.goal_top_row, rules.deal) = (colours("#"), 8, deal);
        });
        shoot(&mut game, b'r', 1, 3);
        assert_eq!((game.loss(), game.next()), (loss, loss.is_none().then_some(b'r')));
    }
}

#[test]
fn random_cells_take_the_palette_or_else_the_colours_of_the_board() {
    let colours_after = |palette| {
        let level = "r ? ? ? ? ? ? #\n g ? ? ? ? ? ?";
        let game = game(level, |rules| {
            (rules.random, rules.stones, rules.palette) = (colours("?"), colours("#"), palette);
        });
        game.board().colours().map(char::from).collect::<String>()
    };
    assert_eq!(colours_after(colours("")), "#gr");
    assert_eq!(colours_after(colours("xy#")), "#grxy");
}

#[test]
fn random_cells_are_drawn_again_until_there_is_something_to_collect() {
    let mut rules = Rules::default();
    (rules.random, rules.palette, rules.goal_collect) =
        (colours("?"), colours("rgb"), colours("r"));
    for seed in 0..50 {
        let game =
            bubble_core::Game::<12, 8>::new("12x8 equal\n?gggbbbb".parse().unwrap(), rules, seed);
        assert_eq!(game.status(), Status::Playing);
        assert_eq!(game.board().to_string(), "12x8 equal\nr g g g b b b b");
    }
}
