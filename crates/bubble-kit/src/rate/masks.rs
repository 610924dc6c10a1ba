//! The cells with a wide enough window, by a few mask tests each.
//!
//! Slide a window of the least width across a cell. At each position, it lands there if no bubble is
//! in its way and the cell's neighbours stop all of it. The first is one mask, and the second is a
//! truth table over the six neighbours. Only a few positions give distinct masks, and dominated ones
//! are dropped.
//!
//! The masks never list a wrong cell. They can miss a cell by a wall whose window is wide enough only
//! when its direct shots and its bank shots are taken together.

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use super::arcs::{Arc, Arcs, DEGREE, Image, Span};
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

/// One position of the window.
#[derive(Clone, Copy)]
struct Approach<B> {
    /// These cells must be empty.
    clear: B,
    /// A bit for each arrangement of the neighbours that stops the whole window.
    stopped_by: u64,
}

/// The approaches to one image of a cell.
#[derive(Clone)]
struct Route<B> {
    /// What they all need empty, which rules out most routes in one test.
    clear: B,
    approaches: Vec<Approach<B>>,
}

/// The routes to each cell of a field of one height.
pub struct Masks<B> {
    numbering: Numbering,
    /// That of the window.
    width: i32,
    /// For each whole degree, the indices of the arcs that reach into it, in order.
    arcs_by_degree: Vec<Vec<u32>>,
    /// By cell. Each is made when it is first needed, as most never are.
    routes: Vec<OnceCell<Vec<Route<B>>>>,
}

impl<B: Bits> Masks<B> {
    pub fn new(arcs: &Arcs, numbering: Numbering, width: i32) -> Self {
        let mut arcs_by_degree = vec![Vec::new(); degrees(Span::whole()).count()];
        for (arc, index) in arcs.all.iter().zip(0..) {
            arcs_by_degree[degrees(arc.span)].iter_mut().for_each(|list| list.push(index));
        }
        Self { numbering, width, arcs_by_degree, routes: vec![OnceCell::new(); B::LEN] }
    }

    /// Those of `frontier` that have a window.
    pub fn reachable(&self, arcs: &Arcs, bubbles: B, frontier: B) -> B {
        let mut reachable = B::EMPTY;
        for cell in frontier.cells() {
            let arrangement = self.numbering.arrangement(bubbles, cell);
            let routes = self.routes[cell].get_or_init(|| self.routes_to(arcs, cell));
            let mut open = routes.iter().filter(|route| !route.clear.meets(bubbles));
            let works = |way: &Approach<B>| {
                way.stopped_by >> arrangement & 1 == 1 && !way.clear.meets(bubbles)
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
        let Some(hull) = spans.reduce(Span::hull) else { return Vec::new() };
        // A window may also lie partly on a nearer image of the same cell.
        let range = Span { from: hull.from - self.width, to: hull.to + self.width };
        let nearer = self.arcs_in(arcs, range.clipped(Span::whole()), image.arcs.end);
        let (own, others): (Vec<_>, _) =
            nearer.partition(|arc| usize::from(arc.cell) == image.cell);
        let own = joined(own);
        // Most images are too far away to fill a window.
        if own.iter().map(|arc| i64::from(arc.span.width())).sum::<i64>() < self.width.into() {
            return Vec::new();
        }
        let target = Target::new(self.numbering, image.cell, &own, joined(others));
        let windows = target.window_starts().map(|from| Span { from, to: from + self.width });
        let windows = windows.filter(|&window| window.clipped(range) == window);
        windows.filter_map(|window| target.approach(window)).collect()
    }

    /// Those of the nearest `count` arcs that overlap `range`, each once.
    fn arcs_in(&self, arcs: &Arcs, range: Span, count: usize) -> impl Iterator<Item = Arc> {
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

/// The whole degrees that `span` reaches into, counted from the cannon's leftmost.
fn degrees(span: Span) -> RangeInclusive<usize> {
    let degree = |angle: i32| ((angle - Span::whole().from) / DEGREE as i32) as usize;
    degree(span.from)..=degree(span.to)
}

/// Those of `found` that work on some board where no approach with fewer demands does.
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

/// One image of a cell, as the cannon sees it.
struct Target {
    numbering: Numbering,
    cell: usize,
    /// The arcs that land in the cell, each with the arrangements in which it stops a shot.
    stops: Vec<(Span, u64)>,
    /// The nearer arcs that land elsewhere.
    obstacles: Vec<Arc>,
}

impl Target {
    fn new(numbering: Numbering, cell: usize, own: &[Arc], obstacles: Vec<Arc>) -> Self {
        let arrangements = |struck: Option<u16>| match struck {
            Some(struck) => WITH_NEIGHBOUR[numbering.side_of(cell, struck.into())],
            None => u64::MAX,
        };
        let stops = own.iter().map(|arc| (arc.span, arrangements(arc.struck))).collect();
        Self { numbering, cell, stops, obstacles }
    }

    /// Slide any window that works to the left, and it comes to rest at one of these angles.
    fn window_starts(&self) -> impl Iterator<Item = i32> {
        let past_obstacles = self.obstacles.iter().map(|arc| arc.span.to);
        self.stops.iter().map(|(span, _)| span.from).chain(past_obstacles)
    }

    /// What it takes for all of `window` to land in the cell, unless it never does.
    fn approach<B: Bits>(&self, window: Span) -> Option<Approach<B>> {
        // Going right, a shot can only stop being caught where an arc ends.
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

/// Makes one arc of any that overlap or touch and are stopped by the same bubble.
fn joined(mut arcs: Vec<Arc>) -> Vec<Arc> {
    // By bubble, then by angle. One number sorts much faster than a pair.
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
