//! The figures in `docs/rate.md`, on one core:
//!
//! ```text
//! cargo bench -p bubble-kit --bench rate -- LEVEL_FILE [levels | rules | sizes | scrolling | specials | EFFORT]...
//! ```
//!
//! With an effort it searches only for the file's pars. Cargo runs it in the crate's folder, so give
//! the file's full path.

use std::error::Error;
use std::time::Duration;

use bubble_core::{Blast, Grid, Layout, Matches, Pos, Pressure, Rules, Special};
use bubble_kit::Level;
use bubble_kit::rate::{Bot, Searcher, Settings};
use bubble_kit::rng::StableRng;
use cpu_time::ProcessTime;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The baseline, some usual sizes, and the extremes of 256 cells.
const SIZES: [(usize, usize, Layout); 9] = [
    (12, 8, Layout::Alternating),
    (15, 8, Layout::Alternating),
    (12, 10, Layout::Alternating),
    (15, 11, Layout::Alternating),
    (16, 16, Layout::Equal),
    (10, 25, Layout::Equal),
    (4, 64, Layout::Equal),
    (32, 8, Layout::Equal),
    (64, 4, Layout::Equal),
];

fn main() -> Result<()> {
    let mut args = std::env::args().skip(1).filter(|arg| !arg.starts_with("--"));
    let path = args.next().unwrap_or_else(|| "../../testdata/levels.txt".into());
    let bytes = std::fs::read(&path).map_err(|error| format!("{path}: {error}"))?;
    let file = bubble_kit::read::read_all(&bytes);
    if file.fault().is_some() {
        return Err(format!("{path} has a fault, which `bubble-cli validate` shows").into());
    }
    let (levels, mut parts) = (file.pack.levels, args.collect::<Vec<_>>());
    if parts.is_empty() {
        parts = ["levels", "rules", "sizes", "scrolling", "specials"].map(String::from).into();
    }
    parts.iter().try_for_each(|part| match part.as_str() {
        "levels" => {
            report("file", &levels)?;
            report("mirrored", &levels.iter().map(mirrored).collect::<Result<Vec<_>>>()?)
        }
        "rules" => rules(&levels),
        "sizes" => sizes(),
        "scrolling" => scrolling(),
        "specials" => specials(),
        effort => pars(&levels, Settings { effort: effort.parse()?, ..Settings::default() }),
    })
}

fn report(name: &str, levels: &[Level]) -> Result<()> {
    let bubbles: usize = levels.iter().map(|level| level.iter().count()).sum();
    println!("{name}: {} levels, {bubbles} bubbles", levels.len());
    pars(levels, Settings::default())?;
    games("expert", levels, Settings::default())
}

fn rules(levels: &[Level]) -> Result<()> {
    let under = |name, change: fn(&mut Rules)| {
        let mut levels = levels.to_vec();
        levels.iter_mut().for_each(|level| change(&mut level.rules));
        games(name, &levels, Settings::default())
    };
    println!("other bots and rules:");
    let casual = Settings { bot: Bot::Casual, ..Settings::default() };
    games("casual", levels, casual)?;
    games("casual, perfect aim", levels, Settings { aim_error: Some(0.0), ..casual })?;
    under("swap", |rules| rules.may_swap = true)?;
    under("new rows", |rules| rules.pressure = Pressure::NewRow)
}

fn pars(levels: &[Level], settings: Settings) -> Result<()> {
    let (start, mut searcher) = (ProcessTime::now(), Searcher::new(settings));
    let mut found = Vec::new();
    for level in levels {
        found.extend(searcher.par(level)?.shots().map(<[_]>::len));
    }
    let total: usize = found.iter().sum();
    println!("  par: {} found, {total} shots in all, {:.1?}", found.len(), start.elapsed());
    Ok(())
}

fn games(name: &str, levels: &[Level], settings: Settings) -> Result<()> {
    let (start, mut searcher) = (ProcessTime::now(), Searcher::new(settings));
    let (mut won, mut medians, mut good) = (0, 0, 0);
    for level in levels {
        let tally = searcher.tally(level, 0..settings.games)?;
        won += tally.won();
        medians += tally.median().unwrap_or(0);
        good += tally.good().unwrap_or(0);
    }
    let (played, time) = (settings.games * levels.len() as u32, start.elapsed());
    println!("  {name}: {won} of {played} won, medians {medians}, good {good}, {time:.1?}");
    Ok(())
}

/// The cost of an expert's shot on each size of field, half filled.
fn sizes() -> Result<()> {
    let cases = SIZES.into_iter().map(|(rows, cols, layout)| {
        let levels = generate_four(Grid::new(rows, cols, layout)?, rows / 2)?;
        Ok((format!("{rows}x{cols} {layout:?}"), levels))
    });
    compare_shot_costs(Bot::Expert, &cases.collect::<Result<Vec<_>>>()?)
}

/// The cost of an expert's shot on 60 rows of bubbles behind a 15×11 screen, and of their par.
fn scrolling() -> Result<()> {
    let deep = |change: fn(&mut Rules)| {
        let mut levels = generate_four(Grid::new(66, 11, Layout::Alternating)?, 60)?;
        for rules in levels.iter_mut().map(|level| &mut level.rules) {
            (rules.visible_rows, rules.pressure_every) = (15, 0);
            change(rules);
        }
        Result::Ok(levels)
    };
    let cases = [
        ("15x11".into(), generate_four(Grid::new(15, 11, Layout::Alternating)?, 7)?),
        ("60 rows, scrolling".into(), deep(|_| {})?),
        ("the same, to open the top row".into(), deep(|rules| rules.goal_top_row = 6)?),
        ("the same, to collect".into(), deep(|rules| _ = rules.goal_collect.insert(b'a'))?),
    ];
    compare_shot_costs(Bot::Expert, &cases)?;
    pars(&cases[1].1, Settings::default())
}

/// The cost of each bot's shot on 12×8 with a special in one of eight cells.
fn specials() -> Result<()> {
    let plain = generate_four(Grid::new(12, 8, Layout::Alternating)?, 6)?;
    let mut cases = vec![("plain".into(), plain.clone())];
    for (name, kinds) in
        [("bombs", "*"), ("wildcards", "W"), ("ice", "I"), ("all five kinds", "*=WIG")]
    {
        let levels = plain.iter().map(|level| with_specials(level, kinds.as_bytes()));
        cases.push((name.into(), levels.collect::<Result<_>>()?));
    }
    [Bot::Expert, Bot::Casual].into_iter().try_for_each(|bot| compare_shot_costs(bot, &cases))
}

/// Turns every eighth bubble into each of `kinds` in turn: a bomb, a line blast, a wildcard, ice over
/// the bubble, or a bubble that takes two matches.
fn with_specials(plain: &Level, kinds: &[u8]) -> Result<Level> {
    let (mut level, none) = (plain.clone(), Special::default());
    let bomb = Special { on_touch: true, on_blast: true, blast: Blast::Steps(1), ..none };
    for ((pos, colour), &kind) in plain.iter().skip(3).step_by(8).zip(kinds.iter().cycle()) {
        let cover = Special { becomes: Some(colour), ..none };
        let (cell, special) = match kind {
            b'*' => (kind, bomb),
            b'=' => (kind, Special { blast: Blast::Row, ..bomb }),
            b'W' => (kind, Special { matches: Matches::Any, ..none }),
            b'I' => (colour - b'a' + b'A', Special { on_near: true, on_blast: true, ..cover }),
            _ => (colour - b'a' + b'0', Special { matches: Matches::Colour(colour), ..cover }),
        };
        level.rules.specials.define(cell, special)?;
        level.set(pos, Some(cell))?;
    }
    Ok(level)
}

/// Prints the cost of a shot in each case: the best of several runs, with the cases taken in turn.
fn compare_shot_costs(bot: Bot, cases: &[(String, Vec<Level>)]) -> Result<()> {
    const RUNS: usize = 3;
    let mut best = vec![Duration::MAX; cases.len()];
    for _ in 0..RUNS {
        for (best, (_, levels)) in best.iter_mut().zip(cases) {
            *best = shot_cost(bot, levels)?.min(*best);
        }
    }
    println!("a shot of the {bot} bot, including the time to build its tables:");
    for (cost, (name, _)) in best.iter().zip(cases) {
        println!("  {name}: {cost:.0?}, {:.2} times the first", cost.div_duration_f64(best[0]));
    }
    Ok(())
}

/// The mean time of a shot over 100 games on each level, for a new searcher.
fn shot_cost(bot: Bot, levels: &[Level]) -> Result<Duration> {
    let mut searcher = Searcher::new(Settings { bot, ..Settings::default() });
    let (start, mut shots) = (ProcessTime::now(), 0);
    for level in levels {
        for number in 0..searcher.settings.games {
            shots += searcher.play(level, number)?.shots.len() as u32;
        }
    }
    Ok(start.elapsed() / shots.max(1))
}

fn generate_four(grid: Grid, depth: usize) -> Result<Vec<Level>> {
    (0..4).map(|seed| generate(grid, depth, seed)).collect()
}

/// Fills `depth` rows with five colours. Half of the bubbles copy a neighbour, which makes clusters.
fn generate(grid: Grid, depth: usize, seed: u64) -> Result<Level> {
    let (mut level, mut rng) = (Level::from_fn(grid, |_| None)?, StableRng::new(seed, 0));
    for pos in grid.cells().take_while(|pos| pos.row < depth) {
        let earlier: Vec<_> = grid.neighbours(pos).filter_map(|other| level.get(other)).collect();
        let copied = earlier.get(rng.below(2 * earlier.len().max(1))).copied();
        level.set(pos, Some(copied.unwrap_or_else(|| b'a' + rng.below(5) as u8)))?;
    }
    Ok(level)
}

fn mirrored(level: &Level) -> Result<Level> {
    let grid = level.grid();
    let opposite = |pos: Pos| Pos::new(pos.row, grid.row_len(pos.row) - 1 - pos.col);
    Ok(level.with_board(grid, |pos| level.get(opposite(pos)))?)
}
