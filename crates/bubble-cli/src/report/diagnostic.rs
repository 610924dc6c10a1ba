//! A message about a place in a file, in the manner of rustc.

use std::fmt::Display;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use bubble_core::text::{Fault, Remark, Spot};

use super::{advice, clean, to_stderr};

/// How many characters of a long line are shown on each side of the caret.
const SHOWN: usize = 40;

#[derive(Clone)]
pub struct Diagnostic {
    cause: String,
    label: String,
    help: Option<String>,
    case: u64,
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
    pub fn print(&self, level: Level<'_>, file: &str, unit: &str) {
        let title = match self.case {
            0 => self.cause.clone(),
            case => format!("{unit} {case}: {}", self.cause),
        };
        let (line, caret) = (self.line as usize, self.before.len());
        let width = self.after.chars().next().map_or(0, char::len_utf8);
        let label = Some(self.label.as_str()).filter(|label| !label.is_empty());
        // The snippet has no path of its own, since it would count columns in the cut line.
        let origin = Origin::path(clean(file)).line(line).char_column(self.column as usize);
        let snippet = Snippet::source(format!("{}{}\n", self.before, self.after))
            .line_start(line)
            .annotation(AnnotationKind::Primary.span(caret..caret + width).label(label));
        let group = Group::with_title(level.primary_title(title))
            .element(origin)
            .element(snippet)
            .elements(self.help.as_deref().map(|help| Level::HELP.message(help)));
        to_stderr(&Renderer::styled().term_width(1000).render(&[group]));
    }
}
