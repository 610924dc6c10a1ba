//! Motifs drawn as filled shapes.

use super::hem;
use crate::design::sketch::canvas::{Canvas, Hex, Piece, hex, zigzag};
use crate::design::sketch::hanging::{charm, hang, pendant};
use crate::design::sketch::knobs::Knobs;

/// A solid sheet, perhaps with windows.
pub fn wall(canvas: &mut Canvas, knobs: &mut Knobs) -> Option<&'static str> {
    const NO_WINDOW: i32 = -1;
    canvas.is_mirrored = knobs.percent(75);
    let depth = (canvas.depth - knobs.between(1, 2)).max(1);
    let (hem, name) = hem(canvas, knobs, depth);
    let span = canvas.reach + 1 - 2 * knobs.scaled(2, -2).max(0);
    let window =
        canvas.snapped(hex(knobs.between(1, depth / 2), knobs.between(0, canvas.reach - 3)));
    let radius = if canvas.is_mirrored {
        knobs.one_of([NO_WINDOW, NO_WINDOW, 0, 1]).min(window.row - 1)
    } else {
        NO_WINDOW
    };
    let centre = if radius == NO_WINDOW { hex(knobs.one_of([0, depth / 2]), 0) } else { window };
    canvas.fill(Piece::Area { centre }, |_, cell| {
        cell.row < hem(cell.x) && cell.x.abs() <= span + cell.row && cell.distance(window) > radius
    });
    let charm = charm(knobs);
    if canvas.is_mirrored && knobs.percent(60) {
        for x in [0, canvas.reach - charm.reach] {
            (0..canvas.depth).any(|row| row > hem(x) && pendant(canvas, charm, hex(row, x)));
        }
    }
    Some(name)
}

/// A sheet with a regular pattern of holes.
pub fn lattice(canvas: &mut Canvas, knobs: &mut Knobs) -> Option<&'static str> {
    let (hem, _) = hem(canvas, knobs, canvas.depth);
    let shift = canvas.snapped(hex(0, 0)).x + 2 * knobs.between(0, 2);
    let span = canvas.reach - 2 * knobs.scaled(3, -1).max(0);
    let honeycomb: fn(Hex, i32) -> bool = |Hex { x, .. }, _| x % 3 != 0;
    let (name, is_solid) = knobs.themed(&[
        ("Honeycomb", honeycomb),
        ("Lace", |Hex { row, x }, shift| (row + shift) % 2 == 1 || (row + x + shift) % 4 != 0),
        ("Trellis", |Hex { row, x }, shift| {
            (row + x + shift) % 6 == 0 || (row - x + shift) % 6 == 0
        }),
    ]);
    canvas.fill(Piece::Area { centre: hex(canvas.depth / 2, 0) }, |_, cell| {
        is_solid(cell, shift) && cell.row < hem(cell.x) && cell.x <= span + cell.row
    });
    Some(name)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cut {
    Rhombus,
    Hexagon,
    Ring,
    Triangle,
    Tiers,
    Waves,
}

/// A solid or hollow body whose sides slant in and out.
pub fn gem(canvas: &mut Canvas, knobs: &mut Knobs) -> Option<&'static str> {
    let (cut, name) = knobs.themed(&[
        (Cut::Rhombus, "Diamond"),
        (Cut::Hexagon, "Medal"),
        (Cut::Triangle, "Pyramid"),
        (Cut::Tiers, "Pagoda"),
        (Cut::Waves, "Totem"),
        (Cut::Ring, "Wreath"),
    ]);
    let top = knobs.between(0, canvas.depth / 4);
    let waist = (canvas.depth - top - 1) / 2;
    let tier = knobs.between(2, 3);
    let is_blunt = matches!(cut, Cut::Hexagon | Cut::Ring);
    let neck = canvas.snapped(hex(top, if is_blunt { 2 } else { 0 })).x;
    canvas.fill(Piece::Area { centre: hex(top + waist, 0) }, |canvas, cell| {
        let down = cell.row - top;
        let bulge = match cut {
            Cut::Triangle => down,
            Cut::Tiers => down % (tier + 1) + down / (tier + 1) * 2,
            Cut::Waves => 1 + zigzag(down, tier),
            Cut::Rhombus | Cut::Hexagon | Cut::Ring => down.min(2 * waist - down),
        };
        let inset = (neck + bulge).min(canvas.reach) - cell.x;
        let is_hole = cut == Cut::Ring && inset > 3 && bulge > 1;
        down >= 0 && bulge >= 0 && inset >= 0 && !is_hole
    });
    hang(canvas, knobs);
    Some(name)
}
