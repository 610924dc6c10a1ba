//! The order in which a turn's bubbles pop and its specials go off.
//!
//! The turn is played again to find it, one set of cells at a time. A wave number for each cell, or a
//! flood's queue, would be many times larger, and it would all be on the caller's stack.

use core::mem;

use super::Landed;
use super::effects::{self, Chain, Field};
use crate::{CellIter, CellSet, Pos};

/// Each cell that popped or was triggered, with its wave, earliest first.
pub(super) struct Waves<'a, const R: usize, const C: usize> {
    field: Landed<'a, R, C>,
    /// The group's next wave, and the rest of the group beyond it.
    ring: CellSet<R, C>,
    beyond: CellSet<R, C>,
    /// The cells that are hit without a blast, and are still to come.
    waiting: CellSet<R, C>,
    chain: Chain<CellSet<R, C>>,
    /// What is left of the latest wave.
    cells: CellIter<R, C>,
    waves_started: usize,
}

impl<'a, const R: usize, const C: usize> Waves<'a, R, C> {
    /// `custom` is what popped, if the caller chose that instead of the rules.
    pub fn new(field: Landed<'a, R, C>, custom: Option<&CellSet<R, C>>) -> Self {
        let group = custom.copied().unwrap_or_else(|| effects::popping_group(&field));
        let chain = match custom {
            Some(_) => Chain { hit: group, blasting: CellSet::new() },
            None => Chain::start(&field, group),
        };
        let (ring, cells) = (group & field.shot().cell, CellSet::new().iter());
        Self {
            field,
            ring,
            beyond: group - ring,
            waiting: chain.hit,
            chain,
            cells,
            waves_started: 0,
        }
    }

    fn next_wave(&mut self) -> Option<CellSet<R, C>> {
        if !self.ring.is_empty() {
            let wave = self.ring - self.chain.blasting;
            self.waiting -= wave;
            self.ring = self.field.spread(self.ring) & self.beyond;
            self.beyond -= self.ring;
            Some(wave)
        } else if !self.waiting.is_empty() {
            Some(mem::take(&mut self.waiting))
        } else {
            self.chain.step(&self.field)
        }
    }

    /// The next cell that is in `wanted`, with its wave.
    pub fn next_in(&mut self, wanted: &CellSet<R, C>) -> Option<(Pos, usize)> {
        loop {
            if let Some(pos) = self.cells.next() {
                return Some((pos, self.waves_started - 1));
            }
            self.cells = (self.next_wave()? & *wanted).iter();
            self.waves_started += 1;
        }
    }
}
