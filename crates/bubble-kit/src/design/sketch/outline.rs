//! A level's outline. A level that fits the screen is one motif. A scrolling level is a stack of
//! sections, each with its own motif and about as deep as the bubbles on one screen:
//!
//! ```text
//!   . o . . o .     the top section, which hangs from the ceiling
//!    o o o o o
//!   . . o o . .
//!    o o o o o      a beam, which starts the next section
//!   o . o o . o
//!    o . o . o
//! ```
//!
//! A beam spans the field, so that no shot can fly past a section and cut down the one above.

use std::ops::RangeInclusive;

use bubble_core::{Grid, Rules};

use super::canvas::{Canvas, Piece};
use super::knobs::{Knobs, THEMES};
use super::motifs::MOTIFS;
use crate::design::PackSpec;

/// The depths at which motifs look their best.
const SECTION_ROWS: RangeInclusive<usize> = 8..=11;
/// No section is started with fewer rows than this left.
const MIN_SECTION_ROWS: usize = 4;
/// How many motifs are tried for each section below the top one.
const SECTION_ATTEMPTS: usize = 12;

pub struct Outline {
    /// The name of the top section's motif.
    pub subject: &'static str,
    /// Each section's first row and its canvas, from the top down.
    pub sections: Vec<(usize, Canvas)>,
}

impl Outline {
    /// Returns `None` if the theme's motif does not fit, or came out too sparse.
    pub fn draw(spec: &PackSpec, knobs: &mut Knobs) -> Option<Self> {
        let (grid, rules) = (spec.grid, &spec.rules);
        let depth = choose_depth(grid, rules, knobs);
        let section_rows = section_rows(grid, rules).unwrap_or(depth);
        // Opening the top row is a goal only if that row starts full.
        let has_beam = rules.goal_top_row > 0;
        let (subject, top) = draw_section(grid, depth.min(section_rows), has_beam, knobs)?;
        let mut first_row = top.used_rows();
        let (mut sections, mut subjects) = (vec![(0, top)], vec![subject]);

        while depth > section_rows && depth - first_row >= MIN_SECTION_ROWS {
            let grid = if first_row % 2 == 0 { grid } else { grid.flipped() };
            let rows = section_rows.min(depth - first_row);
            let next = (0..SECTION_ATTEMPTS).find_map(|_| {
                knobs.theme = knobs.rng.below(THEMES);
                draw_section(grid, rows, true, knobs).filter(|(name, _)| !subjects.contains(name))
            });
            let Some((name, canvas)) = next else { break };
            let used_rows = canvas.used_rows();
            sections.push((first_row, canvas));
            subjects.push(name);
            first_row += used_rows;
        }
        Some(Self { subject, sections })
    }
}

/// The most rows in one section, or `None` if the field does not scroll.
pub fn section_rows(grid: Grid, rules: &Rules) -> Option<usize> {
    let on_screen = rules.visible_rows.saturating_sub(rules.scroll_gap);
    let scrolls = (1..grid.rows()).contains(&rules.visible_rows);
    scrolls.then(|| on_screen.clamp(*SECTION_ROWS.start(), *SECTION_ROWS.end()))
}

/// Chooses how many rows may hold bubbles. At least a quarter of the screen stays empty.
fn choose_depth(grid: Grid, rules: &Rules, knobs: &mut Knobs) -> usize {
    let depth = if section_rows(grid, rules).is_some() {
        let empty_rows = rules.scroll_gap.max(rules.visible_rows.div_ceil(4));
        let deepest = grid.rows().saturating_sub(empty_rows) as i32;
        knobs.scaled(deepest * 2 / 3, deepest)
    } else {
        let deepest = grid.rows() as i32 * 3 / 4;
        knobs.scaled(deepest * 5 / 6, deepest)
    };
    knobs.shrunk(depth).max(1) as usize
}

/// Draws the theme's motif in at most `rows` rows, and returns its name too.
fn draw_section(
    grid: Grid,
    rows: usize,
    has_beam: bool,
    knobs: &mut Knobs,
) -> Option<(&'static str, Canvas)> {
    let mut canvas = Canvas::new(grid, rows as i32);
    let subject = knobs.themed(&MOTIFS)(&mut canvas, knobs)?;
    canvas.drop_floating();
    if !is_full_enough(&canvas) {
        return None;
    }
    if has_beam {
        canvas.fill(Piece::Border, |_, cell| cell.row == 0);
    }
    Some((subject, canvas))
}

/// Rejects a few bubbles or a strip along the ceiling, which look like a mistake.
fn is_full_enough(canvas: &Canvas) -> bool {
    let (rows, bubbles) = (canvas.used_rows() as i32, canvas.filled().len() as i32);
    let per_row = (canvas.grid.cols() as i32).min(12);
    3 * rows >= 2 * canvas.depth && 10 * bubbles >= 3 * per_row * canvas.depth
}
