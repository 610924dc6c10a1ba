//! Rows of tokens, from any kind of file, and the level that they make.

use std::borrow::Cow;
use std::fmt::Display;

use bubble_core::Pos;

use super::palette::Palette;
use super::{Options, Question, Reading, Refusal, Token, shape};
use crate::Level;
use crate::read::offset_in;
use crate::wording::{counted, excerpt};

/// The tokens that always mean an empty cell.
const EMPTY: [&str; 4] = ["", ".", "-", "null"];
/// Those that mean one in some games.
const OFTEN_EMPTY: [&str; 9] = ["-1", "_", "none", "null", "nil", "nan", "na", "n/a", "empty"];
/// As many as there are plain characters for.
const MAX_KINDS: usize = 91;

/// A file's text, to place faults in.
#[derive(Clone, Copy)]
pub struct Source<'a>(pub &'a str);

impl Source<'_> {
    /// A fault at the start of `place`, which is a slice of the text.
    pub fn fault(self, place: &str, cause: impl Display, help: impl Display) -> Refusal {
        Refusal::at(self.0.as_bytes(), offset_in(self.0, place), cause, help)
    }
}

pub struct Row<'a> {
    /// Its text, as a slice of the [`Source`].
    pub place: &'a str,
    pub cells: Vec<Cow<'a, str>>,
}

pub struct Table<'a> {
    pub origin: String,
    /// There is at least one.
    pub rows: Vec<Row<'a>>,
    pub warnings: Vec<String>,
}

/// A token without its spaces and quotes. Tools that hold numbers as floats write 3 as `3.0`.
pub fn normalise(token: &str) -> &str {
    let token = token.trim();
    let token =
        token.strip_prefix('"').and_then(|it| it.strip_suffix('"')).map_or(token, str::trim);
    match token.split_once('.') {
        Some((whole, fraction)) if is_integer(whole) && fraction.bytes().all(|it| it == b'0') => {
            whole
        }
        _ => token,
    }
}

pub fn is_integer(token: &str) -> bool {
    token.parse::<i64>().is_ok()
}

pub fn is_empty(token: &str, options: &Options) -> bool {
    EMPTY.contains(&token) || options.empty.iter().any(|empty| empty == token)
}

impl Table<'_> {
    pub fn into_level(
        mut self,
        source: Source<'_>,
        options: &Options,
        palette: &mut Palette,
    ) -> Result<(Level, Reading), Refusal> {
        shape::check_lengths(&self.rows, source)?;
        self.check_zero_is_settled(options)?;
        let grid = shape::grid_without_padding(&mut self.rows, source, options)?;
        // The only empty cells may have been padding.
        self.check_zero_is_settled(options)?;

        let mut tokens = self.tokens(source)?;
        palette.colour(&mut tokens, options);
        let colour = |pos: Pos| {
            let cell = self.rows.get(pos.row)?.cells.get(pos.col)?;
            tokens.iter().find(|token| token.text == *cell)?.colour
        };
        let mut level = Level::from_fn(grid, colour).expect("the shape fits a level");
        level.rules.stones = palette.stones();
        self.warnings.extend(warnings(&level, &tokens));
        Ok((level, Reading { origin: self.origin, grid, tokens, warnings: self.warnings }))
    }

    fn check_zero_is_settled(&self, options: &Options) -> Result<(), Question> {
        let cells = || self.rows.iter().flat_map(|row| &row.cells);
        let is_settled = !options.empty.is_empty()
            || options.stones.iter().any(|stone| stone == "0")
            || cells().any(|cell| is_empty(cell, options));
        if !is_settled && cells().any(|cell| cell == "0") { Err(Question::Empty) } else { Ok(()) }
    }

    /// With no colours yet.
    fn tokens(&self, source: Source<'_>) -> Result<Vec<Token>, Refusal> {
        let mut tokens: Vec<Token> = Vec::new();
        for row in &self.rows {
            for cell in &row.cells {
                if let Some(token) = tokens.iter_mut().find(|token| token.text == *cell) {
                    token.count += 1;
                } else if cell.contains(char::REPLACEMENT_CHARACTER) {
                    let cause = "a cell of this row is not UTF-8 text";
                    return Err(source.fault(row.place, cause, "save the file as UTF-8"));
                } else if tokens.len() == MAX_KINDS {
                    let cause = format!("the grid has more than {MAX_KINDS} kinds of cell");
                    return Err(source.fault(row.place, cause, "a cell must name only its colour"));
                } else {
                    let text = cell.to_string();
                    tokens.push(Token { text, colour: None, is_stone: false, count: 1 });
                }
            }
        }
        Ok(tokens)
    }
}

/// The signs of a grid that was not read as it was meant.
fn warnings(level: &Level, tokens: &[Token]) -> Vec<String> {
    let mut warnings = Vec::new();
    let colours = tokens.iter().filter(|token| token.colour.is_some() && !token.is_stone);
    let colours: Vec<&Token> = colours.collect();
    let do_most_repeat =
        2 * colours.iter().filter(|token| token.count > 1).count() >= colours.len();
    for (index, token) in colours.iter().enumerate() {
        let name = excerpt(&token.text);
        let is_name = token.text.len() > 1;
        let is_twin = |other: &&&Token| is_name && other.text.eq_ignore_ascii_case(&token.text);
        if OFTEN_EMPTY.iter().any(|empty| empty.eq_ignore_ascii_case(&token.text)) {
            warnings.push(format!("`{name}` is read as a colour, not as an empty cell"));
        } else if let Some(twin) = colours[..index].iter().find(is_twin) {
            warnings
                .push(format!("`{}` and `{name}` are read as two colours", excerpt(&twin.text)));
        } else if is_name && token.count == 1 && do_most_repeat && colours.len() > 2 {
            warnings.push(format!("`{name}` occurs only once, and is read as a colour of its own"));
        }
    }
    if colours.is_empty() {
        warnings.push("there is no bubble to pop".into());
    }
    match level.board().floating().len() {
        0 => {}
        count => warnings.push(format!("{} would hang from nothing", counted(count, "bubble"))),
    }
    warnings
}
