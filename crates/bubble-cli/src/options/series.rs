//! Flags that give each level of a pack a value.

use bubble_kit::design::evenly_spaced;

/// A value for each level of a pack.
#[derive(Clone)]
pub enum Series {
    /// The values run evenly from the first level's to the last level's.
    Range(f64, f64),
    List(Vec<f64>),
}

impl Series {
    pub fn parse(text: &str, value: impl Fn(&str) -> Option<f64>) -> Option<Self> {
        let value = |text: &str| value(text.trim());
        if text.contains(',') {
            return text.split(',').map(value).collect::<Option<_>>().map(Self::List);
        }
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Some(Self::Range(value(first)?, value(last)?))
    }

    pub const fn list_len(&self) -> Option<usize> {
        if let Self::List(values) = self { Some(values.len()) } else { None }
    }

    pub fn values(&self, count: usize) -> Vec<f64> {
        match self {
            Self::Range(first, last) => evenly_spaced(*first, *last, count).collect(),
            Self::List(values) => values.clone(),
        }
    }
}

/// Parses a win rate for each level.
pub fn win_rates(text: &str) -> Result<Series, &'static str> {
    Series::parse(text, |text| super::win_rate(text).ok()).ok_or(
        "expected a percentage from 1 to 100, a range such as 95-60, or a list such as 95,50,75",
    )
}
