//! Gathers other games' grids, and any file that [`read`] knows, into one pack.
//!
//! The importer never guesses. What a file cannot settle comes back as an error whose
//! [choices](Diagnostic::choices) can be applied to the [`Options`].
//!
//! ```
//! use bubble_kit::import::{Importer, Options};
//!
//! let (file, mut options) = (b"1,1,2,2\n0,2,0\n", Options::default());
//! let questions = Importer::new(options.clone()).add(None, file).unwrap_err();
//! assert_eq!(questions[0].cause, "`0` may be a colour or an empty cell");
//!
//! options.set("empty", "0").unwrap();
//! let mut importer = Importer::new(options);
//! importer.add(Some("First"), file).unwrap();
//! assert_eq!(importer.finish().pack.levels[0].to_string(), "12x4 alternating\n1 1 2 2\n . 2 .");
//! ```

mod grid;
mod join;
mod palette;
mod unused_flags;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use bubble_core::{ColourSet, Grid};
pub(crate) use grid::key_in_pack;
pub use join::{Imported, ImportedFile, import};
use palette::Palette;

use crate::diagnostic::{Diagnostic, Source};
use crate::level::{UserKeys, colour};
pub use crate::read::foreign::{Options, Separator, parse_range};
use crate::read::{self, Format, LevelFile, foreign};
use crate::wording::{counted, excerpt};
use crate::{Level, Pack};

/// The result of importing some files.
#[derive(Debug, Default)]
pub struct Import {
    /// The levels of all the files, in order.
    pub pack: Pack,
    /// One report for each file.
    pub reports: Vec<ImportReport>,
    /// The tokens of all the grids, and then those that only a flag names.
    pub tokens: Vec<Token>,
    /// The flags that applied to no file, and so are probably mistakes.
    pub unused_flags: Vec<String>,
}

/// How one file was read.
#[derive(Clone, Debug)]
pub struct ImportReport {
    /// What the file was read as.
    pub format: Format,
    /// The indices of the file's levels in the pack.
    pub levels: Range<usize>,
    /// One report for each level, if the file is [foreign](Format::Foreign).
    pub grids: Vec<GridReport>,
    /// The number and a clean excerpt of each line that is neither blank nor part of a grid.
    pub skipped: Vec<(usize, String)>,
    /// The warnings and notes.
    pub diagnostics: Vec<Diagnostic>,
}

/// How one grid was read.
#[derive(Clone, Debug)]
pub struct GridReport {
    /// Where the grid is, such as "lines 2-9, with commas between cells".
    pub origin: String,
    /// Each kind of cell, in order of appearance.
    pub tokens: Vec<Token>,
}

/// One kind of cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// The file's own text, which has not been cleaned. A blank field is `""`.
    pub text: String,
    /// `None` for an empty cell.
    pub colour: Option<u8>,
    /// How many cells hold the token.
    pub count: usize,
}

/// Imports files one at a time. A token has the same colour in all of them.
#[derive(Debug)]
pub struct Importer {
    options: Options,
    /// Until [`finish`](Self::finish), a grid's colours are indices into its report's tokens.
    import: Import,
    used_flags: BTreeSet<&'static str>,
}

impl Importer {
    /// An importer with no level yet.
    pub fn new(options: Options) -> Self {
        Self {
            options: options.normalised(),
            import: Import::default(),
            used_flags: BTreeSet::new(),
        }
    }

    /// Adds the levels of a file. Those with no name get `name`, numbered if there are several.
    ///
    /// # Errors
    /// Every question that the file leaves open, or else its first fault. No level is added then.
    pub fn add(&mut self, name: Option<&str>, bytes: &[u8]) -> Result<(), Vec<Diagnostic>> {
        let first = self.import.pack.levels.len();
        let mut report = ImportReport {
            format: Format::Foreign,
            levels: first..first,
            grids: Vec::new(),
            skipped: Vec::new(),
            diagnostics: Vec::new(),
        };
        let mut levels = match self.read_own_format(bytes) {
            Some(file) => {
                self.take_levels(file, bytes, &mut report).map_err(|fault| vec![fault])?
            }
            None => self.read_grids(bytes, &mut report)?,
        };
        let is_only = levels.len() == 1;
        for (level, number) in levels.iter_mut().zip(1..).filter(|(level, _)| level.name.is_none())
        {
            level.name =
                name.map(|name| if is_only { name.into() } else { format!("{name} {number}") });
        }
        report.levels.end += levels.len();
        self.import.pack.levels.extend(levels);
        self.import.reports.push(report);
        Ok(())
    }

    /// Gives each token its colour, which can be done only once all the tokens are known.
    pub fn finish(mut self) -> Import {
        let Import { pack, reports, tokens, .. } = &mut self.import;
        let mut indices = BTreeMap::new();
        let named = self.options.rule_tokens.iter().flat_map(|(_, tokens)| tokens);
        let named = named.map(|text| Token { text: text.clone(), colour: Some(0), count: 0 });
        for token in
            reports.iter().flat_map(|it| &it.grids).flat_map(|it| it.tokens.clone()).chain(named)
        {
            let index = *indices.entry(token.text.clone()).or_insert(tokens.len());
            match tokens.get_mut(index) {
                Some(earlier) => earlier.count += token.count,
                None => tokens.push(token),
            }
        }
        let shared = Palette::new(tokens, &self.options);
        for report in reports {
            for (grid, level) in
                report.grids.iter_mut().zip(&mut pack.levels[report.levels.clone()])
            {
                // With more tokens than there are bytes, each level needs colours of its own.
                let own = (!shared.is_complete).then(|| Palette::new(&grid.tokens, &self.options));
                own.as_ref().unwrap_or(&shared).paint(level, &mut grid.tokens, &self.options);
            }
        }
        tokens.iter_mut().for_each(|token| token.colour = shared.get(&token.text));
        self.import.unused_flags = self.unused_flags();
        self.import
    }

    /// Reads a file of one of our own formats. Returns `None` if the file is to be read as grids.
    fn read_own_format(&self, bytes: &[u8]) -> Option<LevelFile> {
        let Options { lines, columns, separator, at, empty, .. } = &self.options;
        let has_text_flags = lines.is_some() || columns.is_some() || separator.is_some();
        let file = read::read_all(bytes);
        let is_grid = match file.format {
            Format::Foreign | Format::Unknown => true,
            Format::Game => false,
            Format::FrozenBubble => has_text_flags || !empty.is_empty(),
            Format::Contest => {
                file.pack.levels.is_empty() && (has_text_flags || file.fault().is_none())
            }
            Format::Boards => file.pack.levels.is_empty() && has_text_flags,
            Format::Pack => file.fault().is_some() && (at.is_some() || !read::is_pack(bytes)),
        };
        (!is_grid).then_some(file)
    }

    fn read_grids(
        &mut self,
        bytes: &[u8],
        report: &mut ImportReport,
    ) -> Result<Vec<Level>, Vec<Diagnostic>> {
        let text = foreign::to_text(bytes);
        let file = foreign::read(&text, &self.options)?;
        let source = Source::new(read::without_byte_order_mark(text.as_bytes()));
        report.skipped =
            file.skipped.iter().map(|&(number, line)| (number, excerpt(line.trim()))).collect();
        report.diagnostics = file.warnings;
        self.used_flags.extend(file.used_flags);
        let mut levels = Vec::new();
        for (table, field) in file.grids {
            let (level, tokens) = grid::to_level(&table, field, &self.options);
            report.diagnostics.extend(grid::warnings(
                &source,
                &table,
                &level,
                &tokens,
                &self.options,
            ));
            self.used_flags.extend(table.shot_limit.map(|_| "shot-limit-from"));
            report.grids.push(GridReport { origin: table.origin, tokens });
            levels.push(level);
        }
        Ok(levels)
    }

    fn take_levels(
        &mut self,
        file: LevelFile,
        bytes: &[u8],
        report: &mut ImportReport,
    ) -> Result<Vec<Level>, Diagnostic> {
        if let Some(fault) = file.fault() {
            let may_be_grid = file.format.is_streamed()
                && (file.pack.levels.is_empty() || file.format == Format::FrozenBubble);
            let hint = if may_be_grid {
                "; if the file is another game's grid, name its rows with `--lines`"
            } else {
                ""
            };
            return Err(fault
                .clone()
                .with_help(fault.help.as_deref().unwrap_or("correct it").to_owned() + hint));
        }
        let (source, Pack { mut levels, user_keys }) = (Source::new(bytes), file.pack);
        for (level, number) in levels.iter_mut().zip(1..) {
            for (rule, tokens) in &self.options.rule_tokens {
                let colours: ColourSet =
                    tokens.iter().filter_map(|token| colour::parse(token)).collect();
                if let Some(set) =
                    rule.colours_mut(&mut level.rules).filter(|_| !colours.is_empty())
                {
                    *set = colours;
                }
            }
            if let Some(rows) = self.options.rows {
                *level = with_height(level, rows).ok_or_else(|| {
                    let cause = format!("level {number} does not fit in {}", counted(rows, "row"));
                    source.error(
                        bytes,
                        cause,
                        format!("it needs `--rows {}` or more", level.used_rows()),
                    )
                })?;
            }
        }
        (report.format, report.diagnostics) = (file.format, file.diagnostics);
        report.diagnostics.extend(self.keep_keys(user_keys).iter().map(|key| {
            let cause = format!(
                "this pack's `{}` is left out, because an earlier pack has that key",
                excerpt(key)
            );
            source.warning(bytes, cause, "rename one of the two to keep both")
        }));
        Ok(levels)
    }

    /// Adds a pack's own keys to the result, and returns those that an earlier pack gave another value.
    fn keep_keys(&mut self, keys: UserKeys) -> Vec<String> {
        let kept = &mut self.import.pack.user_keys.0;
        let earlier: BTreeMap<_, _> = kept.iter().cloned().collect();
        let (new, old): (Vec<_>, Vec<_>) =
            keys.0.into_iter().partition(|(key, _)| !earlier.contains_key(key));
        kept.extend(new);
        old.into_iter().filter(|(key, value)| earlier[key] != *value).map(|(key, _)| key).collect()
    }
}

/// Returns `None` if a bubble would be lost, or no field is that high.
fn with_height(level: &Level, rows: usize) -> Option<Level> {
    let old = level.grid();
    let grid =
        Grid::new(rows, old.cols(), old.layout()).ok().filter(|_| rows >= level.used_rows())?;
    level
        .with_board(if old.is_indented(0) { grid.flipped() } else { grid }, |pos| level.get(pos))
        .ok()
}
