//! Finds the bubbles that no play can remove.
//!
//! The analysis assumes the best: a shot gets wherever no solid cell is in its way, every colour that
//! is dealt pops there, and each blast that can go off is still there when it is needed. So it never
//! calls a bubble permanent that a player could remove.

use bubble_core::text::MAX_SIDE;
use bubble_core::{Blast, ColourSet, Deal, Grid, Matches, Pos, Role, Rules};

use crate::{CellSet, Level};

/// A bubble that can neither pop nor drop.
pub struct Permanent {
    pub pos: Pos,
    /// What is left of the bubble, once every layer that can go has gone.
    pub colour: u8,
    /// Whether a shot can land next to the bubble.
    pub is_exposed: bool,
}

/// The bubbles that are connected to the top row, if only those that `is_there` accepts count.
pub fn attached(level: &Level, is_there: impl Fn(Pos) -> bool) -> CellSet {
    let (grid, mut found) = (level.grid(), CellSet::new());
    let mut pending: Vec<Pos> = row_cells(grid, 0).collect();
    while let Some(pos) = pending.pop() {
        if level.get(pos).is_some() && is_there(pos) && found.insert(pos) {
            pending.extend(grid.neighbours(pos));
        }
    }
    found
}

/// The permanent bubbles of `level`, in reading order. `held` is the level's [`attached`] bubbles.
pub fn permanent(level: &Level, held: CellSet) -> Vec<Permanent> {
    let mut attack = Attack::new(level, held);
    if level.iter().all(|(_, colour)| attack.is_dealt(colour)) {
        return Vec::new();
    }
    row_cells(attack.grid, attack.last_row).for_each(|pos| attack.touch(pos));
    // What goes may drop some walls, so this repeats until nothing more falls.
    while !attack.pending.is_empty() {
        while let Some(pos) = attack.pending.pop() {
            attack.peel(pos);
        }
        let held = attached(level, |pos| attack.cells.get(pos).is_some());
        let fallen = (attack.held - held) & attack.touched;
        attack.pending.extend(fallen.iter());
        attack.held = held;
    }
    // A new row comes between the bubbles and the ceiling. If a shot or a blast can get at that row,
    // anything can drop.
    let is_open = |pos| attack.entered.contains(pos) || attack.is_blasted(pos);
    if level.rules.has_new_rows() && row_cells(attack.grid, 0).any(is_open) {
        return Vec::new();
    }
    let left = attack.held.iter().filter_map(|pos| {
        Some(Permanent {
            pos,
            colour: attack.cells.get(pos)?,
            is_exposed: attack.touched.contains(pos),
        })
    });
    left.collect()
}

fn row_cells(grid: Grid, row: usize) -> impl Iterator<Item = Pos> {
    (0..grid.row_len(row)).map(move |col| Pos::new(row, col))
}

/// All that the player may be able to do to a level.
struct Attack<'a> {
    rules: &'a Rules,
    /// The field and its spare row.
    grid: Grid,
    /// The row below the lowest bubble. The cost must not depend on the empty rows under it.
    last_row: usize,
    /// The ordinary colours that no shot matches.
    undealt: ColourSet,
    /// The blasts of the special shots.
    shot_blasts: Vec<Blast>,
    /// What is left in each cell. A bubble that may drop stays here, because its blast still counts.
    cells: Level,
    held: CellSet,
    /// The cells that a shot, or a group that pops, can be in or next to.
    touched: CellSet,
    /// For each row, a bit for each cell that a blast can reach.
    blasted: Vec<u128>,
    /// The cells that a shot or a group can get through.
    entered: CellSet,
    /// The cells that have been touched, blasted or cut loose since they were last peeled.
    pending: Vec<Pos>,
}

impl<'a> Attack<'a> {
    fn new(level: &'a Level, held: CellSet) -> Self {
        let rules = &level.rules;
        let shots = rules.specials.iter().filter(|(_, special)| special.chance > 0);
        let layers = shots.flat_map(|(colour, _)| rules.layers(colour)).map(|(_, special)| special);
        let mut undealt = ColourSet::new();
        if rules.deal == Deal::Palette && !rules.palette.is_empty() {
            let is_matched = |&colour: &u8| layers.clone().any(|shot| shot.joins(colour));
            let others = (0..=u8::MAX).filter(|&colour| !rules.palette.contains(colour));
            undealt = others
                .filter(|&colour| rules.is_ordinary(colour) && !is_matched(&colour))
                .collect();
        }
        Self {
            rules,
            grid: level.grid().with_spare_row(),
            last_row: level.used_rows(),
            undealt,
            shot_blasts: layers.map(|special| special.blast).collect(),
            cells: level.clone(),
            held,
            touched: CellSet::new(),
            blasted: vec![0; level.used_rows() + 1],
            entered: CellSet::new(),
            pending: Vec::new(),
        }
    }

    /// Whether `colour` is, or will be, an ordinary colour that a shot can match.
    fn is_dealt(&self, colour: u8) -> bool {
        matches!(self.rules.role(colour), Role::Ordinary | Role::Random)
            && !self.undealt.contains(colour)
    }

    fn touch(&mut self, pos: Pos) {
        if pos.row <= self.last_row && self.touched.insert(pos) {
            self.pending.push(pos);
        }
    }

    /// Takes off each layer of a cell that can be triggered, and goes on through the cell if it opens.
    fn peel(&mut self, pos: Pos) {
        let (is_touched, is_blasted) = (self.touched.contains(pos), self.is_blasted(pos));
        let (mut cell, mut joins) = (self.cells.get(pos), false);
        let rules = self.rules;
        for (_, special) in cell.into_iter().flat_map(|colour| rules.layers(colour)) {
            let is_matched = match special.matches {
                Matches::Nothing => false,
                Matches::Colour(colour) => !self.undealt.contains(colour),
                Matches::Any => true,
            };
            joins |= is_matched;
            let needs_only_touch = is_matched || special.on_touch || special.on_near;
            if !(is_touched && needs_only_touch || is_blasted && special.on_blast) {
                break;
            }
            self.blast(pos, special.blast);
            cell = special.becomes;
        }
        cell.take_if(|&mut colour| {
            is_touched && self.is_dealt(colour)
                || is_blasted && matches!(self.rules.role(colour), Role::Ordinary | Role::Random)
        });
        // This fails only in the spare row, which is empty anyway.
        _ = self.cells.set(pos, cell);

        let is_open = cell.is_none() || joins || !self.held.contains(pos);
        if is_touched && is_open && self.entered.insert(pos) {
            self.grid.neighbours(pos).for_each(|near| self.touch(near));
            self.shot_blasts.clone().into_iter().for_each(|blast| self.blast(pos, blast));
        }
    }

    /// Works a row at a time, because a field may be full of bombs that each reach all of it.
    fn blast(&mut self, centre: Pos, blast: Blast) {
        let (rows, steps) = match blast {
            Blast::Nothing | Blast::Shot => return,
            Blast::Steps(steps) => (usize::from(steps), usize::from(steps)),
            Blast::Row => (0, MAX_SIDE),
            Blast::Colour => (MAX_SIDE, 2 * MAX_SIDE),
        };
        let indent = |row| usize::from(self.grid.is_indented(row));
        let half_cells = 2 * centre.col + indent(centre.row);
        for row in centre.row.saturating_sub(rows)..=self.last_row.min(centre.row + rows) {
            // Each row away from the centre takes half a cell off the blast's reach on either side.
            let reach = 2 * steps - row.abs_diff(centre.row);
            let first = half_cells.saturating_sub(reach + indent(row)) / 2;
            let end = ((half_cells + reach - indent(row)) / 2 + 1).min(self.grid.row_len(row));
            let mut new = ((1 << end) - (1 << first.min(end))) & !self.blasted[row];
            self.blasted[row] |= new;
            while new != 0 {
                self.pending.push(Pos::new(row, new.trailing_zeros() as usize));
                new &= new - 1;
            }
        }
    }

    fn is_blasted(&self, pos: Pos) -> bool {
        self.blasted[pos.row] >> pos.col & 1 == 1
    }
}
