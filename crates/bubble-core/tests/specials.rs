//! Special bubbles, each on a board that shows what it should do.

#[allow(dead_code, reason = "not every helper is needed here")]
mod common;

use bubble_core::{
    Blast, Board, Error, Game, Grid, Layout, Matches, Pos, Role, Rules, Special, Specials, Status,
};
use common::{Small, colours, shoot};

fn with_specials(rules: &mut Rules) {
    let none = Special::default();
    let bomb = Special { on_touch: true, on_blast: true, ..none };
    let ice = Special { on_near: true, on_blast: true, ..none };
    for (colour, special) in [
        (b'*', Special { blast: Blast::Steps(1), ..bomb }),
        (b'=', Special { blast: Blast::Row, ..bomb }),
        (b'C', Special { blast: Blast::Colour, ..bomb }),
        (b'^', Special { blast: Blast::Shot, becomes: Some(b'^'), ..bomb }),
        (b'!', Special { blast: Blast::Steps(2), ..none }),
        (b'W', Special { matches: Matches::Any, ..none }),
        (b'R', Special { becomes: Some(b'r'), ..ice }),
        (b'2', Special { becomes: Some(b'R'), ..ice }),
        (b'G', Special { matches: Matches::Colour(b'g'), becomes: Some(b'g'), ..none }),
    ] {
        rules.specials.define(colour, special).unwrap();
    }
    rules.stones.insert(b'#');
}

fn game(level: &str) -> Small {
    common::game(level, with_specials)
}

/// The board's rows after one shot, without their spaces.
fn after(level: &str, colour: u8, row: usize, col: usize) -> String {
    let mut game = game(level);
    shoot(&mut game, colour, row, col);
    let text = game.board().to_string().replace(' ', "");
    text.lines().skip(1).collect::<Vec<_>>().join("/")
}

#[test]
fn a_blast_pops_the_shot_and_ordinary_bubbles_but_no_stone() {
    assert_eq!(after("rgb#yrgb\n..y*...", b'p', 2, 3), "rgb#.rgb");
    assert_eq!(after("rgbyyrgb\nr#.=..g", b'p', 2, 3), "rgbyyrgb/.#.....");
    assert_eq!(after("rgb^yrgb", b'p', 1, 3), "rgb^yrgb");
    assert_eq!(after("rgbCyrgb", b'g', 1, 3), "r.b.yr.b");
}

#[test]
fn a_special_shot_goes_off_where_it_lands_and_reaches_across_gaps() {
    assert_eq!(after("rgb.yrgb", b'!', 1, 4), "rgb....b");
    assert_eq!(after("rgbyyrgb", b'C', 1, 4), ".gb...gb");
}

#[test]
fn a_wildcard_joins_any_group_and_as_a_shot_pops_each_that_is_large_enough() {
    assert_eq!(after("bgrWrgbb", b'r', 1, 4), "bg...gbb");
    assert_eq!(after("bgrrggbb", b'W', 1, 3), "bg....bb");
    assert_eq!(after("bgrrgybb", b'W', 1, 3), "bg..gybb");
    assert_eq!(after("bgyrgybb", b'W', 1, 3), "bgyrgybb/...W...");
}

#[test]
fn a_cover_loses_one_layer_in_a_turn_and_what_it_shows_does_not_pop() {
    assert_eq!(after("bb2rrRbb", b'r', 1, 3), "bbR..rbb");
    assert_eq!(after("bbbGGbbb", b'g', 1, 3), "bbbggbbb");
    // Both the group and the bomb reach this ice.
    assert_eq!(after("bb2gg.bb\n..*....", b'g', 1, 3), "bbR...bb");
    // A blast is not a group, so it thaws only the ice that it reaches.
    assert_eq!(after("bRg*gRbb", b'y', 1, 3), "bR...Rbb");
}

#[test]
fn a_turn_lists_a_chain_reaction_in_waves() {
    let mut game = game("b#=bRyyb\n..*....");
    let turn = shoot(&mut game, b'y', 2, 3);
    let specials =
        turn.triggered().map(|it| (it.bubble.colour, it.wave, it.becomes, it.blast.len()));
    assert!(specials.eq([(b'*', 0, None, 7), (b'=', 1, None, 8), (b'R', 2, Some(b'r'), 0)]));
    let popped: Vec<_> =
        turn.popped().map(|(it, wave)| format!("{}{wave}", it.colour as char)).collect();
    assert_eq!(popped.join(" "), "*0 =1 b1 y1 b2 y2 y2 b2");
}

#[test]
fn a_cover_that_thaws_and_then_falls_has_its_new_colour() {
    let mut game = game("bb.gg.bb\n..R....");
    let turn = shoot(&mut game, b'g', 1, 4);
    assert!(turn.dropped().map(|it| (it.pos, it.colour)).eq([(Pos::new(1, 2), b'r')]));
}

#[test]
fn a_hidden_colour_is_dealt_cleared_and_collected() {
    let mut game = game("2.*.W.^#");
    assert_eq!(
        (game.loaded(), game.next(), game.remaining().to_clear),
        (Some(b'r'), Some(b'r'), 1)
    );
    game.edit(|_, rules| rules.goal_collect = colours("r*"));
    assert_eq!(game.remaining().to_collect, 2);
    assert_eq!(self::game("..*.W.^#").status(), Status::Won);

    let rules = game.rules();
    assert_eq!(
        b"2G*^r".map(|it| rules.hidden_colour(it)),
        [Some(b'r'), Some(b'g'), None, None, None]
    );
    assert_eq!([b'r', b'#'].map(|it| rules.role(it)), [Role::Ordinary, Role::Stone]);
}

#[test]
fn specials_are_dealt_by_their_chances() {
    let (start, mut counts) = (game("rgrgrgrg"), [0; 256]);
    let mut rules = *start.rules();
    for (colour, chance) in [(b'!', 5), (b'W', 20)] {
        rules.specials.define(colour, Special { chance, ..Special::default() }).unwrap();
    }
    for seed in 0..4000 {
        counts[usize::from(Small::new(start.board().clone(), rules, seed).next().unwrap())] += 1;
    }
    for (colour, expected) in [(b'!', 200), (b'W', 800), (b'r', 1500), (b'g', 1500)] {
        assert!(i32::abs_diff(counts[usize::from(colour)], expected) < expected as u32 / 6);
    }
}

#[test]
fn specials_with_no_chance_do_not_change_the_deal() {
    let (mut plain, mut special) = (common::game(common::LEVEL, |_| {}), game(common::LEVEL));
    for angle in [-50.0, 20.0, 5.0, 61.0, -12.0] {
        assert_eq!(plain.fire(angle).unwrap().landed(), special.fire(angle).unwrap().landed());
    }
}

#[test]
fn a_table_refuses_what_it_cannot_hold_and_stays_as_it_was() {
    let with_chance = |chance| Special { chance, ..Special::default() };
    let (mut rising, mut falling) = (Specials::default(), Specials::default());
    for colour in 0..24 {
        rising.define(colour, with_chance(4)).unwrap();
        falling.define(23 - colour, with_chance(4)).unwrap();
    }
    assert_eq!(rising.define(24, with_chance(0)), Err(Error::TooManySpecials));
    assert_eq!(rising.define(0, with_chance(9)), Err(Error::OutOfRange));
    assert_eq!(rising, falling);
    assert_eq!(rising.define(0, with_chance(8)), Ok(()));
    assert!(rising.remove(5) && !rising.remove(5) && rising.define(24, with_chance(4)).is_ok());
    assert_eq!((rising.len(), rising.get(0), rising.get(5)), (24, Some(with_chance(8)), None));
}

/// Tests are not optimised, so they copy a value each time that it is moved, as a debug build does.
#[test]
fn a_turn_on_the_largest_field_fits_in_a_small_stack() {
    /// Well under the 1 MiB of WebAssembly and of Windows.
    const STACK: usize = 384 << 10;
    let mut rules = Rules::default();
    with_specials(&mut rules);
    let grid = Grid::new(100, 100, Layout::Equal).unwrap();
    let board = Board::from_fn(grid, |pos| b"rr**".get(pos.row).copied()).unwrap();
    let mut game = Box::new(Game::<100, 100>::new(board, rules, 1));
    let play = move || {
        let turn = game.fire(0.0).unwrap();
        let popped: Vec<_> = turn.popped().map(|(bubble, _)| bubble.pos).collect();
        let triggered: Vec<_> = turn.triggered().map(|special| special.wave).collect();
        (popped.len(), triggered.len())
    };
    let thread = std::thread::Builder::new().stack_size(STACK).spawn(play).unwrap();
    assert_eq!(thread.join().unwrap(), (301, 200));
}
