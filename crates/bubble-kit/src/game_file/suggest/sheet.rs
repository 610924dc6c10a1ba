//! A text file's lines, split into tokens, and whether each is a row.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::repeats;
use super::tokens::{could_be_token, is_word};
use crate::game_file::file_text::FileText;
use crate::game_file::scan::Splitter;
use crate::game_file::scan::text::Line;

/// The separators to try. Where two read the files equally well, the later is meant.
const SEPARATORS: [&str; 6] = ["", " ", "|", "\t", ";", ","];
const DELIMITERS: [char; 4] = ['|', '\t', ';', ','];

pub type Tokens<'a> = Vec<Cow<'a, str>>;

fn tokens<'a>(splitter: &Splitter, line: &'a str) -> Tokens<'a> {
    splitter.cells(line).into_iter().map(|cell| splitter.token(&line[cell])).collect()
}

/// The separator under which the most tokens repeat in `lines`.
pub fn best_separator(lines: &[&str]) -> &'static str {
    let score = |&separator: &&str| {
        let (splitter, mut cells) = (Splitter::new(separator, None, false), Vec::new());
        for line in lines.iter().map(|line| line.trim()) {
            let mut row = tokens(&splitter, line);
            row.retain(|token| !token.is_empty());
            let has_other = line.contains(DELIMITERS) || separator.is_empty() && line.contains(' ');
            if row.len() > 1 && !(splitter.is_spaced() && has_other) {
                cells.extend(row);
            }
        }
        (repeats(&cells), cells.len())
    };
    SEPARATORS.into_iter().max_by_key(score).unwrap_or_default()
}

/// Whether three or more tokens count up, as in `0 1 2`, `A B C` or `row1 row2 row3`.
pub fn is_counting(tokens: &[impl AsRef<str>]) -> bool {
    let value = |token: &str| match *token.to_ascii_lowercase().as_bytes() {
        [letter @ b'a'..=b'z'] => Some((letter - b'a') % 10),
        [.., digit @ b'0'..=b'9'] => Some(digit - b'0'),
        _ => None,
    };
    let is_letter = |token: &dyn AsRef<str>| token.as_ref().ends_with(char::is_alphabetic);
    let values = || tokens.iter().map(|token| value(token.as_ref()));
    let counts_from = |first| values().zip((0..10).cycle().skip(first)).all(|(a, b)| a == Some(b));
    let has_one_kind = tokens.windows(2).all(|pair| is_letter(&pair[0]) == is_letter(&pair[1]));
    tokens.len() > 2 && has_one_kind && (counts_from(0) || counts_from(1))
}

#[derive(Clone, Copy, PartialEq)]
pub enum LineKind {
    Row,
    Note,
    Unclear,
}

pub struct Sheet<'a> {
    pub file: &'a FileText<'a>,
    pub lines: Vec<(Line<'a>, Tokens<'a>)>,
    /// The number of fields in a row, give or take one, or 0 if no line could be a row.
    pub width: usize,
    has_space_cells: bool,
    /// How often each token occurs in the lines that have the size of a row.
    counts: BTreeMap<Cow<'a, str>, usize>,
}

impl<'a> Sheet<'a> {
    pub fn new(file: &'a FileText<'a>, lines: Vec<Line<'a>>, splitter: &Splitter) -> Self {
        let lines = lines.into_iter().filter(|line| !splitter.is_blank(line.text));
        let lines = lines.map(|line| (line, tokens(splitter, line.text))).collect();
        let has_space_cells = splitter.has_blank_cells;
        let mut sheet = Self { file, lines, width: 0, has_space_cells, counts: BTreeMap::new() };
        let mut by_length = BTreeMap::<usize, Vec<_>>::new();
        for (_, row) in sheet.lines.iter().filter(|(_, row)| sheet.has_only_cells(row)) {
            by_length.entry(row.len()).or_default().extend(row);
        }
        let score =
            |&width: &usize| repeats(by_length.range(width - 1..=width).flat_map(|it| it.1));
        sheet.width = by_length.range(2..).map(|(&width, _)| width).max_by_key(score).unwrap_or(0);

        // The word that starts each level's heading repeats too, but stands nowhere else.
        let inner = BTreeSet::from_iter(sheet.rows().flat_map(|(_, row)| row.iter().skip(1)));
        let mut counts = BTreeMap::new();
        for token in
            sheet.rows().flat_map(|(_, row)| row).filter(|it| !is_word(it) || inner.contains(it))
        {
            *counts.entry(token.clone()).or_default() += 1;
        }
        Self { counts, ..sheet }
    }

    fn has_only_cells(&self, row: &Tokens<'_>) -> bool {
        row.iter().all(|token| could_be_token(token) && (token != " " || self.has_space_cells))
    }

    fn is_row_sized(&self, row: &Tokens<'_>) -> bool {
        row.len().abs_diff(self.width) <= 1 && self.has_only_cells(row)
    }

    /// The lines that have the size of a row.
    pub fn rows(&self) -> impl Iterator<Item = &(Line<'a>, Tokens<'a>)> {
        self.lines.iter().filter(|(_, row)| self.is_row_sized(row))
    }

    pub fn has_repeats(&self) -> bool {
        self.counts.values().any(|&count| count > 1)
    }

    /// What the line at `index` is, if it stands above the rows or below them.
    pub fn kind(
        &self,
        index: usize,
        is_above: bool,
        splitter: &Splitter,
        is_declared: impl Fn(&str) -> bool,
    ) -> LineKind {
        let (line, row) = &self.lines[index];
        let is_rule = |(line, _): &(Line<'_>, _)| {
            line.text.contains("-|") && line.text.chars().all(|c| "|-: ".contains(c))
        };
        let is_heading = is_above && is_counting(row);
        // A Markdown table has a rule under its heading, and pandas leaves its heading's corner blank.
        let is_markdown = is_above && self.lines[index..].iter().take(2).any(is_rule);
        let has_label = line
            .text
            .split_once(':')
            .is_some_and(|(label, _)| is_word(label) && label.chars().all(char::is_alphabetic));
        if is_markdown
            || has_label && !self.has_only_cells(row)
            || is_heading && line.text.starts_with(',')
        {
            return LineKind::Note;
        }
        // A row with a mistyped separator still has the grid's tokens.
        let words = line.text.split(|c: char| c.is_whitespace() || DELIMITERS.contains(&c));
        let plain =
            Splitter::new(if splitter.separator.is_empty() { "" } else { " " }, None, false);
        let loose: Tokens<'_> = words.flat_map(|word| tokens(&plain, word)).collect();
        let is_sized = self.is_row_sized(row);
        let cells =
            Vec::from_iter(if is_sized { row } else { &loose }.iter().filter(|it| !it.is_empty()));
        // A level may use a colour only once, so a digit among digits or a letter among letters is no surprise.
        // With no separator, though, any title is made of letters.
        let is_digit = |token: &str| token.parse().is_ok_and(|it: i8| it < 10);
        let is_letter = |token: &str| {
            token.len() == 1
                && !splitter.separator.is_empty()
                && token.starts_with(char::is_alphabetic)
        };
        let repeated =
            || self.counts.iter().filter(|&(_, &count)| count > 1).map(|(token, _)| token);
        let (has_digits, has_letters) =
            (repeated().any(|it| is_digit(it)), repeated().any(|it| is_letter(it)));
        let is_known = |token: &str| {
            let is_alike = has_digits && is_digit(token) || has_letters && is_letter(token);
            is_sized && is_alike
                || is_declared(token)
                || self.counts.get(token) >= Some(&(1 + usize::from(is_sized)))
        };
        let unknown = cells.iter().filter(|token| !is_known(token)).count();
        match (is_sized, is_above) {
            (true, true) if unknown == 0 && !is_heading => LineKind::Row,
            (_, false) if 2 * unknown < cells.len().max(1) => LineKind::Row,
            _ if line.text.trim().contains("  ") && row.len().abs_diff(self.width) <= 1 => {
                LineKind::Unclear
            }
            (false, _) if 2 * unknown + usize::from(is_above) > cells.len() => LineKind::Note,
            _ => LineKind::Unclear,
        }
    }
}
