//! What tuning found out about one level, in words and as JSON.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::sequential::{is_out_of_reach, share_won};
use crate::level::Tuning;
use crate::rate::Tally;
use crate::validate::Flaw;
use crate::wording::counted;

/// How a level stands to its target.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The win rate is within 5 points of the target, or no other limit comes nearer.
    OnTarget,
    /// No other limit comes nearer, but only because the bot wins too seldom at every limit.
    OutOfReach,
    /// The level is probably off target, but too slightly for the test to prove it.
    Borderline,
    /// The level is off target, with 99.9% confidence.
    OffTarget,
    /// The level has no target.
    NoTarget,
    /// The level has this flaw, and perhaps others.
    Invalid(Flaw),
    /// The level has no win rate to tune, for this reason.
    Unrated(String),
}

impl Verdict {
    /// The verdict in one to three words.
    pub const fn label(&self) -> &'static str {
        match self {
            Self::OnTarget => "on target",
            Self::OutOfReach => "out of reach",
            Self::Borderline => "borderline",
            Self::OffTarget => "off target",
            Self::NoTarget => "no target",
            Self::Invalid(_) => "invalid",
            Self::Unrated(_) => "unrated",
        }
    }

    /// Whether another limit should replace the level's.
    pub const fn needs_new_limit(&self) -> bool {
        matches!(self, Self::Borderline | Self::OffTarget)
    }
}

/// The result of a [`Tuner`](super::Tuner). It serializes as `tune --json` prints it.
#[derive(Clone, Debug, PartialEq)]
pub struct TuneReport {
    /// The verdict on `limit`.
    pub verdict: Verdict,
    /// The level's target.
    pub tuning: Option<Tuning>,
    /// The level's shot limit.
    pub limit: Option<u32>,
    /// The limit that the level should have. It equals `limit` if nothing should change.
    pub new_limit: Option<u32>,
    /// The games that were played, with no limit.
    pub tally: Tally,
}

impl TuneReport {
    /// The percentage of the games that were won within `limit`, to one decimal.
    pub fn won(&self) -> Option<f64> {
        self.percent_within(self.limit)
    }

    /// The same for `new_limit`.
    pub fn new_won(&self) -> Option<f64> {
        self.percent_within(self.new_limit)
    }

    fn percent_within(&self, limit: Option<u32>) -> Option<f64> {
        (self.tally.games > 0).then(|| (1000.0 * share_won(&self.tally, limit)).round() / 10.0)
    }

    /// The share of the games that were won within `limit`, as `rate` prints it: "67%".
    pub fn format_won(&self, limit: Option<u32>) -> String {
        let tally = self.tally.within(limit.or(Some(u32::MAX)));
        tally.format_share(tally.won())
    }

    /// Whether the level is off target, invalid or unrated.
    pub const fn fails_check(&self) -> bool {
        matches!(self.verdict, Verdict::OffTarget | Verdict::Invalid(_) | Verdict::Unrated(_))
    }

    /// Whether the level has a problem that no limit can fix.
    pub fn needs_an_edit(&self) -> bool {
        matches!(self.verdict, Verdict::Invalid(_) | Verdict::Unrated(_)) || self.is_out_of_reach()
    }

    fn is_out_of_reach(&self) -> bool {
        self.tuning.is_some_and(|it| is_out_of_reach(&self.tally, it.win_rate.percent() / 100.0))
    }

    /// Words that can follow "level 3", unless the level is on target.
    pub fn message(&self) -> Option<String> {
        let state = match &self.verdict {
            Verdict::OnTarget => return None,
            Verdict::NoTarget => return Some("has no target, so it was not tested".into()),
            Verdict::Invalid(flaw) => return Some(format!("is invalid: {flaw}")),
            Verdict::Unrated(reason) => return Some(format!("is unrated: {reason}")),
            _ if self.is_out_of_reach() => "cannot reach its target",
            Verdict::Borderline => "is probably a little off target",
            Verdict::OffTarget | Verdict::OutOfReach => "is off target",
        };
        let Tuning { bot, win_rate } = self.tuning?;
        let at = |limit: Option<u32>| match limit {
            Some(shots) => format!("{} within {}", self.format_won(limit), counted(shots, "shot")),
            None => format!("{} with no limit", self.format_won(None)),
        };
        let advice = if self.is_out_of_reach() {
            format!("{} is the most at any limit, so make the level easier", self.format_won(None))
        } else {
            format!("it would win {}", at(self.new_limit))
        };
        Some(format!(
            "{state}: the {bot} bot should win {win_rate}, and wins {}; {advice}",
            at(self.limit)
        ))
    }
}

impl Serialize for TuneReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("status", &self.verdict.label().replace(' ', "_"))?;
        object.serialize_entry("bot", &self.tuning.map(|tuning| tuning.bot))?;
        object.serialize_entry("target", &self.tuning.map(|tuning| tuning.win_rate))?;
        object.serialize_entry("limit", &self.limit)?;
        object.serialize_entry("won", &self.won())?;
        object.serialize_entry("new_limit", &self.new_limit)?;
        object.serialize_entry("new_won", &self.new_won())?;
        object.serialize_entry("games", &self.tally.games)?;
        object.serialize_entry("message", &self.message())?;
        object.end()
    }
}
