//! Options and values that several commands share.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// Parses a count or a number that starts at 1.
pub fn from_one<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "expected a whole number, 1 or more")
}

/// Parses the width of a window of angles.
pub fn window(text: &str) -> Result<f64, &'static str> {
    let degrees = text.parse().ok().filter(|degrees| (0.0..=180.0).contains(degrees));
    degrees.ok_or("a window is a number of degrees, from 0 to 180")
}

/// The cases that `--case` picks, such as `1-5,9`. There is at least one.
#[derive(Clone)]
pub struct Selection(Vec<RangeInclusive<u64>>);

impl Selection {
    pub fn contains(&self, number: u64) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    pub fn last(&self) -> u64 {
        self.0.iter().map(|range| *range.end()).max().unwrap_or(0)
    }
}

impl FromStr for Selection {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |item: &str| {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
            (1..=last).contains(&first).then_some(first..=last)
        };
        let ranges: Option<_> = text.split(',').map(range).collect();
        ranges.map(Self).ok_or("expected whole numbers, 1 or more, or rising ranges, as in 1-5,9")
    }
}
