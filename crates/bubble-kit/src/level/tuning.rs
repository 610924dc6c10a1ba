//! How hard a level should be: which bot plays it, and how often that bot should win.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize, Serializer};

/// A level's target, which is its key `tuning` in a pack.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    /// The bot that the target is for.
    #[serde(default)]
    pub bot: Bot,
    /// How often the bot should win within the level's shot limit.
    pub win_rate: WinRate,
}

impl Tuning {
    /// How a target is written, for messages.
    pub const HELP: &str = r#"a target is like `{"bot": "casual", "win_rate": 80}`, with the bot `casual` or `expert` and a win rate from 1 to 100"#;
}

/// A computer player. Like a person, it knows only the loaded colour and the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Bot {
    /// Looks three shots ahead, and never misses.
    #[default]
    Expert,
    /// Looks one shot ahead, avoids bouncing more than once, and aims imprecisely.
    Casual,
}

/// Writes the bot's name in a pack and on the command line.
impl Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A percentage from 1 to 100. Less is refused, because 0.8 is more likely meant as 80%.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct WinRate(f64);

impl WinRate {
    /// The nearest win rate that has at most one decimal.
    pub fn rounded(percent: f64) -> Self {
        Self((10.0 * 100_f64.min(percent.max(1.0))).round() / 10.0)
    }

    /// The win rate in percent.
    pub const fn percent(self) -> f64 {
        self.0
    }
}

impl TryFrom<f64> for WinRate {
    type Error = &'static str;

    fn try_from(percent: f64) -> Result<Self, Self::Error> {
        let is_valid = (1.0..=100.0).contains(&percent);
        is_valid.then_some(Self(percent)).ok_or("a win rate is a percentage, from 1 to 100")
    }
}

impl Display for WinRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}%", self.0))
    }
}

/// A whole percentage is written without a fraction.
impl Serialize for WinRate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_u8(self.0 as u8)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}
