//! Recognising a board's header, such as `12x8 alternating`.

const LAYOUTS: [&str; 2] = ["alternating", "equal"];

/// Whether a line's first word is like `12x8`.
pub fn starts_with_size(line: &str) -> bool {
    let size = line.split_whitespace().next().and_then(|word| word.split_once('x'));
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    size.is_some_and(|(rows, cols)| is_number(rows) && is_number(cols))
}

/// Whether a line starts with a size and a layout.
pub fn is_header(line: &str) -> bool {
    starts_with_size(line) && line.split_whitespace().nth(1).is_some_and(is_layout)
}

/// Whether a line has a size, or a number and a layout, as `12 x 8 equal` does.
pub fn is_meant_as_header(line: &str) -> bool {
    line.trim_start().starts_with(|first: char| first.is_ascii_digit())
        && (starts_with_size(line) || line.split_whitespace().any(is_layout))
}

fn is_layout(word: &str) -> bool {
    LAYOUTS.iter().any(|layout| layout.eq_ignore_ascii_case(word))
}
