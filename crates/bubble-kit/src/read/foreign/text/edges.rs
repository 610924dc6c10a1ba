//! Where a grid starts and ends. A title can be as long as a row, and a row with a slip can be as
//! short as a title, so a line is judged by whether its tokens are the grid's own.

use std::collections::{BTreeMap, BTreeSet};

use super::sheet::Line;
use super::split::{Separator, is_cell, is_word};
use crate::read::foreign::Options;
use crate::read::foreign::table::{is_empty, is_integer, normalise};

/// How often each token that is not an empty cell occurs in some lines.
pub struct Vocabulary<'a, 'o> {
    counts: BTreeMap<&'a str, usize>,
    cells: usize,
    words: usize,
    options: &'o Options,
}

/// What a line at one end of a run of rows is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Row,
    Other,
    Doubtful,
}

impl<'a, 'o> Vocabulary<'a, 'o> {
    pub fn of(lines: &[Line<'a>], options: &'o Options) -> Self {
        let mut vocabulary = Self { counts: BTreeMap::new(), cells: 0, words: 0, options };
        lines.iter().for_each(|line| vocabulary.add(line));
        vocabulary
    }

    fn bubbles(&self, line: &Line<'a>) -> Vec<&'a str> {
        line.cells.iter().copied().filter(|cell| !is_empty(cell, self.options)).collect()
    }

    pub fn add(&mut self, line: &Line<'a>) {
        for cell in self.bubbles(line) {
            *self.counts.entry(cell).or_default() += 1;
            self.cells += 1;
            self.words += usize::from(is_word(cell));
        }
    }

    pub fn remove(&mut self, line: &Line<'a>) {
        for cell in self.bubbles(line) {
            match self.counts.get_mut(cell) {
                Some(count @ 2..) => *count -= 1,
                _ => _ = self.counts.remove(cell),
            }
            self.cells -= 1;
            self.words -= usize::from(is_word(cell));
        }
    }

    fn knows(&self, token: &str) -> bool {
        self.counts.contains_key(token)
            || is_empty(token, self.options)
            || self.options.stones.iter().any(|stone| stone == token)
    }

    /// Whether these lines are a grid rather than prose, which seldom repeats itself.
    pub fn is_grid(&self, lines: &[Line<'a>], separator: Separator) -> bool {
        let cells: usize = lines.iter().map(|line| line.cells.len()).sum();
        let has_repeats = 3 * self.counts.len() <= 2 * cells;
        match (separator, lines.len()) {
            _ if cells == lines.len() => false,
            (Separator::Nothing, 1) => cells >= 4 && 2 * self.counts.len() <= cells,
            (Separator::Nothing, _) => has_repeats || self.counts.keys().all(|it| is_integer(it)),
            (Separator::Spaces, _) | (_, 1) => has_repeats || self.words == 0,
            _ => true,
        }
    }

    /// Judges a line that is as long as a row, against the run's other lines.
    pub fn judge(&self, line: &Line<'a>, is_top: bool, separator: Separator) -> Verdict {
        if self.cells == 0 {
            return Verdict::Row;
        }
        let tokens = self.bubbles(line);
        let new: BTreeSet<_> = tokens.iter().filter(|token| !self.knows(token)).collect();
        let has_repeats = tokens.iter().collect::<BTreeSet<_>>().len() < tokens.len();

        // As in `LIMIT 25` or `# level 1`.
        let first = tokens.iter().find(|token| !["#", "//"].contains(token));
        let is_label = first.is_some_and(|first| is_word(first) && !self.knows(first))
            && !has_repeats
            && 2 * new.len() >= tokens.len();
        let is_grid_of_names = 2 * self.words > self.cells;
        if is_label && !is_grid_of_names {
            let words = tokens.iter().filter(|token| is_word(token)).count();
            let is_foreign = new.len() == tokens.len() || is_top && 2 * words >= tokens.len();
            let is_outweighed = self.cells >= tokens.len();
            return if is_foreign && is_outweighed { Verdict::Other } else { Verdict::Doubtful };
        }

        // As in `Cave,,,` above names: a spreadsheet's title, or a row of one bubble.
        let is_padded_title =
            is_label && is_top && line.cells.iter().skip(2).all(|it| it.is_empty());
        // As in `A,B,C,D`, beside rows that repeat a few other tokens.
        let is_heading = new.len() >= 3
            && (!has_repeats || separator == Separator::Nothing)
            && self.cells > line.cells.len()
            && self.cells >= 2 * self.counts.len();
        if is_padded_title || is_heading { Verdict::Doubtful } else { Verdict::Row }
    }

    /// Whether a line next to a grid of `width` columns looks like one of its rows, gone wrong.
    pub fn resembles_row(
        &self,
        text: &str,
        is_above: bool,
        width: usize,
        separator: Separator,
    ) -> bool {
        let tokens = separator.split_loosely(text);
        let known = tokens.iter().filter(|token| self.knows(token)).count();
        // A few numbers above a grid are its size or its limit. With no separators, so are a few below.
        let fewest = match (is_above, separator) {
            // Some games write an empty cell as a space.
            (_, Separator::Nothing) if text.trim().contains(' ') && text.len() + 1 >= width => 2,
            (true, _) => 3.max(width / 2 + 1),
            (false, Separator::Nothing) => 3,
            (false, _) => 2,
        };
        tokens.len() >= fewest && self.knows(tokens[0]) && 2 * known > tokens.len()
    }

    /// The field that keeps a line from being a row, if it has a row's length and mostly these tokens.
    pub fn bad_field<'t>(
        &self,
        text: &'t str,
        width: usize,
        separator: Separator,
    ) -> Option<&'t str> {
        let fields: Vec<_> =
            text.split(char::from(separator.delimiter()?)).map(normalise).collect();
        let filled = || fields.iter().filter(|field| !field.is_empty());
        let is_row = fields.len().abs_diff(width) <= 1
            && 2 * filled().filter(|field| self.knows(field)).count() > filled().count();
        fields.iter().copied().find(|field| !is_cell(field)).filter(|_| is_row)
    }

    /// Whether most cells of `lines` are of these tokens.
    pub fn covers(&self, lines: &[Line<'a>]) -> bool {
        let cells = || lines.iter().flat_map(|line| &line.cells);
        2 * cells().filter(|cell| self.knows(cell)).count() > cells().count()
    }
}
