//! Colours for an outline. A pattern divides each piece into patches, and each patch gets a colour
//! that its neighbours lack: a greedy graph colouring.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::canvas::{Canvas, Hex, Piece, PieceCell, hex};
use super::knobs::Knobs;
use super::stamps::natural_colour;

/// A way to number the bands of a piece.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bands {
    /// By a line's steps, or a stamp's regions.
    Parts,
    Rows,
    Columns,
    /// Bands that slant up or down, away from the axis.
    Chevrons(i32),
    Rings,
    /// Two colours take turns along each row, in runs of this length.
    Bricks(i32),
    /// Hexagons of seven cells, whose centres share one colour.
    Flowers,
}

#[derive(Clone, Copy)]
struct ColourPattern {
    bands: Bands,
    /// The thickness of a band.
    width: i32,
    /// The number of bands after which the colours repeat.
    period: i32,
}

impl ColourPattern {
    fn choose(piece: Piece, colours: i32, knobs: &mut Knobs) -> Self {
        use Bands::*;
        let all = colours.max(2);
        let (bands, width, period) = match piece {
            Piece::Stamp => (Parts, 1, i32::MAX),
            Piece::Line => (Parts, knobs.scaled(3, 1), knobs.one_of([2, 2, 3, 3, all])),
            Piece::Border => {
                let bands = [Rows, Bricks(2), Chevrons(1), Bricks(1)][knobs.scaled(0, 3) as usize];
                (bands, 1, if bands == Chevrons(1) { knobs.between(2, 3) } else { 4 })
            }
            Piece::Area { .. } => {
                let (bands, width) = match knobs.scaled(0, 3) {
                    0 => (
                        knobs.one_of([Rows, Rings, Chevrons(1), Chevrons(-1)]),
                        knobs.between(1, 2),
                    ),
                    1 => (knobs.one_of([Rows, Rings, Chevrons(1), Chevrons(-1), Flowers]), 1),
                    2 => (knobs.one_of([Rings, Chevrons(1), Columns, Bricks(2)]), 1),
                    _ => (knobs.one_of([Chevrons(-1), Columns, Bricks(2), Bricks(1)]), 1),
                };
                (bands, width, all)
            }
        };
        Self { bands, width, period }
    }

    /// The number of the patch that holds `cell`, which is relative to the piece's centre.
    fn patch(self, cell: Hex, part: i32) -> i32 {
        let Hex { row, x } = cell;
        let band = match self.bands {
            Bands::Parts => part,
            Bands::Rows => row,
            Bands::Columns => (x + 1).div_euclid(2),
            Bands::Chevrons(slope) => (x + slope * row).div_euclid(2),
            Bands::Rings => cell.distance(hex(0, 0)),
            Bands::Bricks(run) => (x + 1).div_euclid(2 * run).rem_euclid(2) + 2 * row,
            Bands::Flowers => {
                let is_centre = |cell: &Hex| (cell.x + 5 * cell.row).div_euclid(2) % 7 == 0;
                match cell.neighbours().into_iter().find(is_centre) {
                    Some(centre) => centre.row + centre.x.div_euclid(4),
                    None => return -1,
                }
            }
        };
        band.div_euclid(self.width).rem_euclid(self.period)
    }
}

/// The colour of each cell, by its [index](Canvas::index). It uses `colours` of the `palette`, or
/// fewer if the outline has fewer patches.
pub fn paint(canvas: &Canvas, palette: &[u8], colours: i32, knobs: &mut Knobs) -> Vec<Option<u8>> {
    let mut unused = knobs.shuffled(palette.iter().copied());
    // The least recently used colour comes first.
    let mut used: Vec<u8> = Vec::new();
    let mut painted = vec![None; canvas.len()];
    for patch in patches(canvas, colours, knobs) {
        let Some(PieceCell { piece, part }) = canvas.get(patch[0]) else { continue };
        let natural = natural_colour(part).filter(|_| canvas.pieces[piece] == Piece::Stamp);
        let around = patch.iter().flat_map(|cell| cell.neighbours());
        let around: Vec<u8> = around.filter_map(|near| painted[canvas.index(near)?]).collect();
        let choices = if used.len() < colours as usize && !unused.is_empty() {
            &mut unused
        } else {
            &mut used
        };
        let cost = |colour: u8| {
            (around.iter().filter(|&&near| near == colour).count(), Some(colour) != natural)
        };
        let Some(best) = (0..choices.len()).min_by_key(|&choice| cost(choices[choice])) else {
            break;
        };
        let colour = choices.remove(best);
        used.push(colour);
        for index in patch.into_iter().filter_map(|cell| canvas.index(cell)) {
            painted[index] = Some(colour);
        }
    }
    painted
}

/// The sets of cells that share a colour, in the order in which they choose it.
fn patches(canvas: &Canvas, colours: i32, knobs: &mut Knobs) -> Vec<Vec<Hex>> {
    // Pieces of the same kind look best with the same pattern.
    let mut patterns: Vec<ColourPattern> = Vec::new();
    for (index, &piece) in canvas.pieces.iter().enumerate() {
        let sibling = canvas.pieces[..index].iter().position(|&earlier| earlier == piece);
        let own = ColourPattern::choose(piece, colours, knobs);
        patterns.push(sibling.map_or(own, |sibling| patterns[sibling]));
    }
    let patch = |cell: Hex, PieceCell { piece, part }| {
        let centre =
            if let Piece::Area { centre } = canvas.pieces[piece] { centre } else { hex(0, 0) };
        let x = if canvas.is_mirrored { cell.x.abs() } else { cell.x };
        let number = patterns[piece].patch(hex(cell.row - centre.row, x - centre.x), part);
        (piece, number)
    };

    let mut patches = BTreeMap::<_, Vec<Hex>>::new();
    for (cell, mark) in canvas.filled() {
        patches.entry(patch(cell, mark)).or_default().push(cell);
    }
    let mut patches: Vec<_> = patches.into_iter().collect();
    // A stamp's large regions should get their natural colours.
    patches.sort_by_key(|((piece, _), cells)| {
        Reverse(if canvas.pieces[*piece] == Piece::Stamp { cells.len() } else { 0 })
    });
    patches.into_iter().map(|(_, cells)| cells).collect()
}
