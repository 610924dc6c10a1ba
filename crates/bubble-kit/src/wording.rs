//! Pieces of messages.

use std::fmt::Display;

/// Escapes the control and invisible characters in users' text, so that it is safe to print.
pub fn clean(text: &str) -> String {
    let mut cleaned = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => cleaned.push(' '),
            _ if is_invisible(character) => cleaned.extend(character.escape_unicode()),
            _ => cleaned.push(character),
        }
    }
    cleaned
}

/// As [`clean`], for text whose lines should stay lines.
pub fn clean_lines(text: &str) -> String {
    text.lines().map(clean).collect::<Vec<_>>().join("\n")
}

/// Escapes the characters that could control a terminal in valid JSON, without changing its value.
/// JSON already escapes the controls below U+0020, and has no other such character outside strings.
pub fn clean_json(json: &str) -> String {
    let mut cleaned = String::with_capacity(json.len());
    for character in json.chars() {
        if character > ' ' && is_invisible(character) {
            cleaned += &format!("\\u{:04x}", u32::from(character));
        } else {
            cleaned.push(character);
        }
    }
    cleaned
}

/// Whether [`clean`] would change a character. That includes every character that XML forbids. The
/// joiners U+200C and U+200D are left alone, because Persian text and emoji need them.
pub fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
        )
        || matches!(character, '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// "1 case", "2 cases".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ending = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// Users' text, [`clean`]ed, and cut to a length that fits in a title or a message.
pub fn excerpt(text: &str) -> String {
    const MAX_CHARACTERS: usize = 40;
    match text.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => clean(&text[..end]) + "...",
        None => clean(text),
    }
}

/// A level's name as it follows the level's number: " (Arch)", or nothing.
pub fn bracketed(name: Option<&str>) -> String {
    let name = name.map(str::trim).filter(|name| !name.is_empty());
    name.map(|name| format!(" ({})", excerpt(name))).unwrap_or_default()
}
