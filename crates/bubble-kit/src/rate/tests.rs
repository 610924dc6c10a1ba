//! Checks the search's versions of a shot's flight and of a turn against the core's.

use bubble_core::{Blast, Board, Deal, Game, Grid, Layout, Matches, Pos, Rules, Special, Status};

use super::bits::{Bits, Huge, Wide};
use super::bot::Lookahead;
use super::score::score;
use super::simulator::Simulator;
use super::tables::MoveTables;
use super::view::View;
use crate::level::rules::RULES;
use crate::rng::StableRng;

const STONES: [u8; 2] = [0, 1];

fn random_grid(rows: usize, cols: usize, rng: &mut StableRng) -> Grid {
    let grid = Grid::new(rows, cols, [Layout::Alternating, Layout::Equal][rng.below(2)]).unwrap();
    [grid, grid.flipped()][rng.below(2)]
}

fn random_board(grid: Grid, colours: usize, rng: &mut StableRng) -> Board<30, 100> {
    let (depth, fill) = (rng.below(grid.rows()), 2 + rng.below(8));
    let bubble =
        |pos: Pos| (pos.row <= depth && rng.below(10) < fill).then(|| rng.below(colours) as u8);
    Board::from_fn(grid, bubble).unwrap()
}

fn random_game(max_rows: usize, max_cols: usize, rng: &mut StableRng) -> Game<30, 100> {
    let grid = random_grid(1 + rng.below(max_rows), 2 + rng.below(max_cols - 1), rng);
    let mut rules = Rules::default();
    rules.pressure_every = rng.below(5) as u32;
    rules.misses_only = rng.below(2) == 0;
    rules.min_group = 1 + rng.below(4);
    rules.stones = STONES[..rng.below(3)].iter().copied().collect();
    rules.goal_top_row = [0, 0, 1, grid.cols() - 1][rng.below(4)];
    rules.goal_collect = [&[][..], &[], &[1], &[0, 3]][rng.below(4)].iter().copied().collect();
    rules.deal = [Deal::Board, Deal::Palette][rng.below(2)];
    (rules.visible_rows, rules.scroll_gap) = (rng.below(2) * rng.below(6), rng.below(4));
    let colours = [2, 4, 7, 30][rng.below(4)];
    for _ in 0..rng.below(2) * rng.below(6) {
        rules.specials.define(2 + rng.below(5) as u8, random_special(rng)).unwrap();
    }
    Game::new(random_board(grid, colours, rng), rules, 1)
}

fn random_special(rng: &mut StableRng) -> Special {
    let matched = Matches::Colour(2 + rng.below(6) as u8);
    let blasts = [Blast::Steps(rng.below(4) as u8), Blast::Row, Blast::Colour, Blast::Shot];
    Special {
        matches: [Matches::Nothing, Matches::Nothing, Matches::Any, matched][rng.below(4)],
        on_touch: rng.below(3) == 0,
        on_near: rng.below(3) == 0,
        on_blast: rng.below(2) == 0,
        blast: blasts.get(rng.below(8)).copied().unwrap_or_default(),
        becomes: (rng.below(2) == 0).then(|| rng.below(8) as u8),
        chance: [0, 0, 20][rng.below(3)],
    }
}

fn lists_the_sweeps_cells<B: Bits>(sizes: &[(usize, usize)]) {
    let mut rng = StableRng::new(1, 0);
    for &(rows, cols) in sizes {
        for min_window in [0.001, 0.3, 1.0, 7.0, 12.0] {
            let grid = random_grid(rows, cols, &mut rng);
            let max_angle = [84.0, 84.0, 77.5, 60.0, 20.0, 1.0][rng.below(6)];
            let tables = MoveTables::<B>::new(grid, min_window, max_angle);
            let mut rules = Rules::default();
            rules.geometry = rules.geometry.with_max_angle(max_angle).unwrap();
            let visible_rows = rng.below(rows);
            for round in 0..10 {
                (rules.visible_rows, rules.scroll_gap) = (round % 2 * visible_rows, rng.below(4));
                let board = random_board(grid, 1, &mut rng);
                let (sweep, screen) = (rules.sweep(&board).unwrap(), rules.screen_rows(&board));
                let on_screen = || sweep.iter().filter(|(cell, _)| cell.row >= screen.start);
                let widest = on_screen().map(|(_, window)| window.width()).fold(0.0, f64::max);
                let min_width = if widest < min_window { widest / 2.0 } else { min_window };
                let wide = on_screen().filter(|(_, window)| window.width() >= min_width);
                let view = View::of(&Game::new(board.clone(), rules, 0));
                let (simulator, start) = Simulator::new(&tables, &view);
                let moves = simulator.moves(&start);
                let moves: Vec<_> = moves.cells().map(|cell| tables.cells[cell]).collect();
                let bounces = |angle| rules.shoot(&board, angle).unwrap().bounces().len();
                // The masks may miss a window that joins shots with different numbers of bounces.
                let expected = wide.filter(|(cell, window)| {
                    moves.contains(cell) || bounces(window.from) == bounces(window.to)
                });
                assert!(
                    expected.map(|(cell, _)| cell).eq(moves.iter().copied()),
                    "at {min_window} degrees, rows {screen:?}:\n{board}"
                );
            }
        }
    }
}

#[test]
fn the_moves_are_the_sweeps_cells() {
    lists_the_sweeps_cells::<u128>(&[(12, 8), (1, 2), (5, 2), (4, 3), (7, 13), (2, 29), (1, 50)]);
    lists_the_sweeps_cells::<Wide<4>>(&[(15, 11), (22, 6)]);
    lists_the_sweeps_cells::<Wide<6>>(&[(10, 25)]);
    lists_the_sweeps_cells::<Huge>(&[(11, 70), (16, 6)]);
}

/// Each kind that is not a stone, with its colour.
fn kinds(view: &View) -> impl Iterator<Item = (usize, u8)> {
    let specials = view.kinds.specials.iter().map(|it| (it.kind, it.colour));
    view.kinds.colours.iter().copied().enumerate().chain(specials)
}

fn kind_of(view: &View, colour: u8) -> usize {
    kinds(view).find(|&(_, other)| other == colour).unwrap().0
}

fn plays_as_a_game_does<B: Bits>(max_rows: usize, max_cols: usize) {
    let (mut rng, mut endings) = (StableRng::new(2, 0), Vec::new());
    for _ in 0..600 {
        let mut game = random_game(max_rows, max_cols, &mut rng);
        let (tables, view) =
            (MoveTables::<B>::new(game.board().grid(), 1.0, 84.0), View::of(&game));
        let (simulator, start) = Simulator::new(&tables, &view);
        let mut position = Some(start);
        while let (Some(old), Ok(turn)) = (position, game.fire(rng.below(160) as f64 - 80.0)) {
            let cell = tables.numbering.index(turn.landed().pos);
            let colour = kind_of(&view, turn.landed().colour);
            position = simulator.after(&old, cell, colour, simulator.matching(&old, colour));
            assert_eq!(position.is_none(), turn.status() == Status::Lost);
            let Some(new) = position.filter(|_| game.shots() < 100) else { break };
            let cells = |bits: B| bits.cells().map(|cell| tables.cells[cell]);
            assert!(cells(new.bubbles).eq(game.board().bubbles()), "{}", game.board());
            for (colour, byte) in kinds(&view) {
                let same_colour = game.board().iter().filter(|&(_, other)| other == byte);
                assert!(cells(new.of_kind(colour)).eq(same_colour.map(|(pos, _)| pos)));
            }
            assert_eq!(simulator.is_won(&new), turn.status() == Status::Won);
        }
        endings.push(game.status());
    }
    assert!(endings.contains(&Status::Won) && endings.contains(&Status::Lost));
}

#[test]
fn a_turn_is_that_of_a_game_under_any_rules_and_on_every_width() {
    plays_as_a_game_does::<u128>(12, 8);
    plays_as_a_game_does::<Wide<4>>(12, 17);
    plays_as_a_game_does::<Huge>(8, 100);
}

/// The simulator counts the pressure and decides who has won by itself. So a new rule must be varied
/// in [`random_game`], which shows whether the simulator follows it, or be listed here.
#[test]
fn the_random_games_vary_every_rule_that_the_simulator_must_follow() {
    let mut rng = StableRng::new(2, 0);
    let rules: Vec<_> = (0..50).map(|_| *random_game(4, 4, &mut rng).rules()).collect();
    let fixed =
        RULES.iter().filter(|rule| rules.iter().all(|it| rule.get(it) == rule.default_value()));
    let others = ["may_swap", "redeal", "pressure", "shot_limit", "random", "max_angle"];
    assert_eq!(fixed.map(|rule| rule.key).collect::<Vec<_>>(), others);
}

#[test]
fn the_shared_scores_of_lone_shots_are_each_shots_own() {
    let mut rng = StableRng::new(3, 0);
    for _ in 0..2000 {
        let game = random_game(6, 6, &mut rng);
        let (tables, view) =
            (MoveTables::<u128>::new(game.board().grid(), 1.0, 84.0), View::of(&game));
        let (simulator, start) = Simulator::new(&tables, &view);
        let colour = view.waiting[0];
        for choice in Lookahead::new(&simulator, &start, view.waiting).choices(1) {
            let after =
                simulator.after(&start, choice.cell, colour, simulator.matching(&start, colour));
            assert_eq!(choice.value, score(&simulator, after), "{}", game.board());
        }
    }
}

#[test]
fn a_score_adds_up_the_work_and_the_danger() {
    let board: Board<6, 5> = "r r g # .\n r b . y\n. b b . .".parse().unwrap();
    let mut rules = Rules::default();
    rules.stones.insert(b'#');
    let (tables, view) =
        (MoveTables::<u128>::new(board.grid(), 1.0, 84.0), View::of(&Game::new(board, rules, 0)));
    let (simulator, start) = Simulator::new(&tables, &view);
    // 8 bubbles in 4 groups, of which g and y are single. They and the run r r are pinned.
    let work = 8 * 40 + 4 * 60 + 2 * 75 + 3 * 80 + 2 * 110;
    // The lowest row is 2 of 6, and the ceiling has all its 9 shots to go.
    let danger = 15_000 / (36 * 36) - 2 * 40;
    assert_eq!(score(&simulator, Some(start)), work + danger);
}
