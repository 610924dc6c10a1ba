//! What `import` says on standard error.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use bubble_core::{Grid, Layout};
use bubble_kit::diagnostic::Severity;
use bubble_kit::level::colour;
use bubble_kit::read::Format;
use bubble_kit::read::foreign::{Account, Question, Refusal, Token};
use bubble_kit::wording::{clean, counted, excerpt};

use crate::report::{self, Exit, Reporter};

/// A longer list ends in a count.
const MAX_LISTED: usize = 8;

/// Says how the file `name` was read, or ends the command.
pub fn report(name: String, result: Result<Account, Refusal>) -> Result<()> {
    let file = Reporter::new(name);
    match result {
        Ok(account) => {
            print(&file, &account);
            Ok(())
        }
        Err(Refusal::Fault(fault)) => file.refuse(*fault),
        Err(Refusal::Question(question)) => {
            let (cause, choices) = ask(&question);
            report::error(format_args!("{}: {cause}", file.name));
            report::to_stderr(&format!("  = help: {}", clean(&choices)));
            bail!(Exit::BadInput)
        }
    }
}

pub fn warn_of_unused<'a>(stones: impl Iterator<Item = &'a str>) {
    for stone in stones {
        report::say(Severity::Warning, format_args!("no level has the stone `{}`", excerpt(stone)));
    }
}

fn print(file: &Reporter, account: &Account) {
    let name = clean(&file.name);
    let levels = counted(account.levels, "level");
    let mut lines = match account.format {
        Format::Contest => vec![format!("{name}: {levels}, from a contest file's cases")],
        Format::FrozenBubble => vec![format!("{name}: {levels}, from a Frozen Bubble file")],
        Format::Boards => vec![format!("{name}: {levels}, from boards' text")],
        Format::Pack => vec![format!("{name}: {levels}, from a pack")],
        Format::Grid => Vec::new(),
    };
    let mut warnings = account.warnings.clone();
    for (reading, number) in account.grids.iter().zip(1..) {
        lines.push(format!("{name}: {}, from {}", shape(reading.grid), reading.origin));
        lines
            .push(format!("  {}", reading.tokens.iter().map(token).collect::<Vec<_>>().join(", ")));
        let level = if account.levels > 1 { format!("level {number}: ") } else { String::new() };
        warnings.extend(reading.warnings.iter().map(|warning| format!("{level}{warning}")));
    }
    let (listed, others) = account.skipped.split_at(account.skipped.len().min(MAX_LISTED));
    lines.extend(
        listed.iter().map(|line| format!("  skipped line {}: {}", line.number, line.excerpt)),
    );
    if let Some(last) = others.last() {
        lines.push(format!("  skipped {} more, up to line {}", others.len(), last.number));
    }
    report::to_stderr(&lines.join("\n"));
    account.diagnostics.iter().for_each(|diagnostic| file.print(diagnostic));
    for warning in warnings {
        report::say(Severity::Warning, format_args!("{}: {warning}", file.name));
    }
}

fn shape(grid: Grid) -> String {
    let layout = if grid.layout() == Layout::Equal { "equal" } else { "alternating" };
    let indent = if grid.is_indented(0) { " flipped" } else { "" };
    format!("{}x{} {layout}{indent}", grid.rows(), grid.cols())
}

fn token(Token { text, colour, is_stone, count }: &Token) -> String {
    let text = if text.is_empty() { "a blank".into() } else { format!("`{}`", excerpt(text)) };
    match colour.map(colour::spell) {
        None => format!("{text} is empty ({count})"),
        Some(colour) if *is_stone => format!("{text} is stone {colour} ({count})"),
        Some(colour) => format!("{text} is colour {colour} ({count})"),
    }
}

/// Gives what is not known, and the flags that settle it.
fn ask(question: &Question) -> (String, String) {
    const ALL: &str = "`--all` makes a level of each";
    match question {
        Question::Empty => (
            "`0` may be a colour or an empty cell".into(),
            "pass `--empty 0` if it is empty, or `--empty .` if it is a colour".into(),
        ),
        Question::Layout => (
            "every second row ends in an empty cell, which may be padding".into(),
            "`--layout alternating` drops it, and `--layout equal` keeps it".into(),
        ),
        Question::Array(pointers) => (
            format!("there are {} grids, at {}", pointers.len(), list(pointers, String::clone)),
            format!("choose one, as with `--at {}`; {ALL}", pointers[0]),
        ),
        Question::Lines(runs) => {
            let whole = *runs[0].start()..=*runs[runs.len() - 1].end();
            (
                format!("there may be {} grids, on lines {}", runs.len(), list(runs, range)),
                format!(
                    "choose one, as with `--lines {}`; {ALL}; `--lines {}` reads them as one",
                    range(&runs[0]),
                    range(&whole)
                ),
            )
        }
    }
}

fn range(lines: &RangeInclusive<usize>) -> String {
    format!("{}-{}", lines.start(), lines.end())
}

fn list<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    let listed: Vec<_> = items.iter().take(MAX_LISTED).map(show).collect();
    listed.join(", ") + if items.len() > MAX_LISTED { ", ..." } else { "" }
}
