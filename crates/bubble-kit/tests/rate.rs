//! Par and the bots, against the core's `Game`.

use std::collections::HashSet;

use bubble_core::{Board, Deal, Game, Grid, Layout, Pos, Pressure, Rules, Status};
use bubble_kit::Level;
use bubble_kit::rate::{AimedShot, Bot, Ending, Par, Playthrough, SearchError, Searcher, Settings};
use bubble_kit::rng::StableRng;

const LEVEL: &str = "r r g g b b y y\n g g b b y y r\nb o o p p o o g\n . y . r . b .";

type Change = fn(&mut Rules);

/// Each rule that can change a par.
const RULES: [Change; 8] = [
    |rules| rules.pressure_every = 1,
    |rules| rules.pressure_every = 2,
    |rules| (rules.pressure_every, rules.misses_only) = (1, true),
    |rules| rules.min_group = 1,
    |rules| rules.min_group = 2,
    |rules| rules.min_group = 4,
    |rules| rules.stones = [b'a'].into_iter().collect(),
    |rules| rules.shot_limit = Some(2),
];

/// Each goal, with and without scrolling, and dealing from a palette.
const MODERN_RULES: [Change; 10] = [
    |rules| rules.goal_top_row = 2,
    collect,
    rescue,
    |rules| (rules.goal_top_row, _) = (2, collect(rules)),
    |rules| (rules.deal, rules.palette) = (Deal::Palette, b"bc".iter().copied().collect()),
    |rules| scroll(rules, 3, 2),
    |rules| scroll(rules, 1, 0),
    |rules| (rules.goal_top_row, _) = (2, scroll(rules, 2, 1)),
    |rules| _ = (collect(rules), scroll(rules, 2, 1)),
    |rules| _ = (rescue(rules), scroll(rules, 2, 1)),
];

fn collect(rules: &mut Rules) {
    rules.goal_collect.insert(b'a');
}

fn rescue(rules: &mut Rules) {
    collect(rules);
    rules.stones.insert(b'a');
}

fn scroll(rules: &mut Rules, visible_rows: usize, gap: usize) {
    (rules.visible_rows, rules.scroll_gap, rules.pressure_every) = (visible_rows, gap, 0);
}

fn level(text: &str) -> Level {
    Level::from_board(&text.parse::<Board<12, 8>>().unwrap()).unwrap()
}

fn under(mut level: Level, change: Change) -> Level {
    change(&mut level.rules);
    level
}

fn expert() -> Searcher {
    Searcher::new(Settings::default())
}

fn game(level: &Level, seed: u32) -> Game<16, 20> {
    Game::new(level.sized_board().unwrap(), level.rules, seed.into())
}

/// The cells on screen that have a window of one degree, each with an angle that lands there.
fn wide_cells<const R: usize, const C: usize>(game: &Game<R, C>) -> Vec<(Pos, f64)> {
    let (sweep, first_row) = (game.sweep().unwrap(), game.screen_rows().start);
    let wide = sweep.iter().filter(|(cell, window)| cell.row >= first_row && window.width() >= 1.0);
    wide.map(|(cell, window)| (cell, window.middle())).collect()
}

fn colours_to_deal<const R: usize, const C: usize>(game: &Game<R, C>) -> Vec<u8> {
    match game.rules().deal {
        Deal::Palette => game.rules().palette.iter().collect(),
        _ => game.board().colours().filter(|&colour| !game.rules().is_stone(colour)).collect(),
    }
}

fn par_wins(level: &Level, shots: &[AimedShot]) -> bool {
    let mut game = game(level, 0);
    for shot in shots {
        assert!(wide_cells(&game).iter().any(|&(cell, _)| cell == shot.cell));
        assert!(colours_to_deal(&game).contains(&shot.colour));
        game.load(shot.colour).unwrap();
        assert_eq!(game.fire(shot.angle).unwrap().landed().pos, shot.cell);
    }
    game.status() == Status::Won
}

/// Fires only what is dealt, and gives the most bounces of any shot.
fn replay(level: &Level, played: &Playthrough) -> usize {
    let (mut game, mut bounces) = (game(level, played.seed), 0);
    for shot in &played.shots {
        if shot.swaps {
            game.swap().unwrap();
        }
        let turn = game.fire(shot.angle).unwrap();
        assert_eq!((turn.landed().colour, turn.landed().pos), (shot.colour, shot.cell));
        bounces = turn.flight().bounces().len().max(bounces);
    }
    assert_eq!(game.status() == Status::Won, played.ending == Ending::Won);
    bounces
}

/// The fewest shots, up to `most`, by breadth-first search over every cell and colour.
fn exhaustive_par(level: &Level, most: usize) -> Option<usize> {
    let mut games = vec![Game::<6, 3>::new(level.sized_board().unwrap(), level.rules, 0)];
    for shots in 0..=most {
        if games.iter().any(|game| game.status() == Status::Won) {
            return Some(shots);
        }
        let (mut seen, mut next) = (HashSet::new(), Vec::new());
        for game in games.iter().filter(|game| shots < most && game.status() == Status::Playing) {
            for (_, angle) in wide_cells(game) {
                for colour in colours_to_deal(game) {
                    let mut after = game.clone();
                    after.load(colour).and_then(|()| after.fire(angle)).unwrap();
                    if seen.insert((after.board().clone(), after.shots_until_pressure())) {
                        next.push(after);
                    }
                }
            }
        }
        games = next;
    }
    None
}

#[test]
fn on_small_boards_par_is_that_of_an_exhaustive_search_under_each_rule() {
    const MOST: usize = 4;
    let (mut rng, mut searcher, mut all) = (StableRng::new(2, 0), expert(), HashSet::new());
    for (index, change) in RULES.into_iter().chain(MODERN_RULES).enumerate() {
        // Three boards as they come, and three where the rule makes a difference.
        let mut checked = 0;
        for tries in 0.. {
            assert!(tries < 500, "rule {index} makes no difference");
            let rows = if index < RULES.len() { 3 } else { 5 } + rng.below(2);
            let grid = Grid::new(rows, 3, Layout::Alternating).unwrap();
            let (rows, colours) = (1 + rng.below(grid.rows()), 2 + rng.below(2));
            let fill = |pos: Pos| {
                (pos.row < rows && rng.below(4) > 0).then(|| b'a' + rng.below(colours) as u8)
            };
            let plain = Level::from_fn(grid, fill).unwrap();
            let level = under(plain.clone(), change);
            let Ok(par) = searcher.par(&level) else { continue };
            assert!(par.shots().is_none_or(|shots| par_wins(&level, shots)));
            let shots = par.shots().map(<[_]>::len);
            if tries >= 3 && shots == searcher.par(&plain).unwrap().length() {
                continue;
            }
            let short = shots.filter(|&shots| shots <= MOST);
            assert_eq!(short, exhaustive_par(&level, MOST), "rule {index}:\n{level}");
            all.insert(shots);
            checked += 1;
            if checked == 6 {
                break;
            }
        }
    }
    assert!([None, Some(1), Some(MOST)].iter().all(|par| all.contains(par)), "{all:?}");
}

#[test]
fn par_may_need_a_shot_that_touches_no_bubble_of_its_colour() {
    let level = level("4x3 alternating\n. a b\n . c\na . .");
    assert_eq!(exhaustive_par(&level, 3), Some(3));
    assert_eq!(expert().par(&level).unwrap().shots().map(<[_]>::len), Some(3));
}

#[test]
fn par_and_the_bot_win_on_every_width_of_bitboard() {
    let mut searcher = expert();
    for (rows, cols) in [(12, 8), (12, 14), (14, 18), (16, 20)] {
        let grid = Grid::new(rows, cols, Layout::Equal).unwrap();
        let stripes = |pos: Pos| (pos.row < 3).then_some((pos.col / 7 + pos.row) as u8 % 3);
        let level = Level::from_fn(grid, stripes).unwrap();
        assert!(par_wins(&level, searcher.par(&level).unwrap().shots().unwrap()));
        let played = searcher.play(&level, 0).unwrap();
        replay(&level, &played);
        assert_eq!(played.ending, Ending::Won);
    }
}

#[test]
fn both_bots_games_replay_under_every_rule() {
    let more: [Change; 5] = [
        |rules| (rules.deal, rules.redeal) = (Deal::Palette, true),
        |rules| (rules.pressure, rules.goal_top_row) = (Pressure::NewRow, 4),
        |rules| (rules.may_swap, rules.redeal) = (true, true),
        |rules| rules.pressure = Pressure::NewRow,
        |rules| rules.stones = b"op".iter().copied().collect(),
    ];
    for bot in [Bot::Expert, Bot::Casual] {
        let mut searcher = Searcher::new(Settings { bot, ..Settings::default() });
        for change in RULES.into_iter().chain(more) {
            let level = under(level(LEVEL), change);
            let played = searcher.play(&level, 0).unwrap();
            replay(&level, &played);
            assert_eq!(played.shots.iter().any(|shot| shot.swaps), level.rules.may_swap);
        }
    }
}

#[test]
fn the_score_puts_uncovering_the_goal_before_a_larger_group() {
    // No shot wins. The red bubbles on the left are in the goal's way, and the right group is larger.
    let text = "8x8 alternating\nb b b y y g y g\n a a a y g y g\nb b b b y g y g\n r r r y y r r\n. . . . . . r r";
    let mut casual = Searcher::new(Settings { bot: Bot::Casual, ..Settings::default() });
    let mut column = |goal: Change| {
        let mut game = game(&under(level(text), goal), 0);
        game.load(b'r').unwrap();
        casual.hint(&game).unwrap().cell.col
    };
    assert_eq!(
        [column(|_| {}), column(collect), column(rescue)].map(|col| col < 4),
        [false, true, true]
    );
}

#[test]
fn both_bots_take_a_shot_that_meets_the_goal() {
    let text = "8x8 alternating\nr r . . b g y g\n a . . . b y g\n. . . . r r r r\n . . . . g y r";
    for goal in [collect, rescue, |rules: &mut Rules| rules.goal_top_row = 4] {
        for bot in [Bot::Expert, Bot::Casual] {
            let mut game = game(&under(level(text), goal), 0);
            game.load(b'r').unwrap();
            let hint = Searcher::new(Settings { bot, ..Settings::default() }).hint(&game).unwrap();
            assert_eq!(game.fire(hint.angle).unwrap().status(), Status::Won, "{bot:?}");
        }
    }
}

#[test]
fn the_deepest_scrolling_level_is_won_by_aiming_only_at_the_screen() {
    let deep = |columns: usize, goal: Change| {
        let colour = |pos: Pos| b'b' + ((pos.row / 3 + pos.col / 4) % 3) as u8;
        let fill = |pos: Pos| (pos.row < 96 && pos.col < columns).then(|| colour(pos));
        let mut level = Level::from_fn(Grid::new(100, 12, Layout::Equal).unwrap(), fill).unwrap();
        level.set(Pos::new(20, 0), Some(b'a')).unwrap();
        scroll(&mut level.rules, 11, 4);
        under(level, goal)
    };
    let assert_wins = |level: &Level, shots: &[AimedShot]| {
        let mut game = Game::new(level.board(), level.rules, 0);
        for shot in shots {
            assert!(shot.cell.row >= game.screen_rows().start);
            game.load(shot.colour).unwrap();
            assert_eq!(game.fire(shot.angle).unwrap().landed().pos, shot.cell);
        }
        assert_eq!(game.status(), Status::Won);
    };
    let mut searcher = expert();
    let goals: [Change; 3] = [|_| {}, |rules| rules.goal_top_row = 6, rescue];
    for level in goals.map(|goal| deep(12, goal)) {
        assert_wins(&level, &searcher.play(&level, 0).unwrap().shots);
    }
    // Par's budget grows with the bubbles, so a thin level keeps the test quick.
    let thin = deep(1, rescue);
    assert_wins(&thin, searcher.par(&thin).unwrap().shots().unwrap());
}

#[test]
fn random_cells_leave_no_par_and_a_palette_takes_more_shots() {
    let random = under(level(LEVEL), |rules| _ = rules.random.insert(b'o'));
    assert_eq!(expert().par(&random), Ok(Par::DependsOnDeal));
    replay(&random, &expert().play(&random, 0).unwrap());

    let median = |change| expert().tally(&under(level(LEVEL), change), 0..20).unwrap().median();
    let usual = median(|rules| rules.pressure_every = 0);
    assert!(median(|rules| (rules.pressure_every, rules.deal) = (0, Deal::Palette)) > usual);
}

#[test]
fn more_skill_and_easier_rules_take_fewer_shots() {
    let shots = |bot, change: Change| {
        let mut searcher = Searcher::new(Settings { bot, ..Settings::default() });
        let level = under(under(level(LEVEL), |rules| rules.pressure_every = 0), change);
        let tally = searcher.tally(&level, 0..60).unwrap();
        tally.wins().map(|(shots, games)| shots * games as usize).sum::<usize>() as f64
            / f64::from(tally.won())
    };
    let usual = shots(Bot::Expert, |_| {});
    assert!(shots(Bot::Casual, |_| {}) > 1.3 * usual);
    assert!(shots(Bot::Expert, |rules| rules.may_swap = true) < 0.96 * usual);
    assert!(shots(Bot::Expert, |rules| rules.redeal = true) < usual);
    assert!(shots(Bot::Expert, |rules| rules.min_group = 2) < 0.95 * usual);
    assert!(shots(Bot::Expert, |rules| rules.min_group = 4) > 1.2 * usual);
}

#[test]
fn the_casual_bot_banks_off_one_wall_at_most() {
    let most_bounces = |bot| {
        let settings = Settings { bot, aim_error: Some(0.0), ..Settings::default() };
        let narrow = level("12x3 alternating\nr g b\n y o\ng b r\n o y");
        let (mut searcher, level) = (Searcher::new(settings), narrow);
        (0..20).map(|number| replay(&level, &searcher.play(&level, number).unwrap())).max()
    };
    assert_eq!(most_bounces(Bot::Casual), Some(1));
    assert!(most_bounces(Bot::Expert) > Some(1));
}

#[test]
fn a_shot_limit_only_cuts_games_short() {
    let mut searcher = expert();
    let free = searcher.tally(&level(LEVEL), 0..20).unwrap();
    let mut limited = level(LEVEL);
    let limit = free.limit(50.0).unwrap();
    limited.rules.shot_limit = Some(limit as u32);
    let cut = searcher.tally(&limited, 0..20).unwrap();
    assert!(cut.won() < free.won());
    assert!(cut.wins().eq(free.wins().filter(|&(shots, _)| shots <= limit)));
}

#[test]
fn a_hint_depends_only_on_what_a_player_sees() {
    let (mut searcher, mut hints) = (expert(), Vec::new());
    for seed in 0..200 {
        let game = game(&level(LEVEL), seed);
        let hint = searcher.hint(&game).unwrap();
        assert_eq!(Some(hint.colour), game.loaded());
        hints.push(((game.loaded(), game.next()), hint));
    }
    for (seen, hint) in &hints {
        assert!(hints.iter().all(|(other_seen, other)| seen != other_seen || hint == other));
    }
}

#[test]
fn a_hint_swaps_for_a_win() {
    let level = under(level("r r . . . . . .\n g . . . . . ."), |rules| rules.may_swap = true);
    let mut games = (0..).map(|seed| game(&level, seed));
    let mut game = games.find(|it| (it.loaded(), it.next()) == (Some(b'g'), Some(b'r'))).unwrap();
    let hint = expert().hint(&game).unwrap();
    assert_eq!((hint.swaps, hint.colour), (true, b'r'));
    game.swap().unwrap();
    assert_eq!(game.fire(hint.angle).unwrap().status(), Status::Won);
    assert_eq!(expert().hint(&game), None);
}

#[test]
fn an_unsteady_bot_misses_by_its_deviation() {
    let mut unsteady = Searcher::new(Settings { aim_error: Some(2.0), ..Settings::default() });
    let level = level("- - - r r - - -");
    let aimed = expert().play(&level, 0).unwrap().shots[0].angle;
    let games: Vec<_> = (0..1000).map(|number| unsteady.play(&level, number).unwrap()).collect();
    let mean = |of: fn(f64) -> f64| {
        games.iter().map(|game| of(game.shots[0].angle - aimed)).sum::<f64>() / 1000.0
    };
    assert!(mean(|miss| miss).abs() < 0.2 && (mean(|miss| miss * miss).sqrt() - 2.0).abs() < 0.15);
    let longest = games.iter().max_by_key(|game| game.shots.len()).unwrap();
    assert!(longest.shots.len() > 1);
    replay(&level, longest);
}

#[test]
fn what_cannot_be_done_says_why() {
    let mut idle = Searcher::new(Settings { effort: 0, ..Settings::default() });
    assert_eq!(idle.par(&level(LEVEL)), Ok(Par::OutOfBudget));
    let played = idle.play(&level(LEVEL), 0).unwrap();
    assert_eq!((played.shots.len(), played.ending), (1, Ending::OutOfBudget));

    let grid = Grid::new(2, 40, Layout::Alternating).unwrap();
    let colourful = Level::from_fn(grid, |pos| Some(pos.col as u8 % 33)).unwrap();
    assert_eq!(idle.par(&colourful), Err(SearchError::TooManyColours));

    let only_stones = under(level("# # . . . . . ."), |rules| _ = rules.stones.insert(b'#'));
    for invalid in [only_stones, level(". . . . . . . .")] {
        assert_eq!(expert().par(&invalid), Err(SearchError::InvalidLevel));
        assert_eq!(expert().play(&invalid, 0), Err(SearchError::InvalidLevel));
    }

    let new_rows = under(level(LEVEL), |rules| rules.pressure = Pressure::NewRow);
    assert_eq!(expert().par(&new_rows), Ok(Par::DependsOnDeal));
    assert!(
        expert().par(&under(new_rows, |rules| rules.pressure_every = 0)).unwrap().shots().is_some()
    );
}

#[test]
fn stones_seal_a_level_only_if_they_cannot_drop() {
    let stones: Change = |rules| rules.stones = [b'#'].into_iter().collect();
    let shut_in = under(level("r r # g g . . .\n # # . . . . ."), stones);
    let (par, tally) = (expert().par(&shut_in).unwrap(), expert().tally(&shut_in, 0..5).unwrap());
    let sealed = expert().rating(&shut_in, par, tally);
    assert_eq!((sealed.par, sealed.tally.won(), sealed.tally.unfinished), (Par::Unwinnable, 0, 0));
    assert_eq!((sealed.bubbles, sealed.colours, sealed.tally.nodes), (4, 2, 0));

    // A new row parts the stones from the ceiling.
    let new_rows = under(shut_in, |rules| rules.pressure = Pressure::NewRow);
    assert!(!expert().play(&new_rows, 0).unwrap().shots.is_empty());

    let hung = under(level("r r g g . . . .\n # # . . . . ."), stones);
    assert_eq!(expert().par(&hung).unwrap().shots().map(<[_]>::len), Some(2));
}
