//! Finds the grids in text: their separator, their columns, and the lines around them.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::lines::Patterns;
use super::tokens::{could_be_token, is_word};
use super::{Choice, SAVE_AS_JSON, Step, Suggester, flag, repeats};
use crate::game_file::file_text::{Fault, FileText};
use crate::game_file::parse_range;
use crate::game_file::scan::Splitter;
use crate::game_file::scan::text::{Line, lines};

/// The separators to try. Where two read the files equally well, the later is meant.
const SEPARATORS: [&str; 6] = ["", " ", "|", "\t", ";", ","];
const DELIMITERS: [char; 4] = ['|', '\t', ';', ','];
/// The most lines on one side of a grid.
const MAX_LINES_AROUND: usize = 100;

fn tokens<'a>(splitter: &Splitter, line: &'a str) -> Vec<Cow<'a, str>> {
    splitter.cells(line).into_iter().map(|cell| splitter.token(&line[cell])).collect()
}

/// The separator under which the most tokens repeat, in samples of each file's lines.
pub fn best_separator(samples: &[Vec<&str>]) -> &'static str {
    let score = |separator: &&str| {
        let splitter = Splitter::new(separator, None, false);
        let is_own = |line: &&&str| {
            !splitter.is_spaced()
                || !line.trim().contains(DELIMITERS)
                    && (*separator == " " || !line.trim().contains(' '))
        };
        let score_file = |lines: &Vec<&str>| {
            let rows = lines.iter().filter(is_own).map(|line| tokens(&splitter, line));
            let rows =
                rows.map(|row| Vec::from_iter(row.into_iter().filter(|token| !token.is_empty())));
            let cells: Vec<_> = rows.filter(|row| row.len() > 1).flatten().collect();
            (repeats(&cells), cells.len())
        };
        samples.iter().map(score_file).fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1))
    };
    SEPARATORS.into_iter().max_by_key(score).unwrap_or_default()
}

/// A file's lines, split into tokens.
struct Sheet<'a> {
    file: &'a FileText<'a>,
    lines: Vec<(Line<'a>, Vec<Cow<'a, str>>)>,
    /// The number of fields that most rows have, give or take one.
    width: usize,
}

impl<'a> Sheet<'a> {
    fn new(file: &'a FileText<'a>, splitter: &Splitter) -> Step<Self> {
        let lines = lines(splitter, &file.text).map_err(|fault| file.error(fault))?.into_iter();
        let lines = lines
            .filter(|line| !splitter.is_blank(line.text))
            .map(|line| (tokens(splitter, line.text), line));
        let lines: Vec<_> = lines.map(|(tokens, line)| (line, tokens)).collect();
        let mut by_length = BTreeMap::<usize, Vec<&Cow<'_, str>>>::new();
        for (_, row) in
            lines.iter().filter(|(_, row)| row.iter().all(|token| could_be_token(token)))
        {
            by_length.entry(row.len()).or_default().extend(row);
        }
        let score = |&length: &usize| {
            repeats(by_length.range(length.saturating_sub(1)..=length).flat_map(|(_, cells)| cells))
        };
        let width =
            by_length.keys().copied().filter(|&length| length > 1).max_by_key(score).unwrap_or(0);
        Ok(Self { file, lines, width })
    }

    fn is_row_sized(&self, row: &[Cow<'_, str>]) -> bool {
        row.len().abs_diff(self.width) <= 1 && row.iter().all(|token| could_be_token(token))
    }

    /// The first lines that have the size of a row and stand together.
    fn first_block(&self) -> Vec<&[Cow<'a, str>]> {
        let lines = self
            .lines
            .iter()
            .skip_while(|(_, row)| !self.is_row_sized(row) || is_table_rule(row))
            .enumerate();
        let block = lines.take_while(|(index, (line, row))| {
            self.is_row_sized(row) && (*index == 0 || !line.follows_gap)
        });
        block.map(|(_, (_, row))| &row[..]).collect()
    }

    /// The lines from one end of the file inwards.
    fn inwards(
        &self,
        from_top: bool,
    ) -> impl Iterator<Item = &(Line<'a>, Vec<Cow<'a, str>>)> + Clone {
        (0..self.lines.len()).map(move |index| {
            &self.lines[if from_top { index } else { self.lines.len() - 1 - index }]
        })
    }
}

/// Whether a line is the rule under the heading of a Markdown table.
fn is_table_rule(row: &[Cow<'_, str>]) -> bool {
    row.len() > 1
        && row.iter().all(|field| field.contains("--") && field.trim_matches(['-', ':']).is_empty())
}

/// Whether three or more tokens count up from the start, as in `0 1 2`, `A B C` or `row1 row2 row3`.
fn is_counting<'t>(tokens: impl Iterator<Item = &'t str>) -> bool {
    let value = |token: &str| match *token.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(usize::from(letter.to_ascii_lowercase() - b'a'))
        }
        _ => token.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().ok(),
    };
    let Some(values) = tokens.map(value).collect::<Option<Vec<usize>>>() else { return false };
    values.len() > 2
        && values[0] < 2
        && values.windows(2).all(|pair| pair[1] % 10 == (pair[0] % 10 + 1) % 10)
}

/// What a line near the edge of a grid is.
#[derive(Clone, Copy, PartialEq)]
enum LineKind {
    Row,
    Note,
    Unclear,
}

impl<'a> Suggester<'a> {
    pub(super) fn find_text_grids(&mut self) -> Step {
        let is_chosen =
            |number: usize| self.hints.lines.as_ref().is_none_or(|lines| lines.contains(&number));
        let sample = |file: &'a FileText<'a>| {
            let lines =
                lines(&Splitter::new(" ", None, false), &file.text).unwrap_or_default().into_iter();
            Vec::from_iter(
                lines
                    .filter(|line| is_chosen(line.number))
                    .take(MAX_LINES_AROUND)
                    .map(|line| line.text),
            )
        };
        let samples: Vec<_> = self.texts.iter().take(MAX_LINES_AROUND).map(sample).collect();
        if self.game.text.separator.is_none() {
            self.game.text.separator = Some(best_separator(&samples).into());
            self.ask_about_separator(&samples[0]);
        }
        if self.game.text.columns.is_none() {
            self.settle_columns(&self.sheets()?.1);
        }
        let (splitter, sheets) = self.sheets()?;
        self.settle_lines(&splitter, &sheets)
    }

    /// The files' lines. Blank fields at their ends count only if blank fields stand between cells too.
    fn sheets(&self) -> Step<(Splitter, Vec<Sheet<'a>>)> {
        let split = |has_blank_cells| {
            let columns = self.game.text.columns.as_deref().and_then(|text| parse_range(text).ok());
            let splitter = Splitter::new(
                self.game.text.separator.as_deref().unwrap_or_default(),
                columns,
                has_blank_cells,
            );
            let sheets = self
                .texts
                .iter()
                .map(|file| Sheet::new(file, &splitter))
                .collect::<Step<Vec<_>>>()?;
            Ok((splitter, sheets))
        };
        let trimmed: Step<_> = split(false);
        let has_blank = |(_, sheets): &(_, Vec<Sheet<'_>>)| {
            sheets.iter().flat_map(|it| &it.lines).any(|(_, row)| row.contains(&"".into()))
        };
        if trimmed.as_ref().is_ok_and(has_blank) { split(true) } else { trimmed }
    }

    /// Asks if a grid of characters has a mark that cuts its rows into pieces of one length.
    fn ask_about_separator(&mut self, lines: &[&str]) {
        let Some(last) = lines.last().filter(|_| self.game.text.separator.as_deref() == Some(""))
        else {
            return;
        };
        let cuts = |mark: char, line: &str| {
            let lengths = Vec::from_iter(line.trim().split(mark).map(str::len));
            lengths.len() > 2 && lengths.iter().all(|&length| length > 0 && length == lengths[0])
        };
        let is_separator = |&mark: &char| {
            mark.is_ascii_punctuation()
                && 2 * lines.iter().filter(|line| cuts(mark, line)).count() > lines.len()
        };
        if let Some(mark) = last.chars().find(is_separator).map(String::from) {
            let choice = |meaning, value: &str, key: &str| {
                Choice::new(meaning, flag("separator", value), json!({"text": {"separator": key}}))
            };
            let choices = vec![
                choice("it stands between cells", &mark, &mark),
                choice("each character is a cell", "none", ""),
            ];
            let (file, cause) = (&self.texts[0], format!("`{mark}` may be a separator or a cell"));
            self.ask(file, file.text.rfind(&mark).unwrap_or(0), cause, choices);
        }
    }

    /// Asks about the columns at each side that are blank, count the rows, or label them, in every file.
    fn settle_columns(&mut self, sheets: &[Sheet<'a>]) {
        let blocks: Vec<_> = sheets.iter().map(Sheet::first_block).collect();
        let widths = BTreeSet::from_iter(
            blocks.iter().map(|rows| rows.iter().map(|row| row.len()).max().unwrap_or(0)),
        );
        let is_margin = |&col: &usize| {
            blocks.iter().all(|rows| {
                let column = || rows.iter().map(|row| row.get(col).map_or("", |token| token));
                let has_heading =
                    column().next().is_some_and(|first| first.parse::<i64>().is_err());
                let is_label = |token: &str| {
                    is_word(token)
                        && rows.iter().flat_map(|row| *row).filter(|it| *it == token).count() == 1
                };
                is_counting(column())
                    || has_heading && is_counting(column().skip(1))
                    || rows.len() > 1 && column().all(|it| it.is_empty() || is_label(it))
            })
        };
        let (Some(&narrowest), Some(&widest)) = (widths.first(), widths.last()) else { return };
        let first = (0..narrowest).take_while(is_margin).count();
        let cut = if narrowest == widest {
            (first..widest).rev().take_while(is_margin).count()
        } else {
            0
        };
        if first + cut == 0 || first + cut + 2 > narrowest || narrowest > MAX_LINES_AROUND {
            return;
        }
        let range = format!(
            "{}-{}",
            first + 1,
            if cut == 0 { String::new() } else { (widest - cut).to_string() }
        );
        // pandas numbers both the rows and the columns, and leaves the corner blank.
        let is_numbered = |rows: &Vec<&[Cow<'_, str>]>| {
            rows[0][0].is_empty() && is_counting(rows[0][1..].iter().map(|it| &**it))
        };
        if (first, cut) == (1, 0) && blocks.iter().all(is_numbered) {
            self.game.text.columns = Some(range);
            return;
        }
        let choice = |meaning: &str, range: &str| {
            Choice::new(meaning, flag("columns", range), json!({"text": {"columns": range}}))
        };
        let choices = vec![
            choice("only those fields are cells", &range),
            choice("every field is a cell", "1-"),
        ];
        let offset = sheets[0]
            .lines
            .iter()
            .find(|(_, row)| sheets[0].is_row_sized(row))
            .map_or(0, |(line, _)| line.start);
        self.ask(
            sheets[0].file,
            offset,
            "a column at the side is blank, or may number or label the rows",
            choices,
        );
    }

    fn settle_lines(&mut self, splitter: &Splitter, sheets: &[Sheet<'a>]) -> Step {
        let mut patterns =
            Patterns::new(&splitter.separator, self.hints.shot_limit_from.as_deref());
        for from_top in [true, false] {
            let name = if from_top { "before" } else { "after" };
            if (if from_top { &self.declared.text.before } else { &self.declared.text.after })
                .is_some()
            {
                continue;
            }
            let kinds = self.classify(splitter, sheets, from_top)?;
            let count_while = |wanted: fn(&&LineKind) -> bool| {
                kinds.iter().map(|it| it.iter().take_while(wanted).count()).min().unwrap_or(0)
            };
            let (notes, most) =
                (count_while(|it| **it == LineKind::Note), count_while(|it| **it != LineKind::Row));
            let most = most
                .min(notes + 3)
                .min(sheets.iter().map(|it| it.lines.len() - 1).min().unwrap_or(0))
                .max(notes);
            let mut suggest = |count: usize| {
                let at = |depth| {
                    Vec::from_iter(
                        sheets
                            .iter()
                            .filter_map(|it| it.inwards(from_top).nth(depth))
                            .map(|(line, _)| line.text),
                    )
                };
                let depths =
                    (0..count).map(|index| if from_top { index } else { count - 1 - index });
                patterns.suggest(from_top, depths.map(at))
            };
            if notes == most {
                self.game = self.game.patched(&json!({"text": {name: suggest(notes)}}));
                continue;
            }
            let choice = |count: usize| {
                let lines = suggest(count);
                let flags = if lines.is_empty() {
                    flag(name, "")
                } else {
                    Vec::from_iter(lines.iter().map(|it| flag(name, it))).join(" ")
                };
                let meaning = match count - notes {
                    0 => "it is a row".into(),
                    1 => "it is not a row".into(),
                    more => format!("these {more} lines are not rows"),
                };
                Choice::new(meaning, flags, json!({"text": {name: lines}}))
            };
            let choices = (notes + 1..=most).chain([notes]).map(choice).collect();
            let offset = sheets[0].inwards(from_top).nth(notes).map_or(0, |(line, _)| line.start);
            self.ask(sheets[0].file, offset, "this line may or may not be a row", choices);
        }
        Ok(())
    }

    /// The kinds of each file's lines, from one end inwards as far as the first row.
    fn classify(
        &self,
        splitter: &Splitter,
        sheets: &[Sheet<'a>],
        from_top: bool,
    ) -> Step<Vec<Vec<LineKind>>> {
        // The outermost line of a block may be a heading, so it does not make its tokens familiar.
        let (mut known, mut cells, mut words) = (BTreeSet::new(), 0, 0);
        for sheet in sheets {
            let pairs = sheet.inwards(from_top).zip(sheet.inwards(from_top).skip(1));
            for ((outer, outer_row), (line, row)) in
                pairs.filter(|(_, (_, row))| sheet.is_row_sized(row))
            {
                if sheet.is_row_sized(outer_row)
                    && !(if from_top { line } else { outer }).follows_gap
                {
                    known.extend(row.iter().map(|token| &**token));
                    (cells, words) =
                        (cells + row.len(), words + row.iter().filter(|it| is_word(it)).count());
                }
            }
        }
        let has_words = 4 * words >= cells;
        let has_numbers = known.iter().any(|token| token.parse::<i8>().is_ok());
        let is_known = |token: &str| {
            self.is_declared(token) || known.contains(token) && (has_words || !is_word(token))
        };

        let loose_splitter = Splitter::new(&splitter.separator, None, false);
        let kind = |sheet: &Sheet<'_>, line: &Line<'_>, row: &[Cow<'_, str>]| {
            let is_familiar = |token: &Cow<'_, str>| {
                let is_repeated = row.iter().filter(|it| *it == token).count() > 2
                    && token.chars().all(char::is_alphanumeric);
                is_known(token) || is_repeated || has_numbers && token.parse::<i8>().is_ok()
            };
            // A row with a mistyped separator still has the grid's tokens.
            let words = line
                .text
                .split(|c: char| c.is_whitespace() || c == '"' || DELIMITERS.contains(&c))
                .filter(|it| !it.is_empty());
            let loose: Vec<_> =
                words.clone().flat_map(|word| tokens(&loose_splitter, word)).collect();
            let is_strange = 2 * loose.iter().filter(|it| is_known(it)).count() < loose.len();
            let has_label = words
                .clone()
                .next()
                .is_some_and(|it| is_word(it) && !is_known(it) && !splitter.separator.is_empty());
            let is_sized = sheet.is_row_sized(row)
                && !(is_strange && splitter.separator.is_empty() && words.count() > 1);
            let is_counted = is_counting(row.iter().map(|it| &**it));
            match &self.hints.lines {
                Some(lines) => {
                    if lines.contains(&line.number) {
                        LineKind::Row
                    } else {
                        LineKind::Note
                    }
                }
                _ if self.hints.shot_limit_from.as_ref().is_some_and(|key| {
                    line.text.trim_start_matches([' ', '"']).starts_with(key)
                }) =>
                {
                    LineKind::Note
                }
                _ if is_counted
                    && from_top
                    && self.game.text.columns.is_some()
                    && self.declared.text.columns.is_none() =>
                {
                    LineKind::Note
                }
                _ if row.iter().all(is_familiar)
                    && !(is_counted && from_top)
                    && (is_sized || self.game.width.is_some()) =>
                {
                    LineKind::Row
                }
                _ if !is_sized && (is_strange || has_label && from_top) => LineKind::Note,
                _ => LineKind::Unclear,
            }
        };
        let classify_file = |sheet: &Sheet<'a>| {
            let outer = sheet.inwards(from_top).take(MAX_LINES_AROUND);
            let heading = outer
                .clone()
                .position(|(_, row)| from_top && is_table_rule(row))
                .map_or(0, |index| index + 1);
            let kinds = outer.enumerate().map(|(index, (line, row))| {
                if index < heading { LineKind::Note } else { kind(sheet, line, row) }
            });
            let kinds = Vec::from_iter(kinds);
            let has_repeats = self.hints.lines.is_some()
                || repeats(
                    sheet.lines.iter().flat_map(|(_, row)| row).filter(|it| could_be_token(it)),
                ) > 0;
            if !has_repeats || kinds.iter().all(|&kind| kind == LineKind::Note) {
                return Err(sheet.file.error(Fault::new(
                    0,
                    "there is no grid in this file",
                    SAVE_AS_JSON,
                )));
            }
            Ok(kinds)
        };
        sheets.iter().map(classify_file).collect()
    }
}
