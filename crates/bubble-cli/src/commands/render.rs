use std::path::PathBuf;

use anyhow::Result;
use bubble_kit::picture::{self, Scene};

use crate::input;
use crate::options::{RuleFlags, Selection};
use crate::output::PictureOptions;

/// Draw each case or level: the shot, what pops and what drops
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bubble-cli render contest.in --case 2 --output case2.svg")]
pub struct Args {
    /// A contest file, a pack, a board file or a Frozen Bubble file; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Draw only these cases or levels, counted from 1, as in 2 or 1-5,9
    #[arg(long, value_name = "LIST")]
    case: Option<Selection>,

    /// How much of the answer to show
    #[arg(long, default_value = "outcome")]
    show: Show,

    #[command(flatten)]
    pictures: PictureOptions,

    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Show {
    /// The shot, what pops and what drops
    Outcome,
    /// Only the board and the shot
    Board,
    /// The outcome, with each bubble's distance in steps from the shot if it pops, or else from the
    /// top row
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
        input::for_each_level(&self.file, self.case.as_ref(), &self.rules, |entry| {
            let (board, rules) = (entry.level.board(), &entry.level.rules);
            gallery.add(&Scene::of_board(entry.title(), &board, rules, entry.shot, show), "")
        })?;
        gallery.finish()
    }
}
