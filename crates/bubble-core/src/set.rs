//! Sets of cells, stored as one bit for each cell.

use core::fmt;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::rows::Rows;
use crate::{Grid, Pos};

/// A set of the cells of a [`Board<R, C>`](crate::Board), spare row included.
///
/// `|` is the union, `&` the intersection and `-` the difference.
///
/// ```
/// use bubble_core::{CellSet, Pos};
///
/// let pair: CellSet<12, 8> = [Pos::new(0, 1), Pos::new(0, 0)].into_iter().collect();
/// let corner: CellSet<12, 8> = [Pos::new(0, 0)].into_iter().collect();
/// assert_eq!((pair | corner).len(), 2);
/// assert!((pair - corner).iter().eq([Pos::new(0, 1)]));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CellSet<const R: usize, const C: usize> {
    pub(crate) rows: Rows<u128, R>,
}

impl<const R: usize, const C: usize> CellSet<R, C> {
    /// The empty set.
    pub const fn new() -> Self {
        const { assert!(C <= 128, "a board has at most 128 columns") };
        Self { rows: Rows::filled(0) }
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Whether there is no cell.
    pub fn is_empty(&self) -> bool {
        self.rows.iter().all(|&row| row == 0)
    }

    /// Whether `pos` is in the set.
    pub fn contains(&self, pos: Pos) -> bool {
        self.rows.get(pos.row).is_some_and(|row| row & Self::bit(pos) != 0)
    }

    /// Adds `pos`, and returns whether it was new. A position beyond the capacity is not added.
    pub fn insert(&mut self, pos: Pos) -> bool {
        self.update(pos.row, |row| row | Self::bit(pos))
    }

    /// Removes `pos`, and returns whether it was in the set.
    pub fn remove(&mut self, pos: Pos) -> bool {
        self.update(pos.row, |row| row & !Self::bit(pos))
    }

    /// The cells, in reading order.
    pub fn iter(&self) -> CellIter<R, C> {
        CellIter { left: *self, row: 0 }
    }

    /// These cells, and their neighbours in `grid`.
    pub(crate) fn spread(&self, grid: Grid) -> Self {
        let bits = |row: Option<usize>| row.and_then(|row| self.rows.get(row)).map_or(0, |&it| it);
        let mut spread = Self::new();
        for (row, cells) in spread.rows.iter_mut().enumerate().take(grid.rows()) {
            let (own, next) = (bits(Some(row)), bits(row.checked_sub(1)) | bits(Some(row + 1)));
            let slanted = if grid.is_indented(row) { next >> 1 } else { next << 1 };
            let whole_row = u128::MAX >> (128 - grid.row_len(row));
            *cells = (own | own << 1 | own >> 1 | next | slanted) & whole_row;
        }
        spread
    }

    fn bit(pos: Pos) -> u128 {
        if pos.col < C { 1 << pos.col } else { 0 }
    }

    fn update(&mut self, row: usize, change: impl FnOnce(u128) -> u128) -> bool {
        self.rows.get_mut(row).is_some_and(|row| core::mem::replace(row, change(*row)) != *row)
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $combine:expr) => {
        impl<const R: usize, const C: usize> $Assign for CellSet<R, C> {
            fn $assign(&mut self, other: Self) {
                let combine: fn(u128, u128) -> u128 = $combine;
                for (ours, &theirs) in self.rows.iter_mut().zip(other.rows.iter()) {
                    *ours = combine(*ours, theirs);
                }
            }
        }

        impl<const R: usize, const C: usize> $Op for CellSet<R, C> {
            type Output = Self;

            fn $op(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl<const R: usize, const C: usize> Default for CellSet<R, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const R: usize, const C: usize> fmt::Debug for CellSet<R, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(|pos| (pos.row, pos.col))).finish()
    }
}

/// Ignores positions beyond the capacity.
impl<const R: usize, const C: usize> FromIterator<Pos> for CellSet<R, C> {
    fn from_iter<I: IntoIterator<Item = Pos>>(cells: I) -> Self {
        let mut set = Self::new();
        for pos in cells {
            set.insert(pos);
        }
        set
    }
}

impl<const R: usize, const C: usize> IntoIterator for CellSet<R, C> {
    type Item = Pos;
    type IntoIter = CellIter<R, C>;

    fn into_iter(self) -> CellIter<R, C> {
        self.iter()
    }
}

impl<const R: usize, const C: usize> IntoIterator for &CellSet<R, C> {
    type Item = Pos;
    type IntoIter = CellIter<R, C>;

    fn into_iter(self) -> CellIter<R, C> {
        self.iter()
    }
}

/// The cells of a [`CellSet`], in reading order.
#[derive(Clone, Debug)]
pub struct CellIter<const R: usize, const C: usize> {
    left: CellSet<R, C>,
    row: usize,
}

impl<const R: usize, const C: usize> Iterator for CellIter<R, C> {
    type Item = Pos;

    fn next(&mut self) -> Option<Pos> {
        loop {
            let bits = self.left.rows.get_mut(self.row)?;
            if *bits != 0 {
                let col = bits.trailing_zeros() as usize;
                *bits &= *bits - 1;
                return Some(Pos::new(self.row, col));
            }
            self.row += 1;
        }
    }
}
