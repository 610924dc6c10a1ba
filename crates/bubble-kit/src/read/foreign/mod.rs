//! Finds the grids in another game's file. [`import`](crate::import) turns them into levels, and
//! [`export`](crate::export) writes levels in their place.
//!
//! ```text
//!   lines of cells -- text --+
//!                            +-- Table -- shape -- the field, and a token for each cell
//!   nested arrays --- json --+
//! ```
//!
//! One rule governs this module: **every line or array is part of a grid, or clearly is not.**
//! Anything in between is an error, whose [choices](Diagnostic::choices) are the flags that settle it.

mod forms;
mod json;
mod options;
mod shape;
mod split;
mod table;
mod text;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::Display;

use bubble_core::text::{Reader, Step};
use bubble_core::{Grid, Pos};
pub(super) use forms::unsupported_form;
pub use options::{Options, parse_range};
pub(crate) use shape::is_often_empty;
pub use split::Separator;
use table::normalise;
pub(crate) use table::{Row, Table};

use super::{DETECTION_BYTES, too_long, without_byte_order_mark};
use crate::diagnostic::{Choice, Diagnostic, Source, offset_in};

/// The most bytes in a file of grids.
pub const MAX_GRID_FILE_BYTES: usize = 4 << 20;

/// Stands for a byte that is not UTF-8. It is ASCII's substitute character.
const NOT_UTF8: char = '\x1a';

/// The grids of one file.
#[derive(Default)]
pub(crate) struct GridFile<'a> {
    /// Each table, without any padding, and the field that it makes.
    pub grids: Vec<(Table<'a>, Grid)>,
    /// The number and text of each line that is neither blank nor a row.
    pub skipped: Vec<(usize, &'a str)>,
    pub warnings: Vec<Diagnostic>,
    pub is_json: bool,
    /// The flags that applied to the file.
    pub used_flags: BTreeSet<&'static str>,
}

/// A file's bytes as text of the same length, so that `export` can copy the bytes around a grid. A
/// title in an old encoding does no harm, and a cell in one is refused.
pub(crate) fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
        let chunks = bytes.utf8_chunks();
        chunks
            .flat_map(|it| it.valid().chars().chain(it.invalid().iter().map(|_| NOT_UTF8)))
            .collect()
    })
}

/// Reads the grids of a file.
///
/// # Errors
/// Every question that the file leaves open, or else its first fault.
pub(crate) fn read<'a>(text: &'a str, options: &Options) -> Result<GridFile<'a>, Vec<Diagnostic>> {
    let mut reader = GridReader::new(text, options);
    let result = reader.read();
    match result {
        // After a question the reader goes on with a guess, which may have caused a later fault.
        _ if !reader.questions.is_empty() => Err(reader.questions),
        Err(fault) => Err(vec![fault]),
        Ok(()) => Ok(reader.file),
    }
}

/// Describes a Frozen Bubble file that has no error, so that it can be a template for `export`.
pub(crate) fn read_frozen_bubble(text: &str) -> GridFile<'_> {
    let (mut reader, mut rest, mut file) = (Reader::new(), text.as_bytes(), GridFile::default());
    loop {
        let level = match reader.read(&mut rest, true) {
            Step::Level(level) => level,
            Step::Remark(..) => continue,
            _ => return file,
        };
        let start = level.spot(Pos::new(0, 0)).map_or(0, |spot| offset_in(text, spot.after));
        let written = text[start..offset_in(text, rest)].trim_end();
        let row = |text| {
            let cells = Separator::None.loose_fields(text).into_iter();
            Row {
                text,
                indent: 0,
                cells: cells.filter(|cell| "01234567-".contains(cell.written)).collect(),
            }
        };
        let rows =
            written.split(['\r', '\n']).map(row).filter(|row| !row.cells.is_empty()).collect();
        let table = Table {
            origin: String::new(),
            rows,
            extent: written,
            shot_limit: None,
            members: Vec::new(),
        };
        file.grids.push((table, level.board().grid()));
    }
}

/// Whether a file holds a table, even one with a fault, or a form of level that can be named.
pub(super) fn is_recognised(bytes: &[u8]) -> bool {
    let start = to_text(&bytes[..bytes.len().min(DETECTION_BYTES)]);
    let is_json = json::looks_like_json(&start);
    if is_json && bytes.len() > MAX_GRID_FILE_BYTES {
        return false;
    }
    let (text, options) = (if is_json { to_text(bytes) } else { start }, Options::default());
    if let Some(error) = json::syntax_error(&text).filter(|_| is_json) {
        // JSON that ends early may be the start of a pack.
        return !error.is_eof() && forms::has_array_of_cells(&text);
    }
    !GridReader::new(&text, &options).find_tables().is_ok_and(|tables| tables.is_empty())
}

/// The state of reading one file.
struct GridReader<'a, 'o> {
    text: &'a str,
    source: Source<'a>,
    options: &'o Options,
    questions: Vec<Diagnostic>,
    file: GridFile<'a>,
}

impl<'a, 'o> GridReader<'a, 'o> {
    fn new(text: &'a str, options: &'o Options) -> Self {
        let text = &text[text.len() - without_byte_order_mark(text.as_bytes()).len()..];
        let source = Source::new(text.as_bytes());
        Self { text, source, options, questions: Vec::new(), file: GridFile::default() }
    }

    fn read(&mut self) -> Result<(), Diagnostic> {
        if self.text.len() > MAX_GRID_FILE_BYTES {
            return Err(too_long(&self.source, MAX_GRID_FILE_BYTES));
        }
        let tables = self.find_tables()?;
        if tables.is_empty() {
            return Err(forms::no_grid(&self.source, self.text, self.options));
        }
        self.file.used_flags.extend(["all", "layout"]);
        for mut table in tables {
            let grid = shape::settle(self, &mut table)?;
            self.file.grids.push((table, grid));
        }
        Ok(())
    }

    /// Returns no table if the file has nothing like a level.
    fn find_tables(&mut self) -> Result<Vec<Table<'a>>, Diagnostic> {
        let is_json = json::looks_like_json(self.text);
        self.file.is_json = is_json;
        let is_pointed_at =
            if is_json { self.options.at.is_some() } else { self.options.lines.is_some() };
        let form = if is_pointed_at { None } else { unsupported_form(self.text.as_bytes()) };
        let tables = if form.is_some() && (!is_json || forms::is_tiled_map(self.text)) {
            Vec::new()
        } else if is_json {
            json::tables(self)?
        } else {
            text::tables(self)?
        };
        form.filter(|_| tables.is_empty()).map_or(Ok(tables), Err)
    }

    /// Records that the file is ambiguous at `place`. Reading goes on, to find the other questions.
    fn ask(&mut self, place: &str, cause: impl Display, choices: Vec<Choice>) {
        const MAX_QUESTIONS: usize = 8;
        let cause = cause.to_string();
        if self.questions.len() < MAX_QUESTIONS && self.questions.iter().all(|it| it.cause != cause)
        {
            self.questions.push(self.source.question(place, cause, choices));
        }
    }

    fn warn(&mut self, place: &str, cause: impl Display, help: impl Display) {
        self.file.warnings.push(self.source.warning(place, cause, help));
    }
}
