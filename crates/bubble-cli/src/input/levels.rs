//! The boards of a file of any format, one at a time.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, ensure};
use bubble_core::Pos;
use bubble_kit::Level;
use bubble_kit::diagnostic::Kind;
use bubble_kit::read::{Format, Item};
use bubble_kit::wording::{bracketed, counted};

use super::Stream;
use crate::options::{RuleFlags, Selection};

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

    /// Such as "level 3 (Arch)", for the start of a message.
    pub fn subject(&self) -> String {
        format!("{} {}{}", self.kind().noun(), self.number, bracketed(self.level.name.as_deref()))
    }

    /// Such as "Case 2" or "Level 3 (Arch)". It is safe to print.
    pub fn title(&self) -> String {
        self.kind().title(self.number, self.level.name.as_deref())
    }
}

/// Passes the levels or cases of a file to `each`, or `only` some of them. Prints warnings, and
/// stops at an error.
pub fn for_each_level(
    path: &Path,
    only: Option<&Selection>,
    flags: &RuleFlags,
    mut each: impl FnMut(Entry) -> Result<()>,
) -> Result<()> {
    let (mut stream, mut source) = (Stream::new(path), super::decode(super::open(path)?));
    let format = stream.identify(&mut source)?;
    let (mut count, last_wanted) = (0, only.map(Selection::last));
    let mut unmatched = flags.unmatched_colours();
    stream.for_each_item(source, format, |item, file| {
        let is_done = last_wanted.is_some_and(|last| count >= last);
        match item {
            // An extra row after the last case wanted still matters, because it puts that case in doubt.
            Item::Diagnostic(found)
                if !is_done
                    || found.is_error()
                        && found.within == last_wanted.map(|last| (format.kind(), last)) =>
            {
                file.warn_or_stop(found)?;
            }
            Item::Diagnostic(found) if !found.is_error() => {}
            // A flag's colour may be in a level that is not wanted.
            _ if is_done && unmatched.is_empty() => return Ok(ControlFlow::Break(())),
            item => {
                count += 1;
                let is_wanted = only.is_none_or(|only| only.contains(count));
                let (mut level, shot) = match item {
                    _ if !is_wanted && unmatched.is_empty() => {
                        return Ok(ControlFlow::Continue(()));
                    }
                    Item::Case(item) => (Level::from(&item.puzzle()), Some(item.case.shot())),
                    Item::Level(item) => (item.level, None),
                    Item::Diagnostic(_) => return Ok(ControlFlow::Continue(())),
                };
                flags.apply(&mut level.rules);
                unmatched.see(&level);
                if is_wanted {
                    each(Entry { number: count, level, format, shot })?;
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    })?;
    if let Some(last) = only.map(Selection::last) {
        let (name, noun) = (&stream.file().name, format.kind().noun());
        ensure!(last <= count, "there is no {noun} {last}: {name} has {}", counted(count, noun));
    }
    unmatched.check()
}
