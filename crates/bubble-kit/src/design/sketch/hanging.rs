//! The decoration around a figure: cords that hold it up, a roof, and charms, which are small stamps.

use super::canvas::{Canvas, Hex, Piece, hex, zigzag};
use super::knobs::Knobs;
use super::stamps::{STAMPS, Stamp};

/// Connects the figure to the ceiling, and decorates the space that is left. The more bubbles touch
/// the ceiling, the harder the level.
pub fn hang(canvas: &mut Canvas, knobs: &mut Knobs) {
    let filled = canvas.filled();
    let Some(&(first, _)) = filled.first() else { return };
    let top: Vec<Hex> =
        filled.iter().map(|&(cell, _)| cell).filter(|cell| cell.row == first.row).collect();
    let hook = if canvas.is_mirrored { top[top.len() - 1] } else { top[top.len() / 2] };
    roof(canvas, knobs);
    let lean = if hook.x > 1 { knobs.between(-1, 1) } else { knobs.between(0, 1) };
    cord(canvas, hook, lean);
    flank(canvas, knobs);
}

/// Draws a line up from `hook` to the ceiling or the roof. A `lean` of -1 slants it left, 1 slants it
/// right, and 0 makes it zigzag.
fn cord(canvas: &mut Canvas, hook: Hex, lean: i32) {
    let inwards = if hook.x > 0 { -1 } else { 1 };
    let mut step = if lean == 0 { inwards } else { lean };
    let (mut cell, mut cells) = (hook, Vec::new());
    let is_held = |cell: Hex| {
        [-1, 1].iter().any(|side| canvas.get(hex(cell.row - 1, cell.x + side)).is_some())
    };
    while cell.row > 0 && !is_held(cell) {
        let next = hex(cell.row - 1, cell.x + step);
        if canvas.index(next).is_none() || (canvas.is_mirrored && next.x < 0) {
            step = -step;
        }
        cell = hex(cell.row - 1, cell.x + step);
        cells.push(cell);
        if lean == 0 {
            step = -step;
        }
    }
    canvas.line(cells);
}

#[derive(Clone, Copy)]
enum Roof {
    Band,
    Arch,
    Corners,
    Scallops,
}

/// May draw a border along the ceiling, which does not touch the figure.
pub fn roof(canvas: &mut Canvas, knobs: &mut Knobs) {
    let thickness = knobs.scaled(-1, 2 + canvas.depth / 14);
    if thickness <= 0 {
        return;
    }
    let roofs = [Roof::Band, Roof::Arch, Roof::Corners, Roof::Scallops];
    let roof = if canvas.is_mirrored { knobs.one_of(roofs) } else { Roof::Band };
    let span = knobs.scaled(canvas.reach / 2, canvas.reach + 3);
    canvas.fill(Piece::Border, |canvas, cell| {
        let from_the_wall = canvas.reach - cell.x.abs();
        let is_in_a_corner = cell.row + from_the_wall <= 2 * thickness;
        let is_inside = match roof {
            Roof::Band => cell.row < thickness && cell.x.abs() + cell.row <= span + 1,
            Roof::Arch => cell.row == 0 || is_in_a_corner,
            Roof::Corners => is_in_a_corner,
            Roof::Scallops => cell.row < thickness + zigzag(from_the_wall, 2) / 2,
        };
        is_inside && canvas.is_clear(cell)
    });
}

/// May draw charms or strings of beads between the figure and the walls.
pub fn flank(canvas: &mut Canvas, knobs: &mut Knobs) {
    if !canvas.is_mirrored || knobs.scaled(0, 2 + canvas.reach / 8) == 0 {
        return;
    }
    let charm = charm(knobs);
    let row = knobs.between(1, canvas.depth / 2);
    let mut is_hung = false;
    for x in (0..=canvas.reach).rev() {
        is_hung |= pendant(canvas, charm, hex(row + x % 3, x));
    }
    if !is_hung {
        let wall = |row| canvas.snapped(hex(row, canvas.reach - 1));
        let cells = (0..row + 3).map(wall).skip_while(|&cell| canvas.get(cell).is_some());
        let cells: Vec<Hex> = cells.take_while(|&cell| canvas.is_loose_end(cell)).collect();
        if cells.len() > 2 {
            canvas.line(cells);
        }
    }
}

pub fn charms() -> Vec<&'static Stamp> {
    STAMPS.iter().filter(|stamp| stamp.is_charm()).collect()
}

pub fn charm(knobs: &mut Knobs) -> &'static Stamp {
    knobs.pick(charms()).expect("some stamps are small")
}

/// Hangs `stamp` on a cord with its top at `top`, and returns whether there was room.
pub fn pendant(canvas: &mut Canvas, stamp: &Stamp, top: Hex) -> bool {
    let meets_its_twin = canvas.is_mirrored && top.x != 0 && top.x - stamp.reach < 2;
    if meets_its_twin || !stamp.at(top).all(|(cell, _)| canvas.is_clear(cell)) {
        return false;
    }
    canvas.add(Piece::Stamp, stamp.at(top));
    let mut top_row = stamp.at(top).take_while(|(cell, _)| cell.row == top.row);
    if let Some((hook, _)) = top_row.find(|(cell, _)| cell.x >= top.x) {
        cord(canvas, hook, 0);
    }
    true
}
