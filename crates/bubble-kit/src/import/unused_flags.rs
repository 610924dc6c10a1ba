//! Finds the flags that applied to no file.

use bubble_core::ColourSet;

use super::{Import, Importer, Options};
use crate::Level;
use crate::level::colour;
use crate::wording::excerpt;

impl Importer {
    pub(super) fn unused_flags(&self) -> Vec<String> {
        let Options {
            empty,
            rule_tokens,
            layout,
            flipped,
            at,
            lines,
            columns,
            separator,
            all,
            shot_limit_from,
            ..
        } = &self.options;
        let Import { tokens, reports, pack, .. } = &self.import;
        let given = [
            ("layout", layout.is_some()),
            ("flipped", *flipped),
            ("at", at.is_some()),
            ("lines", lines.is_some()),
            ("columns", columns.is_some()),
            ("separator", separator.is_some()),
            ("all", *all),
            ("shot-limit-from", shot_limit_from.is_some()),
        ];
        let unused = given
            .into_iter()
            .filter(|(flag, is_given)| *is_given && !self.used_flags.contains(flag));
        let mut unused: Vec<_> = unused.map(|(flag, _)| format!("--{flag}")).collect();

        let occurs =
            |text: &String| tokens.iter().any(|token| token.count > 0 && token.text == *text);
        let has_grids = reports.iter().any(|report| !report.grids.is_empty());
        // A level that fills its grid has no empty cell, so the usual tokens need not occur.
        let is_usual = |text: &String| has_grids && ["0", "-1", ".", "-"].contains(&text.as_str());
        let idle = empty
            .iter()
            .filter(|text| !occurs(text) && !is_usual(text) && !self.used_flags.contains("empty"));
        unused.extend(idle.map(|text| format!("--empty {}", excerpt(text))));

        let own_levels = reports
            .iter()
            .filter(|it| it.grids.is_empty())
            .flat_map(|it| &pack.levels[it.levels.clone()]);
        let own_colours: ColourSet =
            own_levels.flat_map(Level::iter).map(|(_, colour)| colour).collect();
        let is_own =
            |text: &String| colour::parse(text).is_some_and(|colour| own_colours.contains(colour));
        // A palette may have colours that are on no board.
        for (rule, tokens) in rule_tokens.iter().filter(|(rule, _)| rule.flags[0].is_repeated) {
            let idle = tokens.iter().filter(|text| !occurs(text) && !is_own(text));
            unused.extend(idle.map(|text| format!("--{} {}", rule.flags[0].name, excerpt(text))));
        }
        unused
    }
}
