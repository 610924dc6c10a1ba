//! The table of rules. A pack's keys, the command line's flags and the page's defaults all come
//! from [`RULES`], and each default is that of the core's [`Rules`].

use std::ops::RangeInclusive;

use bubble_core::text::MAX_SIDE;
use bubble_core::{ColourSet, Deal, Geometry, Pressure, Rules, Specials};
use serde_json::{Value, json};

use super::{colour, specials};

/// Every rule, in the order in which a pack lists them.
pub static RULES: [Rule; 17] = [
    Rule {
        key: "min_group",
        field: |rules| RuleField::Count(&mut rules.min_group, 1..=u32::MAX),
        flags: &[flag("min-group", "The smallest group that pops, counting the shot")],
    },
    Rule {
        key: "may_swap",
        field: |rules| RuleField::Switch(&mut rules.may_swap),
        flags: &[flag("swap", "The player may swap the loaded bubble and the next")],
    },
    Rule {
        key: "redeal",
        field: |rules| RuleField::Switch(&mut rules.redeal),
        flags: &[flag(
            "redeal",
            "Replace the loaded or next bubble once its colour has left the board",
        )],
    },
    Rule {
        key: "stones",
        field: |rules| RuleField::Colours(&mut rules.stones),
        flags: &[repeated(
            "stone",
            "A colour that never pops, is never dealt and need not be cleared",
        )],
    },
    Rule { key: "pressure", field: |rules| RuleField::Pressure(&mut rules.pressure), flags: &[] },
    Rule {
        key: "pressure_every",
        field: |rules| RuleField::Period(&mut rules.pressure_every),
        flags: &[
            Flag {
                implies: Some(("pressure", "ceiling")),
                ..flag("ceiling-every", "The ceiling drops a row every N shots; 0 for never")
            },
            Flag {
                implies: Some(("pressure", "new_row")),
                ..flag("new-row-every", "A new row comes in every N shots instead; 0 for never")
            },
        ],
    },
    Rule {
        key: "misses_only",
        field: |rules| RuleField::Switch(&mut rules.misses_only),
        flags: &[flag(
            "misses-only",
            "Only shots that pop nothing count towards the ceiling or the new row",
        )],
    },
    Rule {
        key: "shot_limit",
        field: |rules| RuleField::Limit(&mut rules.shot_limit),
        flags: &[flag("shot-limit", "A game not won within N shots is lost; 0 for no limit")],
    },
    Rule {
        key: "visible_rows",
        field: |rules| RuleField::Count(&mut rules.visible_rows, UP_TO_A_SIDE),
        flags: &[flag(
            "visible-rows",
            "Scroll the field, with N rows on screen and no ceiling drop or new rows; 0 for off",
        )],
    },
    Rule {
        key: "scroll_gap",
        field: |rules| RuleField::Count(&mut rules.scroll_gap, UP_TO_A_SIDE),
        flags: &[flag("scroll-gap", "Scrolling keeps N empty rows below the lowest bubble")],
    },
    Rule {
        key: "goal_top_row",
        field: |rules| RuleField::Count(&mut rules.goal_top_row, UP_TO_A_SIDE),
        flags: &[flag("goal-top-row", "Win by having at least N empty cells in the top row")],
    },
    Rule {
        key: "goal_collect",
        field: |rules| RuleField::Colours(&mut rules.goal_collect),
        flags: &[repeated("goal-collect", "Win by removing every bubble of this colour")],
    },
    Rule {
        key: "random",
        field: |rules| RuleField::Colours(&mut rules.random),
        flags: &[repeated(
            "random",
            "Cells marked with this get a random colour of the palette when a game starts",
        )],
    },
    Rule {
        key: "palette",
        field: |rules| RuleField::Colours(&mut rules.palette),
        flags: &[flag(
            "palette",
            "The colours for random cells and `--deal palette`, as in rgb or r,g,b \
             [default: those on the starting board]",
        )],
    },
    Rule {
        key: "deal",
        field: |rules| RuleField::Deal(&mut rules.deal),
        flags: &[flag(
            "deal",
            "Deal shots and new rows from the colours left on the board, or from the whole palette",
        )],
    },
    Rule { key: "specials", field: |rules| RuleField::Specials(&mut rules.specials), flags: &[] },
    Rule {
        key: "max_angle",
        field: |rules| RuleField::MaxAngle(&mut rules.geometry),
        flags: &[flag("max-angle", "How far the cannon turns either way from straight up")],
    },
];

/// The geometry also allows less than a degree, which leaves no window to aim at.
pub const MAX_ANGLES: RangeInclusive<f64> = 1.0..=89.0;

const UP_TO_A_SIDE: RangeInclusive<u32> = 0..=MAX_SIDE as u32;
const PRESSURES: [(Pressure, &str); 2] =
    [(Pressure::Ceiling, "ceiling"), (Pressure::NewRow, "new_row")];
const DEALS: [(Deal, &str); 2] = [(Deal::Board, "board"), (Deal::Palette, "palette")];

/// One rule of a level.
#[derive(Debug)]
pub struct Rule {
    /// The rule's key in a pack's `rules`.
    pub key: &'static str,
    /// The command-line flags that set it. They exclude each other.
    pub flags: &'static [Flag],
    field: fn(&mut Rules) -> RuleField<'_>,
}

/// A command-line flag that sets a rule.
#[derive(Debug)]
pub struct Flag {
    /// The flag's name, without the dashes in front.
    pub name: &'static str,
    /// The flag's line in `--help`.
    pub help: &'static str,
    /// Whether the flag takes one colour, and is repeated for more.
    pub is_repeated: bool,
    /// The key and value of another rule that the flag also sets.
    pub implies: Option<(&'static str, &'static str)>,
}

const fn flag(name: &'static str, help: &'static str) -> Flag {
    Flag { name, help, is_repeated: false, implies: None }
}

const fn repeated(name: &'static str, help: &'static str) -> Flag {
    Flag { is_repeated: true, ..flag(name, help) }
}

/// The field of [`Rules`] that holds a rule.
enum RuleField<'a> {
    Switch(&'a mut bool),
    Count(&'a mut usize, RangeInclusive<u32>),
    Period(&'a mut u32),
    Limit(&'a mut Option<u32>),
    Colours(&'a mut ColourSet),
    Pressure(&'a mut Pressure),
    Deal(&'a mut Deal),
    Specials(&'a mut Specials),
    MaxAngle(&'a mut Geometry),
}

/// The type of a rule's value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ValueType {
    /// `true` or `false`.
    Switch,
    /// A whole number in this range.
    Number(RangeInclusive<u32>),
    /// A string of colours, spelled as on a board.
    Colours,
    /// One of these names.
    Choice([&'static str; 2]),
    /// An object that describes each special.
    Specials,
    /// A number in [`MAX_ANGLES`], which need not be whole.
    Degrees,
}

impl Rule {
    /// The type of the rule's value.
    pub fn value_type(&self) -> ValueType {
        match (self.field)(&mut Rules::default()) {
            RuleField::Switch(_) => ValueType::Switch,
            RuleField::Count(_, range) => ValueType::Number(range),
            RuleField::Period(_) | RuleField::Limit(_) => ValueType::Number(0..=u32::MAX),
            RuleField::Colours(_) => ValueType::Colours,
            RuleField::Pressure(_) => ValueType::Choice(PRESSURES.map(|(_, name)| name)),
            RuleField::Deal(_) => ValueType::Choice(DEALS.map(|(_, name)| name)),
            RuleField::Specials(_) => ValueType::Specials,
            RuleField::MaxAngle(_) => ValueType::Degrees,
        }
    }

    /// The values that the rule takes in a pack, as words that can follow "must be".
    pub fn takes(&self) -> String {
        match ((self.field)(&mut Rules::default()), self.value_type()) {
            (RuleField::Period(_), _) => "a whole number of shots, or 0 for never".into(),
            (RuleField::Limit(_), _) => "a whole number of shots, or `null` for no limit".into(),
            (_, value_type) => value_type.to_string(),
        }
    }

    /// The error message for a `value` that the rule does not take.
    pub fn error(&self, value: &Value) -> String {
        let detailed =
            (self.value_type() == ValueType::Specials).then(|| specials::from_json(value));
        detailed
            .and_then(Result::err)
            .unwrap_or_else(|| format!("`{}` must be {}", self.key, self.takes()))
    }

    /// Whether the rule's value is a set of colours.
    pub fn holds_colours(&self) -> bool {
        self.value_type() == ValueType::Colours
    }

    /// The rule's set in `rules`, if it [holds colours](Self::holds_colours).
    pub fn colours_mut<'a>(&self, rules: &'a mut Rules) -> Option<&'a mut ColourSet> {
        if let RuleField::Colours(colours) = (self.field)(rules) { Some(colours) } else { None }
    }

    /// The rule's value in `rules`, as a pack holds it.
    pub fn get(&self, rules: &Rules) -> Value {
        match (self.field)(&mut { *rules }) {
            RuleField::Switch(is_on) => json!(is_on),
            RuleField::Count(count, range) => {
                json!((*count).clamp(*range.start() as usize, *range.end() as usize))
            }
            RuleField::Period(shots) => json!(shots),
            RuleField::Limit(shots) => json!(shots),
            RuleField::Colours(colours) => {
                json!(colours.iter().map(colour::spell).collect::<String>())
            }
            RuleField::Pressure(pressure) => json!(name_of(&PRESSURES, pressure)),
            RuleField::Deal(deal) => json!(name_of(&DEALS, deal)),
            RuleField::Specials(table) => specials::to_json(table),
            RuleField::MaxAngle(geometry) => {
                let degrees = json!(geometry.max_angle());
                whole_number(&degrees).map_or(degrees, Value::from)
            }
        }
    }

    /// The rule's value in a level that sets no rule.
    pub fn default_value(&self) -> Value {
        self.get(&Rules::default())
    }

    /// Returns `None` for a value that the rule does not take.
    fn set(&self, rules: &mut Rules, value: &Value) -> Option<()> {
        match (self.field)(rules) {
            RuleField::Switch(is_on) => *is_on = value.as_bool()?,
            RuleField::Count(count, range) => {
                *count = whole_number(value).filter(|number| range.contains(number))? as usize;
            }
            RuleField::Period(shots) => *shots = whole_number(value)?,
            RuleField::Limit(limit) if value.is_null() => *limit = None,
            RuleField::Limit(limit) => {
                *limit = Some(whole_number(value)?).filter(|&shots| shots > 0)
            }
            RuleField::Colours(colours) => {
                let cells = colour::split_cells(value.as_str()?);
                *colours = cells.map(colour::parse).collect::<Option<_>>()?;
            }
            RuleField::Pressure(pressure) => *pressure = named(&PRESSURES, value)?,
            RuleField::Deal(deal) => *deal = named(&DEALS, value)?,
            RuleField::Specials(table) => *table = specials::from_json(value).ok()?,
            RuleField::MaxAngle(geometry) => {
                let degrees = value.as_f64().filter(|degrees| MAX_ANGLES.contains(degrees))?;
                *geometry = geometry.with_max_angle(degrees).ok()?;
            }
        }
        Some(())
    }
}

/// Writes words that can follow "must be".
impl std::fmt::Display for ValueType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Switch => f.write_str("`true` or `false`"),
            Self::Number(range) => match (range.start(), *range.end()) {
                (min, u32::MAX) => write!(f, "a whole number, {min} or more"),
                (min, max) => write!(f, "a whole number from {min} to {max}"),
            },
            Self::Colours => {
                f.write_str("a string of colours, spelled as on the board, such as \"#\"")
            }
            Self::Choice([first, second]) => write!(f, "{first:?} or {second:?}"),
            Self::Specials => f.write_str(specials::EXPECTED),
            Self::Degrees => {
                write!(f, "a number of degrees from {} to {}", MAX_ANGLES.start(), MAX_ANGLES.end())
            }
        }
    }
}

fn name_of<T: PartialEq>(choices: &[(T, &'static str)], wanted: &T) -> Option<&'static str> {
    choices.iter().find(|(choice, _)| choice == wanted).map(|&(_, name)| name)
}

fn named<T: Copy>(choices: &[(T, &str)], wanted: &Value) -> Option<T> {
    choices.iter().find(|(_, name)| wanted == name).map(|&(choice, _)| choice)
}

/// The rule with this key.
pub fn find(key: &str) -> Option<&'static Rule> {
    RULES.iter().find(|rule| rule.key == key)
}

/// Values for some of the rules, from a pack's `rules` or from flags.
#[derive(Clone, Debug, Default)]
pub struct Changes(Vec<(&'static Rule, Value)>);

impl Changes {
    /// Records a value for `rule`. Returns `None` for a value that the rule does not take.
    #[must_use]
    pub fn set(&mut self, rule: &'static Rule, value: Value) -> Option<()> {
        rule.set(&mut Rules::default(), &value)?;
        self.0.push((rule, value));
        Some(())
    }

    /// Sets the recorded rules in `rules`. Turning scrolling on turns the pressure off, unless the
    /// changes ask for pressure too, which makes a level [invalid](crate::validate::flaws).
    pub fn apply(&self, rules: &mut Rules) {
        for (rule, value) in &self.0 {
            rule.set(rules, value);
        }
        let has = |key| self.0.iter().any(|(rule, _)| rule.key == key);
        if has("visible_rows") && rules.visible_rows > 0 && !has("pressure_every") {
            let asks_for_new_rows = has("pressure") && rules.pressure == Pressure::NewRow;
            if !asks_for_new_rows {
                (rules.pressure, rules.pressure_every) = (Pressure::Ceiling, 0);
            }
        }
    }

    /// The default rules, with these changes.
    pub fn to_rules(&self) -> Rules {
        let mut rules = Rules::default();
        self.apply(&mut rules);
        rules
    }
}

/// The rules that a pack has to list, because they differ from their defaults.
pub fn changed(rules: &Rules) -> impl Iterator<Item = (&'static str, Value)> {
    // Scrolling changes the default of `pressure_every`: see `Changes::apply`.
    let mut default = Rules::default();
    if rules.visible_rows > 0 && rules.pressure == Pressure::Ceiling {
        default.pressure_every = 0;
    }
    RULES.iter().filter_map(move |rule| {
        let value = rule.get(rules);
        (value != rule.get(&default)).then_some((rule.key, value))
    })
}

/// Reads a whole number. Some game engines hold every number as a float, and write 3 as `3.0`.
pub fn whole_number(value: &Value) -> Option<u32> {
    let number = value.as_f64()?;
    Some(number as u32).filter(|&whole| f64::from(whole) == number)
}
