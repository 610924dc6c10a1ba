//! JSON one layer at a time. Every value keeps its text and its offset, so that a fault can point at
//! it and a writer can replace it.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use crate::diagnostic::{Diagnostic, Fault, Source};
use crate::wording::excerpt;

/// A JSON value as it is written. It has no syntax error, though it may be cut short.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    pub text: &'a str,
    /// The offset of `text` in the file.
    pub start: usize,
    /// The text and the offset of the value's key, if the value is a member of an object.
    key: Option<(&'a str, usize)>,
    /// Whether the parent's text ends inside this value.
    pub is_cut_short: bool,
}

impl<'a> Node<'a> {
    /// The value that `text` holds, without any byte order mark and the spaces around it.
    pub fn new(text: &'a str) -> Self {
        let rest = text.trim_start_matches('\u{feff}').trim_start();
        Self::at(rest.trim_end(), text.len() - rest.len())
    }

    pub const fn at(text: &'a str, start: usize) -> Self {
        Self { text, start, key: None, is_cut_short: false }
    }

    pub const fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The value's key, if it is a member of an object.
    pub fn key(self) -> Option<Self> {
        self.key.map(|(text, start)| Self::at(text, start))
    }

    /// The decoded key. It is empty unless the value is a member of an object.
    pub fn name(self) -> Cow<'a, str> {
        self.key.map_or("".into(), |(key, _)| string(key).unwrap_or(key.into()))
    }

    /// The offset of the key or, if there is none, of the value.
    pub fn key_start(self) -> usize {
        self.key().unwrap_or(self).start
    }

    pub fn is_nested(self) -> bool {
        self.text.starts_with(['[', '{'])
    }

    /// The elements of an array, or the members of an object. Any other value has none.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let mut rest = if self.is_nested() { &self.text[1..] } else { "" };
        let mut next_value = move || {
            rest = rest.trim_start_matches([' ', '\t', '\r', '\n', ',', ':']);
            if rest.starts_with([']', '}']) {
                return None;
            }
            let mut values = Deserializer::from_str(rest).into_iter::<IgnoredAny>();
            let is_cut_short = values.next()?.is_err();
            let (start, text) = (self.span().end - rest.len(), rest);
            rest = if is_cut_short { "" } else { &rest[values.byte_offset()..] };
            Some(Self { text: &text[..text.len() - rest.len()], start, key: None, is_cut_short })
        };
        std::iter::from_fn(move || {
            let key = if self.text.starts_with('{') { Some(next_value()?) } else { None };
            Some(Self { key: key.map(|key| (key.text, key.start)), ..next_value()? })
        })
    }

    /// The members of an object. Any other value has none.
    pub fn members(self) -> impl Iterator<Item = Self> {
        self.children().take_while(|child| child.key.is_some())
    }

    /// The first member with this name.
    pub fn member(self, name: &str) -> Option<Self> {
        self.members().find(|member| member.name() == name)
    }

    /// The members of an object. A key that is given twice is refused, because parsers differ on which
    /// of the two counts.
    pub fn unique_members(self, source: &Source<'_>) -> Result<Vec<Self>, Diagnostic> {
        let (members, mut seen) = (Vec::from_iter(self.members()), BTreeSet::new());
        let Some(twin) = members.iter().find(|member| !seen.insert(member.name())) else {
            return Ok(members);
        };
        let cause = format!("`{}` is given twice", excerpt(&twin.name()));
        Err(source.error_at(twin.key_start(), cause, "keep one of the two"))
    }
}

/// Decodes a JSON string. The result is borrowed unless the string has an escape.
pub fn string(json: &str) -> Option<Cow<'_, str>> {
    if json.contains('\\') {
        return serde_json::from_str(json).ok().map(Cow::Owned);
    }
    Some(json.strip_prefix('"')?.strip_suffix('"')?.into())
}

/// Parses a value unless it is an array or an object, which could take far more memory than its text.
pub fn scalar(json: &str) -> Option<Value> {
    if json.starts_with(['[', '{']) { None } else { serde_json::from_str(json).ok() }
}

/// The offset in a JSON string of its character `index`. An escape counts as one character.
pub fn character_offset(json: &str, index: usize) -> usize {
    let rest = (0..index).fold(&json[1..], |rest, _| {
        let length = match rest.as_bytes() {
            // A character past U+FFFF is two escapes.
            [b'\\', b'u', b'd' | b'D', b'8' | b'9' | b'a' | b'b' | b'A' | b'B', ..] => 12,
            [b'\\', b'u', ..] => 6,
            [b'\\', ..] => 2,
            _ => rest.chars().next().map_or(0, char::len_utf8),
        };
        rest.get(length..).unwrap_or(rest)
    });
    json.len() - rest.len()
}

/// The offset in `text` of a syntax error, and its message without the line and column.
fn locate_error(text: &str, error: &serde_json::Error) -> (usize, String) {
    // serde_json's column counts bytes, from 1.
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let mut message = error.to_string();
    message.truncate(message.rfind(" at line ").unwrap_or(message.len()));
    (text.floor_char_boundary(offset), message)
}

/// The first syntax error in `text`.
pub fn syntax_error(text: &str) -> Option<Fault> {
    let error = &serde_json::from_str::<IgnoredAny>(text).err()?;
    if error.is_eof() {
        let help = "a `]` or `}` is missing, or the file was cut short";
        return Some(Fault::new(text.trim_end().len(), "the JSON ends too soon", help));
    }
    let (offset, message) = locate_error(text, error);
    let (before, place) = text.split_at(offset);
    let before = before.trim_end();
    let help = match place.chars().next().unwrap_or_default() {
        ']' | '}' if before.ends_with(',') => {
            let cause = "this is not JSON: trailing comma";
            return Some(Fault::new(before.len() - 1, cause, "remove it"));
        }
        _ if message.contains("escape") => r"in JSON a backslash is doubled, as in `\\x07`",
        _ if message.contains("control character") => {
            "close the string on its own line, and write a tab in it as `\\t`"
        }
        _ if message.contains("trailing characters") && before.ends_with([']', '}']) => {
            "a file holds one JSON value and nothing after it; `bubble-cli import` joins several files"
        }
        '/' | '#' => "JSON has no comments; put it under a key of your own, which is kept",
        _ if !before.contains(['[', '{']) => "remove all that stands before the pack's first `{`",
        '\'' | '“' | '”' | '‘' | '’' => "write strings between plain double quotes",
        _ if message.contains("expected `,`") => "is a comma or a bracket missing before this?",
        _ => {
            "keys and strings need double quotes, and `true`, `false` and `null` are in lower case"
        }
    };
    Some(Fault::new(offset, format!("this is not JSON: {message}"), help))
}
