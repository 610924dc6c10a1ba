//! The flags that say how many levels to make, and how hard each should be.

use anyhow::{Result, ensure};
use bubble_kit::design::Target;

use crate::options::{Series, win_rates};

const DEFAULT_LEVELS: usize = 10;
const MAX_LEVELS: usize = 10_000;
const MAX_MEDIAN: u32 = 1_000;
const DEFAULT_MEDIANS: [f64; 2] = [6.0, 30.0];
/// The default medians stay within this share of a shot limit, so that most games can be won.
const MAX_SHARE_OF_LIMIT: f64 = 0.75;

#[derive(clap::Args)]
pub struct TargetFlags {
    /// How many levels to make [default: the length of a list of targets, or else 10]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_LEVELS as i64))]
    levels: Option<u16>,

    /// The median of each level: one number, a range such as 6-30 or 24-12, or a list such as 10,18,12 [default: 6-30, or lower under a shot limit]
    #[arg(long, value_name = "SHOTS", value_parser = medians)]
    median: Option<Series>,

    /// Give each level the shot limit at which the bot wins this percentage of its games: one number, a range or a list
    #[arg(long, value_name = "PERCENT", value_parser = win_rates)]
    pub win_rate: Option<Series>,
}

impl TargetFlags {
    /// Returns one target for each level. `win_rate` and `shot_limit` apply unless `--win-rate` is given.
    pub fn targets(&self, win_rate: Option<f64>, shot_limit: Option<u32>) -> Result<Vec<Target>> {
        let count = self.level_count()?;
        let win_rates = self.win_rate.clone().or(win_rate.map(|it| Series::Range(it, it)));
        let fixed_limit = shot_limit.filter(|_| win_rates.is_none()).unwrap_or(u32::MAX);
        let highest = (MAX_SHARE_OF_LIMIT * f64::from(fixed_limit)).ceil();
        let [first, last] = DEFAULT_MEDIANS.map(|median| median.min(highest));
        let medians = self.median.as_ref().unwrap_or(&Series::Range(first, last)).values(count);
        let mut win_rates = win_rates.iter().flat_map(|series| series.values(count));
        Ok(medians
            .into_iter()
            .map(|median| Target { median, win_rate: win_rates.next() })
            .collect())
    }

    fn level_count(&self) -> Result<usize> {
        let counts = [
            ("--levels", self.levels.map(usize::from)),
            ("--median", self.median.as_ref().and_then(Series::list_len)),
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
