//! Properties that any right rating has, whatever the search's weights are.

use bubble_core::{Game, Grid, Layout, Pos, Status};
use bubble_kit::Level;
use bubble_kit::rate::{Bot, Par, Rating, SearchError, Searcher, Settings, Tally};
use bubble_kit::rng::StableRng;

fn grid(rows: usize, cols: usize) -> Grid {
    Grid::new(rows, cols, Layout::Alternating).unwrap()
}

/// A level with no pressure, whose first `depth` rows are filled with random colours.
fn noise(grid: Grid, depth: usize, colours: usize) -> Level {
    let mut rng = StableRng::new(1, 0);
    let colour = |pos: Pos| (pos.row < depth).then(|| b'a' + rng.below(colours) as u8);
    let mut level = Level::from_fn(grid, colour).unwrap();
    level.rules.pressure_every = 0;
    level
}

fn with_games(games: u32) -> Searcher {
    Searcher::new(Settings { games, ..Settings::default() })
}

fn rate(searcher: &mut Searcher, level: &Level) -> Rating {
    let par = searcher.par(level).unwrap();
    let tally = searcher.tally(level, 0..searcher.settings.games).unwrap();
    searcher.rating(level, par, tally)
}

fn par(rating: &Rating) -> usize {
    rating.par.shots().unwrap().len()
}

/// Threads differ in which games they get, in what order, and in what their caches hold.
#[test]
fn a_rating_does_not_depend_on_how_its_games_are_shared_out() {
    let (level, other) = (noise(grid(12, 8), 3, 4), noise(grid(14, 8), 2, 3));
    for bot in [Bot::Expert, Bot::Casual] {
        let settings = Settings { bot, games: 12, ..Settings::default() };
        let alone = rate(&mut Searcher::new(settings), &level);
        for threads in [2, 5] {
            let mut searchers: Vec<_> = (0..threads).map(|_| Searcher::new(settings)).collect();
            searchers[1].play(&other, 0).unwrap();
            let play = |number: u32| {
                searchers[number as usize % threads].tally(&level, number..number + 1).unwrap()
            };
            let tally = (0..12).rev().map(play).fold(Tally::default(), Tally::merged);
            assert_eq!(searchers[1].rating(&level, alone.par.clone(), tally), alone);
        }
    }
}

/// Levels whose attempts per win round to the same tenth count as equally often won. So a limit
/// has to cost enough games to change that figure.
#[test]
fn a_tighter_shot_limit_never_sorts_as_easier() {
    let (mut searcher, mut level) = (with_games(10), noise(grid(12, 8), 2, 4));
    let free = rate(&mut searcher, &level);
    let longest = free.tally.wins().last().unwrap().0 as u32;
    let tighter = (1..=longest).rev().map(|limit| {
        level.rules.shot_limit = Some(limit);
        rate(&mut searcher, &level)
    });
    let ratings: Vec<_> = [free].into_iter().chain(tighter).collect();
    assert!(ratings.is_sorted_by_key(Rating::difficulty));
    // The medians alone would give the opposite order.
    let medians: Vec<_> = ratings.iter().filter_map(|rating| rating.tally.median()).collect();
    assert!(medians.last() < medians.first());
}

#[test]
fn a_simple_level_gets_about_the_same_rating_at_every_height() {
    let mut searcher = with_games(15);
    let short = rate(&mut searcher, &noise(grid(12, 8), 2, 3));
    for rows in [25, 60, 70, 100] {
        let tall = rate(&mut searcher, &noise(grid(rows, 8), 2, 3));
        let medians = [&short, &tall].map(|rating| rating.tally.median().unwrap());
        assert!(par(&tall).abs_diff(par(&short)) <= 1, "{rows} rows: par {}", par(&tall));
        assert!(medians[0].abs_diff(medians[1]) <= 2, "{rows} rows: medians {medians:?}");
        assert_eq!(tall.tally.won(), 15, "{rows} rows");
    }
}

#[test]
fn one_shot_wins_in_the_corner_of_a_wide_field() {
    let level = Level::from_fn(grid(4, 64), |pos| (pos.row == 0 && pos.col < 2).then_some(b'r'));
    let rating = rate(&mut with_games(3), &level.unwrap());
    assert_eq!((par(&rating), rating.tally.won(), rating.tally.median()), (1, 3, Some(1)));
}

#[test]
fn the_default_window_is_one_degree_on_12x8() {
    for layout in [Layout::Alternating, Layout::Equal] {
        let level = noise(Grid::new(12, 8, layout).unwrap(), 4, 5);
        let tally = |min_window| {
            Searcher::new(Settings { min_window, ..Settings::default() }).tally(&level, 0..5)
        };
        assert_eq!(tally(None), tally(Some(1.0)));
        assert_ne!(tally(None), tally(Some(0.5)));
    }
}

#[test]
fn a_bot_takes_the_widest_windows_when_none_is_wide_enough() {
    for bot in [Bot::Expert, Bot::Casual] {
        let settings = Settings { bot, min_window: Some(90.0), ..Settings::default() };
        assert!(Searcher::new(settings).tally(&noise(grid(12, 8), 2, 2), 0..10).unwrap().won() > 5);
    }
}

#[test]
fn a_game_on_a_deep_level_is_played_to_its_end() {
    let tally = with_games(1).tally(&noise(grid(66, 11), 60, 5), 0..1).unwrap();
    assert_eq!((tally.won(), tally.unfinished), (1, 0));
}

#[test]
fn par_is_never_missing_or_worse_than_a_game_of_the_bot() {
    let mut level = noise(grid(12, 8), 3, 4);
    level.rules.may_swap = true;
    let mut searcher = with_games(10);
    let tally = searcher.tally(&level, 0..10).unwrap();
    let (shortest, longest) = (tally.wins().next().unwrap().0, tally.wins().last().unwrap().0);
    let mut games = (0..10).map(|number| searcher.play(&level, number).unwrap().shots);
    let poor = Par::Found(games.find(|shots| shots.len() == longest).unwrap());
    assert!(shortest < longest);
    for found in [Par::NotFound, Par::OutOfBudget, poor] {
        let rating = searcher.rating(&level, found, tally.clone());
        let mut game = Game::new(level.board(), level.rules, 99);
        for shot in rating.par.shots().unwrap() {
            game.load(shot.colour).and_then(|()| game.fire(shot.angle)).unwrap();
        }
        assert_eq!((game.status(), par(&rating)), (Status::Won, shortest));
    }
}

/// The formula is the one in `docs/rate.md`.
#[test]
fn the_size_limit_is_the_one_that_is_stated() {
    let mut searcher = Searcher::new(Settings { effort: 0, ..Settings::default() });
    for (layout, extra) in [(Layout::Alternating, 0.5), (Layout::Equal, 1.5)] {
        for cols in 14..=100 {
            let max_rows = (1409.0 / (cols as f64 + extra)) as usize - 1;
            let mut par = |rows| searcher.par(&noise(Grid::new(rows, cols, layout).unwrap(), 1, 2));
            assert_eq!(
                par(max_rows + 1),
                Err(SearchError::TooLarge { max_rows }),
                "{cols} {layout:?}"
            );
            assert!(cols % 20 != 0 || par(max_rows).is_ok());
        }
    }
}
