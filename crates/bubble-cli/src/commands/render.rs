use std::path::PathBuf;

use anyhow::Result;
use bubble_kit::picture::{self, Scene};

use crate::input;
use crate::options::Selection;
use crate::output::PictureOptions;

/// Draw each case: the shot, what pops and what drops
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bubble-cli render contest.in --case 2 --output case2.svg")]
pub struct Args {
    /// A contest file or a Frozen Bubble level file; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Draw only these cases, counted from 1, as in 2 or 1-5,9
    #[arg(long, value_name = "LIST")]
    case: Option<Selection>,

    /// How much to give away
    #[arg(long, default_value = "outcome")]
    show: Show,

    #[command(flatten)]
    pictures: PictureOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Show {
    /// The shot, what pops and what drops
    Outcome,
    /// Only the board and the shot
    Board,
    /// The outcome, and each cell's wave in the two searches
    Search,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let show = match self.show {
            Show::Outcome => picture::Show::Outcome,
            Show::Board => picture::Show::Board,
            Show::Search => picture::Show::Search,
        };
        let mut gallery = self.pictures.open(&self.file)?;
        input::for_each_puzzle(&self.file, self.case.as_ref(), |number, puzzle| {
            gallery.add(&Scene::of_puzzle(number, &puzzle, show), "")
        })?;
        gallery.finish()
    }
}
