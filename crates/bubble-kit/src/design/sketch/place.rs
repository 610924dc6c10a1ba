//! Puts stones and specials in the cells where they change how a level is played.

use std::collections::BTreeSet;

use bubble_core::{ColourSet, Grid, Pos, Role};

use super::canvas::hex;
use super::knobs::Knobs;
use super::orders::Order;
use super::outline::section_rows;
use super::stones::Sites;
use crate::Level;
use crate::picture::{Look, Shape};

/// Bombs, wildcards and goals keep this many steps apart, so that one shot does not take them all.
const SPACING: usize = 3;
/// A line blast should cut off about one in this many of the bubbles on a screen.
const LINE_SHARE: usize = 3;

/// What a cell's score gains if the outline offers it for a stone. This outweighs all else.
const SITE: i32 = 100;
/// What it gains if a cover goes over its own colour, which keeps the level's pattern.
const OWN_COLOUR: i32 = 9;
/// What it gains if the level stays mirrored.
const SYMMETRY: i32 = 8;
/// What it loses for each row that a barrier strays from its band.
const PER_ROW_OFF_BAND: i32 = 4;
/// What it loses for each step that it is too near to the ceiling or to another special.
const PER_STEP_TOO_NEAR: i32 = 8;
/// What a shortcut gains for each colour that it touches. Each neighbour adds one more point.
const PER_COLOUR: i32 = 3;

/// What a stone or a special does for a level, which decides where it goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// Stones, covers and crates form a band, which shields what is above it.
    Barrier,
    /// A bomb or a wildcard is buried where many colours meet, since it saves most shots there.
    Shortcut,
    /// A line blast is buried where it cuts off a good part of the level, but not most of it.
    Cut,
    /// What the goal names is buried, so that the player has to dig for it.
    Prize,
}

/// A cell that may still be filled.
struct Candidate {
    pos: Pos,
    /// The steps to the nearest special that hides no colour, or cell that the current order has filled.
    gap: usize,
}

struct Placer<'a> {
    level: &'a mut Level,
    sites: &'a Sites,
    /// The most rows that a screen shows.
    section_rows: usize,
    /// The row of each section along which barriers and prizes gather. It is higher in a harder level.
    band_row: usize,
    /// For each row, the number of bubbles in it and below it.
    bubbles_from: Vec<usize>,
}

/// Carries out `order` on the level's ordinary and random cells. A mirrored level stays mirrored, as
/// far as the count allows. Returns `None` if there are too few cells.
pub fn place(level: &mut Level, order: &Order, sites: &Sites, knobs: &mut Knobs) -> Option<()> {
    let (grid, rules, rows) = (level.grid(), level.rules, level.used_rows());
    let free =
        level.iter().filter(|&(_, cell)| matches!(rules.role(cell), Role::Ordinary | Role::Random));
    let is_bare_special = |cell| rules.specials.contains(cell) && !rules.must_clear(cell);
    let earlier: Vec<Pos> =
        level.iter().filter(|&(_, cell)| is_bare_special(cell)).map(|(pos, _)| pos).collect();
    let gap = |pos| {
        earlier.iter().map(|&other| steps_between(grid, pos, other)).min().unwrap_or(usize::MAX)
    };
    let mut candidates = knobs.shuffled(free.map(|(pos, _)| Candidate { pos, gap: gap(pos) }));
    let mut left = Some(order.count).filter(|&count| count <= candidates.len())?;
    let section_rows = section_rows(grid, &rules).unwrap_or(rows).min(rows);
    let placer = Placer {
        bubbles_from: (0..rows)
            .map(|row| level.iter().filter(|(pos, _)| pos.row >= row).count())
            .collect(),
        band_row: knobs.scaled((2 * section_rows as i32 / 3).max(1), 1) as usize,
        level,
        sites,
        section_rows,
    };
    for (turn, &kind) in order.kinds.iter().cycle().enumerate() {
        if left == 0 {
            break;
        }
        let (look, purpose) = (Look::of(&rules, kind), placer.purpose(kind));
        let kinds_to_come = order.kinds.len().saturating_sub(turn + 1);
        let has_room_for_pair = left >= 2 + kinds_to_come;
        let free: BTreeSet<Pos> = candidates.iter().map(|candidate| candidate.pos).collect();
        let twin =
            |pos| placer.twin(pos, purpose).filter(|twin| has_room_for_pair && free.contains(twin));
        let is_central = |pos| placer.mirror(pos) == Some(pos);
        let best = candidates.iter().max_by_key(|&candidate @ &Candidate { pos, .. }| {
            let is_symmetric =
                twin(pos).is_some() || is_central(pos) && (left % 2 == 1 || order.has_spare);
            placer.score(candidate, look, purpose) + SYMMETRY * i32::from(is_symmetric)
        })?;
        if left == 1 && order.has_spare && turn >= order.kinds.len() && !is_central(best.pos) {
            break;
        }
        for pos in [Some(best.pos), twin(best.pos)].into_iter().flatten() {
            placer.level.set(pos, Some(kind)).ok()?;
            candidates.retain(|candidate| candidate.pos != pos);
            candidates
                .iter_mut()
                .for_each(|it| it.gap = it.gap.min(steps_between(grid, it.pos, pos)));
            left -= 1;
        }
    }
    Some(())
}

fn steps_between(grid: Grid, from: Pos, to: Pos) -> usize {
    let to_hex =
        |pos: Pos| hex(pos.row as i32, 2 * pos.col as i32 + i32::from(grid.is_indented(pos.row)));
    to_hex(from).distance(to_hex(to)) as usize
}

impl Placer<'_> {
    fn purpose(&self, kind: u8) -> Purpose {
        match Look::of(&self.level.rules, kind).shape {
            _ if self.level.rules.goal_collect.contains(kind) => Purpose::Prize,
            Shape::Bomb { .. } | Shape::ColourBlast | Shape::Wildcard | Shape::Star => {
                Purpose::Shortcut
            }
            Shape::LineBlast => Purpose::Cut,
            _ => Purpose::Barrier,
        }
    }

    /// The mirror image of `pos` in the axis of the long rows, if there is such a cell.
    fn mirror(&self, pos: Pos) -> Option<Pos> {
        let grid = self.level.grid();
        let last_col = grid.cols() - 1 - usize::from(grid.is_indented(pos.row));
        Some(Pos::new(pos.row, last_col.checked_sub(pos.col)?))
    }

    /// The other cell to fill along with `pos`, if the level is mirrored there.
    fn twin(&self, pos: Pos, purpose: Purpose) -> Option<Pos> {
        let min_gap = match purpose {
            Purpose::Barrier => 1,
            Purpose::Shortcut | Purpose::Prize => SPACING,
            // A second blast in the same row would add nothing.
            Purpose::Cut => return None,
        };
        let twin = self.mirror(pos)?;
        (pos.col.abs_diff(twin.col) >= min_gap && self.level.get(twin) == self.level.get(pos))
            .then_some(twin)
    }

    /// How well a cell suits a stone or a special. More is better.
    fn score(&self, &Candidate { pos, gap }: &Candidate, look: Look, purpose: Purpose) -> i32 {
        let (level, row) = (&*self.level, pos.row as i32);
        let around = level.grid().neighbours(pos).filter_map(|near| level.get(near));
        let (enclosure, colours) = (around.clone().count() as i32, around.collect::<ColourSet>());
        let variety =
            colours.iter().filter(|&colour| level.rules.is_ordinary(colour)).count() as i32;
        let spacing = PER_STEP_TOO_NEAR * gap.min(SPACING) as i32;
        let off_band =
            PER_ROW_OFF_BAND * (pos.row % self.section_rows).abs_diff(self.band_row) as i32;
        let is_stone = matches!(look.shape, Shape::Stone { .. });
        let site = |sites: &BTreeSet<Pos>| SITE * i32::from(is_stone && sites.contains(&pos));
        let score = match purpose {
            Purpose::Barrier => site(&self.sites.obstacles) + i32::from(gap == 1) - off_band,
            // A blast that reached the ceiling could bring the whole level down.
            Purpose::Shortcut => {
                let radius =
                    if let Shape::Bomb { radius } = look.shape { radius.into() } else { 0 };
                PER_COLOUR * variety + enclosure + spacing + PER_STEP_TOO_NEAR * row.min(radius + 1)
            }
            Purpose::Cut => {
                let on_screen = self.bubbles_from[self.bubbles_from.len() - self.section_rows];
                enclosure + spacing
                    - self.bubbles_from[pos.row].abs_diff(on_screen / LINE_SHARE) as i32
            }
            // A stone in the top row could never drop.
            Purpose::Prize => {
                site(&self.sites.captives) + enclosure + spacing
                    - off_band
                    - SITE * i32::from(row == 0)
            }
        };
        score + OWN_COLOUR * i32::from(look.colour.is_some() && look.colour == level.get(pos))
    }
}
