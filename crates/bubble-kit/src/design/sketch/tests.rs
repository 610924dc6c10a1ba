use std::collections::BTreeSet;

use bubble_core::{Deal, Grid, Layout, Rules};

use super::*;
use crate::rng::StableRng;

/// The first acceptable sketch for `seed`, at a random difficulty.
fn draw(grid: Grid, rules: Rules, seed: u64) -> Option<Level> {
    draw_for(&PackSpec { grid, rules, ..PackSpec::default() }, seed)
}

fn draw_for(spec: &PackSpec, seed: u64) -> Option<Level> {
    let mut rng = StableRng::new(seed, 0);
    let difficulty = 20 + rng.below(81) as i32;
    let mut knobs = Knobs::new(rng, difficulty);
    (0..200).find_map(|_| {
        knobs.theme = knobs.rng.below(THEMES);
        sketch(spec, &mut knobs)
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

fn with_specials() -> Rules {
    let pack = crate::read::read_all(
        br##"{"version": 1, "levels": [{"board": ["2x2 equal"], "rules": {
        "stones": "#%", "specials": {
            "*": {"on": ["touch", "blast"], "blast": 1}, "=": {"on": ["touch"], "blast": "row"},
            "W": {"matches": "any"}, "!": {"blast": 2, "chance": 5},
            "R": {"on": ["near"], "becomes": "r"}, "G": {"on": ["near"], "becomes": "g"},
            "B": {"on": ["near"], "becomes": "b"}}}}]}"##,
    );
    pack.pack.levels[0].rules
}

/// Sketches on every layout, both on one screen and scrolling.
fn placed(rules: Rules, placements: &[&str]) -> impl Iterator<Item = Level> {
    let fields = grids(12, 8).map(move |grid| (grid, rules));
    let fields = fields.chain(grids(30, 9).map(move |grid| (grid, scrolling(rules))));
    fields.cycle().zip(0..32).map(|((grid, rules), seed)| {
        let placements = placements.iter().map(|text| text.parse().unwrap()).collect();
        draw_for(&PackSpec { grid, rules, placements, ..PackSpec::default() }, seed).unwrap()
    })
}

fn count(level: &Level, cells: &str) -> usize {
    cells.bytes().map(|cell| cells_of(level, cell).len()).sum()
}

#[test]
fn a_sketch_has_each_kind_that_is_asked_for_in_the_number_asked_for() {
    for level in placed(with_specials(), &["*=2-4", "RGB=8", "#=5"]) {
        assert!((2..=4).contains(&count(&level, "*")), "{level}");
        assert_eq!(["RGB", "#", "=W!"].map(|cells| count(&level, cells)), [8, 5, 0], "{level}");
        assert!(["R", "G", "B", "%"].iter().all(|cell| count(&level, cell) > 0), "{level}");
    }
    for level in placed(with_specials(), &["R,G,B=2", "#%=0", "==1"]) {
        assert_eq!(["RGB", "#%", "="].map(|cells| count(&level, cells)), [2, 0, 1], "{level}");
    }
}

#[test]
fn by_default_a_sketch_has_every_stone_and_every_shape_of_special_except_shots() {
    for level in placed(with_specials(), &[]) {
        assert!(
            ["#", "%", "*", "=", "W", "RGB"].iter().all(|cells| count(&level, cells) > 0),
            "{level}"
        );
        assert_eq!(count(&level, "!"), 0, "{level}");
    }
}

#[test]
fn what_the_goal_names_is_placed_even_if_no_placement_names_it() {
    let mut rules = with_specials();
    rules.goal_collect = set("#%W");
    for level in placed(rules, &["*=1"]) {
        assert!(["#", "%", "W"].iter().all(|cell| count(&level, cell) > 0), "{level}");
    }
}

#[test]
fn a_bomb_lies_where_colours_meet_and_cannot_reach_the_ceiling() {
    let (mut at_bombs, mut on_average) = (0.0, 0.0);
    for level in placed(with_specials(), &["*=1", "#%=0"]) {
        let variety = |pos| {
            let around = level.grid().neighbours(pos).filter_map(|near| level.get(near));
            around.filter(|&cell| cell != b'*').collect::<ColourSet>().len() as f64
        };
        let bomb = cells_of(&level, b'*')[0];
        assert!(bomb.row >= 2, "{level}");
        at_bombs += variety(bomb);
        on_average +=
            level.iter().map(|(pos, _)| variety(pos)).sum::<f64>() / level.iter().count() as f64;
    }
    assert!(at_bombs > 1.25 * on_average, "{at_bombs} against {on_average}");
}
