//! The table that shows each new level's targets beside what it achieved.

use bubble_kit::design::Designed;
use bubble_kit::level::Bot;

/// `first_number` is the first level's place in its pack.
pub fn draw(levels: &[Designed], first_number: usize, bot: Bot) -> String {
    let mut table = format!("Bot: {bot}\nlevel  median  target  limit   won  target  name");
    for (Designed { level, target, median, won }, number) in levels.iter().zip(first_number..) {
        let target = (10.0 * target).round() / 10.0;
        let limit = level.rules.shot_limit.map_or("-".into(), |shots| shots.to_string());
        let win_rate = level.tuning.map_or("-".into(), |tuning| tuning.win_rate.to_string());
        let (won, name) = (won.round(), level.name.as_deref().unwrap_or_default());
        table += &format!(
            "\n{number:>5}  {median:>6}  {target:>6}  {limit:>5}  {won:>3}%  {win_rate:>6}  {name}"
        );
    }
    table
}
