//! Every choice of rules, for the core and for the oracle.

use arbitrary::{Result, Unstructured};
use bubble_core::{Blast, Deal, Matches, Pressure, Rules, Special};
use bubble_oracle as oracle;

/// Any rules, with the default geometry.
pub(crate) fn arbitrary(input: &mut Unstructured<'_>) -> Result<Rules> {
    let mut rules = Rules::default();
    rules.min_group = *input.choose(&[3, 3, 3, 2, 4, 1, 0, 7])?;
    (rules.may_swap, rules.redeal, rules.misses_only) = input.arbitrary()?;
    rules.pressure = *input.choose(&[Pressure::Ceiling, Pressure::NewRow])?;
    rules.pressure_every = *input.choose(&[9, 0, 1, 2, 3, 5])?;
    rules.shot_limit = *input.choose(&[None, None, None, Some(9), Some(4), Some(1), Some(0)])?;
    rules.stones = input.choose(&["", "", "", "z", "a", "me", "m\0\u{ff}"])?.bytes().collect();
    rules.specials = input.choose(&["", "", "m", "z.", "\0"])?.bytes().collect();
    for _ in 0..*input.choose(&[0, 0, 0, 1, 2, 3, 4])? {
        let colour = *input.choose(b"mmze.-")?;
        rules
            .specials
            .define(colour, special(input)?)
            .expect("the chances add up to less than 100");
    }
    // Half of all games keep to the arcade rules, which the others would crowd out.
    if input.arbitrary()? {
        rules.visible_rows = *input.choose(&[0, 5, 3, 8, 1, 20])?;
        rules.scroll_gap = *input.choose(&[4, 2, 1, 0, 30])?;
        rules.goal_top_row = *input.choose(&[0, 0, 1, 3, 6, 11])?;
        rules.goal_collect = input.choose(&["", "", "a", "z", "me"])?.bytes().collect();
        rules.random = input.choose(&["", "", "a", "zm"])?.bytes().collect();
        rules.palette = input.choose(&["", "", "az", "me\0"])?.bytes().collect();
        rules.deal = *input.choose(&[Deal::Board, Deal::Palette])?;
    }
    Ok(rules)
}

fn special(input: &mut Unstructured<'_>) -> Result<Special> {
    let (colour, steps) = (*input.choose(b"aazme.")?, *input.choose(&[1, 1, 2, 0, 5, 255])?);
    let [on_touch, on_near, on_blast, becomes]: [bool; 4] = input.arbitrary()?;
    let blasts = [
        Blast::Nothing,
        Blast::Nothing,
        Blast::Steps(steps),
        Blast::Steps(steps),
        Blast::Row,
        Blast::Colour,
        Blast::Shot,
    ];
    Ok(Special {
        matches: *input.choose(&[Matches::Nothing, Matches::Any, Matches::Colour(colour)])?,
        on_touch,
        on_near,
        on_blast,
        blast: *input.choose(&blasts)?,
        becomes: becomes.then_some(*input.choose(b"aazme.")?),
        chance: *input.choose(&[0, 0, 1, 24])?,
    })
}

fn special_for_oracle(special: Special) -> oracle::Special {
    let Special { matches, on_touch, on_near, on_blast, blast, becomes, chance } = special;
    let blast = match blast {
        Blast::Nothing => None,
        Blast::Steps(steps) => Some(oracle::Blast::Steps(steps.into())),
        Blast::Row => Some(oracle::Blast::Row),
        Blast::Colour => Some(oracle::Blast::Colour),
        Blast::Shot => Some(oracle::Blast::Shot),
    };
    let is_wild = matches == Matches::Any;
    let matches = if let Matches::Colour(colour) = matches { Some(colour) } else { None };
    oracle::Special { matches, is_wild, on_touch, on_near, on_blast, blast, becomes, chance }
}

pub(crate) fn for_oracle(rules: &Rules) -> oracle::Rules {
    oracle::Rules {
        min_group: rules.min_group,
        redeal: rules.redeal,
        adds_rows: rules.pressure == Pressure::NewRow,
        pressure_every: rules.pressure_every,
        misses_only: rules.misses_only,
        shot_limit: rules.shot_limit,
        stones: rules.stones.iter().collect(),
        specials: rules
            .specials
            .iter()
            .map(|(colour, it)| (colour, special_for_oracle(it)))
            .collect(),
        visible_rows: rules.visible_rows,
        scroll_gap: rules.scroll_gap,
        goal_top_row: rules.goal_top_row,
        goal_collect: rules.goal_collect.iter().collect(),
        random: rules.random.iter().collect(),
        palette: rules.palette.iter().collect(),
        deals_palette: rules.deal == Deal::Palette,
    }
}
