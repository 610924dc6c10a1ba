//! A message about a place in a file, in the manner of rustc.

use std::fmt::Display;

use anstyle::AnsiColor;
use bubble_core::text::{Fault, Remark, Spot};
use unicode_width::UnicodeWidthStr;

use super::{Level, advice, clean, to_stderr};

/// How many characters of a long line are shown on each side of the caret.
const SHOWN: usize = 40;

#[derive(Clone)]
pub struct Diagnostic {
    cause: String,
    label: String,
    help: Option<String>,
    case: Option<u64>,
    line: u64,
    column: u64,
    before: String,
    after: String,
}

impl Diagnostic {
    pub fn new(cause: impl Display, spot: Spot<'_>) -> Self {
        let before: Vec<char> = String::from_utf8_lossy(spot.before).chars().collect();
        let after: Vec<char> = String::from_utf8_lossy(spot.after).chars().collect();
        let dots = |is_cut: bool| if is_cut { "..." } else { "" };
        let head: String = before[before.len().saturating_sub(SHOWN)..].iter().collect();
        let tail: String = after.iter().take(SHOWN).collect();
        let is_head_cut = (before.len().min(SHOWN) as u64) < spot.column - 1;
        Self {
            cause: cause.to_string(),
            label: String::new(),
            help: None,
            case: spot.case,
            line: spot.line,
            column: spot.column,
            before: format!("{}{}", dots(is_head_cut), clean(&head)),
            after: format!("{}{}", clean(&tail), dots(after.len() > SHOWN)),
        }
    }

    pub fn of_fault(fault: Fault, spot: Spot<'_>) -> Self {
        Self {
            label: advice::label(fault),
            help: advice::for_fault(fault, spot),
            ..Self::new(fault, spot)
        }
    }

    pub fn of_remark(remark: Remark, spot: Spot<'_>) -> Self {
        Self::new(remark, spot).help(advice::for_remark(remark))
    }

    pub fn help(self, help: &str) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Shows the line of an earlier diagnostic at the same place.
    pub fn with_line_of(self, earlier: Self) -> Self {
        Self { before: earlier.before, after: earlier.after, ..self }
    }

    /// `unit` is what the file holds: "case" or "level".
    pub fn print(&self, level: Level, file: &str, unit: &str) {
        let Self { cause, label, line, column, before, after, .. } = self;
        let title = match self.case {
            None => level.headline(cause),
            Some(case) => level.headline(format_args!("{unit} {case}: {cause}")),
        };
        let (frame, caret) = (AnsiColor::BrightBlue.on_default().bold(), level.style());
        let (margin, indent) = (" ".repeat(line.to_string().len()), " ".repeat(before.width()));
        let mut lines = vec![
            title,
            format!("{margin}{frame}-->{frame:#} {}:{line}:{column}", clean(file)),
            format!("{margin} {frame}|{frame:#}"),
            format!("{frame}{line} |{frame:#} {before}{after}").trim_end().into(),
            format!(
                "{margin} {frame}|{frame:#} {indent}{caret}{}{caret:#}",
                format!("^ {label}").trim_end()
            ),
        ];
        lines.extend(
            self.help.iter().map(|help| format!("{margin} {frame}={frame:#} help: {help}")),
        );
        to_stderr(&lines.join("\n"));
    }
}
