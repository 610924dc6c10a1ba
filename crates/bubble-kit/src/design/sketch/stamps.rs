//! Small pictures, from `stamps.txt`.
//!
//! Each stamp is a name followed by rows. A letter marks a region, and is the initial of its natural hue.
//! A capital marks where a stone looks best.

use std::sync::LazyLock;

use super::canvas::{Hex, hex};

/// Red, blue, green, yellow, violet, orange, cyan and pink: how the colours `0` to `7` are drawn.
const HUES: &[u8] = b"rbgyvocp";

pub static STAMPS: LazyLock<Vec<Stamp>> = LazyLock::new(|| {
    let lines: Vec<&str> = include_str!("stamps.txt").lines().collect();
    lines.split(|line| line.is_empty()).filter_map(Stamp::parse).collect()
});

pub struct Stamp {
    pub name: &'static str,
    pub height: i32,
    /// The greatest `x` of a cell.
    pub reach: i32,
    pub is_symmetric: bool,
    /// The cells in reading order, with their regions. The middle of the top edge is (0, 0).
    cells: Vec<(Hex, i32)>,
}

impl Stamp {
    fn parse(lines: &[&'static str]) -> Option<Self> {
        let (name, rows) = lines.split_first()?;
        let reach = rows.iter().map(|row| row.len() as i32).max()? / 2;
        let mut cells = Vec::new();
        for (row, text) in (0..).zip(rows) {
            let regions = (-reach..).zip(text.bytes()).filter(|&(_, region)| region != b' ');
            cells.extend(regions.map(|(x, region)| (hex(row, x), i32::from(region))));
        }
        let is_symmetric =
            cells.iter().all(|&(cell, region)| cells.contains(&(hex(cell.row, -cell.x), region)));
        Some(Self { name, height: rows.len() as i32, reach, is_symmetric, cells })
    }

    /// Whether the stamp is small enough to decorate another figure.
    pub fn is_charm(&self) -> bool {
        self.reach <= 3
    }

    /// The stamp's cells and their regions, with the middle of its top edge at `top`.
    pub fn at(&self, top: Hex) -> impl Iterator<Item = (Hex, i32)> {
        let moved = move |cell: Hex| hex(top.row + cell.row, top.x + cell.x);
        self.cells.iter().map(move |&(cell, region)| (moved(cell), region))
    }
}

/// The colour that suits a region.
pub fn natural_colour(region: i32) -> Option<u8> {
    let initial = u8::try_from(region).ok()?.to_ascii_lowercase();
    (b'0'..).zip(HUES).find_map(|(colour, &hue)| (hue == initial).then_some(colour))
}

pub fn suits_a_stone(region: i32) -> bool {
    u8::try_from(region).is_ok_and(|letter| letter.is_ascii_uppercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_stamp_is_one_piece_in_known_hues() {
        assert!(STAMPS.len() > 40);
        for stamp in STAMPS.iter() {
            let mut joined = vec![stamp.cells[0].0];
            let mut apart: Vec<Hex> = stamp.cells[1..].iter().map(|&(cell, _)| cell).collect();
            while let Some(cell) = joined.pop() {
                joined.extend(apart.extract_if(.., |other| cell.neighbours().contains(other)));
            }
            assert_eq!(apart, [], "{}", stamp.name);
            let has_hue = |&(_, region): &(Hex, i32)| natural_colour(region).is_some();
            assert!(stamp.cells.iter().all(has_hue), "{}", stamp.name);
        }
    }
}
