//! A file's lines under one separator, and the runs of rows among them.

use std::ops::{Range, RangeInclusive};

use super::edges::{Verdict, Vocabulary};
use super::split::Separator;
use crate::read::foreign::Options;

/// A line that is not blank.
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    /// None, if it cannot be a row.
    pub cells: Vec<&'a str>,
}

/// A file's lines, split in one way.
pub struct Sheet<'a> {
    pub separator: Separator,
    pub lines: Vec<Line<'a>>,
    /// Each is a range of `lines`.
    pub runs: Vec<Range<usize>>,
}

impl<'a> Sheet<'a> {
    pub fn new(text: &'a str, separator: Separator, options: &Options) -> Self {
        let is_chosen = |number| options.lines.as_ref().is_none_or(|it| it.contains(&number));
        let is_blank = |text: &str| {
            text.trim().is_empty() && !(separator == Separator::Tab && text.contains('\t'))
        };
        let texts = || numbered_lines(text).filter(|it| is_chosen(it.0) && !is_blank(it.1));
        let cells = separator.split(texts().map(|(_, text)| text));
        let lines = texts().zip(cells).map(|((number, text), cells)| Line { number, text, cells });
        let mut sheet = Self { separator, lines: lines.collect(), runs: Vec::new() };

        let mut start = 0;
        for run in sheet.lines.chunk_by(Line::is_like) {
            let range = start..start + run.len();
            start = range.end;
            if !run[0].cells.is_empty() {
                let run = sheet.trim(range, options);
                sheet.runs.extend(run);
            }
        }
        sheet
    }

    /// The run without its titles and blank rows, unless no grid is left.
    fn trim(&self, mut run: Range<usize>, options: &Options) -> Option<Range<usize>> {
        if options.lines.is_some() {
            return Some(run);
        }
        let mut vocabulary = Vocabulary::of(&self.lines[run.clone()], options);
        for is_top in [true, false] {
            while !run.is_empty() {
                let index = if is_top { run.start } else { run.end - 1 };
                let line = &self.lines[index];
                vocabulary.remove(line);
                let is_other = line.has_no_token()
                    || is_top && self.is_underline(index)
                    || vocabulary.judge(line, is_top, self.separator) == Verdict::Other;
                if !is_other {
                    vocabulary.add(line);
                    break;
                }
                _ = if is_top { run.next() } else { run.next_back() };
            }
        }
        vocabulary.is_grid(&self.lines[run.clone()], self.separator).then_some(run)
    }

    pub fn is_underline(&self, index: usize) -> bool {
        let text = self.lines[index].text.trim();
        index > 0 && ['-', '='].iter().any(|&mark| text.chars().all(|it| it == mark))
    }

    pub fn bytes_in(&self, run: &Range<usize>) -> usize {
        self.lines[run.clone()].iter().map(|line| line.text.trim().len()).sum()
    }

    pub fn longest_run_bytes(&self) -> usize {
        self.runs.iter().map(|run| self.bytes_in(run)).max().unwrap_or(0)
    }
}

impl Line<'_> {
    /// Whether the two could be rows of one grid.
    pub fn is_like(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.cells.len(), other.cells.len());
        ours > 0 && theirs > 0 && ours.abs_diff(theirs) <= 1
    }

    pub fn trailing_blanks(&self) -> usize {
        self.cells.iter().rev().take_while(|cell| cell.is_empty()).count()
    }

    fn has_no_token(&self) -> bool {
        self.trailing_blanks() == self.cells.len()
    }
}

pub fn numbers_of(lines: &[Line<'_>]) -> RangeInclusive<usize> {
    lines[0].number..=lines[lines.len() - 1].number
}

pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}
