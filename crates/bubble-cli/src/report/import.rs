//! How `init` and `import` read a game's files.

use bubble_core::{Role, Rules};
use bubble_kit::Level;
use bubble_kit::game_file::GameFile;
use bubble_kit::level::colour;
use bubble_kit::wording::{clean, counted, excerpt};

/// A file's one level, or the number of its levels.
pub fn describe_levels(name: &str, levels: &[Level]) -> String {
    let [level] = levels else {
        return format!("{}: {}", clean(name), counted(levels.len(), "level"));
    };
    let board = level.to_string();
    let limit = level.rules.shot_limit.map(|shots| format!(", limit {shots}")).unwrap_or_default();
    format!("{}: {}{limit}", clean(name), board.lines().next().unwrap_or_default())
}

/// Prints what each token means, and what is not part of a grid.
pub fn describe_form(game: &GameFile) {
    let rules = game.level_rules().unwrap_or_default();
    let tokens =
        Vec::from_iter(game.tokens.iter().map(|(token, cell)| describe_token(token, cell, &rules)));
    super::to_stderr(&format!("tokens: {}", tokens.join(", ")));
    for (side, lines) in [("above", &game.text.before), ("below", &game.text.after)] {
        for line in lines.iter().flatten().filter(|line| !line.is_empty()) {
            super::to_stderr(&format!("{side} each grid: {}", excerpt(line)));
        }
    }
}

fn describe_token(token: &str, cell: &str, rules: &Rules) -> String {
    let token =
        if token.trim().is_empty() { "a blank".into() } else { format!("`{}`", excerpt(token)) };
    let kind = match colour::parse(cell).map(|colour| rules.role(colour)) {
        None => return format!("{token} is empty"),
        Some(Role::Ordinary) => "colour",
        Some(Role::Stone) => "stone",
        Some(Role::Random) => "random cell",
        Some(Role::Special(_)) => "special",
    };
    format!("{token} is {kind} {cell}")
}
