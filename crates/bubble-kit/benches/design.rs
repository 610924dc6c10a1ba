//! The figures in `docs/design.md`, on one core:
//!
//! ```text
//! cargo bench -p bubble-kit --bench design -- [LEVELS [SEED [PART OF A TITLE]]]
//! ```

use std::collections::BTreeSet;
use std::error::Error;

use bubble_core::{Blast, Deal, Grid, Layout, Pos, Rules, Special};
use bubble_kit::Level;
use bubble_kit::design::{Designer, PackSpec, Target, evenly_spaced};
use bubble_kit::rate::{Searcher, Settings};
use cpu_time::ProcessTime;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const CHECKING_GAMES: u32 = 300;

/// A pack's title, its field, its first and last medians, and how its rules differ from the default.
type PackRecipe = (&'static str, (usize, usize), (f64, f64), fn(&mut Rules));

const PACKS: [PackRecipe; 6] = [
    ("default rules", (12, 8), (6.0, 42.0), |_| ()),
    ("swaps and stones", (15, 11), (6.0, 42.0), |rules| {
        rules.may_swap = true;
        rules.stones.insert(b'#');
    }),
    ("rescue", (12, 8), (6.0, 30.0), |rules| {
        rules.stones.insert(b'P');
        rules.goal_collect.insert(b'P');
    }),
    ("bombs and ice", (12, 8), (6.0, 30.0), |rules| {
        let blasted = Special { on_blast: true, ..Special::default() };
        let bomb = Special { on_touch: true, blast: Blast::Steps(1), ..blasted };
        let ice = Special { on_near: true, becomes: Some(b'0'), ..blasted };
        for (cell, special) in [(b'*', bomb), (b'I', ice)] {
            rules.specials.define(cell, special).expect("two specials fit");
        }
    }),
    ("top row, random cells and a palette", (12, 8), (10.0, 30.0), |rules| {
        (rules.goal_top_row, rules.deal) = (6, Deal::Palette);
        rules.random.insert(b'?');
        rules.palette = "rgbyv".bytes().collect();
    }),
    ("scrolling", (40, 8), (20.0, 60.0), |rules| {
        (rules.visible_rows, rules.pressure_every) = (12, 0)
    }),
];

fn main() -> Result<()> {
    let mut args = std::env::args().skip(1).filter(|arg| !arg.starts_with("--"));
    let levels = args.next().map_or(Ok(30), |arg| arg.parse())?;
    let seed = args.next().map_or(Ok(1), |arg| arg.parse())?;
    let filter = args.next().unwrap_or_default();
    let settings = Settings { seed, ..Settings::default() };
    for (title, (rows, cols), (easiest, hardest), change_rules) in PACKS {
        let mut spec = PackSpec {
            targets: evenly_spaced(easiest, hardest, levels).map(Target::median).collect(),
            grid: Grid::new(rows, cols, Layout::Alternating)?,
            settings,
            ..PackSpec::default()
        };
        change_rules(&mut spec.rules);
        if title.contains(&filter) {
            measure(&format!("{rows}x{cols}, {title}"), &spec)?;
        }
    }
    Ok(())
}

fn measure(title: &str, spec: &PackSpec) -> Result<()> {
    let start = ProcessTime::now();
    let levels = design(spec)?;
    let designing = start.elapsed();

    let start = ProcessTime::now();
    let (mut searcher, mut pars) = (Searcher::new(Settings::default()), 0);
    for level in &levels {
        let (par, tally) =
            (searcher.par(level)?, searcher.tally(level, 0..searcher.settings.games)?);
        pars += usize::from(searcher.rating(level, par, tally).par.shots().is_some());
    }
    let rating = start.elapsed();

    searcher.settings.seed = !spec.settings.seed;
    let (mut on_target, mut won) = (0, 0);
    for (index, level) in levels.iter().enumerate() {
        let (tally, target) =
            (searcher.tally(level, 0..CHECKING_GAMES)?, spec.targets[index].median);
        let median = tally.median().unwrap_or(0);
        if (median as f64 - target).abs() <= (target / 10.0).max(1.0) {
            on_target += 1;
        } else {
            println!("{title}: level {} has a median of {median}, not {target:.1}", index + 1);
        }
        won += tally.won();
    }

    let outlines: Vec<BTreeSet<Pos>> =
        levels.iter().map(|level| level.iter().map(|(pos, _)| pos).collect()).collect();
    let mirror = |pos: &Pos| Pos::new(pos.row, spec.grid.row_len(pos.row) - 1 - pos.col);
    let mirrored =
        outlines.iter().filter(|cells| cells.iter().all(|pos| cells.contains(&mirror(pos))));
    println!("{title}: {} levels", levels.len());
    println!(
        "  {on_target} on target, {pars} with a par, {:.1}% of games won",
        100.0 * f64::from(won) / f64::from(CHECKING_GAMES) / levels.len() as f64
    );
    println!(
        "  {} mirrored, {} different outlines",
        mirrored.count(),
        outlines.iter().collect::<BTreeSet<_>>().len()
    );
    println!(
        "  design {designing:.1?}, rate {rating:.1?}: {:.1} times as long",
        designing.div_duration_f64(rating)
    );
    Ok(())
}

fn design(spec: &PackSpec) -> Result<Vec<Level>> {
    let (mut designer, mut searcher) = (Designer::new(spec.clone())?, Searcher::new(spec.settings));
    while let Some(search) = designer.searches().into_iter().next() {
        designer.keep(search.run(&mut searcher)?.level);
    }
    Ok(designer.into_levels())
}
