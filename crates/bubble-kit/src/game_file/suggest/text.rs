//! Finds the grids in text: their separator, their columns, and the lines around them.

use serde_json::json;

use super::lines::patterns;
use super::sheet::{LineKind, Sheet, Tokens, best_separator, is_counting};
use super::tokens::is_word;
use super::{Choice, SAVE_AS_JSON, Step, Suggester, flag};
use crate::game_file::file_text::FileText;
use crate::game_file::form::Form;
use crate::game_file::scan::Splitter;
use crate::game_file::scan::text::lines;

/// The most lines that are looked at to find the separator, the columns, or the edge of a grid.
const SAMPLE_LINES: usize = 100;

impl<'a> Suggester<'a> {
    pub(super) fn find_text_grids(&mut self) -> Step {
        if self.game.text.separator.is_none() {
            self.settle_separator()?;
        }
        if self.game.text.columns.is_none() {
            self.settle_columns(&self.sheets()?.1);
        }
        let (splitter, sheets) = self.sheets()?;
        if self.game.text.before.is_none() {
            self.settle_lines(&splitter, &sheets, true)?;
        }
        if self.game.text.after.is_none() {
            self.settle_lines(&splitter, &sheets, false)?;
        }
        Ok(())
    }

    fn is_chosen(&self, line: usize) -> bool {
        self.hints.lines.as_ref().is_none_or(|lines| lines.contains(&line))
    }

    fn settle_separator(&mut self) -> Step {
        let file = &self.texts[0];
        let mut sample =
            lines(&Splitter::new(" ", None, false), &file.text).map_err(|it| file.error(it))?;
        sample.retain(|line| self.is_chosen(line.number));
        let sample = Vec::from_iter(sample.iter().take(SAMPLE_LINES).map(|line| line.text.trim()));
        let separator = best_separator(&sample);
        self.game.text.separator = Some(separator.into());

        // A mark that cuts most lines into pieces of one length may be an unusual separator.
        let cuts = |mark: char, line: &str| {
            let lengths = Vec::from_iter(line.split(mark).map(str::len));
            lengths.len() > 2 && lengths.iter().all(|&it| it > 0 && it == lengths[0])
        };
        let cuts_most =
            |&mark: &char| 2 * sample.iter().filter(|it| cuts(mark, it)).count() > sample.len();
        let mut marks =
            ('!'..='~').filter(|mark| separator.is_empty() && mark.is_ascii_punctuation());
        if let Some(mark) = marks.find(cuts_most).map(String::from) {
            let choices = vec![
                Choice::of_text("it stands between cells", "separator", &mark),
                Choice::of_text("each character is a cell", "separator", ""),
            ];
            let cause = format!("`{mark}` may be a separator or a cell");
            self.ask(file, file.text.rfind(&mark).unwrap_or(0), cause, choices);
        }
        Ok(())
    }

    /// The files' lines. Blank fields at their ends count only if blank fields stand between cells too.
    fn sheets(&self) -> Step<(Splitter, Vec<Sheet<'a>>)> {
        let mut splitter = Form::new(&self.game)?.splitter;
        let split = |splitter: &Splitter| -> Step<Vec<_>> {
            let sheet = |file: &'a FileText<'a>| {
                let lines = lines(splitter, &file.text).map_err(|fault| file.error(fault))?;
                Ok(Sheet::new(file, lines, splitter))
            };
            self.texts.iter().map(sheet).collect()
        };
        let mut sheets = split(&splitter)?;
        if sheets.iter().flat_map(Sheet::rows).any(|(_, row)| row.contains(&"".into())) {
            splitter.has_blank_cells = true;
            sheets = split(&splitter)?;
        }
        Ok((splitter, sheets))
    }

    /// Asks about the columns at each side that are blank, count the rows, or label them, in every file.
    fn settle_columns(&mut self, sheets: &[Sheet<'a>]) {
        let blocks = Vec::from_iter(sheets.iter().map(|sheet| {
            let rows = sheet.rows().filter(|(line, _)| self.is_chosen(line.number)).enumerate();
            let block = rows.take_while(|(index, (line, _))| *index == 0 || !line.follows_gap);
            Vec::from_iter(block.take(SAMPLE_LINES).map(|(_, (_, row))| row))
        }));
        let width = sheets[0].width.min(SAMPLE_LINES);
        let is_margin = |&col: &usize| blocks.iter().all(|rows| is_margin(rows, col));
        let first = (0..width).take_while(is_margin).count();
        // A range with an end would cut the rows of a wider level.
        let is_last =
            |_: &usize| sheets.iter().flat_map(Sheet::rows).all(|(_, row)| row.len() <= width);
        let cut = (first..width).rev().take_while(is_margin).take_while(is_last).count();
        let Some((top, _)) =
            sheets[0].rows().next().filter(|_| first + cut > 0 && first + cut + 1 < width)
        else {
            return;
        };
        let last = if cut == 0 { String::new() } else { (width - cut).to_string() };
        let range = format!("{}-{last}", first + 1);
        // pandas numbers both the rows and the columns.
        if range == "2-" && top.text.starts_with(",0,1,") {
            self.game.text.columns = Some(range);
            return;
        }
        let choices = vec![
            Choice::of_text("only those fields are cells", "columns", &range),
            Choice::of_text("every field is a cell", "columns", "1-"),
        ];
        let cause = "a column at the side is blank, or may number or label the rows";
        self.ask(sheets[0].file, top.start, cause, choices);
    }

    /// Finds the lines on one side of the grids. An unclear line is a row if it is one in another file.
    fn settle_lines(&mut self, splitter: &Splitter, sheets: &[Sheet<'a>], is_above: bool) -> Step {
        let index =
            |sheet: &Sheet<'_>, depth| if is_above { depth } else { sheet.lines.len() - 1 - depth };
        let (mut counts, mut unclear) = (Vec::new(), usize::MAX);
        for sheet in sheets {
            let depths = 0..sheet.lines.len().min(SAMPLE_LINES);
            let kinds = Vec::from_iter(
                depths.map(|depth| self.kind(splitter, sheet, index(sheet, depth), is_above)),
            );
            let is_grid = self.hints.lines.is_some() || sheet.has_repeats();
            let Some(own) = kinds.iter().position(|&it| it != LineKind::Note).filter(|_| is_grid)
            else {
                return Err(sheet.file.error_at(0, "there is no grid in this file", SAVE_AS_JSON));
            };
            let first_row = kinds.iter().position(|&kind| kind == LineKind::Row);
            counts.push(own);
            unclear = unclear.min(first_row.unwrap_or((own + 1).min(kinds.len() - 1)));
        }
        if let Some((sheet, _)) = sheets.iter().zip(&counts).find(|&(_, &count)| count > unclear) {
            let (line, _) = &sheet.lines[index(sheet, unclear)];
            let help =
                "give every file the same lines around its grid, or leave out those that differ";
            return Err(sheet.file.error_at(
                line.start,
                "some files have a row in place of this line",
                help,
            ));
        }
        let notes = counts.into_iter().min().unwrap_or(0);
        let key = if is_above { "before" } else { "after" };
        let choice = |count: usize| {
            let samples = |depth| {
                Vec::from_iter(sheets.iter().flat_map(|it| lines_like(it, index(it, depth))))
            };
            let mut samples = Vec::from_iter((0..count).map(samples));
            if !is_above {
                samples.reverse();
            }
            let lines = patterns(&samples, &self.game.text, self.hints.shot_limit_from.as_deref());
            let flags = Vec::from_iter(lines.iter().map(|line| flag(key, line))).join(" ");
            let meaning = match count - notes {
                0 => "it is a row".into(),
                1 => "it is not a row".into(),
                more => format!("these {more} lines are not rows"),
            };
            Choice::new(
                meaning,
                if count == 0 { flag(key, "") } else { flags },
                json!({"text": {key: lines}}),
            )
        };
        let choices = (notes + 1..=unclear).chain([notes]).map(choice).collect();
        let (line, _) = &sheets[0].lines[index(&sheets[0], notes)];
        self.settle(sheets[0].file, line.start, "this line may or may not be a row", choices);
        Ok(())
    }

    fn kind(
        &self,
        splitter: &Splitter,
        sheet: &Sheet<'_>,
        index: usize,
        is_above: bool,
    ) -> LineKind {
        let (line, _) = &sheet.lines[index];
        let starts_with = |key: &String| line.text.trim_start_matches([' ', '"']).starts_with(key);
        if !self.is_chosen(line.number)
            || self.hints.shot_limit_from.as_ref().is_some_and(starts_with)
        {
            LineKind::Note
        } else if self.hints.lines.is_some() {
            LineKind::Row
        } else {
            sheet.kind(index, is_above, splitter, |token| self.is_declared(token))
        }
    }
}

/// Whether a column is blank, counts the rows under any heading, or has only words that are nowhere else.
fn is_margin(rows: &[&Tokens<'_>], col: usize) -> bool {
    let column = Vec::from_iter(rows.iter().map(|row| row.get(col).map_or("", |token| token)));
    let count = |token: &str| rows.iter().copied().flatten().filter(|it| *it == token).count();
    let is_label = |token: &&str| token.is_empty() || is_word(token) && count(token) == 1;
    let [first, _, ..] = column[..] else { return false };
    is_counting(&column)
        || first.parse::<i64>().is_err() && is_counting(&column[1..])
        || column.iter().all(is_label)
}

/// The line at `index`, and the same line of the file's other levels, which start with the same label.
fn lines_like<'a>(sheet: &Sheet<'a>, index: usize) -> Vec<&'a str> {
    let own = sheet.lines[index].0.text;
    let label = own.split_inclusive([':', '=']).next().filter(|label| label.len() < own.len());
    let others = sheet.lines.iter().map(|(line, _)| line.text);
    [own]
        .into_iter()
        .chain(others.filter(|line| label.is_some_and(|it| line.starts_with(it))))
        .collect()
}
