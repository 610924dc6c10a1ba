//! Finds a board's *windows*: the ranges of angles that land in one cell. It uses shadow casting, in
//! which each arc with a bubble behind it takes the angles that no nearer arc has taken.

use super::arcs::{AngleRange, Arc, Arcs};
use super::bits::Bits;

/// Every window with its cell, from left to right.
///
/// `frontier` holds the empty cells that touch a bubble or the ceiling.
pub fn windows<B: Bits>(arcs: &Arcs, bubbles: B, frontier: B) -> Vec<(AngleRange, usize)> {
    let (mut open, mut taken) = (vec![arcs.whole], Vec::with_capacity(64));
    let images = arcs.images.iter().filter(|image| frontier.has(image.cell));
    for &Arc { span, cell, struck } in images.flat_map(|image| &arcs.all[image.arcs.clone()]) {
        if struck.is_some_and(|struck| !bubbles.has(struck.into())) {
            continue;
        }
        let first = open.partition_point(|gap| gap.to <= span.from);
        let end = first + open[first..].iter().take_while(|gap| gap.from < span.to).count();
        if first == end {
            continue;
        }
        taken.extend(open[first..end].iter().map(|gap| (gap.clipped(span), usize::from(cell))));
        let rest = [
            AngleRange { to: span.from, ..open[first] },
            AngleRange { from: span.to, ..open[end - 1] },
        ];
        open.splice(first..end, rest.into_iter().filter(|gap| gap.width() > 0));
        if open.is_empty() {
            break;
        }
    }
    taken.sort_unstable();
    taken.dedup_by(|(right, cell), (left, left_cell)| {
        let joins = cell == left_cell && left.to == right.from;
        if joins {
            left.to = right.to;
        }
        joins
    });
    taken
}
