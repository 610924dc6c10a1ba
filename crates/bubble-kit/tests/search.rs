//! The search against the core's sweep and `Game`.

use bubble_core::{Board, Game, Geometry, Grid, Layout, Pos, Status};
use bubble_kit::generate::StableRng;
use bubble_kit::search::{Ending, Par, Playthrough, Searcher, Settings, Shot, Tally, TooLarge};

type Level = Board<12, 8>;

const LEVEL: &str = "r r g g b b y y\n g g b b y y r\nb o o p p o o g\n . y . r . b .";

fn level() -> Level {
    LEVEL.parse().unwrap()
}

fn random_board(grid: Grid, colours: usize, rng: &mut StableRng) -> Board<30, 70> {
    let (depth, fill) = (rng.below(grid.rows()), 1 + rng.below(8));
    let bubble = |pos: Pos| {
        (pos.row <= depth && rng.below(10) < fill).then(|| b'a' + rng.below(colours) as u8)
    };
    Board::from_fn(grid, bubble).unwrap()
}

fn wide_cells<const R: usize, const C: usize>(board: &Board<R, C>, width: f64) -> Vec<(Pos, f64)> {
    let sweep = Geometry::new().sweep(board).unwrap();
    let wide = sweep.iter().filter(|(_, window)| window.width() >= width);
    wide.map(|(cell, window)| (cell, window.middle())).collect()
}

/// Checks each shot's cell and window, and gives the end.
fn replay<const R: usize, const C: usize>(
    board: &Board<R, C>,
    settings: Settings,
    shots: &[Shot],
) -> Status {
    let mut game = Game::new(board.clone(), settings.rules(), 0);
    for shot in shots {
        let wide = wide_cells(game.board(), settings.min_window);
        assert!(settings.aim_error > 0.0 || wide.iter().any(|&(cell, _)| cell == shot.cell));
        game.load(shot.colour).unwrap();
        assert_eq!(game.fire(shot.angle).unwrap().landed().pos, shot.cell);
    }
    game.status()
}

#[test]
fn the_moves_are_the_sweeps_cells() {
    let mut rng = StableRng::new(1, 0);
    let sizes = [(12, 8), (1, 2), (5, 2), (4, 3), (7, 13), (2, 29), (1, 50), (12, 14), (11, 70)];
    for (rows, cols) in sizes {
        for min_window in [0.001, 0.3, 1.0, 7.0] {
            let layout = [Layout::Alternating, Layout::Equal][rng.below(2)];
            let grid = Grid::new(rows, cols, layout).unwrap();
            let grid = [grid, grid.flipped()][rng.below(2)];
            let settings = Settings { min_window, ..Settings::default() };
            let mut searcher = Searcher::new(settings);
            for _ in 0..15 {
                let board = random_board(grid, 1, &mut rng);
                let swept = wide_cells(&board, min_window).into_iter().map(|(cell, _)| cell);
                let moves = searcher.moves(&Game::new(board.clone(), settings.rules(), 0), 1);
                assert_eq!(moves, Ok(swept.collect()), "at {min_window} degrees:\n{board}");
            }
        }
    }
}

/// Whether any shots, of any colours on the board, win within `shots`.
fn can_win(game: &Game<4, 4>, shots: usize) -> bool {
    if shots == 0 || game.status() != Status::Playing {
        return game.status() == Status::Won;
    }
    wide_cells(game.board(), 1.0).into_iter().any(|(_, angle)| {
        game.board().colours().any(|colour| {
            let mut next = game.clone();
            next.load(colour).and_then(|()| next.fire(angle)).is_ok() && can_win(&next, shots - 1)
        })
    })
}

#[test]
fn par_wins_and_on_small_boards_no_fewer_shots_do() {
    let (mut rng, mut pars) = (StableRng::new(2, 0), Vec::new());
    for (ceiling_every, colours) in [(0, 2), (1, 5), (2, 3), (9, 2)] {
        let settings = Settings { ceiling_every, ..Settings::default() };
        let mut searcher = Searcher::new(settings);
        for _ in 0..15 {
            let large =
                random_board(Grid::new(4, 4, Layout::Alternating).unwrap(), colours, &mut rng);
            let board = Board::<4, 4>::from_fn(large.grid(), |pos| large.get(pos)).unwrap();
            let (par, game) =
                (searcher.par(&board).unwrap(), Game::new(board.clone(), settings.rules(), 0));
            let shots = par.shots().map(<[_]>::len);
            assert!(par.shots().is_none_or(|shots| replay(&board, settings, shots) == Status::Won));
            let fewer = shots.map_or(Some(3), |shots| shots.min(4).checked_sub(1));
            assert!(fewer.is_none_or(|fewer| !can_win(&game, fewer)), "{board}");
            pars.push(shots);
        }
    }
    assert!([None, Some(0), Some(1), Some(4)].iter().all(|par| pars.contains(par)), "{pars:?}");
}

#[test]
fn par_and_the_bot_win_on_every_width_of_bitboard() {
    let settings = Settings { ceiling_every: 20, ..Settings::default() };
    let mut searcher = Searcher::new(settings);
    for (rows, cols) in [(12, 8), (12, 14), (14, 20)] {
        let grid = Grid::new(rows, cols, Layout::Alternating).unwrap();
        let stripes = |pos: Pos| (pos.row < 3).then_some((pos.col / 7 + pos.row) as u8 % 3);
        let board = Board::<14, 20>::from_fn(grid, stripes).unwrap();
        let (par, game) = (searcher.par(&board).unwrap(), searcher.play(&board, 0).unwrap());
        assert_eq!(replay(&board, settings, par.shots().unwrap()), Status::Won);
        assert_eq!(
            (replay(&board, settings, &game.shots), game.ending),
            (Status::Won, Ending::Won)
        );
    }
}

#[test]
fn a_hint_depends_only_on_what_a_player_sees() {
    let (mut searcher, mut hints) = (Searcher::new(Settings::default()), Vec::new());
    for seed in 0..200 {
        let game = Game::new(level(), Settings::default().rules(), seed);
        let hint = searcher.hint(&game).unwrap();
        assert_eq!(Some(hint.colour), game.loaded());
        hints.push(((game.loaded(), game.next()), hint));
    }
    for (seen, hint) in &hints {
        assert!(hints.iter().all(|(other_seen, other)| seen != other_seen || hint == other));
    }
}

#[test]
fn an_unsteady_bot_misses_by_its_deviation() {
    let settings = Settings { aim_error: 2.0, ..Settings::default() };
    let (mut steady, mut unsteady) = (Searcher::new(Settings::default()), Searcher::new(settings));
    let board: Level = "- - - r r - - -".parse().unwrap();
    let aimed = steady.play(&board, 0).unwrap().shots[0].angle;
    let games: Vec<_> = (0..1000).map(|number| unsteady.play(&board, number).unwrap()).collect();
    let mean = |of: fn(f64) -> f64| {
        games.iter().map(|game| of(game.shots[0].angle - aimed)).sum::<f64>() / 1000.0
    };
    assert!(mean(|miss| miss).abs() < 0.2 && (mean(|miss| miss * miss).sqrt() - 2.0).abs() < 0.15);
    let longest = games.iter().max_by_key(|game| game.shots.len()).unwrap();
    assert!(longest.shots.len() > 1);
    assert_eq!(
        replay(&board, settings, &longest.shots) == Status::Won,
        longest.ending == Ending::Won
    );
}

#[test]
fn a_tally_counts_only_won_games_in_its_quantiles() {
    let shot = Shot { colour: 0, angle: 0.0, cell: Pos::default() };
    let game = |number, shots, ending| {
        Tally::of(number, &Playthrough { shots: vec![shot; shots], ending })
    };
    let others = game(50, 1, Ending::Lost).merged(game(51, 1, Ending::OutOfBudget));
    assert_eq!((others.median(), others.good(), others.typical()), (None, None, None));

    // Two games each of 1 to 20 shots, and then one more.
    let all =
        (0..40).rev().fold(others, |all, i| all.merged(game(i, i as usize / 2 + 1, Ending::Won)));
    assert_eq!((all.games, all.won(), all.unfinished), (42, 40, 1));
    assert_eq!((all.median(), all.good(), all.typical()), (Some(10), Some(1), Some(18)));
    let all = all.merged(game(52, 99, Ending::Won));
    assert_eq!((all.median(), all.good()), (Some(11), Some(2)));
}

#[test]
fn what_cannot_be_done_says_why() {
    let with = |settings| Searcher::new(settings);
    let mut blind = with(Settings { min_window: 90.0, ..Settings::default() });
    assert_eq!(blind.par(&level()), Ok(Par::NotFound));
    assert_eq!(blind.play(&level(), 0), Ok(Playthrough { shots: vec![], ending: Ending::Lost }));

    let mut idle = with(Settings { effort: 0, ..Settings::default() });
    assert_eq!(idle.par(&level()), Ok(Par::OutOfBudget));
    assert_eq!(idle.play(&level(), 0).unwrap().ending, Ending::OutOfBudget);

    for (rows, cols, colours) in [(51, 2, 1), (32, 32, 1), (2, 40, 33)] {
        let grid = Grid::new(rows, cols, Layout::Alternating).unwrap();
        let board =
            bubble_kit::Board::from_fn(grid, |pos| Some((pos.col % colours) as u8)).unwrap();
        assert_eq!(idle.par(&board), Err(TooLarge));
    }
}
