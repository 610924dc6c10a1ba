//! The flags that say how many levels to make, and how hard each should be.

use anyhow::{Result, ensure};
use bubble_kit::design::Target;

use crate::options::{Series, win_rates};

const DEFAULT_LEVELS: usize = 10;
const MAX_LEVELS: usize = 10_000;
const MAX_MEDIAN: u32 = 1_000;

#[derive(clap::Args)]
pub struct TargetFlags {
    /// How many levels to make [default: the length of a list of targets, or else 10]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_LEVELS as i64))]
    levels: Option<u16>,

    /// The median of each level: one number, a range such as 6-30 or 24-12, or a list such as 10,18,12
    #[arg(long, value_name = "SHOTS", default_value = "6-30", value_parser = medians)]
    median: Series,

    /// Give each level the shot limit at which the bot wins this percentage of its games: one number, a range or a list
    #[arg(long, value_name = "PERCENT", value_parser = win_rates)]
    pub win_rate: Option<Series>,
}

impl TargetFlags {
    /// Returns one target for each level.
    pub fn targets(&self) -> Result<Vec<Target>> {
        let count = self.level_count()?;
        let mut win_rates = self.win_rate.iter().flat_map(|series| series.values(count));
        let medians = self.median.values(count).into_iter();
        Ok(medians.map(|median| Target { median, win_rate: win_rates.next() }).collect())
    }

    fn level_count(&self) -> Result<usize> {
        let counts = [
            ("--levels", self.levels.map(usize::from)),
            ("--median", self.median.list_len()),
            ("--win-rate", self.win_rate.as_ref().and_then(Series::list_len)),
        ];
        let mut counts = counts.into_iter().filter_map(|(flag, count)| Some((flag, count?)));
        let Some((flag, count)) = counts.next() else { return Ok(DEFAULT_LEVELS) };
        for (other_flag, other_count) in counts {
            ensure!(
                count == other_count,
                "{flag} and {other_flag} ask for different numbers of levels, {count} and {other_count}; a list has one target for each level"
            );
        }
        ensure!(count <= MAX_LEVELS, "{flag} lists {count} levels, and the limit is {MAX_LEVELS}");
        Ok(count)
    }
}

fn medians(text: &str) -> Result<Series, String> {
    let median = |text: &str| text.parse().ok().filter(|shots| (1..=MAX_MEDIAN).contains(shots));
    Series::parse(text, |text| median(text).map(f64::from)).ok_or(format!(
        "expected a whole number from 1 to {MAX_MEDIAN}, a range such as 6-30, or a list such as 10,18,12"
    ))
}
