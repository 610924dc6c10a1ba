//! Finds the cells that have a wide enough window, with a few mask tests for each cell.
//!
//! Imagine a beam of the minimum width sliding across a cell. At each position, called an *approach*,
//! the whole beam lands in the cell if no bubble is in its way and the cell's neighbours stop all of
//! it. The first condition is one mask, and the second is a truth table over the six neighbours. Only
//! a few approaches differ, and dominated ones are dropped.
//!
//! The masks never list a wrong cell. They can miss a cell by a wall whose window is wide enough only
//! when its direct shots and its bank shots are taken together.

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use super::arcs::{AngleRange, Arc, Arcs, DEGREE, Image};
use super::bits::{Bits, ones};
use super::numbering::Numbering;

/// For each neighbour, the arrangements of the six in which it holds a bubble.
const WITH_NEIGHBOUR: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// The conditions under which one position of the beam lands in a cell.
#[derive(Clone, Copy)]
struct Approach<B> {
    /// These cells must be empty.
    clear: B,
    /// A bit for each arrangement of the neighbours that stops the whole beam.
    stopped_by: u64,
}

/// The approaches to one image of a cell.
#[derive(Clone)]
struct Route<B> {
    /// The cells that every approach needs empty. Testing them first rules out most routes.
    clear: B,
    approaches: Vec<Approach<B>>,
}

/// The routes to each cell of a field of one height.
pub struct Masks<B> {
    numbering: Numbering,
    /// The minimum window width, in millionths of a degree.
    width: i32,
    /// For each whole degree, the indices of the arcs that reach into it, in order.
    arcs_by_degree: Vec<Vec<u32>>,
    /// The routes to each cell. They are built on first use, because most are never needed.
    routes: Vec<OnceCell<Vec<Route<B>>>>,
}

impl<B: Bits> Masks<B> {
    pub fn new(arcs: &Arcs, numbering: Numbering, width: i32) -> Self {
        let mut arcs_by_degree = vec![Vec::new(); 180];
        for (arc, index) in arcs.all.iter().zip(0..) {
            arcs_by_degree[degrees(arc.span)].iter_mut().for_each(|list| list.push(index));
        }
        Self { numbering, width, arcs_by_degree, routes: vec![OnceCell::new(); B::LEN] }
    }

    /// The cells of `frontier` that have a wide enough window.
    pub fn reachable(&self, arcs: &Arcs, bubbles: B, frontier: B) -> B {
        let mut reachable = B::EMPTY;
        for cell in frontier.cells() {
            let arrangement = self.numbering.arrangement(bubbles, cell);
            let routes = self.routes[cell].get_or_init(|| self.routes_to(arcs, cell));
            let mut open = routes.iter().filter(|route| !route.clear.meets(bubbles));
            let works = |approach: &Approach<B>| {
                approach.stopped_by >> arrangement & 1 == 1 && !approach.clear.meets(bubbles)
            };
            if open.any(|route| route.approaches.iter().any(works)) {
                reachable = reachable | B::single(cell);
            }
        }
        reachable
    }

    fn routes_to(&self, arcs: &Arcs, cell: usize) -> Vec<Route<B>> {
        let mut routes = Vec::new();
        for image in arcs.images.iter().filter(|image| image.cell == cell) {
            let approaches = undominated(self.approaches(arcs, image), &routes);
            let clear = approaches.iter().map(|approach| approach.clear).reduce(|a, b| a & b);
            routes.extend(clear.map(|clear| Route { clear, approaches }));
        }
        routes
    }

    fn approaches(&self, arcs: &Arcs, image: &Image) -> Vec<Approach<B>> {
        let spans = arcs.all[image.arcs.clone()].iter().map(|arc| arc.span);
        let Some(hull) = spans.reduce(AngleRange::hull) else { return Vec::new() };
        // A window may also lie partly on a nearer image of the same cell.
        let range = AngleRange { from: hull.from - self.width, to: hull.to + self.width };
        let nearer = self.arcs_in(arcs, range.clipped(arcs.whole), image.arcs.end);
        let (own, others): (Vec<_>, _) =
            nearer.partition(|arc| usize::from(arc.cell) == image.cell);
        let own = joined(own);
        // Most images are too far away to fill a window.
        if own.iter().map(|arc| i64::from(arc.span.width())).sum::<i64>() < self.width.into() {
            return Vec::new();
        }
        let target = ImageArcs::new(self.numbering, image.cell, &own, joined(others));
        let windows = target.window_starts().map(|from| AngleRange { from, to: from + self.width });
        let windows = windows.filter(|&window| window.clipped(range) == window);
        windows.filter_map(|window| target.approach(window)).collect()
    }

    /// The arcs that overlap `range`, among the nearest `count`, without duplicates.
    fn arcs_in(&self, arcs: &Arcs, range: AngleRange, count: usize) -> impl Iterator<Item = Arc> {
        degrees(range).flat_map(move |degree| {
            let indices = self.arcs_by_degree[degree].iter().map(|&index| index as usize);
            let nearest = indices.take_while(move |&index| index < count).map(|i| arcs.all[i]);
            // An arc is listed under each of its degrees, and taken under its first one in the range.
            nearest.filter(move |arc| {
                arc.span.overlaps(range) && *degrees(arc.span.clipped(range)).start() == degree
            })
        })
    }
}

/// The whole degrees that `span` reaches into, counted from straight left.
fn degrees(span: AngleRange) -> RangeInclusive<usize> {
    let degree = |angle: i32| (angle.div_euclid(DEGREE as i32) + 90) as usize;
    degree(span.from)..=degree(span.to)
}

/// Drops dominated approaches: those that work only on boards where another approach works too.
fn undominated<B: Bits>(mut found: Vec<Approach<B>>, routes: &[Route<B>]) -> Vec<Approach<B>> {
    found.sort_by_cached_key(|approach| approach.clear.count());
    let mut kept: Vec<Approach<B>> = Vec::new();
    for approach in found {
        let is_within = |clear: B| !clear.meets(!approach.clear);
        let routes = routes.iter().filter(|route| is_within(route.clear));
        let known = routes.flat_map(|route| &route.approaches).chain(&kept);
        let easier = known.filter(|other| is_within(other.clear));
        if approach.stopped_by & !easier.fold(0, |all, other| all | other.stopped_by) != 0 {
            kept.push(approach);
        }
    }
    kept
}

/// The arcs that decide whether a shot lands in one mirror image of a cell.
struct ImageArcs {
    numbering: Numbering,
    cell: usize,
    /// The arcs that land in the cell, each with the arrangements in which it stops a shot.
    stops: Vec<(AngleRange, u64)>,
    /// The nearer arcs that land elsewhere.
    obstacles: Vec<Arc>,
}

impl ImageArcs {
    fn new(numbering: Numbering, cell: usize, own: &[Arc], obstacles: Vec<Arc>) -> Self {
        let arrangements = |struck: Option<u16>| match struck {
            Some(struck) => WITH_NEIGHBOUR[numbering.side_of(cell, struck.into())],
            None => u64::MAX,
        };
        let stops = own.iter().map(|arc| (arc.span, arrangements(arc.struck))).collect();
        Self { numbering, cell, stops, obstacles }
    }

    /// The only starting angles worth testing: any window that works can slide left to one of them.
    fn window_starts(&self) -> impl Iterator<Item = i32> {
        let past_obstacles = self.obstacles.iter().map(|arc| arc.span.to);
        self.stops.iter().map(|(span, _)| span.from).chain(past_obstacles)
    }

    /// The conditions for all of `window` to land in the cell, or `None` if that is impossible.
    fn approach<B: Bits>(&self, window: AngleRange) -> Option<Approach<B>> {
        // From left to right, an arrangement can cease to stop the shot only where an arc ends.
        let ends = self.stops.iter().map(|(span, _)| span.to);
        let ends = ends.filter(|&end| window.from < end && end < window.to);
        let stopped_by = ends.fold(self.stopping(window.from), |all, end| all & self.stopping(end));
        if stopped_by == 0 {
            return None;
        }
        let mut in_the_way = self.obstacles.iter().filter(|arc| arc.span.overlaps(window));
        let clear =
            in_the_way.try_fold(B::EMPTY, |all, arc| Some(all | B::single(arc.struck?.into())))?;
        let empty_sides = ones(self.numbering.arrangement(clear, self.cell) as u64);
        let stopped_by = empty_sides.fold(stopped_by, |all, side| all & !WITH_NEIGHBOUR[side]);
        Some(Approach { clear, stopped_by })
    }

    /// The arrangements that stop a shot at `angle`.
    fn stopping(&self, angle: i32) -> u64 {
        let met = self.stops.iter().filter(|(span, _)| (span.from..span.to).contains(&angle));
        met.fold(0, |all, (_, arrangements)| all | arrangements)
    }
}

/// Merges arcs that overlap or touch and are stopped by the same bubble.
fn joined(mut arcs: Vec<Arc>) -> Vec<Arc> {
    // Sort by bubble and then by angle, packed into one number because that is much faster.
    let key = |arc: &Arc| (arc.struck.map_or(-1, i64::from) << 32) + i64::from(arc.span.from);
    arcs.sort_unstable_by_key(key);
    arcs.dedup_by(|right, left| {
        let joins = right.struck == left.struck && right.span.from <= left.span.to;
        if joins {
            left.span = left.span.hull(right.span);
        }
        joins
    });
    arcs
}
