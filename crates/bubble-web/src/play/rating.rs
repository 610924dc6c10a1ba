//! How hard a level is, and how good a win was.

use bubble_kit::search::{Searcher, TooLarge};
use serde::Serialize;
use tsify::Tsify;

use super::LevelBoard;

/// As many as `rate` plays.
const GAMES: u32 = 100;

/// One of par's shots.
#[derive(Serialize, Tsify)]
pub struct ParShot {
    colour: u8,
    angle: f64,
}

/// The figures that `rate` prints.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Rating {
    par: Option<Vec<ParShot>>,
    games: u32,
    won: u32,
    median: Option<usize>,
    good: Option<usize>,
    /// The most shots that earn a second star and a third. Any win earns the first.
    star_limits: Option<[usize; 2]>,
}

impl Rating {
    pub fn new(searcher: &mut Searcher, board: &LevelBoard) -> Result<Self, TooLarge> {
        let (par, tally) = (searcher.par(board)?, searcher.tally(board, 0..GAMES)?);
        let par = par.shots().map(|shots| {
            shots.iter().map(|shot| ParShot { colour: shot.colour, angle: shot.angle }).collect()
        });
        let (won, median, good) = (tally.won(), tally.median(), tally.good());
        let star_limits = median.map(|median| [median + median.div_ceil(2), median]);
        Ok(Self { par, games: GAMES, won, median, good, star_limits })
    }
}

#[cfg(test)]
mod tests {
    use super::super::Coach;
    use super::super::level::{Level, levels_of};
    use super::*;

    const LEVELS: &str = include_str!("../../page/play/levels.txt");
    const NAMES: &str = include_str!("../../page/play/level-names.txt");

    #[test]
    fn our_levels_are_valid_and_in_order_of_the_bots_median() {
        assert_eq!(crate::listing::Listing::of(LEVELS.as_bytes()).problems.len(), 0);
        let mut coach = Coach::new();
        let mut rate = |text: &String| {
            let rating = Rating::new(&mut coach.0, &Level::new(text).unwrap().board()).unwrap();
            assert!(rating.par.is_some() && rating.won > GAMES / 2, "too hard:\n{text}");
            rating.median.unwrap()
        };
        let medians: Vec<usize> = levels_of(LEVELS.as_bytes()).iter().map(&mut rate).collect();
        assert!(medians.len() >= 12 && medians.len() == NAMES.lines().count());
        assert!(medians.is_sorted(), "{medians:?}");
    }
}
