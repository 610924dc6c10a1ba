//! Finds a pattern in the files' names, and the values that have a meaning.

use std::collections::{BTreeMap, BTreeSet};

use super::{Step, Suggester};
use crate::Level;
use crate::game_file::file_text::file_name;
use crate::game_file::form::{Form, ValueKind};
use crate::game_file::pattern::literal;
use crate::game_file::scanned_file::{Origin, scan_all};
use crate::game_file::{Files, GameFile};
use crate::level::colour;
use crate::wording::excerpt;

/// A free name for a key of the level's own. A name that has a meaning gets the prefix `game_`.
pub fn own_name(wish: &str, taken: &mut BTreeSet<String>) -> String {
    let wish = if matches!(ValueKind::of(wish), ValueKind::Own) {
        wish.into()
    } else {
        format!("game_{wish}")
    };
    let numbered = (2..).map(|suffix| format!("{wish}_{suffix}"));
    std::iter::once(wish.clone())
        .chain(numbered)
        .find(|name| taken.insert(name.clone()))
        .unwrap_or(wish)
}

/// The pattern of paths that differ only in the last number of their file's name.
fn numbered_pattern(paths: &[String]) -> Option<String> {
    let is_digit = |c: char| c.is_ascii_digit();
    let split = |path: &str| {
        let stem = file_name(path).rsplit_once('.').map_or(0, |(_, extension)| extension.len());
        let end = path[..path.len() - stem]
            .rfind(is_digit)
            .filter(|&last| last + file_name(path).len() >= path.len())?
            + 1;
        let start = path[..end].trim_end_matches(is_digit).len();
        Some((
            [&path[..start], &path[end..]].map(literal),
            (end - start, path[start..end].starts_with('0')),
        ))
    };
    let (texts, numbers): (BTreeSet<_>, Vec<_>) =
        paths.iter().map(|path| split(path)).collect::<Option<_>>()?;
    let [start, end] = texts.first().filter(|_| texts.len() == 1)?;
    let padded = numbers.iter().find(|&&(digits, has_zero)| digits > 1 && has_zero);
    Some(format!(
        "{start}{{number{}}}{end}",
        padded.map_or(String::new(), |(digits, _)| format!(":0{digits}"))
    ))
}

impl Suggester<'_> {
    fn paths(&self) -> Vec<String> {
        self.texts.iter().map(|text| text.file.path.clone()).collect()
    }

    pub(super) fn name_files(&mut self) {
        if self.game.files == Files::default() {
            self.game.files = Files::List(self.paths());
        }
    }

    /// Gives a value a meaning if its name suggests one, and every level agrees.
    pub(super) fn name_values(&mut self) -> Step {
        let has_own_files = self.scan()?.len() == self.texts.len()
            && self.game.json.as_ref().is_none_or(|it| it.levels.is_none());
        if let Some(pattern) = numbered_pattern(&self.paths())
            .filter(|_| has_own_files && self.declared.files == Files::default())
        {
            self.game.files = Files::Pattern(pattern);
        }
        let game = self.game.clone();
        let form = Form::new(&game)?;
        if let Some(key) =
            self.hints.shot_limit_from.as_ref().filter(|_| !form.has_value("shot_limit"))
        {
            let cause = format!("no number was found at `{}`", excerpt(key));
            let help = "`--shot-limit-from` names a key of each level's JSON, or the start of a line around its grid";
            return Err(self.texts[0].error_at(0, cause, help));
        }
        let mut levels = Vec::new();
        for file in scan_all(&form, self.texts) {
            for (index, scanned) in file.levels.iter().flatten().enumerate() {
                // The reader will report a level that cannot be read.
                let Ok(level) = file.level(&form, index) else { return Ok(()) };
                levels.push((level, scanned.rows.len()));
            }
        }
        for (name, _) in &levels[0].0.user_keys.0.clone() {
            if let Some(meaning) =
                meaning_of(name, &levels, &mut self.game).filter(|it| !self.game.has_value(it))
            {
                self.rename(name, meaning);
            }
        }
        Ok(())
    }

    /// Renames a value, unless the user has declared it.
    fn rename(&mut self, old: &str, new: &str) {
        let (text, declared) = (&mut self.game.text, self.declared);
        let sides =
            [(&mut text.before, &declared.text.before), (&mut text.after, &declared.text.after)];
        for line in sides
            .into_iter()
            .filter(|(_, declared)| declared.is_none())
            .flat_map(|(lines, _)| lines)
            .flatten()
        {
            *line = line.replace(&format!("{{{old}}}"), &format!("{{{new}}}"));
        }
        if declared.json.as_ref().is_none_or(|keys| keys.values.is_none())
            && let Some(values) = self.game.json.as_mut().and_then(|keys| keys.values.as_mut())
            && let Some(pointer) = values.remove(old)
        {
            values.insert(new.into(), pointer);
        }
    }
}

/// The meaning of a key that all `levels` have. Each level comes with its number of rows in the file.
fn meaning_of<'n>(
    name: &'n str,
    levels: &[(Level, usize)],
    game: &mut GameFile,
) -> Option<&'n str> {
    let (key, lower) = (name.trim_start_matches("game_"), name.to_lowercase());
    let has = |words: &[&str]| words.iter().any(|word| lower.contains(word));
    let values =
        levels.iter().map(|(level, _)| level.user_keys.get(name)).collect::<Option<Vec<_>>>()?;
    if ["name", "title"].contains(&&*key.to_lowercase())
        && values.iter().all(|value| value.starts_with('"'))
    {
        return Some("name");
    }
    let is_identifier = has(&["level", "stage", "number", "index"]) || lower.ends_with("id");
    let digits = |value: &&str| {
        if is_identifier && value.starts_with('"') {
            value.trim_matches(|c: char| !c.is_ascii_digit())
        } else {
            value
        }
        .parse()
        .ok()
    };
    let numbers = values.iter().map(digits).collect::<Option<Vec<usize>>>()?;
    let all = |holds: &dyn Fn(&Level, usize, usize) -> bool| {
        levels.iter().zip(&numbers).all(|((level, rows), &number)| holds(level, *rows, number))
    };
    let own_number = |level: &Level| Origin::of(level)?.number.map(|number| number as usize);
    let counts_up = numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    if matches!(ValueKind::of(key), ValueKind::Rule(_)) {
        Some(key)
    } else if has(&["colo"]) {
        let palette = palette_for(levels, &numbers, game)?;
        game.rules.insert("palette".into(), palette.into());
        Some("colours")
    } else if has(&["col", "width", "size"])
        && all(&|level, _, number| number == level.grid().cols())
    {
        Some("width")
    } else if has(&["row", "height", "size"]) && all(&|_, rows, number| number == rows) {
        Some("rows")
    } else {
        (is_identifier
            && all(&|level, _, number| own_number(level).map_or(counts_up, |own| own == number)))
        .then_some("number")
    }
}

/// An order of the colours in which each level uses only its first `counts` colours, if there is one.
fn palette_for(levels: &[(Level, usize)], counts: &[usize], game: &GameFile) -> Option<String> {
    let mut palette = game.colours();
    if !game.rules.contains_key("palette") {
        let mut least = BTreeMap::new();
        for ((level, _), &count) in levels.iter().zip(counts) {
            level.colours().into_iter().for_each(|it| {
                _ = least.entry(it).and_modify(|old| *old = count.min(*old)).or_insert(count)
            });
        }
        palette.sort_by_key(|colour| least.get(colour).copied());
    }
    let fits = |((level, _), &count): (&(Level, usize), &usize)| {
        palette
            .get(..count)
            .is_some_and(|first| count > 0 && level.colours().iter().all(|it| first.contains(it)))
    };
    levels
        .iter()
        .zip(counts)
        .all(fits)
        .then(|| palette.iter().copied().map(colour::spell).collect())
}
