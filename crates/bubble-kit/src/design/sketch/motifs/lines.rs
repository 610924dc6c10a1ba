//! Outlines made of lines.

use super::hem;
use crate::design::sketch::canvas::{Canvas, Hex, Piece, hex, zigzag};
use crate::design::sketch::hanging::{charm, flank, roof};
use crate::design::sketch::knobs::Knobs;

/// Loops that hang from both ends, one inside the other.
pub fn garland(canvas: &mut Canvas, knobs: &mut Knobs) -> Option<&'static str> {
    let charm = charm(knobs);
    let has_charm = canvas.depth > charm.height + 2 && knobs.percent(60);
    let mut floor = canvas.depth - 1 - if has_charm { charm.height } else { 0 };
    let mut reach = canvas.reach - knobs.between(0, 1);
    let half_floor = knobs.between(0, canvas.reach / 2).max(canvas.reach - floor - 1);
    let (gap, name) = knobs.themed(&[(1, "Basket"), (2, "Garland"), (2, "Garland")]);
    let below = hex(floor + 1, 0);
    if has_charm {
        if !charm.at(below).all(|(cell, _)| canvas.is_clear(cell)) {
            return None;
        }
        canvas.add(Piece::Stamp, charm.at(below));
    }
    for _ in 0..knobs.scaled(2, 1 + canvas.reach / 2) {
        let side = |row| canvas.snapped(hex(row, (reach - 1).min(half_floor + floor - row)));
        let across = (0..side(floor).x).rev().map(|x| hex(floor, x));
        let cells =
            (0..=floor).map(side).chain(across.filter(|&cell| canvas.index(cell).is_some()));
        canvas.line(cells.collect::<Vec<_>>());
        floor -= gap;
        reach -= 2 * gap;
        if floor < 0 || reach < 1 {
            break;
        }
    }
    Some(if has_charm { "Necklace" } else { name })
}

/// Strings side by side, which slant or wave.
pub fn strands(canvas: &mut Canvas, knobs: &mut Knobs) -> Option<&'static str> {
    canvas.is_mirrored = knobs.percent(50);
    let (hem, _) = hem(canvas, knobs, canvas.depth);
    let (sway, name) =
        knobs.themed(&[(1, "Icicles"), (2, "Vines"), (3, "Streamers"), (canvas.depth, "Rain")]);
    let thickness = knobs.one_of([1, 1, 2]);
    let pitch = 2 * (thickness + knobs.scaled(2, 1));
    let leftmost = if canvas.is_mirrored { 2 } else { -canvas.reach };
    let first = canvas.snapped(hex(0, leftmost + knobs.between(0, 1))).x;
    for x in (first..=canvas.reach).step_by(pitch as usize) {
        let cells = (0..hem(x).max(canvas.depth * 2 / 3)).flat_map(|row| {
            (0..thickness).map(move |strand| (hex(row, x + zigzag(row, sway) + 2 * strand), row))
        });
        canvas.add(Piece::Line, cells);
    }
    Some(name)
}

/// One line that winds from side to side.
pub fn serpent(canvas: &mut Canvas, knobs: &mut Knobs) -> Option<&'static str> {
    canvas.is_mirrored = false;
    let mut heading = knobs.one_of([-1, 1]);
    let taper = knobs.between(0, 1);
    let mut reach = canvas.reach - knobs.between(0, 2);
    let bend = knobs.one_of([2, 2, 3]);
    let mut cell = canvas.snapped(hex(0, heading * knobs.scaled(reach - 2, -reach)));
    let mut cells = vec![cell];
    while cell.row < canvas.depth {
        while (cell.x + 2 * heading) * heading < reach {
            cell.x += 2 * heading;
            cells.push(cell);
        }
        if cell.row + bend >= canvas.depth {
            break;
        }
        canvas.line(cells.drain(..));
        for step in 0..bend {
            cell = hex(cell.row + 1, cell.x + if step == 0 { heading } else { -heading });
            cells.push(cell);
        }
        heading = -heading;
        reach -= taper;
    }
    canvas.line(cells);
    Some(if taper == 0 { "Serpent" } else { "Whirlwind" })
}

/// A stem with arms.
pub fn chandelier(canvas: &mut Canvas, knobs: &mut Knobs) -> Option<&'static str> {
    // `slope` is the rows that an arm descends with each cell, and `tip` the rows that its end does.
    let (slope, tip, name) = knobs.themed(&[
        (0, 1, "Chandelier"),
        (0, -1, "Candelabra"),
        (1, 0, "Willow"),
        (-1, 0, "Fern"),
    ]);
    let spacing = if slope == 0 { 3 } else { 4 };
    let taper = knobs.between(0, 2);
    let lowest = canvas.depth - 1 - knobs.between(0, 1) - 2 * slope.max(0);
    let stem: Vec<Hex> = (0..=lowest).map(|row| canvas.snapped(hex(row, 0))).collect();
    let mut reach = canvas.reach - knobs.between(1, 2);
    for root in stem.iter().skip(1).rev().step_by(spacing) {
        let along =
            (1..).map(|step| hex(root.row + slope * step, root.x + (2 - slope.abs()) * step));
        let mut arm: Vec<Hex> = along.take_while(|cell| cell.x <= reach).collect();
        arm.extend(arm.last().map(|end| hex(end.row + tip, end.x + 1)).filter(|_| tip != 0));
        canvas.line(arm);
        reach -= taper;
    }
    roof(canvas, knobs);
    canvas.line(stem);
    Some(name)
}

/// Two rails, with rungs between them.
pub fn ladder(canvas: &mut Canvas, knobs: &mut Knobs) -> Option<&'static str> {
    let (sway, name) =
        knobs.themed(&[(1, "Ladder"), (2, "Swing"), (3, "Gate"), (canvas.depth, "Tower")]);
    let sway = sway.min(canvas.reach - 3).max(1);
    let start =
        canvas.snapped(hex(0, knobs.between(2, canvas.reach - sway - 1).min(canvas.reach - 1))).x;
    let rail = |row| hex(row, start + zigzag(row, sway));
    canvas.line((0..canvas.depth).map(rail));
    let lowest = canvas.depth - knobs.between(1, 2);
    for row in (0..=lowest).rev().step_by(knobs.between(2, 3) as usize) {
        let first = canvas.snapped(hex(row, 0)).x;
        canvas.line((first..rail(row).x).step_by(2).map(|x| hex(row, x)));
    }
    roof(canvas, knobs);
    flank(canvas, knobs);
    Some(name)
}
