//! Messages drawn in the manner of rustc.
//!
//! annotate-snippets does not serve here: it counts the column in the text that it is shown, and a
//! diagnostic holds only the middle of a long line, with invisible characters spelled out.

use anstyle::{AnsiColor, Style};
use bubble_kit::diagnostic::{Diagnostic, Severity};
use bubble_kit::wording::clean;
use unicode_width::UnicodeWidthStr;

const fn name_and_style(severity: Severity) -> (&'static str, Style) {
    let (name, colour) = match severity {
        Severity::Error => ("error", AnsiColor::BrightRed),
        Severity::Warning => ("warning", AnsiColor::Yellow),
        Severity::Note => ("note", AnsiColor::BrightGreen),
    };
    (name, colour.on_default().bold())
}

pub fn draw_message(severity: Severity, message: &str) -> String {
    let ((name, style), bold) = (name_and_style(severity), Style::new().bold());
    format!("{style}{name}{style:#}{bold}: {}{bold:#}", clean(message))
}

pub fn draw(diagnostic: &Diagnostic, file: &str) -> String {
    let Diagnostic { severity, label, help, line, column, before, after, .. } = diagnostic;
    let (frame, (_, caret)) =
        (AnsiColor::BrightBlue.on_default().bold(), name_and_style(*severity));
    let (margin, indent) = (" ".repeat(line.to_string().len()), " ".repeat(before.width()));
    let pointer = format!("^ {label}");
    let mut lines = vec![
        draw_message(*severity, &diagnostic.headline()),
        format!("{margin}{frame}-->{frame:#} {}:{line}:{column}", clean(file)),
        format!("{margin} {frame}|{frame:#}"),
        format!("{frame}{line} |{frame:#} {before}{after}").trim_end().into(),
        format!("{margin} {frame}|{frame:#} {indent}{caret}{}{caret:#}", pointer.trim_end()),
    ];
    lines.extend(help.iter().map(|help| format!("{margin} {frame}={frame:#} help: {help}")));
    lines.join("\n")
}
