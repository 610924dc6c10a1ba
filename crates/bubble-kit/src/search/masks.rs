//! The cells with a wide enough window, by a few mask tests each.
//!
//! Slide a window of the least width across a cell. At each place, it lands there if no bubble is
//! in its way and the cell's neighbours stop all of it. The first is one mask, and the second is a
//! truth table over the six neighbours. Few places differ, and many are no easier than another.

use super::arcs::{Arc, Span};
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

/// One place of the window.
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
    routes: Vec<Vec<Route<B>>>,
}

impl<B: Bits> Masks<B> {
    pub fn new(arcs: &[Arc], numbering: Numbering, width: i32) -> Self {
        let mut masks = Self { numbering, routes: vec![Vec::new(); B::LEN] };
        let mut passed = 0;
        for site in arcs.chunk_by(|a, b| a.cell == b.cell) {
            passed += site.len();
            let hull = site.iter().map(|arc| arc.span).fold(site[0].span, Span::hull);
            // A window may also lie partly on a nearer image of the same cell.
            let range = Span { from: hull.from - width, to: hull.to + width };
            let near = arcs[..passed].iter().filter(|arc| arc.span.overlaps(range));
            let (own, others): (Vec<Arc>, Vec<Arc>) =
                near.partition(|arc| arc.cell == site[0].cell);
            masks.add_route(site[0].cell.into(), &own, &others, range, width);
        }
        masks
    }

    /// Those of `frontier` that have a window.
    pub fn reachable(&self, bubbles: B, frontier: B) -> B {
        let mut reachable = B::EMPTY;
        for cell in frontier.cells() {
            let arrangement = self.numbering.arrangement(bubbles, cell);
            let mut open = self.routes[cell].iter().filter(|route| !route.clear.meets(bubbles));
            let works = |way: &Approach<B>| {
                way.stopped_by >> arrangement & 1 == 1 && !way.clear.meets(bubbles)
            };
            if open.any(|route| route.approaches.iter().any(works)) {
                reachable = reachable | B::single(cell);
            }
        }
        reachable
    }

    fn add_route(&mut self, cell: usize, own: &[Arc], others: &[Arc], range: Span, width: i32) {
        let with_bubble_in = |struck: Option<u16>| match struck {
            Some(struck) => {
                let neighbour =
                    self.numbering.arrangement(B::single(struck.into()), cell).trailing_zeros();
                WITH_NEIGHBOUR[neighbour as usize]
            }
            None => u64::MAX,
        };
        let own: Vec<_> = own.iter().map(|arc| (arc.span, with_bubble_in(arc.struck))).collect();
        let stops = |angle: i32| {
            let arcs = own.iter().filter(|(span, _)| (span.from..span.to).contains(&angle));
            arcs.fold(0, |all, (_, arrangements)| all | arrangements)
        };

        // Slide any window that works to the left, and it comes to rest at one of these.
        let starts =
            own.iter().map(|(span, _)| span.from).chain(others.iter().map(|arc| arc.span.to));
        let mut found: Vec<Approach<B>> = Vec::new();
        for from in starts.filter(|&from| from >= range.from && from <= range.to - width) {
            let window = Span { from, to: from + width };
            let edges =
                own.iter().map(|(span, _)| span.to).filter(|&to| from < to && to < window.to);
            let stopped_by = edges.fold(stops(from), |all, edge| all & stops(edge));
            if stopped_by == 0 {
                continue;
            }
            let mut in_the_way = others.iter().filter(|arc| arc.span.overlaps(window));
            let clear =
                in_the_way.try_fold(B::EMPTY, |all, arc| Some(all | B::single(arc.struck?.into())));
            if let Some(clear) = clear {
                let neighbours = ones(self.numbering.arrangement(clear, cell) as u64);
                let stopped_by = neighbours.fold(stopped_by, |all, i| all & !WITH_NEIGHBOUR[i]);
                found.push(Approach { clear, stopped_by });
            }
        }

        found.sort_by_key(|way| way.clear.count());
        let mut approaches: Vec<Approach<B>> = Vec::new();
        for way in found {
            let known =
                self.routes[cell].iter().flat_map(|route| &route.approaches).chain(&approaches);
            let easier = known.filter(|other| !other.clear.meets(!way.clear));
            if way.stopped_by & !easier.fold(0, |all, other| all | other.stopped_by) != 0 {
                approaches.push(way);
            }
        }
        if let Some(clear) = approaches.iter().map(|way| way.clear).reduce(|a, b| a & b) {
            self.routes[cell].push(Route { clear, approaches });
        }
    }
}
