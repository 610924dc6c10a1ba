//! A colour for each token.

use std::collections::BTreeMap;

use bubble_core::ColourSet;

use super::table::is_empty;
use super::{Options, Token};
use crate::level::colour;

/// The colours that tokens have been given so far, no two alike.
#[derive(Debug, Default)]
pub struct Palette {
    colours: BTreeMap<String, u8>,
    taken: ColourSet,
    stones: ColourSet,
}

impl Palette {
    pub fn new(stones: &[String]) -> Self {
        let mut palette = Self::default();
        for stone in own_characters_first(stones.iter().map(String::as_str)) {
            if let Some(colour) = palette.assign(stone, "#@%&") {
                palette.stones.insert(colour);
            }
        }
        palette
    }

    pub const fn stones(&self) -> ColourSet {
        self.stones
    }

    pub fn get(&self, token: &str) -> Option<u8> {
        self.colours.get(token).copied()
    }

    /// Fills in the colours of one grid's tokens.
    pub fn colour(&mut self, tokens: &mut [Token], options: &Options) {
        // Past 256 names in all, a level still needs colours of its own.
        if self.colours.len() + tokens.len() > 256 {
            *self = Self::new(&options.stones);
        }
        let names = tokens.iter().map(|token| token.text.as_str());
        for name in own_characters_first(names.filter(|name| !is_empty(name, options))) {
            self.assign(name, "");
        }
        for token in tokens.iter_mut().filter(|token| !is_empty(&token.text, options)) {
            token.colour = self.get(&token.text);
            token.is_stone = token.colour.is_some_and(|colour| self.stones.contains(colour));
        }
    }

    /// A token keeps its own character if it can. A name gets one of `favourites`, or of its letters.
    fn assign(&mut self, token: &str, favourites: &str) -> Option<u8> {
        if let Some(colour) = self.get(token) {
            return Some(colour);
        }
        let letters =
            token.bytes().filter(u8::is_ascii_alphabetic).map(|it| it.to_ascii_lowercase());
        let wishes = colour::parse(token).into_iter().chain(favourites.bytes()).chain(letters);
        let others = (b'a'..=b'z').chain(b'A'..=b'Z').chain(b'!'..=u8::MAX).chain(0..b'!');
        let colour = wishes.chain(others).find(|&colour| self.taken.insert(colour))?;
        self.colours.insert(token.into(), colour);
        Some(colour)
    }
}

/// So that `red` does not take the letter of an `r` that comes later.
fn own_characters_first<'a>(tokens: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut tokens: Vec<_> = tokens.collect();
    tokens.sort_by_key(|token| colour::parse(token).is_none());
    tokens
}
