//! The `rules` of a pack's level.

use bubble_core::{Pressure, Rules};
use serde_json::{Value, json};

use super::colour;

/// One key of `rules`.
pub struct Rule {
    pub key: &'static str,
    /// The values that it takes, as words that can follow "must be".
    pub takes: &'static str,
    pub get: fn(&Rules) -> Value,
    /// Gives `None` for a value that the rule does not take.
    pub set: fn(&mut Rules, &Value) -> Option<()>,
}

const SWITCH: &str = "`true` or `false`";
const PRESSURES: [(Pressure, &str); 2] =
    [(Pressure::Ceiling, "ceiling"), (Pressure::NewRow, "new_row")];

/// Every rule, in the order in which they are written.
pub const RULES: [Rule; 8] = [
    Rule {
        key: "min_group",
        takes: "a whole number, 1 or more",
        get: |rules| json!(rules.min_group.max(1)),
        set: |rules, value| {
            whole_number(value).filter(|&size| size > 0).map(|size| rules.min_group = size as usize)
        },
    },
    Rule {
        key: "may_swap",
        takes: SWITCH,
        get: |rules| json!(rules.may_swap),
        set: |rules, value| value.as_bool().map(|is_on| rules.may_swap = is_on),
    },
    Rule {
        key: "redeal",
        takes: SWITCH,
        get: |rules| json!(rules.redeal),
        set: |rules, value| value.as_bool().map(|is_on| rules.redeal = is_on),
    },
    Rule {
        key: "stones",
        takes: "a string of colours, spelled as on the board, such as \"#\"",
        get: |rules| {
            let stones = (0..=u8::MAX).filter(|&colour| rules.is_stone(colour));
            Value::String(stones.map(colour::spell).collect())
        },
        set: |rules, value| {
            let stones = colour::split_cells(value.as_str()?).map(colour::parse);
            stones.collect::<Option<_>>().map(|stones| rules.stones = stones)
        },
    },
    Rule {
        key: "pressure",
        takes: "\"ceiling\" or \"new_row\"",
        get: |rules| {
            json!(PRESSURES.iter().find(|known| known.0 == rules.pressure).map(|known| known.1))
        },
        set: |rules, value| {
            PRESSURES.iter().find(|known| value == known.1).map(|known| rules.pressure = known.0)
        },
    },
    Rule {
        key: "pressure_every",
        takes: "a whole number of shots, or 0 for never",
        get: |rules| json!(rules.pressure_every),
        set: |rules, value| whole_number(value).map(|shots| rules.pressure_every = shots),
    },
    Rule {
        key: "misses_only",
        takes: SWITCH,
        get: |rules| json!(rules.misses_only),
        set: |rules, value| value.as_bool().map(|is_on| rules.misses_only = is_on),
    },
    Rule {
        key: "shot_limit",
        takes: "a whole number of shots, or `null` for no limit",
        get: |rules| json!(rules.shot_limit),
        set: |rules, value| {
            let shots = if value.is_null() { 0 } else { whole_number(value)? };
            rules.shot_limit = (shots > 0).then_some(shots);
            Some(())
        },
    },
];

/// The rules that differ from the defaults.
pub fn changed(rules: &Rules) -> impl Iterator<Item = (&'static str, Value)> {
    let default = Rules::default();
    RULES.iter().filter_map(move |rule| {
        let value = (rule.get)(rules);
        (value != (rule.get)(&default)).then_some((rule.key, value))
    })
}

/// Whether rows of new colours ever come in.
pub fn has_new_rows(rules: &Rules) -> bool {
    rules.pressure == Pressure::NewRow && rules.pressure_every > 0
}

/// Some game engines hold every number as a float, and write 3 as `3.0`.
pub fn whole_number(value: &Value) -> Option<u32> {
    let number = value.as_f64()?;
    Some(number as u32).filter(|&whole| f64::from(whole) == number)
}
