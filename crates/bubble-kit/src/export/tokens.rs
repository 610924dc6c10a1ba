//! Chooses the game's token for each colour of a level.

use std::collections::{BTreeMap, BTreeSet};

use bubble_core::{ColourSet, Rules};

use crate::Level;
use crate::import::{Import, Options};
use crate::level::colour;
use crate::wording::{counted, excerpt};

/// What a cell does in the game. A colour must get a token that does the same.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Role {
    is_stone: bool,
    is_random: bool,
    is_collected: bool,
}

impl Role {
    fn of_colour(colour: u8, rules: &Rules) -> Self {
        let [is_stone, is_random, is_collected] =
            [rules.stones, rules.random, rules.goal_collect].map(|set| set.contains(colour));
        // Any ordinary colour can be the one to collect, but a rescue is a cell of its own kind.
        Self { is_stone, is_random, is_collected: is_collected && is_stone }
    }

    fn of_token(token: &str, options: &Options) -> Self {
        let has = |key| options.rules_of(token).any(|rule| rule.key == key);
        Self {
            is_stone: has("stones"),
            is_random: has("random"),
            is_collected: has("goal_collect") && has("stones"),
        }
    }

    /// What the cell is called, and how the user can supply a token for it.
    const fn noun_and_fix(self) -> (&'static str, &'static str) {
        match self {
            Self { is_random: true, .. } => ("random cell", "name its token with `--random`"),
            Self { is_collected: true, .. } => {
                ("bubble to rescue", "name its token with `--stone` and `--goal-collect`")
            }
            Self { is_stone: true, .. } => ("stone", "name its token with `--stone`"),
            _ => {
                ("colour", "give `--like` more files, or list the game's colours with `--palette`")
            }
        }
    }
}

struct GameToken {
    text: String,
    /// The colour that `import` gives the token.
    colour: u8,
    role: Role,
}

/// The tokens of a game's files, and which of them the levels' colours have had so far.
pub struct TokenChooser {
    tokens: Vec<GameToken>,
    /// The token for an empty cell, if the files or the flags have one.
    pub empty: Option<String>,
    /// The colours of all the levels. Their own tokens are the last to be given to other colours.
    colours_in_pack: ColourSet,
    /// The indices of the tokens that each colour has had.
    chosen: BTreeMap<u8, BTreeSet<usize>>,
}

impl TokenChooser {
    pub fn new(
        import: &Import,
        levels: &[Level],
        options: &Options,
        is_frozen_bubble: bool,
    ) -> Self {
        let token =
            |text: String, colour| GameToken { role: Role::of_token(&text, options), text, colour };
        let mut tokens: Vec<_> = import
            .tokens
            .iter()
            .filter_map(|it| Some(token(it.text.clone(), it.colour?)))
            .collect();
        let commonest =
            import.tokens.iter().filter(|it| options.is_empty(&it.text)).max_by_key(|it| it.count);
        let mut empty = commonest.map(|it| it.text.clone()).or(options.empty.first().cloned());
        if is_frozen_bubble {
            tokens = (b'0'..=b'7').map(|digit| token(char::from(digit).into(), digit)).collect();
            empty = Some("-".into());
        }
        // A game's ordinary colours tend to come first, and its special cells last.
        tokens.sort_by_key(|it| {
            (it.text.parse::<u64>().ok().is_none(), it.text.parse::<u64>().ok(), it.text.clone())
        });
        let colours_in_pack =
            levels.iter().flat_map(Level::iter).map(|(_, colour)| colour).collect();
        Self { tokens, empty, colours_in_pack, chosen: BTreeMap::new() }
    }

    /// The token for each colour of `level`.
    ///
    /// # Errors
    /// Words that can follow "level 3", if the game has too few tokens.
    pub fn choose(&mut self, level: &Level) -> Result<BTreeMap<u8, String>, String> {
        let colours: ColourSet = level.iter().map(|(_, colour)| colour).collect();
        let mut indices = BTreeMap::new();
        for colour in colours.iter() {
            let role = Role::of_colour(colour, &level.rules);
            // A stone that was imported as `9` is `9` again, even if no flag says that `9` is a stone.
            let is_own = |it: &GameToken| {
                it.colour == colour
                    && (it.role == role
                        || it.role == Role::default() && it.text == colour::spell(colour))
            };
            indices.extend(self.tokens.iter().position(is_own).map(|index| (colour, index)));
        }
        for colour in colours.iter() {
            if indices.contains_key(&colour) {
                continue;
            }
            let role = Role::of_colour(colour, &level.rules);
            let is_free = |index: &usize| {
                self.tokens[*index].role == role && !indices.values().any(|used| used == index)
            };
            let preference = |index: &usize| {
                let had_it =
                    |colour| self.chosen.get(&colour).is_some_and(|chosen| chosen.contains(index));
                (
                    !had_it(colour),
                    self.colours_in_pack.contains(self.tokens[*index].colour),
                    self.chosen.keys().any(|&other| had_it(other)),
                )
            };
            let index = (0..self.tokens.len()).filter(is_free).min_by_key(preference).ok_or_else(|| {
                let (noun, fix) = role.noun_and_fix();
                let available = counted(self.tokens.iter().filter(|token| token.role == role).count(), "such token");
                format!("has the {noun} `{}`, for which no token is free: the game's files have {available}; {fix}", colour::spell(colour))
            })?;
            indices.insert(colour, index);
        }
        indices
            .iter()
            .for_each(|(&colour, &index)| _ = self.chosen.entry(colour).or_default().insert(index));
        Ok(indices
            .into_iter()
            .map(|(colour, index)| (colour, self.tokens[index].text.clone()))
            .collect())
    }

    /// A line for each colour that was not simply written as itself.
    pub fn notes(&self) -> Vec<String> {
        let note = |(&colour, chosen): (&u8, &BTreeSet<usize>)| {
            let (tokens, name) =
                (chosen.iter().map(|&index| &self.tokens[index]), colour::spell(colour));
            let texts: Vec<_> =
                tokens.clone().map(|token| format!("`{}`", excerpt(&token.text))).collect();
            let texts = texts.join(" or ");
            if tokens.clone().any(|token| token.colour != colour) {
                Some(format!(
                    "the pack's colour {name} is not in the game's files, so it is written as {texts}"
                ))
            } else {
                tokens
                    .clone()
                    .any(|token| token.text != name)
                    .then(|| format!("the pack's colour {name} is written as {texts}"))
            }
        };
        self.chosen.iter().filter_map(note).collect()
    }
}
