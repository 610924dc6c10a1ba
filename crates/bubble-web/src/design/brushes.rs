//! The brushes, and the rules that a level gains when one paints it.

use bubble_core::{Blast, ColourSet, Error, Matches, Role, Rules, Special, Specials};
use bubble_kit::Level;
use bubble_kit::level::colour;
use bubble_kit::picture::{self, Paint};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::game::parse_game;
use crate::level::parse;
use crate::picture::Look;
use crate::to_js;

/// The default colours. They fill the toolbox until it has this many.
const USUAL_COLOURS: &[u8] = b"01234567";

/// What a stroke leaves in a cell.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Brush {
    Erase,
    /// Exactly this cell. It has the role that the level gives it, or else the game's.
    Colour(u8),
    /// A cell of this kind, which is added to the level's rules if they have none.
    Ready(Kind),
}

/// The kinds of cell that need no declaration.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Stone,
    /// A stone that must be dropped to win.
    Rescue,
    Random,
    Bomb,
    LineBlast,
    Wildcard,
    /// A cover over the colour that it is painted on.
    Ice,
}

pub const READY: [Kind; 7] = {
    use Kind::{Bomb, Ice, LineBlast, Random, Rescue, Stone, Wildcard};
    [Stone, Rescue, Random, Bomb, LineBlast, Wildcard, Ice]
};

impl Kind {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Stone => "stone",
            Self::Rescue => "rescue",
            Self::Random => "random cell",
            Self::Bomb => "bomb",
            Self::LineBlast => "line blast",
            Self::Wildcard => "wildcard",
            Self::Ice => "ice",
        }
    }

    /// The cells to use for this kind, best first. Only ice depends on the colour `under` it.
    fn marks(self, under: Option<u8>) -> Vec<u8> {
        match (self, under) {
            (Self::Stone, _) => b"#@%&+".into(),
            (Self::Rescue, _) => b"@%&+".into(),
            (Self::Random, _) => b"?!$~".into(),
            (Self::Bomb, _) => b"*".into(),
            (Self::LineBlast, _) => b"=".into(),
            (Self::Wildcard, _) => b"W".into(),
            (Self::Ice, Some(digit @ b'0'..=b'9')) => vec![digit - b'0' + b'A'],
            (Self::Ice, _) => under.map(|it| it.to_ascii_uppercase()).into_iter().collect(),
        }
    }

    pub fn part(self, under: Option<u8>) -> Part {
        let none = Special::default();
        let blast = |blast| Special { on_touch: true, on_blast: true, blast, ..none };
        let role = match self {
            Self::Stone | Self::Rescue => Role::Stone,
            Self::Random => Role::Random,
            Self::Bomb => Role::Special(blast(Blast::Steps(1))),
            Self::LineBlast => Role::Special(blast(Blast::Row)),
            Self::Wildcard => Role::Special(Special { matches: Matches::Any, ..none }),
            Self::Ice => {
                Role::Special(Special { on_near: true, on_blast: true, becomes: under, ..none })
            }
        };
        Part { role, is_rescue: self == Self::Rescue }
    }
}

/// What the rules say about one cell, as far as a brush decides it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Part {
    role: Role,
    is_rescue: bool,
}

impl Part {
    pub const ORDINARY: Self = Self { role: Role::Ordinary, is_rescue: false };

    pub fn of(rules: &Rules, cell: u8) -> Self {
        let role = rules.role(cell);
        Self { role, is_rescue: role == Role::Stone && rules.goal_collect.contains(cell) }
    }

    /// Changes `rules` so that `cell` has this part.
    pub fn give_to(self, cell: u8, rules: &mut Rules) -> Result<(), Error> {
        if self == Self::of(rules, cell) {
            return Ok(());
        }
        let sets = [
            (&mut rules.stones, self.role == Role::Stone),
            (&mut rules.random, self.role == Role::Random),
            (&mut rules.goal_collect, self.is_rescue),
        ];
        for (set, is_member) in sets {
            let _ = if is_member { set.insert(cell) } else { set.remove(cell) };
        }
        rules.specials.remove(cell);
        match self.role {
            Role::Special(special) => rules.specials.define(cell, special),
            Role::Ordinary | Role::Stone | Role::Random => Ok(()),
        }
    }
}

pub fn cells_of(level: &Level) -> ColourSet {
    level.iter().map(|(_, colour)| colour).collect()
}

/// The ready kind that `cell` is of, if any.
fn kind_of(rules: &Rules, cell: u8) -> Option<Kind> {
    let under = picture::Look::of(rules, cell).colour;
    let kind = READY.into_iter().find(|kind| kind.part(under) == Part::of(rules, cell));
    kind.filter(|&kind| kind != Kind::Ice || under.is_some())
}

/// What `cell` is called, unless it is an ordinary colour.
pub fn name_of(rules: &Rules, cell: u8) -> Option<&'static str> {
    let name = kind_of(rules, cell).map_or(picture::Look::of(rules, cell).name(), Kind::name);
    (!rules.is_ordinary(cell)).then_some(name)
}

/// The first of `preferred` that is not `used`, or else another such cell.
pub fn unused_cell(preferred: &[u8], used: ColourSet) -> u8 {
    let cells = preferred.iter().copied().chain(b'A'..=b'Z').chain(b'a'..=u8::MAX);
    cells.chain(0..b'A').find(|&cell| !used.contains(cell)).unwrap_or(u8::MAX)
}

/// Takes the rule of a cell that has left the board out of `rules`, if a brush would bring it back.
/// A rescue always leaves the goal, which would otherwise be met from the start.
pub fn forget(cell: u8, rules: &mut Rules) {
    if rules.specials.iter().any(|(_, special)| special.becomes == Some(cell)) {
        return;
    }
    let (kind, under) = (kind_of(rules, cell), rules.hidden_colour(cell));
    if kind.is_some_and(|kind| kind.marks(under).contains(&cell)) {
        Part::ORDINARY.give_to(cell, rules).expect("this adds no special");
    } else if kind == Some(Kind::Rescue) {
        rules.goal_collect.remove(cell);
    }
}

/// Every cell that can be painted on a level: its own, and those of its game.
#[derive(Clone)]
pub struct Paintbox {
    /// The level's rules, with the roles of the other cells.
    rules: Rules,
    /// The cells that have a meaning. A new kind of cell must not take one, or bubbles would change.
    used: ColourSet,
    /// The colour under ice that is painted on a cell with none.
    first_colour: u8,
    /// The game's tokens, by the cells that they mean.
    tokens: Vec<(u8, String)>,
}

impl Paintbox {
    pub fn new(level: &Level, toml: Option<&str>) -> Self {
        let mut rules = level.rules;
        let own = cells_of(level) | rules.stones | rules.random | rules.specials.colours();
        let own = own | level.colours().into_iter().collect();
        let game = toml.and_then(|toml| parse_game(toml).ok()).unwrap_or_default();
        let theirs = game.level_rules().unwrap_or_default();
        let cell_of = |(token, cell): (_, String)| Some((colour::parse(&cell)?, token));
        let tokens = Vec::from_iter(game.tokens.into_iter().filter_map(cell_of));
        let spelled: ColourSet = tokens.iter().map(|&(cell, _)| cell).collect();
        for cell in ((spelled | theirs.specials.colours()) - own).iter() {
            // A special that the table has no room for is offered as a colour, and saving says so.
            let _ = Part::of(&theirs, cell).give_to(cell, &mut rules);
        }
        let first_colour = level.colours().first().copied().unwrap_or(USUAL_COLOURS[0]);
        let used = own | spelled | rules.goal_collect | rules.palette;
        Self { rules, used, first_colour, tokens }
    }

    /// A cell of this kind, to paint over `old`.
    fn cell_for(&mut self, kind: Kind, old: Option<u8>) -> Result<u8, Error> {
        let own = old.and_then(|old| picture::Look::of(&self.rules, old).colour);
        let under = own.or(Some(self.first_colour));
        let part = kind.part(under);
        let known = self.used.iter().find(|&cell| Part::of(&self.rules, cell) == part);
        let cell = known.unwrap_or_else(|| unused_cell(&kind.marks(under), self.used));
        self.used.insert(cell);
        part.give_to(cell, &mut self.rules).map(|()| cell)
    }

    /// The cell that `brush` paints over `old`. `rules` gain what that cell needs.
    pub fn dip(
        &mut self,
        brush: Brush,
        old: Option<u8>,
        rules: &mut Rules,
    ) -> Result<Option<u8>, Error> {
        let cell = match brush {
            Brush::Erase => return Ok(None),
            Brush::Colour(cell) => cell,
            Brush::Ready(kind) => self.cell_for(kind, old)?,
        };
        let beneath = self.rules.layers(cell).filter_map(|(_, special)| special.becomes);
        for cell in beneath.chain([cell]) {
            Part::of(&self.rules, cell).give_to(cell, rules)?;
        }
        Ok(Some(cell))
    }

    fn button(&self, brush: Brush, colour: u8) -> BrushButton {
        let rules = &self.rules;
        let token = self.tokens.iter().find(|(cell, _)| *cell == colour).map(|it| it.1.clone());
        let name = name_of(rules, colour);
        BrushButton { brush, colour, look: Look::of(rules, colour), name, token }
    }
}

/// A brush, as the toolbox shows it.
#[derive(Serialize, Tsify)]
pub struct BrushButton {
    pub brush: Brush,
    pub colour: u8,
    look: Look,
    /// What the brush paints, unless that is an ordinary colour.
    pub name: Option<&'static str>,
    /// The game's token for it.
    pub token: Option<String>,
}

/// With a game, its tokens and the level's other cells. Without one, some colours, the level's own
/// kinds of cell, and the ready ones.
pub fn buttons(level: &Level, nearby: &[Level], toml: Option<&str>) -> Vec<BrushButton> {
    let paintbox = Paintbox::new(level, toml);
    let mut cells = Vec::from_iter(paintbox.tokens.iter().map(|&(cell, _)| cell));
    let mut ready = Vec::new();
    let mut own = cells_of(level);
    if cells.is_empty() {
        cells = brush_colours(level, nearby);
        let rules = &level.rules;
        let specials = rules.specials.colours().iter();
        // One brush paints ice over every colour.
        own = specials.filter(|&cell| kind_of(rules, cell) != Some(Kind::Ice)).collect();
        own = own | rules.stones | rules.random;
        for kind in READY {
            let mut trial = paintbox.clone();
            let cell = trial.cell_for(kind, None).unwrap_or_else(|_| {
                // The brush is shown even if the level has no room for it. Painting then says so.
                trial.rules.specials = Specials::default();
                trial.cell_for(kind, None).expect("an empty table has room")
            });
            ready.push(trial.button(Brush::Ready(kind), cell));
            own.remove(cell);
        }
    }
    let mut seen = ColourSet::new();
    let cells = cells.into_iter().chain(own.iter()).filter(|&cell| seen.insert(cell));
    cells.map(|cell| paintbox.button(Brush::Colour(cell), cell)).chain(ready).collect()
}

/// The toolbox for a level, which also offers the colours of the levels `nearby`.
#[wasm_bindgen]
pub fn brushes(
    level: &str,
    nearby: Vec<String>,
    toml: Option<String>,
) -> Result<Vec<Ts<BrushButton>>, JsError> {
    let nearby = nearby.iter().map(|other| parse(other)).collect::<Result<Vec<_>, _>>()?;
    buttons(&parse(level)?, &nearby, toml.as_deref()).into_iter().map(to_js).collect()
}

/// The colours to paint with: the level's own and its palette's, then those of the levels `nearby`,
/// then the usual ones. No colour is added that looks like another.
pub fn brush_colours(level: &Level, nearby: &[Level]) -> Vec<u8> {
    let own = level.rules.palette.iter().filter(|&colour| level.rules.is_ordinary(colour));
    let mut colours: ColourSet = own.chain(level.colours()).collect();
    for colour in nearby.iter().flat_map(Level::colours).chain(USUAL_COLOURS.iter().copied()) {
        let is_new = colours.iter().all(|other| Paint::of(other).rgb != Paint::of(colour).rgb);
        if is_new && level.rules.is_ordinary(colour) && colours.len() < USUAL_COLOURS.len() {
            colours.insert(colour);
        }
    }
    colours.iter().collect()
}
