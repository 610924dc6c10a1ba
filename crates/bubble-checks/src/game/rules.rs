//! Every choice of rules, for the core and for the oracle.

use arbitrary::{Result, Unstructured};
use bubble_core::{Pressure, Rules};
use bubble_oracle as oracle;

/// Any rules, with the default geometry.
pub(crate) fn arbitrary(input: &mut Unstructured<'_>) -> Result<Rules> {
    let mut rules = Rules::default();
    rules.min_group = *input.choose(&[3, 3, 3, 2, 4, 1, 0, 7])?;
    (rules.may_swap, rules.redeal, rules.misses_only) = input.arbitrary()?;
    rules.pressure = *input.choose(&[Pressure::Ceiling, Pressure::NewRow])?;
    rules.pressure_every = *input.choose(&[9, 0, 1, 2, 3, 5])?;
    rules.shot_limit = *input.choose(&[None, None, None, Some(9), Some(4), Some(1), Some(0)])?;
    rules.stones = input.choose(&["", "", "", "z", "me", "m\0\u{ff}"])?.bytes().collect();
    rules.stone = *input.choose(&[None, None, None, Some(b'z'), Some(b'a'), Some(0)])?;
    rules.specials = input.choose(&["", "", "m", "z.", "\0"])?.bytes().collect();
    Ok(rules)
}

pub(crate) fn for_oracle(rules: &Rules) -> oracle::Rules {
    oracle::Rules {
        min_group: rules.min_group,
        redeal: rules.redeal,
        adds_rows: rules.pressure == Pressure::NewRow,
        pressure_every: rules.pressure_every,
        misses_only: rules.misses_only,
        shot_limit: rules.shot_limit,
        stones: rules.stones.iter().chain(rules.stone).collect(),
        specials: rules.specials.iter().collect(),
    }
}
