//! Recognising another game's grid, in a file whose first case or level has a fault.
//!
//! This only chooses the message. A grid is read by `import`.

use std::collections::BTreeSet;

use super::document::Problem;

/// Only this much of a file is looked at.
const HEAD_BYTES: usize = 16 << 10;
/// A longer word is prose, not the name of a cell.
const LONGEST_CELL: usize = 16;
/// With no separators, a shorter line may be one of the contest's answers.
const FEWEST_JOINED_CELLS: usize = 5;

/// A line that is not blank, split into what would be its cells.
struct Row<'a> {
    text: &'a [u8],
    cells: Vec<&'a [u8]>,
    is_joined: bool,
}

impl<'a> Row<'a> {
    fn new(text: &'a [u8]) -> Self {
        let is_frame = |byte: &u8| byte.is_ascii_whitespace() || b"[](){},;\"'".contains(byte);
        let start = text.iter().position(|byte| !is_frame(byte)).unwrap_or(text.len());
        let end = text.iter().rposition(|byte| !is_frame(byte)).map_or(start, |last| last + 1);
        let cells: Vec<_> = match b",;\t".iter().find(|&mark| text[start..end].contains(mark)) {
            // A blank field is a cell, even at either end.
            Some(mark) => text.split(|byte| byte == mark).map(<[u8]>::trim_ascii).collect(),
            None => {
                text[start..end].split(|&byte| byte == b' ').filter(|w| !w.is_empty()).collect()
            }
        };
        match cells[..] {
            [word] => Self { text, cells: word.chunks(1).collect(), is_joined: true },
            _ => Self { text, cells, is_joined: false },
        }
    }

    /// Whether `next` could be the row below this one.
    fn matches(&self, next: &Self) -> bool {
        let fewest = if self.is_joined { FEWEST_JOINED_CELLS } else { 3 };
        let (upper, lower) = (self.cells.len(), next.cells.len());
        let has_short_cells = |row: &Self| row.cells.iter().all(|cell| cell.len() <= LONGEST_CELL);
        self.is_joined == next.is_joined
            && upper.abs_diff(lower) <= 1
            && upper.max(lower) >= fewest
            && has_short_cells(self)
            && has_short_cells(next)
    }

    /// Whether it is `count` of Frozen Bubble's cells, some of which may be `.` for `-`.
    fn is_level_row(&self, count: usize) -> bool {
        self.cells.len() == count && self.level_cells() == count
    }

    /// Whether it is more like a piece of such a row than like a title.
    fn is_mostly_level_cells(&self) -> bool {
        !self.is_joined && 2 * self.level_cells() > self.cells.len()
    }

    fn level_cells(&self) -> usize {
        self.cells.iter().filter(|cell| matches!(cell, [b'0'..=b'9' | b'-' | b'.'])).count()
    }

    fn is_contest_row(&self) -> bool {
        self.is_joined && self.cells.iter().all(|cell| matches!(cell, [b'a'..=b'z' | b'E']))
    }
}

fn rows_of(text: &[u8]) -> Vec<Row<'_>> {
    let lines = head(text).split(|byte| b"\r\n".contains(byte));
    lines.filter(|line| !line.trim_ascii().is_empty()).map(Row::new).collect()
}

fn head(text: &[u8]) -> &[u8] {
    &text[..text.len().min(HEAD_BYTES)]
}

/// Whether one message that names `import` serves better than the reader's faults would.
/// `is_level_file` says that the reader took it for Frozen Bubble's.
pub fn is_grid(text: &[u8], is_level_file: bool) -> bool {
    let rows = rows_of(text);
    if head(text).contains(&0) || has_contest_header(text, &rows) {
        return false;
    }
    match first_level_row(&rows) {
        Some(first) => !is_level_file || first_dot(&rows[first..]).is_some(),
        None => has_nested_array(head(text)) || has_run_of_rows(&rows),
    }
}

/// Whether an array starts with an array, as in JSON or in source code.
pub fn has_nested_array(text: &[u8]) -> bool {
    let mut openings = text.iter().enumerate().filter(|&(_, &byte)| byte == b'[');
    openings.any(|(index, _)| text[index + 1..].trim_ascii_start().starts_with(b"["))
}

/// Whether the first three to five numbers in a row have a board after them. With a count of cases
/// or a slip of the hand, a header need not be four.
fn has_contest_header(text: &[u8], rows: &[Row<'_>]) -> bool {
    let is_number = |word: &[u8]| word.last().is_some_and(u8::is_ascii_digit);
    let is_numbers = |row: &Row<'_>| !row.is_joined && row.cells.iter().all(|cell| is_number(cell));
    let is_over_one_word = rows.iter().position(is_numbers).is_some_and(|index| {
        rows[index].cells.len() == 4 && rows.get(index + 1).is_some_and(|next| next.is_joined)
    });

    let words = head(text).split(|byte| byte.is_ascii_whitespace() || b",;\"".contains(byte));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let runs: Vec<_> = words.chunk_by(|a, b| is_number(a) == is_number(b)).collect();
    let first_long = runs.iter().position(|run| run.len() >= 3 && is_number(run[0]));
    let is_over_letters = first_long.is_some_and(|index| {
        let next = runs.get(index + 1).map(|run| run[0][0]);
        runs[index].len() <= 5 && next.is_some_and(|first| first.is_ascii_alphabetic())
    });
    is_over_one_word || is_over_letters
}

/// Whether enough lines in a row have about the same number of cells, of only a few kinds.
fn has_run_of_rows(rows: &[Row<'_>]) -> bool {
    rows.chunk_by(Row::matches).any(|run| {
        let cells = || run.iter().flat_map(|row| &row.cells);
        let kinds = cells().collect::<BTreeSet<_>>().len();
        (run.len() >= 4 || run.len() >= 2 && 2 * run.len() >= rows.len())
            && 3 * kinds <= 2 * cells().count()
            && !run.iter().all(Row::is_contest_row)
    })
}

/// The first row of 8 of Frozen Bubble's cells that has a row of 7 below it.
fn first_level_row(rows: &[Row<'_>]) -> Option<usize> {
    rows.windows(2).position(|pair| pair[0].is_level_row(8) && pair[1].is_level_row(7))
}

fn first_dot<'a>(rows: &[Row<'a>]) -> Option<&'a [u8]> {
    let level = rows.iter().take_while(|row| row.is_level_row(8) || row.is_level_row(7));
    level.flat_map(|row| &row.cells).copied().find(|&cell| cell == b".")
}

/// The one message that a grid gets.
pub fn refusal(text: &[u8]) -> Problem<'_> {
    const IMPORT: &str = "`bubble-cli import` makes a pack of it";
    let rows = rows_of(text);
    let level = first_level_row(&rows);
    if let Some(dot) = level.and_then(|first| first_dot(&rows[first..])) {
        let help = format!("write `-` for an empty cell; or else {IMPORT}");
        Problem::fault(dot, "a Frozen Bubble level has no cell `.`", help)
    } else if let Some(row) =
        rows[..level.unwrap_or(0)].iter().find(|row| row.is_mostly_level_cells())
    {
        let cause = "this looks like a Frozen Bubble level whose first rows are damaged";
        let help = "a level's rows hold 8 and 7 cells in turn, each `0` to `7` or `-`";
        Problem::fault(row.text, cause, help)
    } else if let Some(lines @ 2..) = level {
        let cause = format!("there are {lines} lines above what looks like a Frozen Bubble level");
        Problem::fault(rows[0].text, cause, format!("remove them; or else {IMPORT}"))
    } else {
        let help = format!(
            "{IMPORT}; or, if it is a board's text, add a first line like `12x8 alternating`"
        );
        Problem::fault(text.trim_ascii_start(), "this looks like a grid of cells", help)
    }
}

#[cfg(test)]
mod tests {
    use crate::read::Format;

    #[test]
    fn other_games_files_are_grids() {
        let grids = [
            "1,1,2,2\n0,2,0\n",
            "LIMIT 25\n1 1 2 2\n0 2 1 0\n",
            "RD;RD;BL\r\nBL;;RD\r\n",
            "1,1,2\n2, ,1,0\n",
            "r r . g\n b . g\n",
            "RRGGBB\nRGGBB\n......\n",
            "red\tred\tblue\nblue\t\tred\n",
            "1 1 2 2 3 3 4 4 5 5\n1 1 2 2 3 3 4 4 5\n",
            "1,1,2,2,3,3,4,4\n1,1,2,2,3,3,4,4\n",
            "1,1,2,2,3,3,-1,-1\n1,1,2,2,3,3,-1\n",
            "[[1,2,3],[0,1]]",
            "level = [\n  [1, 1, 2],\n  [2, 0],\n]\n",
            r#"{"id":7,"grid":[["red","rock","red"],[null,"red"]]}"#,
            r#"{"version":1,"levels":[[[1,1],[2]]]}"#,
        ];
        for grid in grids {
            assert_eq!(Format::of(grid.as_bytes()), Format::Grid, "{grid}");
        }
    }

    #[test]
    fn a_damaged_contest_file_and_prose_are_not() {
        let files = [
            "3 3 3\naaa\nba\nbba\n",
            "aaaaab\nbaEEa\nbbaaaa\n",
            "2 6 1 1\nAA..BB\nAB.BA\n",
            "2 6 1 1\n112211\n21121\n",
            "3 3 3 3\na a a\nb . \nb b a\n",
            "1\n2 2 9 9\naa\na\n",
            "2 2 9 1 aa a\n2 2 2 1 aa a\n2 2 2 1 aa a\n",
            "1234\n999\n1212\n121\n",
            "The quick brown fox\njumps over one lazy dog\nand then goes home\n",
        ];
        for file in files {
            assert_eq!(Format::of(file.as_bytes()), Format::Contest, "{file}");
        }
    }
}
