//! Turns one scanned file into levels: their boards, their values, and where they came from.

use std::collections::{BTreeMap, BTreeSet};

use bubble_core::text::MAX_SIDE;
use bubble_core::{Grid, Pos};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::file_text::{FileText, file_name};
use super::form::{Form, SOURCE_KEY, ValueKind};
use super::scan::{Scanned, Slot, normalise, scan};
use super::{Files, shape};
use crate::Level;
use crate::diagnostic::Fault;
use crate::level::colour;
use crate::level::rules::Changes;
use crate::read::json;
use crate::wording::{counted, excerpt};

/// The field's height for a level that fills `used` rows, unless the game file sets `rows`.
pub fn usual_height(used: usize) -> usize {
    const USUAL_HEIGHT: usize = 12;
    const ROOM_TO_PLAY: usize = 4;
    (used + ROOM_TO_PLAY).clamp(USUAL_HEIGHT, MAX_SIDE)
}

/// Where a level came from. It is stored in the level, so that writing can put the level back.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    /// The file's name or, if another file has that name too, its path.
    pub file: String,
    /// The level's place in the file, from 1, if the file holds several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<usize>,
    /// The game's number for the level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<u32>,
    /// The token of each cell that is spelled differently.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub tokens: BTreeMap<String, String>,
}

impl Origin {
    pub fn of(level: &Level) -> Option<Self> {
        serde_json::from_str(level.user_keys.get(SOURCE_KEY)?).ok()
    }
}

pub struct ScannedFile<'a> {
    pub text: &'a FileText<'a>,
    /// What [`Origin::file`] calls the file.
    label: &'a str,
    pub levels: Result<Vec<Scanned<'a>>, Fault>,
}

/// Scans the files, and puts them in the game's order.
pub fn scan_all<'a>(form: &Form<'_>, texts: &'a [FileText<'a>]) -> Vec<ScannedFile<'a>> {
    let mut names = BTreeSet::new();
    let are_names_unique = texts.iter().all(|text| names.insert(file_name(&text.file.path)));
    let scan_file = |text: &'a FileText<'a>| {
        let label = if are_names_unique { file_name(&text.file.path) } else { &text.file.path };
        ScannedFile { text, label, levels: scan(form, &text.text) }
    };
    let mut files: Vec<_> = texts.iter().map(scan_file).collect();
    let listed = if let Files::List(paths) = &form.game.files { &paths[..] } else { &[] };
    files.sort_by_cached_key(|file| {
        let path = &file.text.file.path;
        let first = file.levels.as_ref().ok().map(|levels| &levels[0]);
        let number =
            first.and_then(|level| file.number(form, level).ok()?).or(file.number_in_path(form));
        let place = listed.iter().position(|it| it == path || file_name(it) == path);
        (number, place, form.paths.as_ref().map(|_| natural_order(path)))
    });
    files
}

/// A key that sorts `level 9` before `level 10`.
fn natural_order(path: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = path.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| {
        (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_ascii_lowercase())
    })
    .collect()
}

impl ScannedFile<'_> {
    fn number_in_path(&self, form: &Form<'_>) -> Option<u32> {
        form.path_value(&self.text.file.path, "number")?.parse().ok()
    }

    fn number(&self, form: &Form<'_>, level: &Scanned<'_>) -> Result<Option<u32>, Fault> {
        Ok(self.whole_number(level, "number")?.or(self.number_in_path(form)))
    }

    /// The level's value with this name, unless that is missing or `null`.
    fn whole_number(&self, level: &Scanned<'_>, name: &str) -> Result<Option<u32>, Fault> {
        let written = |slot: &Slot| &self.text.text[slot.span.clone()];
        let Some(slot) = level.slot(name).filter(|slot| !(slot.is_json && written(slot) == "null"))
        else {
            return Ok(None);
        };
        normalise(written(slot)).parse().map(Some).map_err(|_| {
            let cause = format!(
                "`{name}` is `{}`, which is not a whole number, 0 or more",
                excerpt(written(slot))
            );
            Fault::new(
                slot.span.start,
                cause,
                "correct the file, or the place that the game file gives for this value",
            )
        })
    }

    /// The level at `index` in the file.
    pub fn level(&self, form: &Form<'_>, index: usize) -> Result<Level, Fault> {
        let levels = self.levels.as_ref().map_err(Fault::clone)?;
        let scanned = &levels[index];
        let own_width = self.whole_number(scanned, "width")?.map(|width| width as usize);
        let (mut level, tokens) = board(form, scanned, shape::field(form, scanned, own_width)?)?;
        level.rules = form.rules;
        let path = &self.text.file.path;
        let stem = form.path_value(path, "name").unwrap_or(self.text.file.stem());
        let place = (levels.len() > 1).then_some(index + 1);
        level.name = (!path.is_empty())
            .then(|| place.map_or(stem.into(), |place| format!("{stem} {place}")));
        for slot in &scanned.values {
            self.apply(form, scanned, slot, &mut level)?;
        }
        let origin = Origin {
            file: self.label.into(),
            level: place,
            number: self.number(form, scanned)?,
            tokens,
        };
        if !path.is_empty() {
            level.user_keys.insert(SOURCE_KEY, &json!(origin));
        }
        Ok(level)
    }

    /// Gives the level one of its values.
    fn apply(
        &self,
        form: &Form<'_>,
        scanned: &Scanned<'_>,
        slot: &Slot,
        level: &mut Level,
    ) -> Result<(), Fault> {
        let (kind, name, written) =
            (ValueKind::of(&slot.name), &slot.name, &self.text.text[slot.span.clone()]);
        let number = if kind.is_number() { self.whole_number(scanned, name)? } else { None };
        let require = |holds: bool, expected: String| {
            let cause = format!("`{name}` is {}, but {expected}", excerpt(written));
            holds.then_some(()).ok_or(Fault::new(
                slot.span.start,
                cause,
                "correct the file, or give this value a name of your own in the game file",
            ))
        };
        match (kind, number.map(|number| number as usize)) {
            (ValueKind::Name, _) if !slot.is_json => level.name = Some(written.into()),
            (ValueKind::Name, _) if written != "null" => {
                level.name = Some(json::string(written).unwrap_or(written.into()).into())
            }
            (ValueKind::Own, _) if slot.is_json => level.user_keys.insert_json(name, written),
            (ValueKind::Own, _) => level.user_keys.insert(name, &plain_value(written)),
            (ValueKind::Rows, Some(rows)) if scanned.positions.is_some() => {
                require(
                    rows >= level.used_rows(),
                    format!("row {} has a bubble", level.used_rows()),
                )?;
            }
            (ValueKind::Rows, Some(rows)) => {
                require(rows == scanned.rows.len(), format!("the grid has {}", scanned.rows.len()))?
            }
            (ValueKind::Width, Some(width)) => require(
                width == level.grid().cols(),
                format!("the grid has {}", level.grid().cols()),
            )?,
            (ValueKind::Colours, Some(count)) => {
                require(
                    (1..=form.palette.len()).contains(&count),
                    format!("the palette has {}", counted(form.palette.len(), "colour")),
                )?;
                level.rules.palette = form.palette[..count].iter().copied().collect();
            }
            (ValueKind::Rule(rule), Some(value)) => {
                let mut changes = Changes::default();
                require(
                    changes.set(rule, value.into()).is_some(),
                    format!("it must be {}", rule.takes()),
                )?;
                changes.apply(&mut level.rules);
            }
            _ => {}
        }
        Ok(())
    }
}

/// A value in a line of text as JSON: a number if it is a whole one, or else a string.
pub fn plain_value(written: &str) -> Value {
    let number =
        normalise(written).parse::<i64>().ok().filter(|it| *it == 0 || !written.starts_with('0'));
    number.map_or(written.into(), Value::from)
}

/// The level's board, and the token of each of its cells that is spelled differently.
fn board(
    form: &Form<'_>,
    scanned: &Scanned<'_>,
    field: Grid,
) -> Result<(Level, BTreeMap<String, String>), Fault> {
    let (mut bubbles, mut tokens) = (Vec::new(), BTreeMap::new());
    let most_rows = form.game.rows.unwrap_or(MAX_SIDE);
    for cell in scanned.cells() {
        let (token, Pos { row, col }) = (cell.row.token(form, cell.span), cell.pos);
        let fault = |cause: String, help: &str| Err(Fault::new(cell.offset(), cause, help));
        let is_inside = col < field.row_len(row);
        match form.tokens.get(&*token) {
            _ if !is_inside && token.trim().is_empty() => {}
            _ if col >= field.cols() => {
                return fault(
                    format!("row {} has more than {} cells", row + 1, field.cols()),
                    "correct the file, or `width`",
                );
            }
            None => {
                let help = if token.chars().nth(1).is_some() && token.contains([',', ';', '\t']) {
                    "the file may have been saved with another separator than `text.separator`"
                } else {
                    "correct it, or declare it in `[tokens]`"
                };
                let cause = format!("{} is not one of the game's tokens", describe_token(&token));
                return fault(cause, help);
            }
            Some(None) => {}
            Some(Some(_)) if !is_inside => {
                let help = "if that cell is padding, declare its token as empty; `flipped` indents the other rows";
                return fault("the layout cannot be alternating: this indented row would lose its last bubble".into(), help);
            }
            Some(Some(_)) if row >= most_rows => {
                let cause = format!(
                    "row {} has a bubble, but the field has {}",
                    row + 1,
                    counted(most_rows, "row")
                );
                return fault(cause, &format!("`rows` sets the field's height, up to {MAX_SIDE}"));
            }
            Some(&Some(colour)) => {
                bubbles.push((cell.pos, colour));
                tokens.entry(colour).or_insert(token);
            }
        }
    }
    let used = bubbles.iter().map(|(pos, _)| pos.row + 1).max().unwrap_or(0);
    let rows = form.game.rows.unwrap_or(usual_height(used));
    let mut level =
        field.with_rows(rows).and_then(Level::empty).expect("the sizes have been checked");
    bubbles.into_iter().for_each(|(pos, colour)| {
        level.set(pos, Some(colour)).expect("the field holds every bubble")
    });
    let tokens = tokens.into_iter().map(|(cell, token)| (colour::spell(cell), token.into_owned()));
    Ok((level, tokens.filter(|(cell, token)| cell != token).collect()))
}

/// A token as the subject of a sentence.
pub fn describe_token(token: &str) -> String {
    match token {
        "" => "a blank field".into(),
        " " => "a space".into(),
        _ => format!("`{}`", excerpt(token)),
    }
}
