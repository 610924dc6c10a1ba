//! A file's lines under one separator, and the runs of like lines among them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::notes::LinePlace;
use crate::diagnostic::Choice;
use crate::read::foreign::table::{Row, has_repeats, is_counting, is_word, repeats};
use crate::read::foreign::{GridReader, Options, Separator};

/// A line that is not blank. Its row has no cell if the line cannot be a row.
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub row: Row<'a>,
}

/// A file's lines, split in one way. A *run* is consecutive lines with about the same number of cells.
pub struct SplitFile<'a> {
    pub separator: Separator,
    pub lines: Vec<Line<'a>>,
    /// The run that is most like a grid.
    pub main: Range<usize>,
    /// How much like a grid that run is.
    score: (usize, usize),
}

impl<'a> SplitFile<'a> {
    /// Splits the file with the separator that suits it best. Returns `None` if no line has two cells.
    pub fn choose(reader: &mut GridReader<'a, '_>) -> Option<Self> {
        let (text, options) = (reader.text, reader.options);
        let split = |separator| Self::new(text, separator, options);
        if options.separator.is_some() || text.contains('\0') {
            return split(options.separator?);
        }
        let occurs = |separator: &Separator| !matches!(separator, Separator::Delimiter(it) if !text.contains(*it));
        let best =
            Separator::usual().filter(occurs).filter_map(split).max_by_key(|sheet| sheet.score);
        if best.as_ref().is_none_or(|best| best.separator == Separator::None)
            && let Some(mark) = commonest_punctuation(text)
            && let Some(other) = split(Separator::Delimiter(mark))
            && other.main.len() >= best.as_ref().map_or(2, |best| best.main.len())
            && other.lines[other.main.clone()].iter().all(|line| is_separated_by(&line.row, mark))
        {
            let choices = vec![
                Choice::new("separator", mark, "it stands between cells"),
                Choice::new("separator", "none", "each character is a cell"),
            ];
            let place = other.lines[other.main.start].row.text;
            reader.ask(place, format!("`{mark}` may be a cell or a separator"), choices);
            return Some(other);
        }
        best
    }

    fn new(text: &'a str, separator: Separator, options: &Options) -> Option<Self> {
        let is_one_grid = options.lines.is_some() && !options.all;
        let is_chosen = |number| options.lines.as_ref().is_none_or(|lines| lines.contains(&number));
        let mut lines = Vec::new();
        for (number, text) in numbered_lines(text).filter(|&(number, _)| is_chosen(number)) {
            let row = split(text, separator, options);
            // A spreadsheet writes a blank line as `,,,`. Among chosen lines, that is an empty row.
            let is_blank =
                separator.loose_fields(text).is_empty() && !(is_one_grid && row.cells.len() > 1);
            let is_markdown_rule = text.contains("--")
                && text.contains('|')
                && text.chars().all(|c| "|-: ".contains(c));
            if is_markdown_rule {
                lines.pop_if(|heading: &mut Line<'_>| is_markdown_heading(&heading.row));
            } else if !is_blank {
                lines.push(Line { number, row });
            }
        }
        let score = |run: &Range<usize>| {
            let lines = &lines[run.clone()];
            let filled =
                |line: &Line<'_>| line.row.tokens().filter(|token| !token.is_empty()).count();
            let tokens =
                lines.iter().flat_map(|line| line.row.tokens()).filter(|token| !token.is_empty());
            let is_table = lines.iter().any(|line| filled(line) > 1)
                || repeats(tokens.clone()) == 0 && lines[0].row.cells.len() > 2;
            is_table.then(|| (if is_one_grid { lines.len() } else { 0 }, repeats(tokens)))
        };
        let scored = runs(&lines).filter_map(|run| Some((score(&run)?, run)));
        let (score, main) = scored.max_by_key(|(score, run)| (*score, run.len()))?;
        Some(Self { separator, lines, main, score })
    }

    /// Whether the main run's tokens repeat as a level's do, with or without its first row and column.
    pub fn has_repeats(&self) -> bool {
        let rows = self.lines[self.main.clone()].iter().map(|line| &line.row);
        has_repeats(rows.clone().flat_map(Row::tokens))
            || rows.len() > 2 && has_repeats(rows.skip(1).flat_map(|row| row.tokens().skip(1)))
    }

    /// The number of cells in the longest row of the main run.
    pub fn width(&self) -> usize {
        self.lines[self.main.clone()].iter().map(|line| line.row.cells.len()).max().unwrap_or(0)
    }

    /// The distance from a row to the next. Python's `csv` can write a blank line after each row.
    pub fn spacing(&self) -> usize {
        let distances =
            self.lines[self.main.clone()].windows(2).map(|pair| pair[1].number - pair[0].number);
        distances.min().unwrap_or(1)
    }

    /// Where each line stands in relation to the rows.
    pub fn positions(&self) -> Vec<LinePlace> {
        let (lines, width, spacing) = (&self.lines, self.width(), self.spacing());
        let touches_next = |index: usize| {
            lines.get(index + 1).is_some_and(|next| next.number - lines[index].number <= spacing)
        };
        let mut positions = vec![LinePlace::Above; lines.len()];
        for run in runs(lines) {
            let cells = lines[run.start].row.cells.len();
            let is_grid = run == self.main
                || run.len() > 1
                    && cells > 2
                    && has_repeats(lines[run.clone()].iter().flat_map(|line| line.row.tokens()));
            if is_grid || cells > 1 && cells.abs_diff(width) <= 1 {
                for index in run.clone() {
                    let has_neighbour = index > run.start && touches_next(index - 1)
                        || index + 1 < run.end && touches_next(index);
                    positions[index] = if has_neighbour || run.len() == 1 && is_grid {
                        LinePlace::InRun
                    } else {
                        LinePlace::Alone
                    };
                }
            }
        }
        let last_row =
            positions.iter().rposition(|&position| position == LinePlace::InRun).unwrap_or(0);
        for index in 1..lines.len() {
            let is_row = |index: usize| positions.get(index) == Some(&LinePlace::InRun);
            let ends_grid = is_row(index - 1)
                && touches_next(index - 1)
                && !(is_row(index + 1) && touches_next(index));
            if positions[index] == LinePlace::Above && (ends_grid || index > last_row) {
                positions[index] = LinePlace::Below;
            }
        }
        positions
    }
}

fn split<'a>(text: &'a str, separator: Separator, options: &Options) -> Row<'a> {
    let mut cells = separator.fields(text);
    if let Some(columns) = &options.columns {
        cells.truncate(*columns.end());
        cells.drain(..cells.len().min(columns.start() - 1));
    }
    let is_assignment = matches!(&cells[..], [name, sign, ..] if is_word(&name.token) && ["=", ":"].contains(&&*sign.token));
    let has_tabs =
        separator == Separator::Spaces && options.separator.is_none() && text.trim().contains('\t');
    if is_assignment || has_tabs || !cells.iter().all(|cell| separator.allows(cell)) {
        cells.clear();
    }
    let indent = text
        .chars()
        .take_while(|&c| c.is_whitespace() && separator != Separator::Delimiter(c))
        .count();
    Row { text, indent, cells }
}

/// Markdown needs a first row above the rule, so that one may hold cells. A heading's tokens differ.
fn is_markdown_heading(row: &Row<'_>) -> bool {
    let filled = || row.tokens().filter(|token| !token.is_empty());
    is_counting(filled()) || repeats(filled()) == 0 && filled().all(is_word)
}

fn runs(lines: &[Line<'_>]) -> impl Iterator<Item = Range<usize>> {
    let is_like = |upper: &Line<'_>, lower: &Line<'_>| {
        let (upper, lower) = (upper.row.cells.len(), lower.row.cells.len());
        upper > 0 && lower > 0 && upper.abs_diff(lower) <= 1
    };
    let mut start = 0;
    lines.chunk_by(is_like).map(move |run| {
        start += run.len();
        start - run.len()..start
    })
}

fn commonest_punctuation(text: &str) -> Option<char> {
    let mut counts = BTreeMap::new();
    text.chars()
        .filter(char::is_ascii_punctuation)
        .for_each(|mark| *counts.entry(mark).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(mark, _)| mark)
}

/// Whether `mark` stands between a row's cells as a separator would. The marks that often mean an
/// empty cell or a stone must not be doubled, or start or end the row.
fn is_separated_by(row: &Row<'_>, mark: char) -> bool {
    let may_be_blank = !".-_#*@".contains(mark);
    row.cells.len() > 2 && (may_be_blank || row.tokens().all(|token| !token.is_empty()))
}

pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(|line| line.trim_start_matches('\u{feff}')))
}
