use std::collections::BTreeSet;

use bubble_core::{Deal, Grid, Layout};

use super::*;
use crate::rng::StableRng;

/// The first acceptable sketch for `seed`, at a random difficulty.
fn draw(grid: Grid, rules: Rules, seed: u64) -> Option<Level> {
    let mut rng = StableRng::new(seed, 0);
    let difficulty = 20 + rng.below(81) as i32;
    let mut knobs = Knobs::new(rng, difficulty);
    let spec = PackSpec { grid, rules, ..PackSpec::default() };
    (0..200).find_map(|_| {
        knobs.theme = knobs.rng.below(THEMES);
        sketch(&spec, &mut knobs)
    })
}

/// Both layouts, with either row indented.
fn grids(rows: usize, cols: usize) -> impl Iterator<Item = Grid> + Clone {
    let layouts = [Layout::Alternating, Layout::Equal].into_iter();
    let grids = layouts.map(move |layout| Grid::new(rows, cols, layout).unwrap());
    grids.flat_map(|grid| [grid, grid.flipped()])
}

fn sample(rows: usize, cols: usize, rules: Rules) -> impl Iterator<Item = Level> {
    let grids = grids(rows, cols).cycle();
    grids.zip(0..24).map(move |(grid, seed)| draw(grid, rules, seed).unwrap())
}

fn rules_with(change: impl FnOnce(&mut Rules)) -> Rules {
    let mut rules = Rules::default();
    change(&mut rules);
    rules
}

fn scrolling(mut rules: Rules) -> Rules {
    (rules.visible_rows, rules.pressure_every) = (12, 0);
    rules
}

fn set(colours: &str) -> ColourSet {
    colours.bytes().collect()
}

fn cells_of(level: &Level, wanted: u8) -> Vec<Pos> {
    level.iter().filter(|&(_, colour)| colour == wanted).map(|(pos, _)| pos).collect()
}

#[test]
fn a_sketch_on_any_field_hangs_from_the_ceiling_and_leaves_room_below() {
    let sizes =
        [1, 2, 3, 4, 7, 12, 15, 30].map(|rows| [2, 3, 4, 5, 8, 11, 20].map(|cols| (rows, cols)));
    for grid in sizes.into_iter().flatten().flat_map(|(rows, cols)| grids(rows, cols)) {
        for (seed, stones) in (0..4).zip(["", "#", "", "#"]) {
            let rules = rules_with(|rules| rules.stones = set(stones));
            let Some(level) = draw(grid, rules, seed) else {
                assert!(grid.rows() < 4 || grid.cols() < 4, "no level on {grid:?}");
                continue;
            };
            assert_eq!((level.grid(), level.rules), (grid, rules));
            assert!(level.board().floating().is_empty(), "{level}");
            assert!((3..=8).contains(&level.colours().len()), "{level}");
            assert!(level.used_rows() <= (grid.rows() * 3 / 4).max(1), "{level}");
            let has_stones = !cells_of(&level, b'#').is_empty();
            assert!(has_stones != stones.is_empty() || grid.rows() < 4, "{level}");
        }
    }
}

#[test]
fn a_deep_sketch_has_a_beam_and_several_colours_on_every_screen() {
    for (rows, cols) in [(40, 8), (100, 12)] {
        for level in sample(rows, cols, scrolling(Rules::default())) {
            assert!((rows / 2..=rows - 4).contains(&level.used_rows()), "{level}");
            for top in 1..level.used_rows() - 8 {
                let screen = level.iter().filter(|(pos, _)| (top..top + 8).contains(&pos.row));
                let colours: BTreeSet<u8> = screen.clone().map(|(_, colour)| colour).collect();
                let width = |row| screen.clone().filter(|(pos, _)| pos.row == row).count();
                let has_beam = (top..top + 8).any(|row| width(row) >= cols - 1);
                assert!(has_beam && colours.len() > 1, "from row {top}: {level}");
            }
        }
    }
}

#[test]
fn no_single_pop_wins_a_rescue_or_a_collection() {
    for stones in ["P", "P#", ""] {
        let rules =
            rules_with(|rules| (rules.stones, rules.goal_collect) = (set(stones), set("P")));
        for level in sample(12, 8, rules).chain(sample(30, 9, scrolling(rules))) {
            assert!(cells_of(&level, b'P')[0].row < 9, "{level}");
            let (board, mut pops_any_group) = (level.sized_board::<30, 9>().unwrap(), level.rules);
            pops_any_group.min_group = 1;
            for (pos, _) in level.iter() {
                let outcome = pops_any_group.outcome(&board, pos);
                let is_gone =
                    |&pos: &Pos| outcome.popped.contains(pos) || outcome.dropped.contains(pos);
                assert!(!cells_of(&level, b'P').iter().all(is_gone), "{pos:?} in {level}");
            }
        }
    }
}

#[test]
fn a_top_row_to_open_starts_full() {
    let rules = rules_with(|rules| (rules.goal_top_row, rules.stones) = (6, set("#")));
    for level in sample(12, 9, rules) {
        // A mirrored outline leaves out the one cell of an equal row that has no mirror image.
        assert!(level.rules.remaining(&level.board()).to_open >= 5, "{level}");
    }
}

#[test]
fn random_cells_are_a_part_of_a_level_in_the_palettes_colours() {
    let rules = rules_with(|rules| {
        (rules.random, rules.palette, rules.deal) = (set("?"), set("rgby"), Deal::Palette);
    });
    for level in sample(12, 8, rules).chain(sample(30, 9, scrolling(rules))) {
        assert!(level.colours().iter().all(|&colour| rules.palette.contains(colour)), "{level}");
        let random = cells_of(&level, b'?').len();
        assert!(random > 0 && 3 * random < 2 * level.iter().count(), "{level}");
    }
}
