//! The likely fix for each fault and remark of the core's reader.

use bubble_core::text::{Fault, Remark, Spot};

use crate::diagnostic::Kind;

/// The words beside the caret.
pub fn label(fault: Fault) -> String {
    match fault {
        Fault::RowLength { found, expected, .. } if found > expected => {
            format!("{} too many", found - expected)
        }
        Fault::RowLength { found, expected, .. } => format!("{} too few", expected - found),
        Fault::MissingRow { row, .. } => format!("expected row {row}"),
        _ => String::new(),
    }
}

pub fn for_fault(fault: Fault, spot: Spot<'_>, kind: Kind) -> Option<String> {
    match kind {
        Kind::Case => for_fault_in_case(fault, spot),
        Kind::Level => for_fault_in_level(fault, spot).map(String::from),
    }
}

const SAVE_AS_TEXT: &str = "save the file as plain ASCII or UTF-8";

fn for_fault_in_level(fault: Fault, spot: Spot<'_>) -> Option<&'static str> {
    let is_word = spot.after.iter().filter(|byte| byte.is_ascii_alphabetic()).count() > 1;
    Some(match fault {
        Fault::Byte(_) => SAVE_AS_TEXT,
        Fault::LevelCell(_) if is_word && spot.before.trim_ascii().is_empty() => {
            "if this is a title, remove it: only one may stand above the first level"
        }
        Fault::LevelCell(_) => {
            "a level's cell is a colour, `0` to `7`, or `-` for empty; `bubble-cli import` takes others"
        }
        Fault::RowLength { .. } => {
            "a level's rows hold 8 and 7 cells in turn; is a cell or a row missing?"
        }
        Fault::ExtraRow => "a level has at most 12 rows; put a blank line between levels",
        Fault::BlankLineInLevel => {
            "a blank line ends a level, but the next row has 7 cells and cannot start one; remove it"
        }
        _ => return None,
    })
}

fn for_fault_in_case(fault: Fault, spot: Spot<'_>) -> Option<String> {
    const CELLS: &str = "a cell is a colour, `a` to `z`, or `E` for empty";
    let at_digit = spot.after.first().is_some_and(u8::is_ascii_digit);
    let in_numbers = spot.after.get(1).is_some_and(u8::is_ascii_digit);
    let after_number = spot
        .before
        .iter()
        .rfind(|byte| byte.is_ascii_alphanumeric())
        .is_some_and(u8::is_ascii_digit);
    let is_label = matches!(spot.after, [b'A'..=b'Z', b'a'..=b'z', ..])
        && spot.after.iter().any(|byte| b" :".contains(byte));
    let help = match fault {
        Fault::Character('\0') => {
            "this is binary data or UTF-16; save the file as plain ASCII or UTF-8"
        }
        Fault::Byte(_) => SAVE_AS_TEXT,
        Fault::Character('-' | '+' | '.') if in_numbers => {
            "a header's numbers are whole, and have no sign"
        }
        Fault::Character(c) if !c.is_ascii() && c.is_alphanumeric() => {
            "it may look like a plain letter or digit, but is not one; type it again"
        }
        Fault::Character(c) if c.is_whitespace() => "replace it with a plain space",
        Fault::Character(c) if !c.is_ascii_graphic() => {
            "delete it; it may be invisible in an editor"
        }
        Fault::Character(_) if spot.case.is_none() => "only blank space may stand between cases",
        Fault::Character(_) if after_number => {
            "a header is four numbers and nothing else; a title with a number needs its own line"
        }
        Fault::Character(_) => CELLS,
        Fault::NoHeader => {
            "a file starts with four numbers; at most one line of title may come first"
        }
        Fault::BrokenHeader => {
            "give the height, the width, and the shot's row and column, on one line"
        }
        Fault::ShotColumn { row, .. } if row % 2 == 0 => {
            "columns count from 1, and even rows hold W-1 cells"
        }
        Fault::ShotRow { .. } | Fault::ShotColumn { .. } => {
            "rows and columns count from 1, and the row comes first"
        }
        Fault::RowLength { .. }
            if at_digit && spot.before.last().is_some_and(u8::is_ascii_alphabetic) =>
        {
            return Some(format!("a digit starts the next header; {CELLS}"));
        }
        Fault::RowLength { row, found, expected, .. } if row % 2 == 0 && found == expected + 1 => {
            "even rows hold W-1 cells, with no padding"
        }
        Fault::RowLength { .. } => {
            "odd rows hold W cells and even rows W-1; is a cell or a row missing, or W wrong?"
        }
        Fault::MissingRow { .. } if at_digit => {
            return Some(format!(
                "a digit starts the next header, so add the row or lower H; {CELLS}"
            ));
        }
        Fault::MissingRow { .. } => "the file may have been cut short",
        Fault::ExtraRow if is_label => {
            "it looks like a label, so remove all that is not input; if it is a row, the answer before it may be wrong"
        }
        Fault::ExtraRow => {
            "the answer before it may be wrong: raise the height, remove this text, or start a new board"
        }
        Fault::MixedCase(_) => "they may be two colours or one; write colours in lower case",
        Fault::EarlyZeros => "remove it; cases run to the end of the file",
        Fault::WrongCount { .. } => {
            "remove the count, if no case is missing; cases run to the end of the file"
        }
        Fault::TooLong => "the largest case is about 10 KB; is this the right file?",
        _ => return None,
    };
    Some(help.into())
}

pub fn for_remark(remark: Remark, kind: Kind) -> &'static str {
    match remark {
        Remark::ByteOrderMark => {
            "`scanf` cannot read it; save the file as ASCII, or UTF-8 without a mark"
        }
        Remark::CarriageReturn => "save the file with LF line ends",
        Remark::NoLastLineEnd => "add one",
        Remark::Separator => {
            "`scanf` cannot read it; use single spaces in a header and none in a row"
        }
        Remark::SpacedRow => "`scanf` would read each cell as a row; write a row as one word",
        Remark::JoinedHeader => {
            "`scanf` would read its first number as part of the row; add a line end"
        }
        Remark::SplitHeader => "write its four numbers on one line",
        Remark::SharedLine | Remark::JoinedRows => "give the header and each row a line of its own",
        Remark::Title if kind == Kind::Level => {
            "it was skipped, but the game would not skip it; remove it"
        }
        Remark::Title => "it was skipped; a judge's file starts with the first header",
        Remark::CaseCount | Remark::ClosingZeros => {
            "a judge's file has none: its cases run to the end"
        }
        Remark::Capitals => "write colours as `a` to `z`, and keep `E` for empty",
        Remark::EmptyShot => {
            "nothing pops; the shot should already be on the board, and h and w count from 1"
        }
        Remark::OneRow => "the problem promises at least two",
        Remark::NoCase => "a case is `H W h w` and then H rows",
        Remark::LevelFile => "a level has no shot; `bubble-cli aim` finds the best one",
        Remark::ShortLevel => {
            "a blank line ends a level: remove it if the level goes on below, or else add rows of `-`"
        }
        Remark::LongLevel => "if a new level starts here, put a blank line before it",
        _ => "remove it",
    }
}
