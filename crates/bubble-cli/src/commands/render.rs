use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::args::from_one;
use crate::input::{self, Puzzle};
use crate::output;
use crate::picture::{Picture, svg, text};

/// Draw each case: the shot, what pops and what drops
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bubble-cli render contest.in --case 2 --output case2.svg")]
pub struct Args {
    /// A contest file or a Frozen Bubble level file; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Draw only this case, counted from 1
    #[arg(long, value_name = "N", value_parser = from_one::<NonZeroU64>)]
    case: Option<NonZeroU64>,

    /// How much to give away
    #[arg(long, default_value = "outcome")]
    show: Show,

    /// The kind of picture [default: svg if --output ends in .svg, or else text]
    #[arg(long)]
    format: Option<Format>,

    /// Write to this file, which a failed run leaves as it was
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Show {
    /// The shot, what pops and what drops
    Outcome,
    /// Only the board and the shot
    Board,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Svg,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let Some(path) = self.output.as_ref().filter(|&path| path != "-") else {
            return self.draw(self.format, &mut io::stdout(), output::stdout_has_colour());
        };
        let format = match path.extension().map(|ending| ending.to_ascii_lowercase()) {
            _ if self.format.is_some() => self.format,
            Some(ending) if ending == "svg" => Some(Format::Svg),
            Some(ending) if ["png", "jpg", "jpeg", "pdf"].iter().any(|&other| ending == other) => {
                anyhow::bail!(
                    "only text and SVG can be drawn; write a .svg, and convert it with rsvg-convert"
                )
            }
            _ => None,
        };
        output::ensure_apart(&self.file, path)?;
        let has_colour = anstream::ColorChoice::global() == anstream::ColorChoice::Always;
        output::replace(path, |file| self.draw(format, file, has_colour))
    }

    fn draw(&self, format: Option<Format>, out: &mut impl Write, has_colour: bool) -> Result<()> {
        let picture = |puzzle: &Puzzle| match self.show {
            Show::Outcome => Picture::of_outcome(puzzle),
            Show::Board => Picture::of_board(puzzle),
        };
        match format.unwrap_or(Format::Text) {
            Format::Text => {
                let mut gap = "";
                input::for_each_puzzle(&self.file, self.case, |puzzle| {
                    let drawn = std::mem::replace(&mut gap, "\n").to_owned()
                        + &text::draw(&picture(puzzle), has_colour);
                    out.write_all(drawn.as_bytes()).context(output::CANNOT_WRITE)
                })
            }
            Format::Svg => {
                let mut sheet = svg::Sheet::new();
                input::for_each_puzzle(&self.file, self.case, |puzzle| {
                    sheet.add(&picture(puzzle)).context("cannot write a temporary file")
                })?;
                sheet.finish(out).context(output::CANNOT_WRITE)
            }
        }
    }
}
