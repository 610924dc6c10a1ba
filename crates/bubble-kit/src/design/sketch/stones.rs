//! Finds the cells of an outline that suit a stone.

use std::collections::BTreeSet;

use bubble_core::{Pos, Rules};

use super::canvas::{Canvas, Hex, Piece, PieceCell, hex};
use super::captives;
use super::knobs::Knobs;
use super::outline::Outline;
use super::stamps::suits_a_stone;

/// Each role turns at most one in this many bubbles into stones.
const RARITY: usize = 5;

#[derive(Clone, Copy)]
enum StoneRole {
    /// An eye or a hub, which a group has to go round.
    Hub,
    /// The lower edge of a piece, so that shots have to come from the side.
    Shield,
    /// The end of a string, which falls only when the string is cut.
    Weight,
    /// Where a string meets the ceiling, so that it has to be cut lower down.
    Hook,
    /// Every third cell of one row, which leaves narrow gaps.
    Studs(i32),
}

impl StoneRole {
    fn takes(self, canvas: &Canvas, cell: Hex, mark: PieceCell) -> bool {
        let is_filled = |cell: Hex| canvas.get(cell).is_some();
        let neighbours = cell.neighbours().into_iter().filter(|&near| is_filled(near)).count();
        let piece = canvas.pieces[mark.piece];
        match (self, piece) {
            (Self::Hub, Piece::Stamp) => suits_a_stone(mark.part),
            (Self::Hub, Piece::Area { centre }) => {
                cell.row > 0 && cell.row == centre.row && (cell.x.abs() - centre.x).abs() <= 1
            }
            (Self::Shield, _) if canvas.is_mirrored || piece != Piece::Stamp => {
                let is_edge = |cell: Hex| {
                    is_filled(cell)
                        && [-1, 1].iter().all(|side| !is_filled(hex(cell.row + 1, cell.x + side)))
                };
                let is_flat = [-2, 2].iter().any(|side| is_edge(hex(cell.row, cell.x + side)));
                cell.row > 1 && cell.x.abs() <= canvas.reach / 2 && is_edge(cell) && is_flat
            }
            (Self::Weight, _) => cell.row > 1 && canvas.is_loose_end(cell),
            (Self::Hook, Piece::Line) => cell.row == 0 && neighbours <= 2,
            (Self::Studs(row), _) => cell.row == row && cell.x % 3 == 0,
            _ => false,
        }
    }
}

/// The cells of an outline that suit a stone.
#[derive(Default)]
pub struct Sites {
    pub obstacles: BTreeSet<Pos>,
    pub captives: BTreeSet<Pos>,
}

impl Sites {
    pub fn choose(outline: &Outline, rules: &Rules, knobs: &mut Knobs) -> Self {
        let mut sites = Self::default();
        for (first_row, canvas) in outline.sections.iter().filter(|_| !rules.stones.is_empty()) {
            let in_level = |cell| {
                let (index, cols) = (canvas.index(cell)?, canvas.grid.cols());
                Some(Pos::new(first_row + index / cols, index % cols))
            };
            sites.obstacles.extend(section_sites(canvas, knobs).into_iter().filter_map(in_level));
            if !(rules.stones & rules.goal_collect).is_empty() {
                let cells = captives::place(canvas, *first_row == 0, knobs);
                sites.captives.extend(cells.into_iter().filter_map(in_level));
            }
        }
        sites
    }
}

/// Returns the cells of up to two roles that suit a section.
fn section_sites(canvas: &Canvas, knobs: &mut Knobs) -> Vec<Hex> {
    let filled = canvas.filled();
    let studs = StoneRole::Studs(knobs.between(1, canvas.depth - 2));
    let mut roles =
        knobs.shuffled([StoneRole::Hub, StoneRole::Shield, StoneRole::Weight, StoneRole::Hook]);
    roles.push(studs);
    let taken = roles.into_iter().map(|role| -> Vec<Hex> {
        let cells = filled.iter().filter(|&&(cell, mark)| role.takes(canvas, cell, mark));
        cells.map(|&(cell, _)| cell).collect()
    });
    let fitting = taken.filter(|cells| (1..=filled.len().div_ceil(RARITY)).contains(&cells.len()));
    fitting.take(knobs.between(1, 2) as usize).flatten().collect()
}
