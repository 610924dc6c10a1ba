//! The table of ratings: a heading, a row for each level, and a legend.

use bubble_core::Rules;
use bubble_kit::diagnostic::Kind;
use bubble_kit::level::rules;
use bubble_kit::rate::{Rating, Settings};
use bubble_kit::wording::{clean, counted, excerpt};
use serde_json::Value;

use crate::input::Entry;

pub struct RatingTable {
    kind: Kind,
    settings: Settings,
    /// The rules that differ from the defaults in the same way in every level.
    shared_rules: Vec<String>,
    /// Whether some level has further rules of its own.
    has_own_rules: bool,
}

impl RatingTable {
    /// Finds the rules that `entries` share. Returns `None` if there are no entries.
    pub fn new(settings: Settings, entries: &[Entry]) -> Option<Self> {
        let (first, others) = entries.split_first()?;
        let mut shared_rules = changed_rules(&first.level.rules);
        for entry in others {
            let own = changed_rules(&entry.level.rules);
            shared_rules.retain(|rule| own.contains(rule));
        }
        let has_own_rules = others.iter().any(|entry| entry.level.rules != first.level.rules);
        Some(Self { kind: first.kind(), settings, shared_rules, has_own_rules })
    }

    /// Two lines that say which bot played, and under which rules.
    pub fn conditions(&self) -> String {
        let Settings { bot, games, seed, aim_error, min_window, .. } = self.settings;
        let noun = self.kind.noun();
        let mut text = format!("Bot: {bot}, {} per {noun}, seed {seed}", counted(games, "game"));
        text.extend(aim_error.map(|degrees| format!(", aim error {degrees} degrees")));
        text.extend(min_window.map(|degrees| format!(", min window {degrees} degrees")));
        text +=
            if self.has_own_rules { "\nRules: each level's own" } else { "\nRules: the defaults" };
        if !self.shared_rules.is_empty() {
            text += if self.has_own_rules { ", all with " } else { ", but with " };
            text += &self.shared_rules.join(", ");
        }
        text + "\n"
    }

    pub fn heading(&self) -> String {
        let (conditions, noun) = (self.conditions(), self.kind.noun());
        format!(
            "{conditions}{noun:>5}  bubbles  colours  par   won  interval  median  good  limit  name\n"
        )
    }

    /// `problem` is the reason why the level could not be rated or cannot be won, if there is one.
    pub fn row(&self, entry: &Entry, rating: &Rating, problem: Option<&str>) -> String {
        let Rating { bubbles, colours, tally, .. } = rating;
        let [par, median, good, limit] =
            [rating.par.length(), tally.median(), tally.good(), rating.limit]
                .map(|shots| shots.map_or("-".into(), |shots| shots.to_string()));
        let (number, won) = (entry.number, tally.format_share(tally.won()));
        let interval = tally
            .won_interval()
            .map_or("-".into(), |[low, high]| format!("{}-{}%", low.floor(), high.ceil()));
        let mut row = format!(
            "{number:>5}  {bubbles:>7}  {colours:>7}  {par:>3}  {won:>4}  {interval:>8}  {median:>6}  {good:>4}  {limit:>5}"
        );
        row.extend(rating.name.as_ref().map(|name| format!("  {}", excerpt(name))));

        let (changed, shared) = (changed_rules(&entry.level.rules), &self.shared_rules);
        let added = changed.iter().filter(|rule| !shared.contains(rule)).cloned();
        let lacking = shared.iter().filter(|rule| !changed.contains(rule));
        let own_rules: Vec<_> = added.chain(lacking.map(|rule| format!("not {rule}"))).collect();
        if !own_rules.is_empty() {
            row += &format!("  [{}]", own_rules.join(", "));
        }
        let reasons = problem.map_or_else(|| self.reasons(rating), |problem| vec![problem.into()]);
        if !reasons.is_empty() {
            row += &format!("  ({})", reasons.join("; "));
        }
        row + "\n"
    }

    /// Explains the figures that are missing from a row.
    fn reasons(&self, Rating { par, tally, limit, .. }: &Rating) -> Vec<String> {
        let unfinished =
            (tally.unfinished > 0).then(|| counted(tally.unfinished, "unfinished game"));
        let no_par = par.why_none().map(|why| format!("no par: {why}"));
        let no_limit = (limit.is_none() && tally.finished() > 0)
            .then(|| format!("no limit: wins fewer than --win-rate {}%", self.settings.win_rate));
        [unfinished, no_par, no_limit].into_iter().flatten().collect()
    }

    pub fn legend(&self) -> String {
        format!(
            "\npar: fewest shots found with a free choice of colours. interval: 95% confidence interval of won.\n\
             median, good: 50th and 5th percentile of the shots in won games. limit: shots needed to win {}%.\n",
            self.settings.win_rate
        )
    }
}

/// The rules that differ from the defaults, with a pack's keys and values: `shot_limit 15`. The table
/// of specials is too long for a heading, so only its cells are listed.
fn changed_rules(rules: &Rules) -> Vec<String> {
    let short = |value| match value {
        Value::Object(table) => table.keys().map(String::as_str).collect::<String>().into(),
        value => value,
    };
    rules::changed(rules).map(|(key, value)| clean(&format!("{key} {}", short(value)))).collect()
}
