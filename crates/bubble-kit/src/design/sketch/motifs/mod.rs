//! The kinds of outline. A motif draws on an empty canvas of any size, and returns the name of
//! its subject, or `None` if there is no room.

mod lines;
mod pictures;
mod solids;

use lines::{chandelier, garland, ladder, serpent, strands};
use pictures::{mobile, picture};
use solids::{gem, lattice, wall};

use super::canvas::{Canvas, zigzag};
use super::knobs::Knobs;

pub type Motif = fn(&mut Canvas, &mut Knobs) -> Option<&'static str>;

/// Pictures come up most often, as they are the most varied. The length is prime, so that a
/// motif goes through all its themed choices before it repeats one.
pub const MOTIFS: [Motif; 13] = [
    picture, mobile, wall, picture, garland, gem, strands, picture, lattice, serpent, picture,
    chandelier, ladder,
];

/// Chooses the lower edge of a shape that spans the field. Returns its depth at each `x`, and its name.
fn hem(
    canvas: &Canvas,
    knobs: &mut Knobs,
    depth: i32,
) -> (impl Fn(i32) -> i32 + use<>, &'static str) {
    let reach = canvas.reach;
    let (period, phase, name) = match knobs.theme % 4 {
        _ if !canvas.is_mirrored => (2 * reach + 1, knobs.one_of([reach, -reach - 1]), "Slope"),
        0 => (reach, 0, "Banner"),
        1 => (reach, reach, "Arch"),
        2 => ((reach + 1) / 2, 0, "Curtain"),
        _ => ((reach + 1) / 2, (reach + 1) / 2, "Fangs"),
    };
    let rise = knobs.between(period.min(depth - 1) / 2 + 1, period.min(depth - 1));
    (move |x: i32| depth - zigzag(x + phase, period) * rise / period, name)
}
