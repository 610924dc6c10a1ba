//! The edits that the drawing tools make to a case. Each returns `None` if it is not possible.

use bubble_core::Pos;
use bubble_kit::Puzzle;
use bubble_kit::generate::Shape;
use bubble_kit::rng::StableRng;

const MIN_PALETTE_SIZE: usize = 5;

/// Paints or erases a cell. If the board writes `colour` as a capital letter, so does the new cell.
pub fn painted(case: &Puzzle, pos: Pos, colour: Option<u8>) -> Option<Puzzle> {
    let mut case = case.clone();
    let capital = colour.map(|colour| colour.to_ascii_uppercase());
    case.set(pos, colour).or_else(|_| case.set(pos, capital)).ok()?;
    Some(case)
}

pub fn with_shot(case: &Puzzle, pos: Pos) -> Option<Puzzle> {
    let mut case = case.clone();
    case.move_shot(pos).ok()?;
    Some(case)
}

/// Resizes the case. A shot outside the new size moves to the nearest cell.
pub fn resized(case: &Puzzle, rows: usize, cols: usize) -> Option<Puzzle> {
    let grid = Puzzle::case(rows, cols, Pos::new(0, 0), |_| None).ok()?.grid();
    let shot = case.shot();
    let row = shot.row.min(rows - 1);
    let shot = Pos::new(row, shot.col.min(grid.row_len(row) - 1));
    Puzzle::case(rows, cols, shot, |pos| case.get(pos)).ok()
}

/// A random case of the same size. Prefers one where bubbles drop, which shows both searches.
pub fn random(case: &Puzzle, seed: u64) -> Option<Puzzle> {
    let (rows, cols) = (case.grid().rows().max(2), case.grid().cols());
    let mut rng = StableRng::new(seed, 0);
    let shape = [Shape::Game, Shape::Random][rng.below(2)];
    let drops = |case: &Puzzle| !case.board().outcome(case.shot()).dropped.is_empty();
    let mut make = || shape.make(&mut rng, rows..=rows, cols..=cols);
    let tries = (20_000 / (rows * cols)).min(20);
    (0..tries).find_map(|_| make().filter(drops)).or_else(make)
}

/// The colours to paint with: those on the board, and at least one unused letter if any is left.
pub fn palette(case: &Puzzle) -> Vec<u8> {
    let mut colours: Vec<u8> = case.board().colours().collect();
    let is_new = |letter: &u8| !colours.iter().any(|used| used.eq_ignore_ascii_case(letter));
    let wanted = MIN_PALETTE_SIZE.saturating_sub(colours.len()).max(1);
    let new: Vec<u8> = (b'a'..=b'z').filter(is_new).take(wanted).collect();
    colours.extend(new);
    colours.sort_by_key(u8::to_ascii_lowercase);
    colours
}
