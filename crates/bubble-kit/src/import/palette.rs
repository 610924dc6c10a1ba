//! A colour for each token.

use std::collections::{BTreeMap, BTreeSet};

use bubble_core::{ColourSet, Rules};

use super::{Options, Token};
use crate::Level;
use crate::level::colour;

/// The colours of some tokens, no two alike. They do not depend on the order of the files.
pub struct Palette {
    colours: BTreeMap<String, u8>,
    /// Whether there was a colour for every token.
    pub is_complete: bool,
}

impl Palette {
    /// A token of one plain character keeps it. A name gets a free letter, its first if possible.
    pub fn new(tokens: &[Token], options: &Options) -> Self {
        let bubbles = tokens.iter().filter(|token| token.colour.is_some()).map(|token| &token.text);
        let named = options.rule_tokens.iter().flat_map(|(_, tokens)| tokens);
        let mut tokens = Vec::from_iter(bubbles.chain(named).collect::<BTreeSet<_>>());
        // Characters come first, so that `red` does not take the letter of `r`.
        tokens.sort_by_key(|token| colour::parse(token).is_none());

        let mut taken = ColourSet::new();
        let assign = |token: &&String| {
            let symbols = options.rules_of(token).flat_map(|rule| match rule.key {
                "stones" => "#@%&".bytes(),
                "random" => "?".bytes(),
                _ => "".bytes(),
            });
            let letters =
                token.bytes().filter(u8::is_ascii_alphabetic).map(|it| it.to_ascii_lowercase());
            let others = (b'a'..=b'z').chain(b'A'..=b'Z').chain(b'!'..=u8::MAX).chain(0..b'!');
            let mut wishes =
                colour::parse(token).into_iter().chain(symbols).chain(letters).chain(others);
            Some((token.to_string(), wishes.find(|&colour| taken.insert(colour))?))
        };
        let colours: BTreeMap<_, _> = tokens.iter().map_while(assign).collect();
        Self { is_complete: colours.len() == tokens.len(), colours }
    }

    pub fn get(&self, token: &str) -> Option<u8> {
        self.colours.get(token).copied()
    }

    /// Gives their colours to `tokens`, and to a level whose colours are indices into them.
    pub fn paint(&self, level: &mut Level, tokens: &mut [Token], options: &Options) {
        tokens.iter_mut().for_each(|token| token.colour = token.colour.and(self.get(&token.text)));
        level.recolour(|index| tokens[usize::from(index)].colour.unwrap_or(index));
        set_colour_rules(&mut level.rules, options, |token| self.get(token));
    }
}

/// Sets each rule that takes colours to the colours of the tokens that its flags name.
pub fn set_colour_rules(rules: &mut Rules, options: &Options, colour: impl Fn(&str) -> Option<u8>) {
    for (rule, tokens) in &options.rule_tokens {
        if let Some(set) = rule.colours_mut(rules) {
            *set = tokens.iter().filter_map(|token| colour(token)).collect();
        }
    }
}
