//! Tells rows from notes, such as titles, sizes and shot limits.
//!
//! A title can be as long as a row, and a row with a typing error can be as short as a title. So a
//! line is judged by whether its tokens are *known*, that is, occur in the grid's rows, or are *new*.

use std::collections::{BTreeMap, BTreeSet};

use super::sheet::Line;
use crate::read::foreign::table::{Row, is_counting, is_number, is_word, repeats};
use crate::read::foreign::{Options, Separator, is_often_empty};

/// Where a line stands in relation to the rows of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinePlace {
    /// The line has a row's length, and touches another such line.
    InRun,
    /// The line has a row's length, but stands apart.
    Alone,
    /// The line cannot be a row, and stands where a heading would.
    Above,
    /// The line cannot be a row, and follows a grid.
    Below,
}

/// The tokens of a grid.
pub struct Vocabulary<'o> {
    /// The number of rows that have each token.
    rows_with: BTreeMap<String, usize>,
    /// Whether most rows start with a word, so that doing so is no sign of a title.
    is_of_names: bool,
    separator: Separator,
    options: &'o Options,
}

/// A line's tokens when it is split at any separator, compared with a grid.
struct SplitLine<'l> {
    text: &'l str,
    tokens: Vec<&'l str>,
    new: Vec<&'l str>,
    /// The number of cells that the line would have as a row, and the number that the grid has.
    length: usize,
    width: usize,
}

impl SplitLine<'_> {
    const fn is_mostly_new(&self) -> bool {
        2 * self.new.len() > self.tokens.len()
    }

    const fn is_as_wide(&self) -> bool {
        self.length.abs_diff(self.width) <= 1
    }
}

impl<'o> Vocabulary<'o> {
    pub fn of<'l, 'a: 'l>(
        lines: impl IntoIterator<Item = &'l Line<'a>, IntoIter: Clone>,
        separator: Separator,
        options: &'o Options,
    ) -> Self {
        let rows = lines.into_iter().map(|line| &line.row);
        let mut vocabulary =
            Self { rows_with: BTreeMap::new(), is_of_names: false, separator, options };
        let is_named = |row: &&Row<'_>| vocabulary.starts_with_word(row);
        let is_bare = |row: &&Row<'_>| {
            !is_named(row) && row.tokens().any(|token| !options.names(token) && !is_word(token))
        };
        vocabulary.is_of_names =
            rows.clone().filter(is_named).count() > rows.clone().filter(is_bare).count();
        for row in rows {
            if vocabulary.is_counted(row) {
                for token in row.tokens().collect::<BTreeSet<_>>() {
                    *vocabulary.rows_with.entry(token.into()).or_default() += 1;
                }
            }
        }
        vocabulary
    }

    /// Whether the row starts as text does: with a word, or in a grid of characters, like `Cave`.
    fn starts_with_word(&self, row: &Row<'_>) -> bool {
        if self.separator == Separator::None {
            let text = row.text.trim_start_matches(|c: char| !c.is_alphanumeric());
            let is_capitalised = matches!(text.as_bytes(), [b'A'..=b'Z', a @ b'a'..=b'z', b @ b'a'..=b'z', ..] if a != b);
            return is_capitalised || text.to_ascii_lowercase().starts_with("level");
        }
        self.first_token(row).is_some_and(|token| is_word(token) && !self.options.names(token))
    }

    /// The row's first token that is neither an empty cell nor the mark of a comment.
    fn first_token<'r>(&self, row: &'r Row<'_>) -> Option<&'r str> {
        row.tokens().find(|token| !self.options.is_empty(token) && !["#", "//"].contains(token))
    }

    /// Whether the row's tokens count as known. Those of a likely title do not, or several titles
    /// would vouch for each other.
    fn is_counted(&self, row: &Row<'_>) -> bool {
        self.is_of_names || !self.starts_with_word(row)
    }

    fn knows(&self, token: &str) -> bool {
        self.rows_with.contains_key(token) || self.options.names(token)
    }

    /// Whether a line is clearly not a row of a grid that has `width` columns.
    pub fn is_note(&self, row: &Row<'_>, placement: LinePlace, width: usize) -> bool {
        let (text, fields) = (row.text.trim(), self.separator.loose_fields(row.text));
        let tokens: Vec<&str> = fields.iter().map(|cell| &*cell.token).collect();
        let new = tokens.iter().copied().filter(|token| !self.knows(token)).collect();
        let length =
            if self.separator == Separator::None { text.chars().count() } else { tokens.len() };
        let line = SplitLine { text, tokens, new, length, width };
        let is_numbers =
            is_size(text) || text.contains(char::is_numeric) && !text.contains(char::is_alphabetic);

        if self.is_comment(&line)
            || placement == LinePlace::Above && is_underline(text) && !line.is_as_wide()
        {
            true
        } else if placement == LinePlace::InRun {
            // A spreadsheet pads a title with blank fields. That is clear if no row has a blank cell.
            self.is_titled(row) && length <= 2 && width > 3 && !self.rows_with.contains_key("")
        } else if is_numbers {
            placement != LinePlace::Alone && self.is_note_of_numbers(row, &line, placement)
        } else if self.separator == Separator::None {
            self.is_note_among_characters(row, &line, placement)
        } else {
            self.is_note_among_tokens(row, &line, placement)
        }
    }

    /// Whether the line is like `# level 1`. In `# R R #`, the `#` is a stone.
    fn is_comment(&self, line: &SplitLine<'_>) -> bool {
        let words = Separator::Spaces.loose_fields(line.text);
        let has_new_word =
            words.get(1).is_some_and(|word| is_word(&word.token) && !self.knows(&word.token));
        let may_be_row =
            (line.is_as_wide() || self.separator == Separator::None) && !line.is_mostly_new();
        line.text.starts_with(['#', '/']) && has_new_word && !may_be_row
    }

    /// A few numbers above a grid are its size or its limit. Below it, only one new number is a note.
    fn is_note_of_numbers(
        &self,
        row: &Row<'_>,
        line: &SplitLine<'_>,
        placement: LinePlace,
    ) -> bool {
        let is_joined = self.separator == Separator::None;
        let numbers: Vec<_> =
            line.text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
        // Among characters, a long number or an indented one may be a row whose empty cells are spaces.
        let may_be_row =
            is_joined && (row.indent > 0 || numbers.iter().any(|number| number.len() > 3));
        let is_one_number = is_number(line.text.trim_end_matches([',', ';']));
        let is_varied = repeats(numbers.iter().copied()) + 1 < numbers.len();
        match placement {
            _ if may_be_row || numbers.len() > 4 || line.length + 1 >= line.width => false,
            LinePlace::Below => is_one_number && line.new.len() == line.tokens.len(),
            _ => {
                is_one_number
                    || is_size(line.text)
                    || is_varied && (line.is_mostly_new() || is_joined && !line.new.is_empty())
            }
        }
    }

    /// In a grid with a character for each cell, a note has several new characters.
    fn is_note_among_characters(
        &self,
        row: &Row<'_>,
        line: &SplitLine<'_>,
        placement: LinePlace,
    ) -> bool {
        let is_text =
            line.is_mostly_new() && line.new.len() - repeats(line.new.iter().copied()) >= 3;
        let may_be_row = line.is_as_wide()
            && placement != LinePlace::Alone
            && !self.starts_with_word(row)
            && !line.text.contains(char::is_lowercase);
        let is_key = line.text.contains([':', '='])
            && line.new.iter().any(|token| token.contains(char::is_alphabetic));
        let is_rule =
            !line.is_as_wide() && line.new.len() == line.tokens.len() && is_underline(line.text);
        is_text && !may_be_row || is_key || is_rule
    }

    /// In a grid with separators, a note starts with a new word or is mostly new words.
    fn is_note_among_tokens(
        &self,
        row: &Row<'_>,
        line: &SplitLine<'_>,
        placement: LinePlace,
    ) -> bool {
        let tokens = &line.tokens;
        let has_label = tokens.first().is_some_and(|first| is_word(first) && !self.knows(first));
        let is_key = has_label
            && (tokens[0].ends_with([':', '='])
                || tokens.get(1).is_some_and(|sign| ["=", ":"].contains(sign)));
        let is_labelled = has_label
            && (!line.is_as_wide() && !self.is_of_names
                || tokens.len() == 2 && row.cells.len() < 2);
        let is_prose = line.is_mostly_new() && line.new.iter().any(|token| is_word(token));
        let may_be_row = placement != LinePlace::Above
            && row.cells.len() > 1
            && repeats(tokens.iter().copied()) > 0
            && (self.is_of_names || line.is_as_wide());
        let is_rule =
            tokens.len() == 1 && line.is_mostly_new() && !line.text.contains(char::is_alphanumeric);
        is_key || is_rule || (is_labelled || is_prose) && !may_be_row
    }

    /// Whether a line that is no note is most likely a row: it is hardly longer than one, and its
    /// tokens are nearly all known.
    pub fn is_damaged_row(&self, row: &Row<'_>, width: usize) -> bool {
        let fields = self.separator.loose_fields(row.text);
        let new = fields.iter().filter(|cell| !self.knows(&cell.token)).count();
        fields.len() <= width + 2 && 3 * new < fields.len()
    }

    /// Whether a row starts with a new word, in a grid whose cells are not words.
    pub fn is_titled(&self, row: &Row<'_>) -> bool {
        let first = self.first_token(row);
        !self.is_counted(row)
            && first.is_some_and(|token| self.separator == Separator::None || !self.knows(token))
    }

    /// Whether a line at the top or bottom of a grid may be a heading or a note, though it has a
    /// row's length. Here a token is new if no other row has it.
    pub fn may_be_heading(&self, row: &Row<'_>) -> bool {
        let own = usize::from(self.is_counted(row));
        let is_new = |token: &&str| {
            self.rows_with.get(*token).is_none_or(|&rows| rows <= own)
                && !self.options.names(token)
                && !is_often_empty(token)
        };
        let bubbles = row.tokens().filter(|token| !self.options.is_empty(token)).count();
        let (new, new_cells) = (
            row.tokens().filter(is_new).collect::<BTreeSet<_>>(),
            row.tokens().filter(is_new).count(),
        );
        let is_long = |token: &str| token.chars().nth(1).is_some();
        let others = || {
            self.rows_with
                .keys()
                .filter(|token| !new.contains(token.as_str()) && !self.options.is_empty(token))
        };

        // As in `0,1,2,3` or `A,B,C`. With a character for each cell, numbers count only up to 9.
        let filled =
            row.tokens().skip_while(|token| token.is_empty()).take_while(|token| !token.is_empty());
        let counts = is_counting(filled.clone().take(9))
            && filled.count() >= if new.is_empty() { 4 } else { 3 };
        // As in `8,8,25`, beside cells of one character.
        let has_long_token = new.iter().any(|token| is_long(token))
            && others().next().is_some()
            && !others().any(|token| is_long(token));
        // As in `id,name,score`, or `BOSS` beside digits.
        let is_varied = new.len() >= 2 && new.len() == new_cells
            || new.len() >= 3 && self.separator == Separator::None;
        // As in `Cave,,,` beside names.
        let is_padded_title = new.iter().any(|token| is_word(token))
            && row.cells.len() > 2
            && row.tokens().skip(2).all(str::is_empty);
        let is_border = !new.is_empty() && is_underline(row.text.trim());
        counts
            || has_long_token
            || is_varied && 2 * new_cells > bubbles
            || is_padded_title
            || is_border
            || self.is_titled(row)
    }
}

/// Whether a heading names coordinates, as in `x,y,colour`.
pub fn names_coordinates(heading: &Row<'_>) -> bool {
    let has = |name: &str| heading.tokens().any(|token| token.eq_ignore_ascii_case(name));
    has("x") && has("y") || has("row") && (has("col") || has("column"))
}

fn is_underline(text: &str) -> bool {
    text.len() >= 3 && ['-', '=', '~', '`'].iter().any(|&mark| text.chars().all(|c| c == mark))
}

/// Whether the text is like `12x8`.
fn is_size(text: &str) -> bool {
    text.split_once(['x', 'X', '×'])
        .is_some_and(|(rows, cols)| is_number(rows.trim()) && is_number(cols.trim()))
}
