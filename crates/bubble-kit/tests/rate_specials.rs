//! Par and the bots among specials, within a maximum angle, and behind walls.

use std::collections::HashSet;

use bubble_core::{Game, Grid, Layout, Pos, Status};
use bubble_kit::Level;
use bubble_kit::rate::{Bot, Searcher, Settings};
use bubble_kit::rng::StableRng;
use bubble_kit::validate::flaws;
use serde_json::{Value, json};

const BOTS: [Bot; 2] = [Bot::Expert, Bot::Casual];

fn specials() -> Value {
    json!({
        "*": {"on": ["touch", "blast"], "blast": 1},
        "=": {"on": ["touch", "blast"], "blast": "row"},
        "C": {"on": ["touch"], "blast": "colour"},
        "^": {"on": ["touch"], "blast": "shot", "becomes": "^"},
        "W": {"matches": "any"},
        "R": {"on": ["near", "blast"], "becomes": "r"},
        "2": {"on": ["near", "blast"], "becomes": "R"},
        "G": {"matches": "g", "becomes": "g"},
        "X": {"on": ["near"]},
    })
}

fn level(mut rules: Value, board: &[&str]) -> Level {
    for (key, default) in
        [("specials", specials()), ("stones", json!("#")), ("pressure_every", json!(0))]
    {
        rules.as_object_mut().unwrap().entry(key).or_insert(default);
    }
    serde_json::from_str(&json!({"rules": rules, "board": board}).to_string()).unwrap()
}

fn searcher(bot: Bot) -> Searcher {
    Searcher::new(Settings { bot, ..Settings::default() })
}

fn par(level: &Level) -> Option<usize> {
    searcher(Bot::Expert).par(level).unwrap().length()
}

/// Each bot wins nearly all of 20 games, with a median of at most so many shots.
fn assert_bots_win(level: &Level, medians: [usize; 2]) {
    for (bot, most) in BOTS.into_iter().zip(medians) {
        let tally = searcher(bot).tally(level, 0..20).unwrap();
        let (won, median) = (tally.won(), tally.median());
        assert!(won >= 18 && median <= Some(most), "{bot}: {won} won, median {median:?}\n{level}");
    }
}

/// The fewest shots, up to `most`, by breadth-first search over every cell with a window of one degree
/// and every bubble that can be dealt.
fn exhaustive_par(level: &Level, most: usize) -> Option<usize> {
    let rules = level.rules;
    let special_shots =
        rules.specials.iter().filter(|(_, it)| it.chance > 0).map(|(colour, _)| colour);
    let mut games = vec![Game::<4, 4>::new(level.sized_board().unwrap(), rules, 0)];
    let mut seen = HashSet::new();
    for shots in 1..=most {
        for game in std::mem::take(&mut games) {
            for (_, window) in game.sweep().unwrap().iter().filter(|(_, it)| it.width() >= 1.0) {
                for colour in rules.colours_on(game.board()).iter().chain(special_shots.clone()) {
                    let mut after = game.clone();
                    after.load(colour).and_then(|()| after.fire(window.middle())).unwrap();
                    match after.status() {
                        Status::Won => return Some(shots),
                        Status::Playing if seen.insert(after.board().clone()) => games.push(after),
                        _ => {}
                    }
                }
            }
        }
    }
    None
}

#[test]
fn on_small_boards_par_is_that_of_an_exhaustive_search() {
    const MOST: usize = 4;
    let with_shot = |special: Value| {
        let mut table = specials();
        table["!"] = special;
        json!({"specials": table})
    };
    let rules = [
        json!({}),
        json!({"goal_collect": "rX"}),
        json!({"goal_top_row": 3}),
        json!({"max_angle": 30, "min_group": 2}),
        with_shot(json!({"blast": 1, "chance": 5})),
        with_shot(json!({"matches": "any", "chance": 5})),
    ];
    let (mut rng, mut searcher, mut pars) =
        (StableRng::new(4, 0), searcher(Bot::Expert), Vec::new());
    for rules in rules.iter().cycle().take(120) {
        let grid = Grid::new(3 + rng.below(2), 3 + rng.below(2), Layout::Alternating).unwrap();
        let cells = b"rrrgggbb..#*=C^WR2GX";
        let fill =
            |pos: Pos| Some(cells[rng.below(cells.len())]).filter(|&it| pos.row < 2 && it != b'.');
        let level = level(rules.clone(), &["1x2 equal"]).with_board(grid, fill).unwrap();
        if Game::new(level.board(), level.rules, 0).status() != Status::Playing {
            continue;
        }
        let par = searcher.par(&level).unwrap_or_else(|_| panic!("{:?}\n{level}", flaws(&level)));
        let par = par.length().filter(|&shots| shots <= MOST);
        assert_eq!(par, exhaustive_par(&level, MOST), "{rules}\n{level}");
        pars.push(par);
    }
    assert!([None, Some(1), Some(2), Some(3), Some(MOST)].iter().all(|par| pars.contains(par)));
}

#[test]
fn a_line_blast_is_worth_a_shot_that_matches_nothing() {
    let level = level(json!({}), &["8x8 alternating", "r g b = y o p r", " g b . . p r g"]);
    assert_eq!(par(&level), Some(1));
    assert_bots_win(&level, [1, 1]);
}

#[test]
fn the_bots_build_groups_to_thaw_ice_and_break_crates() {
    let ice = level(json!({}), &["8x8 alternating", "2 . . . . . . R"]);
    assert_eq!(par(&ice), Some(13));
    assert_bots_win(&ice, [13, 16]);
    let crates = level(
        json!({"goal_collect": "X"}),
        &["8x8 alternating", "X . . # r # . X", " . . . # # . ."],
    );
    assert_eq!(par(&crates), Some(6));
    assert_bots_win(&crates, [6, 8]);
    let sealed = level(json!({}), &["8x8 alternating", "# # # r r # # #", " # # X X X # #"]);
    assert_bots_win(&sealed, [5, 7]);
}

#[test]
fn the_bots_do_not_waste_every_shot_on_a_spike() {
    assert_bots_win(&level(json!({}), &["8x8 alternating", "^ . . . . . . R"]), [5, 7]);
}

#[test]
fn a_special_shot_is_aimed_where_it_removes_most() {
    let rules = json!({"specials": {"!": {"blast": 1, "chance": 100}}});
    let level = level(rules, &["8x8 alternating", "# # # # # r g #"]);
    assert_eq!(par(&level), Some(1));
    assert_bots_win(&level, [1, 1]);
}

#[test]
fn no_shot_passes_the_maximum_angle() {
    let level = level(
        json!({"max_angle": 22.5}),
        &["8x8 alternating", "r r g g b b y y", " g . b . y . r"],
    );
    let mut shots = searcher(Bot::Expert).par(&level).unwrap().shots().unwrap().to_vec();
    for number in 0..20 {
        let played = searcher(Bot::Casual).play(&level, number).unwrap();
        let mut game = Game::new(level.board(), level.rules, played.seed.into());
        played.shots.iter().for_each(|shot| _ = game.fire(shot.angle).unwrap());
        assert_ne!(game.status(), Status::Playing);
        shots.extend(played.shots);
    }
    assert_eq!(shots.iter().map(|shot| shot.angle.abs()).fold(0.0, f64::max), 22.5);
}

#[test]
fn shots_go_above_a_screen_that_holds_only_walls() {
    let mut board = vec!["24x8 equal", "# r r g g b b #", " # g g b b r r #"];
    board.extend(["# . . . . . . #"; 12]);
    let level = level(json!({"visible_rows": 8}), &board);
    assert!(par(&level).is_some_and(|shots| shots <= 5));
    assert_bots_win(&level, [10, 30]);
}

#[test]
fn a_single_shot_has_the_bots_aiming_error_and_repeats_with_its_seed() {
    let level = level(json!({}), &["8x8 alternating", "r r g g b b y y"]);
    let game = Game::new(level.board(), level.rules, 1);
    let [mut expert, mut casual] = BOTS.map(searcher);
    assert_eq!(expert.shot(&game, 1), Ok(expert.hint(&game)));
    let [first, again, other] = [1, 1, 2].map(|seed| casual.shot(&game, seed).unwrap().unwrap());
    assert!(first == again && first.angle != other.angle);
    assert_eq!(game.aim(other.angle).unwrap().cell(), other.cell);
}
