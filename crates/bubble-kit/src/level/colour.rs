//! Colours, spelled as in a board's text.

/// A colour's ASCII character, or like `\x07` if that cannot be seen or is one of `.-\`.
pub fn spell(colour: u8) -> String {
    if is_plain(colour) { char::from(colour).into() } else { format!("\\x{colour:02x}") }
}

/// Whether a colour is spelled as itself.
pub fn is_plain(colour: u8) -> bool {
    colour.is_ascii_graphic() && !br".-\".contains(&colour)
}

/// The one colour that `text` spells.
pub fn parse(text: &str) -> Option<u8> {
    match *text.as_bytes() {
        [colour] if is_plain(colour) => Some(colour),
        [b'\\', b'x', high, low] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
            u8::from_str_radix(&text[2..], 16).ok()
        }
        _ => None,
    }
}

/// Splits a row, or a list of colours, into the text of each cell. Spaces are skipped.
pub fn split_cells(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let escape = text.get(..4).filter(|escape| parse(escape).is_some());
        let length = escape.map(str::len).or(text.chars().next().map(char::len_utf8))?;
        let cell;
        (cell, text) = text.split_at(length);
        Some(cell)
    })
}
