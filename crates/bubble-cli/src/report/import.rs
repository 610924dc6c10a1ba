//! How `import` read each file.

use anyhow::{Result, bail};
use bubble_kit::import::{ImportReport, Token};
use bubble_kit::level::colour;
use bubble_kit::read::Format;
use bubble_kit::wording::{clean, counted, excerpt};
use bubble_kit::{Level, Pack};

use super::{Exit, Reporter};

pub fn describe_import(name: String, report: &ImportReport, pack: &Pack) {
    let (file, levels) = (Reporter::new(name), &pack.levels[report.levels.clone()]);
    let name = clean(&file.name);
    let origin = match report.format {
        Format::Contest => Some("a contest file's cases"),
        Format::FrozenBubble => Some("a Frozen Bubble file"),
        Format::Boards => Some("a board file"),
        Format::Pack => Some("a pack"),
        Format::Foreign | Format::Unknown | Format::Game => None,
    };
    if let Some(origin) = origin {
        super::to_stderr(&format!("{name}: {}, from {origin}", counted(levels.len(), "level")));
    }
    for (grid, level) in report.grids.iter().zip(levels) {
        let board = level.to_string();
        let header = board.lines().next().unwrap_or_default();
        let limit =
            level.rules.shot_limit.map(|shots| format!(", limit {shots}")).unwrap_or_default();
        let tokens: Vec<_> = grid.tokens.iter().map(|token| describe_token(token, level)).collect();
        super::to_stderr(&format!(
            "{name}: {header}{limit}, from {}\n  {}",
            grid.origin,
            tokens.join(", ")
        ));
    }
    super::list(
        report.skipped.iter().map(|(number, line)| format!("skipped line {number}: {line}")),
    );
    report.diagnostics.iter().for_each(|diagnostic| file.print(diagnostic));
}

fn describe_token(Token { text, colour, count }: &Token, level: &Level) -> String {
    let text = if text.is_empty() { "a blank".into() } else { format!("`{}`", excerpt(text)) };
    let Some(colour) = *colour else { return format!("{text} is empty ({count})") };
    let kind = match level.rules {
        rules if rules.random.contains(colour) => "random cell",
        rules if rules.is_stone(colour) => "stone",
        _ => "colour",
    };
    format!("{text} is {kind} {} ({count})", colour::spell(colour))
}

/// Ends the command if any flag applied to no file, since the user expected it to change something.
pub fn refuse_unused_flags<'a>(flags: impl IntoIterator<Item = &'a String>) -> Result<()> {
    let flags: Vec<_> = flags.into_iter().map(|flag| format!("`{flag}`")).collect();
    if flags.is_empty() {
        return Ok(());
    }
    let verb = if flags.len() == 1 { "has" } else { "have" };
    super::error(format_args!(
        "{} {verb} no effect on any file, so nothing was written; correct or remove that",
        flags.join(" and ")
    ));
    bail!(Exit::BadInput)
}
