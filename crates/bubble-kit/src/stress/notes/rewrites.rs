//! Metamorphic probes: the same cases, written another way that keeps their answers. If a solution
//! is then right on hundreds of them, the rewrite shows what it has misunderstood.

use bubble_core::Pos;

use super::{Note, probe_timeout};
use crate::generate::suite;
use crate::puzzle::{Puzzle, file_of};
use crate::stress::{Runner, Trial, Verdict};

/// A case as text: `H W h w`, and its rows.
struct CaseText {
    header: [usize; 4],
    rows: Vec<String>,
}

/// An edit, and the words for it that follow "the solution is right if".
type Rewrite = (fn(&mut CaseText), &'static str);

const RIGHT_MARGIN: &str = "each board gets an empty column on the right";
/// A search that wraps around is fixed by a margin on either side, so neither side is to blame.
const EITHER_MARGIN: &str = "each board gets an empty column on either side, so it probably steps off one edge and wraps around to the other; check both bounds of a column, since in Python index -1 is the last cell";

const REWRITES: [Rewrite; 13] = [
    (
        |text| text.header[2..].iter_mut().for_each(|index| *index -= 1),
        "h and w count from 0; in the input they count from 1",
    ),
    (|text| text.header[2] -= 1, "h counts from 0; in the input it counts from 1, as w does"),
    (|text| text.header[3] -= 1, "w counts from 0; in the input it counts from 1, as h does"),
    (|text| text.header.swap(2, 3), "h and w change places; h is the row, and w the column"),
    (|text| text.header.swap(0, 1), "H and W change places; H is the rows, and W the columns"),
    (
        |text| text.rows.iter_mut().skip(1).step_by(2).for_each(|row| row.push('E')),
        "even rows are padded to W cells; in the input they have only W-1",
    ),
    (
        |text| text.edit_rows(|row| row.chars().flat_map(|cell| [cell, ' ']).collect()),
        "cells have spaces between them; in the input a row is one word",
    ),
    (
        CaseText::avoid_a_e_and_z,
        "the colours are renamed, with no a, e or z among them; all of a to z are colours, and only a capital E is empty",
    ),
    (CaseText::add_right_margin, RIGHT_MARGIN),
    (CaseText::add_left_margin, "each board gets an empty column on the left"),
    (
        CaseText::add_bottom_margin,
        "each board gets an empty row below; either it mishandles the last row, or a step up from the top row wraps around to the last row, as index -1 does in Python",
    ),
    (
        |text| {
            text.add_left_margin();
            text.add_right_margin();
            text.add_bottom_margin();
        },
        "each board gets an empty margin on both sides and below; check the bounds of each neighbour's row and column, and note that in Python index -1 is the last cell",
    ),
    (CaseText::pad_to_a_square, "each board is padded to a square, so that H equals W"),
];

pub fn note<R: Runner>(runner: &R, failure: &Trial, fresh: &Trial) -> Result<Note, R::Error> {
    // A rewrite may fix one or two wrong answers by chance.
    if fresh.verdict == Verdict::Timeout || fresh.wrong().count() < 3 {
        return Ok(None);
    }
    let cases = [&failure.cases[..], &fresh.cases[..]].concat();
    let timeout = runner.timeout().min(probe_timeout(runner) + fresh.took * 2);
    let passes = |rewrite| {
        let input: String = cases.iter().map(|case| CaseText::rewritten(case, rewrite)).collect();
        Ok(Trial::run_as(runner, &input, cases.clone(), timeout)?.is_ok())
    };
    for (rewrite, condition) in REWRITES {
        if passes(rewrite)? {
            let wraps = condition == RIGHT_MARGIN && passes(CaseText::add_left_margin)?;
            let condition = if wraps { EITHER_MARGIN } else { condition };
            return Ok(Some(format!("the solution is right if {condition}")));
        }
    }
    Ok(None)
}

/// Tries the stray whitespace that judges' files can have. Failing on it earns only a note.
pub fn untidy_input<R: Runner>(runner: &R) -> Result<Vec<String>, R::Error> {
    let sample = suite::sample();
    // Append the cases in reverse, so that the file's last row affects the last answer.
    let cases: Vec<Puzzle> = sample.iter().chain(sample.iter().rev()).cloned().collect();
    if !Trial::run(runner, cases.clone())?.is_ok() {
        return Ok(Vec::new());
    }
    let tidy = file_of(&cases);
    let forms = [
        ("Windows (CRLF) line endings", tidy.replace('\n', "\r\n")),
        ("trailing spaces", tidy.replace('\n', " \n")),
        ("no newline at the end", tidy.trim_end().into()),
    ];
    let mut notes = Vec::new();
    for (form, input) in forms {
        if !Trial::run_as(runner, &input, cases.clone(), runner.timeout())?.is_ok() {
            notes.push(format!("the solution fails on input with {form}"));
        }
    }
    Ok(notes)
}

impl CaseText {
    fn rewritten(case: &Puzzle, rewrite: fn(&mut Self)) -> String {
        let grid = case.grid();
        let Pos { row, col } = case.shot();
        let rows = case.to_string().lines().skip(1).map(String::from).collect();
        let mut text = Self { header: [grid.rows(), grid.cols(), row + 1, col + 1], rows };
        rewrite(&mut text);
        let header = text.header.map(|number| number.to_string()).join(" ");
        format!("{header}\n{}\n", text.rows.join("\n"))
    }

    fn edit_rows(&mut self, edit: impl Fn(&str) -> String) {
        self.rows.iter_mut().for_each(|row| *row = edit(row));
    }

    fn add_right_margin(&mut self) {
        self.header[1] += 1;
        self.edit_rows(|row| format!("{row}E"));
    }

    fn add_left_margin(&mut self) {
        self.header[1] += 1;
        self.header[3] += 1;
        self.edit_rows(|row| format!("E{row}"));
    }

    fn add_bottom_margin(&mut self) {
        self.rows.push("E".repeat(self.header[1] - self.header[0] % 2));
        self.header[0] += 1;
    }

    fn pad_to_a_square(&mut self) {
        (self.header[1]..self.header[0]).for_each(|_| self.add_right_margin());
        (self.header[0]..self.header[1]).for_each(|_| self.add_bottom_margin());
    }

    /// Renames the colours to avoid `a` and `z`, which an off-by-one range misses, and `e`, which
    /// upper-casing turns into an empty cell. Merging colours other than the shot's changes no answer.
    fn avoid_a_e_and_z(&mut self) {
        const LETTERS: &[u8] = b"cdfghijklmnopqrstuvwxy";
        let shot = self.rows[self.header[2] - 1].as_bytes()[self.header[3] - 1];
        let rename = |cell: u8| match cell {
            b'E' => 'E',
            _ if cell == shot => 'b',
            _ => LETTERS[usize::from(cell) % LETTERS.len()].into(),
        };
        self.edit_rows(|row| row.bytes().map(rename).collect());
    }
}
