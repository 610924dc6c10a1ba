//! How `init` and `import` read a game's files.

use bubble_core::{Role, Rules};
use bubble_kit::Level;
use bubble_kit::diagnostic::Severity;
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

/// Says how to read each level's shot limit, if the files hold values and none is the limit.
pub fn mention_shot_limit(game: &GameFile) {
    let mut lines = game.text.before.iter().chain(&game.text.after).flatten();
    let has_keys = game.json.iter().flat_map(|json| &json.values).any(|values| !values.is_empty());
    if (has_keys || lines.any(|line| line.contains('{')))
        && !game.has_value("shot_limit")
        && !game.rules.contains_key("shot_limit")
    {
        let message = "the levels have no shot limit, because the values around each grid are only kept; if one is the limit, call it `shot_limit` in the game file, or pass `--shot-limit-from`";
        super::say(Severity::Note, message);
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
