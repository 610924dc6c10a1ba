//! Which of a sheet's runs are grids, and whether their edges are sure.

use std::ops::{Range, RangeInclusive};

use super::edges::{Verdict, Vocabulary};
use super::sheet::{Line, Sheet, numbers_of};
use crate::read::foreign::shape::LENGTHS_HELP;
use crate::read::foreign::table::Source;
use crate::read::foreign::{Options, Refusal};
use crate::wording::excerpt;

impl Sheet<'_> {
    /// The lines that the user chose, all of which must be rows.
    pub fn chosen_grid(
        &self,
        chosen: &RangeInclusive<usize>,
        source: Source<'_>,
    ) -> Result<Range<usize>, Refusal> {
        match self.lines.iter().find(|line| line.cells.is_empty()) {
            None => Ok(0..self.lines.len()),
            Some(line) => {
                let cause = format!("this is not a row {}", self.separator.description());
                let help =
                    format!("`--lines` makes it part of the grid from line {}", chosen.start());
                Err(source.fault(line.text, cause, help))
            }
        }
    }

    /// The longest run, and each other that is not a mere note, cut where blank lines part it.
    pub fn grids(
        &self,
        source: Source<'_>,
        options: &Options,
    ) -> Result<Vec<Range<usize>>, Refusal> {
        let longest =
            self.runs.iter().max_by_key(|run| self.bytes_in(run)).cloned().unwrap_or_default();
        let vocabulary = Vocabulary::of(&self.lines[longest.clone()], options);
        let width = self.lines[longest.start].cells.len();
        let mut grids = Vec::new();
        for run in &self.runs {
            let lines = &self.lines[run.clone()];
            let is_as_wide = lines[0].cells.len().abs_diff(width) <= 1;
            let is_known = vocabulary.covers(lines);
            let is_block = lines.len() > 1 && lines[0].cells.len() > 2;
            if *run == longest || is_block && (is_as_wide || is_known) || is_as_wide && is_known {
                self.check_edges(run, source, options)?;
                grids.extend(self.cut_at_gaps(run));
            }
        }
        Ok(grids)
    }

    /// Refuses a run whose first or last line, or a line next to it, may or may not be a row.
    fn check_edges(
        &self,
        run: &Range<usize>,
        source: Source<'_>,
        options: &Options,
    ) -> Result<(), Refusal> {
        let lines = &self.lines[run.clone()];
        let mut vocabulary = Vocabulary::of(lines, options);
        let (first, last) = numbers_of(lines).into_inner();
        let spacing = lines.get(1).map_or(1, |second| second.number - first);
        let above = run.start.checked_sub(1).filter(|&index| !self.is_underline(index));
        let edges = [(true, &lines[0], above), (false, &lines[lines.len() - 1], Some(run.end))];
        for (is_top, edge, next) in edges {
            if let Some(next) = next.and_then(|index| self.lines.get(index))
                && next.number.abs_diff(edge.number) <= spacing
                && !next.is_like(edge)
                && let Some((cause, cure)) = self.slip(next, is_top, edge.cells.len(), &vocabulary)
            {
                let help = format!("{cure}; if it is no row, pass `--lines {first}-{last}`");
                return Err(source.fault(next.text, cause, help));
            }
            vocabulary.remove(edge);
            if vocabulary.judge(edge, is_top, self.separator) == Verdict::Doubtful {
                let without = if is_top { first + 1..=last } else { first..=last - 1 };
                let help = format!(
                    "`--lines {}-{}` leaves it out, and `--lines {first}-{last}` reads it as a row",
                    without.start(),
                    without.end()
                );
                return Err(source.fault(
                    edge.text,
                    "this line may be a row, or a heading or note",
                    help,
                ));
            }
            vocabulary.add(edge);
        }
        Ok(())
    }

    /// The cause and the cure, if `line` looks like a row that went wrong.
    fn slip(
        &self,
        line: &Line<'_>,
        is_above: bool,
        width: usize,
        vocabulary: &Vocabulary<'_, '_>,
    ) -> Option<(String, &'static str)> {
        if let Some(field) = vocabulary.bad_field(line.text, width, self.separator) {
            let cause = format!("`{}` cannot be a cell", excerpt(field));
            return Some((cause, "a cell is a number, a character or a short name"));
        }
        let cause = match line.cells.len() {
            0 => format!("this looks like a row, but not one {}", self.separator.description()),
            cells => format!("this row has {cells} cells, but the one next to it has {width}"),
        };
        let is_row = vocabulary.resembles_row(line.text, is_above, width, self.separator);
        is_row.then_some((cause, LENGTHS_HELP))
    }

    /// Rows that are evenly spaced belong together: Python's `csv` can write a blank line after each.
    fn cut_at_gaps(&self, run: &Range<usize>) -> Vec<Range<usize>> {
        let lines = &self.lines[run.clone()];
        let spacing = lines.windows(2).map(|pair| pair[1].number - pair[0].number).min();
        let mut start = run.start;
        let pieces = lines.chunk_by(|upper, lower| Some(lower.number - upper.number) == spacing);
        let ranges = pieces.map(|piece| {
            start += piece.len();
            start - piece.len()..start
        });
        ranges.collect()
    }
}
