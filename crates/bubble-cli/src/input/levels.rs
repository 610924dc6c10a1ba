//! The boards of a file of any format, one at a time.

use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, ensure};
use bubble_core::Pos;
use bubble_core::text::{Fault, Step};
use bubble_kit::Level;
use bubble_kit::diagnostic::{Kind, Severity};
use bubble_kit::read::{Document, Format, Item};
use bubble_kit::wording::counted;

use super::Stream;
use crate::options::{RuleFlags, Selection};
use crate::report::Reporter;

/// A level, or a contest case as one, under the rules' flags.
pub struct Entry {
    /// Its place in the file, from 1.
    pub number: u64,
    pub level: Level,
    pub format: Format,
    /// Only a contest case has one.
    pub shot: Option<Pos>,
}

impl Entry {
    /// "case" or "level".
    pub const fn kind(&self) -> Kind {
        self.format.kind()
    }

    /// Such as "Case 2" or "Level 3 (Arch)". It is safe to print.
    pub fn title(&self) -> String {
        self.kind().title(self.number, self.level.name.as_deref())
    }
}

/// Gives `each` the levels or cases of a file, or `only` some. It warns as `solve` does, and stops
/// at a fault.
pub fn for_each_level(
    path: &Path,
    only: Option<&Selection>,
    flags: &RuleFlags,
    mut each: impl FnMut(Entry) -> Result<()>,
) -> Result<()> {
    let (mut stream, mut source) = (Stream::new(path), super::decode(super::open(path)?));
    let format = stream.identify(&mut source)?;
    let each = |number, mut level: Level, shot| {
        flags.apply(&mut level.rules);
        each(Entry { number, level, format, shot })
    };
    let count = match stream.document(format) {
        Some(document) => read_document(&document, stream.file(), only, each)?,
        None => read_stream(&mut stream, source, only, each)?,
    };
    if let Some(last) = only.map(Selection::last) {
        let (name, noun) = (&stream.file().name, format.kind().noun());
        ensure!(last <= count, "there is no {noun} {last}: {name} has {}", counted(count, noun));
    }
    Ok(())
}

/// Gives the number of levels that were read.
fn read_document(
    document: &Document<'_>,
    file: &Reporter,
    only: Option<&Selection>,
    mut each: impl FnMut(u64, Level, Option<Pos>) -> Result<()>,
) -> Result<u64> {
    let mut count = 0;
    let ending = document.try_for_each(|item| {
        let result = match item {
            Item::Level(entry) => {
                count = entry.number;
                let is_wanted = only.is_none_or(|only| only.contains(count));
                if is_wanted { each(count, entry.level, None) } else { Ok(()) }
            }
            Item::Problem(fault) if fault.severity == Severity::Error => {
                file.refuse(document.describe(fault))
            }
            Item::Problem(warning) => {
                file.print(&document.describe(warning));
                Ok(())
            }
        };
        if result.is_err() || only.is_some_and(|only| only.last() == count) {
            return ControlFlow::Break(result);
        }
        ControlFlow::Continue(())
    });
    ending.break_value().transpose()?;
    Ok(count)
}

/// Gives the number of cases or levels that were read.
fn read_stream(
    stream: &mut Stream,
    source: impl Read,
    only: Option<&Selection>,
    mut each: impl FnMut(u64, Level, Option<Pos>) -> Result<()>,
) -> Result<u64> {
    let (mut count, last_wanted) = (0, only.map(Selection::last));
    stream.run(source, |step, file| {
        match (step, last_wanted == Some(count)) {
            // After the last one wanted, only an extra row of its own matters, which puts it in doubt.
            (Step::Fault(Fault::ExtraRow, spot), true) if spot.case == Some(count) => {
                file.warn_or_stop(step)?
            }
            (Step::Remark(..), true) => {}
            (_, true) => return Ok(ControlFlow::Break(())),
            (Step::Case(_) | Step::Level(_), false) => {
                count += 1;
                file.warn_or_stop(step)?;
                if only.is_none_or(|only| only.contains(count))
                    && let Some(level) = file.context.level(step)
                {
                    each(
                        count,
                        level,
                        if let Step::Case(case) = step { Some(case.shot()) } else { None },
                    )?;
                }
            }
            _ => file.warn_or_stop(step)?,
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(count)
}
