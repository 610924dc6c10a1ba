//! Outlines made of stamps.

use crate::design::sketch::canvas::{Canvas, Piece, hex};
use crate::design::sketch::hanging::{charm, charms, hang, pendant, roof};
use crate::design::sketch::knobs::Knobs;
use crate::design::sketch::stamps::{STAMPS, Stamp};

/// A large stamp.
pub fn picture(canvas: &mut Canvas, knobs: &mut Knobs) -> Option<&'static str> {
    let pictures: Vec<&Stamp> = STAMPS.iter().filter(|stamp| !stamp.is_charm()).collect();
    let stamp = knobs.themed(&pictures);
    canvas.is_mirrored = stamp.is_symmetric;
    let sideways = i32::from(!stamp.is_symmetric);
    let tops =
        (0..=canvas.depth - stamp.height).flat_map(|row| (0..=sideways).map(move |x| hex(row, x)));
    let tops = tops.filter(|&top| stamp.at(top).all(|(cell, _)| canvas.is_clear(cell)));
    let top = knobs.pick(tops.rev().take(2))?;
    canvas.add(Piece::Stamp, stamp.at(top));
    hang(canvas, knobs);
    Some(stamp.name)
}

/// Charms on cords of two lengths.
pub fn mobile(canvas: &mut Canvas, knobs: &mut Knobs) -> Option<&'static str> {
    roof(canvas, knobs);
    let outer = knobs.themed(&charms());
    let inner = if knobs.percent(50) { outer } else { charm(knobs) };
    let mut is_low = knobs.percent(50);
    let mut stamp = outer;
    let mut x = canvas.reach - stamp.reach - knobs.between(0, 1);
    let mut has_outer = false;
    while x >= 0 {
        let lowest = canvas.depth - stamp.height;
        let mut rows =
            if is_low { [lowest, lowest - 1] } else { [lowest / 3 + 1, lowest / 3] }.into_iter();
        if rows.any(|row| pendant(canvas, stamp, hex(row, x))) {
            has_outer |= x > 0;
            is_low = !is_low;
            stamp = if std::ptr::eq(stamp, outer) { inner } else { outer };
            x -= 3;
        }
        x -= 1;
    }
    has_outer.then_some(outer.name)
}
