//! JSON one layer at a time. Every value stays a slice of the file, so a fault can point at it.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::ControlFlow;

use serde::de::{Deserializer as _, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use crate::diagnostic::{Diagnostic, Source, offset_in};
use crate::wording::excerpt;

/// A key and its value.
#[derive(Clone)]
pub struct Member<'a> {
    pub name: Cow<'a, str>,
    /// The key as it is written.
    pub key: &'a str,
    /// The value as it is written. If that has a syntax error, it is all the rest of the text.
    pub value: &'a str,
}

/// The members of the object that `text` holds, up to the first syntax error, and that error.
pub fn members(text: &str) -> (Vec<Member<'_>>, Option<serde_json::Error>) {
    let (mut members, mut parser) = (Vec::new(), Deserializer::from_str(text));
    let result = parser.deserialize_map(Members { text, members: &mut members });
    let error = result.and_then(|()| parser.end()).err();
    (members, error)
}

/// Refuses a key that is given twice, because parsers differ on which of the two counts.
pub fn check_unique(source: &Source<'_>, members: &[Member<'_>]) -> Result<(), Diagnostic> {
    let mut seen = BTreeSet::new();
    members.iter().find(|member| !seen.insert(&member.name)).map_or(Ok(()), |twin| {
        let cause = format!("`{}` is given twice", excerpt(&twin.name));
        Err(source.error(twin.key, cause, "keep one of the two"))
    })
}

struct Members<'a, 'm> {
    text: &'a str,
    members: &'m mut Vec<Member<'a>>,
}

impl<'a> Visitor<'a> for Members<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<&RawValue>()?.map(RawValue::get) {
            let parsed = map.next_value::<&RawValue>();
            let rest = &self.text[offset_in(self.text, key) + key.len()..];
            let rest = rest.trim_start().trim_start_matches(':').trim_start();
            let value = parsed.as_ref().map_or(rest, |value| value.get());
            self.members.push(Member { name: string(key).unwrap_or(key.into()), key, value });
            parsed?;
        }
        Ok(())
    }
}

/// Passes the elements of the array at the start of `text` to `each`, up to any syntax error.
pub fn for_each_element<'a, B>(
    text: &'a str,
    each: impl FnMut(&'a str) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut flow = ControlFlow::Continue(());
    // Whoever found this array with `members` already has its syntax error.
    let _ = Deserializer::from_str(text).deserialize_seq(Elements { each, flow: &mut flow });
    flow
}

struct Elements<'f, F, B> {
    each: F,
    flow: &'f mut ControlFlow<B>,
}

impl<'a, B, F: FnMut(&'a str) -> ControlFlow<B>> Visitor<'a> for Elements<'_, F, B> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut array: A) -> Result<(), A::Error> {
        while self.flow.is_continue()
            && let Some(element) = array.next_element::<&RawValue>()?
        {
            *self.flow = (self.each)(element.get());
        }
        Ok(())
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

/// A JSON string's text after its quote and `count` of its characters. An escape counts as one.
pub fn skip_characters(json: &str, count: usize) -> &str {
    (0..count).fold(&json[1..], |rest, _| {
        let length = match rest.as_bytes() {
            // A character past U+FFFF is two escapes.
            [b'\\', b'u', b'd' | b'D', b'8' | b'9' | b'a' | b'b' | b'A' | b'B', ..] => 12,
            [b'\\', b'u', ..] => 6,
            [b'\\', ..] => 2,
            _ => rest.chars().next().map_or(0, char::len_utf8),
        };
        rest.get(length..).unwrap_or(rest)
    })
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

/// Describes a syntax error in `text`, and says how to fix it.
pub fn syntax_error(source: &Source<'_>, text: &str, error: &serde_json::Error) -> Diagnostic {
    let (offset, cause, help) = describe_syntax_error(text, error);
    source.error(&text[offset..], cause, help)
}

/// The offset of a syntax error in `text`, its cause and its fix.
pub fn describe_syntax_error(
    text: &str,
    error: &serde_json::Error,
) -> (usize, String, &'static str) {
    if error.is_eof() {
        let help = "a `]` or `}` is missing, or the file was cut short";
        return (text.trim_end().len(), "the JSON ends too soon".into(), help);
    }
    let (offset, message) = locate_error(text, error);
    let (before, place) = text.split_at(offset);
    let before = before.trim_end();
    let help = match place.chars().next().unwrap_or_default() {
        ']' | '}' if before.ends_with(',') => {
            return (before.len() - 1, "this is not JSON: trailing comma".into(), "remove it");
        }
        _ if message.contains("escape") => r"in JSON a backslash is doubled, as in `\\x07`",
        _ if message.contains("control character") => {
            "close the string on its own line, and write a tab in it as `\\t`"
        }
        _ if message.contains("trailing characters") => {
            "a file holds one JSON value and nothing after it; `bubble-cli import` joins several files"
        }
        '/' | '#' => "JSON has no comments; put it under a key of your own, which is kept",
        _ if before.is_empty() => "remove all that stands before the pack's first `{`",
        '\'' | '“' | '”' | '‘' | '’' => "write strings between plain double quotes",
        _ if message.contains("expected `,`") => "is a comma or a bracket missing before this?",
        _ => {
            "keys and strings need double quotes, and `true`, `false` and `null` are in lower case"
        }
    };
    (offset, format!("this is not JSON: {message}"), help)
}
