//! The check of `--min-won` and `--max-won`.

use anyhow::{Result, ensure};
use bubble_kit::Level;
use bubble_kit::rate::Tally;
use bubble_kit::validate::flaws;

#[derive(clap::Args)]
pub struct WinRange {
    /// Exit with 1 if the bot wins less than this share of its games on any level
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    min_won: Option<f64>,

    /// Exit with 1 if the bot wins more than this share of its games on any level
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    max_won: Option<f64>,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse().ok();
    // A share written as a fraction, such as 0.6, would pass nearly every level unnoticed.
    let is_percentage = |percent: &f64| *percent == 0.0 || (1.0..=100.0).contains(percent);
    percent.filter(is_percentage).ok_or("expected a percentage, such as 60: 0, or from 1 to 100")
}

impl WinRange {
    pub const fn is_set(&self) -> bool {
        self.min_won.is_some() || self.max_won.is_some()
    }

    pub fn check_order(&self) -> Result<()> {
        if let Some((min, max)) = self.min_won.zip(self.max_won) {
            ensure!(min <= max, "--min-won {min} is above --max-won {max}, so no level could pass");
        }
        Ok(())
    }

    /// Says why a level with these games fails the check, if it does.
    pub fn violation(&self, level: &Level, tally: &Tally) -> Option<String> {
        if !self.is_set() {
            return None;
        }
        if let Some(flaw) = flaws(level).first() {
            return Some(format!("is invalid: it has {}", flaw.summary()));
        }
        let Some(percent) = tally.percent_won() else {
            return Some("has no rating, so its win rate cannot be checked".into());
        };
        let won = format!("was won in {} of {} games", tally.won(), tally.finished());
        if let Some(side) = self.side(percent) {
            return Some(format!("{won}, which is {side}"));
        }
        // The level passes only if it would however its unfinished games ended.
        let extremes = [tally.won(), tally.won() + tally.unfinished];
        let side = extremes
            .into_iter()
            .find_map(|wins| self.side(100.0 * f64::from(wins) / f64::from(tally.games)))?;
        Some(format!("{won}, but its unfinished games could put it {side}; raise --effort"))
    }

    fn side(&self, percent: f64) -> Option<String> {
        let below =
            self.min_won.filter(|&min| percent < min).map(|min| format!("below --min-won {min}%"));
        below.or(self
            .max_won
            .filter(|&max| percent > max)
            .map(|max| format!("above --max-won {max}%")))
    }
}
