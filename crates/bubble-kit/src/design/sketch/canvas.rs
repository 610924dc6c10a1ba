//! The surface that a motif draws on. It records which piece each cell belongs to, for colouring.

use bubble_core::{Grid, Pos};

/// A position in doubled coordinates: `x` counts half cells from the field's axis, so a mirror image
/// is `-x`, and a diagonal is a step of one in each.
///
/// ```text
///   row 0    -3  -1   1   3
///   row 1      -2   0   2
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hex {
    pub row: i32,
    pub x: i32,
}

pub const fn hex(row: i32, x: i32) -> Hex {
    Hex { row, x }
}

impl Hex {
    pub fn neighbours(self) -> [Self; 6] {
        [(-1, -1), (-1, 1), (0, -2), (0, 2), (1, -1), (1, 1)]
            .map(|(down, across)| hex(self.row + down, self.x + across))
    }

    /// The number of steps from this cell to `other`.
    pub fn distance(self, other: Self) -> i32 {
        let (down, across) = ((self.row - other.row).abs(), (self.x - other.x).abs());
        down.max((down + across) / 2)
    }
}

/// A part of an outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A filled shape, which gets a pattern laid out from its centre.
    Area { centre: Hex },
    /// A roof or a beam, which gets a simple pattern that does not distract from the figure.
    Border,
    /// A line, which is coloured like a string of beads.
    Line,
    /// A small picture, which is coloured region by region.
    Stamp,
}

/// What a filled cell belongs to.
#[derive(Clone, Copy, Debug)]
pub struct PieceCell {
    /// An index into [`Canvas::pieces`].
    pub piece: usize,
    /// How far along a line the cell is, or its region of a stamp.
    pub part: i32,
}

pub struct Canvas {
    pub grid: Grid,
    /// The number of rows that may be filled.
    pub depth: i32,
    /// The `x` of a long row's last cell.
    pub reach: i32,
    /// If true, what is drawn right of the axis appears on both sides, and the rest is ignored.
    pub is_mirrored: bool,
    pub pieces: Vec<Piece>,
    marks: Vec<Option<PieceCell>>,
}

impl Canvas {
    pub fn new(grid: Grid, depth: i32) -> Self {
        let marks = vec![None; depth as usize * grid.cols()];
        let reach = grid.cols() as i32 - 1;
        Self { grid, depth, reach, is_mirrored: true, pieces: Vec::new(), marks }
    }

    pub fn hex(&self, pos: Pos) -> Hex {
        let indent = i32::from(self.grid.is_indented(pos.row));
        hex(pos.row as i32, 2 * pos.col as i32 + indent - self.reach)
    }

    /// `cell`, or the position half a cell to its right if it is between two cells.
    pub fn snapped(&self, cell: Hex) -> Hex {
        let first = self.hex(Pos::new(0, 0));
        hex(cell.row, cell.x + (cell.x + cell.row - first.x).rem_euclid(2))
    }

    /// The index of `cell` in reading order, or `None` if it may not be filled.
    pub fn index(&self, cell: Hex) -> Option<usize> {
        let row = usize::try_from(cell.row).ok().filter(|_| cell.row < self.depth)?;
        let col = usize::try_from(cell.x + self.reach).ok()? / 2;
        let is_cell = self.snapped(cell) == cell && col < self.grid.row_len(row);
        // Equal rows have a cell at the right that has no mirror image.
        (is_cell && !(self.is_mirrored && cell.x > self.reach))
            .then_some(row * self.grid.cols() + col)
    }

    /// One more than the greatest index.
    pub fn len(&self) -> usize {
        self.marks.len()
    }

    pub fn get(&self, cell: Hex) -> Option<PieceCell> {
        self.marks[self.index(cell)?]
    }

    /// Every cell that may be filled, in reading order.
    pub fn cells(&self) -> Vec<Hex> {
        let cells = self.grid.cells().map(|pos| self.hex(pos));
        cells.take_while(|cell| cell.row < self.depth).collect()
    }

    pub fn filled(&self) -> Vec<(Hex, PieceCell)> {
        self.cells().into_iter().filter_map(|cell| Some((cell, self.get(cell)?))).collect()
    }

    /// The number of rows down to the lowest filled cell.
    pub fn used_rows(&self) -> usize {
        self.marks.iter().rposition(Option::is_some).map_or(0, |index| index / self.grid.cols() + 1)
    }

    /// Whether `cell` and all its neighbours are empty.
    pub fn is_clear(&self, cell: Hex) -> bool {
        let is_empty = |cell| self.get(cell).is_none();
        self.index(cell).is_some() && is_empty(cell) && cell.neighbours().into_iter().all(is_empty)
    }

    /// Whether there is nothing beside `cell` or below it.
    pub fn is_loose_end(&self, cell: Hex) -> bool {
        cell.neighbours().into_iter().all(|near| near.row < cell.row || self.get(near).is_none())
    }

    /// Adds a piece, from cells with their [`part`](PieceCell::part). Cells that are
    /// already filled keep their piece.
    pub fn add(&mut self, piece: Piece, cells: impl IntoIterator<Item = (Hex, i32)>) {
        for (cell, part) in cells {
            let mark = PieceCell { piece: self.pieces.len(), part };
            let twin = if self.is_mirrored { hex(cell.row, -cell.x) } else { cell };
            if let (Some(one), Some(other)) = (self.index(cell), self.index(twin))
                && twin.x <= cell.x
            {
                self.marks[one].get_or_insert(mark);
                self.marks[other].get_or_insert(mark);
            }
        }
        self.pieces.push(piece);
    }

    pub fn fill(&mut self, piece: Piece, contains: impl Fn(&Self, Hex) -> bool) {
        let mut cells = self.cells();
        cells.retain(|&cell| contains(self, cell));
        self.add(piece, cells.into_iter().map(|cell| (cell, 0)));
    }

    pub fn line(&mut self, cells: impl IntoIterator<Item = Hex>) {
        self.add(Piece::Line, cells.into_iter().zip(0..));
    }

    /// Erases the cells that are not connected to the top row.
    pub fn drop_floating(&mut self) {
        let mut held = vec![None; self.marks.len()];
        let mut frontier: Vec<Hex> = (-self.reach..=self.reach + 1).map(|x| hex(0, x)).collect();
        while let Some(cell) = frontier.pop() {
            if let Some(index) = self.index(cell)
                && let Some(mark) = self.marks[index].take()
            {
                held[index] = Some(mark);
                frontier.extend(cell.neighbours());
            }
        }
        self.marks = held;
    }
}

/// A triangle wave between 0 and `height`.
pub fn zigzag(along: i32, height: i32) -> i32 {
    height - (along.rem_euclid(2 * height.max(1)) - height).abs()
}
