//! The file that `rate` and `tune` draw their sheet in.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bubble_kit::picture::svg::{RatedLevel, draw_ratings};

use super::{CANNOT_WRITE, Destination, Protected};

pub struct SheetFile {
    file: Destination,
    /// The end of the title, such as " of pack.json".
    subject: String,
}

impl SheetFile {
    /// Opens the file for a sheet about `input`, so that a bad path fails before the search starts.
    pub fn open(path: &Path, input: &Path) -> Result<Self> {
        ensure!(
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")),
            "--output draws an SVG sheet, so the name must end in .svg; to save the table or the JSON, redirect it with >"
        );
        let name = input.file_name().filter(|&name| name != "-");
        let subject = name.map(|name| format!(" of {}", name.display())).unwrap_or_default();
        Ok(Self { file: Destination::open(path, &Protected::input(input))?, subject })
    }

    pub fn write(mut self, title: &str, notes: &str, levels: &[RatedLevel]) -> Result<()> {
        let svg = draw_ratings(&format!("{title}{}", self.subject), notes, levels);
        self.file.write_all(svg.as_bytes()).context(CANNOT_WRITE)?;
        self.file.commit()
    }
}
