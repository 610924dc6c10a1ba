//! Ratings are the same on every machine. These are x86-64 Linux's.
//!
//! A change to the search's weights or budgets changes them too. Take the new ones only if
//! `benches/rate.rs` shows that they are no worse.

use bubble_core::{Grid, Layout, Pos, Pressure, Rules};
use bubble_kit::Level;
use bubble_kit::rate::{Bot, Searcher, Settings, Shot};
use bubble_kit::rng::StableRng;

type Change = fn(&mut Rules);

/// Four rows of noise in five colours, the first of which is 0.
fn noise((rows, cols): (usize, usize), change: Change) -> Level {
    let (grid, mut rng) =
        (Grid::new(rows, cols, Layout::Alternating).unwrap(), StableRng::new(1, 0));
    let mut level =
        Level::from_fn(grid, |pos: Pos| (pos.row < 4).then(|| rng.below(5) as u8)).unwrap();
    change(&mut level.rules);
    level
}

/// How many shots there are, and the sum of their angles in hundredths of a degree.
fn digest(shots: &[Shot]) -> (usize, i64) {
    (shots.len(), shots.iter().map(|shot| (100.0 * shot.angle).round() as i64).sum())
}

#[test]
fn the_bots_games() {
    use Bot::{Casual, Expert};
    let games: [(_, _, Change, _, _); 7] = [
        (Expert, (12, 8), |_| {}, (22, -1382), 6226),
        (Casual, (12, 8), |_| {}, (34, -29515), 3742),
        (Expert, (7, 8), |rules| (rules.may_swap, rules.redeal) = (true, true), (20, 2620), 8475),
        (Expert, (7, 6), |rules| rules.pressure = Pressure::NewRow, (18, 9723), 4813),
        (
            Expert,
            (8, 8),
            |rules| (rules.min_group, rules.pressure_every) = (2, 0),
            (16, -6316),
            4496,
        ),
        (Expert, (15, 11), |rules| _ = rules.stones.insert(0), (20, 840), 5604),
        (Expert, (20, 20), |rules| rules.shot_limit = Some(4), (4, -12557), 4312),
    ];
    for (bot, size, change, shots, nodes) in games {
        let mut searcher = Searcher::new(Settings { bot, ..Settings::default() });
        let played = searcher.play(&noise(size, change), 0).unwrap();
        assert_eq!((digest(&played.shots), played.nodes), (shots, nodes), "{bot:?} on {size:?}");
    }
}

#[test]
fn the_pars() {
    let par = |level| Searcher::new(Settings::default()).par(&level).unwrap().shots().map(digest);
    assert_eq!(par(noise((6, 6), |rules| rules.min_group = 4)), Some((8, -15105)));
    assert_eq!(par(noise((12, 8), |_| {})), Some((10, 3220)));
    assert_eq!(par(noise((12, 8), |rules| _ = rules.stones.insert(0))), Some((10, -10119)));
}
