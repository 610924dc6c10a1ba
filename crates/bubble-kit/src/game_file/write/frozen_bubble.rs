//! Frozen Bubble's level file, which is one more game's form.

use serde_json::json;

use super::{Export, WriteError};
use crate::Level;
use crate::game_file::file_text::file_name;

use crate::game_file::{GameFile, NamedFile, read};

/// The rows of each of the game's own levels.
const ROWS: usize = 10;

/// One Frozen Bubble file with all of `levels`. It takes its name and spacing from `like`, if that is
/// given. It has no room for names or the user's keys.
///
/// # Errors
/// The first level that the game could not play as it is, unless what differs is among the `dropped` rules.
pub fn write_frozen_bubble(
    like: Option<&NamedFile>,
    levels: &[Level],
    dropped: &[String],
) -> Result<Export, WriteError> {
    let mut levels = levels.to_vec();
    for (index, level) in levels.iter_mut().enumerate() {
        misfit(level).map_or(Ok(()), |reason| Err(WriteError::new(reason).about(index, level)))?;
        level.user_keys = Default::default();
    }
    let name = like.map_or("levels", |file| file_name(&file.path));
    let mut game = GameFile::default().patched(&json!({
        "files": "levels", "rows": 12, "width": 8, "layout": "alternating",
        "text": {"separator": " "}, "rules": {"pressure_every": 9},
    }));
    game.tokens = "01234567-".chars().map(|cell| (cell.into(), cell.into())).collect();

    let blank = format!("{}\n  {}\n", ["-"; 8].join("   "), ["-"; 7].join("   ")).repeat(ROWS / 2);
    let is_usable = |file: &&NamedFile| read(&game, std::slice::from_ref(file)).fault().is_none();
    let template = like.filter(is_usable).map_or(blank.into(), |file| file.bytes.clone());
    let export = super::write(&game, &[NamedFile::new(name, template)], &levels, dropped)?;
    Ok(Export { warnings: Vec::new(), ..export })
}

/// Words that can follow "level 3", if the game cannot load the level.
fn misfit(level: &Level) -> Option<&'static str> {
    let grid = level.grid();
    Some(if grid.cols() != 8 || super::describe_layout(grid) != "alternating" {
        "has a field other than Frozen Bubble's, which is 12x8 alternating"
    } else if level.used_rows() > ROWS {
        "has bubbles below row 10"
    } else if level.used_rows() == 0 {
        "has no bubble"
    } else if level.colours().len() > 8 {
        "has more than 8 colours"
    } else if !level.board().floating().is_empty() {
        "has floating bubbles"
    } else {
        return None;
    })
}
