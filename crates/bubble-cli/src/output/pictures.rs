//! Scenes, as text or as one SVG file.

use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bubble_kit::picture::svg::Sheet;
use bubble_kit::picture::{Scene, text};
use tempfile::SpooledTempFile;

use super::{CANNOT_WRITE, Destination, Protected};
use crate::report::{self, Exit};

/// The endings of pictures, documents and archives, whose programs could not open our text.
const OTHER_FORMATS: &str = "ai apng avif bmp doc docx emf eps gif gz heic heif htm html ico jfif jp2 jpeg jpg jxl mp4 odg odp odt pbm pdf pgm png pnm ppm ppt pptx ps psd qoi svgz tga tif tiff webm webp wmf xcf xlsx xpm zip";

#[derive(clap::Args)]
pub struct PictureOptions {
    /// The kind of picture [default: svg if --output ends in .svg, or else text]
    #[arg(long)]
    format: Option<PictureFormat>,

    /// Write to this file, which a failed run leaves as it was
    #[arg(long, short, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PictureFormat {
    Text,
    Svg,
}

impl PictureOptions {
    /// A gallery for pictures of what is in the file `input`.
    pub fn open(&self, input: &Path) -> Result<Gallery> {
        let ending = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match (self.format, ending.to_str()) {
            (Some(format), _) => format,
            (None, Some("svg")) => PictureFormat::Svg,
            (None, Some(ending)) if OTHER_FORMATS.split(' ').any(|other| other == ending) => bail!(
                "cannot write .{ending}: only text and SVG can be drawn; write a .svg, and convert it, to PNG or PDF with rsvg-convert"
            ),
            (None, _) => PictureFormat::Text,
        };
        let out = Destination::open(&self.output, &Protected::input(input))?;
        let has_colour = match out {
            Destination::Stdout => super::stdout_has_colour(),
            _ => anstream::ColorChoice::global() == anstream::ColorChoice::Always,
        };
        let medium = match format {
            PictureFormat::Text => Medium::Text { has_colour },
            PictureFormat::Svg => {
                Medium::Svg { sheet: Sheet::default(), cards: tempfile::spooled_tempfile(8 << 20) }
            }
        };
        Ok(Gallery { out, medium, is_empty: true })
    }
}

/// The pictures of one run.
pub struct Gallery {
    out: Destination,
    medium: Medium,
    is_empty: bool,
}

enum Medium {
    Text {
        has_colour: bool,
    },
    /// The cards wait in a temporary file, each ending in a NUL, until the layout is known.
    Svg {
        sheet: Sheet,
        cards: SpooledTempFile,
    },
}

impl Gallery {
    /// Draws `scene`. Only text has the `footnote` below it.
    pub fn add(&mut self, scene: &Scene, footnote: &str) -> Result<()> {
        let gap = if std::mem::take(&mut self.is_empty) { "" } else { "\n" };
        match &mut self.medium {
            Medium::Text { has_colour } => {
                let drawn = format!("{gap}{}{footnote}", text::draw(scene, *has_colour));
                self.out.write_all(drawn.as_bytes()).context(CANNOT_WRITE)
            }
            Medium::Svg { sheet, cards } => cards
                .write_all((sheet.add(scene) + "\0").as_bytes())
                .context("cannot write a temporary file"),
        }
    }

    pub fn finish(mut self) -> Result<()> {
        if let (true, Destination::File { path, .. }) = (self.is_empty, &self.out) {
            report::error(format_args!(
                "there is nothing to show, so {} was not written",
                path.display()
            ));
            bail!(Exit::BadInput);
        }
        if let Medium::Svg { sheet, mut cards } = self.medium {
            let mut write = || {
                cards.rewind()?;
                let cards = BufReader::new(&mut cards).split(0);
                let cards = cards.map(|card| String::from_utf8(card?).map_err(io::Error::other));
                sheet.assemble(cards).try_for_each(|piece| self.out.write_all(piece?.as_bytes()))
            };
            write().context(CANNOT_WRITE)?;
        }
        self.out.commit()
    }
}
