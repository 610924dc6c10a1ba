//! The figures in `docs/rate.md`, on one core:
//!
//! ```text
//! cargo bench -p bubble-kit --bench rate -- LEVEL_FILE [EFFORT]
//! ```
//!
//! With an effort it searches only for the file's pars. Cargo runs it in the crate's folder, so give
//! the file's full path.

use std::error::Error;
use std::hint::black_box;

use bubble_core::text::{Reader, Step};
use bubble_core::{Game, Layout, Pos};
use bubble_kit::generate::StableRng;
use bubble_kit::search::{Searcher, Settings};
use cpu_time::ProcessTime;

type Level = bubble_core::Board<12, 8>;
type Result<T> = std::result::Result<T, Box<dyn Error>>;

const GAMES: u32 = 100;

fn main() -> Result<()> {
    let mut args = std::env::args().skip(1).filter(|arg| !arg.starts_with("--"));
    let path = args.next().unwrap_or_else(|| "../../testdata/levels.txt".into());
    let levels = read(&std::fs::read(&path).map_err(|error| format!("{path}: {error}"))?)?;
    if let Some(effort) = args.next() {
        println!("{}", pars(&levels, Settings { effort: effort.parse()?, ..Settings::default() })?);
        return Ok(());
    }
    listing(&levels)?;
    let mirrored = levels.iter().map(mirrored).collect::<Result<Vec<_>>>()?;
    let generated = (0..levels.len() as u64).map(generated).collect::<Result<Vec<_>>>()?;
    for (name, levels) in [("file", levels), ("mirrored", mirrored), ("generated", generated)] {
        let bubbles: usize = levels.iter().map(|level| level.iter().count()).sum();
        println!("{name}: {} levels, {bubbles} bubbles", levels.len());
        println!("  {}\n  {}", pars(&levels, Settings::default())?, games(&levels)?);
    }
    Ok(())
}

fn pars(levels: &[Level], settings: Settings) -> Result<String> {
    let (start, mut searcher) = (ProcessTime::now(), Searcher::new(settings));
    let mut found = Vec::new();
    for level in levels {
        found.extend(searcher.par(level)?.shots().map(<[_]>::len));
    }
    let total: usize = found.iter().sum();
    Ok(format!("par: {} found, {total} shots in all, {:.1?}", found.len(), start.elapsed()))
}

fn games(levels: &[Level]) -> Result<String> {
    let (start, mut searcher) = (ProcessTime::now(), Searcher::new(Settings::default()));
    let (mut won, mut medians, mut good) = (0, 0, 0);
    for level in levels {
        let tally = searcher.tally(level, 0..GAMES)?;
        won += tally.won();
        medians += tally.median().unwrap_or(0);
        good += tally.good().unwrap_or(0);
    }
    let (played, time) = (GAMES * levels.len() as u32, start.elapsed());
    Ok(format!("bot: {won} of {played} won, medians {medians}, good {good}, {time:.1?}"))
}

/// Lists the moves both ways, on every board of one game of the bot on each level.
fn listing(levels: &[Level]) -> Result<()> {
    const REPEATS: u32 = 200;
    let settings = Settings::default();
    let (mut searcher, mut games) = (Searcher::new(settings), Vec::new());
    for level in levels {
        let mut game = Game::new(level.clone(), settings.rules(), 1);
        while let Some(shot) = searcher.hint(&game) {
            games.push(game.clone());
            game.fire(shot.angle)?;
        }
    }

    let (start, mut swept) = (ProcessTime::now(), Vec::new());
    for game in &games {
        let sweep = game.rules().geometry.sweep(black_box(game.board()))?;
        let wide = sweep.iter().filter(|(_, window)| window.width() >= settings.min_window);
        swept.push(wide.map(|(cell, _)| cell).collect::<Vec<Pos>>());
    }
    let slow = start.elapsed() / games.len().max(1) as u32;

    let (start, mut listed) = (ProcessTime::now(), Vec::new());
    for game in &games {
        listed.push(searcher.moves(game, REPEATS as usize)?);
    }
    let fast = start.elapsed() / games.len().max(1) as u32 / REPEATS;

    let only_in = |ours: &[Vec<Pos>], theirs: &[Vec<Pos>]| -> usize {
        let boards = ours.iter().zip(theirs);
        boards.map(|(ours, theirs)| ours.iter().filter(|cell| !theirs.contains(cell)).count()).sum()
    };
    println!(
        "moves on {} boards: sweep {slow:.0?}, search {fast:.0?}, {:.0} times as fast",
        games.len(),
        slow.div_duration_f64(fast)
    );
    let cells: usize = swept.iter().map(Vec::len).sum();
    let (missed, extra) = (only_in(&swept, &listed), only_in(&listed, &swept));
    println!("  of the sweep's {cells} cells the search misses {missed}, and it adds {extra}");
    Ok(())
}

fn read(mut text: &[u8]) -> Result<Vec<Level>> {
    let (mut reader, mut levels) = (Reader::new(), Vec::new());
    loop {
        match reader.read(&mut text, true) {
            Step::Level(level) => levels.push(level.board()),
            Step::Remark(..) => {}
            Step::End => return Ok(levels),
            _ => return Err("this is not a sound level file".into()),
        }
    }
}

fn mirrored(level: &Level) -> Result<Level> {
    let grid = level.grid();
    Ok(Level::from_fn(grid, |pos| {
        level.get(Pos::new(pos.row, grid.row_len(pos.row) - 1 - pos.col))
    })?)
}

/// 4 to 8 rows of 4 to 8 colours, with holes. A third of the bubbles copy a neighbour.
fn generated(number: u64) -> Result<Level> {
    let (mut rng, mut level) = (StableRng::new(1, number), Level::new(Layout::Alternating));
    let (grid, rows, colours) = (level.grid(), 4 + rng.below(5), 4 + rng.below(5));
    let holes_in_ten = rng.below(4);
    for pos in grid.cells().take_while(|pos| pos.row < rows) {
        let near: Vec<u8> = grid.neighbours(pos).filter_map(|next| level.get(next)).collect();
        let copied = near.get(rng.below(3 * near.len())).copied();
        if rng.below(10) >= holes_in_ten && (pos.row == 0 || !near.is_empty()) {
            level.place(pos, copied.unwrap_or(b'0' + rng.below(colours) as u8))?;
        }
    }
    Ok(level)
}
